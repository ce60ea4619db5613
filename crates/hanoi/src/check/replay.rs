//! Plays moves up to the first illegal one. It knows no text.

use super::distances::Distances;
use super::waste::Trail;
use crate::notation::Attempt;
use crate::puzzle::Board;
use crate::{Illegal, Move, Puzzle};

/// How many disks are added under the tower, to follow a list that is for more disks than the
/// puzzle has. No text is long enough to move them all.
const TALLER_BY: usize = 64;

/// Judges one move on a board. The number is [`Replay::real`]: larger disks may not exist.
pub(super) trait Judged: Fn(&Board, usize) -> Result<Move, (Illegal, Attempt)> {}
impl<F: Fn(&Board, usize) -> Result<Move, (Illegal, Attempt)>> Judged for F {}

pub(super) struct Replay {
    pub board: Board,
    pub trail: Trail,
    pub refusal: Option<(Illegal, Attempt)>,
    /// If the list failed for lack of a disk: the board with extra disks, while its moves are legal there.
    pub taller: Option<Board>,
}

impl Replay {
    pub fn new(puzzle: &Puzzle) -> Self {
        let board = Board::new(puzzle.start());
        Self { board, trail: Trail::default(), refusal: None, taller: None }
    }

    /// The largest disk known to exist. While the size is being inferred, that is the largest moved so far.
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
