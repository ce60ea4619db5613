//! What a report says beside its verdict: how the list was read, and its slips (common mistakes).

use super::list::{List, Play};
use super::note::Note;
use super::remedy::Remedy;
use super::report::{Report, Verdict};
use super::setup::Setup;
use super::transcript;
use crate::notation::parse::{Disk, Form, Letters, Name};
use crate::words::{counted, lower};
use crate::{Illegal, Peg, Position};

/// How a list was read.
pub(super) fn reading(list: &List, play: &Play, size: usize, setup: &Setup) -> Vec<Note> {
    let first = list.opening_moves().next().map(|(first, _)| *first);
    let shape = match first.map(|first| first.form) {
        None if list.is_boards() => " from one board to the next",
        None | Some(Form::Boards) => "",
        Some(Form::Words) => " in words or with arrows",
        Some(Form::Table) => " as the rows of a table",
        Some(Form::Pddl) => " as PDDL actions",
        Some(Form::Template) => " in the given format",
        Some(Form::Learnt) => " in a form that the text repeats",
        Some(Form::Values(2) | Form::Digits) => " as pairs of pegs",
        Some(Form::Values(_)) => " as a number and two pegs",
    };
    let lines = match list.lines {
        [first, last] if first == last => format!("line {first}"),
        [first, last] => format!("lines {first} to {last}"),
    };
    let numbering = &play.numbering;
    let pegs = first.and_then(|first| match (first.to, numbering.letters) {
        _ if !numbering.others.is_empty() => {
            Some("Pegs with unknown names are told apart by the list itself".into())
        }
        (Name::Number(_), _)
            if numbering.first_peg == Some(0) && setup.writing.peg_base.is_none() =>
        {
            Some("Pegs count from 0, since a 0 appears as a peg".into())
        }
        (Name::Number(_), _) => Some(format!("Pegs count from {}", numbering.first_peg?)),
        (Name::Letter(_), Letters::From(first @ 'b'..)) => {
            Some(format!("The pegs are letters in their order, from {}", first.to_uppercase()))
        }
        (Name::Letter(_), Letters::Initials(initials, _)) => {
            let meaning = if numbering.has_roles {
                "source, spare and target"
            } else {
                "left, middle and right"
            };
            Some(format!("The initials {} stand for {meaning}", initials.to_uppercase()))
        }
        (Name::Place(_), _) => Some("Pegs go by their names".into()),
        _ => None,
    });
    let disks = first.and_then(|first| match first.disk {
        _ if numbering.first_disk == Some(0) => {
            Some("Disks count from 0, since a 0 appears as a disk; this report counts them from 1")
        }
        Some(Disk::Presumed(_)) => Some(
            "The number beside each move does not count up, so it is the disk and not the step",
        ),
        _ => None,
    });
    let read = format!("Read {}{shape}, on {lines}", counted(list.moves, "move"));
    let verb = if size == 1 { "was" } else { "were" };
    let inferred = format!("{} {verb} inferred from the list", counted(size, "disk"));
    let facts =
        [Some(read), pegs, disks.map(String::from), setup.task.infers_disks.then_some(inferred)];
    facts.into_iter().flatten().map(Note::new).collect()
}

/// The common mistakes that a list shows. A recursion's bug is kept in the `report` too.
pub(super) fn slips(list: &List, play: &Play, report: &mut Report, setup: &Setup) -> Vec<Note> {
    let (disks, largest) = (report.puzzle.disks(), list.largest as usize);
    let has_failed =
        list.gap.is_none() && matches!(report.verdict, Verdict::Illegal | Verdict::Unfinished);
    let moves = list.transcribed().filter(|_| has_failed && !setup.is_from_program());
    report.diagnosis = moves.and_then(|moves| transcript::diagnosis(moves, disks, setup));
    let bug = report.diagnosis.as_ref().map(|bug| {
        Note::new(format!("If a recursion made these moves, {} {}", lower(&bug.finding), bug.hint))
    });
    // A list for more disks that stops before it is solved shows its size only by its disk numbers.
    let taller = (play.replay.taller.is_some() && largest > disks).then(|| {
        Note::new(format!("Its moves suit a tower of {largest} disks"))
            .offering("To check that", &[Remedy::Disks(largest)])
    });
    let cause = bug.or_else(|| has_failed.then(|| other_puzzle(list, play, report, setup))?);
    // A number before the list may be the number of disks echoed back, not a total.
    let is_echo = |&(count, line): &(u64, u64)| line <= list.lines[0] && count == disks as u64;
    let total = list.total.filter(|total| {
        total.0 != list.moves && !is_echo(total) && list.gap.is_none() && list.flaw.is_none()
    });
    let moves = counted(list.moves, "move");
    let total = total.map(|(count, line)| {
        format!("Line {line} gives a count of {count}, but the list has {moves}")
    });
    let board = report
        .wrong_board
        .map(|line| format!("The board on line {line} is not where the moves have led"));
    let stray = report.illegal.iter().filter(|own| own.reason == Illegal::NoSuchPeg).map(|_| {
        Note::new(format!("The puzzle has {} pegs", report.puzzle.pegs())).offering(
            "If the list is for more, or has other names for them",
            &[Remedy::Pegs, Remedy::Names],
        )
    });
    let facts = total.into_iter().chain(board).map(Note::new);
    cause.or(taller).into_iter().chain(facts).chain(stray).collect()
}

/// A note for a list that would be right with another number of disks or another goal.
fn other_puzzle(list: &List, play: &Play, report: &Report, setup: &Setup) -> Option<Note> {
    let ((source, target), size) = (report.puzzle.tower_ends()?, report.puzzle.disks());
    let taller = play.replay.taller.as_ref().map(|board| board.position());
    let end = taller.as_ref().or(Some(&report.position).filter(|_| report.illegal.is_none()))?;
    let (disks, peg) = moved_tower(end, source)?;
    let ([built, goal], is_goal) =
        ([peg, target].map(|peg| report.names.of(peg)), peg == target || setup.task.takes_any_goal);
    let solves = format!("The list solves {}, and not {size}", counted(disks, "disk"));
    Some(match (disks == size, is_goal) {
        // Pegs that go by their roles have no other goal to offer.
        (true, false) if play.numbering.has_roles => Note::new("The tower was built on the spare peg, and not on the target: the two seem to be swapped"),
        (true, false) => Note::new(format!("The tower was built on {built}, and not on {goal}: are the spare and the target swapped?")).offering(&format!("If {built} is the goal"), &[Remedy::Goal(peg)]),
        (false, true) => Note::new(solves).offering("To check that", &[Remedy::Disks(disks)]),
        (false, false) if disks > size || list.moves > 1 => Note::new(format!("{solves}, and builds the tower on {built}")).offering("To check that", &[Remedy::Disks(disks), Remedy::Goal(peg)]),
        _ => return None,
    })
}

/// How many of the smallest disks stand as a tower on which peg, if all others are on `source`.
fn moved_tower(position: &Position, source: Peg) -> Option<(usize, Peg)> {
    let pegs = position.as_slice();
    let peg = pegs.first().copied().filter(|&peg| peg != source)?;
    let disks = pegs.iter().take_while(|&&on| on == peg).count();
    pegs[disks..].iter().all(|&on| on == source).then_some((disks, peg))
}
