//! Heuristics for lines that the grammar could not read. They classify a line, and never take a move from it.

use crate::notation::parse::{Kind, Name, Token, Word, has, pegs};

/// Which parts of a move a line mentions: "Swap A and C" has two pegs, and no disk or arrow.
#[derive(Clone, Copy, Default)]
pub(super) struct Named {
    pub pegs: usize,
    /// One disk, by its number or its size.
    pub has_disk: bool,
    has_arrow: bool,
}

impl Named {
    pub fn could_be_a_move(self) -> bool {
        self.pegs + usize::from(self.has_disk || self.has_arrow) > 1
    }
}

/// What a line mentions. `names` is what the list calls its pegs, and `pegs` is how many the puzzle has.
pub(super) fn named(tokens: &[Token], text: &[u8], names: &[Name], pegs: usize) -> Named {
    use Word::*;
    // A log line or a total is full of small numbers that are no pegs.
    let is_large = |own: &Token| own.kind == Kind::Decimal || own.number() > Some(pegs as u32 + 1);
    let has_figures = has(tokens, &[Moves, Total]) || tokens.iter().skip(2).any(is_large);
    let numbers_are_pegs = !has_figures && names.iter().any(|name| matches!(name, Name::Number(_)));
    let is_peg = |c: u8| {
        usize::from(c.wrapping_sub(b'a')) <= pegs || names.contains(&Name::Letter(c.into()))
    };
    let is_idle =
        |own: &Token| own.is_any(&[Filler, No]) || own.is_mark("#:=-") || own.is_bracket();
    let mut named = Named { has_disk: has(tokens, &[Smallest, Largest]), ..Named::default() };
    for (at, token) in tokens.iter().enumerate() {
        let (before, next) =
            (tokens[..at].iter().rev().take(4).find(|own| !is_idle(own)), tokens.get(at + 1));
        let follows = |words: &[Word]| before.is_some_and(|word| word.is_any(words));
        let is_linked =
            follows(&[From, To]) || before.iter().chain(&next).any(|near| near.kind == Kind::Arrow);
        let is_disk = follows(&[Disk]) || (token.is_glued && before.is_some_and(|d| d.reads("d")));
        let is_label = at < 2 && next.is_some_and(|next| next.is_mark(".:") || next.is_bracket());
        let is_count = follows(&[Step, Disks])
            || has(&tokens[at..tokens.len().min(at + 2)], &[Disk, Disks, Moves, Step]);
        // A buggy program prints `None` or `?` in place of a peg: "Move from A to None".
        let is_lost =
            token.is(Empty) && !token.reads("empty") || token.is_mark("?") && !token.is_glued;
        let is_one = match pegs::any_name(token) {
            Some(Name::Number(_)) if is_disk || is_large(token) => false,
            Some(Name::Number(_)) if follows(&[Peg]) => true,
            Some(Name::Number(_)) => !is_count && !is_label && (is_linked || numbers_are_pegs),
            Some(Name::Letter(_)) if pegs::is_article(&tokens[at..]) => false,
            Some(Name::Letter(c)) => {
                u8::try_from(c).is_ok_and(is_peg)
                    || names.contains(&Name::Letter(c))
                    || follows(&[Peg, From, To])
            }
            _ if is_lost => is_linked || tokens.len() < 6,
            Some(Name::Given(_)) => true,
            Some(name) => names.contains(&name) || (is_linked && pegs::name(token).is_some()),
            None => false,
        };
        let is_letter = |byte: &u8| byte.is_ascii_uppercase() && is_peg(byte.to_ascii_lowercase());
        let is_two = pegs::is_letter_pair(token) && text[token.range.clone()].iter().all(is_letter);
        named.pegs += usize::from(is_one) + 2 * usize::from(is_two);
        named.has_disk |= is_disk && token.number().is_some();
        named.has_arrow |= matches!(token.kind, Kind::Arrow | Kind::BackArrow);
    }
    named
}

/// Whether a line that is not a move still looks like part of the list: a lone peg, `13`, "4. Move
/// it back" after `step` 3, or `moves.pop()` after the `]` of a list that `is_sealed`.
pub(super) fn is_stray(tokens: &[Token], named: Named, step: Option<u32>, is_sealed: bool) -> bool {
    match tokens {
        [only] if let Some(pair @ 10..44) = only.number() => pair % 10 < 4,
        [only] => !only.is_word() && named.pegs == 1,
        [noun, mark, ..] if is_sealed && noun.is(Word::Moves) => !mark.first.is_alphanumeric(),
        [number, stop, rest @ ..] if stop.is_mark(".") || stop.is_bracket() => {
            let is_order = has(rest, &[Word::Verb])
                || rest.iter().any(|own| own.number().is_some()) && !has(rest, &[Word::Moves]);
            step.is_some_and(|step| number.number() == step.checked_add(1))
                && (is_order || named.could_be_a_move())
        }
        _ => false,
    }
}

/// Whether a text has a heading's typography: `#` before it, bold type, or a colon at its end.
pub(super) fn is_heading(text: &[u8], tokens: &[Token]) -> bool {
    let bullet = text.iter().take_while(|byte| b"0123456789.)- ".contains(byte)).count();
    let is_bold = matches!(text[bullet..].trim_ascii_end(), [b'*', b'*', inner @ .., b'*', b'*'] if !inner.contains(&b'*'));
    text.starts_with(b"#") || is_bold || tokens.last().is_some_and(|last| last.is_mark(":"))
}

/// The number of moves that a line claims: `7`, `Total: 7`, `Solved 3 disks in 7 moves`.
pub(super) fn total(tokens: &[Token]) -> Option<u64> {
    let nouns = [Word::Moves, Word::Total];
    let is_next =
        |at: usize, words: &[Word]| tokens.get(at + 1).is_some_and(|next| next.is_any(words));
    let mut numbers = (0..tokens.len())
        .filter(|&at| tokens[at].number().is_some() && !is_next(at, &[Word::Disk, Word::Disks]));
    let at = numbers.next().filter(|_| numbers.next().is_none() && tokens.len() <= 14)?;
    let is_counted = tokens.len() == 1
        || is_next(at, &nouns)
        || (has(&tokens[..at], &nouns) && !tokens.get(at + 1).is_some_and(Token::is_word));
    tokens[at].number().filter(|_| is_counted).map(u64::from)
}

/// Whether a line says only that moves are left out: `# ... and so on`, `(12 more moves)`, `Repeat these steps`.
pub(super) fn is_gap(tokens: &[Token]) -> bool {
    use Word::*;
    let is_aside = tokens[0].is_mark("#") || tokens[0].is_bracket();
    let has_dots = tokens.iter().any(|token| token.kind == Kind::Dots);
    let is_counted = tokens[0].is_bracket() && has(tokens, &[Moves]) && has(tokens, &[More]);
    let is_plain = |token: &Token| {
        !token.first.is_alphabetic() || token.is_any(&[Omitted, More, Moves, Then, Link, Filler])
    };
    let is_bare = tokens.len() > 1 && has(tokens, &[Omitted, More]) && tokens.iter().all(is_plain);
    is_bare || (is_aside && (has_dots || is_counted || has(tokens, &[Omitted])))
}
