use std::sync::Arc;

use num_bigint::BigUint;

use super::piece::Piece;
use super::plan::Plan;
use crate::puzzle::Board;
use crate::words::{abridged, counted};
use crate::{Move, Peg, Position, Puzzle};

/// A legal way from a puzzle's start to its goal.
///
/// It is a short plan, not a list: its length and any of its moves come at once, however long it
/// is, and a clone is cheap.
///
/// ```
/// let solution = hanoi::Puzzle::tower(64)?.solve()?;
/// assert_eq!(*solution.length(), u64::MAX.into());
/// let halfway = solution.moves_after(u64::MAX / 2)?.next().unwrap();
/// assert_eq!(halfway.to_string(), "Move disk 64 from A to C");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solution {
    puzzle: Puzzle,
    plan: Arc<Plan>,
    length: BigUint,
    lower_bound: BigUint,
}

/// A request for a place beyond a solution's last move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{} is past the end: the solution has {}; give a number from 0 to that",
    abridged(.asked), counted(.length, "move")
)]
pub struct PastTheEnd {
    asked: BigUint,
    length: BigUint,
}

impl Solution {
    pub(super) fn new(puzzle: &Puzzle, plan: Plan, lower_bound: BigUint) -> Self {
        let length = plan.length();
        debug_assert!(lower_bound <= length);
        Self { puzzle: puzzle.clone(), plan: Arc::new(plan), length, lower_bound }
    }

    /// For a plan that is known to be shortest.
    pub(super) fn shortest(puzzle: &Puzzle, plan: Plan) -> Self {
        let length = plan.length();
        Self::new(puzzle, plan, length)
    }

    /// For legal moves that nothing is known about.
    pub(crate) fn of_moves(puzzle: &Puzzle, moves: impl IntoIterator<Item = Move>) -> Self {
        Self::new(puzzle, Plan::of_moves(moves), BigUint::ZERO)
    }

    /// Reads a stored solution with two peg letters for each move, as in `ABACBC`. `None` unless
    /// the moves solve the puzzle, and there are at least `lower_bound` of them.
    pub fn from_letters(puzzle: &Puzzle, letters: &str, lower_bound: BigUint) -> Option<Self> {
        let (mut board, peg) =
            (Board::new(puzzle.start()), |byte: u8| Peg::from_letter(byte.into()));
        let play = |pair: &[u8]| {
            let step = board.judge(puzzle.rules(), None, peg(pair[0])?, peg(*pair.get(1)?)?).ok();
            step.inspect(|&step| board.apply(step))
        };
        let moves: Vec<_> = letters.as_bytes().chunks(2).map(play).collect::<Option<_>>()?;
        (board.position() == *puzzle.goal() && lower_bound <= moves.len().into())
            .then(|| Self::new(puzzle, Plan::of_moves(moves), lower_bound))
    }

    /// About how much memory its plan holds.
    pub(super) fn bytes(&self) -> usize {
        self.plan.bytes()
    }

    /// The puzzle that it solves.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The number of moves.
    pub fn length(&self) -> &BigUint {
        &self.length
    }

    /// Whether a theorem or a finished search shows that nothing is shorter.
    pub fn is_proven(&self) -> bool {
        self.lower_bound == self.length
    }

    /// No solution has fewer moves than this. It equals the length where that is proven.
    pub fn lower_bound(&self) -> &BigUint {
        &self.lower_bound
    }

    /// Every move, in order.
    pub fn moves(&self) -> Moves {
        Moves { plan: self.plan.clone(), stack: self.plan.stack() }
    }

    /// The moves that follow the first `count`, without walking to them.
    ///
    /// Fails if `count` is more than the length.
    pub fn moves_after(&self, count: impl Into<BigUint>) -> Result<Moves, PastTheEnd> {
        Ok(self.seek(count.into())?.1)
    }

    /// The position after the first `count` moves, without walking to it.
    ///
    /// Fails if `count` is more than the length.
    ///
    /// ```
    /// let solution = hanoi::Puzzle::tower(3)?.solve()?;
    /// assert_eq!(solution.position_after(4u8)?.to_string(), "CBB");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn position_after(&self, count: impl Into<BigUint>) -> Result<Position, PastTheEnd> {
        Ok(self.seek(count.into())?.0)
    }

    pub(crate) fn seek(&self, count: BigUint) -> Result<(Position, Moves), PastTheEnd> {
        if count > self.length {
            return Err(PastTheEnd { asked: count, length: self.length.clone() });
        }
        let (mut position, mut moves) = (self.puzzle.start().clone(), self.moves());
        self.plan.skip(count, &mut moves.stack, &mut position);
        Ok((position, moves))
    }
}

/// An iterator over a [`Solution`]'s moves. Its memory grows with the disks, not with the moves.
#[derive(Clone, Debug)]
pub struct Moves {
    pub(crate) plan: Arc<Plan>,
    /// What is left to play, next piece last.
    pub(crate) stack: Vec<Piece>,
}

impl Iterator for Moves {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        self.plan.pop_move(&mut self.stack)
    }
}

impl std::iter::FusedIterator for Moves {}

impl IntoIterator for &Solution {
    type Item = Move;
    type IntoIter = Moves;

    fn into_iter(self) -> Moves {
        self.moves()
    }
}
