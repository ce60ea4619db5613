//! Moves that are values and nothing else: `1 3`, `2,A,B`, `4. A-C`, `AC AB CB`.

use std::ops::Range;

use super::item::{Family, Fault, Item, Label, Place, Written};
use super::pegs::PegWords;
use super::token::{Kind, Token, narrow, span_of};
use super::vocabulary::Word;
use crate::Peg;

/// A peg or a number, and where it stands.
pub(super) type Value = (Result<Place, Fault>, Range<usize>);

/// The values in `tokens`, if separators are all that lies between them.
pub(super) fn values(mut tokens: &[Token], pegs: &PegWords) -> Option<Vec<Value>> {
    let mut values = Vec::new();
    while let [first, rest @ ..] = tokens {
        let disk_word = first.is(Word::Disk)
            || (first.text.eq_ignore_ascii_case("d")
                && rest.first().is_some_and(|next| next.is_glued && next.number().is_some()));
        if first.named.is_none()
            && (first.is_mark(",;|") || disk_word || (first.is(Word::Verb) && values.is_empty()))
        {
            tokens = rest;
            continue;
        }
        let is_phrase = first.is(Word::Peg)
            || (matches!(first.kind, Kind::Letter(_))
                && rest.first().is_some_and(|next| next.is_glued && next.number().is_some()));
        let (place, length) = if is_phrase { pegs.phrase(tokens)? } else { (pegs.atom(first)?, 1) };
        // With numbers for names, the first of three values is still a disk.
        let is_disk = values.is_empty()
            && tokens.iter().filter(|token| token.number().is_some()).count() == 3;
        let place = first
            .number()
            .filter(|_| is_disk)
            .map_or(place, |number| Ok(Place::Number(narrow(number))));
        values.push((place, span_of(&tokens[..length])));
        tokens = &tokens[length..];
        if let [dash, next, ..] = tokens
            && dash.is_mark("-")
            && dash.is_glued == next.is_glued
        {
            tokens = &tokens[1..];
        }
    }
    Some(values)
}

/// A pair, or a triple with its disk first or last, perhaps after a step.
pub(super) fn written(values: &[Value], family: fn(u8) -> Family) -> Option<Item> {
    use Place::Number;
    let places = match values.iter().map(|(place, _)| *place).collect::<Result<Vec<_>, _>>() {
        Ok(places) => places,
        Err(fault) => return (values.len() > 1).then_some(Item::Broken(fault)),
    };
    let is_number = |place| matches!(place, Number(_));
    let (label, disk, from, to) = match places[..] {
        [from, to] => (Label::None, None, from, to),
        [Number(first), from, to] => (Label::Unsure(first.into()), None, from, to),
        [from, to, Number(disk)] if !is_number(to) => (Label::None, Some(disk), from, to),
        [Number(step), Number(disk), from, to] => (Label::Step(step.into()), Some(disk), from, to),
        _ => return None,
    };
    let span = values[0].1.start..values[values.len() - 1].1.end;
    let written =
        Written { disk, label, ..Written::new(family(values.len() as u8), Some(from), to, span) };
    (is_number(from) == is_number(to)).then_some(Item::Move(written))
}

/// Gives a move the number that stands before it.
pub(super) fn numbered(item: Item, label: Label) -> Item {
    let (Item::Move(written), Some(number)) = (&item, label.number()) else { return item };
    let disk = written.disk.or(written.label.number().map(narrow));
    let label = if disk.is_some() { Label::Step(number) } else { label };
    Item::Move(Written { disk, label, ..written.clone() })
}

/// The number that opens a line, as in `3.`, `(3)` or `Step 3:`, and what follows it.
pub(super) fn split_label<'a>(tokens: &'a [Token<'a>]) -> (Label, &'a [Token<'a>]) {
    let is_bullet = |token: &&Token| token.is_mark("-+#") || token.kind == Kind::Arrow;
    let tokens = &tokens[tokens.iter().take_while(is_bullet).count()..];
    match tokens {
        [word, rest @ ..] if word.is(Word::Step) || word.is(Word::Verb) => match rest {
            [hash, number, mark, rest @ ..] if hash.is_mark("#") && mark.is_mark(":.-") => {
                (number.number().map_or(Label::None, Label::Step), rest)
            }
            [Token { kind: Kind::Number(step), .. }, mark, rest @ ..] if mark.is_mark(":.-") => {
                (Label::Step(*step), rest)
            }
            [Token { kind: Kind::Number(step), .. }, rest @ ..] if word.is(Word::Step) => {
                (Label::Step(*step), rest)
            }
            [colon, rest @ ..] if colon.is_mark(":") => (Label::None, rest),
            _ => (Label::None, rest),
        },
        [open, Token { kind: Kind::Number(number), .. }, close, rest @ ..]
            if matches!((open.kind, close.kind), (Kind::Open(_), Kind::Close(_)))
                && !matches!(
                    rest.first().map(|token| token.kind),
                    Some(Kind::Open('[') | Kind::Mark(','))
                ) =>
        {
            (Label::Loose { number: *number, is_count: false }, rest)
        }
        [Token { kind: Kind::Number(number), .. }, mark, rest @ ..] if mark.is_mark(":") => {
            (Label::Loose { number: *number, is_count: false }, rest)
        }
        [Token { kind: Kind::Number(number), .. }, mark, rest @ ..]
            if mark.is_mark(".") || mark.kind == Kind::Close('(') =>
        {
            (Label::Loose { number: *number, is_count: false }, rest)
        }
        _ => (Label::None, tokens),
    }
}

/// The moves of a line that has only values, after any prompt and numbering.
pub(super) fn parse(tokens: &[Token], pegs: &PegWords, is_cut: bool) -> Vec<Item> {
    let is_prompt = |end: &usize| {
        tokens[*end].is_mark("?")
            || tokens[..*end].iter().any(|token| {
                token.is(Word::Prompt)
                    || token.is(Word::Moves)
                    || token.text.eq_ignore_ascii_case("number")
            })
    };
    let prompt = tokens
        .iter()
        .rposition(|token| token.is_mark("?:"))
        .filter(is_prompt)
        .filter(|&end| tokens[..end].iter().any(Token::is_word));
    let (label, tokens) = split_label(&tokens[prompt.map_or(0, |end| end + 1)..]);
    // Haskell's `[Move A B,Move A C]`.
    let tokens = match tokens {
        [open, inner @ .., close]
            if open.kind == Kind::Open('[')
                && close.kind == Kind::Close('[')
                && inner.first().is_some_and(|first| first.is(Word::Verb)) =>
        {
            inner
        }
        _ => tokens,
    };
    let remark = tokens.iter().position(|token| matches!(token.kind, Kind::Open(_)));
    let tokens = &tokens[..remark.unwrap_or(tokens.len())];
    let tokens =
        tokens.split_last().filter(|(last, _)| last.is_mark(".")).map_or(tokens, |(_, rest)| rest);

    let is_spaced = |chunk: &[Token]| chunk.iter().filter(|token| !token.is_mark(",")).count() > 1;
    let separator = [";", ","].into_iter().find(|marks| {
        tokens.split(|token| token.is_mark(marks)).filter(|chunk| is_spaced(chunk)).count() > 1
    });
    let (mut items, mut end) = (Vec::new(), 0);
    for chunk in tokens.split(|token| {
        token.kind == Kind::Dots || separator.is_some_and(|marks| token.is_mark(marks))
    }) {
        match moves(chunk, pegs, is_cut) {
            Some(moves) => items.extend(moves),
            None if items.is_empty() => return scrap(tokens, pegs),
            None => items.push(Item::Broken(Fault::Garbled)),
        }
        end += chunk.len() + 1;
        if !items.is_empty() && tokens.get(end - 1).is_some_and(|token| token.kind == Kind::Dots) {
            items.push(Item::Gap);
        }
    }
    match items.len() {
        1 => items.into_iter().map(|item| numbered(item, label)).collect(),
        _ => items,
    }
}

fn moves(chunk: &[Token], pegs: &PegWords, is_cut: bool) -> Option<Vec<Item>> {
    let glued_pair = |token: &Token| match token.text.as_bytes() {
        &[from, to]
            if from.is_ascii_uppercase()
                && to.is_ascii_uppercase()
                && usize::from(from.max(to) - b'A') <= pegs.count =>
        {
            let [from, to] =
                [from, to].map(|letter| Place::Letter(Peg::at((letter - b'A').into())));
            Some(Item::Move(Written::new(Family::Bare(2), Some(from), to, token.span.clone())))
        }
        _ => None,
    };
    if let Some(pairs) = chunk.iter().filter(|token| !token.is_mark(",;")).map(glued_pair).collect()
    {
        return Some(pairs);
    }
    let values = values(chunk, pegs)?;
    let is_numeric = values.iter().all(|(place, _)| matches!(place, Ok(Place::Number(_))));
    let is_run = |order: fn(&Place, &Place) -> bool| {
        values
            .windows(2)
            .all(|pair| matches!((&pair[0].0, &pair[1].0), (Ok(one), Ok(next)) if order(one, next)))
    };
    let is_labels = is_run(
        |one, next| matches!((one, next), (Place::Letter(one), Place::Letter(next)) | (Place::Named(one), Place::Named(next)) if one < next),
    );
    let is_stack = is_run(
        |one, next| matches!((one, next), (Place::Number(one), Place::Number(next)) if one > next),
    );
    match values.len() {
        // Poles, or the labels and stacks of a board.
        _ if is_numeric && chunk.iter().any(|token| token.is_mark("|")) => Some(Vec::new()),
        3.. if is_labels => Some(Vec::new()),
        4.. if is_stack => Some(Vec::new()),
        count if count < 4 || (count == 4 && matches!(values[0].0, Ok(Place::Number(_)))) => {
            Some(vec![written(&values, Family::Bare)?])
        }
        count if count % 2 == 0 || is_cut => {
            values.chunks_exact(2).map(|pair| written(pair, Family::Bare)).collect()
        }
        _ => None,
    }
}

fn scrap(tokens: &[Token], pegs: &PegWords) -> Vec<Item> {
    let is_board = tokens.iter().any(|token| token.is_mark(":=|"));
    let starts_with_value =
        tokens.first().is_some_and(|first| !first.is_word() && pegs.atom(first).is_some());
    let is_scrap = starts_with_value
        && !is_board
        && tokens.iter().filter(|token| token.is_word()).count()
            <= usize::from(tokens.len() <= 2 || tokens.iter().any(|token| token.is_mark(",")));
    is_scrap.then_some(Item::Scrap).into_iter().collect()
}
