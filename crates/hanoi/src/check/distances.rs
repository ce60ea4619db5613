//! How far positions are from the goal. A verdict may take the whole budget, but side questions get
//! a fixed amount of work, so that they are quick and their answers repeat.

use num_bigint::BigUint;

use super::setup::{Effort, Setup};
use crate::solve::Allowance;
use crate::{Advice, Guide, Position, Puzzle};

/// About a second of searching, in the units of work that an `Allowance` counts.
const SECOND: i64 = 1_000_000_000;

pub(super) struct Distances<'a> {
    pub setup: &'a Setup,
    allowance: Allowance,
    /// The number of disks last asked about, and a guide to each goal at that size.
    guides: (usize, Vec<Guide>),
    /// The best that is known from the start, and whether the whole budget was spent on it.
    at_start: Option<(Option<Advice>, bool)>,
}

impl<'a> Distances<'a> {
    pub fn new(setup: &'a Setup) -> Self {
        Self {
            setup,
            allowance: Allowance::new(3 * SECOND / 2),
            guides: (usize::MAX, Vec::new()),
            at_start: None,
        }
    }

    /// The best known way from the start. If it `decides` a solved list's verdict, it gets the whole budget.
    pub fn shortest(&mut self, disks: usize, decides: bool) -> Option<Advice> {
        if self.setup.wants_reward_only() && !decides {
            return None;
        }
        self.prepare(disks);
        let is_known = |(advice, is_final): &(Option<Advice>, bool)| {
            *is_final || !decides || advice.as_ref().is_some_and(|advice| advice.proven)
        };
        if !self.at_start.as_ref().is_some_and(is_known) {
            let puzzles = self.setup.task.puzzles(disks);
            let start = puzzles[0].start();
            // Under classic rules the pegs that start empty are all alike.
            let are_alike = start.tower_peg().is_some() && puzzles[0].rules().is_classic();
            let count = if are_alike { 1 } else { puzzles.len() };
            let ways = puzzles.iter().zip(&mut self.guides.1).take(count).map(|(puzzle, guide)| {
                if decides { solve(puzzle, guide, self.setup) } else { guide.advise(start).ok() }
            });
            self.at_start = Some((nearest(ways), decides));
            // Top up, so that other questions get some work even if this search used it all.
            self.allowance.add(SECOND / 2);
        }
        self.at_start.as_ref()?.0.clone()
    }

    /// The proven way from `position`.
    pub fn advise(&mut self, position: &Position) -> Option<Advice> {
        if self.setup.wants_reward_only() {
            return None;
        }
        let disks = position.disks();
        self.prepare(disks);
        let advice = match () {
            _ if self.setup.task.is_goal(position) => {
                Some(Advice { distance: BigUint::ZERO, next: None, proven: true })
            }
            _ if self.setup.task.puzzle.start().as_slice()[..disks] == *position.as_slice() => {
                self.shortest(disks, false)
            }
            _ => nearest(self.guides.1.iter_mut().map(|guide| guide.advise(position).ok())),
        };
        advice.filter(|advice| advice.proven)
    }

    fn prepare(&mut self, disks: usize) {
        if self.guides.0 != disks {
            let Setup { budget, effort, .. } = self.setup;
            let is_free = *effort == Effort::Patient || budget.prove;
            let budget = if is_free { budget.clone() } else { budget.within(&self.allowance) };
            let guide = |puzzle: &Puzzle| Guide::new(puzzle, budget.clone());
            let guides = self.setup.task.puzzles(disks).iter().map(guide).collect();
            (self.guides, self.at_start) = ((disks, guides), None);
        }
    }
}

/// The way from a puzzle's start, with the whole budget. A reward needs only its length.
fn solve(puzzle: &Puzzle, guide: &Guide, setup: &Setup) -> Option<Advice> {
    if setup.wants_reward_only()
        && let Some(distance) = guide.quick_distance(puzzle.start())
    {
        return Some(Advice { distance: distance.into(), next: None, proven: true });
    }
    let solution = puzzle.solve_within(&setup.budget).ok()?;
    let (distance, proven) = (solution.length().clone(), solution.is_proven());
    Some(Advice { distance, next: solution.moves().next(), proven })
}

/// The way to the nearest goal, which is proven only if all are.
fn nearest(ways: impl Iterator<Item = Option<Advice>>) -> Option<Advice> {
    let ways: Vec<_> = ways.collect::<Option<_>>()?;
    let proven = ways.iter().all(|way| way.proven);
    ways.into_iter()
        .min_by(|one, other| one.distance.cmp(&other.distance))
        .map(|way| Advice { proven, ..way })
}
