//! What a report has to say. `sentences` puts it into words.

use super::choice::Rank;
use super::doubt::Doubt;
use super::list::{Flaw, List, Play, Quote};
use super::report::{Report, Verdict};
use super::setup::Setup;
use super::transcript;
use crate::lesson::Diagnosis;
use crate::read::{Disk, Form, Letters, Name};
use crate::units::counted;
use crate::{Illegal, Peg, Position};

pub(super) enum Note {
    Verdict {
        gap: Option<u64>,
    },
    NoMoves,
    OnlyThinking,
    Flaw(Flaw),
    Doubt(Doubt, Quote),
    /// The tower is on this peg. Pegs that go by their roles have no other goal to offer.
    WrongPeg {
        peg: Peg,
        has_roles: bool,
    },
    WrongDisks(usize),
    /// The moves are those of a recursion with this bug.
    Recursion(Diagnosis),
    WrongTotal {
        count: u64,
        line: u64,
        moves: u64,
    },
    WrongBoard(u64),
    StrayPeg,
    /// How the text was read, with nothing to advise.
    Reading(String),
    Inferred,
    NoDisks,
    Unsearched(Vec<&'static str>),
    /// The answer is this list of so many, by its rank or else by its tag.
    Chosen {
        place: usize,
        count: usize,
        rank: Option<Rank>,
    },
    EmptyTag(u64),
    Thinking,
    ManyLists(usize),
    Stopped,
}

/// How a list was read.
pub(super) fn reading(list: &List, play: &Play, setup: &Setup) -> Vec<Note> {
    let first = list.opening_moves().next().map(|(first, _)| *first);
    let shape = match first.map(|first| first.form) {
        None if list.is_boards() => " from one board to the next",
        None | Some(Form::Boards) => "",
        Some(Form::Words) => " in words or with arrows",
        Some(Form::Table) => " as the rows of a table",
        Some(Form::Pddl) => " as PDDL actions",
        Some(Form::Template) => " in the given format",
        Some(Form::Learnt(_)) => " in a form that the text repeats",
        Some(Form::Values(2) | Form::Digits) => " as pairs of pegs",
        Some(Form::Values(_)) => " as a number and two pegs",
    };
    let lines = match list.lines {
        [first, last] if first == last => format!("line {first}"),
        [first, last] => format!("lines {first} to {last}"),
    };
    let numbering = &play.numbering;
    let pegs = first.and_then(|first| match (first.to, numbering.letters) {
        _ if numbering.has_other_names() => {
            Some("Pegs with unknown names are told apart by the list itself".into())
        }
        (Name::Number(_), _) if numbering.first_peg == 0 && setup.peg_base.is_none() => {
            Some("Pegs count from 0, since a 0 appears as a peg".into())
        }
        (Name::Number(_), _) => Some(format!("Pegs count from {}", numbering.first_peg)),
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
        _ if numbering.first_disk == 0 => {
            Some("Disks count from 0, since a 0 appears as a disk; this report counts them from 1")
        }
        Some(Disk::Presumed(_)) => Some(
            "The number beside each move does not count up, so it is the disk and not the step",
        ),
        _ => None,
    });
    let read = format!("Read {}{shape}, on {lines}", counted(list.moves, "move"));
    let sentences =
        [Some(read), pegs, disks.map(String::from)].into_iter().flatten().map(Note::Reading);
    sentences.chain(setup.infers_disks.then_some(Note::Inferred)).collect()
}

/// The common mistakes that a list shows.
pub(super) fn slips(list: &List, play: &Play, report: &Report, setup: &Setup) -> Vec<Note> {
    let (puzzle, mut slips) = (&report.puzzle, Vec::new());
    let has_failed =
        list.gap.is_none() && matches!(report.verdict, Verdict::Illegal | Verdict::Unfinished);
    if has_failed
        && !setup.is_one_of_many
        && let Some(diagnosis) = transcript::diagnosis(list, report, setup)
    {
        slips.push(Note::Recursion(diagnosis));
    } else if let Some((source, target)) = puzzle.tower_ends().filter(|_| has_failed) {
        let taller = play.replay.taller.as_ref().map(|board| board.position());
        let end = taller.as_ref().or(Some(&report.position).filter(|_| report.illegal.is_none()));
        slips.extend(end.and_then(|end| moved_tower(end, source)).and_then(|(disks, peg)| match (
            disks == puzzle.disks(),
            peg == target || setup.takes_any_goal,
        ) {
            (true, false) => Some(Note::WrongPeg { peg, has_roles: play.numbering.has_roles }),
            (false, true) => Some(Note::WrongDisks(disks)),
            _ => None,
        }));
    }
    // A number before the list may only echo the disks.
    let is_echo =
        |&(count, line): &(u64, u64)| line <= list.lines[0] && count == puzzle.disks() as u64;
    let total = list.total.filter(|total| {
        total.0 != list.moves && !is_echo(total) && list.gap.is_none() && list.flaw.is_none()
    });
    slips.extend(total.map(|(count, line)| Note::WrongTotal { count, line, moves: list.moves }));
    slips.extend(report.wrong_board.map(Note::WrongBoard));
    let is_stray =
        report.illegal.as_ref().is_some_and(|illegal| illegal.reason == Illegal::NoSuchPeg);
    slips.extend(is_stray.then_some(Note::StrayPeg));
    slips
}

/// How many of the smallest disks stand as a tower on which peg, if all others are on `source`.
fn moved_tower(position: &Position, source: Peg) -> Option<(usize, Peg)> {
    let pegs = position.as_slice();
    let peg = pegs.first().copied().filter(|&peg| peg != source)?;
    let disks = pegs.iter().take_while(|&&on| on == peg).count();
    pegs[disks..].iter().all(|&on| on == source).then_some((disks, peg))
}
