//! PDDL actions: `(move d1 d2 peg3)` moves disk 1 off disk 2 and onto the empty third peg.

use super::item::{Family, Fault, Item, Label, Place, Written};
use super::pegs::PegWords;
use super::token::{Kind, Token, narrow, span_of};
use super::vocabulary::Word;

/// The actions in a line, with or without brackets and a planner's numbering.
pub(super) fn parse(tokens: &[Token], pegs: &PegWords) -> Vec<Item> {
    let mut items = Vec::new();
    let is_numbering =
        |token: &Token| !token.is_word() || token.is(Word::Step) || token.is(Word::Prompt);
    let Some(first) = tokens.iter().position(|token| !is_numbering(token)) else { return items };
    for (at, _) in tokens.iter().enumerate().skip(first).filter(|(_, token)| token.is(Word::Verb)) {
        if items.is_empty() && at != first {
            break;
        }
        // The action may be called move-disk.
        let suffix = tokens[at + 1..]
            .iter()
            .take_while(|token| token.is_glued && (token.is_word() || token.is_mark("-")))
            .count();
        let mut end = at + 1 + suffix;
        // Some planners write a call: `move(d1, d2, peg3)`.
        let is_call = tokens.get(end).is_some_and(|next| next.kind == Kind::Open('('))
            && tokens.iter().any(|token| token.is(Word::Peg) || token.text == "d")
            && matches!(tokens.get(end + 1..), Some([first, ..]) if first.number().is_none());
        end += usize::from(is_call);
        let mut objects = Vec::new();
        while let Some((object, length)) =
            object(&tokens[end..], pegs).filter(|_| objects.len() < 6)
        {
            objects.push(object);
            end += length
                + usize::from(
                    is_call && tokens.get(end + length).is_some_and(|next| next.is_mark(",")),
                );
        }
        let is_bracketed = at > 0 && tokens[at - 1].kind == Kind::Open('(');
        match objects[..] {
            [Place::OnDisk(disk), from, to, ..] if !tokens.get(end).is_some_and(Token::is_word) => {
                let numbered =
                    tokens[..at].iter().find_map(Token::number).filter(|_| items.is_empty());
                let written = Written::new(Family::Pddl, Some(from), to, span_of(&tokens[at..end]));
                items.push(Item::Move(Written {
                    disk: Some(disk),
                    label: numbered.map_or(Label::None, Label::Step),
                    ..written
                }));
            }
            [Place::OnDisk(_), ..]
                if is_bracketed
                    && !tokens
                        .get(end)
                        .is_some_and(|next| next.is(Word::From) || next.is(Word::To)) =>
            {
                items.push(Item::Broken(Fault::Garbled));
            }
            _ => {}
        }
    }
    items
}

fn object(tokens: &[Token], pegs: &PegWords) -> Option<(Place, usize)> {
    let (first, rest) = tokens.split_first()?;
    let dash = usize::from(rest.first().is_some_and(|token| token.is_mark("-") && token.is_glued));
    let number = rest.get(dash).filter(|token| token.is_glued).and_then(Token::number);
    match number {
        Some(disk) if first.is(Word::Disk) || first.text.eq_ignore_ascii_case("d") => {
            Some((Place::OnDisk(narrow(disk)), dash + 2))
        }
        Some(_) if first.is(Word::Peg) => Some((pegs.atom(&rest[dash])?.ok()?, dash + 2)),
        _ if first.named.is_some() || matches!(first.kind, Kind::Word(Word::Name(_))) => {
            Some((pegs.atom(first)?.ok()?, 1))
        }
        _ if first.is(Word::Peg) || matches!(first.kind, Kind::Letter(_)) => {
            pegs.phrase(tokens).and_then(|(place, length)| Some((place.ok()?, length)))
        }
        _ => None,
    }
}
