use std::ops::Range;

use super::habits::Habits;
use super::report::Report;
use super::setup::{Setup, Style};
use super::tally::{Outcome, Tally};
use crate::lesson::Printed;
use crate::notation::{Format, Layout};
use crate::read::{self, Cursor, Event, Fault, Memory, Options, Pattern, Reader, Visitor};

/// A check in progress.
pub struct Reading<'a> {
    setup: &'a Setup,
    options: Options,
    /// What the reader knows from other texts.
    memory: Memory,
    /// `None` until the text that the answer follows has come.
    check: Option<(Reader, Tally<'a>)>,
    /// Where that text was last seen.
    marker: Range<usize>,
    /// The last bytes, in which it may have begun, and their place.
    tail: (Vec<u8>, Cursor),
    is_empty: bool,
}

impl<'a> Reading<'a> {
    pub(super) fn new(setup: &'a Setup, options: Options, memory: Memory) -> Self {
        let tail = (Vec::new(), Cursor::START);
        let mut reading =
            Self { setup, options, memory, check: None, marker: 0..0, tail, is_empty: true };
        if setup.answer_after.is_none() {
            reading.begin(Cursor::START);
        }
        reading
    }

    pub(super) fn annotate(setup: &'a Setup, text: &str) -> Report {
        Self::whole(setup, text, &Habits::default(), true).0.report
    }

    /// Adds to `habits` what one output of a program teaches.
    pub(super) fn learn(setup: &'a Setup, text: &str, habits: Habits) -> Habits {
        match Self::whole(setup, text, &habits, true) {
            (
                Outcome { report: Report { spans: Some(spans), .. }, list: Some(list), .. },
                memory,
            ) => habits.with(memory, &list, text, &spans, &setup.options()),
            _ => habits,
        }
    }

    /// The report on one output of a program, and all its moves if each was understood.
    pub(super) fn with_habits(
        setup: &'a Setup,
        text: &str,
        habits: &Habits,
        with_spans: bool,
    ) -> (Report, Option<Vec<Printed>>) {
        let (Outcome { report, list, is_blank, .. }, _) =
            Self::whole(setup, text, habits, with_spans);
        let moves = list.map_or(is_blank.then(Vec::new), |list| Some(list.transcribed()?.to_vec()));
        (report, moves)
    }

    fn whole(setup: &'a Setup, text: &str, habits: &Habits, with_spans: bool) -> (Outcome, Memory) {
        let options = Options {
            reads_each_move: with_spans,
            seen_names: habits.names.clone(),
            seen_form: habits.form,
            expects_odd_pegs: habits.has_odd_pegs,
            ..setup.options()
        };
        let mut reading = Self::new(setup, options, habits.forms.clone());
        reading.feed(text.as_bytes());
        let marker =
            if reading.check.is_some() { reading.marker.clone() } else { text.len()..text.len() };
        let (mut outcome, memory) = reading.outcome();
        let spans = outcome.spans.take();
        outcome.report.spans =
            spans.map(|spans| spans.finish(text, marker, outcome.report.list, outcome.flaw));
        (outcome, memory)
    }

    fn begin(&mut self, cursor: Cursor) {
        let Setup { style, is_strict, names, puzzle, .. } = self.setup;
        let reader = match (style, &self.options.template) {
            (Style::Exact(layout), _) if !is_strict => Reader::exact(layout.clone(), cursor),
            _ if !is_strict => Reader::tolerant(self.memory.clone(), cursor),
            (_, Some(template)) => Reader::strict(template.clone(), cursor),
            (Style::Exact(layout), _) => Reader::strict(Pattern::of_format(layout), cursor),
            _ => {
                let layout = Layout::new(&Format::Text, names, puzzle.rules())
                    .expect("any names suit plain text");
                Reader::strict(Pattern::of_format(&layout), cursor)
            }
        };
        self.check = Some((reader, Tally::new(self.setup, self.options.clone())));
    }

    /// Reads the next bytes of UTF-8, which may end anywhere. Invalid bytes count as spaces.
    pub fn feed(&mut self, mut bytes: &[u8]) {
        self.is_empty = self.is_empty && bytes.trim_ascii_start().is_empty();
        if let Some(marker) = &self.setup.answer_after {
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
            // A line end of two bytes is not parted.
            let mut kept = seen.len().saturating_sub(marker.len());
            kept -= usize::from(seen[..kept].ends_with(b"\r") && seen[kept..].starts_with(b"\n"));
            cursor = after(cursor, kept);
            self.tail = (seen.split_off(kept), cursor);
        }
        if let Some((reader, tally)) = &mut self.check {
            reader.feed(bytes, &self.options, tally);
        }
    }

    /// Whether the rest of the text need not be read.
    pub fn is_decided(&self) -> bool {
        self.setup.answer_after.is_none()
            && self.check.as_ref().is_some_and(|(_, tally)| tally.is_decided())
    }

    /// The report on all that was fed.
    pub fn finish(self) -> Report {
        self.outcome().0.report
    }

    fn outcome(self) -> (Outcome, Memory) {
        let (tally, memory) = match self.check {
            Some((reader, mut tally)) => {
                let memory = reader.finish(&self.options, &mut tally);
                (tally, memory)
            }
            None => {
                let mut tally = Tally::new(self.setup, self.options);
                let marker = self.setup.answer_after.as_deref().unwrap_or_default();
                let source = Cursor::START.source(marker.as_bytes(), 0..marker.len(), 1);
                tally.take(Event::Refused(Fault::NoMarker), source);
                (tally, self.memory)
            }
        };
        let mut outcome = tally.finish();
        outcome.report.empty = self.is_empty;
        (outcome, memory)
    }
}
