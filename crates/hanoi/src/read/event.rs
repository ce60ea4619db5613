//! What the reader tells whoever listens: each span of the text, in order, as what it is taken for.

use std::ops::Range;

use super::picture::Picture;
use super::text;
use super::why::Why;
use crate::notation::parse::{Disk, Name, NameError, Written};

/// A line of up to this many bytes is quoted whole; of a longer one, only the span in question.
const QUOTED_LINE_BYTES: usize = 160;

pub(crate) trait Visitor {
    fn take(&mut self, event: Event, source: Source);

    fn note(&mut self, signal: Signal);

    /// The fast path: takes a batch of moves, each worded like one of `models`, and returns how many it took.
    /// It stops at a move that it needs through `take`, such as the first illegal one.
    fn repeat(&mut self, models: &[Written], moves: &[Brief]) -> usize;

    /// Whether no further text can change the outcome.
    fn is_decided(&self) -> bool;
}

/// What a span is.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Event<'a> {
    Move(&'a Written),
    Board(&'a Picture),
    /// A further line of a board.
    Drawing,
    /// A number of moves that the text claims.
    Total(u64),
    /// Moves are left out of the list.
    Gap {
        touches: bool,
    },
    /// A tag, a fence, a header or a bracket.
    Marker,
    Prose,
    SetAside(Why),
    Unreadable,
    /// The list resumes after prose. Sent just before that `Move`, with the same span.
    Resumed,
}

/// What a text shows beside its spans. A list begins with its first move, board, gap or flaw.
pub(crate) enum Signal {
    /// This line makes the list unreadable.
    Flaw(Fault, Quote),
    ListEnd(Standing),
    /// What follows this line is marked as the answer, so no earlier list is the answer.
    Marked(Mark, u64),
    ThinkingStart,
    /// With `claim`, all the text before this point was thinking, even any before the opening tag.
    ThinkingEnd {
        claim: bool,
    },
    /// Why the text has no answer, if it turns out to have no list.
    Hint(Fault, Quote),
    /// The text as a whole has no answer.
    Refused(Fault, Quote),
    End(End),
}

/// A sign that a text breaks off.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum End {
    /// It stops in a move, in its thinking or in `moves = [`.
    Broken,
    /// Its `<answer>` is not closed. That is no sure sign, since a service may stop a reply at `</answer>`.
    OpenBlock,
    /// It ends in several words without closing punctuation.
    OpenSentence,
}

/// Whether a list that has ended may be the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    Candidate,
    /// A candidate that only prose separates from the next list, which could continue or recap it.
    Part,
    /// It is in the thinking, or comes after the marked answer.
    Aside,
}

/// How a reply marks its answer: with `<answer>`, `moves = [...]` or "final answer".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Block,
    Assignment,
    FinalAnswer,
}

/// Why a text is unreadable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    /// A line names pegs, and is no move in full.
    NoMove,
    /// A block or a `moves = [...]` holds more than the list.
    NotOnlyTheList,
    /// Bare numbers, among moves that are written otherwise.
    MoveOrBoard,
    Name(NameError),
    /// A board is not one move from the one before.
    Jump,
    /// A board lacks a disk, or has one twice or out of order.
    NoPosition,
    /// The text ends in the middle of a move, or of a strict block.
    CutOff,
    /// A gap follows the move that solves the puzzle.
    GapAtGoal,
    OpenThinking,
    SourceCode,
    EndlessLine,
    NotExact,
    /// A strict answer has a line that is not one move.
    NotOneMove,
    /// A strict text has no block, or goes on after it.
    NoFinalBlock,
    /// The text that the answer must follow is missing.
    NoMarker,
}

/// A move on the fast path: the index of its *model* (an earlier move with the same wording), and
/// its own values. A letter is stored as its place in the alphabet, from 1.
#[derive(Clone, Copy, Default)]
pub(crate) struct Brief {
    pub model: u8,
    pub disk: u8,
    pub from: u8,
    pub to: u8,
}

impl Brief {
    /// The name that `value` stands for, where the model has `name`. Words never vary.
    pub fn name(name: Name, value: u8) -> Name {
        match name {
            Name::Number(_) => Name::Number(value.into()),
            Name::OnDisk(_) => Name::OnDisk(value.into()),
            Name::Letter('a'..='z') => Name::Letter((b'a' - 1 + value).into()),
            word => word,
        }
    }

    pub fn written(self, models: &[Written]) -> Written {
        let model = models[usize::from(self.model)];
        let disk = model.disk.map(|known| match known {
            Disk::Number(_) => Disk::Number(self.disk.into()),
            Disk::Presumed(_) => Disk::Presumed(self.disk.into()),
            size => size,
        });
        let from = model.from.map(|name| Self::name(name, self.from));
        Written { disk, from, to: Self::name(model.to, self.to), ..model }
    }
}

/// Where the reader is in the whole text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cursor {
    pub offset: usize,
    pub line: u64,
    /// Something stands before it on its line.
    pub is_mid_line: bool,
}

impl Cursor {
    pub const START: Self = Self { offset: 0, line: 1, is_mid_line: false };

    /// Moves past `text`, which has `lines` line ends.
    pub(super) fn pass(&mut self, text: &[u8], lines: u64) {
        let last = text.iter().rfind(|byte| !b" \t".contains(byte));
        self.is_mid_line = last.map_or(self.is_mid_line, |last| !b"\r\n".contains(last));
        (self.offset, self.line) = (self.offset + text.len(), self.line + lines);
    }

    /// The span at `range` of the `text` that follows the cursor.
    pub fn source<'a>(&self, text: &'a [u8], range: Range<usize>, line: u64) -> Source<'a> {
        Source { line, text, start: range.start, end: range.end, offset: self.offset }
    }

    /// As `source`, but works out the line by counting line ends.
    pub(super) fn source_at<'a>(&self, text: &'a [u8], range: Range<usize>) -> Source<'a> {
        self.source(text, range.clone(), self.line + text::line_ends(&text[..range.start]))
    }
}

/// A span's place in the text.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub line: u64,
    /// The text that is in view, which token ranges index into.
    pub text: &'a [u8],
    start: usize,
    end: usize,
    offset: usize,
}

/// A line of the text, for a report to quote.
#[derive(Clone, Debug, Default)]
pub(crate) struct Quote {
    pub line: u64,
    /// Where its span begins in the text.
    pub offset: usize,
    bytes: Vec<u8>,
}

impl<'a> Source<'a> {
    /// Its byte range in the whole text.
    pub fn range(&self) -> Range<usize> {
        self.offset + self.start..self.offset + self.end
    }

    /// The same without the space around it, unless nothing is left.
    pub(super) fn trimmed(&self) -> Option<Self> {
        let start = self.end - self.bytes().trim_ascii_start().len();
        let line = self.line + text::line_ends(&self.text[self.start..start]);
        (start < self.end).then_some(Self { line, start, ..*self })
    }

    pub(super) fn bytes(&self) -> &'a [u8] {
        &self.text[self.start..self.end]
    }

    /// A quote without its text.
    pub fn place(&self) -> Quote {
        Quote { line: self.line, offset: self.range().start, bytes: Vec::new() }
    }

    /// Quotes the span's whole line, or only the span if the line is long.
    pub fn quote(&self) -> Quote {
        let near = self.start.saturating_sub(QUOTED_LINE_BYTES);
        let start = memchr::memrchr2(b'\n', b'\r', &self.text[near..self.start])
            .map_or(near, |end| near + end + 1);
        let first = |text: &'a [u8], most: usize| {
            &text[..text::first_line(&text[..text.len().min(most)]).0]
        };
        let line = first(&self.text[start..], QUOTED_LINE_BYTES + 1);
        let is_short = line.len() <= QUOTED_LINE_BYTES;
        let bytes = if is_short { line } else { first(self.bytes(), 4 * QUOTED_LINE_BYTES) };
        Quote { bytes: bytes.to_vec(), ..self.place() }
    }
}

impl Quote {
    pub fn new(text: &str, line: u64) -> Self {
        Self { line, offset: usize::MAX, bytes: text.into() }
    }

    pub fn has_text_of(&self, other: &Self) -> bool {
        self.bytes == other.bytes
    }

    pub fn text(&self) -> String {
        text::quote(&self.bytes)
    }
}
