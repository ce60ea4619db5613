//! The short cuts that make many checks cheap. None may change a result.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use hanoi::check::Report;
use hanoi::{Budget, Guide, Move, Puzzle, Searches};
use proptest::prelude::*;

use crate::support::texts::{checker, worded, wordings};
use crate::support::{Space, puzzle, rules_from_bits, seeded};

/// A budget, and how often a search has reported to it.
fn watched() -> (Budget, impl Fn() -> usize) {
    let calls = Arc::new(AtomicUsize::new(0));
    let counted = calls.clone();
    let budget = Budget::default().on_progress(move |_| {
        counted.fetch_add(1, Ordering::Relaxed);
        ControlFlow::Continue(())
    });
    (budget, move || calls.swap(0, Ordering::Relaxed))
}

fn lines(moves: impl IntoIterator<Item = Move>) -> String {
    moves.into_iter().map(|step| format!("{step}\n")).collect()
}

fn hard() -> (Puzzle, Vec<Move>) {
    let puzzle = puzzle(4, "classic", "ABCDDCBAABCD", "DCABBADCCDAB");
    let moves = puzzle.solve().unwrap().moves().collect();
    (puzzle, moves)
}

#[test]
fn a_wrong_answer_costs_no_search() {
    let ((puzzle, moves), (budget, searched)) = (hard(), watched());
    let checker = checker(&puzzle).budget(budget);
    for wrong in
        [lines(moves[..9].to_vec()), lines(moves[1..].to_vec()), "No.".into(), String::new()]
    {
        assert_eq!((checker.reward([&wrong]), searched()), (0.0, 0), "{wrong}");
    }
    assert_eq!(checker.reward([lines(moves)]), 1.0);
    assert!(searched() > 0);
}

#[test]
fn equal_answers_share_their_searches_and_get_the_reports_they_would_alone() {
    let ((puzzle, moves), (budget, searched)) = (hard(), watched());
    let detour = [&moves[..5], &[moves[5], moves[5].reversed()], &moves[5..]].concat();
    let sharing = checker(&puzzle).budget(budget.sharing(&Searches::default()));
    for text in [lines(moves[..9].to_vec()), lines(detour), lines(moves.clone())] {
        let alone = checker(&puzzle).check(&text);
        assert_eq!(sharing.check(&text), alone);
        searched();
        assert_eq!((sharing.check(&text), searched()), (alone, 0));
    }
}

#[test]
fn length_counts_where_the_shortest_is_not_proven() {
    let on_three_pegs = Puzzle::tower(12).unwrap().solve().unwrap();
    let five_pegs = Puzzle::builder().disks(12).pegs(5).goal("C").build().unwrap();
    let no_time = Budget::default().on_progress(|_| ControlFlow::Break(()));
    let (checker, text) = (checker(&five_pegs).budget(no_time), lines(&on_three_pegs));
    assert_eq!(
        (checker.check(&text).shortest, checker.reward([&text])),
        (None, (1.0 + 47.0 / 4095.0) / 2.0)
    );
}

/// A shortest solution, spoilt in some places or in none.
fn spoilt() -> impl Strategy<Value = (Puzzle, Vec<Move>)> {
    let slips = prop::collection::vec((any::<prop::sample::Index>(), 0..6, 0..10usize), 0..3);
    (1..9usize, 3..5usize, slips).prop_map(|(disks, pegs, slips)| {
        let puzzle = Puzzle::builder().disks(disks).pegs(pegs).build().unwrap();
        let mut moves: Vec<_> = puzzle.solve().unwrap().moves().collect();
        for (index, kind, value) in slips {
            let (at, peg) = (index.index(moves.len()), hanoi::Peg::new(value).unwrap());
            let step = moves[at];
            match kind {
                0 => moves[at].disk = value,
                1 => moves[at].to = peg,
                2 => moves.insert(at, step),
                3 => moves.truncate(at + 1),
                4 => moves.extend(moves.clone()),
                _ => _ = moves.splice(at..at, [step, step.reversed()]),
            }
        }
        (puzzle, moves)
    })
}

proptest! {
    #![proptest_config(seeded(400))]

    /// `annotate` takes no short cut.
    #[test]
    fn a_plain_list_reads_as_any_other(
        (puzzle, moves) in spoilt(),
        first_peg in prop::option::of(0..2usize),
        around in prop::sample::select(vec!["{}", "\n\n{}\n \n", "<answer>\n{}</answer>", "\n<answer>\n{}</answer>\n"]),
        infers_disks: bool,
    ) {
        let line = |step: &Move| match first_peg {
            Some(first) => {
                let [from, to] = [step.from, step.to].map(|peg| peg.index() + first);
                format!("Move disk {} from Peg {from} to Peg {to}\n", step.disk)
            }
            None => format!("{step}\n"),
        };
        let text = around.replace("{}", &moves.iter().map(line).collect::<String>());
        let checker = match infers_disks {
            true => hanoi::check::Checker::new(&Puzzle::builder().pegs(puzzle.pegs())).unwrap(),
            false => checker(&puzzle),
        };
        let mut full: Report = checker.annotate(&text);
        full.spans = None;
        prop_assert_eq!(checker.check(&text), full, "{}", text);
    }

    #[test]
    fn the_reward_alone_is_the_reports(
        (puzzle, moves) in spoilt(),
        wording in prop::sample::select(wordings()),
    ) {
        prop_assume!(puzzle.pegs() == 3 && moves.iter().all(|step| step.from != step.to && step.to.index() < 3 && step.from.index() < 3));
        let (checker, text) = (checker(&puzzle), worded(wording, &moves));
        prop_assert_eq!(checker.check(&text).reward(), checker.reward([&text]));
    }
}

#[test]
fn quick_distances_are_those_of_a_breadth_first_search() {
    let three_pegs = (0..1 << 9).filter_map(|bits| rules_from_bits(3, bits));
    let all: std::collections::HashSet<_> =
        three_pegs.chain(rules_from_bits(4, u64::MAX)).collect();
    assert_eq!(all.len(), 18 + 1);
    for rules in all {
        let space = Space { rules, disks: 4 };
        let from: Vec<_> = (0..space.size()).map(|start| space.distances_from(start)).collect();
        for goal in 0..space.size() {
            let mut guide = Guide::new(&space.puzzle(0, goal), Budget::default());
            guide.advise(&space.position((goal + 1) % space.size())).unwrap();
            for (start, distances) in from.iter().enumerate() {
                assert_eq!(
                    guide.quick_distance(&space.position(start)),
                    Some(distances[goal].into())
                );
            }
        }
    }
    let tall = Puzzle::builder().disks(39).rules("adjacent").build().unwrap();
    let distance = Guide::new(&tall, Budget::default()).quick_distance(tall.start());
    assert_eq!(distance, Some(3u64.pow(39) - 1));
}
