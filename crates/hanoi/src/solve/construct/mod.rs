//! Good solutions for puzzles that are too large to search.
//!
//! Each construction that applies is tried, and the shortest is taken:
//!
//! - `direct`: each disk goes straight home, where that works.
//! - `gather`, with `splits`: by way of a tower, under rules that can spare a peg.
//! - `push`: for one-way rules.
//! - `layers`: for one-way rules, and for others up to 80 disks.
//!
//! `polish` then solves parts of a short solution exactly.

mod direct;
mod gather;
mod layers;
mod polish;
mod push;
mod splits;

pub(super) use splits::Splits;

use super::plan::Plan;
use super::problem::Problem;
use crate::Budget;

/// Longer solutions stay plans, and are not polished move by move.
const POLISH_MOVES: usize = 20_000;

/// The shortest of the constructions that apply. Gathering and pushing are quick, and one of them
/// always works. The others only improve on that, so they end with the budget.
pub(super) fn plan(problem: &Problem, budget: &Budget, splits: &mut Splits) -> Plan {
    if let Some(plan) = direct::plan(problem) {
        return plan;
    }
    let is_reversible = problem.rules.is_reversible();
    let gathered = gather::plan(problem, splits);
    let pushed = (!is_reversible || gathered.is_none()).then(|| push::plan(problem, budget));
    // With more disks than this, `gather` gives far shorter plans than `layers`.
    let is_small = match problem.pegs() {
        ..=6 => problem.disks() <= 80,
        7..=10 => problem.disks() <= 30 && !problem.rules.is_classic(),
        _ => problem.disks() <= 16 && !problem.rules.is_classic(),
    };
    let least = gathered.iter().chain(&pushed).map(Plan::length).min().expect("one always works");
    // `layers` may go on up to `POLISH_MOVES`, since polishing could still make its plan the best.
    let least = least.max(POLISH_MOVES.into());
    let layered = (is_small || pushed.is_some()).then(|| layers::plan(problem, &least, budget));
    let polished = |plan: Plan| match plan.length() <= POLISH_MOVES.into() {
        true => Plan::of_moves(polish::shorten(problem, plan.moves().collect(), budget)),
        false => plan,
    };
    // Except on a cycle, `push` has already polished its plan while building it.
    let pushed = pushed.map(|plan| if problem.rules.is_cycle() { polished(plan) } else { plan });
    let plans = [gathered, layered.flatten()];
    plans
        .into_iter()
        .flatten()
        .map(polished)
        .chain(pushed)
        .min_by_key(Plan::length)
        .expect("one always works")
}
