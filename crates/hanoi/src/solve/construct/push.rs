//! For one-way rules, where a tower has nowhere to wait: each disk goes home in turn, from the
//! largest down, and pushes smaller ones just far enough out of its way.

use crate::solve::plan::Plan;
use crate::solve::problem::Problem;
use crate::{Move, Peg};

/// The moves are kept as a list. This many take 12 MB, and cover 21 disks on four cyclic pegs.
const MOST_MOVES: usize = 1 << 19;

/// `None` if the solution is too long.
pub(super) fn plan(problem: &Problem) -> Option<Plan> {
    let (pegs, first_hops) = (problem.pegs(), problem.rules.first_hops());
    let hops: Vec<_> = Peg::first(pegs).map(|peg| problem.rules.hops_from(peg)).collect();
    let (mut places, mut stacks) = (problem.start.to_vec(), vec![Vec::new(); pegs]);
    (0..places.len()).rev().for_each(|disk| stacks[places[disk].index()].push(disk));
    // Disks with the pegs that they are bound for. The last one goes first.
    let mut errands: Vec<_> = problem.goal.iter().copied().enumerate().collect();
    let mut moves = Vec::new();
    while let Some(&(disk, target)) = errands.last() {
        let from = places[disk];
        if from == target {
            errands.pop();
            continue;
        }
        let to = first_hops[from.index() * pegs + target.index()];
        let largest_above = |peg: Peg| {
            let stack = &stacks[peg.index()];
            stack.get(stack.partition_point(|&other| other >= disk)).copied()
        };
        if let Some(obstacle) = largest_above(from).max(largest_above(to)) {
            let aside = Peg::first(pegs).filter(|&peg| peg != from && peg != to);
            let nearest = aside.min_by_key(|peg| hops[places[obstacle].index()][peg.index()])?;
            errands.push((obstacle, nearest));
        } else if moves.len() == MOST_MOVES {
            return None;
        } else {
            stacks[from.index()].pop();
            stacks[to.index()].push(disk);
            places[disk] = to;
            moves.push(Move::new(disk + 1, from, to));
        }
    }
    Some(Plan::of_moves(moves))
}
