//! Finds the first wasted move with a few questions to the guide, and not one for each move.
//!
//! A move brings the goal at most one closer. So if the distance has fallen by k after k moves,
//! none of them was wasted, and otherwise a binary search finds the first that was.

use num_bigint::BigUint;

use super::distances::Distances;
use super::report::WastedMove;
use crate::puzzle::Board;
use crate::{Move, Peg, Position};

/// The most moves that a `Trail` keeps. Once it is full, they are searched for waste and dropped.
pub(super) const KEPT_MOVES: usize = 1 << 20;

/// A move for the fast path: its disk (0 if not named), and two pegs that the rules allow a move between.
pub(super) type Order = (u16, [Peg; 2]);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Waste {
    None,
    First(WastedMove),
    Unknown,
}

/// The legal moves played so far, kept to find the first wasted one.
#[derive(Clone, Default)]
pub(super) struct Trail {
    recent: Vec<[Peg; 2]>,
    /// The moves before those: how many, the board after them, and what they wasted.
    earlier: Option<Box<(u64, Board, Waste)>>,
    pub largest_moved: usize,
}

impl Trail {
    pub fn len(&self) -> u64 {
        self.earlier.as_ref().map_or(0, |earlier| earlier.0) + self.recent.len() as u64
    }

    /// Adds a move that has led to `board`.
    #[inline]
    pub fn push(&mut self, step: Move, board: &Board, distances: &mut Distances) {
        self.recent.push([step.from, step.to]);
        self.largest_moved = self.largest_moved.max(step.disk);
        if self.recent.len() == KEPT_MOVES {
            self.settle(board, distances);
        }
    }

    /// Plays orders on `board` and adds them, until one is illegal or the trail is full; returns how many.
    pub fn play_all(
        &mut self,
        orders: impl ExactSizeIterator<Item = Order>,
        board: &mut Board,
    ) -> usize {
        let before = self.recent.len();
        self.recent.resize((before + orders.len()).min(KEPT_MOVES - 1), [Peg::A; 2]);
        let noted = self.recent[before..].iter_mut().zip(orders).map(|(place, order)| {
            *place = order.1;
            order
        });
        let (count, largest) = board.shift_all(noted);
        self.recent.truncate(before + count);
        self.largest_moved = self.largest_moved.max(largest);
        count
    }

    #[cold]
    fn settle(&mut self, board: &Board, distances: &mut Distances) {
        let waste = match distances.setup.task.infers_disks {
            true => Waste::Unknown,
            false => self.waste(distances.setup.task.puzzle.start(), &board.position(), distances),
        };
        self.earlier = Some(Box::new((self.len(), board.clone(), waste)));
        self.recent.clear();
    }

    /// Every move, unless some are forgotten.
    pub fn pegs(&self) -> Option<Vec<[Peg; 2]>> {
        self.earlier.is_none().then(|| self.recent.clone())
    }

    pub fn waste(&self, start: &Position, end: &Position, distances: &mut Distances) -> Waste {
        let Some(shortest) = distances.advise(start).map(|advice| advice.distance) else {
            return Waste::Unknown;
        };
        let mut is_on_course = |position: &Position, made: u64| {
            let advice = distances.advise(position)?;
            Some((&advice.distance + BigUint::from(made) == shortest, advice.next))
        };
        let (before, mut board) = match self.earlier.as_deref() {
            _ if is_on_course(end, self.len()).is_some_and(|(is_so, _)| is_so) => {
                return Waste::None;
            }
            None => (0, Board::new(start)),
            Some((count, board, Waste::None)) => (*count, board.clone()),
            Some((.., known)) => return known.clone(),
        };
        // The board has played `good` of the recent moves, and a wasted one lies before `bad`.
        let (mut good, mut bad) = (0, self.recent.len());
        while bad - good > 1 {
            let (middle, mut ahead) = ((good + bad) / 2, board.clone());
            for &pegs in &self.recent[good..middle] {
                ahead.shift(pegs);
            }
            match is_on_course(&ahead.position(), before + middle as u64) {
                Some((true, _)) => (good, board) = (middle, ahead),
                Some((false, _)) => bad = middle,
                None => return Waste::Unknown,
            }
        }
        let better = is_on_course(&board.position(), 0).and_then(|(_, next)| next);
        let Some(made) = self.recent.get(good).map(|&pegs| board.shift(pegs)) else {
            return Waste::Unknown;
        };
        let number = before + bad as u64;
        match is_on_course(&board.position(), number) {
            Some(_) => Waste::First(WastedMove { number, made, better }),
            None => Waste::Unknown,
        }
    }
}
