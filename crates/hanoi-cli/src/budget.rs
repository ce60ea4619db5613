//! The options that bound a search, and its progress line.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;
use hanoi::check::Checker;
use hanoi::frontend::system::free_memory;
use hanoi::frontend::words;
use hanoi::{Budget, Progress, Puzzle, Solution};

use crate::{numbers, output};

/// How long before the timeout a search ends, at most, to leave time to construct a solution.
const CONSTRUCTION: Duration = Duration::from_millis(500);
const FIRST_PROGRESS: Duration = Duration::from_secs(1);

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Search, on four or more pegs")]
pub struct BudgetFlags {
    /// The most memory for a search, such as 500M or 8GiB
    #[arg(long, value_name = "SIZE", default_value = "2GiB", value_parser = numbers::bytes, allow_hyphen_values = true, hide_short_help = true)]
    memory: u64,

    /// The most time for solving, such as 30 (seconds), 500ms or 5m
    #[arg(long, value_name = "TIME", value_parser = numbers::time, allow_hyphen_values = true, hide_short_help = true)]
    timeout: Option<Duration>,

    /// Spend the whole budget on a proof, even for a tower or where it looks hopeless
    #[arg(long, hide_short_help = true)]
    prove: bool,

    /// The most threads; the result is the same with any number [default: every core]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=1024), hide_short_help = true)]
    threads: Option<u16>,
}

/// Times the timeout from the first search, so that reading a slow pipe does not count.
#[derive(Clone, Default)]
pub struct Clock(Arc<Mutex<Option<Instant>>>);

impl Clock {
    pub fn reset(&self) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = None;
    }

    fn elapsed(&self) -> Duration {
        self.0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .get_or_insert_with(Instant::now)
            .elapsed()
    }
}

impl BudgetFlags {
    /// A budget that shows its progress on a terminal.
    pub fn budget(&self) -> Budget {
        self.build(true, 1, &Clock::default())
    }

    pub fn quiet_on(&self, clock: &Clock) -> Budget {
        self.build(false, 1, clock)
    }

    pub fn or_timeout(self, timeout: Duration) -> Self {
        Self { timeout: self.timeout.or(Some(timeout)), ..self }
    }

    /// A budget for one of several parallel jobs: one thread, and a share of the memory.
    pub fn for_one_core(&self) -> Budget {
        self.build(false, self.threads(), &Clock::default()).threads(1)
    }

    /// Gives a checker a budget. With a timeout, even its optional searches may use all of that budget.
    pub fn apply(&self, checker: Checker, budget: Budget) -> Checker {
        checker.budget(budget).patient(self.timeout.is_some())
    }

    pub fn threads(&self) -> usize {
        static CORES: OnceLock<usize> = OnceLock::new();
        self.threads.map_or_else(
            || *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from)),
            usize::from,
        )
    }

    fn build(&self, shows_progress: bool, jobs: usize, clock: &Clock) -> Budget {
        static FREE: OnceLock<u64> = OnceLock::new();
        let memory = self.memory.min(*FREE.get_or_init(free_memory) / jobs as u64);
        let (clock, timeout) = (clock.clone(), self.timeout.unwrap_or(Duration::MAX));
        let timeout = timeout - (timeout / 4).min(CONSTRUCTION);
        let budget = Budget::default().memory(memory.try_into().unwrap_or(isize::MAX as usize));
        let budget = budget.prove(self.prove).on_progress(move |progress| {
            let elapsed = clock.elapsed();
            if shows_progress && elapsed >= FIRST_PROGRESS {
                show(progress, elapsed);
            }
            if elapsed < timeout { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        self.threads.map(usize::from).into_iter().fold(budget, Budget::threads)
    }

    pub fn solve(&self, puzzle: &Puzzle) -> Result<Solution> {
        let solution = puzzle.solve_within(&self.budget());
        output::status::clear();
        Ok(solution?)
    }

    /// Says so where a solution may not be the shortest.
    pub fn note_if_unproven(&self, solution: &Solution) {
        if solution.is_proven() {
            return;
        }
        output::note(format_args!(
            "{} is not proven shortest; at least {} are needed ({})",
            words::counted(solution.length(), "move"),
            words::grouped(solution.lower_bound()),
            self.advice(solution.puzzle()),
        ));
    }

    /// What could get this puzzle the proof that it lacks.
    pub fn advice(&self, puzzle: &Puzzle) -> &'static str {
        match (self.prove, self.timeout) {
            _ if puzzle.is_past_any_search() => "no search takes this many disks",
            (false, None) => "--prove and more --memory search further",
            (true, None) => "the search ran out of --memory",
            (_, Some(_)) => "a longer --timeout or more --memory, with --prove, searches further",
        }
    }
}

fn show(progress: &Progress, elapsed: Duration) {
    output::status::show(
        None,
        format_args!(
            "Searching: at least {}, {} of memory, {} s",
            words::counted(progress.lower_bound, "move"),
            words::size(&progress.memory.into()),
            elapsed.as_secs()
        ),
    );
}
