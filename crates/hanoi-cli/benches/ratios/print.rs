//! Printing moves into a pipe.

use std::io::Write;
use std::process::Command;

use crate::measure::{Cost, hanoi, myself, source, table, typical, with};

const LINE_BYTES: u64 = 24;

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let c_program = folder.path().join("recursion");
    let compiled =
        Command::new("cc").arg("-O2").arg(source("recursion.c")).arg("-o").arg(&c_program).status();
    assert!(compiled.expect("the benchmark needs a C compiler, cc").success());

    let tower = |disks: u32| (1u64 << disks) - 1;
    let rate = |cost: Cost, moves: u64| moves as f64 / cost.seconds / 1e6;
    let c = typical(&mut with(c_program, "24"));
    let write = typical(&mut myself(&format!("write {}", tower(27) * LINE_BYTES)));
    let (c_rate, write_rate) = (rate(c, tower(24)), rate(write, tower(27)));
    let row = |name: &str, cost: Cost, moves: u64| {
        let rate = rate(cost, moves);
        println!(
            "| {name} | {rate:.1} | {:.2} | {:.2} | {:.1} |",
            rate / c_rate,
            rate / write_rate,
            cost.megabytes
        );
    };

    table(
        "Printing into `cat >/dev/null`",
        &["Program", "Million moves a second", "× C", "× `write`", "Peak MB"],
    );
    row("recursion in C, `printf`, 24 disks", c, tower(24));
    row("recursion in Rust, `println!`, 21 disks", typical(&mut myself("recursion 21")), tower(21));
    let mut python = Command::new("python3");
    python.env_remove("PYTHONUNBUFFERED").arg(source("recursion.py")).arg("21");
    row("recursion in Python, `print`, 21 disks", typical(&mut python), tower(21));
    row("`write` of as many ready bytes as `solve 27`", write, tower(27));
    let solve = |arguments: &str, moves| {
        row(
            &format!("`solve {arguments}`"),
            typical(&mut hanoi(&format!("solve {arguments}"))),
            moves,
        );
    };
    solve("27", tower(27));
    row(
        "`solve 27` without `vmsplice`",
        typical(hanoi("solve 27").env("HANOI_NO_VMSPLICE", "1")),
        tower(27),
    );
    solve("27 --format json", tower(27));
    solve("27 --format pddl", tower(27));
    solve("17 --rules adjacent", 3u64.pow(17) - 1);
    solve("260 --pegs 4", 117_440_513);
    solve("26 --template {step}.Move_disk_{disk}_from_{from}_to_{to}", tower(26));
    solve("24 --method recursive", tower(24));
    solve("24 --method binary", tower(24));
    solve("20", tower(20));
    solve("30", tower(30));

    table("Seeking", &["Command", "Milliseconds", "× `solve 3`", "Peak MB"]);
    let baseline = typical(&mut hanoi("solve 3")).seconds;
    for disks in [1000, 10_000] {
        let far = format!("3^{}", disks * 6 / 10);
        for arguments in [
            format!("count {disks}"),
            format!("show {disks} --after {far}"),
            format!("solve {disks} --skip {far} --limit 1"),
        ] {
            let Cost { seconds, megabytes } = typical(&mut hanoi(&arguments));
            println!(
                "| `{arguments}` | {:.0} | {:.1} | {megabytes:.1} |",
                seconds * 1e3,
                seconds / baseline
            );
        }
    }
}

pub fn recursion(disks: u32, source: char, spare: char, target: char) {
    if disks > 0 {
        recursion(disks - 1, source, target, spare);
        println!("Move disk {disks} from {source} to {target}");
        recursion(disks - 1, spare, source, target);
    }
}

/// The limit for any program that copies its output: nothing to compute, and a pipe of 1 MiB.
pub fn write_ready_bytes(bytes: usize) {
    let mut out = std::io::stdout().lock();
    #[cfg(target_os = "linux")]
    rustix::pipe::fcntl_setpipe_size(&out, 1 << 20).unwrap();
    let ready = vec![b'\n'; 128 << 10];
    for start in (0..bytes).step_by(ready.len()) {
        out.write_all(&ready[..ready.len().min(bytes - start)]).unwrap();
    }
}
