//! The figures of a summary.

use hanoi::Puzzle;
use hanoi::check::Checker;
use hanoi::eval::{Record, Summary, Tally};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde_json::{Value, json};

use crate::support::grading::{grader, summary};

/// A row with so many right and wrong answers to a puzzle of its own, which one move solves.
fn row(puzzle: usize, right: usize, wrong: usize) -> Value {
    let large: String =
        (0..12).map(|place| ['A', 'B', 'C'][puzzle / 3usize.pow(place) % 3]).collect();
    let texts = [vec!["A C"; right], vec!["A A"; wrong]].concat();
    json!({"from": large.clone() + "A", "to": large + "C", "response": [texts]})
}

/// Some figures of each line, the total's too.
fn figures(summary: &Summary, names: &[&str]) -> Value {
    let lines = serde_json::to_value(summary).unwrap();
    let some = |line: &Value| names.iter().map(|&name| line[name].clone()).collect::<Value>();
    lines.as_array().unwrap().iter().map(some).collect()
}

fn total(rows: impl IntoIterator<Item = Value>, pass_at: &[u64]) -> Value {
    let lines = serde_json::to_value(summary(&grader(&[], &[]), rows, pass_at)).unwrap();
    lines.as_array().unwrap().last().unwrap().clone()
}

/// In hundredths of a percent.
fn rounded<const N: usize>(line: &Value, names: [&str; N]) -> [u32; N] {
    names.map(|name| (line[name].as_f64().unwrap() * 1e4).round() as u32)
}

const INTERVAL: [&str; 2] = ["interval_low", "interval_high"];

/// From Newcombe, "Two-sided confidence intervals for the single proportion", 1998, table II.
#[test]
fn intervals_are_wilsons_and_asking_again_does_not_narrow_them() {
    let published =
        [(81, 263, [2553, 3662]), (15, 148, [624, 1605]), (0, 20, [0, 1611]), (1, 29, [61, 1718])];
    for (solved, puzzles, ends) in published {
        for samples in [1, 5] {
            let own = |at| if at < solved { row(at, samples, 0) } else { row(at, 0, samples) };
            assert_eq!(rounded(&total((0..puzzles).map(own), &[]), INTERVAL), ends);
        }
        let of_one = summary(&grader(&[], &[]), [row(0, solved, puzzles - solved)], &[]);
        assert_eq!(rounded(&serde_json::to_value(&of_one).unwrap()[0], INTERVAL), ends);
        assert!(of_one.notes[0].contains("that puzzle alone"));
    }
}

#[test]
fn the_interval_holds_the_true_rate_where_puzzles_differ() {
    // Half of all puzzles are solved nine times in ten, and the others once.
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let holds = |_: &usize| {
        let rows = (0..12).map(|puzzle| {
            let (tenths, samples) = ([1, 9][random.next_u32() as usize % 2], 2 + puzzle);
            let right = (0..samples).filter(|_| random.next_u32() % 10 < tenths).count();
            row(puzzle, right, samples - right)
        });
        let [low, high] = rounded(&total(rows, &[]), INTERVAL);
        (low..=high).contains(&5000)
    };
    assert!((0..100).filter(holds).count() >= 95);
}

#[test]
fn pass_at_k_is_the_share_of_all_draws_with_a_right_answer() {
    for right in 0..=6 {
        let line = total([row(0, right, 6 - right)], &[1, 2, 3, 4, 5, 6]);
        for k in 1..=6 {
            let draws: Vec<_> = (0..64u32).filter(|draw| draw.count_ones() == k).collect();
            let passing = draws.iter().filter(|&draw| draw % (1 << right) != 0).count();
            let share = line[format!("pass@{k}")].as_f64().unwrap();
            assert!((share - passing as f64 / draws.len() as f64).abs() < 1e-12, "{right} {k}");
        }
    }
}

#[test]
fn pass_at_k_says_which_puzzles_have_too_few_answers() {
    let rows = [row(0, 1, 4), row(1, 0, 5), row(2, 0, 4), row(3, 1, 0)];
    let line = total(rows.clone(), &[]);
    assert_eq!((rounded(&line, ["pass@4"]), &line["pass@4_left_out"]), ([2667], &json!(1)));
    assert!(summary(&grader(&[], &[]), rows, &[]).to_string().contains("26.7% (1 left out)"));
    assert!(!total([row(0, 1, 0), row(1, 0, 1), row(2, 1, 1)], &[]).to_string().contains("pass@"));
}

#[test]
fn two_models_are_neither_one_group_nor_each_others_samples() {
    let by = |model: &str, mut row: Value| {
        row["model"] = model.into();
        row
    };
    let both = summary(&grader(&[], &[]), [by("a", row(0, 1, 1)), by("b", row(0, 0, 2))], &[]);
    assert_eq!(figures(&both, &["model", "pass@2"]), json!([["a", 1.0], ["b", 0.0], [null, 0.5]]));
    let failed = json!({"disks": 13, "error": "down"});
    let one = summary(&grader(&[], &[]), [by("a", row(0, 1, 1)), failed], &[]);
    assert_eq!(figures(&one, &["model", "rows", "left_out"])[0], json!([null, 3, 1]));
}

#[test]
fn each_model_has_its_own_missing_problems_and_failed_requests() {
    let problems: Vec<_> = (0..4).map(|id| json!({"id": id, "disks": 1 + id / 2})).collect();
    let answer = |model, id| json!({"model": model, "id": id, "response": "A C"});
    let failure = |id| json!({"id": id, "error": "down"});
    // Only b can have sent the failed request for 1, but either that for 3.
    let rows =
        [answer("a", 0), answer("a", 1), answer("a", 2), answer("b", 0), failure(1), failure(3)];
    let both = summary(&grader(&[], &problems), rows, &[]);
    assert_eq!(
        figures(&both, &["model", "disks", "rows", "error", "missing", "left_out"]),
        json!([
            [null, 2, 1, 1, 0, 1],
            ["a", 1, 2, 0, 0, 0],
            ["a", 2, 1, 0, 1, 1],
            ["b", 1, 2, 1, 0, 1],
            ["b", 2, 0, 0, 2, 2],
            [null, null, 6, 2, 2, 4]
        ])
    );
    assert!(both.notes.contains(&"an answer is missing for 2 problems: 2, 3".into()));
    assert!(both.plot().unwrap().contains("4 failed or missing"));
}

#[test]
fn a_failed_request_belongs_to_the_one_model_of_its_file() {
    let grader = grader(&[], &[0, 1].map(|id| json!({"id": id, "disks": 1})));
    let mut tally = Tally::new(&grader);
    let answer = |model| json!({"model": model, "id": 0, "response": "A C"});
    for (file, row) in
        [("1", json!({"id": 1, "error": "down"})), ("1", answer("a")), ("2", answer("b"))]
    {
        let check = |checker: Checker, text: &str| Ok(checker.check(text));
        tally.add(grader.grade(Record::from_json(row.to_string()), 1, Some(file), check).entry);
    }
    let lines = figures(&tally.finish(&[]), &["model", "error", "missing"]);
    assert_eq!(lines, json!([["a", 1, 0], ["b", 0, 1], [null, 1, 1]]));
}

#[test]
fn groups_that_share_no_problem_do_not_miss_each_others() {
    let problems = [0, 1, 2].map(|id| json!({"id": id, "disks": 1}));
    let rows = [0, 1].map(|id| json!({"id": id, "tokens": id, "response": "A C"}));
    let lines =
        figures(&summary(&grader(&["tokens"], &problems), rows, &[]), &["tokens", "missing"]);
    assert_eq!(lines, json!([[0, 0], [1, 0], [null, 1], [null, 1]]));
}

#[test]
fn past_the_most_puzzles_the_figures_are_estimated_and_say_so() {
    let rows = (0..110_000).map(|puzzle| row(puzzle, puzzle % 2, 2 - puzzle % 2));
    let summary = summary(&grader(&[], &[]), rows, &[]);
    let line = &serde_json::to_value(&summary).unwrap()[0];
    assert_eq!(rounded(line, INTERVAL), [2474, 2526]);
    assert!(
        rounded(line, ["pass@2"])[0].abs_diff(5000) < 100 && summary.notes[0].contains("estimated")
    );
}

#[test]
fn a_rare_failure_never_rounds_to_none() {
    let table = summary(&grader(&[], &[]), [row(0, 2999, 1)], &[1]).to_string();
    assert!(table.contains(" 99.9%") && !table.contains("100.0"), "{table}");
}

#[test]
fn the_plot_shows_the_median_of_the_first_illegal_moves() {
    let moves = Puzzle::tower(7).unwrap().solve().unwrap();
    let failing = |place: usize| {
        let legal: String = moves.moves().take(place - 1).map(|step| format!("{step}\n")).collect();
        json!({"disks": 7, "response": legal + "Move disk 1 from A to A"})
    };
    let summary = summary(&grader(&[], &[]), [1, 8, 12, 100].map(failing), &[]);
    assert_eq!(figures(&summary, &["median_illegal_move"])[0], json!([10.0]));
    let svg = summary.plot().unwrap();
    let picture = roxmltree::Document::parse(&svg).unwrap();
    let number =
        |node: roxmltree::Node, name| node.attribute(name).unwrap().parse::<f64>().unwrap();
    let point = picture.descendants().rfind(|node| node.has_tag_name("circle")).unwrap();
    let tick = picture.descendants().rfind(|node| node.is_element() && node.text() == Some("10"));
    // A label's baseline is a third of its size below its tick.
    assert!((number(tick.unwrap(), "y") - 5.0 - number(point, "cy")).abs() < 0.2);
}
