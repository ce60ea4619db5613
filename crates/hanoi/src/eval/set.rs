//! The problems of one experiment: a number of puzzles of each size, each repeated for every sample.

use std::cell::Cell;

use num_traits::ToPrimitive;

use super::generator::{MOST_DISKS, MOST_PUZZLES};
use super::{GenerateError, Generator, Problem};
use crate::notation::Names;

/// The most moves in all answer keys together, which are held until every puzzle is found.
const KEY_MOVES: f64 = 20e6;

/// Problems from several generators, such as one for each number of disks.
#[derive(Clone, Debug)]
#[must_use]
pub struct ProblemSet {
    generators: Vec<Generator>,
    count: usize,
    samples: usize,
    names: Names,
    has_answers: bool,
}

impl ProblemSet {
    /// `count` puzzles from each generator.
    pub fn new(generators: Vec<Generator>, count: usize) -> Self {
        Self { generators, count, samples: 1, names: Names::default(), has_answers: false }
    }

    /// Repeats each puzzle as `samples` problems, which differ only in their ids.
    pub fn samples(self, samples: usize) -> Self {
        Self { samples, ..self }
    }

    /// What the prompts call the pegs.
    pub fn names(self, names: Names) -> Self {
        Self { names, ..self }
    }

    /// Whether each problem has a shortest solution as its answer key.
    pub fn answers(self, has_answers: bool) -> Self {
        Self { has_answers, ..self }
    }

    /// How many problems there will be. Fails, without any work, if that is too many, or more than
    /// there are.
    pub fn rows(&self) -> Result<usize, GenerateError> {
        let each = self.count.saturating_mul(self.samples);
        let disks: usize = self.generators.iter().map(Generator::disks).sum();
        let most = MOST_PUZZLES.min(MOST_DISKS * self.generators.len() / disks.max(1));
        (self.generators.iter()).try_for_each(|one| self.of(one, one.allows(self.count)))?;
        Some(each.saturating_mul(self.generators.len()))
            .filter(|&rows| rows <= most)
            .ok_or(GenerateError::TooMany(most))
    }

    /// All the problems at once, in the generators' order, so that a failure leaves no partial file. Before
    /// each puzzle is tried, `goes_on` gets the fraction done, and may return false to stop.
    ///
    /// Fails as [`rows`](Self::rows) and [`Generator::for_each`] do, and if the answer keys would
    /// have over 20 million moves, or one of them over 2²⁰.
    pub fn deal(
        &self,
        mut goes_on: impl FnMut(f64) -> bool,
    ) -> Result<Vec<Problem>, GenerateError> {
        let (rows, done, is_too_long) = (self.rows()?, Cell::new(0), Cell::new(false));
        let (mut sizes, mut moves) = (Vec::new(), 0.0);
        // The last is the largest, and so the likeliest to fail.
        for generator in self.generators.iter().rev() {
            let (mut problems, mut found, earlier) = (Vec::new(), 0, moves);
            let goes_on = || !is_too_long.get() && goes_on(done.get() as f64 / rows as f64);
            let dealt = generator.for_each_while(self.count, goes_on, |solution| {
                found += 1;
                let mut problem =
                    Problem::new(&solution, generator.seed, found, self.names.clone());
                (generator.is_usual() && self.names == Names::default())
                    .then(|| problem.shorten_id());
                let problem = if self.has_answers {
                    moves += solution.length().to_f64().unwrap_or(f64::MAX) * self.samples as f64;
                    let is_short =
                        moves + least_to_come(moves - earlier, found, self.count) <= KEY_MOVES;
                    is_short.then(|| problem.with_answer(&solution)).flatten()
                } else {
                    Some(problem)
                };
                match problem {
                    Some(problem) => problems.extend(problem.samples(self.samples)),
                    None => is_too_long.set(true),
                }
                done.set(done.get() + self.samples);
            });
            self.of(
                generator,
                if is_too_long.get() { Err(GenerateError::KeysTooLong) } else { dealt },
            )?;
            sizes.push(problems);
        }
        Ok(sizes
            .into_iter()
            .rev()
            .reduce(|mut all, more| {
                all.extend(more);
                all
            })
            .unwrap_or_default())
    }

    /// Says which size an error is about, if there are several.
    fn of(
        &self,
        generator: &Generator,
        result: Result<(), GenerateError>,
    ) -> Result<(), GenerateError> {
        result.map_err(|error| match self.generators.len() {
            1 => error,
            _ => GenerateError::OfSize { disks: generator.disks(), error: error.into() },
        })
    }
}

/// A low estimate of the moves in the rest of `count` puzzles, given `moves` in the first `found`. Lengths
/// vary by less than their mean, so it takes the mean as their deviation and allows three standard errors.
fn least_to_come(moves: f64, found: usize, count: usize) -> f64 {
    let [found, rest] = [found, count - found].map(|puzzles| puzzles as f64);
    let margin = 3.0 * (1.0 / found + 1.0 / rest.max(1.0)).sqrt();
    moves / found * rest * (1.0 - margin).max(0.0)
}
