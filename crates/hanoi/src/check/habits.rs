//! What a program's longest output teaches about its others. One line shows no pattern, and a banner
//! such as "Moving 1 disk from A to C" looks like a move only at that size.

use std::collections::HashSet;

use super::list::List;
use super::spans::{Role, Span};
use crate::notation::Names;
use crate::read::{self, Form, Name, Options};

/// So many moves are searched for the way that the pegs are spelt.
const SPELLING_MOVES: usize = 64;

#[derive(Clone, Default)]
pub(super) struct Habits {
    /// The forms of its lines, and what its numbers mean.
    pub forms: read::Memory,
    /// What it calls the pegs.
    pub names: Vec<Name>,
    /// The same, as it spells them.
    pub spoken_names: Option<Names>,
    pub form: Option<Form>,
    /// See [`read::Options::expects_odd_pegs`].
    pub has_odd_pegs: bool,
    /// The shapes of the lines that are never a move or a board.
    idle: HashSet<String>,
    /// What stands before the first move on its line.
    prompt: String,
}

impl Habits {
    /// Before any output has been read.
    pub fn new(has_odd_pegs: bool) -> Self {
        Self { has_odd_pegs, ..Self::default() }
    }

    /// Adds what a `text` shows, which has this `list` and these `spans`.
    pub fn with(
        self,
        forms: read::Memory,
        list: &List,
        text: &str,
        spans: &[Span],
        options: &Options,
    ) -> Self {
        let moves = || list.opening_moves().map(|(written, _)| written);
        let lines: Vec<_> = text.lines().collect();
        let shapes = |is_idle: bool| {
            let own = spans
                .iter()
                .filter(|span| matches!(span.role, Role::Prose | Role::SetAside) == is_idle);
            own.filter_map(|span| Some(shape(lines.get(span.line as usize - 1)?)))
                .collect::<HashSet<_>>()
        };
        let first = spans.iter().find(|span| span.role == Role::Move);
        let prompt = first.and_then(|first| {
            let lead = spans.iter().find(|span| span.line == first.line)?;
            (lead.role == Role::Prose).then(|| lead.text.clone())
        });
        let names = read::names(moves());
        let samples = spans.iter().filter(|span| span.role == Role::Move).take(SPELLING_MOVES);
        let samples: Vec<_> = samples.map(|span| &span.text[..]).collect();
        let play = list.play.as_ref().filter(|_| options.names.is_empty());
        Self {
            forms,
            spoken_names: play
                .and_then(|play| play.numbering.spelt(&names, &samples.join(" "), options)),
            names,
            form: moves()
                .last()
                .map(|written| written.form)
                .or(list.is_boards().then_some(Form::Boards)),
            idle: &shapes(true) - &shapes(false),
            prompt: prompt.unwrap_or_default(),
            ..self
        }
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
