//! From a puzzle to its solution.

mod budget;
mod search;
mod frame_stewart;
pub use budget::{Budget, Progress};
mod plan;
mod solution;
mod three_pegs;

pub(crate) use plan::{Piece, Tower};
pub use solution::{Moves, PastTheEnd, Solution};

use crate::Puzzle;

/// Why a puzzle got no solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The puzzle needs a search.
    #[error("on more than three pegs, only towers under classic rules can be solved")]
    NeedsSearch,
}

impl Puzzle {
    /// Finds a solution.
    pub fn solve(&self) -> Result<Solution, SolveError> {
        if self.unsettled_disks() == 0 {
            return Ok(Solution::shortest(self, plan::Plan::of_moves([])));
        }
        if self.pegs() == 3 {
            return Ok(Solution::shortest(self, three_pegs::plan(self)));
        }
        if self.tower_ends().is_none() {
            let n = self.unsettled_disks();
            let problem = Problem { rules: self.rules(), start: &self.start().as_slice()[..n], goal: &self.goal().as_slice()[..n], known_length: None };
            let moves = search::shortest(&problem, &Budget::default().memory(12<<30), &mut 0).unwrap();
            return Ok(Solution::shortest(self, plan::Plan::of_moves(moves)));
        }
        let (from, to) = self
            .tower_ends()
            .filter(|_| self.rules().is_classic())
            .ok_or(SolveError::NeedsSearch)?;
        let plan = frame_stewart::plan(self.disks(), self.pegs(), from, to);
        Ok(match self.pegs() {
            4 => Solution::shortest(self, plan),
            _ => Solution::new(self, plan, (2 * self.disks() - 1).into()),
        })
    }
}

struct Problem<'a> { rules: &'a crate::Rules, start: &'a [crate::Peg], goal: &'a [crate::Peg], known_length: Option<u64> }
