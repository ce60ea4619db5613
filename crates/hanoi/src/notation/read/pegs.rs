//! The ways to name a peg.

use super::item::{Fault, Place};
use super::token::{Kind, Token, narrow};
use super::vocabulary::{Name, Word};
use crate::notation::Names;
use crate::{Peg, Puzzle};

/// What the names in a text mean for one puzzle.
#[derive(Clone, Debug)]
pub(crate) struct PegWords {
    pub(super) count: usize,
    source: Option<Peg>,
    target: Option<Peg>,
    given: Vec<String>,
}

/// A peg, or why it cannot be told, and the tokens that name it.
pub(super) type Found = (Result<Place, Fault>, usize);

impl PegWords {
    pub fn new(puzzle: &Puzzle, names: &Names) -> Self {
        let given = Peg::first(puzzle.pegs())
            .filter_map(|peg| names.given(peg))
            .map(str::to_lowercase)
            .collect();
        Self {
            count: puzzle.pegs(),
            source: puzzle.start().tower_peg(),
            target: puzzle.goal().tower_peg(),
            given,
        }
    }

    pub(super) fn named(&self, text: &str) -> Option<Peg> {
        let is_same = |name: &String| text.chars().flat_map(char::to_lowercase).eq(name.chars());
        self.given.iter().position(is_same).map(Peg::at)
    }

    /// The bytes of a given name at the start of `text`, if it would not be one token otherwise.
    pub(super) fn long_name_at(&self, text: &str) -> Option<usize> {
        let is_one_token = |text: &str| {
            text.bytes().all(|byte| byte.is_ascii_digit())
                || (text.len() == 1 && text.starts_with(char::is_alphabetic))
        };
        let fits = |&length: &usize| {
            let Some((name, after)) = text.split_at_checked(length) else { return false };
            let is_plain_word = name.bytes().all(|byte| byte.is_ascii_lowercase());
            let runs_on =
                name.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric);
            !is_one_token(name) && !is_plain_word && !runs_on && self.named(name).is_some()
        };
        self.given.iter().map(String::len).filter(fits).max()
    }

    /// One token as a peg.
    pub(super) fn atom(&self, token: &Token) -> Option<Result<Place, Fault>> {
        let any_given = |test: fn(&str) -> bool| self.given.iter().any(|name| test(name));
        Some(Ok(match (token.named, token.kind) {
            (Some(peg), _) => Place::Named(peg),
            (_, Kind::Number(_)) if any_given(|name| name.parse::<u32>().is_ok()) => Place::Unnamed,
            (_, Kind::Letter(_))
                if any_given(|name| name.len() == 1 && name.starts_with(char::is_alphabetic)) =>
            {
                Place::Unnamed
            }
            (_, Kind::Number(number)) => Place::Number(narrow(number)),
            (_, Kind::Letter(peg)) => Place::Letter(peg),
            (_, Kind::Word(Word::Name(name))) => return Some(self.by_name(name).map(Place::Named)),
            _ => return None,
        }))
    }

    /// The peg that `tokens` begin with: `B`, `rod 2`, `the left peg`, `source (A)`, `p1`.
    pub(super) fn phrase(&self, tokens: &[Token]) -> Option<Found> {
        let is_lead = |token: &Token| {
            token.named.is_none()
                && (token.is(Word::Filler) || token.is(Word::Peg) || token.is_mark("#:="))
        };
        let mut at = tokens.iter().take(5).take_while(|token| is_lead(token)).count();
        if at > 0
            && tokens[at - 1].is(Word::Peg)
            && tokens.get(at).is_some_and(|dash| dash.is_mark("-") && dash.is_glued)
        {
            at +=
                usize::from(matches!(tokens.get(at + 1)?.kind, Kind::Letter(_) | Kind::Number(_)));
        }
        let (place, length) = match &tokens[at..] {
            [open, inner, close, ..]
                if matches!((open.kind, close.kind), (Kind::Open('(' | '['), Kind::Close(_))) =>
            {
                (self.atom(inner)?, 3)
            }
            [first, ..] if first.named.is_some() => (self.atom(first)?, 1),
            [first, number, ..] if number.is_glued && number.number().is_some() => match first.kind
            {
                Kind::Letter(_) if "pPtTrR".contains(first.text) => (self.atom(number)?, 2),
                Kind::Word(Word::Name(Name::Spare)) => (self.spare(number.number()?), 2),
                _ => return None,
            },
            [role, rest @ ..] if matches!(role.kind, Kind::Word(Word::Name(_))) => {
                let noun = usize::from(rest.first().is_some_and(|token| token.is(Word::Peg)));
                // "source rod A" means A, whatever its role.
                let is_label = |token: &&Token| {
                    matches!(token.kind, Kind::Letter(_) | Kind::Number(_)) || token.named.is_some()
                };
                let leads_on = rest.get(noun + 1).is_some_and(|next| {
                    next.is(Word::Disk) || (next.is_mark(".:)") && rest.len() > noun + 2)
                });
                match rest.get(noun).filter(is_label).filter(|_| !leads_on) {
                    Some(label) => (self.atom(label)?, noun + 2),
                    None => (self.atom(role)?, noun + 1),
                }
            }
            [number, ending, noun, ..]
                if ending.is_glued && ending.is(Word::Filler) && noun.is(Word::Peg) =>
            {
                (self.atom(number)?, 3)
            }
            [first, ..] => (self.atom(first)?, 1),
            [] => return None,
        };
        let is_a_disk = tokens.get(at + length).is_some_and(|next| next.is(Word::Disks));
        // "a time" and "one peg" name none.
        let is_article = ["a", "one"].contains(&tokens[at].text)
            && tokens[at].named.is_none()
            && !tokens[..at].iter().any(|token| token.is(Word::Peg))
            && tokens.get(at + 1).is_some_and(|next| {
                next.is(Word::Unknown) || next.is(Word::Peg) || next.is(Word::Size)
            });
        (!is_a_disk && !is_article).then_some((place, at + length))
    }

    fn spares(&self) -> impl Iterator<Item = Peg> {
        Peg::first(self.count).filter(|&peg| Some(peg) != self.source && Some(peg) != self.target)
    }

    fn spare(&self, number: u64) -> Result<Place, Fault> {
        let peg = number.checked_sub(1).and_then(|index| self.spares().nth(narrow(index) as usize));
        Ok(peg.map_or(Place::Unnamed, Place::Named))
    }

    fn by_name(&self, name: Name) -> Result<Peg, Fault> {
        let last = Peg::at(self.count - 1);
        match name {
            Name::Source => self.source.ok_or(Fault::TwoPegs(Peg::A, Peg::B)),
            Name::Target => self.target.ok_or(Fault::TwoPegs(Peg::B, last)),
            Name::Spare => match self.spares().take(2).collect::<Vec<_>>()[..] {
                [one, other] => Err(Fault::TwoPegs(one, other)),
                [only] => Ok(only),
                _ => Err(Fault::UnknownName),
            },
            Name::Left => Ok(Peg::A),
            Name::Right => Ok(last),
            Name::Middle if self.count % 2 == 1 => Ok(Peg::at(self.count / 2)),
            Name::Middle => {
                Err(Fault::TwoPegs(Peg::at(self.count / 2 - 1), Peg::at(self.count / 2)))
            }
            Name::Ordinal(index) => Ok(Peg::at(index.into())),
        }
    }
}
