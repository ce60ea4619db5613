//! A *door* is a placement of the small disks that leaves two joined pegs clear, so that a large
//! disk can move between them. A path enters and leaves a block only by doors, and the distances
//! between those are the same in every block. So the search keeps nothing else: on four pegs, a
//! byte for each of 376 doors stands for the 4,096 placements of six disks.

use wide::u8x16;

use super::Problem;
use super::large::{Direction, Pair, digits, moves};
use super::machine::{Lines, vectorised};
use super::tables::Meter;
use crate::puzzle::PegSet;
use crate::solve::budget::{Progress, Stop};
use crate::{Budget, Peg, Rules};

/// A number of moves for each of 64 doors. A *row* is enough words for all of a block's doors.
pub(super) type Word = [u8; 64];
const MOST_WORDS: usize = 12;
/// A bit for each door.
pub(super) type DoorSet = [u64; MOST_WORDS];
/// More than any distance within a block.
pub(super) const FAR: u8 = u8::MAX;

/// Those doors of one word that let a large disk move between two pegs.
pub(super) struct Gate {
    pub pair: Pair,
    pub word: u8,
    pub doors: u64,
}

pub(super) struct Doors {
    pub disks: usize,
    pub words: usize,
    /// Each door's placement, by its number.
    pub placements: Vec<usize>,
    pub gates: Vec<Gate>,
    /// The doors that leave just one pair of pegs clear. Whoever enters by one can only cross straight back.
    pub narrow: DoorSet,
    /// For each placement, a row with its distance to each door.
    distances: Lines,
}

/// How many disks count as small. More make fewer blocks, but take longer to set up.
pub(super) fn small_disks(problem: &Problem, budget: &Budget) -> usize {
    let (rules, disks) = (problem.rules, problem.disks());
    // With more, the doors would not fit a row, or their distances a byte, or there would be too
    // many gates to try.
    let most = match rules.pegs() {
        4 if !rules.is_reversible() => 6,
        4 if Direction::Forward.pairs(rules).count() > 3 => 7,
        4 => 8,
        5 => 4,
        6..=8 => 3,
        9..=16 => 2,
        _ => 1,
    };
    // Restricted rules make longer searches.
    let worthwhile = 1 + (disks + if rules.is_classic() { 0 } else { 2 }) / 3;
    let affordable = (budget.memory / 4 / size_of::<[Word; MOST_WORDS]>()).ilog(rules.pegs());
    most.min(worthwhile).min(affordable as usize).min(disks.saturating_sub(1))
}

impl Doors {
    pub fn new(
        rules: &Rules,
        disks: usize,
        direction: Direction,
        huge: bool,
        (budget, progress): Meter,
    ) -> Result<Self, Stop> {
        let (pegs, count) = (rules.pegs(), rules.pegs().pow(disks as u32));
        let pairs: Vec<_> = direction.pairs(rules).collect();
        let taken = |placement| digits(placement, pegs).take(disks).map(Peg::at).collect();
        let taken: Vec<PegSet> = (0..count).map(taken).collect();
        let (mut placements, mut gates) = (Vec::new(), Vec::<Gate>::new());
        // On four pegs only a tower clears several pairs. Repeating it for each pair makes fewer gates.
        for group in pairs.chunks(if pegs == 4 { 1 } else { pairs.len() }) {
            let first = placements.len();
            placements
                .extend((0..count).filter(|&one| group.iter().any(|pair| pair.avoids(taken[one]))));
            placements[first..].sort_by_key(|&placement| taken[placement]);
            for &pair in group {
                let clear: Vec<_> = (first..placements.len())
                    .filter(|&door| pair.avoids(taken[placements[door]]))
                    .collect();
                gates.extend(clear.chunk_by(|one, next| one / 64 == next / 64).map(|doors| Gate {
                    pair,
                    word: (doors[0] / 64) as u8,
                    doors: doors.iter().map(|door| 1 << (door % 64)).sum(),
                }));
            }
        }
        let (words, mut narrow) = (placements.len().div_ceil(64), DoorSet::default());
        let mut distances = Lines::new(count * words, huge);
        let rows = distances.get_mut();
        rows.chunks_mut(words).for_each(|row| row.as_flattened_mut()[..placements.len()].fill(FAR));
        for (door, &placement) in placements.iter().enumerate() {
            rows[placement * words + door / 64][door % 64] = 0;
            let clear = pairs.iter().filter(|pair| pair.avoids(taken[placement]));
            narrow[door / 64] |= u64::from(clear.count() == 1) << (door % 64);
        }
        // The first word of each neighbour's row, and where each placement's neighbours end.
        let (mut neighbours, mut ends) = (Vec::new(), vec![0]);
        for here in 0..count {
            moves(rules, direction, digits(here, pegs).take(disks)).for_each(|[disk, from, to]| {
                let unit = pegs.pow(disk as u32);
                neighbours.push((here - from * unit + to * unit) * words);
            });
            ends.push(neighbours.len());
        }
        for is_upward in [true, false].into_iter().cycle() {
            budget.report(Progress { memory: progress.memory + size_of_val(rows), ..progress })?;
            budget.spend(neighbours.len() * words)?;
            if !vectorised(
                budget,
                #[inline(always)]
                || {
                    unrolled(
                        words,
                        #[inline(always)]
                        |words| sweep(rows, words, &neighbours, &ends, is_upward),
                    )
                },
            ) {
                break;
            }
        }
        Ok(Self { disks, words, placements, gates, narrow, distances })
    }

    /// A placement's distance to each door.
    #[inline(always)]
    pub fn from(&self, placement: usize) -> &[Word] {
        &self.distances.get()[placement * self.words..][..self.words]
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.distances.get())
    }
}

/// Lowers each row to one more than its neighbours', and says whether any has changed.
#[inline(always)]
fn sweep(
    rows: &mut [Word],
    words: usize,
    neighbours: &[usize],
    ends: &[usize],
    is_upward: bool,
) -> bool {
    let (count, mut changes) = (ends.len() - 1, [0; 64]);
    for here in (0..count).map(|here| if is_upward { here } else { count - 1 - here }) {
        let mut nearest = [[FAR; 64]; MOST_WORDS];
        for &there in &neighbours[ends[here]..ends[here + 1]] {
            lower(&mut nearest[..words], &rows[there..][..words], 0);
        }
        for (own, nearest) in rows[here * words..][..words].iter_mut().zip(nearest) {
            for door in 0..64 {
                let new = nearest[door].saturating_add(1).min(own[door]);
                changes[door] |= new ^ own[door];
                own[door] = new;
            }
        }
    }
    changes != [0; 64]
}

/// Lowers each depth to at most `start` plus its distance.
#[inline(always)]
pub(super) fn lower(depths: &mut [Word], distances: &[Word], start: u8) {
    for (depths, distances) in depths.iter_mut().zip(distances) {
        let distances = *distances;
        for door in 0..64 {
            depths[door] = distances[door].saturating_add(start).min(depths[door]);
        }
    }
}

/// Calls `work(words)`. The commonest row length, 6, is passed as a constant so that its loops unroll.
#[inline(always)]
pub(super) fn unrolled<T>(words: usize, mut work: impl FnMut(usize) -> T) -> T {
    if words == 6 { work(6) } else { work(words) }
}

/// The doors that are at this depth.
#[inline(always)]
pub(super) fn at(depths: &Word, depth: u8) -> u64 {
    let equal = |part: &[u8; 16]| {
        u64::from(u8x16::from_array(*part).simd_eq(u8x16::splat(depth)).to_bitmask())
    };
    let parts = depths.as_chunks().0;
    equal(&parts[0]) | equal(&parts[1]) << 16 | equal(&parts[2]) << 32 | equal(&parts[3]) << 48
}

/// A bit for each door that is deeper than `depth`.
#[inline(always)]
pub(super) fn beyond(depths: &Word, depth: u8) -> u64 {
    let mut raised = *depths;
    raised.iter_mut().for_each(|own| *own = depth.max(*own));
    !at(&raised, depth)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Rules with more moves have shorter distances.
    #[test]
    fn the_most_small_disks_fit_a_row_under_the_slowest_rules() {
        let (budget, [start, goal]) = (Budget::default(), [[Peg::A; 30], [Peg::B; 30]]);
        let named = [4, 5, 8, 16, 26]
            .map(|pegs| ["classic", "adjacent", "cyclic"].map(|name| (name, pegs)));
        let petals = [("AB,BC,CA,AD,DA", 4), ("AB,BC,CA,BD,DA", 4)];
        for (rules, pegs) in named.into_iter().flatten().chain(petals) {
            let rules = Rules::parse(rules, pegs).unwrap();
            let disks = small_disks(&Problem::new(&rules, &start, &goal), &budget);
            let doors = Doors::new(
                &rules,
                disks,
                Direction::Forward,
                false,
                (&budget, Progress::default()),
            )
            .unwrap();
            let farthest = doors.distances.get().as_flattened().iter().max();
            assert!(doors.words <= MOST_WORDS && farthest < Some(&FAR), "{rules:?}");
        }
    }
}
