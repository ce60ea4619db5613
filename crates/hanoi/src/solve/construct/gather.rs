//! Any two positions under classic rules, at any size: gather the start into a tower as
//! Frame–Stewart would, and then undo the gathering of the goal.

use std::ops::Range;

use crate::Peg;
use crate::puzzle::PegSet;
use crate::solve::frame_stewart::FrameStewart;
use crate::solve::plan::{Piece, Plan, Tower, Towers};
use crate::solve::problem::Problem;

pub(super) fn plan(problem: &Problem) -> Plan {
    let (disks, target) = (problem.disks(), problem.goal[problem.disks() - 1]);
    let table = FrameStewart::new(disks, problem.pegs());
    let mut gatherer =
        Gatherer { table, order: (1..=disks).collect(), places: Vec::new(), towers: Vec::new() };
    let [opening, closing] = [problem.start, problem.goal].map(|end| {
        gatherer.places = end.to_vec();
        gatherer.gather(0..disks, target, PegSet::first(problem.pegs()));
        std::mem::take(&mut gatherer.towers)
    });
    let undone =
        closing.into_iter().rev().map(|tower| Tower { from: tower.to, to: tower.from, ..tower });
    opening.into_iter().chain(undone).for_each(|tower| gatherer.push(tower));
    let Gatherer { table, order, towers, .. } = gatherer;
    Plan {
        pieces: towers.into_iter().map(Piece::Tower).collect(),
        towers: Towers::FrameStewart(table),
        order,
    }
}

struct Gatherer {
    table: FrameStewart,
    /// Sets of disks are ranges of this, each from smallest to largest.
    order: Vec<usize>,
    /// Each disk's peg, smallest first.
    places: Vec<Peg>,
    towers: Vec<Tower>,
}

impl Gatherer {
    /// Stacks the disks on `target`. They stand on `pegs`, where all other disks are larger.
    fn gather(&mut self, mut disks: Range<usize>, target: Peg, pegs: PegSet) {
        while disks.end > disks.start && self.peg(disks.end - 1) == target {
            disks.end -= 1;
        }
        let occupied = self.occupied(disks.clone());
        if occupied.len() <= 1 {
            return self.carry(disks, target, pegs);
        }
        let split = disks.start + self.table.parked(disks.len(), pegs.len());
        let (small, large) = (disks.start..split, split..disks.end);
        let (under, spares) = (self.occupied(large.clone()), pegs.without(target));
        let home = self.peg(split - 1);
        let free = spares.iter().filter(|&peg| !under.has(peg)).min_by_key(|&peg| peg != home);
        let parking = match free {
            Some(parking) => {
                self.gather(small.clone(), parking, pegs);
                parking
            }
            None => {
                // The small disks wait on the target, while the large ones clear a peg for them.
                self.gather(small.clone(), target, pegs);
                let loose: Vec<_> = large
                    .clone()
                    .filter(|&at| self.peg(at) != target)
                    .map(|at| self.order[at])
                    .collect();
                let (first, base) = (self.order.len(), self.places[loose[loose.len() - 1] - 1]);
                self.order.extend(loose);
                self.gather(first..self.order.len(), base, spares);
                let parking =
                    spares.without(base).iter().next().expect("there are three pegs or more");
                self.carry(small.clone(), parking, pegs);
                parking
            }
        };
        self.gather(large, target, pegs.without(parking));
        self.carry(small, target, pegs);
    }

    /// Moves disks that stand as one tower.
    fn carry(&mut self, disks: Range<usize>, to: Peg, pegs: PegSet) {
        if !disks.is_empty() {
            self.push(Tower {
                first: disks.start,
                height: disks.len(),
                from: self.peg(disks.start),
                to,
                pegs,
            });
            disks.for_each(|at| self.places[self.order[at] - 1] = to);
        }
    }

    /// Adds a tower's move, or joins it to the last one if that moved the same disks.
    fn push(&mut self, mut tower: Tower) {
        let disks = |tower: &Tower| &self.order[tower.first..][..tower.height];
        if let Some(last) = self.towers.pop_if(|last| disks(last) == disks(&tower)) {
            tower = Tower {
                from: last.from,
                pegs: tower.pegs.iter().chain(last.pegs.iter()).collect(),
                ..tower
            };
        }
        if tower.from != tower.to {
            self.towers.push(tower);
        }
    }

    fn peg(&self, at: usize) -> Peg {
        self.places[self.order[at] - 1]
    }

    fn occupied(&self, disks: Range<usize>) -> PegSet {
        disks.map(|at| self.peg(at)).collect()
    }
}
