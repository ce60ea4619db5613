//! How much memory a search may take on this machine. It is the one module that asks the system
//! anything, so it is behind a feature, which the command and the Python package turn on.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use sysinfo::{MemoryRefreshKind, Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// How long a reading of free memory is reused. Taking one costs more than checking a short answer.
const ASK_EVERY: Duration = Duration::from_millis(200);

/// The bytes that a search can take without the system ending the process.
pub fn free_memory() -> u64 {
    static LATEST: Mutex<Option<(Instant, u64)>> = Mutex::new(None);
    let mut latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner);
    latest.take_if(|(asked, _)| asked.elapsed() > ASK_EVERY);
    let (_, physical) = *latest.get_or_insert_with(|| (Instant::now(), physical()));
    #[cfg(unix)]
    let physical = within_limits().fold(physical, u64::min);
    physical
}

fn physical() -> u64 {
    let machine = System::new().ok().map(|mut system| {
        system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
        system.available_memory()
    });
    // A container, or a job under Slurm or systemd, has a limit of its own.
    let group = of_this_process(Process::cgroup_limits).flatten();
    let group = group.map(|limits| limits.total_memory.saturating_sub(limits.rss));
    let free = machine.into_iter().chain(group);
    free.filter(|&bytes| bytes > 0).map(|bytes| bytes / 4 * 3).min().unwrap_or(u64::MAX)
}

fn of_this_process<T>(measure: impl FnOnce(&Process) -> T) -> Option<T> {
    let (pid, mut system) = (sysinfo::get_current_pid().ok()?, System::new().ok()?);
    let memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
    _ = system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, memory);
    system.process(pid).map(measure)
}

/// What each `ulimit` leaves. An interpreter with its libraries may have used most of it.
#[cfg(unix)]
fn within_limits() -> impl Iterator<Item = u64> {
    use rustix::process::{Resource, getrlimit};

    /// Bytes allowed for the address space that threads and the allocator reserve but never use.
    const RESERVED: u64 = 140 << 20;
    type Measure = fn(&Process) -> u64;
    let limits: [(_, Measure); 2] =
        [(Resource::As, Process::virtual_memory), (Resource::Data, Process::memory)];
    limits.into_iter().filter_map(move |(resource, measure)| {
        let limit = getrlimit(resource).current?;
        Some(limit.saturating_sub(of_this_process(measure).unwrap_or(0) + RESERVED) / 2)
    })
}
