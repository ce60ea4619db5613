//! A *block* is one placement of the large disks. Its positions differ only in the small ones.

use crate::puzzle::PegSet;
use crate::{MAX_PEGS, Peg, Rules};

/// The pegs of the large disks, in a few bits each, smallest disk lowest.
pub(super) type BlockId = u64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    Forward,
    /// From the goal, with every move reversed. This matters only under one-way rules.
    Backward,
}

impl Direction {
    pub fn allows(self, rules: &Rules, from: usize, to: usize) -> bool {
        let (from, to) = if self == Self::Forward { (from, to) } else { (to, from) };
        rules.allows(Peg::at(from), Peg::at(to))
    }

    /// The pegs that the rules join.
    pub fn pairs(self, rules: &Rules) -> impl Iterator<Item = Pair> {
        let pegs = (0..rules.pegs()).flat_map(|one| (0..one).map(move |other| [other, one]));
        let pair = move |[a, b]: [usize; 2]| Pair {
            pegs: [a as u8, b as u8],
            may_leave: [self.allows(rules, a, b), self.allows(rules, b, a)],
        };
        pegs.map(pair).filter(|pair| pair.may_leave != [false; 2])
    }
}

#[derive(Clone, Copy)]
pub(super) struct Pair {
    pegs: [u8; 2],
    /// Whether a disk may leave each for the other.
    may_leave: [bool; 2],
}

/// For each peg, the bit offset in the [`BlockId`] of its top large disk, or 64 if it has none.
pub(super) type Tops = [u8; MAX_PEGS.next_power_of_two()];

impl Pair {
    #[inline(always)]
    pub fn avoids(&self, pegs: PegSet) -> bool {
        self.pegs.iter().all(|&peg| !pegs.has(Peg::at(peg.into())))
    }

    /// Whether a large disk may move between the two, and the block that it would lead to.
    #[inline(always)]
    pub fn cross(&self, block: BlockId, tops: &Tops) -> (bool, BlockId) {
        let [a, b] = self.pegs.map(|peg| tops[usize::from(peg) % tops.len()]);
        let change = u64::from(self.pegs[0] ^ self.pegs[1]).wrapping_shl(a.min(b).into());
        ((a != b) & self.may_leave[usize::from(b < a)], block ^ change)
    }
}

/// How the large disks are written in a [`BlockId`].
#[derive(Clone, Copy)]
pub(super) struct Large {
    pub pegs: usize,
    pub disks: usize,
    pub bits_per_disk: usize,
    /// The lowest bit of each disk's field.
    fields: u64,
}

impl Large {
    /// `None` if the disks do not fit a [`BlockId`].
    pub fn new(pegs: usize, disks: usize) -> Option<Self> {
        let bits_per_disk = pegs.next_power_of_two().ilog2() as usize;
        let fields = || (0..disks).map(|disk| 1 << (disk * bits_per_disk)).sum();
        (disks * bits_per_disk < 64).then(|| Self { pegs, disks, bits_per_disk, fields: fields() })
    }

    /// The block of these pegs, smallest disk first, and the [`number`] of its small disks.
    pub fn split(&self, pegs: &[Peg]) -> (BlockId, usize) {
        let (small, large) = pegs.split_at(pegs.len() - self.disks);
        let id =
            large.iter().rev().fold(0, |id, peg| id << self.bits_per_disk | peg.index() as u64);
        (id, number(small, self.pegs))
    }

    #[inline(always)]
    pub fn tops(&self, block: BlockId) -> Tops {
        let mut tops = Tops::default();
        let top = |peg| self.disks_on(block, peg).trailing_zeros() as u8;
        // Written out, since a short loop of unknown length costs more than its work.
        tops[..4].copy_from_slice(&[top(0), top(1), top(2), top(3)]);
        (4..self.pegs).for_each(|peg| tops[peg] = top(peg));
        tops
    }

    /// The lowest bit of the field of each disk that is on `peg`.
    #[inline(always)]
    pub fn disks_on(&self, block: BlockId, peg: usize) -> u64 {
        let high = self.fields << (self.bits_per_disk - 1);
        let (low, differences) = (high - self.fields, block ^ (self.fields * peg as u64));
        (!(((differences & low) + low) | differences) & high) >> (self.bits_per_disk - 1)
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
        let fields = digits(number, self.pegs).take(self.disks).enumerate();
        fields.fold(0, |id, (disk, peg)| id | (peg as u64) << (disk * self.bits_per_disk))
    }

    #[inline(always)]
    pub fn field(&self, fields: u64, disk: usize) -> usize {
        (fields >> (disk * self.bits_per_disk)) as usize & ((1 << self.bits_per_disk) - 1)
    }
}

/// Pegs as the digits of a number, smallest disk lowest.
pub(in crate::solve) fn number(placement: &[Peg], pegs: usize) -> usize {
    placement.iter().rev().fold(0, |number, peg| number * pegs + peg.index())
}

#[inline(always)]
pub(super) fn digits(number: usize, base: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(number), move |rest| Some(rest / base)).map(move |rest| rest % base)
}

/// Each move from a placement, as the disk's index and its two pegs.
pub(super) fn moves(
    rules: &Rules,
    direction: Direction,
    placement: impl Iterator<Item = usize>,
) -> impl Iterator<Item = [usize; 3]> {
    let mut free = PegSet::first(rules.pegs());
    placement.enumerate().flat_map(move |(disk, from)| {
        let is_on_top = free.has(Peg::at(from));
        free = free.without(Peg::at(from));
        let targets = free.iter().map(Peg::index);
        targets
            .filter(move |&to| is_on_top && direction.allows(rules, from, to))
            .map(move |to| [disk, from, to])
    })
}

/// The places of a word's set bits.
#[inline(always)]
pub(super) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(place)
    })
}
