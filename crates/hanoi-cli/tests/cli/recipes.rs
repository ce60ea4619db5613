//! The recipes for course sites in `docs/marking.md`, each run as its site documents.

use std::fs;
use std::os::unix::fs::symlink;
use std::process::Command;

use crate::class::{Class, SCRIPT, wrong_script};
use crate::docs::shell;
use crate::sandbox::without_landlock;
use crate::support::{HANOI, feed, stdout};

/// The first fenced block under a heading.
fn recipe(heading: &str) -> String {
    let page =
        fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/marking.md")).unwrap();
    let section = page.split_once(&format!("# {heading}\n")).unwrap().1;
    section.split("```").nth(1).unwrap().split_once('\n').unwrap().1.into()
}

#[test]
fn gradescope_finds_its_results_with_landlock_and_without() {
    assert_gradescope_scores();
    without_landlock(libc::ENOSYS, &[libc::SYS_landlock_create_ruleset], assert_gradescope_scores);
}

#[test]
fn where_it_can_the_autograder_confines_the_program() {
    let autograder =
        Class::of([("run_autograder", recipe("Gradescope")), ("results/.keep", String::new())]);
    let trace = autograder.path().join("trace");
    ["source", "submission"]
        .iter()
        .for_each(|name| fs::create_dir(autograder.path().join(name)).unwrap());
    symlink(HANOI, autograder.path().join("source/hanoi")).unwrap();
    fs::write(autograder.path().join("submission/hanoi.sh"), format!("{SCRIPT}echo > {trace:?}"))
        .unwrap();
    assert_eq!((shell("sh run_autograder", autograder.path()).0, trace.exists()), (0, false));
}

fn assert_gradescope_scores() {
    for (name, program, score) in [
        ("hanoi.sh", SCRIPT.into(), 10.0),
        ("hanoi.sh", wrong_script(), 1.25),
        ("essay.pdf", String::new(), 0.0),
    ] {
        let files = [
            ("run_autograder".into(), recipe("Gradescope")),
            (format!("submission/{name}"), program),
        ];
        let autograder = Class::of(files);
        ["source", "results"]
            .iter()
            .for_each(|name| fs::create_dir(autograder.path().join(name)).unwrap());
        symlink(HANOI, autograder.path().join("source/hanoi")).unwrap();
        assert_eq!(shell("sh run_autograder", autograder.path()), (0, String::new()));
        let results: serde_json::Value =
            serde_json::from_str(&autograder.read("results/results.json")).unwrap();
        assert_eq!(results["score"], score);
    }
}

#[test]
fn a_judge_is_told_42_or_43() {
    let right = stdout("solve 3 --format pairs");
    let cases = [
        ("3\n", &right[..], 42),
        ("3\r\n", &right, 42),
        ("3\n", "A C\nA C\n", 43),
        ("1\n", "A B\nB C\n", 43),
        ("3\n", "\0\0\0\0", 43),
        ("three\n", &right, 1),
    ];
    for (input, output, status) in cases {
        let files = [
            ("validator/run", &recipe("Kattis and DOMjudge")[..]),
            ("1.in", input),
            ("1.ans", ""),
            ("feedback/.keep", ""),
        ];
        let judge = Class::of(files);
        symlink(HANOI, judge.path().join("validator/hanoi")).unwrap();
        let run = feed(
            Command::new("sh")
                .args(["validator/run", "1.in", "1.ans", "feedback/"])
                .current_dir(judge.path()),
            output,
        );
        assert_eq!(run.status, status, "{input}{output}");
        assert!(status == 1 || !judge.read("feedback/judgemessage.txt").is_empty());
    }
}
