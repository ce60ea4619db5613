//! Which peg and which disk a text means. That follows from the names in a list and from
//! the puzzle, and never from how the moves fare.

use super::plain::Plain;
use super::words::{self, Place};
use super::written::{Disk, Form, Name, Written, add_names};
use super::{pegs, token};
use crate::notation::attempt::Attempt;
use crate::notation::names::Names;
use crate::puzzle::Board;
use crate::{Illegal, Move, Peg, Puzzle, Rules};

#[derive(Clone, Debug)]
pub(crate) struct Numbering {
    pub pegs: usize,
    /// Where the tower starts and ends, if it is one.
    pub source: Option<Peg>,
    target: Option<Peg>,
    /// The pegs' given names, in plain characters.
    pub given: Vec<String>,
    /// The numbers of the first peg and of the smallest disk; `None` until a list has told.
    pub first_peg: Option<u32>,
    pub first_disk: Option<u32>,
    /// Any goal will do, so only the starting peg matters, and the pegs may have any names.
    pub takes_any_names: bool,
    /// The pegs' names in order of appearance, starting with those from the same program's other output.
    pub seen: Vec<Name>,
    pub letters: Letters,
    /// The list names pegs by role ("source", "target"), so "middle" means the spare, wherever that is.
    pub has_roles: bool,
    /// Names with no known meaning, each with the peg that it was assigned.
    pub others: Vec<(Name, Peg)>,
}

/// Why a name is no peg.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NameError {
    Unknown,
    /// A name such as "spare" fits both of these pegs.
    TwoPegs(Peg, Peg),
}

/// What letters stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Letters {
    /// The pegs in their order, from this letter on.
    From(char),
    Initials(&'static str, [Place; 3]),
}

impl Numbering {
    /// A, B, C… and 1, 2, 3…, before any list has been seen.
    pub fn new(puzzle: &Puzzle, names: &Names) -> Self {
        let given = Peg::first(puzzle.pegs()).filter_map(|peg| names.given(peg));
        Self {
            pegs: puzzle.pegs(),
            source: puzzle.start().tower_peg(),
            target: puzzle.goal().tower_peg(),
            given: given.map(|name| Plain::of(name.as_bytes()).text.into()).collect(),
            first_peg: None,
            first_disk: None,
            takes_any_names: false,
            seen: Vec::new(),
            letters: Letters::From('a'),
            has_roles: false,
            others: Vec::new(),
        }
    }

    /// The numbering of a list that has these moves, and the first name that it cannot settle.
    pub fn of(&self, moves: &[Written]) -> (Self, Option<(NameError, Name)>) {
        let mut names = self.seen.clone();
        add_names(&mut names, moves);
        let mut own = self.of_names(names.clone());
        own.first_disk.get_or_insert(moves.iter().all(|step| step.disk_number() != Some(0)).into());
        let pegs: Vec<_> = names.iter().map(|&name| own.peg(name).ok().flatten()).collect();
        let unknown = names.iter().zip(&pegs).filter(|(_, peg)| peg.is_none());
        let unknown: Vec<_> = unknown.map(|(&name, _)| name).collect();
        let free = || Peg::first(self.pegs).filter(|&peg| !pegs.contains(&Some(peg)));
        let are_words = names.iter().all(|name| matches!(name, Name::Place(_) | Name::Other(_)));
        let has_all = names.len() == self.pegs;
        let may_be_any =
            self.takes_any_names && has_all && (moves.len() > 2 || !self.seen.is_empty());
        match unknown[..] {
            [] => {}
            // Two pegs go by known words, so the third word is the third peg.
            [name @ Name::Other(_)] if are_words && has_all && free().count() == 1 => {
                own.others.extend(free().map(|peg| (name, peg)))
            }
            // One stray peg among known ones is a peg that does not exist.
            [stray] if names.len() > 1 && own.peg(stray).is_ok() && !may_be_any => {}
            _ if self.takes_any_names
                && let Some(any) = own.by_appearance(moves) =>
            {
                own = any
            }
            [first, ..] => {
                return (
                    own.clone(),
                    Some((own.peg(first).err().unwrap_or(NameError::Unknown), first)),
                );
            }
        }
        (own, None)
    }

    /// Takes the first name for the peg where the tower starts, and the others for the other pegs.
    pub fn by_appearance(&self, moves: &[Written]) -> Option<Self> {
        let source = self.source?;
        let pegs = [source].into_iter().chain(Peg::first(self.pegs).filter(|&peg| peg != source));
        let others = self.seen.iter().copied().zip(pegs).collect();
        (self.seen.len() <= self.pegs && moves.first()?.from.is_some())
            .then(|| Self { others, ..self.clone() })
    }

    /// The numbering of a board's labels, which need not be that of the moves.
    pub fn of_labels(&self, labels: &[Name]) -> Self {
        Self { first_peg: None, ..self.clone() }.of_names(labels.to_vec())
    }

    fn of_names(&self, seen: Vec<Name>) -> Self {
        let first_peg = self.first_peg.or(Some((!seen.contains(&Name::Number(0))).into()));
        let letter =
            |name: &Name| if let Name::Letter(letter) = name { Some(*letter) } else { None };
        let letters: Vec<_> = seen.iter().filter_map(letter).collect();
        let is_roman = letters == ['i']
            && seen.iter().any(|name| matches!(name, Name::Place(Place::Nth(1..))));
        let letters = if is_roman { Letters::From('i') } else { Letters::of(&letters, self.pegs) };
        let has_roles =
            seen.iter().any(|name| matches!(name, Name::Place(Place::Source | Place::Target)))
                || matches!(letters, Letters::Initials(_, [Place::Source, ..]));
        Self { first_peg, letters, has_roles, seen, ..self.clone() }
    }

    /// The peg of this name, or `None` if the puzzle has no such peg.
    pub fn peg(&self, name: Name) -> Result<Option<Peg>, NameError> {
        if let Some(&(_, peg)) = self.others.iter().find(|(known, _)| *known == name) {
            return Ok(Some(peg));
        }
        // Where the given names are numbers or letters, no other number or letter is a peg.
        let is_given = |test: fn(&str) -> bool| self.given.iter().any(|name| test(name));
        let index = match (name, self.letters) {
            (Name::Given(peg), _) => Some(peg.index() as u32),
            (Name::Number(_), _) if is_given(|name| name.parse::<u32>().is_ok()) => None,
            (Name::Number(number), _) => number.checked_sub(self.first_peg.unwrap_or(1)),
            (Name::Letter(_), _)
                if is_given(|name| name.parse().is_ok_and(char::is_alphabetic)) =>
            {
                None
            }
            (Name::Letter(letter), Letters::From(first)) => {
                u32::from(letter).checked_sub(first.into())
            }
            (Name::Letter(letter), Letters::Initials(initials, places)) => {
                let place = initials.chars().zip(places).find(|(initial, _)| *initial == letter);
                return place.map_or(Ok(None), |(_, place)| self.peg(Name::Place(place)));
            }
            (Name::Place(place), _) => self.place(place)?.map(|peg| peg.index() as u32),
            (Name::Other(_) | Name::OnDisk(_), _) => return Err(NameError::Unknown),
        };
        Ok(index.and_then(|index| Peg::new(index as usize)).filter(|peg| peg.index() < self.pegs))
    }

    fn place(&self, place: Place) -> Result<Option<Peg>, NameError> {
        let (pegs, last) = (self.pegs, Peg::at(self.pegs - 1));
        let mut spares =
            Peg::first(pegs).filter(|&peg| Some(peg) != self.source && Some(peg) != self.target);
        Ok(match place {
            Place::Source => Some(self.source.ok_or(NameError::TwoPegs(Peg::A, Peg::B))?),
            Place::Target => Some(self.target.ok_or(NameError::TwoPegs(Peg::B, last))?),
            Place::Middle if !self.has_roles && pegs % 2 == 1 => Some(Peg::at(pegs / 2)),
            Place::Middle if !self.has_roles => {
                return Err(NameError::TwoPegs(Peg::at(pegs / 2 - 1), Peg::at(pegs / 2)));
            }
            Place::Spare | Place::Middle => match (spares.next(), spares.next()) {
                (Some(one), Some(other)) => return Err(NameError::TwoPegs(one, other)),
                (only, _) => only,
            },
            Place::NthSpare(index) => spares.nth(index.into()),
            Place::Left => Some(Peg::A),
            Place::Right => Some(last),
            Place::Nth(index) => Peg::new(index.into()),
        })
    }

    /// The pegs' names as they stand in `text`. A number or a letter is filled in for a peg that it
    /// never mentions; a word is not.
    pub fn spelt(&self, text: &str) -> Option<Names> {
        let names = &self.seen;
        let tokens = token::tokenize(text.as_bytes(), 0..text.len(), &[]);
        let mut firsts =
            tokens.iter().filter(|token| pegs::name(token).as_ref() == names.first()).peekable();
        let has_capitals =
            firsts.peek().is_none() || firsts.any(|token| token.first.is_uppercase());
        let unseen: Vec<_> = match names.first()? {
            Name::Number(_) => (0..=self.pegs as u32).map(Name::Number).collect(),
            Name::Letter(_) => ('a'..='z').map(Name::Letter).collect(),
            _ => Vec::new(),
        };
        let spelling = |peg| {
            let is_it = |name: &&Name| self.peg(**name) == Ok(Some(peg));
            let word = |name, read: fn(&token::Token) -> _| {
                tokens.iter().find(|token| read(token) == Some(name))
            };
            match *names.iter().chain(&unseen).find(is_it)? {
                Name::Number(number) => Some(number.to_string()),
                Name::Letter(letter) if has_capitals => Some(letter.to_uppercase().collect()),
                Name::Letter(letter) => Some(letter.into()),
                name => text
                    .get(word(name, pegs::name).or(word(name, pegs::any_name))?.range.clone())
                    .map(String::from),
            }
        };
        let spellings: Option<Vec<_>> = Peg::first(self.pegs).map(spelling).collect();
        Names::parse(&spellings?.join(","), self.pegs).ok()
    }

    /// The disk that a text gives this number.
    pub fn disk(&self, number: u32) -> usize {
        number.saturating_add(1 - self.first_disk.unwrap_or(1)) as usize
    }

    /// The move on `board`, or the rule that it breaks. `real` is the largest disk that is known to exist.
    pub fn judge(
        &self,
        written: &Written,
        board: &Board,
        rules: &Rules,
        real: usize,
    ) -> Result<Move, (Illegal, Attempt)> {
        // A short cut for the commonest move: one in words that names everything, and is legal.
        if let (Some(Disk::Number(disk)), Some(from), Form::Words) =
            (written.disk, written.from, written.form)
            && let (Ok(Some(from)), Ok(Some(to))) = (self.peg(from), self.peg(written.to))
            && let Ok(step) = board.judge(rules, Some(self.disk(disk)), from, to)
        {
            return Ok(step);
        }
        let peg = |name| match name {
            Name::OnDisk(disk) => board.peg_of(self.disk(disk)).ok_or(Illegal::NoSuchDisk),
            _ => self.peg(name).ok().flatten().ok_or(Illegal::NoSuchPeg),
        };
        let lifted = || written.from.and_then(|from| board.top(peg(from).ok()?)).unwrap_or(0);
        let disk = written.disk.map(|disk| match disk {
            Disk::Number(number) | Disk::Presumed(number) => self.disk(number),
            Disk::Smallest => 1,
            Disk::Largest if real < board.disks() => {
                lifted().max(real + usize::from(written.from.is_none()))
            }
            Disk::Largest => board.disks(),
        });
        let from = written.from.map_or_else(
            || disk.and_then(|disk| board.peg_of(disk)).ok_or(Illegal::NoSuchDisk),
            peg,
        );
        let to = peg(written.to);
        let judged = from.and_then(|from| board.judge(rules, disk, from, to?)).and_then(|step| {
            // PDDL names what lies under the disk, before and after.
            let is_true = |name, support: Option<usize>| match name {
                Some(Name::OnDisk(disk)) => support == Some(self.disk(disk)),
                _ => support.is_none_or(|support| support > real.max(step.disk)),
            };
            // A route is read with pegs from 1, so it says nothing in a list that counts from 0.
            let is_routed = rules.is_classic()
                || self.first_peg == Some(0)
                || written.route.is_none_or(|route| route == [step.from, step.to]);
            let is_described = written.form != Form::Pddl
                || (is_routed
                    && is_true(written.from, board.below(step.disk))
                    && is_true(Some(written.to), board.top(step.to)));
            if is_described { Ok(step) } else { Err(Illegal::NotOnTop) }
        });
        judged.map_err(|reason| (reason, Attempt { disk, from: from.ok(), to: to.ok() }))
    }
}

impl Letters {
    /// The reading that leaves the fewest of these letters unexplained; A, B, C… if it is as good.
    fn of(letters: &[char], pegs: usize) -> Self {
        let plain = Self::From('a');
        let strays =
            |reading: &Self| letters.iter().filter(|&&letter| !reading.has(letter, pegs)).count();
        if strays(&plain) == 0 {
            return plain;
        }
        let runs = letters.iter().filter(|&&first| {
            letters.iter().any(|&last| u32::from(last) + 1 == u32::from(first) + pegs as u32)
        });
        let initials = words::initials()
            .filter(|_| pegs == 3)
            .map(|(initials, places)| Self::Initials(initials, places));
        // "A D" names a peg that does not exist, although both are initials.
        let is_shown = |reading: &Self| match letters.len() - strays(reading) {
            known if known == pegs => true,
            known => known >= 2 && known == letters.len() && strays(&plain) == known,
        };
        let others = runs
            .map(|&first| Self::From(first))
            .chain([Self::From('x')])
            .chain(initials)
            .filter(is_shown);
        [plain].into_iter().chain(others).min_by_key(strays).unwrap_or(plain)
    }

    fn has(self, letter: char, pegs: usize) -> bool {
        match self {
            Self::From(first) => (u32::from(letter).wrapping_sub(first.into()) as usize) < pegs,
            Self::Initials(initials, _) => initials.contains(letter),
        }
    }
}
