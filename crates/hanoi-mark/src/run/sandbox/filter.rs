//! The system calls that a confined process is refused, or must ask its supervisor for.
//!
//! The program is assembled here because `seccompiler` can neither ask a supervisor nor refuse a
//! range of calls.

use std::io;
use std::os::fd::{FromRawFd, OwnedFd};
use std::sync::LazyLock;

use libc::*;

/// Calls from this number on are newer than these lists, or belong to the x32 interface. They fail as
/// on an older kernel, so that none gets around a rule.
const FIRST_UNKNOWN: u32 = 452;
/// The kernel's `AUDIT_ARCH` for this processor.
const ARCHITECTURE: u32 = if cfg!(target_arch = "x86_64") { 0xC000_003E } else { 0xC000_00B7 };
const F_SETOWN_EX: c_int = 15;

const ALLOW: u32 = SECCOMP_RET_ALLOW;
const ASK: u32 = SECCOMP_RET_USER_NOTIF;
const REFUSE: u32 = fail(EPERM);

const fn fail(error: c_int) -> u32 {
    SECCOMP_RET_ERRNO | error as u32
}

/// The calls whose first argument is a process, or 0 for the caller's own.
pub const ON_A_PROCESS: [c_long; 10] = [
    SYS_kill,
    SYS_tkill,
    SYS_tgkill,
    SYS_rt_sigqueueinfo,
    SYS_rt_tgsigqueueinfo,
    SYS_prlimit64,
    SYS_sched_setaffinity,
    SYS_sched_setattr,
    SYS_sched_setparam,
    SYS_sched_setscheduler,
];

/// A call, the argument to look at, the bits of it that count, their value, and the answer. The first
/// that fits decides, before any of the [`RULES`].
const EXCEPTIONS: &[(c_long, u32, c_int, c_int, u32)] = &[
    // A connected pair is only a pipe. A pair for datagrams could still send to any address.
    (SYS_socketpair, 1, 0xf, SOCK_STREAM, ALLOW),
    (SYS_socketpair, 1, 0xf, SOCK_SEQPACKET, ALLOW),
    // Every process asks for its own limits as it starts.
    (SYS_prlimit64, 0, !0, 0, ALLOW),
    // See `Supervisor::restart_after_signal`.
    (SYS_rt_sigaction, 0, !0, SIGCHLD, ASK),
    (SYS_clone, 0, CLONE_NEWUSER, CLONE_NEWUSER, REFUSE),
    // A file's "owner" is a process that gets signals from it.
    (SYS_fcntl, 1, !0, F_SETOWN, REFUSE),
    (SYS_fcntl, 1, !0, F_SETOWN_EX, REFUSE),
    // Allow only the ioctls for pipes and terminals. Others can change a file that is open for reading.
    (SYS_ioctl, 1, !0xff, 0x5400, ALLOW),
];

const RULES: &[(u32, &[c_long])] = &[
    (ASK, &ON_A_PROCESS),
    // Landlock does not guard a file's mode and times, and nothing else counts root's processes.
    (ASK, &[SYS_clone, SYS_fchmod, SYS_fchmodat, SYS_utimensat]),
    #[cfg(target_arch = "x86_64")]
    (ASK, &[SYS_fork, SYS_vfork, SYS_chmod]),
    // These succeed and do nothing, so that the run stays one process group.
    (fail(0), &[SYS_setsid, SYS_setpgid]),
    (REFUSE, &[SYS_socket, SYS_socketpair, SYS_connect, SYS_bind]),
    (REFUSE, &[SYS_fchown, SYS_fchownat]),
    #[cfg(target_arch = "x86_64")]
    (REFUSE, &[SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat]),
    (fail(EOPNOTSUPP), &[SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr]),
    (fail(EOPNOTSUPP), &[SYS_removexattr, SYS_lremovexattr, SYS_fremovexattr]),
    // `fallocate` can take disk space without making a file any larger.
    (fail(EOPNOTSUPP), &[SYS_fallocate]),
    (fail(ENOTTY), &[SYS_ioctl]),
    // Other processes, and what they do.
    (REFUSE, &[SYS_pidfd_send_signal, SYS_setpriority, SYS_ioprio_set, SYS_ptrace]),
    (REFUSE, &[SYS_inotify_add_watch, SYS_fanotify_init, SYS_perf_event_open, SYS_syslog]),
    // What a user's processes share, and what would outlast the run.
    (REFUSE, &[SYS_keyctl, SYS_add_key, SYS_request_key, SYS_mq_open, SYS_mq_unlink]),
    (REFUSE, &[SYS_shmget, SYS_shmat, SYS_shmctl, SYS_semget, SYS_semop, SYS_semtimedop]),
    (REFUSE, &[SYS_semctl, SYS_msgget, SYS_msgsnd, SYS_msgrcv, SYS_msgctl]),
    (REFUSE, &[SYS_unshare, SYS_setns, SYS_bpf, SYS_userfaultfd]),
    // A filter cannot see what these are asked to do. Libraries fall back on older calls.
    (fail(ENOSYS), &[SYS_clone3, SYS_io_uring_setup]),
];

/// The rules in classic BPF, which reads a `seccomp_data`.
pub fn program() -> &'static [sock_filter] {
    static PROGRAM: LazyLock<Vec<sock_filter>> = LazyLock::new(|| {
        let step = |code: u32, k, jt, jf| sock_filter { code: code as u16, k, jt, jf };
        let load = |offset| step(BPF_LD | BPF_W | BPF_ABS, offset, 0, 0);
        let unless_equal_skip = |value, steps| step(BPF_JMP | BPF_JEQ, value, 0, steps);
        let answer = |action| step(BPF_RET, action, 0, 0);
        let (number, architecture, argument) =
            (load(0), load(4), |index: u32| load(16 + 8 * index));

        let mut program = vec![
            architecture,
            step(BPF_JMP | BPF_JEQ, ARCHITECTURE, 1, 0),
            answer(SECCOMP_RET_KILL_PROCESS),
            number,
            step(BPF_JMP | BPF_JGE, FIRST_UNKNOWN, 0, 1),
            answer(fail(ENOSYS)),
        ];
        for &(call, index, bits, value, action) in EXCEPTIONS {
            program.extend([
                unless_equal_skip(call as u32, 5),
                argument(index),
                step(BPF_ALU | BPF_AND, bits as u32, 0, 0),
                unless_equal_skip(value as u32, 1),
                answer(action),
                number,
            ]);
        }
        for &(action, calls) in RULES {
            let rule = |&call: &c_long| [unless_equal_skip(call as u32, 1), answer(action)];
            program.extend(calls.iter().flat_map(rule));
        }
        program.push(answer(ALLOW));
        program
    });
    &PROGRAM
}

/// Filters this thread and all that it starts. Returns the file that their questions are read from.
#[allow(unsafe_code, reason = "no safe crate asks for a listener")]
pub fn install(program: &[sock_filter]) -> io::Result<OwnedFd> {
    let program = sock_fprog { len: program.len() as u16, filter: program.as_ptr().cast_mut() };
    // SAFETY: the kernel only reads the program, and a file that it returns is new and ours alone.
    unsafe {
        match syscall(
            SYS_seccomp,
            SECCOMP_SET_MODE_FILTER,
            SECCOMP_FILTER_FLAG_NEW_LISTENER | SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV,
            &program,
        ) {
            ..0 => Err(io::Error::last_os_error()),
            file => Ok(OwnedFd::from_raw_fd(file as c_int)),
        }
    }
}
