//! Distances to one goal on three pegs, in machine integers and without a plan, for a game that
//! asks after every move. The reasoning is that of `three_pegs`.

use std::array::from_fn;

use crate::{Peg, Position, Puzzle, Rules};

/// The most disks for which lengths fit a `u64`: none is above 3ⁿ, and sums need some room.
const MOST_DISKS: usize = 39;

/// A length for each peg where some small disks may stand as a tower.
type ByPeg = [u64; 3];

#[derive(Clone, Debug)]
pub(super) struct Ruler {
    /// For each disk, from the smallest.
    levels: Vec<Level>,
}

#[derive(Clone, Debug)]
struct Level {
    goal: Peg,
    /// Indexed by this disk's peg, the peg where the smaller disks stand as a tower, and a target
    /// peg: the moves until this disk and the smaller ones all stand on the target.
    to_tower: [[ByPeg; 3]; 3],
    /// Like `to_tower`, without the last index: the moves until they all stand as in the goal.
    to_goal: [ByPeg; 3],
}

impl Ruler {
    pub fn new(puzzle: &Puzzle) -> Option<Self> {
        (puzzle.pegs() == 3 && puzzle.disks() <= MOST_DISKS).then_some(())?;
        // For the smaller disks: between two towers, and from a tower to the goal.
        let (mut between, mut scatter) = ([[0; 3]; 3], [0; 3]);
        let level = |&goal: &Peg| {
            let cross = |from, to, after| crossing(puzzle.rules(), [from, to], &between, after);
            let by_target: [[ByPeg; 3]; 3] =
                from_fn(|from| from_fn(|to| cross(from, to, between.map(|row: ByPeg| row[to]))));
            let to_tower = by_target.map(|ways| from_fn(|via| ways.map(|way| way[via])));
            let to_goal: [ByPeg; 3] = from_fn(|from| cross(from, goal.index(), scatter));
            scatter = from_fn(|from| least(between[from], to_goal[from]));
            between = from_fn(|from| by_target[from].map(|way| least(between[from], way)));
            Level { goal, to_tower, to_goal }
        };
        Some(Self { levels: puzzle.goal().as_slice().iter().map(level).collect() })
    }

    /// The position must have the puzzle's disks and pegs.
    pub fn distance(&self, position: &Position) -> u64 {
        let disks = || position.as_slice().iter().zip(&self.levels);
        let Some(largest) = disks().rposition(|(peg, level)| *peg != level.goal) else { return 0 };
        let gather = disks().take(largest).fold([0; 3], |gather: ByPeg, (peg, level)| {
            let ways = &level.to_tower[peg.index()];
            from_fn(|to| least(gather, ways.map(|way| way[to])))
        });
        least(gather, self.levels[largest].to_goal[position.as_slice()[largest].index()])
    }
}

/// The length of an impossible route. It can be added to any length without overflow.
const NO_WAY: u64 = u64::MAX / 2;

/// The moves that take a disk from `from` to `to` and then finish as `after` counts, for each peg
/// where the smaller disks may stand at first. `between` has their distances from tower to tower.
fn crossing(rules: &Rules, [from, to]: [usize; 2], between: &[ByPeg; 3], after: ByPeg) -> ByPeg {
    let (mut lengths, allows) = ([NO_WAY; 3], |from, to| rules.allows(Peg::at(from), Peg::at(to)));
    if from == to {
        lengths[to] = after[to];
        return lengths;
    }
    let third = 3 - from - to;
    if allows(from, to) {
        lengths[third] = 1 + after[third];
    }
    if allows(from, third) && allows(third, to) {
        lengths[to] = 2 + between[to][from] + after[from];
    }
    lengths
}

/// The shortest way through any of the three towers.
#[inline]
fn least(before: ByPeg, after: ByPeg) -> u64 {
    (before[0] + after[0]).min(before[1] + after[1]).min(before[2] + after[2])
}
