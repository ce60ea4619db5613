use anyhow::Result;
use hanoi::BigUint;
use hanoi::notation::{Format, Listing, Method, Template};

use crate::budget::BudgetFlags;
use crate::options::{self, PuzzleArgs, format_parser};
use crate::output::guard::Extent;
use crate::{numbers, output};

const EXAMPLES: &str = "\
Examples:
  hanoi solve 3
  hanoi solve 3 --format csv --names left,middle,right
  hanoi solve 3 --template '{step}. {from} -> {to}'
  hanoi solve 64 --skip 1e18 --limit 5
  hanoi solve --from ABB --to BAA
  hanoi solve 8 --pegs 4";

/// Print the moves that solve a puzzle
///
/// With no number of disks and no position, the number is read from stdin.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How to write the moves
    #[arg(long, default_value = "text", value_parser = format_parser(), ignore_case = true)]
    format: Format,

    /// Your own line for each move, with {step}, {disk}, {from}, {to} and {via} filled in
    #[arg(long, value_name = "T", conflicts_with = "format", allow_hyphen_values = true)]
    template: Option<Template>,

    /// Leave out the first K moves, without walking them; K may be 100, 1e18 or 2^63
    #[arg(long, value_name = "K", default_value = "0", value_parser = numbers::moves, allow_negative_numbers = true)]
    skip: BigUint,

    /// Print at most M moves
    #[arg(long, value_name = "M", value_parser = numbers::moves, allow_negative_numbers = true)]
    limit: Option<BigUint>,

    /// Run a textbook algorithm, which prints the same moves more slowly
    #[arg(long)]
    method: Option<super::explain::Algorithm>,

    /// Print even what would flood the terminal or not fit the disk
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    puzzle: PuzzleArgs,

    #[command(flatten)]
    budget: BudgetFlags,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let names = self.puzzle.names()?;
        let puzzle = self.puzzle.puzzle_or(options::ask_for_disks)?;
        let solution = self.budget.solve(&puzzle)?;
        let mut listing = Listing::builder(&solution)
            .format(self.template.map_or(self.format, Format::Template))
            .names(names)
            .method(self.method.map_or(Method::Blocks, Method::from))
            .skip(self.skip);
        if let Some(limit) = self.limit {
            listing = listing.limit(limit);
        }
        let listing = listing.build()?;
        if !self.force {
            let extent =
                Extent { lines: listing.length().clone(), bytes: listing.estimated_bytes() };
            extent.check("Take a slice with --skip K --limit 20")?;
        }
        if puzzle.start() == puzzle.goal() {
            output::note("the start is the goal, so there are no moves");
        }
        self.budget.note_if_unproven(&solution);
        output::print_listing(&listing)
    }
}
