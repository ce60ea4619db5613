//! Limits on memory, and an end to processes that have left their group.
//!
//! Each program adopts the orphans among its descendants, and this process adopts them once that
//! program is gone. So a child of this process that it did not start is a stray from a finished run.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use process_wrap::std::ChildWrapper;
use procfs::process::Process;
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions, WaitOptions};

use crate::run::limits::Limits;

/// The largest file that even an unconfined command may write.
const FILE_BYTES: u64 = 1 << 30;

/// The children that are no strays: the running programs, and any that this process had at its start,
/// such as a shell's `>(tee log)`.
fn leaders() -> MutexGuard<'static, Vec<u32>> {
    static LEADERS: LazyLock<Mutex<Vec<u32>>> = LazyLock::new(|| Mutex::new(children()));
    LEADERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The children of the main thread, which is the one that adopts orphans.
fn children() -> Vec<u32> {
    let main = Process::myself().and_then(|own| own.task_main_thread());
    main.and_then(|thread| thread.children()).unwrap_or_default()
}

pub fn limit(command: &mut Command, limits: Limits) {
    // Unlike a limit on address space, `Data` leaves out what Java and Node.js reserve and never use.
    let wanted = [
        (Resource::Data, limits.memory),
        (Resource::Fsize, FILE_BYTES),
        (Resource::Core, 0),
        (Resource::Stack, limits.stack),
    ];
    let settings = wanted.map(|(resource, bytes)| {
        let maximum = process::getrlimit(resource).maximum;
        let current = Some(bytes.min(maximum.unwrap_or(u64::MAX)));
        // The stack keeps its hard limit, so that a program can ask for a deeper one.
        (
            resource,
            Rlimit {
                current,
                maximum: if resource == Resource::Stack { maximum } else { current },
            },
        )
    });
    let apply = move || {
        settings.iter().try_for_each(|&(resource, limit)| process::setrlimit(resource, limit))?;
        process::set_parent_process_death_signal(Some(Signal::KILL))?;
        Ok(process::set_child_subreaper(Some(process::getpid()))?)
    };
    #[allow(unsafe_code)]
    // SAFETY: `apply` only makes system calls. It takes no lock and allocates nothing, so it can run
    // between fork and exec.
    unsafe {
        command.pre_exec(apply)
    };
}

pub fn spawn(command: &mut Command) -> io::Result<Child> {
    process::set_child_subreaper(Some(process::getpid()))?;
    // The lock keeps the new child from being taken for a stray.
    let mut leaders = leaders();
    command.spawn().inspect(|child| leaders.push(child.id()))
}

/// Leaves the child to be waited for, so that its id is not given away before its group is ended.
pub fn has_exited(child: &mut dyn ChildWrapper) -> io::Result<bool> {
    let id = Pid::from_raw(child.id() as i32).ok_or(io::ErrorKind::NotFound)?;
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    Ok(process::waitid(WaitId::Pid(id), options)?.is_some())
}

/// The memory that a child and its finished children have touched, by their page faults.
pub fn touched_bytes(id: u32) -> Option<u64> {
    let stat = Process::new(id as i32).ok()?.stat().ok()?;
    Some((stat.minflt + stat.cminflt) * procfs::page_size())
}

/// Ends whatever is left over, once the leader with this `id` has been waited for.
pub fn end_strays(id: u32) {
    let mut leaders = leaders();
    leaders.retain(|&leader| leader != id);
    loop {
        let strays = children().into_iter().filter(|child| !leaders.contains(child));
        let ended: Vec<_> = strays
            .filter_map(|stray| Pid::from_raw(stray as i32))
            .filter(|&stray| process::kill_process(stray, Signal::KILL).is_ok())
            .collect();
        if ended.is_empty() {
            return;
        }
        // Their own children are the next strays.
        ended.into_iter().for_each(|stray| _ = process::waitpid(Some(stray), WaitOptions::empty()));
    }
}
