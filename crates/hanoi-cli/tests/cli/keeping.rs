//! A game's files, among other programs, signals and failing disks.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::fs::symlink;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, ChildStdout, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

use crate::support::{HANOI, Run, command, feed, stdout};

struct Folder(TempDir);

/// A game whose input stays open.
struct Running(Child, BufReader<ChildStdout>);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn run(&self, arguments: &str, input: &str) -> Run {
        feed(command(arguments).current_dir(&self.0), input)
    }

    fn start(&self, arguments: &str) -> Running {
        Running::start(command(arguments).current_dir(&self.0))
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn files(&self) -> usize {
        self.0.path().read_dir().unwrap().count()
    }
}

impl Running {
    fn start(command: &mut Command) -> Self {
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = piped.spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap());
        Self(child, lines)
    }

    fn tell(&mut self, lines: &str, awaited: &str) {
        self.0.stdin.as_mut().unwrap().write_all(lines.as_bytes()).unwrap();
        assert!(self.1.by_ref().lines().any(|line| line.unwrap().contains(awaited)), "{awaited}");
    }

    fn end_by(mut self, signal: Signal) {
        let _input = self.0.stdin.take();
        kill_process(Pid::from_child(&self.0), signal).unwrap();
        assert_eq!(self.0.wait().unwrap().signal(), Some(signal.as_raw()));
    }
}

#[test]
fn one_program_at_a_time_holds_a_save() {
    let folder = Folder::new();
    symlink("game", folder.0.path().join("link")).unwrap();
    let mut first = folder.start("play 3 --save game");
    for (lines, awaited) in [("", "Board:"), ("A C\nsave\n", "Saved")] {
        first.tell(lines, awaited);
        for second in ["play --resume game", "play --save game", "play --resume link"] {
            let second = folder.run(second, "A B\n");
            assert!(second.status == 2 && second.stderr.contains("another hanoi is playing"));
        }
    }
    assert!(folder.run("check game", "").stdout.contains("after 1 legal move"));
    first.end_by(Signal::KILL);
    assert!(folder.run("play --resume game", "A B\n").stdout.contains("after 2 moves"));
}

#[test]
fn a_signal_loses_no_move_and_ends_the_log() {
    let folder = Folder::new();
    let mut game = folder.start("play 3 --save game --log log");
    game.tell("A C\nA B\nC B\n", "Moved disk 1 from C to B.");
    game.end_by(Signal::TERM);
    assert_eq!(folder.read("game").matches("Move disk").count(), 3);
    assert!(folder.read("log").ends_with(",end,,,,,,ABB,4\n"));
    assert_eq!(folder.files(), 2);
}

#[test]
fn a_signal_that_is_ignored_stays_so() {
    let mut shell = Command::new("sh");
    let mut game = Running::start(shell.args(["-c", "trap '' INT HUP; exec \"$0\" play 1", HANOI]));
    game.tell("", "Board:");
    for signal in [Signal::INT, Signal::HUP] {
        kill_process(Pid::from_child(&game.0), signal).unwrap();
    }
    game.tell("A C\n", "Solved");
    assert!(game.0.wait().unwrap().success());
}

#[test]
fn a_signal_reaches_a_game_that_nobody_reads() {
    let folder = Folder::new();
    let mut game = folder.start("play 11 --save game");
    game.tell(&stdout("solve 11 --limit 2000"), "Moved disk");
    game.end_by(Signal::TERM);
    assert!(folder.read("game").ends_with("# end\n"));
}

#[test]
fn a_signal_leaves_no_draft() {
    let folder = Folder::new();
    let mut game = folder.start("play 16 --save game");
    game.tell("finish\n", "Solved");
    game.0.wait().unwrap();
    // This save takes a while to write.
    let long = folder.read("game").replace("Move", "# undone: Move");
    fs::write(folder.0.path().join("game"), long).unwrap();
    let mut game = folder.start("play --resume game");
    game.tell(&"save\n".repeat(1000), "Saved");
    while folder.files() == 1 && game.0.try_wait().unwrap().is_none() {}
    game.end_by(Signal::TERM);
    assert_eq!(folder.files(), 1);
}

#[test]
fn a_failed_autosave_is_told_while_the_game_goes_on() {
    let folder = Folder::new();
    fs::create_dir(folder.0.path().join("gone")).unwrap();
    let mut game = folder.start("play 3 --plain --save gone/game");
    game.tell("", "Board:");
    fs::remove_dir_all(folder.0.path().join("gone")).unwrap();
    game.tell("A C\n", "Moved disk");
    let mut told = BufReader::new(game.0.stderr.take().unwrap()).lines();
    assert!(told.next().unwrap().unwrap().starts_with("Not saved: cannot write 'gone/game'"));
    assert_eq!(game.0.wait().unwrap().code(), Some(2));
}

#[test]
fn a_log_that_is_not_whole_is_an_error() {
    let folder = Folder::new();
    let mut limited = Command::new("sh");
    limited.args(["-c", "ulimit -f 1; exec \"$0\" play 5 --log log", HANOI]).current_dir(&folder.0);
    let run = feed(&mut limited, stdout("solve 5"));
    assert!(run.stdout.contains("Solved in 31 moves"));
    assert!(run.status == 2 && run.stderr.contains("error: cannot write the log 'log'"));
    folder.run("play 1 --log log", "");
    assert!(folder.read("log").lines().rev().take(2).all(|row| row.matches(',').count() == 9));
}

#[test]
fn a_log_whose_reader_has_gone_is_an_error_too() {
    let Running(mut game, output) = Running::start(&mut command("play 12 --log /dev/stdout"));
    let (mut input, moves) = (game.stdin.take().unwrap(), stdout("solve 12"));
    assert!(output.lines().next().unwrap().unwrap().starts_with("time,"));
    input.write_all(moves.as_bytes()).unwrap();
    assert_eq!(game.wait().unwrap().code(), Some(2));
}

#[test]
fn a_damaged_save_is_checked_against_its_own_puzzle() {
    let folder = Folder::new();
    folder.run("play 4 --to B --save game", "A C\n");
    let check = |text: &str| folder.run("check", text);
    let whole = folder.read("game");
    let cut = check(&whole.replace("# end\n", ""));
    assert_eq!((cut.status, &cut.stdout), (1, &check(&whole).stdout));
    assert!(cut.stderr.contains("cut short"));
    assert!(check(&format!("\n# Ann\n{whole}")).stdout.contains("14 moves from the goal"));
    assert!(check(&whole.replace("from A", "from B")).stdout.contains("there is no disk on B"));
    for headless in [&whole[..30], &whole.replace("save 1", "save 2")] {
        assert!(check(headless).status == 2 && check(headless).stderr.contains("its puzzle"));
    }
}

#[test]
fn a_link_stays_a_link() {
    let folder = Folder::new();
    let link = |target, name| symlink(target, folder.0.path().join(name)).unwrap();
    for (target, name) in [("real", "game"), ("picture", "a.svg"), ("b.svg", "b.svg")] {
        link(target, name);
    }
    assert_eq!(folder.run("play 1 --save game", "A C\n").status, 0);
    assert_eq!(folder.run("draw 1 -o a.svg", "").status, 0);
    assert!(folder.read("real").contains("Move disk") && folder.read("picture").contains("<svg"));
    assert!(folder.run("draw 1 -o b.svg", "").stderr.contains("loop"));
    assert!(["game", "a.svg", "b.svg"].iter().all(|name| folder.0.path().join(name).is_symlink()));
}
