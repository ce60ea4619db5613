//! A game in progress, without a user interface.
//!
//! A game never searches, so every call is quick. Ask a [`Guide`](crate::Guide) for hints, on
//! another thread if need be.
//!
//! ```
//! use hanoi::game::Game;
//! use hanoi::{Peg, Puzzle};
//!
//! let letters = hanoi::notation::Names::default();
//! let mut game = Game::new(Puzzle::tower(2)?);
//! game.play(Peg::A, Peg::B, &letters)?;
//! assert!(game.play(Peg::A, Peg::B, &letters).is_err());
//! game.undo();
//! let mut resumed = Game::load(&game.save())?;
//! assert!(resumed.redo());
//! assert_eq!(resumed.position().to_string(), "AB");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod coach;
mod save;

pub use coach::{coach, summary};
pub use save::{LoadError, puzzle_of_save};

use crate::notation::parse::{self, Numbering};
use crate::notation::{Attempt, Names};
use crate::puzzle::Board;
use crate::{Illegal, Move, Peg, Position, Puzzle, Solution};

/// The most moves that [`Game::finish`] plays.
pub(crate) const FINISH_MOVES: u32 = 1 << 17;

/// A puzzle, and what a player has done with it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    puzzle: Puzzle,
    position: Position,
    /// The moves from the start to the position.
    moves: Vec<Move>,
    /// The history. The first `done` turns have been played, and the others can be redone.
    turns: Vec<Turn>,
    done: usize,
    had_help: bool,
    seconds: u64,
}

/// What one undo takes back.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Turn {
    Move(Move),
    Hint(Move),
    Finish(Vec<Move>),
    Restart,
}

impl Turn {
    fn moves(&self) -> &[Move] {
        match self {
            Self::Move(step) | Self::Hint(step) => std::slice::from_ref(step),
            Self::Finish(moves) => moves,
            Self::Restart => &[],
        }
    }
}

/// A move that breaks a rule. It displays the rule: `disk 2 cannot go on the smaller disk 1`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[error("{explanation}")]
pub struct Refused {
    /// The rule.
    pub reason: Illegal,
    /// The peg that the move would leave, if there is one.
    pub from: Option<Peg>,
    /// The peg that it would land on, if there is one.
    pub to: Option<Peg>,
    explanation: String,
}

/// Why a game cannot be finished for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FinishError {
    /// The solution is for another position or puzzle.
    #[error("that solution does not begin at this position")]
    Elsewhere,
    /// It has over 2¹⁷ moves.
    #[error("the rest takes over {FINISH_MOVES} moves, too many to play; take a hint instead")]
    TooLong,
}

impl Game {
    /// A game at the puzzle's start.
    pub fn new(puzzle: Puzzle) -> Self {
        let position = puzzle.start().clone();
        Self {
            puzzle,
            position,
            moves: Vec::new(),
            turns: Vec::new(),
            done: 0,
            had_help: false,
            seconds: 0,
        }
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Where the disks are now.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The moves from the start to here.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Whether the position is the goal.
    pub fn is_won(&self) -> bool {
        self.position == *self.puzzle.goal()
    }

    /// Whether a hint or a finish was ever taken, even if it was undone.
    pub fn had_help(&self) -> bool {
        self.had_help
    }

    /// The time played, as last set.
    pub fn seconds(&self) -> u64 {
        self.seconds
    }

    /// Sets the time played, which a save keeps.
    pub fn set_seconds(&mut self, seconds: u64) {
        self.seconds = seconds;
    }

    /// Moves the top disk between two pegs.
    ///
    /// Fails, and changes nothing, if that breaks a rule. The refusal calls the pegs by `names`.
    pub fn play(&mut self, from: Peg, to: Peg, names: &Names) -> Result<Move, Refused> {
        let step = self.judge(None, from, to, names)?;
        self.push(Turn::Move(step));
        Ok(step)
    }

    /// Plays a move as someone typed it, such as `A B`, `13` or `move disk 1 from A to C`.
    /// `None` unless the text is one move.
    pub fn play_text(&mut self, text: &str, names: &Names) -> Option<Result<Move, Refused>> {
        let (numbering, board) = (Numbering::new(&self.puzzle, names), Board::new(&self.position));
        let written = parse::typed_move(text, &numbering)?;
        let judged = numbering.judge(&written, &board, self.puzzle.rules(), usize::MAX);
        let step = judged.map_err(|(reason, attempt)| self.refusal(reason, attempt, names));
        Some(step.inspect(|&step| self.push(Turn::Move(step))))
    }

    /// Plays a move as help. Fails if it is not legal here.
    pub fn hint(&mut self, step: Move) -> Result<(), Refused> {
        self.judge(Some(step.disk), step.from, step.to, &Names::default())?;
        self.push(Turn::Hint(step));
        Ok(())
    }

    /// Plays a solution from this position as help, in one turn.
    ///
    /// Fails if it is not one, or has over 2¹⁷ moves.
    pub fn finish(&mut self, solution: &Solution) -> Result<(), FinishError> {
        if self.puzzle.starting_at(self.position.clone()).as_ref() != Ok(solution.puzzle()) {
            return Err(FinishError::Elsewhere);
        }
        if *solution.length() > FINISH_MOVES.into() {
            return Err(FinishError::TooLong);
        }
        if !self.is_won() {
            self.push(Turn::Finish(solution.moves().collect()));
        }
        Ok(())
    }

    /// Goes back to the start, in a turn that can be undone. Says whether there was a move.
    pub fn restart(&mut self) -> bool {
        let has_moved = !self.moves.is_empty();
        if has_moved {
            self.push(Turn::Restart);
        }
        has_moved
    }

    /// Whether there is a turn to take back.
    pub fn can_undo(&self) -> bool {
        self.done > 0
    }

    /// Whether there is a turn to make again.
    pub fn can_redo(&self) -> bool {
        self.done < self.turns.len()
    }

    /// Takes back the last turn, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        let Some(last) = self.done.checked_sub(1) else { return false };
        self.done = last;
        if self.turns[last] == Turn::Restart {
            self.moves = self.turns[self.first_in_effect()..last]
                .iter()
                .flat_map(Turn::moves)
                .copied()
                .collect();
            self.moves.iter().for_each(|&step| self.position.apply(step));
        } else {
            let kept = self.moves.len() - self.turns[last].moves().len();
            self.moves.drain(kept..).rev().for_each(|step| self.position.apply(step.reversed()));
        }
        true
    }

    /// Makes the last undone turn again, and says whether there was one.
    pub fn redo(&mut self) -> bool {
        let Some(turn) = self.turns.get(self.done) else { return false };
        if *turn == Turn::Restart {
            (self.position, self.moves) = (self.puzzle.start().clone(), Vec::new());
        }
        turn.moves().iter().for_each(|&step| self.position.apply(step));
        self.moves.extend(turn.moves());
        self.done += 1;
        true
    }

    /// The disk that can be lifted from a peg.
    pub(crate) fn lift(&self, from: Peg, names: &Names) -> Result<usize, Refused> {
        let attempt = Attempt { disk: None, from: Some(from), to: None };
        self.position.top(from).ok_or_else(|| self.refusal(Illegal::EmptyPeg, attempt, names))
    }

    /// The index of the first turn after the last restart that has been played, or 0.
    fn first_in_effect(&self) -> usize {
        self.turns[..self.done]
            .iter()
            .rposition(|turn| *turn == Turn::Restart)
            .map_or(0, |restart| restart + 1)
    }

    fn push(&mut self, turn: Turn) {
        self.had_help |= matches!(turn, Turn::Hint(_) | Turn::Finish(_));
        self.turns.truncate(self.done);
        self.turns.push(turn);
        self.redo();
    }

    fn judge(
        &self,
        disk: Option<usize>,
        from: Peg,
        to: Peg,
        names: &Names,
    ) -> Result<Move, Refused> {
        let judged = Board::new(&self.position).judge(self.puzzle.rules(), disk, from, to);
        judged.map_err(|reason| {
            self.refusal(reason, Attempt { disk, from: Some(from), to: Some(to) }, names)
        })
    }

    fn refusal(&self, reason: Illegal, attempt: Attempt, names: &Names) -> Refused {
        let explanation = attempt.explain(reason, &self.position, self.puzzle.rules(), names);
        Refused { reason, from: attempt.from, to: attempt.to, explanation }
    }
}
