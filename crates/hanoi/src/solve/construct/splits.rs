//! Towers under restricted rules, split as Frame–Stewart splits classic ones.
//!
//! The small disks are parked on a peg that the others can do without, and the large ones move as
//! a tower on the pegs that are left. Where the parking peg is the target itself, as at the end of
//! a row, the large ones stop beside it until the small ones have moved to a second parking peg.

use std::collections::HashMap;

use crate::puzzle::PegSet;
use crate::solve::piece::{Piece, Tower};
use crate::solve::plan::Plan;
use crate::solve::problem::Problem;
use crate::solve::search::{self, Bounds};
use crate::{Budget, Move, Peg, Rules};

/// The most parking pegs tried. Of any three, one is neither the source nor the target.
const PARKINGS: usize = 3;
/// A split's number of large disks is tried within this distance of the best for one disk fewer.
const WINDOW: usize = 2;
/// The most pegs on which low towers are searched exactly. On more, that is slow and gains little.
const SEARCHED_PEGS: usize = 5;
/// The most towers whose splits are compared ("weighed"), and the most that are searched. Either
/// limit is a second or two of work, and only irregular rules on many pegs reach it.
const MOST_TOWERS: usize = 2_000_000;
const MOST_SEARCHES: usize = 2000;
/// The nanoseconds that weighing a tower takes.
const TOWER_WORK: usize = 1000;

/// The best split of every tower that has been asked about.
///
/// A set of pegs counts only by its rules, so all stars of five pegs, say, share one table.
pub(in crate::solve) struct Splits {
    /// For the searches of low towers; without it there are none.
    budget: Option<Budget>,
    tables: Vec<Table>,
    numbers: HashMap<Rules, usize>,
    towers_left: usize,
    searches_left: usize,
}

struct Table {
    rules: Rules,
    first_hops: Vec<Peg>,
    /// The parking pegs, each with the index of the table for the remaining pegs, once that is needed.
    parkings: Vec<(Peg, Option<usize>)>,
    /// By `from * pegs + to`, and then by height from 1.
    rows: Vec<Vec<Choice>>,
}

#[derive(Clone)]
struct Choice {
    /// The length, precise enough to compare by; infinite if there is no way. A plan has the exact number.
    moves: f64,
    /// The number of large disks in the best split, even if a search found a shorter way.
    large: usize,
    way: Way,
}

#[derive(Clone)]
enum Way {
    Moves(Vec<Move>),
    /// The whole tower leaves this peg alone.
    Without(Peg),
    Park(Peg),
    /// The small disks are parked on the target and then on `parking`; the large ones wait on `stop`.
    Relay {
        stop: Peg,
        parking: Peg,
    },
}

impl Splits {
    pub fn new(budget: Option<Budget>) -> Self {
        Self {
            budget,
            tables: Vec::new(),
            numbers: HashMap::new(),
            towers_left: MOST_TOWERS,
            searches_left: MOST_SEARCHES,
        }
    }

    /// The plan that moves these towers. `None` if the rules leave one of them no parking peg.
    pub fn plan(&mut self, rules: &Rules, pieces: Vec<Piece>, order: Vec<usize>) -> Option<Plan> {
        Plan::listed(pieces, order, |Tower { height, from, to, pegs, .. }| {
            let table = self.table(rules.among(pegs));
            let tower = Tower::smallest(height, pegs.rank(from), pegs.rank(to), pegs.len());
            let (large, way) = self.split(table, tower)?;
            let pieces = match way {
                Way::Moves(moves) => moves.into_iter().map(Piece::Move).collect(),
                _ => stages(tower, large, &way).map(Piece::Tower).collect::<Vec<_>>(),
            };
            Some(pieces.into_iter().map(|piece| piece.spread_over(pegs)).collect())
        })
    }

    /// How many of two or more disks to park, going by a tower between two parking pegs.
    pub fn parked(&mut self, rules: &Rules, disks: usize) -> Option<usize> {
        let table = self.table(rules.clone());
        let [(from, _), (to, _), ..] = self.tables[table].parkings[..] else { return None };
        Some(disks - self.split(table, Tower::smallest(disks, from, to, rules.pegs()))?.0)
    }

    fn table(&mut self, rules: Rules) -> usize {
        *self.numbers.entry(rules).or_insert_with_key(|rules| {
            let parkings = rules.dispensable(PegSet::first(rules.pegs())).iter().take(PARKINGS);
            self.tables.push(Table {
                rules: rules.clone(),
                first_hops: rules.first_hops(),
                parkings: parkings.map(|peg| (peg, None)).collect(),
                rows: vec![Vec::new(); rules.pegs().pow(2)],
            });
            self.tables.len() - 1
        })
    }

    /// How many disks count as large, and how to move the tower: the best, or a guess past the limits.
    fn split(&mut self, table: usize, tower: Tower) -> Option<(usize, Way)> {
        if tower.height == 1 {
            return Some((1, Way::Moves(self.tables[table].route(tower))));
        }
        if let Some(Choice { large, way, .. }) = self.choice(table, tower) {
            return Some((*large, way.clone()));
        }
        let table = &self.tables[table];
        let way = table.ways(tower).into_iter().next().filter(|_| self.towers_left == 0)?;
        // Several large disks need two parking pegs of their own.
        let has_room =
            stages(tower, 1, &way).all(|stage| table.rules.dispensable(stage.pegs).len() > 1);
        let large = if has_room { guess_large(tower) } else { 1 };
        Some((large, way))
    }

    /// The best way for a tower on all of a table's pegs, if there is one.
    fn choice(&mut self, table: usize, tower: Tower) -> Option<&Choice> {
        let row = tower.from.index() * tower.pegs.len() + tower.to.index();
        for height in self.tables[table].rows[row].len() + 1..=tower.height {
            let is_late = self.budget.as_ref().is_some_and(|left| left.spend(TOWER_WORK).is_err());
            self.towers_left = if is_late { 0 } else { self.towers_left };
            self.towers_left = self.towers_left.checked_sub(1)?;
            let before = self.tables[table].rows[row].last().map_or(1, |choice| choice.large);
            let choice = self.choose(table, Tower { height, ..tower }, before);
            // The limit was hit during `choose`, so this choice may not be the best and is not stored.
            if self.towers_left == 0 {
                return None;
            }
            self.tables[table].rows[row].push(choice);
        }
        Some(&self.tables[table].rows[row][tower.height - 1]).filter(|way| way.moves.is_finite())
    }

    fn choose(&mut self, table: usize, tower: Tower, large_before: usize) -> Choice {
        let Tower { height, pegs, .. } = tower;
        if height == 1 {
            return of_moves(self.tables[table].route(tower), 1);
        }
        let (ways, spares) = (self.tables[table].ways(tower), self.tables[table].spares(tower));
        let mut best = Choice { moves: f64::INFINITY, large: 1, way: Way::Moves(Vec::new()) };
        let mut weigh = |best: &mut Choice, large: usize, way: &Way| {
            let moves = stages(tower, large, way).map(|stage| self.moves(table, stage)).sum();
            if moves < best.moves {
                *best = Choice { moves, large, way: way.clone() };
            }
        };
        let window =
            large_before.saturating_sub(WINDOW).max(1)..height.min(large_before + WINDOW + 1);
        window.for_each(|large| ways.iter().for_each(|way| weigh(&mut best, large, way)));
        // A low tower may do better to ignore a peg, such as the far end of a long row.
        for spare in spares.iter().filter(|_| height <= 2 * pegs.len()) {
            let large = best.large;
            weigh(&mut best, large, &Way::Without(spare));
        }
        self.searched(table, tower, &best).unwrap_or(best)
    }

    /// A shorter way than the best split, if a quick search finds one.
    fn searched(&mut self, table: usize, tower: Tower, best: &Choice) -> Option<Choice> {
        let rules = &self.tables[table].rules;
        let budget = self.budget.as_ref().filter(|_| {
            (4..=SEARCHED_PEGS).contains(&rules.pegs()) && tower.height <= search::easy_disks(rules)
        })?;
        self.searches_left = self.searches_left.checked_sub(1)?;
        let [start, goal] = [tower.from, tower.to].map(|peg| vec![peg; tower.height]);
        let mut bounds = Bounds { lower: 0, upper: Some(best.moves as u64) };
        let moves =
            search::shortest(&Problem::new(rules, &start, &goal), budget, true, &mut bounds)?;
        Some(of_moves(moves, best.large)).filter(|found| found.moves < best.moves)
    }

    /// The moves of a stage, which uses all of the table's pegs or all but a parking peg.
    fn moves(&mut self, table: usize, stage: Tower) -> f64 {
        let Tower { height, from, to, pegs, .. } = stage;
        let parkings = &self.tables[table].parkings;
        let table = match parkings.iter().position(|&(peg, _)| !pegs.has(peg)) {
            Some(index) => parkings[index].1.unwrap_or_else(|| {
                let fewer = self.table(self.tables[table].rules.among(pegs));
                *self.tables[table].parkings[index].1.insert(fewer)
            }),
            None => table,
        };
        let tower = Tower::smallest(height, pegs.rank(from), pegs.rank(to), pegs.len());
        self.choice(table, tower).map_or(f64::INFINITY, |choice| choice.moves)
    }
}

impl Table {
    /// The moves of a lone disk.
    fn route(&self, Tower { from, to, pegs, .. }: Tower) -> Vec<Move> {
        let hop = |from: Peg| {
            (from != to).then(|| {
                Move::new(1, from, self.first_hops[from.index() * pegs.len() + to.index()])
            })
        };
        std::iter::successors(hop(from), |step| hop(step.to)).collect()
    }

    fn parking_pegs(&self) -> PegSet {
        self.parkings.iter().map(|&(peg, _)| peg).collect()
    }

    fn spares(&self, tower: Tower) -> PegSet {
        self.parking_pegs().without(tower.from).without(tower.to)
    }

    /// The ways to split a tower, the simplest first.
    fn ways(&self, tower: Tower) -> Vec<Way> {
        let (parkings, Tower { to, pegs, .. }) = (self.parking_pegs(), tower);
        let mut ways: Vec<_> = self.spares(tower).iter().map(Way::Park).collect();
        for parking in parkings.without(to).iter().filter(|_| parkings.has(to)) {
            let stops = pegs.without(parking).iter().filter(|&stop| self.rules.allows(stop, to));
            ways.extend(stops.take(PARKINGS).map(|stop| Way::Relay { stop, parking }));
        }
        ways
    }
}

/// Estimates Frame–Stewart's number of large disks. With s spare pegs, t levels of parking handle
/// up to C(t + s, s) disks, and the share of those that are large is s / (t + s).
fn guess_large(Tower { height, pegs, .. }: Tower) -> usize {
    let spare = pegs.len() - 2;
    let (mut levels, mut disks) = (0, 1);
    while disks < height {
        levels += 1;
        disks = disks * (levels + spare) / levels;
    }
    (height * spare / (levels + spare)).clamp(1, height - 1)
}

fn of_moves(moves: Vec<Move>, large: usize) -> Choice {
    Choice { moves: moves.len() as f64, large, way: Way::Moves(moves) }
}

/// The towers that a way moves, in order.
fn stages(tower: Tower, large: usize, way: &Way) -> impl Iterator<Item = Tower> + use<> {
    let Tower { height, from, to, pegs, .. } = tower;
    let small = |from, to| Tower { height: height - large, from, to, ..tower };
    let large = |from, to, parking| Tower {
        first: height - large,
        height: large,
        from,
        to,
        pegs: pegs.without(parking),
    };
    let none = Tower { to: from, ..tower };
    let stages = match *way {
        Way::Moves(_) => [none; 5],
        Way::Without(peg) => [Tower { pegs: pegs.without(peg), ..tower }, none, none, none, none],
        Way::Park(peg) => [small(from, peg), large(from, to, peg), small(peg, to), none, none],
        Way::Relay { stop, parking } => [
            small(from, to),
            large(from, stop, to),
            small(to, parking),
            large(stop, to, parking),
            small(parking, to),
        ],
    };
    stages.into_iter().filter(|stage| stage.from != stage.to)
}

#[cfg(test)]
mod tests {
    use num_bigint::BigUint;

    use super::*;
    use crate::MAX_DISKS;

    /// The star's answer is called proven, so rounding must never pick a worse split.
    #[test]
    fn the_star_is_split_as_in_exact_arithmetic_at_every_height() {
        let rules = Rules::parse("star", 4).unwrap();
        let towers = (1..=MAX_DISKS).map(|height| Tower::smallest(height, Peg::B, Peg::C, 4));
        let pieces = towers.clone().map(Piece::Tower).collect();
        let plan = Splits::new(None).plan(&rules, pieces, Vec::new()).unwrap();
        // Stockmeyer's lengths grow by twice each number 2^i 3^j in turn.
        let power = |base: u8, exponent| BigUint::from(base).pow(exponent);
        let mut steps: Vec<_> =
            (0..200).flat_map(|i| (0..130).map(move |j| power(2, i + 1) * power(3, j))).collect();
        steps.sort();
        let mut length = BigUint::ZERO;
        for (tower, step) in towers.zip(steps) {
            length += step;
            assert_eq!(*plan.tower_length(&tower), length, "{} disks", tower.height);
        }
    }
}
