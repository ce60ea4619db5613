//! The lesson against a real Python, which runs the very code that the lesson shows.

use std::process::Command;

use hanoi::frontend::chapters::{Exercise, Trial};
use hanoi::frontend::stepping::Step;
use hanoi::lesson::{Language, Recursion};

use crate::class::Class;
use crate::support::feed;

/// Prints each line that Python runs in the function, after the open calls' `n` and pegs. It sees a
/// `return` statement twice, as a line and as a return.
const TRACER: &str = r#"
import sys, io
source = sys.stdin.read()
def trace(frame, event, _):
    text = source.splitlines()[frame.f_lineno - 1].strip()
    calls = []
    while frame.f_code.co_name == "hanoi":
        calls.insert(0, "{n}{source}{spare}{target}".format(**frame.f_locals))
        frame = frame.f_back
    if calls and (event, text) != ("return", "return"):
        print(*calls, text, file=sys.stderr)
    return trace
sys.stdin = io.StringIO("4")
sys.settrace(trace)
exec(source, {})
sys.settrace(None)
"#;

fn recursion(program: &str) -> Recursion {
    program.parse::<Exercise>().unwrap().recursion().unwrap()
}

#[test]
#[ignore = "needs Python"]
fn the_cursor_stops_where_pythons_own_tracer_does() {
    for recursion in ["a.c1stp.mst.c1pst", "d.c1stp.mst.c1pst"].map(recursion) {
        let run =
            feed(Command::new("python3").args(["-c", TRACER]), recursion.code(Language::Python));
        let mut cursor = Trial::new(recursion, Language::Python, 4).unwrap().cursor;
        assert_eq!(*cursor.length(), run.stderr.lines().count().into(), "{}", run.stderr);
        for expected in run.stderr.lines() {
            cursor.step(Step::Forward);
            let calls = cursor.stack().into_iter().map(|call| {
                String::from_iter(call.called.arguments.into_iter().map(|argument| argument.value))
                    + " "
            });
            let line =
                cursor.code(Language::Python).into_iter().find(|line| line.is_running).unwrap();
            assert_eq!(calls.collect::<String>() + line.text.trim(), expected);
        }
    }
}

#[test]
#[ignore = "needs Python"]
fn the_exercise_names_the_bug_that_mark_names() {
    // In the order of their names, as the rows are.
    let programs = [
        "a.c0stp.mst.c1pst",
        "a.c1pst.mst.c1stp",
        "a.c1spt.mst.c1pst",
        "a.c1spt.mts.c1pst",
        "a.c1stp.mst.c0pst",
        "a.mst.c0stp.c1pst",
        "c.c1stp.mst.c1pst",
        "d.c1stp.c1pst.mst",
        "d.c1stp.mst.c1tsp",
        "e.c1stp.mst.c1pst",
    ];
    let class =
        Class::of(programs.map(|program| {
            (format!("class/{program}.py"), recursion(program).code(Language::Python))
        }));
    let rows = class.rows("class --timeout 60");
    assert_eq!(rows.len(), programs.len());
    for (program, row) in programs.into_iter().zip(&rows) {
        let advice = program.parse::<Exercise>().unwrap().advice().unwrap();
        assert_eq!(row["bug"], advice.bug.as_str(), "{program}");
    }
}
