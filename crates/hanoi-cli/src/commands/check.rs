use std::io::{self, Write};
use std::path::PathBuf;

use anstyle::AnsiColor;
use anyhow::Result;
use hanoi::check::{Checker, Report, Role, Span, Verdict};
use hanoi::frontend::board;

use crate::budget::BudgetFlags;
use crate::exit::Status;
use crate::input::Input;
use crate::options::PuzzleFlags;
use crate::output::DIM;
use crate::reading::ReadingFlags;
use crate::{json, output};

const EXAMPLES: &str = "\
Examples:
  hanoi solve 4 --format rods | hanoi check -n 4
  echo 'A->B, A->C, B->C' > moves.txt
  hanoi check moves.txt -n 2 --json
  hanoi check moves.txt --to any --annotate
  echo 'A>>C' | hanoi check -n 1 --template '{from}>>{to}'";

/// Replay anyone's list of moves, and say whether it solves the puzzle
///
/// The exit status is 0 if it does, and 1 if not. Without -n, the moves tell the number of disks.
/// With --to any, a tower on any other peg is the goal.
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

    /// Show the text, with what each part of it was taken for
    #[arg(long)]
    annotate: bool,

    /// Exit with status 1 unless the solution is proven shortest
    #[arg(long)]
    require_shortest: bool,

    #[command(flatten)]
    puzzle: PuzzleFlags,

    #[command(flatten)]
    reading: ReadingFlags,

    #[command(flatten)]
    budget: BudgetFlags,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let names = |pegs| self.puzzle.shape.names_for(pegs);
        let configure =
            |checker: Checker| self.budget.apply(checker.all_lists(self.all), self.budget.budget());
        let read = if self.annotate { Input::annotate } else { Input::check };
        let report = self.reading.check(
            self.file.as_deref(),
            self.puzzle.builder(),
            names,
            configure,
            read,
        )?;
        let passes = if self.require_shortest {
            report.verdict == Verdict::Optimal
        } else {
            report.verdict.is_solved()
        };
        output::unless_closed(if self.json {
            json::print(&report)
        } else {
            output::stream(|out| {
                report.spans.iter().try_for_each(|spans| write_spans(spans, out))?;
                write_report(&report, passes, out)
            })
        })?;
        Ok(if passes { Status::Success } else { Status::NotSolved })
    }
}

/// A row for each part of a line; neighbours with one role share it.
fn write_spans(spans: &[Span], out: &mut dyn Write) -> io::Result<()> {
    let digits = spans.last().map_or(0, |last| last.line.to_string().len());
    let mut line = 0;
    for run in spans
        .chunk_by(|one, next| (one.line, one.role, one.why) == (next.line, next.role, next.why))
    {
        let Span { role, why, .. } = &run[0];
        let style = match role {
            Role::Move => AnsiColor::Green.on_default(),
            Role::SetAside | Role::Gap => AnsiColor::Yellow.on_default(),
            Role::Unreadable => AnsiColor::Red.on_default().bold(),
            Role::Board | Role::Total => AnsiColor::Cyan.on_default(),
            _ => DIM,
        };
        let number = if std::mem::replace(&mut line, run[0].line) == line {
            String::new()
        } else {
            line.to_string()
        };
        let text = run
            .iter()
            .map(|span| anstream::adapter::strip_str(&span.text).to_string())
            .collect::<Vec<_>>()
            .join(" ");
        let (role, text) =
            (role.as_str().replace('_', " "), output::printable(&text.replace('\t', " ")));
        let why = why.map(|why| format!("  {DIM}<- it {why}{DIM:#}")).unwrap_or_default();
        writeln!(out, "{DIM}{number:>digits$}{DIM:#} {style}{role:<10}{style:#} | {text}{why}")?;
    }
    writeln!(out)
}

fn write_report(report: &Report, passes: bool, out: &mut dyn Write) -> io::Result<()> {
    let names = &report.names;
    let style = if passes { AnsiColor::Green } else { AnsiColor::Red }.on_default().bold();
    writeln!(out, "{style}{}{style:#}", report.message)?;
    if let Some(illegal) = &report.illegal {
        writeln!(out, "\n  {} | {}", illegal.line, illegal.quote)?;
    }
    if !report.verdict.is_solved() && (report.moves > 0 || report.illegal.is_some()) {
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
