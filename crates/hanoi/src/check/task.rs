//! The puzzle that an answer must solve.

use crate::{MAX_DISKS, Peg, Position, Puzzle, PuzzleBuilder, PuzzleError};

/// A puzzle whose size or goal may be left open.
#[derive(Clone, Debug)]
pub(super) struct Task {
    /// With the most disks there can be, if their number is to be inferred.
    pub puzzle: Puzzle,
    pub infers_disks: bool,
    /// A tower on any peg but the one where it starts will do.
    pub takes_any_goal: bool,
}

impl Task {
    pub fn new(puzzle: &PuzzleBuilder) -> Result<Self, PuzzleError> {
        let any_goal = puzzle.without_any_goal();
        let words = any_goal.as_ref().unwrap_or(puzzle);
        let (mut puzzle, infers_disks) = match words.build() {
            Err(PuzzleError::DisksMissing) => (words.clone().disks(MAX_DISKS).build()?, true),
            built => (built?, false),
        };
        // If the tower starts on the default goal, use A, so that "target" and "source" name different pegs.
        if any_goal.is_some() && puzzle.start() == puzzle.goal() {
            puzzle = PuzzleBuilder::from(&puzzle).goal("A").build()?;
        }
        Ok(Self { puzzle, infers_disks, takes_any_goal: any_goal.is_some() })
    }

    /// The number of disks; `None` if it is inferred from each list.
    pub fn disks(&self) -> Option<usize> {
        (!self.infers_disks).then_some(self.puzzle.disks())
    }

    /// The puzzle at this number of disks, once for each goal that is accepted.
    pub fn puzzles(&self, disks: usize) -> Vec<Puzzle> {
        let puzzle = self.puzzle.smallest(disks);
        if !self.takes_any_goal {
            return vec![puzzle];
        }
        let first = puzzle.start().tower_peg().unwrap_or(Peg::A);
        let ending = |peg| {
            let goal = Position::tower(puzzle.disks(), peg).ok()?;
            Puzzle::new(puzzle.rules().clone(), puzzle.start().clone(), goal).ok()
        };
        Peg::first(puzzle.pegs()).filter(|&peg| peg != first).filter_map(ending).collect()
    }

    pub fn is_goal(&self, position: &Position) -> bool {
        self.puzzles(position.disks()).iter().any(|puzzle| puzzle.goal() == position)
    }
}
