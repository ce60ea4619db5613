//! Four and more pegs: the search, its budget, and the guide.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use hanoi::{Budget, Guide, Puzzle, SolveError};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::support::{Space, no_time, puzzle, replayed_length, rules_from_bits, seeded};

/// Random rules that connect the pegs, sparse or dense and one-way or not, with up to `positions`.
fn spaces(pegs: std::ops::RangeInclusive<usize>, positions: usize) -> impl Strategy<Value = Space> {
    (pegs, any::<[u64; 2]>(), 0..4, 0usize..4).prop_filter_map(
        "a peg is cut off",
        move |(pegs, [one, other], kind, fewer)| {
            let rules =
                rules_from_bits(pegs, [one, one & other, one & other, u64::MAX][kind as usize])?;
            let text = rules.to_string();
            let both_ways = format!("{text},{}", text.chars().rev().collect::<String>());
            let rules =
                hanoi::Rules::parse(&both_ways, pegs).ok().filter(|_| kind == 2).unwrap_or(rules);
            Some(Space { rules, disks: positions.ilog(pegs) as usize - fewer })
        },
    )
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_search_agrees_with_plain_search(space in spaces(4..=7, 300_000), start: Index, goals: [Index; 4]) {
        let start = start.index(space.size());
        let distances = space.distances_from(start);
        for goal in goals.map(|goal| goal.index(space.size())) {
            let solution = space.puzzle(start, goal).solve().unwrap();
            prop_assert_eq!(replayed_length(&solution), distances[goal], "{:?}", solution.puzzle());
            prop_assert!(solution.is_proven());
        }
    }

    /// Pegs that both ends leave empty are exchanged, where the rules treat them alike.
    #[test]
    fn unused_pegs_change_no_distance(
        (pegs, used) in (4usize..=8, 2usize..=3),
        rules in prop::sample::select(vec!["classic", "star", "hubs", "funnel"]),
        ends: [[Index; 9]; 3],
    ) {
        let spokes = |moves: &[&str]| {
            let each = ('C'..).take(pegs - 2).flat_map(|peg| moves.iter().map(move |step| step.replace('x', &peg.to_string())));
            each.collect::<Vec<_>>().join(",")
        };
        let rules = match rules {
            "hubs" => spokes(&["Ax", "xA", "Bx", "xB"]),
            "funnel" => spokes(&["Ax", "xB", "BA"]),
            named => named.into(),
        };
        let space = Space { rules: hanoi::Rules::parse(&rules, pegs).unwrap(), disks: 300_000usize.ilog(pegs) as usize };
        let [start, goals @ ..] = ends.map(|picks| picks[..space.disks].iter().fold(0, |number, pick| number * pegs + pick.index(used)));
        let distances = space.distances_from(start);
        for goal in goals {
            let solution = space.puzzle(start, goal).solve().unwrap();
            prop_assert_eq!(replayed_length(&solution), distances[goal], "{:?}", solution.puzzle());
            prop_assert!(solution.is_proven());
        }
    }

    #[test]
    fn without_time_the_bounds_enclose_the_distance(space in spaces(4..=8, 20_000), start: Index, goal: Index) {
        let [start, goal] = [start, goal].map(|end| end.index(space.size()));
        let solution = space.puzzle(start, goal).solve_within(&no_time()).unwrap();
        let distance = space.distances_from(start)[goal];
        prop_assert!(*solution.lower_bound() <= distance.into() && distance <= replayed_length(&solution));
    }

    #[test]
    fn the_guide_agrees_with_plain_search(space in spaces(3..=6, 70_000), goal: Index, starts: [Index; 4]) {
        let goal = goal.index(space.size());
        let mut guide = Guide::new(&space.puzzle(0, goal), Budget::default());
        for start in starts.map(|start| start.index(space.size())) {
            let advice = guide.advise(&space.position(start)).unwrap();
            let distance = space.distances_from(start)[goal];
            prop_assert_eq!((advice.distance, advice.proven, advice.next.is_some()), (distance.into(), true, distance > 0));
            if let Some(step) = advice.next {
                let unit = space.rules.pegs().pow(step.disk as u32 - 1);
                let after = start - step.from.index() * unit + step.to.index() * unit;
                prop_assert_eq!(space.distances_from(start)[after], 1);
                prop_assert_eq!(guide.advise(&space.position(after)).unwrap().distance, (distance - 1).into());
            }
        }
    }
}

#[test]
fn large_blocks_give_known_values() {
    // Blocks grow with the puzzle, to sizes where only known values can vouch.
    assert_eq!(
        replayed_length(&puzzle(4, "cyclic", "ACBBACADDDCBDC", "DADDABACBBBDCB").solve().unwrap()),
        4138
    );
    let from_centre = Puzzle::builder().disks(16).pegs(4).rules("star").goal("B").build().unwrap();
    let solution = from_centre.solve().unwrap();
    assert_eq!((replayed_length(&solution), solution.is_proven()), (480, true));
    let tower = Puzzle::builder().disks(12).pegs(5).build().unwrap();
    let solution = tower.solve_within(&Budget::default().prove(true)).unwrap();
    assert_eq!((replayed_length(&solution), solution.is_proven()), (47, true));
}

#[test]
fn the_general_path_covers_many_pegs() {
    for (pegs, rules, disks) in
        [(8, "cyclic", 5), (9, "star", 5), (17, "adjacent", 4), (26, "cyclic", 3)]
    {
        let space = Space { rules: hanoi::Rules::parse(rules, pegs).unwrap(), disks };
        let distances = space.distances_from(1);
        for goal in (0..space.size()).step_by(space.size() / 3) {
            assert_eq!(replayed_length(&space.puzzle(1, goal).solve().unwrap()), distances[goal]);
        }
    }
}

#[test]
fn spare_pegs_do_not_cut_a_search_short() {
    let solution = puzzle(20, "adjacent", "CBEDEBEBCAD", "EACDDCAAAAD").solve().unwrap();
    assert_eq!((replayed_length(&solution), solution.is_proven()), (52, true));
}

#[test]
fn threads_do_not_change_the_solution() {
    let puzzle = puzzle(4, "star", "ABDCCDDBBACBADAD", "CABDBDACABCACADC");
    for memory in [8 << 20, 1 << 30] {
        let [one, two] = [1, 2].map(|threads| {
            puzzle.solve_within(&Budget::default().memory(memory).threads(threads)).unwrap()
        });
        assert!(one.moves().eq(two.moves()));
        assert_eq!(one.lower_bound(), two.lower_bound());
        assert_eq!(one.is_proven(), memory == 1 << 30);
        assert!(replayed_length(&one) < 353 * 3 / 2);
    }
}

#[test]
fn a_hopeless_search_stays_small() {
    let most = Arc::new(AtomicUsize::new(0));
    let seen = most.clone();
    let budget = Budget::default().on_progress(move |progress| {
        seen.fetch_max(progress.memory, Ordering::Relaxed);
        ControlFlow::Continue(())
    });
    let solution =
        puzzle(4, "classic", &"ABCD".repeat(7), &"DBAC".repeat(7)).solve_within(&budget).unwrap();
    assert!(!solution.is_proven() && (1..8 << 20).contains(&most.load(Ordering::Relaxed)));
    // Twice what a tower of as many disks takes.
    assert!(replayed_length(&solution) < 2 * 769);
}

#[test]
fn near_positions_are_proven_at_any_size() {
    let rest = "AB".repeat(500);
    let solution = puzzle(4, "classic", &format!("C{rest}"), &format!("D{rest}")).solve().unwrap();
    assert_eq!((solution.length(), solution.is_proven()), (&1u8.into(), true));
    replayed_length(&solution);
}

#[test]
fn the_guide_refuses_a_foreign_position() {
    let mut guide = Guide::new(&Puzzle::tower(3).unwrap(), Budget::default());
    for word in ["AA", "AAD"] {
        assert!(matches!(guide.advise(&word.parse().unwrap()), Err(SolveError::Puzzle(_))));
    }
}
