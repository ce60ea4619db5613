//! Keeps work that runs without the GIL within its limits, and hears Ctrl-C meanwhile.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use hanoi::Budget;
use pyo3::prelude::*;

use crate::shared::{Claim, lock};

const LISTEN_EVERY: Duration = Duration::from_millis(50);
const DEFAULT_MEMORY: usize = 2 << 30;
/// A search that grows to this many bytes waits until other threads leave room for its whole budget.
const SMALL_SEARCH: usize = 8 << 20;

/// A search's memory in bytes, its timeout in seconds, and whether to spend them on a proof.
#[derive(Clone, Copy, FromPyObject, IntoPyObject)]
pub struct Limits(pub Option<usize>, pub Option<f64>, pub bool);

impl Limits {
    pub fn has_timeout(self) -> bool {
        self.1.is_some()
    }

    /// Does some work without the GIL. Fails if a signal's handler raised meanwhile.
    pub fn run<T: Send>(self, py: Python, work: impl FnOnce(&Watch) -> T + Send) -> PyResult<T> {
        let watch = Watch::new(self);
        py.detach(|| watch.over(|| work(&watch)))
    }
}

/// Tells searches when to stop.
#[derive(Clone)]
pub struct Watch {
    limits: Limits,
    pub free: usize,
    run: Arc<Mutex<Run>>,
}

struct Run {
    caller: ThreadId,
    /// When the first search began.
    start: Option<Instant>,
    listened: Instant,
    interruption: Option<PyErr>,
    claim: Option<Claim>,
}

impl Run {
    fn new() -> Self {
        let (caller, listened) = (thread::current().id(), Instant::now());
        Self { caller, start: None, listened, interruption: None, claim: None }
    }
}

impl Watch {
    pub fn new(limits: Limits) -> Self {
        let free = usize::try_from(hanoi::frontend::system::free_memory()).unwrap_or(usize::MAX);
        Self { limits, free, run: Arc::new(Mutex::new(Run::new())) }
    }

    /// A budget within the free memory, since a failed allocation would end the interpreter.
    pub fn budget(&self) -> Budget {
        let (watch, Limits(memory, _, prove)) = (self.clone(), self.limits);
        // Round the free memory down to three bits, since searches are shared only between equal budgets.
        let dropped = self.free.max(1).ilog2().saturating_sub(2);
        let memory = memory.unwrap_or(DEFAULT_MEMORY).min(self.free >> dropped << dropped);
        Budget::default().memory(memory).prove(prove).on_progress(move |progress| {
            while watch.goes_on() && !watch.is_late() {
                if progress.memory < SMALL_SEARCH || watch.claims(memory) {
                    return ControlFlow::Continue(());
                }
                thread::sleep(LISTEN_EVERY);
            }
            ControlFlow::Break(())
        })
    }

    fn is_late(&self) -> bool {
        let spent = lock(&self.run).start.get_or_insert_with(Instant::now).elapsed();
        self.limits.1.is_some_and(|seconds| spent.as_secs_f64() >= seconds)
    }

    fn claims(&self, bytes: usize) -> bool {
        let mut run = lock(&self.run);
        run.claim = run.claim.take().or_else(|| Claim::of(bytes, self.free));
        run.claim.is_some()
    }

    /// Watches one call from Python, which has let go of the GIL.
    pub fn over<T>(&self, work: impl FnOnce() -> T) -> PyResult<T> {
        *lock(&self.run) = Run::new();
        let result = work();
        let run = std::mem::replace(&mut *lock(&self.run), Run::new());
        run.interruption.map_or(Ok(result), Err)
    }

    /// Gives the next search the whole timeout.
    pub fn restart_clock(&self) {
        lock(&self.run).start = None;
    }

    /// False once a signal's handler has raised.
    pub fn goes_on(&self) -> bool {
        let mut run = lock(&self.run);
        // Python runs signal handlers only on its main thread, which can only be the caller's.
        if run.interruption.is_none()
            && run.listened.elapsed() > LISTEN_EVERY
            && run.caller == thread::current().id()
        {
            run.interruption = Python::attach(|py| py.check_signals()).err();
            run.listened = Instant::now();
        }
        run.interruption.is_none()
    }
}
