//! Reads a text window by window, with the fast path between them.
//!
//! The text counts as a program's output until a marker shows that it is a model's reply. What is
//! read never depends on how the text was split into pieces, or on whether the moves are legal.

use super::answer::ending::{Ending, breaks_in_a_move};
use super::answer::markers::{self, Marker};
use super::answer::sections::{Sections, is_replaced};
use super::answer::thinking::{Thought, Token};
use super::event::{Cursor, End, Event, Fault, Mark, Quote, Signal, Standing, Visitor};
use super::gather::{Gather, List};
use super::line::{Span, What};
use super::options::{Depth, Options};
use super::prose::is_heading;
use super::stencil::{MOVE_BYTES, Stencils};
use super::text::{self, PART_BYTES};
use super::window::{self, Memory, Stop, View};

/// The most bytes that are looked at in one step.
const VIEW_BYTES: usize = 64 << 10;
/// Reading gives up after this many bytes of one line without a move.
pub(crate) const ENDLESS_BYTES: usize = 16 << 20;

#[derive(Default)]
pub(super) struct Stream {
    pub memory: Memory,
    sections: Sections,
    list: List,
    stencils: Stencils,
    /// The next span is a move that follows another, so the fast path may go on.
    is_steady: bool,
    ending: Ending,
    /// The first text after the latest block, which a strict reply may not have.
    after_block: Option<Quote>,
    /// The bytes of this line since its last move.
    idle_bytes: usize,
    has_begun: bool,
}

impl Stream {
    pub fn new(memory: Memory) -> Self {
        Self { memory, ..Self::default() }
    }

    /// Reads as much of `text` as it can without seeing more, and returns how much that is.
    pub fn read(
        &mut self,
        text: &[u8],
        is_last: bool,
        cursor: &mut Cursor,
        options: &Options,
        out: &mut dyn Visitor,
    ) -> usize {
        let mut rest = text;
        while !out.is_decided() {
            if self.is_steady && options.depth < Depth::EachMove {
                let mut pass =
                    |text: &[u8]| self.stencils.pass(text, cursor, &mut self.list.moves, out);
                rest = &rest[pass(rest)..];
                // A stencil looks at a fixed number of bytes, so the last moves need a longer copy.
                if is_last && rest.len() < 2 * MOVE_BYTES {
                    rest = &rest[pass(&[rest, &[0; MOVE_BYTES]].concat())..];
                }
            }
            let waits = !is_last && rest.len() <= VIEW_BYTES;
            if rest.is_empty() || waits || out.is_decided() {
                break;
            }
            let (seen, moves) = (&rest[..rest.len().min(VIEW_BYTES)], self.list.moves);
            let limit = seen.len() - if seen.len() < rest.len() { 2 * PART_BYTES } else { 0 };
            let used =
                &seen[..self.step(View { text: seen, limit, cursor: *cursor, options }, out)];
            let lines = text::line_ends(used);
            let is_idle = lines == 0 && moves == self.list.moves;
            self.idle_bytes = if is_idle { self.idle_bytes + used.len() } else { 0 };
            if self.idle_bytes > ENDLESS_BYTES {
                out.note(Signal::Refused(Fault::EndlessLine, Quote::new("", cursor.line)));
            }
            cursor.pass(used, lines);
            rest = &rest[used.len()..];
        }
        text.len() - rest.len()
    }

    /// Reads a window and the marker that ends it, and returns how many bytes they take.
    fn step(&mut self, mut view: View, out: &mut dyn Visitor) -> usize {
        let (View { text, cursor, options, .. }, sections) = (view, &mut self.sections);
        if !std::mem::replace(&mut self.has_begun, true) {
            sections.thought = Thought::at_start(text, options.is_strict);
            sections.is_reply = sections.thought.is_some();
            sections.is_reply.then(|| out.note(Signal::ThinkingStart));
        }
        let closer = sections.thought.as_ref().and_then(|thought| thought.end(text));
        if let Some(closer) = &closer {
            (view.text, view.limit) = (&text[..closer.start], closer.start);
        }
        let is_idle = || sections.closed == Some(Mark::Block) || is_replaced(view.text);
        let is_skipped = options.is_strict || (options.depth == Depth::Answer && is_idle());
        let (end, stop) = if sections.thought.is_some() && options.depth < Depth::Thinking {
            (view.limit, Stop::End)
        } else if sections.code.is_some() || (is_skipped && !sections.is_in_block) {
            let (end, stop) = view.walk(sections, |_, _| Some(usize::MAX));
            if let Some(words) = cursor.source(text, 0..end, cursor.line).trimmed() {
                let first = || Some(words.quote()).filter(|quote| !quote.text().is_empty());
                self.after_block =
                    self.after_block.take().or_else(|| options.is_strict.then(first)?);
                self.ending.add(&text[..end]);
                out.take(Event::Prose, words);
            }
            (end, stop)
        } else {
            self.pass_on(&view, closer.is_none(), out)
        };
        let (range, marker) = match (stop, closer) {
            (Stop::Marker(range, marker), _) => (range, marker),
            (Stop::End, Some(closer)) => (closer, Marker::Thinking(Token::Closer)),
            _ => return end,
        };
        let source = cursor.source_at(text, range.clone());
        match marker {
            Marker::Code | Marker::FinalAnswer { .. } => self.ending.add(source.bytes()),
            _ => self.ending.clear(),
        }
        if options.is_strict && marker != Marker::Thinking(Token::Special) {
            let first = self.after_block.take().unwrap_or_else(|| source.quote());
            self.after_block = Some(first).filter(|_| !self.sections.is_in_block);
        }
        (self.stencils, self.memory.steps, self.memory.table) = Default::default();
        let gather = &mut gather(&self.sections, &mut self.list, options, out);
        self.sections.take(marker, source, &text[range.end..], gather);
        range.end
    }

    /// Reads a window, and tells of its spans. Returns how many bytes they take, and why it ends.
    fn pass_on(&mut self, view: &View, may_end: bool, out: &mut dyn Visitor) -> (usize, Stop) {
        let View { text, cursor, options, .. } = *view;
        let (lines, window_end, stop) = self.memory.read(view, &self.sections, &mut self.list);
        let mut gather = gather(&self.sections, &mut self.list, options, out);
        let is_cut = may_end
            && stop == Stop::End
            && breaks_in_a_move(&lines, text, gather.region.is_enclosed());
        let mut end = lines.first().map_or(window_end, |first| first.range.start);
        if let Some(breaks) = cursor.source(text, 0..end, cursor.line).trimmed() {
            gather.out.take(Event::Marker, breaks);
        }
        let spans = lines.iter().flat_map(|line| (0..line.spans.len()).map(move |at| (line, at)));
        let (mut spans, is_full) = (spans.peekable(), stop == Stop::Full);
        let depth = self.sections.depth;
        let mut learn = |span: &Span, end: usize, tokens: &[_]| {
            let bytes = &text[span.start..end];
            let is_plain =
                !is_heading(bytes, tokens) && (depth == 0 || markers::brackets(bytes) == 0);
            self.stencils.learn(text, span.start..end, span.found().filter(|_| is_plain)?, options)
        };
        self.is_steady = false;
        for _ in 0..if is_full { window::passed(&lines) } else { usize::MAX } {
            let Some((line, at)) = spans.next().filter(|_| !gather.out.is_decided()) else { break };
            let (span, next) = (&line.spans[at], spans.peek().map(|(line, at)| &line.spans[*at]));
            end = next.map_or(window_end, |next| next.start);
            let (source, tokens) =
                (cursor.source(text, span.start..end, line.number), line.tokens_of(at));
            if is_cut && next.is_none() {
                gather.spoil(Fault::CutOff, source);
                gather.out.note(Signal::End(End::Broken));
                break;
            }
            gather.take(&span.what, tokens, source);
            let is_list = matches!(span.what, What::Move(_) | What::Board(_) | What::Drawing);
            match is_list && gather.standing == Standing::Candidate {
                true => self.ending.clear(),
                false => self.ending.add(source.bytes()),
            }
            let goes_on = is_full && next.and_then(Span::found).is_some() && !gather.list.is_sealed;
            self.is_steady = goes_on && learn(span, end, tokens).is_some();
        }
        // Learn a stencil from the window's last move too, so that the fast path can take it next.
        let next = text.len() - text[window_end..].trim_ascii_start().len();
        if let Some((line, 0)) =
            spans.next().filter(|_| self.is_steady && (window_end + 1..text.len()).contains(&next))
        {
            spans.next().is_none().then(|| learn(&line.spans[0], next, &line.tokens));
        }
        self.sections.depth += if depth > 0 { markers::brackets(&text[..end]) } else { 0 };
        (end, stop)
    }

    /// Tells how the text ends.
    pub fn finish(&mut self, options: &Options, out: &mut dyn Visitor) {
        let mut gather = gather(&self.sections, &mut self.list, options, out);
        match (self.sections.closed, self.after_block.take()) {
            _ if !options.is_strict => {}
            _ if self.sections.is_in_block => gather.flaw(Fault::CutOff, Quote::new("", u64::MAX)),
            (Some(_), None) => {}
            (closed, after) => gather
                .out
                .note(Signal::Refused(Fault::NoFinalBlock, closed.and(after).unwrap_or_default())),
        }
        gather.end();
        self.sections.finish(&mut gather);
        self.ending
            .breaks_off(self.sections.is_reply)
            .then(|| gather.out.note(Signal::End(End::OpenSentence)));
    }
}

fn gather<'a>(
    sections: &Sections,
    list: &'a mut List,
    options: &'a Options,
    out: &'a mut dyn Visitor,
) -> Gather<'a> {
    Gather { options, out, region: sections.region(), standing: sections.standing(), list }
}
