//! What a program's longest output teaches about its others. One line shows no pattern, and a banner
//! such as "Moving 1 disk from A to C" looks like a move only at that size.

use std::collections::BTreeSet;

use super::spans::{Role, Span};
use crate::notation::Names;
use crate::notation::parse::{Form, Name};
use crate::read::Memory;

#[derive(Clone, Debug, Default)]
pub(super) struct Habits {
    /// The forms of its lines, and what its numbers mean.
    pub forms: Memory,
    /// The program's names for the pegs: as parsed, and as spelt in its output.
    pub names: Vec<Name>,
    pub spoken_names: Option<Names>,
    pub form: Option<Form>,
    /// See [`crate::read::Options::expects_odd_pegs`].
    pub has_odd_pegs: bool,
    /// The `shape` of each idle line: one that is never a move or a board, such as a banner.
    idle: BTreeSet<String>,
    /// What stands before the first move on its line.
    prompt: String,
}

impl Habits {
    /// Takes note of the idle lines and the prompt of a `text` that has these `spans`.
    pub fn learn_lines(&mut self, text: &str, spans: &[Span]) {
        let lines: Vec<_> = text.lines().collect();
        let shapes = |is_idle: bool| -> BTreeSet<_> {
            let own = spans
                .iter()
                .filter(|own| matches!(own.role, Role::Prose | Role::SetAside) == is_idle);
            own.filter_map(|span| Some(shape(lines.get(span.line as usize - 1)?))).collect()
        };
        let first = spans.iter().find(|span| span.role == Role::Move).map(|first| first.line);
        let lead = spans.iter().find(|span| Some(span.line) == first && span.role != Role::Move);
        self.prompt = lead.map(|lead| lead.text.clone()).unwrap_or_default();
        self.idle = &shapes(true) - &shapes(false);
    }

    /// Another output of the program, without its prompt, and with the idle lines left blank.
    pub fn bare(&self, text: &str) -> String {
        let lines = text.split_inclusive('\n').map(|line| match self.idle.contains(&shape(line)) {
            true => "\n",
            false => line.strip_prefix(&self.prompt).unwrap_or(line),
        });
        lines.collect()
    }
}

/// A line apart from its numbers, and from the "s" that a plural may add.
fn shape(line: &str) -> String {
    line.trim().chars().filter(|c| !c.is_ascii_digit() && *c != 's').collect()
}
