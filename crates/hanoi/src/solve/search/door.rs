//! A block's *door* for two pegs is its positions with no small disk on either: only those let a
//! large disk cross between the two. On four pegs that is 32 positions of 1,024, so a set of them
//! is kept packed while it waits for its turn.

use num_traits::{AsPrimitive, Zero};

use super::bits::Bits;

/// On five pegs, each of two disks has three pegs left.
const MOST_LANES: usize = 9;

/// How to pack one door: its lanes are dealt out to the words, each rotated into bits that are free.
#[derive(Clone, Copy, Default)]
pub(super) struct Door {
    /// Its bits in each of its lanes.
    mask: u64,
    lanes: [u8; MOST_LANES],
    rotations: [u8; MOST_LANES],
}

impl Door {
    /// The door that has these positions.
    pub fn new<B: Bits>(clear: B) -> Self {
        let (mut door, mut taken) = (Self::default(), B::Packed::default());
        let taken = taken.as_mut();
        for (index, lane) in (0..B::LANES).filter(|&lane| !clear.lane(lane).is_zero()).enumerate() {
            let (mask, word) = (clear.lane(lane).as_(), &mut taken[index % taken.len()]);
            let rotation = (0..64).find(|&bits| mask.rotate_left(bits) & *word == 0);
            let rotation = rotation.expect("every door fits its words");
            *word |= mask.rotate_left(rotation);
            (door.mask, door.lanes[index], door.rotations[index]) =
                (mask, lane as u8, rotation as u8);
        }
        door
    }

    /// Those of the set's positions that are in the door.
    #[inline(always)]
    pub fn pack<B: Bits>(&self, set: &B) -> B::Packed {
        let mut packed = B::Packed::default();
        let words = packed.as_mut();
        for index in 0..lanes::<B>() {
            let bits = set.lane(usize::from(self.lanes[index]) % B::LANES).as_() & self.mask;
            words[index % words.len()] |= bits.rotate_left(self.rotations[index].into());
        }
        packed
    }

    /// Whether all of the packed positions are in the set.
    #[inline(always)]
    pub fn is_within<B: Bits>(&self, packed: &B::Packed, set: &B) -> bool {
        let known = self.pack(set);
        packed.as_ref().iter().zip(known.as_ref()).fold(0, |new, (own, known)| new | own & !known)
            == 0
    }

    /// Adds the packed positions to the set.
    #[inline(always)]
    pub fn unpack<B: Bits>(&self, packed: &B::Packed, set: &mut B) {
        let words = packed.as_ref();
        for index in 0..lanes::<B>() {
            let bits = words[index % words.len()].rotate_right(self.rotations[index].into());
            set.add_to_lane(usize::from(self.lanes[index]) % B::LANES, bits & self.mask);
        }
    }
}

#[inline(always)]
fn lanes<B: Bits>() -> usize {
    const { (B::PEGS - 2).pow(B::LANE_DISKS as u32) }
}
