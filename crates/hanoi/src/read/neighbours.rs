//! What a line is, where only the lines around it can tell.

use super::grammar::{self, Context};
use super::line::{Line, Span, What, first_moves};
use super::prose::is_heading;
use super::why::Why;
use crate::notation::parse::{Kind, Token, Word, leading};

/// The most lines that one move is spread over, and the most tokens on each.
const SPREAD_LINES: usize = 10;
const SPREAD_TOKENS: usize = 16;

/// Joins the lines of each move that takes several, as in YAML and pretty-printed JSON.
pub(super) fn join(lines: &mut Vec<Line>, context: &Context) {
    for at in 0..lines.len() {
        let Some((what, last)) = lines.get(at..).and_then(|rest| spread(rest, context)) else {
            continue;
        };
        let further: Vec<_> = lines.drain(at + 1..=at + last).collect();
        lines[at].range.end = further[last - 1].range.end;
        lines[at].tokens.extend(further.into_iter().flat_map(|line| line.tokens));
        lines[at].settle(what);
    }
}

/// The move that the first lines make together, and the index of the last of them.
fn spread(lines: &[Line], context: &Context) -> Option<(What, usize)> {
    let [own, next, ..] = lines else { return None };
    let start = match own.tokens.last()?.kind {
        _ if next.moves().any(|next| next.from.is_some()) => return None,
        Kind::Open(_) if *own.what() == What::Frame => own.tokens.len() - 1,
        _ => own.is_unread().then(|| leading(&own.tokens, |token| token.is_mark("-")))?,
    };
    let near = lines.iter().take(SPREAD_LINES).take_while(|line| line.tokens.len() < SPREAD_TOKENS);

    let first = own.tokens.get(start)?;
    (first.is_bracket() || first.is_word() && !first.is(Word::Unknown)).then_some(())?;
    let tokens: Vec<_> = near.flat_map(|line| &line.tokens).skip(start).cloned().collect();
    let (found, length) = grammar::one(&tokens, context, true)?;
    let last = lines.iter().position(|line| line.range.end >= tokens[length - 1].range.end)?;
    let mut after =
        tokens[length..].iter().take_while(|next| next.range.end <= lines[last].range.end);
    let is_whole = after.all(|next| next.is_bracket() || next.is_mark(",."));
    (last > 0 && is_whole && (first.is_bracket() || !found.written.is_bare()))
        .then_some((What::Move(found), last))
}

/// Whether the token before `start` ends a lead-in such as `Start:` or `How many disks?`.
pub(super) fn is_set_off(tokens: &[Token], start: usize) -> bool {
    !tokens[0].is_mark("#")
        && matches!(tokens[start - 1].kind, Kind::Mark(':' | '?' | '=') | Kind::Arrow)
}

/// Reads a board or several moves after a lead-in: `Start: [3, 2, 1] [] []`, `It is A B, A C, B C`.
pub(super) fn after_lead(line: &mut Line, context: &Context) {
    let tokens = &line.tokens;
    let read = |start: usize| {
        let ((lead, tail), is_set_off) = (tokens.split_at(start), is_set_off(tokens, start));
        let is_list = match tail {
            // `(2-9)` is a range.
            [open, _, next, ..] if open.is_bracket() => !next.is_mark("-"),
            _ => tail.get(1).is_some_and(|next| next.kind == Kind::Arrow),
        };
        (is_set_off || is_list && lead[start - 1].is_word() && !lead[0].is_mark("#"))
            .then_some(())?;
        let mut spans = grammar::read(tail, tail[0].range.start, context);
        let names = lead.iter().filter(|own| !own.is_word() && own.first.is_alphanumeric());
        let is_label = is_set_off && names.map(|own| own.number().map_or(2, |_| 1)).sum::<u8>() < 2;
        let what = match spans[0].what {
            What::Board(_) | What::Drawing if is_label => What::Routine,
            What::Move(_) if spans.iter().filter_map(Span::found).count() > 1 => What::Unread,
            _ => return None,
        };
        // The full stop of `Allowed: A to B, B to C.` is prose, so a list that follows may be another.
        let are_moves = spans.iter().all(|span| span.found().is_some());
        let stop = tail.last().filter(|stop| are_moves && stop.is_mark("."));
        spans.extend(stop.map(|stop| Span { start: stop.range.start, what: What::Unread }));
        Some([vec![Span { start: line.range.start, what }], spans].concat())
    };
    if line.is_unread()
        && let Some(spans) = (1..tokens.len().min(64)).find_map(read)
    {
        line.spans = spans;
    }
}

/// A board under the word "goal" is not where the disks are.
pub(super) fn goals(lines: &mut [Line]) {
    let mut is_announced = false;
    for line in lines {
        let has_word = !line.has_move()
            && line.tokens.iter().any(|word| word.reads("goal") || word.reads("desired"));
        let is_title = has_word
            && (line.spans.len() > 1
                || line.tokens.get(1).is_some_and(|noun| noun.is(Word::State)));
        let boards = line.spans.iter_mut().filter(|span| matches!(span.what, What::Board(_)));
        boards.filter(|_| is_announced || is_title).for_each(|span| span.what = What::Drawing);
        is_announced = has_word && line.is_unread();
    }
}

/// Sets a move in a heading aside if the next move says it again, or if it is the title of a list.
pub(super) fn headings(lines: &mut [Line], text: &[u8], is_first: bool) {
    let is_heading = |line: &Line| is_heading(&text[line.range.clone()], &line.tokens);
    let moves = first_moves(lines);
    for (&(at, own), (after, next)) in moves.iter().zip(moves.iter().skip(1)) {
        let is_title = is_first && at == moves[0].0 && own.disk.is_none() && !own.is_bare();
        let heads =
            lines[at].spans.len() == 1 && is_heading(&lines[at]) && !is_heading(&lines[*after]);
        if heads && (own.agrees_with(next) || is_title) {
            lines[at].settle(What::SetAside(if is_title { Why::Heading } else { Why::Restated }));
        }
    }
}
