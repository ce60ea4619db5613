//! Reads one of the formats that `solve` writes, and nothing else.

use num_bigint::BigUint;

use super::item::{Fault, Item, Place, Sink, Source};
use super::pattern::{Match, match_at};
use crate::notation::Format;
use crate::notation::layout::Layout;
use crate::{MAX_PEGS, Peg};

/// More than any move takes, so that one is never matched against half its text.
const LOOKAHEAD: usize = 16 << 10;

pub(crate) struct ExactReader {
    layout: Layout,
    /// Text that has not been matched, with `\n` for every line end.
    text: Vec<u8>,
    line: u64,
    moves: u64,
    /// The first line of `pairs`.
    promised: Option<u64>,
    state: State,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Header,
    Moves,
    Failed,
}

impl ExactReader {
    pub fn new(layout: Layout) -> Self {
        Self { layout, text: Vec::new(), line: 1, moves: 0, promised: None, state: State::Header }
    }

    pub fn has_stopped(&self) -> bool {
        self.state == State::Failed
    }

    pub fn feed(&mut self, bytes: &[u8], sink: &mut impl Sink) {
        for chunk in bytes.chunks(4 * LOOKAHEAD) {
            if self.has_stopped() {
                return;
            }
            for &byte in chunk {
                self.text.pop_if(|last| *last == b'\r' && byte == b'\n');
                self.text.push(byte);
            }
            self.read(LOOKAHEAD, sink);
        }
    }

    pub fn finish(&mut self, sink: &mut impl Sink) {
        if !self.text.is_empty() && !self.text.ends_with(b"\n") {
            self.text.push(b'\n');
        }
        self.read(0, sink);
        let is_miscounted = self.promised.is_some_and(|promised| promised != self.moves);
        if self.state == State::Header && !self.layout.header(&BigUint::ZERO).is_empty() {
            self.fail(0, sink);
        } else if self.state == State::Moves && is_miscounted {
            let text = self.promised.unwrap_or_default().to_string();
            sink.take(&Item::Broken(Fault::NotExact), Source { line: 1, text: text.as_bytes() });
        } else if self.state == State::Moves
            && self.text != self.layout.footer(self.moves == 0).as_bytes()
        {
            self.fail(0, sink);
        }
    }

    /// Matches moves until only `keep` bytes are left.
    fn read(&mut self, keep: usize, sink: &mut impl Sink) {
        let mut at = 0;
        if self.state == State::Header && self.text.len() > keep {
            if *self.layout.format() == Format::Pairs {
                let count = self.text.split(|&byte| byte == b'\n').next().unwrap_or_default();
                self.promised = String::from_utf8_lossy(count).parse().ok();
            }
            let header = self.layout.header(&self.promised.unwrap_or_default().into());
            if !self.text.starts_with(header.as_bytes()) {
                return self.fail(0, sink);
            }
            (at, self.state) = (header.len(), State::Moves);
            self.line += header.matches('\n').count() as u64;
        }
        while self.state == State::Moves && self.text.len() - at > keep {
            let separator = if self.moves == 0 { "" } else { self.layout.separator() };
            let start =
                self.text[at..].starts_with(separator.as_bytes()).then_some(at + separator.len());
            let Some(Match { written, .. }) = start.and_then(|start| self.match_move(start)) else {
                if keep == 0 && &self.text[at..] == self.layout.footer(self.moves == 0).as_bytes() {
                    break;
                }
                return self.fail(start.unwrap_or(at), sink);
            };
            let text = &self.text[written.span.clone()];
            let line = self.line + u64::from(text.starts_with(b"\n"));
            self.line += text.iter().filter(|&&byte| byte == b'\n').count() as u64;
            (at, self.moves) = (written.span.end, self.moves + 1);
            sink.take(&Item::Move(written), Source { line, text });
        }
        self.text.drain(..at);
    }

    fn match_move(&self, start: usize) -> Option<Match> {
        let peg_at = |text: &[u8]| {
            let names = self.layout.peg_texts().iter().zip(Peg::first(MAX_PEGS));
            let (name, peg) = names
                .filter(|(name, _)| text.starts_with(name.as_bytes()))
                .max_by_key(|(name, _)| name.len())?;
            Some((Place::Named(peg), name.len()))
        };
        let found = match_at(self.layout.parts(), &self.text, start, true, &peg_at)?;
        found
            .via
            .is_none_or(|via| via != found.written.to && Some(via) != found.written.from)
            .then_some(found)
    }

    fn fail(&mut self, at: usize, sink: &mut impl Sink) {
        let rest = &self.text[at..];
        let skipped = usize::from(rest.starts_with(b"\n") && *self.layout.format() == Format::Json);
        let text = rest[skipped..].split(|&byte| byte == b'\n').next().unwrap_or_default();
        sink.take(
            &Item::Broken(Fault::NotExact),
            Source { line: self.line + skipped as u64, text },
        );
        self.state = State::Failed;
    }
}
