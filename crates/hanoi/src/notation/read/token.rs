//! A line as words, numbers and marks, without emphasis, quotes and colour codes.

use std::ops::Range;

use super::pegs::PegWords;
use super::vocabulary::{self, Word};
use crate::Peg;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Number(u64),
    /// A number with a point, such as a planner's time.
    Decimal,
    Letter(Peg),
    Word(Word),
    Arrow,
    BackArrow,
    Dots,
    Open(char),
    Close(char),
    Mark(char),
}

#[derive(Clone, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub span: Range<usize>,
    /// No space comes before it.
    pub is_glued: bool,
    /// The peg that the user gave this name.
    pub named: Option<Peg>,
}

impl Token<'_> {
    pub fn is(&self, word: Word) -> bool {
        self.kind == Kind::Word(word)
    }

    pub fn is_mark(&self, marks: &str) -> bool {
        matches!(self.kind, Kind::Mark(mark) if marks.contains(mark))
    }

    pub fn is_word(&self) -> bool {
        matches!(self.kind, Kind::Word(_))
    }

    pub fn number(&self) -> Option<u64> {
        match self.kind {
            Kind::Number(number) => Some(number),
            _ => None,
        }
    }
}

/// A number too large for any disk or peg stays too large.
pub(super) fn narrow(number: u64) -> u32 {
    number.try_into().unwrap_or(u32::MAX)
}

pub(super) fn span_of(tokens: &[Token]) -> Range<usize> {
    tokens.first().zip(tokens.last()).map_or(0..0, |(first, last)| first.span.start..last.span.end)
}

/// The tokens of `line[part]`.
pub(super) fn tokenize<'a>(line: &'a str, part: Range<usize>, pegs: &PegWords) -> Vec<Token<'a>> {
    let (mut tokens, mut at, mut is_glued) = (Vec::with_capacity(16), part.start, false);
    while at < part.end {
        let rest = &line[at..part.end];
        let (kind, length) = match pegs.long_name_at(rest) {
            Some(length) => (Some(Kind::Word(Word::Unknown)), length),
            None => next(rest),
        };
        let text = &rest[..length];
        if let Some(kind) = kind {
            tokens.push(Token {
                kind,
                text,
                span: at..at + length,
                is_glued,
                named: pegs.named(text),
            });
        }
        is_glued = kind.is_some() || (is_glued && !text.starts_with(char::is_whitespace));
        at += length;
    }
    tokens
}

/// The token that `text` begins with, if it counts, and its bytes.
fn next(text: &str) -> (Option<Kind>, usize) {
    let run = |belongs: fn(char) -> bool| text.find(|c| !belongs(c)).unwrap_or(text.len());
    let first = text.chars().next().unwrap_or_default();
    let kind = match first {
        '0'..='9' => return number(text),
        _ if first.is_alphabetic() => return word(text),
        '\x1b' => return (None, escape_length(text)),
        '<' if let Some(length) = markup_length(text) => return (None, length),
        '-' | '=' | '–' | '—' | '─' | '~' | '>' | '<' => {
            let shaft = &text[..run(|c| "-=–—─~<>".contains(c))];
            let kind = match (shaft.starts_with('<'), shaft.ends_with('>'), shaft.len()) {
                (false, true, _) => Kind::Arrow,
                (true, false, 2..) => Kind::BackArrow,
                (true, ..) => Kind::Mark('<'),
                _ => Kind::Mark(if first == '=' { '=' } else { '-' }),
            };
            return (Some(kind), shaft.len());
        }
        '.' if text.starts_with("..") || text.starts_with(". . .") => {
            let dots = text[..run(|c| c == '.' || c == ' ')].trim_end();
            let is_ellipsis = dots.matches('.').count() <= 6;
            return (Some(if is_ellipsis { Kind::Dots } else { Kind::Mark('-') }), dots.len());
        }
        '\\' => return command(text),
        '&' if text.starts_with("&gt;") => return (Some(Kind::Arrow), 4),
        '/' if text.starts_with("//") => return (Some(Kind::Mark('%')), 2),
        '→' | '⇒' | '⟶' | '⟹' | '➔' | '➜' | '➝' | '➞' | '➡' | '⇨' | '↦' | '⭢' | '»' | '▶' | '►' => {
            Kind::Arrow
        }
        '←' | '⟵' | '⇐' => Kind::BackArrow,
        '…' | '⋮' | '⋯' => Kind::Dots,
        '(' | '[' | '{' => Kind::Open(first),
        ')' => Kind::Close('('),
        ']' => Kind::Close('['),
        '}' => Kind::Close('{'),
        '│' | '┃' | '║' => Kind::Mark('|'),
        '，' => Kind::Mark(','),
        '：' => Kind::Mark(':'),
        ',' | ';' | ':' | '.' | '!' | '?' | '|' | '#' | '%' | '/' | '^' | '+' => Kind::Mark(first),
        _ => return (None, first.len_utf8()),
    };
    (Some(kind), first.len_utf8())
}

fn number(text: &str) -> (Option<Kind>, usize) {
    let digits = |from: usize| {
        text.as_bytes()[from..].iter().take_while(|byte| byte.is_ascii_digit()).count()
    };
    let mut end = digits(0);
    if text[end..].starts_with('.') && digits(end + 1) > 0 {
        // Spreadsheets and data frames write 3 as 3.0.
        let length = end + 1 + digits(end + 1);
        let whole = text[..length].strip_suffix(".0").and_then(|whole| whole.parse().ok());
        return (Some(whole.map_or(Kind::Decimal, Kind::Number)), length);
    }
    let has_groups = end <= 3;
    while has_groups && text[end..].starts_with(',') && digits(end + 1) == 3 {
        end += 4;
    }
    let digits = text[..end].bytes().filter(u8::is_ascii_digit);
    let value = digits
        .fold(0u64, |value, digit| value.saturating_mul(10).saturating_add((digit - b'0').into()));
    (Some(Kind::Number(value)), end)
}

/// A word ends where a capital follows a small letter, as in `fromPeg` and `PegA`.
fn word(text: &str) -> (Option<Kind>, usize) {
    let mut was_small = false;
    let ends = |c: char| {
        !c.is_alphabetic()
            || (std::mem::replace(&mut was_small, c.is_lowercase()) && c.is_uppercase())
    };
    let word = &text[..text.find(ends).unwrap_or(text.len())];
    if let Some(after) = text[word.len()..].strip_prefix(['\'', '’']) {
        // Without this, "let's" and "can't" would name the pegs S and T.
        let ending = after.find(|c: char| !c.is_alphabetic()).unwrap_or(after.len());
        let whole = text.len() - after.len() + ending;
        match &after[..ending] {
            "t" => return (Some(Kind::Word(Word::Negation)), whole),
            "s" | "ll" | "m" | "ve" => return (Some(Kind::Word(Word::Filler)), whole),
            _ => {}
        }
    }
    let mut buffer = [0; 16];
    let lower = buffer.get_mut(..word.len()).and_then(|lower| {
        lower.copy_from_slice(word.as_bytes());
        lower.make_ascii_lowercase();
        std::str::from_utf8(lower).ok()
    });
    let lower = lower.unwrap_or_default();
    let kind = match (word.as_bytes(), vocabulary::meaning(lower)) {
        (&[letter], _) => Peg::from_letter(letter.into()).map(Kind::Letter),
        (_, Word::Unknown) if ["pega", "pegb", "pegc", "pegd"].contains(&lower) => {
            return (Some(Kind::Word(Word::Peg)), 3);
        }
        (_, Word::Unknown) => vocabulary::number(lower).map(Kind::Number),
        (_, meaning) => Some(Kind::Word(meaning)),
    };
    (kind.or(Some(Kind::Word(Word::Unknown))), word.len())
}

/// LaTeX, and line ends that were left escaped.
fn command(text: &str) -> (Option<Kind>, usize) {
    let name =
        &text[1..][..text[1..].find(|c: char| !c.is_ascii_lowercase()).unwrap_or(text.len() - 1)];
    match name {
        "to" | "rightarrow" | "longrightarrow" | "mapsto" => (Some(Kind::Arrow), 1 + name.len()),
        "dots" | "ldots" | "cdots" | "vdots" => (Some(Kind::Dots), 1 + name.len()),
        "text" | "mathrm" if let [b'{', letter, b'}', ..] = text.as_bytes()[1 + name.len()..] => {
            (Peg::from_letter(letter.into()).map(Kind::Letter), name.len() + 4)
        }
        "n" => (Some(Kind::Mark(';')), 2),
        "" if text[1..].starts_with(['(', ')', '[', ']']) => (None, 2),
        _ => (None, 1),
    }
}

/// The bytes of a tag such as `<li>` or `</move>`.
fn markup_length(text: &str) -> Option<usize> {
    let name = text[1..].strip_prefix('/').unwrap_or(&text[1..]);
    let letters = name.bytes().take_while(u8::is_ascii_lowercase).count();
    let is_tag = name[letters..].starts_with('>')
        && ["li", "br", "p", "b", "ol", "ul", "code", "move", "moves", "step"]
            .contains(&&name[..letters]);
    is_tag.then(|| text.len() - name.len() + letters + 1)
}

fn escape_length(text: &str) -> usize {
    let Some(rest) = text.strip_prefix("\x1b[").or_else(|| text.strip_prefix("\x1b(")) else {
        return 1;
    };
    let parameters =
        rest.find(|c: char| !(c.is_ascii_digit() || ";:?".contains(c))).unwrap_or(rest.len());
    2 + parameters + usize::from(rest[parameters..].starts_with(|c: char| c.is_ascii_alphabetic()))
}

pub(super) fn without_colour(mut text: &str) -> String {
    let mut plain = String::new();
    while let Some(escape) = text.find('\x1b') {
        plain.push_str(&text[..escape]);
        text = &text[escape + escape_length(&text[escape..])..];
    }
    plain + text
}
