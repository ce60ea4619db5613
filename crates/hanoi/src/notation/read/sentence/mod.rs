//! Moves in words, with arrows, or as named fields.
//!
//! There is no pattern for each wording. A clause has slots (step, disk, source, target), markers
//! such as "from" and "to" fill them in any order, and the words left over tell a move from prose.

mod ending;
mod phrases;

use super::item::{Fault, Item, Label, Place};
use super::pegs::{Found, PegWords};
use super::token::{Kind, Token};
use super::vocabulary::{Name, Word};

type Slot = Option<Result<Place, Fault>>;

#[derive(Default)]
struct Clause {
    start: usize,
    /// Numbers that nothing explains yet.
    numbers: Vec<Label>,
    step: Option<u64>,
    disk: Option<u32>,
    from: Slot,
    to: Slot,
    has_verb: bool,
    has_disk_word: bool,
    has_marker: bool,
    has_arrow: bool,
    has_fields: bool,
    unknown: usize,
    /// Unknown words before the first that belongs to a move.
    unknown_first: usize,
    is_by_size: bool,
    is_talk: bool,
    is_aside: bool,
    /// It follows a title and a colon, as in a banner.
    is_titled: bool,
    is_bulk: bool,
    fault: Option<Fault>,
}

struct Parser<'a> {
    tokens: &'a [Token<'a>],
    pegs: &'a PegWords,
    at: usize,
    clause: Clause,
    items: Vec<Item>,
}

/// The moves in a line, and the clauses that only look like one.
pub(super) fn parse(tokens: &[Token], pegs: &PegWords) -> Vec<Item> {
    let mut parser = Parser { tokens, pegs, at: 0, clause: Clause::default(), items: Vec::new() };
    while parser.at < tokens.len() {
        parser.at += parser.read();
        if parser.clause.from.is_some() && parser.clause.to.is_some() {
            parser.complete();
        }
    }
    parser.abandon();
    parser.items
}

impl<'a> Parser<'a> {
    fn rest(&self, skip: usize) -> &'a [Token<'a>] {
        self.tokens.get(self.at + skip..).unwrap_or_default()
    }

    fn peg(&self, skip: usize) -> Option<Found> {
        self.pegs.phrase(self.rest(skip))
    }

    fn next_is(&self, skip: usize, test: impl Fn(&Token) -> bool) -> bool {
        self.rest(skip).first().is_some_and(test)
    }

    /// Reads the next phrase into the clause, and gives its length.
    fn read(&mut self) -> usize {
        let token = &self.tokens[self.at];
        if let Some(length) = self.marked_peg().or_else(|| self.pair()).or_else(|| self.disk()) {
            return length;
        }
        let is_begun = self.clause.has_verb || self.clause.has_disk_word || self.clause.has_arrow;
        let follows_word = self.at > self.clause.start && self.tokens[self.at - 1].is_word();
        match token.kind {
            Kind::Number(number) => return self.number(number),
            Kind::Mark(':') if is_begun && self.clause.unknown == 0 && !self.clause.is_bulk => {}
            Kind::Mark(':') if follows_word || self.clause.unknown > 0 || self.clause.is_bulk => {
                self.end_sentence()
            }
            Kind::Mark('.')
                if is_begun
                    && self.at > 0
                    && self.tokens[self.at - 1].text.eq_ignore_ascii_case("no") => {}
            Kind::Mark('.' | '!' | '?' | ';')
                if is_begun && self.rest(1).first().is_some_and(|next| next.is(Word::From)) =>
            {
                self.clause.fault = Some(Fault::Garbled);
            }
            Kind::Mark('.' | '!' | '?') | Kind::Close('{')
                if is_begun || follows_word || self.clause.is_talk || self.clause.is_aside =>
            {
                self.end_sentence()
            }
            // A trace of a call, such as `hanoi(2, from=A, to=C)`.
            Kind::Open('(')
                if token.is_glued
                    && self.at > 0
                    && self.tokens[self.at - 1].is(Word::Unknown)
                    && !is_begun =>
            {
                self.clause.is_talk = true
            }
            Kind::Mark('=') if !is_begun && self.clause.unknown == 1 && !self.clause.is_talk => {
                self.end_sentence()
            }
            Kind::Dots => {
                self.abandon();
                self.items.push(Item::Gap);
            }
            Kind::Word(Word::Verb | Word::Moves) => {
                if self.clause.disk.is_some() && self.clause.to.is_some() {
                    self.abandon();
                }
                // "To move disk 3 from A to C, first…"
                self.clause.is_talk |= self.at > 0 && self.tokens[self.at - 1].is(Word::To);
                self.clause.has_verb = true;
            }
            Kind::Word(Word::Disks) => self.clause.is_bulk = true,
            Kind::Word(Word::Peg) if self.clause.has_verb && !self.clause.has_disk_word => {
                self.clause.is_bulk = true
            }
            Kind::Word(Word::Size) => self.clause.is_by_size = true,
            Kind::Word(Word::Talk | Word::Negation) => self.clause.is_talk = true,
            Kind::Word(Word::Aside) => self.clause.is_aside = true,
            Kind::Word(Word::Name(Name::Target))
                if !is_begun && self.next_is(1, |next| next.is_mark(":")) =>
            {
                self.clause.is_aside = true
            }
            Kind::Word(Word::From | Word::To) | Kind::Arrow if is_begun => {
                self.clause.has_marker = true;
                let is_name = self
                    .rest(1)
                    .iter()
                    .find(|next| !next.is(Word::Peg) && !next.is(Word::Filler))
                    .is_some_and(|next| next.is(Word::Unknown));
                self.clause.fault.get_or_insert(if is_name {
                    Fault::UnknownName
                } else {
                    Fault::Garbled
                });
            }
            Kind::Arrow
                if self.at > 0
                    && self.tokens.len() <= 5
                    && self.clause.unknown == 0
                    && self.peg(1).is_some_and(|(_, length)| self.rest(1).len() == length) =>
            {
                self.items.push(Item::Broken(Fault::Garbled));
            }
            Kind::Word(Word::Filler | Word::Step | Word::Name(Name::Ordinal(_) | Name::Middle)) => {
            }
            Kind::Letter(_)
                if ["a", "A", "I"].contains(&token.text)
                    && self.next_is(1, |next| next.is_word()) => {}
            Kind::Word(_) | Kind::Letter(_) => {
                self.clause.unknown += 1;
                self.clause.unknown_first += usize::from(!is_begun);
            }
            _ => {}
        }
        1
    }
}
