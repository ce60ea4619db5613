//! Grades one row.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use serde_json::value::RawValue;

use super::answer::{Answer, answers};
use super::counts::Outcome;
use super::json::Json;
use super::problems::{Problems, id_field};
use super::{Columns, Field, Record, Row, RowError, json};
use crate::Puzzle;
use crate::check::{Checker, Report};

/// Harnesses and Gemini have names of their own for the model.
const MODEL_FIELDS: [&str; 5] =
    ["model", "model_name", "model_id", "modelVersion", "model_version"];
/// The groups of a summary, unless others are asked for.
const USUAL_GROUPS: [&str; 2] = ["model", "disks"];

/// Grades rows of answers. Any number of threads may share one.
pub struct Grader {
    columns: Columns,
    pub(super) problems: Option<Problems>,
    pub(super) by: Vec<String>,
    pub(super) keep: Vec<String>,
    /// The fields copied from each row: those to group by, those to keep, and those the user renamed.
    pub(super) wanted: Vec<String>,
}

/// A row's results.
#[non_exhaustive]
pub struct Graded {
    /// For each of its samples, the report, or why there is none. There is at least one.
    pub samples: Vec<Result<Report, RowError>>,
    /// What a [`Tally`](super::Tally) needs of them.
    pub entry: Entry,
    pub(super) id: Value,
}

/// A row's part in a summary, which is far smaller than its reports.
pub struct Entry {
    /// The outcome of each sample; `None` if it was not graded.
    pub(super) outcomes: Vec<Option<Outcome>>,
    /// The row's value for each field in `Grader::wanted`.
    pub(super) values: Vec<Option<Value>>,
    /// The index of its problem in `Problems::all`.
    pub(super) problem: Option<usize>,
    /// A hash of the row's puzzle.
    pub(super) puzzle: u64,
    /// A hash of the name of the row's file.
    pub(super) file: u64,
}

/// A field's value. Two are the same if their texts are, as `3` and `"3"` are.
#[derive(Clone)]
pub(super) struct Value {
    /// In the row's own spelling, so that a long number keeps its digits.
    pub json: Box<RawValue>,
    pub text: String,
}

impl Value {
    fn of(value: &RawValue) -> Option<Self> {
        let json = RawValue::from_string(value.get().replace(['\n', '\r'], " ")).ok()?;
        Some(Self { json, text: json::text(value) })
    }

    pub fn new(value: impl serde::Serialize + ToString) -> Self {
        let json = serde_json::value::to_raw_value(&value).unwrap_or_default();
        Self { json, text: value.to_string() }
    }
}

impl Grader {
    /// A grader whose summary has a group for each value of the fields `by`, and whose results
    /// have the row's fields `keep`. With no `by`, the groups are the models and the disks.
    pub fn new(columns: Columns, by: &[String], keep: &[String]) -> Self {
        let named = Field::ALL
            .into_iter()
            .filter(|&field| field != Field::Response && columns.name(field) != field.as_str());
        let named = named.map(|field| columns.name(field).to_owned());
        let usual = USUAL_GROUPS.map(String::from);
        let groups = if by.is_empty() { &usual } else { by };
        let wanted = distinct(groups.iter().chain(keep).cloned().chain(named));
        Self {
            by: distinct(by.iter().cloned()),
            keep: distinct(keep.iter().cloned()),
            wanted,
            columns,
            problems: None,
        }
    }

    /// From now on, each row takes its puzzle from the problem that has its id.
    ///
    /// Fails if the problem has no id, or if another puzzle has the same.
    pub fn add_problem(&mut self, problem: Row) -> Result<(), RowError> {
        self.problems.get_or_insert_default().add(problem, &self.columns)
    }

    /// The fields that the summary is grouped by. They come first in `wanted`.
    pub(super) fn groups(&self) -> &[String] {
        &self.wanted[..if self.by.is_empty() { USUAL_GROUPS.len() } else { self.by.len() }]
    }

    /// Grades each sample of a row from `file`. `number` serves as its id if it has none. `check`
    /// makes the report on a sample's text, so it chooses the budget and how the text is read.
    pub fn grade(
        &self,
        record: Record,
        number: u64,
        file: Option<&str>,
        mut check: impl FnMut(Checker, &str) -> Result<Report, RowError>,
    ) -> Graded {
        let (row, soundness) = record.parse();
        let (id_field, place) =
            match self.problems.as_ref().map(|all| all.find(&row, &self.columns)) {
                Some((field, place)) => (field, place.map(Some)),
                None => (id_field(&row, &self.columns), Ok(None)),
            };
        let problem = place.clone().ok().flatten();
        let own =
            self.problems.as_ref().zip(problem).map(|(problems, place)| &problems.all[place].1);
        let checker =
            soundness.clone().and(place).and_then(|_| self.columns.checker_with(&row, own));
        let answers = match soundness {
            Ok(()) => answers(&row, self.columns.response_field(&row)),
            Err(error) => vec![Err(error)],
        };
        let samples = answers.into_iter().map(|answer| {
            let Answer { text, is_cut_off } = answer?;
            check(checker.clone()?.cut_off(is_cut_off), &text)
        });
        let samples: Vec<_> = samples.collect();
        let puzzles = checker.map(|checker| checker.puzzles()).unwrap_or_default();
        let rows: Vec<_> = [&row].into_iter().chain(own).collect();
        let value = |field: &String| {
            let name = || file.filter(|_| field == "file").map(Value::new);
            self.value(field, &rows, puzzles.first()).or_else(name)
        };
        let id = row.value(id_field).and_then(Value::of).filter(|id| !id.text.is_empty());
        let hasher = BuildHasherDefault::<DefaultHasher>::new();
        let entry = Entry {
            outcomes: samples.iter().map(|sample| sample.as_ref().ok().map(Outcome::of)).collect(),
            values: self.wanted.iter().map(value).collect(),
            problem,
            puzzle: hasher.hash_one(&puzzles),
            file: hasher.hash_one(file),
        };
        Graded { samples, entry, id: id.unwrap_or_else(|| Value::new(number)) }
    }

    /// A problem's value for each field of the groups.
    pub(super) fn group_of(&self, problem: &Row) -> Vec<Option<Value>> {
        let puzzles = self.columns.checker(problem).map(|own| own.puzzles()).unwrap_or_default();
        self.groups().iter().map(|field| self.value(field, &[problem], puzzles.first())).collect()
    }

    /// A field of the puzzle, or else of the first of `rows` that has it.
    fn value(&self, field: &str, rows: &[&Row], puzzle: Option<&Puzzle>) -> Option<Value> {
        match (field, puzzle) {
            ("disks", Some(puzzle)) => Some(Value::new(puzzle.disks())),
            ("pegs", Some(puzzle)) => Some(Value::new(puzzle.pegs())),
            ("rules", Some(puzzle)) => Some(Value::new(puzzle.rules().to_string())),
            ("disks", None) => self.first_of(&[self.columns.name(Field::Disks)], rows),
            ("model", _) => self.first_of(&MODEL_FIELDS, rows),
            _ => self.first_of(&[field], rows),
        }
    }

    /// One of these fields, from the rows or else from the provider's reply, which has the `model`
    /// and the `usage`.
    fn first_of(&self, names: &[&str], rows: &[&Row]) -> Option<Value> {
        let in_reply = || {
            let places = [self.columns.response_field(rows[0]), "response", "result"];
            let mut values = places.into_iter().filter_map(|name| rows[0].value(name));
            let reply = Json::of(values.find(|reply| reply.get().starts_with('{'))?);
            let find = |reply: &Json<'_>| {
                let mut values = names.iter().filter_map(|name| reply.find(name, &mut |_| ()));
                Value::of(values.find(|value| value.get() != "null")?)
            };
            // A batch service wraps the reply once more.
            let inner =
                || ["body", "message"].iter().find_map(|name| reply.find(name, &mut |_| ()));
            find(&reply).or_else(|| find(&Json::of(inner()?)))
        };
        let in_rows = names.iter().find_map(|name| rows.iter().find_map(|row| row.value(name)));
        in_rows.and_then(Value::of).or_else(in_reply)
    }
}

fn distinct(fields: impl Iterator<Item = String>) -> Vec<String> {
    let mut seen = HashSet::new();
    fields.filter(|field| seen.insert(field.clone())).collect()
}
