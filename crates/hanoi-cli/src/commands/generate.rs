use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use hanoi::BigUint;
use hanoi::eval::{Generator, Problem, pddl_domain, pddl_problem};
use hanoi::units;

use crate::budget::{BudgetFlags, Clock};
use crate::options::{self, PuzzleArgs};
use crate::{numbers, output};

const EXAMPLES: &str = "\
Examples:
  hanoi generate -n 8 --pegs 4 --count 100 --seed 7
  hanoi generate 6 --min-moves 20 --max-moves 40 --answers
  hanoi generate 5 --pegs 4 --towers --count 12
  hanoi generate 4 --rules cyclic --format pddl -o problems";

/// A PDDL problem has a fact for each pair of disks.
const PDDL_DISKS: usize = 200;
/// The most moves in all answer keys together, which are held until every puzzle is found.
const KEY_MOVES: u32 = 20_000_000;

/// Deal fresh puzzles, each with a prompt and its proven shortest length
///
/// Start and goal are random, unless --from or --to fixes one. The same options give the same
/// puzzles on every platform and in every release.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How many distinct puzzles
    #[arg(long, value_name = "C", default_value = "1", value_parser = numbers::puzzles, allow_negative_numbers = true)]
    count: usize,

    /// Picks the puzzles [default: a new one, which each id shows]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Only puzzles that need at least this many moves
    #[arg(long, value_name = "M", value_parser = numbers::moves, allow_negative_numbers = true)]
    min_moves: Option<BigUint>,

    /// Only puzzles that need at most this many moves
    #[arg(long, value_name = "M", value_parser = numbers::moves, allow_negative_numbers = true)]
    max_moves: Option<BigUint>,

    /// Only whole towers
    #[arg(long)]
    towers: bool,

    /// Add a shortest solution to each row, as 'answer'
    #[arg(long)]
    answers: bool,

    /// How to write the puzzles
    #[arg(long, default_value = "jsonl")]
    format: OutputFormat,

    /// The folder for PDDL files [default: all to stdout]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,

    #[command(flatten)]
    puzzle: PuzzleArgs,

    #[command(flatten)]
    budget: BudgetFlags,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum OutputFormat {
    /// One row a puzzle, as 'hanoi grade' reads them
    Jsonl,
    /// A domain and problems, for planners
    Pddl,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let puzzle = self.puzzle.puzzle()?;
        match self.format {
            OutputFormat::Jsonl if self.output.is_some() => {
                bail!("--output is for --format pddl; send rows to a file with '> FILE'")
            }
            OutputFormat::Pddl if self.answers => {
                bail!("--answers is for rows; 'hanoi solve --format pddl' prints a plan")
            }
            OutputFormat::Pddl if puzzle.disks() > PDDL_DISKS => {
                bail!("a PDDL problem can have at most {PDDL_DISKS} disks; use fewer")
            }
            _ => {}
        }
        let problems = self.problems()?;
        if self.format == OutputFormat::Jsonl {
            return output::stream_plain(|out| {
                problems.iter().try_for_each(|problem| {
                    serde_json::to_writer(&mut *out, problem)
                        .map_err(Into::into)
                        .and_then(|()| writeln!(out))
                })
            });
        }
        let domain = ("domain", pddl_domain(puzzle.rules()).to_owned());
        let mut files = [domain].into_iter().chain(
            problems
                .iter()
                .map(|problem| (problem.id(), pddl_problem(problem.puzzle(), problem.id()))),
        );
        match &self.output {
            Some(folder) => write_folder(folder, files),
            None => output::stream_plain(|out| {
                files.try_for_each(|(name, text)| writeln!(out, "; {name}.pddl\n{text}"))
            }),
        }
    }

    /// All of them or an error, so that a file is never silently short.
    fn problems(&self) -> Result<Vec<Problem>> {
        let (seed, names) = (self.seed.unwrap_or_else(options::fresh_seed), self.puzzle.names()?);
        let clock = Clock::default();
        let mut generator = Generator::new(&self.puzzle.builder()?, seed)?
            .towers(self.towers)
            .budget(self.budget.quiet_on(&clock));
        generator = generator.min_moves(self.min_moves.clone().unwrap_or_default());
        generator = self.max_moves.clone().into_iter().fold(generator, Generator::max_moves);
        let (mut problems, mut moves, start) = (Vec::new(), BigUint::ZERO, Instant::now());
        let give_time = || {
            clock.reset();
            true
        };
        let found = generator.for_each_while(self.count, give_time, |solution| {
            let problem = Problem::new(&solution, seed, problems.len() + 1, names.clone());
            moves += solution.length();
            problems.push(match self.answers {
                true if moves > KEY_MOVES.into() => None,
                true => problem.with_answer(&solution),
                false => Some(problem),
            });
            if start.elapsed() > Duration::from_secs(1) {
                output::status::show(
                    Some(problems.len() as f64 / self.count as f64),
                    units::counted(problems.len(), "puzzle"),
                );
            }
        });
        output::status::clear();
        found?;
        problems.into_iter().collect::<Option<_>>().context("the answer keys would be too long; lower --max-moves or --count, or leave --answers out")
    }
}

fn write_folder<'a>(folder: &Path, files: impl Iterator<Item = (&'a str, String)>) -> Result<()> {
    std::fs::create_dir_all(folder)
        .with_context(|| format!("cannot make the folder '{}'", folder.display()))?;
    for (name, text) in files {
        let path = folder.join(format!("{name}.pddl"));
        output::file::replace(&path, text.as_bytes())?;
        output::unless_closed(output::print_plain(format!("{}\n", path.display())))?;
    }
    Ok(())
}
