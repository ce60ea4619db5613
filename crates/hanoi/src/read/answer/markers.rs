//! Finds what divides a text: thinking, answer tags, `moves = [`, "final answer" and code fences.

use std::array::from_fn;
use std::ops::Range;
use std::sync::LazyLock;

use super::thinking::{self, Token, begins};

const BREAKS: [&str; 6] = ["<br>", "<br/>", "<br />", "</li>", "</p>", "</tr>"];

/// A marker, and its bytes in a text.
pub(in crate::read) type Place = (Range<usize>, Marker);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::read) enum Marker {
    Thinking(Token),
    Answer,
    AnswerEnd,
    /// `moves = [`. It `is_literal` if a value follows, and not a variable or a description.
    Assignment {
        is_literal: bool,
    },
    AssignmentEnd,
    /// "Final answer". It `is_firm` unless it is only spoken of: "That is my final answer.",
    /// "The final answer is above."
    FinalAnswer {
        is_firm: bool,
    },
    Fence,
    /// A line of source code.
    Code,
    /// A line end in HTML, or one that was left escaped.
    Break,
}

/// The first marker of the line at `range` that `counts`.
pub(in crate::read) fn first(
    text: &[u8],
    line: Range<usize>,
    counts: impl Fn(&Place) -> bool,
) -> Option<Place> {
    // A table of the bytes that can begin a marker, so that most are rejected with one lookup.
    static FIRST: LazyLock<[bool; 256]> =
        LazyLock::new(|| from_fn(|byte| b"<[\xe2Hat.#`\\fFmM".contains(&(byte as u8))));
    let is_first = &*FIRST;
    line.clone().filter(|&at| is_first[usize::from(text[at])]).find_map(|at| {
        let (marker, length) = marker_at(text, at)?;
        // A marker in backticks is only mentioned.
        let is_odd = |part: &[u8]| part.iter().filter(|&&byte| byte == b'`').count() % 2 == 1;
        let (before, after) = (&text[line.start..at], &text[line.end.min(at + length)..line.end]);
        let is_quoted = match marker {
            Marker::Fence | Marker::Break | Marker::Assignment { is_literal: true } => false,
            Marker::Thinking(_) => before.ends_with(b"`") && after.starts_with(b"`"),
            _ => is_odd(before) && is_odd(after) && !before.ends_with(b"```"),
        };
        Some((at..at + length, marker)).filter(|found| !is_quoted && counts(found))
    })
}

/// The marker that begins at `at`, and its length in bytes.
#[inline(always)]
pub(super) fn marker_at(text: &[u8], at: usize) -> Option<(Marker, usize)> {
    let (rest, starts_word) = (&text[at..], at == 0 || !text[at - 1].is_ascii_alphanumeric());
    let run = |at: usize, test: fn(&u8) -> bool| {
        at + rest[at..].iter().take_while(|byte| test(byte)).count()
    };
    match rest {
        [b'[', b'0'..=b'9' | b'[', ..] => None,
        [b'<' | b'[', ..]
        | [0xe2, 0x97, ..]
        | [b'.', b'.', b'.', b'd', ..]
        | [b'#', b'#', b' ', b'F', ..] => tag(rest),
        [b'H', b'e', b'r', ..] | [b'a', b's', b's', ..] | [b't', b'o', b'=', ..] => tag(rest),
        [b'`', b'`', b'`', ..] => {
            let ticks = run(0, |&byte| byte == b'`');
            let language = run(ticks, |byte| byte.is_ascii_lowercase() || b"+#".contains(byte));
            let ends_line =
                matches!(rest[language..], [] | [b'\n' | b'\r', ..] | [b'\\', b'n', ..]);
            Some((Marker::Fence, if ends_line { language } else { ticks }))
        }
        // LaTeX has commands such as \neq.
        [b'\\', b'n', b'a'..=b'z', ..] if !begins(rest, "\\nmove") => None,
        [b'\\', b'n', ..] => Some((Marker::Break, 2)),
        [b'f' | b'F', b'i' | b'I', b'n' | b'N', ..] if starts_word => final_answer(rest),
        [b'm' | b'M', b'o' | b'O', _, _, b's' | b'S', ..] if starts_word => assignment(rest),
        _ => None,
    }
}

fn tag(text: &[u8]) -> Option<(Marker, usize)> {
    let any = |tags: &[&str]| Some(tags.iter().find(|tag| begins(text, tag))?.len());
    match () {
        _ if let Some(length) = any(&["<answer>"]) => Some((Marker::Answer, length)),
        _ if let Some(length) = any(&["</answer>"]) => Some((Marker::AnswerEnd, length)),
        _ if let Some(length) = any(&BREAKS) => Some((Marker::Break, length)),
        _ => thinking::token(text).map(|(token, length)| (Marker::Thinking(token), length)),
    }
}

fn final_answer(text: &[u8]) -> Option<(Marker, usize)> {
    (begins(text, "final answer") || begins(text, "final_answer")).then_some(())?;
    let rest = &text["final answer".len()..];
    let is_spoken_of = matches!(rest, [b' ', b'i', b's', b' ', b'a'..=b'z', ..]);
    let rest = without(rest.strip_prefix(b" is").unwrap_or(rest), b":*\">");
    let is_firm = !is_spoken_of && !matches!(rest, [b'.' | b'!' | b',' | b')', ..]);
    Some((Marker::FinalAnswer { is_firm }, text.len() - rest.len()))
}

/// `moves = [`, `\text{moves} = [`, or JSON's `"moves": [`.
fn assignment(text: &[u8]) -> Option<(Marker, usize)> {
    let after = without(&text["moves".len()..], b" \t*`}");
    let value = after.strip_prefix(b"=").or(after.strip_prefix(b"\":"))?;
    let list = value.trim_ascii_start().strip_prefix(b"[").filter(|_| begins(text, "moves"))?;
    let is_literal = !matches!(without(list, b" \t\r\n[("), [b'a'..=b'z' | b']' | b'.', ..]);
    Some((Marker::Assignment { is_literal }, text.len() - list.len()))
}

fn without<'a>(text: &'a [u8], leading: &[u8]) -> &'a [u8] {
    &text[text.iter().take_while(|byte| leading.contains(byte)).count()..]
}

/// How much `text` changes the number of open square brackets.
pub(in crate::read) fn brackets(text: &[u8]) -> isize {
    text.iter().map(|&byte| isize::from(byte == b'[') - isize::from(byte == b']')).sum()
}
