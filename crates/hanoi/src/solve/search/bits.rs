//! Sets of small-disk placements, in arrays that the compiler turns into vector instructions.

use num_traits::{ConstZero, PrimInt};

/// A member of a set: 64 times its lane, plus its bit in that lane.
pub(super) type Member = usize;

pub(super) trait Bits: Copy + Send + Sync {
    const EMPTY: Self;
    const LANES: usize;
    const LANE_BITS: usize;
    /// The disks that pick the lane, and the pegs that they can be on.
    const LANE_DISKS: usize = match Self::LANES {
        1 => 0,
        ..16 => 1,
        _ => 2,
    };
    const PEGS: usize = if Self::LANE_DISKS == 2 { Self::LANES.isqrt() } else { Self::LANES };

    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    fn is_empty(self) -> bool;
    /// Shifts within each lane.
    fn up(self, bits: usize) -> Self;
    fn down(self, bits: usize) -> Self;
    /// Moves one of the disks that pick the lane so many pegs on, round the end.
    fn turned(self, disk: usize, pegs: usize) -> Self;
    fn insert(&mut self, member: Member);
    fn has(&self, member: Member) -> bool;
    fn members(self) -> impl Iterator<Item = Member>;

    fn only(member: Member) -> Self {
        let mut set = Self::EMPTY;
        set.insert(member);
        set
    }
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

impl<T: PrimInt + ConstZero + Send + Sync, const LANES: usize> Bits for [T; LANES] {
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
    fn up(self, bits: usize) -> Self {
        lanes(|lane| self[lane] << bits)
    }

    #[inline(always)]
    fn down(self, bits: usize) -> Self {
        lanes(|lane| self[lane] >> bits)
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
        self.into_iter().enumerate().flat_map(|(lane, mut bits)| {
            std::iter::from_fn(move || {
                let member =
                    (bits != T::ZERO).then(|| 64 * lane + bits.trailing_zeros() as usize)?;
                bits = bits & (bits - T::one());
                Some(member)
            })
        })
    }
}
