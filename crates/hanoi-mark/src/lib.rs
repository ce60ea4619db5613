//! Marks students' programs, for `hanoi mark`. It may change in any release.
//!
//! A *size* is a number of disks. A *way* is one rewrite of a program that gives its function each size.
//! The *harness* is the support code that rewritten programs call.
//!
//! A [`Session`] goes through these steps:
//!
//! 1. `class` decides which files are whose, and which of them are programs.
//! 2. `function` parses a program, finds its function, and plans the ways to give that a size.
//! 3. `build` finds a toolchain and compiles. All ways go into one executable, through the files in `harness/`.
//! 4. `inquiry` decides which ways to try, `attempt` tries one at each size, and `run` confines each process.
//! 5. `judge` and `marker` give the [`Marks`], and [`report`] makes tables, letters and gradebooks of them.
//!
//! A [`study`] is of one learner's program. Without the feature `system` only that is left, for the web page.
//!
//! To add a shape of homework, begin with a program in `hanoi-cli/tests/cli/shapes.txt`.

// The page has no use for much that the rest of the crate needs.
#![cfg_attr(not(feature = "system"), allow(dead_code))]

mod assignment;
mod attempt;
#[cfg(feature = "system")]
mod build;
mod class;
mod comparison;
mod feedback;
mod function;
mod inquiry;
mod judge;
#[cfg(feature = "system")]
mod marker;
mod marks;
#[cfg(feature = "system")]
mod memo;
#[cfg(feature = "system")]
pub mod report;
mod respace;
mod run;
#[cfg(feature = "system")]
mod session;
pub mod study;

pub use assignment::{Assignment, Demand, Ration, Size};
#[cfg(feature = "system")]
pub use build::launcher::Launcher;
pub use feedback::wording;
pub use marks::{Marks, Standing};
#[cfg(feature = "system")]
pub use session::{Session, Setup};
