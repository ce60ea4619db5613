use std::collections::BTreeMap;
use std::fmt;

use serde::Deserializer;
use serde::de::Visitor;
use serde_json::value::RawValue;

use crate::PuzzleError;
use crate::notation::NotationError;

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
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
    #[error(transparent)]
    Notation(#[from] NotationError),
}

impl Row {
    /// Reads a JSON object. Fails on any other text.
    pub fn from_json(text: &str) -> Result<Self, RowError> {
        let error = |error: serde_json::Error| match error.is_data() {
            true => "it is another kind of value".into(),
            false => error.to_string().replace("at line 1 column", "at column"),
        };
        serde_json::from_str(text).map(Self).map_err(error).map_err(RowError::NotAnObject)
    }

    /// A row of text cells, as CSV has them.
    pub fn from_cells<'a>(cells: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let quoted = |(name, text): (&str, &str)| {
            Some((name.to_owned(), serde_json::value::to_raw_value(text).ok()?))
        };
        Self(cells.into_iter().filter_map(quoted).collect())
    }

    /// A field as JSON text, unless it is missing or null. Case does not matter, and dots reach
    /// into objects, as in `metadata.disks`.
    pub fn json(&self, name: &str) -> Option<String> {
        let alike = || {
            self.0
                .iter()
                .find(|(known, _)| known.trim().eq_ignore_ascii_case(name))
                .map(|(_, value)| value)
        };
        let Some(value) = self.0.get(name).or_else(alike) else {
            let (outer, inner) = name.split_once('.')?;
            return Self::from_json(self.0.get(outer)?.get()).ok()?.json(inner);
        };
        (value.get() != "null").then(|| value.get().to_owned())
    }

    /// A field's string, or its JSON if it is another kind of value.
    pub fn text(&self, name: &str) -> Option<String> {
        let json = self.json(name)?;
        let string = json
            .starts_with('"')
            .then(|| serde_json::Deserializer::from_str(&json).deserialize_bytes(Lossy).ok());
        string.flatten().or(Some(json))
    }
}

/// Takes a string even if it was cut off in the middle of a character.
struct Lossy;

impl Visitor<'_> for Lossy {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<String, E> {
        Ok(String::from_utf8_lossy(bytes).into_owned())
    }
}
