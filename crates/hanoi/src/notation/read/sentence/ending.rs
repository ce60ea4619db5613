//! What a clause amounts to when it ends: a move, a broken one, or prose.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use super::{Clause, Parser};
use crate::notation::read::item::{Family, Fault, Item, Label, Place, Written};
use crate::notation::read::token::{Kind, Token, narrow, span_of};
use crate::notation::read::vocabulary::Word;

/// More unknown words than this make a clause prose.
const MOST_UNKNOWN: usize = 4;

impl Parser<'_> {
    /// Begins afresh after a prompt, a heading or a sentence. A step number and an aside carry on.
    pub(super) fn end_sentence(&mut self) {
        let is_colon = self.tokens[self.at].is_mark(":");
        let (step, is_aside) =
            (self.clause.step.filter(|_| is_colon), self.clause.is_aside && is_colon);
        let numbers = if is_colon && !self.clause.is_bulk {
            self.clause.numbers.drain(..).take(1).collect()
        } else {
            Vec::new()
        };
        let asks = |token: &Token| {
            matches!(
                token.kind,
                Kind::Word(Word::Prompt | Word::Moves | Word::Disk | Word::Disks | Word::Filler)
            ) && token.text != "of"
        };
        let title = &self.tokens[self.clause.start..self.at];
        let is_titled = is_colon
            && self.items.is_empty()
            && title.iter().any(|token| token.is(Word::Unknown))
            && !title.iter().any(asks);
        self.abandon();
        self.clause =
            Clause { start: self.at + 1, step, numbers, is_aside, is_titled, ..Clause::default() };
    }

    /// Ends a clause that lacks a source or a target.
    pub(super) fn abandon(&mut self) {
        let is_last = self.at >= self.tokens.len();
        let clause =
            std::mem::replace(&mut self.clause, Clause { start: self.at, ..Clause::default() });
        let is_remark = clause.unknown_first > 0
            || (!self.items.is_empty() && !clause.has_verb && !clause.has_arrow);
        if clause.is_bulk && clause.has_verb && clause.has_marker {
            return self.items.push(Item::Bulk { is_counted: false });
        }
        if clause.is_talk
            || clause.is_aside
            || clause.is_bulk
            || clause.unknown > 3
            || (clause.is_by_size && clause.from.is_none())
        {
            return;
        }
        if is_remark {
            // "…to C, and then to A" is a second move, half said.
            let goes_on = clause.to.is_some()
                && clause.unknown == 0
                && is_last
                && matches!(self.items.last(), Some(Item::Move(_)));
            return self.items.extend(goes_on.then_some(Item::Broken(Fault::Garbled)));
        }
        let is_begun = clause.has_verb && clause.has_disk_word;
        match (clause.disk, clause.to, clause.fault) {
            (Some(_), Some(Ok(to)), None) if clause.unknown == 0 => {
                self.push(&clause, None, to, true)
            }
            (Some(_), Some(Ok(_)), None) => {}
            _ if (is_begun
                && (clause.has_marker
                    || (is_last
                        && clause.unknown == 0
                        && !self.tokens[self.at - 1].is(Word::Moves))))
                || (clause.disk.is_some() && clause.has_marker && clause.unknown <= 1)
                || (clause.from.is_some()
                    && (clause.has_verb
                        || clause.has_arrow
                        || clause.has_fields
                        || clause.disk.is_some()))
                || (clause.has_fields && clause.disk.is_some()) =>
            {
                self.items.push(Item::Broken(clause.fault.unwrap_or(Fault::Garbled)));
            }
            _ => {}
        }
    }

    /// Ends a clause that has both, with the remarks that follow it.
    pub(super) fn complete(&mut self) {
        let is_denied = self.read_ending();
        let clause = std::mem::take(&mut self.clause);
        let is_named = clause.has_disk_word || clause.has_verb;
        let is_later = self.items.iter().any(|item| matches!(item, Item::Move(_)));
        let is_prose = clause.is_talk
            || clause.is_aside
            || clause.unknown > if is_later { 1 } else { MOST_UNKNOWN }
            || (clause.unknown > 0 && !is_named && !clause.has_arrow && !clause.has_fields);
        let is_heading =
            self.rest(0).iter().all(|token| token.is_mark(":")) && self.at < self.tokens.len();
        let is_loose_fields = clause.has_fields
            && !is_named
            && !self.tokens[clause.start..self.at]
                .iter()
                .any(|token| token.kind == Kind::Open('{'));
        match (clause.from, clause.to, clause.fault) {
            _ if clause.is_bulk => {
                let is_counted = clause.unknown == 0
                    && self.tokens[clause.start..self.at]
                        .windows(2)
                        .any(|pair| pair[0].is(Word::Verb) && pair[1].number().is_some());
                self.items.push(Item::Bulk { is_counted: is_counted && !is_heading });
            }
            _ if is_prose => {}
            (Some(Ok(from)), Some(Ok(to)), None) if !is_denied => {
                let is_doubtful = clause.unknown > 0
                    || (clause.is_by_size && clause.disk.is_none())
                    || is_heading
                    || is_loose_fields
                    || (clause.is_titled && self.at == self.tokens.len());
                self.push(&clause, Some(from), to, is_doubtful);
            }
            _ if clause.unknown_first > 0 => {}
            (Some(Err(fault)), ..) | (_, Some(Err(fault)), _) => {
                self.items.push(Item::Broken(fault))
            }
            _ => self.items.push(Item::Broken(Fault::Garbled)),
        }
        // Talk goes on to the end of its sentence.
        self.clause = Clause {
            start: self.at,
            is_talk: clause.is_talk,
            is_aside: clause.is_aside,
            ..Clause::default()
        };
    }

    /// Takes in `using B`, `(disk 2)`, further fields and remarks in brackets. Says whether the
    /// words that follow take the move back.
    fn read_ending(&mut self) -> bool {
        let is_enclosed = self.tokens[self.clause.start..self.at]
            .iter()
            .any(|token| matches!(token.kind, Kind::Open(_)));
        let is_object = self.clause.has_fields
            && self
                .rest(0)
                .iter()
                .find(|token| matches!(token.kind, Kind::Open('{') | Kind::Close('{')))
                .is_some_and(|token| token.kind == Kind::Close('{'));
        let end = match self.rest(0).first().map(|token| token.kind) {
            _ if is_object => self.rest(0).iter().position(|token| token.kind == Kind::Close('{')),
            Some(Kind::Word(Word::Via)) => self
                .peg(1)
                .map(|(_, length)| length)
                .or(Some(0))
                .filter(|_| !self.next_is(1, |next| next.is(Word::Disk))),
            Some(Kind::Open(open)) if !is_enclosed || self.clause.has_verb => {
                self.rest(0).iter().position(|token| token.kind == Kind::Close(open))
            }
            _ => None,
        };
        let has_more_moves = |tokens: &[Token]| {
            tokens.iter().any(|token| token.kind == Kind::Arrow || token.is(Word::To))
        };
        let ending = match end {
            Some(end) => &self.rest(0)[..=end],
            None if self.rest(0).len() <= 5
                && !has_more_moves(self.rest(0))
                && self.clause.disk.is_none()
                && !self.next_is(1, |next| next.is(Word::Verb)) =>
            {
                self.rest(0)
            }
            None => &[],
        };
        let value_of = |word| {
            let after = &ending[ending.iter().position(|token| token.is(word))? + 1..];
            let is_alone = is_object
                || ending.iter().filter(|token| token.is_word() && !token.is(Word::Via)).count()
                    == 1;
            after.iter().take(3).find_map(Token::number).filter(|_| is_alone)
        };
        let (disk, step) = (value_of(Word::Disk), value_of(Word::Step));
        self.clause.disk = self.clause.disk.or(disk.map(narrow));
        self.clause.step = self.clause.step.or(step);
        let is_denied = self
            .rest(0)
            .iter()
            .take(3)
            .take_while(|token| token.is_word())
            .any(|token| token.is(Word::Negation));
        if end.is_some() || disk.is_some() {
            self.at += ending.len();
        }
        is_denied
    }

    fn push(&mut self, clause: &Clause, from: Option<Place>, to: Place, is_doubtful: bool) {
        let tokens = &self.tokens[clause.start.min(self.at)..self.at];
        let family = if clause.has_fields { Family::Fields } else { Family::Sentence };
        let mut written = Written {
            disk: clause.disk,
            is_doubtful,
            ..Written::new(family, from, to, span_of(tokens))
        };
        let mut numbers = clause.numbers.iter().copied().filter(|label| {
            *label != Label::Loose { number: 1, is_count: true }
                || clause.numbers.len() == 1 && clause.step.is_none()
        });
        let first = clause.step.map(Label::Step).or_else(|| numbers.next());
        written.disk = written.disk.or_else(|| numbers.next()?.number().map(narrow));
        written.label = match first {
            Some(label) if written.disk.is_some() => {
                label.number().map_or(Label::None, Label::Step)
            }
            label => label.unwrap_or(Label::None),
        };
        let mut hasher = FxHasher::default();
        for token in tokens.iter().skip_while(|token| token.is_mark(",;.")) {
            if let Kind::Word(
                word @ (Word::Verb
                | Word::Step
                | Word::Disk
                | Word::Peg
                | Word::From
                | Word::Unknown
                | Word::Size),
            ) = token.kind
            {
                word.hash(&mut hasher);
            }
        }
        (written.label == Label::None, clause.has_arrow, is_doubtful).hash(&mut hasher);
        written.shape = hasher.finish() as u32;
        self.items.push(Item::Move(written));
    }
}
