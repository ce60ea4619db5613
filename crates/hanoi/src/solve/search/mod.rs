//! Shortest solutions on four or more pegs, by a search from both ends.
//!
//! A *block* is one placement of the `large` disks, with every placement of the small ones, of which
//! only the `doors` are kept. Each `side` runs Dijkstra's algorithm over a `store` of blocks, steered
//! by the `potential` that the pattern `tables` give; `blocks` and `bits` build those tables. The
//! `driver` runs both sides until their `meeting`, and `trace` rebuilds the path.

mod bits;
mod blocks;
mod doors;
mod driver;
mod forecast;
mod large;
mod machine;
mod meeting;
mod potential;
mod side;
mod store;
mod tables;
mod threads;
mod trace;
mod twins;

use blocks::Blocks;
use doors::small_disks;
pub(super) use driver::Bounds;
pub(super) use forecast::{easy_disks, is_hopeless};
pub(super) use large::number;
use large::{Direction, Large};

use super::budget::{Progress, Stop};
use super::problem::Problem;
use crate::puzzle::Board;
use crate::{Budget, Move, Peg, Position, Rules};

/// A quick search's limits, which keep it to a moment: positions in one table, and bytes in all.
const QUICK_TABLE: usize = 1 << 18;
const QUICK_MEMORY: usize = 6 << 20;
/// On up to six pegs, tables of up to this many positions are built without first trying a quick search.
const SMALL_TABLE: usize = 1 << 24;

/// A shortest solution, unless the budget runs out or the bounds meet. It raises the lower bound.
/// Unless it `is_thorough`, it makes one quick attempt.
pub(super) fn shortest(
    problem: &Problem,
    budget: &Budget,
    is_thorough: bool,
    bounds: &mut Bounds,
) -> Option<Vec<Move>> {
    if problem.disks() == 0 {
        return Some(Vec::new());
    }
    let holding = |positions: usize| positions.ilog(problem.pegs()) as usize;
    // Larger tables cost more than they save.
    let best = problem.disks().saturating_sub(small_disks(problem, budget).max(5)).max(3);
    let best = if problem.pegs() > 6 { best.min(holding(SMALL_TABLE)) } else { best };
    let mut outcome = Err(Stop::Memory);
    if !is_thorough || best > holding(SMALL_TABLE) || problem.pegs() > 6 {
        outcome =
            attempt(problem, best.min(holding(QUICK_TABLE)), &budget.capped(QUICK_MEMORY), bounds);
    }
    if is_thorough && outcome == Err(Stop::Memory) {
        outcome = attempt(problem, best, &forecast::limited(budget), bounds);
    }
    let moves = outcome.ok()?;
    assert!(solves(problem, &moves), "the search's moves do not solve the puzzle");
    bounds.lower = moves.len() as u64;
    Some(moves)
}

/// Every placement's distance to `goal` by its [`number`], capped at `u16::MAX`.
pub(super) fn distances_to(rules: &Rules, goal: &[Peg], budget: &Budget) -> Option<Vec<u16>> {
    let blocks = Blocks::<[u64; 1]>::new(rules, goal.len(), Direction::Backward);
    tables::exact_depths(&blocks, number(goal, rules.pegs()), (budget, Progress::default())).ok()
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
    budget.spend(0)?;
    driver::run(problem, [small_disks(problem, budget), table_disks], budget, bounds)
}

/// Whether the placements of the large disks fit a 64-bit block id, without which no search can run.
pub(super) fn can_hold(problem: &Problem) -> bool {
    Large::new(problem.pegs(), problem.disks() - small_disks(problem, &Budget::default())).is_some()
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

    /// The other tests reach large blocks only at sizes that a plain search cannot check.
    #[test]
    fn every_size_of_block_finds_the_same_distance() {
        let ends =
            [["AAAAAAAAA", "BBBBBBBBB"], ["ABBABAABB", "BABBAABAA"], ["CABDBCADC", "ADCBBACCB"]];
        for (pegs, disks) in [(4, 9), (5, 8), (6, 7), (9, 5)] {
            for (rules, ends) in ["classic", "star", "adjacent", "cyclic"]
                .into_iter()
                .flat_map(|rules| ends.map(|ends| (rules, ends)))
            {
                let [start, goal] = ends.map(|end| &end[..disks]);
                let puzzle = Puzzle::builder()
                    .pegs(pegs)
                    .rules(rules)
                    .start(start)
                    .goal(goal)
                    .build()
                    .unwrap();
                let (problem, budget) = (Problem::of(&puzzle), Budget::default());
                let distance = distances_to(problem.rules, problem.goal, &budget).unwrap()
                    [number(problem.start, pegs)];
                let taller = Problem::new(problem.rules, &[Peg::A; 30], &[Peg::B; 30]);
                // The very largest size takes long to set up, and differs only in its numbers.
                for small in 0..=small_disks(&taller, &budget).min(7) {
                    let moves =
                        driver::run(&problem, [small, 3], &budget, &mut Bounds::default()).unwrap();
                    assert!(solves(&problem, &moves), "{puzzle:?}, {small}");
                    assert_eq!(moves.len(), usize::from(distance), "{puzzle:?}, {small}");
                }
            }
        }
    }
}
