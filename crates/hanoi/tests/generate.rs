//! Generated puzzles.

use std::collections::HashSet;

use hanoi::eval::{GenerateError, Generator};
use hanoi::{BigUint, Puzzle, PuzzleBuilder};

fn generator(puzzle: PuzzleBuilder) -> Generator {
    Generator::new(&puzzle, 7).unwrap()
}

fn ends(generator: Generator, count: usize) -> Vec<String> {
    let solutions = generator.generate(count).unwrap();
    solutions
        .iter()
        .map(|solution| format!("{}>{}", solution.puzzle().start(), solution.puzzle().goal()))
        .collect()
}

/// These are promised for every release: never update them.
#[test]
fn a_seed_keeps_its_puzzles() {
    let eight = || Puzzle::builder().disks(8).pegs(4);
    let dealt = [
        ends(generator(eight()), 3),
        ends(generator(eight()).min_moves(5u8).max_moves(9u8), 3),
        ends(generator(eight()).towers(true), 3),
        ends(generator(eight().goal("D")), 2),
        ends(generator(Puzzle::builder().disks(2)).max_moves(1u8), 3),
    ];
    assert_eq!(
        dealt.map(|ends| ends.join(" ")),
        [
            "ABADACBD>ABBDDCCB AADDBAAB>ACBBCBBD DCADCCBC>CADAAABB",
            "ABADACBD>ABBDDCCB DCCBCACB>DCABBDCA DBBBBDDD>DBBAACDB",
            "DDDDDDDD>BBBBBBBB CCCCCCCC>AAAAAAAA DDDDDDDD>AAAAAAAA",
            "ABADACBD>DDDDDDDD ABBDDCCB>DDDDDDDD",
            "AA>AC AB>AA AC>AB"
        ]
    );
}

#[test]
fn every_puzzle_can_be_had_once_and_no_more() {
    let two = || Puzzle::builder().disks(2);
    // Two disks have 9 positions, with 12 pairs of neighbours.
    let kinds = [
        (generator(two()), 72),
        (generator(two()).towers(true), 6),
        (generator(two().start("AB")), 8),
        (generator(two()).max_moves(1u8), 24),
    ];
    for (generator, exist) in kinds {
        assert_eq!(ends(generator.clone(), exist).iter().collect::<HashSet<_>>().len(), exist);
        assert_eq!(
            generator.generate(exist + 1).err(),
            Some(GenerateError::TooFewExist { asked: exist + 1, exist })
        );
    }
}

#[test]
fn narrow_lengths_are_found_among_many_disks() {
    for pegs in [3, 4] {
        let solutions = generator(Puzzle::builder().disks(40).pegs(pegs))
            .min_moves(10u8)
            .max_moves(12u8)
            .generate(30)
            .unwrap();
        let wanted = BigUint::from(10u8)..=BigUint::from(12u8);
        assert!(
            solutions.len() == 30
                && solutions
                    .iter()
                    .all(|solution| solution.is_proven() && wanted.contains(solution.length()))
        );
    }
}

#[test]
fn what_cannot_be_had_is_refused() {
    let many = |disks, pegs| generator(Puzzle::builder().disks(disks).pegs(pegs));
    assert_eq!(many(30, 4).generate(1).err(), Some(GenerateError::TooHard));
    assert_eq!(
        many(7, 4).min_moves(1000u32).generate(1).err(),
        Some(GenerateError::TooRare { asked: 1, found: 0 })
    );
    assert_eq!(
        many(3, 3).min_moves(3u8).max_moves(2u8).generate(1).err(),
        Some(GenerateError::EmptyRange)
    );
}
