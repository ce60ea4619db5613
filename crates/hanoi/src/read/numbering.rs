//! Stage 6: which peg and which disk a text means. That follows from the names in a list and from
//! the puzzle, and never from how the moves fare.

use super::event::Fault;
use super::options::Options;
use super::span::{Disk, Form, Name, Picture, Written};
use super::words::{self, Place};
use super::{pegs, token};
use crate::notation::{Attempt, Names};
use crate::puzzle::Board;
use crate::{Illegal, Move, Peg, Position, Rules};

#[derive(Clone, Debug)]
pub(crate) struct Numbering {
    pub first_peg: u32,
    pub first_disk: u32,
    pub letters: Letters,
    /// Beside "source" and "target", "middle" is the spare wherever that stands.
    pub has_roles: bool,
    /// The names that nothing else explains.
    others: Vec<(Name, Peg)>,
}

/// What letters stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Letters {
    /// The pegs in their order, from this letter on.
    From(char),
    Initials(&'static str, [Place; 3]),
}

/// The pegs that moves name, each once, in order of appearance.
pub(crate) fn names<'a>(moves: impl IntoIterator<Item = &'a Written>) -> Vec<Name> {
    /// More than there are pegs, even with synonyms.
    const MOST: usize = 64;
    let mut names = Vec::new();
    for name in moves.into_iter().flat_map(|written| written.from.into_iter().chain([written.to])) {
        if !matches!(name, Name::OnDisk(_)) && names.len() < MOST && !names.contains(&name) {
            names.push(name);
        }
    }
    names
}

/// The same, after the names that were seen before this text.
fn all_names(moves: &[Written], options: &Options) -> Vec<Name> {
    let new = names(moves).into_iter().filter(|name| !options.seen_names.contains(name));
    options.seen_names.iter().copied().chain(new).collect()
}

impl Numbering {
    /// A, B, C… and 1, 2, 3…
    pub const PLAIN: Self = Self {
        first_peg: 1,
        first_disk: 1,
        letters: Letters::From('a'),
        has_roles: false,
        others: Vec::new(),
    };

    /// The numbering of a list that has these moves. Fails with a name that it cannot settle.
    pub fn of(moves: &[Written], options: &Options) -> Result<Self, (Fault, Name)> {
        let names = all_names(moves, options);
        let numbering = Self::of_names(&names, moves, options);
        let unknown: Vec<_> = names
            .iter()
            .copied()
            .filter(|&name| !numbering.peg(name, options).is_ok_and(|peg| peg.is_some()))
            .collect();
        let free = || {
            Peg::first(options.pegs).filter(|&peg| {
                !names.iter().any(|&name| numbering.peg(name, options) == Ok(Some(peg)))
            })
        };
        let are_words = names.iter().all(|name| matches!(name, Name::Place(_) | Name::Other(_)));
        match unknown[..] {
            [] => Ok(numbering),
            // Two pegs go by known words, so the third word is the third peg.
            [name @ Name::Other(_)]
                if are_words && names.len() == options.pegs && free().count() == 1 =>
            {
                Ok(Self { others: free().map(|peg| (name, peg)).collect(), ..numbering })
            }
            [stray]
                if names.len() > 1
                    && numbering.peg(stray, options).is_ok()
                    && !(options.takes_any_names
                        && names.len() == options.pegs
                        && (moves.len() > 2 || !options.seen_names.is_empty())) =>
            {
                Ok(numbering)
            }
            _ if options.takes_any_names
                && let Some(numbering) = Self::by_appearance(moves, options) =>
            {
                Ok(numbering)
            }
            [first, ..] => {
                Err((numbering.peg(first, options).err().unwrap_or(Fault::UnknownName), first))
            }
        }
    }

    /// The same, for the names that it can settle.
    pub fn of_known(moves: &[Written], options: &Options) -> Self {
        Self::of_names(&all_names(moves, options), moves, options)
    }

    /// Takes the first name for the peg where the tower starts, and the others for the other pegs.
    pub fn by_appearance(moves: &[Written], options: &Options) -> Option<Self> {
        let (names, source) = (all_names(moves, options), options.source?);
        let pegs =
            [source].into_iter().chain(Peg::first(options.pegs).filter(|&peg| peg != source));
        let numbering = Self {
            others: names.iter().copied().zip(pegs).collect(),
            ..Self::of_known(moves, options)
        };
        (names.len() <= options.pegs && moves.first()?.from.is_some()).then_some(numbering)
    }

    fn of_names(names: &[Name], moves: &[Written], options: &Options) -> Self {
        let first_disk = u32::from(!moves.iter().any(|written| written.disk_number() == Some(0)));
        let first_peg = options.peg_base.unwrap_or(u32::from(!names.contains(&Name::Number(0))));
        let letters: Vec<_> = names
            .iter()
            .filter_map(|name| if let Name::Letter(letter) = name { Some(*letter) } else { None })
            .collect();
        let is_roman = letters == ['i']
            && names.iter().any(|name| matches!(name, Name::Place(Place::Nth(1..))));
        let letters =
            if is_roman { Letters::From('i') } else { Letters::of(&letters, options.pegs) };
        let has_roles =
            names.iter().any(|name| matches!(name, Name::Place(Place::Source | Place::Target)))
                || matches!(letters, Letters::Initials(_, [Place::Source, ..]));
        Self { first_peg, first_disk, letters, has_roles, others: Vec::new() }
    }

    /// Whether some peg goes by a name that only the list explains.
    pub fn has_other_names(&self) -> bool {
        !self.others.is_empty()
    }

    /// The peg of this name, or `None` if the puzzle has no such peg.
    pub fn peg(&self, name: Name, options: &Options) -> Result<Option<Peg>, Fault> {
        if let Some(&(_, peg)) = self.others.iter().find(|(known, _)| *known == name) {
            return Ok(Some(peg));
        }
        let is_given = |test: fn(&char) -> bool| {
            options
                .names
                .iter()
                .any(|name| name.iter().all(test) && (name.len() == 1 || name[0].is_ascii_digit()))
        };
        let index = match (name, self.letters) {
            (Name::Given(peg), _) => Some(peg.index() as u32),
            (Name::Number(_), _) if is_given(char::is_ascii_digit) => None,
            (Name::Number(number), _) => number.checked_sub(self.first_peg),
            (Name::Letter(_), _) if is_given(|c| c.is_alphabetic()) => None,
            (Name::Letter(letter), Letters::From(first)) => {
                u32::from(letter).checked_sub(first.into())
            }
            (Name::Letter(letter), Letters::Initials(initials, places)) => {
                let place = initials.chars().zip(places).find(|(initial, _)| *initial == letter);
                return place.map_or(Ok(None), |(_, place)| self.peg(Name::Place(place), options));
            }
            (Name::Place(place), _) => self.place(place, options)?.map(|peg| peg.index() as u32),
            (Name::Other(_) | Name::OnDisk(_), _) => return Err(Fault::UnknownName),
        };
        Ok(index
            .and_then(|index| Peg::new(index as usize))
            .filter(|peg| peg.index() < options.pegs))
    }

    fn place(&self, place: Place, options: &Options) -> Result<Option<Peg>, Fault> {
        let (pegs, last) = (options.pegs, Peg::at(options.pegs - 1));
        let mut spares = Peg::first(pegs)
            .filter(|&peg| Some(peg) != options.source && Some(peg) != options.target);
        Ok(match place {
            Place::Source => Some(options.source.ok_or(Fault::TwoPegs(Peg::A, Peg::B))?),
            Place::Target => Some(options.target.ok_or(Fault::TwoPegs(Peg::B, last))?),
            Place::Middle if !self.has_roles && pegs % 2 == 1 => Some(Peg::at(pegs / 2)),
            Place::Middle if !self.has_roles => {
                return Err(Fault::TwoPegs(Peg::at(pegs / 2 - 1), Peg::at(pegs / 2)));
            }
            Place::Spare | Place::Middle => match (spares.next(), spares.next()) {
                (Some(one), Some(other)) => return Err(Fault::TwoPegs(one, other)),
                (only, _) => only,
            },
            Place::NthSpare(index) => spares.nth(index.into()),
            Place::Left => Some(Peg::A),
            Place::Right => Some(last),
            Place::Nth(index) => Peg::new(index.into()),
        })
    }

    /// The pegs' `names` as they stand in `text`. A number or a letter is filled in for a peg that it never
    /// mentions; a word is not.
    pub fn spelt(&self, names: &[Name], text: &str, options: &Options) -> Option<Names> {
        let tokens = token::tokenize(text.as_bytes(), 0..text.len(), &[]);
        let has_capitals = tokens
            .iter()
            .any(|token| token.first.is_uppercase() && pegs::name(token).as_ref() == names.first());
        let unseen: Vec<_> = match names.first()? {
            Name::Number(_) => (0..=options.pegs as u32).map(Name::Number).collect(),
            Name::Letter(_) => ('a'..='z').map(Name::Letter).collect(),
            _ => Vec::new(),
        };
        let spelling = |peg| {
            let is_it = |name: &&Name| self.peg(**name, options) == Ok(Some(peg));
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
        let spellings: Option<Vec<_>> = Peg::first(options.pegs).map(spelling).collect();
        Names::parse(&spellings?.join(","), options.pegs).ok()
    }

    /// The disk that a text gives this number.
    pub fn disk(&self, number: u32) -> usize {
        number.saturating_add(1 - self.first_disk) as usize
    }

    /// The move on `board`, or the rule that it breaks. Disks above `real` may not be there at all.
    pub fn judge(
        &self,
        written: &Written,
        board: &Board,
        rules: &Rules,
        real: usize,
        options: &Options,
    ) -> Result<Move, (Illegal, Attempt)> {
        let peg = |name| match name {
            Name::OnDisk(disk) => board.peg_of(self.disk(disk)).ok_or(Illegal::NoSuchDisk),
            _ => self.peg(name, options).ok().flatten().ok_or(Illegal::NoSuchPeg),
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
                || self.first_peg == 0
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

impl Picture {
    /// The position that it shows, unless it lacks a disk or has one twice.
    pub(crate) fn position(&self, options: &Options) -> Option<Position> {
        let labels: Vec<_> = self.stacks.iter().filter_map(|(label, _)| *label).collect();
        let numbering =
            Numbering::of_names(&labels, &[], &Options { peg_base: None, ..options.clone() });
        let named: Vec<_> =
            labels.iter().filter_map(|&label| numbering.peg(label, options).ok()?).collect();
        let is_labelled = Peg::first(options.pegs).all(|peg| named.contains(&peg));
        // One 0 is the smallest disk, and several are empty places.
        let numbers = || self.stacks.iter().flat_map(|(_, stack)| stack);
        let from_zero = numbers().filter(|&&number| number == 0).count() == 1;
        let mut places = vec![None; numbers().filter(|&&number| number > 0 || from_zero).count()];
        for (index, (_, stack)) in self.stacks.iter().enumerate() {
            for disk in stack
                .iter()
                .filter_map(|&number| (number as usize).checked_sub(usize::from(!from_zero)))
            {
                places
                    .get_mut(disk)?
                    .replace(if is_labelled { named[index] } else { Peg::new(index)? })
                    .is_none()
                    .then_some(())?;
            }
        }
        places.into_iter().collect::<Option<_>>().map(Position::from_smallest_first)
    }

    /// Whether all its stacks could be written from the top down, and whether from the bottom up.
    pub(crate) fn directions(&self) -> [bool; 2] {
        let disks =
            |stack: &[u32]| stack.iter().copied().filter(|&disk| disk > 0).collect::<Vec<_>>();
        let all = |test: fn(&u32, &u32) -> bool| {
            self.stacks.iter().all(|(_, stack)| disks(stack).is_sorted_by(test))
        };
        [all(|one, next| one < next), all(|one, next| one > next)]
    }
}
