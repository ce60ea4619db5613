use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use hanoi::Searches;
use hanoi::check::Checker;
use hanoi::eval::{Columns, Field, Grader, Record, Summary, Tally};
use hanoi::frontend::words;
use rayon::ThreadPool;
use rayon::prelude::*;

use super::draw::raster;
use crate::budget::BudgetFlags;
use crate::exit::Status;
use crate::input::Input;
use crate::options::PuzzleFlags;
use crate::reading::ReadingFlags;
use crate::{numbers, output};

const EXAMPLES: &str = r#"Examples:
  hanoi generate -n 2..5 --count 10 --seed 1 --answers > keys.jsonl
  hanoi grade keys.jsonl --response-field answer --plot rates.svg
  echo '{"model":"m","response":"A C"}' | hanoi grade -n 1 --by model --format csv"#;

/// A batch ends at this many rows, or at `BATCH_BYTES` for each thread.
const BATCH_ROWS: usize = 1024;
const BATCH_BYTES: usize = 512 << 10;
/// Until it has this many rows for each thread, a batch of long rows may grow to `MOST_BYTES`.
const LEAST_ROWS: usize = 8;
const MOST_BYTES: usize = 8 << 20;

/// Check many answers, from JSON Lines, a JSON array or CSV
///
/// A row has a response, and enough of disks, pegs, from, to, rules and peg_base to fix its puzzle;
/// the options below stand in for missing ones. A response is text, content blocks, a chat or a
/// provider's reply, and each of its samples gets a result. The result rows of a batch service need
/// only --problems. A summary goes to stderr. The exit status is 0 if every row was graded, whatever
/// the verdicts.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The files of answers, which may be gzipped [default: stdin]
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    files: Vec<PathBuf>,

    /// Take each row's puzzle from the row of this file whose id is its custom_id or id
    #[arg(long, value_name = "FILE")]
    problems: Option<PathBuf>,

    /// How to write the results
    #[arg(long, default_value = "jsonl")]
    format: OutputFormat,

    /// Group the summary by this field of the rows; may be repeated [default: model and disks]
    #[arg(long, value_name = "FIELD")]
    by: Vec<String>,

    /// Copy this field of the rows into the results; may be repeated
    #[arg(long, value_name = "FIELD")]
    keep: Vec<String>,

    /// Give pass@k for each of these, such as 1,5,10 [default: the answers that each puzzle has]
    #[arg(long, value_name = "K", value_delimiter = ',', value_parser = numbers::samples, allow_negative_numbers = true)]
    pass_at: Vec<usize>,

    /// Draw each group's solve rate and first illegal move against the disks, to an .svg or a .png
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,

    #[command(flatten)]
    fields: FieldFlags,

    #[command(flatten)]
    puzzle: PuzzleFlags,

    #[command(flatten)]
    reading: ReadingFlags,

    #[command(flatten)]
    budget: BudgetFlags,
}

#[derive(clap::Args)]
#[command(
    next_help_heading = "The rows' fields (dots reach inside, as in meta.n and choices.0.text)"
)]
struct FieldFlags {
    /// The field with the text to check [default: response]
    #[arg(long, value_name = "NAME")]
    response_field: Option<String>,
    /// The field that names a row [default: id]
    #[arg(long, value_name = "NAME")]
    id_field: Option<String>,
    /// The field with the number of disks [default: disks]
    #[arg(long, value_name = "NAME")]
    disks_field: Option<String>,
    /// The field with the number of pegs [default: pegs]
    #[arg(long, value_name = "NAME")]
    pegs_field: Option<String>,
    /// The field with the start [default: from]
    #[arg(long, value_name = "NAME")]
    from_field: Option<String>,
    /// The field with the goal [default: to]
    #[arg(long, value_name = "NAME")]
    to_field: Option<String>,
    /// The field with the rules [default: rules]
    #[arg(long, value_name = "NAME")]
    rules_field: Option<String>,
    /// The field with a reasoning-gym question, which the other fields must agree with [default: question]
    #[arg(long, value_name = "NAME")]
    question_field: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum OutputFormat {
    /// One JSON object a result
    Jsonl,
    /// A table that is safe to open in a spreadsheet
    Csv,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let is_png = self.plot.as_deref().map(is_png).transpose()?;
        let mut grader = Grader::new(self.columns()?, &self.by, &self.keep);
        if let Some(path) = &self.problems {
            Input::unzip(path)?.problems(&["id"], |problem| grader.add_problem(problem))?;
        }
        let mut job = Job {
            args: &self,
            grader: &grader,
            pool: rayon::ThreadPoolBuilder::new().num_threads(self.budget.threads()).build()?,
            searches: Searches::default(),
            tally: Tally::new(&grader),
            rows: 0,
        };
        let graded = self.files.iter().try_for_each(|file| job.grade_file(file));
        output::status::clear();
        let summary = job.tally.finish(&Vec::from_iter(self.pass_at.iter().map(|&k| k as u64)));
        if graded.as_ref().is_err_and(output::is_closed_pipe) && summary.errors() > 0 {
            return Ok(Status::Refused);
        }
        graded?;
        match summary.rows() {
            0 => output::note("there are no rows to grade"),
            _ => {
                output::tell(&summary.to_string());
                summary.notes.iter().for_each(output::note);
            }
        }
        let plotted =
            self.plot.iter().try_for_each(|path| plot(&summary, path, is_png == Some(true)));
        if summary.errors() > 0 {
            plotted.unwrap_or_else(|error| output::report(&error));
            let (errors, rows) = (summary.errors(), words::counted(summary.rows(), "row"));
            bail!(
                "{errors} of {rows} could not be graded, which the solve rate leaves out; see their 'error' fields"
            );
        }
        plotted.map(|()| Status::Success)
    }

    fn columns(&self) -> Result<Columns> {
        // Refuse bad options once here, and not again for each row.
        let _ = self.reading.apply_style(Checker::new(&hanoi::Puzzle::builder())?)?;
        let names = [
            (Field::Response, &self.fields.response_field),
            (Field::Id, &self.fields.id_field),
            (Field::Disks, &self.fields.disks_field),
            (Field::Pegs, &self.fields.pegs_field),
            (Field::From, &self.fields.from_field),
            (Field::To, &self.fields.to_field),
            (Field::Rules, &self.fields.rules_field),
            (Field::Question, &self.fields.question_field),
        ];
        let names = names.into_iter().filter_map(|(field, name)| Some((field, name.as_ref()?)));
        let columns =
            names.fold(Columns::default(), |columns, (field, name)| columns.rename(field, name));
        let peg_base = self.reading.peg_base.map(|base| (Field::PegBase, base.to_string()));
        let defaults = self.puzzle.fields().chain(peg_base);
        Ok(defaults.fold(columns, |columns, (field, value)| columns.or(field, value)))
    }
}

fn is_png(path: &Path) -> Result<bool> {
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    ensure!(
        ending == "svg" || ending == "png",
        "'{}' does not end in .svg or .png; choose one of those",
        path.display()
    );
    Ok(ending == "png")
}

fn plot(summary: &Summary, path: &Path, is_png: bool) -> Result<()> {
    let svg = summary
        .plot()
        .context("no row was graded, so there is nothing to plot; give rows with answers")?;
    output::file::replace(path, &if is_png { raster::png(&svg)? } else { svg.into_bytes() })
}

/// Grades rows on all cores, and prints their results in order.
struct Job<'a> {
    args: &'a Args,
    grader: &'a Grader,
    pool: ThreadPool,
    searches: Searches,
    tally: Tally<'a>,
    /// How many rows are done, in all files.
    rows: u64,
}

impl Job<'_> {
    fn grade_file(&mut self, path: &Path) -> Result<()> {
        let input = Input::unzip(path)?;
        let (size, start, name) = (input.size, Instant::now(), path.to_string_lossy());
        let (mut batch, mut bytes, mut flushed) = (Vec::new(), 0, 0);
        let response = self.args.fields.response_field.as_deref().unwrap_or("response");
        let read = input.records(&[response])?.try_for_each(|record| {
            let record = record?;
            bytes += record.bytes;
            batch.push(record);
            let threads = self.pool.current_num_threads();
            let most =
                if batch.len() < LEAST_ROWS * threads { MOST_BYTES } else { BATCH_BYTES * threads };
            if batch.len() == BATCH_ROWS || bytes - flushed > most.min(MOST_BYTES) {
                flushed = bytes;
                self.grade(std::mem::take(&mut batch), &name)?;
                if start.elapsed() > Duration::from_secs(1) {
                    let share = size.map(|size| bytes as f64 / size as f64);
                    output::status::show(share, words::counted(self.rows, "row"));
                }
            }
            Ok(())
        });
        read.and(self.grade(batch, &name))
    }

    fn grade(&mut self, batch: Vec<Record>, file: &str) -> Result<()> {
        let Self {
            args: Args { budget, reading, format, plot, .. }, grader, searches, rows, ..
        } = &*self;
        let check = |checker, text: &str| {
            let share = budget.for_one_core().sharing(searches);
            Ok(budget.apply(reading.apply_style(checker)?, share).check(text))
        };
        let grade = |(index, record)| {
            let graded = grader.grade(record, rows + index as u64 + 1, Some(file), check);
            let lines = match format {
                OutputFormat::Jsonl => {
                    grader.json_lines(&graded).into_iter().map(|line| line + "\n").collect()
                }
                OutputFormat::Csv => grader.csv_lines(&graded),
            };
            (graded.entry, lines)
        };
        let results: Vec<_> =
            self.pool.install(|| batch.into_par_iter().enumerate().map(grade).collect());
        let needs_header = *format == OutputFormat::Csv && *rows == 0 && !results.is_empty();
        let mut text = if needs_header { grader.csv_header() } else { String::new() };
        self.rows += results.len() as u64;
        for (entry, lines) in results {
            self.tally.add(entry);
            text += &lines;
        }
        output::status::clear();
        let printed = output::print_plain(text);
        if plot.is_some() { output::unless_closed(printed) } else { printed }
    }
}
