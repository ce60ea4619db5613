//! Runs a built program for one size, and finds out how that ended.

use std::ffi::OsString;
use std::io;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use hanoi::check::Ending;

use super::exit::{Exit, Input, Runnable, Status, Stop};
use super::folder::Folder;
use super::limits::Limits;
use super::reach::Reach;
use super::runner::{Job, Runner};
use super::{ending, harness};

/// The stack for a second run that tests for overflow: enough to start, and for a few thousand calls.
const SMALL_STACK_BYTES: u64 = 256 << 10;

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
    /// Its working folder, relative to `folder`.
    pub at: PathBuf,
    pub reach: Reach,
    /// Its exit status is whatever happened to be in a register, as after C's `void main`.
    pub has_no_status: bool,
}

impl Program {
    pub fn with(self, runner: &Runner) -> Runnable<'_> {
        Box::new(move |disks, input, limits| self.run(runner, disks, input, limits))
    }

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
        let ending =
            if is_out_of_stack { Ending::OutOfStack } else { ending::after(input, &mut exit) };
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

        let mut exit = runner.run(Job {
            at: &self.at,
            input: &input.text(disks),
            variables: &[
                ("HANOI_WAY", input.way.to_string()),
                ("HANOI_DISKS", number.clone()),
                ("HANOI_RECORDED_LINES", input.recorded_lines.to_string()),
            ],
            limits,
            ..Job::new(&words, &folder, &self.reach)
        })?;
        exit.stderr = without_folders(&exit.stderr, &folder, &self.at);
        if input.way > 0 {
            exit.stderr = harness::without_our_frames(&exit.stderr, input.way > 1);
        }
        if self.has_no_status && matches!(exit.stop, Stop::Exited(Status::Code(_))) {
            exit.stop = Stop::SUCCESS;
        }
        Ok(exit)
    }
}

/// Removes the run's temporary folder from paths in a message, so that it is the same in every run.
pub fn without_folders(text: &str, folder: &Folder, at: &Path) -> String {
    let places = at.ancestors().map(|place| folder.path().join(place));
    places.fold(text.into(), |text, place| {
        text.replace(&format!("{}{MAIN_SEPARATOR}", place.components().as_path().display()), "")
    })
}

/// Whether the run overflowed its stack. C then dies without a message, or floods its output first. So the
/// program is run `again` with less stack, to see whether it dies sooner.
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
            // Require some output, since an interpreter may not even start with so small a stack.
            has_died && again.stdout.lines().count() > 100
        }
        _ => false,
    })
}
