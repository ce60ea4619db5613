//! Moves in brackets, as Python, Haskell and JSON print them, and the boards that look alike.

use std::collections::HashSet;
use std::ops::Range;

use super::bare;
use super::item::{Family, Fault, Item};
use super::pegs::PegWords;
use super::token::{Kind, Token};
use super::vocabulary::{Name, Word};

/// The tuples in a line, unless they are a board or part of a sentence.
pub(super) fn parse(tokens: &[Token], pegs: &PegWords) -> Vec<Item> {
    let (label, tokens) = bare::split_label(tokens);
    let groups = innermost(tokens);
    let mut items = Vec::new();
    let mut used = 0..0;
    for run in groups.chunk_by(|one, next| are_siblings(&tokens[one.end..next.start])) {
        if is_board(tokens, run, pegs) {
            continue;
        }
        for group in run {
            let inner = &tokens[group.start + 1..group.end - 1];
            let item =
                bare::values(inner, pegs).and_then(|values| bare::written(&values, Family::Tuple));
            let is_gap = |tokens: &[Token]| tokens.iter().any(|token| token.kind == Kind::Dots);
            if !items.is_empty() && is_gap(&tokens[used.end..group.start]) {
                items.push(Item::Gap);
            }
            // `None` or a string among the moves of a list.
            if let [first, between @ .., last] = &tokens[used.end.min(group.start)..group.start]
                && !items.is_empty()
                && first.is_mark(",")
                && last.is_mark(",")
                && !between.is_empty()
                && !is_gap(between)
            {
                items.push(Item::Broken(Fault::Garbled));
            }
            let in_list = run.len() > 1
                && tokens[run[0].end..run[1].start].iter().any(|token| token.is_mark(","));
            match item {
                Some(Item::Move(mut written)) => {
                    written.span = tokens[group.start].span.start..tokens[group.end - 1].span.end;
                    items.push(Item::Move(written));
                }
                Some(item) => items.push(item),
                None if is_gap(inner) => items.push(Item::Gap),
                None if (in_list && !is_wordy(inner))
                    || (groups.len() == 1
                        && inner.len() > 1
                        && !inner[0].is_word()
                        && inner
                            .iter()
                            .any(|token| token.is_mark(",") || token.number().is_some())
                        && !is_wordy(inner)
                        && tokens.len() <= inner.len() + 3) =>
                {
                    items.push(Item::Broken(Fault::Garbled));
                }
                None => continue,
            }
            used = if items.len() == 1 { group.start } else { used.start }..group.end;
        }
    }
    let (before, after) = (&tokens[..used.start], &tokens[used.end..]);
    let count = items.iter().filter(|item| matches!(item, Item::Move(_))).count();
    if items.is_empty() || (count < 3 && !stands_alone(before, after)) {
        return Vec::new();
    }
    let tail =
        after.iter().take_while(|token| !token.is_word() && !matches!(token.kind, Kind::Close(_)));
    if tail.clone().any(|token| token.kind == Kind::Dots) {
        items.push(Item::Gap);
    } else if tail
        .skip_while(|token| token.is_mark(","))
        .take(1)
        .any(|token| matches!(token.kind, Kind::Open(_)))
        && innermost(after).is_empty()
    {
        items.push(Item::Broken(Fault::Garbled));
    }
    match items.len() {
        1 => items.into_iter().map(|item| bare::numbered(item, label)).collect(),
        _ => items,
    }
}

/// The brackets that hold no others, with their tokens.
fn innermost(tokens: &[Token]) -> Vec<Range<usize>> {
    let mut open = None;
    let group = |(at, token): (usize, &Token)| match token.kind {
        Kind::Open(_) => open.replace(at).and(None),
        Kind::Close(_) => open.take().map(|start| start..at + 1),
        _ => None,
    };
    tokens.iter().enumerate().filter_map(group).collect()
}

/// Whether these tokens lie between two groups of one list or board, such as `, ` or ` B: `.
fn are_siblings(between: &[Token]) -> bool {
    between.iter().all(|token| {
        !matches!(token.kind, Kind::Open(_) | Kind::Close(_) | Kind::Arrow)
            && (!token.is_word()
                || token.is(Word::Peg)
                || matches!(token.kind, Kind::Word(Word::Name(_))))
    })
}

fn is_wordy(tokens: &[Token]) -> bool {
    tokens.iter().filter(|token| token.is_word()).count() > 1
}

fn is_board(tokens: &[Token], run: &[Range<usize>], pegs: &PegWords) -> bool {
    let stack = |group: &Range<usize>| {
        let inner =
            tokens[group.start + 1..group.end - 1].iter().filter(|token| !token.is_mark(","));
        inner.map(Token::number).collect::<Option<Vec<_>>>()
    };
    let Some(stacks) = run.iter().map(stack).collect::<Option<Vec<_>>>() else { return false };
    let mut seen = HashSet::new();
    let is_distinct = stacks.iter().flatten().all(|disk| seen.insert(disk));
    let is_peg = |token: &Token| {
        token.named.is_some()
            || matches!(token.kind, Kind::Letter(_) | Kind::Word(Word::Peg | Word::Name(_)))
    };
    let is_labelled =
        tokens[..run[0].start].iter().rev().take(3).any(is_peg) && run.len() <= pegs.count;
    let has_short_stack = stacks.iter().any(|stack| stack.len() < 2);
    (is_distinct && (run.len() == pegs.count || is_labelled || has_short_stack))
        || (run.len() == pegs.count && stacks.iter().any(Vec::is_empty))
}

/// Whether the words around one or two tuples leave them a statement of their own.
fn stands_alone(before: &[Token], after: &[Token]) -> bool {
    let lead = &before[..before
        .iter()
        .rposition(|token| !matches!(token.kind, Kind::Open(_)))
        .map_or(0, |last| last + 1)];
    let is_neutral = |token: &Token| {
        matches!(
            token.kind,
            Kind::Word(
                Word::Verb | Word::Moves | Word::Step | Word::Disk | Word::Filler | Word::Prompt
            )
        ) || !token.is_word()
    };
    let is_about = |token: &Token| {
        matches!(
            token.kind,
            Kind::Word(Word::Aside | Word::Talk | Word::Name(Name::Source | Name::Target))
        )
    };
    let is_state = lead.iter().any(|token| token.is(Word::State) || token.is(Word::Disks))
        && !lead.iter().any(|token| token.is(Word::Prompt) || token.is(Word::Moves));
    let is_introduced = lead.last().is_some_and(|last| last.is_mark(":?"))
        && !is_state
        && !lead.iter().any(is_about);
    let next = after.iter().find(|token| !matches!(token.kind, Kind::Close(_)));
    (lead.iter().all(is_neutral) || is_introduced) && !next.is_some_and(Token::is_word)
}
