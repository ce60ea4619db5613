//! What the lesson says. Text between two `*` is a term to stress.

use std::ops::RangeInclusive;

use crate::lesson::Lesson;
use crate::notation::Names;
use crate::{Move, Peg, Puzzle};

/// One idea, with something to do.
#[derive(Debug, PartialEq, Eq)]
pub struct Chapter {
    /// Its name in links, which never changes.
    pub name: &'static str,
    pub title: &'static str,
    /// The title in a word or two.
    pub tab: &'static str,
    pub paragraphs: &'static [&'static str],
    pub task: &'static str,
    /// The tower that it opens with, and those that it has room for.
    pub disks: usize,
    pub sizes: RangeInclusive<usize>,
}

pub static CHAPTERS: [Chapter; 6] = [
    Chapter {
        name: "puzzle",
        title: "The puzzle",
        tab: "Puzzle",
        paragraphs: &[
            "A tower of disks stands on peg A. The *goal* is to have the whole tower on peg C. There are three rules:",
            "*1.* Move one disk at a time.",
            "*2.* Take it from the top of a peg.",
            "*3.* Never put it on a smaller disk.",
        ],
        task: "Solve it with one disk, then two, then three. Watch where the others are when the largest disk moves.",
        disks: 1,
        sizes: 1..=3,
    },
    Chapter {
        name: "idea",
        title: "The idea",
        tab: "Idea",
        paragraphs: &[
            "A tower goes from its *source* peg to its *target*; the third peg is the *spare*. The largest disk can move only while all the others stand on the spare. So think of those as one block, and there are just three big steps.",
        ],
        task: "Press Next step three times. Then press Open, to look inside a block.",
        disks: 4,
        sizes: 2..=4,
    },
    Chapter {
        name: "code",
        title: "The code",
        tab: "Code",
        paragraphs: &[
            "This function moves n disks, in the three steps. To move a block it calls itself, with one disk fewer and the pegs in another order: that is *recursion*. With no disks it just returns: that is the *base case*.",
        ],
        task: "Press Next. Each call gives the pegs new roles, and ignores the grey disks.",
        disks: 3,
        sizes: 1..=6,
    },
    Chapter {
        name: "turn",
        title: "Your turn",
        tab: "Your turn",
        paragraphs: &[
            "Now write it. After n, a call takes three pegs: *from* where, *using* which spare, and *to* where. Trust each smaller call to do its job.",
        ],
        task: "Order the lines, fill the blanks, and run it.",
        disks: 3,
        sizes: 1..=4,
    },
    Chapter {
        name: "cost",
        title: "The cost",
        tab: "Cost",
        paragraphs: &[
            "The smaller tower moves twice, and the largest disk once. So each new disk *doubles* the moves and adds one: n disks take 2ⁿ − 1. No way is shorter, since the block must get off the largest disk, and then onto it again.",
            "Memory is cheap, though. The *stack* holds at most one call for each disk, and one for the base case.",
        ],
        task: "Work out the next count. Then change the height of the temple's tower.",
        disks: 64,
        sizes: 1..=64,
    },
    Chapter {
        name: "binary",
        title: "Without recursion",
        tab: "Binary",
        paragraphs: &[
            "Count in *binary*, with a digit for each disk. At each count exactly one digit turns to 1, and that disk moves. Disk 1 circles the pegs: leftward in an odd tower, rightward in an even one. Any other disk has only one place to go.",
            "The *triangle* maps every position. Each third of it is the smaller puzzle, and the solution is one straight side.",
        ],
        task: "Press the digit that will turn to 1 next.",
        disks: 3,
        sizes: 1..=5,
    },
];

/// What the call stack is, for the chapter that first shows it.
pub const ABOUT_THE_STACK: &str =
    "Each call keeps its own n and pegs here, while it waits for an inner one.";

/// What to take away from solving the first chapter's puzzle with so many disks.
pub fn praise(disks: usize) -> &'static str {
    match disks {
        ..=1 => "One disk just moves.",
        2 => "Disk 1 had to wait on B, so that disk 2 could move.",
        _ => "For disk 3 to go from A to C, both others have to be on B. That is the whole idea.",
    }
}

/// What the binary counter says of the last move, if one was made.
pub fn counter_remark(last: Option<Move>, names: &Names) -> String {
    let Some(Move { disk, from, to }) = last else {
        return "To add one in binary, turn the rightmost 0 to 1, and any 1s to its right to 0."
            .into();
    };
    let [from, to, third] = [from, to, Peg::third(from, to)].map(|peg| names.of(peg));
    let way = match disk {
        1 => format!("It always goes round this way: {from} → {to} → {third} → {from}."),
        _ => format!("Disk 1 is on {third}, so it could go only to {to}."),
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
