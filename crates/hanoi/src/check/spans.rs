//! What each part of a text was taken for.

use std::collections::HashSet;
use std::ops::Range;

use serde::Serialize;

use crate::Position;
use crate::read::{self, Event, Why};

/// A part of a line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Span {
    /// Its line, from 1.
    pub line: u64,
    /// What it was taken for.
    pub role: Role,
    /// Why, if it was set aside.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why: Option<Why>,
    /// Its text, without the space around it.
    pub text: String,
    /// If it is a move of any list: that list's place in the text and its own in the list, from 1.
    /// A board in a list of boards alone stands for the move that led to it.
    #[serde(skip)]
    pub place: Option<(usize, u64)>,
}

/// What a [`Span`] was taken for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// A move of the answer.
    Move,
    /// A board, or a line of one.
    Board,
    /// A number of moves.
    Total,
    /// A gap: text that says moves are left out, such as `...`.
    Gap,
    /// A tag, a code fence, a header or a bracket.
    Marker,
    /// A part of a model's thinking.
    Thinking,
    /// Anything that does not look like a move.
    Prose,
    /// It looks like a move, and was not played.
    SetAside,
    /// It cannot be read, or comes after reading stopped.
    Unreadable,
}

impl Role {
    /// Its name in JSON, such as `set_aside`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Move => "move",
            Self::Board => "board",
            Self::Total => "total",
            Self::Gap => "gap",
            Self::Marker => "marker",
            Self::Thinking => "thinking",
            Self::Prose => "prose",
            Self::SetAside => "set_aside",
            Self::Unreadable => "unreadable",
        }
    }
}

impl Serialize for Role {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.as_str().serialize(serializer)
    }
}

struct Mark {
    range: Range<usize>,
    role: Role,
    why: Option<Why>,
    /// As in a [`Span`].
    place: Option<(usize, u64)>,
    is_board: bool,
}

impl Mark {
    fn plain(range: Range<usize>, role: Role) -> Self {
        Self { range, role, why: None, place: None, is_board: false }
    }
}

/// Collects the spans. A role can change later, when a list turns out not to be the answer.
#[derive(Default)]
pub(super) struct Spans {
    marks: Vec<Mark>,
    /// How many of the first `marks` are already known to be thinking, or its tags.
    thought: usize,
    /// The latest move's list, and its number in that list, both from 1.
    latest: (usize, u64),
    /// The latest board's list, how often that list's boards have changed, and its position.
    board: (usize, u64, Option<Position>),
}

impl Spans {
    pub fn add(&mut self, event: Event, range: Range<usize>, list: usize, is_thinking: bool) {
        let (role, why) = match event {
            Event::Move(_) => (Role::Move, None),
            Event::Board(_) | Event::Drawing => (Role::Board, None),
            Event::Total(_) => (Role::Total, None),
            Event::Gap { .. } => (Role::Gap, None),
            Event::Marker => (Role::Marker, None),
            Event::Prose => (Role::Prose, None),
            Event::SetAside(why) => (Role::SetAside, Some(why)),
            Event::Unreadable => (Role::Unreadable, None),
            Event::Resumed => return,
        };
        let (role, why) = if is_thinking { (Role::Thinking, None) } else { (role, why) };
        let is_board = matches!(event, Event::Board(_) | Event::Drawing);
        let place = match event {
            Event::Move(_) => {
                self.latest = (list, if self.latest.0 == list { self.latest.1 + 1 } else { 1 });
                Some(self.latest)
            }
            _ => (is_board && self.board.0 == list).then_some((list, self.board.1)),
        };
        self.marks.push(Mark { range, role, why, place, is_board });
    }

    /// Takes note of the position on a board of this list, ahead of the board's span.
    pub fn see_board(&mut self, position: Position, start: &Position, list: usize) {
        if self.board.0 != list {
            self.board = (list, 0, Some(start.smallest(position.disks())));
        }
        self.board.1 += u64::from(self.board.2.as_ref() != Some(&position));
        self.board.2 = Some(position);
    }

    /// Marks the latest span as the thinking's closing tag and, if `claim`, all before it as thinking.
    pub fn end_thinking(&mut self, claim: bool) {
        let end = self.marks.len() - 1;
        self.marks[end].role = Role::Marker;
        self.marks[if claim { self.thought } else { end }..end]
            .iter_mut()
            .for_each(|mark| (mark.role, mark.why) = (Role::Thinking, None));
        claim.then(|| self.thought = end + 1);
    }

    /// The spans of `text`. `answer` is the number of the list that was judged, and `flaw` the byte
    /// offset of what made it unreadable. Only the text after `marker` was read.
    pub fn finish(
        self,
        text: &str,
        marker: Range<usize>,
        answer: Option<usize>,
        flaw: Option<usize>,
    ) -> Vec<Span> {
        let unread =
            self.marks.last().map_or(marker.end, |last| last.range.end).min(text.len())..text.len();
        let moves = self.marks.iter().filter(|mark| !mark.is_board);
        let written: HashSet<_> = moves.filter_map(|mark| Some(mark.place?.0)).collect();
        let marks = self.marks.into_iter().map(|mut mark| {
            mark.place.take_if(|(list, _)| mark.is_board && written.contains(list));
            let (role, why) = match (mark.role, mark.place) {
                _ if flaw == Some(mark.range.start) && !mark.range.is_empty() => {
                    (Role::Unreadable, None)
                }
                // Also in the thinking, where a user may have picked a list.
                (_, Some((list, _))) if answer == Some(list) => {
                    (if mark.is_board { Role::Board } else { Role::Move }, None)
                }
                (Role::Move, _) => (Role::SetAside, Some(Why::OtherList)),
                _ => (mark.role, mark.why),
            };
            Mark { role, why, ..mark }
        });
        let before = [Mark::plain(0..marker.start, Role::Prose), Mark::plain(marker, Role::Marker)];
        let (mut spans, mut line, mut counted) = (Vec::new(), 1, 0);
        for Mark { range, role, why, place, .. } in
            before.into_iter().chain(marks).chain([Mark::plain(unread, Role::Unreadable)])
        {
            let whole =
                &text[text.floor_char_boundary(range.start)..text.floor_char_boundary(range.end)];
            for part in whole.split(['\r', '\n']).map(str::trim).filter(|part| !part.is_empty()) {
                let start = part.as_ptr().addr() - text.as_ptr().addr();
                (line, counted) =
                    (line + read::line_ends(&text.as_bytes()[counted.min(start)..start]), start);
                spans.push(Span { line, role, why, text: part.into(), place });
            }
        }
        spans
    }
}
