use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

const LEAST_MEMORY: usize = 1 << 20;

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
    watcher: Option<Arc<Watcher>>,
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
        Self { memory: 2 << 30, threads: None, prove: false, portable: false, watcher: None }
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

    /// Whether to spend it all on a proof, even for a tower on five or more pegs, and even where
    /// the search looks hopeless.
    pub fn prove(self, prove: bool) -> Self {
        Self { prove, ..self }
    }

    /// Calls `watcher` every few milliseconds of a search, from any of its threads. A break ends
    /// the search as if the memory had run out.
    pub fn on_progress(
        self,
        watcher: impl Fn(&Progress) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Self {
        Self { watcher: Some(Arc::new(watcher)), ..self }
    }

    /// The same budget with at most so much memory.
    pub(crate) fn capped(&self, bytes: usize) -> Self {
        Self { memory: self.memory.min(bytes.max(LEAST_MEMORY)), ..self.clone() }
    }

    /// For the small searches inside a construction, which must finish whatever the watcher says.
    pub(crate) fn for_a_part(&self) -> Self {
        Self { watcher: None, threads: Some(1), ..self.capped(16 << 20) }
    }

    pub(crate) fn report(&self, progress: Progress) -> Result<(), Stop> {
        match &self.watcher {
            Some(watcher) if watcher(&progress).is_break() => Err(Stop::Asked),
            _ => Ok(()),
        }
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
