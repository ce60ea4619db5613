//! Solutions against breadth-first search and published values.

use hanoi::{BigUint, MAX_DISKS, Puzzle, Rules};
use proptest::prelude::*;

use crate::support::{Space, puzzle, replayed_length, rows, rules_from_bits, seeded};

fn three_peg_rules() -> Vec<Rules> {
    (0..64).filter_map(|bits| rules_from_bits(3, bits)).collect()
}

#[test]
fn three_pegs_agree_with_search_on_all_pairs_under_all_rules() {
    assert_eq!(three_peg_rules().len(), 18);
    for rules in three_peg_rules() {
        for disks in 0..=4 {
            let space = Space { rules: rules.clone(), disks };
            for start in 0..space.size() {
                for (goal, distance) in space.distances_from(start).into_iter().enumerate() {
                    let solution = space.puzzle(start, goal).solve().unwrap();
                    assert_eq!(replayed_length(&solution), distance, "{:?}", solution.puzzle());
                    assert!(solution.is_proven());
                }
            }
        }
    }
}

#[test]
fn distances_over_all_pairs_sum_to_a290004() {
    for (disks, expected) in (1..).zip([3u32, 72, 1419, 26580, 487839, 8867088]) {
        let space = Space { rules: Rules::parse("classic", 3).unwrap(), disks };
        let pairs = (0..space.size()).flat_map(|start| (0..start).map(move |goal| (start, goal)));
        let lengths =
            pairs.map(|(start, goal)| space.puzzle(start, goal).solve().unwrap().length().clone());
        assert_eq!(lengths.sum::<BigUint>(), expected.into());
    }
}

#[test]
fn the_table_of_distances_holds() {
    let table: Vec<_> = rows(include_str!("../data/distances.tsv")).collect();
    assert!(table.len() > 300);
    for row in table {
        let puzzle = Puzzle::builder()
            .pegs(row[0].parse().unwrap())
            .rules(row[1])
            .start(row[2])
            .goal(row[3]);
        let solution = puzzle.disks(row[2].len()).build().unwrap().solve().unwrap();
        assert_eq!(replayed_length(&solution).to_string(), row[4], "{row:?}");
        assert!(solution.is_proven(), "{row:?}");
    }
}

#[test]
fn towers_take_the_published_numbers_of_moves() {
    for row in rows(include_str!("../data/published.tsv")) {
        let towers = Puzzle::builder()
            .pegs(row[1].parse().unwrap())
            .rules(row[2])
            .start(row[3])
            .goal(row[4]);
        for (disks, expected) in (1..).zip(row[5].split(',')) {
            let solution = towers.clone().disks(disks).build().unwrap().solve().unwrap();
            assert_eq!(replayed_length(&solution).to_string(), expected, "{} at {disks}", row[0]);
        }
    }
    let four_pegs = Puzzle::builder().disks(64).pegs(4).build().unwrap().solve().unwrap();
    assert_eq!(replayed_length(&four_pegs), 18433);
    assert!(four_pegs.is_proven());
}

#[test]
fn the_largest_towers_match_their_formulas() {
    for (rules, base) in [("classic", 2u8), ("adjacent", 3)] {
        let solution =
            Puzzle::builder().disks(MAX_DISKS).rules(rules).build().unwrap().solve().unwrap();
        assert_eq!(*solution.length(), BigUint::from(base).pow(MAX_DISKS as u32) - 1u8);
        assert_eq!(
            solution.position_after(solution.length().clone()).as_ref(),
            Ok(solution.puzzle().goal())
        );
    }
}

#[test]
fn towers_on_many_pegs_are_legal_and_claim_no_false_proof() {
    for pegs in 5..=26 {
        let solve = |disks| {
            Puzzle::builder()
                .disks(disks)
                .pegs(pegs)
                .start("C")
                .goal("B")
                .build()
                .unwrap()
                .solve()
                .unwrap()
        };
        assert_eq!(replayed_length(&solve(pegs - 1)) as usize, 2 * pegs - 3);
        assert!(solve(pegs - 1).is_proven());
        let tall = solve(200);
        assert!(*tall.lower_bound() < replayed_length(&tall).into());
        assert!(!tall.is_proven());
    }
}

#[test]
fn seeking_past_the_end_fails() {
    let solution = puzzle(3, "classic", "ABB", "BAA").solve().unwrap();
    assert_eq!(solution.moves_after(5u8).unwrap().next(), None);
    let message = solution.position_after(6u8).unwrap_err().to_string();
    assert_eq!(
        message,
        "6 is past the end: the solution has 5 moves; give a number from 0 to that"
    );
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn seeking_agrees_with_walking(
        rules in prop::sample::select(three_peg_rules()),
        (start, goal) in ("[ABC]{7}", "[ABC]{7}"),
        (disks, pegs) in (1usize..40, 4usize..8),
        place in any::<prop::sample::Index>(),
    ) {
        let scrambled = puzzle(3, &rules.to_string(), &start, &goal);
        for puzzle in [scrambled, Puzzle::builder().disks(disks).pegs(pegs).build().unwrap()] {
            let solution = puzzle.solve().unwrap();
            let moves: Vec<_> = solution.moves().collect();
            let count = place.index(moves.len() + 1);
            prop_assert_eq!(solution.moves_after(count).unwrap().collect::<Vec<_>>(), &moves[count..]);
            let position = solution.position_after(count).unwrap();
            for disk in 1..=puzzle.disks() {
                let last = moves[..count].iter().rfind(|step| step.disk == disk);
                prop_assert_eq!(position.peg_of(disk), last.map(|step| step.to).or(puzzle.start().peg_of(disk)));
            }
        }
    }
}
