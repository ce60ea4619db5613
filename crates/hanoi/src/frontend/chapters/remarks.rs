//! What the lesson says of the binary counter, and of a puzzle that it does not cover.

use crate::lesson::Lesson;
use crate::notation::Names;
use crate::{Move, Peg, Puzzle};

/// What the binary counter says of the last move, if one was made.
pub fn counter_remark(last: Option<Move>, names: &Names) -> String {
    let Some(Move { disk, from, to }) = last else {
        return "The count is 0, and no disk has moved.".into();
    };
    let [from, to, third] = [from, to, Peg::third(from, to)].map(|peg| names.of(peg));
    let way = match disk {
        1 => format!("It always goes round this way: {from} → {to} → {third} → {from}."),
        _ => format!("Disk 1 blocks {third}, so disk {disk} had to go to {to}."),
    };
    format!("Disk {disk}'s digit turned to 1, so disk {disk} moved. {way}")
}

/// Why the textbook recursion has nothing to show for a puzzle, if it has not.
pub fn why_no_recursion(puzzle: &Puzzle) -> Option<String> {
    let reason = match () {
        _ if puzzle.start() == puzzle.goal() => {
            "the start is the goal, so there is nothing to move".into()
        }
        _ if Lesson::new(puzzle).is_ok() => return None,
        _ if puzzle.pegs() > 3 => format!(
            "it knows one spare peg, and with {} pegs the smaller disks can spread out, which can take fewer moves",
            puzzle.pegs()
        ),
        _ if !puzzle.rules().is_classic() => {
            "it moves disks between any two pegs, which these rules forbid".into()
        }
        _ if puzzle.start().tower_peg().is_none() => {
            "it moves a whole tower, and this start is not one".into()
        }
        _ => "it ends with a whole tower, and this goal is not one".into(),
    };
    Some(format!("The textbook recursion does not apply here: {reason}."))
}
