//! Plays moves up to the first illegal one. It knows no text.

use super::distances::Distances;
use super::waste::Trail;
use crate::notation::Attempt;
use crate::puzzle::Board;
use crate::{Illegal, Move, Puzzle};

/// A list for more disks than the puzzle has is followed on a tower with so many more, which no
/// text is long enough to exhaust.
const TALLER_BY: usize = 64;

/// Judges a move on a board, where disks above the given number may not be there at all.
pub(super) trait Judged: Fn(&Board, usize) -> Result<Move, (Illegal, Attempt)> {}
impl<F: Fn(&Board, usize) -> Result<Move, (Illegal, Attempt)>> Judged for F {}

pub(super) struct Replay {
    pub board: Board,
    pub trail: Trail,
    pub refusal: Option<(Illegal, Attempt)>,
    /// The board of a taller tower, for as long as the moves suit one after the puzzle's ran out.
    pub taller: Option<Board>,
}

impl Replay {
    pub fn new(puzzle: &Puzzle) -> Self {
        let board = Board::new(puzzle.start());
        Self { board, trail: Trail::default(), refusal: None, taller: None }
    }

    /// While the disks are being inferred, those above this may not be there.
    pub fn real(&self, distances: &Distances) -> usize {
        if distances.setup.task.infers_disks { self.trail.largest_moved } else { usize::MAX }
    }

    pub fn play(&mut self, judged: impl Judged, distances: &mut Distances) {
        if self.refusal.is_none() {
            let (reason, attempt) = match judged(&self.board, self.real(distances)) {
                Ok(step) => {
                    self.board.apply(step);
                    return self.trail.push(step, &self.board, distances);
                }
                Err(refusal) => *self.refusal.insert(refusal),
            };
            let source = distances
                .setup
                .task
                .puzzle
                .start()
                .tower_peg()
                .filter(|&peg| Some(peg) == attempt.from);
            let has_run_out = matches!(reason, Illegal::NoSuchDisk | Illegal::EmptyPeg);
            self.taller =
                source.filter(|_| has_run_out).map(|source| self.board.over(TALLER_BY, source));
        }
        if let Some(board) = &mut self.taller {
            match judged(board, board.disks() - TALLER_BY) {
                Ok(step) => board.apply(step),
                Err(_) => self.taller = None,
            }
        }
    }
}
