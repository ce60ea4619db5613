//! `hanoi mark` with programs that misbehave.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::class::{Class, SCRIPT, changed, feedback, outcomes, results};
use crate::docs::shell;
use crate::support::stdout;
use crate::terminal::Terminal;

/// Starts a child, and another that tries to have a session of its own, and waits until both run.
fn leaving_children(seconds: &str) -> String {
    let child = format!("sh -c 'echo; exec sleep {seconds}'");
    format!("{{ {child} & }} | head -1\n{{ setsid {child} & }} | head -1\n")
}

/// How many processes sleep for so long, which tells one test's from all others.
fn sleepers(seconds: &str) -> usize {
    let lines =
        fs::read_dir("/proc").unwrap().flat_map(|entry| fs::read(entry?.path().join("cmdline")));
    lines.filter(|line| *line == format!("sleep\0{seconds}\0").as_bytes()).count()
}

#[test]
fn a_program_that_loops_or_floods_is_stopped_and_the_others_go_on() {
    let class = Class::of([
        ("floods", "#!/bin/sh\nyes A C".into()),
        ("floods_stderr", "#!/bin/sh\nyes >&2".into()),
        ("hangs_after", format!("{SCRIPT}[ $disks = 2 ] && sleep 1000; true")),
        ("is_right", SCRIPT.into()),
        ("waits", "#!/bin/sh\nexec >&- 2>&-; until read -r y && [ \"$y\" = y ]; do :; done".into()),
    ]);
    let rows = class.rows(". --sizes 1..3 --timeout 3");
    let expected = [
        ["too_much_output", "not_run", "not_run"],
        ["too_much_output", "not_run", "not_run"],
        ["optimal", "timed_out", "not_run"],
        ["optimal"; 3],
        ["timed_out", "not_run", "not_run"],
    ];
    assert_eq!(rows.iter().map(outcomes).collect::<Vec<_>>(), expected);
    assert!(rows[0]["bug"].is_null() && rows[2]["bug"].is_null() && rows[4]["bug"] == "no_moves");
    assert!(
        feedback(&rows[2])
            .contains("printed the right moves, but then was still running after 3 s,")
    );
}

#[test]
fn children_end_with_their_program() {
    let seconds = format!("1001.{}", std::process::id());
    let class = Class::of([("ada", SCRIPT.to_owned() + &leaving_children(&seconds))]);
    for flag in ["", "--no-sandbox"] {
        assert_eq!(results(&class.rows(&format!("ada --sizes 1,2 {flag}"))), ["ada passed"]);
        assert_eq!(sleepers(&seconds), 0);
    }
}

#[test]
fn a_child_that_the_shell_has_left_to_the_command_is_spared() {
    let class = Class::of([("ada", SCRIPT)]);
    let line = "mkfifo results; cat results & exec hanoi mark ada > results";
    assert_eq!(
        shell(line, class.path()),
        (
            0,
            "Passed all 8 sizes, up to 8 disks, in the fewest moves.\nIt was run as a program.\n"
                .into()
        )
    );
}

#[test]
fn an_interrupt_ends_the_programs_and_removes_their_folders() {
    let seconds = format!("1002.{}", std::process::id());
    for (signal, flag) in [(Signal::INT, ""), (Signal::TERM, "--no-sandbox")] {
        let script = format!(
            "#!/bin/sh\ntrap '' INT TERM\n{}exec sleep {seconds}",
            leaving_children(&seconds)
        );
        let class = Class::of([("ada", script), ("tmp/.keep", String::new())]);
        let mut command = class.command(&format!("ada --timeout 100 {flag}"));
        let mut child = command.env("TMPDIR", class.path().join("tmp")).spawn().unwrap();
        while sleepers(&seconds) < 3 {
            assert_eq!(child.try_wait().unwrap(), None);
            std::thread::sleep(Duration::from_millis(10));
        }
        kill_process(Pid::from_child(&child), signal).unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(signal.as_raw()));
        assert_eq!(sleepers(&seconds), 0);
        assert_eq!(class.path().join("tmp").read_dir().unwrap().count(), 1);
    }
}

#[test]
fn memory_and_the_stack_have_limits() {
    let program = stdout("explain --code rust");
    let class = Class::of([
        ("endless.rs", changed(&program, "n == 0", "false")),
        (
            "hungry.rs",
            changed(
                &program,
                "let mut line = String::new()",
                "let mut line = String::with_capacity(300 << 20)",
            ),
        ),
    ]);
    assert_eq!(
        results(&class.rows(". --sizes 1,2 --memory 200M")),
        ["endless.rs endless_recursion", "hungry.rs crashed"]
    );
    assert_eq!(results(&class.rows("hungry.rs -n 1")), ["hungry.rs passed"]);
}

#[test]
fn a_terminal_shows_the_progress() {
    let class = Class::of([("ada", SCRIPT), ("bob", SCRIPT)]);
    let mut terminal = Terminal::start(class.command("."));
    terminal.wait_for("1 of 2 marked");
    terminal.wait_for("2 of 2 passed");
}
