//! `hanoi mark`: which programs it finds, and what it reports.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::class::{Class, SCRIPT, changed, feedback, outcomes, results, rows, wrong_script};
use crate::support::stdout;

#[test]
fn a_student_is_told_the_bug_at_the_smallest_size_that_fails() {
    let run = Class::of([("hanoi.sh", wrong_script())]).mark("hanoi.sh");
    let expected = "\
Passed 1 of 8 sizes, and first failed with 2 disks.
It was run as a program.

Likely bug: Your first recursive call sends the smaller disks to the target.
Hint: They must go to the spare peg, out of the way.

With 2 disks: Move 2, on output line 2, is illegal: disk 2 cannot go on the smaller disk 1.

     You printed              Expected
  1  Move disk 1 from A to C  disk 1 from A to B  <- first wrong move
  2  Move disk 2 from A to C  disk 2 from A to C  <- illegal
  3  Move disk 1 from B to C  disk 1 from B to C

The board before move 2:
    |     |     |
  ==2==   |    =1=
  -----------------
    A     B     C
";
    assert_eq!((run.status, &run.stdout[..], &run.stderr[..]), (1, expected, ""));
}

fn small_class() -> Class {
    Class::of([
        ("class/bob.sh", wrong_script()),
        ("class/ada.sh", SCRIPT.into()),
        ("class/cy.sh", format!("{SCRIPT}exit 3")),
    ])
}

#[test]
fn a_class_is_a_table_and_a_file_for_each_student() {
    let class = small_class();
    let run = class.mark("class --sizes 1..3,10 --points 10 --feedback class/letters");
    let expected = "Disks:  1 2 3 10  Score  Result
ada.sh  ✓ ✓ ✓  ✓     10  passed
bob.sh  ✓ ✗ ✗  ✗    2.5  first_call
cy.sh   ✗ ✗ ✗  ✗      0  crashed

1 of 3 passed.

Mistakes, the most common first

The first recursive call does not take the smaller disks to the spare peg (1 student)
  bob.sh
  For example, bob.sh. With 2 disks: Move 2, on output line 2, is illegal: disk 2 cannot go on the smaller disk 1.

The program ends with an error (1 student)
  cy.sh
  For example, cy.sh. With 1 disk, it ended with exit status 3. A program that has done its work must end with status 0.
";
    assert_eq!((run.status, &run.stdout[..]), (1, expected));
    assert!(
        class
            .read("class/letters/bob.sh.txt")
            .starts_with("class/bob.sh: 2.5 of 10 points\n\nPassed 1 of 4")
    );
    assert!(
        class
            .read("class/letters/cy.sh.txt")
            .contains("printed the right moves, but then ended with exit status 3")
    );
    assert_eq!(
        class.rows("class -n 1 --feedback class/letters").len(),
        3,
        "the letters are no student's"
    );
}

#[test]
fn json_and_the_gradebook_agree() {
    let class = small_class();
    let rows = class.rows("class --sizes 1,3");
    let sizes = json!([{"disks": 1, "outcome": "optimal"}, {"disks": 3, "outcome": "illegal"}]);
    let bob = json!({"file": "class/bob.sh", "student": "bob.sh", "student_id": null, "late": false, "passed": false, "score": 50.0, "review": false, "sizes": sizes, "bug": "first_call", "feedback": rows[1]["feedback"], "how": "program", "line": null});
    assert_eq!(
        (&rows[1], &rows[0]["bug"], outcomes(&rows[2])),
        (&bob, &Value::Null, vec!["crashed"; 2])
    );

    let gradebook = class.mark("class --sizes 1,3 --format csv").stdout;
    let mut reader = csv::Reader::from_reader(gradebook.as_bytes());
    assert_eq!(
        reader.headers().unwrap(),
        vec![
            "student",
            "file",
            "score",
            "passed",
            "bug",
            "feedback",
            "student_id",
            "late",
            "review",
            "how",
            "line"
        ]
    );
    let records: Vec<_> = reader.records().map(Result::unwrap).collect();
    assert_eq!(
        records[1],
        vec![
            "bob.sh",
            "class/bob.sh",
            "50",
            "false",
            "first_call",
            feedback(&bob),
            "",
            "false",
            "false",
            "program",
            ""
        ]
    );
    assert_eq!(records.len(), 3);
}

#[test]
fn gradescope_gets_a_test_for_each_size() {
    let results = |arguments: &str| -> Value {
        serde_json::from_str(
            &small_class()
                .mark(&format!("{arguments} --sizes 1..4 --points 12 --format gradescope"))
                .stdout,
        )
        .unwrap()
    };
    let one = results("class/bob.sh");
    let first = json!({"name": "1 disk", "score": 3.0, "max_score": 3.0, "status": "passed", "output": "solved in the fewest moves"});
    assert_eq!(
        (&one["score"], &one["tests"][0], &one["tests"][1]["status"]),
        (&json!(3.0), &first, &json!("failed"))
    );
    assert!(one["tests"][1]["output"].as_str().unwrap().contains("first recursive call"));
    let all = results("class");
    let sum = |field| {
        all["tests"]
            .as_array()
            .unwrap()
            .iter()
            .map(|test| test[field].as_f64().unwrap())
            .sum::<f64>()
    };
    assert_eq!((sum("max_score"), sum("score"), &all["score"]), (12.0, 5.0, &json!(5.0)));
}

#[test]
fn the_puzzle_and_reading_options_apply() {
    let detour = format!("{SCRIPT}echo Move disk 1 from C to A; echo Move disk 1 from A to C");
    let class = Class::of([
        ("to_b", changed(SCRIPT, "A B C", "A C B")),
        ("colours", changed(SCRIPT, "A B C", "red green blue")),
        ("detour", detour),
        ("scattered", "#!/bin/sh\necho A C; echo B C".into()),
    ]);
    let cases = [
        ("to_b", "outer_call"),
        ("to_b --to B", "passed"),
        ("to_b --to any", "passed"),
        ("colours", "review"),
        ("colours --to any", "passed"),
        ("colours --names red,green,blue", "passed"),
        ("colours --names red,blue,green", "outer_call"),
        ("detour", "not_shortest"),
        ("detour --any-length", "passed"),
        ("detour --any-length --exact pairs", "review"),
        ("to_b --to B --pegs 4", "not_shortest"),
        ("to_b --to B --sizes 0..2", "passed"),
        ("scattered --from AB", "passed"),
    ];
    for (arguments, result) in cases {
        assert_eq!(
            results(&class.rows(arguments))[0].split(' ').nth(1),
            Some(result),
            "{arguments}"
        );
    }
    assert!(
        class.mark("to_b --template {from}>{to}").stdout.contains("Move disk 1 from A to B  A>C\n")
    );
    assert!(
        !class.mark("to_b -n 3").stdout.contains("--to"),
        "a student is not to change the test"
    );
}

#[test]
fn a_folder_for_each_student_may_hold_more_than_the_program() {
    let program = stdout("explain --code rust");
    let (function, main) = program.split_once("fn main").unwrap();
    let class = Class::of([
        (
            "Ada King_17_assignsubmission_file_/work/tower.rs",
            changed(function, "fn hanoi", "pub fn hanoi"),
        ),
        (
            "Ada King_17_assignsubmission_file_/work/run.rs",
            format!("mod tower;\nuse tower::hanoi;\nfn main{main}"),
        ),
        ("Ada King_17_assignsubmission_file_/report.pdf", String::new()),
        ("__MACOSX/._hanoi.rs", String::new()),
        ("bob/.git/hooks/update", SCRIPT.into()),
        ("bob/hanoi.sh", SCRIPT.into()),
        ("bob/old.sh", wrong_script()),
        ("bob/test_hanoi.sh", wrong_script()),
        ("cy/essay.docx", String::new()),
        ("dee.pdf", String::new()),
        ("eve.rs", "fn main() { let disks: u32 = \"three\"; }".into()),
    ]);
    let rows = class.rows(". --sizes 1..3");
    assert_eq!(results(&rows), ["Ada King passed", "bob passed", "cy review", "eve.rs not_built"]);
    assert!(
        feedback(&rows[3]).contains("mismatched types")
            && feedback(&rows[3]).contains("--> eve.rs:1:"),
        "{}",
        feedback(&rows[3])
    );
    assert!(class.mark(". -n 1").stderr.contains("not marked: ./dee.pdf ("));
    assert_eq!(
        class.path().read_dir().unwrap().count(),
        6,
        "nothing is built among the submissions"
    );
}

#[test]
fn names_and_output_stay_text() {
    let names = ["=1+1 $(touch hacked) `touch hacked` 'a\" {n}.sh", "-x\x1b[2J\n,.sh"];
    let noisy = "#!/bin/sh\nprintf '\\033]0;title\\007\\033[2J=cmd\\a\\377\\n' | tee /dev/stderr";
    let class = Class::of([(names[0], SCRIPT), (names[1], noisy)]);
    for launcher in ["sh {file}", "sh {file} | cat", "sh -c 'sh {file}'", "sh -c 'sh \"{file}\"'"] {
        let mut command = class.command(". --sizes 1,2");
        command.args(["--run", launcher]);
        assert_eq!(
            results(&rows(command)),
            [format!("{} no_moves", names[1]), format!("{} passed", names[0])],
            "{launcher}"
        );
    }
    assert!(!class.path().join("hacked").exists());
    let is_text = |text: &str| !text.contains(|c: char| c.is_control() && c != '\n');
    assert!(is_text(&class.mark(". --feedback .letters").stdout));
    assert!(is_text(&class.read(".letters/x_[2J.sh.txt")));
    let gradebook = class.mark(". --format csv").stdout;
    assert!(
        is_text(&gradebook) && gradebook.contains("\n\"'=1+1") && gradebook.contains("\n\"'-x"),
        "{gradebook}"
    );
}

#[test]
fn run_gives_the_size_as_an_argument_too() {
    let class = Class::of([
        ("harness", "sh \"$1\" \"$2\" < /dev/null".into()),
        ("class/ada.txt", changed(SCRIPT, "read -r disks", "disks=$1")),
    ]);
    let mut command = class.command("class");
    command.args(["--run", "sh harness {file} {n}"]);
    assert_eq!(results(&rows(command)), ["ada.txt passed"]);
    assert!(stdout("mark --help").contains("{n}"));
}

#[test]
fn output_that_is_not_understood_has_no_score() {
    let says = |words: &str| changed(SCRIPT, r#"echo "Move disk $1 from $2 to $4""#, words);
    let class = Class::of([
        ("class/digits.sh", says("printf 7$1")),
        ("class/silent.sh", format!("{}echo Done", says(":"))),
        ("class/song.sh", says("echo la la")),
    ]);
    let rows = class.rows("class --feedback letters");
    assert_eq!(results(&rows), ["digits.sh review", "silent.sh no_moves", "song.sh review"]);
    assert_eq!([&rows[1]["score"], &rows[2]["score"]], [&json!(0.0), &Value::Null]);
    assert!(class.read("letters/song.sh.txt").starts_with("class/song.sh: no score\n"));
    assert!(class.mark("class --format csv").stdout.contains("\nsong.sh,class/song.sh,,false,"));
    assert!(!class.mark("class/song.sh --format gradescope").stdout.contains("\"score\""));
    let look =
        "Needs a look\n\ndigits.sh: Its output was not understood. With 1 disk, it printed '71'.\n";
    assert!(class.mark("class").stdout.contains(look));
}

#[test]
fn a_closed_pipe_changes_neither_the_status_nor_the_files() {
    let (class, (reader, writer)) = (small_class(), std::io::pipe().unwrap());
    drop(reader);
    let output = class
        .command("class --format jsonl --feedback letters")
        .stdout(writer)
        .stderr(Stdio::piped())
        .output()
        .unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(1), &b""[..]));
    assert!(class.read("letters/ada.sh.txt").contains("Passed all 8 sizes"));
}
