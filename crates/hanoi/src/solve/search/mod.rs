//! Shortest solutions on four or more pegs, by a bit-parallel search from both ends.

mod bits;
mod blocks;
mod driver;
mod machine;
mod potential;
mod side;
mod store;
mod tables;
mod trace;

use super::budget::Stop;
use super::Problem;
use crate::{Budget, Move};

pub(super) fn shortest(problem: &Problem, budget: &Budget, bound: &mut u64) -> Result<Vec<Move>, Stop> {
    let var = |name: &str, default: usize| std::env::var(name).map_or(default, |v| v.parse().unwrap());
    let table_disks = problem.start.len().saturating_sub(var("M", 5));
    let budget = &mut budget.clone();
    budget.portable = var("P", 0) == 1;
    let run = match (problem.rules.pegs(), var("W", 1)) {
        (4, 1) => driver::run::<[u64; 4]>,
        (5, 1) => driver::run::<[u32; 5]>,
        (6, 1) => driver::run::<[u64; 6]>,
        _ => driver::run::<[u64; 1]>,
    };
    run(problem, table_disks, budget, bound)
}
