use num_bigint::BigUint;

use crate::{Move, Peg};

/// The arguments of one call of [`textbook::recursive`](crate::textbook::recursive).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Call {
    /// How many of the smallest disks it moves.
    pub disks: usize,
    /// Where they stand.
    pub source: Peg,
    /// The peg that they may use on the way.
    pub spare: Peg,
    /// Where they go.
    pub target: Peg,
}

impl Call {
    /// The number of moves that it makes, with those of the calls inside it.
    pub fn moves(&self) -> BigUint {
        (BigUint::from(1u8) << self.disks) - 1u8
    }

    /// The one move that it makes itself: that of its largest disk.
    pub(crate) fn own_move(&self) -> Move {
        Move::new(self.disks, self.source, self.target)
    }

    /// The calls before and after its own move; `None` for a base case.
    pub(crate) fn inner(&self) -> Option<[Self; 2]> {
        let Self { disks, source, spare, target } = *self;
        (disks > 1).then(|| {
            [
                Self { disks: disks - 1, source, spare: target, target: spare },
                Self { disks: disks - 1, source: spare, spare: source, target },
            ]
        })
    }
}
