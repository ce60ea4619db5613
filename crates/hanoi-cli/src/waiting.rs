//! A parent process, such as Node.js, may hand over a pipe or a terminal that is non-blocking. That
//! setting is shared with the parent, so it is left alone, and reads and writes wait by themselves.

use std::io::{self, BufRead, Read, Write};

#[cfg(unix)]
use rustix::event::{PollFd, PollFlags, poll};

/// A reader or a writer, and the stream beneath it.
pub struct Waiting<T, S>(pub T, pub S);

pub fn stdin() -> impl BufRead {
    Waiting(io::stdin().lock(), io::stdin())
}

pub fn stdout() -> impl Write {
    Waiting(io::stdout().lock(), io::stdout())
}

pub trait Stream {
    /// Returns when there is room to write, or else something to read.
    fn wait(&self, _to_write: bool) {
        std::thread::yield_now();
    }
}

#[cfg(not(unix))]
impl<S> Stream for S {}

#[cfg(unix)]
impl<S: std::os::fd::AsFd> Stream for S {
    fn wait(&self, to_write: bool) {
        let event = if to_write { PollFlags::OUT } else { PollFlags::IN };
        // An error here can be ignored, since the next attempt reports it.
        _ = poll(&mut [PollFd::new(self, event)], None);
    }
}

impl<T, S: Stream> Waiting<T, S> {
    fn retry<R>(
        &mut self,
        to_write: bool,
        mut attempt: impl FnMut(&mut T) -> io::Result<R>,
    ) -> io::Result<R> {
        loop {
            match attempt(&mut self.0) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => self.1.wait(to_write),
                result => return result,
            }
        }
    }
}

impl<T: Write, S: Stream> Write for Waiting<T, S> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.retry(true, |writer| writer.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.retry(true, T::flush)
    }
}

impl<T: Read, S: Stream> Read for Waiting<T, S> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.retry(false, |reader| reader.read(buffer))
    }
}

impl<T: BufRead, S: Stream> BufRead for Waiting<T, S> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        // Asking again at the end of the input would make a terminal wait for a second end.
        match self.retry(false, |reader| reader.fill_buf().map(<[u8]>::is_empty))? {
            true => Ok(&[]),
            false => self.0.fill_buf(),
        }
    }

    fn consume(&mut self, bytes: usize) {
        self.0.consume(bytes);
    }
}
