//! Fills a Linux pipe by lending it pages with `vmsplice`, which spares one of the two copies.
//!
//! The reader takes the bytes later, perhaps after this program has ended. So lent text is leaked:
//! it is never changed, freed or reused.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, IoSlice, Write};
use std::os::fd::AsFd;
use std::sync::Arc;

use hanoi::notation::Listing;
use rustix::io::Errno;
use rustix::pipe::{self, IoSliceRaw, SpliceFlags};

/// The most that Linux grants by default.
const PIPE_BYTES: usize = 1 << 20;
/// Under the limit of 1,024 slices in one call.
const BATCH_SLICES: usize = 256;

pub struct Pipe {
    file: File,
    can_lend: bool,
    leaked: HashMap<*const u8, &'static [u8]>,
    batch: Vec<IoSlice<'static>>,
    batch_bytes: usize,
}

impl Pipe {
    /// Stdout, if it is a pipe.
    pub fn stdout() -> Option<Self> {
        let file = File::from(io::stdout().as_fd().try_clone_to_owned().ok()?);
        pipe::fcntl_getpipe_size(&file).ok()?;
        let can_lend = std::env::var_os("HANOI_NO_VMSPLICE").is_none();
        Some(Self { file, can_lend, leaked: HashMap::new(), batch: Vec::new(), batch_bytes: 0 })
    }

    pub fn send(mut self, listing: &Listing) -> io::Result<()> {
        if listing.estimated_bytes() > PIPE_BYTES.into() {
            // A smaller pipe is only slower.
            let _ = pipe::fcntl_setpipe_size(&self.file, PIPE_BYTES);
        }
        listing.for_each_chunk(|chunk| match chunk.shared() {
            Some(text) => self.queue(text),
            None => self.flush().and_then(|()| self.file.write_all(chunk.bytes())),
        })?;
        self.flush()
    }

    fn queue(&mut self, text: &Arc<[u8]>) -> io::Result<()> {
        let leak = || &**Box::leak(Box::new(text.clone()));
        let lasting = *self.leaked.entry(text.as_ptr()).or_insert_with(leak);
        self.batch.push(IoSlice::new(lasting));
        self.batch_bytes += text.len();
        if self.batch.len() == BATCH_SLICES || self.batch_bytes >= PIPE_BYTES {
            self.flush()
        } else {
            Ok(())
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        let mut rest = &mut self.batch[..];
        while !rest.is_empty() {
            let sent = if self.can_lend {
                lend(&self.file, rest)
            } else {
                rustix::io::writev(&self.file, rest)
            };
            match sent {
                Ok(bytes) => IoSlice::advance_slices(&mut rest, bytes),
                Err(Errno::INTR) => {}
                // Some sandboxes refuse the call. A real fault will show again in the plain write.
                Err(_) if self.can_lend => self.can_lend = false,
                Err(error) => return Err(error.into()),
            }
        }
        self.batch.clear();
        self.batch_bytes = 0;
        Ok(())
    }
}

#[allow(unsafe_code, reason = "measured in docs/performance.md")]
fn lend(pipe: &File, text: &[IoSlice<'static>]) -> rustix::io::Result<usize> {
    let slices: Vec<_> = text.iter().map(|slice| IoSliceRaw::from_slice(slice)).collect();
    let mode = rustix::fs::fcntl_getfl(pipe)? & rustix::fs::OFlags::RWMODE;
    if mode == rustix::fs::OFlags::RDONLY {
        return Err(Errno::BADF);
    }
    // SAFETY: the pipe is open for writing, so the kernel only reads the slices, and they are
    // immutable for the rest of the program.
    unsafe { pipe::vmsplice(pipe, &slices, SpliceFlags::empty()) }
}
