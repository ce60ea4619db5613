//! Unpacks a zip file, within limits.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use zip::ZipArchive;

use super::entry::{Entry, is_litter};
use crate::run::process::Interrupt;

/// Each file counts as at least this many bytes, which limits the number of files too.
const ENTRY_BYTES: u64 = 4 << 10;

/// A limit on what may be unpacked, and the bytes used so far.
pub struct Allowance {
    mebibytes: u64,
    used: u64,
}

impl Allowance {
    pub const CLASS: Self = Self { mebibytes: 512, used: 0 };
    /// For all of one student's archives together.
    pub const STUDENT: Self = Self { mebibytes: 64, used: 0 };
}

/// Where archives are unpacked, and notebooks turned into programs.
#[derive(Clone, Copy)]
pub struct Workshop<'a> {
    pub scratch: &'a Path,
    pub interrupt: Interrupt,
}

impl Workshop<'_> {
    /// A new folder, which is removed with the scratch folder.
    pub fn new_folder(self) -> io::Result<PathBuf> {
        Ok(tempfile::tempdir_in(self.scratch)?.keep())
    }

    /// The archive as a folder. Nothing is written unless all its paths and sizes are in order.
    pub fn unpack(self, archive: &Entry, allowance: &mut Allowance) -> Result<Entry> {
        let path = self.write_files(&archive.path, allowance);
        let path = path.with_context(|| format!("cannot unpack '{}'", archive.shown.display()))?;
        Ok(Entry { path, ..archive.clone() })
    }

    fn write_files(self, archive: &Path, allowance: &mut Allowance) -> Result<PathBuf> {
        let mut zip = ZipArchive::new(BufReader::new(File::open(archive)?))
            .context("it is no whole zip file; get it again, or unpack it yourself")?;
        let mut wanted = Vec::new();
        for index in 0..zip.len() {
            let file = zip.by_index_raw(index)?;
            let written = file.name()?;
            // `enclosed_name` would accept an absolute path, by making it relative.
            let is_absolute = written.starts_with(['/', '\\'])
                || written.get(1..3).is_some_and(|part| [":/", ":\\"].contains(&part));
            let Some(name) = file.enclosed_name().filter(|_| !is_absolute) else {
                bail!("the path '{written}' leaves its folder; take that file out of it");
            };
            if !file.is_file() || is_litter(&name) {
                continue;
            }
            allowance.used = allowance.used.saturating_add(file.size().max(ENTRY_BYTES));
            if allowance.used > allowance.mebibytes << 20 {
                bail!(
                    "it is too large: over {} MiB unpacked; if you trust it, unpack it yourself and mark the folder",
                    allowance.mebibytes
                );
            }
            wanted.push((index, name));
        }
        let folder = self.new_folder()?;
        for (index, name) in wanted {
            (self.interrupt)()?;
            let mut write = || {
                let (file, path) = (zip.by_index(index)?, folder.join(&name));
                fs::create_dir_all(path.parent().unwrap_or(&folder))?;
                let size = file.size();
                if io::copy(&mut file.take(size + 1), &mut File::create_new(path)?)? > size {
                    bail!("it is larger than the archive says");
                }
                Ok(())
            };
            write().with_context(|| format!("cannot get '{}' out of it", name.display()))?;
        }
        Ok(folder)
    }
}
