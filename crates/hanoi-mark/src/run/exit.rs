//! What a run is given, and what it leaves, wherever it runs.

use std::io;

use hanoi::check::Ending;

use super::limits::Limits;

/// The empty lines after further input, for a program that waits for Enter after each move. They are enough
/// for eleven disks, and fit into a pipe.
const EMPTY_LINES: usize = 4000;

/// Runs a built program for a number of disks. An error is never the program's fault.
pub type Runnable<'a> = Box<dyn Fn(usize, Input, Limits) -> io::Result<(Exit, Ending)> + 'a>;

/// What a run is given beside the number of disks, which comes first on its standard input.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    /// The `Way::number` for a rewritten program to take; 0 to run as written.
    pub way: usize,
    /// Further input, after which come empty lines.
    pub more: Option<&'a str>,
    /// What a user has typed, in the place of all other input.
    pub typed: Option<&'a str>,
    /// The most lines of Python that the recorder follows; 0 for no recording.
    pub recorded_lines: usize,
}

impl Input<'_> {
    pub const SIZE: Self = Self { way: 0, more: None, typed: None, recorded_lines: 0 };
    /// Further input that shows whether a program reads on, be it a number or a word.
    pub const PROBE: Self = Self { more: Some("2\n0\nx\ny\n"), ..Self::SIZE };
    /// Further input that ends a loop such as "enter 0 to quit", and also does for "press Enter".
    pub const PATIENT: Self = Self { more: Some("0\n"), ..Self::SIZE };

    pub fn for_way(way: usize) -> Self {
        Self { way, more: Some(""), ..Self::SIZE }
    }

    /// All of the standard input.
    pub fn text(self, disks: usize) -> String {
        let more = self.more.map(|more| more.to_owned() + &"\n".repeat(EMPTY_LINES));
        self.typed.map_or_else(|| format!("{disks}\n{}", more.unwrap_or_default()), String::from)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Code(i32),
    /// Killed by the signal of this name.
    Signal(&'static str),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    Exited(Status),
    TimedOut,
    TooMuchOutput,
    TooMuchDisk,
}

impl Stop {
    pub const SUCCESS: Self = Self::Exited(Status::Code(0));
}

#[derive(Clone)]
pub struct Exit {
    pub stop: Stop,
    pub stdout: String,
    pub stderr: String,
    /// The bytes of memory that it touched, where the system tells.
    pub touched: Option<u64>,
}

impl Exit {
    pub fn is_success(&self) -> bool {
        self.stop == Stop::SUCCESS
    }
}
