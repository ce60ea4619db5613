//! The options for reading a move list.

use std::path::Path;

use anyhow::{Context, Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use hanoi::check::{Checker, PegBase, Report};
use hanoi::notation::{Format, Names, NotationError, Template};
use hanoi::{PuzzleBuilder, Solution};

use crate::budget::BudgetFlags;
use crate::commands::solve::format_parser;
use crate::input::Input;
use crate::options::PuzzleArgs;

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Reading the moves")]
pub struct ReadingFlags {
    /// The number of the first peg [default: 1, unless a 0 appears as a peg]
    #[arg(long, value_name = "0|1", value_parser = PossibleValuesParser::new(["0", "1"]).map(|base| u8::from(base == "1")), hide_possible_values = true)]
    pub peg_base: Option<u8>,

    /// Read moves of this form, with {step}, {disk}, {from}, {to} and {via}
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    template: Option<Template>,

    /// Demand one of solve's formats to the letter
    #[arg(long, value_name = "FORMAT", value_parser = format_parser(), conflicts_with_all = ["template", "peg_base"])]
    exact: Option<Format>,
}

impl ReadingFlags {
    /// The report on a file. A saved game brings its own puzzle, unless one is given.
    pub fn check(
        &self,
        path: Option<&Path>,
        puzzle: PuzzleBuilder,
        names: impl Fn(usize) -> Result<Names>,
        configure: impl Fn(Checker) -> Checker,
    ) -> Result<Report> {
        let checker = |puzzle: &PuzzleBuilder| {
            let checker = Checker::new(puzzle)?;
            let names = names(checker.pegs())?;
            let checker = configure(checker.names(names));
            anyhow::Ok(self.apply_style(match self.peg_base {
                Some(0) => checker.peg_base(PegBase::Zero),
                Some(_) => checker.peg_base(PegBase::One),
                None => checker,
            })?)
        };
        // Bad options are refused before anything is read.
        let given = checker(&puzzle);
        if puzzle != PuzzleBuilder::default() {
            let given = given?;
            return Input::open(path)?.check(&given);
        }
        let mut input = Input::open(path)?;
        let saved = input.saved_puzzle()?;
        input.check(&saved.map_or(given, |saved| checker(&saved))?)
    }

    /// A file's legal moves, with the report on it.
    pub fn replay(
        &self,
        path: &Path,
        puzzle: &PuzzleArgs,
        budget: &BudgetFlags,
    ) -> Result<(Solution, Report)> {
        let report = self.check(
            Some(path),
            puzzle.builder()?,
            |pegs| puzzle.names_for(pegs),
            |checker| checker.budget(budget.budget()),
        )?;
        if report.first_line.is_none() && !report.verdict.is_solved() {
            bail!("{}", report.message);
        }
        Ok((report.played().context("a list of over a million moves is too long to replay; 'hanoi check' takes any length")?, report))
    }

    /// All but the peg base.
    pub fn apply_style(&self, checker: Checker) -> Result<Checker, NotationError> {
        match (&self.template, &self.exact) {
            (Some(template), _) => checker.template(template.clone()),
            (_, Some(format)) => checker.exact(format),
            _ => Ok(checker),
        }
    }
}
