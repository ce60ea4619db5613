//! The potential of a position: its estimated distance to the goal, less that from the start.
//!
//! Both estimates are sums of pattern tables over separate groups of large disks, so all positions
//! of a block share one potential.

use super::Problem;
use super::large::{BlockId, Direction, Large};
use super::tables::Table;
use super::threads::both;
use crate::Budget;
use crate::solve::budget::{Progress, Stop};

/// The size in bytes above which a group's two tables are worth building on two threads.
const THREAD_BYTES: f64 = 100e3;

struct Group {
    /// Its smallest disk, counted among the large ones from 0.
    first: usize,
    disks: usize,
    from_start: Table,
    to_goal: Table,
}

pub(super) struct Potential {
    /// Largest disks first.
    groups: Vec<Group>,
}

impl Potential {
    /// Builds tables of at most `most_disks`, and fewer where memory is short.
    pub fn new(
        problem: &Problem,
        large: &Large,
        most_disks: usize,
        budget: &Budget,
        lower_bound: u64,
    ) -> Result<Self, Stop> {
        let mut potential = Self { groups: Vec::new() };
        let mut left = large.disks;
        while left > 0 {
            let bytes = |disks| 2.0 * Table::peak_bytes(problem.rules, disks);
            let room = 0.7 * budget.memory as f64 - 3.0 * potential.bytes() as f64;
            let disks =
                (2..=left.min(most_disks)).rfind(|&disks| bytes(disks) <= room).unwrap_or(1);
            left -= disks;
            let [start, goal] = [problem.start, problem.goal]
                .map(|end| &end[problem.disks() - large.disks + left..][..disks]);
            let progress =
                Progress { lower_bound, memory: potential.bytes() + bytes(disks) as usize };
            let is_large = bytes(disks) > THREAD_BYTES;
            // The watcher hears of a large table before its memory is taken.
            is_large.then(|| budget.report(progress)).transpose()?;
            let jobs = [([start, goal], Direction::Forward), ([goal, start], Direction::Backward)];
            let [from_start, to_goal] = both(budget, is_large, jobs, |(ends, direction)| {
                Table::new(problem.rules, ends, direction, (budget, progress))
            });
            potential.groups.push(Group {
                first: left,
                disks,
                from_start: from_start?,
                to_goal: to_goal?,
            });
        }
        Ok(potential)
    }

    /// A lower bound on the whole distance. The potential falls from this to its negative.
    pub fn estimate(&self) -> u32 {
        self.groups.iter().map(|group| group.to_goal.far_end).sum()
    }

    /// How the potential changes between two blocks that are one move apart.
    pub fn change(&self, large: &Large, from: BlockId, to: BlockId) -> i32 {
        let moved = (from ^ to).trailing_zeros() as usize;
        let group = self.groups.iter().find(|group| group.first * large.bits_per_disk <= moved);
        let Group { first, disks, from_start, to_goal } =
            group.expect("every large disk is in a group");
        let [from, to] =
            [from, to].map(|id| large.dense(id >> (first * large.bits_per_disk), *disks));
        (to_goal.change)(from, to) - (from_start.change)(from, to)
    }

    pub fn bytes(&self) -> usize {
        self.groups.iter().map(|group| group.from_start.bytes + group.to_goal.bytes).sum()
    }
}
