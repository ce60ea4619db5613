use anyhow::Result;
use hanoi::notation::Integer;
use hanoi::units;
use serde::Serialize;

use crate::budget::BudgetFlags;
use crate::options::PuzzleArgs;
use crate::{json, numbers, output};

const EXAMPLES: &str = "\
Examples:
  hanoi count 64
  hanoi count 64 --rate 1
  hanoi count 64 --pegs 4 --json
  hanoi count 10 --rules cyclic
  hanoi count 12 --pegs 5 --prove --timeout 30";

/// Count the moves, without making them
#[derive(clap::Args)]
// Whoever counts on many pegs is the one who needs the search's options.
#[command(after_help = EXAMPLES, mut_args = |option| option.hide_short_help(false))]
pub struct Args {
    /// Also tell how long it takes at R moves a second
    #[arg(long, value_name = "R", value_parser = numbers::rate, allow_negative_numbers = true)]
    rate: Option<f64>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    puzzle: PuzzleArgs,

    #[command(flatten)]
    budget: BudgetFlags,
}

#[derive(Serialize)]
struct Count<'a> {
    moves: Integer<'a>,
    proven: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<Integer<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    duration: Option<String>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        self.puzzle.names()?;
        let solution = self.budget.solve(&self.puzzle.puzzle()?)?;
        let (moves, proven) = (solution.length(), solution.is_proven());
        let duration = self.rate.map(|rate| units::duration(moves, rate));
        if self.json {
            let lower_bound = (!proven).then(|| Integer(solution.lower_bound()));
            return json::print(&Count { moves: Integer(moves), proven, lower_bound, duration });
        }
        output::print(format_args!("{moves}\n"))?;
        if let Some((rate, duration)) = self.rate.zip(duration) {
            let about = if duration.starts_with(char::is_numeric) { "about " } else { "" };
            let plural = if rate == 1.0 { "" } else { "s" };
            let rate =
                if (1e-6..1e15).contains(&rate) { format!("{rate}") } else { format!("{rate:e}") };
            output::print(format_args!(
                "At {rate} move{plural} a second, that takes {about}{duration}.\n"
            ))?;
        }
        self.budget.note_if_unproven(&solution);
        Ok(())
    }
}
