//! The fast path: runs of lines that are each one move, worded like the one before.
//!
//! Such a line is looked up by a few loads, and the sink replays a whole run in one tight loop.

use super::cache::first_number;
use super::item::{Place, Written};

const WORDS: usize = 8;
/// A line is looked up by this many bytes, so it can be no longer.
const KEY_BYTES: usize = 8 * WORDS;
const HALF_BYTES: usize = KEY_BYTES / 2;
const SLOT_BITS: u32 = 10;
/// After so many moves in a row that are worded otherwise, theirs becomes the wording.
const PATIENCE: usize = 32;

/// A move's numbers as they were written; a letter counts from 0.
#[derive(Clone, Copy, Default)]
pub(crate) struct Plain {
    pub disk: u16,
    pub from: u8,
    pub to: u8,
}

/// Moves on consecutive lines.
pub(crate) struct Run<'a> {
    /// They differ from this only in their numbers.
    pub model: &'a Written,
    pub first_line: u64,
    /// Their steps count up from here; without this, they have the model's label.
    pub first_step: Option<u64>,
    pub moves: &'a [Plain],
}

struct Known {
    key: [u64; WORDS],
    length: usize,
    plain: Plain,
}

#[derive(Default)]
pub(super) struct Runs {
    model: Option<Written>,
    /// What comes before the step, in lines that are looked up by what comes after it.
    prefix: Option<Vec<u8>>,
    /// Indexes into `known`, from 1.
    slots: Vec<u16>,
    known: Vec<Known>,
    unlike: usize,
}

impl Runs {
    pub fn model(&self) -> Option<&Written> {
        self.model.as_ref()
    }

    /// The move and the step in the first `length` bytes of `text`.
    #[inline(always)]
    pub fn get(&self, text: &[u8], length: usize) -> Option<(Plain, Option<u64>)> {
        let (mut start, mut step) = (0, None);
        if let Some(prefix) = &self.prefix {
            let (digits, number) = first_number(&text[..length])?;
            (start, step) = (digits.end, Some(number));
            (digits.start == prefix.len()
                && text.iter().zip(prefix).all(|(byte, known)| byte == known))
            .then_some(())?;
        }
        let (bytes, length) = (text[start..].first_chunk()?, length - start);
        // Most lines need only half the loads.
        let slot = match length {
            ..=HALF_BYTES => self.slot(&key::<{ WORDS / 2 }>(bytes, length)?, length),
            _ => self.slot(&key::<WORDS>(bytes, length)?, length),
        };
        Some((self.known[usize::from(self.slots[slot?].checked_sub(1)?)].plain, step))
    }

    /// Takes note of a line that is one move.
    pub fn learn(&mut self, line: &[u8], written: &Written, is_numbered: bool) {
        let digits = first_number(line).map(|(digits, _)| digits).filter(|_| is_numbered);
        let (prefix, rest) = digits
            .map_or((None, line), |digits| (Some(&line[..digits.start]), &line[digits.end..]));
        let is_like = |model: &Written| {
            model.is_like(written) && (is_numbered || model.label == written.label)
        };
        let is_like = self.model.as_ref().is_some_and(is_like) && self.prefix.as_deref() == prefix;
        let Some(plain) = plain(written).filter(|_| rest.len() <= KEY_BYTES) else { return };
        self.unlike = if is_like { 0 } else { self.unlike + 1 };
        if self.unlike == PATIENCE || self.known.len() == 1 << (SLOT_BITS - 1) {
            let (model, prefix) = (Some(written.clone()), prefix.map(Vec::from));
            *self = Self { model, prefix, slots: vec![0; 1 << SLOT_BITS], ..Self::default() };
        } else if !is_like {
            return;
        }
        let mut padded = [0; KEY_BYTES];
        padded[..rest.len()].copy_from_slice(rest);
        if let Some(key) = key(&padded, rest.len())
            && let Some(slot) = self.slot(&key, rest.len()).filter(|&slot| self.slots[slot] == 0)
        {
            self.known.push(Known { key, length: rest.len(), plain });
            self.slots[slot] = self.known.len() as u16;
        }
    }

    /// A line's slot, or the empty one where it belongs. Words of zeros may be left off its key.
    #[inline(always)]
    fn slot<const N: usize>(&self, key: &[u64; N], length: usize) -> Option<usize> {
        let mixed = (0..N).fold(0, |mixed, index| mixed ^ key[index].rotate_left(7 * index as u32));
        let mut slot = ((mixed ^ mixed >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15)
            >> (64 - SLOT_BITS)) as usize;
        loop {
            let Some(index) = self.slots.get(slot)?.checked_sub(1) else { return Some(slot) };
            let known = &self.known[usize::from(index)];
            if known.length == length && (0..N).all(|index| known.key[index] == key[index]) {
                return Some(slot);
            }
            slot = (slot + 1) % (1 << SLOT_BITS);
        }
    }
}

/// The first `length` bytes, padded with zeros.
#[inline(always)]
fn key<const N: usize>(bytes: &[u8; KEY_BYTES], length: usize) -> Option<[u64; N]> {
    static MASKS: [[u8; KEY_BYTES]; 2] = [[0xff; KEY_BYTES], [0; KEY_BYTES]];
    let mask: &[u8; KEY_BYTES] =
        MASKS.as_flattened()[KEY_BYTES.checked_sub(length)?..].first_chunk()?;
    let word =
        |bytes: &[u8; KEY_BYTES], index: usize| u64::from_le_bytes(bytes.as_chunks().0[index]);
    Some(std::array::from_fn(|index| word(bytes, index) & word(mask, index)))
}

fn plain(written: &Written) -> Option<Plain> {
    let index = |place| match place {
        Place::Number(number) => number.try_into().ok(),
        Place::Letter(peg) | Place::Named(peg) => Some(peg.index() as u8),
        Place::Unnamed | Place::OnDisk(_) => None,
    };
    let is_plain = !written.names_supports;
    let disk = written.disk.unwrap_or(0).try_into().ok().filter(|_| is_plain)?;
    Some(Plain { disk, from: index(written.from?)?, to: index(written.to)? })
}
