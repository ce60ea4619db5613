//! The puzzle of a row, which comes as JSON.

use hanoi::check::Checker;
use hanoi::eval::{Columns, Field, Row};
use pyo3::prelude::*;

use crate::arguments::{Words, invalid};

/// Columns in which the fields of the row `defaults` stand in for missing ones.
pub fn with_defaults(columns: Columns, defaults: &str) -> PyResult<Columns> {
    let defaults = Row::from_json(defaults).map_err(invalid)?;
    let fields = [
        Field::Disks,
        Field::Pegs,
        Field::From,
        Field::To,
        Field::Rules,
        Field::PegBase,
        Field::PegNames,
    ];
    let given =
        fields.into_iter().filter_map(|field| Some((field, defaults.text(field.as_str())?)));
    Ok(given.fold(columns, |columns, (field, value)| columns.or(field, value)))
}

pub fn checker_of(row: &str, columns: &Columns) -> PyResult<Checker> {
    Row::from_json(row).and_then(|row| columns.checker(&row)).map_err(invalid)
}

#[pyfunction]
pub fn puzzle_of(row: &str) -> PyResult<Words> {
    match &checker_of(row, &Columns::default())?.puzzles()[..] {
        [puzzle] => {
            let [start, goal] = [puzzle.start(), puzzle.goal()].map(|end| Some(end.to_string()));
            Ok(Words(Some(puzzle.disks()), puzzle.pegs(), start, goal, puzzle.rules().to_string()))
        }
        _ => Err(invalid("a game has one goal; give a peg or a position as 'to'")),
    }
}
