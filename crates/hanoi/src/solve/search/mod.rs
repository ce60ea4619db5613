//! Shortest solutions on four or more pegs, by a bit-parallel search from both ends.

mod bits;
mod blocks;
mod door;
mod driver;
mod forecast;
mod machine;
mod meeting;
mod potential;
mod side;
mod store;
mod tables;
mod threads;
mod trace;
mod twins;

use bits::Bits;
pub(super) use blocks::number;
use blocks::{Blocks, Direction};
pub(super) use forecast::{is_hopeless, is_modest};

use super::budget::{Progress, Stop};
use super::problem::Problem;
use crate::puzzle::Board;
use crate::{Budget, Move, Peg, Position, Rules};

/// What a quick search may hold: its tables' positions, and bytes in all. It takes about 30 ms.
const QUICK_TABLE: usize = 1 << 18;
const QUICK_MEMORY: usize = 6 << 20;
/// Tables that are this small are built without first trying a quick search.
const SMALL_TABLE: usize = 1 << 24;

/// What is known of the shortest length.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Bounds {
    pub lower: u64,
    /// The length of a solution that is at hand.
    pub upper: Option<u64>,
}

impl Bounds {
    pub fn have_met(&self) -> bool {
        self.upper.is_some_and(|upper| upper <= self.lower)
    }
}

/// A shortest solution, unless the budget runs out or the bounds meet. It raises the lower bound.
/// Unless it `is_thorough`, it makes one quick attempt.
pub(super) fn shortest(
    problem: &Problem,
    budget: &Budget,
    is_thorough: bool,
    bounds: &mut Bounds,
) -> Option<Vec<Move>> {
    let holding = |positions: usize| positions.ilog(problem.pegs()) as usize;
    // Larger tables cost more than they save.
    let best = problem.disks().saturating_sub(5).max(3);
    let (limited, most_table) = forecast::limits(problem, budget);
    let best = best.min(holding(most_table));
    let mut outcome = Err(Stop::Memory);
    if !is_thorough || best > holding(SMALL_TABLE) || problem.pegs() > 6 {
        outcome =
            attempt(problem, best.min(holding(QUICK_TABLE)), &budget.capped(QUICK_MEMORY), bounds);
    }
    if is_thorough && outcome == Err(Stop::Memory) {
        outcome = attempt(problem, best, &limited, bounds);
    }
    let moves = outcome.ok()?;
    assert!(solves(problem, &moves), "the search's moves do not solve the puzzle");
    bounds.lower = moves.len() as u64;
    Some(moves)
}

/// As many disks as a quick search settles.
pub(super) fn easy_disks(rules: &Rules) -> usize {
    let positions: usize = if rules.is_classic() { 1 << 24 } else { 1 << 20 };
    positions.ilog(rules.pegs()) as usize
}

/// Every placement's distance to `goal` by its [`number`], capped at `u16::MAX`.
pub(super) fn distances_to(rules: &Rules, goal: &[Peg], budget: &Budget) -> Option<Vec<u16>> {
    let blocks = Blocks::<[u64; 1]>::new(rules, goal.len(), Direction::Backward)?;
    tables::exact_depths(&blocks, goal, (budget, Progress::default())).ok()
}

fn attempt(
    problem: &Problem,
    table_disks: usize,
    budget: &Budget,
    bounds: &mut Bounds,
) -> Result<Vec<Move>, Stop> {
    if bounds.have_met() {
        return Err(Stop::NothingShorter);
    }
    (Width::of(problem).run)(problem, table_disks, budget, bounds)
}

/// Whether a search can number its positions at all.
pub(super) fn can_hold(problem: &Problem) -> bool {
    (Width::of(problem).holds)(problem)
}

type Run = fn(&Problem, usize, &Budget, &mut Bounds) -> Result<Vec<Move>, Stop>;

/// The search for one size of block.
struct Width {
    run: Run,
    holds: fn(&Problem) -> bool,
}

impl Width {
    /// Wide blocks take longer to set up, and pay in larger searches.
    fn of(problem: &Problem) -> Self {
        match (problem.pegs(), problem.disks()) {
            (4, ..=12) => Self::new::<[u64; 4]>(),
            (4, _) => Self::new::<[u64; 16]>(),
            (5, ..=11) => Self::new::<[u32; 5]>(),
            (5, _) => Self::new::<[u32; 25]>(),
            (6, _) => Self::new::<[u64; 6]>(),
            _ => Self::new::<[u64; 1]>(),
        }
    }

    fn new<B: Bits>() -> Self {
        let holds = |problem: &Problem| {
            Blocks::<B>::new(problem.rules, problem.disks(), Direction::Forward).is_some()
        };
        Self { run: driver::run::<B>, holds }
    }
}

fn solves(problem: &Problem, moves: &[Move]) -> bool {
    let mut board = Board::new(&Position::from_smallest_first(problem.start.to_vec()));
    let mut play = |step: &Move| {
        board
            .judge(problem.rules, Some(step.disk), step.from, step.to)
            .map(|step| board.apply(step))
    };
    moves.iter().all(|step| play(step).is_ok()) && board.position().as_slice() == problem.goal
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Puzzle;

    #[test]
    fn vector_and_portable_code_find_the_same_moves() {
        let cases = [
            (4, "classic", "ADDBDCAAAC", "DABAADDCDD"),
            (4, "star", "CCBDDCDCABAAC", "BBCACCCDBDDCB"),
            (4, "cyclic", "ACBBACADD", "DADDABACB"),
            (5, "classic", "EDCBAABCDEAB", "ABEEDCCABDDE"),
            (6, "adjacent", "FABCDEA", "ACFEDBB"),
            (9, "classic", "AAABIH", "IIHAAB"),
        ];
        for (pegs, rules, start, goal) in cases {
            let puzzle =
                Puzzle::builder().pegs(pegs).rules(rules).start(start).goal(goal).build().unwrap();
            let [vector, portable] = [false, true].map(|portable| {
                let mut budget = Budget::default();
                budget.portable = portable;
                shortest(&Problem::of(&puzzle), &budget, true, &mut Bounds::default()).unwrap()
            });
            assert_eq!(vector, portable);
        }
    }

    /// The other tests reach wide blocks only at sizes that a plain search cannot check.
    #[test]
    fn every_width_of_block_finds_the_same_distance() {
        let widths: [(usize, Run); 5] = [
            (4, driver::run::<[u64; 4]>),
            (4, driver::run::<[u64; 16]>),
            (5, driver::run::<[u32; 5]>),
            (5, driver::run::<[u32; 25]>),
            (6, driver::run::<[u64; 6]>),
        ];
        let ends = [
            ["AAAAAAAA", "BBBBBBBB"],
            ["ABBABAAB", "BABBAABA"],
            ["CABDBCAD", "ADCBBACC"],
            ["AB", "BA"],
        ];
        for (pegs, run) in widths {
            for (rules, [start, goal]) in ["classic", "star", "adjacent", "cyclic"]
                .into_iter()
                .flat_map(|rules| ends.map(|ends| (rules, ends)))
            {
                let puzzle = Puzzle::builder()
                    .pegs(pegs)
                    .rules(rules)
                    .start(start)
                    .goal(goal)
                    .build()
                    .unwrap();
                let problem = Problem::of(&puzzle);
                let distances =
                    distances_to(problem.rules, problem.goal, &Budget::default()).unwrap();
                let moves = run(&problem, 3, &Budget::default(), &mut Bounds::default()).unwrap();
                assert!(solves(&problem, &moves), "{puzzle:?}");
                assert_eq!(
                    moves.len(),
                    usize::from(distances[number(problem.start, pegs)]),
                    "{puzzle:?}"
                );
            }
        }
    }
}
