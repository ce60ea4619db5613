//! One file for each command.

pub mod check;
pub mod completions;
pub mod count;
pub mod explain;
pub mod generate;
pub mod grade;
pub mod man;
pub mod show;
pub mod solve;
