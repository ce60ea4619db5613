//! Moves that come as values, which need no reading but may still name what does not exist.

use super::checker::Checker;
use super::listener::Listener;
use super::report::Report;
use crate::Peg;
use crate::notation::parse::{Disk, Form, Name, Written};
use crate::read::{Cursor, Depth, Event, Visitor};

/// A move with its author's names for the pegs, and perhaps without its disk.
#[derive(Clone, Copy, Debug)]
pub struct Listed(Written);

impl Checker {
    /// The move with these values: two pegs, or a disk and two pegs. A peg is a number, a letter or
    /// one of the [names](Self::names). `None` for any other values.
    pub fn listed(&self, values: &[impl AsRef<str>]) -> Option<Listed> {
        let number = |value: &str| value.parse().ok().filter(|_| !value.starts_with('+'));
        let peg = |value: &str| {
            let is_it = |&peg: &Peg| self.setup().writing.names.given(peg) == Some(value);
            let letter = || value.parse().ok().filter(char::is_ascii_alphabetic);
            (Peg::first(self.pegs()).find(is_it).map(Name::Given))
                .or_else(|| number(value).map(Name::Number))
                .or_else(|| Some(Name::Letter(letter()?.to_ascii_lowercase())))
        };
        let (disk, from, to) = match values {
            [from, to] => (None, from, to),
            [disk, from, to] => (Some(Disk::Number(number(disk.as_ref())?)), from, to),
            _ => return None,
        };
        Some(Listed(Written::new(
            Form::Template,
            disk,
            Some(peg(from.as_ref())?),
            peg(to.as_ref())?,
        )))
    }

    /// The [reward](Self::reward) of such moves.
    pub fn reward_listed(&self, moves: &[Listed]) -> f64 {
        self.for_reward().check_listed(moves).reward()
    }

    /// The report on such moves. Each counts as a line.
    pub fn check_listed(&self, moves: &[Listed]) -> Report {
        let mut listener = Listener::new(self.setup(), Depth::Reply);
        for (Listed(written), line) in moves.iter().zip(1..) {
            let cursor = Cursor { offset: line as usize, ..Cursor::START };
            listener.take(Event::Move(written), cursor.source(&[], 0..0, line));
        }
        listener.finish().report
    }
}
