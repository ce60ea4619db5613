//! Good solutions for puzzles that are too large to search.

mod direct;
mod gather;
mod layers;
mod polish;
mod push;
mod splits;

use num_traits::ToPrimitive;
pub(super) use splits::Splits;

use super::plan::Plan;
use super::problem::Problem;
use crate::Budget;

/// Longer solutions stay plans, and are not polished move by move.
const POLISH_MOVES: usize = 20_000;

/// The shortest of the constructions that apply. Under classic rules there always is one.
pub(super) fn plan(problem: &Problem, budget: &Budget, splits: &mut Splits) -> Option<Plan> {
    if let Some(plan) = direct::plan(problem) {
        return Some(plan);
    }
    let (budget, is_reversible) = (budget.for_a_part(), problem.rules.is_reversible());
    let gathered = gather::plan(problem, splits);
    // Beyond this, gathering is far shorter.
    let is_small = match problem.pegs() {
        ..=6 => problem.disks() <= 80,
        7..=10 => problem.disks() <= 30 && !problem.rules.is_classic(),
        _ => problem.disks() <= 16 && !problem.rules.is_classic(),
    };
    let layered =
        (is_small || !is_reversible || gathered.is_none()).then(|| layers::plan(problem, &budget));
    let pushed = (!is_reversible).then(|| push::plan(problem));
    let polished =
        |plan: Plan| match plan.length().to_usize().is_some_and(|length| length <= POLISH_MOVES) {
            true => Plan::of_moves(polish::shorten(problem, plan.moves().collect(), &budget)),
            false => plan,
        };
    let plans = [gathered, layered.flatten(), pushed.flatten()];
    plans.into_iter().flatten().map(polished).min_by_key(Plan::length)
}
