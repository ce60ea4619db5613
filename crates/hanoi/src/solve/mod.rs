//! From a puzzle to its solution.

mod bounds;
mod budget;
mod construct;
mod frame_stewart;
mod guide;
mod plan;
mod problem;
mod ruler;
mod search;
mod searches;
mod solution;
mod solver;
mod theorems;
mod three_pegs;

pub(crate) use budget::Allowance;
pub use budget::{Budget, Progress};
pub use guide::{Advice, Guide};
pub(crate) use plan::{Piece, Tower};
use problem::Problem;
pub use searches::Searches;
pub use solution::{Moves, PastTheEnd, Solution};

use crate::{Puzzle, PuzzleError};

/// Why a puzzle got no solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// Only a proof was wanted, as the checker wants one, and its search did not fit the budget.
    #[error("{disks} disks on {pegs} pegs are too many to search; use fewer disks or pegs")]
    #[non_exhaustive]
    TooLarge {
        /// The disks that have to move.
        disks: usize,
        /// The number of pegs.
        pegs: usize,
    },
    /// A position does not belong to the puzzle.
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
}

impl Puzzle {
    /// Finds a solution within the default [`Budget`]. Fails as [`Puzzle::solve_within`] does.
    pub fn solve(&self) -> Result<Solution, SolveError> {
        self.solve_within(&Budget::default())
    }

    /// Whether it has too many disks for a search with any budget.
    #[doc(hidden)]
    pub fn is_past_any_search(&self) -> bool {
        !search::can_hold(&Problem::of(self))
    }

    pub(crate) fn is_hopeless(&self, budget: &Budget) -> bool {
        search::is_hopeless(&Problem::of(self), budget)
    }

    /// Finds a shortest solution, or a good one that is not [proven](Solution::is_proven) where
    /// the budget runs out. Three pegs need no budget, and on four neither does a tower under
    /// classic rules or between two leaves of the star.
    ///
    /// Every puzzle gets a solution, so with a budget that the caller has made it does not fail.
    pub fn solve_within(&self, budget: &Budget) -> Result<Solution, SolveError> {
        let problem = Problem::of(self);
        if let Some(plan) = theorems::plan(&problem) {
            return Ok(Solution::shortest(self, plan));
        }
        let search = || match solver::best_plan(&problem, budget) {
            Some((plan, lower_bound)) => Ok(Solution::new(self, plan, lower_bound.into())),
            None => Err(SolveError::TooLarge { disks: problem.disks(), pegs: self.pegs() }),
        };
        match &budget.searches {
            Some(searches) => searches.recall(self, budget, search),
            None => search(),
        }
    }
}
