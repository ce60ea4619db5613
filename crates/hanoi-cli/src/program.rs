//! A learner's program, which `explain`, `watch` and `draw` take in the place of a number of disks.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use hanoi::frontend::chapters;
use hanoi::frontend::stepping::Cursor;
use hanoi::frontend::words::{BOLD, shortened, unstyled};
use hanoi::lesson::Signature;
use hanoi_mark::study::{Mishap, Study, Wish};
use hanoi_mark::{Assignment, Demand, Ration, Session, Setup, Size};

use crate::options::{PuzzleArgs, PuzzleFlags};
use crate::reading::ReadingFlags;
use crate::{interrupt, numbers, output};

/// The most lines of Python that are followed: enough for the textbook's run with 14 disks.
const RECORDED_LINES: usize = 150_000;
const QUOTED_CHARACTERS: usize = 160;

#[derive(Clone)]
enum Subject {
    Disks(usize),
    Program(PathBuf),
}

/// The puzzle's flags, with a number of disks or a program as a plain argument.
#[derive(clap::Args)]
pub struct SubjectArgs {
    /// The number of disks, as with --disks; or a program of yours, which is marked and then run in a sandbox
    #[arg(value_name = "N|FILE", value_parser = subject, allow_negative_numbers = true)]
    subject: Option<Subject>,

    /// Run the program with your own rights, files and network
    #[arg(long)]
    no_sandbox: bool,

    #[command(flatten)]
    flags: PuzzleFlags,
}

fn subject(text: &str) -> Result<Subject, String> {
    let path = Path::new(text);
    let has_ending = path.extension().is_some_and(|ending| {
        ending.to_string_lossy().starts_with(|c: char| c.is_ascii_alphabetic())
    });
    match numbers::disks(text) {
        Ok(disks) => Ok(Subject::Disks(disks)),
        Err(_) if path.exists() => Ok(Subject::Program(path.into())),
        Err(_) if has_ending => Err("there is no such file; check its path".into()),
        Err(fault) => Err(format!("{fault}, or a program's file")),
    }
}

impl SubjectArgs {
    pub fn puzzle(&self) -> PuzzleArgs {
        let size = match self.subject {
            Some(Subject::Disks(disks)) => Some(disks),
            _ => None,
        };
        PuzzleArgs { size, flags: self.flags.clone() }
    }

    pub fn program(&self) -> Option<&PathBuf> {
        match &self.subject {
            Some(Subject::Program(path)) => Some(path),
            _ => None,
        }
    }

    /// Marks the program as `hanoi mark` does, and runs it once more. `None` if no program is given.
    pub fn study(
        &self,
        reading: &ReadingFlags,
        function: Option<&Signature>,
    ) -> Result<Option<Study>> {
        let Some(path) = self.program() else { return Ok(None) };
        let checker =
            |disks| reading.program_checker(&self.flags.builder().disks(disks), &self.flags);
        let disks = reading.program_checker(&self.flags.builder(), &self.flags)?.disks();
        if disks == Some(0) {
            bail!("a program is run with 1 disk or more; give another number");
        }
        // If `--from` or `--to` is a whole position, only its number of disks can be run.
        let is_fixed = chapters::SIZES.into_iter().any(|disks| checker(disks).is_err());
        let sizes = disks.filter(|_| is_fixed).map_or(chapters::SIZES, |disks| disks..=disks);
        let sizes = sizes.map(|disks| Size::new(disks, checker(disks)?, Ration::default()));
        let assignment = Assignment {
            sizes: sizes.collect::<Result<_>>()?,
            names: self.flags.shape.names()?,
            format: reading.format(),
            any_length: false,
            demand: function.cloned().map_or(Demand::Either, Demand::Function),
        };
        let setup = Setup {
            paths: std::slice::from_ref(path),
            with: &[],
            allowed: &[],
            is_confined: !self.no_sandbox,
            launcher: None,
            feedback: None,
            gradebook: None,
            is_one_student: false,
            threads: 1,
            interrupt: interrupt::check,
        };
        let wish = Wish { disks, typed: None, most_lines: RECORDED_LINES, checker: &checker };
        interrupt::catch(signal_hook::consts::TERM_SIGNALS)?;
        output::status::show(None, format_args!("running the program"));
        let study = interrupt::deferred(|| Session::new(setup)?.study(&assignment, wish));
        output::status::clear();
        Ok(Some(study??))
    }
}

/// A cursor on the program's run. Fails with the feedback if the program does not run.
pub fn cursor(study: &Study) -> Result<Cursor> {
    let why = || format!("the program does not run.\n{}", unstyled(&feedback(study)));
    study.cursor.clone().with_context(why)
}

/// All that there is to tell its author, with styles.
pub fn feedback(study: &Study) -> String {
    let mishap = study.mishap.as_ref().filter(|_| study.diagnosis.is_none());
    let Some(Mishap { line, text, words, error, .. }) = mishap else {
        return study.marks.feedback.clone();
    };
    let line =
        line.map(|line| format!("\n  line {line} | {}", shortened(text.trim(), QUOTED_CHARACTERS)));
    let error = error.as_ref().map(|error| format!("\nPython says: {error}"));
    format!(
        "{BOLD}{}{BOLD:#}{}\n{words}{}",
        study.headline,
        line.unwrap_or_default(),
        error.unwrap_or_default()
    )
}

/// The same in a few sentences, for a screen.
pub fn summary(study: &Study) -> String {
    let line = study.lines().first().map(|line| format!("See line {line}. ")).unwrap_or_default();
    output::printable(&format!("{} {line}{}", study.headline, study.finding().unwrap_or_default()))
}
