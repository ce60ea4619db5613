use std::fmt;

use super::Peg;

/// One disk going from one peg to another.
///
/// ```
/// use hanoi::{Move, Peg};
///
/// assert_eq!(Move::new(1, Peg::A, Peg::C).to_string(), "Move disk 1 from A to C");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// The disk's number; 1 is the smallest.
    pub disk: usize,
    /// The peg that it leaves.
    pub from: Peg,
    /// The peg that it lands on.
    pub to: Peg,
}

impl Move {
    /// The move of `disk` between two pegs.
    pub const fn new(disk: usize, from: Peg, to: Peg) -> Self {
        Self { disk, from, to }
    }

    /// The move that takes this one back.
    pub const fn reversed(self) -> Self {
        Self::new(self.disk, self.to, self.from)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Move disk {} from {} to {}", self.disk, self.from, self.to)
    }
}
