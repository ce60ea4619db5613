//! One end of the search: Dijkstra's algorithm on blocks, a key at a time.
//!
//! A move costs 2 plus its change of potential, which is never negative.

use std::collections::VecDeque;

use super::bits::Bits;
use super::blocks::{Blocks, Direction, State};
use super::machine::vectorised;
use super::potential::Potential;
use super::store::Store;
use crate::Budget;
use crate::solve::budget::{Progress, Stop};

/// Entries to expand between two looks at the budget.
const STRIDE: usize = 256;

/// Some positions of one block.
#[derive(Clone, Copy)]
pub(super) struct Entry<B> {
    pub set: B,
    pub block: u32,
}

pub(super) struct Side<'a, B> {
    pub blocks: &'a Blocks<B>,
    pub root: State,
    pub store: Store<B>,
    /// The positions that the last round settled, whose key is `next_key - 1`.
    pub settled: Vec<Entry<B>>,
    /// Positions that were reached, by key from `next_key` up.
    pub open: VecDeque<Vec<Entry<B>>>,
    pub next_key: u32,
    potential: &'a Potential<B>,
    /// From the goal, the potential counts the other way.
    sign: i32,
}

impl<'a, B: Bits> Side<'a, B> {
    pub fn new(blocks: &'a Blocks<B>, potential: &'a Potential<B>, root: State, direction: Direction) -> Self {
        let open = [vec![Entry { set: B::only(root.member), block: 0 }], Vec::new(), Vec::new()].into();
        let sign = if direction == Direction::Forward { 1 } else { -1 };
        Self { blocks, root, store: Store::new(root.block), settled: Vec::new(), open, next_key: 0, potential, sign }
    }

    /// Settles every position with the next key, unless that takes more than `allowance` bytes.
    pub fn advance(&mut self, allowance: usize, budget: &Budget, progress: Progress) -> Result<(), Stop> {
        self.settled.clear();
        vectorised(budget, #[inline(always)] || {
            // Moves that cost nothing refill the first bucket.
            while !self.open[0].is_empty() {
                let first = self.settled.len();
                self.settle();
                for index in first..self.settled.len() {
                    self.expand(self.settled[index]);
                    if index % STRIDE == STRIDE - 1 && self.bytes() > allowance {
                        return Err(Stop::Memory);
                    }
                    if index % (64 * STRIDE) == 64 * STRIDE - 1 {
                        budget.report(progress)?;
                    }
                }
            }
            Ok(())
        })?;
        // The empty bucket keeps its memory for a key that is about to be used.
        let empty = self.open.pop_front().unwrap_or_default();
        if self.open.len() < 5 {
            self.open.push_back(empty);
        }
        self.next_key += 1;
        Ok(())
    }

    /// Moves the new positions in the first bucket to `settled`, in one entry a block.
    #[inline(always)]
    fn settle(&mut self) {
        let first = self.settled.len();
        for Entry { set, block: index } in self.open[0].drain(..) {
            let block = &mut self.store[index];
            let set = set.without(block.seen);
            if set.is_empty() {
                continue;
            }
            block.seen = block.seen.or(set);
            block.first_key = block.first_key.min(self.next_key);
            match self.settled.get_mut(block.slot as usize) {
                Some(entry) if entry.block == index && block.slot as usize >= first => entry.set = entry.set.or(set),
                _ => {
                    block.slot = self.settled.len() as u32;
                    self.settled.push(Entry { set, block: index });
                }
            }
        }
    }

    #[inline(always)]
    fn expand(&mut self, Entry { set, block: index }: Entry<B>) {
        let (blocks, block) = (self.blocks, &self.store[index]);
        let (id, offset) = (block.id, block.offset);
        let inside = blocks.small_moves(set).without(block.seen);
        if !inside.is_empty() {
            self.open[2].push(Entry { set: inside, block: index });
        }
        blocks.large_moves(id, set, #[inline(always)] |to, set| {
            let new_offset = || offset + self.sign * self.potential.change(blocks, id, to);
            let target = self.store.neighbour(index, to, new_offset);
            let block = &self.store[target];
            let (set, cost) = (set.without(block.seen), (2 + block.offset - offset) as usize);
            if !set.is_empty() {
                if cost >= self.open.len() {
                    self.open.resize_with(cost + 1, Vec::new);
                }
                self.open[cost].push(Entry { set, block: target });
            }
        });
    }

    /// Everything that has a key, from the last round's onward.
    pub fn keyed(&self) -> impl Iterator<Item = (u32, &Vec<Entry<B>>)> {
        (self.next_key - 1..).zip(std::iter::once(&self.settled).chain(&self.open))
    }

    pub fn bytes(&self) -> usize {
        let entries = self.open.iter().map(Vec::capacity).sum::<usize>() + self.settled.capacity();
        self.store.bytes() + entries * size_of::<Entry<B>>()
    }
}
