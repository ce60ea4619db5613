//! Where the two ends of the search meet.

use super::large::{BlockId, ones};
use super::side::{Arrival, SMALL_MOVE_COST, Side};
use super::threads::both;
use crate::Budget;

/// The new blocks that each end must have before a second thread pays for looking them up.
const THREAD_BLOCKS: usize = 20_000;

/// A door that both ends have reached, with its key (its cost) from each.
#[derive(Clone, Copy)]
pub(super) struct Meeting {
    pub block: BlockId,
    pub door: usize,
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
    pub fn update(&mut self, sides: &[Side; 2], budget: &Budget) {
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

    /// The cheapest door that one `end` expects to reach, and that the other has a depth for.
    fn cheapest_meeting(&self, sides: &[Side; 2], end: usize) -> Option<Meeting> {
        let (own, other) = (&sides[end], &sides[1 - end]);
        let meeting = |key: u32, arrival: &Arrival| {
            let block = &own.store[arrival.block];
            let same = other.store.find(block.id)?;
            let theirs = other.store.row(same).as_flattened().get(..own.doors.placements.len())?;
            let (door, key) = if arrival.doors == 0 {
                let ours = own.store.row(arrival.block).as_flattened();
                let sums =
                    ours.iter().zip(theirs).map(|(&one, &other)| u16::from(one) + u16::from(other));
                let least = sums.clone().min()?;
                let door = sums.clone().position(|sum| sum == least)?;
                (door, block.first_key + SMALL_MOVE_COST * u32::from(ours[door]))
            } else {
                let doors = ones(arrival.doors).map(|bit| 64 * usize::from(arrival.word) + bit);
                (doors.min_by_key(|&door| theirs[door])?, key)
            };
            let mut keys =
                [other.store[same].first_key + SMALL_MOVE_COST * u32::from(theirs[door]); 2];
            keys[end] = key;
            Some(Meeting { block: block.id, door, keys })
        };
        let arrivals =
            own.expected().flat_map(|(key, bucket)| bucket.iter().map(move |one| (key, one)));
        let news = arrivals.filter(|(_, arrival)| arrival.doors != 0 || arrival.has_changed);
        let shared = news.filter(|(_, arrival)| self.is_shared[end][arrival.block as usize]);
        shared.filter_map(|(key, arrival)| meeting(key, arrival)).min_by_key(Meeting::cost)
    }
}
