use std::collections::HashSet;
use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::puzzle::Dealer;
use crate::words::counted;
use crate::{Budget, Position, Puzzle, PuzzleBuilder, PuzzleError, Solution};

/// The most puzzles that one call generates, and the most disks summed over them.
pub(super) const MOST_PUZZLES: usize = 1_000_000;
pub(super) const MOST_DISKS: usize = 20_000_000;
/// If at most this many puzzles exist, all are tried before giving up.
const FEW_PUZZLES: usize = 100_000;

/// Deals distinct random puzzles, each with a solution that is proven shortest.
///
/// The same settings give the same puzzles on every platform and in every release, and a larger
/// count begins with those of a smaller one.
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    puzzle: Puzzle,
    /// Whether the start, and the goal, were given.
    is_fixed: [bool; 2],
    pub(super) seed: u64,
    towers: bool,
    excluded: Arc<HashSet<Puzzle>>,
    min_moves: BigUint,
    max_moves: Option<BigUint>,
    budget: Budget,
}

/// Why puzzles cannot be generated. Each message names the cause and the way out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum GenerateError {
    #[error("{asked} asked for, but there {} of this kind; ask for fewer, with several samples of each if need be, or allow more disks, pegs or lengths", there_are(*.exist))]
    TooFewExist { asked: usize, exist: usize },
    #[error("{asked} asked for, but only {} of such a length turned up; ask for fewer, or widen the lengths", counted(.found, "puzzle"))]
    TooRare { asked: usize, found: usize },
    #[error("at most {0} rows of this size can be made at once; ask for fewer")]
    TooMany(usize),
    #[error("the least number of moves is above the most; swap them")]
    EmptyRange,
    #[error(
        "a shortest solution could not be proven within the budget; use fewer disks, or allow more memory and time"
    )]
    TooHard,
    #[error(
        "the answer keys would be too long; ask for fewer or shorter puzzles, or for no answers"
    )]
    KeysTooLong,
    #[error("with {}, {error}", counted(.disks, "disk"))]
    OfSize { disks: usize, error: Box<GenerateError> },
}

fn there_are(count: usize) -> String {
    format!("{} only {}", if count == 1 { "is" } else { "are" }, counted(count, "puzzle"))
}

impl Generator {
    /// Puzzles with these disks, pegs and rules. A start or a goal that is given is kept.
    ///
    /// Fails where [`PuzzleBuilder::build`] does.
    pub fn new(puzzle: &PuzzleBuilder, seed: u64) -> Result<Self, PuzzleError> {
        let (puzzle, is_fixed) = (puzzle.build()?, puzzle.has_ends());
        Ok(Self {
            puzzle,
            is_fixed,
            seed,
            towers: false,
            excluded: Arc::default(),
            min_moves: BigUint::ZERO,
            max_moves: None,
            budget: Budget::default(),
        })
    }

    /// Whether to deal only whole towers.
    pub fn towers(self, towers: bool) -> Self {
        Self { towers, ..self }
    }

    /// Keeps only puzzles whose shortest solution has at least this many moves.
    pub fn min_moves(self, moves: impl Into<BigUint>) -> Self {
        Self { min_moves: moves.into(), ..self }
    }

    /// Keeps only puzzles whose shortest solution has at most this many moves.
    pub fn max_moves(self, moves: impl Into<BigUint>) -> Self {
        Self { max_moves: Some(moves.into()), ..self }
    }

    /// Leaves these puzzles out, as for a held-out set.
    pub fn exclude(self, puzzles: impl Into<Arc<HashSet<Puzzle>>>) -> Self {
        Self { excluded: puzzles.into(), ..self }
    }

    /// What each proof may spend.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Returns `count` puzzles, as their solutions. Fails as [`Generator::for_each`] does.
    pub fn generate(&self, count: usize) -> Result<Vec<Solution>, GenerateError> {
        let mut solutions = Vec::new();
        self.for_each(count, |solution| solutions.push(solution))?;
        Ok(solutions)
    }

    /// Calls `visit` with each of `count` solutions as it is found.
    ///
    /// Fails if there are fewer such puzzles, if they are too rare to find, and if one cannot be
    /// proven within the budget.
    pub fn for_each(&self, count: usize, visit: impl FnMut(Solution)) -> Result<(), GenerateError> {
        self.for_each_while(count, || true, visit)
    }

    pub(super) fn disks(&self) -> usize {
        self.puzzle.disks()
    }

    /// Whether the disks, the pegs and the seed alone decide its puzzles.
    pub(super) fn is_usual(&self) -> bool {
        let is_any_length = self.min_moves <= 1u8.into() && self.max_moves.is_none();
        let is_any_puzzle = self.is_fixed == [false; 2] && !self.towers && self.excluded.is_empty();
        is_any_length && is_any_puzzle && self.puzzle.rules().is_classic()
    }

    /// Fails where it is plain at once that `count` puzzles cannot be had.
    pub(super) fn allows(&self, count: usize) -> Result<(), GenerateError> {
        let (total, most) = (self.total(), MOST_PUZZLES.min(MOST_DISKS / self.disks().max(1)));
        match &self.max_moves {
            Some(max) if *max < self.min_moves => Err(GenerateError::EmptyRange),
            _ if count > total => Err(GenerateError::TooFewExist { asked: count, exist: total }),
            _ if count > most => Err(GenerateError::TooMany(most)),
            _ => Ok(()),
        }
    }

    /// As `for_each`, but it asks `goes_on` before each puzzle that it tries, and ends if that says no.
    pub(super) fn for_each_while(
        &self,
        count: usize,
        mut goes_on: impl FnMut() -> bool,
        mut visit: impl FnMut(Solution),
    ) -> Result<(), GenerateError> {
        self.allows(count)?;
        let (disks, total) = (self.disks(), self.total());
        // Two random positions are seldom close. So under a move limit, start and goal differ only in the
        // `loose` smallest disks: one fewer after a puzzle that is too long, and otherwise one more.
        let limit = self.max_moves.as_ref().filter(|_| total > FEW_PUZZLES);
        let mut loose = limit.map_or(disks, |limit| disks.min(limit.bits() as usize + 2));
        let (mut dealer, mut tried) = (Dealer::new(self.seed), HashSet::new());
        let (mut found, mut misses) = (0, 0);
        let budget = self
            .budget
            .clone()
            .prove(self.budget.prove || (self.towers && !self.puzzle.is_hopeless(&self.budget)));
        while found < count && goes_on() {
            if tried.len() == total {
                return Err(GenerateError::TooFewExist { asked: count, exist: found });
            }
            if total > FEW_PUZZLES && misses > self.patience(loose) {
                return Err(GenerateError::TooRare { asked: count, found });
            }
            let [start, goal] = self.deal(&mut dealer, loose);
            let mut is_too_long = false;
            if start != goal
                && tried.insert([start.clone(), goal.clone()])
                && let Ok(puzzle) = Puzzle::new(self.puzzle.rules().clone(), start, goal)
                && !self.excluded.contains(&puzzle)
            {
                let solution = puzzle.solve_within(&budget).ok();
                let solution =
                    solution.filter(Solution::is_proven).ok_or(GenerateError::TooHard)?;
                is_too_long = self.max_moves.as_ref().is_some_and(|max| solution.length() > max);
                misses += 1;
                if !is_too_long && *solution.length() >= self.min_moves {
                    (found, misses) = (found + 1, 0);
                    visit(solution);
                }
            }
            if limit.is_some() {
                loose = if is_too_long { loose - 1 } else { disks.min(loose + 1) };
            }
        }
        Ok(())
    }

    /// A start and a goal that differ only in the `loose` smallest disks.
    fn deal(&self, dealer: &mut Dealer, loose: usize) -> [Position; 2] {
        let (disks, pegs) = (self.puzzle.disks(), self.puzzle.pegs());
        let mut vary = |position: &Position, loose| match self.towers {
            true => Position::from_smallest_first(vec![dealer.peg(pegs); disks]),
            false => dealer.scramble(position, loose, pegs),
        };
        let (start, goal) = (self.puzzle.start().clone(), self.puzzle.goal().clone());
        match self.is_fixed {
            [true, true] => [start, goal],
            [true, false] => [start.clone(), vary(&start, loose)],
            [false, true] => [vary(&goal, loose), goal],
            [false, false] => {
                let start = vary(&start, disks);
                [start.clone(), vary(&start, loose)]
            }
        }
    }

    /// How many puzzles there are, whatever their length.
    fn total(&self) -> usize {
        let (puzzle, pegs) = (&self.puzzle, BigUint::from(self.puzzle.pegs()));
        let ends =
            if self.towers && puzzle.disks() > 0 { pegs } else { pegs.pow(puzzle.disks() as u32) };
        let others = |fixed: &Position| {
            &ends - u8::from(!self.towers || puzzle.disks() == 0 || fixed.tower_peg().is_some())
        };
        let total = match self.is_fixed {
            [true, true] => u8::from(puzzle.start() != puzzle.goal()).into(),
            [true, false] => others(puzzle.start()),
            [false, true] => others(puzzle.goal()),
            [false, false] => &ends * (&ends - 1u8),
        };
        total.to_usize().unwrap_or(usize::MAX)
    }

    /// How many puzzles in a row may have the wrong length before giving up: some seconds' work.
    fn patience(&self, disks: usize) -> usize {
        match self.puzzle.pegs() {
            3 => (1_000_000 / (disks + 1)).min(1_000_000_000 / (disks * disks + 1)),
            pegs => (3e7 / (pegs as f64).powf(0.7 * disks as f64)).clamp(20.0, 20_000.0) as usize,
        }
    }
}
