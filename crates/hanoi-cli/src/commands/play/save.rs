//! The files that a game writes.

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use hanoi::game::Game;

use crate::{input, output};

const LOG_HEADER: &str = "time,seconds,action,disk,from,to,legal,reason,position,distance";

/// Makes a file a new game's, unless it holds anything but a game that is not begun.
pub fn claim(path: &Path, game: &Game) -> Result<()> {
    let is_used = path.metadata().is_ok_and(|about| about.len() > 0);
    if is_used && !input::load_game(path).is_ok_and(|old| !old.can_undo() && !old.can_redo()) {
        bail!(
            "'{0}' is in use; go on with it by --resume {0}, or save to another file",
            path.display()
        );
    }
    output::file::replace(path, game.save().as_bytes())
}

/// `hanoi-game.txt`, or else `hanoi-game-2.txt`, and so on.
pub fn unused_name() -> PathBuf {
    let numbered = (2..).map(|number| format!("hanoi-game-{number}.txt"));
    let mut names = ["hanoi-game.txt".into()].into_iter().chain(numbered).map(PathBuf::from);
    names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default()
}

pub struct Log(File);

impl Log {
    /// Adds to a log that is there, and to no other file.
    pub fn open(path: &Path) -> Result<Self> {
        let cannot = || format!("cannot write the log '{}'; check its folder", path.display());
        let mut file =
            File::options().read(true).append(true).create(true).open(path).with_context(cannot)?;
        let mut head = Vec::new();
        if file.metadata().is_ok_and(|about| about.is_file()) {
            Read::by_ref(&mut file).take(200).read_to_end(&mut head).with_context(cannot)?;
        }
        if head.is_empty() {
            writeln!(file, "{LOG_HEADER}").with_context(cannot)?;
        } else if !String::from_utf8_lossy(&head)
            .trim_start_matches('\u{feff}')
            .starts_with(LOG_HEADER)
        {
            bail!("'{}' is not a log of attempts; name another file", path.display());
        }
        Ok(Self(file))
    }

    pub fn write(&mut self, row: &str, distance: Option<String>) -> Result<()> {
        self.0
            .write_all(format!("{row},{}\n", distance.unwrap_or_default()).as_bytes())
            .context("cannot write the log")
    }
}
