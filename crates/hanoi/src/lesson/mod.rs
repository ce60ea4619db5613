//! The textbook recursion, taken apart for a learner.

pub(crate) mod anatomy;
mod bug;
mod call;
pub(crate) mod code;
mod counter;
pub(crate) mod diagnosis;
pub(crate) mod execution;
pub(crate) mod recursion;
mod signature;
pub(crate) mod slip;
mod trace;

pub use bug::{Bug, Diagnosis, Line};
pub use call::Call;
pub use code::Language;
pub(crate) use recursion::Printed;
pub use recursion::Recursion;
pub use signature::{BadSignature, Parameter, Signature};
pub use trace::{Cost, Event, Trace};

use crate::{Peg, Puzzle};

/// The recursion that moves one tower on three pegs.
///
/// ```
/// use hanoi::lesson::Lesson;
///
/// let mut trace = Lesson::new(&hanoi::Puzzle::tower(64)?)?.trace(2);
/// assert_eq!(trace.by_ref().count(), 10);
/// assert_eq!(trace.cost().moves, u64::MAX.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lesson {
    root: Call,
}

/// A puzzle that the textbook recursion does not solve.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[error(
    "the textbook recursion moves a whole tower to another peg, on three pegs under classic rules"
)]
pub struct NoRecursion;

impl Lesson {
    /// Fails unless a whole tower moves to another peg, on three pegs under classic rules.
    pub fn new(puzzle: &Puzzle) -> Result<Self, NoRecursion> {
        let ends = if puzzle.disks() == 0 { Some((Peg::A, Peg::C)) } else { puzzle.tower_ends() };
        let (source, target) = ends.filter(|_| puzzle.is_textbook()).ok_or(NoRecursion)?;
        let spare = Peg::third(source, target);
        Ok(Self { root: Call { disks: puzzle.disks(), source, spare, target } })
    }

    /// The first call, which moves the whole tower.
    pub fn root(&self) -> Call {
        self.root
    }

    /// Every call and move in order. A call `depth` levels below the first is folded into one event.
    pub fn trace(&self, depth: usize) -> Trace {
        Trace::new(self.root, depth)
    }
}
