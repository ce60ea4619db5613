//! A program's first move, on the line of the prompt that asked for the size.

use crate::notation::parse::{Token, Word, has, pegs};
use crate::read::line::{Line, Span, What};
use crate::read::neighbours::is_set_off;

/// Reads a line such as `How many disks? Move disk 1 from A to C`, whose tail is worded like a later move.
/// With no later move, the prompt must end in a sign such as `:` or `?`. `read` reads the tail.
pub(in crate::read) fn read(lines: &mut [Line], text: &[u8], read: impl Fn(&[Token]) -> Vec<Span>) {
    let (before, later) =
        lines.split_at_mut(lines.iter().position(Line::has_move).unwrap_or(lines.len()));
    let spans = |tokens: &[Token], start: usize| {
        let (lead, mut tail) = (&tokens[..start], tokens[start..].to_vec());
        // The prompt may run into the move's first word: "Enter the sizemove disk 1…".
        let verb =
            later.first().and_then(|model| model.tokens.first()).filter(|verb| verb.is_word());
        if let Some(verb) =
            verb.filter(|verb| text[tail[0].range.clone()].ends_with(&text[verb.range.clone()]))
        {
            tail[0] = Token {
                range: tail[0].range.end - verb.range.len()..tail[0].range.end,
                ..verb.clone()
            };
        }
        let mut spans = read(&tail);
        let is_alone = spans.len() == 1 || spans[1].found().is_none();
        let What::Move(found) = &mut spans[0].what else { return None };
        let is_like =
            later.iter().flat_map(Line::moves).any(|next| next.shape == found.written.shape);
        // The tail only looks like a move in "Pegs: A B C", "Do not move A to C" and "Moving 3 disks from A to C".
        let runs_on = tail[0].is_mark(":")
            || has(lead, &[Word::Not, Word::Verb])
            || has(&lead[start - 1..], &[Word::From, Word::To])
            || [&lead[start - 1], &tail[0]]
                .iter()
                .all(|token| token.first.is_uppercase() && pegs::name(token).is_some());
        let is_first = match is_set_off(tokens, start) {
            true => {
                let is_title = matches!(lead, [.., name, _] if name.reads("hanoi") && start < 6);
                (is_like || later.is_empty() && found.written.from.is_some())
                    && !(is_title && found.written.disk.is_none())
            }
            false => {
                is_like
                    && is_alone
                    && !runs_on
                    && !tokens[0].is_mark("#")
                    && found.written.disk_number() <= Some(1)
            }
        };
        // It may still be a banner. A shape of its own lets `check::doubt` try the list without it.
        found.written.shape ^= 1;
        is_first.then_some(spans)
    };
    for line in before.iter_mut().filter(|line| line.is_unread()) {
        if let Some(spans) =
            (1..line.tokens.len().min(64)).find_map(|start| spans(&line.tokens, start))
        {
            line.settle(What::Unread);
            return line.spans.extend(spans);
        }
    }
}
