//! The recursion with blanks in it, for a learner to fill in.

use std::str::FromStr;

use crate::lesson::code::Style;
use crate::lesson::execution::Place;
use crate::lesson::recursion::{Argument, Base, Inner, Role, Statement, Test};
use crate::lesson::{Call, Language, Recursion};

/// A choice's character in an exercise's text, and its label.
type Choice = (char, &'static str);

const UNFILLED: char = '_';
const BASES: [Choice; 5] = [
    ('a', "if n is 0, return"),
    ('b', "if n is 0, move a disk and return"),
    ('c', "if n is 1, return"),
    ('d', "if n is 1, move it and return"),
    ('e', "no base case"),
];
const SIZES: [Choice; 2] = [('0', "n"), ('1', "n - 1")];
const PEGS: [Choice; 3] = [('s', "source"), ('p', "spare"), ('t', "target")];
const CALL_BLANKS: [(&str, &[Choice]); 4] =
    [("disks", &SIZES), ("from", &PEGS), ("using", &PEGS), ("to", &PEGS)];
const MOVE_BLANKS: [(&str, &[Choice]); 2] = [("from", &PEGS), ("to", &PEGS)];
/// Stands for a blank in a line of code.
const GAP: &str = "\0";

/// A learner's choices. As text they are the base case and then the three lines in order, with a
/// character for each blank: `a.c1stp.mst.c1pst` is the textbook's. Links store that text.
///
/// - The base case: at n = 0, `a` returns and `b` moves first; at n = 1, `c` returns and `d` moves
///   first; `e` is none.
/// - A call is `c`, then `0` for n or `1` for n − 1, then three pegs. The move is `m` and two pegs.
/// - A peg is `s` for the source, `p` for the spare, or `t` for the target. `_` leaves a blank.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exercise(String);

#[derive(Clone, Debug, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Blank {
    /// The index of its character in the exercise's text.
    pub at: usize,
    /// What it decides, in a word: `disks`, `from`, `using` or `to`.
    pub caption: &'static str,
    /// The same with its line, for a screen reader.
    pub label: String,
    pub choices: &'static [(char, &'static str)],
}

#[derive(Clone, Debug, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(untagged)]
pub enum Part {
    Text(String),
    Blank(Blank),
}

/// These come in the order of [`Cursor::code`](crate::frontend::stepping::Cursor::code).
#[derive(Clone, Debug, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct ExerciseLine {
    pub parts: Vec<Part>,
    /// Which of the three lines that can be moved it is, from 1.
    pub step: Option<usize>,
}

impl Default for Exercise {
    fn default() -> Self {
        Self("_.m__.c____.c____".into())
    }
}

impl FromStr for Exercise {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let exercise = Self(text.into());
        let mut shapes: Vec<_> =
            exercise.statements().map(|(_, line)| (line.get(..1), line.len())).collect();
        shapes.sort();
        let is_chosen = |blank: Blank| {
            let key = exercise.key(blank.at);
            key == UNFILLED || blank.choices.iter().any(|choice| choice.0 == key)
        };
        let is_whole =
            text.find('.') == Some(1) && shapes == [(Some("c"), 5), (Some("c"), 5), (Some("m"), 3)];
        match is_whole && exercise.blanks().all(is_chosen) {
            true => Ok(exercise),
            false => Err("the program is not one that the exercise can hold"),
        }
    }
}

impl Exercise {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn base_case(&self) -> Blank {
        Blank { at: 0, caption: "Base case", label: "The base case".into(), choices: &BASES }
    }

    /// The lines of the function with its blanks, and then the call that starts it with `disks`.
    pub fn lines(&self, language: Language, disks: usize) -> Vec<ExerciseLine> {
        let root = Call::tower(disks);
        let frame = Recursion { bases: [self.base(), None], ..Recursion::TEXTBOOK };
        let line = |(place, text)| {
            let Place::Statement(index) = place else {
                return ExerciseLine { parts: vec![Part::Text(text)], step: None };
            };
            let code = match self.statements().nth(index) {
                Some((_, line)) if line.starts_with('m') => {
                    Style::from(language).print_of("n", &[GAP; 2].map(String::from))
                }
                _ => Style::from(language).call(GAP, &[GAP; 3].map(String::from)),
            };
            let mut blanks = self.blanks_of(index).into_iter().map(Part::Blank);
            let code = format!("    {code}");
            let parts =
                code.split(GAP).flat_map(|text| [Some(Part::Text(text.into())), blanks.next()]);
            ExerciseLine { parts: parts.flatten().collect(), step: Some(index + 1) }
        };
        frame.function(language, root).into_iter().map(line).collect()
    }

    /// Fails, in words for the learner, while a blank is left.
    pub fn recursion(&self) -> Result<Recursion, String> {
        match self.0.matches(UNFILLED).count() {
            0 => {}
            _ if self.key(0) == UNFILLED => return Err("Choose the base case first.".into()),
            1 => return Err("1 blank is still to be filled in.".into()),
            left => return Err(format!("{left} blanks are still to be filled in.")),
        }
        let peg = |at| {
            let role = PEGS.iter().position(|peg| peg.0 == self.key(at));
            Argument::Parameter(Role::ALL[role.unwrap_or_default()])
        };
        let mut recursion = Recursion { bases: [self.base(), None], ..Recursion::TEXTBOOK };
        let mut calls = 0;
        for (index, (at, line)) in self.statements().enumerate() {
            recursion.body[index] = Some(if line.starts_with('m') {
                recursion.print.pegs = [peg(at + 1), peg(at + 2)];
                Statement::Move
            } else {
                let change = if self.key(at + 1) == '1' { -1 } else { 0 };
                recursion.calls[calls] =
                    Inner { change, pegs: [2, 3, 4].map(|blank| peg(at + blank)) };
                calls += 1;
                [Statement::FirstCall, Statement::SecondCall][calls - 1]
            });
        }
        Ok(recursion)
    }

    pub(super) fn key(&self, at: usize) -> char {
        self.0.as_bytes()[at].into()
    }

    fn base(&self) -> Option<Base> {
        let print = Recursion::TEXTBOOK.print;
        match self.key(0) {
            'a' => Some(Base::NO_DISKS),
            'b' => Some(Base { print: Some(print), ..Base::NO_DISKS }),
            'c' => Some(Base { test: Test::Equals(1), ..Base::NO_DISKS }),
            'd' => Some(Base::ONE_DISK),
            _ => None,
        }
    }

    /// The text of each of the three lines that can be moved, with its byte offset in the exercise's text.
    fn statements(&self) -> impl Iterator<Item = (usize, &str)> {
        self.0.match_indices('.').map(|(dot, _)| dot + 1).zip(self.0.split('.').skip(1))
    }

    fn blanks(&self) -> impl Iterator<Item = Blank> {
        [self.base_case()].into_iter().chain((0..3).flat_map(|index| self.blanks_of(index)))
    }

    pub(super) fn blanks_of(&self, index: usize) -> Vec<Blank> {
        let Some((at, line)) = self.statements().nth(index) else { return Vec::new() };
        let (kind, blanks) = if line.starts_with('m') {
            ("move", &MOVE_BLANKS[..])
        } else {
            ("call", &CALL_BLANKS[..])
        };
        let blank = |(&(name, choices), at)| Blank {
            at,
            caption: name,
            label: format!("Line {}, {kind}: {name}", index + 1),
            choices,
        };
        blanks.iter().zip(at + 1..).map(blank).collect()
    }
}
