//! The parts of a plan.

use crate::puzzle::PegSet;
use crate::{Move, Peg};

/// "Move these stacked disks from one peg to another."
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Tower {
    /// Where its disks begin in the plan's `order`.
    pub first: usize,
    pub height: usize,
    pub from: Peg,
    pub to: Peg,
    /// The pegs that it may use, `from` and `to` among them.
    pub pegs: PegSet,
}

impl Tower {
    /// The `height` smallest disks, free to use the first `pegs` pegs.
    pub fn smallest(height: usize, from: Peg, to: Peg, pegs: usize) -> Self {
        Self { first: 0, height, from, to, pegs: PegSet::first(pegs) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Piece {
    Move(Move),
    Tower(Tower),
}

impl Piece {
    /// Renames the piece's pegs A, B, C… to the first, second, third… peg of `pegs`.
    pub(super) fn spread_over(self, pegs: PegSet) -> Self {
        match self {
            Self::Move(Move { disk, from, to }) => {
                Self::Move(Move::new(disk, pegs.ranked(from), pegs.ranked(to)))
            }
            Self::Tower(tower) => Self::Tower(Tower {
                from: pegs.ranked(tower.from),
                to: pegs.ranked(tower.to),
                pegs: tower.pegs.iter().map(|rank| pegs.ranked(rank)).collect(),
                ..tower
            }),
        }
    }

    /// The same piece with `disks` more small disks: towers get taller, and disk numbers go up.
    pub(super) fn lifted(self, disks: usize) -> Self {
        match self {
            Self::Move(step) => Self::Move(Move { disk: step.disk + disks, ..step }),
            Self::Tower(tower) => Self::Tower(Tower { height: tower.height + disks, ..tower }),
        }
    }
}
