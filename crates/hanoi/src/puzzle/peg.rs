use std::fmt;

use super::MAX_PEGS;

/// One of the pegs A to Z.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Peg(u8);

impl Peg {
    /// The first peg.
    pub const A: Self = Self(0);
    /// The second peg.
    pub const B: Self = Self(1);
    /// The third peg.
    pub const C: Self = Self(2);

    /// The peg at `index`, counted from 0; `None` past Z.
    pub fn new(index: usize) -> Option<Self> {
        (index < MAX_PEGS).then_some(Self(index as u8))
    }

    /// The peg with this letter, in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        letter.is_ascii_alphabetic().then(|| Self(letter.to_ascii_uppercase() as u8 - b'A'))
    }

    /// The peg's place, counted from 0.
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The peg's capital letter.
    pub fn letter(self) -> char {
        (b'A' + self.0).into()
    }

    /// For an index that is known to be in range.
    pub(crate) fn at(index: usize) -> Self {
        debug_assert!(index < MAX_PEGS);
        Self(index as u8)
    }

    /// The first `count` pegs.
    pub(crate) fn first(count: usize) -> impl Iterator<Item = Self> + Clone {
        (0..count).map(Self::at)
    }

    /// Of A, B and C, the one that is neither of two different pegs.
    pub(crate) fn third(one: Self, other: Self) -> Self {
        Self(3 - one.0 - other.0)
    }
}

impl fmt::Display for Peg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

impl fmt::Debug for Peg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A set of pegs, which iterates from A onward.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct PegSet(u32);

impl PegSet {
    pub fn first(count: usize) -> Self {
        Self((1 << count) - 1)
    }

    pub fn has(self, peg: Peg) -> bool {
        self.0 >> peg.0 & 1 == 1
    }

    pub fn with(self, peg: Peg) -> Self {
        Self(self.0 | 1 << peg.0)
    }

    pub fn without(self, peg: Peg) -> Self {
        Self(self.0 & !(1 << peg.0))
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Renames a peg by its order in the set: in {B, D, E}, the rank of D is B.
    pub fn rank(self, peg: Peg) -> Peg {
        Peg((self.0 & ((1 << peg.0) - 1)).count_ones() as u8)
    }

    /// The peg with that [`rank`](Self::rank).
    pub fn ranked(self, rank: Peg) -> Peg {
        self.iter().nth(rank.index()).expect("the set has so many pegs")
    }

    pub fn iter(mut self) -> impl Iterator<Item = Peg> + Clone {
        std::iter::from_fn(move || {
            let lowest = (self.0 != 0).then(|| Peg(self.0.trailing_zeros() as u8))?;
            self = self.without(lowest);
            Some(lowest)
        })
    }
}

impl std::ops::BitAnd for PegSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl FromIterator<Peg> for PegSet {
    fn from_iter<I: IntoIterator<Item = Peg>>(pegs: I) -> Self {
        pegs.into_iter().fold(Self::default(), Self::with)
    }
}
