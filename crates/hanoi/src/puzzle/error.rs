use super::{MAX_DISKS, MAX_PEGS, Peg};
use crate::words::counted;

/// Why a description is not a puzzle. Each message names the cause and the way out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum PuzzleError {
    #[error("{0} disks are too many; use 0 to {MAX_DISKS}")]
    TooManyDisks(usize),
    #[error("a puzzle has 3 to {MAX_PEGS} pegs, not {0}")]
    PegCount(usize),
    #[error("the number of disks is missing; give it, or a start or goal such as ABB")]
    DisksMissing,
    #[error(
        "{} asked for, but the {end} has {found}; give matching sizes, or leave the number out",
        counted(.asked, "disk")
    )]
    DisksDisagree { asked: usize, end: &'static str, found: usize },
    #[error("the start has {} and the goal has {goal}; give both the same disks", counted(.start, "disk"))]
    EndsDisagree { start: usize, goal: usize },
    #[error(
        "there is no peg {peg}: the {pegs} pegs are A to {}, or 1 to {pegs}; name one of those, or ask for more pegs",
        char::from(b'@' + *.pegs as u8)
    )]
    UnknownPeg { peg: String, pegs: usize },
    #[error(
        "{0} is not a position; give a peg (B), each disk's peg from the largest disk down (ABB), or stacks from the bottom up ([[3],[2,1],[]])"
    )]
    NotAPosition(String),
    #[error(
        "the position has {} for {pegs} pegs; give one stack a peg, or change the number of pegs",
        counted(.stacks, "stack")
    )]
    StackCount { stacks: usize, pegs: usize },
    #[error("there is no disk 0; number the disks from 1, the smallest")]
    DiskZero,
    #[error("disk {0} is missing; list every disk from 1 to the largest once")]
    MissingDisk(usize),
    #[error("disk {0} appears twice; list every disk once")]
    RepeatedDisk(usize),
    #[error(
        "disk {disk} lies on the smaller disk {below} on peg {peg}; list each stack from the bottom up, largest disk first"
    )]
    MisplacedDisk { disk: usize, below: usize, peg: Peg },
    #[error(
        "{0} is not a set of rules; give classic, adjacent, cyclic, star, or the allowed moves, such as AB,BC,CA"
    )]
    NotRules(String),
    #[error("the rule {0}{0} goes nowhere; name two different pegs")]
    RuleGoesNowhere(Peg),
    #[error(
        "these rules cut a peg off: no disk can get from {from} to {to}; allow another move, such as {from}{to}"
    )]
    CutOff { from: Peg, to: Peg },
}
