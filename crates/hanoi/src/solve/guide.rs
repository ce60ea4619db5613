use std::collections::HashMap;
use std::sync::OnceLock;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::plan::{Plan, Recipes};
use super::problem::Problem;
use super::ruler::Ruler;
use super::{search, three_pegs};
use crate::{Budget, Move, Peg, Position, Puzzle, Solution, SolveError};

/// The most positions in a table of all distances.
const TABLE_POSITIONS: usize = 1 << 22;
/// One search takes about as long as filling in this many positions of that table.
const POSITIONS_PER_SEARCH: usize = 1 << 15;
/// The most bytes of remembered routes, and how many stretches (parts of a long route) share them.
const ROUTE_BYTES: usize = 8 << 20;
const STRETCHES: usize = 8;
/// How many solutions longer than a stretch are kept, and how many of the first moves of each are
/// scanned for a position, which takes a few milliseconds.
const LONG_SOLUTIONS: usize = 4;
const SCANNED_MOVES: usize = 1 << 18;

/// Answers "how far is the goal, and which move comes next?" for many positions of one puzzle.
///
/// On three pegs an answer takes time in proportion to the disks. On more, the guide remembers the
/// routes that it finds, and builds a table of all distances once that is cheaper than searching.
/// Proven or not, following its advice reaches the goal within the distance that it gave.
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
    ruler: OnceLock<Option<Ruler>>,
    routes: HashMap<Position, Advice>,
    /// Where each remembered stretch ends short of the goal: the position, its solution, and the moves made.
    frontier: Vec<(Position, Solution, BigUint)>,
    /// The first solution longer than a stretch, and the latest few, since an undo or a saved game
    /// may lead to any part of one.
    long_solutions: Vec<Solution>,
    /// The table covers the positions in which only this many of the smallest disks are out of place.
    table_disks: usize,
    table: Option<Vec<u16>>,
    /// How many questions the table could have answered. It is built once they would have paid for it.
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
            ruler: OnceLock::new(),
            routes: HashMap::new(),
            frontier: Vec::new(),
            long_solutions: Vec::new(),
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
            let plan = self.on_three_pegs(&problem);
            return Ok(Advice { distance: plan.length(), next: plan.moves().next(), proven: true });
        }
        let reached: Vec<_> = self.frontier.extract_if(.., |(end, ..)| end == position).collect();
        reached.into_iter().for_each(|(_, solution, made)| self.remember(&solution, made));
        if let Some(advice) = self.routes.get(position) {
            return Ok(advice.clone());
        }
        if problem.disks() <= self.table_disks
            && let Some(advice) = self.look_up(position)
        {
            return Ok(advice);
        }
        if let Some((solution, made)) = self.on_a_long_solution(position) {
            self.remember(&solution, made.into());
            return Ok(self.routes[position].clone());
        }
        let solution = puzzle.solve_within(&self.budget)?;
        // One move off a known route, the way back to it often beats a plan that is not proven.
        let detour = self.by_a_neighbour(position).filter(|way| way.distance < *solution.length());
        match detour {
            Some(detour) => _ = self.routes.insert(position.clone(), detour),
            None => self.remember(&solution, BigUint::ZERO),
        }
        if *solution.length() > self.stretch().into() && !self.budget.wants_proof_only() {
            if self.long_solutions.len() == LONG_SOLUTIONS {
                self.long_solutions.remove(1);
            }
            self.long_solutions.push(solution);
        }
        Ok(self.routes[position].clone())
    }

    /// The shortest distance from a position of this puzzle, if that takes no search.
    pub fn quick_distance(&self, position: &Position) -> Option<u64> {
        if let Some(ruler) = self.ruler.get_or_init(|| Ruler::new(&self.puzzle)) {
            return Some(ruler.distance(position));
        }
        let (small, large) = position.as_slice().split_at(self.table_disks);
        let is_covered = *large == self.puzzle.goal().as_slice()[self.table_disks..];
        let table = self.table.as_ref().filter(|_| is_covered);
        match table.map(|table| table[search::number(small, self.puzzle.pegs())]) {
            Some(distance) if distance < u16::MAX => Some(distance.into()),
            _ => self.routes.get(position).filter(|way| way.proven)?.distance.to_u64(),
        }
    }

    /// The moves that the advice leads to from `position`, up to `most` of them.
    pub(crate) fn follow(
        &mut self,
        position: &Position,
        most: usize,
    ) -> Result<Vec<Move>, SolveError> {
        let puzzle = self.puzzle.starting_at(position.clone())?;
        let problem = Problem::of(&puzzle);
        if self.puzzle.pegs() == 3 && problem.disks() > 0 {
            return Ok(self.on_three_pegs(&problem).moves().take(most).collect());
        }
        let (mut position, mut moves) = (position.clone(), Vec::new());
        while moves.len() < most
            && let Some(step) = self.advise(&position)?.next
        {
            position.apply(step);
            moves.push(step);
        }
        Ok(moves)
    }

    fn on_three_pegs(&mut self, problem: &Problem) -> Plan {
        let (rules, disks) = (self.puzzle.rules(), self.puzzle.disks());
        let recipes = self.recipes.get_or_insert_with(|| three_pegs::recipes(rules, disks));
        three_pegs::plan(problem, recipes.clone())
    }

    /// Of the long solutions through `position`, the one with the fewest moves left, and the moves made.
    fn on_a_long_solution(&self, position: &Position) -> Option<(Solution, usize)> {
        let passing = self.long_solutions.iter().filter_map(|solution| {
            let start = solution.puzzle().start();
            let pegs = start.as_slice().iter().zip(position.as_slice());
            let mut astray = pegs.filter(|(one, other)| one != other).count();
            let made = solution.moves().take(SCANNED_MOVES).position(|step| {
                let (has_arrived, peg) = (astray == 0, position.peg_of(step.disk));
                astray = astray + usize::from(peg == Some(step.from))
                    - usize::from(peg == Some(step.to));
                has_arrived
            });
            Some((solution.clone(), made?))
        });
        passing.min_by_key(|(solution, made)| solution.length() - made)
    }

    /// The best way that begins with a move onto a remembered route.
    fn by_a_neighbour(&self, position: &Position) -> Option<Advice> {
        let ways = position.legal_moves(self.puzzle.rules()).filter_map(|step| {
            let mut after = position.clone();
            after.apply(step);
            let distance = &self.routes.get(&after)?.distance + 1u8;
            Some(Advice { distance, next: Some(step), proven: false })
        });
        ways.min_by(|one, other| one.distance.cmp(&other.distance))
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

    /// The most positions of one solution that are remembered at a time.
    fn stretch(&self) -> usize {
        ROUTE_BYTES / STRETCHES / (2 * (self.puzzle.disks() + size_of::<(Position, Advice)>()))
    }

    /// Keeps the advice for a stretch of a solution, which begins after `made` of its moves.
    fn remember(&mut self, solution: &Solution, mut made: BigUint) {
        let Ok((mut position, moves)) = solution.seek(made.clone()) else { return };
        let count =
            (solution.length() - &made).to_usize().unwrap_or(usize::MAX).min(self.stretch());
        if self.routes.len() + count > STRETCHES * self.stretch() {
            self.routes.clear();
            self.frontier.clear();
        }
        for step in moves.take(count) {
            let advice = Advice {
                distance: solution.length() - &made,
                next: Some(step),
                proven: solution.is_proven(),
            };
            // The better advice stays, so that following it always leads nearer.
            let known = self.routes.entry(position.clone()).or_insert_with(|| advice.clone());
            if advice.proven || advice.distance < known.distance {
                *known = advice;
            }
            position.apply(step);
            made += 1u8;
        }
        if made < *solution.length() {
            self.frontier.push((position, solution.clone(), made));
        }
    }
}
