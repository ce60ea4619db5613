//! Checking long lists.

use std::fs::File;
use std::process::Command;

use crate::measure::{Cost, hanoi, source, table, typical, with};

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("moves");
    table(
        "Checking a file",
        &["List", "Checker", "Million moves a second", "× `wc -l`", "Peak MB"],
    );
    let lists = [
        (24, "", true),
        (24, "--template {step}:Move_disk_{disk}_from_{from}_to_{to}", false),
        (24, "--format pddl", false),
        (20, "--format triples", false),
    ];
    for (disks, format, has_rival) in lists {
        let mut solve = hanoi(&format!("solve {disks}"));
        solve.args(format.split_whitespace().map(|word| word.replace(':', ". ").replace('_', " ")));
        let written = File::create(&file).unwrap();
        assert!(solve.stdout(written.try_clone().unwrap()).status().unwrap().success());
        // Writing back to disk would compete with the first runs.
        written.sync_all().unwrap();
        let baseline = typical(with("wc", "-l").arg(&file)).seconds;
        let name = format!("solve {disks} {}", format.replace(':', ". ").replace('_', " "));
        let row = |checker: &str, command: &mut Command| {
            let Cost { seconds, megabytes } = typical(command.arg(&file));
            let rate = f64::from((1 << disks) - 1) / seconds / 1e6;
            println!(
                "| `{}` | {checker} | {rate:.1} | {:.1} | {megabytes:.1} |",
                name.trim(),
                seconds / baseline
            );
        };
        row("`hanoi check`", &mut hanoi(&format!("check -n {disks}")));
        if has_rival {
            row(
                "plain Python",
                Command::new("python3").arg(source("check.py")).arg(disks.to_string()),
            );
        }
    }
}
