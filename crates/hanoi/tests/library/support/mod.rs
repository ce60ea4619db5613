//! An oracle that shares no code with the solvers.

pub mod grading;
pub mod programs;
pub mod texts;

use std::collections::VecDeque;
use std::ops::ControlFlow;

use hanoi::{Budget, Peg, Position, Puzzle, Rules, Solution};
use proptest::test_runner::{Config, RngSeed};

/// Every position of a small puzzle, numbered in base `pegs` with disk 1 as the last digit.
#[derive(Debug)]
pub struct Space {
    pub rules: Rules,
    pub disks: usize,
}

impl Space {
    pub fn size(&self) -> usize {
        self.rules.pegs().pow(self.disks as u32)
    }

    pub fn position(&self, number: usize) -> Position {
        let pegs = self.rules.pegs();
        let letter = |disk: usize| char::from(b'A' + (number / pegs.pow(disk as u32) % pegs) as u8);
        (0..self.disks).rev().map(letter).collect::<String>().parse().unwrap()
    }

    pub fn puzzle(&self, start: usize, goal: usize) -> Puzzle {
        Puzzle::new(self.rules.clone(), self.position(start), self.position(goal)).unwrap()
    }

    /// Plain breadth-first search.
    pub fn distances_from(&self, start: usize) -> Vec<u32> {
        let pegs = self.rules.pegs();
        let mut distances = vec![u32::MAX; self.size()];
        distances[start] = 0;
        let mut queue = VecDeque::from([start]);
        while let Some(here) = queue.pop_front() {
            let mut covered = vec![false; pegs];
            for weight in (0..self.disks).map(|disk| pegs.pow(disk as u32)) {
                let from = here / weight % pegs;
                if std::mem::replace(&mut covered[from], true) {
                    continue;
                }
                for to in (0..pegs).filter(|&to| !covered[to]) {
                    let there = here - from * weight + to * weight;
                    let is_allowed =
                        self.rules.allows(Peg::new(from).unwrap(), Peg::new(to).unwrap());
                    if is_allowed && distances[there] == u32::MAX {
                        distances[there] = distances[here] + 1;
                        queue.push_back(there);
                    }
                }
            }
        }
        distances
    }
}

/// The rules that allow the pairs of pegs picked by `bits`, if they connect the pegs.
pub fn rules_from_bits(pegs: usize, bits: u64) -> Option<Rules> {
    let letters = || ('A'..='Z').take(pegs);
    let pairs = letters().flat_map(|from| {
        letters().filter(move |to| *to != from).map(move |to| format!("{from}{to}"))
    });
    let picked: Vec<_> =
        pairs.zip(0..).filter(|(_, bit)| bits >> bit & 1 == 1).map(|(pair, _)| pair).collect();
    Rules::parse(&picked.join(","), pegs).ok()
}

/// A budget that ends every search at once, but leaves the constructions all the time they take.
pub fn no_search() -> Budget {
    Budget::default().on_progress(|progress| match progress.memory {
        0 => ControlFlow::Continue(()),
        _ => ControlFlow::Break(()),
    })
}

fn stacks(position: &Position, pegs: usize) -> Vec<Vec<usize>> {
    (0..pegs).map(|peg| position.stack(Peg::new(peg).unwrap())).collect()
}

/// Replays a solution on plain stacks, and gives its number of moves.
pub fn replayed_length(solution: &Solution) -> u32 {
    let puzzle = solution.puzzle();
    let mut board = stacks(puzzle.start(), puzzle.pegs());
    let mut length = 0;
    for step in solution {
        assert!(puzzle.rules().allows(step.from, step.to), "{step} is forbidden in {puzzle:?}");
        assert_eq!(board[step.from.index()].pop(), Some(step.disk), "{step} in {puzzle:?}");
        assert!(
            board[step.to.index()].last().is_none_or(|&below| below > step.disk),
            "{step} in {puzzle:?}"
        );
        board[step.to.index()].push(step.disk);
        length += 1;
    }
    assert_eq!(board, stacks(puzzle.goal(), puzzle.pegs()), "{puzzle:?}");
    assert_eq!(*solution.length(), length.into());
    length
}

pub fn puzzle(pegs: usize, rules: &str, start: &str, goal: &str) -> Puzzle {
    Puzzle::builder().pegs(pegs).rules(rules).start(start).goal(goal).build().unwrap()
}

/// A budget that ends every search at once.
pub fn no_time() -> Budget {
    Budget::default().on_progress(|_| ControlFlow::Break(()))
}

pub fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().filter(|line| !line.starts_with('#')).map(|line| line.split('\t').collect())
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1883), failure_persistence: None, ..Config::default() }
}
