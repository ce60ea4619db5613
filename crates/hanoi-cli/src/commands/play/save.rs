//! The file that a game is kept in. One program at a time can hold it.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use hanoi::game::Game;

use crate::input;
use crate::output::file;

pub struct SaveFile {
    pub path: PathBuf,
    /// Holds the lock on the file that is now at `path`. The system frees it however the program ends.
    _lock: Option<File>,
}

impl SaveFile {
    /// Fails if another program holds the file.
    pub fn hold(path: &Path) -> Result<Self> {
        Ok(Self { path: path.into(), _lock: lock(path)? })
    }

    /// Takes a file for a new game. Fails unless it is new, empty, or holds a game with no moves.
    pub fn claim(path: &Path, game: &Game) -> Result<Self> {
        if !path.exists() {
            // Two programs that start together need one file to compete for.
            let created = File::options().append(true).create(true).open(path);
            created.with_context(|| file::cannot_write(path))?;
        }
        let mut save = Self::hold(path)?;
        let is_used = path.metadata().is_ok_and(|about| about.len() > 0);
        if is_used && !input::load_game(path).is_ok_and(|old| !old.can_undo() && !old.can_redo()) {
            bail!(
                "'{0}' exists already; go on with it by --resume {0}, or save to another file",
                path.display()
            );
        }
        save.write(game).map(|()| save)
    }

    pub fn write(&mut self, game: &Game) -> Result<()> {
        // The new file is locked before it takes the old one's place.
        let lock = |new: &File| _ = cfg!(unix).then(|| new.try_lock());
        self._lock = file::replace_with(&self.path, game.save().as_bytes(), lock)?;
        Ok(())
    }
}

/// `None` where there is no file to lock, or its file system has no locks.
#[cfg(unix)]
fn lock(path: &Path) -> Result<Option<File>> {
    use std::fs::TryLockError;
    use std::os::unix::fs::MetadataExt;

    while let Some(Ok(file)) = path.is_file().then(|| File::open(path)) {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => bail!(
                "another hanoi is playing '{}'; quit that one first, or play a copy of the file",
                path.display()
            ),
            Err(TryLockError::Error(_)) => break,
            Ok(()) if file.metadata()?.ino() == path.metadata()?.ino() => return Ok(Some(file)),
            // Its holder replaced the file after we opened it, so try again with the new one.
            Ok(()) => {}
        }
    }
    Ok(None)
}

/// A lock on Windows would keep every program from reading the file.
#[cfg(not(unix))]
fn lock(_: &Path) -> Result<Option<File>> {
    Ok(None)
}

/// `hanoi-game.txt`, or else `hanoi-game-2.txt`, and so on.
pub fn unused_name() -> PathBuf {
    let numbered = (2..).map(|number| format!("hanoi-game-{number}.txt"));
    let mut names = ["hanoi-game.txt".into()].into_iter().chain(numbered).map(PathBuf::from);
    names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default()
}
