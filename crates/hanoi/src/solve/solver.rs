//! A puzzle that no theorem settles: what to search, what to construct, and in which order.

use num_traits::ToPrimitive;

use super::construct::{self, Splits};
use super::plan::Plan;
use super::problem::Problem;
use super::search::{self, Bounds};
use super::{bounds, frame_stewart, theorems};
use crate::{Budget, Peg};

/// The best plan within the budget, and a lower bound on any.
pub(super) fn best_plan(problem: &Problem, budget: &Budget) -> Option<(Plan, u64)> {
    let mut splits = Splits::new(Some(budget.for_a_part()));
    let (plan, mut bounds) = attempt(problem, budget, &mut splits, None);
    if bounds.have_met() || budget.wants_proof_only() {
        return Some((plan?, bounds.lower));
    }
    let plan = match problem.classic_tower() {
        // A tall tower is answered at once, without even a quick search.
        Some(_) if !is_searched(problem, budget) => return Some((plan?, bounds.lower)),
        Some(_) => plan?,
        None => with_fewer_pegs(problem, budget, &mut splits, plan)?,
    };
    bounds.lower = bounds.lower.max(bounds::group_by_group(problem, budget));
    Some((plan, bounds.lower))
}

fn is_searched(problem: &Problem, budget: &Budget) -> bool {
    budget.prove || problem.classic_tower().is_none() || !search::is_hopeless(problem, budget)
}

/// Searches, and constructs a plan where that fails. It gives up once no solution can have fewer
/// moves than `to_beat`; the bounds have then met, as they have for a shortest plan.
fn attempt(
    problem: &Problem,
    budget: &Budget,
    splits: &mut Splits,
    to_beat: Option<u64>,
) -> (Option<Plan>, Bounds) {
    let mut construct =
        || (!budget.wants_proof_only()).then(|| construct::plan(problem, budget, splits))?;
    let tower = problem.classic_tower();
    // With this many pegs the search is slow to find a solution, but quick to prove one.
    let plans_first = problem.pegs() > 6;
    let known = match tower {
        Some((from, to)) => Some(frame_stewart::plan(problem.disks(), problem.pegs(), from, to)),
        None => plans_first.then(&mut construct).flatten(),
    };
    let least = |plan: &Option<Plan>| length(plan).into_iter().chain(to_beat).min();
    let mut bounds = Bounds { lower: bounds::disk_by_disk(problem).sum(), upper: least(&known) };
    let is_thorough = budget.prove || (tower.is_none() && !search::is_hopeless(problem, budget));
    let found = is_searched(problem, budget)
        .then(|| search::shortest(problem, budget, is_thorough, &mut bounds));
    let plan = found.flatten().map(Plan::of_moves).or(known);
    let plan = plan.or_else(|| (!plans_first && !bounds.have_met()).then(construct)?);
    bounds.upper = least(&plan);
    (plan, bounds)
}

/// The best of `plan` and of those that leave out unused pegs, one more at a time from the last.
/// So pegs that are added after a puzzle's own do not make its solution longer.
fn with_fewer_pegs(
    problem: &Problem,
    budget: &Budget,
    splits: &mut Splits,
    mut plan: Option<Plan>,
) -> Option<Plan> {
    let budget = budget.clone().prove(false);
    let mut pegs = problem.all_pegs();
    while let Some(spare) = problem.spare_peg(pegs) {
        pegs = pegs.without(spare);
        let ranks = |end: &[Peg]| end.iter().map(|&peg| pegs.rank(peg)).collect::<Vec<_>>();
        let (rules, start, goal) =
            (problem.rules.among(pegs), ranks(problem.start), ranks(problem.goal));
        let part = Problem::new(&rules, &start, &goal);
        let (found, is_settled) = match theorems::plan(&part) {
            Some(shortest) => (Some(shortest), true),
            None => {
                let (found, bounds) = attempt(&part, &budget, splits, length(&plan));
                (found, bounds.have_met())
            }
        };
        let is_shorter =
            |found: &Plan| plan.as_ref().is_none_or(|plan| found.length() < plan.length());
        plan = found.filter(is_shorter).map(|found| found.spread_over(pegs)).or(plan);
        // Still fewer pegs cannot do better.
        if is_settled {
            break;
        }
    }
    plan
}

fn length(plan: &Option<Plan>) -> Option<u64> {
    plan.as_ref()?.length().to_u64()
}
