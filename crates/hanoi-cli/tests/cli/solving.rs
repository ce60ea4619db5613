use serde_json::json;

use crate::support::{command, feed, json, run, stdout};

#[test]
fn each_format_writes_the_first_move_as_promised() {
    let firsts = [
        ("text", "Move disk 1 from A to C\n"),
        ("rods", "Moved disk 1 from rod A to rod C\n"),
        ("using", "Move 1 disk from A to C using B.\n"),
        ("pairs", "7\n1 3\n"),
        ("triples", "moves = [[1, 0, 2], "),
        ("json", "[\n{\"disk\":1,\"from\":\"A\",\"to\":\"C\"},\n"),
        ("jsonl", "{\"disk\":1,\"from\":\"A\",\"to\":\"C\"}\n"),
        ("csv", "disk,from,to\n1,A,C\n"),
        ("pddl", "(move d1 d2 peg3)\n"),
    ];
    for (format, first) in firsts {
        assert!(stdout(&format!("solve 3 --format {format}")).starts_with(first), "{format}");
    }
}

#[test]
fn one_puzzle_has_many_descriptions() {
    let expected = stdout("solve 3 --from B");
    for other in [
        "-n 3 --from b",
        "--disks 3 --from 2 --to 3",
        "--from BBB",
        "--from [[],[3,2,1],[]]",
        "3 -n 3 --from B",
    ] {
        assert_eq!(stdout(&format!("solve {other}")), expected, "{other}");
    }
}

#[test]
fn the_disks_can_come_from_stdin() {
    for input in ["3", "3\n", "\u{feff} 3 \r\n", "\n3\nignored"] {
        let run = feed(&mut command("solve"), input);
        assert_eq!((run.stdout, run.stderr), (stdout("solve 3"), String::new()), "{input:?}");
    }
}

#[test]
fn nothing_to_move_is_a_solution() {
    for puzzle in ["0", "3 --to A", "--pegs 5 --rules star --from ABCD --to ABCD"] {
        let run = run(&format!("solve {puzzle}"));
        assert_eq!((run.status, &*run.stdout), (0, ""));
        assert_eq!(run.stderr, "note: the start is the goal, so there are no moves\n");
        assert_eq!(stdout(&format!("count {puzzle}")), "0\n");
    }
}

#[test]
fn slices_join_to_the_whole() {
    for puzzle in
        ["15", "15 --format pddl", "15 --template {step}:{via}", "70 --pegs 4 --format jsonl"]
    {
        let slices = ["--limit 1", "--skip 1 --limit 9999", "--skip 10000 --limit 0", "--skip 1e4"];
        let joined: String =
            slices.iter().map(|slice| stdout(&format!("solve {puzzle} {slice}"))).collect();
        assert!(joined == stdout(&format!("solve {puzzle}")), "{puzzle}");
    }
}

#[test]
fn the_largest_puzzle_seeks_to_its_middle() {
    assert_eq!(
        stdout("show 10000 --after 2^9999").lines().nth(6),
        Some("Last move:   disk 10000 from A to C")
    );
    assert_eq!(stdout("solve 10000 --skip 2^9999 --limit 1"), "Move disk 1 from B to C\n");
}

#[test]
fn json_integers_keep_all_their_digits() {
    assert_eq!(
        stdout("count 100 --json"),
        "{\"moves\":1267650600228229401496703205375,\"proven\":true}\n"
    );
}

#[test]
fn an_unproven_count_says_so() {
    assert_eq!(json("count 100 --pegs 5 --json")["proven"], false);
    let run = run("count 100 --pegs 5");
    assert_eq!(run.stdout, "4863\n");
    assert!(run.stderr.contains("not proven shortest"));
}

#[test]
fn a_list_of_sizes_gets_a_row_for_each() {
    assert_eq!(stdout("count 1..3,10"), "1\t1\n2\t3\n3\t7\n10\t1023\n");
    assert_eq!(stdout("count -n 3..3 --rate 1"), "3\t7\t7 seconds\n");
    assert_eq!(
        stdout("count 3,4 --pegs 4 --json"),
        "{\"disks\":3,\"moves\":5,\"proven\":true}\n{\"disks\":4,\"moves\":9,\"proven\":true}\n"
    );
    assert_eq!(stdout("count 1,000"), stdout("count 1000"));
    assert_eq!(stdout("count 64,128 --pegs 4").lines().count(), 2);
    let run = run("count 2,40..42,50 --pegs 5");
    assert!(run.stderr.contains("not proven shortest for 40..42,50 disks"), "{}", run.stderr);
}

#[test]
fn an_error_gives_its_cause_once() {
    let run = run("draw 6 --pegs 4 --view tree -o unwritten.svg");
    assert_eq!(run.stderr.matches("the textbook recursion").count(), 1, "{}", run.stderr);
}

#[test]
fn show_has_no_move_before_the_start_or_after_the_goal() {
    let only = json!({"disk": 1, "from": "l", "to": "r"});
    assert_eq!(
        json("show 1 --names l,m,r --json"),
        json!({"position": "A", "last": null, "next": only, "remaining": 1, "proven": true})
    );
    assert_eq!(
        json("show 1 --names l,m,r --json --after 1"),
        json!({"position": "C", "last": only, "next": null, "remaining": 0, "proven": true})
    );
}

#[test]
fn help_completions_and_manual_know_the_commands() {
    assert!(stdout("").contains("hanoi solve 3"));
    for arguments in ["--help", "completions bash", "completions zsh", "completions fish", "man"] {
        let text = stdout(arguments);
        assert!(
            ["solve", "count", "show", "explain"].iter().all(|name| text.contains(name)),
            "{arguments}"
        );
    }
    assert!(stdout("man").contains("\\-\\-template"));
}

#[test]
fn a_budget_that_runs_out_gives_bounds() {
    let puzzle = "--pegs 4 --rules star --from ABDCCDDBBACBADAD --to CABDBDACABCACADC --json";
    for budget in ["--memory 1MiB", "--timeout 0"] {
        let count = json(&format!("count {puzzle} {budget}"));
        assert_eq!(count["proven"], false);
        assert!(
            (count["lower_bound"].as_u64()..=count["moves"].as_u64()).contains(&Some(353)),
            "{count}"
        );
    }
    assert_eq!(json(&format!("count {puzzle}")), json!({"moves": 353, "proven": true}));
}

#[test]
fn a_tower_is_proven_on_request() {
    assert_eq!(json("count 13 --pegs 5 --json")["proven"], false);
    assert_eq!(json("count 13 --pegs 5 --json --prove"), json!({"moves": 55, "proven": true}));
}

#[test]
fn short_help_has_the_search_options_only_for_count() {
    let has_them = |arguments| stdout(arguments).contains("--memory");
    assert_eq!(
        ["solve -h", "check -h", "count -h", "solve --help"].map(has_them),
        [false, false, true, true]
    );
}

#[test]
fn spare_pegs_do_not_keep_generate_and_grade_from_a_proof() {
    let problems = stdout("generate -n 6 --pegs 26 --rules adjacent --count 4 --seed 3 --answers");
    let results = feed(&mut command("grade --response-field answer"), problems).stdout;
    assert_eq!(results.matches(r#""verdict":"optimal""#).count(), 4);
}
