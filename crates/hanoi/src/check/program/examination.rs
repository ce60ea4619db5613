//! Checks what one program printed for several sizes, and finds its bug.

use super::symptoms::{self, Ending, Seen};
use crate::check::checker::Checker;
use crate::check::habits::Habits;
use crate::check::listener::Outcome;
use crate::check::reading::Reading;
use crate::check::report::{Report, Verdict};
use crate::check::setup::{Origin, Setup};
use crate::lesson::Diagnosis;
use crate::lesson::anatomy::Anatomy;
use crate::notation::Names;
use crate::notation::parse::Form;
use crate::{Move, Position};

/// Outputs up to this size are read line by line: to learn from, and to quote. A longer one has
/// enough lines to be understood on its own.
const CLOSELY_READ_BYTES: usize = 256 << 10;
/// How many right moves [`Examination::expected`] gives from the program's first wrong move on.
const MOVES_AHEAD: usize = 8;

/// One run of a program.
#[derive(Clone, Copy, Debug)]
pub struct Run<'a> {
    checker: &'a Checker,
    output: &'a str,
    ending: Ending,
}

impl<'a> Run<'a> {
    /// A run for the puzzle of `checker`, which gives the number of disks.
    pub fn new(checker: &'a Checker, output: &'a str, ending: Ending) -> Self {
        Self { checker, output, ending }
    }
}

/// What a program's runs show together.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Examination {
    /// A report for each run. The first failed run's report has spans, unless its output is long.
    pub reports: Vec<Report>,
    /// Whether each run finished, with a solution that is short enough.
    pub passed: Vec<bool>,
    /// What is wrong, as far as that can be told.
    pub diagnosis: Option<Diagnosis>,
    /// For the first run to fail: its moves up to the first wrong one, and a few right ones from there.
    pub expected: Vec<Move>,
    /// What the program calls the pegs. The reports call them the same.
    pub names: Names,
}

/// Examines one program's runs, which come in order of size and differ in nothing else. Unless
/// `any_length` is set, a run fails if its solution is longer than the shortest known.
///
/// ```
/// use hanoi::check::{Checker, Ending, Run, examine};
/// use hanoi::{Puzzle, lesson::Bug};
///
/// let [one, two] = [1, 2].map(|disks| Checker::new(&Puzzle::builder().disks(disks)).unwrap());
/// let runs = [
///     Run::new(&one, "A -> C", Ending::Finished),
///     Run::new(&two, "A -> B\nB -> C\nA -> C", Ending::Finished),
/// ];
/// let examination = examine(&runs, false);
/// assert_eq!(examination.passed, [true, false]);
/// assert_eq!(examination.diagnosis.unwrap().bug, Some(Bug::MoveOrder));
/// ```
pub fn examine(runs: &[Run], any_length: bool) -> Examination {
    examine_code(runs, any_length, None, None)
}

/// As [`examine`], but a mistake in the recursion is named only if `code` has it. The report at
/// index `shown` gets spans.
pub fn examine_code(
    runs: &[Run],
    any_length: bool,
    code: Option<&Anatomy>,
    shown: Option<usize>,
) -> Examination {
    let plain = examine_with(false, runs, any_length, code, shown);
    let is_unread = |report: &Report| report.verdict == Verdict::Unreadable;
    if plain.diagnosis.is_some() || !plain.reports.iter().any(is_unread) {
        return plain;
    }
    // A wrong program may always print the same source peg, so that its lines are not recognised as moves.
    // Read again allowing for that, but keep the result only if a known bug explains every move.
    let bold = examine_with(true, runs, any_length, code, shown);
    let is_borne_out = bold.diagnosis.as_ref().is_some_and(|diagnosis| diagnosis.bug.is_some());
    if is_borne_out { bold } else { plain }
}

fn examine_with(
    has_odd_pegs: bool,
    runs: &[Run],
    any_length: bool,
    code: Option<&Anatomy>,
    shown: Option<usize>,
) -> Examination {
    let setup_of = |run: &Run, habits: &Habits| Setup {
        origin: Origin::Program(habits.clone().into()),
        ..run.checker.setup().clone()
    };
    let texts: Vec<_> = runs.iter().map(whole_lines).collect();
    let longest = (0..runs.len())
        .filter(|&at| texts[at].len() <= CLOSELY_READ_BYTES)
        .max_by_key(|&at| (runs[at].ending == Ending::Finished, texts[at].len()));
    let mut known = Habits::default();
    known.has_odd_pegs = has_odd_pegs;
    let known =
        longest.and_then(|at| habits(&setup_of(&runs[at], &known), texts[at])).unwrap_or(known);
    let setups: Vec<_> = runs.iter().map(|run| setup_of(run, &known)).collect();

    let mut seen: Vec<Seen> = Vec::new();
    for ((run, setup), text) in runs.iter().zip(&setups).zip(texts) {
        let is_short = text.len() <= CLOSELY_READ_BYTES;
        let text = if is_short { &setup.habits().bare(text) } else { text };
        let read = |with_spans| Reading::whole(setup, text, with_spans).0;
        let Outcome { mut report, list, is_blank, .. } = read(false);
        let moves =
            list.map_or(is_blank.then(Vec::new), |(list, _)| Some(list.transcribed()?.to_vec()));
        let is_good =
            report.verdict.is_solved() && (any_length || report.best_known == Some(report.moves));
        let passed = is_good && run.ending == Ending::Finished;
        let is_first_failure = !passed && seen.iter().all(|earlier| earlier.passed);
        if (is_first_failure && is_short) || shown == Some(seen.len()) {
            report = read(true).report;
        }
        seen.push(Seen { setup, output: run.output, ending: run.ending, report, moves, passed });
    }
    let failed = seen.iter().find(|run| !run.passed);
    Examination {
        diagnosis: failed.and_then(|failed| symptoms::diagnosis(&seen, failed, code)),
        expected: failed.and_then(|failed| expected(failed, any_length)).unwrap_or_default(),
        names: seen.first().map(|run| run.report.names.clone()).unwrap_or_default(),
        passed: seen.iter().map(|run| run.passed).collect(),
        reports: seen.into_iter().map(|run| run.report).collect(),
    }
}

/// Learns the program's habits from one output; `None` if that output has no list of moves.
fn habits(setup: &Setup, text: &str) -> Option<Habits> {
    let (Outcome { report, list, .. }, forms) = Reading::whole(setup, text, true);
    let (mut habits, (list, _)) = (setup.habits().clone(), list?);
    (habits.forms, habits.names, habits.spoken_names) = (forms, list.names(), list.spelt_names());
    habits.form = Some(list.opening_moves().last().map_or(Form::Boards, |(last, _)| last.form));
    habits.learn_lines(text, &report.spans?);
    Some(habits)
}

/// The output without the half line that a sudden end may leave.
fn whole_lines<'a>(run: &Run<'a>) -> &'a str {
    let is_sudden = !matches!(run.ending, Ending::Finished | Ending::OutOfInput | Ending::Crashed);
    let end = run.output.rfind('\n').filter(|_| is_sudden).map_or(run.output.len(), |end| end + 1);
    &run.output[..end]
}

fn expected(run: &Seen, any_length: bool) -> Option<Vec<Move>> {
    let report = &run.report;
    let right = report
        .first_wasted
        .filter(|_| !any_length)
        .map_or(report.moves, |wasted| wasted.number - 1);
    let mut moves: Vec<_> = report.played()?.moves().take(right as usize).collect();
    let mut position: Position = report.origin.clone();
    moves.iter().for_each(|&step| position.apply(step));
    let ways = run.setup.task.puzzles(position.disks()).into_iter().filter_map(|puzzle| {
        puzzle.starting_at(position.clone()).ok()?.solve_within(&run.setup.budget).ok()
    });
    let nearest = ways.rev().min_by(|one, other| one.length().cmp(other.length()))?;
    moves.extend(nearest.moves().take(MOVES_AHEAD));
    Some(moves)
}
