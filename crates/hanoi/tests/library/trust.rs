//! What makes a verdict trustworthy: nothing vanishes, nothing is invented, and doubt is not blame.

use hanoi::check::{Report, Role, Verdict, Why};
use hanoi::{Move, Peg, Puzzle};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::seeded;
use crate::support::texts::{shortest, tower, worded, wordings};

const PLAIN: &str = "Move disk {d} from {A} to {B}";

/// Each goes before the first move, on its line or on lines of its own.
const OPENINGS: &[&str] = &[
    "n? ",
    "n = ",
    "> ",
    "Size (2-9): ",
    "Enter the no. of discs (not more than 10): ",
    "How many disks should go from A to C: ",
    "Введите высоту: ",
    "=== Towers of Hanoi ===\n",
    "Moving 4 disks from A to C using B\n\n",
    "Torres de Hanoi: mover 4 discos de A a C\n",
    "Source: A, Spare: B, Target: C\n",
    "Pegs: A B C\nSolving...\n",
];

fn lines(wording: &str, moves: &[Move]) -> Vec<String> {
    worded(wording, moves).lines().map(|line| format!("{line}\n")).collect()
}

/// A move that is illegal after `at` moves, and that no neighbour could be saying again.
fn illegal_move(moves: &[Move], at: usize, pick: Index) -> Option<Move> {
    let puzzle = Puzzle::tower(4).unwrap();
    let position = puzzle.solve().unwrap().position_after(at).unwrap();
    let near = &moves[at.saturating_sub(1)..moves.len().min(at + 1)];
    let pegs = [Peg::A, Peg::B, Peg::C];
    let all = pegs.into_iter().flat_map(|from| pegs.map(|to| (from, to)));
    let illegal: Vec<_> = all
        .filter(|&(from, to)| {
            from != to && near.iter().all(|step| (step.from, step.to) != (from, to))
        })
        .map(|(from, to)| Move::new(position.top(from).unwrap_or(4), from, to))
        .filter(|&step| position.clone().play(step, puzzle.rules()).is_err())
        .collect();
    (!illegal.is_empty()).then(|| *pick.get(&illegal))
}

fn without_space(text: &str) -> String {
    text.split_whitespace().collect()
}

proptest! {
    #![proptest_config(seeded(3000))]

    /// Only a program's first line may be anything, as its banner.
    #[test]
    fn an_illegal_move_in_a_program_s_output_is_never_credited(list in select(wordings()), odd in select(wordings()), at in 1usize..=15, pick: Index) {
        let moves = shortest(4);
        let Some(step) = illegal_move(&moves, at, pick) else { return Ok(()) };
        // Bare numbers among unknown words name pegs only where the list's pegs are numbers.
        let has_numbers = |wording: &str| wording.contains("{2}") || wording.contains("{9}");
        prop_assume!(has_numbers(list) || !has_numbers(odd) || tower(1).check(&worded(odd, &[step])).first_line.is_some());
        let mut text = lines(list, &moves);
        text.insert(at, lines(odd, &vec![step; at + 1]).remove(at));
        let report = tower(4).check(&text.concat());
        let is_heading = odd.starts_with('#') && report.set_aside.iter().any(|aside| aside.line == at as u64 + 1);
        prop_assert!(!report.verdict.is_solved() || is_heading, "{}", text.concat());
    }

    #[test]
    fn nor_is_one_in_a_list_on_one_line(list in select(&[PLAIN, "{A}->{B}", "({1}, {2})", "{A} {B}"][..]), odd in select(wordings()), at in 1usize..=15, pick: Index) {
        let moves = shortest(4);
        let Some(step) = illegal_move(&moves, at, pick) else { return Ok(()) };
        let mut text = lines(list, &moves);
        text.insert(at, lines(odd, &vec![step; at + 1]).remove(at));
        let text = text.concat().trim_end().replace('\n', "; ");
        prop_assert!(!tower(4).check(&text).verdict.is_solved(), "{}", text);
    }

    #[test]
    fn a_list_without_one_move_is_never_solved(wording in select(wordings()), disks in 2usize..=5, at: Index, renumbers: bool) {
        let mut moves = shortest(disks);
        let (mut text, at) = (lines(wording, &moves), at.index(moves.len()));
        text.remove(at);
        moves.remove(at);
        let text = if renumbers { worded(wording, &moves) } else { text.concat() };
        prop_assert!(!tower(disks).check(&text).verdict.is_solved(), "{}", text);
    }

    #[test]
    fn any_list_can_be_picked_and_its_moves_found(parts in prop::collection::vec((select(wordings()), select(BETWEEN), 1usize..5), 1..4), pick: Index) {
        let moves = shortest(3);
        let text: String = parts.iter().map(|(wording, between, count)| worded(wording, &moves[..*count]) + between).collect();
        let lists = tower(3).all_lists(true).check(&text).lists.unwrap();
        let Some(place) = (!lists.is_empty()).then(|| pick.index(lists.len()) + 1) else { return Ok(()) };
        let picked = tower(3).pick(Some(place)).annotate(&text);
        prop_assert_eq!((picked.list, &picked.message), (Some(place), &lists[place - 1].message));
        let spans = picked.spans.unwrap();
        let line_of = |number| spans.iter().find(|span| span.place == Some((place, number))).map(|span| span.line);
        let is_written = line_of(1).is_some();
        prop_assert!(!is_written || (1..=picked.moves).all(|number| line_of(number).is_some()), "{}", text);
        if let Some(illegal) = picked.illegal.filter(|_| is_written) {
            prop_assert_eq!(line_of(illegal.number), Some(illegal.line), "{}", text);
        }
    }

    #[test]
    fn the_spans_cover_the_text(parts in prop::collection::vec((select(wordings()), select(BETWEEN), 0usize..5), 0..6), options in 0..4) {
        let moves = shortest(3);
        let text: String = parts.iter().map(|(wording, between, count)| worded(wording, &moves[..*count]) + between).collect();
        let checker = match options {
            0 => tower(3).strict(true),
            1 => tower(3).answer_after("...").unwrap(),
            _ => tower(3),
        };
        let report = checker.annotate(&text);
        let spans = report.spans.clone().unwrap();
        for (line, number) in text.lines().zip(1..) {
            let own: String = spans.iter().filter(|span| span.line == number).map(|span| &span.text[..]).collect();
            prop_assert_eq!(without_space(&own), without_space(line));
        }
        prop_assert!(spans.is_sorted_by_key(|span| span.line));
        prop_assert_eq!(unannotated(report), checker.check(&text));
    }
}

const BETWEEN: &[&str] = &[
    "",
    "\n",
    "<answer>",
    "</answer>\n",
    "<think>",
    "</think>",
    "```\n",
    "...\n",
    "Total: 3\n",
    "[3, 2] [] [1]\n",
    "Some words. ",
    "moves = [\n",
    "]\n",
    "~~A B~~ ",
    "{\n",
    "<br>",
];

#[test]
fn a_prompt_or_a_banner_changes_no_verdict() {
    let right = shortest(4);
    let stutters = [&right[..7], &right[6..7], &right[8..]].concat();
    for wording in wordings() {
        for text in [&right, &stutters].map(|moves| worded(wording, moves)) {
            let plain = tower(4).check(&text);
            for opening in OPENINGS {
                let opened = tower(4).check(&format!("{opening}{text}"));
                let [found, expected] =
                    [&opened, &plain].map(|report| (report.verdict, report.moves));
                assert_eq!(found, expected, "{opening}{text}{}", opened.message);
            }
        }
    }
}

/// What a program prints that shows each of its calls, down to those for `fewest` disks.
fn traced(call: &str, wording: &str, disks: usize, fewest: usize, pegs: [Peg; 3]) -> Vec<String> {
    let [from, via, to] = pegs;
    let own = call.replace("{n}", &disks.to_string()).replace("{indent}", &"--".repeat(4 - disks));
    let own = format!("{own}\n").replace("{A}", &from.to_string()).replace("{B}", &to.to_string());
    let mut text = Vec::from_iter((disks >= fewest).then(|| own.replace("{V}", &via.to_string())));
    if disks > 0 {
        text.extend(traced(call, wording, disks - 1, fewest, [from, to, via]));
        text.extend(lines(wording, &[Move::new(disks, from, to)]));
        text.extend(traced(call, wording, disks - 1, fewest, [via, from, to]));
    }
    text
}

#[test]
fn a_trace_of_the_calls_is_set_aside() {
    let calls = [
        "Move {n} disks from {A} to {B}",
        "Need to move {n} disk(s) from {A} to {B}",
        "{indent}Solving for {n} disks from {A} to {B} via {V}",
        "hanoi n={n} from={A} to={B} via={V}",
        "enter {n} {A} {V} {B}",
        "Bewege {n} Scheiben von {A} nach {B}",
        "Siirrä {n} kiekkoa {A} -> {B}",
    ];
    for call in calls {
        for wording in [PLAIN, "{A} -> {B}", "Siirrä kiekko {d} tangosta {A} tankoon {B}"] {
            for (disks, fewest) in [(2, 1), (3, 0), (3, 1), (4, 1)] {
                let mut text = traced(call, wording, disks, fewest, [Peg::A, Peg::B, Peg::C]);
                let report = tower(disks).check(&text.concat());
                assert_eq!(report.verdict, Verdict::Optimal, "{}{}", text.concat(), report.message);
                assert!(report.set_aside.iter().any(|aside| aside.line == 1));
                // The last call does not stand in for the last move.
                text.remove(text.len() - 2 + fewest);
                assert!(
                    !tower(disks).check(&text.concat()).verdict.is_solved(),
                    "{}",
                    text.concat()
                );
            }
        }
    }
}

fn unannotated(mut report: Report) -> Report {
    report.spans = None;
    report
}

/// Annotating reads every line in full, so it is the fast path's oracle.
#[test]
fn the_fast_path_changes_no_report() {
    let mut moves = shortest(9);
    moves[400] = moves[399];
    for (wording, index) in wordings().into_iter().zip(0..) {
        let text = worded(wording, &moves).replace('\n', ["\n", "\r\n", "\n\n"][index % 3]);
        let checker = tower(9);
        let mut reading = checker.start();
        text.as_bytes().chunks(1000 + index).for_each(|piece| reading.feed(piece));
        let report = checker.check(&text);
        assert_eq!(report.illegal.as_ref().map(|illegal| illegal.number), Some(401), "{wording}");
        assert_eq!(
            (&unannotated(checker.annotate(&text)), &reading.finish()),
            (&report, &report),
            "{wording}"
        );
    }
}

#[test]
fn a_text_of_many_batches_may_come_in_any_pieces() {
    let moves = shortest(14);
    for wording in [
        "{n}. Move disk {d} from {A} to {B}\n",
        "Siirrä {1} kohti {2}<br>",
        "[{d}, {0}, {9}], ",
        "{A} -> {B}\n------\nThat went well.\n",
    ] {
        let text =
            worded(&wording.replace('\n', "␊"), &moves).replace('\n', "").replace('␊', "\r\n");
        let checker = tower(14);
        let whole = checker.check(&text);
        assert_eq!(whole.verdict, Verdict::Optimal, "{wording}: {}", whole.message);
        for size in [7, 4099, 70_001] {
            let mut reading = checker.start();
            text.as_bytes().chunks(size).for_each(|piece| reading.feed(piece));
            assert_eq!(reading.finish(), whole, "{wording}");
        }
    }
}

#[test]
fn boards_alone_are_a_list_at_any_size() {
    type Layout = fn(&[Vec<usize>]) -> String;
    let layouts: [Layout; 4] = [
        |stacks| format!("{stacks:?}\n"),
        |stacks| stacks.iter().map(|stack| format!("{stack:?}\n")).collect::<String>() + "####\n",
        |stacks| {
            let row = |(stack, peg): (&Vec<usize>, usize)| {
                format!("Peg {peg} -> {}\n", format!("{stack:?}").trim_matches(['[', ']']))
            };
            stacks.iter().zip(1..).map(row).collect()
        },
        |stacks| {
            let cell = |stack: &Vec<usize>, level: usize| {
                stack.get(level).map_or("|".into(), usize::to_string) + "  "
            };
            let row =
                |level| stacks.iter().map(|stack| cell(stack, level)).collect::<String>() + "\n";
            (0..stacks.iter().map(Vec::len).sum()).rev().map(row).collect::<String>() + "=======\n"
        },
    ];
    for (layout, disks) in
        layouts.into_iter().flat_map(|layout| [1, 2, 3, 9].map(|disks| (layout, disks)))
    {
        let solution = Puzzle::tower(disks).unwrap().solve().unwrap();
        let board = |after: usize| {
            layout(
                &[Peg::A, Peg::B, Peg::C]
                    .map(|peg| solution.position_after(after).unwrap().stack(peg)),
            )
        };
        let mut boards: Vec<_> = (0..1 << disks).map(board).collect();
        let report = tower(disks).check(&boards.concat());
        assert_eq!(report.verdict, Verdict::Optimal, "{}{}", boards[1], report.message);
        let between: String = lines(PLAIN, &shortest(disks))
            .iter()
            .zip(&boards[1..])
            .flat_map(|(step, board)| [&step[..], board])
            .collect();
        let report = tower(disks).check(&between);
        assert_eq!((report.verdict, report.wrong_board), (Verdict::Optimal, None), "{}", boards[1]);
        boards.remove(boards.len() / 2);
        assert!(!tower(disks).check(&boards.concat()).verdict.is_solved(), "{}", boards[0]);
    }
}

#[test]
fn a_move_that_is_not_made_is_not_played() {
    let unmade = [
        "Avoid moving disk 2 from A to C",
        "Don't move disk 2 from A to C",
        "Refuse to move disk 2 from A to C",
        "Moves to avoid: move disk 2 from A to C",
        "Wrong: move disk 2 from A to C",
        "No mover el disco 2 de A a C",
        "We could move disk 2 from A to C",
        "If B is full, move disk 2 from A to C",
        "Move disk 2 from A to C (not allowed)",
        "Move disk 2 from A to C [refused]",
        "A -> C (retracted)",
        "Move disk 2 from A to C would be wrong",
        "Move disk 2 from A to C?",
        "Move disk 2 from A to C or B",
        "Move disk 2 from A to C/B",
        "Move disk 2 from A to C, I mean B",
        "Move disk 2 from A to C with disk 1",
        "~~Move disk 2 from A to C~~",
        "<del>Move disk 2 from A to C</del>",
        "<!-- Move disk 2 from A to C -->",
        "❌ Move disk 2 from A to C",
        "print('Move disk 2 from A to C')",
        "Rejected: Move disk 2 from A to C",
        "Move disk 2 from A to C - no wait",
        "Alternatively, move disk 2 from A to C",
        "Put the big one on C",
        "C gets disk 2",
        "Reverse the last move",
        "Move it back",
        "!A -> C",
        "¬ A -> C",
        "A -> C|B",
        "A ≠ C",
        "A ↛ C",
        "A <-> C",
        "A * C",
    ];
    for line in unmade {
        let report =
            tower(2).check(&format!("Move disk 1 from A to B\n{line}\nMove disk 1 from B to C"));
        assert!(!report.verdict.is_solved(), "{line}: {}", report.message);
    }
}

#[test]
fn each_part_has_its_role() {
    let text = "Try A B.</think>So: A -> B, B -> C\n[2] [] [1]\nNot A -> B:\nA -> B\n...\nB -> C\n3 moves\n```";
    let roles: Vec<_> = tower(2)
        .annotate(text)
        .spans
        .unwrap()
        .into_iter()
        .map(|span| (span.line, span.role, span.why))
        .collect();
    let expected = [
        (1, Role::Thinking, None),
        (1, Role::Marker, None),
        (1, Role::Prose, None),
        (1, Role::Move, None),
        (1, Role::Move, None),
        (2, Role::Board, None),
        (3, Role::SetAside, Some(Why::Heading)),
        (4, Role::Move, None),
        (5, Role::Gap, None),
        (6, Role::SetAside, Some(Why::AfterGap)),
        (7, Role::Total, None),
        (8, Role::Marker, None),
    ];
    assert_eq!(roles, expected);
}

#[test]
fn at_most_a_hundred_lines_are_set_aside() {
    let report =
        tower(1).check(&format!("A B\n{}B C", "**Do not move disk 1 from B to A.**\n".repeat(150)));
    assert_eq!(report.verdict, Verdict::Solved);
    assert!(report.set_aside.iter().map(|aside| aside.line).eq(2..102));
}
