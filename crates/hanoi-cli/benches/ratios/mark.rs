//! Marking a class, against only building and running its programs.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use rayon::prelude::*;

use crate::measure::{captured, hanoi, table};

const STUDENTS: usize = 200;

/// The changes that make a class of the model answer. Every second program stays right.
const SLIPS: [(&str, &str); 4] = [
    ("source, target, spare", "source, spare, target"),
    ("spare, source, target", "spare, target, source"),
    ("== 0", "== 1"),
    ("hanoi(disks,", "hanoi(disks + 1,"),
];

pub fn run() {
    table("Marking", &["Class of 200", "Programs alone, s", "`hanoi mark`, s", "Ratio"]);
    // A version manager's stand-in would slow the baseline down, and `mark` goes around it.
    let (_, python) =
        captured(Command::new("python3").args(["-c", "import sys; print(sys.executable)"]));
    for (name, language, ending) in
        [("Python", "python", "py"), ("C", "c", "c"), ("C, already compiled", "c", "")]
    {
        let [class, scratch] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let (_, right) = captured(&mut hanoi(&format!("explain --code {language}")));
        let write = |student: usize| {
            let (old, new) = SLIPS[student / 2 % SLIPS.len()];
            let file = class.path().join(student.to_string()).with_extension(ending);
            let source = if ending.is_empty() {
                scratch.path().join(format!("{student}.c"))
            } else {
                file.clone()
            };
            fs::write(
                &source,
                if student.is_multiple_of(2) { right.clone() } else { right.replace(old, new) },
            )
            .unwrap();
            ending.is_empty().then(|| compile(&source, &file));
            file
        };
        let files: Vec<PathBuf> = (0..STUDENTS).into_par_iter().map(write).collect();
        let alone = seconds(|| {
            files
                .par_iter()
                .for_each(|file| run_alone(file, ending, Path::new(python.trim()), scratch.path()))
        });
        let marked = marking_seconds(class.path());
        println!("| {name} | {alone:.2} | {marked:.2} | {:.2} |", marked / alone);
    }
    functions();
}

/// The same class in three shapes: one that reads stdin, and two whose functions must be called.
fn functions() {
    table(
        "Marking functions",
        &["Class of 200", "Reads stdin, s", "Size fixed ÷ that", "Function alone ÷ that"],
    );
    let languages = [
        ("Python", "py", "int(input())", "disks = int"),
        ("C", "c", "scanf(\"%d\", &disks)", "int main"),
    ];
    for (language, ending, input, main) in languages {
        let (_, model) = captured(&mut hanoi(&format!("explain --code {language}")));
        let fixed = model.replace(input, "1").replace("hanoi(disks,", "hanoi(3,");
        let [reading, fixed, alone] =
            [&model, &fixed, model.split(main).next().unwrap()].map(|right| {
                let class = tempfile::tempdir().unwrap();
                for student in 0..STUDENTS {
                    // The last slip is in the main program.
                    let (old, new) = SLIPS[student / 2 % (SLIPS.len() - 1)];
                    let text = if student.is_multiple_of(2) {
                        right.into()
                    } else {
                        right.replace(old, new)
                    };
                    fs::write(class.path().join(format!("{student}.{ending}")), text).unwrap();
                }
                marking_seconds(class.path())
            });
        println!("| {language} | {reading:.2} | {:.2} | {:.2} |", fixed / reading, alone / reading);
    }
}

fn marking_seconds(class: &Path) -> f64 {
    seconds(|| {
        let table = hanoi("mark").arg(class).output().unwrap().stdout;
        assert!(String::from_utf8(table).unwrap().contains("100 of 200 passed"));
    })
}

/// The median of three runs.
fn seconds(work: impl Fn()) -> f64 {
    let mut times = [(); 3].map(|()| {
        let start = Instant::now();
        work();
        start.elapsed()
    });
    times.sort();
    times[1].as_secs_f64()
}

fn compile(source: &Path, program: &Path) {
    assert!(Command::new("cc").arg(source).arg("-o").arg(program).status().unwrap().success());
}

/// Builds a program and runs it for each size, with nobody reading its output.
fn run_alone(file: &Path, ending: &str, python: &Path, scratch: &Path) {
    let built = scratch.join(file.file_stem().unwrap());
    let words = match ending {
        "py" => vec![python, file],
        "c" => {
            compile(file, &built);
            vec![built.as_path()]
        }
        _ => vec![file],
    };
    for disks in 1..=8 {
        let mut command = Command::new(words[0]);
        command.env_remove("PYTHONUNBUFFERED");
        let mut child =
            command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
        writeln!(child.stdin.take().unwrap(), "{disks}").unwrap();
        assert!(child.wait().unwrap().success());
    }
}
