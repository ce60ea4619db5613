//! Files and folders as they were handed in.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;

/// Folders that tools leave behind, and that no program needs.
const LITTER: [&str; 5] = ["__MACOSX", "__pycache__", "venv", "site-packages", "CMakeFiles"];

#[derive(Clone)]
pub struct Entry {
    /// Its path among the student's files, without what a course site has added.
    pub name: PathBuf,
    /// Where it can be read.
    pub path: PathBuf,
    /// Where the teacher finds it, which may be within an archive.
    pub shown: PathBuf,
}

impl Entry {
    pub fn at(path: &Path) -> Self {
        Self {
            name: path.file_name().unwrap_or_default().into(),
            path: path.into(),
            shown: path.into(),
        }
    }

    pub fn renamed(&self, name: impl Into<PathBuf>) -> Self {
        Self { name: name.into(), ..self.clone() }
    }

    pub fn title(&self) -> String {
        self.name.to_string_lossy().into()
    }

    pub fn stem(&self) -> String {
        self.name.file_stem().unwrap_or_default().to_string_lossy().into()
    }

    /// What it is imported as: its stem, or for a file such as `towers/__init__.py` its folder's name.
    pub fn module(&self) -> String {
        let folder = self.name.parent().and_then(Path::file_name);
        let folder = folder.filter(|_| ["__init__", "index", "mod"].contains(&&self.stem()[..]));
        folder.map_or(self.stem(), |folder| folder.to_string_lossy().into())
    }

    /// The extension, in lower case and without the dot.
    pub fn ending(&self) -> String {
        self.name.extension().unwrap_or_default().to_string_lossy().to_lowercase()
    }

    /// A link is never followed, since it may lead to a classmate's files or the teacher's.
    pub fn is_folder(&self) -> bool {
        self.path.symlink_metadata().is_ok_and(|about| about.is_dir())
    }

    pub fn is_file(&self) -> bool {
        self.path.symlink_metadata().is_ok_and(|about| about.is_file())
    }

    pub fn is_header(&self) -> bool {
        ["h", "hpp", "hh", "hxx"].contains(&&self.ending()[..])
    }

    pub fn is_zip(&self) -> bool {
        self.ending() == "zip" && self.is_file()
    }

    /// What a folder holds, sorted by name.
    pub fn children(&self) -> Result<Vec<Self>> {
        self.walk(1)
    }

    /// The plain files at any depth in a folder, sorted by name.
    pub fn files(&self) -> Result<Vec<Self>> {
        Ok(self.walk(usize::MAX)?.into_iter().filter(Self::is_file).collect())
    }

    /// A file itself, or a folder's files with the folder in their names.
    pub fn with_contents(&self) -> Result<Vec<Self>> {
        if self.path.is_file() {
            return Ok(vec![self.clone()]);
        }
        Ok(self.files()?.iter().map(|file| file.renamed(self.name.join(&file.name))).collect())
    }

    fn walk(&self, depth: usize) -> Result<Vec<Self>> {
        let walk = WalkDir::new(&self.path).min_depth(1).max_depth(depth).sort_by_file_name();
        let found = |entry: walkdir::Result<walkdir::DirEntry>| {
            let path = entry?.into_path();
            let name = path.strip_prefix(&self.path)?.to_owned();
            Ok(Self { shown: self.shown.join(&name), name, path })
        };
        let kept = walk.into_iter().filter_entry(|entry| !is_litter(entry.file_name().as_ref()));
        kept.map(found)
            .collect::<Result<_>>()
            .with_context(|| format!("cannot read the folder '{}'", self.shown.display()))
    }
}

/// Whether a relative path is hidden, or lies in a folder such as `__MACOSX`.
pub fn is_litter(name: &Path) -> bool {
    // Moodle's folder `. Ada_17_…` is not hidden: a student with one name may have `.` for the other.
    let is_hidden = |part: &str| part.starts_with('.') && !part.starts_with(". ");
    name.iter()
        .map(|part| part.to_string_lossy())
        .any(|part| is_hidden(&part) || LITTER.contains(&&*part))
}
