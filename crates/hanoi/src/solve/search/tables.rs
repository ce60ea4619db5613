//! Pattern tables: for a few disks alone, the exact distance between one placement and all others.

use super::bits::Bits;
use super::blocks::{Blocks, Direction, number};
use super::machine::vectorised;
use crate::solve::budget::{Progress, Stop};
use crate::{Budget, Peg, Rules};

/// Blocks to expand between two reports.
const REPORT_EVERY: usize = 1 << 16;
/// A larger table misses the processor's cache, so each of its blocks counts as more work.
const CACHE_BYTES: usize = 2 << 20;

pub(super) struct Table<B: Bits> {
    blocks: Blocks<B>,
    depths: Depths<B>,
    /// The distance to the placement that the caller asked about.
    pub far_end: u32,
}

enum Depths<B> {
    /// Two bits a position. Where every move can be taken back, neighbours differ by at most one,
    /// so the depth modulo 3 tells the difference.
    Modulo3(Vec<[B; 2]>),
    /// Under one-way rules, a move can add any distance.
    Exact(Vec<u16>),
}

impl<B: Bits> Table<B> {
    /// The bytes that building it takes.
    pub fn peak_bytes(rules: &Rules, disks: usize) -> f64 {
        let per_block = B::LANES * rules.pegs().pow(B::LANE_BITS.ilog(rules.pegs()));
        let plane = size_of::<B>() as f64 / per_block as f64;
        let per_position = if rules.is_reversible() { 5.0 * plane } else { 3.0 * plane + 2.0 };
        (rules.pegs() as f64).powi(disks as i32) * per_position
    }

    pub fn new(
        rules: &Rules,
        [root, far_end]: [&[Peg]; 2],
        direction: Direction,
        meter: Meter,
    ) -> Result<Self, Stop> {
        let blocks = Blocks::<B>::new(rules, root.len(), direction).ok_or(Stop::Memory)?;
        if !rules.is_reversible() {
            let depths = exact_depths(&blocks, root, meter)?;
            let far_end = depths[number(far_end, blocks.pegs)].into();
            return Ok(Self { blocks, depths: Depths::Exact(depths), far_end });
        }
        let mut planes = written([B::EMPTY; 2], blocks.pegs.pow(blocks.large as u32));
        let far = blocks.state(far_end);
        let (far_block, mut far_end) = (blocks.dense(far.block, blocks.large), 0);
        flood(
            &blocks,
            root,
            meter,
            #[inline(always)]
            |block, set, depth| {
                if let Some(plane) = planes[block].get_mut(depth as usize % 3) {
                    *plane = plane.or(set);
                }
                if block == far_block && set.has(far.member) {
                    far_end = depth;
                }
            },
        )?;
        Ok(Self { blocks, depths: Depths::Modulo3(planes), far_end })
    }

    /// How the distance changes between two placements, by number, that are one move apart.
    #[inline]
    pub fn change(&self, from: usize, to: usize) -> i32 {
        match &self.depths {
            Depths::Exact(depths) => i32::from(depths[to]) - i32::from(depths[from]),
            Depths::Modulo3(planes) => {
                let size = self.blocks.size();
                let residue = |number: usize| {
                    let ([zero, one], member) =
                        (&planes[number / size], self.blocks.member(number % size));
                    2 - 2 * i32::from(zero.has(member)) - i32::from(one.has(member))
                };
                (residue(to) - residue(from) + 4) % 3 - 1
            }
        }
    }

    pub fn bytes(&self) -> usize {
        match &self.depths {
            Depths::Modulo3(planes) => size_of_val(&planes[..]),
            Depths::Exact(depths) => size_of_val(&depths[..]),
        }
    }
}

/// A budget, and what to tell it while a table is built.
pub(super) type Meter<'a> = (&'a Budget, Progress);

/// Every placement's depth by its number. Capping a depth at `u16::MAX` leaves it a lower bound.
pub(super) fn exact_depths<B: Bits>(
    blocks: &Blocks<B>,
    root: &[Peg],
    meter: Meter,
) -> Result<Vec<u16>, Stop> {
    let (mut depths, size) = (vec![0; blocks.pegs.pow(root.len() as u32)], blocks.size());
    flood(blocks, root, meter, |block, set, depth| {
        let depth = u16::try_from(depth).unwrap_or(u16::MAX);
        set.members().for_each(|member| depths[block * size + blocks.placement(member)] = depth);
    })?;
    Ok(depths)
}

/// Breadth-first search of every position. Tells `record` each block's new positions, and their depth.
fn flood<B: Bits>(
    blocks: &Blocks<B>,
    root: &[Peg],
    (budget, progress): Meter,
    mut record: impl FnMut(usize, B, u32),
) -> Result<(), Stop> {
    let count = blocks.pegs.pow(blocks.large as u32);
    budget.spend(count * size_of::<B>())?;
    let block_work = blocks.work() * if count * size_of::<B>() > CACHE_BYTES { 3 } else { 1 };
    let (mut seen, mut next) = (written(B::EMPTY, count), written(B::EMPTY, count));
    // A bit for each block with something in `next`, so that blocks are visited in memory order.
    let mut waiting = vec![0u64; count.div_ceil(64)];
    let root = blocks.state(root);
    let first = blocks.dense(root.block, blocks.large);
    next[first].insert(root.member);
    waiting[first / 64] = 1 << (first % 64);
    let (mut frontier, mut work) = (Vec::new(), 0);
    vectorised(
        budget,
        #[inline(always)]
        || {
            for depth in 0.. {
                for (word, bits) in waiting.iter_mut().enumerate() {
                    while *bits != 0 {
                        let block = 64 * word + bits.trailing_zeros() as usize;
                        *bits &= *bits - 1;
                        let fresh =
                            std::mem::replace(&mut next[block], B::EMPTY).without(seen[block]);
                        if !fresh.is_empty() {
                            seen[block] = seen[block].or(fresh);
                            record(block, fresh, depth);
                            frontier.push((block, fresh));
                        }
                    }
                }
                if frontier.is_empty() {
                    break;
                }
                budget.spend(frontier.len() * block_work + waiting.len())?;
                for (block, set) in frontier.drain(..) {
                    reach(&mut next, &mut waiting, block, blocks.small_moves(set));
                    blocks.large_moves(
                        blocks.packed(block),
                        set,
                        #[inline(always)]
                        |id, _, set| {
                            reach(&mut next, &mut waiting, blocks.dense(id, blocks.large), set)
                        },
                    );
                    work += 1;
                    if work % REPORT_EVERY == 0 {
                        budget.report(progress)?;
                    }
                }
            }
            Ok(())
        },
    )
}

#[inline(always)]
fn reach<B: Bits>(next: &mut [B], waiting: &mut [u64], block: usize, set: B) {
    next[block] = next[block].or(set);
    waiting[block / 64] |= 1 << (block % 64);
}

/// Like `vec![value; count]`, which leaves zeros to the system. A page of those that is read before
/// it is written has to be replaced, and that interrupts the other thread.
fn written<T: Copy>(value: T, count: usize) -> Vec<T> {
    std::iter::repeat_n(std::hint::black_box(value), count).collect()
}
