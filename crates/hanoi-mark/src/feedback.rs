//! What to tell a program's author: the likely bug, and the smallest size that fails.

use std::sync::LazyLock;

use anstyle::AnsiColor;
use hanoi::check::{Ending, Remedy, Report, Verdict};
use hanoi::frontend::board;
use hanoi::frontend::words::{self, BOLD, DIM, counted, printable, shortened};
use hanoi::lesson::{Bug, Diagnosis, Line};
use hanoi::notation::Names;
use regex_lite::Regex;

use crate::assignment::Assignment;
use crate::attempt::{Attempt, Trial};
use crate::class::code::Code;
use crate::comparison::side_by_side;
use crate::function::plan::SOURCE_BYTES;
use crate::inquiry::{Manner, Obstacle};
use crate::run::ending::{self, lacks_only_main};
use crate::run::exit::{Status, Stop};
use crate::run::limits::DISK_BYTES;

pub const NO_PROGRAM: &str = "No program that can be run was found. Hand in its source code, as a file of its own or in a zip.";
pub const FOREIGN_EXECUTABLE: &str =
    "This executable was built for another system. Hand in its source code.";

pub const NEGLECTED_SIZE: &str = "The program reads a number of disks, but does not call the function with it. Only the function was marked.";

/// How many lines are quoted of a compiler's errors, and from the start and the end of a stack trace.
const ERROR_LINES: usize = 12;
const TRACE_LINES: [usize; 2] = [5, 8];
const QUOTED_CHARACTERS: usize = 160;

/// Quotes the lines of one program's source.
#[derive(Clone, Copy)]
pub struct Quoter {
    has_several_files: bool,
    /// False for a notebook, whose cells are not numbered like the program that is made of them.
    has_numbers: bool,
}

impl Quoter {
    pub fn new(code: &Code) -> Self {
        let has_numbers = !code.sources().any(|source| source.file.stem().ends_with(".ipynb"));
        Self { has_several_files: !code.parts.is_empty(), has_numbers }
    }

    /// The number of the first line at fault, if line numbers apply.
    pub fn number(self, diagnosis: &Diagnosis) -> Option<usize> {
        diagnosis.lines.first().filter(|_| self.has_numbers).map(|line| line.number)
    }

    pub fn diagnosis(self, Diagnosis { bug, finding, hint, lines, .. }: &Diagnosis) -> String {
        let label = if bug.is_some() { "Likely bug: " } else { "" };
        let lines: String = lines.iter().map(|line| self.line(line)).collect();
        format!("{BOLD}{label}{}{BOLD:#}{lines}\nHint: {hint}", printable(finding))
    }

    /// One quoted line of source, with a line break before it.
    fn line(self, Line { file, number, text }: &Line) -> String {
        let place = match () {
            _ if !self.has_numbers => String::new(),
            _ if self.has_several_files => format!("{}, line {number} ", printable(file)),
            _ => format!("line {number} "),
        };
        format!("\n  {place}| {}", shortened(text, QUOTED_CHARACTERS))
    }
}

/// A report's advice, for someone who is to change the program and not the test.
pub fn wording(remedy: Remedy) -> Option<String> {
    let advice = match remedy {
        Remedy::Template => "print plain moves (a teacher can allow others with --template)",
        Remedy::SkipNumber => "number the disks from the smallest, which is disk 1",
        Remedy::Names => {
            "name the pegs as the assignment does (a teacher can allow others with --names)"
        }
        Remedy::AnswerAfter => "print one solution only",
        _ => return None,
    };
    Some(advice.into())
}

pub fn not_built(errors: &str) -> String {
    if lacks_only_main(errors) {
        return format!(
            "{BOLD}Your program has no main function, so it cannot be started.{BOLD:#}"
        );
    }
    let lines: Vec<_> = errors.trim_end().lines().collect();
    format!("{BOLD}Your program does not compile.{BOLD:#}\n\n{}", quote(&lines, [ERROR_LINES, 0]))
}

/// The feedback for the student and the line for the teacher, where the function could not be called.
pub fn uncalled(obstacle: &Obstacle) -> (String, String) {
    let (cause, errors) = match obstacle {
        Obstacle::Unread => (
            format!(
                "A function is looked for only in Python, Java, C, C++, JavaScript and Rust, in up to {} KiB or about 1,000 lines of source that does not nest too deeply.",
                SOURCE_BYTES >> 10
            ),
            "",
        ),
        Obstacle::NoCall => (
            "No call of the function could be made, with the types that it takes and returns."
                .into(),
            "",
        ),
        Obstacle::NoMoves => {
            ("The function ran, but no moves were printed or returned.".into(), "")
        }
        Obstacle::OwnSize => (
            "The program is right for its own number of disks, and could not be given another."
                .into(),
            "",
        ),
        Obstacle::Failed { call, errors } => {
            (format!("The call {} did not work.", shortened(call, QUOTED_CHARACTERS)), &errors[..])
        }
    };
    let trace = quote(&errors.trim_end().lines().collect::<Vec<_>>(), TRACE_LINES);
    let feedback = format!(
        "{BOLD}Your function could not be marked, so there is no score.{BOLD:#}\n{cause}\n{trace}"
    );
    (feedback.trim_end().into(), format!("{cause} {}", gist(errors)))
}

pub fn one_size(disks: usize) -> String {
    format!(
        "It was run as a program, and marked only for {disks} disks, since its code is written for that size alone."
    )
}

/// How it was run, in a sentence.
pub fn how(attempt: &Attempt, manner: &Manner, quoter: Quoter) -> String {
    match manner {
        Manner::Program => "It was run as a program.".into(),
        Manner::Patient => "It was run as a program. After the number of disks, it was given 0 and then empty lines.".into(),
        Manner::OneSize => one_size(attempt.trials[0].size.disks),
        Manner::Resized(line) => format!("To try each size, the number of disks was changed here:{}", quoter.line(line)),
        Manner::Called(call) => {
            let moves = if attempt.is_returned { ", and the moves that it gave back were marked" } else { "" };
            format!("Your function was called as {} for each size n{moves}. The rest of the program was not marked.", shortened(call, QUOTED_CHARACTERS))
        }
    }
}

/// The feedback on trial `unread`, whose output was not understood, or else on the first failure.
pub fn write(
    assignment: &Assignment,
    attempt: &Attempt,
    manner: &Manner,
    quoter: Quoter,
    unread: Option<usize>,
) -> String {
    let (Attempt { trials, examination, .. }, how) = (attempt, how(attempt, manner, quoter));
    let (count, passes) = (assignment.sizes.len(), attempt.passes());
    let Some(at) = unread.or(examination.passed.iter().position(|passed| !passed)) else {
        return success(trials, &examination.reports, &how);
    };
    let (trial, report, red) =
        (&trials[at], &examination.reports[at], AnsiColor::Red.on_default().bold());
    let disks = counted(trial.size.disks, "disk");
    let mut paragraphs = vec![match unread {
        Some(_) => format!(
            "{BOLD}The output with {disks} was not understood, so there is no score. It may still be right.{BOLD:#}\n{how}"
        ),
        None => format!(
            "{red}Passed {passes} of {}, and first failed with {disks}.{red:#}\n{how}",
            counted(count, "size")
        ),
    }];
    paragraphs.extend(examination.diagnosis.iter().map(|diagnosis| match manner {
        Manner::Called(_) if diagnosis.bug == Some(Bug::NoMoves) => {
            quoter.diagnosis(&Diagnosis::new(
                diagnosis.bug,
                "Your function gives no moves.",
                "Is each move printed, or else returned in a list, or yielded?",
            ))
        }
        _ => quoter.diagnosis(diagnosis),
    }));

    let has_right_moves =
        report.verdict.is_solved() && (assignment.any_length || report.reward() == 1.0);
    if let Some(trouble) = trouble(trial) {
        let concession = if has_right_moves { "printed the right moves, but then " } else { "" };
        paragraphs.push(format!("With {disks}, it {concession}{trouble}"));
    }
    let errors: Vec<_> =
        trial.exit.stderr.trim_end().trim_start_matches(['\r', '\n']).lines().collect();
    if !errors.is_empty() && (trial.ending != Ending::Finished || report.first_line.is_none()) {
        paragraphs.push(format!("On standard error, it said:\n{}", quote(&errors, TRACE_LINES)));
    }
    let (has_finished, has_list) = (trial.ending == Ending::Finished, report.first_line.is_some());
    if has_finished && trial.exit.stdout.trim().is_empty() {
        paragraphs.push(format!("With {disks}, it printed nothing to standard output."));
    } else if !has_right_moves && (has_finished || has_list) {
        // A list that was cut short is wrong only if it breaks a rule.
        let is_judged = has_finished || report.illegal.is_some();
        let bug = examination.diagnosis.as_ref().and_then(|diagnosis| diagnosis.bug);
        if is_judged && (has_list || examination.diagnosis.is_none()) {
            paragraphs.push(format!("With {disks}: {}", message(report)));
        }
        paragraphs.push(side_by_side(attempt, at, assignment));
        paragraphs.extend(board(report, &examination.names).filter(|_| is_judged));
        paragraphs.extend(report.slips.iter().filter(|_| is_judged && bug.is_none()).cloned());
        // The first note only counts the moves.
        let notes = report.reading.get(1..).filter(|notes| !notes.is_empty());
        paragraphs.extend(notes.map(|notes| format!("{DIM}{}{DIM:#}", notes.join("\n"))));
    }
    if trials.len() < count {
        paragraphs.push("The larger sizes were not run.".into());
    }
    paragraphs.join("\n\n")
}

/// A report's message, with "line" changed to "output line" so that it is not taken for the source's.
fn message(report: &Report) -> String {
    report.message.replacen(", on line ", ", on output line ", 1)
}

/// One line for the teacher on a trial that fails.
pub fn evidence(trial: &Trial, report: &Report) -> String {
    let (disks, exit) = (counted(trial.size.disks, "disk"), &trial.exit);
    let last_line = exit.stdout.lines().rfind(|line| !line.trim().is_empty());
    match (trouble(trial), last_line) {
        (Some(trouble), _) => format!("With {disks}, it {trouble} {}", gist(&exit.stderr)),
        (_, None) => format!("With {disks}, it printed nothing."),
        (_, Some(line)) if report.verdict == Verdict::Unreadable => {
            format!("With {disks}, it printed '{}'.", shortened(line.trim(), QUOTED_CHARACTERS / 2))
        }
        _ => format!("With {disks}: {}", message(report)),
    }
}

/// What the letter says first where a program [`lacks_known_library`].
pub const NO_LIBRARY: &str = "It could not be marked, because a library that it uses is not installed here. It may still be right.";

/// Whether the errors are for want of a library that courses commonly use. Such a program may well be
/// right. Any other missing name is more likely a typing slip, or a classmate's file.
pub fn lacks_known_library(errors: &str) -> bool {
    static MISSING: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"(?x)
            No\ module\ named\ '(numpy|matplotlib|pandas|scipy|sympy|networkx|pygame|_?tkinter|turtle
                |PIL|IPython|colorama|termcolor|rich|tabulate|tqdm|pytest|cs50)['.]
            | Cannot\ find\ (module|package)\ '(readline-sync|prompt-sync|chalk)'
            | fatal\ error:\ '?(graphics|n?curses|dos|cs50|(GL|SDL2?)/\w+)\.h
            | package\ (javafx|edu\.princeton|org\.junit)\S*\ does\ not\ exist";
        Regex::new(pattern).expect("it is valid")
    });
    MISSING.is_match(errors)
}

/// A note for the teacher if the errors may come from this machine: a missing library, or the sandbox.
pub fn concern(errors: &str) -> Option<String> {
    const MISSING: [&str; 9] = [
        "ModuleNotFoundError",
        "ImportError",
        "Cannot find module",
        "Cannot find package",
        "No such file or directory\n",
        "file not found",
        "does not exist",
        "unresolved import",
        "only a stand-in here",
    ];
    const REFUSED: [&str; 3] = ["Permission denied", "permission denied", "not permitted"];
    let says = |words: &[&str]| words.iter().any(|word| errors.contains(word));
    let advice = match () {
        _ if says(&MISSING) => {
            "It needs a file or library that is not here. If your course provides that, install it or add --with."
        }
        _ if says(&REFUSED) => "It was refused something outside its own folder.",
        _ => return None,
    };
    Some(format!("{advice} {}", gist(errors)))
}

/// The line of a compiler's or a runtime's errors that says most.
pub fn gist(errors: &str) -> String {
    let mut lines = errors.lines().filter(|line| !line.trim().is_empty());
    // An indented line is a quoted one, or a part of a stack trace.
    let is_error = |line: &&str| {
        !line.starts_with([' ', '\t'])
            && ["error", "Error", "Exception", "undefined reference", "multiple definition"]
                .iter()
                .any(|word| line.contains(word))
    };
    shortened(
        lines.clone().find(is_error).or(lines.next_back()).unwrap_or_default().trim(),
        QUOTED_CHARACTERS,
    )
}

/// For a program that passes every size.
fn success(trials: &[Trial], reports: &[Report], how: &str) -> String {
    let (count, green) = (trials.len(), AnsiColor::Green.on_default().bold());
    let last = counted(trials[count - 1].size.disks, "disk");
    let sizes = match count {
        1 => format!("with {last}"),
        2 => format!("both sizes, up to {last}"),
        _ => format!("all {count} sizes, up to {last}"),
    };
    let is_optimal = reports.iter().all(|report| report.verdict == Verdict::Optimal);
    let length = if is_optimal { ", in the fewest moves" } else { "" };
    let slips = reports[count - 1].slips.iter();
    let remarks: String =
        slips.map(|slip| format!("\n\nOne thing to look at, with {last}: {slip}")).collect();
    format!("{green}Passed {sizes}{length}.{green:#}\n{how}{remarks}")
}

/// How a run went wrong apart from its moves, as the rest of a sentence that begins with "it".
fn trouble(Trial { size, exit, ending }: &Trial) -> Option<String> {
    Some(match (*ending, exit.stop) {
        (Ending::Finished, _) => return None,
        (Ending::OutOfStack, Stop::Exited(_)) => "ran out of stack.".into(),
        (Ending::OutOfInput, _) => {
            "asked for more input. It is given the number of disks, and nothing else.".into()
        }
        (_, Stop::Exited(status @ Status::Code(_))) if exit.stderr.trim().is_empty() => {
            format!(
                "ended with {}. A program that has done its work must end with status 0.",
                ending::cause(status)
            )
        }
        (_, Stop::Exited(_))
            if ["argv[", "Index 0 out of bounds for length 0"]
                .iter()
                .any(|words| exit.stderr.contains(words))
                && exit.stdout.is_empty() =>
        {
            "crashed. Does it look for an argument? The number of disks comes on standard input."
                .into()
        }
        (_, Stop::Exited(status)) => format!("crashed, with {}.", ending::cause(status)),
        (_, Stop::TimedOut) => {
            let seconds = (size.limits.time.as_secs_f64() * 100.0).round() / 100.0;
            format!("was still running after {seconds} s, and was stopped.")
        }
        (_, Stop::TooMuchDisk) => {
            format!("wrote more than {} MiB of files, and was stopped.", DISK_BYTES >> 20)
        }
        (_, Stop::TooMuchOutput) => format!(
            "printed more than {}, and was stopped.",
            words::size(&size.limits.output.into())
        ),
    })
}

/// The board where the list goes wrong.
fn board(report: &Report, names: &Names) -> Option<String> {
    let (caption, position) = match (&report.illegal, report.first_wasted, report.verdict) {
        (.., Verdict::Unreadable) => return None,
        (Some(illegal), ..) => (format!("before move {}", illegal.number), report.position.clone()),
        (_, Some(wasted), Verdict::Solved) => (
            format!("before move {}", wasted.number),
            report.played()?.position_after(wasted.number - 1).ok()?,
        ),
        _ => ("at the end".into(), report.position.clone()),
    };
    let lines = board::draw(&position, report.puzzle.pegs(), names);
    Some(format!("The board {caption}:\n  {}", lines.join("\n  ")))
}

/// Quotes the first `head` and the last `tail` lines. A run of equal lines is shown once, with its count.
fn quote(lines: &[&str], [head, tail]: [usize; 2]) -> String {
    let runs: Vec<_> = lines.chunk_by(|one, next| one == next).collect();
    let line = |run: &&[&str]| {
        let times = if run.len() > 1 && !run[0].trim().is_empty() {
            format!("  {DIM}({} times){DIM:#}", words::grouped(run.len()))
        } else {
            String::new()
        };
        format!("  | {}{times}", shortened(run[0], QUOTED_CHARACTERS)).trim_end().to_owned()
    };
    let mut quoted: Vec<_> = runs.iter().take(head).map(line).collect();
    let rest = runs.len().saturating_sub(tail).max(head).min(runs.len());
    quoted.extend((rest > head).then(|| "  | ...".into()));
    quoted.extend(runs[rest..].iter().map(line));
    quoted.join("\n")
}
