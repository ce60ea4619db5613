//! Pattern tables: for a few disks alone, the exact distance between one placement and all others.

use super::bits::Bits;
use super::blocks::Blocks;
use super::large::{Direction, number};
use super::machine::vectorised;
use crate::solve::budget::{Progress, Stop};
use crate::{Budget, Peg, Rules};

/// Blocks to expand between two reports.
const REPORT_EVERY: usize = 1 << 16;
/// A table of more bytes than this misses the processor's cache, so its blocks count as more work.
const CACHE_BYTES: usize = 2 << 20;

pub(super) struct Table {
    /// The distance between the two `ends` given to [`Table::new`].
    pub far_end: u32,
    pub bytes: usize,
    /// How the distance changes between two placements, by number, that are one move apart.
    pub change: Box<dyn Fn(usize, usize) -> i32 + Send + Sync>,
}

impl Table {
    /// The bytes that building it takes.
    pub fn peak_bytes(rules: &Rules, disks: usize) -> f64 {
        let plane = match rules.pegs() {
            5 => 4.0 / 25.0,
            pegs => 8.0 / pegs.pow(64usize.ilog(pegs)) as f64,
        };
        let per_position = if rules.is_reversible() { 5.0 * plane } else { 3.0 * plane + 2.0 };
        (rules.pegs() as f64).powi(disks as i32) * per_position
    }

    pub fn new(
        rules: &Rules,
        ends: [&[Peg]; 2],
        direction: Direction,
        meter: Meter,
    ) -> Result<Self, Stop> {
        // Wide sets take longer to set up, and pay in larger tables.
        let build = match (rules.pegs(), ends[0].len()) {
            (4, 8..) => Self::with_sets::<[u64; 16]>,
            (5, 6..) => Self::with_sets::<[u32; 25]>,
            (6, 5..) => Self::with_sets::<[u64; 6]>,
            _ => Self::with_sets::<[u64; 1]>,
        };
        build(rules, ends, direction, meter)
    }

    fn with_sets<B: Bits>(
        rules: &Rules,
        ends: [&[Peg]; 2],
        direction: Direction,
        meter: Meter,
    ) -> Result<Self, Stop> {
        let blocks = Blocks::<B>::new(rules, ends[0].len(), direction);
        let [root, far] = ends.map(|end| number(end, rules.pegs()));
        if !rules.is_reversible() {
            // Under one-way rules, a move can add any distance.
            let depths = exact_depths(&blocks, root, meter)?;
            let (far_end, bytes) = (depths[far].into(), size_of_val(&depths[..]));
            let change =
                move |from: usize, to: usize| i32::from(depths[to]) - i32::from(depths[from]);
            return Ok(Self { far_end, bytes, change: Box::new(change) });
        }
        // Otherwise neighbours differ by at most one, so the depth modulo 3 tells the difference.
        let mut planes = written([B::EMPTY; 2], blocks.count());
        let (far, mut far_end) = (blocks.split(far), 0);
        flood(
            &blocks,
            root,
            meter,
            #[inline(always)]
            |block, set, depth| {
                if let Some(plane) = planes[block].get_mut(depth as usize % 3) {
                    *plane = plane.or(set);
                }
                if block == far.0 && set.has(far.1) {
                    far_end = depth;
                }
            },
        )?;
        let bytes = size_of_val(&planes[..]);
        let residue = move |number: usize| {
            let (block, member) = blocks.split(number);
            let [zero, one] = &planes[block];
            2 - 2 * i32::from(zero.has(member)) - i32::from(one.has(member))
        };
        let change = move |from, to| (residue(to) - residue(from) + 4) % 3 - 1;
        Ok(Self { far_end, bytes, change: Box::new(change) })
    }
}

/// A budget, and what to tell it while a table is built.
pub(super) type Meter<'a> = (&'a Budget, Progress);

/// Every placement's depth by its number. Capping a depth at `u16::MAX` leaves it a lower bound.
pub(super) fn exact_depths<B: Bits>(
    blocks: &Blocks<B>,
    root: usize,
    meter: Meter,
) -> Result<Vec<u16>, Stop> {
    let (mut depths, size) = (vec![0; blocks.count() * blocks.size()], blocks.size());
    flood(blocks, root, meter, |block, set, depth| {
        let depth = u16::try_from(depth).unwrap_or(u16::MAX);
        set.members().for_each(|member| depths[block * size + blocks.placement(member)] = depth);
    })?;
    Ok(depths)
}

/// Breadth-first search of every position. Tells `record` each block's new positions, and their depth.
fn flood<B: Bits>(
    blocks: &Blocks<B>,
    root: usize,
    (budget, progress): Meter,
    mut record: impl FnMut(usize, B, u32),
) -> Result<(), Stop> {
    let count = blocks.count();
    budget.spend(count * size_of::<B>())?;
    let block_work = blocks.work() * if count * size_of::<B>() > CACHE_BYTES { 3 } else { 1 };
    let (mut seen, mut next) = (written(B::EMPTY, count), written(B::EMPTY, count));
    // A bit for each block with something in `next`, so that blocks are visited in memory order.
    let mut waiting = vec![0u64; count.div_ceil(64)];
    let (first, member) = blocks.split(root);
    next[first].insert(member);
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
                        block,
                        set,
                        #[inline(always)]
                        |block, set| reach(&mut next, &mut waiting, block, set),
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

/// Like `vec![value; count]`, but really writes the memory. `vec!` leaves zeros to the system, and such a
/// page, if read before it is written, has to be replaced, which interrupts the other thread.
fn written<T: Copy>(value: T, count: usize) -> Vec<T> {
    std::iter::repeat_n(std::hint::black_box(value), count).collect()
}
