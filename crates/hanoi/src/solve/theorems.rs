//! The puzzles whose shortest solution needs no search.

use super::construct::Splits;
use super::piece::{Piece, Tower};
use super::plan::Plan;
use super::problem::Problem;
use super::three_pegs;
use crate::Peg;

/// A shortest plan, if a theorem gives one.
pub(super) fn plan(problem: &Problem) -> Option<Plan> {
    let (rules, disks) = (problem.rules, problem.disks());
    if disks == 0 {
        return Some(Plan::of_moves([]));
    }
    if problem.pegs() == 3 {
        return Some(three_pegs::plan(problem, three_pegs::recipes(rules, disks)));
    }
    let (from, to) = problem.tower_ends().filter(|_| problem.pegs() == 4)?;
    if rules.is_classic() {
        // Bousch, "La quatrième tour de Hanoï", 2014.
        return Some(Plan::frame_stewart(disks, 4, from, to));
    }
    // Between two leaves of a star: Bousch, "La Tour de Stockmeyer", 2017.
    let is_centre = |&peg: &Peg| rules.pairs().all(|(one, other)| one == peg || other == peg);
    Peg::first(4).find(is_centre).filter(|&centre| centre != from && centre != to)?;
    let tower = Piece::Tower(Tower::smallest(disks, from, to, 4));
    Splits::new(None).plan(rules, vec![tower], (1..=disks).collect())
}
