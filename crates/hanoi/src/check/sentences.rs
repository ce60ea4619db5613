//! The verdict in words, and why a text has none.

use super::doubt::Doubt;
use super::note::Note;
use super::remedy::Remedy::*;
use super::report::{IllegalMove, Report, SetAside, Verdict};
use super::setup::{Setup, Style};
use crate::notation::parse::NameError;
use crate::read::{ENDLESS_BYTES, Fault, Mark, Quote};
use crate::words::{abridged, counted};

/// The most lines that one sentence names.
const MOST_NAMED: usize = 8;

/// The verdict as a sentence. `gap` is the line, if any, that leaves moves out and so stopped the replay.
pub(super) fn verdict(report: &Report, gap: Option<u64>, setup: &Setup) -> Note {
    let moves = counted(report.moves, "move");
    let left = report
        .remaining
        .as_ref()
        .map_or("short of".into(), |left| format!("{} from", counted(left, "move")));
    let fact = match (&report.illegal, report.verdict, &report.shortest, gap) {
        (Some(move_), ..) => illegal(move_),
        (_, Verdict::Optimal, ..) if report.moves == 0 => {
            format!("Solved in {moves}: the start is the goal")
        }
        (_, Verdict::Optimal, ..) => format!("Solved in {moves}, the fewest possible"),
        (_, Verdict::Solved, Some(shortest), _) => {
            format!("Solved in {moves}, but {} would do", abridged(shortest))
        }
        (_, Verdict::Solved, None, _) => {
            format!("Solved in {moves}; the fewest possible is not proven")
        }
        (.., Some(line)) => {
            format!("Not solved: line {line} leaves moves out, after {moves} and {left} the goal")
        }
        _ => format!(
            "Not solved: after {}, the list ends {left} the goal",
            counted(report.moves, "legal move")
        ),
    };
    let assumed = format!(" (assuming {})", counted(report.puzzle.disks(), "disk"));
    Note::new(fact + if setup.task.infers_disks { &assumed } else { "" })
}

pub(super) fn illegal(IllegalMove { number, line, explanation, .. }: &IllegalMove) -> String {
    format!("Move {number}, on line {line}, is illegal: {explanation}")
}

pub(super) fn flaw(fault: Fault, quote: &Quote, setup: &Setup) -> Note {
    let (line, text) = (quote.line, quote.text());
    let (trouble, remedies): (String, &[_]) = match fault {
        Fault::EndlessLine => return Note::new(format!("Line {line} runs for over {} MiB without a move, so reading stopped there", ENDLESS_BYTES >> 20)),
        Fault::NotExact if text.is_empty() => return Note::new(format!("Line {line} is empty or missing, unlike the format that is demanded")),
        Fault::NoFinalBlock if line == 0 => return Note::new("The text has no <answer> block outside its thinking, as a strict reading demands"),
        Fault::OpenThinking => return Note::new("The thinking is never closed, so there is no answer"),
        Fault::CutOff if text.is_empty() => return Note::new("The text ends before its <answer> block is closed"),
        Fault::SourceCode => return Note::new(format!("This is source code, and not a list of moves (line {line}: '{text}')")).advising(&[RunIt]),
        Fault::NoFinalBlock => ("follows the <answer> block, which a strict reading demands at the very end".into(), &[]),
        Fault::NoMarker => return Note::new(format!("The answer must follow '{text}', which the text does not have")),
        Fault::NotExact => ("departs from the format that is demanded".into(), &[]),
        Fault::NotOneMove if matches!(setup.writing.style, Style::Any) => ("is not exactly one move of the form 'Move disk 1 from A to C', as a strict reading demands".into(), &[Template]),
        Fault::NotOneMove => ("is not exactly one move of the given form, as a strict reading demands".into(), &[]),
        Fault::Name(NameError::TwoPegs(one, other)) => (format!("has a name that could mean peg {one} or peg {other} in this puzzle"), &[Names]),
        Fault::Name(NameError::Unknown) => ("has a name that is no peg's".into(), &[Names, AnyGoal]),
        Fault::MoveOrBoard => ("has numbers unlike the list's moves, which could be a move or a board".into(), &[Template]),
        Fault::CutOff => ("breaks off in the middle of a move".into(), &[]),
        Fault::Jump => ("has a board that is not one move from the one before".into(), &[]),
        Fault::NoPosition => ("has a board that does not show each of the puzzle's disks once, in order".into(), &[]),
        Fault::GapAtGoal => ("stands for more moves, after the puzzle is solved".into(), &[]),
        Fault::NotOnlyTheList => ("is not a move, a board or a gap, and a marked answer may hold nothing else".into(), &[]),
        Fault::NoMove if matches!(setup.writing.style, Style::Template(_)) => ("could be a move, but does not match the template".into(), &[]),
        Fault::NoMove => ("could be a move, but cannot be read as one in full".into(), &[Template]),
    };
    Note::new(format!("Line {line} {trouble}: '{text}'")).advising(remedies)
}

pub(super) fn doubt(doubt: Doubt, quote: &Quote, report: &Report) -> Note {
    let (line, text) = (quote.line, quote.text());
    let (unless, remedy) = match doubt {
        Doubt::Prose => (
            format!("line {line} follows prose, so it may begin a second list or a recap"),
            AnswerAfter,
        ),
        Doubt::Unplayed => {
            (format!("it would hold if line {line} were one of its moves"), Template)
        }
        Doubt::Played => (
            format!(
                "it would hold if line {line}, and those worded like it, were a banner or a trace"
            ),
            Template,
        ),
        Doubt::Direction => {
            (format!("it would hold if the values on line {line} came in another order"), Template)
        }
        Doubt::Number => (
            format!(
                "it would hold if the number on line {line} were not the disk, counted from the smallest"
            ),
            SkipNumber,
        ),
        Doubt::Names => (
            format!(
                "it would hold under other names for the pegs, with line {line} starting from the tower"
            ),
            Names,
        ),
        Doubt::PegBase => (
            format!("it would hold if the pegs counted from 0, as on line {line} they may"),
            FromZero,
        ),
        Doubt::BoardOrder(peg) => (
            format!(
                "the boards have no labels, so the tower on line {line} may be on {} or on the goal",
                report.names.of(peg)
            ),
            Goal(peg),
        ),
    };
    Note::new(format!("The list fails as it was read, but {unless}: '{text}'")).advising(&[remedy])
}

/// The subject of a sentence about the `mark` on this line.
pub(super) fn marked(mark: Mark, line: u64) -> String {
    let name = match mark {
        Mark::Block => "<answer> tag",
        Mark::Assignment => "moves = [...]",
        Mark::FinalAnswer => "\"final answer\"",
    };
    format!("The last {name}, on line {line},")
}

/// Why a text has no list, where nothing in it could be one.
pub(super) fn no_moves(mark: Option<(Mark, u64)>, has_thinking: bool, setup: &Setup) -> Note {
    match mark {
        Some((mark, line)) => Note::new(marked(mark, line) + " holds no moves"),
        None if has_thinking => {
            Note::new("No moves were found outside the thinking, so there is no answer")
        }
        None => Note::new(
            "No moves were found. Write one a line, such as 'Move disk 1 from A to C' or 'A C'",
        )
        .offering("For another wording", if setup.writing.is_strict { &[] } else { &[Template] }),
    }
}

/// A sentence for each reason that lines were set aside for.
pub(super) fn set_aside(lines: &[SetAside]) -> impl Iterator<Item = String> {
    let firsts = (0..lines.len())
        .filter(|&at| lines[..at].iter().all(|earlier| earlier.why != lines[at].why));
    firsts.map(|at| {
        let why = lines[at].why;
        let numbers: Vec<_> = lines
            .iter()
            .filter(|aside| aside.why == why)
            .map(|aside| aside.line.to_string())
            .collect();
        match &numbers[..] {
            [only] => format!("Line {only} was set aside: it {why}."),
            _ if numbers.len() > MOST_NAMED => format!(
                "Lines {} and more were set aside: each {why}.",
                numbers[..MOST_NAMED].join(", ")
            ),
            _ => format!("Lines {} were set aside: each {why}.", numbers.join(", ")),
        }
    })
}
