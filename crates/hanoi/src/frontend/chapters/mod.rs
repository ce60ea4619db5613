//! What single chapters of the page's lesson need: the big steps, the exercise with blanks, and the
//! cost of a tower.

mod advice;
pub mod cost;
mod exercise;
mod outline;
mod remarks;
mod trial;

pub use advice::Advice;
pub use exercise::{Blank, Exercise, ExerciseLine, Part};
pub use outline::{BigStep, Outline};
pub use remarks::{counter_remark, why_no_recursion};
pub use trial::{SIZES, Trial, headline};
