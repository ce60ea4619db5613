use std::fmt::{self, Write};
use std::str::FromStr;

use super::{MAX_DISKS, Move, Peg, PuzzleError};
use crate::words::quoted;

/// Where every disk is. It holds a peg for each disk, so an illegal stack cannot be written down.
///
/// As text it is a word of pegs, largest disk first.
///
/// ```
/// use hanoi::{Peg, Position};
///
/// let position: Position = "ABB".parse()?;
/// assert_eq!(position.peg_of(3), Some(Peg::A));
/// assert_eq!(position.stack(Peg::B), [2, 1]);
/// # Ok::<(), hanoi::PuzzleError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Position {
    /// Smallest disk first.
    pegs: Vec<Peg>,
}

impl Position {
    /// All disks on one peg. Fails past [`MAX_DISKS`].
    pub fn tower(disks: usize, peg: Peg) -> Result<Self, PuzzleError> {
        check_size(disks)?;
        Ok(Self { pegs: vec![peg; disks] })
    }

    /// The number of disks.
    pub fn disks(&self) -> usize {
        self.pegs.len()
    }

    /// The peg that holds `disk`; `None` if there is no such disk.
    pub fn peg_of(&self, disk: usize) -> Option<Peg> {
        self.pegs.get(disk.checked_sub(1)?).copied()
    }

    /// The disks on `peg`, bottom to top.
    pub fn stack(&self, peg: Peg) -> Vec<usize> {
        (1..=self.disks()).rev().filter(|&disk| self.pegs[disk - 1] == peg).collect()
    }

    /// The top disk on `peg`; `None` if it is empty.
    pub fn top(&self, peg: Peg) -> Option<usize> {
        self.pegs.iter().position(|&on| on == peg).map(|index| index + 1)
    }

    /// The peg that holds every disk, if one does.
    pub fn tower_peg(&self) -> Option<Peg> {
        let first = *self.pegs.first()?;
        self.pegs.iter().all(|&peg| peg == first).then_some(first)
    }

    pub(crate) fn from_smallest_first(pegs: Vec<Peg>) -> Self {
        Self { pegs }
    }

    /// The position of the `disks` smallest disks alone, or of all if there are fewer.
    pub(crate) fn smallest(&self, disks: usize) -> Self {
        Self { pegs: self.pegs[..disks.min(self.disks())].to_vec() }
    }

    /// Each disk's peg, smallest disk first.
    pub(crate) fn as_slice(&self) -> &[Peg] {
        &self.pegs
    }

    pub(crate) fn place(&mut self, disk: usize, peg: Peg) {
        self.pegs[disk - 1] = peg;
    }

    pub(crate) fn place_all(&mut self, disks: std::ops::RangeInclusive<usize>, peg: Peg) {
        self.pegs[disks.start() - 1..*disks.end()].fill(peg);
    }

    /// Plays a move that is known to be legal.
    pub(crate) fn apply(&mut self, step: Move) {
        self.place(step.disk, step.to);
    }

    /// Reads stacks such as `[[3],[2,1],[]]`, one for each of `pegs`.
    pub(super) fn from_json(text: &str, pegs: usize) -> Result<Self, PuzzleError> {
        let stacks: Vec<Vec<usize>> =
            serde_json::from_str(text).map_err(|_| PuzzleError::NotAPosition(quoted(text)))?;
        if stacks.len() != pegs {
            return Err(PuzzleError::StackCount { stacks: stacks.len(), pegs });
        }
        let disks = stacks.iter().map(Vec::len).sum();
        check_size(disks)?;
        let mut places = vec![None; disks];
        for (stack, peg) in stacks.iter().zip(Peg::first(pegs)) {
            for &disk in stack {
                let index = disk.checked_sub(1).ok_or(PuzzleError::DiskZero)?;
                // A number past the count leaves a gap, which is reported below.
                if places.get_mut(index).is_some_and(|place| place.replace(peg).is_some()) {
                    return Err(PuzzleError::RepeatedDisk(disk));
                }
            }
            if let Some(pair) = stack.windows(2).find(|pair| pair[1] > pair[0]) {
                return Err(PuzzleError::MisplacedDisk { disk: pair[1], below: pair[0], peg });
            }
        }
        let placed = places.into_iter().zip(1..);
        let pegs = placed.map(|(place, disk)| place.ok_or(PuzzleError::MissingDisk(disk)));
        Ok(Self { pegs: pegs.collect::<Result<_, _>>()? })
    }
}

fn check_size(disks: usize) -> Result<(), PuzzleError> {
    if disks > MAX_DISKS { Err(PuzzleError::TooManyDisks(disks)) } else { Ok(()) }
}

impl FromStr for Position {
    type Err = PuzzleError;

    /// Reads a word of letters. Fails on anything else, and past [`MAX_DISKS`].
    fn from_str(word: &str) -> Result<Self, PuzzleError> {
        let pegs: Option<Vec<Peg>> = word.chars().rev().map(Peg::from_letter).collect();
        let pegs = pegs.ok_or_else(|| PuzzleError::NotAPosition(quoted(word)))?;
        check_size(pegs.len())?;
        Ok(Self { pegs })
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.pegs.iter().rev().try_for_each(|peg| f.write_char(peg.letter()))
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}
