//! What the searches of all threads have in common: their results, and the memory.

use std::sync::{Mutex, MutexGuard, PoisonError};

use hanoi::Searches;
use pyo3::prelude::*;

/// The shared searches and their timeout. Another timeout drops them, since it might find what they gave up.
static SEARCHES: Mutex<Option<(Option<f64>, Searches)>> = Mutex::new(None);
/// The bytes that running searches may grow to.
static CLAIMED: Mutex<usize> = Mutex::new(0);

/// The searches of this process's checks. A trainer asks about one puzzle many times in a row.
pub fn searches(timeout: Option<f64>) -> Searches {
    let mut latest = lock(&SEARCHES);
    latest.take_if(|(known, _)| *known != timeout);
    latest.get_or_insert_with(|| (timeout, Searches::default())).1.clone()
}

/// Memory that other threads' searches leave alone, until this is dropped.
pub struct Claim(usize);

impl Claim {
    /// `None` while the claims of others leave too little of what is `free`.
    pub fn of(bytes: usize, free: usize) -> Option<Self> {
        let mut claimed = lock(&CLAIMED);
        (*claimed == 0 || claimed.saturating_add(bytes) <= free).then(|| {
            *claimed += bytes;
            Self(bytes)
        })
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        let mut claimed = lock(&CLAIMED);
        *claimed = claimed.saturating_sub(self.0);
    }
}

/// For a forked process, which would wait for ever for the searches of threads that it lacks.
#[pyfunction]
pub fn forget_other_threads() {
    (*lock(&SEARCHES), *lock(&CLAIMED)) = (None, 0);
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
