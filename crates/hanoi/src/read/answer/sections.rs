//! Which part of a text is being read, and what each marker does to the choice of the answer.

use std::ops::Range;

use super::code;
use super::markers::{self, Marker, Place};
use super::thinking::{Thought, Token};
use crate::read::event::{End, Event, Fault, Mark, Quote, Signal, Source, Standing};
use crate::read::gather::Gather;
use crate::read::grammar::Region;
use crate::read::options::Options;

#[derive(Default)]
pub(in crate::read) struct Sections {
    pub thought: Option<Thought>,
    /// A marker has shown that the text is a reply, and not a program's output.
    pub is_reply: bool,
    is_final: bool,
    pub is_in_block: bool,
    /// How many square brackets of a `moves = [` are still open.
    pub depth: isize,
    /// How the answer is marked, once it is closed.
    pub closed: Option<Mark>,
    is_in_fence: bool,
    /// The first line of the source code that is being passed over.
    pub code: Option<Quote>,
}

impl Sections {
    pub fn region(&self) -> Region {
        match self {
            Self { is_in_block: true, .. } => Region::Block,
            Self { depth: 1.., .. } => Region::Assignment,
            Self { is_final: true, .. } => Region::FinalAnswer,
            Self { is_reply: true, .. } => Region::Reply,
            _ => Region::Output,
        }
    }

    /// Whether a list that begins here may be the answer.
    pub fn standing(&self) -> Standing {
        let is_aside = self.thought.is_some() || self.closed.is_some();
        if is_aside { Standing::Aside } else { Standing::Candidate }
    }

    /// The first marker that counts in the line at `range`. `depth` square brackets are open at its start.
    pub fn find(
        &self,
        text: &[u8],
        range: Range<usize>,
        mut depth: isize,
        options: &Options,
    ) -> Option<Place> {
        let line = &text[range.clone()];
        if !options.is_strict && self.code.is_none() && code::is_code(line) {
            return Some((range, Marker::Code));
        }
        let marker = markers::first(text, range.clone(), |(at, marker)| match marker {
            Marker::Thinking(Token::Opener(_) | Token::Closer) => self.thought.is_none(),
            Marker::Answer => options.is_strict || !is_mention(&text[at.end..]),
            Marker::Thinking(_) | Marker::AnswerEnd => true,
            _ if options.is_strict => false,
            // In source code, only a literal list at the start of a line in a code fence is an answer.
            Marker::Assignment { is_literal } if self.code.is_some() => {
                *is_literal && at.start == range.start && self.is_in_fence
            }
            // In backticks, it is the answer only if there is no other.
            Marker::Assignment { .. } => {
                self.depth == 0 && !(self.closed.is_some() && text[..at.start].ends_with(b"`"))
            }
            Marker::FinalAnswer { .. } => {
                !self.region().is_enclosed() && (self.code.is_none() || !line.contains(&b'"'))
            }
            Marker::Break => options.template.is_none(),
            _ => true,
        });
        let end = marker.as_ref().map_or(range.end, |(at, _)| at.start);
        let closes = |&at: &usize| {
            depth += markers::brackets(&text[at..=at]);
            depth == 0
        };
        let closer = (self.depth > 0).then(|| (range.start..end).find(closes)).flatten();
        closer.map(|at| (at..at + 1, Marker::AssignmentEnd)).or(marker)
    }

    /// Takes in the marker at `source`, which the text `after` follows.
    pub fn take(&mut self, marker: Marker, source: Source, after: &[u8], gather: &mut Gather) {
        let (is_thought, is_enclosed) = (self.thought.is_some(), self.region().is_enclosed());
        let closing = |mark| if is_thought { self.closed } else { Some(mark) };
        gather.out.take(if marker == Marker::Code { Event::Prose } else { Event::Marker }, source);
        match marker {
            Marker::Thinking(Token::Opener(thought)) => {
                is_enclosed.then(|| gather.flaw(Fault::NotOnlyTheList, source.quote()));
                gather.end();
                gather.out.note(Signal::ThinkingStart);
                let closed = self.closed.or(is_enclosed.then_some(Mark::Block));
                *self = Self { thought: Some(thought), is_reply: true, closed, ..Self::default() };
            }
            Marker::Thinking(Token::Closer) => {
                let claim = self.thought.as_ref().is_none_or(|thought| !thought.is_aside);
                gather.end();
                gather.out.note(Signal::ThinkingEnd { claim });
                let closed = self.closed.filter(|_| !claim);
                *self = Self { is_reply: true, closed, ..Self::default() };
            }
            Marker::Answer => {
                self.begin(Some(Mark::Block), source, gather);
                self.is_in_block = true;
            }
            Marker::AnswerEnd if self.is_in_block => {
                gather.end();
                (self.closed, self.is_in_block, self.depth) = (closing(Mark::Block), false, 0);
            }
            Marker::Assignment { .. } => {
                (!self.is_in_block).then(|| self.begin(Some(Mark::Assignment), source, gather));
                self.depth = 1;
            }
            Marker::AssignmentEnd | Marker::Fence if self.depth > 0 => {
                // `[…] * 2` and `[…][::-1]` are other lists.
                let after = after.strip_prefix(b" ").unwrap_or(after);
                if matches!(after, [b'+' | b'[', ..] | [b'*', b' ' | b'0'..=b'9', ..]) {
                    gather.flaw(Fault::NotOnlyTheList, source.quote());
                }
                if !self.is_in_block {
                    gather.list.seal(source.line);
                    self.closed = closing(Mark::Assignment);
                }
                (self.depth, self.is_in_fence) = (0, self.is_in_fence ^ (marker == Marker::Fence));
            }
            Marker::FinalAnswer { is_firm } => {
                self.begin(is_firm.then_some(Mark::FinalAnswer), source, gather)
            }
            Marker::Fence => {
                (self.is_in_fence, self.code) = (!self.is_in_fence, None);
                gather.list.fence();
            }
            Marker::Code if is_enclosed => gather.flaw(Fault::SourceCode, source.quote()),
            Marker::Code => {
                (!is_thought)
                    .then(|| gather.out.note(Signal::Hint(Fault::SourceCode, source.quote())));
                // The `moves = []` before it in its fence was a part of the program.
                self.closed.take_if(|mark| {
                    *mark == Mark::Assignment && self.is_in_fence && gather.list.moves == 0
                });
                self.code = Some(source.quote());
            }
            _ => {}
        }
    }

    /// Begins a section whose list is the answer. With a `mark`, earlier lists are dropped even if
    /// it has none.
    fn begin(&mut self, mark: Option<Mark>, source: Source, gather: &mut Gather) {
        gather.end();
        (self.is_reply, self.depth, self.code) = (true, 0, None);
        self.is_final = mark == Some(Mark::FinalAnswer);
        if self.thought.is_none() {
            mark.into_iter().for_each(|mark| gather.out.note(Signal::Marked(mark, source.line)));
            self.closed = None;
        }
    }

    /// Says what the end of the text leaves open.
    pub fn finish(&mut self, gather: &mut Gather) {
        let code =
            self.code.take().filter(|_| !self.is_in_fence && self.closed != Some(Mark::Block));
        let thought = self.thought.as_ref().map(|_| (Fault::OpenThinking, Quote::default()));
        if let Some((fault, quote)) = thought.or(code.map(|code| (Fault::SourceCode, code))) {
            gather.out.note(Signal::Refused(fault, quote));
        }
        self.is_in_block.then(|| gather.out.note(Signal::End(End::OpenBlock)));
        (self.thought.is_some() || self.depth > 0)
            .then(|| gather.out.note(Signal::End(End::Broken)));
    }
}

/// Whether the first tag in `text` is `<answer>` or ends the thinking, so that nothing before it is
/// the answer.
pub(in crate::read) fn is_replaced(text: &[u8]) -> bool {
    let Some(at) = memchr::memchr2(b'<', b'`', text) else { return false };
    match markers::marker_at(text, at) {
        Some((Marker::Answer, length)) => !is_mention(&text[at + length..]),
        marker => matches!(marker, Some((Marker::Thinking(Token::Closer), _))),
    }
}

/// Whether the `<answer>` before `rest` is a word in a sentence: "I will use <answer> tags."
fn is_mention(rest: &[u8]) -> bool {
    let mut tags =
        memchr::memchr_iter(b'<', rest).filter_map(|at| Some(markers::marker_at(rest, at)?.0));
    let mut line = rest.iter().take(40).take_while(|byte| !b"\r\n".contains(byte));
    matches!(rest, [b' ', b'a'..=b'z', b'a'..=b'z', ..] | [b'.' | b',', ..])
        && !line.any(u8::is_ascii_digit)
        && tags.find(|tag| matches!(tag, Marker::Answer | Marker::AnswerEnd))
            != Some(Marker::AnswerEnd)
}
