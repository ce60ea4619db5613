//! The `hanoi` command, run as users run it.

mod bad_input;
mod checking;
#[cfg(unix)]
mod docs;
mod drawing;
mod output;
mod playing;
mod solving;
mod support;
#[cfg(unix)]
mod terminal;
