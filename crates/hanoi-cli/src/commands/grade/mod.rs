mod result;
mod rows;
mod summary;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use hanoi::check::Checker;
use hanoi::eval::{Columns, Field, Row};
use hanoi::units;
use rayon::prelude::*;
use result::{Graded, OutputFormat};
use rows::Record;
use summary::Summary;

use crate::budget::BudgetFlags;
use crate::input::Input;
use crate::options::PuzzleFlags;
use crate::output;
use crate::reading::ReadingFlags;

const EXAMPLES: &str = r#"Examples:
  hanoi generate -n 4 --seed 1 --answers > keys.jsonl
  hanoi grade keys.jsonl --response-field answer
  echo '{"model":"m","response":"A C"}' | hanoi grade -n 1 --by model --format csv"#;

/// Rows are graded in batches of at most so many, or so many bytes.
const BATCH_ROWS: usize = 256;
const BATCH_BYTES: u64 = 8 << 20;

/// Check many answers, from JSON Lines, a JSON array or CSV
///
/// A row has a response, and enough of disks, pegs, from, to, rules and peg_base to fix its puzzle;
/// the options below stand in for missing ones. A summary goes to stderr. The exit status is 0 if
/// every row was graded, whatever the verdicts.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The file of answers [default: stdin]
    file: Option<PathBuf>,

    /// How to write the results
    #[arg(long, default_value = "jsonl")]
    format: OutputFormat,

    /// Group the summary by this field of the rows [default: disks]
    #[arg(long, value_name = "FIELD")]
    by: Option<String>,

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
#[command(next_help_heading = "The rows' fields (dots reach into objects, as in meta.n)")]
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
    /// The field with a reasoning-gym question, for rows with no other puzzle
    #[arg(long, value_name = "NAME", default_value = "question")]
    question_field: String,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let columns = self.columns()?;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.budget.threads()).build()?;
        let input = Input::open(self.file.as_deref())?;
        let (size, start) = (input.size, Instant::now());
        let mut summary = Summary::new(self.by.as_deref().unwrap_or("disks"));
        let mut flush = |batch: &mut Vec<Record>, bytes: u64| {
            let first = summary.rows() + 1;
            let grade = |(index, record)| self.grade(record, first + index as u64, &columns);
            let results: Vec<_> =
                pool.install(|| batch.par_drain(..).enumerate().map(grade).collect());
            results.iter().for_each(|graded| {
                summary.add(graded.group.as_deref(), graded.outcome.as_ref().ok())
            });
            output::status::clear();
            output::print_plain(self.format.write(&results, first == 1, self.by.as_deref())?)?;
            if start.elapsed() > Duration::from_secs(1) {
                output::status::show_bar(
                    size.map(|size| bytes as f64 / size as f64),
                    units::counted(summary.rows(), "row"),
                );
            }
            anyhow::Ok(())
        };
        let (mut batch, mut flushed) = (Vec::new(), 0);
        let read = rows::read(input, columns.name(Field::Response), &mut |record, bytes| {
            batch.push(record);
            if batch.len() == BATCH_ROWS || bytes - flushed > BATCH_BYTES {
                flushed = bytes;
                flush(&mut batch, bytes)?;
            }
            Ok(())
        });
        let flushed = flush(&mut batch, flushed);
        output::status::clear();
        read.and(flushed)?;
        let (rows, errors) = (summary.rows(), summary.errors());
        if rows == 0 {
            output::note("there are no rows to grade");
            return Ok(());
        }
        output::tell(&summary.table());
        if errors > 0 {
            bail!(
                "{errors} of {} could not be graded; see their 'error' fields",
                units::counted(rows, "row")
            );
        }
        Ok(())
    }

    fn columns(&self) -> Result<Columns> {
        // Options that no row could mend are refused once, and not for each row.
        let _ = self.reading.apply_style(Checker::new(&hanoi::Puzzle::builder())?)?;
        let fields = &self.fields;
        let names = [
            (Field::Response, &fields.response_field),
            (Field::Id, &fields.id_field),
            (Field::Disks, &fields.disks_field),
            (Field::Pegs, &fields.pegs_field),
            (Field::From, &fields.from_field),
            (Field::To, &fields.to_field),
            (Field::Rules, &fields.rules_field),
            (Field::Question, &fields.question_field),
        ];
        let columns = names
            .into_iter()
            .fold(Columns::default(), |columns, (field, name)| columns.rename(field, name));
        let peg_base = self.reading.peg_base.map(|base| (Field::PegBase, base.to_string()));
        Ok(self
            .puzzle
            .fields()
            .chain(peg_base)
            .fold(columns, |columns, (field, value)| columns.or(field, value)))
    }

    fn grade(&self, record: Record, number: u64, columns: &Columns) -> Graded {
        let row = match record {
            Record::Json(text) => Row::from_json(&text).map_err(|error| error.to_string()),
            Record::Cells(row) => Ok(row),
            Record::Broken(error) => Err(error),
        };
        let check = |row: &Row| {
            let (checker, response) = columns.read(row)?;
            let checker = self.reading.apply_style(checker)?;
            anyhow::Ok(self.budget.apply(checker, self.budget.for_one_core()).check(&response))
        };
        let outcome = row
            .as_ref()
            .map_err(String::clone)
            .and_then(|row| check(row).map_err(|error| error.to_string()));
        let row = row.unwrap_or_default();
        let group = match (self.by.as_deref().unwrap_or("disks"), &outcome) {
            ("disks", Ok(report)) => Some(report.puzzle.disks().to_string()),
            ("pegs", Ok(report)) => Some(report.puzzle.pegs().to_string()),
            ("rules", Ok(report)) => Some(report.puzzle.rules().to_string()),
            (field, _) => row.text(field),
        };
        let id = columns.name(Field::Id);
        let id = row.json(id).zip(row.text(id)).filter(|(_, text)| !text.is_empty());
        let (id_json, id_text) = id.unwrap_or_else(|| (number.to_string(), number.to_string()));
        Graded { id_json, id_text, group, outcome }
    }
}
