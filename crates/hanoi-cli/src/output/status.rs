//! One line of progress on a terminal, which is written over and then cleared.

use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicUsize, Ordering};

static WIDTH: AtomicUsize = AtomicUsize::new(0);

pub fn show(text: impl Display) {
    if io::stderr().is_terminal() {
        let text = text.to_string();
        let width = WIDTH.fetch_max(text.chars().count(), Ordering::Relaxed);
        super::to_stderr(format_args!("\r{text:width$}"));
    }
}

/// A bar, where the fraction that is done is known, and a count.
pub fn show_bar(fraction: Option<f64>, count: impl Display) {
    match fraction.map(|fraction| fraction.clamp(0.0, 1.0)) {
        Some(done) => show(format_args!(
            "[{:<30}] {:3.0}%  {count}",
            "#".repeat((done * 30.0) as usize),
            done * 100.0
        )),
        None => show(count),
    }
}

pub fn clear() {
    match WIDTH.swap(0, Ordering::Relaxed) {
        0 => {}
        width => super::to_stderr(format_args!("\r{:width$}\r", "")),
    }
}
