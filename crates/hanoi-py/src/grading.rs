//! Rows, which come as JSON: their results and their summary.

use hanoi::check::Checker;
use hanoi::eval::{self, Columns, Field, Record, Row, RowError, Tally};
use hanoi::{MAX_PEGS, Puzzle};
use pyo3::prelude::*;

use crate::arguments::invalid;
use crate::checking::{Answer, Checked, Style};
use crate::limits::Limits;
use crate::rows::{checker_of, with_defaults};

/// The fields to group by and to keep, and each k of pass@k.
#[derive(FromPyObject)]
pub struct Wishes(Vec<String>, Vec<String>, Vec<u64>);

/// The summary's lines as JSON, its table, its notes and its plot.
type Summed = (String, String, Vec<String>, Option<String>);

#[pyclass(frozen)]
pub struct Grader {
    columns: Columns,
    style: Style,
    limits: Limits,
}

#[pymethods]
impl Grader {
    /// Fails on settings that would be wrong for every row.
    #[new]
    fn new(defaults: &str, response_field: &str, style: Style, limits: Limits) -> PyResult<Self> {
        // Rows may supply the disks and the pegs, so fail only if no number of pegs fits the settings.
        let fault = |pegs: usize| {
            let trial = Columns::default().or(Field::Disks, "1").or(Field::Pegs, pegs.to_string());
            with_defaults(trial, defaults).and_then(|trial| checker_of("{}", &trial)).err()
        };
        if let Some(mut faults) = (3..=MAX_PEGS).map(fault).collect::<Option<Vec<_>>>() {
            return Err(faults.swap_remove(0));
        }
        _ = style.apply(Checker::new(&Puzzle::builder()).map_err(invalid)?).map_err(invalid)?;
        let columns =
            with_defaults(Columns::default().rename(Field::Response, response_field), defaults)?;
        Ok(Self { columns, style, limits })
    }

    /// The results of each of `rows`, which Python makes one at a time.
    fn grade(
        &self,
        rows: &Bound<PyAny>,
        problems: Vec<String>,
        wishes: Wishes,
    ) -> PyResult<(Vec<Vec<Checked>>, Summed)> {
        let (py, Wishes(by, keep, pass_at)) = (rows.py(), wishes);
        let mut grader = eval::Grader::new(self.columns.clone(), &by, &keep);
        for (problem, number) in problems.into_iter().zip(1..) {
            let added = Row::from_json(&problem).and_then(|row| grader.add_problem(row));
            added.map_err(|error| invalid(format!("problem {number}: {error}")))?;
        }
        let (mut tally, mut results) = (Tally::new(&grader), Vec::new());
        for (row, number) in rows.try_iter()?.zip(1..) {
            // After Ctrl-C the rest of the row is passed over, and its results are dropped.
            let mut raised = Ok(());
            let check = |checker, text: &str| {
                let checker = self.style.apply(checker)?;
                let checked = raised
                    .is_ok()
                    .then(|| Answer::Text(text.as_bytes()).report(py, checker, self.limits));
                checked
                    .and_then(|checked| checked.map_err(|error| raised = Err(error)).ok())
                    .ok_or(RowError::Interrupted)
            };
            let graded =
                grader.grade(Record::from_json(row?.extract::<String>()?), number, None, check);
            raised?;
            let pegs =
                graded.samples.iter().map(|own| own.as_ref().map_or(0, |own| own.puzzle.pegs()));
            results.push(grader.json_lines(&graded).into_iter().zip(pegs).collect());
            tally.add(graded.entry);
        }
        let summary = tally.finish(&pass_at);
        let lines = serde_json::to_string(&summary).map_err(invalid)?;
        Ok((results, (lines, summary.to_string(), summary.notes.clone(), summary.plot())))
    }

    fn reward(&self, py: Python, row: &str) -> PyResult<f64> {
        let (checker, text) =
            Row::from_json(row).and_then(|row| self.columns.read(&row)).map_err(invalid)?;
        let checker = self.style.apply(checker).map_err(invalid)?;
        Answer::Text(text.as_bytes()).reward(py, checker, self.limits)
    }
}
