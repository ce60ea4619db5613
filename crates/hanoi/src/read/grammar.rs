//! One line in the closed grammar: moves, a board, a gap or a frame, and else unread.

use super::line::{Span, What};
use super::options::Options;
use super::{board, prose};
use crate::notation::parse::{self, Found, Kind, Token, Word, pegs};

/// The kind of text that surrounds a list.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Region {
    /// No marker has come, so the text may be what a program printed.
    #[default]
    Output,
    Reply,
    /// What follows "final answer", which is one list.
    FinalAnswer,
    /// An `<answer>` block.
    Block,
    /// `moves = [...]`, which may have comments.
    Assignment,
}

/// What is known of a line beside its tokens.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub text: &'a [u8],
    pub options: &'a Options,
    pub region: Region,
    /// Something stands before the tokens on their line, or it is too long to be seen whole.
    pub is_part: bool,
}

impl Region {
    /// Whether it holds nothing but the list.
    pub fn is_enclosed(self) -> bool {
        matches!(self, Self::Block | Self::Assignment)
    }
}

/// The spans of a line that begins at `start`.
pub(super) fn read(tokens: &[Token], start: usize, context: &Context) -> Vec<Span> {
    let Context { text, options, region, .. } = *context;
    // A move in words is never a board, and is by far the commonest line.
    let is_order =
        tokens.first().is_some_and(|first| first.is(Word::Verb) && first.given.is_none());
    if !is_order && let Some(boards) = board::read(tokens, start, options) {
        return boards;
    }
    // `end` is where the last move ends.
    let (mut spans, mut at, mut end) = (Vec::<Span>::new(), 0, 0);
    while let rest @ [first, ..] = &tokens[at..] {
        let last = spans.last().and_then(Span::found).map(|found| found.written);
        let start = if end == 0 { start } else { first.range.start };
        let is_comment = first.is_mark("#")
            && (region == Region::Assignment || (region != Region::Block && end > 0));
        // `[1, 0` is a move that was never finished, and so is the `2, 0` of `1,0,2; 2,0`.
        let is_open = at > 0 && matches!(tokens[at - 1].kind, Kind::Open(_));
        let is_whole = |&(found, length): &(Found, usize)| {
            !(is_open && length > 1 && rest[1].is_mark(","))
                && last.is_none_or(|last| !last.is_bare() || last.form == found.written.form)
        };
        let is_minus = rest.get(1).is_some_and(|next| next.is_glued && next.number().is_some());
        let is_bullet =
            matches!(first.kind, Kind::Arrow | Kind::Mark('-' | '+' | '*' | '#' | '─'..='╿'))
                && !(is_minus && first.first == '-');
        let is_separator = first.is_mark(",;.|:&") || first.is_bracket() || first.is(Word::Then);
        if let Some((found, length)) = one(rest, context, end == 0).filter(is_whole) {
            spans.push(Span { start, what: What::Move(found) });
            (at, end) = (at + length, at + length);
        } else if first.kind == Kind::Dots && !(at == end && first.is_glued)
            || is_comment && prose::is_gap(rest)
        {
            spans.push(Span { start, what: What::Gap });
            at = tokens.len();
        } else if at == end
            && end > 0
            && let Some(boards) = board::read(rest, start, options)
        {
            spans.extend(boards);
            at = tokens.len();
        } else if is_comment {
            let names: Vec<_> = last.iter().flat_map(|last| last.names()).collect();
            let said =
                one(&rest[1..], context, true).filter(|(_, length)| length + 1 == rest.len());
            let is_idle = region == Region::Assignment
                || last.zip(said).is_some_and(|(last, (said, _))| last.agrees_with(&said.written))
                || !prose::named(rest, text, &names, options.pegs).could_be_a_move();
            at = if is_idle && end > 0 { tokens.len() } else { break };
        } else if is_separator
            || if end == 0 { is_bullet } else { first.first == '!' && first.is_glued }
        {
            at += 1;
        } else {
            break;
        }
    }
    let is_frame = |token: &Token| {
        token.is_bracket()
            || matches!(token.kind, Kind::Mark('\0'..='\x7f' | '─'..='◿') | Kind::Arrow)
    };
    let is_parted =
        matches!(&tokens[end..], [mark, next, ..] if mark.is_mark(",;") && !next.is_mark("#"));
    let is_bare = end > 0
        && !tokens[end - 1].is_bracket()
        && spans[0].found().is_some_and(|found| found.written.is_bare());
    let (start, what) = match (spans.len(), tokens) {
        (1.., _) if at == tokens.len() => return spans,
        (0, [dot]) if dot.is_mark(".") && text[start] == b'.' && !context.is_part => {
            (start, What::Gap)
        }
        (0, _) if tokens.iter().all(is_frame) => (start, What::Frame),
        (0, _) => (start, if prose::is_gap(tokens) { What::Gap } else { What::Unread }),
        // A sentence may follow a list in brackets, and `31 moves` is no move.
        (2.., _) if tokens[at - 1].is_mark(".") && tokens[at - 2].is_bracket() => {
            (tokens[at].range.start, What::Unread)
        }
        (1, _) if is_bare && tokens[end].is_word() => (spans.remove(0).start, What::Unread),
        // In a list on one line, such as `A B, A C, oops`, keep the moves before the unreadable part.
        (count, _) if is_parted && (count > 1 || tokens[end - 1].is_bracket()) => {
            (tokens[end + 1].range.start, What::Spoilt)
        }
        (count, _) => (spans.remove(count - 1).start, What::Spoilt),
    };
    spans.push(Span { start, what });
    spans
}

/// The move that `tokens` begin with, and its length in tokens.
pub(super) fn one(tokens: &[Token], context: &Context, is_first: bool) -> Option<(Found, usize)> {
    let Context { text, options, is_part, .. } = *context;
    let (mut found, length) = match &options.template {
        Some(template) => template.in_tokens(tokens, text),
        None => parse::first_move(tokens, text, options.pegs, is_first && !is_part),
    }?;
    found.written.shape = pegs::shape(&tokens[..length], false);
    Some((found, length))
}
