//! Fresh problems.

use std::collections::HashSet;
use std::sync::Arc;

use hanoi::BigUint;
use hanoi::eval::{Columns, Generator, ProblemSet};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use crate::arguments::{Words, invalid};
use crate::limits::Limits;
use crate::rows::checker_of;

/// Roughly the bytes of memory that a row takes on its way to Python, without an answer key.
const ROW_BYTES: usize = 1500;

/// The count, the samples, the seed, towers, answers, and the least and most moves.
#[derive(FromPyObject)]
pub struct Wishes(usize, usize, u64, bool, bool, BigUint, Option<BigUint>);

/// Problems as JSON rows, for each of `sizes`, leaving out the puzzles in the rows of `exclude`.
#[pyfunction]
pub fn generate(
    py: Python,
    sizes: Vec<Words>,
    exclude: Vec<String>,
    wishes: Wishes,
    limits: Limits,
) -> PyResult<Vec<String>> {
    let (Wishes(count, samples, seed, towers, answers, least, most), mut excluded) =
        (wishes, HashSet::new());
    for row in exclude {
        excluded.extend(checker_of(&row, &Columns::default())?.puzzles());
    }
    let excluded = Arc::new(excluded);
    limits.run(py, |watch| {
        let generator = |words: &Words| {
            let generator = Generator::new(&words.builder(), seed).map_err(invalid)?;
            let generator =
                generator.towers(towers).min_moves(least.clone()).exclude(excluded.clone());
            Ok(most
                .clone()
                .into_iter()
                .fold(generator.budget(watch.budget()), Generator::max_moves))
        };
        let set = ProblemSet::new(sizes.iter().map(generator).collect::<PyResult<_>>()?, count);
        let set = set.samples(samples).answers(answers);
        if set.rows().map_err(invalid)? * ROW_BYTES > watch.free {
            return Err(PyMemoryError::new_err("the rows do not fit in memory; lower count"));
        }
        let problems = set.deal(|_| {
            watch.restart_clock();
            watch.goes_on()
        });
        let problems = problems.map_err(invalid)?.into_iter().take_while(|_| watch.goes_on());
        problems.map(|problem| serde_json::to_string(&problem).map_err(invalid)).collect()
    })?
}
