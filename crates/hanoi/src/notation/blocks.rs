//! Printing fast. The text of "these disks from a to b" is the same each time that it occurs, so
//! each such block is written once and then handed out by reference.

use std::collections::HashMap;
use std::io;
use std::ops::ControlFlow;
use std::sync::Arc;

use num_traits::ToPrimitive;

use super::step_number::StepNumber;
use super::{Listing, Method};
use crate::puzzle::Board;
use crate::solve::{Piece, Tower};
use crate::{Move, Peg, textbook};

/// Buffered text is handed to the sink once it reaches this many bytes.
const FRESH_BYTES: usize = 128 << 10;
/// A joint is the text between two blocks. One of at most this many bytes is shared like a block.
const JOINT_BYTES: usize = 256;
/// The tallest tower that is handed whole to a textbook method, which bounds its recursion.
const TEXTBOOK_DISKS: usize = 128;

impl Listing {
    /// Writes the text. Fails where `writer` does.
    pub fn write_to(&self, mut writer: impl io::Write) -> io::Result<()> {
        self.for_each_chunk(|chunk| writer.write_all(chunk.bytes()))
    }

    /// Hands over the text piece by piece, for a writer that gains from knowing what repeats.
    /// Stops at the first error from `sink`, and returns it.
    pub fn for_each_chunk(&self, sink: impl FnMut(Chunk<'_>) -> io::Result<()>) -> io::Result<()> {
        // No program lives to write 2¹²⁸ moves.
        Printer::new(self, self.length.to_u128().unwrap_or(u128::MAX), sink).print()
    }
}

/// A piece of a [`Listing`]'s text.
#[derive(Clone, Copy, Debug)]
pub struct Chunk<'a> {
    bytes: &'a [u8],
    shared: Option<&'a Arc<[u8]>>,
}

impl<'a> Chunk<'a> {
    /// The text.
    pub fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// The same text, if it is one of a bounded set that recurs. A clone keeps it alive and
    /// unchanged, so it can be lent to the operating system in place of a copy.
    pub fn shared(&self) -> Option<&'a Arc<[u8]>> {
        self.shared
    }

    fn sharing(text: &'a Arc<[u8]>) -> Self {
        Self { bytes: text, shared: Some(text) }
    }
}

/// Everything that a block's text depends on.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    tower: Tower,
    /// The leading digits of its step numbers, and how many digits follow them.
    numbering: (Vec<u8>, usize),
    /// The disk under the tower on each of its pegs, for formats that name it.
    floors: Vec<Option<usize>>,
}

struct Block {
    text: Arc<[u8]>,
    /// Where the last digits of each step number go.
    holes: Vec<usize>,
}

struct Printer<'a, S> {
    listing: &'a Listing,
    board: Board,
    moves_left: u128,
    step: StepNumber,
    block_moves: usize,
    blocks: HashMap<Key, Block>,
    joints: HashMap<Vec<u8>, Arc<[u8]>>,
    /// How many more bytes `blocks` and `joints` may take.
    room: usize,
    /// Text that has not been handed over yet.
    fresh: Vec<u8>,
    sink: S,
}

impl<'a, S: FnMut(Chunk<'_>) -> io::Result<()>> Printer<'a, S> {
    pub fn new(listing: &'a Listing, moves: u128, sink: S) -> Self {
        let layout = &listing.layout;
        let step = match layout.steps_shown() {
            0 => StepNumber::default(),
            _ => StepNumber::new(&(&listing.skipped + 1u8)),
        };
        // Three pegs need a handful of blocks. More pegs, or named neighbours, need hundreds.
        let (block_bytes, room) = match (listing.pegs, layout.shows_neighbours()) {
            (3, false) => (128 << 10, 8 << 20),
            (3, true) => (32 << 10, 8 << 20),
            _ => (32 << 10, 64 << 20),
        };
        Self {
            listing,
            board: Board::new(&listing.position),
            moves_left: moves,
            block_moves: block_bytes / layout.bytes_per_move(step.digits().len()),
            step,
            blocks: HashMap::new(),
            joints: HashMap::new(),
            room,
            fresh: layout.header(&listing.length).into_bytes(),
            sink,
        }
    }

    pub fn print(mut self) -> io::Result<()> {
        let (layout, plan) = (&self.listing.layout, &self.listing.moves.plan);
        let mut stack = self.listing.moves.stack.clone();
        let is_empty = self.moves_left == 0;
        if !is_empty && !layout.separator().is_empty() {
            let first = plan.pop_move(&mut stack).expect("a listing has as many moves as it says");
            self.write_move(first, "")?;
        }
        while self.moves_left > 0 {
            match stack.pop() {
                Some(Piece::Move(step)) => self.write_move(step, layout.separator())?,
                Some(Piece::Tower(tower)) if self.write_tower(tower)? => {}
                Some(Piece::Tower(tower)) => plan.unfold(tower, &mut stack),
                None => break,
            }
        }
        self.fresh.extend_from_slice(layout.footer(is_empty).as_bytes());
        self.flush()
    }

    /// Writes all of a tower's moves, or returns `false` if it must first be split into smaller pieces.
    fn write_tower(&mut self, tower: Tower) -> io::Result<bool> {
        if self.listing.method != Method::Blocks {
            return if tower.height > TEXTBOOK_DISKS {
                Ok(false)
            } else {
                self.write_by_textbook(tower).map(|()| true)
            };
        }
        let plan = &self.listing.moves.plan;
        let most = self.moves_left.min(self.block_moves as u128) as usize;
        let Some(moves) = plan.length_within(&tower, most) else { return Ok(false) };
        if self.step.carries_within(moves) {
            return Ok(false);
        }
        let base = plan.disks_of(&tower)[tower.height - 1];
        let floor =
            |peg| if peg == tower.from { self.board.below(base) } else { self.board.top(peg) };
        let floors = match self.listing.layout.shows_neighbours() {
            true => tower.pegs.iter().map(floor).collect(),
            false => Vec::new(),
        };
        let (head, tail) = self.step.split();
        let key = Key { tower, numbering: (head.to_vec(), tail.len()), floors };
        if !self.step.is_shown() {
            self.flush_joint()?;
        }
        match self.blocks.get(&key) {
            Some(block) if !self.step.is_shown() => (self.sink)(Chunk::sharing(&block.text))?,
            Some(block) => {
                let per_step = self.listing.layout.steps_shown();
                self.step.renumber(&block.text, &block.holes, per_step, &mut self.fresh);
            }
            None => return self.write_new_block(key).map(|()| true),
        }
        self.board.carry(base, tower.from, tower.to);
        self.moves_left -= moves as u128;
        self.flush_if_full().map(|()| true)
    }

    /// Writes a tower move by move, and keeps its text if there is room.
    fn write_new_block(&mut self, key: Key) -> io::Result<()> {
        let (layout, plan) = (&self.listing.layout, &self.listing.moves.plan);
        let (start, mut holes) = (self.fresh.len(), Vec::new());
        let mut stack = vec![Piece::Tower(key.tower)];
        while let Some(step) = plan.pop_move(&mut stack) {
            self.append(step, layout.separator(), |place| holes.push(place - start));
        }
        let text = &self.fresh[start..];
        if self.room < text.len() && self.step.is_shown() {
            // Blocks with step numbers are copied, never shared with the sink, so old ones can be dropped.
            self.room += self.blocks.drain().map(|(_, block)| block.bytes()).sum::<usize>();
        }
        if self.room >= text.len() {
            let block = Block { text: text.into(), holes };
            self.room = self.room.saturating_sub(block.bytes());
            self.blocks.insert(key, block);
        }
        self.flush_if_full()
    }

    fn write_by_textbook(&mut self, tower: Tower) -> io::Result<()> {
        let Tower { height, from, to, .. } = tower;
        let (method, separator) = (self.listing.method, self.listing.layout.separator());
        let mut result = Ok(());
        let mut visit = |step| {
            result = self.write_move(step, separator);
            if result.is_ok() && self.moves_left > 0 {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        };
        let _ = match method {
            Method::Recursive => {
                textbook::recursive(height, from, Peg::third(from, to), to, &mut visit)
            }
            _ => textbook::binary(height, from, Peg::third(from, to), to).try_for_each(visit),
        };
        result
    }

    fn write_move(&mut self, step: Move, separator: &str) -> io::Result<()> {
        self.append(step, separator, |_| {});
        self.flush_if_full()
    }

    /// Adds a move to the fresh text, and tells `hole` where its step numbers' last digits are.
    fn append(&mut self, step: Move, separator: &str, mut hole: impl FnMut(usize)) {
        self.fresh.extend_from_slice(separator.as_bytes());
        self.listing.layout.write(step, &self.board, &mut self.fresh, |text| {
            hole(text.len() + self.step.split().0.len());
            text.extend_from_slice(self.step.digits());
        });
        self.board.apply(step);
        self.moves_left -= 1;
        self.step.increment();
    }

    /// Hands over what lies between two blocks: shared too if it can be, so that a writer can
    /// send many blocks in one call.
    fn flush_joint(&mut self) -> io::Result<()> {
        let bytes = self.fresh.len();
        if (1..=JOINT_BYTES).contains(&bytes)
            && self.room >= 4 * JOINT_BYTES
            && !self.joints.contains_key(&self.fresh)
        {
            self.room -= 4 * JOINT_BYTES;
            self.joints.insert(self.fresh.clone(), self.fresh[..].into());
        }
        match self.joints.get(&self.fresh[..bytes.min(JOINT_BYTES + 1)]) {
            Some(joint) => (self.sink)(Chunk::sharing(joint)).map(|()| self.fresh.clear()),
            None => self.flush(),
        }
    }

    fn flush_if_full(&mut self) -> io::Result<()> {
        if self.fresh.len() >= FRESH_BYTES { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        if !self.fresh.is_empty() {
            (self.sink)(Chunk { bytes: &self.fresh, shared: None })?;
            self.fresh.clear();
        }
        Ok(())
    }
}

impl Block {
    fn bytes(&self) -> usize {
        self.text.len() + size_of_val(&self.holes[..]) + size_of::<(Key, Self)>()
    }
}
