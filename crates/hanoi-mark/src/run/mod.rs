//! Starts commands: each in a fresh folder, within limits, and confined.

pub mod ending;
pub mod folder;
pub mod harness;
pub mod limits;
pub mod process;
pub mod program;
pub mod reach;
pub mod runner;
mod sandbox;
mod system;
