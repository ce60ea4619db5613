//! The checker's options, its advice, and the limits on its work.

use hanoi::check::{Checker, Remedy, Verdict};
use hanoi::notation::Names;
use hanoi::{Budget, Illegal, Peg, Puzzle, PuzzleBuilder};

use crate::support::texts::{shortest, tower, worded};

#[test]
fn a_strict_reply_ends_with_a_block_of_bare_moves() {
    let verdict = |text: &str| {
        tower(1).strict(true).check(&text.replace('@', "Move disk 1 from A to C")).verdict
    };
    for text in [
        "<answer>@</answer>",
        "So:\r\n<answer>\r\n\r\n  @ \r\n</answer> <|im_end|>\n</s>",
        "<answer>x</answer> or <answer><answer>@</answer>",
        "<answer>x</answer></think>`<answer>`<answer>@</answer>",
    ] {
        assert_eq!(verdict(text), Verdict::Optimal, "{text}");
    }
    let others = [
        "@",
        "<answer>@",
        "<answer></answer>@",
        "<answer>@</answer> Done.",
        "<answer>@</answer><|im_end|>Done.",
        "<answer>@</answer></answer>",
        "<answer>@</answer><reasoning>So.</reasoning>",
        "<answer>@</answer></think>",
        "<think><answer>@</answer>",
        "<answer>@.</answer>",
        "<answer>1. @</answer>",
        "<answer>@ @</answer>",
        "<answer>@\nDone</answer>",
        "<answer>```\n@\n```</answer>",
        "<answer>@<think>no</think></answer>",
        "<answer>move disk 1 from a to c</answer>",
    ];
    others.into_iter().for_each(|text| assert_eq!(verdict(text), Verdict::Unreadable, "{text}"));
    for text in [
        "disk 1 from A to D</answer>",
        "disk 0 from A to C</answer>",
        "disk 1 from B to C\nMove di",
    ] {
        assert_eq!(verdict(&format!("<answer>Move {text}")), Verdict::Illegal, "{text}");
    }

    let numbered =
        tower(1).strict(true).template("Peg {from} > Peg {to}".parse().unwrap()).unwrap();
    let rods = tower(1)
        .strict(true)
        .names(Names::parse("x,y,z", 3).unwrap())
        .exact(&"rods".parse().unwrap())
        .unwrap();
    assert_eq!(numbered.check("<answer>Peg 1 > Peg 3</answer>").verdict, Verdict::Optimal);
    assert_eq!(numbered.check("<answer>Peg 1  >  Peg 3</answer>").verdict, Verdict::Unreadable);
    assert_eq!(
        rods.check("<answer>Moved disk 1 from rod x to rod z</answer>").verdict,
        Verdict::Optimal
    );
}

#[test]
fn only_what_follows_the_last_marker_counts() {
    let (checker, text) =
        (tower(1).answer_after("RESULT").unwrap(), "A C\r\nRESULT A C\r\nRESULT\r\nA B\r\nA C");
    for size in 1..text.len() {
        let mut reading = checker.start();
        text.as_bytes().chunks(size).for_each(|piece| reading.feed(piece));
        assert_eq!(
            reading.finish().illegal.map(|illegal| (illegal.number, illegal.line)),
            Some((2, 5))
        );
    }
    assert_eq!(checker.check("A C").verdict, Verdict::Unreadable);
    assert!(tower(1).answer_after("").is_err());
    let strict = |marker| tower(1).strict(true).answer_after(marker);
    let tagged = "<final_answer><answer>Move disk 1 from A to C</answer>";
    assert_eq!(strict("<final_answer>").unwrap().check(tagged).verdict, Verdict::Optimal);
    assert!(strict("<answer>").is_err());
}

fn any_goal(puzzle: PuzzleBuilder) -> Checker {
    Checker::new(&puzzle.goal("any")).unwrap()
}

#[test]
fn any_other_peg_may_be_the_goal() {
    let two = || Puzzle::builder().disks(2);
    for text in ["A B, A C, B C", "A C, A B, C B", "oak -> elm\noak -> ash\nelm -> ash"] {
        assert_eq!(any_goal(two()).check(text).verdict, Verdict::Optimal, "{text}");
    }
    let back = any_goal(two()).check("A B, B A");
    assert_eq!((back.verdict, back.remaining), (Verdict::Unfinished, Some(3u8.into())));
    // One way round, the nearer goal sets the length to beat.
    let cyclic = any_goal(Puzzle::builder().disks(1).rules("cyclic")).check("A B, B C");
    assert_eq!((cyclic.verdict, cyclic.shortest), (Verdict::Solved, Some(1u8.into())));
    let wide = any_goal(Puzzle::builder().pegs(25)).check("");
    assert_eq!(wide.puzzle.goal().to_string(), "ANY");
}

#[test]
fn a_text_that_breaks_off_says_so() {
    for wording in [
        "Move disk {d} from {A} to {B}",
        "{n}. {A} -> {B}",
        "Siirrä kiekko {d} tangosta {A} tankoon {B}",
        "[{d}, {0}, {9}]",
        r#"{"from": "{A}", "to": "{B}"}"#,
    ] {
        let text = worded(wording, &shortest(4));
        assert!(!tower(4).check(text.trim_end()).cut_off, "{wording}");
        let report = tower(4).check(&text[..text.len() - 5]);
        assert_eq!((report.verdict, report.cut_off), (Verdict::Unreadable, true), "{wording}");
    }
    assert!(tower(1).check("<think>Perhaps A C").cut_off);
}

#[test]
fn the_best_known_length_stands_in_for_an_unproven_one() {
    let puzzle = Puzzle::builder().disks(30).pegs(5).build().unwrap();
    let (checker, mut moves) = (
        Checker::new(&(&puzzle).into()).unwrap(),
        puzzle.solve().unwrap().moves().collect::<Vec<_>>(),
    );
    let best = moves.len() as f64;
    assert_eq!(checker.check_moves(moves.clone()).reward(), 1.0);
    moves.splice(0..0, [moves[0], moves[0].reversed()]);
    let report = checker.check(&moves.iter().map(|step| format!("{step}\n")).collect::<String>());
    assert_eq!((&report.shortest, report.reward()), (&None, (1.0 + best / (best + 2.0)) / 2.0));
    assert_eq!(checker.check("A B").reward(), 0.0);
}

#[test]
fn advice_names_no_flag_and_leads_somewhere() {
    let texts = [
        "no idea",
        "A C, A B, C B",
        "A B",
        "A D",
        "oak -> elm\noak -> ash\nelm -> ash",
        "Move disk 1 from A",
    ];
    for report in
        texts.map(|text| tower(2).check(text)).iter().chain([&tower(3).check("A B, A C, B C")])
    {
        assert!(
            !format!("{:?}", (&report.message, &report.slips, &report.reading)).contains(" --")
        );
    }
    assert_eq!(tower(2).check(texts[1]).remedies, [Remedy::Goal(Peg::B)]);
    let by_roles = "Source -> Destination\nSource -> Helper\nDestination -> Helper";
    assert_eq!(tower(2).check(by_roles).remedies, []);
    let worded = tower(2).wording(|remedy| Some(format!("press {remedy:?}")));
    assert!(worded.check("no idea").message.ends_with("press Template."));
}

#[test]
fn an_endless_list_ends_after_it_fails() {
    for line in ["A B\n", "A B, "] {
        let checker = tower(3);
        let mut reading = checker.start();
        let fed = (0..2000)
            .take_while(|_| (reading.feed(line.repeat(1000).as_bytes()), !reading.is_decided()).1)
            .count();
        let report = reading.finish();
        assert!(
            fed < 1100
                && report.reading.iter().any(|note| note.contains("stopped 1048576 moves after"))
        );
        assert_eq!(report.illegal.map(|illegal| illegal.number), Some(2));
    }
}

#[test]
fn side_questions_get_a_fixed_amount_of_work() {
    let checker = Checker::new(&Puzzle::builder().disks(15).pegs(4).rules("cyclic")).unwrap();
    let report = checker.budget(Budget::default().threads(1)).check("A B\nA B");
    assert_eq!(report.illegal.map(|illegal| illegal.reason), Some(Illegal::LargerOnSmaller));
    assert_eq!((report.shortest, report.remedies), (None, vec![Remedy::Search]));
}
