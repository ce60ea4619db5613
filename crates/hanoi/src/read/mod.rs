//! Text to moves. A [`Reader`] takes the text in pieces, and tells a [`Visitor`] what each span of it is.
//! `docs/reference.md` has the rules. The stages are:
//!
//! 1. `answer` finds a reply's thinking and marks, source code, and whether the text breaks off.
//! 2. `grammar`, `board` and `table` read a line as moves, a board or a gap, or leave it unread.
//! 3. `drawn`, `neighbours` and `steps` read what takes several lines to tell.
//! 4. `output` learns a program's repeated lines, its prompt and its trace.
//! 5. `prose` asks whether an unread line could be a move, and `gather` forms the lists.
//!
//! `window` runs them over a bounded number of lines at a time, and `stencil` is the fast path.
//!
//! To add a model's thinking, add a row to `answer/thinking.txt`.

mod answer;
mod board;
mod drawn;
mod event;
mod exact;
mod gather;
mod grammar;
mod line;
mod neighbours;
mod options;
mod output;
mod picture;
mod prose;
mod stencil;
mod steps;
mod stream;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod why;
mod window;

pub(crate) use event::{
    Brief, Cursor, End, Event, Fault, Mark, Quote, Signal, Source, Standing, Visitor,
};
use exact::Exact;
pub(crate) use options::{Depth, Options};
pub(crate) use picture::Picture;
pub(crate) use stream::ENDLESS_BYTES;
use stream::Stream;
pub(crate) use text::line_ends;
pub use why::Why;
pub(crate) use window::Memory;

use crate::notation::Layout;

pub(crate) struct Reader {
    kind: Kind,
    cursor: Cursor,
    /// Text that cannot be read before more of it is seen.
    waiting: Vec<u8>,
}

enum Kind {
    Stream(Box<Stream>),
    Exact(Box<Exact>),
}

impl Reader {
    /// A reader for any text, or else for one `layout` to the letter.
    pub fn new(layout: Option<Layout>, memory: Memory, cursor: Cursor) -> Self {
        let kind = match layout {
            Some(layout) => Kind::Exact(Box::new(Exact::new(layout))),
            None => Kind::Stream(Box::new(Stream::new(memory))),
        };
        Self { kind, cursor, waiting: Vec::new() }
    }

    /// Reads the next bytes. Where they end makes no difference to what `out` is told.
    pub fn feed(&mut self, mut bytes: &[u8], options: &Options, out: &mut dyn Visitor) {
        // Copy only enough new bytes to get through `waiting`; the rest is then read in place.
        while !self.waiting.is_empty() && !bytes.is_empty() && !out.is_decided() {
            let added = bytes.len().min(self.waiting.len() + 4 * stencil::MOVE_BYTES);
            let mut waiting = std::mem::take(&mut self.waiting);
            waiting.extend_from_slice(&bytes[..added]);
            waiting.drain(..self.read(&waiting, false, options, out));
            match added.checked_sub(waiting.len()).filter(|_| added < bytes.len()) {
                Some(used) => bytes = &bytes[used..],
                None => (bytes, self.waiting) = (&bytes[added..], waiting),
            }
        }
        if !bytes.is_empty() && !out.is_decided() {
            let used = self.read(bytes, false, options, out);
            self.waiting
                .extend(bytes.get(used..).filter(|_| !out.is_decided()).unwrap_or_default());
        }
    }

    pub fn finish(mut self, options: &Options, out: &mut dyn Visitor) -> Memory {
        let waiting = std::mem::take(&mut self.waiting);
        self.read(&waiting, true, options, out);
        let Kind::Stream(mut stream) = self.kind else { return Memory::default() };
        (!out.is_decided()).then(|| stream.finish(options, out));
        stream.memory
    }

    fn read(
        &mut self,
        text: &[u8],
        is_last: bool,
        options: &Options,
        out: &mut dyn Visitor,
    ) -> usize {
        match &mut self.kind {
            Kind::Stream(stream) => stream.read(text, is_last, &mut self.cursor, options, out),
            Kind::Exact(exact) => exact.read(text, is_last, &mut self.cursor, out),
        }
    }
}
