//! Turns the finding on a submission into its marks.

use hanoi::check::{Ending, Verdict};
use hanoi::frontend::words::printable;

use crate::assignment::Assignment;
use crate::attempt::Attempt;
use crate::class::code::Code;
use crate::feedback::{self, Quoter};
use crate::inquiry::{Finding, Manner};
use crate::marks::{How, Marks, Outcome, Standing};
use crate::run::exit::Stop;

/// Fills in `marks`, which must be blank.
pub fn judge(assignment: &Assignment, code: &Code, finding: Finding, mut marks: Marks) -> Marks {
    let quoter = Quoter::new(code);
    match finding {
        Finding::Ran(attempt, manner) => judge_runs(assignment, &attempt, &manner, quoter, marks),
        Finding::NotBuilt(errors) => {
            marks.sizes.iter_mut().for_each(|size| size.outcome = Outcome::NotBuilt);
            let marks = Marks {
                feedback: feedback::not_built(&errors),
                evidence: feedback::gist(&errors),
                concern: feedback::concern(&errors),
                ..marks
            };
            excused(marks, &errors)
        }
        Finding::Misfit(misfit) => {
            marks.sizes.iter_mut().for_each(|size| size.outcome = Outcome::NoFunction);
            Marks {
                feedback: quoter.diagnosis(&misfit),
                line: quoter.number(&misfit),
                evidence: misfit.finding,
                ..marks
            }
        }
        Finding::Uncalled(obstacle) => {
            let (feedback, evidence) = feedback::uncalled(&obstacle);
            Marks { standing: Standing::Review, how: How::Function, feedback, evidence, ..marks }
        }
    }
}

/// The marks without a score, if the `errors` show that a well-known library is not installed.
fn excused(marks: Marks, errors: &str) -> Marks {
    if !feedback::lacks_known_library(errors) {
        return marks;
    }
    let feedback = format!("{}\n\n{}", feedback::NO_LIBRARY, printable(&feedback::gist(errors)));
    Marks { standing: Standing::Review, feedback, ..marks }
}

fn judge_runs(
    assignment: &Assignment,
    attempt: &Attempt,
    manner: &Manner,
    quoter: Quoter,
    mut marks: Marks,
) -> Marks {
    let Attempt { trials, examination, .. } = attempt;
    let is_one_size = matches!(manner, Manner::OneSize);
    marks.sizes.retain(|size| !is_one_size || size.disks == trials[0].size.disks);
    for (at, (mark, trial)) in marks.sizes.iter_mut().zip(trials).enumerate() {
        mark.passed = examination.passed[at];
        mark.outcome = match trial.exit.stop {
            _ if trial.exit.is_success() => Outcome::Verdict(examination.reports[at].verdict),
            Stop::Exited(_) => Outcome::Crashed,
            Stop::TimedOut => Outcome::TimedOut,
            Stop::TooMuchOutput | Stop::TooMuchDisk => Outcome::TooMuchOutput,
        };
    }
    // Empty output is simply wrong, and needs no review.
    let is_unread = |&at: &usize| {
        marks.sizes[at].outcome == Outcome::Verdict(Verdict::Unreadable)
            && !trials[at].exit.stdout.trim().is_empty()
    };
    let unread = (0..trials.len()).find(is_unread).filter(|_| examination.diagnosis.is_none());
    let told = unread.or(examination.passed.iter().position(|passed| !passed));
    let crash = told.map(|at| &trials[at]).filter(|trial| trial.ending == Ending::Crashed);
    let one_size = is_one_size.then(|| feedback::one_size(trials[0].size.disks));
    let marks = Marks {
        standing: if unread.is_some() { Standing::Review } else { Standing::Scored },
        how: if matches!(manner, Manner::Resized(_) | Manner::Called(_)) {
            How::Function
        } else {
            How::Program
        },
        feedback: feedback::write(assignment, attempt, manner, quoter, unread),
        evidence: told
            .map(|at| feedback::evidence(&trials[at], &examination.reports[at]))
            .unwrap_or_default(),
        concern: crash.and_then(|trial| feedback::concern(&trial.exit.stderr)).or(one_size),
        bug: attempt.bug(),
        line: examination.diagnosis.as_ref().and_then(|diagnosis| quoter.number(diagnosis)),
        ..marks
    };
    excused(marks, crash.map_or("", |trial| &trial.exit.stderr))
}
