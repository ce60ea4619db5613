//! Any two positions under any rules, a few disks at a time.
//!
//! All smaller disks count as one *bundle*, whose moves cost what the layer below has found. A
//! small search over the bundle and the layer's own disks then gives the same costs for the next.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::puzzle::PegSet;
use crate::solve::piece::{Piece, Tower};
use crate::solve::plan::{Plan, Recipe, Towers};
use crate::solve::problem::Problem;
use crate::solve::search::{self, Bounds, number};
use crate::{Budget, Move, Peg, Rules};

/// Limits on the placements searched: for one layer, and for all. Each layer below the top gets a
/// share that depends only on its depth, so that adding a disk does not resize the others.
const LAYER_WORK: usize = 200_000;
const MOST_WORK: usize = 5_000_000;
/// The nanoseconds that searching one placement takes, for each peg.
const STEP_WORK: usize = 30;

/// A way between an end of the puzzle and a tower: the lower layer's leg for peg `via`, and `pieces`.
#[derive(Clone)]
struct Leg {
    via: Peg,
    pieces: Vec<Piece>,
    length: BigUint,
}

/// What is known about the `height` smallest disks.
struct Layer {
    height: usize,
    /// The recipe for moving them as a tower, by `from * pegs + to`.
    towers: Vec<Recipe>,
    /// From the start to each peg, and from each peg to the goal.
    gather: Vec<Leg>,
    scatter: Vec<Leg>,
}

/// `None` if it would take too long, or once a bundle alone takes as many moves as `to_beat`.
pub(super) fn plan(problem: &Problem, to_beat: &BigUint, budget: &Budget) -> Option<Plan> {
    let (disks, pegs) = (problem.disks(), problem.pegs());
    let exact = if pegs <= 6 {
        search::easy_disks(problem.rules).saturating_sub(2).min(disks - 1)
    } else {
        0
    };
    let mut layers =
        vec![exact_layer(problem, exact, budget).or_else(|| exact_layer(problem, 0, budget))?];
    let work = |size: usize| (pegs + 1) * pegs.pow(size as u32 + 1);
    let size = |depth: usize| {
        (2..).take_while(|&size| work(size) <= 3 * LAYER_WORK / (3 + depth)).last().unwrap_or(1)
    };
    // The top layer needs one search where the others need one for each peg, so it can be larger.
    let top = disks.saturating_sub(size(0) + 1).max(layers[0].height);
    let lower = (0..).scan(top, |height, depth| {
        Some(std::mem::replace(height, height.saturating_sub(size(depth))))
    });
    let heights: Vec<_> = lower.take_while(|&height| height > layers[0].height).collect();
    (heights.len() * work(1) <= MOST_WORK).then_some(())?;
    for height in heights.into_iter().rev() {
        let below = &layers[layers.len() - 1];
        (below.towers[1].length < *to_beat).then_some(())?;
        budget.spend(work(height - below.height) * pegs * STEP_WORK).ok()?;
        layers.push(below.raised(problem, height));
    }

    let last = &layers[layers.len() - 1];
    let middle = last
        .explore(problem.rules, &problem.start[top..], last.legs(&last.gather))
        .finish(&problem.goal[top..]);
    let (mut pieces, mut via) =
        (middle.pieces.into_iter().rev().collect::<Vec<_>>(), middle.ends[0]);
    for leg in layers.iter().rev().map(|layer| &layer.gather) {
        pieces.extend(leg[via.index()].pieces.iter().rev());
        via = leg[via.index()].via;
    }
    pieces.reverse();
    via = middle.ends[1];
    for leg in layers.iter().rev().map(|layer| &layer.scatter) {
        pieces.extend(&leg[via.index()].pieces);
        via = leg[via.index()].via;
    }
    let mut recipes = vec![Vec::new(); top + 1];
    layers.into_iter().for_each(|layer| recipes[layer.height] = layer.towers);
    Some(Plan::new(pieces, Towers::Recipes(recipes.into()), disks))
}

fn exact_layer(problem: &Problem, height: usize, budget: &Budget) -> Option<Layer> {
    let solve = |start: &[Peg], goal: &[Peg]| {
        let part = Problem::new(problem.rules, &start[..height], &goal[..height]);
        let moves = search::shortest(&part, budget, true, &mut Bounds::default())?;
        Some(Recipe::new(moves.iter().copied().map(Piece::Move), moves.len().into()))
    };
    let leg = |Recipe { pieces, length, .. }| Leg { via: Peg::A, pieces: pieces.to_vec(), length };
    let towers: Vec<_> = Peg::first(problem.pegs()).map(|peg| vec![peg; height]).collect();
    Some(Layer {
        height,
        towers: towers
            .iter()
            .flat_map(|from| towers.iter().map(|to| solve(from, to)))
            .collect::<Option<_>>()?,
        gather: towers
            .iter()
            .map(|tower| solve(problem.start, tower).map(leg))
            .collect::<Option<_>>()?,
        scatter: towers
            .iter()
            .map(|tower| solve(tower, problem.goal).map(leg))
            .collect::<Option<_>>()?,
    })
}

impl Layer {
    fn raised(&self, problem: &Problem, height: usize) -> Self {
        let (rules, own): (_, Range<usize>) = (problem.rules, self.height..height);
        let tower = |peg| vec![peg; own.len()];
        let mut next = Self { height, towers: Vec::new(), gather: Vec::new(), scatter: Vec::new() };
        let from_start = self.explore(rules, &problem.start[own.clone()], self.legs(&self.gather));
        for peg in Peg::first(problem.pegs()) {
            let Way { ends: [via, _], pieces, length } = from_start.way(peg, &tower(peg));
            next.gather.push(Leg {
                via,
                pieces,
                length: length + &self.gather[via.index()].length,
            });

            let from_tower = self.explore(rules, &tower(peg), vec![(peg, 0)]);
            let ways = Peg::first(problem.pegs()).map(|to| from_tower.way(to, &tower(to)));
            next.towers.extend(ways.map(|Way { pieces, length, .. }| Recipe::new(pieces, length)));
            let Way { ends: [_, via], pieces, length } =
                from_tower.finish(&problem.goal[own.clone()]);
            next.scatter.push(Leg {
                via,
                pieces,
                length: length + &self.scatter[via.index()].length,
            });
        }
        next
    }

    /// A length, scaled down with the layer's others so that sums fit a machine integer.
    fn weight(&self, length: &BigUint) -> u64 {
        let excess = self.towers[1].length.bits().saturating_sub(24);
        (length >> excess).to_u64().unwrap_or(u64::MAX).min(1 << 40)
    }

    fn legs(&self, legs: &[Leg]) -> Vec<(Peg, u64)> {
        Peg::first(legs.len()).zip(legs.iter().map(|leg| self.weight(&leg.length))).collect()
    }

    /// Dijkstra's algorithm from one placement of the next disks, with the bundle on any of
    /// `sources` at that cost. The bundle is a state's lowest digit.
    fn explore(&self, rules: &Rules, placement: &[Peg], sources: Vec<(Peg, u64)>) -> Routes<'_> {
        let pegs = rules.pegs();
        let weights: Vec<_> = self.towers.iter().map(|tower| self.weight(&tower.length)).collect();
        let mut best = vec![(u64::MAX, 0); pegs.pow(placement.len() as u32 + 1)];
        let first = number(placement, pegs) * pegs;
        let mut queue: BinaryHeap<_> =
            sources.iter().map(|&(peg, cost)| Reverse((cost, first + peg.index()))).collect();
        queue.iter().for_each(|&Reverse((cost, state))| best[state] = (cost, state));
        while let Some(Reverse((cost, state))) = queue.pop() {
            if cost > best[state].0 {
                continue;
            }
            let mut free = PegSet::first(pegs);
            for unit in (0..=placement.len()).map(|digit| pegs.pow(digit as u32)) {
                let from = Peg::at(state / unit % pegs);
                let is_on_top = free.has(from);
                free = free.without(from);
                for to in
                    free.iter().filter(|&to| is_on_top && (unit == 1 || rules.allows(from, to)))
                {
                    let cost = cost
                        + if unit == 1 { weights[from.index() * pegs + to.index()] } else { 1 };
                    let next = state - from.index() * unit + to.index() * unit;
                    if cost < best[next].0 {
                        best[next] = (cost, state);
                        queue.push(Reverse((cost, next)));
                    }
                }
            }
        }
        Routes { layer: self, pegs, best }
    }
}

struct Routes<'a> {
    layer: &'a Layer,
    pegs: usize,
    /// Each state's cost, and the state before it.
    best: Vec<(u64, usize)>,
}

struct Way {
    /// Where the bundle is before and after.
    ends: [Peg; 2],
    pieces: Vec<Piece>,
    length: BigUint,
}

impl Routes<'_> {
    /// The way to `placement`, with the bundle ending on the peg that makes the whole way to the
    /// goal shortest.
    fn finish(&self, placement: &[Peg]) -> Way {
        let first = number(placement, self.pegs) * self.pegs;
        let ends = self.layer.legs(&self.layer.scatter).into_iter();
        let cheapest = ends.min_by_key(|(peg, rest)| self.best[first + peg.index()].0 + rest);
        self.way(cheapest.expect("there are pegs").0, placement)
    }

    fn way(&self, bundle: Peg, placement: &[Peg]) -> Way {
        let Self { layer, pegs, .. } = *self;
        let mut state = number(placement, pegs) * pegs + bundle.index();
        let (mut pieces, mut length) = (Vec::new(), BigUint::ZERO);
        while self.best[state].1 != state {
            let before = self.best[state].1;
            let digit = state.abs_diff(before).ilog(pegs);
            let [from, to] = [before, state].map(|state| Peg::at(state / pegs.pow(digit) % pegs));
            if digit > 0 {
                pieces.push(Piece::Move(Move::new(layer.height + digit as usize, from, to)));
                length += 1u8;
            } else if layer.height > 0 {
                pieces.push(Piece::Tower(Tower::smallest(layer.height, from, to, pegs)));
                length += &layer.towers[from.index() * pegs + to.index()].length;
            }
            state = before;
        }
        pieces.reverse();
        Way { ends: [Peg::at(state % pegs), bundle], pieces, length }
    }
}
