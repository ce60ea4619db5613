use std::ops::Range;

use super::listener::{Listener, Outcome};
use super::report::Report;
use super::setup::{Setup, Style};
use crate::read::{self, Cursor, Depth, Fault, Memory, Options, Quote, Reader, Signal, Visitor};

/// A check in progress.
pub struct Reading<'a> {
    setup: &'a Setup,
    options: Options,
    /// `None` until the marker given to `Checker::answer_after`, if any, has been seen.
    check: Option<(Reader, Listener<'a>)>,
    /// The byte range of that marker's last occurrence.
    marker: Range<usize>,
    /// The last bytes fed and where they start, in case the marker is split between two feeds.
    tail: (Vec<u8>, Cursor),
    is_empty: bool,
}

impl<'a> Reading<'a> {
    pub(super) fn new(setup: &'a Setup, options: Options) -> Self {
        let tail = (Vec::new(), Cursor::START);
        let mut reading = Self { setup, options, check: None, marker: 0..0, tail, is_empty: true };
        setup.writing.answer_after.is_none().then(|| reading.begin(Cursor::START));
        reading
    }

    /// Checks a whole text at once. Also returns what the reader learnt of its wording.
    pub(super) fn whole(setup: &'a Setup, text: &str, with_spans: bool) -> (Outcome, Memory) {
        let mut options = setup.options();
        options.depth = if with_spans { Depth::EachMove } else { options.depth };
        let mut reading = Self::new(setup, options);
        reading.feed(text.as_bytes());
        let marker =
            reading.check.as_ref().map_or(text.len()..text.len(), |_| reading.marker.clone());
        let (mut outcome, memory) = reading.outcome();
        let (spans, list) = (outcome.spans.take(), outcome.list.as_ref().map(|(_, place)| *place));
        outcome.report.spans = spans.map(|spans| spans.finish(text, marker, list, outcome.flaw));
        (outcome, memory)
    }

    fn begin(&mut self, cursor: Cursor) {
        let layout = match &self.setup.writing.style {
            Style::Exact(layout) if !self.setup.writing.is_strict => Some(layout.clone()),
            _ => None,
        };
        let reader = Reader::new(layout, self.setup.habits().forms.clone(), cursor);
        self.check = Some((reader, Listener::new(self.setup, self.options.depth)));
    }

    /// Reads the next bytes of UTF-8, which may end anywhere. Invalid bytes count as spaces.
    pub fn feed(&mut self, mut bytes: &[u8]) {
        self.is_empty = self.is_empty && bytes.trim_ascii_start().is_empty();
        if let Some(marker) = &self.setup.writing.answer_after {
            let (mut seen, mut cursor) = (std::mem::take(&mut self.tail.0), self.tail.1);
            seen.extend_from_slice(bytes);
            let after = |cursor: Cursor, length: usize| Cursor {
                offset: cursor.offset + length,
                line: cursor.line + read::line_ends(&seen[..length]),
                ..cursor
            };
            let found =
                memchr::memmem::rfind(&seen, marker.as_bytes()).map(|start| start + marker.len());
            if let Some(end) = found.filter(|&end| cursor.offset + end > self.marker.end) {
                self.marker = cursor.offset + end - marker.len()..cursor.offset + end;
                self.begin(after(cursor, end));
                bytes = &bytes[bytes.len() - (seen.len() - end)..];
            }
            // Do not split a CRLF, which would then count as two line ends.
            let mut kept = seen.len().saturating_sub(marker.len());
            kept -= usize::from(seen[..kept].ends_with(b"\r") && seen[kept..].starts_with(b"\n"));
            cursor = after(cursor, kept);
            self.tail = (seen.split_off(kept), cursor);
        }
        if let Some((reader, listener)) = &mut self.check {
            reader.feed(bytes, &self.options, listener);
        }
    }

    /// Whether the rest of the text need not be read.
    pub fn is_decided(&self) -> bool {
        self.setup.writing.answer_after.is_none()
            && self.check.as_ref().is_some_and(|(_, listener)| listener.is_decided())
    }

    /// The report on all that was fed.
    pub fn finish(self) -> Report {
        self.outcome().0.report
    }

    fn outcome(self) -> (Outcome, Memory) {
        let (listener, memory) = match self.check {
            Some((reader, mut listener)) => {
                let memory = reader.finish(&self.options, &mut listener);
                (listener, memory)
            }
            None => {
                let mut listener = Listener::new(self.setup, self.options.depth);
                let marker = self.setup.writing.answer_after.as_deref().unwrap_or_default();
                listener.note(Signal::Refused(Fault::NoMarker, Quote::new(marker, 1)));
                (listener, Memory::default())
            }
        };
        let mut outcome = listener.finish();
        outcome.report.empty = self.is_empty;
        (outcome, memory)
    }
}
