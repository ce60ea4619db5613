use anyhow::{Context, Result};
use hanoi::frontend::board;
use hanoi::frontend::words;
use hanoi::notation::Integer;
use hanoi::{BigUint, Move};
use serde::Serialize;

use crate::budget::BudgetFlags;
use crate::json::{self, NamedMove};
use crate::options::PuzzleArgs;
use crate::{numbers, output};

const EXAMPLES: &str = "\
Examples:
  hanoi show 5 --after 12
  hanoi show 64 --after 1e18 --json
  hanoi show --from ABCA";

/// Draw the position after some moves, with the move to make next
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Moves of the solution to play first; K may be 100, 1e18 or 2^63
    #[arg(long, value_name = "K", default_value = "0", value_parser = numbers::moves, allow_negative_numbers = true)]
    after: BigUint,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    puzzle: PuzzleArgs,

    #[command(flatten)]
    budget: BudgetFlags,
}

#[derive(Serialize)]
struct Shown<'a> {
    position: String,
    last: Option<NamedMove<'a>>,
    next: Option<NamedMove<'a>>,
    remaining: Integer<'a>,
    proven: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let (puzzle, names) = (self.puzzle.puzzle()?, self.puzzle.names()?);
        let solution = self.budget.solve(&puzzle)?;
        let position = solution.position_after(self.after.clone()).context("--after")?;
        let has_moved = self.after != BigUint::ZERO;
        let mut moves = solution.moves_after(&self.after - u8::from(has_moved))?;
        let last = if has_moved { moves.next() } else { None };
        let (next, remaining) = (moves.next(), solution.length() - &self.after);
        if self.json {
            let named = |step| NamedMove::new(step, &names);
            return json::print(&Shown {
                position: position.to_string(),
                last: last.map(named),
                next: next.map(named),
                remaining: Integer(&remaining),
                proven: solution.is_proven(),
            });
        }
        let phrase = |step: Option<Move>, otherwise: &str| {
            step.map_or(otherwise.into(), |step| names.phrase(step))
        };
        output::print(format_args!(
            "{}\n\nPosition:    {position}\nMoves made:  {}\nLast move:   {}\nNext move:   {}\nMoves left:  {}\n",
            board::draw(&position, puzzle.pegs(), &names).join("\n"),
            words::grouped(&self.after),
            phrase(last, "none"),
            phrase(next, "none, this is the goal"),
            words::grouped(&remaining),
        ))?;
        self.budget.note_if_unproven(&solution);
        Ok(())
    }
}
