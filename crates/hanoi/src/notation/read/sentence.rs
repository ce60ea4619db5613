//! Moves in words, with arrows, or as named fields.
//!
//! There is no pattern for each wording. A clause has slots (step, disk, source, target), markers
//! such as "from" and "to" fill them in any order, and the words left over tell a move from prose.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use super::item::{Family, Fault, Item, Label, Place, Written};
use super::pegs::{Found, PegWords};
use super::token::{Kind, Token, narrow, span_of};
use super::vocabulary::{Name, Word};

/// More unknown words than this make a clause prose.
const MOST_UNKNOWN: usize = 4;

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

    /// `from A`, `onto rod 3`, `"target": 2`, `using B`.
    fn marked_peg(&mut self) -> Option<usize> {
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
    fn pair(&mut self) -> Option<usize> {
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
    fn disk(&mut self) -> Option<usize> {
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

    fn number(&mut self, number: u64) -> usize {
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

    /// Begins afresh after a prompt, a heading or a sentence. A step number and an aside carry on.
    fn end_sentence(&mut self) {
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
    fn abandon(&mut self) {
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
    fn complete(&mut self) {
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
