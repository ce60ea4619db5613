//! Where the two ends of the search meet.

use super::bits::Bits;
use super::blocks::State;
use super::side::{Arrival, SMALL_MOVE_COST, Side};
use super::threads::both;
use crate::Budget;

/// Fewer new blocks are looked up before a second thread would start.
const THREAD_BLOCKS: usize = 20_000;

/// A position that both ends have reached, with its key from each.
#[derive(Clone, Copy)]
pub(super) struct Meeting {
    pub state: State,
    pub keys: [u32; 2],
}

impl Meeting {
    pub fn cost(&self) -> u32 {
        self.keys[0] + self.keys[1]
    }
}

/// The blocks that both ends have, since only there can they meet.
#[derive(Default)]
pub(super) struct Overlap {
    /// For each end, by the block's index.
    is_shared: [Vec<bool>; 2],
    exists: bool,
    /// The cheapest meeting so far.
    pub best: Option<Meeting>,
}

impl Overlap {
    /// Looks for meetings, which it must do after every round.
    pub fn update<B: Bits>(&mut self, sides: &[Side<B>; 2], budget: &Budget) {
        let new = |end: usize| self.is_shared[end].len() as u32..sides[end].store.len();
        let is_long = new(0).len().min(new(1).len()) > THREAD_BLOCKS;
        let shared = both(budget, is_long, [0, 1], |end| {
            let (own, other) = (&sides[end].store, &sides[1 - end].store);
            new(end)
                .filter_map(|index| Some((index, other.find(own[index].id)?)))
                .collect::<Vec<_>>()
        });
        for (flags, side) in self.is_shared.iter_mut().zip(sides) {
            flags.resize(side.store.len() as usize, false);
        }
        for (end, shared) in shared.into_iter().enumerate() {
            for (own, other) in shared {
                self.is_shared[end][own as usize] = true;
                self.is_shared[1 - end][other as usize] = true;
                self.exists = true;
            }
        }
        if self.exists {
            let found = both(budget, is_long, [0, 1], |end| self.cheapest_meeting(sides, end));
            self.best =
                self.best.into_iter().chain(found.into_iter().flatten()).min_by_key(Meeting::cost);
        }
    }

    /// The position with the least key from one `end` that the other end has settled.
    ///
    /// The other end's key is taken to be its latest, which is exact when a meeting is first seen
    /// and too high later on. So is a key of its own end for all but a block's newest positions.
    fn cheapest_meeting<B: Bits>(&self, sides: &[Side<B>; 2], end: usize) -> Option<Meeting> {
        let (own, other) = (&sides[end], &sides[1 - end]);
        let meeting = |key: u32, arrival: &Arrival<B>| {
            let (block, seen) = (&own.store[arrival.block], *own.store.seen(arrival.block));
            let settled = *other.store.seen(other.store.find(block.id)?);
            let within = |set: B, key: u32| Some((set.and(settled).members().next()?, key));
            let (member, key) = match arrival.pair {
                Some(pair) => {
                    let mut set = B::EMPTY;
                    own.blocks.pairs[usize::from(pair)].door.unpack(&arrival.positions, &mut set);
                    within(set, key)
                }
                None => within(seen, key - SMALL_MOVE_COST)
                    .or_else(|| within(own.blocks.small_moves(seen), key)),
            }?;
            let mut keys = [other.next_key - 1; 2];
            keys[end] = key;
            Some(Meeting { state: State { block: block.id, member }, keys })
        };
        let arrivals =
            own.expected().flat_map(|(key, bucket)| bucket.iter().map(move |one| (key, one)));
        let shared = arrivals.filter(|(_, arrival)| self.is_shared[end][arrival.block as usize]);
        shared.filter_map(|(key, arrival)| meeting(key, arrival)).min_by_key(Meeting::cost)
    }
}
