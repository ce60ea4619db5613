//! Solutions.

use hanoi::BigUint;
use pyo3::prelude::*;

use crate::arguments::{Words, invalid};
use crate::limits::Limits;

/// A pickle stores the moves of a solution up to this length. No search finds a longer one, so a longer one
/// is cheap to make again from its puzzle.
const MOST_STORED: u32 = 1 << 16;

/// The two pegs' letters for each move, and the lower bound.
type Stored = (String, BigUint);

#[pyclass(frozen)]
pub struct Solution {
    solution: hanoi::Solution,
    words: Words,
    limits: Limits,
}

#[pymethods]
impl Solution {
    #[new]
    #[pyo3(signature = (words, limits, stored = None))]
    fn new(py: Python, words: Words, limits: Limits, stored: Option<Stored>) -> PyResult<Self> {
        let puzzle = words.puzzle()?;
        let solution = match stored {
            None => {
                limits.run(py, |watch| puzzle.solve_within(&watch.budget()))?.map_err(invalid)?
            }
            Some((letters, bound)) => hanoi::Solution::from_letters(&puzzle, &letters, bound)
                .ok_or_else(|| {
                    invalid("the pickled solution is damaged; solve the puzzle again")
                })?,
        };
        Ok(Self { solution, words, limits })
    }

    /// The arguments that make it again.
    fn arguments(&self) -> (Words, Limits, Option<Stored>) {
        let letters = self.solution.moves().flat_map(|step| [step.from.letter(), step.to.letter()]);
        let stored = (*self.solution.length() <= MOST_STORED.into())
            .then(|| (letters.collect(), self.solution.lower_bound().clone()));
        (self.words.clone(), self.limits, stored)
    }

    /// The length, and its lower bound.
    fn bounds(&self) -> (BigUint, BigUint) {
        (self.solution.length().clone(), self.solution.lower_bound().clone())
    }

    fn moves(
        &self,
        py: Python,
        after: BigUint,
        count: usize,
    ) -> PyResult<Vec<(usize, char, char)>> {
        let named = |step: hanoi::Move| (step.disk, step.from.letter(), step.to.letter());
        py.detach(|| {
            Ok(self.solution.moves_after(after).map_err(invalid)?.take(count).map(named).collect())
        })
    }

    fn position(&self, after: BigUint) -> PyResult<String> {
        Ok(self.solution.position_after(after).map_err(invalid)?.to_string())
    }
}
