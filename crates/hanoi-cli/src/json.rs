//! Pieces of JSON that commands share.

use std::borrow::Cow;

use anyhow::Result;
use hanoi::Move;
use hanoi::notation::Names;
use serde::Serialize;

use crate::output;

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
