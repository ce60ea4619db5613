//! Marks students' programs, for `hanoi mark`. It may change in any release.
//!
//! A [`Session`] finds each student's programs (`class`), reads them for their function
//! (`function`), makes them ready (`build`), runs them confined (`run`), and gives their [`Marks`]. [`report`] has what is made of those.

mod assignment;
mod attempt;
mod build;
mod class;
mod comparison;
mod feedback;
mod function;
mod inquiry;
mod judge;
mod marker;
mod marks;
mod memo;
pub mod report;
mod respace;
mod run;
mod session;

pub use assignment::{Assignment, Demand, Ration, Size};
pub use build::launcher::Launcher;
pub use feedback::wording;
pub use marks::{Marks, Standing};
pub use session::{Session, Setup};
