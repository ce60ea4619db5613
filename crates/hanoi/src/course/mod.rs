//! The lesson that the page and the terminal give: where a learner is in it, and what is said there.
//!
//! It is for this project's own front ends, and is no part of the stable API.

mod advice;
pub mod cost;
mod cursor;
mod exercise;
mod listing;
mod narration;
mod outline;
mod remarks;
mod tree;
mod trial;

pub use advice::Advice;
pub use cursor::{Cursor, Step, Stride};
pub use exercise::{Blank, Exercise, ExerciseLine, Part};
pub use listing::{CodeLine, DIALECTS, Dialect, OpenCall, Roles};
pub use outline::{BigStep, Outline};
pub use remarks::{counter_remark, why_no_recursion};
pub use tree::{Node, Progress};
pub use trial::Trial;
