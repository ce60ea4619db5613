//! Runs a built program for one size, and finds out how that ended.

use std::ffi::OsString;
use std::io;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::process::ExitStatus;

use hanoi::check::Ending;

use super::folder::Folder;
use super::limits::Limits;
use super::process::{Exit, Stop};
use super::reach::Reach;
use super::runner::{Job, Runner};
use super::{ending, harness};

/// Enough for a program to start, and for a few thousand calls.
const SMALL_STACK_BYTES: u64 = 256 << 10;

/// One for each move of eleven disks, should a program wait for Enter. They must fit into a pipe.
const EMPTY_LINES: usize = 4000;

/// What a run is given beside the number of disks, which comes first on its standard input.
#[derive(Clone, Copy)]
pub struct Input {
    /// Which of a rewritten program's ways to take; 0 for its own.
    pub way: usize,
    /// Further input, after which come empty lines.
    more: Option<&'static str>,
}

impl Input {
    pub const SIZE: Self = Self { way: 0, more: None };
    /// Enough to show whether a program reads on, be it for a number or a word.
    pub const PROBE: Self = Self { way: 0, more: Some("2\n0\nx\ny\n") };
    /// What ends a loop until 0, and passes for Enter.
    pub const PATIENT: Self = Self { way: 0, more: Some("0\n") };

    pub fn for_way(way: usize) -> Self {
        Self { way, more: Some("") }
    }
}

/// A piece of a word of a command.
#[derive(Clone)]
pub enum Piece {
    Text(OsString),
    /// The number of disks.
    Disks,
    /// The path of the run's working folder, which differs from run to run.
    Here,
}

/// A program that is ready to run.
pub struct Program {
    pub words: Vec<Vec<Piece>>,
    /// Its files, of which each run gets a fresh copy.
    pub folder: Folder,
    /// Its working folder, within that.
    pub at: PathBuf,
    pub reach: Reach,
    /// Its exit status is whatever happened to be in a register, as after C's `void main`.
    pub has_no_status: bool,
}

impl Program {
    pub fn run(
        &self,
        runner: &Runner,
        disks: usize,
        input: Input,
        limits: Limits,
    ) -> io::Result<(Exit, Ending)> {
        let mut exit = self.run_once(runner, disks, input, limits)?;
        let again =
            || self.run_once(runner, disks, input, Limits { stack: SMALL_STACK_BYTES, ..limits });
        let is_out_of_stack = eats_its_stack(&exit, limits.stack, again)?;
        // To go on asking after all its questions were answered is no fault.
        if input.more.is_some() && ending::of(&exit) == Ending::OutOfInput {
            (exit.stop, exit.stderr) = (Stop::Exited(ExitStatus::default()), String::new());
        }
        let ending = if is_out_of_stack { Ending::OutOfStack } else { ending::of(&exit) };
        Ok((exit, ending))
    }

    fn run_once(
        &self,
        runner: &Runner,
        disks: usize,
        input: Input,
        limits: Limits,
    ) -> io::Result<Exit> {
        let (folder, number) = (self.folder.duplicate()?, disks.to_string());
        let here = folder.path().join(&self.at);
        let fill = |piece: &Piece| match piece {
            Piece::Text(text) => text.clone(),
            Piece::Disks => number.clone().into(),
            Piece::Here => here.components().as_path().into(),
        };
        let words: Vec<OsString> =
            self.words.iter().map(|word| word.iter().map(fill).collect()).collect();
        let more = input.more.map(|more| more.to_owned() + &"\n".repeat(EMPTY_LINES));
        let mut exit = runner.run(Job {
            at: &self.at,
            input: &format!("{number}\n{}", more.unwrap_or_default()),
            variables: &[("HANOI_WAY", input.way.to_string()), ("HANOI_DISKS", number.clone())],
            limits,
            ..Job::new(&words, &folder, &self.reach)
        })?;
        exit.stderr = without_folders(&exit.stderr, &folder, &self.at);
        if input.way > 0 {
            exit.stderr = harness::without_our_frames(&exit.stderr, input.way > 1);
        }
        if self.has_no_status
            && matches!(exit.stop, Stop::Exited(status) if status.code().is_some())
        {
            exit.stop = Stop::Exited(ExitStatus::default());
        }
        Ok(exit)
    }
}

/// Makes a message name a file alike on every machine and in every run.
pub fn without_folders(text: &str, folder: &Folder, at: &Path) -> String {
    let places = at.ancestors().map(|place| folder.path().join(place));
    places.fold(text.into(), |text, place| {
        text.replace(&format!("{}{MAIN_SEPARATOR}", place.components().as_path().display()), "")
    })
}

/// A program in C dies without a word when its stack runs out, or floods its output before that.
/// So it is run `again` with less stack, to see whether it dies sooner.
fn eats_its_stack(
    exit: &Exit,
    stack: u64,
    again: impl Fn() -> io::Result<Exit>,
) -> io::Result<bool> {
    Ok(match ending::touched_at_fault(exit) {
        Some(touched) if touched > stack / 2 => {
            ending::touched_at_fault(&again()?).is_some_and(|less| less + stack / 2 < touched)
        }
        _ if exit.stop == Stop::TooMuchOutput => {
            let again = again()?;
            let has_died = ending::touched_at_fault(&again).is_some()
                || ending::of(&again) == Ending::OutOfStack;
            // An interpreter may not even start with so little.
            has_died && again.stdout.lines().count() > 100
        }
        _ => false,
    })
}
