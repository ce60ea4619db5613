//! Solutions for puzzles that are past the search's reach.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use hanoi::{BigUint, Budget, MAX_DISKS, Solution};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::{no_search, no_time, puzzle, replayed_length, rules_from_bits, seeded};

fn words(pegs: usize, ends: &[[Index; 2]]) -> [String; 2] {
    let letter = |pick: &Index| char::from(b'A' + pick.index(pegs) as u8);
    [0, 1].map(|end| ends.iter().map(|picks| letter(&picks[end])).collect())
}

fn tower(disks: usize, pegs: usize, rules: &str, [from, to]: [&str; 2]) -> Solution {
    puzzle(pegs, rules, &from.repeat(disks), &to.repeat(disks)).solve_within(&no_search()).unwrap()
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn puzzles_of_any_size_get_a_legal_solution(
        pegs in 5usize..=26,
        rules in select(vec!["classic", "star", "adjacent"]),
        ends in prop::collection::vec(any::<[Index; 2]>(), 20..90),
    ) {
        let [start, goal] = words(pegs, &ends);
        let solution = puzzle(pegs, rules, &start, &goal).solve_within(&no_time()).unwrap();
        prop_assert!(*solution.lower_bound() <= replayed_length(&solution).into());
    }

    #[test]
    fn so_do_any_rules(
        rules in (4usize..=8, any::<u64>()).prop_filter_map("a peg is cut off", |(pegs, bits)| rules_from_bits(pegs, bits)),
        used in 2usize..=4,
        ends in prop::collection::vec(any::<[Index; 2]>(), 10..16),
    ) {
        let [start, goal] = words(used, &ends);
        let solution = puzzle(rules.pegs(), &rules.to_string(), &start, &goal).solve_within(&no_time()).unwrap();
        prop_assert!(*solution.lower_bound() <= replayed_length(&solution).into());
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn more_pegs_never_take_more_moves(
        (used, more, still_more) in (3usize..=5, 0usize..6, 1usize..12),
        rules in select(vec!["classic", "star", "adjacent"]),
        mut ends in prop::collection::vec(any::<[Index; 2]>(), 8..45),
        are_towers: bool,
    ) {
        if are_towers {
            ends = vec![ends[0]; ends.len()];
        }
        let [start, goal] = words(used, &ends);
        let solve = |pegs| puzzle(pegs, rules, &start, &goal).solve_within(&no_search()).unwrap();
        let (fewer, many) = (solve(used + more), solve(used + more + still_more));
        prop_assert!(many.length() <= fewer.length(), "{:?}", many.puzzle());
    }
}

#[test]
fn irregular_rules_on_many_pegs_get_a_sensible_solution() {
    // A binary tree has few parts that are alike, so its towers share little.
    let edges = (1..26).map(|peg| [peg, (peg - 1) / 2].map(|end| char::from(b'A' + end)));
    let tree: Vec<_> = edges.map(|[one, other]| format!("{one}{other},{other}{one}")).collect();
    let moves = replayed_length(&tower(MAX_DISKS, 26, &tree.join(","), ["A", "Z"]));
    assert!(moves < 1_000_000, "{moves}");
}

#[test]
fn a_short_way_on_three_pegs_is_found_on_more() {
    // Gathering these into a tower would take astronomically many moves.
    let route = puzzle(3, "star", &"B".repeat(200), &"C".repeat(200)).solve().unwrap();
    let largest_moves = route.length() / 3u8;
    let [start, goal] = [0u32, 1000]
        .map(|on| route.position_after(&largest_moves - 500u32 + on).unwrap().to_string());
    // With B and C renamed, the pegs that are left out lie in the middle.
    let [start, goal] = [start, goal].map(|word| word.replace('C', "F").replace('B', "D"));
    let solution = puzzle(6, "star", &start, &goal).solve_within(&no_time()).unwrap();
    assert!(replayed_length(&solution) <= 1000);
}

#[test]
fn with_a_peg_for_each_disk_each_is_parked_once() {
    assert_eq!(replayed_length(&tower(24, 26, "star", ["B", "C"])), 2 + 23 * 4);
    let lengths = [4, 5, 8, 26].map(|pegs| replayed_length(&tower(30, pegs, "star", ["B", "C"])));
    assert_eq!(lengths, [5348, 760, 256, 140]);
    // Each disk must go round once more than the next larger one.
    assert_eq!(replayed_length(&tower(24, 26, "cyclic", ["A", "Z"])), 24 * 25 + 26 * (23 * 24 / 2));
}

#[test]
fn the_star_is_proven_from_leaf_to_leaf() {
    for (rules, ends) in
        [("star", ["B", "C"]), ("star", ["D", "B"]), ("CA,AC,CB,BC,CD,DC", ["A", "D"])]
    {
        let solution = tower(47, 4, rules, ends);
        assert_eq!((replayed_length(&solution), solution.is_proven()), (38_366, true));
    }
    assert!(tower(MAX_DISKS, 4, "star", ["B", "C"]).is_proven());
    let others =
        [(4, "star", ["A", "B"]), (5, "star", ["B", "C"]), (4, "AB,BA,AC,CA,AD,DA,CD", ["B", "C"])];
    for (pegs, rules, ends) in others {
        assert!(!tower(47, pegs, rules, ends).is_proven());
    }
}

/// `cargo bench -- towers` tries every size.
#[test]
fn towers_come_near_the_published_lengths() {
    let cases = [
        ("star", ["A", "B"], 22, 1428, 1.0),
        ("adjacent", ["A", "D"], 23, 6247, 1.2),
        ("cyclic", ["A", "C"], 21, 353_210, 1.27),
    ];
    for (rules, ends, disks, published, ratio) in cases {
        let length = replayed_length(&tower(disks, 4, rules, ends));
        assert!(
            (1.0..=ratio).contains(&(f64::from(length) / f64::from(published))),
            "{rules}: {length}"
        );
    }
}

#[test]
fn seeking_agrees_with_walking() {
    // Both are too long to be kept as a list of moves.
    let [start, goal] = ["ABDC", "DBAC"].map(|part| part.repeat(10));
    for puzzle in [
        puzzle(4, "adjacent", &start, &goal),
        puzzle(5, "star", &start.repeat(3).replace('C', "E"), &goal.repeat(3).replace('C', "E")),
    ] {
        let solution = puzzle.solve_within(&no_time()).unwrap();
        let length = replayed_length(&solution) as usize;
        assert!(length > 20_000);
        for count in (0..length).step_by(length / 7) {
            assert!(
                solution
                    .moves_after(count)
                    .unwrap()
                    .take(50)
                    .eq(solution.moves().skip(count).take(50))
            );
            let position = solution.position_after(count).unwrap();
            let next = solution.moves().nth(count).unwrap();
            assert_eq!(position.top(next.from), Some(next.disk));
        }
    }
}

#[test]
fn the_largest_puzzles_get_a_plan() {
    let [start, goal] = ["ABCD", "DBAC"].map(|part| part.repeat(MAX_DISKS / 4));
    for (pegs, rules) in
        [(4, "classic"), (4, "star"), (6, "adjacent"), (4, "cyclic"), (26, "cyclic")]
    {
        let solution = puzzle(pegs, rules, &start, &goal).solve_within(&no_time()).unwrap();
        assert_eq!(solution.position_after(solution.length().clone()).unwrap().to_string(), goal);
        assert_legal_stretches(&solution);
    }
}

/// Checks stretches of a solution that is too long to replay, and that each leads to the position
/// that seeking gives for its end.
fn assert_legal_stretches(solution: &Solution) {
    let rules = solution.puzzle().rules();
    for part in 0..5u8 {
        let made = solution.length() * part / 5u8;
        let mut word = solution.position_after(made.clone()).unwrap().to_string().into_bytes();
        word.reverse();
        for step in solution.moves_after(made.clone()).unwrap().take(5000) {
            let [from, to] = [step.from, step.to].map(|peg| b'A' + peg.index() as u8);
            let top = word.iter().position(|&peg| peg == from || peg == to);
            assert!(rules.allows(step.from, step.to) && top == Some(step.disk - 1));
            assert_eq!(std::mem::replace(&mut word[step.disk - 1], to), from);
        }
        word.reverse();
        assert_eq!(solution.position_after(made + 5000u16).unwrap().to_string().into_bytes(), word);
    }
}

#[test]
fn cyclic_towers_grow_evenly_past_the_first_layer() {
    // The first length is the published shortest. The others are the most that one layer makes.
    let rows = [
        (4, "C", 21, 353_210u32),
        (6, "F", 34, 420_320),
        (8, "H", 47, 465_521),
        (12, "L", 71, 501_205),
    ];
    for (pegs, goal, disks, moves) in rows {
        let [same, one_more, two_more, ten_more] =
            [0, 1, 2, 10].map(|more| tower(disks + more, pegs, "cyclic", ["A", goal]));
        assert!(pegs == 4 || *same.length() <= moves.into());
        assert!(*one_more.length() <= BigUint::from(moves) * 3u8, "{pegs} pegs");
        assert!(*ten_more.length() <= BigUint::from(moves) * 600u16, "{pegs} pegs");
        assert_eq!(*two_more.length(), replayed_length(&two_more).into());
        assert_legal_stretches(&ten_more);
    }
}

#[test]
fn a_plan_in_layers_is_legal_from_end_to_end() {
    // The spare peg is left out, so the plan is made for other pegs than it is played on.
    let ring = "AC,CD,DE,EF,FG,GH,HI,IJ,JK,KL,LM,MA,AB,BA";
    let [start, goal] = ["ACMDK", "LAFCA"].map(|part| part.repeat(20));
    for (pegs, rules) in [(13, "cyclic"), (13, ring)] {
        let solution = puzzle(pegs, rules, &start, &goal).solve_within(&no_search()).unwrap();
        assert_eq!(*solution.length(), replayed_length(&solution).into());
    }
}

#[test]
fn constructions_end_soon_after_the_watcher_says_so() {
    let questions = Arc::new(AtomicUsize::new(0));
    let counted = questions.clone();
    let budget = Budget::default().on_progress(move |_| {
        counted.fetch_add(1, Ordering::Relaxed);
        ControlFlow::Break(())
    });
    // It is asked every few milliseconds, and all of the spare pegs would take many seconds.
    let solution =
        puzzle(26, "adjacent", &"ABC".repeat(20), &"CAB".repeat(20)).solve_within(&budget);
    replayed_length(&solution.unwrap());
    assert!((50..150).contains(&questions.load(Ordering::Relaxed)), "{questions:?}");
}

#[test]
fn a_few_disks_on_many_pegs_are_planned_in_layers() {
    let spread = puzzle(26, "star", "UIFGLDXHGNEQGQM", "FCJOEYQCXLVFHZR").solve().unwrap();
    assert_eq!((replayed_length(&spread), spread.is_proven()), (30, true));
    // The shortest has 29 moves, and gathering alone takes 35.
    let puzzle = puzzle(12, "star", "JJBBFCICGBBKK", "ACEGDKKFHCIEB");
    assert!(replayed_length(&puzzle.solve_within(&no_time()).unwrap()) <= 31);
}
