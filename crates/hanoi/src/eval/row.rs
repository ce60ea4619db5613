use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::json::{self, Json, Object};
use crate::PuzzleError;
use crate::notation::NotationError;

/// The most bytes of a row in a file.
pub(super) const ROW_BYTES: usize = 64 << 20;
/// The most samples in a row, whose reports are all held at once.
pub(super) const MOST_SAMPLES: usize = 10_000;

/// One record of a file of answers, as named values.
#[derive(Clone, Debug, Default)]
pub struct Row(BTreeMap<String, Box<RawValue>>);

/// Why a row cannot be graded. Each message names the cause and the way out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum RowError {
    #[error("the row is not a JSON object ({0}); write one object a row")]
    NotAnObject(String),
    #[error("the row has no field {0} with text; add it, or name the field that holds the answer")]
    NoResponse(String),
    #[error("the field {field} holds {value}; give {expected}")]
    BadValue { field: String, value: String, expected: &'static str },
    #[error("the request got no answer ({0}); send it again")]
    RequestFailed(String),
    #[error("{0}, but {1}; correct one, or leave it out")]
    Disagreement(String, String),
    #[error(
        "the field {field} holds {value}, which seems to give the puzzle's '{needed}'; if so, rename it, and if not, give '{needed}' in the row or as an option"
    )]
    SeemsPuzzle { field: String, value: String, needed: &'static str },
    #[error(
        "the row is for a generated puzzle, and does not give it; add the file of problems, or the row's 'from' and 'to'"
    )]
    LacksProblem,
    #[error("{error} (the puzzle was read from {fields})")]
    Aliased { fields: String, error: Box<RowError> },
    #[error("the row has no {0} to find its problem by; add it, or name the field that holds it")]
    NoId(String),
    #[error("no problem has the id {0}; give the problems that the row answers")]
    NoProblem(String),
    #[error("another puzzle has the id {0} too; give each its own")]
    SharedId(String),
    #[error("the row has {0} samples; give it to a grader, which takes each")]
    SeveralSamples(usize),
    #[error("the row has over {MOST_SAMPLES} samples; part them among several rows")]
    TooManySamples,
    #[error(
        "the row has {cells} cells under {headings} headings; put quotes around a cell that holds the delimiter"
    )]
    ExtraCells { cells: usize, headings: usize },
    #[error("the row is over {} MiB; check a text so long by itself", ROW_BYTES >> 20)]
    Oversized,
    #[error("the check was interrupted; grade the row again")]
    Interrupted,
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
    #[error(transparent)]
    Notation(#[from] NotationError),
}

impl Row {
    /// Reads a JSON object, with Python's `NaN` and `Infinity` as null. Fails on any other text.
    pub fn from_json(text: &str) -> Result<Self, RowError> {
        let error = |error: serde_json::Error| match error.is_data() {
            true => "it is another kind of value".into(),
            false => error.to_string().replace("at line 1 column", "at column"),
        };
        let fields = serde_json::from_str(text).or_else(|fault| {
            serde_json::from_slice(&json::with_nulls(text.as_bytes())).or(Err(fault))
        });
        fields.map(Self).map_err(error).map_err(RowError::NotAnObject)
    }

    /// The fields of a broken or cut-off JSON object that come before the fault.
    pub(super) fn from_start_of_json(text: &str) -> Self {
        Self(json::first_fields(text))
    }

    /// A row of text cells, as CSV has them.
    pub fn from_cells<'a>(cells: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let quoted = |(name, text): (&str, &str)| {
            Some((name.trim().to_owned(), serde_json::value::to_raw_value(text).ok()?))
        };
        Self(cells.into_iter().filter_map(quoted).collect())
    }

    /// A field as JSON text, unless it is missing or null. Case does not matter, and dots reach
    /// into objects and arrays, as in `metadata.disks` and `choices.0.text`; `-1` is the last item.
    pub fn json(&self, name: &str) -> Option<String> {
        Some(self.value(name)?.get().to_owned())
    }

    /// A field's string, or its JSON if it is another kind of value.
    pub fn text(&self, name: &str) -> Option<String> {
        self.value(name).map(json::text)
    }

    pub(super) fn fields(&self) -> impl Iterator<Item = (&str, &RawValue)> {
        self.0.iter().map(|(name, value)| (&name[..], &**value))
    }

    pub(super) fn value(&self, name: &str) -> Option<&RawValue> {
        // Following a path builds a map of the row's names, which most lookups can do without.
        let value = match memchr::memchr2(b'.', b'[', name.as_bytes()) {
            Some(_) => self.find(name, &mut |_| ()),
            None => json::field(&self.0, name).map(|value| &**value),
        };
        value.filter(|value| value.get() != "null")
    }

    /// As [`Json::find`]; `choices[0]` is `choices.0`.
    pub(super) fn find(&self, path: &str, visit: &mut dyn FnMut(&Object)) -> Option<&RawValue> {
        let fields = self.fields().map(|(name, value)| (name.into(), value));
        let row = Json::Object(Object(fields.collect()));
        let dotted = || path.contains('[').then(|| path.replace('[', ".").replace(']', ""));
        row.find(path, visit).or_else(|| row.find(&dotted()?, visit))
    }
}
