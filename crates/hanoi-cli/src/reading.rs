//! The options for reading a move list.

use std::path::Path;

use anyhow::{Context, Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use hanoi::PuzzleBuilder;
use hanoi::check::{Checker, PegBase, Remedy, Report};
use hanoi::frontend::stepping::Cursor;
use hanoi::notation::{Format, Names, NotationError, Template};

use crate::budget::BudgetFlags;
use crate::input::Input;
use crate::options::{PuzzleArgs, PuzzleFlags, format_parser};

#[derive(clap::Args, Clone, Default)]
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

    /// Demand that the text end with an <answer> block, with exactly one move on each line, such as 'Move disk 1 from A
    /// to C' or as --template or --exact gives it
    #[arg(long)]
    strict: bool,

    /// Read only what follows the last TEXT, such as 'RESULT'
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    answer_after: Option<String>,
}

/// The command's words for what a report advises.
fn wording(remedy: Remedy) -> Option<String> {
    Some(match remedy {
        Remedy::Template => "describe the moves with --template".into(),
        Remedy::SkipNumber => "give a --template with {step} in the number's place".into(),
        Remedy::Names => "list the pegs' names in order with --names".into(),
        Remedy::AnyGoal => "add --to any".into(),
        Remedy::Pegs => "give --pegs".into(),
        Remedy::Disks(disks) => format!("use -n {disks}"),
        Remedy::Goal(peg) => format!("add --to {peg}"),
        Remedy::AnswerAfter => "say where the answer begins with --answer-after".into(),
        Remedy::FromZero => "add --peg-base 0".into(),
        Remedy::RunIt => "'hanoi mark FILE' runs a program and checks its moves".into(),
        Remedy::Search => "give --prove, a longer --timeout or more --memory".into(),
        _ => return None,
    })
}

impl ReadingFlags {
    pub fn checker(
        &self,
        puzzle: &PuzzleBuilder,
        names: impl Fn(usize) -> Result<Names>,
    ) -> Result<Checker> {
        let checker = Checker::new(puzzle)?;
        let names = names(checker.pegs())?;
        let checker = checker.names(names);
        Ok(self.apply_style(match self.peg_base {
            Some(0) => checker.peg_base(PegBase::Zero),
            Some(_) => checker.peg_base(PegBase::One),
            None => checker,
        })?)
    }

    /// A checker whose advice is worded for the author of a program.
    pub fn program_checker(&self, puzzle: &PuzzleBuilder, flags: &PuzzleFlags) -> Result<Checker> {
        Ok(self.checker(puzzle, |pegs| flags.shape.names_for(pegs))?.wording(hanoi_mark::wording))
    }

    /// The format that the moves must have, if any.
    pub fn format(&self) -> Option<Format> {
        self.template.clone().map(Format::Template).or(self.exact.clone())
    }

    /// The report on a file. A saved game brings its own puzzle, unless one is given.
    pub fn check(
        &self,
        path: Option<&Path>,
        puzzle: PuzzleBuilder,
        names: impl Fn(usize) -> Result<Names>,
        configure: impl Fn(Checker) -> Checker,
        read: fn(Input, &Checker) -> Result<Report>,
    ) -> Result<Report> {
        let checker = |puzzle: &PuzzleBuilder| self.checker(puzzle, &names).map(&configure);
        // Bad options are refused before anything is read.
        let given = checker(&puzzle);
        if puzzle != PuzzleBuilder::default() {
            let given = given?;
            return read(Input::open(path)?, &given);
        }
        let mut input = Input::open(path)?;
        let saved = input.saved_puzzle()?;
        read(input, &saved.map_or(given, |saved| checker(&saved))?)
    }

    /// A cursor on a file's moves, up to the first illegal one, with the report on it.
    pub fn replay(
        &self,
        path: &Path,
        puzzle: &PuzzleArgs,
        budget: &BudgetFlags,
    ) -> Result<(Cursor, Report)> {
        let report = self.check(
            Some(path),
            puzzle.builder()?,
            |pegs| puzzle.names_for(pegs),
            |checker| budget.apply(checker, budget.budget()),
            Input::check,
        )?;
        if report.first_line.is_none() && !report.verdict.is_solved() {
            bail!("{}", report.message);
        }
        Ok((Cursor::of_report(&report).context("a list of over a million moves is too long to replay; 'hanoi check' takes any length")?, report))
    }

    /// Applies every reading option except `--peg-base`.
    pub fn apply_style(&self, checker: Checker) -> Result<Checker, NotationError> {
        let checker = checker.strict(self.strict).wording(wording);
        let checker = self
            .answer_after
            .iter()
            .try_fold(checker, |checker, text| checker.answer_after(text))?;
        match (&self.template, &self.exact) {
            (Some(template), _) => checker.template(template.clone()),
            (_, Some(format)) => checker.exact(format),
            _ => Ok(checker),
        }
    }
}
