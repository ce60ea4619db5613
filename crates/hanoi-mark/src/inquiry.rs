//! Decides how one submission is run: as a whole program, or by giving each size to its function.

use anyhow::{Context, Result};
use hanoi::check::{Ending, Verdict};
use hanoi::frontend::anatomy::Anatomy;
use hanoi::lesson::{Bug, Diagnosis, Line, Signature};

use crate::assignment::Demand;
use crate::attempt::{Attempt, Examiner, Trial};
use crate::class::code::Code;
use crate::function::plan::{Plan, Way, WayKind};
use crate::function::survey::{SizeSource, Survey};
use crate::run::ending::{SYNTAX_ERRORS, lacks_only_main};
use crate::run::exit::{Input, Runnable};

/// The fewest disks at which a right answer shows a real recursion. With fewer, it may be chance.
const TELLING_DISKS: usize = 3;

/// What came of a submission.
#[allow(clippy::large_enum_variant, reason = "there is one at a time, and it is mostly `Ran`")]
pub enum Finding<'a> {
    Ran(Attempt<'a>, Manner),
    /// The compiler's errors.
    NotBuilt(String),
    /// It has no function with the teacher's signature.
    Misfit(Diagnosis),
    /// No way to give its function a size worked, which may be our fault.
    Uncalled(Obstacle),
}

pub enum Obstacle {
    /// The source is too large or too deep to search, or in another language.
    Unread,
    /// No call could be made with the types that it takes and returns.
    NoCall,
    /// No moves were seen, but it may have made some that it did not print.
    NoMoves,
    /// It is right at the size in its code, and may have stacks that are written out for that size alone.
    OwnSize,
    Failed {
        call: String,
        errors: String,
    },
}

/// How a submission was run.
pub enum Manner {
    Program,
    /// As a program, with `0` and then empty lines as the answers to its further questions.
    Patient,
    /// As a program, at the only size that it can solve.
    OneSize,
    /// With the size changed on this line.
    Resized(Line),
    /// By this call alone.
    Called(String),
}

/// A program, or else what its compiler says.
pub type Built<'a> = Result<Runnable<'a>, String>;

/// The search for a way to run one program so that it can be marked.
pub struct Inquiry<'a, 'b> {
    pub examiner: Examiner<'a>,
    pub code: &'b Code,
    /// It has a `main`, of its own or the teacher's, or needs none.
    pub can_start: bool,
    /// Builds the code, which may have been rewritten to need the harness.
    pub build: &'b dyn Fn(&Code, bool) -> Result<Built<'b>>,
}

impl<'a> Inquiry<'a, '_> {
    /// Builds and runs the submission. An error is never the submission's fault.
    pub fn find(&self) -> Result<Finding<'a>> {
        let ways: Vec<_> = self.plan().ways.iter().collect();
        // One executable serves for every way. If that does not compile, each way is built separately.
        let is_shared = self.code.main.kind.is_compiled() && !ways.is_empty();
        let shared = is_shared.then(|| (self.build)(&self.plan().apply(self.code, &ways), true));
        let shared = shared.transpose()?.and_then(Result::ok);
        let is_for_function = matches!(self.examiner.assignment.demand, Demand::Function(_));
        let plain;
        let own = match &shared {
            Some(shared) if self.code.main.stands_alone => Some(shared),
            Some(_) if !self.can_start || is_for_function => None,
            _ => match (self.build)(self.code, false)? {
                Ok(program) => {
                    plain = program;
                    Some(&plain)
                }
                Err(errors)
                    if lacks_only_main(&errors) && (is_for_function || !ways.is_empty()) =>
                {
                    None
                }
                Err(errors) => return Ok(Finding::NotBuilt(errors)),
            },
        };
        let shared = shared.as_ref();
        match (&self.examiner.assignment.demand, own) {
            (Demand::Function(signature), _) => self.by_signature(signature, own, shared),
            (Demand::Program, Some(own)) => {
                Ok(Finding::Ran(self.attempt(own, Input::SIZE, false)?, Manner::Program))
            }
            (_, Some(own)) => self.by_any_way(own, shared),
            (_, None) => Ok(self.conclude(self.try_ways(&ways, shared)?)),
        }
    }

    fn plan(&self) -> &'a Plan {
        self.examiner.plan
    }

    fn survey(&self) -> &'a Survey {
        &self.examiner.plan.survey
    }

    fn attempt(
        &self,
        program: &Runnable,
        input: Input<'static>,
        may_abandon: bool,
    ) -> Result<Attempt<'a>> {
        self.examiner.attempt(program, input, may_abandon).context("cannot start the program")
    }

    fn by_signature(
        &self,
        signature: &Signature,
        own: Option<&Runnable>,
        shared: Option<&Runnable>,
    ) -> Result<Finding<'a>> {
        let is_unread = self.plan().ways.is_empty()
            && (self.survey().has_syntax_errors || self.plan().fit.is_none());
        if let Some(own) = own.filter(|_| is_unread && !self.code.main.kind.is_compiled()) {
            // Only its interpreter can say what is wrong with a script.
            let first =
                self.examiner.trial(own, &self.examiner.assignment.sizes[0], Input::SIZE)?;
            if SYNTAX_ERRORS.iter().any(|error| first.exit.stderr.contains(error)) {
                return Ok(Finding::NotBuilt(first.exit.stderr));
            }
        }
        let header = match &self.plan().fit {
            Some(Ok(header)) => header,
            Some(Err(misfit)) => return Ok(Finding::Misfit(misfit.clone())),
            None => return Ok(Finding::Uncalled(Obstacle::Unread)),
        };
        let tried = self.try_ways(&Vec::from_iter(&self.plan().ways), shared)?;
        let Some((mut attempt, way)) = best(tried) else {
            return Ok(Finding::Uncalled(Obstacle::NoCall));
        };
        if let Some(failed) = attempt.first_failure()
            && self.survey().knows_missing_name(&failed.exit.stderr) == Some(true)
        {
            return Ok(Finding::Uncalled(obstacle(way, failed)));
        }
        // The outer call is ours, so it is the parameters that are at fault.
        if attempt.bug() == Some(Bug::OuterCall) {
            let finding = "Your function solves the puzzle, but with its pegs in another order.";
            let hint = format!("The assignment asks for {signature}.");
            attempt.examination.diagnosis =
                Some(Diagnosis::new(None, finding, hint).at([header.clone()]));
        }
        Ok(Finding::Ran(attempt, manner(way)))
    }

    fn by_any_way(&self, own: &Runnable, shared: Option<&Runnable>) -> Result<Finding<'a>> {
        let whole = self.attempt(own, Input::SIZE, !self.plan().ways.is_empty())?;
        let Some(failed) =
            whole.first_failure().or(whole.trials.first().filter(|_| whole.is_abandoned))
        else {
            return Ok(Finding::Ran(whole, Manner::Program));
        };
        // Its function may be in source that was too much to search.
        if self.plan().is_refused && whole.bug() == Some(Bug::NoMoves) {
            return Ok(Finding::Uncalled(Obstacle::Unread));
        }
        let ignores_size = self.survey().size == SizeSource::Code
            || whole.is_alike().unwrap_or(self.survey().has_fixed_size());
        let wants_more = self.wants_more_input(own, failed)?;
        let mut ways: Vec<_> = self.plan().ways.iter().collect();
        if has_crashed(failed)
            && !wants_more
            && (whole.has_moves() || !self.survey().has_other_input)
        {
            // The crash is the program's own, and calling its function directly would hide it.
            let is_fixed = ignores_size && self.survey().has_fixed_size();
            ways.retain(|way| is_fixed && matches!(way.kind, WayKind::Resized(_)));
        } else if whole.is_wrong() && !ignores_size && !wants_more {
            return Ok(Finding::Ran(whole, Manner::Program));
        }
        let tried = self.try_ways(&ways, shared)?;
        if tried.iter().any(|(attempt, _)| attempt.has_passed() || attempt.has_a_slip()) {
            return Ok(self.conclude(tried));
        }
        if wants_more {
            let patient = self.attempt(own, Input::PATIENT, false)?;
            if patient.has_passed() || (patient.has_moves() && patient.is_alike() != Some(true)) {
                return Ok(Finding::Ran(patient, Manner::Patient));
            }
        }
        let whole = if whole.is_abandoned { self.attempt(own, Input::SIZE, false)? } else { whole };
        let is_silent = !whole.has_moves()
            && (wants_more || self.survey().has_other_input || whole.bug() == Some(Bug::NoMoves));
        Ok(match () {
            _ if is_silent && !ways.is_empty() => match self.conclude(tried) {
                // Its moves may be printed only after an answer that was never given.
                Finding::Ran(attempt, _) if wants_more && attempt.bug() == Some(Bug::NoMoves) => {
                    Finding::Uncalled(Obstacle::NoMoves)
                }
                finding => finding,
            },
            _ if ignores_size => self.judge_fixed_size(whole, tried),
            _ => Finding::Ran(whole, Manner::Program),
        })
    }

    /// For a program that ignores the size, where no way of giving it one passed or showed a known bug.
    fn judge_fixed_size(
        &self,
        mut whole: Attempt<'a>,
        tried: Vec<(Attempt<'a>, &'a Way)>,
    ) -> Finding<'a> {
        if let Some(at) = self.only_size(&whole, &tried) {
            whole.trials = vec![whole.trials.swap_remove(at)];
            whole.examination = self.examiner.examine(&whole.trials, None);
            return Finding::Ran(whole, Manner::OneSize);
        }
        let Survey { is_recursive, has_stacks, .. } = *self.survey();
        let has_moves = tried.iter().any(|(attempt, _)| attempt.has_moves());
        if is_recursive && whole.passes() > 0 && (has_stacks || !has_moves) {
            return Finding::Uncalled(Obstacle::OwnSize);
        }
        // Without a recursion, the supposed size may only say how much of a hard-coded list to print.
        let length =
            |attempt: &Attempt| attempt.trials.last().map_or(0, |last| last.exit.stdout.len());
        let follows_size = |(attempt, _): &(Attempt, &Way)| {
            attempt.is_alike() != Some(true)
                && (is_recursive || length(attempt) > 2 * length(&whole))
        };
        match tried.iter().any(follows_size) {
            true => self.conclude(tried),
            false => Finding::Ran(whole, Manner::Program),
        }
    }

    /// Whether the failed run would have gone differently with more on its standard input.
    fn wants_more_input(&self, program: &Runnable, failed: &Trial<'a>) -> Result<bool> {
        let has_typed_pegs = self.plan().ways.iter().any(Way::has_our_pegs);
        match failed.ending {
            Ending::OutOfInput => return Ok(true),
            // A program that finished may read sizes until its input ends, which is no fault.
            Ending::Finished if !has_typed_pegs || self.survey().has_fixed_size() => {
                return Ok(false);
            }
            Ending::TimedOut if failed.size.disks > self.examiner.assignment.sizes[0].disks => {
                return Ok(false);
            }
            _ => {}
        }
        let differs = |input| {
            let Trial { exit, ending, .. } = self.examiner.trial(program, failed.size, input)?;
            let has_other_errors = ending == Ending::Crashed && exit.stderr != failed.exit.stderr;
            anyhow::Ok((
                ending != failed.ending,
                has_other_errors || exit.stdout != failed.exit.stdout,
            ))
        };
        // Output that varies anyway, such as a time, proves nothing, unless pegs may have been left unread.
        let (has_other_ending, has_other_text) = differs(Input::PROBE)?;
        Ok(has_other_ending || (has_other_text && (has_typed_pegs || !differs(Input::SIZE)?.1)))
    }

    /// Tries each way in turn, and stops at the first that passes or shows a known bug.
    fn try_ways(
        &self,
        ways: &[&'a Way],
        shared: Option<&Runnable>,
    ) -> Result<Vec<(Attempt<'a>, &'a Way)>> {
        let mut tried = Vec::new();
        for &way in ways {
            // If a wrapper has made moves, those are the student's answer, so skip the inner function.
            let has_answered = |(attempt, way): &(Attempt, &Way)| {
                matches!(way.kind, WayKind::Called { .. }) && attempt.has_moves()
            };
            if matches!(way.kind, WayKind::Called { is_inner: true, .. })
                && tried.iter().any(has_answered)
            {
                continue;
            }
            let build = || (self.build)(&self.plan().apply(self.code, &[way]), true);
            let alone = shared.is_none().then(build).transpose()?.and_then(Result::ok);
            let Some(program) = shared.or(alone.as_ref()) else { continue };
            let attempt = self.attempt(program, Input::for_way(way.number), false)?;
            // An endless recursion with no moves may be another exercise that a menu led to.
            if matches!(way.kind, WayKind::Resized(_))
                && !self.survey().has_fixed_size()
                && attempt.bug() == Some(Bug::EndlessRecursion)
                && !attempt.has_moves()
            {
                continue;
            }
            let is_settled = attempt.has_passed() || attempt.has_a_slip();
            tried.push((attempt, way));
            if is_settled {
                break;
            }
        }
        Ok(tried)
    }

    /// Picks the best attempt. The finding is `Uncalled` if its failure may come from our rewrite.
    fn conclude(&self, tried: Vec<(Attempt<'a>, &'a Way)>) -> Finding<'a> {
        let Some((mut attempt, way)) = best(tried) else {
            return Finding::Uncalled(Obstacle::NoCall);
        };
        // If we had to guess the pegs' roles, a diagnosis of wrong pegs may blame the wrong line.
        let is_in_doubt = way.has_our_pegs()
            && self.survey().anatomy.as_ref().is_some_and(Anatomy::has_unclear_roles);
        let peg_bugs = [Bug::FirstCall, Bug::SecondCall, Bug::MovePegs, Bug::MoveOrder].map(Some);
        attempt
            .examination
            .diagnosis
            .take_if(|diagnosis| is_in_doubt && peg_bugs.contains(&diagnosis.bug));
        let Some(failed) = attempt.first_failure() else {
            return Finding::Ran(attempt, manner(way));
        };
        let may_be_ours = match way.kind {
            WayKind::Resized(_) => {
                self.survey().collects_moves && attempt.bug() == Some(Bug::NoMoves)
            }
            WayKind::Called { has_our_pegs: true, .. } if attempt.bug() == Some(Bug::OuterCall) => {
                true
            }
            WayKind::Called { .. } => {
                let is_typo = self.survey().knows_missing_name(&failed.exit.stderr) == Some(false);
                has_crashed(failed) && !attempt.has_moves() && !attempt.has_a_slip() && !is_typo
            }
        };
        if may_be_ours {
            Finding::Uncalled(obstacle(way, failed))
        } else {
            Finding::Ran(attempt, manner(way))
        }
    }

    /// For a real recursion whose stacks are written out for one size, such as `[3, 2, 1]`: the index of that
    /// size. It is recognised by making no illegal move when it is given fewer disks.
    fn only_size(&self, whole: &Attempt, tried: &[(Attempt, &Way)]) -> Option<usize> {
        let at = whole.examination.passed.iter().position(|&passed| passed)?;
        let (resized, _) = tried.iter().find(|(_, way)| matches!(way.kind, WayKind::Resized(_)))?;
        let is_legal = resized
            .examination
            .reports
            .iter()
            .take(at)
            .all(|report| !matches!(report.verdict, Verdict::Illegal | Verdict::Unfinished));
        let is_telling =
            whole.trials[at].size.disks >= TELLING_DISKS && resized.is_alike() == Some(false);
        let calls = &self.survey().anatomy.as_ref()?.calls;
        let is_recursion = calls.len() > 1 && calls.iter().all(|call| call.change == Some(-1));
        let is_slow = resized.trials.iter().any(|trial| trial.ending == Ending::TimedOut);
        (is_recursion && is_telling && is_legal && !is_slow).then_some(at)
    }
}

fn has_crashed(trial: &Trial) -> bool {
    matches!(trial.ending, Ending::Crashed | Ending::OutOfStack)
}

/// The first of those that did best.
fn best<'a>(tried: Vec<(Attempt<'a>, &'a Way)>) -> Option<(Attempt<'a>, &'a Way)> {
    tried.into_iter().rev().max_by_key(|(attempt, _)| {
        let has_finished =
            attempt.first_failure().is_none_or(|failed| failed.ending == Ending::Finished);
        let follows_size = attempt.is_alike() != Some(true);
        (
            attempt.has_passed(),
            attempt.has_a_slip(),
            follows_size,
            attempt.passes(),
            attempt.has_moves(),
            has_finished,
        )
    })
}

fn obstacle(way: &Way, failed: &Trial) -> Obstacle {
    match &way.kind {
        WayKind::Resized(_) => Obstacle::NoMoves,
        WayKind::Called { shown, .. } => {
            Obstacle::Failed { call: shown.clone(), errors: failed.exit.stderr.clone() }
        }
    }
}

fn manner(way: &Way) -> Manner {
    match &way.kind {
        WayKind::Resized(line) => Manner::Resized(line.clone()),
        WayKind::Called { shown, .. } => Manner::Called(shown.clone()),
    }
}
