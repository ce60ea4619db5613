//! One end of the search: Dijkstra's algorithm on doors. A door's *key* is its cost from this end.
//!
//! A move costs 2 plus its change of potential, which is never negative, so a small disk's move
//! always costs 2. Entering a block by one door tells at once when each other door is reached. The
//! block is then visited at every second key, to leave by the doors that are due.

use super::doors::{DoorSet, Doors, Gate, at, beyond, lower, unrolled};
use super::large::{BlockId, Direction, Large, ones};
use super::machine::{prefetch, vectorised};
use super::potential::Potential;
use super::store::{Store, grow};
use super::twins::Twins;
use crate::puzzle::PegSet;
use crate::solve::budget::{Progress, Stop};
use crate::{Budget, Peg};

/// Large moves that are looked up together, so that their cache misses overlap.
const BATCH: usize = 64;
/// How many arrivals ahead a block's row is prefetched.
const LOOKAHEAD: usize = 12;
/// Blocks to expand between two looks at the memory, and between two reports.
const CHECK_EVERY: usize = 1 << 9;
const REPORT_EVERY: usize = 1 << 14;
/// The least number of buckets. Under reversible rules a move costs 0 to 4, so five are enough.
const NEAR_BUCKETS: usize = 5;
pub(super) const SMALL_MOVE_COST: u32 = 2;

/// A queue entry: the doors of one word by which a block is entered. With no doors, it is a revisit.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub block: u32,
    pub word: u8,
    pub doors: u64,
    /// For a revisit: whether the previous visit lowered a depth.
    pub has_changed: bool,
}

/// A large move on its way to a bucket.
struct Crossing {
    arrival: Arrival,
    /// The block that it leads to, and the equivalent block that is stored instead (see [`Twins`]).
    ids: [BlockId; 2],
    source: u32,
    page: u32,
}

/// What both ends have in common.
pub(super) struct Ground {
    pub large: Large,
    pub twins: Twins,
    pub potential: Potential,
    /// Whether to ask for huge pages.
    pub huge: bool,
}

pub(super) struct Side<'a> {
    pub ground: &'a Ground,
    pub doors: &'a Doors,
    pub store: Store,
    /// The priority queue: `buckets[i]` has the arrivals with the key `next_key + i`.
    buckets: Vec<Vec<Arrival>>,
    pub next_key: u32,
    crossings: Vec<Crossing>,
    /// 1 from the start and -1 from the goal, where the potential counts the other way.
    sign: i32,
}

impl<'a> Side<'a> {
    pub fn new(ground: &'a Ground, doors: &'a Doors, root: &[Peg], direction: Direction) -> Self {
        let (block, small) = ground.large.split(root);
        let mut store = Store::new(block, doors.words, ground.huge);
        store.open(0, 0).1.copy_from_slice(doors.from(small));
        let mut buckets = vec![Vec::new(); NEAR_BUCKETS];
        buckets[0].push(Arrival { block: 0, word: 0, doors: 0, has_changed: true });
        let sign = if direction == Direction::Forward { 1 } else { -1 };
        Self { ground, doors, store, buckets, next_key: 0, crossings: Vec::new(), sign }
    }

    /// Settles every position with the next key, unless that takes more than `allowance` bytes.
    pub fn advance(
        &mut self,
        allowance: usize,
        budget: &Budget,
        progress: Progress,
    ) -> Result<(), Stop> {
        // About how many nanoseconds a visit takes.
        let work = 100 + 16 * self.doors.words + 8 * self.doors.gates.len();
        let (mut arrivals, mut expanded) = (std::mem::take(&mut self.buckets[0]), 0);
        // Sorting them takes as much again.
        let held = (arrivals.capacity() + arrivals.len()) * size_of::<Arrival>();
        let allowance = allowance.checked_sub(held).ok_or(Stop::Memory)?;
        while !arrivals.is_empty() {
            // Groups the arrivals by block, and makes the blocks be read in memory order.
            radsort::sort_by_key(&mut arrivals, |arrival| arrival.block);
            vectorised(
                budget,
                #[inline(always)]
                || {
                    let mut ahead = arrivals.iter().skip(LOOKAHEAD);
                    for same in arrivals.chunk_by(|one, next| one.block == next.block) {
                        if let Some(later) = ahead.nth(same.len() - 1) {
                            self.store.row(later.block).iter().for_each(prefetch);
                        }
                        unrolled(
                            self.doors.words,
                            #[inline(always)]
                            |words| self.visit(same, words),
                        );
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
        self.buckets.remove(0);
        if self.buckets.len() < NEAR_BUCKETS {
            // The spent bucket keeps its memory for a key that is about to be used.
            self.buckets.push(arrivals);
        }
        self.next_key += 1;
        budget.spend((expanded % REPORT_EVERY + 32) * work)
    }

    /// Takes in all that arrives at one block, and leaves it by the doors that are due.
    #[inline(always)]
    fn visit(&mut self, arrivals: &[Arrival], words: usize) {
        let (doors, source) = (self.doors, arrivals[0].block);
        let (block, row) = self.store.open(source, self.next_key);
        let (id, now, row) = (block.id, block.depth_at(self.next_key), &mut row[..words]);
        let (mut entered, mut may_leave, mut has_changed) = (DoorSet::default(), false, false);
        for arrival in arrivals {
            entered[usize::from(arrival.word)] |= arrival.doors;
            may_leave |= arrival.doors == 0;
        }
        let idle = self.ground.twins.complete(id, &mut entered);
        for word in ones((0..words).map(|word| u64::from(entered[word] != 0) << word).sum()) {
            entered[word] &= beyond(&row[word], now);
            has_changed |= entered[word] != 0;
            may_leave |= entered[word] & !doors.narrow[word] != 0;
            for bit in ones(entered[word]) {
                lower(row, &doors.from(doors.placements[64 * word + bit])[..words], now);
            }
        }
        let (mut due, mut deepest) = (DoorSet::default(), [now; 64]);
        for (word, depths) in row.iter().enumerate().filter(|_| may_leave) {
            due[word] = at(depths, now) & !(entered[word] & doors.narrow[word]);
            deepest.iter_mut().zip(depths).for_each(|(most, depth)| *most = *depth.max(most));
        }
        if has_changed || at(&deepest, now) != u64::MAX {
            let again = Arrival { block: source, word: 0, doors: 0, has_changed };
            grow(&mut self.buckets[SMALL_MOVE_COST as usize]).push(again);
        }
        if may_leave {
            self.leave(source, id, &due, idle);
        }
    }

    /// Lists the large moves through these doors of a block, but for those that use an `idle` peg.
    #[inline(always)]
    fn leave(&mut self, source: u32, id: BlockId, due: &DoorSet, idle: PegSet) {
        let Ground { large, twins, .. } = self.ground;
        let tops = large.tops(id);
        for gates in self.doors.gates.chunks(64) {
            // Which gates are used is hard to predict, so that is worked out without branches.
            let mut open = 0;
            for (index, gate) in gates.iter().enumerate() {
                // This keeps the compiler from trying several gates at once.
                let gate = std::hint::black_box(gate);
                open |= u64::from(due[usize::from(gate.word)] & gate.doors != 0) << index;
            }
            for &Gate { pair, word, doors } in ones(open).map(|index| &gates[index]) {
                let (doors, (is_legal, reached)) =
                    (due[usize::from(word)] & doors, pair.cross(id, &tops));
                if !is_legal || !pair.avoids(idle) {
                    continue;
                }
                let mut list = |kept, word, doors| {
                    let arrival = Arrival { block: 0, word, doors, has_changed: false };
                    self.crossings.push(Crossing {
                        arrival,
                        ids: [reached, kept],
                        source,
                        page: 0,
                    });
                };
                if twins.is_kept(reached) {
                    list(reached, word, doors);
                } else {
                    let (kept, set) = twins.kept(reached, word, doors);
                    let words = (0..).zip(set).filter(|&(_, doors)| doors != 0);
                    words.for_each(|(word, doors)| list(kept, word, doors));
                }
            }
        }
    }

    /// Puts the listed moves in their buckets. Each loop prefetches what the next one reads.
    #[cfg_attr(target_arch = "x86_64", inline(always))]
    fn cross(&mut self) {
        let Self { store, buckets, crossings, ground, .. } = self;
        for crossing in crossings.iter_mut() {
            crossing.page = store.page_near(crossing.source, crossing.ids[1]);
        }
        for Crossing { arrival, ids: [reached, kept], source, page } in crossings.iter_mut() {
            arrival.block = store.on_page(*page, *kept).unwrap_or_else(|| {
                let source = &store[*source];
                let change = ground.potential.change(&ground.large, source.id, *reached);
                store.add(*kept, *page, source.offset + self.sign * change)
            });
            prefetch(&store[arrival.block]);
        }
        for Crossing { arrival, .. } in crossings.iter() {
            store.row(arrival.block).get(usize::from(arrival.word)).map(prefetch);
        }
        for Crossing { mut arrival, source, .. } in crossings.drain(..) {
            let block = &store[arrival.block];
            let cost = (2 + block.offset - store[source].offset) as usize;
            if let Some(depths) = store.row(arrival.block).get(usize::from(arrival.word)) {
                let then = block.depth_at(self.next_key + cost as u32);
                arrival.doors &= beyond(depths, then);
            }
            if arrival.doors != 0 {
                if cost >= buckets.len() {
                    buckets.resize_with(cost + 1, Vec::new);
                }
                grow(&mut buckets[cost]).push(arrival);
            }
        }
    }

    /// All that is still to arrive, with its key.
    pub fn expected(&self) -> impl Iterator<Item = (u32, &Vec<Arrival>)> {
        (self.next_key..).zip(&self.buckets)
    }

    /// The arrivals of the next two rounds. Under some rules every other round is empty.
    pub fn workload(&self) -> usize {
        self.buckets[0].len() + self.buckets[1].len()
    }

    pub fn bytes(&self) -> usize {
        let arrivals = self.buckets.iter().map(Vec::capacity).sum::<usize>();
        self.store.bytes() + arrivals * size_of::<Arrival>()
    }
}
