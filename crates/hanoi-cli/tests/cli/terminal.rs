//! What changes when a person is looking, through a real pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::process::{Child, Command};

use rustix::fs::{Mode, OFlags};
use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{Winsize, tcsetwinsize};

use crate::support::command;

pub struct Terminal {
    master: File,
    child: Child,
    seen: Vec<u8>,
}

impl Terminal {
    pub fn start(mut command: Command) -> Self {
        let master = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        pty::grantpt(&master).and_then(|()| pty::unlockpt(&master)).unwrap();
        let name = pty::ptsname(&master, Vec::new()).unwrap();
        let screen =
            rustix::fs::open(name, OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty())
                .unwrap();
        tcsetwinsize(&screen, Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 })
            .unwrap();
        let end = || screen.try_clone().unwrap();
        let child = command.stdin(end()).stdout(end()).stderr(end()).spawn().unwrap();
        Self { master: master.into(), child, seen: Vec::new() }
    }

    pub fn press(&mut self, keys: &str) {
        self.master.write_all(keys.as_bytes()).unwrap();
    }

    pub fn wait_for(&mut self, text: &str) {
        let mut buffer = [0; 4096];
        while !String::from_utf8_lossy(&self.seen).contains(text) {
            let count = self.master.read(&mut buffer).unwrap_or(0);
            assert!(count > 0, "no '{text}' in {}", String::from_utf8_lossy(&self.seen));
            self.seen.extend(&buffer[..count]);
        }
    }

    /// The exit status, and all that was written.
    pub fn finish(mut self) -> (Option<i32>, String) {
        // Linux ends the stream with an error.
        let _ = self.master.read_to_end(&mut self.seen);
        (self.child.wait().unwrap().code(), String::from_utf8_lossy(&self.seen).into_owned())
    }
}

fn on_terminal(arguments: &str) -> (Option<i32>, String) {
    Terminal::start(command(arguments)).finish()
}

#[test]
fn solve_asks_for_the_disks() {
    let mut terminal = Terminal::start(command("solve"));
    terminal.press("1\n");
    let (status, screen) = terminal.finish();
    assert_eq!(status, Some(0));
    assert!(
        screen.contains("How many disks? ") && screen.ends_with("Move disk 1 from A to C\r\n"),
        "{screen}"
    );
}

#[test]
fn a_flood_is_refused_unless_forced() {
    let (status, screen) = on_terminal("solve 30");
    assert_eq!(status, Some(2));
    assert!(
        ["1.07 billion lines", "25.8 GB", "--limit", "--force"]
            .iter()
            .all(|part| screen.contains(part)),
        "{screen}"
    );
    let (status, screen) = on_terminal("explain 64");
    assert!(status == Some(2) && screen.contains("--depth"), "{screen}");
    assert_eq!(on_terminal("solve 64 --limit 3").1.lines().count(), 3);
    assert_eq!(on_terminal("solve 17 --template {to} --force").1.lines().count(), (1 << 17) - 1);
}

#[test]
fn colour_needs_a_terminal_and_no_objection() {
    for arguments in ["show 3", "explain 2", "--help", "solve -1"] {
        assert!(on_terminal(arguments).1.contains('\x1b'), "{arguments}");
        let mut plain = command(arguments);
        plain.env("NO_COLOR", "1");
        assert!(!Terminal::start(plain).finish().1.contains('\x1b'), "{arguments}");
        let piped = command(arguments).output().unwrap();
        assert!(![piped.stdout, piped.stderr].concat().contains(&0x1b), "{arguments}");
    }
}

#[test]
fn a_long_search_shows_progress_and_can_be_interrupted() {
    let mut terminal = Terminal::start(command("count 19 --pegs 5 --prove"));
    terminal.wait_for("Searching: at least ");
    terminal.wait_for("B of memory");
    kill_process(Pid::from_child(&terminal.child), Signal::INT).unwrap();
    assert_eq!(terminal.finish().0, None);
}
