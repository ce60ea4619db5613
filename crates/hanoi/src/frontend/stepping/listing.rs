//! The code and the stack, as they are shown at a cursor.

use super::cursor::Program;
use super::recording::{Event, MAIN};
use super::{Called, Cursor, Roles, Stride};
use crate::lesson::execution::Place;
use crate::lesson::{Call, Language, Recursion};

/// A language, and how a learner runs a program in it.
#[derive(Debug, PartialEq, Eq)]
pub struct Dialect {
    pub language: Language,
    /// Its name in `explain --code` and in links.
    pub name: &'static str,
    pub title: &'static str,
    pub file: &'static str,
    pub command: &'static str,
}

#[rustfmt::skip]
pub static DIALECTS: [Dialect; 5] = [
    Dialect { language: Language::Python, name: "python", title: "Python", file: "hanoi.py", command: "python3 hanoi.py" },
    Dialect { language: Language::C, name: "c", title: "C", file: "hanoi.c", command: "cc hanoi.c && ./a.out" },
    Dialect { language: Language::Java, name: "java", title: "Java", file: "Hanoi.java", command: "java Hanoi.java" },
    Dialect { language: Language::JavaScript, name: "javascript", title: "JavaScript", file: "hanoi.js", command: "node hanoi.js" },
    Dialect { language: Language::Rust, name: "rust", title: "Rust", file: "hanoi.rs", command: "rustc hanoi.rs && ./hanoi" },
];

/// A line of the program. The lesson's has only the function, and then the main program's call.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct CodeLine {
    pub text: String,
    /// Which of the three steps it is, from 1.
    pub step: Option<usize>,
    pub is_running: bool,
    /// Why it is of interest, such as `a call waits here`.
    pub note: Option<&'static str>,
}

/// A call on the stack.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct OpenCall {
    pub called: Called,
    /// It is the call that broke its promise.
    pub is_broken: bool,
    /// Such as `waits at step 1`.
    pub doing: String,
}

impl Cursor {
    /// The pegs' roles in the running call, if there is a program. Only that call's disks are
    /// highlighted when stepping by line; by move all are, since the highlight would flicker.
    pub fn roles(&self) -> Option<Roles> {
        let (whole, running) = match self.program.as_ref()? {
            Program::Textbook(root) => {
                let running = self.run.as_ref().and_then(|run| run.stack.last());
                (Roles::from(*root), running.map(Roles::from))
            }
            Program::Recorded(playback) => {
                let call = self.stop().map_or(MAIN, |at| playback.recording.stops[at].call);
                let running =
                    playback.recording.chain(call).find_map(|call| playback.promise(call));
                (*playback.promises.iter().flatten().next()?, running)
            }
        };
        let running = running.unwrap_or(whole);
        Some(if self.stride() == Stride::Line {
            running
        } else {
            Roles { disks: whole.disks, ..running }
        })
    }

    /// The program's lines; none if there is no program. The `language` is for the textbook's.
    pub fn code(&self, language: Language) -> Vec<CodeLine> {
        // The lines, the numbers of the running line and its caller's, and whether the call has ended.
        let (lines, [running, awaited], has_ended) = match &self.program {
            None => return Vec::new(),
            Some(Program::Textbook(root)) => {
                let listing = Listing::new(&Recursion::TEXTBOOK, language, *root);
                let stack = self.run.iter().flat_map(|run| &run.stack).map(|call| call.place);
                let mut places = [Place::Main].into_iter().chain(stack).rev();
                let places = [places.next(), places.next()];
                let numbers = places.map(|place| place.map_or(0, |place| listing.number(place)));
                (listing.lines(), numbers, places[0] == Some(Place::End))
            }
            Some(Program::Recorded(playback)) => {
                let recording = &playback.recording;
                let waiting = |call: usize| recording.calls[call].caller_line;
                let stop = self.stop().map(|at| &recording.stops[at]);
                let numbers =
                    stop.map_or([waiting(MAIN), 0], |stop| [stop.line, waiting(stop.call)]);
                let has_ended = stop.is_some_and(|stop| {
                    matches!(stop.event, Event::Return(_))
                        && !["return", "yield"]
                            .iter()
                            .any(|word| recording.text(stop.line).starts_with(word))
                });
                (recording.source.clone(), numbers, has_ended)
            }
        };
        let line = |((text, step), number)| CodeLine {
            text,
            step,
            is_running: running == number,
            note: match running == number {
                true => has_ended.then_some("done: this call returns"),
                false => (awaited == number).then_some("a call waits here"),
            },
        };
        lines.into_iter().zip(1..).map(line).collect()
    }

    /// The calls that have not returned, outermost first.
    pub fn stack(&self) -> Vec<OpenCall> {
        let Some((playback, at)) = self.playback().zip(self.stop()) else {
            return self.textbook_stack();
        };
        let (recording, stop) = (&playback.recording, &playback.recording.stops[at]);
        let place = |line: usize| match recording.source.get(line.wrapping_sub(1)) {
            Some((_, Some(step))) => format!("step {step}"),
            _ => format!("line {line}"),
        };
        let mut doing = match stop.event {
            Event::Begin => "begins".into(),
            Event::Return(_) => "returns".into(),
            _ => format!("at {}", place(stop.line)),
        };
        let open = recording.chain(stop.call).map(|index| {
            let call = &recording.calls[index];
            let doing =
                std::mem::replace(&mut doing, format!("waits at {}", place(call.caller_line)));
            OpenCall { called: call.called.clone(), is_broken: playback.has_broken(index), doing }
        });
        let mut stack: Vec<_> = open.collect();
        stack.reverse();
        stack
    }

    fn textbook_stack(&self) -> Vec<OpenCall> {
        let stack = self.run.as_ref().map_or(&[][..], |run| &run.stack);
        let shown = stack.iter().enumerate().map(|(depth, call)| {
            let doing = match (step_of(call.place), call.place) {
                (Some(step), _) if depth + 1 < stack.len() => format!("waits at step {step}"),
                (Some(step), _) => format!("at step {step}"),
                (_, Place::Header) => "begins".into(),
                (_, Place::Test(_)) => "tests n".into(),
                _ => "returns".into(),
            };
            let called = Called::of_lesson(call.disks, call.pegs, self.names());
            OpenCall { called, is_broken: false, doing }
        });
        shown.collect()
    }

    /// What a learner's program has printed so far, with what was typed.
    pub fn output(&self) -> Option<&str> {
        let recording = &self.playback()?.recording;
        Some(&recording.screen[..self.stop().map_or(0, |at| recording.stops[at].screen)])
    }
}

/// The lines of one of the lesson's own programs.
pub(crate) struct Listing(Vec<(Place, String)>);

impl Listing {
    pub fn new(recursion: &Recursion, language: Language, root: Call) -> Self {
        Self(recursion.function(language, root))
    }

    /// A place's line number, from 1. Python has no closing brace, so `End` is its last statement.
    pub fn number(&self, place: Place) -> usize {
        self.0.iter().position(|line| line.0 == place).map_or(self.0.len() - 1, |index| index + 1)
    }

    /// Each line's text, and which of the three steps it is, if any.
    pub fn lines(&self) -> Vec<(String, Option<usize>)> {
        self.0.iter().map(|(place, text)| (text.clone(), step_of(*place))).collect()
    }
}

fn step_of(place: Place) -> Option<usize> {
    match place {
        Place::Statement(index) => Some(index + 1),
        _ => None,
    }
}
