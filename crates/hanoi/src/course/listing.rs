//! The code and the stack, as they are shown at a cursor.

use super::{Cursor, Stride};
use crate::Peg;
use crate::lesson::execution::Place;
use crate::lesson::recursion::Role;
use crate::lesson::{Call, Language};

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

/// A line of the function, or the main program's call, which comes last.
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
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OpenCall {
    /// Its `n`, which a wrong program may take below zero.
    pub disks: i32,
    /// Its source, spare and target.
    pub pegs: [Peg; 3],
    /// Such as `waits at step 1`.
    pub doing: String,
}

/// What one call has to do with the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Roles {
    /// Its source, spare and target.
    pub pegs: [Peg; 3],
    /// How many of the smallest disks stand out.
    pub disks: usize,
}

impl Roles {
    /// The names of a peg's roles. A wrong call may give it none, or several.
    pub fn of(&self, peg: Peg) -> Vec<&'static str> {
        let roles = Role::ALL.into_iter().filter(|&role| self.pegs[role as usize] == peg);
        roles.map(Role::name).collect()
    }
}

impl From<Call> for Roles {
    fn from(call: Call) -> Self {
        Self { pegs: [call.source, call.spare, call.target], disks: call.disks }
    }
}

impl Cursor {
    /// Those of the running call, if there is a program. Its own disks stand out only line by line,
    /// since from move to move they would flicker.
    pub fn roles(&self) -> Option<Roles> {
        let whole = Roles::from(self.program.as_ref()?.root);
        let Some(call) = self.run.as_ref().and_then(|run| run.stack.last()) else {
            return Some(whole);
        };
        let disks =
            if self.stride() == Stride::Line { call.disks.max(0) as usize } else { whole.disks };
        Some(Roles { pegs: call.pegs, disks })
    }

    /// The program's lines; none if there is no program.
    pub fn code(&self, language: Language) -> Vec<CodeLine> {
        let Some(program) = &self.program else { return Vec::new() };
        let lines = program.recursion.function(language, program.root);
        let stack = self.run.iter().flat_map(|run| &run.stack).map(|call| call.place);
        let mut places = [Place::Main].into_iter().chain(stack).rev().map(|place| {
            // Python has no brace to end a function, so a call returns from its last statement.
            lines.iter().position(|line| line.0 == place).unwrap_or(lines.len() - 2)
        });
        let has_ended = self
            .run
            .as_ref()
            .and_then(|run| run.stack.last())
            .is_some_and(|call| call.place == Place::End);
        let (running, awaited) = (places.next(), places.next());
        let line = |(index, (place, text)): (usize, &(Place, String))| CodeLine {
            text: text.clone(),
            step: step_of(*place),
            is_running: running == Some(index),
            note: match (running == Some(index), awaited == Some(index)) {
                (true, _) => has_ended.then_some("done: this call returns"),
                (false, is_awaited) => is_awaited.then_some("a call waits here"),
            },
        };
        lines.iter().enumerate().map(line).collect()
    }

    /// The calls that have not returned, outermost first.
    pub fn stack(&self) -> Vec<OpenCall> {
        let stack = self.run.as_ref().map_or(&[][..], |run| &run.stack);
        let shown = stack.iter().enumerate().map(|(depth, call)| {
            let doing = match (step_of(call.place), call.place) {
                (Some(step), _) if depth + 1 < stack.len() => format!("waits at step {step}"),
                (Some(step), _) => format!("at step {step}"),
                (_, Place::Header) => "begins".into(),
                (_, Place::Test(_)) => "tests n".into(),
                (_, Place::BasePrint(_)) => "base case".into(),
                _ => "returns".into(),
            };
            OpenCall { disks: call.disks, pegs: call.pegs, doing }
        });
        shown.collect()
    }
}

fn step_of(place: Place) -> Option<usize> {
    match place {
        Place::Statement(index) => Some(index + 1),
        _ => None,
    }
}
