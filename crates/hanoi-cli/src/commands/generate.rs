use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use hanoi::eval::{Columns, Generator, Problem, ProblemSet, Service, pddl_domain, pddl_problem};
use hanoi::{BigUint, PuzzleBuilder, Rules};
use serde_json::{Map, Value};

use crate::budget::{BudgetFlags, Clock};
use crate::input::Input;
use crate::numbers::Sizes;
use crate::options::{self, ShapeFlags};
use crate::{numbers, output};

const EXAMPLES: &str = "\
Examples:
  hanoi generate -n 8 --pegs 4 --count 100 --seed 7 > train.jsonl
  hanoi generate -n 8 --pegs 4 --count 100 --exclude train.jsonl
  hanoi generate 1..12 --from A --to C --samples 25 --seed 1 --format openai --model NAME
  hanoi generate 6 --min-moves 20 --max-moves 40 --answers
  hanoi generate 5 --pegs 4 --towers --count 12
  hanoi generate 4 --rules cyclic --format pddl -o problems";

/// A PDDL problem has a fact for each pair of disks.
const PDDL_DISKS: usize = 200;

/// Deal fresh puzzles, each with a prompt and its proven shortest length
///
/// Start and goal are random, unless --from or --to fixes one. The same options give the same
/// puzzles on every platform and in every release.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The numbers of disks, as with --disks
    #[arg(value_name = "SIZES", allow_negative_numbers = true)]
    sizes: Option<Sizes>,

    /// How many distinct puzzles of each size
    #[arg(long, value_name = "C", default_value = "1", value_parser = numbers::puzzles, allow_negative_numbers = true)]
    count: usize,

    /// How many rows for each puzzle, so that a model is asked it so many times
    #[arg(long, value_name = "K", default_value = "1", value_parser = numbers::samples, allow_negative_numbers = true)]
    samples: usize,

    /// Leave out the puzzles of this file; may be repeated
    #[arg(long, value_name = "FILE")]
    exclude: Vec<PathBuf>,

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

    /// The model that the requests ask
    #[arg(long, value_name = "NAME", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    model: Option<String>,

    /// More parameters for each request, such as '{"max_tokens": 64000}'
    #[arg(long, value_name = "JSON", value_parser = parameters, requires = "model")]
    params: Option<Map<String, Value>>,

    /// The folder for PDDL files [default: all to stdout]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,

    /// Disks: a number, or a list such as 1..12 or 3,5,8 [default: from --from or --to]
    #[arg(
        short = 'n',
        long,
        value_name = "SIZES",
        allow_negative_numbers = true,
        help_heading = "The puzzle"
    )]
    disks: Option<Sizes>,

    #[command(flatten)]
    shape: ShapeFlags,

    #[command(flatten)]
    budget: BudgetFlags,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum OutputFormat {
    /// One row a problem, as 'hanoi grade' reads them
    Jsonl,
    /// Requests for OpenAI's batch service
    Openai,
    /// Requests for Anthropic's batch service
    Anthropic,
    /// A domain and problems, for planners
    Pddl,
}

fn parameters(text: &str) -> Result<Map<String, Value>, &'static str> {
    match serde_json::from_str::<Map<_, _>>(text) {
        Ok(own) if own.contains_key("model") || own.contains_key("messages") => {
            Err("each request has its own model and messages; leave those out")
        }
        parsed => parsed.or(Err(r#"give a JSON object in quotes, such as '{"temperature": 1}'"#)),
    }
}

impl Args {
    pub fn run(self) -> Result<()> {
        let service = match self.format {
            OutputFormat::Openai => Some(Service::OpenAi),
            OutputFormat::Anthropic => Some(Service::Anthropic),
            OutputFormat::Jsonl | OutputFormat::Pddl => None,
        };
        let puzzles = self.shape.at_sizes([self.sizes.as_ref(), self.disks.as_ref()])?;
        let largest = puzzles[puzzles.len() - 1].build()?;
        match (self.format == OutputFormat::Pddl, service, &self.model) {
            (false, ..) if self.output.is_some() => {
                bail!("--output is for --format pddl; send rows to a file with '> FILE'")
            }
            (_, None, Some(_)) => {
                bail!("--model is for requests; add --format openai or --format anthropic")
            }
            (_, Some(_), None) => bail!("a request names its model; add --model NAME"),
            (_, Some(_), _) if self.answers => {
                bail!("a request has no answer; give --answers only where you write the problems")
            }
            (true, ..) if self.answers => {
                bail!("--answers is for rows; 'hanoi solve --format pddl' prints a plan")
            }
            (true, ..) if largest.disks() > PDDL_DISKS => {
                bail!("a PDDL problem can have at most {PDDL_DISKS} disks; use fewer")
            }
            _ => {}
        }
        let seed = self.seed.unwrap_or_else(options::fresh_seed);
        let problems = self.problems(&puzzles, seed)?;
        if self.format == OutputFormat::Pddl {
            return self.write_pddl(largest.rules(), &problems);
        }
        if service.is_some() && self.seed.is_none() {
            output::note(format_args!(
                "grading will need the problems: run this again with --seed {seed}, and without --format and --model"
            ));
        }
        let (model, parameters) = (self.model.unwrap_or_default(), self.params.unwrap_or_default());
        output::stream_plain(|out| {
            problems.iter().try_for_each(|problem| {
                match service {
                    Some(service) => serde_json::to_writer(
                        &mut *out,
                        &service.request(problem, &model, &parameters),
                    )?,
                    None => serde_json::to_writer(&mut *out, problem)?,
                }
                writeln!(out)
            })
        })
    }

    fn problems(&self, puzzles: &[PuzzleBuilder], seed: u64) -> Result<Vec<Problem>> {
        let (mut excluded, columns) = (HashSet::new(), Columns::default());
        for path in &self.exclude {
            Input::unzip(path)?.problems(&["from", "start", "disks"], |row| {
                columns.checker(&row).map(|checker| excluded.extend(checker.puzzles()))
            })?;
        }
        let (excluded, clock, start) = (Arc::new(excluded), Clock::default(), Instant::now());
        let generator = |puzzle| {
            let generator = Generator::new(puzzle, seed)?
                .towers(self.towers)
                .exclude(excluded.clone())
                .min_moves(self.min_moves.clone().unwrap_or_default())
                .budget(self.budget.quiet_on(&clock));
            Ok(self.max_moves.clone().into_iter().fold(generator, Generator::max_moves))
        };
        let set =
            ProblemSet::new(puzzles.iter().map(generator).collect::<Result<_>>()?, self.count);
        let problems =
            set.samples(self.samples).names(self.shape.names()?).answers(self.answers).deal(
                |share| {
                    clock.reset();
                    (start.elapsed() > Duration::from_secs(1))
                        .then(|| output::status::show(Some(share), "Dealing"));
                    true
                },
            );
        output::status::clear();
        Ok(problems?)
    }

    fn write_pddl(&self, rules: &Rules, problems: &[Problem]) -> Result<()> {
        // The two domains differ, and may share a folder.
        let domain = if rules.is_classic() { "domain" } else { "domain-restricted" };
        let problems = problems
            .iter()
            .map(|problem| (problem.id(), pddl_problem(problem.puzzle(), problem.id())));
        let mut files = [(domain, pddl_domain(rules).to_owned())].into_iter().chain(problems);
        match &self.output {
            Some(folder) => write_folder(folder, files),
            None => output::stream_plain(|out| {
                files.try_for_each(|(name, text)| writeln!(out, "; {name}.pddl\n{text}"))
            }),
        }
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
