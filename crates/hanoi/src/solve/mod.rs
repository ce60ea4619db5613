//! From a puzzle to its solution.

mod bounds;
mod budget;
mod construct;
mod error;
mod frame_stewart;
mod guide;
mod piece;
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
pub use error::SolveError;
pub use guide::{Advice, Guide};
pub(crate) use piece::{Piece, Tower};
use problem::Problem;
pub use searches::Searches;
pub use solution::{Moves, PastTheEnd, Solution};

use crate::Puzzle;

impl Puzzle {
    /// Finds a solution within the default [`Budget`]. Fails as [`Puzzle::solve_within`] does.
    pub fn solve(&self) -> Result<Solution, SolveError> {
        self.solve_within(&Budget::default())
    }

    /// Whether it has too many disks for a search with any budget.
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
        budget.recall(self, || match solver::best_plan(&problem, budget) {
            Some((plan, lower_bound)) => Ok(Solution::new(self, plan, lower_bound.into())),
            None => Err(SolveError::TooLarge { disks: problem.disks(), pegs: self.pegs() }),
        })
    }
}
