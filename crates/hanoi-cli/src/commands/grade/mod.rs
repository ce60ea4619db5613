mod cutter;
mod grader;
mod group;
mod plot;
mod problems;
mod result;
mod rows;
mod summary;
mod tallies;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Result;
use grader::Grader;
use hanoi::check::Checker;
use hanoi::eval::{Columns, Field};
use hanoi::units;
use plot::Plot;
use problems::Problems;
use rayon::ThreadPool;
use rayon::prelude::*;
use result::{OutputFormat, Writer};
use rows::Record;
use summary::Summary;
use tallies::Tallies;

use crate::budget::BudgetFlags;
use crate::input::Input;
use crate::options::PuzzleFlags;
use crate::reading::ReadingFlags;
use crate::{Status, output};

const EXAMPLES: &str = r#"Examples:
  hanoi generate -n 4 --seed 1 --answers > keys.jsonl
  hanoi grade keys.jsonl --response-field answer --plot rates.svg
  echo '{"model":"m","response":"A C"}' | hanoi grade -n 1 --by model --format csv"#;

/// Rows are graded in batches of at most so many, or so many bytes.
const BATCH_ROWS: usize = 256;
const BATCH_BYTES: u64 = 8 << 20;

/// Check many answers, from JSON Lines, a JSON array or CSV
///
/// A row has a response, and enough of disks, pegs, from, to, rules and peg_base to fix its puzzle;
/// the options below stand in for missing ones. A response is text, content blocks, a chat or a
/// provider's reply. The result rows of OpenAI's and Anthropic's batch services need only
/// --problems. A summary goes to stderr. The exit status is 0 if every row was graded, whatever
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

    /// Group the summary by this field of the rows; may be repeated [default: disks]
    #[arg(long, value_name = "FIELD")]
    by: Vec<String>,

    /// Copy this field of the rows into the results; may be repeated
    #[arg(long, value_name = "FIELD")]
    keep: Vec<String>,

    /// Draw each group's solve rate against the disks, to an .svg or a .png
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
    /// The field with the text to check
    #[arg(long, value_name = "NAME", default_value = "response")]
    response_field: String,
    /// The field that names a row
    #[arg(long, value_name = "NAME", default_value = "id")]
    id_field: String,
    /// The field with the number of disks
    #[arg(long, value_name = "NAME", default_value = "disks")]
    disks_field: String,
    /// The field with the number of pegs
    #[arg(long, value_name = "NAME", default_value = "pegs")]
    pegs_field: String,
    /// The field with the start
    #[arg(long, value_name = "NAME", default_value = "from")]
    from_field: String,
    /// The field with the goal
    #[arg(long, value_name = "NAME", default_value = "to")]
    to_field: String,
    /// The field with the rules
    #[arg(long, value_name = "NAME", default_value = "rules")]
    rules_field: String,
    /// The field with a reasoning-gym question, which the other fields must agree with
    #[arg(long, value_name = "NAME", default_value = "question")]
    question_field: String,
}

impl FieldFlags {
    fn names(&self) -> [(Field, &str); 8] {
        [
            (Field::Response, &self.response_field),
            (Field::Id, &self.id_field),
            (Field::Disks, &self.disks_field),
            (Field::Pegs, &self.pegs_field),
            (Field::From, &self.from_field),
            (Field::To, &self.to_field),
            (Field::Rules, &self.rules_field),
            (Field::Question, &self.question_field),
        ]
    }
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let (columns, by, keep) = (self.columns()?, distinct(&self.by), distinct(&self.keep));
        let groups = if by.is_empty() { vec!["disks"] } else { by.clone() };
        let renamed = (self.fields.names().into_iter())
            .filter(|(field, name)| *field != Field::Response && *name != field.as_str());
        let named: Vec<_> =
            renamed.map(|(_, name)| name).chain([&by[..], &keep].concat()).collect();
        let mut tallies = Tallies {
            writer: Writer::new(self.format, &by, &keep)?,
            summary: Summary::new(&groups),
            plot: self.plot.as_deref().map(|path| Plot::new(path, &by)).transpose()?,
            unseen: named.iter().copied().collect(),
        };
        let problems = self.problems.as_deref().map(|path| Problems::read(path, &columns));
        let problems = problems.transpose()?;
        let grader = Grader {
            columns: &columns,
            problems: problems.as_ref(),
            reading: &self.reading,
            budget: &self.budget,
            searches: Default::default(),
            wanted: [&groups[..], &named].concat(),
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.budget.threads()).build()?;
        let graded =
            self.files.iter().try_for_each(|file| grade_file(file, &grader, &pool, &mut tallies));
        output::status::clear();
        if graded.as_ref().is_err_and(output::is_closed_pipe) && tallies.summary.errors() > 0 {
            return Ok(Status::Refused);
        }
        graded.and_then(|()| tallies.finish(&grader)).map(|()| Status::Success)
    }

    fn columns(&self) -> Result<Columns> {
        // Options that no row could mend are refused once, and not for each row.
        let _ = self.reading.apply_style(Checker::new(&hanoi::Puzzle::builder())?)?;
        let columns = self
            .fields
            .names()
            .into_iter()
            .fold(Columns::default(), |columns, (field, name)| columns.rename(field, name));
        let peg_base = self.reading.peg_base.map(|base| (Field::PegBase, base.to_string()));
        Ok(self
            .puzzle
            .fields()
            .chain(peg_base)
            .fold(columns, |columns, (field, value)| columns.or(field, value)))
    }
}

fn distinct(fields: &[String]) -> Vec<&str> {
    let mut seen = HashSet::new();
    fields.iter().map(String::as_str).filter(|field| seen.insert(*field)).collect()
}

fn grade_file(
    path: &Path,
    grader: &Grader,
    pool: &ThreadPool,
    tallies: &mut Tallies,
) -> Result<()> {
    let input = Input::unzip(Some(path))?;
    let (size, start, name) = (input.size, Instant::now(), path.to_string_lossy());
    let mut flush = |batch: &mut Vec<Record>, bytes: u64| {
        let first = tallies.summary.rows() + 1;
        let grade = |(index, record)| grader.grade(record, first + index as u64, &name);
        tallies.add(
            &pool.install(|| batch.par_drain(..).enumerate().map(grade).collect::<Vec<_>>()),
        )?;
        if start.elapsed() > Duration::from_secs(1) {
            output::status::show(
                size.map(|size| bytes as f64 / size as f64),
                units::counted(tallies.summary.rows(), "row"),
            );
        }
        anyhow::Ok(())
    };
    let (mut batch, mut flushed) = (Vec::new(), 0);
    let response = grader.columns.name(Field::Response);
    let read = rows::read(input, response, "--response-field", &mut |record, bytes| {
        batch.push(record);
        if batch.len() == BATCH_ROWS || bytes - flushed > BATCH_BYTES {
            flushed = bytes;
            flush(&mut batch, bytes)?;
        }
        Ok(())
    });
    read.and(flush(&mut batch, flushed))
}
