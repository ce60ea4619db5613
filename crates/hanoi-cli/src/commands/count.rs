use anyhow::Result;
use hanoi::frontend::words;
use hanoi::notation::Integer;
use hanoi::{Puzzle, Solution};
use serde::Serialize;

use crate::budget::BudgetFlags;
use crate::numbers::{self, Sizes};
use crate::options::ShapeFlags;
use crate::{json, output};

const EXAMPLES: &str = "\
Examples:
  hanoi count 64
  hanoi count 64 --rate 1
  hanoi count 64 --pegs 4 --json
  hanoi count 1..10 --rules cyclic
  hanoi count 12 --pegs 5 --prove --timeout 30";

/// Count the moves, without making them
#[derive(clap::Args)]
// Whoever counts on many pegs is the one who needs the search's options.
#[command(after_help = EXAMPLES, mut_args = |option| option.hide_short_help(false))]
pub struct Args {
    /// The number of disks, or a list of them, as with --disks
    #[arg(value_name = "N", value_parser = disks, allow_negative_numbers = true)]
    size: Option<Disks>,

    /// Also tell how long it takes at R moves a second
    #[arg(long, value_name = "R", value_parser = numbers::rate, allow_negative_numbers = true)]
    rate: Option<f64>,

    /// Print JSON: one object, or one a line for a list of sizes
    #[arg(long)]
    json: bool,

    /// Disks, 0 to 10,000; a list such as 1..10 or 3,5,8 gives a row for each [default: from --from
    /// or --to]
    #[arg(short = 'n', long, value_name = "N", value_parser = disks, allow_negative_numbers = true, help_heading = "The puzzle")]
    disks: Option<Disks>,

    #[command(flatten)]
    shape: ShapeFlags,

    #[command(flatten)]
    budget: BudgetFlags,
}

#[derive(Clone)]
struct Disks {
    sizes: Sizes,
    /// Whether it was typed as a list. Even `3..3` gives a row, so that scripts get one format.
    is_list: bool,
}

/// Parses a number of disks or a list of them. `1,000` is one number, and not a list.
fn disks(text: &str) -> Result<Disks, String> {
    match numbers::disks(text) {
        Ok(disks) => Ok(Disks { sizes: Sizes(vec![disks]), is_list: false }),
        Err(fault) if !text.contains([',', '.', '-']) => Err(fault),
        Err(_) => Ok(Disks { sizes: text.parse()?, is_list: true }),
    }
}

#[derive(Serialize)]
struct Count<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    disks: Option<usize>,
    moves: Integer<'a>,
    proven: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<Integer<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    duration: Option<String>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        self.shape.names()?;
        let given = [self.size.as_ref(), self.disks.as_ref()];
        let builders = self.shape.at_sizes(given.map(|disks| Some(&disks?.sizes)))?;
        let puzzles =
            builders.iter().map(|builder| builder.build()).collect::<Result<Vec<_>, _>>()?;
        if given.into_iter().flatten().any(|disks| disks.is_list) {
            return self.print_rows(&puzzles);
        }
        let solution = self.budget.solve(&puzzles[0])?;
        let count = self.count(&solution);
        if self.json {
            return json::print(&count);
        }
        output::print(format_args!("{}\n", solution.length()))?;
        if let Some((rate, duration)) = self.rate.zip(count.duration) {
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

    /// Each row comes as soon as it is known. They share one time limit.
    fn print_rows(&self, puzzles: &[Puzzle]) -> Result<()> {
        let (budget, mut unproven) = (self.budget.budget(), Vec::new());
        for puzzle in puzzles {
            let solution = puzzle.solve_within(&budget);
            output::status::clear();
            let (solution, disks) = (solution?, puzzle.disks());
            let count = Count { disks: Some(disks), ..self.count(&solution) };
            if self.json {
                json::print(&count)?;
            } else {
                let duration = count.duration.map(|time| format!("\t{time}")).unwrap_or_default();
                output::print_plain(format!("{disks}\t{}{duration}\n", solution.length()))?;
                unproven.extend((!count.proven).then_some(puzzle));
            }
        }
        if let Some(smallest) = unproven.first() {
            let sizes = Sizes(unproven.iter().map(|puzzle| puzzle.disks()).collect());
            let advice = self.budget.advice(smallest);
            output::note(format_args!(
                "not proven shortest for {sizes} disks; --json gives lower bounds ({advice})"
            ));
        }
        Ok(())
    }

    fn count<'a>(&self, solution: &'a Solution) -> Count<'a> {
        let (moves, proven) = (solution.length(), solution.is_proven());
        let lower_bound = (!proven).then(|| Integer(solution.lower_bound()));
        let duration = self.rate.map(|rate| words::duration(moves, rate));
        Count { disks: None, moves: Integer(moves), proven, lower_bound, duration }
    }
}
