use crate::puzzle::PegSet;
use crate::{Peg, Puzzle, Rules};

/// A puzzle, or some of its disks by themselves. Pegs are listed from the smallest disk up.
#[derive(Clone, Copy)]
pub(super) struct Problem<'a> {
    pub rules: &'a Rules,
    pub start: &'a [Peg],
    pub goal: &'a [Peg],
}

impl<'a> Problem<'a> {
    /// Leaves out the largest disks that are already in place. No shortest solution moves those.
    pub fn new(rules: &'a Rules, start: &'a [Peg], goal: &'a [Peg]) -> Self {
        let last = start.iter().zip(goal).rposition(|(start, goal)| start != goal);
        let disks = last.map_or(0, |index| index + 1);
        Self { rules, start: &start[..disks], goal: &goal[..disks] }
    }

    pub fn of(puzzle: &'a Puzzle) -> Self {
        Self::new(puzzle.rules(), puzzle.start().as_slice(), puzzle.goal().as_slice())
    }

    pub fn disks(&self) -> usize {
        self.start.len()
    }

    pub fn pegs(&self) -> usize {
        self.rules.pegs()
    }

    /// The pegs that hold a disk at the start or at the goal.
    pub fn used_pegs(&self) -> PegSet {
        self.start.iter().chain(self.goal).copied().collect()
    }

    pub fn all_pegs(&self) -> PegSet {
        PegSet::first(self.pegs())
    }

    /// The last of `pegs` that is not used, and that the others can do without.
    pub fn spare_peg(&self, pegs: PegSet) -> Option<Peg> {
        let used = self.used_pegs();
        self.rules.dispensable(pegs).iter().filter(|&peg| !used.has(peg)).last()
    }

    /// The source and the target, if one tower moves.
    pub fn tower_ends(&self) -> Option<(Peg, Peg)> {
        let peg = |pegs: &[Peg]| {
            pegs.first().copied().filter(|first| pegs.iter().all(|peg| peg == first))
        };
        peg(self.start).zip(peg(self.goal))
    }

    /// The same, if the rules are classic.
    pub fn classic_tower(&self) -> Option<(Peg, Peg)> {
        self.tower_ends().filter(|_| self.rules.is_classic())
    }
}
