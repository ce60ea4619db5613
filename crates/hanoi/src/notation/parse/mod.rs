//! One move, from text. The grammar is closed: it reads tokens in full or declines, and one unknown
//! word is enough for that.
//!
//! To add a form, write a function that reads it, call that from `first_move`, and add a line to
//! `tests/data/wordings.txt`. To add a language, add its rows to `words.txt`; only the names for pegs
//! are needed.

mod numbering;
mod pattern;
mod pddl;
pub(crate) mod pegs;
mod plain;
pub(crate) mod sentence;
#[cfg(test)]
mod tests;
mod token;
mod values;
mod words;
mod written;

pub(crate) use numbering::{Letters, NameError, Numbering};
pub(crate) use pattern::Pattern;
pub(crate) use token::{Kind, Token, has, leading, tokenize};
pub(crate) use words::{Place, Word};
pub(crate) use written::{Disk, Form, Found, Label, Name, Style, Written, add_names};

/// The move that `tokens` begin with, and its length in tokens. Four bare values such as `1 2 A C`
/// are a step, a disk and two pegs if the move `is_first` on its line, and otherwise two moves.
pub(crate) fn first_move(
    tokens: &[Token],
    text: &[u8],
    pegs: usize,
    is_first: bool,
) -> Option<(Found, usize)> {
    let values = || values::read(tokens, text, pegs, is_first);
    pddl::read(tokens).or_else(|| sentence::read(tokens)).or_else(values)
}

/// How many moves stand anywhere on a line.
pub(crate) fn moves_in(line: &str) -> usize {
    let tokens = tokenize(line.as_bytes(), 0..line.len(), &[]);
    let (mut rest, mut count) = (&tokens[..], 0);
    while !rest.is_empty() {
        let found = first_move(rest, line.as_bytes(), crate::MAX_PEGS, false);
        count += usize::from(found.is_some());
        rest = &rest[found.map_or(1, |(_, length)| length)..];
    }
    count
}

/// The move that someone typed, such as `A B`, `13` or `move disk 1 from A to C`, if it is one.
pub(crate) fn typed_move(text: &str, numbering: &Numbering) -> Option<Written> {
    let text = match text.trim().trim_end_matches(['.', '!', ';', ',']).as_bytes() {
        &[from, to] if from.is_ascii_alphanumeric() && to.is_ascii_alphanumeric() => {
            &[from, b' ', to]
        }
        text => text,
    };
    let tokens = tokenize(text, 0..text.len(), &numbering.given);
    let (Found { written, label, .. }, length) = first_move(&tokens, text, numbering.pegs, true)?;
    let label =
        label.filter(|label| matches!(label.style, Style::Value | Style::Tuple | Style::Bare));
    let disk = written.disk.or(label.map(|label| Disk::Number(label.number.0)));
    (length == tokens.len() && !matches!(written.to, Name::Other(_)))
        .then_some(Written { disk, ..written })
}
