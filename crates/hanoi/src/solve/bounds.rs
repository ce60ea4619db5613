//! Lower bounds that need no search of the whole puzzle.

use super::problem::Problem;
use super::search::{self, Bounds};
use crate::puzzle::PegSet;
use crate::{Budget, Peg};

/// The most groups of disks that are searched for a bound. More would take long and add little.
const GROUPS: usize = 8;

/// The least that each disk must move, largest first. For a classic tower they sum to 2n − 1.
pub(super) fn disk_by_disk<'a>(problem: &Problem<'a>) -> impl Iterator<Item = u64> + 'a {
    let hops: Vec<_> = Peg::first(problem.pegs()).map(|peg| problem.rules.hops_from(peg)).collect();
    // The pegs that larger disks must leave or reach, and for each start peg, those disks' goals.
    let (mut disturbed, mut goals) = (PegSet::default(), vec![PegSet::default(); problem.pegs()]);
    problem.start.iter().zip(problem.goal).rev().map(move |(&start, &goal)| {
        if start == goal {
            return if disturbed.has(start) { 2 } else { 0 };
        }
        // A disk that moved just once would be in the way of a larger one with the same journey.
        let least = if goals[start.index()].has(goal) { 2 } else { 1 };
        disturbed = disturbed.with(start).with(goal);
        goals[start.index()] = goals[start.index()].with(goal);
        hops[start.index()][goal.index()].map_or(least, |hops| least.max(hops as u64))
    })
}

/// The sum of what groups of disks need by themselves, since other disks only get in their way.
pub(super) fn group_by_group(problem: &Problem, budget: &Budget) -> u64 {
    let size = search::easy_disks(problem.rules);
    let mut singly = disk_by_disk(problem);
    let groups = problem.start.rchunks(size).zip(problem.goal.rchunks(size)).take(GROUPS);
    let grouped = groups.map(|(start, goal)| {
        let mut bounds = Bounds::default();
        search::shortest(&Problem::new(problem.rules, start, goal), budget, false, &mut bounds);
        bounds.lower.max(singly.by_ref().take(size).sum())
    });
    grouped.sum::<u64>() + singly.sum::<u64>()
}
