//! Runs programs, and takes their time and memory.

use std::path::{Path, PathBuf};
use std::process::{ChildStdout, Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    pub megabytes: f64,
}

pub fn hanoi(arguments: &str) -> Command {
    with(env!("CARGO_BIN_EXE_hanoi"), arguments)
}

/// This program, as a baseline.
pub fn myself(arguments: &str) -> Command {
    with(std::env::current_exe().unwrap(), arguments)
}

pub fn with(program: impl AsRef<Path>, arguments: &str) -> Command {
    let mut command = Command::new(program.as_ref());
    command.args(arguments.split_whitespace());
    command
}

/// A file beside the benchmark's source.
pub fn source(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/ratios").join(name)
}

/// One run of `command | cat >/dev/null`.
pub fn piped(command: &mut Command) -> Cost {
    let cat = |pipe| Command::new("cat").stdin(pipe).stdout(Stdio::null()).status().unwrap();
    let (cost, status) = timed(command, cat);
    assert!(status.success());
    cost
}

/// One run, and what it printed.
pub fn captured(command: &mut Command) -> (Cost, String) {
    timed(command, |pipe| std::io::read_to_string(pipe).unwrap())
}

fn timed<T>(command: &mut Command, read: impl FnOnce(ChildStdout) -> T) -> (Cost, T) {
    let start = Instant::now();
    let mut child = command
        .stdout(Stdio::piped())
        .spawn()
        .unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let output = read(child.stdout.take().unwrap());
    let usage = child.wait4().unwrap();
    assert!(usage.status.success(), "{command:?} failed");
    (
        Cost {
            seconds: start.elapsed().as_secs_f64(),
            megabytes: usage.rusage.maxrss as f64 / 1e6,
        },
        output,
    )
}

/// The median of three runs.
pub fn typical(command: &mut Command) -> Cost {
    median((0..3).map(|_| piped(command)).collect())
}

/// The median time, and the most memory.
pub fn median(mut costs: Vec<Cost>) -> Cost {
    costs.sort_by(|one, other| one.seconds.total_cmp(&other.seconds));
    let seconds = (costs[(costs.len() - 1) / 2].seconds + costs[costs.len() / 2].seconds) / 2.0;
    Cost { seconds, megabytes: costs.iter().map(|cost| cost.megabytes).fold(0.0, f64::max) }
}

pub fn table(title: &str, columns: &[&str]) {
    println!("\n{title}\n\n| {} |\n|---{}|", columns.join(" | "), "|--:".repeat(columns.len() - 1));
}

/// Such as "1.10 to 1.25".
pub fn range(ratios: &[f64]) -> String {
    let [least, most] =
        [f64::min, f64::max].map(|pick| ratios.iter().copied().reduce(pick).unwrap());
    format!("{least:.2} to {most:.2}")
}

/// What `hanoi count` costs, its moves, and whether they are proven.
pub fn count(options: &str) -> (Cost, u64, bool) {
    let (cost, printed) = captured(&mut hanoi(&format!("count --json {options}")));
    let answer: serde_json::Value = serde_json::from_str(&printed).unwrap();
    (cost, answer["moves"].as_u64().unwrap(), answer["proven"] == true)
}
