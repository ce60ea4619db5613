use std::collections::HashMap;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::plan::Recipes;
use super::problem::Problem;
use super::{search, three_pegs};
use crate::{Budget, Move, Peg, Position, Puzzle, Solution, SolveError};

/// The most positions in a table of all distances.
const TABLE_POSITIONS: usize = 1 << 22;
/// A search costs about as much as this many positions of such a table.
const POSITIONS_PER_SEARCH: usize = 1 << 15;
/// The most bytes of remembered routes.
const ROUTE_BYTES: usize = 8 << 20;

/// Answers "how far is the goal, and which move comes next?" for many positions of one puzzle.
///
/// On three pegs an answer takes time in proportion to the disks. On more, the guide remembers the
/// routes that it finds, and builds a table of all distances once that is cheaper than searching.
///
/// ```
/// use hanoi::{Budget, Guide, Puzzle};
///
/// let mut guide = Guide::new(&Puzzle::builder().disks(4).pegs(4).build()?, Budget::default());
/// let advice = guide.advise(&"ABCC".parse()?)?;
/// assert_eq!(advice.distance, 5u8.into());
/// assert_eq!(advice.next.unwrap().to_string(), "Move disk 4 from A to D");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Guide {
    puzzle: Puzzle,
    budget: Budget,
    recipes: Option<Recipes>,
    routes: HashMap<Position, Advice>,
    /// Covers the positions where only this many small disks are out of place.
    table_disks: usize,
    table: Option<Vec<u16>>,
    /// Searches that the table would have spared.
    spared: usize,
}

/// What a [`Guide`] knows about one position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// The moves to the goal, by the best way known.
    pub distance: BigUint,
    /// The first move of that way; `None` at the goal.
    pub next: Option<Move>,
    /// Whether no way is shorter.
    pub proven: bool,
}

impl Guide {
    /// A guide to the puzzle's goal, which may spend `budget` on each question.
    pub fn new(puzzle: &Puzzle, budget: Budget) -> Self {
        // Building a table takes up to eight bytes a position.
        let positions = TABLE_POSITIONS.min(budget.memory / 8);
        let table_disks = puzzle.disks().min(positions.ilog(puzzle.pegs()) as usize);
        Self {
            puzzle: puzzle.clone(),
            budget,
            recipes: None,
            routes: HashMap::new(),
            table_disks,
            table: None,
            spared: 0,
        }
    }

    /// The distance from `position` to the goal, and the next move.
    ///
    /// Fails if the position has other disks or pegs, and where [`Puzzle::solve_within`] does.
    pub fn advise(&mut self, position: &Position) -> Result<Advice, SolveError> {
        let puzzle = self.puzzle.starting_at(position.clone())?;
        let problem = Problem::of(&puzzle);
        if problem.disks() == 0 {
            return Ok(Advice { distance: BigUint::ZERO, next: None, proven: true });
        }
        if puzzle.pegs() == 3 {
            let recipes = self
                .recipes
                .get_or_insert_with(|| three_pegs::recipes(puzzle.rules(), puzzle.disks()));
            let plan = three_pegs::plan(&problem, recipes.clone());
            return Ok(Advice { distance: plan.length(), next: plan.moves().next(), proven: true });
        }
        if let Some(advice) = self.routes.get(position) {
            return Ok(advice.clone());
        }
        if problem.disks() <= self.table_disks
            && let Some(advice) = self.look_up(position)
        {
            return Ok(advice);
        }
        Ok(self.remember(&puzzle.solve_within(&self.budget)?))
    }

    fn look_up(&mut self, position: &Position) -> Option<Advice> {
        let (rules, disks) = (self.puzzle.rules(), self.table_disks);
        self.spared += 1;
        if self.table.is_none()
            && self.spared * POSITIONS_PER_SEARCH >= rules.pegs().pow(disks as u32)
        {
            self.table =
                search::distances_to(rules, &self.puzzle.goal().as_slice()[..disks], &self.budget);
        }
        let table = self.table.as_ref()?;
        let distance = |pegs: &[Peg]| table[search::number(&pegs[..disks], rules.pegs())];
        let here = Some(distance(position.as_slice())).filter(|&distance| distance < u16::MAX)?;
        let next = position.legal_moves(rules).filter(|step| step.disk <= disks).find(|&step| {
            let mut after = position.clone();
            after.apply(step);
            distance(after.as_slice()) < here
        });
        Some(Advice { distance: here.into(), next, proven: true })
    }

    /// Keeps the advice for the first positions along a solution, and gives that for its start.
    fn remember(&mut self, solution: &Solution) -> Advice {
        let room = ROUTE_BYTES / (2 * (self.puzzle.disks() + size_of::<(Position, Advice)>()));
        let count = solution.length().to_usize().unwrap_or(usize::MAX).min(room / 8);
        if self.routes.len() + count > room {
            self.routes.clear();
        }
        let mut position = solution.puzzle().start().clone();
        for (made, step) in solution.moves().take(count).enumerate() {
            let advice = Advice {
                distance: solution.length() - made,
                next: Some(step),
                proven: solution.is_proven(),
            };
            // The better advice stays, so that following it always leads nearer.
            let known = self.routes.entry(position.clone()).or_insert_with(|| advice.clone());
            if advice.proven || advice.distance < known.distance {
                *known = advice;
            }
            position.apply(step);
        }
        self.routes[solution.puzzle().start()].clone()
    }
}
