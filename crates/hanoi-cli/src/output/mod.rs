//! Results go to stdout, and everything else to stderr.

pub mod file;
pub mod guard;
#[cfg(target_os = "linux")]
mod pipe;
pub mod status;

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use anyhow::Result;
use hanoi::frontend::words::unstyled;
pub use hanoi::frontend::words::{BOLD, DIM, printable};
use hanoi::notation::Listing;

use crate::waiting::{Waiting, stdout};

const RED: Style = AnsiColor::Red.on_default().bold();

/// Prints styled text, without the styles where they are not wanted.
pub fn print(text: impl Display) -> Result<()> {
    stream(|out| write!(out, "{text}"))
}

/// Prints text byte for byte.
pub fn print_plain(text: impl AsRef<[u8]>) -> Result<()> {
    let mut out = stdout();
    out.write_all(text.as_ref()).and_then(|()| out.flush()).map_err(failure)
}

/// Like [`print`], for text of any length.
pub fn stream(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let buffer: Box<dyn Write> = Box::new(BufWriter::with_capacity(64 << 10, stdout()));
    let mut out: Box<dyn Write> = match colour(&io::stdout()) {
        ColorChoice::Never => Box::new(AutoStream::never(buffer)),
        choice => Box::new(BufWriter::new(Waiting(
            AutoStream::new(io::stdout().lock(), choice),
            io::stdout(),
        ))),
    };
    write(&mut out).and_then(|()| out.flush()).map_err(failure)
}

/// Like [`print_plain`], for text of any length.
pub fn stream_plain(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(64 << 10, stdout());
    write(&mut out).and_then(|()| out.flush()).map_err(failure)
}

pub fn print_listing(listing: &Listing) -> Result<()> {
    #[cfg(target_os = "linux")]
    if let Some(pipe) = pipe::Pipe::stdout() {
        return pipe.send(listing).map_err(failure);
    }
    let mut out = stdout();
    listing.write_to(&mut out).and_then(|()| out.flush()).map_err(failure)
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

/// For output that must not end the program if nobody reads it: the exit status or a file is still
/// to come.
pub fn unless_closed(printed: Result<()>) -> Result<()> {
    printed.or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })
}

/// A remark beside the result.
pub fn note(text: impl Display) {
    to_stderr(format_args!("{BOLD}note:{BOLD:#} {text}\n"));
}

/// Text for a person, as it is.
pub fn tell(text: &str) {
    to_stderr(text);
}

pub fn report(error: &anyhow::Error) {
    let lines: Vec<_> = format!("{error:#}").lines().map(printable).collect();
    to_stderr(format_args!("{RED}error:{RED:#} {}\n", lines.join("\n")));
}

fn to_stderr(text: impl Display) {
    let stderr = io::stderr();
    let (text, choice) = (text.to_string(), colour(&stderr));
    let text = if choice == ColorChoice::Never { unstyled(&text) } else { text };
    // There is nowhere left to report a failure.
    let _ = Waiting(AutoStream::always(stderr.lock()), stderr).write_all(text.as_bytes());
}

pub fn wants_colour() -> bool {
    std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

fn colour(stream: &impl IsTerminal) -> ColorChoice {
    if stream.is_terminal() && wants_colour() { ColorChoice::Always } else { ColorChoice::Never }
}

fn failure(error: io::Error) -> anyhow::Error {
    let context = match error.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
            "the disk is full, so the output is incomplete; free some space, or write elsewhere"
        }
        _ => "cannot write the output",
    };
    anyhow::Error::new(error).context(context)
}
