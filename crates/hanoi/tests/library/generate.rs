//! Generated puzzles.

use std::collections::{HashMap, HashSet};

use hanoi::eval::{GenerateError, Generator, Problem, ProblemSet};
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

fn problems(generator: Generator, count: usize) -> Vec<Problem> {
    ProblemSet::new(vec![generator], count).deal(|_| true).unwrap()
}

/// The first is promised for every release, and the others are in users' files: never update them.
#[test]
fn ids_stay_as_they_are() {
    let three = || Puzzle::builder().disks(3);
    let ids = |set: ProblemSet| {
        set.deal(|_| true).unwrap().iter().map(Problem::id).collect::<Vec<_>>().join(" ")
    };
    let set = |puzzle| ProblemSet::new(vec![generator(puzzle)], 1);
    assert_eq!(ids(set(three().rules("classic")).answers(true)), "n3-p3-s7-1");
    assert_eq!(ids(set(three()).samples(2)), "n3-p3-s7-1-r1 n3-p3-s7-1-r2");
    assert_eq!(ids(set(three().start("A").goal("C"))), "n3-p3-s7-1-2134e5b1");
}

#[test]
fn no_two_puzzles_share_an_id() {
    let three = || Puzzle::builder().disks(3);
    let first = problems(generator(three()), 1)[0].puzzle().clone();
    let mut puzzles = HashMap::new();
    for generator in [
        generator(three()),
        generator(three().rules("cyclic")),
        generator(three().start("A")),
        generator(three().goal("A")),
        generator(three()).towers(true),
        generator(three()).min_moves(7u8),
        generator(three()).max_moves(1u8),
        generator(three()).exclude(HashSet::from([first])),
    ] {
        for problem in problems(generator, 6) {
            let known = puzzles.entry(problem.id().to_owned()).or_insert(problem.puzzle().clone());
            assert_eq!(known, problem.puzzle(), "{}", problem.id());
        }
    }
}

#[test]
fn a_held_out_set_is_all_the_rest() {
    let two = || generator(Puzzle::builder().disks(2));
    let puzzles = |generator, count| {
        problems(generator, count).iter().map(|own| own.puzzle().clone()).collect::<HashSet<_>>()
    };
    let seen = puzzles(two(), 50);
    let rest = two().exclude(seen.clone());
    assert_eq!(puzzles(rest.clone(), 22).union(&seen).count(), 72);
    assert_eq!(rest.generate(23).err(), Some(GenerateError::TooFewExist { asked: 23, exist: 22 }));
}

#[test]
fn an_oversized_set_is_refused_before_the_work() {
    let set = |sizes: &[usize], count| {
        ProblemSet::new(
            sizes.iter().map(|&disks| generator(Puzzle::builder().disks(disks))).collect(),
            count,
        )
    };
    for (set, cause, most_tries) in [
        (set(&[7], 1_000_000).answers(true), "keys would be too long", 30),
        (set(&[7, 8, 30], 1000).answers(true), "with 30 disks, the answer keys", 1),
        (set(&[7, 8], 1000).samples(501), "at most 1000000 rows", 0),
        (set(&[1, 8], 25), "with 1 disk, 25 asked for", 0),
    ] {
        let mut tries = 0;
        let error = set
            .deal(|_| {
                tries += 1;
                true
            })
            .unwrap_err()
            .to_string();
        assert!(error.contains(cause) && tries <= most_tries, "{error}, after {tries}");
    }
}
