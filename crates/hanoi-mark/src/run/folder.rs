//! The temporary folders that commands run in.

use std::path::{Path, PathBuf};
use std::sync::{PoisonError, RwLock, RwLockReadGuard};
use std::{fs, io};

use walkdir::WalkDir;

/// A process that is starting briefly inherits all our open files, and an executable cannot run while it is
/// open for writing. This lock keeps executables from being written while any process starts.
static STARTING: RwLock<()> = RwLock::new(());

pub fn starting_a_process() -> RwLockReadGuard<'static, ()> {
    STARTING.read().unwrap_or_else(PoisonError::into_inner)
}

/// A new folder, which is removed when this is dropped.
pub struct Folder(PathBuf);

impl Folder {
    /// In the system's temporary folder, and closed to other users.
    pub fn new() -> io::Result<Self> {
        let folder = Self::within(&fs::canonicalize(std::env::temp_dir())?)?;
        set_mode(folder.path(), 0o700)?;
        Ok(folder)
    }

    pub fn within(parent: &Path) -> io::Result<Self> {
        Ok(Self(tempfile::Builder::new().prefix("hanoi").tempdir_in(parent)?.keep()))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// A new folder beside this one, with the same in it.
    pub fn duplicate(&self) -> io::Result<Self> {
        let copy = Self::within(self.0.parent().unwrap_or(&self.0))?;
        for entry in WalkDir::new(&self.0).min_depth(1) {
            let entry = entry?;
            let to = copy.0.join(entry.path().strip_prefix(&self.0).unwrap_or(entry.path()));
            match entry.file_type() {
                kind if kind.is_dir() => fs::create_dir(to)?,
                kind if kind.is_file() => copy_file(entry.path(), &to, false)?,
                kind if kind.is_symlink() => link(&fs::read_link(entry.path())?, &to)?,
                _ => {}
            }
        }
        Ok(copy)
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        // A program may have made folders that their owner cannot list.
        fn open_up(folder: &Path) {
            let _ = set_mode(folder, 0o700);
            let entries = fs::read_dir(folder).into_iter().flatten().flatten();
            entries
                .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()))
                .for_each(|entry| open_up(&entry.path()));
        }
        if fs::remove_dir_all(&self.0).is_err() {
            open_up(&self.0);
            let _ = fs::remove_dir_all(&self.0);
        }
    }
}

/// Copies a file to a place whose folder need not exist yet. The copy can be written to.
pub fn place(from: &Path, to: &Path, is_executable: bool) -> io::Result<()> {
    fs::create_dir_all(to.parent().unwrap_or(to))?;
    copy_file(from, to, is_executable)
}

/// The copy may be executed if the original may, or if it `is_executable` anyway.
fn copy_file(from: &Path, to: &Path, is_executable: bool) -> io::Result<()> {
    let is_executable = is_executable || may_execute(from);
    let _alone = is_executable.then(|| STARTING.write().unwrap_or_else(PoisonError::into_inner));
    io::copy(&mut fs::File::open(from)?, &mut fs::File::create(to)?)?;
    if is_executable { set_mode(to, 0o700) } else { Ok(()) }
}

#[cfg(unix)]
fn may_execute(file: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    fs::metadata(file).is_ok_and(|about| about.permissions().mode() & 0o111 != 0)
}

#[cfg(unix)]
fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(mode))
}

/// Makes `at` lead to a folder.
pub fn link(folder: &Path, at: &Path) -> io::Result<()> {
    #[cfg(unix)]
    return std::os::unix::fs::symlink(folder, at);
    #[cfg(windows)]
    return std::os::windows::fs::symlink_dir(folder, at);
}

#[cfg(not(unix))]
fn may_execute(_: &Path) -> bool {
    false
}

#[cfg(not(unix))]
fn set_mode(_: &Path, _: u32) -> io::Result<()> {
    Ok(())
}
