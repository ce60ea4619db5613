//! One run of a learner's program, line by line.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::called::{Argument, Called, DISKS};
use crate::check::{self, Report};
use crate::lesson::anatomy::Anatomy;
use crate::lesson::recursion::Role;
use crate::words::{printable, unstyled};

/// What begins each line that the recorder adds to a program's output. `recorder.py` has their form.
const RECORD: char = '\x1f';
/// The index of the main program in `Recording::calls`.
pub(crate) const MAIN: usize = 0;

#[derive(Clone, Debug, Default)]
pub struct Recording {
    /// Each line of the source, and which of the lesson's three steps it is.
    pub(crate) source: Vec<(String, Option<usize>)>,
    /// In the order in which they began.
    pub(crate) calls: Vec<Activation>,
    pub(crate) stops: Vec<Stop>,
    /// Its standard output.
    pub printed: String,
    /// The same as a terminal has it, with what was typed.
    pub(crate) screen: String,
    /// The recorder stopped the program because it ran too long.
    pub is_full: bool,
}

/// One call.
#[derive(Clone, Debug)]
pub(crate) struct Activation {
    pub called: Called,
    pub caller: usize,
    /// The line at which its caller waits.
    pub caller_line: usize,
    /// Its first stop, and the last so far.
    pub stops: RangeInclusive<usize>,
}

/// A point at which stepping pauses: a line that has just run, or that is making a call.
#[derive(Clone, Debug)]
pub(crate) struct Stop {
    pub call: usize,
    /// The line's number in the source, from 1.
    pub line: usize,
    pub event: Event,
    /// The lengths of `printed` and `screen` by now.
    pub printed: usize,
    pub screen: usize,
    /// How many moves have been made by now, an illegal one included. No stop makes more than one.
    pub made: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Begin,
    Line,
    Read(String),
    /// With the value that it returns or yields, if any.
    Return(String),
}

impl Recording {
    /// Before the first stop, the main program is at `line`, or nowhere if that is 0.
    pub(crate) fn new(source: Vec<(String, Option<usize>)>, line: usize) -> Self {
        let called = Called { name: "the program".into(), ..Called::default() };
        let main = Activation { called, caller: MAIN, caller_line: line, stops: 0..=usize::MAX };
        Self { source, calls: vec![main], ..Self::default() }
    }

    /// Reads what a program has printed under the recorder. The program may have forged any of it,
    /// so a record that makes no sense is passed over.
    pub fn parse(source: &str, output: &str, anatomy: Option<&Anatomy>) -> Self {
        let lines = source.lines().map(|line| (printable(&line.replace('\t', "    ")), None));
        let (mut recording, mut parts) = (Self::new(lines.collect(), 0), output.split(RECORD));
        let roles = anatomy.map(roles).unwrap_or_default();
        recording.print(parts.next().unwrap_or_default());
        for (record, text) in parts.filter_map(|part| part.split_once('\n')) {
            let fields: Vec<_> = record.trim_end_matches('\r').split('\t').map(printable).collect();
            recording.take(&fields.iter().map(String::as_str).collect::<Vec<_>>(), &roles);
            recording.print(text);
        }
        recording
    }

    fn take(&mut self, fields: &[&str], roles: &Roles) -> Option<()> {
        let number = |at: usize, most| fields.get(at)?.parse().ok().filter(|&own| own <= most);
        let (call, line) = (number(1, self.calls.len() - 1), number(2, self.source.len()));
        match *fields {
            ["call", _, _, name, ref parameters @ ..] => {
                let argument = |&[own, value, identity]: &[&str; 3]| Argument {
                    name: own.into(),
                    value: value.into(),
                    role: roles.get(&(name, own)).copied(),
                    identity: identity.into(),
                };
                let arguments = parameters.as_chunks().0.iter().map(argument).collect();
                self.begin(Called { name: name.into(), arguments }, line?);
            }
            ["line", ..] => self.stop(call?, line?, Event::Line),
            ["return", _, _, value] => self.stop(call?, line?, Event::Return(value.into())),
            ["typed", text] => {
                self.screen += &format!("{text}\n");
                let stop = self.stops.last_mut()?;
                (stop.event, stop.screen) = (Event::Read(text.into()), self.screen.len());
            }
            ["full"] => self.is_full = true,
            _ => {}
        }
        Some(())
    }

    /// The call that has control after the last stop, and its line.
    pub(crate) fn running(&self) -> (usize, usize) {
        let back = |call: usize| (self.calls[call].caller, self.calls[call].caller_line);
        match self.stops.last() {
            None => back(MAIN),
            Some(&Stop { call, event: Event::Return(_), .. }) => back(call),
            Some(stop) => (stop.call, stop.line),
        }
    }

    pub(crate) fn begin(&mut self, called: Called, line: usize) {
        let ((caller, caller_line), at) = (self.running(), self.stops.len());
        self.calls.push(Activation { called, caller, caller_line, stops: at..=at });
        self.stop(self.calls.len() - 1, line, Event::Begin);
    }

    pub(crate) fn stop(&mut self, call: usize, line: usize, event: Event) {
        let is_plain_return = self.text(line).starts_with("return");
        let screen = self.screen.len();
        let is_silent = self.stops.iter().nth_back(1).is_some_and(|stop| stop.screen == screen);
        // Python stops twice at a `return`: before it, and as the call ends.
        self.stops.pop_if(|last| {
            let is_same = (last.call, last.line, &last.event) == (call, line, &Event::Line);
            is_same && is_silent && is_plain_return && matches!(event, Event::Return(_))
        });
        self.stops.push(Stop { call, line, event, printed: self.printed.len(), screen, made: 0 });
    }

    pub(crate) fn print(&mut self, text: &str) {
        if text.is_empty() {
            return;
        }
        // As in `print(solve(3))`, it is the caller that prints after a return.
        if self.stops.last().is_some_and(|last| matches!(last.event, Event::Return(_))) {
            let (call, line) = self.running();
            self.stop(call, line, Event::Line);
        }
        self.printed += text;
        self.screen += &unstyled(text);
        if let Some(last) = self.stops.last_mut() {
            (last.printed, last.screen) = (self.printed.len(), self.screen.len());
        }
    }

    /// A line of the source, without its indentation.
    pub(crate) fn text(&self, line: usize) -> &str {
        self.source.get(line.wrapping_sub(1)).map_or("", |(text, _)| text.trim())
    }

    /// A call, and those that wait for it, innermost first.
    pub(crate) fn chain(&self, call: usize) -> impl Iterator<Item = usize> {
        let outward = std::iter::successors(Some(call), |&call| Some(self.calls[call].caller));
        outward.take_while(|&call| call != MAIN)
    }

    /// The first call of the function that solves the puzzle.
    pub(crate) fn first_call(&self) -> Option<&Called> {
        self.calls.iter().map(|call| &call.called).find(|call| call.size().is_some())
    }

    /// The number of disks passed to the first call of the function that solves the puzzle.
    pub fn size(&self) -> Option<i32> {
        self.first_call()?.size()
    }

    /// The line of the loop beginning with `word` that ran most often in the second half of the run.
    pub fn busiest_loop(&self, word: &str) -> Option<usize> {
        let recent = &self.stops[self.stops.len() / 2..];
        let rounds = |&line: &usize| recent.iter().filter(|stop| stop.line == line).count();
        let loops = (1..=self.source.len()).filter(|&line| self.text(line).starts_with(word));
        loops.filter(|line| rounds(line) > 1).max_by_key(rounds)
    }

    /// Assigns each move to the stop that prints it. The `report` covers `printed` from byte `start` on.
    pub(crate) fn place_moves(&mut self, report: &Report, start: usize) {
        let lines = self.printed[start..].split_inclusive('\n').scan(start, |end, line| {
            *end += line.len();
            Some(*end - line.len()..*end)
        });
        let (lines, mut ends, mut done) = (lines.collect::<Vec<_>>(), Vec::new(), start);
        for span in report.spans.iter().flatten() {
            let is_played = matches!(span.role, check::Role::Move | check::Role::Board);
            let Some((_, number)) = span.place.filter(|_| is_played) else {
                continue;
            };
            let Some(line) = lines.get(span.line as usize - 1) else { break };
            let from = done.clamp(line.start, line.end);
            let found = self.printed[from..line.end].find(&span.text);
            done = found.map_or(line.end, |at| from + at + span.text.len());
            ends.resize(number as usize, done);
        }
        let count = report.illegal.as_ref().map_or(report.moves, |illegal| illegal.number);
        ends.resize(count as usize, self.printed.len());

        // A line that prints several moves is stopped at for each.
        let mut made = 0;
        for stop in std::mem::take(&mut self.stops) {
            let all = ends.partition_point(|&end| end <= stop.printed).max(made);
            let each = (made + 1).min(all)..=all;
            self.stops.extend(each.map(|made| Stop { made, ..stop.clone() }));
            made = all;
        }
    }

    /// Keeps the first `length` stops and their calls, and recomputes each call's range of stops.
    pub(crate) fn cut(&mut self, length: usize) {
        self.stops.truncate(length);
        self.calls.truncate(self.stops.iter().map(|stop| stop.call + 1).max().unwrap_or(1));
        for (at, stop) in self.stops.iter().enumerate().filter(|(_, stop)| stop.call != MAIN) {
            let own = &mut self.calls[stop.call].stops;
            *own = if stop.event == Event::Begin { at } else { *own.start() }..=at;
        }
        // A call that never returns is open to the end.
        for call in &mut self.calls[1..] {
            let last = self.stops.get(*call.stops.end());
            if last.is_none_or(|last| !matches!(last.event, Event::Return(_))) {
                call.stops = *call.stops.start()..=usize::MAX;
            }
        }
    }

    /// The moves that have been made when a call begins, and when it ends.
    pub(crate) fn moves_of(&self, call: usize) -> [usize; 2] {
        let (stops, all) = (&self.calls[call].stops, self.stops.last().map_or(0, |last| last.made));
        [stops.start(), stops.end()].map(|&at| self.stops.get(at).map_or(all, |stop| stop.made))
    }
}

/// What each parameter stands for, by its function's name and its own.
type Roles<'a> = HashMap<(&'a str, &'a str), &'static str>;

fn roles(solver: &Anatomy) -> Roles<'_> {
    let cast = solver.roles().filter(|_| !solver.has_unclear_roles()).unwrap_or_default();
    let pegs = cast.into_iter().zip(Role::ALL);
    let pegs = pegs.filter_map(|(index, role)| Some((&solver.parameters[index?], role.name())));
    let all = pegs.chain([(&solver.size, DISKS)]);
    all.map(|(parameter, role)| ((&solver.name[..], &parameter[..]), role)).collect()
}
