use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use super::searches::{Found, Question, Searches};
use crate::{Puzzle, Solution, SolveError};

const LEAST_MEMORY: usize = 1 << 20;
/// In units of work (about a nanosecond each): how long constructions may go on after the watcher
/// has asked to stop, and how often they call the watcher.
const GRACE: i64 = 400_000_000;
const ASK_EVERY: i64 = 4_000_000;

type Watcher = dyn Fn(&Progress) -> ControlFlow<()> + Send + Sync;

/// What a search may spend.
///
/// The library reads no clock, so a time limit is a callback:
///
/// ```
/// use hanoi::{Budget, Puzzle};
/// use std::ops::ControlFlow::{Break, Continue};
/// use std::time::{Duration, Instant};
///
/// let deadline = Instant::now() + Duration::from_secs(10);
/// let budget = Budget::default()
///     .memory(256 << 20)
///     .on_progress(move |_| if Instant::now() < deadline { Continue(()) } else { Break(()) });
/// let puzzle = Puzzle::builder().pegs(4).start("ABBBCC").goal("BDDAAA").build()?;
/// assert_eq!(puzzle.solve_within(&budget)?.moves().count(), 10);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Budget {
    pub(crate) memory: usize,
    pub(crate) threads: Option<usize>,
    pub(crate) prove: bool,
    pub(crate) portable: bool,
    searches: Option<Searches>,
    watcher: Option<Arc<Watcher>>,
    allowance: Option<Allowance>,
    overtime: Option<Arc<Overtime>>,
}

/// Counts the work of constructing an unproven solution. That is needed just when a search has run
/// out of time, so it may go on for [`GRACE`] after the watcher asks to stop.
struct Overtime {
    /// The total work, and the part done after the watcher asked to stop.
    work: AtomicI64,
    late_work: AtomicI64,
    progress: Progress,
}

/// An amount of work that several searches share, in units of about a nanosecond.
///
/// A search's work does not depend on its timing or its threads, so neither does whether it fits.
#[derive(Clone)]
pub(crate) struct Allowance(Arc<AtomicI64>);

impl Allowance {
    pub fn new(work: i64) -> Self {
        Self(Arc::new(work.into()))
    }

    /// Adds to what is left, after clearing any overdraft, whose size would depend on timing.
    pub fn add(&self, work: i64) {
        self.0.fetch_max(0, Ordering::Relaxed);
        self.0.fetch_add(work, Ordering::Relaxed);
    }
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// No solution has fewer moves than this.
    pub lower_bound: u64,
    /// The bytes in use.
    pub memory: usize,
}

impl Default for Budget {
    /// 2 GiB, every core that helps, and no time limit.
    fn default() -> Self {
        Self {
            memory: 2 << 30,
            threads: None,
            prove: false,
            portable: false,
            searches: None,
            watcher: None,
            allowance: None,
            overtime: None,
        }
    }
}

impl Budget {
    /// The most bytes that a search may hold. Less than 1 MiB counts as that.
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: bytes.max(LEAST_MEMORY), ..self }
    }

    /// The most threads; a search uses up to two. The solution does not depend on it.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Whether to spend the whole budget on a proof, even for a tower on five or more pegs, and
    /// even where the search looks hopeless.
    pub fn prove(self, prove: bool) -> Self {
        Self { prove, ..self }
    }

    /// Calls `watcher` every few milliseconds of a search, from any of its threads. A break ends
    /// the search as if the memory had run out, and a solution is constructed within about half a
    /// second.
    pub fn on_progress(
        self,
        watcher: impl Fn(&Progress) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Self {
        Self { watcher: Some(Arc::new(watcher)), ..self }
    }

    /// Takes results from `searches` where it has them, and adds its own.
    pub fn sharing(self, searches: &Searches) -> Self {
        Self { searches: Some(searches.clone()), ..self }
    }

    /// Runs `search`, unless the shared [`Searches`] already hold its result.
    pub(super) fn recall(
        &self,
        puzzle: &Puzzle,
        search: impl FnOnce() -> Result<Solution, SolveError>,
    ) -> Result<Solution, SolveError> {
        let Some(searches) = &self.searches else { return search() };
        let (memory, prove, work_left) = (self.memory, self.prove, self.work_left());
        let mut has_searched = false;
        let found =
            searches.recall(Question { puzzle: puzzle.clone(), memory, prove, work_left }, || {
                has_searched = true;
                let result = search();
                Found { result, work_spent: work_left.unwrap_or(0) - self.work_left().unwrap_or(0) }
            });
        if !has_searched && found.work_spent > 0 {
            _ = self.spend(found.work_spent as usize);
        }
        found.result
    }

    /// The same budget with its memory limited to `bytes`.
    pub(crate) fn capped(&self, bytes: usize) -> Self {
        Self { memory: self.memory.min(bytes.max(LEAST_MEMORY)), ..self.clone() }
    }

    /// The budget for constructions and their small searches: one thread, 16 MiB, and an [`Overtime`].
    pub(super) fn for_parts(&self, lower_bound: u64) -> Self {
        let progress = Progress { lower_bound, memory: 0 };
        let overtime = Overtime { work: 0.into(), late_work: 0.into(), progress };
        Self { threads: Some(1), overtime: Some(overtime.into()), ..self.capped(16 << 20) }
    }

    /// The same budget, limited to `allowance`. If a search exceeds that, no solution is constructed instead.
    pub(crate) fn within(&self, allowance: &Allowance) -> Self {
        Self { allowance: Some(allowance.clone()), ..self.clone() }
    }

    pub(crate) fn wants_proof_only(&self) -> bool {
        self.allowance.is_some()
    }

    pub(super) fn work_left(&self) -> Option<i64> {
        self.allowance.as_ref().map(|Allowance(left)| left.load(Ordering::Relaxed).max(0))
    }

    /// Counts work that has been done. Fails once no more is allowed.
    pub(crate) fn spend(&self, work: usize) -> Result<(), Stop> {
        if let Some(overtime) = &self.overtime {
            let before = overtime.work.fetch_add(work as i64, Ordering::Relaxed);
            let due = (before + work as i64) / ASK_EVERY - before / ASK_EVERY;
            let late = if due > 0 && self.is_late(overtime.progress) { due * ASK_EVERY } else { 0 };
            if overtime.late_work.fetch_add(late, Ordering::Relaxed) + late > GRACE {
                return Err(Stop::Asked);
            }
        }
        match &self.allowance {
            Some(Allowance(left))
                if left.fetch_sub(work as i64, Ordering::Relaxed) < work as i64 =>
            {
                Err(Stop::Asked)
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn report(&self, progress: Progress) -> Result<(), Stop> {
        if self.overtime.is_none() && self.is_late(progress) { Err(Stop::Asked) } else { Ok(()) }
    }

    fn is_late(&self, progress: Progress) -> bool {
        self.watcher.as_ref().is_some_and(|watcher| watcher(&progress).is_break())
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { memory, threads, prove, .. } = self;
        write!(f, "Budget {{ memory: {memory}, threads: {threads:?}, prove: {prove}, .. }}")
    }
}

/// Why a search ended without a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Memory,
    Asked,
    /// The lower bound reached the length of a solution that was known.
    NothingShorter,
}
