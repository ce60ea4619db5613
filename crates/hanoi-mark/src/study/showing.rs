//! Makes the run that is shown. Python is recorded line by line; of other languages there are only the moves.

use anyhow::{Context, Result, bail};
use hanoi::check::{Checker, Ending};
use hanoi::frontend::stepping::{Cursor, Finale, Recording};
use hanoi::frontend::words::grouped;

use super::Mishap;
use crate::assignment::Size;
use crate::attempt::{Attempt, Trial};
use crate::class::source::Kind;
use crate::inquiry::{Inquiry, Manner};
use crate::run::exit::{Exit, Input};
use crate::run::harness;
use crate::run::limits::Limits;

/// The size that is shown for a right program that has no size in its code.
const USUAL_DISKS: usize = 3;
/// The most disks for which the size in a program's code is shown by default.
const MOST_OWN_DISKS: usize = 10;
/// The most disks that a board is drawn with.
const MOST_DISKS: usize = 100;
/// The extra output allowed for each recorded line: a call's arguments, and what the line prints.
const BYTES_A_LINE: usize = 200;

/// Which run to show.
#[derive(Clone, Copy)]
pub struct Wish<'a> {
    /// Without it, the program's own number of disks, unless it goes wrong only with another.
    pub disks: Option<usize>,
    /// The lines that the user has typed so far, if the program's questions are to be put to them.
    pub typed: Option<&'a str>,
    /// The most lines of Python that are recorded.
    pub most_lines: usize,
    pub checker: &'a dyn Fn(usize) -> Result<Checker>,
}

pub struct Shown {
    pub cursor: Cursor,
    pub mishap: Option<Mishap>,
    pub is_asking: bool,
}

/// Makes the run to show. `ran` is the attempt that was marked. `None` if the program does not compile.
pub fn show(
    inquiry: &Inquiry,
    ran: Option<(&Attempt, &Manner)>,
    wish: Wish,
) -> Result<Option<Shown>> {
    let attempt = ran.map(|(attempt, _)| attempt);
    if let Some(typed) =
        wish.typed.filter(|_| wish.disks.is_none() && inquiry.code.main.stands_alone)
    {
        let disks = typed.lines().find_map(|line| line.trim().parse().ok());
        let input = Input { typed: Some(typed), ..Input::SIZE };
        let shown = run(inquiry, attempt, input, disks.unwrap_or(USUAL_DISKS), wish)?;
        // If it asked nothing, choose a size below: its `input()` may be in a function that is never called.
        if !typed.is_empty() || shown.as_ref().is_some_and(|shown| shown.is_asking) {
            return Ok(shown);
        }
    }
    let disks = match (ran, wish.disks) {
        (Some((attempt, Manner::OneSize)), wished) => match attempt.trials[0].size.disks {
            own if wished.is_none_or(|disks| disks == own) => own,
            own => {
                bail!("this program is written for {own} disks, and cannot be given another number")
            }
        },
        (_, Some(disks)) => disks,
        _ => telling_size(inquiry, attempt),
    };
    run(inquiry, attempt, attempt.map_or(Input::SIZE, |attempt| attempt.input), disks, wish)
}

/// The size to show: the one in the program's code, unless it passes with that and fails with another.
fn telling_size(inquiry: &Inquiry, attempt: Option<&Attempt>) -> usize {
    let survey = &inquiry.examiner.plan.survey;
    let own =
        survey.own_size.filter(|_| survey.has_fixed_size()).and_then(|own| own.try_into().ok());
    let own = own.filter(|own| (1..=MOST_OWN_DISKS).contains(own));
    let Some((attempt, failed)) =
        attempt.and_then(|attempt| Some((attempt, attempt.first_failure()?)))
    else {
        return own.unwrap_or(USUAL_DISKS);
    };
    let sizes = || attempt.trials.iter().zip(&attempt.examination.passed);
    let fails = |&own: &usize| !sizes().any(|(trial, &passed)| passed && trial.size.disks == own);
    own.filter(fails).unwrap_or(failed.size.disks)
}

fn run(
    inquiry: &Inquiry,
    attempt: Option<&Attempt>,
    input: Input,
    disks: usize,
    wish: Wish,
) -> Result<Option<Shown>> {
    let (examiner, source) = (inquiry.examiner, &inquiry.code.main);
    let ways = Vec::from_iter(examiner.plan.ways.iter().find(|way| way.number == input.way));
    let code = examiner.plan.apply(inquiry.code, &ways);
    // The recorder follows one file, which must be the one that is started.
    let is_recorded = source.kind == Kind::Python && code.main.is(source);
    let Ok(program) = (inquiry.build)(&code, is_recorded || input.way > 0)? else {
        return Ok(None);
    };
    let usual = examiner.assignment.sizes.last().context("there are no sizes")?.limits;
    let recorded_lines = if is_recorded { wish.most_lines } else { 0 };
    let limits = Limits { output: usual.output + BYTES_A_LINE * recorded_lines, ..usual };
    let (exit, ending) = program(disks, Input { recorded_lines, ..input }, limits)?;
    let anatomy = examiner.plan.survey.anatomy.as_ref();
    let mut recording = Recording::parse(&source.text, &exit.stdout, anatomy);

    // A program that runs as written may use another size. One less means only that it counts from 0.
    let own = recording.size().and_then(|own| usize::try_from(own).ok()).filter(|_| input.way == 0);
    let disks = own.filter(|&own| own + 1 != disks).unwrap_or(disks);
    if disks > MOST_DISKS {
        bail!("a board has room for {MOST_DISKS} disks, and not {disks}; give the program fewer");
    }
    let size = Size { disks, checker: (wish.checker)(disks)?, limits };
    let attempt = attempt.filter(|attempt| attempt.input.way == input.way);
    let (printed, returned) = harness::split(&recording.printed);
    let moves = if attempt.is_some_and(|attempt| attempt.is_returned) { returned } else { printed };
    let start = moves.as_ptr().addr().saturating_sub(recording.printed.as_ptr().addr());
    let start = if moves.is_empty() { 0 } else { start };
    let ending = if recording.is_full { Ending::TimedOut } else { ending };

    // The output at the other sizes helps the checker to learn the program's wording.
    let others = attempt.iter().flat_map(|attempt| &attempt.trials);
    let mut trials: Vec<_> = others.filter(|other| other.size.disks != disks).cloned().collect();
    let at = trials.partition_point(|other| other.size.disks < disks);
    trials.insert(
        at,
        Trial { size: &size, exit: Exit { stdout: moves.into(), ..exit.clone() }, ending },
    );
    let (_, examination) = examiner.read(trials, Some(at));
    let report = &examination.reports[at];

    let solves_one =
        attempt.is_some_and(|attempt| attempt.examination.passed.first() == Some(&true));
    recording.check_roles(report, solves_one);

    let failed = attempt.and_then(Attempt::first_failure);
    let was_stopped =
        |trial: &Trial| matches!(trial.ending, Ending::TimedOut | Ending::TooMuchOutput);
    let is_endless = failed.is_none_or(|failed| was_stopped(failed) && failed.size.disks <= disks)
        && !attempt.is_some_and(Attempt::has_passed);
    let is_asking = ending == Ending::OutOfInput && input.typed.is_some();
    let mishap = match ending {
        Ending::Crashed => Mishap::of_error(source, &exit.stderr),
        Ending::TimedOut | Ending::TooMuchOutput if is_recorded && is_endless => ["while", "for "]
            .iter()
            .find_map(|word| recording.busiest_loop(word))
            .map(|line| Mishap::of_loop(source, line)),
        // It timed out when marked but finishes here, where the harness skips `sleep`.
        Ending::Finished
            if is_recorded && failed.is_some_and(|failed| failed.ending == Ending::TimedOut) =>
        {
            Mishap::of_pause(source)
        }
        _ => None,
    };
    let finale = match ending {
        Ending::Finished => Finale::Finished,
        Ending::OutOfStack => {
            Finale::Overflowed { has_base_case: anatomy.map(|code| !code.tests.is_empty()) }
        }
        Ending::OutOfInput if is_asking => {
            Finale::Stopped("The program waits for you to type something.".into())
        }
        Ending::OutOfInput => {
            Finale::Stopped("The program asks for more input than the number of disks.".into())
        }
        Ending::Crashed => Finale::Crashed,
        _ if is_recorded => Finale::Stopped(format!(
            "The program was stopped here, as at most {} lines are followed.",
            grouped(recorded_lines)
        )),
        _ => Finale::Stopped("The program was stopped here, as it went on for too long.".into()),
    };
    let cursor = match is_recorded {
        true => recording.follow(report, start, finale),
        false => Cursor::of_run(report, &finale),
    };
    Ok(Some(Shown {
        cursor: cursor.context("it makes too many moves to show")?,
        mishap,
        is_asking,
    }))
}
