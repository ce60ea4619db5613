//! The search from both ends, and why it may stop when it does.
//!
//! For a position x, the pattern tables give s(x), at most its distance from the start, and t(x), at
//! most its distance to the goal. A move from x to y *costs* 2 + π(y) − π(x), where π = t − s. A move
//! changes at most one group of disks, whose tables are exact, so no cost is negative and Dijkstra's
//! algorithm applies. The potentials cancel along a path: with h = t(start) = s(goal), a solution of
//! L moves costs 2(L − h). So the cheapest solution is the shortest, and its cost is even.
//!
//! In each round, an end *settles* all doors of its next cost: no cheaper way to them can turn up. It
//! has then *reached* the other doors of their blocks, and those that are one large move away. After
//! the round, each end looks for the doors that it has reached among the other's.
//!
//! Say that the start's end has settled every cost below p, and the goal's end every cost below q.
//! Take a cheapest solution that costs less than p + q, and its first door that costs at least p from
//! the start. The start's end has reached that door from the one before, or from the start. It costs
//! less than q from the goal, so the goal's end has settled it. If there is no such door, the start's
//! end has settled the last one, which the goal's end reached at once. Either way, the ends have met
//! on that solution.
//!
//! Let r be half of p + q, rounded up. A meeting that costs at most 2r is the cheapest: costs are
//! even, so a cheaper one would cost less than p + q, and would have been seen. Without one,
//! L ≥ h + r, which is the lower bound that is reported.
//!
//! Both ends finish a round before either is read, so threads cannot change the result. A tower is
//! searched from both ends too. Searching half of the way and mirroring it would be wrong between
//! adjacent pegs, where the largest disk need not move in the middle.

use super::Problem;
use super::doors::Doors;
use super::forecast::easy_disks;
use super::large::{Direction, Large, digits};
use super::meeting::{Meeting, Overlap};
use super::potential::Potential;
use super::side::{Ground, Side};
use super::threads::{Both, join, with_helper};
use super::trace::path_from_root;
use super::twins::Twins;
use crate::solve::budget::{Progress, Stop};
use crate::{Budget, Move, Peg};

/// With fewer arrivals, a round is not worth handing to a second thread.
const THREAD_WORKLOAD: usize = 150;

/// The least budget, in bytes, for huge pages. With less, the addresses they reserve could pass a `ulimit`.
const HUGE_MEMORY: usize = 1 << 30;

/// What is known of the shortest length.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::solve) struct Bounds {
    pub lower: u64,
    /// The length of a solution that is at hand.
    pub upper: Option<u64>,
}

impl Bounds {
    pub fn have_met(&self) -> bool {
        self.upper.is_some_and(|upper| upper <= self.lower)
    }
}

/// One end of the search and, unless it sits this round out, the bytes it may add and the progress to report.
type Round<'a> = (Side<'a>, Option<(usize, Progress)>);

/// Finds a shortest solution, with `small` disks varying within a block and at most `table_disks`
/// in a pattern table. Raises `bounds.lower` as it goes.
pub(super) fn run(
    problem: &Problem,
    [small, table_disks]: [usize; 2],
    budget: &Budget,
    bounds: &mut Bounds,
) -> Result<Vec<Move>, Stop> {
    let Problem { rules, start, goal } = *problem;
    let large = Large::new(rules.pegs(), problem.disks() - small).ok_or(Stop::Memory)?;
    let directions = [Direction::Forward, Direction::Backward];
    let huge = cfg!(target_os = "linux")
        && budget.memory >= HUGE_MEMORY
        && problem.disks() > easy_disks(rules) + 1;
    let meter = (budget, Progress { lower_bound: bounds.lower, memory: 0 });
    let doors = |direction| Doors::new(rules, small, direction, huge, meter);
    let (doors, potential) = join(
        budget,
        huge,
        || {
            (
                doors(directions[0]),
                (!rules.is_reversible()).then(|| doors(directions[1])).transpose(),
            )
        },
        || Potential::new(problem, &large, table_disks, budget, bounds.lower),
    );
    let (forward, backward) = (doors.0?, doors.1?);
    let doors = [&forward, backward.as_ref().unwrap_or(&forward)];
    let twins = Twins::new(problem, large, doors[0]);
    let ground = Ground { large, twins, potential: potential?, huge };
    let sides =
        [0, 1].map(|end| Side::new(&ground, doors[end], [start, goal][end], directions[end]));
    let advance = |round| play_round(round, budget);
    let ([one, other], Meeting { block, door, keys }) =
        with_helper(budget, advance, |both| meet(sides, both, &ground.potential, budget, bounds))?;
    let small = digits(doors[0].placements[door], rules.pegs()).take(doors[0].disks);
    let pegs = small.chain((0..large.disks).map(|disk| large.field(block, disk)));
    let middle: Vec<_> = pegs.map(Peg::at).collect();
    let first = path_from_root(rules, [&one, &other], [start, &middle], keys[0], directions[0]);
    let second = path_from_root(rules, [&other, &one], [goal, &middle], keys[1], directions[1]);
    let undone = second.into_iter().rev().map(|step| Move::new(step.disk, step.to, step.from));
    Ok(first.into_iter().chain(undone).collect())
}

/// Advances the ends until a meeting is known to be the cheapest.
fn meet<'a>(
    mut sides: [Side<'a>; 2],
    advance: Both<Round<'a>, Result<Side<'a>, Stop>>,
    potential: &Potential,
    budget: &Budget,
    bounds: &mut Bounds,
) -> Result<([Side<'a>; 2], Meeting), Stop> {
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
        let memory =
            potential.bytes() + 2 * sides[0].doors.bytes() + sides[0].bytes() + sides[1].bytes();
        let progress = Progress { lower_bound: bounds.lower, memory };
        budget.report(progress)?;
        // Each end gets half of what is left, so that the outcome does not depend on timing.
        // A tenth is for what the allocator keeps.
        let share = (budget.memory / 10 * 9).checked_sub(memory).ok_or(Stop::Memory)? / 2;
        // An end that has grown faster waits for the other, where the same gain is cheaper.
        let lightest = sides[0].workload().min(sides[1].workload());
        let rounds = sides.map(|side| {
            let goes_on = side.next_key == 0 || side.workload() <= lightest + lightest / 12;
            (side, goes_on.then_some((share, progress)))
        });
        let is_long = lightest > THREAD_WORKLOAD && rounds.iter().all(|(_, turn)| turn.is_some());
        let [one, other] = advance(is_long, rounds);
        sides = [one?, other?];
        overlap.update(&sides, budget);
    }
}

fn play_round<'a>((mut side, turn): Round<'a>, budget: &Budget) -> Result<Side<'a>, Stop> {
    if let Some((share, progress)) = turn {
        side.advance(side.bytes() + share, budget, progress)?;
    }
    Ok(side)
}
