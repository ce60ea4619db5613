//! The search from both ends, and when it may stop. `docs/search.md` has the proof.

use super::bits::Bits;
use super::blocks::{Blocks, Direction};
use super::meeting::{Meeting, Overlap};
use super::potential::Potential;
use super::side::Side;
use super::threads::{Both, with_helper};
use super::trace::path_from_root;
use super::twins::Twins;
use super::{Bounds, Problem};
use crate::solve::budget::{Progress, Stop};
use crate::{Budget, Move};

/// With fewer arrivals, a round is not worth handing to a second thread.
const THREAD_WORKLOAD: usize = 300;

/// An end, and unless it waits: the bytes that it may add, and what to report meanwhile.
type Round<'a, B> = (Side<'a, B>, Option<(usize, Progress)>);

/// A shortest solution, with tables of at most `table_disks`. It raises the lower bound.
pub(super) fn run<B: Bits>(
    problem: &Problem,
    table_disks: usize,
    budget: &Budget,
    bounds: &mut Bounds,
) -> Result<Vec<Move>, Stop> {
    let blocks =
        |direction| Blocks::<B>::new(problem.rules, problem.disks(), direction).ok_or(Stop::Memory);
    let (forward, backward) = (blocks(Direction::Forward)?, blocks(Direction::Backward)?);
    let potential = Potential::new(problem, &forward, table_disks, budget, bounds.lower)?;
    let twins = Twins::new(problem, &forward);
    let sides = [
        Side::new(&forward, &twins, &potential, forward.state(problem.start), Direction::Forward),
        Side::new(&backward, &twins, &potential, backward.state(problem.goal), Direction::Backward),
    ];
    let advance = |round| play_round(round, budget);
    let (sides, Meeting { state, keys }) =
        with_helper(budget, advance, |both| meet(sides, both, &potential, budget, bounds))?;
    let first = path_from_root(&sides[0], &backward, state, keys[0]);
    let second = path_from_root(&sides[1], &forward, state, keys[1]);
    let path = first.into_iter().chain(second.into_iter().rev().skip(1));
    Ok(twins.moves_along(problem, path.map(|state| forward.pegs_of(state).collect())))
}

/// Advances the ends until a meeting is known to be the cheapest.
fn meet<'a, B: Bits>(
    mut sides: [Side<'a, B>; 2],
    advance: Both<Round<'a, B>, Result<Side<'a, B>, Stop>>,
    potential: &Potential<B>,
    budget: &Budget,
    bounds: &mut Bounds,
) -> Result<([Side<'a, B>; 2], Meeting), Stop> {
    let mut overlap = Overlap::default();
    loop {
        // Every way that costs less than twice this has been found.
        let radius = (sides[0].next_key + sides[1].next_key).div_ceil(2);
        if let Some(best) = overlap.best.filter(|best| best.cost() <= 2 * radius) {
            return Ok((sides, best));
        }
        bounds.lower = bounds.lower.max((potential.estimate() + radius).into());
        if bounds.have_met() {
            return Err(Stop::NothingShorter);
        }
        let memory = potential.bytes() + sides[0].bytes() + sides[1].bytes();
        let progress = Progress { lower_bound: bounds.lower, memory };
        budget.report(progress)?;
        // Each end gets half of what is left, so that the outcome does not depend on timing.
        // A tenth is for what the allocator keeps.
        let share = (budget.memory / 10 * 9).checked_sub(memory).ok_or(Stop::Memory)? / 2;
        // An end that has grown faster waits for the other, where the same gain is cheaper.
        let lightest = sides[0].workload().min(sides[1].workload());
        let rounds = sides.map(|side| {
            let goes_on = side.next_key == 0 || side.workload() <= lightest + lightest / 4;
            (side, goes_on.then_some((share, progress)))
        });
        let is_long = lightest > THREAD_WORKLOAD && rounds.iter().all(|(_, turn)| turn.is_some());
        let [one, other] = advance(is_long, rounds);
        sides = [one?, other?];
        overlap.update(&sides, budget);
    }
}

fn play_round<'a, B: Bits>(
    (mut side, turn): Round<'a, B>,
    budget: &Budget,
) -> Result<Side<'a, B>, Stop> {
    if let Some((share, progress)) = turn {
        side.advance(side.bytes() + share, budget, progress)?;
    }
    Ok(side)
}
