//! Answers what a confined run asks, and stops it if it fills the disk.

use std::ffi::{CStr, OsStr};
use std::fs::{self, File};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::io::Errno;
use rustix::process::{self, Pid, Signal};

use super::filter::ON_A_PROCESS;
use super::usage::{self, Disk};

/// The most processes and threads that a run has at once. Java starts with about 20.
const MOST_TASKS: usize = 128;
/// How often the disk is measured.
const TICK: Duration = Duration::from_millis(20);
const LOWEST_PRIORITY: i32 = 19;

pub struct Supervisor {
    listener: OwnedFd,
    group: Pid,
    disk: Disk,
    /// An upper bound on the run's processes and threads. They are recounted only when it reaches the limit.
    tasks: usize,
}

enum Answer {
    /// The kernel is to carry the call out.
    GoAhead,
    /// The supervisor has dealt with the call, which is to return success.
    Done,
}

impl Supervisor {
    pub fn new(listener: OwnedFd, group: Pid, disk: Disk) -> Self {
        Self { listener, group, disk, tasks: 1 }
    }

    /// Goes on until the run is gone, and tells whether it took too much of the disk.
    pub fn watch(mut self) -> bool {
        let (mut measured, tick) = (Instant::now(), Timespec::try_from(TICK).ok());
        loop {
            let mut files = [PollFd::new(&self.listener, PollFlags::IN)];
            let _ = poll(&mut files, tick.as_ref());
            match files[0].revents() {
                events if events.contains(PollFlags::IN) => self.serve(),
                events if !events.is_empty() => return self.disk.is_overrun(&[]),
                _ => {}
            }
            if measured.elapsed() >= TICK {
                if self.disk.is_overrun(&usage::members(self.group)) {
                    let _ = process::kill_process_group(self.group, Signal::KILL);
                    return true;
                }
                measured = Instant::now();
            }
        }
    }

    /// Receives one call and answers it. Either ioctl fails only if the caller is no longer waiting.
    #[allow(unsafe_code, reason = "no safe crate in use has these requests")]
    fn serve(&mut self) {
        let listener = self.listener.as_raw_fd();
        // SAFETY: the kernel wants the structure all zeros, which is valid, and fills it in.
        let question = unsafe {
            let mut question: libc::seccomp_notif = std::mem::zeroed();
            if libc::ioctl(listener, libc::SECCOMP_IOCTL_NOTIF_RECV, &mut question) != 0 {
                return;
            }
            question
        };
        let (error, flags) =
            match self.decide(question.pid, question.data.nr.into(), question.data.args) {
                Ok(Answer::GoAhead) => (0, libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32),
                Ok(Answer::Done) => (0, 0),
                Err(error) => (-error.raw_os_error(), 0),
            };
        let answer = libc::seccomp_notif_resp { id: question.id, val: 0, error, flags };
        // SAFETY: the kernel only reads the structure, which is the one that this request takes.
        unsafe { libc::ioctl(listener, libc::SECCOMP_IOCTL_NOTIF_SEND, &answer) };
    }

    /// A call may go ahead only if its numeric arguments show it to be safe. What it points to, such as a
    /// path, could change after the check, so the supervisor carries such calls out itself.
    fn decide(&mut self, caller: u32, call: i64, arguments: [u64; 6]) -> Result<Answer, Errno> {
        let [first, second, third, ..] = arguments;
        match call {
            _ if ON_A_PROCESS.contains(&call) => {
                let (target, group) = (first as i32, self.group.as_raw_pid());
                let is_own =
                    target == 0 || target == -group || usage::is_member(target, self.group);
                if is_own { Ok(Answer::GoAhead) } else { Err(Errno::SRCH) }
            }
            #[cfg(target_arch = "x86_64")]
            libc::SYS_chmod => set_mode(self.own_file(caller, libc::AT_FDCWD, first)?, second),
            libc::SYS_fchmod => set_mode(self.own_file(caller, first as i32, 0)?, second),
            libc::SYS_fchmodat => set_mode(self.own_file(caller, first as i32, second)?, third),
            // The times of a file that is about to be thrown away do not matter.
            libc::SYS_utimensat => {
                self.own_file(caller, first as i32, second).map(|_| Answer::Done)
            }
            libc::SYS_rt_sigaction => {
                let _ = Self::restart_after_signal(caller, second);
                Ok(Answer::GoAhead)
            }
            _ => self.admit_task(),
        }
    }

    /// Adds `SA_RESTART` to the SIGCHLD handler that is being set at `address`. Otherwise a shell's `fork`
    /// would fail whenever an earlier child ends while it waits for the supervisor's answer.
    fn restart_after_signal(caller: u32, address: u64) -> io::Result<()> {
        let memory = File::options().read(true).write(true).open(format!("/proc/{caller}/mem"))?;
        // The flags follow the handler's own address.
        let (mut flags, at) = ([0; 8], address.wrapping_add(8));
        memory.read_exact_at(&mut flags, at)?;
        memory
            .write_all_at(&(u64::from_ne_bytes(flags) | libc::SA_RESTART as u64).to_ne_bytes(), at)
    }

    fn admit_task(&mut self) -> Result<Answer, Errno> {
        if self.tasks >= MOST_TASKS {
            self.tasks = usage::tasks(self.group);
        }
        if self.tasks >= MOST_TASKS {
            // Lower the priority of a run at the limit, or it would make classmates' programs time out.
            let _ = process::setpriority_pgrp(Some(self.group), LOWEST_PRIORITY);
            return Err(Errno::AGAIN);
        }
        self.tasks += 1;
        Ok(Answer::GoAhead)
    }

    /// Opens the file that a call refers to, and fails unless it is in the run's folder. The path is at
    /// `address` in the caller's memory, relative to its descriptor `base`; address 0 means `base` itself.
    fn own_file(&self, caller: u32, base: i32, address: u64) -> Result<OwnedFd, Errno> {
        let mut path = PathBuf::from(match base {
            libc::AT_FDCWD => format!("/proc/{caller}/cwd"),
            _ => format!("/proc/{caller}/fd/{base}"),
        });
        if address != 0 {
            let mut bytes = [0; libc::PATH_MAX as usize];
            let memory = File::open(format!("/proc/{caller}/mem"));
            memory.and_then(|memory| memory.read_at(&mut bytes, address)).or(Err(Errno::PERM))?;
            let name = CStr::from_bytes_until_nul(&bytes).or(Err(Errno::NAMETOOLONG))?;
            path.push(OsStr::from_bytes(name.to_bytes()));
        }
        let file = rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?;
        let is_own =
            fs::read_link(link_to(&file)).is_ok_and(|real| real.starts_with(&self.disk.folder));
        if is_own { Ok(file) } else { Err(Errno::PERM) }
    }
}

/// The owner can always read the file afterwards, so that the disk can still be measured.
fn set_mode(file: OwnedFd, mode: u64) -> Result<Answer, Errno> {
    let link = link_to(&file);
    let least = if link.is_dir() { Mode::RWXU } else { Mode::RUSR };
    rustix::fs::chmod(link, Mode::from_raw_mode(mode as u32 & 0o777) | least).map(|()| Answer::Done)
}

fn link_to(file: &OwnedFd) -> PathBuf {
    Path::new("/proc/self/fd").join(file.as_raw_fd().to_string())
}
