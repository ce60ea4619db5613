//! One program's outputs for several sizes, checked together to find its bug.

mod examination;
mod symptoms;

pub use examination::{Examination, Run, examine, examine_code};
pub use symptoms::Ending;
