use num_bigint::BigUint;

use crate::notation::Names;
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
    /// The call that moves a tower from A to C.
    pub(crate) fn tower(disks: usize) -> Self {
        Self { disks, source: Peg::A, spare: Peg::B, target: Peg::C }
    }

    /// The number of moves that it makes, with those of the calls inside it.
    pub fn moves(&self) -> BigUint {
        (BigUint::from(1u8) << self.disks) - 1u8
    }

    /// The one move that it makes itself: that of its largest disk.
    pub(crate) fn own_move(&self) -> Move {
        Move::new(self.disks, self.source, self.target)
    }

    /// What it does, in the middle of a sentence: `disks 1 to 3 from A to B`.
    pub(crate) fn phrase(&self, names: &Names) -> String {
        let disks = match self.disks {
            0 => "no disks".into(),
            1 => "disk 1".into(),
            2 => "disks 1 and 2".into(),
            disks => format!("disks 1 to {disks}"),
        };
        format!("{disks} from {} to {}", names.of(self.source), names.of(self.target))
    }

    /// The calls before and after its own move; `None` where they would have no disks.
    pub(crate) fn inner(&self) -> Option<[Self; 2]> {
        (self.disks > 1).then(|| self.halves())
    }

    /// Like `inner`, but also for one disk, where both calls have none. Needs at least one disk.
    pub(crate) fn halves(&self) -> [Self; 2] {
        let Self { disks, source, spare, target } = *self;
        [
            Self { disks: disks - 1, source, spare: target, target: spare },
            Self { disks: disks - 1, source: spare, spare: source, target },
        ]
    }
}
