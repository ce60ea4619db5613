//! A sentence for each line that runs. Each fits two rows of a terminal, unless names are long.

use super::cursor::Program;
use super::playback::Playback;
use super::recording::{Event, MAIN};
use super::{Called, Cursor, Roles, Stride};
use crate::lesson::Call;
use crate::lesson::execution::{Execution, Open, Place};
use crate::lesson::recursion::Role;
use crate::notation::Names;
use crate::words::{counted, shortened};

/// The most characters of a program's output that a sentence quotes.
const QUOTED_CHARACTERS: usize = 60;

impl Cursor {
    /// What has just happened.
    pub fn sentence(&self) -> String {
        let skipped = self
            .skipped
            .map(|call| format!("Stepped over the call that moves {}.", call.phrase(self.names())));
        let last = skipped.or_else(|| {
            self.last_move().map(|step| format!("Moved {}.", self.names().phrase(step)))
        });
        match (&self.program, self.stride()) {
            _ if self.is_refused() => self.ending().into(),
            (Some(_), Stride::Line) if self.is_at_end() => self.ending().into(),
            (Some(Program::Textbook(root)), Stride::Line) => {
                of_textbook(*root, self.run.as_ref(), self.names())
            }
            (Some(Program::Recorded(playback)), Stride::Line) => {
                of_recording(playback, self.stop(), self)
            }
            _ if self.is_at_end() => {
                last.into_iter().chain([self.ending().into()]).collect::<Vec<_>>().join(" ")
            }
            _ => last.unwrap_or_else(|| "The start.".into()),
        }
    }
}

/// What the textbook's line that `run` is at has done; without a run, what the main program will.
fn of_textbook(root: Call, run: Option<&Execution>, names: &Names) -> String {
    let Some((run, (call, outer))) = run.and_then(|run| Some((run, run.stack.split_last()?)))
    else {
        return format!(
            "The program starts at its last line, with a call to move {}.",
            root.phrase(names)
        );
    };
    let signature = |call: &Open| Called::of_lesson(call.disks, call.pegs, names);
    let (n, own, job) = (call.disks, signature(call), Roles::from(call));
    let caller = outer.last().map_or("the program".into(), |call| signature(call).to_string());
    match (call.place, run.callee()) {
        _ if run.printed().is_some() => format!(
            "Back in {own}, step 1 is done, so disk {n} is free. Step 2 prints its move. Moved {}.",
            names.phrase(job.call().own_move())
        ),
        (Place::Header, _) => beginning(&own, Some(job), names),
        (Place::Test(_), _) if n == 0 => "n is 0, so this is the base case.".into(),
        (Place::Test(_), _) => {
            format!("n is {n}, so there are disks to move. The call goes on to its three steps.")
        }
        (Place::Statement(0), Some(callee)) if n == 1 => format!(
            "Nothing lies on disk 1, but step 1 still makes its call: {}, for no disks.",
            signature(&callee)
        ),
        (Place::Statement(0), Some(callee)) => format!(
            "Step 1 has to move {}, out of the way. It calls {} to do that, and waits.",
            Roles::from(&callee).call().phrase(names),
            signature(&callee)
        ),
        (Place::Statement(_), _) if n == 1 => {
            "Disk 1 has no block to bring back, so the call in step 3 is for no disks too.".into()
        }
        (Place::Statement(_), Some(callee)) => format!(
            "Step 3 has to move {}, onto disk {n}. It calls {} to do that, and waits.",
            Roles::from(&callee).call().phrase(names),
            signature(&callee)
        ),
        _ => returning(&own, Some(job), &caller, names),
    }
}

/// Describes stop `at` of a learner's program. The `cursor` must be at that stop.
fn of_recording(playback: &Playback, at: Option<usize>, cursor: &Cursor) -> String {
    let Some(at) = at else { return "The program is about to start.".into() };
    let (recording, names) = (&playback.recording, cursor.names());
    let (stop, next) = (&recording.stops[at], recording.stops.get(at + 1));
    let (call, job) = (&recording.calls[stop.call], playback.promise(stop.call));
    let (own, text) = (&call.called, recording.text(stop.line));
    let title = |call: usize| match call {
        MAIN => "the program".into(),
        _ => recording.calls[call].called.to_string(),
    };
    let before = at.checked_sub(1).map(|before| &recording.stops[before]);
    let (screen, made) = before.map_or((0, 0), |before| (before.screen, before.made));
    let printed =
        recording.screen[screen..stop.screen].lines().find(|line| !line.trim().is_empty());
    match (&stop.event, printed, cursor.last_move().filter(|_| stop.made > made)) {
        (.., Some(step)) => format!("Moved {}.", names.phrase(step)),
        (Event::Begin, ..) => beginning(own, job, names),
        (Event::Read(typed), ..) => format!("This line asks for input, and gets “{typed}”."),
        (Event::Return(value), ..) if at < *call.stops.end() => {
            format!("{own} yields {value}, and waits until it is asked for more.")
        }
        (Event::Return(value), ..) if !value.is_empty() => {
            format!("{own} returns {value}. Now {} can go on.", title(call.caller))
        }
        (Event::Return(_), ..) => {
            let kept = job.filter(|job| job.stray(cursor.position(), Role::Target).is_none());
            returning(own, kept, &title(call.caller), names)
        }
        (_, Some(line), _) => {
            format!("This line prints “{}”.", shortened(line.trim(), QUOTED_CHARACTERS))
        }
        _ if let Some(callee) = next.filter(|next| next.event == Event::Begin) => {
            format!("This line calls {}, and waits for it to return.", title(callee.call))
        }
        _ if text.starts_with("def ") => {
            "This line defines a function. The lines in it run only when it is called.".into()
        }
        _ if let Some(holds) = next.and_then(|next| playback.test_holds(stop.line, next.line)) => {
            format!("In {}, this test is {holds}.", title(stop.call))
        }
        _ => format!("Line {} runs, in {}.", stop.line, title(stop.call)),
    }
}

impl Playback {
    /// Whether the test of an `if` or a `while` is true, as the `next` line that runs shows.
    fn test_holds(&self, line: usize, next: usize) -> Option<bool> {
        let (source, text) = (&self.recording.source, self.recording.text(line));
        let is_test = ["if ", "elif ", "while "].iter().any(|word| text.starts_with(word));
        let opens_block = text.split('#').next()?.trim_end().ends_with([':', '{']);
        let indentation = |(text, _): &(String, _)| text.find(|c| c != ' ' && c != '#');
        let own = indentation(source.get(line.checked_sub(1)?)?)?;
        let is_inside = |line: &&(String, _)| {
            indentation(line).is_none_or(|depth| depth > own)
                || line.0.trim_start().starts_with('#')
        };
        let block = line + 1..=line + source[line..].iter().take_while(is_inside).count();
        (is_test && opens_block).then(|| block.contains(&next))
    }
}

fn beginning(own: &Called, job: Option<Roles>, names: &Names) -> String {
    match job.map(Roles::call) {
        None if own.size().is_some_and(|size| size < 0) => {
            format!("{own} begins, with fewer than no disks.")
        }
        None => format!("{own} begins."),
        Some(job) if job.disks == 0 => format!("{own} begins. It has no disks to move."),
        Some(job) => format!(
            "{own} begins. Its job is to move {}, using {}.",
            job.phrase(names),
            names.of(job.spare)
        ),
    }
}

/// The sentence for a call that returns. `done` is its job, if the board shows that job done.
fn returning(own: &Called, done: Option<Roles>, caller: &str, names: &Names) -> String {
    match done.map(Roles::call).filter(|job| job.disks > 0) {
        Some(job) => format!(
            "{own} has done its job, and put {} on {}. It returns, and {caller} can go on.",
            counted(job.disks, "disk"),
            names.of(job.target)
        ),
        None => format!("{own} returns: it is finished. Now {caller} can go on."),
    }
}
