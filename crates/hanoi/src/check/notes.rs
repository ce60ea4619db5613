//! A report's sentences.

use super::list::{Flaw, List};
use super::waste::KEPT_MOVES;
use super::{Checker, IllegalMove, Report, Style, Verdict};
use crate::notation::read::{ENDLESS_BYTES, Family, Fault, Label, Place};
use crate::words::{abridged, counted};
use crate::{Illegal, Peg, Position};

pub(super) const NO_MOVES: &str = "No moves were found; write one a line, such as 'Move disk 1 from A to C' or 'A C', or describe yours with --template.";

pub(super) fn verdict(report: &Report, gap: Option<u64>) -> String {
    let moves = counted(report.moves, "move");
    let left = report
        .remaining
        .as_ref()
        .map_or("short of".into(), |left| format!("{} from", counted(left, "move")));
    match (&report.illegal, report.verdict, &report.shortest, gap) {
        (Some(move_), ..) => illegal(move_),
        (_, Verdict::Optimal, ..) => format!("Solved in {moves}, the fewest possible."),
        (_, Verdict::Solved, Some(shortest), _) => {
            format!("Solved in {moves}, but {} would do.", abridged(shortest))
        }
        (_, Verdict::Solved, None, _) => {
            format!("Solved in {moves}; the fewest possible is not proven.")
        }
        (.., Some(line)) => {
            format!("Not solved: line {line} leaves moves out, after {moves} and {left} the goal.")
        }
        _ => format!(
            "Not solved: after {}, the list ends {left} the goal.",
            counted(report.moves, "legal move")
        ),
    }
}

pub(super) fn illegal(IllegalMove { number, line, explanation, .. }: &IllegalMove) -> String {
    format!("Move {number}, on line {line}, is illegal: {explanation}.")
}

pub(super) fn flaw(Flaw { fault, line, quote }: &Flaw, checker: &Checker) -> String {
    match (fault, &checker.style) {
        (Fault::EndlessLine, _) => format!(
            "Line {line} runs for over {} MiB without a move, so reading stopped there.",
            ENDLESS_BYTES >> 20
        ),
        (Fault::NotExact, _) if quote.is_empty() => {
            format!("Line {line} is empty or missing, unlike the format that --exact demands.")
        }
        (Fault::NotExact, _) => {
            format!("Line {line} departs from the format that --exact demands, at '{quote}'.")
        }
        (Fault::TwoPegs(one, other), _) => {
            format!(
                "A name on line {line} could mean peg {one} or peg {other} in this puzzle: '{quote}'; settle it with --names."
            )
        }
        (_, Style::Template(_)) => {
            format!("Line {line} looks like a move but does not match the template: '{quote}'.")
        }
        (Fault::UnknownName, _) => format!(
            "Line {line} has a name that is no peg's: '{quote}'; list the pegs' names with --names."
        ),
        (Fault::Garbled, _) => format!(
            "Line {line} looks like a move but cannot be read: '{quote}'; mend it, or describe it with --template."
        ),
    }
}

pub(super) fn reading(list: &List, checker: &Checker, disks: usize) -> Vec<String> {
    let numbering = list.replay().numbering;
    let shape = match list.first.family {
        Family::Sentence => "in words or with arrows",
        Family::Fields => "as named fields",
        Family::Table => "as the rows of a table",
        Family::Pddl => "as PDDL actions",
        Family::Pattern => "in the given format",
        Family::Tuple(2) | Family::Bare(2) => "as pairs of pegs",
        Family::Tuple(_) | Family::Bare(_) => "as a number and two pegs",
    };
    let lines = match list.lines {
        [first, last] if first == last => format!("line {first}"),
        [first, last] => format!("lines {first} to {last}"),
    };
    let mut notes = vec![format!("Read {} {shape}, on {lines}.", counted(list.moves, "move"))];
    let mut note = |text: Option<String>| notes.extend(text);
    note(match (list.first.to, numbering.first_peg) {
        (Place::Number(_), 0) if checker.peg_base.is_none() => {
            Some("Pegs count from 0, since a 0 appears as a peg.".into())
        }
        (Place::Number(_), first) => Some(format!("Pegs count from {first}.")),
        (Place::Letter(_), _) if numbering.is_xyz => {
            Some("X, Y and Z are the first three pegs.".into())
        }
        (Place::Named(_), _) if list.first.family != Family::Pattern => {
            Some("Pegs go by their names.".into())
        }
        _ => None,
    });
    note((numbering.first_disk == 0).then(|| {
        "Disks count from 0, since a 0 appears as a disk; this report counts them from 1.".into()
    }));
    note(match (list.first.label, list.first.disk) {
        (Label::Step(_), None) => Some(
            "The number before each move counts up, so it is the step and not the disk.".into(),
        ),
        (Label::Loose { is_count: true, .. }, _) => {
            Some("The 1 in '1 disk' is a count, and not the disk's number.".into())
        }
        _ => None,
    });
    note(checker.infers_disks.then(|| {
        format!(
            "Without -n, {} inferred from the list.",
            counted(disks, "disk") + if disks == 1 { " was" } else { " were" }
        )
    }));
    note((list.restated > 0).then(|| {
        format!(
            "{} said twice in a row, in different ways, counted once.",
            counted(list.restated, "move")
        )
    }));
    note(
        list.has_boards.then(|| "Lines of numbers between the moves were taken for boards.".into()),
    );
    note(list.bulk.map(|line| {
        format!("Line {line} moves several disks at once, so it was taken for a heading.")
    }));
    note(
        list.talk.map(|line| {
            format!("Line {line} talks about a move after the list, and was not played.")
        }),
    );
    notes
}

pub(super) fn unknown_waste(lacks_disks: bool) -> String {
    match lacks_disks {
        true => format!(
            "The search for a wasted move was skipped or cut short; past {KEPT_MOVES} moves it needs -n."
        ),
        false => {
            "The search for a wasted move was skipped or cut short, so there may be one.".into()
        }
    }
}

pub(super) fn unknown_distances(report: &Report) -> Option<String> {
    let unknown = match (&report.shortest, &report.remaining) {
        (Some(_), Some(_)) => return None,
        (None, Some(_)) => "the shortest solution",
        (Some(_), None) => "the moves remaining",
        (None, None) => "the shortest solution and the moves remaining",
    };
    Some(format!(
        "The search for {unknown} was skipped or cut short; --prove, --memory and --timeout allow more."
    ))
}

pub(super) fn slips(list: &List, report: &Report, checker: &Checker) -> Vec<String> {
    let (puzzle, replay, name) = (&report.puzzle, list.replay(), |peg| checker.names.of(peg));
    let mut slips = Vec::new();
    if let Some((source, target)) = puzzle
        .tower_ends()
        .filter(|_| list.gap.is_none() && list.flaw.is_none() && !report.verdict.is_solved())
    {
        let taller = replay.taller.as_ref().map(|board| board.position());
        let end = taller.as_ref().or(Some(&report.position).filter(|_| report.illegal.is_none()));
        match end.and_then(|end| moved_tower(end, source)) {
            Some((disks, peg)) if disks == puzzle.disks() && peg != target => slips.push(format!(
                "The tower was built on {}, and not on {}: are the spare and the target swapped? If {0} is the goal, add --to {peg}.",
                name(peg), name(target)
            )),
            Some((disks, peg)) if disks != puzzle.disks() && peg == target => {
                slips.push(format!("The list solves {}, and not {}; to check that, use -n {disks}.", counted(disks, "disk"), puzzle.disks()));
            }
            _ => {}
        }
    }
    // A number before the list may only echo the disks.
    let is_echo =
        |&(count, line): &(u64, u64)| line <= list.lines[0] && count == puzzle.disks() as u64;
    if let Some((count, line)) =
        list.total.filter(|total| total.0 != list.moves && !is_echo(total) && list.gap.is_none())
    {
        slips.push(format!(
            "Line {line} gives a count of {count}, but the list has {}.",
            counted(list.moves, "move")
        ));
    }
    match (report.illegal.as_ref().map(|illegal| (illegal.reason, illegal.number)), list.first.to) {
        (Some((Illegal::NoSuchPeg, _)), Place::Letter(_)) => {
            slips.push("If the pegs have other names, list them with --names; if there are more, give --pegs.".into());
        }
        (Some((Illegal::NoSuchPeg, _)), Place::Number(_)) if replay.numbering.first_peg == 1 => {
            slips.push("If there are more pegs, give --pegs.".into())
        }
        _ => {}
    }
    slips
}

/// How many of the smallest disks stand as a tower on which peg, if all others are on `source`.
fn moved_tower(position: &Position, source: Peg) -> Option<(usize, Peg)> {
    let pegs = position.as_slice();
    let peg = pegs.first().copied().filter(|&peg| peg != source)?;
    let disks = pegs.iter().take_while(|&&on| on == peg).count();
    pegs[disks..].iter().all(|&on| on == source).then_some((disks, peg))
}
