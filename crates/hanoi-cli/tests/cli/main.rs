//! The `hanoi` command, run as users run it.

mod bad_input;
#[cfg(unix)]
mod docs;
mod output;
mod solving;
mod support;
#[cfg(unix)]
mod terminal;
