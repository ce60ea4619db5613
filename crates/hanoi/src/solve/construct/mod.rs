//! Good solutions for puzzles that are too large to search.

mod direct;
mod gather;
mod layers;
mod polish;

use num_traits::ToPrimitive;

use super::plan::Plan;
use super::problem::Problem;
use crate::Budget;

/// Longer solutions stay plans, and are not polished move by move.
const POLISH_MOVES: usize = 20_000;

/// The shortest of the constructions that apply. Under classic rules there always is one.
pub(super) fn plan(problem: &Problem, budget: &Budget) -> Option<Plan> {
    if let Some(plan) = direct::plan(problem) {
        return Some(plan);
    }
    let budget = budget.for_a_part();
    let gathered = problem.rules.is_classic().then(|| gather::plan(problem));
    // Beyond this, gathering is far shorter.
    let layered = (gathered.is_none() || (problem.pegs() <= 6 && problem.disks() <= 80))
        .then(|| layers::plan(problem, &budget));
    let polished =
        |plan: Plan| match plan.length().to_usize().is_some_and(|length| length <= POLISH_MOVES) {
            true => Plan::of_moves(polish::shorten(problem, plan.moves().collect(), &budget)),
            false => plan,
        };
    gathered.into_iter().chain(layered.flatten()).map(polished).min_by_key(Plan::length)
}
