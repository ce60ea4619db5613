//! The options for reading a move list.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use hanoi::check::{Checker, PegBase};
use hanoi::notation::{Format, NotationError, Template};

use crate::commands::solve::format_parser;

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
    pub fn apply(&self, checker: Checker) -> Result<Checker, NotationError> {
        self.apply_style(match self.peg_base {
            Some(0) => checker.peg_base(PegBase::Zero),
            Some(_) => checker.peg_base(PegBase::One),
            None => checker,
        })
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
