//! Cuts a stream of bytes into lines, in bounded memory however long a line is.

use super::cache::Cache;
use super::grammar::Grammar;
use super::item::{Fault, Item, Sink, Source};
use super::runs::{Plain, Run};

/// A longer line is read in windows of this size, and the last `MARGIN` bytes of each are read again.
const WINDOW: usize = 8 << 10;
const MARGIN: usize = 1 << 10;
/// The most of one line that may pass without a move.
pub(crate) const ENDLESS_BYTES: usize = 16 << 20;
/// The most lines that one bracketed move may be spread over.
const SPREAD_LINES: usize = 10;
const RUN_LINES: usize = 256;

pub(crate) struct LineReader {
    grammar: Grammar,
    cache: Cache,
    line: u64,
    /// The unfinished line.
    partial: Vec<u8>,
    /// Its bytes that were read since its last move.
    idle_bytes: usize,
    after_return: bool,
    /// Lines since an opening bracket, which may be one move as pretty-printed JSON has it.
    spread: Vec<Vec<u8>>,
    /// Room for a run's moves, and for where their lines begin.
    run: Box<([Plain; RUN_LINES], [usize; RUN_LINES])>,
}

impl LineReader {
    pub fn new(grammar: Grammar) -> Self {
        Self {
            grammar,
            cache: Cache::default(),
            line: 1,
            partial: Vec::new(),
            idle_bytes: 0,
            after_return: false,
            spread: Vec::new(),
            run: Box::new(([Plain::default(); RUN_LINES], [0; RUN_LINES])),
        }
    }

    pub fn has_stopped(&self) -> bool {
        self.idle_bytes > ENDLESS_BYTES
    }

    pub fn feed(&mut self, bytes: &[u8], sink: &mut impl Sink) {
        let mut start = usize::from(self.after_return && bytes.starts_with(b"\n"));
        self.after_return = bytes.ends_with(b"\r");
        while !self.has_stopped() {
            let mut count = 1;
            if self.partial.is_empty() && self.spread.is_empty() {
                (start, count) = self.read_run(bytes, start, sink);
            }
            for _ in 0..count {
                let Some((end, next)) = line_end(bytes, start) else {
                    return self.extend(&bytes[start..], sink);
                };
                if self.partial.is_empty() && end - start <= WINDOW {
                    self.whole_line(&bytes[start..end], sink);
                } else {
                    self.extend(&bytes[start..end], sink);
                    self.end_line(sink);
                }
                (start, self.line) = (next, self.line + 1);
            }
        }
    }

    /// Hands the sink a run of known moves. Gives where to go on, and how many lines to read singly.
    fn read_run(&mut self, bytes: &[u8], mut start: usize, sink: &mut impl Sink) -> (usize, usize) {
        let runs = &self.cache.runs;
        let Some(model) = runs.model() else { return (start, 1) };
        let (moves, starts) = &mut *self.run;
        let (mut count, mut first_step) = (0, None);
        let mut length = 0;
        while count < RUN_LINES {
            // Most lines are as long as the last, and a known line has no line end inside it.
            let guess = ending_at(bytes, start + length)
                .and_then(|next| Some((runs.get(&bytes[start..], length)?, next)));
            let found = guess.or_else(|| {
                let (end, next) = line_end(bytes, start)?;
                length = end - start;
                Some((runs.get(&bytes[start..], length)?, next))
            });
            let Some(((plain, step), next)) = found else { break };
            if step.is_some_and(|step| step != *first_step.get_or_insert(step) + count as u64) {
                break;
            }
            (moves[count], starts[count]) = (plain, start);
            (start, count) = (next, count + 1);
        }
        // The last is always read singly, so that the sink knows all about its latest move.
        let Some(last) = count.checked_sub(1) else { return (start, 1) };
        let taken =
            sink.take_run(&Run { model, first_line: self.line, first_step, moves: &moves[..last] });
        self.line += taken as u64;
        (starts[taken], count - taken)
    }

    pub fn finish(&mut self, sink: &mut impl Sink) {
        self.end_line(sink);
        self.line += 1;
        self.flush_spread(sink);
    }

    fn end_line(&mut self, sink: &mut impl Sink) {
        if !self.has_stopped() {
            let line = std::mem::take(&mut self.partial);
            self.whole_line(&line, sink);
            self.idle_bytes = 0;
        }
    }

    fn extend(&mut self, bytes: &[u8], sink: &mut impl Sink) {
        for chunk in bytes.chunks(WINDOW) {
            if self.has_stopped() {
                return;
            }
            self.partial.extend_from_slice(chunk);
            while self.partial.len() > WINDOW {
                self.read_window(sink);
            }
            if self.has_stopped() {
                sink.take(
                    &Item::Broken(Fault::EndlessLine),
                    Source { line: self.line, text: &self.partial },
                );
            }
        }
    }

    /// Reads a long line up to its last move before the margin, or else up to the margin.
    fn read_window(&mut self, sink: &mut impl Sink) {
        self.flush_spread(sink);
        let window = &self.partial[..WINDOW];
        let mut items = parse(&mut self.grammar, &mut self.cache, window, true);
        let end_of = |item: &Item| match item {
            Item::Move(written) if written.span.end <= WINDOW - MARGIN => Some(written.span.end),
            _ => None,
        };
        let used = match items
            .iter()
            .enumerate()
            .rev()
            .find_map(|(index, item)| Some((index, end_of(item)?)))
        {
            Some((index, end)) if end > 0 => {
                items.truncate(index + 1);
                self.idle_bytes = 0;
                end
            }
            _ => {
                let after = |mark: &[u8]| {
                    memchr::memmem::rfind(&window[WINDOW - 2 * MARGIN..WINDOW - MARGIN / 2], mark)
                        .map(|at| WINDOW - 2 * MARGIN + at + 1)
                };
                let first_move = items.iter().find_map(|item| match item {
                    Item::Move(written) => Some(written.span.start),
                    _ => None,
                });
                let end = first_move
                    .filter(|&start| start > MARGIN)
                    .or_else(|| after(b". "))
                    .or_else(|| after(b" "))
                    .unwrap_or(WINDOW - MARGIN);
                items = parse(&mut self.grammar, &mut self.cache, &window[..end], true);
                self.idle_bytes += end;
                end
            }
        };
        items.iter().for_each(|item| sink.take(item, Source { line: self.line, text: window }));
        self.partial.drain(..used);
    }

    #[inline]
    fn whole_line(&mut self, text: &[u8], sink: &mut impl Sink) {
        if self.spread.is_empty()
            && let Some(items) = self.cache.get(text)
        {
            items.iter().for_each(|item| sink.take(item, Source { line: self.line, text }));
        } else {
            self.new_line(text, sink);
        }
    }

    fn new_line(&mut self, text: &[u8], sink: &mut impl Sink) {
        let first_bracket = text.iter().find(|byte| b"[](){}".contains(byte));
        let is_one_value = text.len() < 100
            && text
                .trim_ascii()
                .split(|&byte| byte == b',')
                .filter(|value| !value.is_empty())
                .count()
                <= 1;
        let continues = self
            .spread
            .last()
            .is_some_and(|last| last.trim_ascii_end().ends_with(b",") || ends_open(last));
        match first_bracket {
            None if continues && is_one_value && self.spread.len() < SPREAD_LINES => {
                return self.spread.push(text.to_vec());
            }
            Some(b']' | b')' | b'}') if !self.spread.is_empty() => {
                let line = self.line - self.spread.len() as u64;
                self.spread.push(text.to_vec());
                let reopens = ends_open(text).then(|| {
                    self.spread
                        .last_mut()
                        .and_then(|last| last.split_off(last.trim_ascii_end().len() - 1).into())
                });
                let joined = std::mem::take(&mut self.spread)
                    .iter()
                    .map(|part| part.trim_ascii())
                    .collect::<Vec<_>>()
                    .join(&b' ');
                self.read(&joined, line, sink);
                return self.spread.extend(reopens.flatten());
            }
            _ => self.flush_spread(sink),
        }
        if ends_open(text) {
            self.spread.push(text.to_vec())
        } else {
            self.read(text, self.line, sink)
        }
    }

    /// Reads the held lines one by one, since they were not one move.
    fn flush_spread(&mut self, sink: &mut impl Sink) {
        let first = self.line - self.spread.len() as u64;
        for (line, text) in (first..).zip(std::mem::take(&mut self.spread)) {
            self.read(&text, line, sink);
        }
    }

    fn read(&mut self, text: &[u8], line: u64, sink: &mut impl Sink) {
        let items = match self.cache.get(text) {
            Some(items) => items.to_vec(),
            None => {
                let items = parse(&mut self.grammar, &mut self.cache, text, false);
                // A divider changes how the grammar reads later lines.
                if !ends_open(text) && !items.iter().any(Item::divides) {
                    self.cache.insert(text, &items);
                }
                items
            }
        };
        items.iter().for_each(|item| sink.take(item, Source { line, text }));
    }
}

/// Where the line at `start` ends, and where the next begins.
#[inline(always)]
fn line_end(bytes: &[u8], start: usize) -> Option<(usize, usize)> {
    let end = start + memchr::memchr2(b'\n', b'\r', &bytes[start..])?;
    Some((end, ending_at(bytes, end)?))
}

/// Where the next line begins, if one ends here.
#[inline(always)]
fn ending_at(bytes: &[u8], end: usize) -> Option<usize> {
    match bytes.get(end)? {
        b'\n' => Some(end + 1),
        b'\r' => Some(end + 1 + usize::from(bytes.get(end + 1) == Some(&b'\n'))),
        _ => None,
    }
}

/// Whether a line ends with an opening bracket.
fn ends_open(text: &[u8]) -> bool {
    text.trim_ascii_end().last().is_some_and(|last| b"[({".contains(last))
}

fn parse(grammar: &mut Grammar, cache: &mut Cache, text: &[u8], is_cut: bool) -> Vec<Item> {
    // A space for each stray byte keeps every offset true.
    let mut line = String::with_capacity(text.len());
    for chunk in text.utf8_chunks() {
        line.push_str(chunk.valid());
        line.extend(chunk.invalid().iter().map(|_| ' '));
    }
    let table = grammar.table.clone();
    let items = grammar.parse(&line, is_cut);
    if grammar.table != table {
        cache.clear();
    }
    items
}
