//! What a line can hold.

use std::mem::discriminant;
use std::ops::Range;

use super::runs::Run;
use crate::Peg;
use crate::words::excerpt;

/// The most of a line that a report quotes.
const QUOTE_BYTES: usize = 160;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Item {
    Move(Written),
    /// Looks like a move, and cannot be read.
    Broken(Fault),
    /// A few symbols, which are a broken move among bare pairs and nothing elsewhere.
    Scrap,
    /// Moves are left out.
    Gap,
    /// Several disks at once, as in a heading or an outline.
    Bulk {
        is_counted: bool,
    },
    /// A number of moves, by itself or with words.
    Total {
        moves: u64,
        is_bare: bool,
    },
    Open(Tag),
    Close(Tag),
    /// `moves = [`
    Assignment,
    /// A `]` whose `[` is on an earlier line, or is an assignment's.
    ListEnd,
    /// A code fence, or a table's header.
    Divider,
    Prose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tag {
    Answer,
    Think,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    Garbled,
    UnknownName,
    /// A name such as "spare" fits both of these pegs.
    TwoPegs(Peg, Peg),
    NotExact,
    EndlessLine,
}

/// A move as it was written, which may name what does not exist.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Written {
    pub disk: Option<u32>,
    pub from: Option<Place>,
    pub to: Place,
    pub label: Label,
    pub family: Family,
    /// It may only be talk about a move, so it needs other moves around it to count.
    pub is_doubtful: bool,
    /// Its places are what lies under the disk, so a peg stands for an empty one.
    pub names_supports: bool,
    /// The same for moves that are worded alike.
    pub shape: u32,
    /// Its bytes in the line.
    pub span: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Number(u32),
    Letter(Peg),
    Named(Peg),
    /// A letter or number that is not among the given names.
    Unnamed,
    /// Wherever this disk is, as in PDDL.
    OnDisk(u32),
}

/// A number before a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Label {
    None,
    Step(u64),
    /// The step or the disk.
    Unsure(u64),
    /// The same, or else a 1 on every line that means nothing: `1.` or `Move 1 disk`.
    Loose {
        number: u64,
        is_count: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    Sentence,
    Fields,
    Table,
    Pddl,
    Pattern,
    /// So many values in brackets.
    Tuple(u8),
    /// So many values and nothing else.
    Bare(u8),
}

impl Item {
    /// Whether it ends any list before it.
    pub fn divides(&self) -> bool {
        matches!(self, Self::Open(_) | Self::Close(_) | Self::Assignment | Self::Divider)
    }

    pub fn span(&self) -> Option<&Range<usize>> {
        match self {
            Self::Move(written) => Some(&written.span),
            _ => None,
        }
    }
}

impl Written {
    pub fn new(family: Family, from: Option<Place>, to: Place, span: Range<usize>) -> Self {
        let shape = match family {
            Family::Tuple(values) => values.into(),
            Family::Bare(values) => 8 + u32::from(values),
            _ => 0,
        };
        Self {
            disk: None,
            from,
            to,
            label: Label::None,
            family,
            is_doubtful: false,
            names_supports: family == Family::Pddl,
            shape,
            span,
        }
    }

    /// Whether the two say the same move in different ways, as a heading and its line do.
    pub fn restates(&self, other: &Self) -> bool {
        let agree = |one: Option<_>, other| one.zip(other).is_none_or(|(one, other)| one == other);
        let is_same = self.to == other.to
            && agree(self.from, other.from)
            && self.disk.zip(other.disk).is_none_or(|(one, other)| one == other);
        let is_triple = |written: &Self| written.values().is_some_and(|values| values > 2);
        let is_other_way = self.is_doubtful
            || (other.is_doubtful && other.disk.is_some() && other.from.is_some())
            || is_triple(self) != is_triple(other);
        is_same && is_other_way && self.shape != other.shape
    }

    /// Whether the two differ only in their numbers and letters.
    pub fn is_like(&self, other: &Self) -> bool {
        let kinds = |written: &Self| {
            let places = (written.from.as_ref().map(discriminant), discriminant(&written.to));
            (written.shape, written.family, written.is_doubtful, written.disk.is_some(), places)
        };
        kinds(self) == kinds(other)
    }

    /// How many values it has, if it has no words.
    pub fn values(&self) -> Option<u8> {
        match self.family {
            Family::Tuple(values) | Family::Bare(values) => Some(values),
            _ => None,
        }
    }

    /// Whether it is numbers alone, as a row of a board is too.
    pub fn is_numeric(&self) -> bool {
        matches!((self.family, self.to), (Family::Tuple(_) | Family::Bare(_), Place::Number(_)))
    }
}

impl Label {
    pub fn number(self) -> Option<u64> {
        match self {
            Self::None => None,
            Self::Step(number) | Self::Unsure(number) | Self::Loose { number, .. } => Some(number),
        }
    }

    pub fn with_number(self, number: u64) -> Self {
        match self {
            Self::None => Self::None,
            Self::Step(_) => Self::Step(number),
            Self::Unsure(_) => Self::Unsure(number),
            Self::Loose { is_count, .. } => Self::Loose { number, is_count },
        }
    }
}

/// The line that an item stands on.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub line: u64,
    pub text: &'a [u8],
}

impl Source<'_> {
    /// The line, or the part of a long one at `span`.
    fn part(&self, span: Option<&Range<usize>>) -> &[u8] {
        let part = span
            .filter(|_| self.text.len() > QUOTE_BYTES)
            .and_then(|span| self.text.get(span.clone()));
        part.unwrap_or(self.text)
    }

    /// The same, fit to print.
    pub fn quote(&self, span: Option<&Range<usize>>) -> String {
        let text = self.part(span);
        let text = String::from_utf8_lossy(&text[..text.len().min(8 * QUOTE_BYTES)]);
        excerpt(super::token::without_colour(&text).trim(), QUOTE_BYTES)
    }
}

/// Something that is kept for later, with the text that a report would quote.
#[derive(Clone)]
pub(crate) struct Held<T> {
    pub value: T,
    line: u64,
    text: Vec<u8>,
}

impl<T> Held<T> {
    pub fn new(value: T, span: Option<&Range<usize>>, source: Source) -> Self {
        let text = source.part(span);
        Self { value, line: source.line, text: text[..text.len().min(QUOTE_BYTES)].to_vec() }
    }

    pub fn source(&self) -> Source<'_> {
        Source { line: self.line, text: &self.text }
    }
}

pub(crate) trait Sink {
    fn take(&mut self, item: &Item, source: Source);

    /// Takes as many of the moves as need no thought, and says how many. The rest come one by one.
    fn take_run(&mut self, run: &Run) -> usize;
}
