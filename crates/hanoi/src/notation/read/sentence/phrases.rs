//! The phrases that fill a clause's slots. Each gives how many tokens it took.

use super::Parser;
use crate::notation::read::item::{Fault, Label, Place};
use crate::notation::read::token::{Kind, Token, narrow};
use crate::notation::read::vocabulary::{Name, Word};

impl Parser<'_> {
    /// `from A`, `onto rod 3`, `"target": 2`, `using B`.
    pub(super) fn marked_peg(&mut self) -> Option<usize> {
        let noun = usize::from(self.next_is(1, |next| next.is(Word::Peg)));
        let is_field = self.next_is(1 + noun, |next| next.is_mark(":="));
        let clause = &self.clause;
        let is_source = match self.tokens[self.at].kind {
            Kind::Word(Word::From) => true,
            Kind::Word(Word::Name(Name::Source)) if is_field => true,
            Kind::Word(Word::Name(Name::Target)) if is_field => false,
            Kind::Word(Word::To) => false,
            Kind::Arrow if clause.from.is_some() || clause.disk.is_some() => false,
            Kind::Word(Word::On) if clause.has_verb => {
                let goes_on = self
                    .rest(1 + self.peg(1)?.1)
                    .iter()
                    .take(4)
                    .any(|next| next.is(Word::To) || next.is(Word::On));
                clause.from.is_none() && goes_on
            }
            Kind::Word(Word::Via) => return self.peg(1).map(|(_, length)| 1 + length),
            _ => return None,
        };
        let (place, length) = self.peg(1)?;
        let goes_on = self.next_is(1 + length, |next| next.kind == Kind::Arrow);
        let clause = &mut self.clause;
        let is_source = is_source || (goes_on && clause.from.is_none());
        *if is_source { &mut clause.from } else { &mut clause.to } = Some(place);
        clause.has_marker = true;
        clause.has_fields |= is_field;
        Some(1 + length)
    }

    /// `A -> C`, `peg 1 to peg 3`, `C <- A`.
    pub(super) fn pair(&mut self) -> Option<usize> {
        if self.clause.from.is_some() || self.tokens[self.at].is_mark("#:=") {
            return None;
        }
        let (first, length) = self.peg(0)?;
        let link = self.rest(length).first()?;
        let is_arrow = matches!(link.kind, Kind::Arrow | Kind::BackArrow);
        let is_dash = link.is_mark("-")
            && (self.clause.has_verb || self.clause.disk.is_some())
            && !matches!(first, Ok(Place::Number(_)));
        if !is_arrow && !is_dash && !link.is(Word::To) {
            return None;
        }
        let is_number = |place: &Result<Place, Fault>| matches!(place, Ok(Place::Number(_)));
        let Some((second, more)) = self.peg(length + 1) else {
            // "1 -> Move disk…" has a step and "A -> []" is a board, but "A -> ?" is broken.
            let is_other = |next: &Token| {
                (next.is_word() && is_number(&first))
                    || matches!(next.kind, Kind::Open(_))
                    || next.text.eq_ignore_ascii_case("empty")
            };
            let is_cut_off = link.is(Word::To)
                && self.clause.unknown == 0
                && self.rest(length + 1).iter().all(|next| !next.is_word());
            if (is_arrow || is_cut_off) && !self.next_is(length + 1, is_other) {
                (self.clause.from, self.clause.has_arrow) = (Some(first), true);
                return Some(length + 1);
            }
            return None;
        };
        let goes_on = self.next_is(length + 1 + more, |next| next.kind == Kind::Arrow);
        if length == 1 && is_number(&first) && !is_number(&second) && (goes_on || !is_arrow) {
            return None;
        }
        if !is_number(&first)
            && is_number(&second)
            && !self.clause.has_verb
            && !self.clause.has_disk_word
        {
            // "A -> 3 2 1" lists a peg's disks.
            self.clause.is_talk = true;
        }
        let (from, to) =
            if link.kind == Kind::BackArrow { (second, first) } else { (first, second) };
        let clause = &mut self.clause;
        (clause.from, clause.to) = (Some(from), Some(to));
        clause.has_arrow |= is_arrow;
        clause.is_talk |= goes_on;
        Some(length + 1 + more)
    }

    /// `disk 2`, `ring #2`, `"disk_id": 2`, `d2`, or a disk without a number.
    pub(super) fn disk(&mut self) -> Option<usize> {
        let token = &self.tokens[self.at];
        let is_short = token.text.eq_ignore_ascii_case("d")
            && self.next_is(1, |next| next.is_glued && next.number().is_some());
        if !is_short && !token.is(Word::Disk) {
            return None;
        }
        if self.clause.disk.is_some() && self.clause.to.is_some() {
            self.abandon();
        }
        let is_link = |next: &&Token| {
            next.is(Word::Filler)
                || next.is_mark("#:=.")
                || (next.is_mark("-") && next.is_glued)
                || matches!(next.kind, Kind::Open('(' | '['))
        };
        let skip = 1 + self.rest(1).iter().take(3).take_while(is_link).count();
        let is_source = skip > 1 && self.next_is(skip + 1, |next| next.kind == Kind::Arrow);
        let after = self.rest(skip);
        let clause = &mut self.clause;
        clause.has_disk_word = true;
        match after {
            [first, dash, last, ..]
                if first.number().is_some()
                    && dash.is_mark("-")
                    && dash.is_glued
                    && last.is_glued
                    && last.number().is_some() =>
            {
                clause.is_bulk = true;
            }
            [Token { kind: Kind::Number(disk), .. }, ..] if !is_source => {
                clause.disk.get_or_insert(narrow(*disk));
                return Some(skip + 1);
            }
            [variable, ..] if variable.text.eq_ignore_ascii_case("n") => clause.is_talk = true,
            [open, s, close, ..]
                if skip == 1 && open.is_glued && s.text == "s" && close.is_glued =>
            {
                return Some(4);
            }
            [dash, number, ..]
                if dash.is_mark("-")
                    && !dash.is_glued
                    && number.is_glued
                    && number.number().is_some() =>
            {
                clause.fault = Some(Fault::Garbled)
            }
            [odd, from, ..]
                if from.is(Word::From)
                    && matches!(
                        odd.kind,
                        Kind::Letter(_) | Kind::Decimal | Kind::Word(Word::Unknown)
                    ) =>
            {
                clause.fault = Some(Fault::Garbled);
            }
            _ => {}
        }
        Some(1)
    }

    /// A number that no other phrase took: a step, a count, or perhaps the disk.
    pub(super) fn number(&mut self, number: u64) -> usize {
        let before = self.tokens[self.clause.start..self.at]
            .iter()
            .rfind(|token| !token.is_mark("#:=.") && !token.is(Word::Filler));
        let is_step = before.is_some_and(|token| token.is(Word::Step));
        let follows_verb = before.is_some_and(|token| token.is(Word::Verb));
        let ordinal = usize::from(self.next_is(1, |next| next.is_glued && next.is(Word::Filler)));
        let counts = |noun| self.next_is(1 + ordinal, |next| next.is(noun));
        let (counts_one, counts_many) = (counts(Word::Disk), counts(Word::Disks));
        let is_out_of = self.next_is(1, |next| next.is_mark("/") || next.text == "of")
            && self.next_is(2, |next| next.number().is_some());
        let is_closed =
            self.next_is(1, |next| next.is_mark(":.-") || matches!(next.kind, Kind::Close(_)));
        let is_bullet = self.next_is(1, |next| next.is_mark(".") || next.kind == Kind::Close('('));
        // A prompt's echo, a time of day or a number in prose is no label.
        let opens_clause = self.clause.unknown == 0
            && (self.clause.start == 0 || !self.next_is(1, |next| next.is(Word::Verb)));
        let is_time = self.at > 1
            && self.tokens[self.at - 1].is_mark(":")
            && self.tokens[self.at].is_glued
            && self.tokens[self.at].text.len() == 2;
        let is_difference = self.at > 1
            && self.tokens[self.at - 1].is_mark("-+")
            && matches!(self.tokens[self.at - 2].kind, Kind::Letter(_));
        let clause = &mut self.clause;
        if is_step
            || is_out_of
            || (follows_verb
                && is_closed
                && clause.numbers.last().and_then(|label| label.number()) == Some(number)
                && number > 2)
        {
            clause.step.get_or_insert(number);
        } else if counts_many && number == 1 && !is_difference
            || counts_one && ordinal == 0 && clause.has_verb
        {
            clause.numbers.push(Label::Loose { number, is_count: true });
            clause.has_disk_word |= counts_many;
            return 1 + usize::from(counts_many);
        } else if counts_one && ordinal == 1 {
            clause.disk = Some(narrow(number));
        } else if is_time {
            clause.numbers.clear();
        } else if (opens_clause || follows_verb) && !counts_many && clause.disk.is_none() {
            clause.numbers.push(if is_bullet {
                Label::Loose { number, is_count: false }
            } else {
                Label::Unsure(number)
            });
        }
        if is_out_of { 3 } else { 1 }
    }
}
