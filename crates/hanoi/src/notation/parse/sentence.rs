//! Moves in words, with arrows, or as named fields.
//!
//! There is no pattern for each wording. A clause has slots (step, disk, source, target), and
//! phrases such as "from A" fill them in any order.

use super::pegs;
use super::token::{Kind, Token, has, leading};
use super::words::{Place, Word};
use super::written::{At, Found, Label, Style};
use super::written::{Disk, Form, Name};

/// How many tokens are looked at for one move; even the wordiest has fewer.
const MOST_TOKENS: usize = 40;

#[derive(Default)]
struct Clause {
    label: Option<Label>,
    /// A second number that no word explains, as in `3. move 1 from A to C`.
    number: Option<At<u32>>,
    disk: Option<At<Disk>>,
    from: Option<At<Name>>,
    to: Option<At<Name>>,
    has_verb: bool,
    has_noun: bool,
    /// It names a peg by its role: `Source: A`.
    has_role: bool,
}

/// The move that `tokens` begin with, and its length in tokens.
pub(crate) fn read(tokens: &[Token]) -> Option<(Found, usize)> {
    let (mut clause, mut at, mut end) = (Clause::default(), 0, 0);
    while at < tokens.len().min(MOST_TOKENS) && (clause.from.is_none() || clause.to.is_none()) {
        let (had_target, had_disk) = (clause.to.is_some(), clause.disk.is_some());
        let Some(length) = clause.phrase(tokens, at) else { break };
        at += length;
        if !had_target || clause.from.is_some() || had_disk != clause.disk.is_some() {
            end = at;
        }
    }
    let to = clause.to?;
    while let Some(length) = clause.ending(&tokens[end..]) {
        end += length;
    }
    // In "Move 2 to C" the number is the disk, not the step.
    if clause.from.is_none() && clause.has_verb && clause.number.is_none() && clause.disk.is_none()
    {
        clause.number =
            clause.label.take_if(|label| label.style == Style::Bare).map(|label| label.number);
    }
    let disk = clause.disk.or(clause.number.map(|(number, at)| (Disk::Presumed(number), at)));
    // "Source: A, Target: C" may state the puzzle.
    let is_banner =
        clause.has_role && !clause.has_verb && disk.is_none() && !tokens[end - 1].is_bracket();
    let is_whole = clause.from.is_some() || (disk.is_some() && !matches!(to.0, Name::Other(_)));
    (is_whole && !is_banner)
        .then(|| (Found::new(Form::Words, clause.label, disk, clause.from, to), end))
}

impl Clause {
    /// Takes in the phrase at `at`, and gives its length.
    fn phrase(&mut self, tokens: &[Token], at: usize) -> Option<usize> {
        let rest = &tokens[at..];
        if let Some(length) =
            self.marked_peg(rest).or_else(|| self.pair(rest)).or_else(|| self.disk(rest))
        {
            return Some(length);
        }
        let (is_begun, offset) =
            (self.has_verb || self.has_noun || self.from.is_some(), rest[0].range.start);
        let follows_number = at > 0 && tokens[at - 1].number().is_some();
        match rest[0].kind {
            Kind::Word(Word::Filler) => {}
            Kind::Mark(',' | ':' | '=' | '-' | '|' | '#') if at > 0 => {}
            // After "to C" only the source is still to come.
            _ if self.to.is_some() && self.disk.is_some() => return None,
            Kind::Number(number) => return self.number((number, offset), tokens, at),
            Kind::Word(Word::Verb) if self.to.is_none() => self.has_verb = true,
            Kind::Word(Word::Moves) if self.has_noun => self.has_verb = true,
            Kind::Word(Word::Smallest) => self.disk = self.disk.or(Some((Disk::Smallest, offset))),
            Kind::Word(Word::Largest) => self.disk = self.disk.or(Some((Disk::Largest, offset))),
            Kind::Word(Word::Step) => {}
            Kind::Word(Word::Then) if self.from.is_some() || self.disk.is_none() => {}
            Kind::Word(Word::Place(Place::Nth(_))) if !is_begun => {}
            Kind::Word(Word::Place(Place::Middle)) if rest.get(1)?.is(Word::Disk) => {}
            Kind::Letter(_) if pegs::is_article(rest) => {}
            Kind::Open('(' | '{') => {}
            // `[3] Move…` and `[3/7] Move…`
            Kind::Open('[') if at == 0 && (rest.get(2)?.is_bracket() || rest[2].is_mark("/")) => {}
            Kind::Close(_) if follows_number || (is_begun && tokens[at - 1].is_word()) => {}
            Kind::Mark('.') | Kind::Arrow if !is_begun && follows_number => {}
            _ => return None,
        }
        Some(1)
    }

    /// `from A`, `onto rod 3`, `"target": 2`, `using B`
    fn marked_peg(&mut self, tokens: &[Token]) -> Option<usize> {
        let (marker, rest) = tokens.split_first()?;
        let is_field =
            || rest.iter().find(|next| !next.is(Word::Peg)).is_some_and(|next| next.is_mark(":="));
        let is_begun = self.has_verb || self.has_noun;
        let unknown = || {
            let at = pegs::lead(rest);
            let word = rest.get(at).filter(|word| word.is(Word::Unknown) && is_begun)?;
            Some(((Name::Other(word.key), 0), at + 1))
        };
        let peg = || pegs::phrase(rest).or_else(unknown);
        let is_source = match marker.kind {
            Kind::Word(Word::From) => true,
            Kind::Word(Word::Place(place @ (Place::Source | Place::Target))) if is_field() => {
                place == Place::Source
            }
            Kind::Word(Word::To | Word::FromAfter)
                if is_begun || self.from.is_some() || self.disk.is_some() || is_field() =>
            {
                false
            }
            // The Spanish "to", unless it may be a peg, as in "disk 1 a c".
            Kind::Letter('a')
                if marker.first == 'a'
                    && (self.from.is_some()
                        || self.has_noun
                            && (rest.first()?.is_word() || !rest[0].first.is_lowercase())) =>
            {
                false
            }
            Kind::Arrow if self.from.is_some() || self.disk.is_some() => {
                self.from.is_none()
                    && rest.get(peg()?.1).is_some_and(|next| next.kind == Kind::Arrow)
            }
            Kind::Word(Word::Link) if self.has_verb => {
                let later = &rest[peg()?.1..];
                self.from.is_none() && has(&later[..later.len().min(4)], &[Word::To, Word::Link])
            }
            Kind::Word(Word::Via) => return Some(1 + pegs::phrase(rest)?.1),
            _ => return None,
        };
        let slot = if is_source { &mut self.from } else { &mut self.to };
        let (name, length) = peg().filter(|_| slot.is_none())?;
        *slot = Some(name);
        self.has_role |= matches!(marker.kind, Kind::Word(Word::Place(_)));
        Some(1 + length)
    }

    /// `A -> C`, `peg 1 to peg 3`, `C <- A`, `A --2--> C`
    fn pair(&mut self, tokens: &[Token]) -> Option<usize> {
        if self.from.is_some() || self.to.is_some() || tokens[0].is_mark("#:=") {
            return None;
        }
        let (first, at) = pegs::phrase(tokens)?;
        let is_number = |(name, _): At<Name>| matches!(name, Name::Number(_));
        let (link, disk) = match &tokens[at..] {
            [link, ..]
                if matches!(
                    link.kind,
                    Kind::Arrow | Kind::BackArrow | Kind::Word(Word::To | Word::FromAfter)
                ) =>
            {
                (1, None)
            }
            [dash, disk, head, ..] if dash.is_mark("-") && head.kind == Kind::Arrow => {
                (3, Some((Disk::Number(disk.number()?), disk.range.start)))
            }
            [dash, ..] if dash.is_mark("-") && self.has_noun && !is_number(first) => (1, None),
            _ => return None,
        };
        let (second, length) = pegs::phrase(&tokens[at + link..])?;
        let end = at + link + length;
        // The 2 is the disk in `2 -> 1 -> 3`, and in "move 2 to tower 3". `A -> 2` is a row of a board.
        let is_chain = tokens.get(end).is_some_and(|next| next.kind == Kind::Arrow)
            && tokens.get(end + 1).and_then(Token::number).is_some();
        let is_disk = is_chain
            || (at == 1 && self.has_verb && !self.has_noun && tokens[at + link].is(Word::Peg));
        if is_number(first) != is_number(second)
            || (is_number(first) && is_disk && self.label.is_none())
        {
            return None;
        }
        let (from, to) =
            if tokens[at].kind == Kind::BackArrow { (second, first) } else { (first, second) };
        (self.from, self.to, self.disk) = (Some(from), Some(to), disk.or(self.disk));
        Some(end)
    }

    /// `disk 2`, `ring #2`, `"disk_id": 2`, `d2`, or a disk without a number.
    fn disk(&mut self, tokens: &[Token]) -> Option<usize> {
        let (noun, rest) = tokens.split_first()?;
        let is_short =
            noun.kind == Kind::Letter('d') && rest.first()?.is_glued && rest[0].number().is_some();
        (is_short || noun.is(Word::Disk)).then_some(())?;
        let links = leading(rest, |next| {
            next.is_any(&[Word::Filler, Word::No])
                || next.is_mark("#:=")
                || (next.is_mark("-.") && next.is_glued)
                || matches!(next.kind, Kind::Open('(' | '['))
        });
        self.has_noun = true;
        match &rest[links..] {
            // `Disk: 1 -> 3` has two pegs.
            [_, link, to @ ..]
                if links > 0
                    && rest[links - 1].is_mark(":")
                    && matches!(link.kind, Kind::Arrow | Kind::Word(Word::To))
                    && matches!(pegs::phrase(to), Some(((Name::Number(_), _), _))) =>
            {
                Some(1)
            }
            [Token { kind: Kind::Number(disk), range, .. }, ..] => {
                let earlier = self.disk.replace((Disk::Number(*disk), range.start));
                (!matches!(earlier, Some((Disk::Number(other), _)) if other != *disk))
                    .then_some(links + 2)
            }
            _ => Some(1),
        }
    }

    /// A number that no other phrase took: a step, a count, or perhaps the disk.
    fn number(&mut self, number: At<u32>, tokens: &[Token], at: usize) -> Option<usize> {
        let before =
            tokens[..at].iter().rfind(|token| !token.is_mark("#:=") && !token.is(Word::Filler));
        let (style, length) = match &tokens[at + 1..] {
            // "Steps 1-3" and "disk -1" are no moves.
            _ if before.is_some_and(|dash| dash.is_mark("-") && tokens[at].is_glued) => {
                return None;
            }
            [of, all, ..] if (of.is_mark("/") || of.reads("of")) && all.number().is_some() => {
                (Style::Step, 3)
            }
            _ if before.is_some_and(|token| token.is(Word::Step)) => (Style::Step, 1),
            [noun, ..] if noun.is(Word::Step) => (Style::Step, 2),
            [noun, ..] if noun.is(Word::Disks) => (Style::Count, (number.0 == 1).then_some(2)?),
            [noun, ..] if noun.is(Word::Disk) && self.has_verb => (Style::Count, 1),
            [end, ..] if end.is_mark(".") || matches!(end.kind, Kind::Close(_)) => {
                (Style::Bullet, 1)
            }
            _ => (Style::Bare, 1),
        };
        match (self.label, style) {
            (_, Style::Bare | Style::Bullet) if self.disk.is_some() || self.from.is_some() => {
                return None;
            }
            (None, _) | (_, Style::Step) => self.label = Some(Label { number, style }),
            (_, Style::Count) if number.0 == 1 => {}
            _ if self.number.is_none() => self.number = Some(number),
            _ => return None,
        }
        Some(length)
    }

    /// What may follow the pegs: `using B`, `(disk 2)`, `(smallest)`, `"step": 3`, a closing bracket.
    fn ending(&mut self, tokens: &[Token]) -> Option<usize> {
        let at =
            leading(tokens, |token| token.is_mark(",-") || token.kind == Kind::Open('(')).min(2);
        let (word, rest) = tokens[at..].split_first()?;
        let links = leading(rest, |next| next.is_mark("#:=") || next.is(Word::Filler));
        // The number belongs to this move only if it comes last; in `A -> B, disk 2 A -> C` it does not.
        let is_last = rest.get(links + 1).is_none_or(|next| {
            matches!(next.kind, Kind::Close(_))
                || next.is_mark(".")
                || (next.is_mark(",") && links > 0)
        });
        let number =
            || Some((rest.get(links)?.number().filter(|_| is_last)?, rest[links].range.start));
        match word.kind {
            Kind::Word(Word::Via) => {
                self.has_role |= links > 0;
                return Some(at + 1 + pegs::phrase(rest)?.1);
            }
            // A record's other fields, such as `"type": "move"`.
            Kind::Word(Word::Unknown)
                if at == 1 && links == 1 && rest.get(2)?.kind == Kind::Close('{') =>
            {
                pegs::name(&rest[1]).is_none().then_some(())?
            }
            Kind::Word(Word::Disk) if self.disk.is_none() => {
                self.disk = Some(number().map(|(disk, at)| (Disk::Number(disk), at))?)
            }
            Kind::Word(Word::Step) if self.label.is_none() => {
                self.label = Some(Label { number: number()?, style: Style::Step })
            }
            Kind::Word(size @ (Word::Smallest | Word::Largest)) if at > 0 => {
                let noun = leading(rest, |next| next.is(Word::Disk));
                rest.get(noun).filter(|next| next.kind == Kind::Close('('))?;
                self.disk = self.disk.or(Some((
                    if size == Word::Smallest { Disk::Smallest } else { Disk::Largest },
                    0,
                )));
                return Some(at + 1 + noun);
            }
            Kind::Close('(' | '{') | Kind::Word(Word::ToAfter) if at == 0 => return Some(1),
            _ => return None,
        }
        Some(at + links + 2)
    }
}
