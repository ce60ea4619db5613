//! Runs a built program at each size, and has the library examine its output.

use std::io;

use hanoi::check::{Ending, Examination, Report, Run, Verdict};
use hanoi::frontend::anatomy::examine_code;
use hanoi::lesson::Bug;

use crate::assignment::{Assignment, Size};
use crate::function::plan::Plan;
use crate::run::exit::{Exit, Input, Runnable, Stop};
use crate::run::harness;

/// How much of the output is kept from a run that was stopped for printing too much.
const FLOOD_BYTES: usize = 64 << 10;
/// If this many sizes print the same, the program ignores the size. Two are not enough, since a wrong base
/// case can make two the same.
const TELLING_SIZES: usize = 3;

/// One run of a program, at one size.
#[derive(Clone)]
pub struct Trial<'a> {
    pub size: &'a Size,
    pub exit: Exit,
    pub ending: Ending,
}

/// The trials of one program at each size, all started in the same way, and the verdicts on them.
pub struct Attempt<'a> {
    pub input: Input<'static>,
    pub trials: Vec<Trial<'a>>,
    pub examination: Examination,
    /// The moves that were marked are those that a function returned, and not what it printed.
    pub is_returned: bool,
    /// The larger sizes were left out, since the first ones all printed the same or asked for more input.
    pub is_abandoned: bool,
}

/// What all attempts on one program share.
#[derive(Clone, Copy)]
pub struct Examiner<'a> {
    pub assignment: &'a Assignment,
    pub plan: &'a Plan,
}

impl<'a> Examiner<'a> {
    /// Runs each size. With `may_abandon`, it stops early if the program ignores the size or reads on.
    pub fn attempt(
        self,
        program: &Runnable,
        input: Input<'static>,
        may_abandon: bool,
    ) -> io::Result<Attempt<'a>> {
        let (mut trials, mut is_abandoned) = (Vec::new(), false);
        for size in &self.assignment.sizes {
            let wants_more =
                trials.last().is_some_and(|last: &Trial| last.ending == Ending::OutOfInput);
            is_abandoned = may_abandon
                && (wants_more || (trials.len() == TELLING_SIZES && are_alike(&trials)));
            if is_abandoned {
                break;
            }
            trials.push(self.trial(program, size, input)?);
            // After a run that hit a limit, a larger size would only hit it again.
            if trials.last().is_some_and(|last| !matches!(last.exit.stop, Stop::Exited(_))) {
                break;
            }
        }
        let is_returned =
            input.way > 0 && trials.iter().rev().find_map(has_returned_moves) == Some(true);
        for Trial { exit, .. } in trials.iter_mut().filter(|_| input.way > 0) {
            let (printed, returned) = harness::split(&exit.stdout);
            exit.stdout = if is_returned { returned } else { printed }.into();
        }
        let (trials, examination) = self.read(trials, None);
        Ok(Attempt { input, examination, trials, is_returned, is_abandoned })
    }

    /// Examines the trials. Output such as `fromAtoC` is given spaces, if only that makes sense of it. The
    /// report on the trial at index `shown` gets spans, which say how each part of its output was read.
    pub fn read(
        self,
        mut trials: Vec<Trial<'a>>,
        shown: Option<usize>,
    ) -> (Vec<Trial<'a>>, Examination) {
        let mut examination = self.examine(&trials, shown);
        let is_unread = |examination: &Examination| {
            examination.reports.iter().any(|report| report.verdict == Verdict::Unreadable)
        };
        if is_unread(&examination)
            && self.assignment.format.is_none()
            && self.plan.survey.wording.has_words()
        {
            let respaced = |trial: &Trial<'a>| Trial {
                exit: Exit {
                    stdout: self.plan.survey.wording.respace(&trial.exit.stdout),
                    ..trial.exit.clone()
                },
                ..*trial
            };
            let respaced: Vec<_> = trials.iter().map(respaced).collect();
            let is_explained = |read: &Examination| {
                let has_bug =
                    read.diagnosis.as_ref().is_some_and(|diagnosis| diagnosis.bug.is_some());
                !is_unread(read) && (has_bug || !read.passed.contains(&false))
            };
            if let Some(read) = Some(self.examine(&respaced, shown)).filter(is_explained) {
                (trials, examination) = (respaced, read);
            }
        }
        (trials, examination)
    }

    pub fn trial(self, program: &Runnable, size: &'a Size, input: Input) -> io::Result<Trial<'a>> {
        let (mut exit, ending) = program(size.disks, input, size.limits)?;
        if exit.stop == Stop::TooMuchOutput {
            exit.stdout.truncate(exit.stdout.floor_char_boundary(FLOOD_BYTES));
        }
        Ok(Trial { size, exit, ending })
    }

    pub fn examine(self, trials: &[Trial], shown: Option<usize>) -> Examination {
        let runs = trials
            .iter()
            .map(|trial| Run::new(&trial.size.checker, &trial.exit.stdout, trial.ending));
        examine_code(
            &runs.collect::<Vec<_>>(),
            self.assignment.any_length,
            self.plan.survey.anatomy.as_ref(),
            shown,
        )
    }
}

impl<'a> Attempt<'a> {
    pub fn passes(&self) -> usize {
        self.examination.passed.iter().filter(|&&passed| passed).count()
    }

    pub fn first_failure(&self) -> Option<&Trial<'a>> {
        Some(&self.trials[self.examination.passed.iter().position(|passed| !passed)?])
    }

    pub fn has_passed(&self) -> bool {
        !self.is_abandoned && self.first_failure().is_none()
    }

    pub fn bug(&self) -> Option<Bug> {
        self.examination.diagnosis.as_ref()?.bug
    }

    /// Whether a known bug was found in its moves. Ignoring the size or making no moves does not count, since
    /// either may come from how the program was run.
    pub fn has_a_slip(&self) -> bool {
        self.bug().is_some_and(|bug| ![Bug::IgnoresN, Bug::NoMoves].contains(&bug))
    }

    pub fn has_moves(&self) -> bool {
        let mut reports = self.examination.reports.iter();
        reports.any(|report| report.verdict != Verdict::Unreadable && report.first_line.is_some())
    }

    /// Whether its moves were understood, in full, and are not right.
    pub fn is_wrong(&self) -> bool {
        let Examination { reports, passed, diagnosis, .. } = &self.examination;
        let first = reports.iter().zip(passed).find(|(_, passed)| !**passed);
        let is_understood = |report: &Report| {
            !report.abbreviated && (report.verdict != Verdict::Unreadable || diagnosis.is_some())
        };
        self.has_a_slip()
            || (self.has_moves() && first.is_some_and(|(report, _)| is_understood(report)))
    }

    /// Whether every size printed the same; `None` if only one was run.
    pub fn is_alike(&self) -> Option<bool> {
        (self.trials.len() > 1).then(|| are_alike(&self.trials))
    }
}

/// Whether to mark what the function returned, in place of what it printed; `None` if it returned nothing. A
/// returned value may be only a count or the final stacks. If both hold the moves, the printed ones count.
fn has_returned_moves(trial: &Trial) -> Option<bool> {
    let (printed, returned) =
        Some(harness::split(&trial.exit.stdout)).filter(|(_, returned)| !returned.is_empty())?;
    let is_read = |moves| trial.size.checker.check(moves).first_line.is_some();
    let are_both = is_read(printed)
        && (returned.lines().count() <= 3 || printed.lines().count() == returned.lines().count());
    Some(printed.trim().is_empty() || (is_read(returned) && !are_both))
}

/// Whether all trials ended and printed alike. Digits are ignored, since they may echo the size or be a time.
fn are_alike(trials: &[Trial]) -> bool {
    fn words<'a>(trial: &'a Trial) -> impl Iterator<Item = char> + 'a {
        trial.exit.stdout.chars().filter(|c| !c.is_ascii_digit())
    }
    trials
        .iter()
        .all(|trial| trial.ending == trials[0].ending && words(trial).eq(words(&trials[0])))
}
