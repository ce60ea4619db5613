//! Shortens a solution by solving parts of it exactly.

use crate::puzzle::PegSet;
use crate::solve::problem::Problem;
use crate::solve::search::{self, Bounds};
use crate::{Budget, Move, Peg};

/// Limits that keep polishing quick: nanoseconds of rerouting, and stretches to search at each end.
pub(super) const REROUTING_WORK: usize = 300_000_000;
const STRETCHES: usize = 8;

pub(super) fn shorten(problem: &Problem, moves: Vec<Move>, budget: &Budget) -> Vec<Move> {
    // The work is shared out, since the solver polishes one more plan for each unused peg it drops.
    let work = REROUTING_WORK / (1 + problem.pegs() - problem.used_pegs().len());
    let reroute = |moves| reroute_all(problem, moves, 1, &mut { work }, budget);
    let moves = reroute(moves);
    if problem.pegs() > 6 { moves } else { reroute(search_stretches(problem, &moves, budget)) }
}

/// Replaces the first and last stretches in which only small disks move by shortest ones.
fn search_stretches(problem: &Problem, moves: &[Move], budget: &Budget) -> Vec<Move> {
    let small = search::easy_disks(problem.rules).min(problem.disks());
    let stretches: Vec<_> =
        moves.chunk_by(|one, next| (one.disk <= small) == (next.disk <= small)).collect();
    let (mut shortened, mut after) = (Vec::new(), problem.start.to_vec());
    for (index, &stretch) in stretches.iter().enumerate() {
        let before = after.clone();
        stretch.iter().for_each(|step| after[step.disk - 1] = step.to);
        let is_chosen =
            stretch[0].disk <= small && index.min(stretches.len() - 1 - index) < STRETCHES;
        let mut bounds = Bounds { lower: 0, upper: Some(stretch.len() as u64) };
        let part = Problem::new(problem.rules, &before, &after);
        let better =
            is_chosen.then(|| search::shortest(&part, budget, true, &mut bounds)).flatten();
        shortened.extend(better.as_deref().unwrap_or(stretch));
    }
    shortened
}

/// Reroutes each disk from `smallest` up, until that gains nothing or no `work` is left. `moves`
/// must have no move of a smaller disk.
pub(super) fn reroute_all(
    problem: &Problem,
    mut moves: Vec<Move>,
    smallest: usize,
    work: &mut usize,
    budget: &Budget,
) -> Vec<Move> {
    loop {
        let (before, disks) = (moves.len(), smallest..=problem.disks());
        for disk in disks.clone().rev().chain(disks) {
            let steps = 3 * (moves.len() * problem.pegs() + disk - smallest);
            *work = work.saturating_sub(steps);
            if *work == 0 || budget.spend(steps).is_err() {
                return moves;
            }
            moves = reroute(problem, &moves, smallest, disk);
        }
        if moves.len() == before {
            return moves;
        }
    }
}

/// A move of the disk that is being rerouted.
struct Hop {
    step: Move,
    /// How many of the other disks' moves come before it.
    time: usize,
    earlier: Option<usize>,
}

/// The same moves of all other disks, with the fewest moves of `disk` between them.
fn reroute(problem: &Problem, moves: &[Move], smallest: usize, disk: usize) -> Vec<Move> {
    let mut others: Vec<_> = moves.iter().filter(|step| step.disk != disk).collect();
    let mut smaller = vec![0usize; problem.pegs()];
    problem.start[smallest - 1..disk - 1].iter().for_each(|peg| smaller[peg.index()] += 1);
    // For each peg that the disk can be on by now: the fewest hops, and the last of them.
    let mut best: Vec<Option<(usize, Option<usize>)>> = vec![None; problem.pegs()];
    best[problem.start[disk - 1].index()] = Some((0, None));
    let mut free: PegSet =
        Peg::first(problem.pegs()).filter(|peg| smaller[peg.index()] == 0).collect();
    // The pegs whose routes may have changed since the last of the others' moves.
    let (mut hops, mut changed) = (Vec::new(), problem.all_pegs());
    for time in 0..=others.len() {
        while let Some(peg) = (changed & free).iter().next() {
            changed = changed.without(peg);
            let inward = free.iter().map(|from| (from, peg));
            for (from, to) in inward.chain(free.iter().map(|to| (peg, to))) {
                if let Some((count, earlier)) = best[from.index()]
                    && best[to.index()].is_none_or(|(known, _)| count + 1 < known)
                    && problem.rules.allows(from, to)
                {
                    best[to.index()] = Some((count + 1, Some(hops.len())));
                    hops.push(Hop { step: Move::new(disk, from, to), time, earlier });
                    changed = if to == peg { changed } else { changed.with(to) };
                }
            }
        }
        let Some(&&Move { disk: other, from, to }) = others.get(time) else { break };
        changed = changed.with(from).with(to);
        if other < disk {
            smaller[from.index()] -= 1;
            smaller[to.index()] += 1;
            free = if smaller[from.index()] == 0 { free.with(from) } else { free }.without(to);
        } else {
            (best[from.index()], best[to.index()]) = (None, None);
        }
    }
    let (_, last) = best[problem.goal[disk - 1].index()].expect("the old route is still open");
    let mut rerouted = Vec::<Move>::new();
    for hop in std::iter::successors(last, |&hop| hops[hop].earlier).map(|hop| &hops[hop]) {
        rerouted.extend(others.drain(hop.time..).rev().chain([&hop.step]));
    }
    others.into_iter().copied().chain(rerouted.into_iter().rev()).collect()
}
