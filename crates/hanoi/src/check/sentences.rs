//! A report's sentences. They name no flag or keyword: each front end words a [`Remedy`] in its
//! own terms.

use super::choice::Rank;
use super::doubt::Doubt;
use super::list::{MOVES_PAST_FAILURE, Quote};
use super::notes::Note;
use super::remedy::Remedy;
use super::report::{IllegalMove, MOST_REPORTED, Report, SetAside, Verdict};
use super::setup::{Setup, Style};
use super::waste::KEPT_MOVES;
use crate::lesson::Diagnosis;
use crate::read::{ENDLESS_BYTES, Fault, Why};
use crate::units::{abridged, counted};
use crate::words::lower;

/// The most lines that one sentence names.
const MOST_NAMED: usize = 8;

/// Puts notes into the report's message, slips and reading.
pub(super) fn write(
    report: &mut Report,
    verdict: Note,
    slips: Vec<Note>,
    reading: Vec<Note>,
    setup: &Setup,
) {
    let mut remedies = Vec::new();
    let mut sentence = |note: &Note| {
        let (fact, mut advice) = note.parts(report, setup);
        // What the user has given already is no way out.
        advice.retain(|remedy| match remedy {
            Remedy::Template => matches!(setup.style, Style::Tolerant),
            Remedy::AnyGoal => {
                !setup.takes_any_goal
                    && setup.puzzle.rules().is_classic()
                    && setup.puzzle.tower_ends().is_some()
                    && setup.puzzle.pegs() < 25
            }
            _ => true,
        });
        let worded: Vec<_> = advice.iter().filter_map(|&remedy| (setup.wording)(remedy)).collect();
        remedies.extend(advice);
        let stop = if fact.ends_with(['?', '.']) { "" } else { "." };
        match (note.condition(setup), worded.join(", or ")) {
            (_, advice) if advice.is_empty() => format!("{fact}{stop}"),
            (Some(condition), advice) => format!("{fact}{stop} {condition}, {advice}."),
            (None, advice) => format!("{fact}; {advice}."),
        }
    };
    let mut message = sentence(&verdict);
    if let (Note::Flaw(_), Some(earlier)) = (verdict, &report.illegal) {
        message = format!("{message} {}.", illegal(earlier));
    }
    let [slips, reading] = [slips, reading].map(|notes| notes.iter().map(&mut sentence).collect());
    (report.message, report.slips, report.reading, report.remedies) =
        (message, slips, reading, remedies);
}

impl Note {
    /// What leads up to its remedies, where they are only one way to go on.
    fn condition(&self, setup: &Setup) -> Option<String> {
        Some(match self {
            Self::NoMoves => "For another wording".into(),
            Self::WrongPeg { peg, .. } => format!("If {} is the goal", setup.spoken().of(*peg)),
            Self::WrongDisks(_) => "To check that".into(),
            Self::StrayPeg => "If the list is for more, or has other names for them".into(),
            Self::Unsearched(_) => "To know more".into(),
            _ => return None,
        })
    }

    /// A sentence without its full stop, and its remedies.
    fn parts(&self, report: &Report, setup: &Setup) -> (String, Vec<Remedy>) {
        let name = |peg| setup.spoken().of(peg);
        let fact = match self {
            Self::Verdict { gap } => verdict(report, *gap),
            Self::NoMoves => {
                return ("No moves were found. Write one a line, such as 'Move disk 1 from A to C' or 'A C'".into(), if setup.is_strict { vec![] } else { vec![Remedy::Template] });
            }
            Self::OnlyThinking => "No moves were found outside the thinking, so there is no answer".into(),
            Self::Flaw((fault, quote)) => return flaw(*fault, quote, setup),
            Self::Doubt(doubt, quote) => return self::doubt(*doubt, quote, setup),
            Self::WrongPeg { peg, has_roles: true } if Some(*peg) != report.puzzle.goal().tower_peg() => {
                "The tower was built on the spare peg, and not on the target: the two seem to be swapped".into()
            }
            Self::WrongPeg { peg, .. } => {
                let target = name(report.puzzle.goal().tower_peg().unwrap_or(*peg));
                let fact = format!("The tower was built on {}, and not on {target}: are the spare and the target swapped?", name(*peg));
                return (fact, vec![Remedy::Goal(*peg)]);
            }
            Self::WrongDisks(disks) => {
                let fact = format!("The list solves {}, and not {}", counted(disks, "disk"), report.puzzle.disks());
                return (fact, vec![Remedy::Disks(*disks)]);
            }
            Self::Recursion(Diagnosis { finding, hint, .. }) => {
                format!("If a recursion made these moves, {} {}", lower(finding), hint)
            }
            Self::WrongTotal { count, line, moves } => format!("Line {line} gives a count of {count}, but the list has {}", counted(moves, "move")),
            Self::WrongBoard(line) => format!("The board on line {line} is not where the moves have led"),
            Self::StrayPeg => {
                return (format!("The puzzle has {} pegs", report.puzzle.pegs()), vec![Remedy::Pegs, Remedy::Names]);
            }
            Self::Reading(text) => text.clone(),
            Self::Inferred => {
                let disks = report.puzzle.disks();
                format!("{} {} inferred from the list", counted(disks, "disk"), if disks == 1 { "was" } else { "were" })
            }
            Self::NoDisks => "No number of disks was given, and there are no moves to tell it".into(),
            Self::Unsearched(what) => {
                let fact = format!("The search for {} was skipped or cut short", what.join(" and for "));
                let lacks_disks = setup.infers_disks && report.moves >= KEPT_MOVES as u64;
                return (fact, vec![if lacks_disks { Remedy::Disks(report.puzzle.disks()) } else { Remedy::Search }]);
            }
            Self::Chosen { place, count, rank } => {
                let reason = match rank {
                    None => "in the last <answer> tag",
                    Some(Rank::Assignment) => "the last complete moves = [...]",
                    Some(Rank::Whole) => "the last without a gap",
                    Some(_) => "the last",
                };
                format!("The answer is list {place} of {count}: it is {reason}")
            }
            Self::EmptyTag(line) => format!("The last <answer> tag, on line {line}, holds no moves"),
            Self::Thinking => "Moves in the thinking are not the answer".into(),
            Self::ManyLists(count) => format!("Only the first {} of {count} lists are reported", MOST_REPORTED),
            Self::Stopped => format!("Reading stopped {MOVES_PAST_FAILURE} moves after the list had failed"),
        };
        (fact, Vec::new())
    }
}

fn verdict(report: &Report, gap: Option<u64>) -> String {
    let moves = counted(report.moves, "move");
    let left = report
        .remaining
        .as_ref()
        .map_or("short of".into(), |left| format!("{} from", counted(left, "move")));
    match (&report.illegal, report.verdict, &report.shortest, gap) {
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
    }
}

fn illegal(IllegalMove { number, line, explanation, .. }: &IllegalMove) -> String {
    format!("Move {number}, on line {line}, is illegal: {explanation}")
}

fn flaw(fault: Fault, quote: &Quote, setup: &Setup) -> (String, Vec<Remedy>) {
    use Remedy::*;
    let (line, text) = (quote.line, quote.text());
    let (trouble, remedies): (String, &[_]) = match fault {
        Fault::EndlessLine => return (format!("Line {line} runs for over {} MiB without a move, so reading stopped there", ENDLESS_BYTES >> 20), vec![]),
        Fault::NotExact if text.is_empty() => return (format!("Line {line} is empty or missing, unlike the format that is demanded"), vec![]),
        Fault::NotOneBlock if line == 0 => return ("The text has no closed <answer> block outside its thinking, as a strict reading demands".into(), vec![]),
        Fault::NotOneBlock => return (format!("Line {line} has a further answer tag, and a strict reading demands exactly one block"), vec![]),
        Fault::NoMarker => return (format!("The answer must follow '{text}', which the text does not have"), vec![]),
        Fault::NotExact => ("departs from the format that is demanded".into(), &[]),
        Fault::NotOneMove if matches!(setup.style, Style::Tolerant) => ("is not exactly one move of the form 'Move disk 1 from A to C', as a strict reading demands".into(), &[Template]),
        Fault::NotOneMove => ("is not exactly one move of the given form, as a strict reading demands".into(), &[]),
        Fault::TwoPegs(one, other) => (format!("has a name that could mean peg {one} or peg {other} in this puzzle"), &[Names]),
        Fault::UnknownName => ("has a name that is no peg's".into(), &[Names, AnyGoal]),
        Fault::MoveOrBoard => ("has numbers unlike the list's moves, which could be a move or a board".into(), &[Template]),
        Fault::CutOff => ("breaks off in the middle of a move".into(), &[]),
Fault::Jump => ("has a board that is not one move from the one before".into(), &[]),
        Fault::NoPosition => ("has a board that does not show each of the puzzle's disks once, in order".into(), &[]),
        Fault::Unplayed(Why::Garbled) if matches!(setup.style, Style::Template(_)) => ("looks like a move but does not match the template".into(), &[]),
        Fault::Unplayed(why @ (Why::Garbled | Why::UnknownWords | Why::ThreePegs)) => (why.to_string(), &[Template]),
        Fault::Unplayed(why) => (format!("stands among the moves, but {why}"), &[Template]),
    };
    (format!("Line {line} {trouble}: '{text}'"), remedies.to_vec())
}

fn doubt(doubt: Doubt, quote: &Quote, setup: &Setup) -> (String, Vec<Remedy>) {
    let (line, text) = (quote.line, quote.text());
    let (readings, remedy) = match doubt {
        Doubt::Unplayed(Fault::Unplayed(why)) => (
            format!("The list fails without line {line}, which {why} but may be one of its moves"),
            Remedy::Template,
        ),
        Doubt::Unplayed(_) => (
            format!(
                "The list fails if it begins on line {line}, where the moves change between words and bare numbers"
            ),
            Remedy::Template,
        ),
        Doubt::Played => (
            format!(
                "The list fails if line {line} is a move, and not if it is a banner or a trace"
            ),
            Remedy::Template,
        ),
        Doubt::Direction => (
            format!(
                "The list fails as it was read, and not if the values on line {line} come in another order"
            ),
            Remedy::Template,
        ),
        Doubt::Number => (
            format!(
                "The list fails if the number on line {line} is the disk, counted from the smallest, and not if it means something else"
            ),
            Remedy::SkipNumber,
        ),
        Doubt::Names => (
            format!(
                "The list fails with the pegs' usual names, and not if line {line} starts from the peg with the tower"
            ),
            Remedy::Names,
        ),
        Doubt::BoardOrder(peg) => (
            format!(
                "The boards have no labels, so the tower on line {line} may be on {} or on the goal",
                setup.spoken().of(peg)
            ),
            Remedy::Goal(peg),
        ),
        Doubt::LastPart => {
            return (
                format!(
                    "The last list fails if it begins on line {line}, and not if it goes on from those before it; write the parts as one list"
                ),
                vec![],
            );
        }
        Doubt::SecondList => (
            format!(
                "The puzzle is solved before line {line}, which is an illegal move or begins a second list"
            ),
            Remedy::AnswerAfter,
        ),
    };
    (format!("{readings}: '{text}'"), vec![remedy])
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
