//! Normalises text before it is read, so that `Ａ` is `A` and colour codes vanish.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// The zeros of Arabic, Persian, Devanagari, Bengali and Thai, which NFKC leaves as they are.
const ZEROS: [u32; 5] = [0x660, 0x6f0, 0x966, 0x9e6, 0xe50];

/// A text in NFKC, without colour codes and invisible characters. Bytes that are not UTF-8 are a space.
pub(crate) struct Plain<'a> {
    pub text: Cow<'a, str>,
    /// Each byte's offset in the original, and then the original's length. Empty if nothing has changed.
    offsets: Vec<usize>,
}

impl<'a> Plain<'a> {
    pub fn of(bytes: &'a [u8]) -> Self {
        if let (true, Ok(text)) =
            (bytes.is_ascii() && !bytes.contains(&0x1b), str::from_utf8(bytes))
        {
            return Self { text: text.into(), offsets: Vec::new() };
        }
        let (mut text, mut offsets) = (String::new(), Vec::new());
        let mut add = |part: &[u8]| {
            for chunk in part.utf8_chunks() {
                let start = chunk.valid().as_ptr().addr() - bytes.as_ptr().addr();
                let invalid = chunk.invalid().first().map(|_| (chunk.valid().len(), ' '));
                for (at, c) in chunk.valid().char_indices().chain(invalid) {
                    let digit = |zero: &u32| char::from_digit(u32::from(c).checked_sub(*zero)?, 10);
                    match c {
                        '\0'..='\x7f' => text.push(c),
                        '\u{ad}'
                        | '\u{200b}'..='\u{200f}'
                        | '\u{fe00}'..='\u{fe0f}'
                        | '\u{20e3}'
                        | '\u{feff}' => {}
                        char::REPLACEMENT_CHARACTER => text.push(' '),
                        _ => text.extend(ZEROS.iter().find_map(digit).unwrap_or(c).nfkc()),
                    }
                    offsets.resize(text.len(), start + at);
                }
            }
        };
        match bytes.contains(&0x1b) {
            true => anstream::adapter::strip_bytes(bytes).for_each(add),
            false => add(bytes),
        }
        offsets.push(bytes.len());
        Self { text: text.into(), offsets }
    }

    /// The offset in the original of the byte at `index`.
    pub fn offset(&self, index: usize) -> usize {
        self.offsets.get(index).copied().unwrap_or(index)
    }
}
