//! Moves on hundreds of positions at once.
//!
//! A block is one placement of the large disks. Its positions differ only in the small disks, and
//! each is one bit of a set. The smallest disks pick the bit within a lane, as digits in base
//! `pegs`; where a set has several lanes, one or two more disks pick the lane. So a small disk's
//! move is a mask and a shift, and a large disk's move is a mask alone.

use num_traits::{ConstZero, One};

use super::bits::{Bits, Member};
use super::door::Door;
use crate::puzzle::PegSet;
use crate::{MAX_PEGS, Peg, Rules};

/// The pegs of the large disks, in a few bits each, smallest disk lowest.
pub(super) type BlockId = u64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct State {
    pub block: BlockId,
    pub member: Member,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    Forward,
    /// Every move is taken back, which differs under one-way rules.
    Backward,
}

/// The moves within a lane that change a bit's place by the same amount.
#[derive(Clone, Copy)]
struct Shift<Lane> {
    bits: usize,
    up: Lane,
    down: Lane,
}

/// Two pegs that the rules join.
pub(super) struct Pair<B> {
    pub pegs: [usize; 2],
    /// Whether a disk may leave each for the other.
    may_leave: [bool; 2],
    /// The placements with no small disk on either.
    pub clear: B,
    pub door: Door,
}

pub(super) struct Blocks<B: Bits> {
    pub pegs: usize,
    pub small: usize,
    pub large: usize,
    pub bits_per_disk: usize,
    /// The placements in one lane.
    pub lane_size: usize,
    /// The lowest bit of each large disk's field.
    fields: u64,
    shifts: Vec<Shift<B::Lane>>,
    /// For each disk that picks the lane, the placements where it may go so many pegs on.
    turns: Vec<B>,
    pub pairs: Vec<Pair<B>>,
    /// The placements that leave at most two pegs clear, and so allow one large move at most.
    pub crowded: B,
    pub all: B,
}

impl<B: Bits> Blocks<B> {
    /// `None` if the large disks do not fit a [`BlockId`].
    pub fn new(rules: &Rules, disks: usize, direction: Direction) -> Option<Self> {
        let pegs = rules.pegs();
        let in_lane = B::LANE_BITS.ilog(pegs) as usize;
        let small = (in_lane + B::LANE_DISKS).min(disks);
        let (large, bits_per_disk) = (disks - small, pegs.next_power_of_two().ilog2() as usize);
        if large * bits_per_disk >= 64 {
            return None;
        }
        let allows = |from, to| match direction {
            Direction::Forward => rules.allows(Peg::at(from), Peg::at(to)),
            Direction::Backward => rules.allows(Peg::at(to), Peg::at(from)),
        };
        let shift =
            |index| Shift { bits: shift_bits(index, pegs), up: B::Lane::ZERO, down: B::Lane::ZERO };
        let pairs = (0..pegs).flat_map(|one| (0..one).map(move |other| [other, one]));
        let pairs = pairs.map(|[a, b]| Pair {
            pegs: [a, b],
            may_leave: [allows(a, b), allows(b, a)],
            clear: B::EMPTY,
            door: Door::default(),
        });
        let mut blocks = Self {
            pegs,
            small,
            large,
            bits_per_disk,
            lane_size: pegs.pow(in_lane as u32),
            fields: (0..large).map(|disk| 1 << (disk * bits_per_disk)).sum(),
            shifts: (0..in_lane * (pegs - 1)).map(shift).collect(),
            turns: vec![B::EMPTY; B::LANE_DISKS * pegs],
            pairs: pairs.filter(|pair| pair.may_leave != [false; 2]).collect(),
            crowded: B::EMPTY,
            all: B::EMPTY,
        };
        (0..blocks.size()).for_each(|placement| blocks.add_to_masks(placement, in_lane, allows));
        blocks.pairs.iter_mut().for_each(|pair| pair.door = Door::new(pair.clear));
        Some(blocks)
    }

    fn add_to_masks(
        &mut self,
        placement: usize,
        in_lane: usize,
        allows: impl Fn(usize, usize) -> bool,
    ) {
        let (pegs, member) = (self.pegs, self.member(placement));
        let mut covered = PegSet::default();
        for (disk, from) in digits(placement, pegs).take(self.small).enumerate() {
            if covered.has(Peg::at(from)) {
                continue;
            }
            covered = covered.with(Peg::at(from));
            for to in (0..pegs).filter(|&to| !covered.has(Peg::at(to)) && allows(from, to)) {
                match self.shifts.get_mut(disk * (pegs - 1) + from.abs_diff(to) - 1) {
                    Some(Shift { up, down, .. }) => {
                        let mask = if to > from { up } else { down };
                        *mask = *mask | B::Lane::one() << (member % 64);
                    }
                    None => self.turns[(disk - in_lane) * pegs + (to + pegs - from) % pegs]
                        .insert(member),
                }
            }
        }
        self.all.insert(member);
        if covered.len() + 2 >= pegs {
            self.crowded.insert(member);
        }
        let clear = self
            .pairs
            .iter_mut()
            .filter(|pair| pair.pegs.iter().all(|&peg| !covered.has(Peg::at(peg))));
        clear.for_each(|pair| pair.clear.insert(member));
    }

    /// The positions in one block.
    pub fn size(&self) -> usize {
        self.pegs.pow(self.small as u32)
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

    /// Calls `visit` with each block that a large disk's move leads to, the number of the move's
    /// pair of pegs, and the positions that can make it.
    #[inline(always)]
    pub fn large_moves(&self, block: BlockId, set: B, mut visit: impl FnMut(BlockId, usize, B)) {
        // Where each peg's top disk has its field, or 64 for a peg without large disks.
        let mut tops = [0u8; MAX_PEGS.next_power_of_two()];
        let pegs = if B::LANES == 1 { self.pegs } else { B::PEGS };
        for (peg, top) in tops[..pegs].iter_mut().enumerate() {
            *top = self.disks_on(block, peg).trailing_zeros() as u8;
        }
        let tops_of = |pair: &Pair<B>| pair.pegs.map(|peg| tops[peg % tops.len()]);
        // Which pairs allow a move is hard to predict, so that is worked out without branches.
        for (first, pairs) in (0..).step_by(64).zip(self.pairs.chunks(64)) {
            let mut open = 0u64;
            for (index, pair) in pairs.iter().enumerate() {
                // This keeps the compiler from trying several pairs at once.
                let pair = std::hint::black_box(pair);
                let [a, b] = tops_of(pair);
                let is_legal = (a != b) & pair.may_leave[usize::from(b < a)];
                open |= u64::from(is_legal & !set.and(pair.clear).is_empty()) << index;
            }
            while open != 0 {
                let number = first + open.trailing_zeros() as usize;
                open &= open - 1;
                let pair = &self.pairs[number];
                let ([a, b], change) = (tops_of(pair), (pair.pegs[0] ^ pair.pegs[1]) as u64);
                visit(block ^ change << a.min(b), number, set.and(pair.clear));
            }
        }
    }

    /// The lowest bit of the field of each large disk that is on `peg`.
    #[inline(always)]
    pub fn disks_on(&self, block: BlockId, peg: usize) -> u64 {
        let high = self.fields << (self.bits_per_disk - 1);
        let (low, differences) = (high - self.fields, block ^ (self.fields * peg as u64));
        (!(((differences & low) + low) | differences) & high) >> (self.bits_per_disk - 1)
    }

    /// About how many nanoseconds the moves from one block take.
    pub fn work(&self) -> usize {
        self.pegs * (4 + size_of::<B>() / 8) + 8 * self.pairs.len()
    }

    /// The state of these pegs, smallest disk first.
    pub fn state(&self, pegs: &[Peg]) -> State {
        let (small, large) = pegs.split_at(self.small);
        let block =
            large.iter().rev().fold(0, |id, peg| id << self.bits_per_disk | peg.index() as u64);
        State { block, member: self.member(number(small, self.pegs)) }
    }

    pub fn pegs_of(&self, state: State) -> impl Iterator<Item = Peg> {
        let small = digits(self.placement(state.member), self.pegs).take(self.small);
        small.chain((0..self.large).map(move |disk| self.field(state.block, disk))).map(Peg::at)
    }

    #[inline(always)]
    pub fn member(&self, placement: usize) -> Member {
        64 * (placement / self.lane_size) + placement % self.lane_size
    }

    #[inline(always)]
    pub fn placement(&self, member: Member) -> usize {
        member / 64 * self.lane_size + member % 64
    }

    /// The lowest `disks` fields as one number in base `pegs`, which leaves no gaps.
    #[inline(always)]
    pub fn dense(&self, fields: u64, disks: usize) -> usize {
        match self.pegs.is_power_of_two() {
            true => (fields & ((1 << (disks * self.bits_per_disk)) - 1)) as usize,
            false => (0..disks)
                .rev()
                .fold(0, |number, disk| number * self.pegs + self.field(fields, disk)),
        }
    }

    /// The block with this dense number.
    #[inline(always)]
    pub fn packed(&self, number: usize) -> BlockId {
        if self.pegs.is_power_of_two() {
            return number as u64;
        }
        let fields = digits(number, self.pegs).take(self.large).enumerate();
        fields.fold(0, |id, (disk, peg)| id | (peg as u64) << (disk * self.bits_per_disk))
    }

    #[inline(always)]
    fn field(&self, fields: u64, disk: usize) -> usize {
        (fields >> (disk * self.bits_per_disk)) as usize & ((1 << self.bits_per_disk) - 1)
    }
}

/// How far a bit moves when a disk goes so many pegs on, by `disk * (pegs - 1) + so_many - 1`.
const fn shift_bits(index: usize, pegs: usize) -> usize {
    (index % (pegs - 1) + 1) * pegs.pow((index / (pegs - 1)) as u32)
}

/// Pegs as the digits of a number, smallest disk lowest.
pub(in crate::solve) fn number(placement: &[Peg], pegs: usize) -> usize {
    placement.iter().rev().fold(0, |number, peg| number * pegs + peg.index())
}

#[inline(always)]
pub(super) fn digits(number: usize, base: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(number), move |rest| Some(rest / base)).map(move |rest| rest % base)
}
