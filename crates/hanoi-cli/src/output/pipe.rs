//! Fills a Linux pipe by lending it pages with `vmsplice`, which spares one of the two copies.
//!
//! The reader takes the bytes later, perhaps after this program has ended, so lent text must never
//! change. Text that recurs is leaked. Other text is put in a mapping that is written only once:
//! when that is unmapped, the pipe keeps its pages.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, IoSlice, Write};
use std::os::fd::AsFd;
use std::sync::Arc;

use hanoi::notation::Listing;
use memmap2::{Advice, MmapMut};
use rustix::io::Errno;
use rustix::pipe::{self, IoSliceRaw, SpliceFlags};

use crate::waiting::{Stream, Waiting};

/// The size that the pipe is enlarged to: the most that Linux grants by default.
const PIPE_BYTES: usize = 1 << 20;
/// The most slices in one `vmsplice`, well under its limit of 1,024.
const BATCH_SLICES: usize = 256;
/// Room for a few huge pages, which are far cheaper to get than the small ones that `write` takes.
const MAPPING_BYTES: usize = 4 << 20;

pub struct Pipe {
    end: End,
    leaked: HashMap<*const u8, &'static [u8]>,
    batch: Vec<IoSlice<'static>>,
    batch_bytes: usize,
    /// The current mapping, and how many of its bytes are used.
    mapping: Option<(MmapMut, usize)>,
}

struct End {
    file: File,
    can_lend: bool,
}

impl Pipe {
    /// Stdout, if it is a pipe.
    pub fn stdout() -> Option<Self> {
        let file = File::from(io::stdout().as_fd().try_clone_to_owned().ok()?);
        pipe::fcntl_getpipe_size(&file).ok()?;
        let end = End { file, can_lend: std::env::var_os("HANOI_NO_VMSPLICE").is_none() };
        Some(Self { end, leaked: HashMap::new(), batch: Vec::new(), batch_bytes: 0, mapping: None })
    }

    pub fn send(mut self, listing: &Listing) -> io::Result<()> {
        if listing.estimated_bytes() > PIPE_BYTES.into() {
            // A failure does not matter: a smaller pipe is only slower.
            let _ = pipe::fcntl_setpipe_size(&self.end.file, PIPE_BYTES);
        }
        let mut fresh_bytes = 0usize;
        listing.for_each_chunk(|chunk| match chunk.shared() {
            Some(text) => self.queue(text),
            None => {
                self.flush()?;
                fresh_bytes = fresh_bytes.saturating_add(chunk.bytes().len());
                self.send_fresh(chunk.bytes(), fresh_bytes > MAPPING_BYTES)
            }
        })?;
        self.flush()
    }

    fn send_fresh(&mut self, text: &[u8], is_one_of_many: bool) -> io::Result<()> {
        self.mapping.take_if(|(mapping, used)| mapping.len() - *used < text.len());
        if self.mapping.is_none() && is_one_of_many && self.end.can_lend {
            let mapping = MmapMut::map_anon(MAPPING_BYTES.max(text.len())).ok();
            self.mapping =
                mapping.filter(|new| new.advise(Advice::HugePage).is_ok()).map(|new| (new, 0));
        }
        let Some((mapping, used)) = &mut self.mapping else {
            return Waiting(&self.end.file, &self.end.file).write_all(text);
        };
        let copy = &mut mapping[*used..][..text.len()];
        copy.copy_from_slice(text);
        *used += text.len();
        self.end.send_lasting(&mut [IoSlice::new(copy)])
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
        self.end.send_lasting(&mut self.batch)?;
        self.batch.clear();
        self.batch_bytes = 0;
        Ok(())
    }
}

impl End {
    /// Sends text whose memory is never written again.
    fn send_lasting(&mut self, mut rest: &mut [IoSlice]) -> io::Result<()> {
        while !rest.is_empty() {
            let sent = if self.can_lend {
                lend(&self.file, rest)
            } else {
                rustix::io::writev(&self.file, rest)
            };
            match sent {
                Ok(bytes) => IoSlice::advance_slices(&mut rest, bytes),
                Err(Errno::INTR) => {}
                Err(Errno::AGAIN) => self.file.wait(true),
                // Some sandboxes refuse the call. A real fault will show again in the plain write.
                Err(_) if self.can_lend => self.can_lend = false,
                Err(error) => return Err(error.into()),
            }
        }
        Ok(())
    }
}

#[allow(unsafe_code, reason = "measured in docs/performance.md")]
fn lend(pipe: &File, text: &[IoSlice]) -> rustix::io::Result<usize> {
    let slices: Vec<_> = text.iter().map(|slice| IoSliceRaw::from_slice(slice)).collect();
    let mode = rustix::fs::fcntl_getfl(pipe)? & rustix::fs::OFlags::RWMODE;
    if mode == rustix::fs::OFlags::RDONLY {
        return Err(Errno::BADF);
    }
    // SAFETY: the pipe is open for writing, so the kernel only reads the slices, and their memory
    // is never written again.
    unsafe { pipe::vmsplice(pipe, &slices, SpliceFlags::empty()) }
}
