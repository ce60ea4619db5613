//! The shortest solution between any two positions on three pegs, under any rules.
//!
//! Whenever a disk moves, all smaller disks stand as a tower on the third peg. So it is enough to
//! know, from the smallest disk up, the distances from the start to each tower, between towers,
//! and from each tower to the goal. On its way a disk never returns to a peg: it goes straight, or
//! by way of the third peg. Either can be shorter, even where both are allowed.

use std::array::from_fn;

use num_bigint::BigUint;

use super::piece::{Piece, Tower};
use super::plan::{Plan, Recipe, Recipes, Towers};
use super::problem::Problem;
use crate::{Move, Peg, Rules};

/// How a disk gets from one peg to another.
#[derive(Clone, Copy, Default)]
enum Route {
    #[default]
    Stay,
    Straight,
    Detour,
}

/// The route that one disk takes towards each tower from the start, and from each to the goal.
struct Choices {
    gather: [Route; 3],
    scatter: [Route; 3],
}

/// The plan for a puzzle whose start is not its goal.
pub(super) fn plan(problem: &Problem, recipes: Recipes) -> Plan {
    let (Problem { rules, start, goal }, disks) = (*problem, problem.disks());
    if let Some((from, to)) = problem.tower_ends() {
        return Plan::new(tower(disks, from, to).collect(), Towers::Recipes(recipes), disks);
    }

    let mut gather: [BigUint; 3] = Default::default();
    let mut scatter: [BigUint; 3] = Default::default();
    let mut choices = Vec::with_capacity(disks);
    for (index, towers) in recipes[..disks - 1].iter().enumerate() {
        let between = |from, to| length(towers, from, to);
        let gathered: [_; 3] = from_fn(|peg| {
            let peg = Peg::at(peg);
            best_route(
                rules,
                (start[index], peg),
                |via| &gather[via.index()],
                towers,
                |via| between(via, peg),
            )
        });
        let scattered: [_; 3] = from_fn(|peg| {
            let peg = Peg::at(peg);
            best_route(
                rules,
                (peg, goal[index]),
                |via| between(peg, via),
                towers,
                |via| &scatter[via.index()],
            )
        });
        choices.push(Choices {
            gather: from_fn(|peg| gathered[peg].0),
            scatter: from_fn(|peg| scattered[peg].0),
        });
        gather = gathered.map(|(_, length)| length);
        scatter = scattered.map(|(_, length)| length);
    }

    let ends = (start[disks - 1], goal[disks - 1]);
    let towers = &recipes[disks - 1];
    let (route, _) =
        best_route(rules, ends, |via| &gather[via.index()], towers, |via| &scatter[via.index()]);
    let (mut before, middle, mut after) = crossing(route, disks, ends);
    let (mut opening, mut closing) = (Vec::new(), Vec::new());
    for (index, choice) in choices.iter().enumerate().rev() {
        let (first, moves, last) =
            crossing(choice.gather[before.index()], index + 1, (start[index], before));
        opening.extend(moves.into_iter().chain(tower(index, last, before)).rev());
        before = first;
        let (first, moves, last) =
            crossing(choice.scatter[after.index()], index + 1, (after, goal[index]));
        closing.extend(tower(index, after, first).chain(moves));
        after = last;
    }
    let pieces = opening.into_iter().rev().chain(middle).chain(closing);
    Plan::new(pieces.collect(), Towers::Recipes(recipes), disks)
}

/// The best way between each two pegs, for towers of every height up to `disks`.
pub(super) fn recipes(rules: &Rules, disks: usize) -> Recipes {
    let mut recipes = vec![vec![Recipe::default(); 9]];
    for height in 1..=disks {
        let smaller = &recipes[height - 1];
        let recipe = |pair: usize| {
            let ends @ (from, to) = (Peg::at(pair / 3), Peg::at(pair % 3));
            let (route, length) = best_route(
                rules,
                ends,
                |via| length(smaller, from, via),
                smaller,
                |via| length(smaller, via, to),
            );
            let (first, moves, last) = crossing(route, height, ends);
            let pieces =
                tower(height - 1, from, first).chain(moves).chain(tower(height - 1, last, to));
            Recipe::new(pieces, length)
        };
        recipes.push((0..9).map(recipe).collect());
    }
    recipes.into()
}

/// The cheapest route for a disk, given what the smaller disks need to become a tower on a peg
/// (`before`), to move as a tower (`towers`), and to finish from a tower on a peg (`after`).
fn best_route<'a>(
    rules: &Rules,
    (from, to): (Peg, Peg),
    before: impl Fn(Peg) -> &'a BigUint,
    towers: &[Recipe],
    after: impl Fn(Peg) -> &'a BigUint,
) -> (Route, BigUint) {
    if from == to {
        return (Route::Stay, before(to) + after(to));
    }
    let third = Peg::third(from, to);
    let straight =
        rules.allows(from, to).then(|| (Route::Straight, before(third) + after(third) + 1u8));
    let detour = (rules.allows(from, third) && rules.allows(third, to))
        .then(|| (Route::Detour, before(to) + length(towers, to, from) + after(from) + 2u8));
    let routes = straight.into_iter().chain(detour);
    routes.min_by(|one, other| one.1.cmp(&other.1)).expect("the rules connect every peg")
}

/// A route's pieces, between the pegs where the smaller disks stand before and after it.
fn crossing(route: Route, disk: usize, (from, to): (Peg, Peg)) -> (Peg, Vec<Piece>, Peg) {
    let step = |from, to| Piece::Move(Move::new(disk, from, to));
    match route {
        Route::Stay => (to, Vec::new(), to),
        Route::Straight => (Peg::third(from, to), vec![step(from, to)], Peg::third(from, to)),
        Route::Detour => {
            let third = Peg::third(from, to);
            let pieces = [step(from, third)].into_iter().chain(tower(disk - 1, to, from));
            (to, pieces.chain([step(third, to)]).collect(), from)
        }
    }
}

fn length(towers: &[Recipe], from: Peg, to: Peg) -> &BigUint {
    &towers[from.index() * 3 + to.index()].length
}

/// The piece that moves the smallest disks, if there is anything to move.
fn tower(height: usize, from: Peg, to: Peg) -> std::option::IntoIter<Piece> {
    (height > 0 && from != to)
        .then(|| Piece::Tower(Tower::smallest(height, from, to, 3)))
        .into_iter()
}
