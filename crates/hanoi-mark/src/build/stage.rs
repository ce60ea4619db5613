//! Copies one student's files, and no one else's, to a new folder.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::class::code::Code;
use crate::class::entry::Entry;
use crate::class::source::Kind;
use crate::run::folder::{self, Folder};
use crate::run::program::{Piece, Program};
use crate::run::reach::Reach;

/// The most bytes of a student's other files that are copied, smallest first. This leaves out a video.
const OTHER_BYTES: u64 = 32 << 20;
/// Each file counts as at least this many bytes, which limits the number of files too.
const FILE_BYTES: u64 = 16 << 10;
/// The folder for the harness and for what is built. No student's file has a hidden name, so none clashes.
pub const OURS: &str = ".hanoi";

/// A temporary folder with a copy of one student's files, in which their program is built.
pub struct Stage {
    pub folder: Folder,
    /// Where the student's files begin, within the folder.
    top: PathBuf,
    /// The main file's folder, relative to `folder`.
    pub at: PathBuf,
}

impl Stage {
    /// Copies the student's `files` to `depth` folders down, and the teacher's `given` beside the main file.
    pub fn new(
        scratch: &Path,
        code: &Code,
        files: &[Entry],
        given: &[Entry],
        depth: usize,
    ) -> Result<Self> {
        let (main, top) = (&code.main.file, PathBuf::from_iter(vec!["_"; depth]));
        let at = top.join(main.name.parent().unwrap_or(Path::new("")));
        let stage = Self {
            folder: Folder::within(scratch).context("cannot make a temporary folder")?,
            top,
            at,
        };

        let is_other = |file: &&Entry| code.sources().all(|source| source.file.path != file.path);
        let size = |file: &Entry| fs::metadata(&file.path).map_or(0, |about| about.len());
        let mut others: Vec<_> =
            files.iter().filter(is_other).map(|file| (size(file), file)).collect();
        others.sort_by_key(|&(size, _)| size);
        let others = others.into_iter().scan(0, |total, (size, file)| {
            *total += size.max(FILE_BYTES);
            (*total <= OTHER_BYTES).then_some(file)
        });
        let own = others
            .chain(code.parts.iter().map(|part| &part.file))
            .map(|file| (file, stage.own(file)));
        for (file, to) in own.chain(given.iter().map(|file| (file, stage.here().join(&file.name))))
        {
            copy(file, &to, false)?;
        }
        // An archive forgets which files may be executed.
        copy(main, &stage.own(main), matches!(code.main.kind, Kind::Executable | Kind::Script))?;
        for source in code.sources().filter(|source| source.is_rewritten) {
            fs::write(stage.own(&source.file), &source.text)?;
        }
        Ok(stage)
    }

    /// The folder of the main file, in which the program runs.
    pub fn here(&self) -> PathBuf {
        self.folder.path().join(&self.at)
    }

    /// The full path of the copy of a student's file.
    pub fn own(&self, file: &Entry) -> PathBuf {
        self.folder.path().join(&self.top).join(&file.name)
    }

    /// The copy of a student's file, as a path from [`Self::here`].
    pub fn relative(&self, file: &Entry) -> PathBuf {
        PathBuf::from_iter(self.at.iter().map(|_| "..")).join(&self.top).join(&file.name)
    }

    /// Writes a file of ours, and gives its path from [`Self::here`].
    pub fn add(&self, name: &str, text: &str) -> Result<PathBuf> {
        let file = Path::new(OURS).join(name);
        fs::create_dir_all(self.here().join(OURS))?;
        fs::write(self.here().join(&file), text)?;
        Ok(file)
    }

    pub fn into_program(self, words: Vec<Vec<Piece>>, reach: Reach) -> Program {
        Program { words, folder: self.folder, at: self.at, reach, has_no_status: false }
    }
}

pub fn copy(file: &Entry, to: &Path, is_executable: bool) -> Result<()> {
    folder::place(&file.path, to, is_executable)
        .with_context(|| format!("cannot copy '{}'", file.shown.display()))
}

/// A word of a command that is the same in every run.
pub fn word(text: impl Into<OsString>) -> Vec<Piece> {
    vec![Piece::Text(text.into())]
}

/// The full path of a file in a run's working folder.
pub fn word_for(file: impl AsRef<Path>) -> Vec<Piece> {
    vec![Piece::Here, Piece::Text(Path::new(std::path::MAIN_SEPARATOR_STR).join(file).into())]
}
