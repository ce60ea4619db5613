//! Naming the bug in a program from its moves. A wrong diagnosis is worse than none.

use hanoi::check::{Checker, Ending, Examination, Run, Verdict, examine};
use hanoi::lesson::Bug;
use hanoi::{Move, Peg, Puzzle, PuzzleBuilder, textbook};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::programs::{DOWN_TO_NONE, DOWN_TO_ONE, Line, Program, with_one_slip};
use crate::support::seeded;
use crate::support::texts::{shortest, tower, worded, wordings};

const PLAIN: &str = "Move disk {d} from {A} to {B}";
const PAIRS: &str = "{1} {2}";
const FINNISH: &str = "Siirrä kiekko {d} tangosta {A} tankoon {B}";

fn text(wording: &str, lines: &[Line]) -> String {
    let peg = |index| Peg::new(index).unwrap();
    let moves: Vec<_> = lines
        .iter()
        .map(|&(disk, from, to)| Move::new(disk as usize, peg(from), peg(to)))
        .collect();
    worded(wording, &moves)
}

fn examined_as(
    puzzle: PuzzleBuilder,
    sizes: &[usize],
    run: impl Fn(usize) -> (String, Ending),
) -> Examination {
    let runs: Vec<_> = sizes
        .iter()
        .map(|&disks| (Checker::new(&puzzle.clone().disks(disks)).unwrap(), run(disks)))
        .collect();
    let runs: Vec<_> =
        runs.iter().map(|(checker, (text, ending))| Run::new(checker, text, *ending)).collect();
    examine(&runs, false)
}

/// For a program that finishes with 1 to 5 disks.
fn examined(output: impl Fn(usize) -> String) -> Examination {
    examined_as(Puzzle::builder(), &[1, 2, 3, 4, 5], |disks| (output(disks), Ending::Finished))
}

fn bug(examination: &Examination) -> Option<Bug> {
    examination.diagnosis.as_ref()?.bug
}

fn bug_of(wording: &str, program: Program) -> Option<Bug> {
    bug(&examined(|disks| text(wording, &program.lines(disks))))
}

#[test]
fn a_right_program_passes_in_every_wording_even_with_one_disk() {
    let openings =
        ["", "Enter the number of disks: ", "Введите высоту: ", "Moving {N} disks from A to C:\n"];
    for (index, wording) in wordings().into_iter().enumerate() {
        for opening in [openings[0], openings[1 + index % 3]] {
            let examination = examined(|disks| {
                opening.replace("{N}", &disks.to_string()) + &worded(wording, &shortest(disks))
            });
            assert_eq!(
                (examination.passed, examination.diagnosis),
                (vec![true; 5], None),
                "{opening}{wording}"
            );
        }
    }
}

#[test]
fn every_single_slip_is_named() {
    let programs = with_one_slip(true);
    assert_eq!(programs.len(), 116);
    for wording in [PLAIN, PAIRS, FINNISH, "{n}. {s} -> {t}"] {
        for &(slip, program) in &programs {
            assert_eq!(bug_of(wording, program), Some(slip), "{wording}: {program:?}");
        }
    }
}

#[test]
fn wrong_disk_numbers_are_named_only_where_they_are_printed() {
    let numbers: [fn(i32, i32) -> i32; 3] = [|_, tower| tower, |_, _| 1, |own, _| own + 1];
    for (right, disk) in
        [DOWN_TO_NONE, DOWN_TO_ONE].into_iter().flat_map(|right| numbers.map(|disk| (right, disk)))
    {
        assert_eq!(bug_of(PLAIN, Program { disk, ..right }), Some(Bug::DiskNumber));
    }
    let from_zero = Program { disk: |own, _| own - 1, ..DOWN_TO_NONE };
    assert_eq!(examined(|disks| text(PLAIN, &from_zero.lines(disks))).passed, [true; 5]);
    assert_eq!(bug_of(PLAIN, Program { body: "m12", ..from_zero }), Some(Bug::MoveOrder));

    let odd = Program { disk: |own, _| own * own, ..DOWN_TO_NONE };
    let seen = examined(|disks| text(PLAIN, &odd.lines(disks))).diagnosis.unwrap();
    assert_eq!((seen.bug, &seen.finding[..19]), (None, "Your pegs are right"));
}

#[test]
fn the_finding_says_where_the_disks_went() {
    let program = Program { calls: [[0, 1, 2], [1, 0, 2]], ..DOWN_TO_ONE };
    let examination = examined(|disks| text(PLAIN, &program.lines(disks)));
    let diagnosis = examination.diagnosis.unwrap();
    assert_eq!(
        diagnosis.finding,
        "Your first recursive call sends the smaller disks to the target."
    );
    assert_eq!(diagnosis.hint, "They must go to the spare peg, out of the way.");
    assert_eq!(examination.passed, [true, false, false, false, false]);
    assert_eq!(examination.expected, shortest(2));
}

#[test]
fn bugs_outside_the_recursion_are_named() {
    assert_eq!(bug(&examined(|_| worded(PLAIN, &shortest(3)))), Some(Bug::IgnoresN));
    for parity in 0..2 {
        let output = |disks| {
            let [spare, target] =
                if disks % 2 == parity { [Peg::B, Peg::C] } else { [Peg::C, Peg::B] };
            worded(FINNISH, &textbook::binary(disks, Peg::A, spare, target).collect::<Vec<_>>())
        };
        assert_eq!(bug(&examined(output)), Some(Bug::Parity));
    }
    let detours = |disks| {
        let puzzle = Puzzle::builder().disks(disks).rules("adjacent").build().unwrap();
        worded(PAIRS, &puzzle.solve().unwrap().moves().collect::<Vec<_>>())
    };
    assert_eq!(bug(&examined(detours)), Some(Bug::NotShortest));
    for silence in [
        |_| String::new(),
        |_| "Disks? ".into(),
        |disks| format!("That takes {} moves\n", (1 << disks) - 1),
    ] {
        assert_eq!(bug(&examined(silence)), Some(Bug::NoMoves));
    }
}

#[test]
fn what_has_two_explanations_or_none_gets_no_bug() {
    // Either `n` is ignored, or both calls are missing.
    assert_eq!(bug(&examined(|_| "A -> C\n".into())), None);
    // Right for the sizes that a student tried.
    let until_four = |disks: usize| worded(PLAIN, &shortest(disks.min(4)));
    assert_eq!(bug(&examined(until_four)), None);
    // There are moves here, in a form that is not understood.
    let drawn = examined(|disks| "  ==  |  |\n ==== |  |\n".repeat(1 << disks));
    assert_eq!((bug(&drawn), drawn.reports[4].verdict), (None, Verdict::Unreadable));
    let colours = |disks| {
        worded("{l} > {r}", &shortest(disks))
            .replace("left", "red")
            .replace("center", "green")
            .replace("right", "blue")
    };
    assert_eq!(bug(&examined(colours)), None);

    let fewer = examined(|disks| worded(PLAIN, &shortest(disks - 1))).diagnosis.unwrap();
    assert!(fewer.bug.is_none() && fewer.finding.contains("one disk fewer"), "{fewer:?}");
    // With one size, a tower on the spare peg may be a matter of parity as well.
    let swapped = Program { outer: [0, 2, 1], ..DOWN_TO_NONE };
    assert_eq!(
        bug(&examined_as(Puzzle::builder(), &[4], |disks| (
            text(PLAIN, &swapped.lines(disks)),
            Ending::Finished
        ))),
        None
    );
}

#[test]
fn look_alikes_are_told_apart() {
    for line in ["Move disk {n} from {source} to {target}\n", "{a} -> {c}\n", "Disk %d: %c to %c\n"]
    {
        let seen =
            examined(|disks| format!("n? {}", line.repeat((1 << disks) - 1))).diagnosis.unwrap();
        assert!(seen.bug.is_none() && seen.finding.contains("placeholders"), "{seen:?}");
    }
    assert_eq!(
        tower(1).check("Move disk {n} from {source} to {target}").verdict,
        Verdict::Unreadable
    );

    assert_eq!(bug_of(PLAIN, Program { body: "m", ..DOWN_TO_NONE }), Some(Bug::MissingCall));
    let generator = examined_as(Puzzle::builder(), &[1, 8], |disks| {
        (format!("<generator object h at 0x7f{disks}a0c1b>\n"), Ending::Finished)
    });
    assert_eq!(bug(&generator), Some(Bug::NoMoves));

    let either = examined(|disks| worded(PAIRS, &shortest(disks + 1))).diagnosis.unwrap();
    assert!(
        either.bug == Some(Bug::BaseCase) && either.hint.contains("to the first call"),
        "{either:?}"
    );
}

#[test]
fn how_a_run_ends_counts() {
    let ended =
        |output: &str, ending| examined_as(Puzzle::builder(), &[1], |_| (output.into(), ending));
    let right = "Move disk 1 from A to C\n";
    for ending in [Ending::Crashed, Ending::OutOfInput, Ending::TimedOut] {
        let examination = ended(right, ending);
        assert_eq!((examination.passed, examination.diagnosis), (vec![false], None));
    }
    assert_eq!(bug(&ended("", Ending::Crashed)), None);
    assert_eq!(bug(&ended("Type y: ", Ending::TimedOut)), Some(Bug::NoMoves));
    assert_eq!(bug(&ended("", Ending::OutOfStack)), Some(Bug::EndlessRecursion));
    assert!(ended(right, Ending::OutOfStack).diagnosis.unwrap().finding.contains("carries on"));

    let flood = "Move disk 1 from A to C\nMove disk 1 from B to C\n".repeat(200) + "Move di";
    let diagnosis = ended(&flood, Ending::TooMuchOutput).diagnosis.unwrap();
    assert!(
        diagnosis.bug == Some(Bug::EndlessRecursion) && diagnosis.finding.contains("second call")
    );
    assert_eq!(bug(&ended(&right.repeat(400), Ending::TooMuchOutput)), None);

    // A call for each move runs out of stack at some size, and would have ended.
    let deep = |disks| {
        if disks < 10 {
            (worded(PLAIN, &shortest(disks)), Ending::Finished)
        } else {
            (String::new(), Ending::OutOfStack)
        }
    };
    assert_eq!(bug(&examined_as(Puzzle::builder(), &[3, 10], deep)), None);
}

#[test]
fn the_diagnosis_follows_the_puzzle() {
    let wrong = Program { calls: [[0, 2, 1], [1, 2, 0]], outer: [2, 0, 1], ..DOWN_TO_NONE };
    for puzzle in [Puzzle::builder().start("C").goal("B"), Puzzle::builder().start("C").goal("any")]
    {
        let examination = examined_as(puzzle, &[1, 2, 3, 4], |disks| {
            (text(PLAIN, &wrong.lines(disks)), Ending::Finished)
        });
        assert_eq!(bug(&examination), Some(Bug::SecondCall));
        assert_eq!(examination.expected.last(), Some(&Move::new(1, Peg::A, Peg::B)));
    }
    let on_four_pegs = |disks| {
        (text(PLAIN, &Program { body: "m12", ..DOWN_TO_NONE }.lines(disks)), Ending::Finished)
    };
    assert_eq!(
        bug(&examined_as(Puzzle::builder().pegs(4).goal("C"), &[1, 2, 3], on_four_pegs)),
        None
    );
}

#[test]
fn a_long_output_must_agree_to_its_last_move() {
    let wrong = Program { body: "12m", ..DOWN_TO_NONE };
    for spoils_it in [false, true] {
        let output = |disks| {
            let mut lines = wrong.lines(disks);
            lines.pop_if(|_| spoils_it && disks == 15);
            (text(PLAIN, &lines), Ending::Finished)
        };
        let examination = examined_as(Puzzle::builder(), &[2, 3, 4, 15], output);
        assert_eq!(bug(&examination), (!spoils_it).then_some(Bug::MoveOrder));
    }
}

#[test]
fn one_list_gets_the_same_diagnosis_or_none() {
    for (bug, program) in with_one_slip(false) {
        let finding =
            examined(|disks| text(PLAIN, &program.lines(disks))).diagnosis.unwrap().finding;
        let report = tower(7).check(&text(PLAIN, &program.lines(7)));
        if let Some(slip) = report.slips.iter().find(|slip| slip.contains("recursion")) {
            // One size cannot tell which way the base case is off.
            let finding =
                if bug == Bug::BaseCase { "one disk takes one move" } else { &finding[1..] };
            assert!(slip.contains(finding), "{slip}");
        } else {
            // A whole solution between other pegs may be meant for those.
            assert_ne!(program.outer, [0, 1, 2], "{}", report.message);
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_wording_makes_a_slip_look_like_another(wording in select(wordings()), (slip, program) in select(with_one_slip(true))) {
        let named = bug_of(wording, program);
        prop_assert!(named.is_none_or(|named| named == slip), "{:?}", named);
    }

    #[test]
    fn one_stray_move_leaves_no_bug((_, program) in select(with_one_slip(false)), disks in 4usize..=5, at: Index) {
        let output = |size| {
            let mut lines = program.lines(size);
            if size == disks {
                let (_, _, to) = at.get_mut(&mut lines);
                *to = (*to + 1) % 3;
            }
            text(PLAIN, &lines)
        };
        prop_assert_eq!(bug(&examined(output)), None);
    }
}

#[test]
fn of_two_slips_one_is_named_or_none() {
    let pegs = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let mut programs = Vec::new();
    for (one, other) in pegs.into_iter().flat_map(|one| pegs.map(|other| (one, other))) {
        let [first, second] = DOWN_TO_NONE.calls;
        programs.extend([
            (one != first && other != second).then_some((
                [Bug::FirstCall, Bug::SecondCall],
                Program { calls: [one, other], ..DOWN_TO_NONE },
            )),
            (one != first && other != pegs[0]).then_some((
                [Bug::FirstCall, Bug::OuterCall],
                Program { calls: [one, second], outer: other, ..DOWN_TO_ONE },
            )),
            (one != second && other == pegs[0]).then_some((
                [Bug::SecondCall, Bug::MoveOrder],
                Program { calls: [first, one], body: "m12", ..DOWN_TO_ONE },
            )),
        ]);
    }
    let mut named = 0;
    for (slips, program) in programs.into_iter().flatten() {
        let is_like_one_slip =
            with_one_slip(true).iter().any(|(_, single)| single.lines(5) == program.lines(5));
        let found = bug_of(PLAIN, program).filter(|_| !is_like_one_slip);
        assert!(found.is_none_or(|found| slips.contains(&found)), "{found:?} for {program:?}");
        named += usize::from(found.is_some());
    }
    assert!(named > 25, "{named}");
}

#[test]
fn moves_that_all_go_one_way_get_both_their_causes() {
    let one_way = |disks| {
        shortest(disks)
            .iter()
            .map(|step| format!("Move disk {} from A to C\n", step.disk))
            .collect()
    };
    let diagnosis = examined(one_way).diagnosis.unwrap();
    assert_eq!(diagnosis.bug, Some(Bug::FixedPegs));
    assert!(
        diagnosis.finding.contains("do not change roles")
            && diagnosis.hint.contains("both recursive calls")
    );
}
