//! A line, and what each part of it is taken for.

use std::ops::Range;

use super::picture::Picture;
use super::why::Why;
use crate::notation::parse::{Found, Token, Written};

pub(super) struct Line {
    /// Its bytes, without the space around them.
    pub range: Range<usize>,
    /// From 1.
    pub number: u64,
    pub tokens: Vec<Token>,
    /// At least one. Each runs to where the next begins.
    pub spans: Vec<Span>,
}

#[derive(Clone, Debug)]
pub(super) struct Span {
    pub start: usize,
    pub what: What,
}

/// What a span (a part of a line) is taken for.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum What {
    Move(Found),
    Board(Picture),
    /// A board that cannot be compared, or a further line of a board or a move.
    Drawing,
    /// Moves are left out.
    Gap,
    /// Only brackets or a ruled line, such as `[` or `-----`.
    Frame,
    /// A table's header.
    Header,
    /// What a program prints beside each move, such as `Press Enter`.
    Routine,
    SetAside(Why),
    /// It begins as a move, and goes on as something else: `A -> B or C`.
    Spoilt,
    /// Nothing has read it.
    Unread,
}

impl Span {
    pub fn found(&self) -> Option<&Found> {
        if let What::Move(found) = &self.what { Some(found) } else { None }
    }
}

impl Line {
    pub fn moves(&self) -> impl Iterator<Item = &Written> + Clone {
        self.spans.iter().filter_map(|span| Some(&span.found()?.written))
    }

    pub fn has_move(&self) -> bool {
        self.moves().next().is_some()
    }

    /// What it begins with.
    pub fn what(&self) -> &What {
        &self.spans[0].what
    }

    pub fn is_unread(&self) -> bool {
        matches!(&self.spans[..], [Span { what: What::Unread | What::Spoilt, .. }])
    }

    /// Takes the whole line for one thing.
    pub fn settle(&mut self, what: What) {
        self.spans = vec![Span { start: self.range.start, what }];
    }

    /// The tokens of the span at `index`.
    pub fn tokens_of(&self, index: usize) -> &[Token] {
        let before =
            |span: &Span| self.tokens.partition_point(|token| token.range.start < span.start);
        &self.tokens[before(&self.spans[index])
            ..self.spans.get(index + 1).map_or(self.tokens.len(), before)]
    }
}

/// The first move of each line that has one, with the line's index.
pub(super) fn first_moves(lines: &[Line]) -> Vec<(usize, Written)> {
    lines.iter().enumerate().filter_map(|(at, line)| Some((at, *line.moves().next()?))).collect()
}
