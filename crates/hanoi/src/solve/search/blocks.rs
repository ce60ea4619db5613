//! Moves on hundreds of positions at once, for the pattern tables.
//!
//! Each position of a block is one bit of a set. The smallest disks pick the bit within a lane, as
//! digits in base `pegs`; where a set has several lanes, one or two more disks pick the lane. So a
//! small disk's move is a mask and a shift, and a large disk's move is a mask alone.

use num_traits::{ConstZero, One};

use super::bits::{Bits, Member};
use super::large::{Direction, Large, Pair, digits, moves, ones};
use crate::{Peg, Rules};

/// The moves within a lane that change a bit's place by the same amount.
#[derive(Clone, Copy)]
struct Shift<Lane> {
    bits: usize,
    up: Lane,
    down: Lane,
}

pub(super) struct Blocks<B: Bits> {
    pub small: usize,
    pub large: Large,
    /// The number of placements in one lane.
    lane_size: usize,
    shifts: Vec<Shift<B::Lane>>,
    /// By `disk * pegs + step`: the placements where a lane-selecting disk may move `step` pegs on.
    turns: Vec<B>,
    /// Each pair of joined pegs, with the placements that have no small disk on either.
    pairs: Vec<(Pair, B)>,
}

impl<B: Bits> Blocks<B> {
    pub fn new(rules: &Rules, disks: usize, direction: Direction) -> Self {
        let pegs = rules.pegs();
        let in_lane = B::LANE_BITS.ilog(pegs) as usize;
        let small = (in_lane + B::LANE_DISKS).min(disks);
        let shift =
            |index| Shift { bits: shift_bits(index, pegs), up: B::Lane::ZERO, down: B::Lane::ZERO };
        let mut blocks = Self {
            small,
            large: Large::new(pegs, disks - small).expect("a table has few disks"),
            lane_size: pegs.pow(in_lane as u32),
            shifts: (0..in_lane * (pegs - 1)).map(shift).collect(),
            turns: vec![B::EMPTY; B::LANE_DISKS * pegs],
            pairs: direction.pairs(rules).map(|pair| (pair, B::EMPTY)).collect(),
        };
        for placement in 0..blocks.size() {
            let member = blocks.member(placement);
            for [disk, from, to] in moves(rules, direction, digits(placement, pegs).take(small)) {
                match blocks.shifts.get_mut(disk * (pegs - 1) + from.abs_diff(to) - 1) {
                    Some(Shift { up, down, .. }) => {
                        let mask = if to > from { up } else { down };
                        *mask = *mask | B::Lane::one() << (member % 64);
                    }
                    None => blocks.turns[(disk - in_lane) * pegs + (to + pegs - from) % pegs]
                        .insert(member),
                }
            }
            let taken = digits(placement, pegs).take(small).map(Peg::at).collect();
            let clear = blocks.pairs.iter_mut().filter(|(pair, _)| pair.avoids(taken));
            clear.for_each(|(_, clear)| clear.insert(member));
        }
        blocks
    }

    /// The positions in one block.
    pub fn size(&self) -> usize {
        self.large.pegs.pow(self.small as u32)
    }

    /// Where one small disk's move can take these positions.
    #[cfg_attr(target_arch = "x86_64", inline(always))]
    pub fn small_moves(&self, set: B) -> B {
        let mut reached = B::EMPTY;
        let mut add = |Shift { up, down, .. }: Shift<B::Lane>, bits: usize| {
            let moved = |lane| (set.lane(lane) & up) << bits | (set.lane(lane) & down) >> bits;
            reached = reached.or(B::from_lanes(moved));
        };
        // Written out, so that the compiler works on several lanes at once. Given a loop, it tries
        // several shifts at once, which is no faster than plain code.
        macro_rules! shift {
            ($($index:literal)*) => {$(
                if B::LANES > 1 && $index < const { B::LANE_BITS.ilog(B::PEGS) as usize * (B::PEGS - 1) } {
                    add(self.shifts[$index], const { shift_bits($index, B::PEGS) });
                }
            )*};
        }
        shift!(0 1 2 3 4 5 6 7 8 9);
        if B::LANES == 1 {
            self.shifts.iter().for_each(|&shift| add(shift, shift.bits));
        }
        let turns = &self.turns[..B::LANE_DISKS * B::PEGS];
        // Written out, so that every permutation of the lanes is a constant.
        macro_rules! turn {
            ($disk:literal: $($pegs:literal)*) => {$(
                if $disk < B::LANE_DISKS && $pegs < B::PEGS {
                    reached = reached.or(set.and(turns[$disk * B::PEGS + $pegs]).turned($disk, $pegs));
                }
            )*};
        }
        turn!(0: 1 2 3 4 5);
        turn!(1: 1 2 3 4 5);
        reached
    }

    /// Calls `visit` with the dense number of each block that a large disk's move leads to, and the
    /// positions that can make it.
    #[inline(always)]
    pub fn large_moves(&self, block: usize, set: B, mut visit: impl FnMut(usize, B)) {
        let (large, block) = (&self.large, self.large.packed(block));
        let tops = large.tops(block);
        // Which pairs allow a move is hard to predict, so that is worked out without branches.
        for pairs in self.pairs.chunks(64) {
            let mut open = 0u64;
            for (index, entry) in pairs.iter().enumerate() {
                // This keeps the compiler from trying several pairs at once.
                let (pair, clear) = std::hint::black_box(entry);
                open |=
                    u64::from(pair.cross(block, &tops).0 & !set.and(*clear).is_empty()) << index;
            }
            for (pair, clear) in ones(open).map(|index| &pairs[index]) {
                visit(large.dense(pair.cross(block, &tops).1, large.disks), set.and(*clear));
            }
        }
    }

    /// About how many nanoseconds the moves from one block take.
    pub fn work(&self) -> usize {
        self.large.pegs * (4 + size_of::<B>() / 8) + 8 * self.pairs.len()
    }

    pub fn count(&self) -> usize {
        self.large.pegs.pow(self.large.disks as u32)
    }

    /// The dense number of a position's block, and its member there.
    #[inline(always)]
    pub fn split(&self, number: usize) -> (usize, Member) {
        let size = B::LANES * self.lane_size;
        (number / size, self.member(number % size))
    }

    #[inline(always)]
    pub fn member(&self, placement: usize) -> Member {
        64 * (placement / self.lane_size) + placement % self.lane_size
    }

    #[inline(always)]
    pub fn placement(&self, member: Member) -> usize {
        member / 64 * self.lane_size + member % 64
    }
}

/// How far a bit shifts when a disk moves `step` pegs on. `index` is `disk * (pegs - 1) + step - 1`.
const fn shift_bits(index: usize, pegs: usize) -> usize {
    (index % (pegs - 1) + 1) * pegs.pow((index / (pegs - 1)) as u32)
}
