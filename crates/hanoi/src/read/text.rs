//! Bytes to lines. Nothing here knows the puzzle.

use crate::words::excerpt;

/// A longer line is read in parts of at most this many bytes.
pub(super) const PART_BYTES: usize = 4 << 10;
/// The most characters of a line that a report quotes.
const QUOTE_CHARACTERS: usize = 160;

/// The length of a text's first line, or of the first part of a long one, and where the next begins.
pub(super) fn first_line(text: &[u8]) -> (usize, usize) {
    let part = &text[..text.len().min(PART_BYTES)];
    if let Some(length) = memchr::memchr2(b'\n', b'\r', part) {
        return (length, length + 1 + usize::from(text[length..].starts_with(b"\r\n")));
    }
    // Cut a long line at a space, or failing that between two UTF-8 characters.
    let last = |fits: fn(u8) -> bool| {
        (PART_BYTES / 2..PART_BYTES).rev().find(|&at| text.len() > PART_BYTES && fits(text[at]))
    };
    let length = last(|byte| byte == b' ').or(last(|byte| byte & 0xc0 != 0x80));
    (length.unwrap_or(part.len()), length.unwrap_or(part.len()))
}

/// How many lines end in `text`.
pub(crate) fn line_ends(text: &[u8]) -> u64 {
    let is_end = |&at: &usize| !text[at..].starts_with(b"\r\n");
    memchr::memchr2_iter(b'\n', b'\r', text).filter(is_end).count() as u64
}

/// Someone's text, short and fit to print.
pub(super) fn quote(text: &[u8]) -> String {
    let text = String::from_utf8_lossy(text);
    excerpt(anstream::adapter::strip_str(&text).to_string().trim(), QUOTE_CHARACTERS)
}
