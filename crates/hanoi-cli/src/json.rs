//! Pieces of JSON that commands share.

use std::borrow::Cow;

use anyhow::Result;
use hanoi::notation::Names;
use hanoi::{BigUint, Move};
use serde::{Serialize, Serializer, ser::Error};
use serde_json::value::RawValue;

use crate::output;

/// A JSON number with all its digits.
pub struct Integer<'a>(pub &'a BigUint);

impl Serialize for Integer<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        RawValue::from_string(self.0.to_string()).map_err(S::Error::custom)?.serialize(serializer)
    }
}

#[derive(Serialize)]
pub struct NamedMove<'a> {
    disk: usize,
    from: Cow<'a, str>,
    to: Cow<'a, str>,
}

impl<'a> NamedMove<'a> {
    pub fn new(step: Move, names: &'a Names) -> Self {
        Self { disk: step.disk, from: names.of(step.from), to: names.of(step.to) }
    }
}

pub fn print(value: &impl Serialize) -> Result<()> {
    output::print_plain(serde_json::to_string(value)? + "\n")
}
