//! What changes when a person is looking, through a real pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::process::{Child, Command};
use std::sync::mpsc::{RecvTimeoutError, Sender};
use std::time::Duration;

use rustix::fs::{Mode, OFlags};
use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{Winsize, tcsetwinsize};

use crate::support::command;

pub struct Terminal {
    master: File,
    child: Child,
    seen: Vec<u8>,
    /// While this lives, a watchdog ends the program if a test waits for it in vain.
    _alive: Sender<()>,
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
        let pid = Pid::from_child(&child);
        let (alive, dropped) = std::sync::mpsc::channel::<()>();
        std::thread::spawn(move || {
            if dropped.recv_timeout(Duration::from_secs(60)) == Err(RecvTimeoutError::Timeout) {
                let _ = kill_process(pid, Signal::KILL);
            }
        });
        Self { _alive: alive, master: master.into(), child, seen: Vec::new() }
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

    /// Waits until the screen shows this text.
    pub fn wait_for_screen(&mut self, text: &str) {
        let mut buffer = [0; 4096];
        while !self.screen().contents().contains(text) {
            let count = self.master.read(&mut buffer).unwrap_or(0);
            assert!(count > 0, "no '{text}' in\n{}", self.screen().contents());
            self.seen.extend(&buffer[..count]);
        }
    }

    fn screen(&self) -> vt100::Screen {
        let mut parser = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
        parser.process(&self.seen);
        parser.screen().clone()
    }

    /// The exit status, if the terminal was left as it was found.
    pub fn finish_restored(mut self) -> Option<i32> {
        let _ = self.master.read_to_end(&mut self.seen);
        let screen = self.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        self.finish().0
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
fn a_long_search_shows_progress_and_ends_on_a_signal() {
    let mut terminal = Terminal::start(command("count 19 --pegs 5 --prove"));
    terminal.wait_for("Searching: at least ");
    terminal.wait_for("B of memory");
    // Not SIGINT, which a shell's background job inherits as ignored.
    kill_process(Pid::from_child(&terminal.child), Signal::TERM).unwrap();
    assert_eq!(terminal.finish().0, None);
}

#[test]
fn a_game_is_won_with_keys_arrows_and_the_mouse() {
    let mut terminal = Terminal::start(command("play 2"));
    terminal.wait_for_screen("shortest 3");
    terminal.press("1b");
    terminal.wait_for_screen("Good move: 2 moves to go.");
    terminal.press("ab");
    terminal.wait_for_screen("disk 2 cannot go on the smaller disk 1");
    terminal.press("\x1b[D \x1b[C\x1b[C\r");
    terminal.wait_for_screen("Moved disk 2 from A to C.");
    terminal.press("\x1b[<0;40;10M\x1b[<0;70;10m");
    terminal.wait_for_screen("Solved in 3 moves, the fewest possible. You had no help.");
    terminal.press("n");
    terminal.wait_for_screen("shortest 7");
    terminal.press("!");
    terminal.wait_for_screen("You had help.");
    terminal.press("q");
    assert_eq!(terminal.finish_restored(), Some(0));
}

#[test]
fn a_key_plays_the_peg_that_has_it_as_its_name() {
    let mut terminal = Terminal::start(command("play 2 --names 0,1,2"));
    terminal.wait_for_screen("Lift and drop with 0 1 2 or a b c");
    terminal.press("301");
    terminal.wait_for_screen("Moved disk 1 from 0 to 1.");
    let mut terminal = Terminal::start(command("play 2 --to A"));
    terminal.wait_for_screen("The start is the goal, so there is nothing to move.");
}

#[test]
fn a_won_game_can_be_played_afresh_without_its_help() {
    let mut terminal = Terminal::start(command("play 1"));
    terminal.wait_for_screen("shortest 1");
    terminal.press("?");
    terminal.wait_for_screen("You had help.");
    terminal.press("p13");
    terminal.wait_for_screen("You had no help.");
    terminal.press("q");
    assert_eq!(terminal.finish_restored(), Some(0));
}

#[test]
fn a_won_game_that_was_not_saved_is_an_error_even_after_the_next() {
    let (folder, home) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let mut play = command("play 1 --save");
    play.arg(folder.path().join("game")).current_dir(&home);
    let mut terminal = Terminal::start(play);
    terminal.wait_for_screen("shortest 1");
    drop(folder);
    terminal.press("13n");
    terminal.wait_for_screen("shortest 3");
    terminal.wait_for_screen("Not saved");
    terminal.press("s13");
    terminal.wait_for_screen("Moves 1");
    terminal.press("q");
    assert_eq!(terminal.finish_restored(), Some(2));
    assert!(home.path().join("hanoi-game.txt").is_file());
}

#[test]
fn the_screen_logs_and_saves_as_the_lines_do_up_to_a_signal() {
    let folder = tempfile::tempdir().unwrap();
    let mut play = command("play 2 --save game --log log");
    play.current_dir(&folder);
    let mut terminal = Terminal::start(play);
    terminal.wait_for_screen("0:01");
    terminal.press("bab");
    terminal.wait_for_screen("Good move");
    kill_process(Pid::from_child(&terminal.child), Signal::TERM).unwrap();
    assert_eq!(terminal.finish_restored(), Some(0));

    let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    let log = read("log");
    let rows: Vec<Vec<_>> = log.lines().skip(1).map(|row| row.splitn(3, ',').collect()).collect();
    assert_eq!(
        rows.iter().map(|row| row[2]).collect::<Vec<_>>(),
        [
            "start,,,,,,AA,3",
            "move,,B,,false,empty_peg,AA,3",
            "move,1,A,B,true,,AB,2",
            "end,,,,,,AB,2"
        ]
    );
    assert!(rows[0][1] == "0.000" && rows[1][1].parse::<f64>().unwrap() >= 1.0, "{log}");
    assert!(read("game").contains("Move disk 1 from A to B"));
}

#[test]
fn a_slow_search_leaves_the_game_playable() {
    let mut terminal = Terminal::start(command(
        "play --pegs 4 --from ABCDDCBAABCDDCBAABCD --to DABCCBADDABCCBADDABC",
    ));
    terminal.wait_for_screen("searching...");
    terminal.press("da");
    terminal.wait_for_screen("Moved disk 1 from D to A.");
    terminal.press("\x03");
    assert_eq!(terminal.finish_restored(), Some(0));
}

#[test]
fn watch_jumps_far_and_survives_a_signal() {
    let mut terminal = Terminal::start(command("watch 64 --paused"));
    terminal.wait_for_screen("Call stack");
    terminal.press("g1e18\r");
    terminal.wait_for_screen("Moved disk 19 from A to B.");
    terminal.press("\x1b[D");
    terminal.wait_for_screen("Move 999,999,999,999,999,999 of");
    kill_process(Pid::from_child(&terminal.child), Signal::TERM).unwrap();
    assert_eq!(terminal.finish_restored(), Some(0));
}

#[test]
fn watch_goes_line_by_line_in_any_language() {
    let mut terminal = Terminal::start(command("watch 2 --paused --lines --code rust"));
    terminal.wait_for_screen("fn hanoi(n: u32");
    terminal.press("nnnn");
    terminal.wait_for_screen("hanoi(1, A, C, B) begins. Its job");
    terminal.press("\tn");
    terminal.wait_for_screen("Moved disk 1 from A to B.");
    terminal.press("\x1b[F");
    terminal.wait_for_screen("Solved in 3 moves, the fewest possible.");
    terminal.press("q");
    assert_eq!(terminal.finish_restored(), Some(0));
    let (status, screen) = on_terminal("watch 3 --pegs 4 --lines");
    assert!(status == Some(2) && screen.contains("one spare peg"), "{screen}");
}

#[test]
fn watch_stops_at_an_illegal_move() {
    let list = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&list, "A B\nA B\nA C\n").unwrap();
    let mut watch = command("watch 2 --speed 50 --moves");
    watch.arg(list.path());
    let mut terminal = Terminal::start(watch);
    terminal.wait_for_screen("Move 2, on line 2, is illegal");
    terminal.press("q");
    assert_eq!(terminal.finish_restored(), Some(0));
}
