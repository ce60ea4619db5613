//! `hanoi mark` gives each student one true row, however the class was downloaded.

use std::fs;

use serde_json::{Value, json};

use crate::class::{Class, SCRIPT, changed, feedback, results, wrong_script, zip};
use crate::support::stdout;

/// For each row: `name id result`, with `late` after it.
fn students(rows: &[Value]) -> Vec<String> {
    let line = |(row, result): (&Value, String)| {
        let (name, result) = result.rsplit_once(' ').unwrap();
        let late = if row["late"] == true { " late" } else { "" };
        format!("{name} {} {result}{late}", row["student_id"].as_str().unwrap_or("-"))
    };
    rows.iter().zip(results(rows)).map(line).collect()
}

/// The download gives the same rows as a folder, a zip, a zip of its folder, and a zip in a folder.
fn assert_rows(files: &[(&str, Vec<u8>)], expected: &[&str]) -> Vec<Value> {
    let within = |folder: &str| -> Vec<_> {
        files.iter().map(|(name, bytes)| (format!("{folder}{name}"), bytes.clone())).collect()
    };
    let archives = [
        ("plain.zip", within("")),
        ("wrapped.zip", within("download/")),
        ("holder/download.zip", within("")),
    ];
    let class = Class::of(
        within("class/").into_iter().chain(archives.map(|(name, files)| (name.into(), zip(files)))),
    );
    let all = ["class", "plain.zip", "wrapped.zip", "holder"]
        .map(|path| class.rows(&format!("{path} --sizes 1..3")));
    all.iter().for_each(|rows| assert_eq!(students(rows), expected));
    all[1].clone()
}

fn right() -> Vec<u8> {
    SCRIPT.into()
}

fn wrong() -> Vec<u8> {
    wrong_script().into()
}

#[test]
fn canvas() {
    let (function, main) = SCRIPT.split_once("read -r").unwrap();
    let rows = assert_rows(
        &[
            ("kingada_101_9001_hanoi.sh", right()),
            ("kingada_101_9002_report.pdf", Vec::new()),
            ("kingada_102_9003_hanoi.sh", wrong()),
            (
                "leebob_LATE_103_9004_hanoi-1.sh",
                format!("#!/bin/sh\n. ./library.txt\nread -r{main}").into(),
            ),
            ("leebob_LATE_103_9005_library-2.txt", function.into()),
            ("müllercy_104_998_hanoi.sh", wrong()),
            ("müllercy_104_9007_hanoi-1.sh", right()),
            (
                "ngdee_late_105_9008_my work.zip",
                zip([("hw/src/hanoi.sh", right()), ("__MACOSX/hw/._hanoi.sh", wrong())]),
            ),
            ("otteve_106_text.html", "<p>I was ill</p>".into()),
            ("poe_fay107_question_45_9009_a.sh", right()),
            ("spygus_108_9011_a101_question_1_2_b_17_assignsubmission_file_c.sh", right()),
            ("tanhal_109_9012_part-1.sh", right()),
            ("tanhal_109_9013_part-2.sh", wrong()),
            ("LATE_anon_Xy3zQ_9010_hanoi.sh", right()),
        ],
        &[
            "anon Xy3zQ passed late",
            "kingada 101 passed",
            "kingada 102 first_call",
            "leebob 103 passed late",
            "müllercy 104 passed",
            "ngdee 105 passed late",
            "otteve 106 review",
            "poe_fay 107 passed",
            "spygus 108 passed",
            "tanhal 109 review",
        ],
    );
    assert_eq!(rows[5]["file"], "plain.zip/ngdee_late_105_9008_my work.zip/hw/src/hanoi.sh");
    assert!(feedback(&rows[9]).contains("part-2.sh passes 1 of 3 sizes, part-1.sh passes 3 of 3"));
    assert!(feedback(&rows[4]).ends_with("An earlier 'hanoi.sh' was not marked."));
}

#[test]
fn moodle() {
    assert_rows(
        &[
            ("Ada King_17_assignsubmission_file/hanoi.sh", right()),
            ("Ada King_17_assignsubmission_onlinetext/onlinetext.html", "See my file".into()),
            ("Bob Lee_18_assignsubmission_file_/work/tower.sh", wrong()),
            ("Bob Lee_18_assignsubmission_onlinetext_/onlinetext.html", Vec::new()),
            ("Cy Müller_19_assignsubmission_file_my_hanoi.sh", right()),
            (
                "Dee Ng_20_assignsubmission_file/all.zip",
                zip([("inner.zip", zip([("hanoi.sh", right())]))]),
            ),
            (". Zed_22_assignsubmission_file/hanoi.sh", right()),
            ("Default group_assignsubmission_file/hanoi.sh", right()),
            (
                "Eve Ott_21_assignsubmission_onlinetext/onlinetext.html",
                "<pre>def hanoi</pre>".into(),
            ),
        ],
        &[
            ". Zed 22 passed",
            "Ada King 17 passed",
            "Bob Lee 18 first_call",
            "Cy Müller 19 passed",
            "Dee Ng 20 passed",
            "Default group - passed",
            "Eve Ott 21 review",
        ],
    );
}

#[test]
fn blackboard() {
    let (function, main) = SCRIPT.split_once("read -r").unwrap();
    let receipt = "Name: Bob Lee (b_lee)\r\nAssignment: HW_1\r\n\r\nFiles:\r\n\tOriginal filename: bibliothèque.txt\r\n\
        \tFilename: HW_1_b_lee_attempt_2026-02-20-00-35-07_bibliothe8que.txt\r\n";
    assert_rows(
        &[
            ("HW_1_aking_attempt_2026-02-19-23-00-00.txt", "Name: Ada King (aking)".into()),
            ("HW_1_aking_attempt_2026-02-19-23-00-00_hanoi.sh", wrong()),
            ("HW_1_aking_attempt_2026-02-20-08-00-00.txt", "Name: Ada King (aking)".into()),
            ("HW_1_aking_attempt_2026-02-20-08-00-00_second_try.sh", right()),
            ("HW_1_b_lee_attempt_2026-02-20-00-35-07.txt", receipt.into()),
            ("HW_1_b_lee_attempt_2026-02-20-00-35-07_bibliothe8que.txt", function.into()),
            (
                "HW_1_b_lee_attempt_2026-02-20-00-35-07_run.sh",
                format!("#!/bin/sh\n. ./bibliothèque.txt\nread -r{main}").into(),
            ),
            (
                "HW_1_c_lee_attempt_2026-02-20-00-35-07.txt",
                "Name: Cy Lee (c_lee)\n\nNo files were attached.".into(),
            ),
            ("HW_1_20260104_poging_2026-02-20-00-35-07_hanoi.sh", wrong()),
        ],
        &[
            "20260104 20260104 first_call",
            "Ada King aking passed",
            "Bob Lee b_lee passed",
            "Cy Lee c_lee review",
        ],
    );
}

#[test]
fn gradescope() {
    let list = "---
submission_456:
  :submitters:
  - :name: Ada King
    :sid: '00123'
    :email: ada@example.edu
  - :name: Bob Lee
    :sid: 124
  :created_at: 2026-01-02 03:04:05.678901000 Z
  :history:
  - :submitters:
    - :name: Not Now
...
submission_457:
  :submitters:
  - :name: Cy Müller
    :sid:
    :email: cy@example.edu
  :history: []
";
    assert_rows(
        &[
            ("submission_metadata.yml", list.into()),
            ("submission_456/hanoi.sh", right()),
            ("submission_457/src/tower.sh", wrong()),
            ("submission_458/hanoi.sh", right()),
        ],
        &[
            "Ada King 00123 passed",
            "Bob Lee 124 passed",
            "Cy Müller cy@example.edu first_call",
            "submission_458 - passed",
        ],
    );
}

#[test]
fn an_ambiguous_layout_is_refused_with_a_way_out() {
    let class = Class::of([
        ("class/week5/a.sh", wrong()),
        ("class/week5/b.sh", wrong()),
        ("class/week5/hanoi.sh", right()),
    ]);
    let run = class.mark("class");
    assert!(run.status == 2 && run.stdout.is_empty(), "{}", run.stdout);
    assert!(
        run.stderr.contains("ambiguous") && run.stderr.contains("mark 'class/week5' itself"),
        "{}",
        run.stderr
    );
    assert_eq!(
        results(&class.rows("class/week5")),
        ["a.sh first_call", "b.sh first_call", "hanoi.sh passed"]
    );

    for (name, other) in
        [("bob.zip", zip([("bob.sh", wrong())])), ("bob.rs", "fn hanoi() {}".into())]
    {
        let first = if name == "bob.rs" {
            ("ada.rs", stdout("explain --code rust").into())
        } else {
            ("ada.sh", right())
        };
        let class =
            Class::of([first, (name, other)].map(|(name, text)| (format!("section/{name}"), text)));
        assert!(class.mark(".").stderr.contains("ambiguous"), "{name}");
    }

    let class = Class::of([("cs_101_20231_hanoi.sh", wrong()), ("cs_101_20232_hanoi.sh", right())]);
    assert_eq!(
        results(&class.rows(". -n 3")),
        ["cs_101_20231_hanoi.sh first_call", "cs_101_20232_hanoi.sh passed"]
    );
    let class = Class::of([("lab_3_1_ada.sh", right()), ("lab_3_2_bob.sh", right())]);
    assert!(class.mark(".").stderr.contains("may be several students'"));
}

#[test]
fn several_programs_of_one_student_have_a_score_only_if_it_is_certain() {
    let folder = |name: &str, files: &[(&str, Vec<u8>)]| -> Vec<_> {
        files
            .iter()
            .map(|(file, text)| (format!("{name}_1_assignsubmission_file/{file}"), text.clone()))
            .collect()
    };
    let class = Class::of(
        [
            folder("a", &[("hanoi.sh", right()), ("old.sh", wrong())]),
            folder("b", &[("hanoi.sh", wrong()), ("new.sh", right())]),
            folder("c", &[("one.sh", right()), ("two.sh", right())]),
            folder("d", &[("one.sh", right()), ("two.sh", wrong())]),
            folder("e", &[("hanoi.sh", right()), ("hanoi.zip", zip([("hanoi.sh", wrong())]))]),
        ]
        .concat(),
    );
    assert_eq!(
        results(&class.rows(". --sizes 1..3")),
        ["a passed", "b review", "c passed", "d review", "e review"]
    );
    let looks = class.mark(". --sizes 1..3").stdout;
    assert!(looks.contains("\nb: There are several programs: hanoi.sh passes 1 of 3 sizes, new.sh passes 3 of 3 sizes.\n"), "{looks}");
}

#[test]
fn work_that_cannot_be_run_has_a_row_and_no_score() {
    let class = Class::of([
        ("ada.sh", right()),
        ("bob.rar", Vec::new()),
        ("cy.rb", Vec::new()),
        ("dee.exe", "MZ".repeat(20).into()),
        ("notes.txt", Vec::new()),
        ("test/hanoi.sh", right()),
    ]);
    let rows = class.rows(". -n 2");
    assert_eq!(
        results(&rows),
        ["ada.sh passed", "bob.rar review", "cy.rb review", "dee.exe review", "test passed"]
    );
    assert!(rows[1..4].iter().all(|row| row["score"].is_null()));
    assert!(class.mark(". -n 2").stderr.contains("not marked: ./notes.txt"));
}

#[test]
fn a_student_sees_only_their_own_files() {
    let program = stdout("explain --code rust");
    let (function, main) = program.split_once("fn main").unwrap();
    let class = Class::of([
        ("class/a.rs", "mod b;\nfn main() { b::main() }".into()),
        ("class/b.rs", changed(&program, "fn main", "pub fn main")),
        ("own/run.rs", format!("mod tower;\nuse tower::hanoi;\nfn main{main}")),
        ("own/tower.rs", changed(function, "fn hanoi", "pub fn hanoi")),
    ]);
    assert_eq!(results(&class.rows("class -n 2")), ["a.rs not_built", "b.rs passed"]);
    let alone = class.mark("class/a.rs -n 2");
    assert!(
        alone.status == 1 && alone.stderr.contains("add --with 'class/b.rs'"),
        "{}",
        alone.stderr
    );
    // A library that is no program is a part, unless it is named as a submission too.
    assert_eq!(
        ["own/run.rs", "own", "own/run.rs own/tower.rs"]
            .map(|paths| class.mark(&format!("{paths} -n 2")).status),
        [0, 0, 1]
    );
}

#[test]
#[ignore = "needs Python"]
fn also_in_python() {
    let right = stdout("explain --code python");
    let class = Class::of([
        ("class/a.py", "import b".into()),
        ("class/b.py", right.clone()),
        ("class/copy.py", "def hanoi(n): pass\nraise SystemExit(1)".into()),
        ("class/d.py", format!("import copy\ncopy.copy(1)\n{right}")),
        ("outer/week5/a.py", "import b".into()),
        ("outer/week5/b.py", right),
    ]);
    assert_eq!(
        results(&class.rows("class -n 2")),
        ["a.py crashed", "b.py passed", "copy.py crashed", "d.py passed"]
    );
    assert!(class.mark("class").stdout.contains("a.py: It needs a file or library"));
    assert_eq!(
        ["class/a.py", "class/d.py", "outer"]
            .map(|path| class.mark(&format!("{path} -n 2")).status),
        [1, 0, 2]
    );
}

#[test]
#[ignore = "needs Python and C"]
fn a_known_library_that_is_not_installed_costs_no_points() {
    let (python, c) = (stdout("explain --code python"), stdout("explain --code c"));
    // Without its paths, Python finds no library, whatever this machine has.
    let class = Class::of([
        ("class/ada.py", format!("import sys\nsys.path.clear()\nimport numpy\n{python}")),
        ("class/bob.c", format!("#include <dos.h>\n{c}")),
        ("class/cy.py", format!("import mathh\n{python}")),
    ]);
    let marks = class
        .rows("class -n 2")
        .into_iter()
        .map(|row| format!("{} {}", row["score"], row["review"]));
    assert_eq!(marks.collect::<Vec<_>>(), ["null true", "null true", "0.0 false"]);
    assert!(class.mark("class -n 2").stdout.contains("ada.py: It needs a file or library"));
    assert!(
        class.mark("class/ada.py").stdout.starts_with("It could not be marked, because a library")
    );
}

#[test]
#[ignore = "needs Python"]
fn a_notebook_is_its_code_cells() {
    let program = stdout("explain --code python");
    let (function, main) = program.split_once("disks = ").unwrap();
    let cell = |kind: &str, source: Value| json!({"cell_type": kind, "source": source});
    let cells = [
        cell("markdown", json!(["# My work"])),
        cell(
            "code",
            json!(["!pip install nothing\n", "%matplotlib inline\n", "ok = (1\n", "      != 2)"]),
        ),
        cell(
            "code",
            json!("from __future__ import annotations\ndef later(x: NotYetDefined): pass"),
        ),
        cell("code", json!("%%bash\nls")),
        cell("code", json!(format!("%%writefile towers.py\n{function}"))),
        cell("code", json!("pip install nothing\nprint?\nfrom towers import hanoi\ndisplay()")),
        cell("code", json!(format!("%%time\ndisks = {}", changed(main, "hanoi(", "%time hanoi(")))),
    ];
    let notebook = json!({ "cells": cells }).to_string();
    let in_r = json!({"cells": cells, "metadata": {"kernelspec": {"language": "R"}}}).to_string();
    let class = Class::of([
        ("ada.ipynb", &notebook[..]),
        ("bob_7_8_work-1.ipynb", &notebook),
        ("cy.ipynb", &in_r),
        ("dee.ipynb", "{"),
    ]);
    assert_eq!(
        results(&class.rows(". -n 2")),
        ["ada.ipynb passed", "bob passed", "cy.ipynb review", "dee.ipynb review"]
    );
    assert_eq!(class.mark("ada.ipynb").status, 0);
}

/// The archive, with another size in its list of contents for the one file that it has.
fn claiming(size: u32, mut archive: Vec<u8>) -> Vec<u8> {
    let entry = archive.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    archive[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
    archive
}

#[test]
fn a_bad_archive_is_refused_and_a_student_s_stops_no_one_else() {
    let one = || zip([("hanoi.sh", right())]);
    let cases = [
        (zip([("ada.sh", right()), ("../../escaped.sh", right())]), "leaves its folder"),
        (zip([("a\\..\\..\\escaped.sh", right())]), "leaves its folder"),
        (zip([("/escaped.sh", right())]), "leaves its folder"),
        (claiming(600 << 20, one()), "too large"),
        (claiming(10, one()), "cannot get 'hanoi.sh' out of it"),
        (one()[..100].to_vec(), "no whole zip file"),
    ];
    for (archive, cause) in cases {
        let class = Class::of([
            ("class/bob.zip", archive),
            ("class/ada.sh", right()),
            ("tmp/.keep", Vec::new()),
        ]);
        let mark = |path: &str| {
            crate::support::feed(class.command(path).env("TMPDIR", class.path().join("tmp")), "")
        };
        let whole = mark("class/bob.zip");
        assert!(
            whole.status == 2 && whole.stdout.is_empty() && whole.stderr.contains(cause),
            "{}",
            whole.stderr
        );
        let own = mark("class");
        assert!(
            own.status == 2
                && own.stdout.contains("100  passed")
                && own.stdout.contains("not marked"),
            "{}",
            own.stdout
        );
        assert!(own.stderr.contains(cause));
        assert_eq!(fs::read_dir(class.path().join("tmp")).unwrap().count(), 1);
    }
}

#[test]
fn feedback_never_writes_over_a_submission() {
    let class = Class::of([
        ("class/ada", SCRIPT),
        ("class/ada.txt", SCRIPT),
        ("class/bob/bob.txt", "my notes"),
        ("class/bob/hanoi.sh", SCRIPT),
    ]);
    for folder in ["class", "class/bob", "class"] {
        assert_eq!(class.rows(&format!("class -n 1 --feedback {folder}")).len(), 3);
    }
    assert_eq!(
        [class.read("class/ada.txt"), class.read("class/bob/bob.txt")],
        [SCRIPT, "my notes"]
    );
    assert!(class.read("class/ada-2.txt").starts_with("class/ada: 100 of 100 points"));
    assert!(!class.path().join("class/ada-3.txt").exists(), "an earlier letter is replaced");
}
