//! Restricts a process between its fork and its exec.

use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread;

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
    RulesetError, Scope, path_beneath_rules,
};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags,
};
use rustix::process::{Pid, Resource, Rlimit};
use rustix::thread::{CapabilitySet, CapabilitySets};

use super::filter;
use super::supervisor::Supervisor;
use super::usage::Disk;
use crate::run::limits::DISK_BYTES;

/// The Landlock version of Linux 6.2, the first to guard files against being truncated.
const LANDLOCK: ABI = ABI::V3;

/// A command that is confined once it starts, and then waits to be supervised.
pub struct Confined {
    /// The new process sends its seccomp listener through this socket.
    socket: UnixStream,
    disk: Disk,
}

/// The command may write in `folder`, read what is `readable`, and see the names in what is `listable`.
pub fn confine(
    command: &mut Command,
    folder: &Path,
    readable: &[PathBuf],
    listable: &[&Path],
) -> io::Result<Confined> {
    let ruleset = ruleset(folder, readable, listable).ok().flatten();
    let ruleset =
        ruleset.ok_or_else(|| io::Error::other("this kernel has no Landlock, or an old one"))?;
    let (filter, (socket, childs_end)) = (filter::program(), UnixStream::pair()?);
    let largest_file = rustix::process::getrlimit(Resource::Fsize).current.unwrap_or(u64::MAX);
    let largest_file = Some(largest_file.min(DISK_BYTES / 2));
    let restrict = move || {
        let limit = Rlimit { current: largest_file, maximum: largest_file };
        rustix::process::setrlimit(Resource::Fsize, limit)?;
        // Root is left with the rights of an ordinary owner, and no exec gives any back.
        let none = CapabilitySet::empty();
        let sets = CapabilitySets { effective: none, permitted: none, inheritable: none };
        rustix::thread::set_capabilities(None, sets)?;
        rustix::thread::set_no_new_privs(true)?;
        #[allow(unsafe_code, reason = "the crates' own calls may allocate, or are missing")]
        // SAFETY: both calls take only numbers. The first closes, at the exec, whatever files the
        // user's shell has left open.
        let has_failed = unsafe {
            libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) != 0
                || libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0) != 0
        };
        if has_failed {
            return Err(io::Error::last_os_error());
        }
        send(&childs_end, &filter::install(filter)?)
    };
    #[allow(unsafe_code)]
    // SAFETY: `restrict` only makes system calls. It takes no lock and allocates nothing, so it can
    // run between fork and exec.
    unsafe {
        command.pre_exec(restrict)
    };
    Ok(Confined { socket, disk: Disk::of(folder) })
}

fn ruleset(
    folder: &Path,
    readable: &[PathBuf],
    listable: &[&Path],
) -> Result<Option<OwnedFd>, RulesetError> {
    let all = AccessFs::from_all(LANDLOCK);
    let ruleset = Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(all)?
        // The supervisor guards signals too, also on kernels that have no such scope.
        .set_compatibility(CompatLevel::BestEffort)
        .scope(Scope::Signal)?
        .create()?
        .add_rules(path_beneath_rules([folder, Path::new("/dev/null")], all))?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(LANDLOCK)))?
        .add_rules(path_beneath_rules(listable, AccessFs::ReadDir))?;
    Ok(ruleset.into())
}

fn send(socket: &UnixStream, file: &OwnedFd) -> io::Result<()> {
    let (files, mut space) =
        ([file.as_fd()], [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))]);
    let mut message = SendAncillaryBuffer::new(&mut space);
    message.push(SendAncillaryMessage::ScmRights(&files));
    rustix::net::sendmsg(socket, &[IoSlice::new(&[0])], &mut message, SendFlags::empty())?;
    Ok(())
}

fn receive(socket: &UnixStream) -> io::Result<OwnedFd> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let mut message = RecvAncillaryBuffer::new(&mut space);
    let flags = RecvFlags::CMSG_CLOEXEC | RecvFlags::DONTWAIT;
    rustix::net::recvmsg(socket, &mut [IoSliceMut::new(&mut [0])], &mut message, flags)?;
    match message.drain().next() {
        Some(RecvAncillaryMessage::ScmRights(mut files)) => files.next(),
        _ => None,
    }
    .ok_or_else(|| io::Error::other("the seccomp filter has no listener"))
}

impl Confined {
    /// Watches over the process group of `leader`. Once all of that is gone, the function that is
    /// returned tells whether it took too much of the disk.
    pub fn supervise(self, leader: u32) -> io::Result<impl FnOnce() -> bool> {
        let group = Pid::from_raw(leader as i32).ok_or(io::ErrorKind::NotFound)?;
        let supervisor = Supervisor::new(receive(&self.socket)?, group, self.disk);
        let thread = thread::Builder::new().spawn(move || supervisor.watch())?;
        Ok(move || thread.join().expect("the supervisor does not panic"))
    }
}
