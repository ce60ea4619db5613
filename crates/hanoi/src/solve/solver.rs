//! A puzzle that no theorem settles: what to search, what to construct, and in which order.

use num_traits::ToPrimitive;

use super::construct::{self, Splits};
use super::plan::Plan;
use super::problem::Problem;
use super::search::{self, Bounds};
use super::{bounds, theorems};
use crate::puzzle::PegSet;
use crate::{Budget, Peg};

/// The best plan within the budget, and a lower bound on any.
pub(super) fn best_plan(problem: &Problem, budget: &Budget) -> Option<(Plan, u64)> {
    let parts = budget.for_parts(bounds::disk_by_disk(problem).sum());
    let mut solver =
        Solver { budget: budget.clone(), splits: Splits::new(Some(parts.clone())), parts };
    let (plan, bounds) = solver.attempt(problem, true, None);
    // Done if proven, if only a proof was wanted, or for a classic tower too tall to search.
    if bounds.have_met() || budget.wants_proof_only() || !solver.searches(problem) {
        return Some((plan?, bounds.lower));
    }
    let lower = bounds.lower.max(bounds::group_by_group(problem, &solver.parts));
    match problem.classic_tower() {
        Some(_) => Some((plan?, lower)),
        None => Some((solver.with_fewer_pegs(problem, plan?), lower)),
    }
}

struct Solver {
    budget: Budget,
    /// The budget for constructions.
    parts: Budget,
    splits: Splits,
}

impl Solver {
    fn searches(&self, problem: &Problem) -> bool {
        let budget = &self.budget;
        budget.prove || problem.classic_tower().is_none() || !search::is_hopeless(problem, budget)
    }

    fn construct(&mut self, problem: &Problem) -> Option<Plan> {
        let is_wanted = !self.budget.wants_proof_only();
        is_wanted.then(|| construct::plan(problem, &self.parts, &mut self.splits))
    }

    /// Searches, and constructs a plan where that fails. It gives up once no solution can have fewer
    /// moves than `to_beat`; the bounds have then met, as they have for a shortest plan.
    fn attempt(
        &mut self,
        problem: &Problem,
        has_hope: bool,
        to_beat: Option<u64>,
    ) -> (Option<Plan>, Bounds) {
        let tower = problem.classic_tower();
        // With this many pegs the search is slow to find a solution, but quick to prove one.
        let plans_first = problem.pegs() > 6;
        let known = match tower {
            Some((from, to)) => {
                Some(Plan::frame_stewart(problem.disks(), problem.pegs(), from, to))
            }
            None => plans_first.then(|| self.construct(problem)).flatten(),
        };
        let least =
            |plan: &Option<Plan>| plan.as_ref().and_then(length).into_iter().chain(to_beat).min();
        let mut bounds =
            Bounds { lower: bounds::disk_by_disk(problem).sum(), upper: least(&known) };
        let budget = &self.budget;
        let is_thorough =
            budget.prove || (has_hope && tower.is_none() && !search::is_hopeless(problem, budget));
        let found = self
            .searches(problem)
            .then(|| search::shortest(problem, budget, is_thorough, &mut bounds));
        let plan = found.flatten().map(Plan::of_moves).or(known);
        let plan = plan.or_else(|| (!bounds.have_met()).then(|| self.construct(problem))?);
        bounds.upper = least(&plan);
        (plan, bounds)
    }

    /// The best of `plan` and of those that leave out unused pegs, counted from the last. So pegs
    /// that are added after a puzzle's own do not make its solution longer.
    fn with_fewer_pegs(mut self, problem: &Problem, mut plan: Plan) -> Plan {
        self.budget.prove = false;
        let fewer = |&pegs: &PegSet| {
            Some(pegs.without(problem.spare_peg(pegs)?)).filter(|left| left.len() >= 3)
        };
        let sets: Vec<_> = std::iter::successors(fewer(&problem.all_pegs()), fewer).collect();
        // More pegs make a search longer, so once one has failed, the larger sets get only a quick try.
        let mut has_hope = true;
        for pegs in sets.into_iter().rev() {
            let ranks = |end: &[Peg]| end.iter().map(|&peg| pegs.rank(peg)).collect::<Vec<_>>();
            let (rules, start, goal) =
                (problem.rules.among(pegs), ranks(problem.start), ranks(problem.goal));
            let part = Problem::new(&rules, &start, &goal);
            let found = theorems::plan(&part).or_else(|| {
                self.parts.spend(0).ok()?;
                let (found, bounds) = self.attempt(&part, has_hope, length(&plan));
                has_hope &= bounds.have_met();
                found
            });
            if let Some(found) = found.filter(|found| found.length() < plan.length()) {
                plan = found.spread_over(pegs);
            }
        }
        plan
    }
}

fn length(plan: &Plan) -> Option<u64> {
    plan.length().to_u64()
}
