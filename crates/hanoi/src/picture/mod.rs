//! Pictures as SVG.
//!
//! ```
//! use hanoi::picture::Scene;
//!
//! let solution = hanoi::Puzzle::tower(4)?.solve()?;
//! let svg = Scene::new(&solution).after(7u8).board()?;
//! assert!(svg.contains("After move 7 of 15"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod exercise;
mod graph;
mod motion;
mod steps;
pub(crate) mod svg;
pub(crate) mod tree;

pub use exercise::exercise;
pub use motion::Still;
use num_bigint::BigUint;
use num_traits::ToPrimitive;
pub use svg::disk_colours;

use crate::lesson::{NoRecursion, Signature};
use crate::notation::Names;
use crate::units::{abridged, counted};
use crate::{Move, PastTheEnd, Peg, Position, Solution};

/// A solution, and which part of it to draw.
#[derive(Clone, Debug)]
#[must_use]
pub struct Scene<'a> {
    solution: &'a Solution,
    names: Names,
    after: Option<BigUint>,
    limit: Option<usize>,
    depth: Option<usize>,
    path: Option<&'a [Move]>,
    signature: Option<Signature>,
    refusal: Option<Refusal>,
}

/// The illegal move that follows the last of someone's moves.
#[derive(Clone, Debug)]
pub(crate) struct Refusal {
    /// Where its pegs exist.
    pub pegs: Option<[Peg; 2]>,
    pub number: BigUint,
    /// The rule that it breaks, as a clause.
    pub rule: String,
}

impl Refusal {
    fn caption(&self) -> String {
        format!("Move {} is illegal: {}", self.number, self.rule)
    }
}

/// Why a picture cannot be drawn. Each message names the cause and the way out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum PictureError {
    #[error("this picture has room for {most} disks, not {disks}; use -n {most} or fewer")]
    TooManyDisks { disks: usize, most: usize },
    #[error("this picture has room for {most} moves, not {}; take a part with --after K and --limit {most}", abridged(.moves))]
    TooManyMoves { moves: BigUint, most: usize },
    #[error("the tree has room for {} below the first call; fold the others with --depth {most}", counted(.most, "level"))]
    TooDeep { most: usize },
    #[error("there are no big steps, since {0}; leave --depth out")]
    NoBigSteps(NoRecursion),
    #[error("the sheet has room for the steps of {}; use --depth {most} or less", counted(.most, "level"))]
    TooManySteps { most: usize },
    #[error("the graph is a triangle only on three pegs; leave --pegs out, or choose another view")]
    NotThreePegs,
    #[error("the path is not a legal one from the start")]
    IllegalPath,
    #[error("there is no call tree, since {0}; choose another view")]
    NoRecursion(NoRecursion),
    #[error(transparent)]
    PastTheEnd(#[from] PastTheEnd),
}

/// A board by itself. Fails past 100 disks.
pub fn position(position: &Position, pegs: usize, names: &Names) -> Result<String, PictureError> {
    let used = position.as_slice().iter().map(|peg| peg.index() + 1).max().unwrap_or(0);
    let layout =
        board::Layout::new(position.disks(), pegs.clamp(used.max(3), crate::MAX_PEGS), names)?;
    Ok(layout.picture(position, None, &format!("Position {position}")))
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

    /// The moves that come before the picture. The tree and the graph mark that place.
    pub fn after(self, moves: impl Into<BigUint>) -> Self {
        Self { after: Some(moves.into()), ..self }
    }

    /// The most moves in an animation or a sheet of steps.
    pub fn limit(self, moves: usize) -> Self {
        Self { limit: Some(moves), ..self }
    }

    /// Folds the tree's calls that are so many levels below the first.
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
    fn reached_refusal(&self) -> Option<&Refusal> {
        let is_reached = |limit: usize| self.made() + limit > *self.solution.length();
        self.refusal.as_ref().filter(|_| self.limit.is_none_or(is_reached))
    }

    fn layout(&self) -> Result<board::Layout<'_>, PictureError> {
        board::Layout::new(
            self.solution.puzzle().disks(),
            self.solution.puzzle().pegs(),
            &self.names,
        )
    }

    fn made(&self) -> BigUint {
        self.after.clone().unwrap_or_default()
    }

    fn caption(&self, made: &BigUint) -> String {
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
    fn slice(&self, most: usize) -> Result<(Position, Vec<Move>), PictureError> {
        let (position, moves) = self.solution.seek(self.made())?;
        let rest = self.solution.length() - self.made();
        let count = self.limit.map_or(rest.clone(), |limit| rest.min(limit.into()));
        match count.to_usize().filter(|&count| count <= most) {
            Some(count) => Ok((position, moves.take(count).collect())),
            None => Err(PictureError::TooManyMoves { moves: count, most }),
        }
    }
}
