//! A solution, a learner's program or a pasted list, to be stepped through. It lives in a worker.

use hanoi::frontend::chapters::{Advice, Trial};
use hanoi::frontend::stepping::{Cursor, Step, Stride};
use hanoi::frontend::words::{grouped, parse_moves};
use hanoi_mark::study::page::{Bench, Progress};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::link::{self, ParsedLink};
use crate::moment::Moment;
use crate::python::{Errand, MOST_CHARACTERS, Ran, Stage, Syntax};
use crate::report::{self, CheckOptions, Checked};
use crate::{Sent, budget, reason, send};

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Solved {
    is_proven: bool,
    /// Whether the link's place lies beyond the solution's end.
    is_past_the_end: bool,
}

#[derive(Serialize, Tsify)]
pub struct Marks {
    /// The number of disks in the run that is shown.
    disks: String,
    headline: String,
    /// None for a program that has passed.
    mend: Option<Mend>,
}

#[derive(Serialize, Tsify)]
pub struct Mend {
    finding: String,
    hint: String,
    /// The `at` of the blank to change.
    blank: Option<usize>,
}

/// How to move the cursor. `place`, `move` and `stride` take a value.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Start,
    Back,
    Forward,
    Over,
    End,
    Place,
    Move,
    Stride,
    Stay,
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Study {
    cursor: Option<Cursor>,
    /// The last that was found, since new names for the pegs need no new search.
    solution: Option<hanoi::Solution>,
    /// The learner's Python, with its runs so far.
    bench: Option<Bench>,
}

#[wasm_bindgen]
impl Study {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Goes to the link's place in its puzzle's solution.
    pub fn solve(&mut self, fragment: &str) -> Sent<Solved> {
        let ParsedLink { puzzle, names, step, line, .. } = ParsedLink::parse(fragment)?;
        let solution = match self.solution.take().filter(|known| *known.puzzle() == puzzle) {
            Some(known) => known,
            None => puzzle.solve_within(&budget()).map_err(reason)?,
        };
        let mut cursor = Cursor::new(self.solution.insert(solution).clone(), names);
        let line = line.filter(|_| cursor.has_program());
        cursor.set_stride(if line.is_some() { Stride::Line } else { Stride::Move });
        let place = line.unwrap_or(step);
        let (is_proven, is_past_the_end) = (cursor.moves().is_proven(), place > *cursor.length());
        self.cursor.insert(cursor).go_to(place);
        send(Solved { is_proven, is_past_the_end })
    }

    /// Marks the link's program, and goes to the link's line in its run.
    pub fn attempt(&mut self, fragment: &str) -> Sent<Marks> {
        let ParsedLink { puzzle, exercise, line, dialect, .. } = ParsedLink::parse(fragment)?;
        let Trial { has_passed, headline, mut cursor } =
            Trial::new(exercise.recursion()?, dialect.language, puzzle.disks())
                .ok_or("it cannot be run")?;
        cursor.go_to(line.unwrap_or_default());
        let disks = self.cursor.insert(cursor).position().disks().to_string();
        let mend = |Advice { finding, hint, blank, .. }| Mend { finding, hint, blank };
        send(Marks { disks, headline, mend: exercise.advice().filter(|_| !has_passed).map(mend) })
    }

    /// Takes a Python program, of which nothing has run yet.
    pub fn load(&mut self, source: &str, syntax: Ts<Syntax>) -> Result<(), String> {
        if source.chars().count() > MOST_CHARACTERS {
            return Err(format!(
                "this page runs programs of up to {} characters",
                grouped(MOST_CHARACTERS)
            ));
        }
        self.bench = Some(Bench::new(source, syntax.to_rust().map_err(reason)?.0).map_err(reason)?);
        Ok(())
    }

    /// Marks that program, and goes to the start of its run for so many disks or with what has been typed. Each run that
    /// this needs is asked for, and its result given back as `ran`.
    pub fn mark(&mut self, disks: Option<usize>, typed: &str, ran: Option<Ts<Ran>>) -> Sent<Stage> {
        let bench = self.bench.as_mut().ok_or("there is no program")?;
        if let Some(ran) = ran {
            bench.take(ran.to_rust().map_err(reason)?.0);
        }
        send(match bench.study(disks, typed).map_err(reason)? {
            Progress::Needs(job) => Stage::Needs(Errand(job)),
            Progress::Unsupported(mishap) => Stage::Done(mishap.into()),
            Progress::Done(study) => {
                let outcome = (&*study).into();
                self.cursor = study.cursor;
                Stage::Done(outcome)
            }
        })
    }

    /// Checks a text, and goes to the start of its list.
    pub fn check(
        &mut self,
        fragment: &str,
        text: &str,
        options: Ts<CheckOptions>,
    ) -> Sent<Checked> {
        self.cursor = None;
        let options = options.to_rust().map_err(reason)?;
        let (checked, cursor) = report::check(ParsedLink::parse(fragment)?, text, &options)?;
        self.cursor = cursor;
        send(checked)
    }

    /// Moves the cursor, and gives all that is shown there: the code in the language `code`, `levels` levels
    /// of the call tree, and the graph if it is wanted.
    pub fn go(
        &mut self,
        action: Ts<Action>,
        value: &str,
        code: &str,
        levels: usize,
        wants_graph: bool,
    ) -> Sent<Moment> {
        let cursor = self.cursor.as_mut().ok_or("there is nothing to show")?;
        match action.to_rust().map_err(reason)? {
            Action::Start => cursor.step(Step::Start),
            Action::Back => cursor.step(Step::Back),
            Action::Forward => cursor.step(Step::Forward),
            Action::Over => cursor.step(Step::Over),
            Action::End => cursor.step(Step::End),
            Action::Place => cursor.go_to(parse_moves(value)?),
            Action::Move => cursor.go_to_move(parse_moves(value)?).map_err(reason)?,
            Action::Stride => {
                cursor.set_stride(if value == "line" { Stride::Line } else { Stride::Move })
            }
            Action::Stay => {}
        }
        send(Moment::at(cursor, link::dialect(code)?.language, levels, wants_graph))
    }
}
