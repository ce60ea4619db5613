use num_bigint::BigUint;

use crate::PastTheEnd;
use crate::lesson::NoRecursion;
use crate::words::{abridged, counted};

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
