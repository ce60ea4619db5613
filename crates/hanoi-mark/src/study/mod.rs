//! One learner's program: its marks, and one run of it to step through.

#[cfg(feature = "system")]
pub(crate) mod impatience;
mod mishap;
pub mod page;
mod showing;

use anyhow::Result;
use hanoi::check::{Ending, Report};
use hanoi::frontend::chapters;
use hanoi::frontend::stepping::{Breach, Cursor};
use hanoi::frontend::words::unstyled;
use hanoi::lesson::{Bug, Diagnosis};
pub use mishap::Mishap;
pub use showing::Wish;

use crate::feedback::{self, Quoter};
use crate::inquiry::{Finding, Inquiry};
use crate::judge::judge;
use crate::marks::{Marks, Standing};

pub struct Study {
    /// As `hanoi mark` gives them.
    pub marks: Marks,
    /// How it fared at all sizes.
    pub headline: String,
    pub diagnosis: Option<Diagnosis>,
    /// How it was given each size, if that was not as its input.
    pub how: Option<String>,
    /// Python's error, a loop without end, or a pause that takes too long.
    pub mishap: Option<Mishap>,
    /// `None` if the program could not be built, or Python cannot read it.
    pub cursor: Option<Cursor>,
    /// The run that is shown waits for the user to type a line.
    pub is_asking: bool,
}

impl Study {
    /// What is wrong, in a sentence or two.
    pub fn finding(&self) -> Option<&str> {
        let diagnosed = self.diagnosis.as_ref().map(|bug| &bug.finding);
        let words = diagnosed.or(self.mishap.as_ref().map(|mishap| &mishap.words));
        let evidence =
            Some(&self.marks.evidence).filter(|_| self.marks.standing == Standing::Scored);
        words.or(evidence).map(|words| words.trim()).filter(|words| !words.is_empty())
    }

    /// The call that did not do its job, if any. A program that passes has none: if its menu starts a second
    /// tower, only the board fails to follow.
    pub fn breach(&self) -> Option<&Breach> {
        self.cursor.as_ref()?.breach().filter(|_| !self.marks.passed())
    }

    /// The lines at fault, from 1.
    pub fn lines(&self) -> Vec<usize> {
        let diagnosed = self.diagnosis.iter().flat_map(|diagnosis| &diagnosis.lines);
        let lines: Vec<_> = diagnosed.map(|line| line.number).collect();
        if lines.is_empty() {
            self.mishap.iter().flat_map(|mishap| mishap.line).collect()
        } else {
            lines
        }
    }
}

pub(crate) fn conduct(inquiry: &Inquiry, blank: Marks, wish: Wish) -> Result<Study> {
    let (finding, code) = (inquiry.find()?, inquiry.code);
    let ran = match &finding {
        Finding::Ran(attempt, manner) => Some((attempt, manner)),
        _ => None,
    };
    let attempt = ran.map(|(attempt, _)| attempt);
    let shown = match finding {
        Finding::NotBuilt(_) if code.main.kind.is_compiled() => None,
        _ => showing::show(inquiry, ran, wish)?,
    };
    let crash = attempt.and_then(|attempt| attempt.first_failure());
    let crash = crash.filter(|trial| trial.ending == Ending::Crashed);
    let mishap = shown.as_ref().and_then(|shown| shown.mishap.clone());
    let mishap = mishap.or_else(|| Mishap::of_error(&code.main, &crash?.exit.stderr));
    let how = ran.filter(|(attempt, _)| attempt.input.way > 0);
    let how =
        how.map(|(attempt, manner)| unstyled(&feedback::how(attempt, manner, Quoter::new(code))));
    let diagnosis = attempt.and_then(|attempt| attempt.examination.diagnosis.clone());
    // A diagnosis that names a line explains the crash. One that names none may only be its result.
    let diagnosis = diagnosis.filter(|bug| mishap.is_none() || !bug.lines.is_empty());
    let route = attempt.and_then(|attempt| {
        let Report { puzzle, names, .. } = attempt.examination.reports.first()?;
        let (start, goal) = (puzzle.start().tower_peg()?, puzzle.goal().tower_peg()?);
        Some(format!("Here the tower has to go from {} to {}.", names.of(start), names.of(goal)))
    });
    let marks = judge(inquiry.examiner.assignment, code, finding, blank);
    let has_run = !mishap.as_ref().is_some_and(|mishap| mishap.is_syntax);
    Ok(Study {
        headline: headline(&marks, mishap.as_ref(), route),
        is_asking: shown.as_ref().is_some_and(|shown| shown.is_asking),
        cursor: shown.filter(|_| has_run).map(|shown| shown.cursor),
        marks,
        diagnosis,
        how,
        mishap,
    })
}

/// `route` is a sentence that names the start and the goal, for a program that has them wrong.
fn headline(marks: &Marks, mishap: Option<&Mishap>, route: Option<String>) -> String {
    let has_crashed = mishap.is_some_and(|mishap| mishap.error.is_some());
    let by_size = || chapters::headline(marks.first_failure().map(|size| size.disks));
    match &marks.sizes[..] {
        _ if mishap.is_some_and(|mishap| mishap.is_syntax) => "Python cannot read it yet.".into(),
        _ if marks.passed() && has_crashed => {
            "It passes at every size, but this run stops with an error.".into()
        }
        _ if let Some(route) = route.filter(|_| marks.bug == Some(Bug::OuterCall)) => {
            format!("{} {route}", by_size())
        }
        _ if marks.standing != Standing::Scored && has_crashed => {
            "It could not be marked, and a run of it stops with an error.".into()
        }
        _ if marks.standing != Standing::Scored => {
            format!("It could not be marked, and may still be right. {}", marks.evidence.trim())
        }
        [only] if only.passed => {
            format!("It solves its own tower of {} disks, and was tried with no other.", only.disks)
        }
        _ => by_size(),
    }
}
