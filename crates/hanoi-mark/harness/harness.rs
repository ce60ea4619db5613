//! Added as a module to a student's rewritten program.

use std::fmt::{Debug, Display};
use std::str::FromStr;
use std::sync::atomic::{AtomicBool, Ordering};

fn number<T: FromStr>(variable: &str) -> T {
    std::env::var(variable).ok().and_then(|text| text.parse().ok()).expect("a number")
}

pub fn way() -> usize {
    number("HANOI_WAY")
}

pub fn size<T: FromStr>() -> T {
    number("HANOI_DISKS")
}

/// Ends the program before a second demonstration.
pub fn once<T>(value: T) -> T {
    static HAS_BEGUN: AtomicBool = AtomicBool::new(false);
    if HAS_BEGUN.swap(true, Ordering::Relaxed) && way() == 1 {
        std::process::exit(0);
    }
    value
}

/// `Move(&step).line()` is the step's `Display` if it has one, and else its `Debug`.
pub struct Move<'a, T>(pub &'a T);

impl<T: Display> Move<'_, T> {
    pub fn line(&self) -> String {
        self.0.to_string()
    }
}

pub trait ByDebug {
    fn line(&self) -> String;
}

impl<T: Debug> ByDebug for Move<'_, T> {
    fn line(&self) -> String {
        format!("{:?}", self.0)
    }
}
