//! Makes a student's code ready to run.

pub mod builder;
pub mod compile;
mod java;
pub mod launcher;
pub mod proof;
mod stage;
pub mod tools;
