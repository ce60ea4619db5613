//! Measures the processes and the disk space that a run has.

use std::fs::{self, Metadata};
use std::io::ErrorKind;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use rustix::process::Pid;
use walkdir::WalkDir;

use crate::run::limits::DISK_BYTES;

/// Each file or folder counts as at least this many bytes, which limits their number too.
const ENTRY_BYTES: u64 = 16 << 10;

#[allow(unsafe_code, reason = "rustix has no value for the group of a kernel thread, which is 0")]
pub fn is_member(id: i32, group: Pid) -> bool {
    // SAFETY: the call takes and gives only a number.
    id > 0 && unsafe { libc::getpgid(id) } == group.as_raw_pid()
}

/// The folders in `/proc` of a group's processes.
pub fn members(group: Pid) -> Vec<PathBuf> {
    let is_wanted = |entry: &fs::DirEntry| {
        entry.file_name().to_string_lossy().parse().is_ok_and(|id| is_member(id, group))
    };
    entries(Path::new("/proc")).filter(is_wanted).map(|entry| entry.path()).collect()
}

/// Counts a group's processes and threads.
pub fn tasks(group: Pid) -> usize {
    members(group).iter().map(|process| entries(&process.join("task")).count()).sum()
}

fn entries(folder: &Path) -> impl Iterator<Item = fs::DirEntry> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten()
}

/// A run's folder, and how many bytes it may come to hold.
pub struct Disk {
    pub folder: PathBuf,
    allowance: u64,
}

impl Disk {
    pub fn of(folder: &Path) -> Self {
        let allowance = held_in(folder).unwrap_or(0) + DISK_BYTES;
        Self { folder: folder.into(), allowance }
    }

    /// Files that the `members` have deleted but keep open count too.
    pub fn is_overrun(&self, members: &[PathBuf]) -> bool {
        let open = members.iter().flat_map(|process| entries(&process.join("fd")));
        let deleted =
            open.flat_map(|file| fs::metadata(file.path())).filter(|about| about.nlink() == 0);
        let deleted: u64 = deleted.map(|about| bytes(&about)).sum();
        held_in(&self.folder).is_none_or(|held| held + deleted > self.allowance)
    }
}

/// The bytes in a folder; `None` if a part cannot be measured, being too deep or unreadable.
fn held_in(folder: &Path) -> Option<u64> {
    let held = |entry: walkdir::Result<walkdir::DirEntry>| match entry
        .and_then(|entry| entry.metadata())
    {
        Ok(about) => Some(bytes(&about)),
        // An entry that has just been removed or replaced counts as 0.
        Err(error) => {
            matches!(error.io_error()?.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
                .then_some(0)
        }
    };
    WalkDir::new(folder).into_iter().map(held).sum()
}

fn bytes(about: &Metadata) -> u64 {
    (about.blocks() * 512).max(ENTRY_BYTES)
}
