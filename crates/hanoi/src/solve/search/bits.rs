//! Bit sets of small-disk placements, in arrays of integers (*lanes*) that compile to vector instructions.

use num_traits::{AsPrimitive, ConstZero, PrimInt};

use super::large::ones;

/// A member of a set: 64 times its lane, plus its bit in that lane.
pub(super) type Member = usize;

pub(super) trait Bits: Copy + Send + Sync + 'static {
    type Lane: PrimInt + ConstZero + AsPrimitive<u64> + Send + Sync;
    const EMPTY: Self;
    const LANES: usize;
    const LANE_BITS: usize;
    /// How many disks select the lane by their pegs. The smaller disks select the bit within it.
    const LANE_DISKS: usize = match Self::LANES {
        1 => 0,
        ..16 => 1,
        _ => 2,
    };
    /// The number of pegs that the lanes are laid out for. A single lane suits any, so its 2 is a dummy.
    const PEGS: usize = match Self::LANE_DISKS {
        0 => 2,
        1 => Self::LANES,
        _ => Self::LANES.isqrt(),
    };

    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    fn is_empty(self) -> bool;
    fn from_lanes(lane: impl Fn(usize) -> Self::Lane) -> Self;
    fn lane(&self, lane: usize) -> Self::Lane;
    /// Permutes the lanes so that lane-selecting disk `disk` moves `pegs` pegs on, wrapping round.
    fn turned(self, disk: usize, pegs: usize) -> Self;
    fn insert(&mut self, member: Member);
    fn has(&self, member: Member) -> bool;
    fn members(self) -> impl Iterator<Item = Member>;
}

/// Like `array::from_fn`, but sure to be compiled with its caller's instructions.
#[inline(always)]
fn lanes<T: ConstZero + Copy, const LANES: usize>(lane: impl Fn(usize) -> T) -> [T; LANES] {
    let mut lanes = [T::ZERO; LANES];
    let mut index = 0;
    while index < LANES {
        lanes[index] = lane(index);
        index += 1;
    }
    lanes
}

impl<T, const LANES: usize> Bits for [T; LANES]
where
    T: PrimInt + ConstZero + AsPrimitive<u64> + Send + Sync + 'static,
{
    type Lane = T;
    const EMPTY: Self = [T::ZERO; LANES];
    const LANES: usize = LANES;
    const LANE_BITS: usize = 8 * size_of::<T>();

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        lanes(|lane| self[lane] & other[lane])
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        lanes(|lane| self[lane] | other[lane])
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        lanes(|lane| self[lane] & !other[lane])
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.iter().fold(T::ZERO, |any, &lane| any | lane) == T::ZERO
    }

    #[inline(always)]
    fn from_lanes(lane: impl Fn(usize) -> T) -> Self {
        lanes(lane)
    }

    #[inline(always)]
    fn lane(&self, lane: usize) -> T {
        self[lane]
    }

    #[inline(always)]
    fn turned(self, disk: usize, pegs: usize) -> Self {
        let weight = if disk == 0 { 1 } else { Self::PEGS };
        let round = weight * Self::PEGS;
        lanes(
            #[inline(always)]
            |lane| self[lane / round * round + (lane + round - pegs * weight) % round],
        )
    }

    fn insert(&mut self, member: Member) {
        self[member / 64] = self[member / 64] | T::one() << (member % 64);
    }

    #[inline(always)]
    fn has(&self, member: Member) -> bool {
        self[member / 64] >> (member % 64) & T::one() != T::ZERO
    }

    fn members(self) -> impl Iterator<Item = Member> {
        let lanes = self.into_iter().enumerate();
        lanes.flat_map(|(lane, bits)| ones(bits.as_()).map(move |bit| 64 * lane + bit))
    }
}
