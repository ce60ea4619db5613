//! One end of the search: Dijkstra's algorithm on blocks, a key at a time.
//!
//! A move costs 2 plus its change of potential, which is never negative. A small disk's move always
//! costs 2, so the positions that those reach are not stored: two keys after a block has grown,
//! they are the neighbours of all that it has.

use std::collections::VecDeque;

use super::bits::Bits;
use super::blocks::{BlockId, Blocks, Direction, State};
use super::machine::{prefetch, vectorised};
use super::potential::Potential;
use super::store::{Store, grow};
use super::twins::Twins;
use crate::Budget;
use crate::solve::budget::{Progress, Stop};

/// Large moves that are looked up together, so that their cache misses overlap.
const BATCH: usize = 64;
/// How many arrivals ahead a block is asked into the cache.
const LOOKAHEAD: usize = 12;
/// Blocks to expand between two looks at the memory, and between two reports.
const CHECK_EVERY: usize = 1 << 9;
const REPORT_EVERY: usize = 1 << 14;
/// Where moves can be taken back, they cost 0 to 4.
const NEAR_BUCKETS: usize = 5;
pub(super) const SMALL_MOVE_COST: u32 = 2;

/// Positions that reach a block at some key.
#[derive(Clone, Copy)]
pub(super) struct Arrival<B: Bits> {
    pub block: u32,
    /// The pair of pegs whose door they come through; `None` for the block's own small moves.
    pub pair: Option<u16>,
    pub positions: B::Packed,
}

/// A large move on its way to a bucket.
struct Crossing<B: Bits> {
    arrival: Arrival<B>,
    /// The block that it leads to, and the one that is kept in its place.
    ids: [BlockId; 2],
    source: u32,
    page: u32,
}

pub(super) struct Side<'a, B: Bits> {
    pub blocks: &'a Blocks<B>,
    pub twins: &'a Twins<B>,
    pub root: State,
    pub store: Store<B>,
    /// By key, from the next one on.
    buckets: VecDeque<Vec<Arrival<B>>>,
    pub next_key: u32,
    crossings: Vec<Crossing<B>>,
    potential: &'a Potential<B>,
    /// From the goal, the potential counts the other way.
    sign: i32,
}

impl<'a, B: Bits> Side<'a, B> {
    pub fn new(
        blocks: &'a Blocks<B>,
        twins: &'a Twins<B>,
        potential: &'a Potential<B>,
        root: State,
        direction: Direction,
    ) -> Self {
        let mut side = Self {
            blocks,
            twins,
            root,
            store: Store::new(root.block, blocks.all),
            buckets: VecDeque::from(vec![Vec::new(); NEAR_BUCKETS]),
            next_key: 0,
            crossings: Vec::new(),
            potential,
            sign: if direction == Direction::Forward { 1 } else { -1 },
        };
        side.settle(0, B::only(root.member), B::EMPTY);
        side.cross();
        side
    }

    /// Settles every position with the next key, unless that takes more than `allowance` bytes.
    pub fn advance(
        &mut self,
        allowance: usize,
        budget: &Budget,
        progress: Progress,
    ) -> Result<(), Stop> {
        // Looking a block up in a large store takes longer than in a table.
        let work = 3 * self.blocks.work();
        let (mut arrivals, mut expanded) = (std::mem::take(&mut self.buckets[0]), 0);
        // Sorting them takes as much again.
        let held = (arrivals.capacity() + arrivals.len()) * size_of::<Arrival<B>>();
        let allowance = allowance.checked_sub(held).ok_or(Stop::Memory)?;
        while !arrivals.is_empty() {
            // Those for one block come together, and blocks are read in the order of memory.
            radsort::sort_by_key(&mut arrivals, |arrival| arrival.block);
            vectorised(
                budget,
                #[inline(always)]
                || {
                    let mut ahead = arrivals.iter().skip(LOOKAHEAD);
                    for same in arrivals.chunk_by(|one, next| one.block == next.block) {
                        if let Some(later) = ahead.nth(same.len() - 1) {
                            prefetch(self.store.seen(later.block));
                        }
                        self.receive(same);
                        expanded += 1;
                        if expanded % CHECK_EVERY == 0 && self.bytes() > allowance {
                            return Err(Stop::Memory);
                        }
                        if expanded % REPORT_EVERY == 0 {
                            budget.report(progress)?;
                            budget.spend(REPORT_EVERY * work)?;
                        }
                        if self.crossings.len() >= BATCH {
                            self.cross();
                        }
                    }
                    self.cross();
                    Ok(())
                },
            )?;
            // Moves that cost nothing have filled the bucket again.
            arrivals.clear();
            arrivals.append(&mut self.buckets[0]);
        }
        self.buckets.pop_front();
        if self.buckets.len() < NEAR_BUCKETS {
            // The spent bucket keeps its memory for a key that is about to be used.
            self.buckets.push_back(arrivals);
        }
        self.next_key += 1;
        budget.spend((expanded % REPORT_EVERY + 32) * work)
    }

    /// Takes in all that arrives at one block.
    #[inline(always)]
    fn receive(&mut self, arrivals: &[Arrival<B>]) {
        let (block, mut crossed, mut has_grown) = (arrivals[0].block, B::EMPTY, false);
        if self.store[block].is_full() {
            return;
        }
        for arrival in arrivals {
            match arrival.pair {
                Some(pair) => self.blocks.pairs[usize::from(pair)]
                    .door
                    .unpack(&arrival.positions, &mut crossed),
                None => has_grown = true,
            }
        }
        let set = match has_grown {
            true => crossed.or(self.blocks.small_moves(*self.store.seen(block))),
            false => crossed,
        };
        // Their only large move is the one back.
        self.settle(block, set, crossed.and(self.blocks.crowded));
    }

    /// Settles those positions that are new, and lists their large moves unless they are `idle`.
    #[cfg_attr(target_arch = "x86_64", inline(always))]
    fn settle(&mut self, source: u32, set: B, idle: B) {
        let (blocks, id) = (self.blocks, self.store[source].id);
        let set = self.twins.completed(blocks, id, set).without(*self.store.seen(source));
        if set.is_empty() {
            return;
        }
        self.store.see(source, set);
        self.store[source].first_key = self.store[source].first_key.min(self.next_key);
        let arrival = Arrival { block: source, pair: None, positions: B::Packed::default() };
        grow(&mut self.buckets[SMALL_MOVE_COST as usize]).push(arrival);
        self.twins.large_moves(
            blocks,
            id,
            set.without(idle),
            #[inline(always)]
            |ids, pair, set| {
                let positions = blocks.pairs[pair].door.pack(&set);
                let arrival = Arrival { block: 0, pair: Some(pair as u16), positions };
                self.crossings.push(Crossing { arrival, ids, source, page: 0 });
            },
        );
    }

    /// Puts the listed moves in their buckets. Each stage asks for the memory of the next.
    #[cfg_attr(target_arch = "x86_64", inline(always))]
    fn cross(&mut self) {
        let Self { store, buckets, crossings, blocks, .. } = self;
        for crossing in crossings.iter_mut() {
            crossing.page = store.page_near(crossing.source, crossing.ids[1]);
        }
        for Crossing { arrival, ids: [reached, kept], source, page } in crossings.iter_mut() {
            arrival.block = store.on_page(*page, *kept).unwrap_or_else(|| {
                let source = &store[*source];
                let change = self.potential.change(blocks, source.id, *reached);
                store.add(*kept, *page, source.offset + self.sign * change)
            });
            prefetch(&store[arrival.block]);
        }
        for crossing in crossings.iter() {
            prefetch(store.seen(crossing.arrival.block));
        }
        for Crossing { arrival, source, .. } in crossings.drain(..) {
            let (block, pair) = (&store[arrival.block], arrival.pair.unwrap_or(0));
            if !blocks.pairs[usize::from(pair)]
                .door
                .is_within(&arrival.positions, store.seen(arrival.block))
            {
                let cost = (2 + block.offset - store[source].offset) as usize;
                if cost >= buckets.len() {
                    buckets.resize_with(cost + 1, Vec::new);
                }
                grow(&mut buckets[cost]).push(arrival);
            }
        }
    }

    /// All that is still to arrive, with its key.
    pub fn expected(&self) -> impl Iterator<Item = (u32, &Vec<Arrival<B>>)> {
        (self.next_key..).zip(&self.buckets)
    }

    /// The arrivals of the next two rounds. Under some rules every other round is empty.
    pub fn workload(&self) -> usize {
        self.buckets[0].len() + self.buckets[1].len()
    }

    pub fn bytes(&self) -> usize {
        let arrivals = self.buckets.iter().map(Vec::capacity).sum::<usize>();
        self.store.bytes() + arrivals * size_of::<Arrival<B>>()
    }
}
