//! Studies a program whose Python runs in a browser. A run there cannot be waited for, so the study stops at each one
//! that it needs, and is begun again with one more result.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io;

use anyhow::Result;
use hanoi::Puzzle;
use hanoi::check::Checker;
use hanoi::frontend::chapters;
use serde::{Deserialize, Serialize};

use super::{Mishap, Study, Wish, conduct};
use crate::assignment::{Assignment, Demand, Ration, Size};
use crate::attempt::Examiner;
use crate::class::code::Code;
use crate::class::source::Source;
use crate::class::student::Student;
use crate::function::plan::Plan;
pub use crate::function::syntax::Syntax;
use crate::inquiry::Inquiry;
use crate::marks::Marks;
use crate::run::ending;
use crate::run::exit::{Exit, Input, Status, Stop};
use crate::run::limits::Limits;

/// What `machine.js` calls the program.
const FILE: &str = "program.py";
/// Enough for the textbook's run with ten disks.
const RECORDED_LINES: usize = 10_000;
/// The lines that a run may take: so many, and more for each move. They stand in for time, which would make the verdict
/// depend on the device.
const LINES: usize = 20_000;
const LINES_A_MOVE: usize = 1000;
/// Up to here, even a search of all positions stays within those lines.
const SURE_DISKS: usize = 3;
/// In CPython, a loop that prints a byte for so many lines reaches the limit on output before that on time.
const LINES_A_BYTE: usize = 20;

/// One run that the page has to make.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Job {
    source: String,
    input: String,
    disks: usize,
    /// At the end of the input, the user is asked for more.
    asks: bool,
    recorded_lines: usize,
    most_lines: usize,
    most_output: usize,
    /// In seconds.
    most_sleep: Option<u64>,
}

#[derive(Deserialize)]
pub struct Ran {
    stdout: String,
    stderr: String,
    /// Why the page stopped it, if it did.
    halt: Option<Halt>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Halt {
    Finished,
    Asks,
    Asleep,
    Endless,
    Flood,
}

pub enum Progress {
    Done(Box<Study>),
    /// Give [`Bench::take`] its result.
    Needs(Job),
    /// The page's Python lacks what CPython may have, so there is no verdict.
    Unsupported(Mishap),
}

pub struct Bench {
    code: Code,
    assignment: Assignment,
    plan: Plan,
    results: HashMap<Job, Ran>,
    awaited: RefCell<Option<Job>>,
}

impl Bench {
    /// The `syntax` counts its bytes in UTF-16, as JavaScript does.
    pub fn new(text: &str, mut syntax: Syntax) -> Result<Self> {
        let units = text.char_indices().flat_map(|(at, c)| [at].repeat(c.len_utf16()));
        let bytes: Vec<_> = units.collect();
        let byte = |unit: usize| bytes.get(unit).copied().unwrap_or(text.len());
        syntax
            .items
            .iter_mut()
            .for_each(|item| item.bytes = byte(item.bytes.start)..byte(item.bytes.end));
        let sizes =
            chapters::SIZES.map(|disks| Size::new(disks, checker(disks)?, Ration::default()));
        let assignment = Assignment {
            sizes: sizes.collect::<Result<_>>()?,
            names: Default::default(),
            format: None,
            any_length: false,
            demand: Demand::Either,
        };
        let code = Code { main: Source::python(FILE, text), parts: Vec::new() };
        let plan = Plan::new(&code, None, assignment.pegs().as_ref(), |_| Some(syntax.clone()));
        Ok(Self { code, assignment, plan, results: HashMap::new(), awaited: RefCell::default() })
    }

    /// Takes the result of the job that was last needed.
    pub fn take(&mut self, ran: Ran) {
        self.results.extend(self.awaited.take().map(|job| (job, ran)));
    }

    /// `disks` and `typed` are as in a [`Wish`].
    pub fn study(&self, disks: Option<usize>, typed: &str) -> Result<Progress> {
        if let Some(mishap) = self.results.values().find_map(|ran| self.lack(&ran.stderr)) {
            return Ok(Progress::Unsupported(mishap));
        }
        let inquiry = Inquiry {
            examiner: Examiner { assignment: &self.assignment, plan: &self.plan },
            code: &self.code,
            can_start: true,
            build: &|code, has_harness| {
                let source = code.main.text.clone();
                Ok(Ok(Box::new(move |disks, input, limits| {
                    let mut exit = self.run(job(&source, disks, input, limits, has_harness))?;
                    let ending = ending::after(input, &mut exit);
                    Ok((exit, ending))
                })))
            },
        };
        let blank = Marks::blank(&self.assignment, Student::named(FILE), FILE.into());
        let wish =
            Wish { disks, typed: Some(typed), most_lines: RECORDED_LINES, checker: &checker };
        self.awaited.take();
        let study = conduct(&inquiry, blank, wish);
        if let Some(job) = self.awaited.borrow().clone() {
            return Ok(Progress::Needs(job));
        }
        let study = study?;
        Ok(match study.marks.first_failure() {
            Some(size) if self.may_be_slow(size.disks) => Progress::Unsupported(Mishap {
                words: format!(
                    "With {} disks it runs more lines than this page allows.",
                    size.disks
                ),
                ..Mishap::default()
            }),
            _ => Progress::Done(study.into()),
        })
    }

    /// Whether a program that solves all smaller towers was stopped at this one, though it may have an end.
    fn may_be_slow(&self, disks: usize) -> bool {
        let is_stopped = |(job, ran): (&Job, &Ran)| {
            job.disks == disks && matches!(ran.halt, Some(Halt::Endless))
        };
        disks > SURE_DISKS && self.results.iter().any(is_stopped)
    }

    fn run(&self, job: Job) -> io::Result<Exit> {
        let Some(Ran { stdout, stderr, halt }) = self.results.get(&job) else {
            self.awaited.replace(Some(job));
            return Err(io::ErrorKind::WouldBlock.into());
        };
        let failure = Stop::Exited(Status::Code(1));
        let (stop, stderr) = match halt {
            None if !stderr.is_empty() => (failure, &stderr[..]),
            None | Some(Halt::Finished) => (Stop::SUCCESS, ""),
            Some(Halt::Asks) => (failure, "EOFError"),
            Some(Halt::Endless) if stdout.len() * LINES_A_BYTE > job.most_lines => {
                (Stop::TooMuchOutput, "")
            }
            Some(Halt::Flood) => (Stop::TooMuchOutput, ""),
            Some(Halt::Endless | Halt::Asleep) => (Stop::TimedOut, ""),
        };
        Ok(Exit { stop, stdout: stdout.clone(), stderr: stderr.into(), touched: None })
    }

    fn lack(&self, errors: &str) -> Option<Mishap> {
        let kinds = ["ImportError", "ModuleNotFoundError", "JavascriptError"];
        errors.lines().find(|line| kinds.iter().any(|kind| line.starts_with(kind)))?;
        Some(Mishap {
            words: "The Python in this page has few modules and no files, and lacks what this asks for. If it is a name, check its spelling too.".into(),
            ..Mishap::of_error(&self.code.main, errors).unwrap_or_default()
        })
    }
}

fn checker(disks: usize) -> Result<Checker> {
    Ok(Checker::new(&Puzzle::builder().disks(disks))?.wording(crate::wording))
}

fn job(source: &str, disks: usize, input: Input, limits: Limits, has_harness: bool) -> Job {
    Job {
        source: source.into(),
        input: input.text(disks),
        disks,
        asks: input.typed.is_some(),
        recorded_lines: input.recorded_lines,
        most_lines: LINES + (LINES_A_MOVE << disks.min(*chapters::SIZES.end())),
        most_output: limits.output,
        // The harness does away with pauses.
        most_sleep: (!has_harness).then_some(limits.time.as_secs()),
    }
}
