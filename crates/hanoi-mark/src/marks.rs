//! What became of one student's work.

use hanoi::check::Verdict;
use hanoi::frontend::words::{printable, unstyled};
use hanoi::lesson::Bug;

use crate::assignment::{Assignment, Demand};
use crate::class::student::Student;

/// Whether there is a score, and if not, why.
#[derive(Clone, PartialEq, Eq)]
pub enum Standing {
    Scored,
    /// Only a person can tell the score.
    Review,
    /// Nothing that was handed in can be run. It may still be right.
    NoProgram,
    /// For this cause, such as a missing compiler, which is not held against the student.
    NotMarked(String),
}

/// How a submission was run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum How {
    Program,
    Function,
}

impl How {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Program => "program",
            Self::Function => "function",
        }
    }
}

/// What became of one size.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Verdict(Verdict),
    Crashed,
    TimedOut,
    TooMuchOutput,
    NotBuilt,
    /// It has no function with the teacher's signature.
    NoFunction,
    NotRun,
}

impl Outcome {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Verdict(verdict) => verdict.as_str(),
            Self::Crashed => "crashed",
            Self::TimedOut => "timed_out",
            Self::TooMuchOutput => "too_much_output",
            Self::NotBuilt => "not_built",
            Self::NoFunction | Self::NotRun => "not_run",
        }
    }
}

#[derive(Clone)]
pub struct SizeMark {
    pub disks: usize,
    pub outcome: Outcome,
    pub passed: bool,
}

impl SizeMark {
    pub fn in_words(&self) -> &'static str {
        match self.outcome {
            Outcome::Verdict(Verdict::Optimal) => "solved in the fewest moves",
            Outcome::Verdict(Verdict::Solved) if self.passed => "solved",
            Outcome::Verdict(Verdict::Solved) => "too many moves",
            Outcome::Verdict(Verdict::Unfinished) => "does not reach the goal",
            Outcome::Verdict(Verdict::Illegal) => "an illegal move",
            Outcome::Verdict(Verdict::Unreadable) => "output not understood",
            Outcome::Crashed => "crashed",
            Outcome::TimedOut => "timed out",
            Outcome::TooMuchOutput => "too much output",
            Outcome::NotBuilt => "does not compile",
            Outcome::NoFunction => "not the function that was asked for",
            Outcome::NotRun => "not run",
        }
    }
}

#[derive(Clone)]
pub struct Marks {
    pub(crate) student: Student,
    pub(crate) file: String,
    pub standing: Standing,
    pub(crate) sizes: Vec<SizeMark>,
    pub(crate) how: How,
    pub bug: Option<Bug>,
    /// The line of the source that has the bug.
    pub(crate) line: Option<usize>,
    /// For the student, with styles for a terminal.
    pub feedback: String,
    /// For the teacher: one line on what went wrong, or on why there is no score.
    pub(crate) evidence: String,
    /// For the teacher: a reason to look at it, although it has a score.
    pub(crate) concern: Option<String>,
    /// It was started by `--run`, and its errors may be that command's own.
    pub(crate) may_be_the_command: bool,
}

impl Marks {
    /// Marks with no size run yet.
    pub(crate) fn blank(assignment: &Assignment, student: Student, file: String) -> Self {
        let sizes = assignment.sizes.iter();
        let is_for_function = matches!(assignment.demand, Demand::Function(_));
        Self {
            student,
            file,
            standing: Standing::Scored,
            sizes: sizes
                .map(|size| SizeMark { disks: size.disks, outcome: Outcome::NotRun, passed: false })
                .collect(),
            how: if is_for_function { How::Function } else { How::Program },
            bug: None,
            line: None,
            feedback: String::new(),
            evidence: String::new(),
            concern: None,
            may_be_the_command: false,
        }
    }

    pub fn passed(&self) -> bool {
        self.standing == Standing::Scored && self.first_failure().is_none()
    }

    pub(crate) fn has_run(&self) -> bool {
        self.sizes[0].outcome != Outcome::NotRun
    }

    /// These marks with every result cleared, since `cause` is not the student's fault.
    pub(crate) fn not_marked(mut self, cause: &str) -> Self {
        self.sizes
            .iter_mut()
            .for_each(|size| (size.outcome, size.passed) = (Outcome::NotRun, false));
        let lines: Vec<_> = cause.lines().map(printable).collect();
        let feedback = format!("Not marked: {}", lines.join("\n"));
        Self {
            standing: Standing::NotMarked(lines.join("\n")),
            bug: None,
            line: None,
            feedback,
            ..self
        }
    }

    pub(crate) fn first_failure(&self) -> Option<&SizeMark> {
        self.sizes.iter().find(|size| !size.passed)
    }

    pub(crate) fn passes(&self) -> usize {
        self.sizes.iter().filter(|size| size.passed).count()
    }

    /// The fraction of the sizes that passed.
    pub(crate) fn share(&self) -> f64 {
        self.passes() as f64 / self.sizes.len() as f64
    }

    pub(crate) fn score(&self, points: f64) -> Option<f64> {
        (self.standing == Standing::Scored).then_some(rounded(points * self.share()))
    }

    pub(crate) fn needs_review(&self) -> bool {
        matches!(self.standing, Standing::Review | Standing::NoProgram)
    }

    pub(crate) fn plain_feedback(&self) -> String {
        unstyled(&self.feedback)
    }
}

pub fn rounded(score: f64) -> f64 {
    (score * 100.0).round() / 100.0
}
