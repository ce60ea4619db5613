//! `hanoi mark` on homework that does not read its size from stdin, and the starter kit for it.

use serde_json::json;

use crate::class::{Class, changed, feedback, results};
use crate::support::stdout;

const PYTHON: &str = r#"def towers(count, left, middle, right):
    if count == 1:
        print("Moved disk 1 from rod", left, "to rod", right)
        return
    towers(count - 1, left, right, middle)
    print("Moved disk", count, "from rod", left, "to rod", right)
    towers(count - 1, middle, left, right)
"#;

/// A right function, in the language of a file.
fn towers(file: &str) -> String {
    let with = |header: &str, print: &str| {
        format!(
            "{header} {{ if (count == 0) {{ return; }} towers(count - 1, left, right, middle); {print}; towers(count - 1, middle, left, right); }}"
        )
    };
    let typed = "void towers(int count, char left, char middle, char right)";
    match file.rsplit('.').next().unwrap() {
        "py" => PYTHON.into(),
        "js" | "mjs" => {
            with("function towers(count, left, middle, right)", "console.log(left, '->', right)")
        }
        "java" => with(&format!("static {typed}"), r#"System.out.println(left + " -> " + right)"#),
        "rs" => with(
            "fn towers(count: u32, left: char, middle: char, right: char)",
            r#"println!("{left} -> {right}")"#,
        ),
        _ => with(typed, r#"printf("%c -> %c\n", left, right)"#),
    }
}

fn assert_shapes(endings: &[&str]) {
    let (mut files, mut expected) = (Vec::new(), Vec::new());
    for shape in include_str!("shapes.txt").split("\n=== ").skip(1) {
        let (heading, text) = shape.split_once('\n').unwrap();
        let [file, how, result] = heading.split(' ').collect::<Vec<_>>()[..] else {
            panic!("{heading}")
        };
        if endings.iter().any(|ending| file.ends_with(ending)) {
            let text = text.replace("$TOWERS", &towers(file));
            let line =
                text.lines().position(|line| line.ends_with(" here") || line.ends_with(" here */"));
            let line = json!(line.map(|at| at + 1));
            expected.push(format!("{file} {result} {how} {line}"));
            files.push((file, text));
        }
    }
    let rows = Class::of(files).rows(". --sizes 1..5");
    let found = results(&rows).into_iter().zip(&rows).map(|(result, row)| {
        (format!("{result} {} {}", row["how"].as_str().unwrap(), row["line"]), feedback(row))
    });
    let wrong = found.filter(|(result, _)| !expected.contains(result));
    let wrong: String =
        wrong.map(|(result, feedback)| format!("== {result}\n{feedback}\n")).collect();
    assert!(wrong.is_empty(), "{wrong}");
    assert_eq!(rows.len(), expected.len());
}

#[test]
fn every_shape_in_rust() {
    assert_shapes(&[".rs"]);
}

#[test]
#[ignore = "needs Python and Node.js"]
fn every_shape_in_the_scripting_languages() {
    assert_shapes(&[".py", "js"]);
}

#[test]
#[ignore = "needs C, C++ and Java"]
fn every_shape_in_the_other_compiled_languages() {
    assert_shapes(&[".c", ".cpp", ".java"]);
}

#[test]
#[ignore = "needs Python"]
fn a_bug_is_told_with_its_line_and_the_student_s_own_names() {
    let slip = changed(PYTHON, "1, left, right, middle", "1, left, middle, right");
    let class = Class::of([("my.py", format!("{slip}\ncount = 3\ntowers(count, 1, 2, 3)\n"))]);
    let expected = "\
Passed 1 of 8 sizes, and first failed with 2 disks.
To try each size, the number of disks was changed here:
  line 9 | count = 3

Likely bug: Your first recursive call sends the smaller disks to the target ('right').
  line 5 | towers(count - 1, left, middle, right)
Hint: They must go to the spare peg, out of the way.
In your function, 'count' is the number of disks, 'left' the source, 'middle' the spare peg and 'right' the target.

With 2 disks: Move 2, on output line 2, is illegal: disk 2 cannot go on the smaller disk 1.

     You printed                       Expected
  1  Moved disk 1 from rod 1 to rod 3  disk 1 from 1 to 2  <- first wrong move
  2  Moved disk 2 from rod 1 to rod 3  disk 2 from 1 to 3  <- illegal
  3  Moved disk 1 from rod 2 to rod 3  disk 1 from 2 to 3

The board before move 2:
    |     |     |
  ==2==   |    =1=
  -----------------
    1     2     3

Pegs count from 1.
";
    assert_eq!(class.mark("my.py").stdout, expected);
    for line_end in ["\r\n", "\r"] {
        let saved = format!("\u{feff}{}", class.read("my.py").replace('\n', line_end));
        assert_eq!(Class::of([("my.py", saved)]).mark("my.py").stdout, expected);
    }
    assert_eq!(results(&class.rows("my.py --program")), ["my.py ignores_n"]);
}

#[test]
#[ignore = "needs Python"]
fn a_teacher_is_told_of_a_size_that_never_reaches_the_function() {
    let program =
        |size| format!("{PYTHON}n = int(input())\ntowers({size}, 'A', 'B', 'C')\ninput()");
    let table =
        Class::of([("ada.py", program("3")), ("bob.py", program("n"))]).mark(". -n 2").stdout;
    let (_, looks) = table.split_once("2 of 2 passed.\n\nNeeds a look\n\n").unwrap();
    assert!(
        looks.starts_with("ada.py: The program reads a number of disks, but")
            && !looks.contains("bob")
    );
}

#[test]
#[ignore = "needs Python"]
fn a_signature_is_held_to() {
    let right = changed(PYTHON, "towers", "hanoi");
    let class = Class::of([
        ("a_right.py", format!("{right}hanoi(int(input('Disks? ')) + 5, 'x', 'y', 'z')")),
        ("b_misnamed.py", PYTHON.into()),
        ("c_none.py", "print('A C')".into()),
        ("d_too_few.py", "\ndef hanoi(n, a, c):\n    pass".into()),
        ("e_size_last.py", "def hanoi(a, b, c, n):\n    n and (hanoi(a, c, b, n - 1), print(a, c), hanoi(b, a, c, n - 1))".into()),
        ("f_order.py", changed(&right, "hanoi(count, left, middle, right)", "hanoi(count, left, right, middle)").replace("1, left, right, middle", "1, left, middle, right").replace("1, middle, left, right", "1, middle, right, left")),
        ("g_nested.py", format!("def main():\n    {}", right.replace('\n', "\n    "))),
        ("h_syntax.py", changed(&right, "def hanoi", "df hanoi")),
        ("i_own_pegs.py", format!("def hanoi(n, a, b, c):\n    towers(n, 'A', 'B', 'C')\n{PYTHON}")),
    ]);
    let rows = class.rows(". --function hanoi(n,source,spare,target)");
    let expected = [
        (100, None, "called as hanoi(n, \"A\", \"B\", \"C\")"),
        (0, Some(1), "no function named 'hanoi'. Yours is towers(count, left, middle, right)."),
        (
            0,
            None,
            "no function named 'hanoi'.\nHint: The assignment asks for hanoi(n, source, spare, target).",
        ),
        (0, Some(2), "hanoi(n, a, c) has 3 parameters, and not 4."),
        (0, Some(1), "in another order: its number of disks is 'n'."),
        (0, Some(1), "solves the puzzle, but with its pegs in another order."),
        (0, Some(2), "is inside another one"),
        (0, None, "SyntaxError"),
        (0, Some(1), "never uses its parameter 'a'"),
    ];
    assert_eq!(rows.len(), expected.len());
    for (row, (score, line, words)) in rows.iter().zip(expected) {
        let found = json!([row["score"], row["line"], row["how"], row["bug"]]);
        assert_eq!(found, json!([f64::from(score), line, "function", null]), "{row}");
        assert!(feedback(row).contains(words), "{row}");
    }
    let elsewhere =
        "a_right.py --function hanoi(n,source,spare,target) --from B --to A --names x,y,z";
    assert!(class.mark(elsewhere).stdout.contains("called as hanoi(n, \"y\", \"z\", \"x\")"));
    assert_eq!(class.mark(elsewhere).status, 0);
}

/// The model answer passes as a program and as a function, and the skeleton runs but has no moves.
fn assert_kit(language: &str, ending: &str) {
    for signature in ["solve(source,target,spare,n)", "towers(n,source,target)", "moves(target,n)"]
    {
        let kit =
            |more| stdout(&format!("explain --code {language} --function {signature} {more}"));
        let class = Class::of([
            (format!("model.{ending}"), kit("")),
            (format!("skeleton.{ending}"), kit("--skeleton")),
        ]);
        for way in ["--program", &format!("--function {signature}")] {
            let expected =
                [format!("model.{ending} passed"), format!("skeleton.{ending} no_moves")];
            assert_eq!(
                results(&class.rows(&format!(". --sizes 2,3 {way}"))),
                expected,
                "{signature} {way}"
            );
        }
    }
}

#[test]
fn the_starter_kit_in_rust() {
    assert_kit("rust", "rs");
}

#[test]
#[ignore = "needs Python, C, C++, Java and Node.js"]
fn the_starter_kit_in_the_other_languages() {
    let languages = [("python", "py"), ("c", "c"), ("c++", "cpp"), ("java", "java"), ("js", "js")];
    languages.into_iter().for_each(|(language, ending)| assert_kit(language, ending));
}

#[test]
fn traces_slides_and_worksheets_follow_a_signature() {
    let function = "--function solve(source,target,n,spare)";
    assert!(
        stdout(&format!("explain 2 {function}"))
            .starts_with("solve(source=A, target=C, n=2, spare=B)\n")
    );
    let folder = Class::of([("none", "")]);
    let draw = |view: &str| {
        let file = folder.path().join("picture.svg");
        stdout(&format!("draw 3 {view} {function} -o {}", file.display()));
        folder.read("picture.svg")
    };
    assert!(draw("--view steps --depth 1").contains(">solve(A, B, 2, C): 3 moves<"));
    let worksheet = draw("--view tree --blank");
    let places = ["source = A", "target = C", "n = 3", "spare = B", "source = ___"];
    assert!(places.map(|row| worksheet.find(row).unwrap()).is_sorted());
}

#[test]
#[ignore = "needs Python, Java and Node.js"]
fn a_stack_trace_has_the_student_s_lines_and_none_of_ours() {
    let class = Class::of([
        ("a.py", format!("size = int(\n    input())\n{}", changed(PYTHON, "return", "1 / 0"))),
        ("b.py", format!("{}towers(3, 'A', 'B', 'C')", changed(PYTHON, "return", "1 / 0"))),
        (
            "c.js",
            format!("console.log(\n1);\n{}", changed(&towers("js"), "return", "throw Error()")),
        ),
        (
            "d.java",
            format!("class D {{\n{}\n}}", changed(&towers("java"), "return", "throw new Error()")),
        ),
    ]);
    let frames = [
        "\"a.py\", line 6, in towers",
        "\"b.py\", line 4, in towers",
        "at towers (c.js:3:",
        "at D.towers(d.java:2)",
    ];
    for (row, frame) in class.rows(". --sizes 1,2").iter().zip(frames) {
        let text = feedback(row);
        let is_ours =
            ["harness", "<module>", ".main", "<anonymous>"].iter().any(|word| text.contains(word));
        assert!(text.contains(frame) && !is_ours, "{text}");
    }
}

#[test]
#[ignore = "needs Python and C"]
fn odd_source_gets_its_compiler_s_message_or_a_refusal() {
    let nested = format!("{}1{}", "(".repeat(30_000), ")".repeat(30_000));
    let class = Class::of([
        ("a_nested.py", format!("{PYTHON}x = {nested}")),
        ("b_huge.py", PYTHON.to_owned() + &"# a comment\n".repeat(200_000)),
        ("c_garbled.c", "void towers(int n, { ) \" /* \u{0} é".into()),
        (
            "d_circle.py",
            format!(
                "{PYTHON}a = b = c = 3\na = b\nb = a\ndef f(n): g(n)\ndef g(n): f(n), towers(n, a, b, c)"
            ),
        ),
    ]);
    let rows = class.rows(". --sizes 1,2 --function towers(n,source,spare,target)");
    let expected = [
        "a_nested.py not_built",
        "b_huge.py review",
        "c_garbled.c not_built",
        "d_circle.py passed",
    ];
    assert_eq!(results(&rows), expected);
    assert!(
        feedback(&rows[0]).contains("too many nested") && feedback(&rows[1]).contains("128 KiB")
    );
    assert_eq!(
        results(&class.rows(". --sizes 1,2"))[..3],
        ["a_nested.py crashed", "b_huge.py review", "c_garbled.c not_built"]
    );
}

#[test]
#[cfg(unix)]
#[ignore = "needs C"]
fn each_program_is_compiled_once() {
    let program = |main: &str| format!("#include <stdio.h>\n{}\n{main}", towers("c"));
    let class = Class::of([
        ("class/alone.c", program("")),
        ("class/fixed.c", program("int main() { towers(3, 'A', 'B', 'C'); }")),
        (
            "class/loop.c",
            program("int main() { int n; while (scanf(\"%d\", &n), n) towers(n, 'A', 'B', 'C'); }"),
        ),
    ]);
    let (path, log) = (std::env::var("PATH").unwrap(), class.path().join("log"));
    let counter =
        format!("#!/bin/sh\necho \"$@\" >> {}\nPATH='{path}' exec cc \"$@\"\n", log.display());
    std::fs::write(class.path().join("cc"), counter).unwrap();
    std::fs::set_permissions(
        class.path().join("cc"),
        std::os::unix::fs::PermissionsExt::from_mode(0o755),
    )
    .unwrap();
    let mut command = crate::support::command("mark class --no-sandbox");
    command.current_dir(class.path()).env("PATH", format!("{}:{path}", class.path().display()));
    assert_eq!(
        results(&crate::class::rows(command)),
        ["alone.c passed", "fixed.c passed", "loop.c passed"]
    );
    assert_eq!(class.read("log").matches(" -o ").count(), 3);
}
