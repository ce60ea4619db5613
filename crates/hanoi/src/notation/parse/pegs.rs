//! The ways to name a peg.

use std::hash::{Hash, Hasher};

use super::token::{Kind, Token};
use super::words::{Place, Word};
use super::written::{At, Name};
use crate::Peg;

/// One token as a peg.
pub(crate) fn name(token: &Token) -> Option<Name> {
    match (token.given, token.kind) {
        (Some(peg), _) => Some(Name::Given(peg)),
        (_, Kind::Number(number)) => Some(Name::Number(number)),
        (_, Kind::Letter(letter)) => Some(Name::Letter(letter)),
        (_, Kind::Word(Word::Place(place))) => Some(Name::Place(place)),
        _ => None,
    }
}

/// As [`name`], for a token that must be a peg, so that any word counts as a name.
pub(crate) fn any_name(token: &Token) -> Option<Name> {
    name(token).or_else(|| match token.kind {
        // Programs call their pegs after their variables.
        Kind::Word(Word::From) if token.reads("from") => Some(Name::Place(Place::Source)),
        Kind::Word(Word::To) if token.reads("to") => Some(Name::Place(Place::Target)),
        Kind::Word(Word::Via) => Some(Name::Place(Place::Spare)),
        Kind::Word(_) => Some(Name::Other(token.key)),
        _ => None,
    })
}

/// Whether `tokens` begin with a letter that is a word: "a disk", "o disco", "I move".
pub(crate) fn is_article(tokens: &[Token]) -> bool {
    use Word::*;
    matches!(tokens, [first, next, ..] if first.given.is_none() && !next.is_glued && match first.first {
        'a' | 'o' | 'I' => next.is_any(&[Disk, Verb, Filler, Unknown, Total]),
        'A' => next.is_any(&[Disk, Total]),
        _ => false,
    })
}

/// Whether `tokens` begin with the "of" in "torre de origen" and "piquet de la gauche".
fn is_of(tokens: &[Token]) -> bool {
    let [of, rest @ ..] = tokens else { return false };
    let place = || rest.iter().take(2).find(|token| !token.is(Word::Filler));
    of.first == 'd'
        && of.is_any(&[Word::From, Word::Link])
        && place().is_some_and(|place| matches!(place.kind, Kind::Word(Word::Place(_))))
}

/// How many tokens lead up to a peg's name: "the", "peg no.", "a torre de".
pub(crate) fn lead(tokens: &[Token]) -> usize {
    let leads = |&at: &usize| match &tokens[at..] {
        [token, ..] if token.given.is_some() => false,
        [article, noun, label, ..] if matches!(article.first, 'a' | 'o') && !article.is_word() => {
            noun.is(Word::Peg) && (name(label).is_some() || is_of(&tokens[at + 2..]))
        }
        rest if is_of(rest) => at > 0 && tokens[at - 1].is(Word::Peg),
        [mark, ..] if mark.is_mark("-.") => at > 0 && tokens[at - 1].is_any(&[Word::Peg, Word::No]),
        [token, ..] if token.is_any(&[Word::Empty, Word::No]) => at > 0,
        [token, ..] => token.is_any(&[Word::Filler, Word::Peg]) || token.is_mark("#:="),
        [] => false,
    };
    (0..5.min(tokens.len())).take_while(leads).count()
}

/// The peg that `tokens` begin with, and its length in tokens: `B`, `rod 2`, `the left peg`, `source rod A`.
pub(crate) fn phrase(tokens: &[Token]) -> Option<(At<Name>, usize)> {
    let (at, placed) = (lead(tokens), |token: &Token| Some((name(token)?, token.range.start)));
    let (found, length) = match &tokens[at..] {
        [first, ..] if first.given.is_some() => (placed(first)?, 1),
        [
            Token { kind: Kind::Open('(' | '['), .. },
            inner,
            Token { kind: Kind::Close(_), .. },
            ..,
        ] => (placed(inner)?, 3),
        [first, next @ Token { kind: Kind::Number(number), is_glued: true, .. }, ..] => match first
            .kind
        {
            Kind::Letter('p' | 't' | 'r') => (placed(next)?, 2),
            Kind::Word(Word::Place(Place::Spare)) => {
                ((Name::Place(Place::NthSpare(u8::try_from(*number).ok()?.checked_sub(1)?)), 0), 2)
            }
            _ => return None,
        },
        // "Source rod A" means A, whatever its role.
        [role, rest @ ..] if role.is_word() => {
            let noun = usize::from(rest.first().is_some_and(|next| next.is(Word::Peg)));
            let is_label = match &rest[noun..] {
                // The number may be the next move's, and the "a" is Spanish in "de origen a destino".
                [number, next, _, ..] if next.is_mark(".:") && number.number().is_some() => false,
                [link, next, ..]
                    if link.first == 'a'
                        && (name(next).is_some() || lead(&rest[noun + 1..]) > 0) =>
                {
                    false
                }
                [label, ..] => {
                    !label.is_word() && !is_article(&rest[noun..]) && name(label).is_some()
                }
                [] => false,
            };
            placed(role).and_then(|role| {
                Some(if is_label { (placed(&rest[noun])?, noun + 2) } else { (role, 1) })
            })?
        }
        [first, ..] => (placed(first)?, 1),
        [] => return None,
    };
    let end = at + length;
    match &tokens[end..] {
        [next, ..] if next.is(Word::Disks) && next.given.is_none() => None,
        // "From one peg to another"
        [noun, ..] if noun.is(Word::Peg) && tokens[at].reads("one") => None,
        [noun, rest @ ..]
            if noun.is(Word::Peg)
                && noun.given.is_none()
                && rest.first().and_then(name).is_none() =>
        {
            Some((found, end + 1))
        }
        _ => Some((found, end)),
    }
}

/// The pegs of a PDDL action, if they are named as in a generated problem.
pub(crate) fn route(names: [Name; 2]) -> Option<[Peg; 2]> {
    let [from, to] = names.map(|name| match name {
        Name::Given(peg) => Some(peg),
        Name::Number(number) => Peg::new(number.checked_sub(1)? as usize),
        _ => None,
    });
    Some([from?, to?])
}

/// A line's *shape*: a hash that ignores which numbers and pegs it has, and which words if `words_vary`.
pub(crate) fn shape<'a>(tokens: impl IntoIterator<Item = &'a Token>, words_vary: bool) -> u64 {
    let mut hasher = rustc_hash::FxHasher::default();
    for token in tokens {
        let part = match token.kind {
            Kind::Number(_) | Kind::Decimal => 0,
            _ if name(token).is_some() || (words_vary && token.is_word()) => 1,
            _ if is_letter_pair(token) => 2,
            _ => token.key,
        };
        (part + 1).hash(&mut hasher);
    }
    hasher.finish()
}

/// Whether a word may be two pegs, as in `AC`.
pub(crate) fn is_letter_pair(token: &Token) -> bool {
    token.is(Word::Unknown) && token.range.len() == 2 && token.first.is_ascii_uppercase()
}
