//! The search from both ends, and when it may stop. `docs/search.md` has the proof.

use super::bits::Bits;
use super::blocks::{Blocks, Direction, State};
use super::machine::both;
use super::potential::Potential;
use super::side::Side;
use super::trace::path_from_root;
use super::{Bounds, Problem};
use crate::solve::budget::{Progress, Stop};
use crate::{Budget, Move, Peg};

/// A round with fewer entries ends before a second thread would start.
const THREAD_ENTRIES: usize = 1000;

/// A position that both ends have reached, with its key from each.
#[derive(Clone, Copy)]
struct Meeting {
    state: State,
    keys: [u32; 2],
}

impl Meeting {
    fn cost(&self) -> u32 {
        self.keys[0] + self.keys[1]
    }
}

/// A shortest solution, with tables of at most `table_disks`. It raises the lower bound.
pub(super) fn run<B: Bits>(
    problem: &Problem,
    table_disks: usize,
    budget: &Budget,
    bounds: &mut Bounds,
) -> Result<Vec<Move>, Stop> {
    let blocks =
        |direction| Blocks::<B>::new(problem.rules, problem.disks(), direction).ok_or(Stop::Memory);
    let (forward, backward) = (blocks(Direction::Forward)?, blocks(Direction::Backward)?);
    let potential = Potential::new(problem, &forward, table_disks, budget, bounds.lower)?;
    let mut sides = [
        Side::new(&forward, &potential, forward.state(problem.start), Direction::Forward),
        Side::new(&backward, &potential, backward.state(problem.goal), Direction::Backward),
    ];
    let mut overlap = Overlap::default();
    let mut best: Option<Meeting> = None;
    let Meeting { state, keys } = loop {
        // Every way that costs less than twice this has been found.
        let radius = sides[0].next_key;
        if let Some(best) = best.filter(|best| best.cost() <= 2 * radius) {
            break best;
        }
        bounds.lower = bounds.lower.max((potential.estimate() + radius).into());
        if bounds.have_met() {
            return Err(Stop::NothingShorter);
        }
        let bytes = sides.each_ref().map(Side::bytes);
        let progress =
            Progress { lower_bound: bounds.lower, memory: potential.bytes() + bytes[0] + bytes[1] };
        budget.report(progress)?;
        // Each end gets half of what is left, so that the outcome does not depend on timing.
        // A tenth is for what the allocator keeps.
        let share = (budget.memory / 10 * 9).checked_sub(progress.memory).ok_or(Stop::Memory)? / 2;
        let is_long = sides.iter().all(|side| side.workload() > THREAD_ENTRIES);
        let [one, other] = both(budget, is_long, sides.each_mut(), |side| {
            side.advance(side.bytes() + share, budget, progress)
        });
        one.and(other)?;

        overlap.update(&sides, budget, is_long);
        if overlap.exists {
            let below = best.map_or(u32::MAX, |best| best.cost());
            let found =
                both(budget, is_long, [0, 1], |end| overlap.cheapest_meeting(&sides, end, below));
            best = found.into_iter().flatten().min_by_key(Meeting::cost).or(best);
        }
    };
    let jobs = [(&sides[0], &backward, keys[0]), (&sides[1], &forward, keys[1])];
    let is_long = sides[0].store.len() as usize > 10 * THREAD_ENTRIES;
    let [first, second] = both(budget, is_long, jobs, |(side, reverse, key)| {
        path_from_root(side, reverse, state, key)
    });
    let states: Vec<State> = first.into_iter().chain(second.into_iter().rev().skip(1)).collect();
    Ok(states
        .windows(2)
        .map(|pair| move_between(forward.pegs_of(pair[0]), forward.pegs_of(pair[1])))
        .collect())
}

fn move_between(before: impl Iterator<Item = Peg>, after: impl Iterator<Item = Peg>) -> Move {
    let mut moves =
        (1..).zip(before.zip(after)).map(|(disk, (from, to))| Move::new(disk, from, to));
    moves.find(|step| step.from != step.to).expect("neighbours differ in one disk")
}

/// The blocks that both ends have. Only there can they meet.
#[derive(Default)]
struct Overlap {
    /// For each end, by the block's index.
    is_shared: [Vec<bool>; 2],
    exists: bool,
}

impl Overlap {
    fn update<B: Bits>(&mut self, sides: &[Side<B>; 2], budget: &Budget, is_long: bool) {
        let twins = both(budget, is_long, [0, 1], |end| {
            let (own, other) = (&sides[end].store, &sides[1 - end].store);
            let new = self.is_shared[end].len() as u32..own.len();
            new.filter_map(|index| Some((index, other.find(own[index].id)?))).collect::<Vec<_>>()
        });
        for (flags, side) in self.is_shared.iter_mut().zip(sides) {
            flags.resize(side.store.len() as usize, false);
        }
        for (end, twins) in twins.into_iter().enumerate() {
            for (own, other) in twins {
                self.is_shared[end][own as usize] = true;
                self.is_shared[1 - end][other as usize] = true;
                self.exists = true;
            }
        }
    }

    /// The position with the least key from one `end` that the other end has settled.
    ///
    /// The other end's key is taken to be its latest, which is exact when a meeting is first seen
    /// and too high later on.
    fn cheapest_meeting<B: Bits>(
        &self,
        sides: &[Side<B>; 2],
        end: usize,
        below: u32,
    ) -> Option<Meeting> {
        let (own, other) = (&sides[end], &sides[1 - end]);
        let other_key = other.next_key - 1;
        own.keyed().take_while(|(key, _)| key + other_key < below).find_map(|(key, entries)| {
            entries.iter().filter(|entry| self.is_shared[end][entry.block as usize]).find_map(
                |entry| {
                    let block = own.store[entry.block].id;
                    let member = entry
                        .set
                        .and(other.store[other.store.find(block)?].seen)
                        .members()
                        .next()?;
                    let keys = if end == 0 { [key, other_key] } else { [other_key, key] };
                    Some(Meeting { state: State { block, member }, keys })
                },
            )
        })
    }
}
