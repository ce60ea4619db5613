//! The lesson that the page and the terminal give: its words, and where a learner is in it.
//!
//! It is for this project's own front ends, and is no part of the stable API.

mod chapters;
pub mod cost;
mod cursor;
mod exercise;
mod listing;
mod narration;
mod outline;
mod tree;
mod trial;

pub use chapters::{ABOUT_THE_STACK, CHAPTERS, Chapter, counter_remark, praise, why_no_recursion};
pub use cursor::{Cursor, Step, Stride};
pub use exercise::{Blank, Exercise, ExerciseLine, Part};
pub use listing::{CodeLine, DIALECTS, Dialect, OpenCall, Roles};
pub use outline::{BigStep, Outline};
pub use tree::{Node, Progress};
pub use trial::Trial;
