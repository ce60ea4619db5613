//! Diagnoses a failing program from its runs. A wrong diagnosis is worse than none, so it must hold
//! at every size.

use crate::check::report::{Report, Verdict};
use crate::check::setup::Setup;
use crate::check::transcript::{self, TELLING_MOVES};
use crate::lesson::anatomy::Anatomy;
use crate::lesson::diagnosis::{End, Evidence, Sample};
use crate::lesson::{Bug, Call, Diagnosis, Printed};
use crate::words::{lower, quoted};

/// Up to this many disks, a stack overflow means endless recursion: even one call a move would fit.
const SHALLOW_DISKS: usize = 8;

/// By how many bytes an output with no moves may grow with the size, as a total or a time gains digits.
const TOTAL_DIGITS: usize = 40;

/// How a run came to an end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// By itself, with success.
    Finished,
    /// With an error of no kind below.
    Crashed,
    /// With an error for want of stack, or stopped on its way to one.
    OutOfStack,
    /// With an error for want of more input.
    OutOfInput,
    /// It was stopped for taking too long.
    TimedOut,
    /// It was stopped for printing too much.
    TooMuchOutput,
}

/// One run, as it was read.
pub(super) struct Seen<'a> {
    pub setup: &'a Setup,
    pub output: &'a str,
    pub ending: Ending,
    pub report: Report,
    /// All its moves, if each was understood.
    pub moves: Option<Vec<Printed>>,
    pub passed: bool,
}

impl Seen<'_> {
    fn disks(&self) -> usize {
        self.report.puzzle.disks()
    }

    fn sample(&self) -> Option<Sample<'_>> {
        let end = match self.ending {
            Ending::Finished => End::Returned,
            Ending::OutOfStack => End::Overflowed,
            _ => End::Cut,
        };
        Some(Sample { disks: self.disks(), moves: self.moves.as_deref()?, end })
    }
}

/// What is wrong with the program, where `failed` is the first of `runs` that did not pass.
pub(super) fn diagnosis(runs: &[Seen], failed: &Seen, code: Option<&Anatomy>) -> Option<Diagnosis> {
    let has_wrong_move =
        failed.report.illegal.is_some() || failed.report.verdict == Verdict::Unfinished;
    let in_the_code =
        || code?.fixed_pegs().filter(|_| has_wrong_move && failed.setup.task.puzzle.is_textbook());
    in_the_moves(runs, failed, code).or_else(in_the_code)
}

fn in_the_moves(runs: &[Seen], failed: &Seen, code: Option<&Anatomy>) -> Option<Diagnosis> {
    // No disks take no moves, whatever the program.
    let samples: Option<Vec<_>> =
        runs.iter().filter(|run| run.disks() > 0).map(Seen::sample).collect();
    let roots = transcript::roots(runs.last()?.setup);
    let evidence = samples.as_deref().map(|samples| Evidence { samples, roots: &roots, code });
    if failed.ending == Ending::OutOfStack && failed.disks() <= SHALLOW_DISKS {
        let closer = evidence
            .and_then(|evidence| evidence.suspects().of_kind(Bug::EndlessRecursion).diagnosis());
        return closer.or_else(|| Some(Bug::EndlessRecursion.in_general()));
    }
    if let Some(diagnosis) = unfilled(runs.last()?.output) {
        return Some(diagnosis);
    }
    if is_silent(runs) {
        return silence(failed.ending);
    }
    let finished = || runs.iter().filter(|run| run.ending == Ending::Finished);
    if failed.ending == Ending::Finished && finished().all(|run| run.report.verdict.is_solved()) {
        return Some(Bug::NotShortest.in_general());
    }
    let evidence = evidence.filter(|evidence| !evidence.fits_textbook())?;
    let have_finished = finished().count() == runs.len();
    let is_telling =
        have_finished || evidence.samples.iter().any(|sample| sample.moves.len() >= TELLING_MOVES);
    if !is_telling {
        return None;
    }
    let suspects = evidence.suspects();
    let outside = [
        ignores_n(&evidence).then_some(Bug::IgnoresN),
        has_wrong_parity(&evidence).then_some(Bug::Parity),
    ];
    match outside.into_iter().flatten().next() {
        // With only one size, a bug looks the same as a right solution to another puzzle.
        _ if evidence.samples.len() == 1
            && transcript::solves_another(evidence.samples[0], &roots) =>
        {
            None
        }
        Some(bug) if suspects.is_empty() => Some(bug.in_general()),
        _ if !suspects.is_empty() && code.is_some_and(|code| !code.calls.is_empty()) => {
            suspects.diagnosis()
        }
        Some(_) => None,
        None if !suspects.is_empty() => {
            suspects.diagnosis().map(|diagnosis| match other_size(&evidence) {
                // Without disk numbers, the moves do not show at which end the recursion is off by one.
                Some(Diagnosis { finding, hint, .. }) => Diagnosis {
                    finding: format!("{finding} Most likely its base case is off by one."),
                    hint: format!("{} If that holds, {}", diagnosis.hint, lower(&hint)),
                    ..diagnosis
                },
                None => diagnosis,
            })
        }
        None => other_size(&evidence)
            .or_else(|| wrong_numbers(&evidence))
            .or_else(|| have_finished.then(|| evidence.two_slips()).flatten()),
    }
}

/// Diagnoses a line that repeats with its placeholders unfilled, such as
/// `Move {source} to {target}`. Such a line could otherwise be read as a move between fixed pegs.
fn unfilled(output: &str) -> Option<Diagnosis> {
    let is_name = |name: &str| {
        name.starts_with(char::is_lowercase)
            && name.chars().all(|c| c.is_alphanumeric() || c == '_')
    };
    let has_placeholder = |line: &&str| {
        let mut names = line.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
        names.any(is_name) || ["%d", "%s", "%c"].iter().any(|code| line.contains(code))
    };
    let lines: Vec<_> = output.lines().filter(has_placeholder).collect();
    // The first may follow a prompt.
    let [_, line, rest @ ..] = &lines[..] else { return None };
    (!rest.is_empty() && rest.iter().all(|other| other == line)).then(|| Diagnosis::new(
        None,
        format!("Your program prints placeholders, where their values belong: {}.", quoted(line.trim())),
        "Look at how that text is formatted: does it lack an f before it, or have the wrong quotation marks?",
    ))
}

/// Whether the program prints no moves: none was read at any size, and the output is too short, or
/// too alike across sizes, to hold moves in a form that was not understood.
fn is_silent(runs: &[Seen]) -> bool {
    let words = |run: &Seen| {
        let text = run.output.chars().filter(|c| !c.is_ascii_digit());
        text.take(1 << 12).collect::<String>()
    };
    let has_no_room = runs.last().is_some_and(|last| {
        last.report.shortest.as_ref().is_some_and(|moves| *moves > last.output.len().into())
    });
    // Digits may differ, as in a total, but not by enough to be the moves themselves: `131232`.
    let is_alike = runs.iter().all(|run| {
        let has_grown = run.ending == Ending::Finished
            && run.output.len() > runs[0].output.len() + TOTAL_DIGITS;
        words(run) == words(&runs[0]) && !has_grown
    });
    let has_none = |run: &Seen| {
        // `<generator object hanoi at 0x7f3a>` is no attempt at a move.
        let is_address = run.report.moves == 0 && run.output.contains(" at 0x");
        is_address
            || (run.moves.as_ref().is_some_and(Vec::is_empty) && run.report.set_aside.is_empty())
    };
    runs.iter().all(has_none)
        && (has_no_room || (is_alike && (runs.len() > 1 || runs[0].ending != Ending::Finished)))
}

fn silence(ending: Ending) -> Option<Diagnosis> {
    let general = Bug::NoMoves.in_general();
    let hint = match ending {
        Ending::Finished => return Some(general),
        Ending::Crashed | Ending::OutOfStack => return None,
        Ending::OutOfInput => {
            "It asks for more input than the number of disks, which is all that it gets."
        }
        Ending::TimedOut | Ending::TooMuchOutput => {
            "Does a loop never end? The input is only the number of disks, so nothing else can be waited for."
        }
    };
    Some(Diagnosis { hint: hint.into(), ..general })
}

fn ignores_n(evidence: &Evidence) -> bool {
    let Some((first, rest @ [_, ..])) = evidence.samples.split_first() else { return false };
    !first.moves.is_empty()
        && rest.iter().all(|sample| sample.end == End::Returned && sample.moves == first.moves)
}

/// Whether the tower goes to the target for the sizes of one parity, and to the spare for the others.
fn has_wrong_parity(evidence: &Evidence) -> bool {
    let fits = |parity: usize, roots: &[Call]| {
        let samples: Vec<_> =
            evidence.samples.iter().filter(|sample| sample.disks % 2 == parity).copied().collect();
        let has_ended = samples.iter().any(|sample| sample.end == End::Returned);
        has_ended && Evidence { samples: &samples, roots, code: None }.fits_textbook()
    };
    let swapped = transcript::swapped(evidence.roots);
    (0..2).any(|parity| fits(parity, evidence.roots) && fits(1 - parity, &swapped))
}

/// Diagnoses moves that are right for one disk more, or one fewer, than each run was given.
fn other_size(evidence: &Evidence) -> Option<Diagnosis> {
    let fits = |&(more, _): &(isize, &str)| {
        let resized = |sample: &Sample<'_>| sample.disks.saturating_add_signed(more);
        let samples: Vec<_> = evidence
            .samples
            .iter()
            .map(|sample| Sample { disks: resized(sample), ..*sample })
            .collect();
        Evidence { samples: &samples, ..*evidence }.fits_textbook()
    };
    let (_, words) = [(1, "more"), (-1, "fewer")].into_iter().find(fits)?;
    Some(Diagnosis::new(
        None,
        format!(
            "At every size, your program solves the puzzle for one disk {words} than it was given."
        ),
        "Follow the number from where it is set to the first call, and from there to the base case.",
    ))
}

/// Diagnoses moves whose pegs are right, but whose disk numbers fit no known bug.
fn wrong_numbers(evidence: &Evidence) -> Option<Diagnosis> {
    let unnumbered = |sample: &Sample| {
        sample.moves.iter().map(|&step| Printed { disk: None, ..step }).collect::<Vec<_>>()
    };
    let moves: Vec<_> = evidence.samples.iter().map(unnumbered).collect();
    let samples: Vec<_> = evidence
        .samples
        .iter()
        .zip(&moves)
        .map(|(sample, moves)| Sample { moves, ..*sample })
        .collect();
    let fits = Evidence { samples: &samples, ..*evidence }.fits_textbook();
    fits.then(|| Diagnosis { bug: None, ..Bug::DiskNumber.in_general() })
}
