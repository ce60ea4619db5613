//! `hanoi mark` and `hanoi explain --code` with real compilers. Most of these need more than Rust, and
//! run with `cargo test -- --ignored`.

use std::process::Command;

use crate::class::{Class, changed, feedback, results};
use crate::support::{feed, stdout};

fn code(language: &str) -> String {
    stdout(&format!("explain --code {language}"))
}

#[test]
fn the_python_program_in_the_docs_is_the_one_that_is_handed_out() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/hanoi.py");
    assert_eq!(std::fs::read_to_string(path).unwrap(), code("python"));
}

/// The program that is handed out passes to the letter, and each slip in it is named.
fn assert_slips_are_named(language: &str, ending: &str) {
    let right = code(language);
    let (first, second) = ("n - 1, source, target, spare", "n - 1, spare, source, target");
    let quote = if right.contains("'A'") { "'" } else { "\"" };
    let pegs = |letters: &str| letters.replace('_', quote);
    let slips = [
        ("base_case", "= 0", "= 1"),
        ("endless_recursion", first, "n, source, target, spare"),
        ("endless_recursion", second, "n, spare, source, target"),
        ("first_call", first, "n - 1, source, spare, target"),
        ("fixed_pegs", second, &pegs("n - 1, _B_, _A_, _C_")),
        ("ignores_n", "hanoi(disks,", "hanoi(3 + 0 * disks,"),
        ("outer_call", &pegs("_B_, _C_"), &pegs("_C_, _B_")),
        ("second_call", second, "n - 1, source, spare, target"),
    ];
    // Rust would have to be told the type of `disks`.
    let slips = slips.map(|(bug, old, new)| {
        (bug, changed(&right, old, new).replace(".parse()", ".parse::<u32>()"))
    });
    let name = |index: usize| format!("class/{index}.{ending}");
    let files = slips.iter().enumerate().map(|(index, (_, text))| (name(index), text));
    let class = Class::of(files.chain([(format!("right.{ending}"), &right)]));
    let expected: Vec<_> = slips
        .iter()
        .enumerate()
        .map(|(index, (bug, _))| format!("{index}.{ending} {bug}"))
        .collect();
    assert_eq!(results(&class.rows("class --sizes 1..4 --timeout 60 --program")), expected);
    assert_eq!(class.mark(&format!("right.{ending} --sizes 0..8 --exact text")).status, 0);
}

#[test]
fn rust() {
    assert_slips_are_named("rust", "rs");
}

#[test]
#[ignore = "needs Python, C, C++, Java and Node.js"]
fn the_other_languages() {
    let languages =
        [("python", "py"), ("c", "c"), ("c", "cpp"), ("java", "java"), ("javascript", "js")];
    languages.into_iter().for_each(|(language, ending)| assert_slips_are_named(language, ending));
}

#[test]
#[ignore = "needs Python, C and Java"]
fn homework_gets_its_known_bugs() {
    let programs = include_str!("submissions.txt").split("\n=== ").skip(1).map(|program| {
        let (heading, text) = program.split_once('\n').unwrap();
        let words: Vec<_> = heading.split(' ').collect();
        ((words[0], text), format!("{} {}", words[0], words[1].replace('-', "passed")))
    });
    let (files, expected): (Vec<_>, Vec<_>) = programs.unzip();
    assert_eq!(expected.len(), 25);
    let class = Class::of(files);
    assert_eq!(results(&class.rows(". --program")), expected);
    // These two are right as functions.
    let expected = expected.iter().map(|result| result.replace("no_moves", "passed"));
    assert_eq!(results(&class.rows(".")), expected.collect::<Vec<_>>());
}

#[test]
#[ignore = "needs C, and Linux"]
fn a_silent_crash_is_an_endless_recursion_only_if_the_stack_ran_out() {
    let right = code("c");
    let before_main =
        |statements: &str| changed(&right, "int disks;", &format!("int disks; {statements}"));
    let class = Class::of([
        (
            "array.c",
            before_main(
                "static char a[10000000]; for (int i = 0; i < sizeof a; i++) a[i] = 1; *(int *)0 = 1;",
            ),
        ),
        ("endless.c", changed(&right, "n == 0", "0")),
        (
            "flood.c",
            changed(
                &right,
                "if (n == 0) {\n        return;",
                "if (n <= 1) {\n puts(\"Move disk 1 from A to C\");",
            ),
        ),
        ("late.c", changed(&right, "return 0;", "*(int *)0 = 1;")),
        ("pointer.c", changed(&right, "&disks", "(int *)8")),
    ]);
    assert!(
        Command::new("cc")
            .args(["endless.c", "-o", "executable"])
            .current_dir(class.path())
            .status()
            .unwrap()
            .success()
    );
    let rows = class.rows(". --sizes 1,2");
    let expected = [
        "array.c crashed",
        "endless.c endless_recursion",
        "executable endless_recursion",
        "flood.c endless_recursion",
        "late.c crashed",
        "pointer.c crashed",
    ];
    assert_eq!(results(&rows), expected);
    assert!(
        feedback(&rows[4])
            .contains("printed the right moves, but then crashed, with a segmentation fault")
    );
}

#[test]
#[ignore = "needs Python, C and Java"]
fn programs_run_as_course_sites_and_editors_leave_them() {
    let (java, c, python) = (code("java"), code("c"), code("python"));
    let public = changed(&java, "class Hanoi", "// public class Old\npublic class Hanoi");
    let (java_function, java_main) = public.split_once("    public static void main").unwrap();
    let (c_function, c_main) = c.split_once("int main").unwrap();
    let (python_function, python_main) = python.split_once("disks = ").unwrap();
    let class = Class::of([
        (
            "ada_12_34_Hanoi-1.java",
            format!("\u{feff}package cs1.hw7;\n{}", changed(&public, " to %c", " → %c"))
                .replace('\n', "\r\n"),
        ),
        ("bob/src/Hanoi.java", format!("{java_function}}}")),
        (
            "bob/src/App.java",
            format!(
                "import java.util.*;\npublic class App {{ public static void main{}",
                changed(java_main, "hanoi(", "Hanoi.hanoi(")
            ),
        ),
        ("cy/solve.c", c_function.into()),
        ("cy/solve.h", "void hanoi(int, char, char, char);".into()),
        ("cy/start.c", format!("#include <stdio.h>\n#include \"solve.h\"\nint main{c_main}")),
        ("dee/run.py", format!("from tower import hanoi\ndisks = {python_main}")),
        ("dee/test_tower.py", "import run".into()),
        ("dee/tower.py", python_function.into()),
        ("fay/docs/conf.py", "print(1)".into()),
        ("fay/eslint.config.js", "export default [];".into()),
        (
            "fay/go.py",
            format!(
                "from towers import solver\ndisks = {}",
                changed(python_main, "hanoi(", "solver.hanoi(")
            ),
        ),
        ("fay/towers/solver.py", python_function.into()),
        ("gus/include/solve.h", c_function.into()),
        ("gus/src/start.c", format!("#include \"solve.h\"\nint main{c_main}")),
        ("EVE.PY", format!("\u{feff}{python}input('Press Enter')")),
    ]);
    let rows = class.rows(". --sizes 1..3 --program");
    assert_eq!(
        results(&rows),
        [
            "EVE.PY crashed",
            "ada passed",
            "bob passed",
            "cy passed",
            "dee passed",
            "fay passed",
            "gus passed"
        ]
    );
    assert!(
        feedback(&rows[0]).contains("asked for more input")
            && feedback(&rows[0]).contains("| EOFError")
    );
    assert_eq!(class.mark("bob/src/App.java cy/start.c dee/run.py -n 2").status, 0);
    assert!(!class.path().join("dee/__pycache__").exists());
}

#[test]
#[ignore = "needs Python"]
fn the_python_program_prints_what_solve_does() {
    let printed = feed(Command::new("python3").args(["-c", &code("python")]), "5\n").stdout;
    assert_eq!(printed, stdout("solve 5"));
}
