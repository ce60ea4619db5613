//! `hanoi mark`: its options, and where its results go. The crate `hanoi-mark` does the work.

mod limits;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use hanoi::frontend::chapters;
use hanoi::lesson::Signature;
use hanoi_mark::report::gradebook::{Gradebook, Places};
use hanoi_mark::report::{formats, letters, summary, table};
use hanoi_mark::{Assignment, Demand, Launcher, Marks, Session, Setup, Size, Standing};

use crate::exit::Status;
use crate::numbers::Sizes;
use crate::options::PuzzleFlags;
use crate::reading::ReadingFlags;
use crate::{interrupt, json, output};
use limits::LimitFlags;

const EXAMPLES: &str = "\
A course site's download becomes its filled-in sheet with:
  hanoi mark submissions.zip --gradebook grades.csv --column Hanoi > upload.csv

Examples:
  mkdir class && hanoi explain --code rust > class/ada.rs
  hanoi mark class/ada.rs
  hanoi mark class --format csv --feedback letters > grades.csv
  hanoi mark class --sizes 1..5,10 --to any
  hanoi mark class --function 'hanoi(n, source, spare, target)'";

const POINTS: f64 = 100.0;

/// The empty style in `{n}` keeps clap from taking that for a line break.
const RUN_HELP: &str = "Start each program with this command, such as 'ruby {file}', or 'ruby {file} {\x1b[0mn}' to give it the disks as an argument";

/// Run students' programs, mark them, and name the bug in each
///
/// Each program is run once for each size, with the number of disks on stdin, and is to print the
/// moves in any wording. If it does not answer to the size, its function is given each size instead. Python, Java, C, C++, JavaScript, Rust and executables start by themselves.
/// A program sees only its own files, and has no network. The exit status is 0 if all pass, 1 if
/// not, and 2 if any could not be marked.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A program or a notebook; or a class, as a folder or a .zip, such as a course site's download
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// The numbers of disks, such as 1..5,10 [default: 1..8]
    #[arg(long, value_name = "LIST", conflicts_with = "disks", allow_hyphen_values = true)]
    sizes: Option<Sizes>,

    /// Call only this function, such as 'hanoi(n, source, target, spare)'. Any parameter but n may be left out
    #[arg(long, value_name = "SIGNATURE", conflicts_with_all = ["program", "run"])]
    function: Option<Signature>,

    /// Run each only as a whole program, with the number of disks on stdin
    #[arg(long)]
    program: bool,

    #[arg(long, value_name = "COMMAND", help = RUN_HELP)]
    run: Option<Launcher>,

    /// A file or folder of yours, such as a library, that every program finds beside it
    #[arg(long, value_name = "PATH")]
    with: Vec<PathBuf>,

    /// Something more that programs may read
    #[arg(long, value_name = "PATH")]
    allow: Vec<PathBuf>,

    /// Run the programs with your own rights, files and network
    #[arg(long)]
    no_sandbox: bool,

    /// Pass a solution that has more moves than it needs
    #[arg(long)]
    any_length: bool,

    /// How to print the results
    #[arg(long, default_value = "text")]
    format: Format,

    /// Print the course site's own exported sheet, with the scores filled in
    #[arg(long, value_name = "FILE", requires = "column", conflicts_with = "format")]
    gradebook: Option<PathBuf>,

    /// The heading of the gradebook's column for the scores
    #[arg(long, value_name = "NAME", requires = "gradebook")]
    column: Option<String>,

    /// Also write each student's feedback to a file in this folder
    #[arg(long, value_name = "FOLDER")]
    feedback: Option<PathBuf>,

    /// The full score, of which each size has an equal share [default: the gradebook's, or 100]
    #[arg(long, value_name = "P", value_parser = points, allow_negative_numbers = true)]
    points: Option<f64>,

    #[command(flatten)]
    puzzle: PuzzleFlags,

    #[command(flatten)]
    reading: ReadingFlags,

    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// For a person: the feedback on one program, or a table and a summary of several
    #[value(alias = "table")]
    Text,
    /// A row for each student, safe to open in a spreadsheet
    Csv,
    /// One JSON object for each student
    Jsonl,
    /// Gradescope's results.json
    Gradescope,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let assignment = Assignment {
            sizes: self.sizes()?,
            names: self.puzzle.shape.names()?,
            format: self.reading.format(),
            any_length: self.any_length,
            demand: match &self.function {
                Some(signature) => Demand::Function(signature.clone()),
                None if self.program || self.run.is_some() => Demand::Program,
                None => Demand::Either,
            },
        };
        if self.function.is_some() && !assignment.is_for_a_tower() {
            bail!(
                "--function moves a whole tower from one peg to another; give pegs to --from and --to"
            );
        }
        let gradebook = self.gradebook.as_ref().zip(self.column.as_ref());
        let gradebook =
            gradebook.map(|(path, column)| Gradebook::open(path, column)).transpose()?;

        // The programs run in sessions of their own, which the terminal's signal does not reach.
        // So it is caught even in a script's background job, and they end with that script.
        interrupt::catch(signal_hook::consts::TERM_SIGNALS)?;
        let (class, places, points) = interrupt::deferred(|| {
            let session = self.session()?;
            let places =
                gradebook.as_ref().map(|book| book.place(&session.students())).transpose()?;
            let points = self.points(places.as_ref())?;
            let class = session.mark(&assignment, |done, all| {
                let fraction = done as f64 / all as f64;
                output::status::show(Some(fraction), format_args!("{done} of {all} marked"));
            });
            output::status::clear();
            anyhow::Ok((class?, places, points))
        })??;

        if self.run.as_ref().is_some_and(|launcher| !launcher.has_file()) {
            output::note("--run has no {file}, so the command is not told which program to start");
        }
        let failures = summary::failures(&class);
        let mut written = Ok(());
        if !class.iter().all(|marks| matches!(marks.standing, Standing::NotMarked(_))) {
            // The letters and the results are both attempted, even if one of them fails.
            written =
                self.feedback.iter().try_for_each(|folder| write_letters(&class, points, folder));
            output::unless_closed(match gradebook.zip(places) {
                Some((book, places)) => {
                    let (sheet, notes) = book.fill(&places, &class, points);
                    output::tell(&summary::write(&class));
                    notes.iter().for_each(|note| output::note(output::printable(note)));
                    output::print_plain(sheet)
                }
                None => self.print(&class, points),
            })?;
        }
        failures.iter().for_each(|failure| output::report(&anyhow!("{failure}")));
        written?;
        Ok(match () {
            _ if !failures.is_empty() => Status::Refused,
            _ if class.iter().all(Marks::passed) => Status::Success,
            _ => Status::NotSolved,
        })
    }

    fn points(&self, places: Option<&Places>) -> Result<f64> {
        places
            .iter()
            .flat_map(|places| &places.note)
            .for_each(|note| output::note(output::printable(note)));
        let Some(most) = places.map(Places::points) else {
            return Ok(self.points.unwrap_or(POINTS));
        };
        let Some(given) = self.points else {
            return Ok(most?.unwrap_or_else(|| {
                output::note(format_args!("the gradebook gives no full score, so it is {POINTS}; for another, add --points"));
                POINTS
            }));
        };
        if let Ok(Some(most)) = most
            && most != given
        {
            output::note(format_args!(
                "--points is {given}, but the gradebook's column is out of {most}"
            ));
        }
        Ok(given)
    }

    fn session(&self) -> Result<Session<'_>> {
        let session = Session::new(Setup {
            paths: &self.paths,
            with: &self.with,
            allowed: &self.allow,
            is_confined: !self.no_sandbox,
            launcher: self.run.as_ref(),
            feedback: self.feedback.as_ref(),
            gradebook: self.gradebook.as_ref(),
            is_one_student: self.format == Format::Gradescope,
            threads: self.limits.threads.map_or(0, usize::from),
            interrupt: interrupt::check,
        })?;
        session.notes.iter().for_each(|note| output::note(output::printable(note)));
        if let Some(folder) = &self.feedback {
            fs::create_dir_all(folder)
                .with_context(|| format!("cannot make the folder '{}'", folder.display()))?;
        }
        Ok(session)
    }

    fn print(&self, class: &[Marks], points: f64) -> Result<()> {
        match self.format {
            Format::Text => output::print(table::write(class, points))?,
            Format::Csv => return output::print_plain(formats::csv(class, points)),
            Format::Jsonl => {
                return class
                    .iter()
                    .try_for_each(|marks| json::print(&formats::row(marks, points)));
            }
            Format::Gradescope => return json::print(&formats::gradescope(class, points)),
        }
        if class.len() > 1 && self.feedback.is_none() && !class.iter().all(Marks::passed) {
            output::note("for each student's feedback, add --feedback FOLDER");
        }
        Ok(())
    }

    fn sizes(&self) -> Result<Vec<Size>> {
        let checker = |puzzle| self.reading.program_checker(&puzzle, &self.puzzle);
        let sizes = match (&self.sizes, checker(self.puzzle.builder())?.disks()) {
            (Some(Sizes(sizes)), Some(disks)) if *sizes != [disks] => {
                bail!(
                    "--from or --to gives a position of {disks} disks, which fixes the size; leave --sizes out, or give a peg"
                )
            }
            (Some(Sizes(sizes)), _) => sizes.clone(),
            (None, Some(disks)) => vec![disks],
            (None, None) => chapters::SIZES.collect(),
        };
        sizes
            .into_iter()
            .map(|disks| {
                Size::new(disks, checker(self.puzzle.builder().disks(disks))?, self.limits.ration())
            })
            .collect()
    }
}

fn write_letters(class: &[Marks], points: f64, folder: &Path) -> Result<()> {
    let letters = letters::write(class, points, folder);
    letters.iter().try_for_each(|(path, text)| output::file::replace(path, text.as_bytes()))
}

fn points(text: &str) -> Result<f64, &'static str> {
    let points = text.trim().parse().ok().filter(|points| (0.01..=1e6).contains(points));
    points.ok_or("give a number from 0.01 to 1000000, such as 10 or 2.5")
}
