//! One line of progress on a terminal, which is written over and then cleared.

use std::fmt::Display;
use std::sync::{Mutex, PoisonError};

use indicatif::{ProgressBar, ProgressStyle};

const STEPS: f64 = 1000.0;

static LINE: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// A text, after a bar where the fraction that is done is known.
pub fn show(fraction: Option<f64>, text: impl Display) {
    let mut line = LINE.lock().unwrap_or_else(PoisonError::into_inner);
    let line = line.get_or_insert_with(|| {
        let template = fraction.map_or("{wide_msg}", |_| "[{bar:30}] {percent:>3}%  {wide_msg}");
        let style = ProgressStyle::with_template(template).expect("the templates are valid");
        ProgressBar::new(STEPS as u64).with_style(style.progress_chars("# "))
    });
    line.set_position((fraction.unwrap_or(0.0) * STEPS) as u64);
    line.set_message(text.to_string());
}

pub fn clear() {
    if let Some(line) = LINE.lock().unwrap_or_else(PoisonError::into_inner).take() {
        line.finish_and_clear();
    }
}
