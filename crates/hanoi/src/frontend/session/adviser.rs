//! The searches that a [`Session`](super::Session) asks for. They may be slow, so a front end runs
//! them on another thread or in a worker.

use std::collections::VecDeque;

use num_bigint::BigUint;

use crate::game::{FINISH_MOVES, FinishError};
use crate::{Advice, Budget, Guide, Move, Position, Puzzle, SolveError};

/// The moves sent with each answer, so that most hints need no question of their own.
const MOVES_AHEAD: usize = 64;

/// A request for the best way from a position to the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    /// The game's puzzle, from the position in question.
    pub puzzle: Puzzle,
    /// Whether every move up to the goal is wanted.
    pub wants_all: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    pub question: Question,
    /// The way to the goal, or an error message.
    pub way: Result<Way, String>,
}

/// The best way that is known from a position to the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Way {
    pub distance: BigUint,
    /// Whether no way is shorter.
    pub proven: bool,
    /// Its first moves: up to `MOVES_AHEAD`, unless all were wanted.
    pub moves: VecDeque<Move>,
}

impl Way {
    pub(super) fn advice(&self) -> Advice {
        let next = self.moves.front().copied();
        Advice { distance: self.distance.clone(), next, proven: self.proven }
    }

    /// The rest of the way, if it begins with this move and more of it is known.
    pub(super) fn after(&self, step: Move) -> Option<Self> {
        let mut moves = self.moves.clone();
        let is_on_it = moves.pop_front() == Some(step) && !moves.is_empty();
        is_on_it.then(|| Self { distance: &self.distance - 1u8, proven: self.proven, moves })
    }

    /// Fails if the way is too long to be played at once.
    pub(super) fn fits_a_turn(&self) -> Result<(), FinishError> {
        if self.distance > FINISH_MOVES.into() { Err(FinishError::TooLong) } else { Ok(()) }
    }
}

/// Answers questions. It remembers the ways that it gave, so that later answers agree with earlier ones.
#[derive(Debug)]
pub struct Adviser {
    budget: Budget,
    /// The guide and the puzzle that it was made for. It is reused while the goal and rules stay the same.
    guide: Option<(Puzzle, Guide)>,
}

impl Adviser {
    /// An adviser that may spend `budget` on each question.
    pub fn new(budget: Budget) -> Self {
        Self { budget, guide: None }
    }

    pub fn answer(&mut self, question: Question) -> Answer {
        let way = self.way(&question).map_err(|error| error.to_string());
        Answer { question, way }
    }

    fn way(&mut self, Question { puzzle, wants_all }: &Question) -> Result<Way, SolveError> {
        self.guide
            .take_if(|(known, _)| (known.goal(), known.rules()) != (puzzle.goal(), puzzle.rules()));
        let (_, guide) = self
            .guide
            .get_or_insert_with(|| (puzzle.clone(), Guide::new(puzzle, self.budget.clone())));
        let Advice { distance, proven, .. } = guide.advise(puzzle.start())?;
        let way = Way { distance, proven, moves: VecDeque::new() };
        let count = if *wants_all && way.fits_a_turn().is_ok() { usize::MAX } else { MOVES_AHEAD };
        Ok(Way { moves: guide.follow(puzzle.start(), count)?.into(), ..way })
    }
}

/// A position, and the adviser's answer about it.
#[derive(Clone, Debug)]
pub(super) struct Heard {
    pub position: Position,
    /// `None` until the answer has come.
    pub way: Option<Result<Way, String>>,
}

impl Heard {
    pub fn nothing(position: &Position) -> Self {
        Self { position: position.clone(), way: None }
    }

    pub fn known(&self) -> Option<&Way> {
        self.way.as_ref()?.as_ref().ok()
    }
}
