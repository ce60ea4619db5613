//! A puzzle as Python gives it, and the error for a wrong argument.

use std::fmt::Display;

use hanoi::{Puzzle, PuzzleBuilder};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// Disks, pegs, start, goal and rules.
#[derive(Clone, FromPyObject, IntoPyObject)]
pub struct Words(pub Option<usize>, pub usize, pub Option<String>, pub Option<String>, pub String);

impl Words {
    pub fn builder(&self) -> PuzzleBuilder {
        let builder = Puzzle::builder().pegs(self.1).rules(&self.4);
        let builder = self.0.into_iter().fold(builder, PuzzleBuilder::disks);
        let builder = self.2.iter().fold(builder, PuzzleBuilder::start);
        self.3.iter().fold(builder, PuzzleBuilder::goal)
    }

    pub fn puzzle(&self) -> PyResult<Puzzle> {
        self.builder().build().map_err(invalid)
    }
}

pub fn invalid(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}
