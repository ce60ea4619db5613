//! Refuses output that nobody meant to ask for, before any of it is written.

use std::io::{self, IsTerminal};

use anyhow::{Result, bail};
use hanoi::BigUint;
use hanoi::frontend::words;

const TERMINAL_LINES: u32 = 100_000;
const TERMINAL_BYTES: u32 = 10_000_000;

/// The size of what is about to be printed.
pub struct Extent {
    pub lines: BigUint,
    pub bytes: BigUint,
}

impl Extent {
    /// Fails if it would flood a terminal or overfill a disk; `less` says how to ask for a part.
    pub fn check(&self, less: &str) -> Result<()> {
        let size =
            format!("{} lines, about {},", words::amount(&self.lines), words::size(&self.bytes));
        if io::stdout().is_terminal()
            && (self.lines > TERMINAL_LINES.into() || self.bytes > TERMINAL_BYTES.into())
        {
            bail!(
                "{size} would flood the terminal\n{less}, pipe it to a program, or insist with --force."
            );
        }
        match room().map(BigUint::from) {
            Some(room) if self.bytes > room => bail!(
                "{size} will not fit the {} of disk space that is left for this file\n{less}, or insist with --force.",
                words::size(&room)
            ),
            _ => Ok(()),
        }
    }
}

/// The bytes that stdout can take, if it is a file.
#[cfg(unix)]
fn room() -> Option<u64> {
    use rustix::fs::{FileType, fstat, fstatvfs};
    use rustix::process::{Resource, getrlimit};

    let stdout = io::stdout();
    if !FileType::from_raw_mode(fstat(&stdout).ok()?.st_mode).is_file() {
        return None;
    }
    // Some file systems report no size at all.
    let disk = fstatvfs(&stdout).ok().filter(|disk| disk.f_blocks > 0);
    let free = disk.map(|disk| disk.f_bavail.saturating_mul(disk.f_frsize));
    free.into_iter().chain(getrlimit(Resource::Fsize).current).min()
}

#[cfg(not(unix))]
fn room() -> Option<u64> {
    None
}
