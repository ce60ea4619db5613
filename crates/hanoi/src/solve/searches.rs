//! Remembers what searches found, so that many answers to one puzzle pay for its search once.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use crate::{Puzzle, Solution, SolveError};

/// The cache's size in bytes at which it is emptied, which costs time and changes no result.
const MOST_BYTES: usize = 64 << 20;

/// A cache of search results for every budget that is [sharing](crate::Budget::sharing) it, on any thread.
///
/// A search that a watcher stopped is cached with its unproven result, so those budgets should all
/// have the same time limit.
#[derive(Clone, Default)]
pub struct Searches(Arc<Shelf>);

#[derive(Default)]
struct Shelf {
    found: Mutex<HashMap<Question, Arc<OnceLock<Found>>>>,
    bytes: AtomicUsize,
}

/// All that a search's result depends on.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Question {
    pub puzzle: Puzzle,
    pub memory: usize,
    pub prove: bool,
    pub work_left: Option<i64>,
}

#[derive(Clone)]
pub(super) struct Found {
    pub result: Result<Solution, SolveError>,
    /// The work that the search took. A cache hit is charged the same, so that order changes no report.
    pub work_spent: i64,
}

impl Searches {
    /// Forgets all of them.
    pub fn clear(&self) {
        self.found().clear();
        self.0.bytes.store(0, Ordering::Relaxed);
    }

    fn found(&self) -> MutexGuard<'_, HashMap<Question, Arc<OnceLock<Found>>>> {
        self.0.found.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The result of `search`, which runs only if nobody has asked the same. A thread that asks
    /// while it runs waits for it.
    pub(super) fn recall(&self, question: Question, search: impl FnOnce() -> Found) -> Found {
        if self.0.bytes.load(Ordering::Relaxed) > MOST_BYTES {
            self.clear();
        }
        let bytes = size_of::<(Question, Found)>() + 4 * question.puzzle.disks();
        let slot = self.found().entry(question).or_default().clone();
        let found = slot.get_or_init(|| {
            let found = search();
            let plan = found.result.as_ref().map_or(0, Solution::bytes);
            self.0.bytes.fetch_add(bytes + plan, Ordering::Relaxed);
            found
        });
        found.clone()
    }
}
