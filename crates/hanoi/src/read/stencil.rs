//! The fast path. Once a move has been read, its bytes are a stencil with holes for its values, and
//! bytes that fit the stencil are a move too. It knows nothing of any form or language.

use std::ops::Range;

use super::event::{Brief, Cursor, Event, Visitor};
use super::options::Options;
use super::text;
use crate::notation::parse::{Found, Name, Written};

/// The longest stencil, in bytes from the start of one move to the start of the next.
pub(super) const MOVE_BYTES: usize = 128;
const MOST_STENCILS: usize = 48;
/// How many moves are matched in one batch before they are replayed.
const RUN: usize = 256;

#[derive(Default)]
pub(super) struct Stencils {
    stencils: Vec<Stencil>,
    models: Vec<Written>,
}

#[derive(PartialEq)]
struct Stencil {
    /// The text fits if each byte `i` is in `low[i]..=low[i] + span[i]`.
    low: [u8; MOVE_BYTES],
    span: [u8; MOVE_BYTES],
    length: usize,
    lines: u64,
    /// The place and the weight of each byte that holds a value. Adding each such byte times its
    /// weight to `constant` gives the four bytes of a [`Brief`], as one number.
    holes: [(u8, u32); 6],
    constant: u32,
}

/// The weight of the last digit, or the letter, of each value in a [`Brief`].
const DISK: u32 = 1 << 8;
const FROM: u32 = 1 << 16;
const TO: u32 = 1 << 24;

impl Stencils {
    /// Learns from a move that was played, whose bytes at `range` run to the next move.
    pub fn learn(
        &mut self,
        text: &[u8],
        range: Range<usize>,
        found: &Found,
        options: &Options,
    ) -> Option<()> {
        let (start, length, bytes, written) =
            (range.start, range.len(), &text[range], found.written);
        let (lines, holes, constant) = (text::line_ends(bytes), Default::default(), 0);
        let mut stencil = Stencil { low: [0; _], span: [255; _], length, lines, holes, constant };
        stencil.low.get_mut(..length)?.copy_from_slice(bytes);
        stencil.span[..length].fill(0);
        let [disk, from, to] =
            found.offsets.map(|offset| offset?.checked_sub(start).filter(|&at| at < length));
        if let Some(at) = found.label.and_then(|label| label.number.1.checked_sub(start)) {
            let digits = bytes.get(at..)?.iter().take_while(|byte| byte.is_ascii_digit()).count();
            stencil.low[at..at + digits].fill(b'0');
            stencil.span[at..at + digits].fill(9);
        }
        let most = options.pegs.min(8) as u8;
        for (name, at, unit) in [(written.from, from, FROM), (Some(written.to), to, TO)] {
            // Where names are given, any other letter or number might be one of them.
            let at = at.filter(|_| options.numbering.given.is_empty());
            match name {
                Some(Name::Number(32..)) => return None,
                Some(Name::Number(own)) => {
                    stencil.number(own, at.filter(|_| own < 10), most + 1, unit)?
                }
                Some(Name::OnDisk(disk)) => stencil.number(disk, at, 9, unit)?,
                Some(Name::Letter(own @ 'a'..='z')) => {
                    stencil.letter(own as u8, at, most - 1, unit)
                }
                _ => {}
            }
        }
        stencil.number(written.disk_number().unwrap_or(0), disk, 9, DISK)?;
        if !self.stencils.contains(&stencil) && self.stencils.len() < MOST_STENCILS {
            self.stencils.push(stencil);
            self.models.push(written);
        }
        Some(())
    }

    /// Gives `out` the moves that `text` begins with, adds their count to `told`, and returns the
    /// bytes used. The last match is left unread, since what follows a move can change its meaning.
    pub fn pass(
        &self,
        text: &[u8],
        cursor: &mut Cursor,
        told: &mut u64,
        out: &mut dyn Visitor,
    ) -> usize {
        let (mut moves, mut rest) = ([Brief::default(); RUN], text);
        let fit = match self.stencils.iter().map(|stencil| stencil.length).max() {
            Some(..=16) => Self::fit::<16>,
            Some(..=32) => Self::fit::<32>,
            Some(..=64) => Self::fit::<64>,
            _ => Self::fit::<MOVE_BYTES>,
        };
        while !out.is_decided() {
            let (count, bytes, lines) = fit(self, rest, &mut moves);
            let Some((last, mut run @ [_, ..])) = moves[..count].split_last() else { break };
            let stencil = |brief: &Brief| &self.stencils[usize::from(brief.model)];
            let (bytes, lines) = (bytes - stencil(last).length, lines - stencil(last).lines);
            let (mut at, mut line) = (0, cursor.line);
            // Where `repeat` stops, as at an illegal move, send that move alone, with its place in the text.
            while let (taken, [next, later @ ..]) = run.split_at(out.repeat(&self.models, run)) {
                for own in taken.iter().map(stencil) {
                    (at, line) = (at + own.length, line + own.lines);
                }
                let source = cursor.source(rest, at..at + stencil(next).length, line);
                out.take(Event::Move(&next.written(&self.models)), source);
                run = if out.is_decided() { &[] } else { later };
                (at, line) = (at + stencil(next).length, line + stencil(next).lines);
            }
            cursor.pass(&rest[..bytes], lines);
            (rest, *told) = (&rest[bytes..], *told + count as u64 - 1);
        }
        text.len() - rest.len()
    }

    /// Fills in the moves that `text` begins with. Returns how many they are, their bytes and their lines.
    fn fit<const N: usize>(&self, text: &[u8], moves: &mut [Brief; RUN]) -> (usize, usize, u64) {
        let (mut count, mut at, mut lines) = (0, 0, 0);
        let ahead = |at: usize| text.get(at..)?.first_chunk::<MOVE_BYTES>();
        while count < RUN
            && let Some(model) = ahead(at)
                .and_then(|bytes| self.stencils.iter().position(|stencil| stencil.fits::<N>(bytes)))
        {
            let (stencil, first) = (&self.stencils[model], count);
            let constant = stencil.constant.wrapping_add(model as u32);
            while count < RUN
                && let Some(bytes) = ahead(at).filter(|bytes| stencil.fits::<N>(bytes))
            {
                let [model, disk, from, to] = stencil.sum(constant, bytes).to_le_bytes();
                moves[count] = Brief { model, disk, from, to };
                (count, at) = (count + 1, at + stencil.length);
            }
            lines += (count - first) as u64 * stencil.lines;
        }
        (count, at, lines)
    }
}

impl Stencil {
    #[inline(always)]
    fn fits<const N: usize>(&self, bytes: &[u8; MOVE_BYTES]) -> bool {
        (0..N).fold(0, |beyond, at| {
            beyond | bytes[at].wrapping_sub(self.low[at]).saturating_sub(self.span[at])
        }) == 0
    }

    #[inline(always)]
    fn sum(&self, constant: u32, bytes: &[u8; MOVE_BYTES]) -> u32 {
        let add = |sum: u32, &(at, weight): &(u8, u32)| {
            sum.wrapping_add(u32::from(bytes[usize::from(at) % MOVE_BYTES]).wrapping_mul(weight))
        };
        // Nearly all moves have three holes or fewer.
        let sum = self.holes[..3].iter().fold(constant, add);
        if self.holes[3].1 == 0 { sum } else { self.holes[3..].iter().fold(sum, add) }
    }

    /// Lets the byte at `at` be `low` or up to `span` more, where each step is worth `weight`.
    fn open(&mut self, at: usize, low: u8, span: u8, weight: u32) {
        self.constant = self.constant.wrapping_sub(u32::from(self.low[at]).wrapping_mul(weight));
        (self.low[at], self.span[at]) = (low, span);
        self.holes.rotate_right(1);
        self.holes[0] = (at as u8, weight);
    }

    /// A hole of one digit up to `most`, or of two digits. A number in any other spelling stays as it is.
    fn number(&mut self, number: u32, at: Option<usize>, most: u8, unit: u32) -> Option<()> {
        let own = u8::try_from(number).ok().filter(|&number| number < 100)?;
        self.constant = self.constant.wrapping_add(number * unit);
        let (Some(at), zero) = (at, b'0') else { return Some(()) };
        match self.low[at..self.length] {
            [b'0', b'1'..=b'9', ..] => {}
            // In `13` the second digit is another peg.
            [only, ..] if only == zero + own && own <= most => self.open(at, zero, most, unit),
            [tens, ones, ..]
                if number > 9 && [tens, ones] == [zero + own / 10, zero + own % 10] =>
            {
                self.open(at, b'1', 8, 10 * unit);
                self.open(at + 1, zero, 9, unit);
            }
            _ => {}
        }
        Some(())
    }

    /// Makes a hole for a peg's letter. A letter past the last peg stays fixed: it may be a word, like "I".
    fn letter(&mut self, letter: u8, at: Option<usize>, most: u8, unit: u32) {
        let index = letter - b'a';
        self.constant = self.constant.wrapping_add(u32::from(index + 1) * unit);
        if let Some(at) =
            at.filter(|&at| self.low[at].to_ascii_lowercase() == letter && index <= most)
        {
            self.open(at, self.low[at] - index, most, unit);
        }
    }
}
