//! Writes a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::interrupt;

/// As many links as Linux follows before it takes them for a loop.
const MOST_LINKS: usize = 40;

/// A failure leaves an existing file as it was.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    replace_with(path, bytes, |_| ()).map(drop)
}

/// The same, with something to `prepare` before the new file takes its name. Gives that file, unless
/// the path is a device or a pipe.
pub fn replace_with(path: &Path, bytes: &[u8], prepare: fn(&File)) -> Result<Option<File>> {
    write(path, bytes, prepare).with_context(|| cannot_write(path))
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write '{}'; check its folder, and the space left", path.display())
}

fn write(path: &Path, bytes: &[u8], prepare: fn(&File)) -> io::Result<Option<File>> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|about| !about.is_file()) {
        return fs::write(path, bytes).map(|()| None);
    }
    if existing.as_ref().is_some_and(|about| about.permissions().readonly()) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let path = behind_links(path)?;
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::metadata(folder)?;
    // Put signals off, or one would leave the temporary file behind.
    interrupt::deferred(|| {
        let mut draft =
            tempfile::Builder::new().prefix(".hanoi").make_in(folder, |at| File::create_new(at))?;
        draft.as_file_mut().write_all(bytes)?;
        if let Some(about) = existing {
            draft.as_file().set_permissions(about.permissions())?;
        }
        draft.as_file().sync_all()?;
        prepare(draft.as_file());
        draft.persist(&path).map(Some).map_err(|failure| failure.error)
    })?
}

/// Where a link leads, whether or not a file is there yet. The link itself stays.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    let next = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    let mut chain = std::iter::successors(Some(path.to_owned()), next).take(MOST_LINKS);
    chain.find(|path| !path.is_symlink()).ok_or_else(|| io::Error::other("its links form a loop"))
}
