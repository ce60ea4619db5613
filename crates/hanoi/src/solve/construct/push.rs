//! For one-way rules, where a tower has nowhere to wait: each disk goes home in turn, from the
//! largest down, and pushes smaller ones just far enough out of its way.
//!
//! Pushed disks hardly ever stand the same way twice, so their moves do not recur. To get pieces
//! that do, only one *layer* of disks is pushed. All smaller ones keep together as a tower, and
//! that tower moves in the same way: its own largest disks are pushed, and the rest keep together.

use std::collections::HashMap;
use std::sync::Arc;

use num_bigint::BigUint;

use super::polish;
use crate::puzzle::PegSet;
use crate::solve::piece::{Piece, Tower};
use crate::solve::plan::{Plan, Recipe, Towers};
use crate::solve::problem::Problem;
use crate::{Budget, Move, Peg, Rules};

/// A layer takes more disks until it has this many moves. Thick layers give shorter solutions, but
/// only the first can be very thick, since there may be a thousand others.
const FIRST_LAYER_MOVES: usize = 1 << 19;
const LAYER_MOVES_PER_PEG: usize = 256;
/// The number of *stops*: the pegs where the tower may wait. More need more recipes, and gain little.
const STOPS: usize = 4;

pub(super) fn plan(problem: &Problem, budget: &Budget) -> Plan {
    let (pusher, Problem { start, goal, .. }) = (Pusher::new(problem.rules), *problem);
    // Pushing a disk to the nearest peg can be a poor choice, which polishing mends. A long result
    // could not be polished at all, so the moves are polished each time they have grown by half.
    let (mut work, mut length) = (polish::REROUTING_WORK, 0);
    let polished = |mut moves: Vec<Move>, disk| {
        if !problem.rules.is_cycle() && 2 * moves.len() > 3 * length {
            moves = polish::reroute_all(problem, moves, disk, &mut work, budget);
            length = moves.len();
        }
        moves
    };
    let (moves, rest) = pusher.push([start, goal], 0, FIRST_LAYER_MOVES, polished);
    let (middle, ends) = pusher.with_tower(moves, rest, [None; 2]);
    let fitting = pusher.pairs().map(|ends| {
        let [from, to] = ends.map(|peg| vec![peg; rest]);
        rest - pusher
            .push([&from, &to], 0, LAYER_MOVES_PER_PEG * problem.pegs(), |moves, _| moves)
            .1
    });
    // That thickness fits towers, but other placements may need far more moves. So thin it until it fits.
    let mut thicknesses = std::iter::successors(fitting.min(), |thickness| Some(thickness * 3 / 4))
        .map(|thickness| thickness.max(1));
    let lower = thicknesses.find_map(|thickness| {
        let heights: Vec<_> = (1..=rest).rev().step_by(thickness).collect();
        Some((
            pusher.around(problem, &heights, thickness, ends)?,
            pusher.recipes(&heights, thickness)?,
        ))
    });
    let ([mut pieces, closing], recipes) = lower.expect("thin layers fit");
    pieces.extend(middle.into_iter().chain(closing));
    Plan::new(pieces, Towers::Recipes(recipes.into()), problem.disks())
}

struct Pusher {
    pegs: usize,
    first_hops: Vec<Peg>,
    /// For each peg, the two nearest others. A move to or from the peg leaves at least one of them free.
    nearest: Vec<[Peg; 2]>,
    stops: PegSet,
}

impl Pusher {
    fn new(rules: &Rules) -> Self {
        let pegs = Peg::first(rules.pegs());
        let hops: Vec<_> = pegs.clone().map(|peg| rules.hops_from(peg)).collect();
        let hops = |from: Peg, to: Peg| hops[from.index()][to.index()];
        let nearest = |from: Peg| {
            let mut others: Vec<_> = pegs.clone().collect();
            others.sort_by_key(|&to| hops(from, to));
            [others[1], others[2]]
        };
        // Stops that are far apart are seldom needed at the same time.
        let mut stops = PegSet::default();
        for _ in 0..STOPS {
            let gap = |&peg: &Peg| stops.iter().map(|at| hops(at, peg).min(hops(peg, at))).min();
            stops = stops.with(pegs.clone().max_by_key(gap).expect("there are pegs"));
        }
        let (nearest, first_hops) = (pegs.clone().map(nearest).collect(), rules.first_hops());
        Self { pegs: rules.pegs(), first_hops, nearest, stops }
    }

    /// Solves for the largest disks alone, adding smaller ones until only `rest` are left or there
    /// are over `enough` moves. Returns the moves, and how many small disks were left out.
    fn push(
        &self,
        [start, goal]: [&[Peg]; 2],
        rest: usize,
        enough: usize,
        mut polished: impl FnMut(Vec<Move>, usize) -> Vec<Move>,
    ) -> (Vec<Move>, usize) {
        let (mut moves, mut touched) = (Vec::<Move>::new(), PegSet::default());
        for disk in (rest + 1..=start.len()).rev() {
            if moves.len() > enough {
                return (moves, disk);
            }
            let mut at = start[disk - 1];
            if !touched.has(at) && at == goal[disk - 1] {
                continue;
            }
            let go = |moves: &mut Vec<Move>, at: &mut Peg, target: Peg| {
                while *at != target {
                    let to = self.first_hops[at.index() * self.pegs + target.index()];
                    moves.push(Move::new(disk, *at, to));
                    *at = to;
                }
            };
            for step in std::mem::take(&mut moves) {
                if at == step.from || at == step.to {
                    let [near, next] = self.nearest[at.index()];
                    let aside = if near == step.from || near == step.to { next } else { near };
                    go(&mut moves, &mut at, aside);
                }
                moves.push(step);
            }
            go(&mut moves, &mut at, goal[disk - 1]);
            moves = polished(moves, disk);
            touched = moves
                .iter()
                .fold(PegSet::default(), |pegs, step| pegs.with(step.from).with(step.to));
        }
        (moves, rest)
    }

    /// The moves, with those of a tower of smaller disks that keeps out of their way; and the
    /// tower's first and last peg, which are chosen where `ends` leaves them open.
    fn with_tower(
        &self,
        moves: Vec<Move>,
        height: usize,
        ends: [Option<Peg>; 2],
    ) -> (Vec<Piece>, [Peg; 2]) {
        let longest_clear = |moves: &[Move]| {
            let left = moves.iter().scan(self.stops, |left, step| {
                *left = left.without(step.from).without(step.to);
                left.iter().next()
            });
            left.last().unwrap_or(self.stops.ranked(Peg::A))
        };
        let tower = |from, to| {
            let tower = Piece::Tower(Tower::smallest(height, from, to, self.pegs));
            (height > 0 && from != to).then_some(tower)
        };
        let first = ends[0].unwrap_or_else(|| longest_clear(&moves));
        let (mut pieces, mut at) = (Vec::new(), first);
        for (index, &step) in moves.iter().enumerate() {
            if at == step.from || at == step.to {
                let stop = longest_clear(&moves[index..]);
                pieces.extend(tower(at, stop));
                at = stop;
            }
            pieces.push(Piece::Move(step));
        }
        let last = ends[1].unwrap_or(at);
        pieces.extend(tower(at, last));
        (pieces, [first, last])
    }

    /// Pushes the `thickness` largest disks, [with a tower](Self::with_tower) of the others. `None`
    /// if that takes several times the moves that a layer should.
    fn layer(
        &self,
        [start, goal]: [&[Peg]; 2],
        thickness: usize,
        ends: [Option<Peg>; 2],
    ) -> Option<(Vec<Piece>, [Peg; 2])> {
        let (height, most) =
            (start.len().saturating_sub(thickness), 4 * LAYER_MOVES_PER_PEG * self.pegs);
        let (moves, rest) = self.push([start, goal], height, most, |moves, _| moves);
        (rest == height).then(|| self.with_tower(moves, rest, ends))
    }

    /// The pieces that gather the smaller disks on `first` before the first layer, and those that take them
    /// from `last` to the goal after it. `heights` has each lower layer's largest disk, in falling order.
    fn around(
        &self,
        Problem { start, goal, .. }: &Problem,
        heights: &[usize],
        thickness: usize,
        [mut first, mut last]: [Peg; 2],
    ) -> Option<[Vec<Piece>; 2]> {
        let (mut opening, mut closing) = (Vec::new(), Vec::new());
        for &height in heights {
            let (gathering, [before, _]) = self.layer(
                [&start[..height], &vec![first; height]],
                thickness,
                [None, Some(first)],
            )?;
            let (scattering, [_, after]) =
                self.layer([&vec![last; height], &goal[..height]], thickness, [Some(last), None])?;
            opening.extend(gathering.into_iter().rev());
            closing.extend(scattering);
            [first, last] = [before, after];
        }
        opening.reverse();
        Some([opening, closing])
    }

    fn pairs(&self) -> impl Iterator<Item = [Peg; 2]> {
        self.stops.iter().flat_map(|from| self.stops.without(from).iter().map(move |to| [from, to]))
    }

    /// The recipes between all stops, for towers of these falling heights.
    fn recipes(&self, heights: &[usize], thickness: usize) -> Option<Vec<Vec<Recipe>>> {
        let mut recipes = vec![Vec::new(); heights.first().map_or(0, |tallest| tallest + 1)];
        let place = |from: Peg, to: Peg| from.index() * self.pegs + to.index();
        // By pair: the pieces, the height that they are written for, and how often each lower
        // tower occurs in them. All towers but the lowest differ only in their disks' numbers.
        let mut written = Vec::new();
        for (index, &height) in heights.iter().rev().enumerate() {
            if index < 2 {
                let write = |[from, to]: [Peg; 2]| {
                    let [start, goal] = [from, to].map(|peg| vec![peg; height]);
                    let (pieces, _) =
                        self.layer([&start, &goal], thickness, [Some(from), Some(to)])?;
                    let mut counts = HashMap::<_, usize>::new();
                    for piece in &pieces {
                        if let Piece::Tower(tower) = piece {
                            *counts.entry(place(tower.from, tower.to)).or_default() += 1;
                        }
                    }
                    Some((place(from, to), Arc::<[Piece]>::from(pieces), height, counts))
                };
                written = self.pairs().map(write).collect::<Option<_>>()?;
            }
            let mut row = vec![Recipe::default(); self.pegs * self.pegs];
            for (place, pieces, written_for, counts) in &written {
                let lower: &[Recipe] = &recipes[height.saturating_sub(thickness)];
                let towers = counts.iter().map(|(&place, &count)| &lower[place].length * count);
                let moves = pieces.len() - counts.values().sum::<usize>();
                let length = towers.sum::<BigUint>() + moves;
                row[*place] = Recipe { pieces: pieces.clone(), lift: height - written_for, length };
            }
            recipes[height] = row;
        }
        Some(recipes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_layer_that_is_too_thick_is_given_up_before_it_fills_the_memory() {
        let pusher = Pusher::new(&Rules::parse("cyclic", 4).unwrap());
        let fits = |thickness| {
            pusher.layer([&[Peg::A; 90], &[Peg::C; 90]], thickness, [None; 2]).is_some()
        };
        assert_eq!([1, 10, 80].map(fits), [true, true, false]);
    }
}
