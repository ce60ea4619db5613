//! Remembers what lines mean. A list of any length has few distinct lines, once step numbers are
//! set aside, so the grammar sees each only once.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::item::Item;
use super::runs::Runs;

const MOST_LINES: usize = 1 << 14;
const MOST_BYTES: usize = 256;
/// A larger number than any peg's, so that the line reads the same with any other.
const LEAST_STEP: u64 = 30;

#[derive(Default)]
pub(super) struct Cache {
    lines: FxHashMap<Box<[u8]>, Box<[Item]>>,
    /// Lines with their first number cut out, and a mark in its place.
    numbered: FxHashMap<Box<[u8]>, Item>,
    key: Vec<u8>,
    pub runs: Runs,
}

impl Cache {
    #[inline]
    pub fn get(&mut self, line: &[u8]) -> Option<&[Item]> {
        if let Some(items) = self.lines.get(line) {
            if let [Item::Move(written)] = &items[..] {
                self.runs.learn(line, written, false);
            }
            return Some(items);
        }
        let step = cut_number(line, &mut self.key).filter(|_| !self.numbered.is_empty())?;
        let item = self.numbered.get_mut(&self.key[..])?;
        if let Item::Move(written) = item {
            written.label = written.label.with_number(step);
            self.runs.learn(line, written, true);
        }
        Some(std::slice::from_ref(item))
    }

    pub fn insert(&mut self, line: &[u8], items: &[Item]) {
        if line.len() > MOST_BYTES || items.len() > 4 {
            return;
        }
        if self.lines.len() + self.numbered.len() >= MOST_LINES {
            self.clear();
        }
        let step = cut_number(line, &mut self.key);
        match items {
            [item @ Item::Move(written)]
                if step.is_some()
                    && written.label.number() == step
                    && written.disk.map(u64::from) != step =>
            {
                self.numbered.insert(self.key[..].into(), item.clone());
            }
            _ => drop(self.lines.insert(line.into(), items.into())),
        }
    }

    pub fn clear(&mut self) {
        *self = Self::default();
    }
}

/// The line's first number, if it is large; `key` becomes the line without it.
fn cut_number(line: &[u8], key: &mut Vec<u8>) -> Option<u64> {
    let (digits, number) = first_number(line)?;
    key.clear();
    key.extend_from_slice(&line[..digits.start]);
    key.push(b'\n');
    key.extend_from_slice(&line[digits.end..]);
    Some(number)
}

/// Where the line's first number is, and its value, if it is large.
#[inline(always)]
pub(super) fn first_number(line: &[u8]) -> Option<(Range<usize>, u64)> {
    let start = line.iter().position(u8::is_ascii_digit)?;
    let (mut number, mut end) = (0u64, start);
    while let Some(digit @ b'0'..=b'9') = line.get(end) {
        number = number.wrapping_mul(10).wrapping_add((digit - b'0').into());
        end += 1;
    }
    (number >= LEAST_STEP && end - start < 19).then_some((start..end, number))
}
