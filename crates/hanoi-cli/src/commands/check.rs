use std::io::{self, Write};
use std::path::PathBuf;

use anstyle::AnsiColor;
use anyhow::Result;
use hanoi::check::{Checker, Report};
use hanoi::notation::Names;

use crate::budget::BudgetFlags;
use crate::options::PuzzleFlags;
use crate::output::DIM;
use crate::reading::ReadingFlags;
use crate::{Status, board, json, output};

const EXAMPLES: &str = "\
Examples:
  hanoi solve 4 --format rods | hanoi check -n 4
  echo 'A->B, A->C, B->C' > moves.txt
  hanoi check moves.txt -n 2 --json
  echo 'A>>C' | hanoi check -n 1 --template '{from}>>{to}'";

/// Replay anyone's list of moves, and say whether it solves the puzzle
///
/// The exit status is 0 if it does, and 1 if not. Without -n, the moves tell the number of disks.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The text with the moves [default: stdin]
    file: Option<PathBuf>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    /// Also report on every other list in the text
    #[arg(long)]
    all: bool,

    #[command(flatten)]
    puzzle: PuzzleFlags,

    #[command(flatten)]
    reading: ReadingFlags,

    #[command(flatten)]
    budget: BudgetFlags,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let names = |pegs| self.puzzle.names_for(pegs);
        let configure = |checker: Checker| checker.all_lists(self.all).budget(self.budget.budget());
        let report =
            self.reading.check(self.file.as_deref(), self.puzzle.builder(), names, configure)?;
        let names = names(report.puzzle.pegs())?;
        if self.json {
            json::print(&report)
        } else {
            output::stream(|out| write_report(&report, &names, out))
        }?;
        Ok(if report.verdict.is_solved() { Status::Success } else { Status::NotSolved })
    }
}

fn write_report(report: &Report, names: &Names, out: &mut dyn Write) -> io::Result<()> {
    let style = if report.verdict.is_solved() { AnsiColor::Green } else { AnsiColor::Red }
        .on_default()
        .bold();
    writeln!(out, "{style}{}{style:#}", report.message)?;
    if let Some(illegal) = &report.illegal {
        writeln!(out, "\n  {} | {}", illegal.line, illegal.quote)?;
    }
    if !report.verdict.is_solved() && report.first_line.is_some() {
        writeln!(
            out,
            "\n{}",
            if report.illegal.is_some() {
                "The board before that move:"
            } else {
                "The board where the replay stopped:"
            }
        )?;
        board::draw(&report.position, report.puzzle.pegs(), names)
            .iter()
            .try_for_each(|line| writeln!(out, "  {line}"))?;
    }
    if let Some(wasted) = report.first_wasted {
        writeln!(out, "\n{}", wasted.sentence(names))?;
    }
    report.slips.iter().try_for_each(|slip| writeln!(out, "\n{slip}"))?;
    if !report.reading.is_empty() {
        writeln!(out, "\n{DIM}{}{DIM:#}", report.reading.join("\n"))?;
    }
    for (index, list) in report.lists.iter().flatten().enumerate() {
        let gap = if index == 0 { "\n" } else { "" };
        writeln!(
            out,
            "{gap}List {}, from line {}: {}",
            index + 1,
            list.first_line.unwrap_or(1),
            list.message
        )?;
    }
    Ok(())
}
