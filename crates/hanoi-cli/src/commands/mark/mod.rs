//! `hanoi mark`: finds the programs (`submissions`), runs each (`marking`), and reports (`results`).

mod build;
mod comparison;
mod ending;
mod feedback;
mod launcher;
mod marking;
mod process;
mod program;
mod results;
mod sizes;
mod source;
mod submissions;
mod system;
mod tools;

use std::fs;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result, bail};
use rayon::prelude::*;

use crate::options::PuzzleFlags;
use crate::reading::ReadingFlags;
use crate::{Status, output};
use launcher::Launcher;
use marking::{Assignment, Marks};
use results::{Format, Results};
use sizes::{LimitFlags, Size, Sizes};
use submissions::{Finder, Submission};

const EXAMPLES: &str = "\
This runs other people's code with your rights, and is no sandbox. To run each program in one:
  --run 'bwrap --unshare-all --ro-bind /usr /usr --ro-bind /lib /lib --ro-bind-try /lib64 /lib64
         --ro-bind {file} /hanoi.py /usr/bin/python3 /hanoi.py'

Examples:
  mkdir class && hanoi explain --code rust > class/ada.rs
  hanoi mark class/ada.rs
  hanoi mark class --format csv --feedback letters > grades.csv
  hanoi mark class --sizes 1..5,10 --to any";

/// The empty style in `{n}` keeps clap from taking that for a line break.
const RUN_HELP: &str = "Start each program with this command, such as 'ruby {file}', or 'ruby {file} {\x1b[0mn}' to give it the disks as an argument";

/// Run students' programs, mark them, and name the bug in each
///
/// Each program is run once for each size, with the number of disks on stdin, and is to print the
/// moves in any wording. Python, Java, C, C++, JavaScript, Rust and executables start by themselves.
/// The exit status is 0 if all pass, and 1 if not.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A program, or a folder with a program or a folder for each student
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// The numbers of disks, such as 1..5,10 [default: 1..8]
    #[arg(long, value_name = "LIST", conflicts_with = "disks", allow_hyphen_values = true)]
    sizes: Option<Sizes>,

    #[arg(long, value_name = "COMMAND", help = RUN_HELP)]
    run: Option<Launcher>,

    /// Pass a solution that has more moves than it needs
    #[arg(long)]
    any_length: bool,

    /// How to print the results
    #[arg(long, default_value = "text")]
    format: Format,

    /// Also write each student's feedback to a file in this folder
    #[arg(long, value_name = "FOLDER")]
    feedback: Option<PathBuf>,

    /// The full score, of which each size has an equal share
    #[arg(long, value_name = "P", default_value = "100", value_parser = points, allow_negative_numbers = true)]
    points: f64,

    #[command(flatten)]
    puzzle: PuzzleFlags,

    #[command(flatten)]
    reading: ReadingFlags,

    #[command(flatten)]
    limits: LimitFlags,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let assignment = Assignment {
            sizes: self.sizes()?,
            names: self.puzzle.names()?,
            format: self.reading.format(),
            any_length: self.any_length,
            launcher: self.run.clone(),
        };
        let finder =
            Finder { takes_any_file: self.run.is_some(), feedback: self.feedback.as_deref() };
        let submissions = finder.find(&self.paths)?;
        match &self.run {
            Some(launcher) => launcher.find()?,
            None => submissions.iter().try_for_each(|Submission { main, .. }| {
                tools::find(main).with_context(|| cannot_mark(main))
            })?,
        }
        if self.run.as_ref().is_some_and(|launcher| !launcher.has_file()) {
            output::note("--run has no {file}, so the command is not told which program to start");
        }
        if let Some(folder) = &self.feedback {
            fs::create_dir_all(folder)
                .with_context(|| format!("cannot make the folder '{}'", folder.display()))?;
        }

        // The programs run in sessions of their own, which the terminal's signal does not reach.
        // So it is caught even in a script's background job, and they end with that script.
        crate::interrupt::catch(signal_hook::consts::TERM_SIGNALS)?;
        let class = crate::interrupt::deferred(|| self.mark_all(&assignment, &submissions))??;
        let results = Results { class: &class, points: self.points };
        // Neither is lost if the other fails.
        let written = self.feedback.iter().try_for_each(|folder| results.write_feedback(folder));
        output::unless_closed(results.print(self.format)).and(written)?;
        let have_passed = class.iter().all(Marks::passed);
        if !have_passed && class.len() > 1 && self.format == Format::Text && self.feedback.is_none()
        {
            output::note("for the feedback, mark one program alone, or add --feedback FOLDER");
        }
        Ok(if have_passed { Status::Success } else { Status::NotSolved })
    }

    fn sizes(&self) -> Result<Vec<Size>> {
        let checker = |puzzle| {
            anyhow::Ok(
                self.reading
                    .checker(&puzzle, |pegs| self.puzzle.names_for(pegs))?
                    .wording(feedback::wording),
            )
        };
        let sizes = match (&self.sizes, checker(self.puzzle.builder())?.disks()) {
            (Some(Sizes(sizes)), Some(disks)) if *sizes != [disks] => {
                bail!(
                    "--from or --to gives a position of {disks} disks, which fixes the size; leave --sizes out, or give a peg"
                )
            }
            (Some(Sizes(sizes)), _) => sizes.clone(),
            (None, Some(disks)) => vec![disks],
            (None, None) => (1..=8).collect(),
        };
        sizes
            .into_iter()
            .map(|disks| self.limits.size(disks, checker(self.puzzle.builder().disks(disks))?))
            .collect()
    }

    fn mark_all(&self, assignment: &Assignment, submissions: &[Submission]) -> Result<Vec<Marks>> {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.limits.threads.map_or(0, usize::from))
            .build()?;
        let (done, all) = (AtomicUsize::new(0), submissions.len());
        let show = |done: usize| {
            output::status::show(
                Some(done as f64 / all as f64),
                format_args!("{done} of {all} marked"),
            )
        };
        show(0);
        let mark = |submission: &Submission| {
            let marks = assignment.mark(submission).with_context(|| cannot_mark(&submission.main));
            show(done.fetch_add(1, Ordering::Relaxed) + 1);
            marks
        };
        // One by one, so that a slow program holds up no other.
        let class = pool.install(|| submissions.par_iter().with_max_len(1).map(mark).collect());
        output::status::clear();
        class
    }
}

fn cannot_mark(main: &source::Source) -> String {
    format!("cannot mark '{}'", output::printable(&main.path.display().to_string()))
}

fn points(text: &str) -> Result<f64, &'static str> {
    let points = text.trim().parse().ok().filter(|points| (0.01..=1e6).contains(points));
    points.ok_or("give a number from 0.01 to 1000000, such as 10 or 2.5")
}
