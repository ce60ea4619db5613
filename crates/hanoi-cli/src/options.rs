//! The options that describe a puzzle, which every command shares.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, IsTerminal, Read};

use anyhow::{Context, Result, anyhow, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use hanoi::eval::Field;
use hanoi::lesson::Language;
use hanoi::notation::{Format, Names};
use hanoi::{Puzzle, PuzzleBuilder, PuzzleError};

use crate::numbers::{self, Sizes};
use crate::output;

/// The longest line on stdin that is read as a number of disks.
const ANSWER_BYTES: u64 = 64;

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "The puzzle")]
pub struct PuzzleFlags {
    /// Disks, 0 to 10,000; disk 1 is the smallest [default: from --from or --to]
    #[arg(short = 'n', long, value_name = "N", value_parser = numbers::disks, allow_negative_numbers = true)]
    disks: Option<usize>,

    #[command(flatten)]
    pub shape: ShapeFlags,
}

/// All of a puzzle but its number of disks.
#[derive(clap::Args, Clone)]
#[command(next_help_heading = "The puzzle")]
pub struct ShapeFlags {
    /// Pegs, 3 to 26, named A, B, C... [default: 3]
    #[arg(long, value_name = "P", value_parser = numbers::pegs, allow_negative_numbers = true)]
    pegs: Option<usize>,

    /// The start: a tower's peg (B or 2), each disk's peg from the largest disk down (ABB), or
    /// stacks from the bottom up ([[3],[2,1],[]]) [default: the first peg]
    #[arg(long, value_name = "POS")]
    from: Option<String>,

    /// The goal, written like --from [default: the last peg]
    #[arg(long, value_name = "POS")]
    to: Option<String>,

    /// classic, adjacent (neighbours only), cyclic (A to B to ... to A), star (to or from A), or
    /// the allowed moves, such as AB,BC,CA [default: classic]
    #[arg(long, value_name = "R")]
    rules: Option<String>,

    /// Other names for the pegs, such as left,middle,right
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    names: Option<String>,
}

impl ShapeFlags {
    pub fn builder(&self) -> PuzzleBuilder {
        let mut builder = Puzzle::builder();
        if let Some(pegs) = self.pegs {
            builder = builder.pegs(pegs);
        }
        if let Some(start) = &self.from {
            builder = builder.start(start);
        }
        if let Some(goal) = &self.to {
            builder = builder.goal(goal);
        }
        if let Some(rules) = &self.rules {
            builder = builder.rules(rules);
        }
        builder
    }

    /// A puzzle for each size, smallest first. `sizes` are the plain argument and `--disks`.
    pub fn at_sizes(&self, sizes: [Option<&Sizes>; 2]) -> Result<Vec<PuzzleBuilder>> {
        let shape = self.builder();
        match sizes {
            [Some(Sizes(one)), Some(Sizes(other))] if one != other => {
                bail!("the disks are given twice, and differ; keep one of them")
            }
            [Some(Sizes(sizes)), _] | [_, Some(Sizes(sizes))] => {
                Ok(sizes.iter().map(|&disks| shape.clone().disks(disks)).collect())
            }
            _ if shape.build() == Err(PuzzleError::DisksMissing) => {
                bail!(
                    "the number of disks is missing; add one, such as 3, or a range, such as 1..12"
                )
            }
            _ => Ok(vec![shape]),
        }
    }

    pub fn names(&self) -> Result<Names> {
        self.names_for(self.pegs.unwrap_or(3))
    }

    pub fn names_for(&self, pegs: usize) -> Result<Names> {
        let names = self.names.as_deref().map(|list| Names::parse(list, pegs));
        Ok(names.transpose().context("--names")?.unwrap_or_default())
    }
}

impl PuzzleFlags {
    pub fn builder(&self) -> PuzzleBuilder {
        self.disks.into_iter().fold(self.shape.builder(), PuzzleBuilder::disks)
    }

    /// The options that were given, as the fields of a row.
    pub fn fields(&self) -> impl Iterator<Item = (Field, String)> {
        let [disks, pegs] =
            [self.disks, self.shape.pegs].map(|number| number.map(|number| number.to_string()));
        let values = [
            disks,
            pegs,
            self.shape.from.clone(),
            self.shape.to.clone(),
            self.shape.rules.clone(),
            self.shape.names.clone(),
        ];
        let fields =
            [Field::Disks, Field::Pegs, Field::From, Field::To, Field::Rules, Field::PegNames];
        fields.into_iter().zip(values).filter_map(|(field, value)| Some((field, value?)))
    }
}

/// The puzzle's flags, with the disks as a plain argument too.
#[derive(clap::Args, Clone)]
pub struct PuzzleArgs {
    /// The number of disks, as with --disks
    #[arg(value_name = "N", value_parser = numbers::disks, allow_negative_numbers = true)]
    pub size: Option<usize>,

    #[command(flatten)]
    pub flags: PuzzleFlags,
}

impl PuzzleArgs {
    pub fn puzzle(&self) -> Result<Puzzle> {
        self.puzzle_or(|| bail!("the number of disks is missing; add one, such as 3, or a position, such as --from ABB"))
    }

    pub fn builder(&self) -> Result<PuzzleBuilder> {
        match (self.size, self.flags.disks) {
            (Some(size), Some(disks)) if size != disks => {
                bail!("the disks are given as {size} and as --disks {disks}; keep one of them")
            }
            (Some(size), _) => Ok(self.flags.builder().disks(size)),
            (None, _) => Ok(self.flags.builder()),
        }
    }

    /// The puzzle, with `fallback` disks where no option gives their number.
    pub fn puzzle_or(&self, fallback: impl FnOnce() -> Result<usize>) -> Result<Puzzle> {
        let builder = self.builder()?;
        match builder.build() {
            Err(PuzzleError::DisksMissing) => Ok(builder.disks(fallback()?).build()?),
            built => Ok(built?),
        }
    }

    pub fn names(&self) -> Result<Names> {
        self.flags.shape.names()
    }

    pub fn names_for(&self, pegs: usize) -> Result<Names> {
        self.flags.shape.names_for(pegs)
    }
}

/// A seed that differs from run to run, and is short enough to type again.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000_000
}

/// Reads the number of disks from stdin, and asks for it on a terminal.
pub fn ask_for_disks() -> Result<usize> {
    let stdin = io::stdin();
    if stdin.is_terminal() {
        output::tell("How many disks? ");
    }
    let mut input = crate::waiting::stdin().take(ANSWER_BYTES);
    let mut line = Vec::new();
    while input
        .read_until(b'\n', &mut line)
        .context("cannot read the number of disks from stdin")?
        > 0
    {
        if stdin.is_terminal() || !line.trim_ascii().is_empty() {
            break;
        }
    }
    if input.limit() == 0 {
        bail!("stdin does not begin with a number of disks; give one, as in 'hanoi solve 3'");
    }
    match String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim() {
        "" => bail!("the number of disks is missing; give it, as in 'hanoi solve 3'"),
        answer => {
            numbers::disks(answer).map_err(|fault| anyhow!("read '{answer}' as the disks: {fault}"))
        }
    }
}

/// The language of the recursion's code.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Code {
    #[value(alias = "py")]
    Python,
    #[value(alias = "c++", alias = "cpp")]
    C,
    Java,
    #[value(alias = "js")]
    Javascript,
    #[value(alias = "rs")]
    Rust,
}

impl From<Code> for Language {
    fn from(code: Code) -> Self {
        match code {
            Code::Python => Self::Python,
            Code::C => Self::C,
            Code::Java => Self::Java,
            Code::Javascript => Self::JavaScript,
            Code::Rust => Self::Rust,
        }
    }
}

pub fn format_parser() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::NAMES).try_map(|name| name.parse::<Format>())
}
