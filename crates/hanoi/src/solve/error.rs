use crate::PuzzleError;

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
