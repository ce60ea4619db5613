//! Runs one command within limits, and leaves nothing of it behind.

use std::io::{self, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::exit::{Exit, Status, Stop};
use super::limits::Limits;
use super::sandbox::Confined;
use super::{folder, system};

/// How often a program that prints nothing is checked for its exit and its time limit.
const TICK: Duration = Duration::from_millis(10);
/// The pause after a short read, so that output gathers. Reading each word at once would slow the program.
const GATHERING: Duration = Duration::from_micros(200);
/// How long the last output may take to arrive, once the program is gone.
const LAST_WORDS: Duration = Duration::from_secs(1);

/// Fails once the user wants the marking to stop.
pub type Interrupt = fn() -> io::Result<()>;

/// Gives `input` on stdin, and then closes that. Fails if the command cannot be started, or the user
/// interrupts.
pub fn run(
    mut command: Command,
    confine: impl FnOnce(&mut Command) -> io::Result<Option<Confined>>,
    input: &str,
    limits: Limits,
    interrupt: Interrupt,
) -> io::Result<Exit> {
    interrupt()?;
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    system::limit(&mut command, limits);
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessSession);
    #[cfg(windows)]
    command.wrap(process_wrap::std::JobObject);
    let mut confined = None;
    // Confinement is set up last, since the filter would turn the wrapper's `setsid` into a no-op.
    let start = |command: &mut Command| {
        confined = confine(command)?;
        let _starting = folder::starting_a_process();
        system::spawn(command)
    };
    let mut group = Group { leader: command.spawn_with(start)?, status: None };
    let supervision = confined.map(|confined| confined.supervise(group.leader.id())).transpose()?;

    // The input is far smaller than a pipe, and the program is free not to read it.
    let _ = group.leader.stdin().take().map(|mut stdin| stdin.write_all(input.as_bytes()));
    let (sender, chunks) = mpsc::sync_channel(16);
    forward(group.leader.stdout().take(), 0, sender.clone())?;
    forward(group.leader.stderr().take(), 1, sender)?;

    let (start, mut texts) = (Instant::now(), [Vec::new(), Vec::new()]);
    let is_flood = |texts: &[Vec<u8>; 2]| texts[0].len() + texts[1].len() > limits.output;
    let mut pause = Duration::from_micros(50);
    let is_late = loop {
        match chunks.recv_timeout(TICK) {
            Ok((stream, bytes)) => texts[stream].extend(bytes),
            Err(RecvTimeoutError::Timeout) => {}
            // With both streams closed, the end is usually a moment away.
            Err(RecvTimeoutError::Disconnected) => {
                thread::sleep(pause);
                pause = (2 * pause).min(TICK);
            }
        }
        interrupt()?;
        if is_flood(&texts) || system::has_exited(&mut *group.leader)? {
            break false;
        }
        if start.elapsed() > limits.time {
            break true;
        }
    };
    let touched = system::touched_bytes(group.leader.id());
    let status = group.end()?;
    let deadline = Instant::now() + LAST_WORDS;
    while !is_flood(&texts)
        && let Ok((stream, bytes)) =
            chunks.recv_timeout(deadline.saturating_duration_since(Instant::now()))
    {
        texts[stream].extend(bytes);
    }
    let stop = match () {
        _ if supervision.is_some_and(|has_overrun_disk| has_overrun_disk()) => Stop::TooMuchDisk,
        _ if is_flood(&texts) => Stop::TooMuchOutput,
        _ if is_late => Stop::TimedOut,
        _ => Stop::Exited(
            status
                .code()
                .map_or_else(|| Status::Signal(signal(status).unwrap_or("unknown")), Status::Code),
        ),
    };
    let [stdout, stderr] = texts.map(|bytes| encoding_rs::UTF_8.decode(&bytes).0.into_owned());
    Ok(Exit { stop, stdout, stderr, touched })
}

#[cfg(unix)]
fn signal(status: ExitStatus) -> Option<&'static str> {
    signal_hook::low_level::signal_name(std::os::unix::process::ExitStatusExt::signal(&status)?)
}

#[cfg(not(unix))]
fn signal(_: ExitStatus) -> Option<&'static str> {
    None
}

/// Sends on what a pipe gives, with the number of its `stream`.
fn forward(
    pipe: Option<impl Read + Send + 'static>,
    stream: usize,
    sender: SyncSender<(usize, Vec<u8>)>,
) -> io::Result<()> {
    let mut pipe = pipe.expect("the stream is piped");
    let relay = move || {
        let mut buffer = [0; 16 << 10];
        while let Ok(count @ 1..) = pipe.read(&mut buffer)
            && sender.send((stream, buffer[..count].to_vec())).is_ok()
        {
            if count < buffer.len() {
                thread::sleep(GATHERING);
            }
        }
    };
    thread::Builder::new().spawn(relay).map(drop)
}

/// A program with all that it starts, which ends when this is dropped.
struct Group {
    leader: Box<dyn ChildWrapper>,
    status: Option<ExitStatus>,
}

impl Group {
    fn end(&mut self) -> io::Result<ExitStatus> {
        if let Some(status) = self.status {
            return Ok(status);
        }
        // Killing fails only if the processes have already gone.
        let _ = self.leader.start_kill();
        let status = *self.status.insert(self.leader.wait()?);
        system::end_strays(self.leader.id());
        Ok(status)
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        let _ = self.end();
    }
}
