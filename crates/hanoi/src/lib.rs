#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

// A module imports only from the groups above its own, which `tests/layout.rs` checks.
mod words;

mod puzzle;

mod solve;
pub mod textbook;

pub mod notation;

pub mod game;
pub mod lesson;
mod read;

pub mod check;
pub mod picture;

pub mod eval;

#[doc(hidden)]
pub mod frontend;

/// Move counts outgrow every machine integer: 10,000 disks take 2¹⁰⁰⁰⁰ − 1 moves.
pub use num_bigint::BigUint;
pub use puzzle::{
    Illegal, MAX_DISKS, MAX_PEGS, Move, Peg, Position, Puzzle, PuzzleBuilder, PuzzleError, Rules,
};
pub use solve::{
    Advice, Budget, Guide, Moves, PastTheEnd, Progress, Searches, Solution, SolveError,
};
