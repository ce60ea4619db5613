//! Moves that are values and nothing else: `(1, 3)`, `[1, 0, 2]`, `2,A,B`, `4. A-C`, `AC`.

use std::mem::discriminant;

use super::pegs;
use super::token::{Kind, Token, leading};
use super::words::Word;
use super::written::{At, Found, Label, Style};
use super::written::{Disk, Form, Name};

/// The number that opens a move, as in `3.`, `(3)` or `Step 3:`, and how many tokens that takes.
pub(crate) fn label(tokens: &[Token]) -> (Option<Label>, usize) {
    let is_closed = |token: &Token| token.is_mark(":.") || token.kind == Kind::Close('(');
    let (number, style, length) = match tokens {
        [word, number, rest @ ..] if word.is(Word::Step) => {
            (number, Style::Step, 2 + leading(rest, is_closed))
        }
        [word, number, end, ..] if word.is(Word::Verb) && is_closed(end) => {
            (number, Style::Bare, 3)
        }
        [
            Token { kind: Kind::Open(_), .. },
            number,
            Token { kind: Kind::Close(_), .. },
            next,
            ..,
        ] if !next.is_bracket() && !next.is_mark(",") => (number, Style::Bullet, 3),
        [number, end, ..] if is_closed(end) => {
            (number, if end.is_mark(":") { Style::Bare } else { Style::Bullet }, 2)
        }
        _ => return (None, 0),
    };
    let label = number.number().map(|value| Label { number: (value, number.range.start), style });
    (label, if label.is_some() { length } else { 0 })
}

/// The move that `tokens` begin with, and its length in tokens. Four bare values such as `1 2 A C`
/// are a step, a disk and two pegs if the move `is_first` on its line, and otherwise two moves.
pub(crate) fn read(
    tokens: &[Token],
    text: &[u8],
    pegs: usize,
    is_first: bool,
) -> Option<(Found, usize)> {
    let (label, mut at) = label(tokens);
    // A verb adds nothing: `move = [1, 0, 2]`, `moveDisk(1, A, C)`, `(move a c)`.
    let verb = |tokens: &[Token]| match tokens {
        [verb, rest @ ..] if verb.is(Word::Verb) && verb.given.is_none() => {
            1 + leading(rest, |next| next.is_mark(":=") || (next.is(Word::Disk) && next.is_glued))
        }
        _ => 0,
    };
    at += verb(&tokens[at..]);
    let Kind::Open(bracket) = tokens.get(at)?.kind else {
        let (found, length) = bare(&tokens[at..], label, is_first)
            .or_else(|| glued(&tokens[at], text, pegs, label))?;
        return Some((found, at + length));
    };
    at += 1 + verb(&tokens[at + 1..]);
    let values = run(&tokens[at..], 5);
    let end = at + values.last()?.end;
    let close = end + usize::from(tokens.get(end)?.is_mark(","));
    // A range such as (2-9) is no pair.
    let is_range = values[0].number.is_some() && tokens.get(at + 1)?.is_mark("-");
    (tokens.get(close)?.kind == Kind::Close(bracket) && !is_range).then_some(())?;
    Some((found(&values, label, Style::Tuple)?, close + 1))
}

/// Two pegs in one token: `AC` or `13`.
fn glued(token: &Token, text: &[u8], pegs: usize, label: Option<Label>) -> Option<(Found, usize)> {
    let &[from, to] = &text[token.range.clone()] else { return None };
    let (form, name): (_, fn(u8) -> Name) = match [from, to] {
        _ if token.given.is_some() => return None,
        [b'A'..=b'Z', b'A'..=b'Z'] if usize::from(from.max(to) - b'A') <= pegs => {
            (Form::Values(2), |byte| Name::Letter(byte.to_ascii_lowercase().into()))
        }
        [b'0'..=b'9', b'0'..=b'9'] if pegs < 10 && usize::from(from.max(to) - b'0') <= pegs + 1 => {
            (Form::Digits, |byte| Name::Number((byte - b'0').into()))
        }
        _ => return None,
    };
    let at = token.range.start;
    Some((Found::new(form, label, None, Some((name(from), at)), (name(to), at + 1)), 1))
}

fn bare(tokens: &[Token], label: Option<Label>, is_first: bool) -> Option<(Found, usize)> {
    let values = run(tokens, 6);
    let rises = |pair: &[Value]| match (pair[0].name.0, pair[1].name.0) {
        (Name::Letter(one), Name::Letter(next)) => one < next,
        (Name::Given(one), Name::Given(next)) => one < next,
        (Name::Number(one), Name::Number(next)) => one > next && values.len() > 3,
        (one, next) => one != next && values.len() == 3 && matches!(one, Name::Place(_)),
    };
    let count = match values.len() {
        // `13 12 32` is three moves.
        _ if values.iter().all(|value| value.number.is_some_and(|(number, _)| number > 9)) => {
            return None;
        }
        // "A B C" is the pegs' labels, and "4 3 2 1" is a stack.
        3.. if values.windows(2).all(rises) => return None,
        4 if is_first && values[0].number.is_some() => 4,
        4.. => 2,
        count => count,
    };
    Some((found(&values[..count], label, Style::Value)?, values[count - 1].end))
}

struct Value {
    name: At<Name>,
    /// The value as a number, kept even if it is also a peg's given name, since it may be the disk.
    number: Option<At<u32>>,
    /// How many tokens it and those before it take.
    end: usize,
}

/// The first values, up to `most`, with the same separator between each two. So in `A B, A C` the
/// comma parts moves, and in `1,A,B` it parts values.
fn run(tokens: &[Token], most: usize) -> Vec<Value> {
    let (mut values, mut at, mut separator) = (Vec::with_capacity(most), 0, None);
    while let [first, rest @ ..] = &tokens[at..]
        && values.len() < most
    {
        // A dash joins `A-C`, but `-1` is no peg.
        let is_dash =
            first.is_mark("-") && rest.first().is_some_and(|next| first.is_glued || !next.is_glued);
        let mark = (at > 0 && (first.is_mark(",;|") || is_dash)).then_some(first.first);
        at += usize::from(mark.is_some());
        at += usize::from(
            matches!(&tokens[at..], [noun, next, ..] if noun.given.is_none() && next.number().is_some() && (noun.is(Word::Disk) || (noun.kind == Kind::Letter('d') && next.is_glued))),
        );
        let found = match &tokens[at..] {
            // In `1. A B 2. A C`, the 2 is the next move's label.
            [_, stop, _, ..]
                if values.len() > 1
                    && stop.is_mark(".:")
                    && tokens[at].number().is_some()
                    && mark.is_none() =>
            {
                None
            }
            [first, next, ..]
                if first.is(Word::Peg) || (next.is_glued && next.number().is_some()) =>
            {
                pegs::phrase(&tokens[at..])
            }
            [first, ..] => pegs::name(first).map(|name| ((name, first.range.start), 1)),
            [] => None,
        };
        let is_alike = values.is_empty() || *separator.get_or_insert(mark) == mark;
        let Some((name, length)) = found.filter(|_| is_alike) else { break };
        values.push(Value {
            name,
            number: tokens[at].number().map(|number| (number, name.1)),
            end: at + length,
        });
        at += length;
    }
    values
}

/// Two pegs, with a disk or a step beside them, or both.
fn found(values: &[Value], label: Option<Label>, style: Style) -> Option<Found> {
    let disk = |value: &Value| value.number.map(|(number, at)| Some((Disk::Number(number), at)));
    let first = |value: &Value, style| value.number.map(|number| Some(Label { number, style }));
    let (label, disk, from, to) = match values {
        [from, to] => (label, None, from, to),
        [from, to, last] if from.number.is_none() => (label, disk(last)?, from, to),
        [number, from, to] if label.is_some() => (label, disk(number)?, from, to),
        [number, from, to] => (first(number, style)?, None, from, to),
        [step, number, from, to] => (first(step, Style::Step)?, disk(number)?, from, to),
        _ => return None,
    };
    let is_given = [from, to].iter().any(|value| matches!(value.name.0, Name::Given(_)));
    let are_alike = discriminant(&from.name.0) == discriminant(&to.name.0)
        || (is_given && from.number.is_some() == to.number.is_some());
    are_alike.then(|| Found::new(Form::Values(values.len()), label, disk, Some(from.name), to.name))
}
