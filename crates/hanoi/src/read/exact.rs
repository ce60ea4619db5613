//! The exact reader: one of the formats that `solve` writes, and nothing else.

use super::event::{Cursor, Event, Fault, Quote, Signal, Visitor};
use super::text;
use crate::notation::parse::{Pattern, Written};
use crate::notation::{Format, Layout};

/// How many bytes must be in view before a move is matched, so that it is never cut in half.
const MOVE_BYTES: usize = 16 << 10;

pub(super) struct Exact {
    layout: Layout,
    pattern: Pattern,
    /// How many moves have been read; `None` before the header.
    moves: Option<u64>,
    /// The number of moves that the first line of the `pairs` format announces.
    promised: Option<u64>,
}

impl Exact {
    pub fn new(layout: Layout) -> Self {
        Self { pattern: Pattern::of_format(&layout), layout, moves: None, promised: None }
    }

    pub fn read(
        &mut self,
        text: &[u8],
        is_last: bool,
        cursor: &mut Cursor,
        out: &mut dyn Visitor,
    ) -> usize {
        let lacks_line_end = is_last && !text.is_empty() && !text.ends_with(b"\n");
        let ended = if lacks_line_end { &[text, b"\n"].concat() } else { text };
        let mut rest = ended;
        while (is_last || rest.len() > MOVE_BYTES) && !out.is_decided() {
            let mut after = rest;
            let footer = self.layout.footer(self.moves == Some(0));
            let is_footer = is_last
                && self.moves.is_some()
                && self.pattern.literal(footer, &mut after).is_some()
                && after.is_empty();
            let found = if is_footer { Some(None) } else { self.next(rest, &mut after) };
            let Some(found) = found else {
                // A blank line is quoted as such.
                let parts = rest.iter().take(3).take_while(|byte| b",\r\n".contains(byte));
                let start = if *self.layout.format() == Format::Json { parts.count() } else { 0 };
                let line =
                    cursor.source_at(rest, start..start + text::first_line(&rest[start..]).0);
                out.note(Signal::Flaw(Fault::NotExact, line.quote()));
                break;
            };
            let used = &rest[..rest.len() - after.len()];
            let source =
                cursor.source_at(rest, used.len() - used.trim_ascii_start().len()..used.len());
            out.take(found.as_ref().map_or(Event::Marker, Event::Move), source);
            cursor.pass(used, text::line_ends(used));
            rest = after;
            if is_footer {
                if let Some(promised) = self.promised.filter(|&own| Some(own) != self.moves) {
                    out.note(Signal::Flaw(Fault::NotExact, Quote::new(&promised.to_string(), 1)));
                }
                break;
            }
        }
        text.len().min(ended.len() - rest.len())
    }

    /// The header or the next move, and what comes `after` it. `None` if the text has neither.
    fn next<'a>(&mut self, text: &'a [u8], after: &mut &'a [u8]) -> Option<Option<Written>> {
        *after = text;
        let Some(moves) = &mut self.moves else {
            if *self.layout.format() == Format::Pairs {
                self.promised =
                    String::from_utf8_lossy(&text[..text::first_line(text).0]).parse().ok();
            }
            self.moves = Some(0);
            return self
                .pattern
                .literal(&self.layout.header(&self.promised.unwrap_or_default().into()), after)
                .map(|()| None);
        };
        self.pattern.literal(if *moves == 0 { "" } else { self.layout.separator() }, after)?;
        let (found, length) = self.pattern.at(after, |at| at)?;
        (*moves, *after) = (*moves + 1, &after[length..]);
        Some(Some(found.written))
    }
}
