//! Which part of a solution to draw. Each view adds its own method.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::PictureError;
use super::board::{Layout, Refusal};
use crate::lesson::Signature;
use crate::notation::Names;
use crate::words::{abridged, counted};
use crate::{Move, Position, Solution};

/// A solution, and which part of it to draw.
#[derive(Clone, Debug)]
#[must_use]
pub struct Scene<'a> {
    pub(super) solution: &'a Solution,
    pub(super) names: Names,
    pub(super) after: Option<BigUint>,
    pub(super) limit: Option<usize>,
    pub(super) depth: Option<usize>,
    pub(super) path: Option<&'a [Move]>,
    pub(super) signature: Option<Signature>,
    pub(super) refusal: Option<Refusal>,
}

impl<'a> Scene<'a> {
    /// The whole solution, with letters for the pegs.
    pub fn new(solution: &'a Solution) -> Self {
        Self {
            solution,
            names: Names::default(),
            after: None,
            limit: None,
            depth: None,
            path: None,
            signature: None,
            refusal: None,
        }
    }

    /// What the pegs are called.
    pub fn names(self, names: Names) -> Self {
        Self { names, ..self }
    }

    /// Starts the picture after this many moves. The tree and the graph mark that place.
    pub fn after(self, moves: impl Into<BigUint>) -> Self {
        Self { after: Some(moves.into()), ..self }
    }

    /// The most moves in an animation or a sheet of steps.
    pub fn limit(self, moves: usize) -> Self {
        Self { limit: Some(moves), ..self }
    }

    /// Folds each call that is `depth` levels below the first, hiding the calls inside it.
    pub fn depth(self, depth: usize) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// The function whose calls the tree and the big steps show.
    pub fn signature(self, signature: &Signature) -> Self {
        Self { signature: Some(signature.recursive()), ..self }
    }

    /// Someone's own moves from the start, for the graph.
    pub fn path(self, moves: &'a [Move]) -> Self {
        Self { path: Some(moves), ..self }
    }

    pub(crate) fn ending_in(self, refusal: Option<Refusal>) -> Self {
        Self { refusal, ..self }
    }

    /// One position. Fails past 100 disks, or past the solution's end.
    pub fn board(&self) -> Result<String, PictureError> {
        // An illegal move is what there is to see, unless another place is asked for.
        let end = self.refusal.as_ref().map(|_| self.solution.length().clone());
        let (layout, made) = (self.layout()?, self.after.clone().or(end).unwrap_or_default());
        let position = self.solution.position_after(made.clone())?;
        Ok(match self.refusal.as_ref().filter(|_| made == *self.solution.length()) {
            Some(refusal) => layout.refused(&position, refusal),
            None => layout.picture(&position, None, &self.caption(&made)),
        })
    }

    /// The illegal move, if the chosen moves go as far as that.
    pub(super) fn reached_refusal(&self) -> Option<&Refusal> {
        let is_reached = |limit: usize| self.made() + limit > *self.solution.length();
        self.refusal.as_ref().filter(|_| self.limit.is_none_or(is_reached))
    }

    pub(super) fn layout(&self) -> Result<Layout<'_>, PictureError> {
        Layout::new(self.solution.puzzle().disks(), self.solution.puzzle().pegs(), &self.names)
    }

    pub(super) fn made(&self) -> BigUint {
        self.after.clone().unwrap_or_default()
    }

    pub(super) fn caption(&self, made: &BigUint) -> String {
        let length = self.solution.length();
        match made.bits() {
            0 if self.refusal.is_some() => "The start".into(),
            0 => {
                format!("The start, {} from the goal", counted(length, "move"))
                    + if self.solution.is_proven() { "" } else { " at most" }
            }
            _ => format!("After move {} of {}", abridged(made), abridged(length)),
        }
    }

    /// The position that the chosen moves begin at, and those moves.
    pub(super) fn slice(&self, most: usize) -> Result<(Position, Vec<Move>), PictureError> {
        let (position, moves) = self.solution.seek(self.made())?;
        let rest = self.solution.length() - self.made();
        let count = self.limit.map_or(rest.clone(), |limit| rest.min(limit.into()));
        match count.to_usize().filter(|&count| count <= most) {
            Some(count) => Ok((position, moves.take(count).collect())),
            None => Err(PictureError::TooManyMoves { moves: count, most }),
        }
    }
}
