//! Studies a program whose Python runs in a browser. Runs there are asynchronous, so the study stops at the
//! first run whose result it lacks. The page makes that run, and the study starts over.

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
/// The most lines of Python that are recorded: enough for the textbook's run with ten disks.
const RECORDED_LINES: usize = 10_000;
/// A run may execute `LINES` lines, plus `LINES_A_MOVE` for each move. They stand in for a time limit, which
/// would make the verdict depend on the device.
const LINES: usize = 20_000;
const LINES_A_MOVE: usize = 1000;
/// With up to this many disks, even a search of all positions stays within the limit on lines.
const SURE_DISKS: usize = 3;
/// A run that hits the limit on lines counts as too much output if it printed over a byte per this many
/// lines. In CPython, such a loop would reach the limit on output before that on time.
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
    /// The most seconds that it may sleep in all.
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
    /// The page must make this run, and give its result to [`Bench::take`].
    Needs(Job),
    /// The page's Python lacks what CPython may have, so there is no verdict.
    Unsupported(Mishap),
}

/// A learner's program, with the results of the runs that the page has made of it so far.
pub struct Bench {
    code: Code,
    assignment: Assignment,
    plan: Plan,
    results: HashMap<Job, Ran>,
    awaited: RefCell<Option<Job>>,
}

impl Bench {
    /// The offsets in `syntax` are in UTF-16 units, as JavaScript gives them.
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

    /// Whether a run with `disks` hit the limit on lines at a size where a slow but right program could.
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
        // The harness skips calls of `sleep`, so it needs no limit.
        most_sleep: (!has_harness).then_some(limits.time.as_secs()),
    }
}
