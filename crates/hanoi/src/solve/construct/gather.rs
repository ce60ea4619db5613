//! Any two positions, at any size: gather the start into a tower as Frame–Stewart would, and then
//! undo the gathering of the goal.

use std::ops::Range;

use super::Splits;
use crate::puzzle::PegSet;
use crate::solve::frame_stewart::FrameStewart;
use crate::solve::piece::{Piece, Tower};
use crate::solve::plan::{Plan, Towers};
use crate::solve::problem::Problem;
use crate::{Peg, Rules};

/// The plan by way of one tower. `None` under rules that leave no peg to park on, such as the cyclic ones.
pub(super) fn plan(problem: &Problem, splits: &mut Splits) -> Option<Plan> {
    let rules = problem.rules;
    if rules.is_classic() {
        let table = FrameStewart::new(problem.disks(), problem.pegs());
        let (pieces, order) = towers(problem, |disks, pegs| Some(table.parked(disks, pegs.len())))?;
        return Some(Plan { pieces, towers: Towers::FrameStewart(table), order });
    }
    let (pieces, order) = towers(problem, |disks, pegs| splits.parked(&rules.among(pegs), disks))?;
    splits.plan(rules, pieces, order)
}

/// The towers to move, and the order of disks that they refer to.
fn towers(
    problem: &Problem,
    parked: impl FnMut(usize, PegSet) -> Option<usize>,
) -> Option<(Vec<Piece>, Vec<usize>)> {
    let (disks, target) = (problem.disks(), problem.goal[problem.disks() - 1]);
    let (rules, order) = (problem.rules, (1..=disks).collect());
    let mut gatherer = Gatherer { rules, parked, order, places: Vec::new(), towers: Vec::new() };
    let [opening, closing] = [problem.start, problem.goal].map(|end| {
        gatherer.places = end.to_vec();
        gatherer.gather(0..disks, target, problem.all_pegs())?;
        Some(std::mem::take(&mut gatherer.towers))
    });
    let undone =
        closing?.into_iter().rev().map(|tower| Tower { from: tower.to, to: tower.from, ..tower });
    opening?.into_iter().chain(undone).for_each(|tower| gatherer.push(tower));
    Some((gatherer.towers.into_iter().map(Piece::Tower).collect(), gatherer.order))
}

struct Gatherer<'a, F> {
    rules: &'a Rules,
    /// Given a number of disks and the pegs that they may use, how many of the smallest to park.
    parked: F,
    /// Sets of disks are ranges of this, each from smallest to largest.
    order: Vec<usize>,
    /// Each disk's peg, smallest first.
    places: Vec<Peg>,
    towers: Vec<Tower>,
}

impl<F: FnMut(usize, PegSet) -> Option<usize>> Gatherer<'_, F> {
    /// Stacks the disks on `target`. They stand on `pegs`, where all other disks are larger.
    fn gather(&mut self, mut disks: Range<usize>, target: Peg, pegs: PegSet) -> Option<()> {
        while disks.end > disks.start && self.peg(disks.end - 1) == target {
            disks.end -= 1;
        }
        if self.occupied(disks.clone()).len() <= 1 {
            self.carry(disks, target, pegs);
            return Some(());
        }
        let split = disks.start + (self.parked)(disks.len(), pegs)?;
        let (small, large) = (disks.start..split, split..disks.end);
        let (under, home) = (self.occupied(large.clone()), self.peg(split - 1));
        let parkings = self.rules.dispensable(pegs);
        let spares = parkings.without(target).iter();
        let parking = match spares.filter(|&peg| !under.has(peg)).min_by_key(|&peg| peg != home) {
            Some(parking) => self.gather(small.clone(), parking, pegs).map(|()| parking)?,
            None => {
                // The small disks wait elsewhere, while the large ones clear a peg for them.
                let waiting = parkings.iter().min_by_key(|&peg| (peg != target, peg != home))?;
                self.gather(small.clone(), waiting, pegs)?;
                let loose: Vec<_> = (large.clone().filter(|&at| self.peg(at) != waiting))
                    .map(|at| self.order[at])
                    .collect();
                let spares = parkings.without(waiting).without(target);
                let bottom = loose.last().map_or(target, |&disk| self.places[disk - 1]);
                let parking = spares.iter().min_by_key(|&peg| peg == bottom)?;
                let rank =
                    |peg: Peg| (peg != target, !self.rules.allows(peg, target), peg != bottom);
                let base =
                    pegs.without(waiting).without(parking).iter().min_by_key(|&peg| rank(peg))?;
                let first = self.order.len();
                self.order.extend(loose);
                self.gather(first..self.order.len(), base, pegs.without(waiting))?;
                self.carry(small.clone(), parking, pegs);
                parking
            }
        };
        self.gather(large, target, pegs.without(parking))?;
        self.carry(small, target, pegs);
        Some(())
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
