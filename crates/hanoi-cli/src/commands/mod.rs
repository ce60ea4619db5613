//! One file for each command.

pub mod completions;
pub mod count;
pub mod explain;
pub mod man;
pub mod show;
pub mod solve;
