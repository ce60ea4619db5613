//! Marks one submission: chooses among its programs, and has each one run and judged.

use std::io;

use anyhow::Result;
use hanoi::check::Ending;
use hanoi::frontend::words::printable;

use crate::assignment::{Assignment, Demand};
use crate::attempt::{Attempt, Examiner, Trial};
use crate::build::builder::{Builder, is_foreign};
use crate::build::launcher::Launch;
use crate::build::proof::Proofs;
use crate::class::code::Code;
use crate::class::source::{Kind, Source};
use crate::class::submission::Submission;
use crate::feedback;
use crate::function::parser;
use crate::function::plan::{Pegs, Plan};
use crate::inquiry::{Finding, Inquiry};
use crate::judge::judge;
use crate::marks::{How, Marks, Outcome, Standing};
use crate::study::{self, Study, Wish};

/// What the loader says of an executable from another machine.
const MISSING_LIBRARY: [&str; 2] =
    ["error while loading shared libraries", "not found (required by"];

pub struct Marker<'a> {
    pub assignment: &'a Assignment,
    /// What a function is given for the pegs; `None` if no function is to be called.
    pub pegs: Option<Pegs>,
    pub builder: Builder<'a>,
    /// The teacher's own way to start each program.
    pub launch: Option<Launch>,
    pub proofs: Proofs,
}

impl Marker<'_> {
    pub fn mark(&self, submission: &Submission) -> Marks {
        let mut marks = match (&submission.fault, &submission.programs[..]) {
            (Some(fault), _) => self.blank(submission, None).not_marked(fault),
            (_, []) => {
                let names: Vec<_> =
                    submission.files.iter().take(3).map(|file| file.title()).collect();
                let only = if names.is_empty() {
                    String::new()
                } else {
                    format!(", only {}", names.join(", "))
                };
                let evidence =
                    format!("No program was found{only}. {}", submission.remarks.join(" "));
                Marks {
                    standing: Standing::NoProgram,
                    feedback: feedback::NO_PROGRAM.into(),
                    evidence,
                    ..self.blank(submission, None)
                }
            }
            (_, [only]) => self.mark_program(submission, only),
            (_, several) => self.choose(submission, several),
        };
        if !submission.unused.is_empty() {
            let remark = printable(&format!(
                "Not run, as no program uses it: {}.",
                submission.unused.join(", ")
            ));
            marks.feedback += &format!("\n\n{remark}");
            // Unless a course site says whose the files are, an unused one may be another student's.
            marks.concern = marks.concern.or(submission.student.site.is_none().then_some(remark));
        }
        submission
            .remarks
            .iter()
            .for_each(|remark| marks.feedback += &format!("\n\n{}", printable(remark)));
        marks
    }

    /// One row for several programs. It has a score only where the choice among them is clear, or makes
    /// no difference.
    fn choose(&self, submission: &Submission, programs: &[Code]) -> Marks {
        let mut programs: Vec<_> = programs.iter().collect();
        programs.sort_by_key(|code| !code.is_chief());
        let all: Vec<_> = programs.iter().map(|code| self.mark_program(submission, code)).collect();
        let result = |(code, marks): (&&Code, &Marks)| match marks.standing {
            Standing::Scored => format!(
                "{} passes {} of {} sizes",
                code.main.file.title(),
                marks.passes(),
                marks.sizes.len()
            ),
            _ => format!("{} has no score", code.main.file.title()),
        };
        let results = programs.iter().zip(&all).map(result).collect::<Vec<_>>().join(", ");
        let evidence = printable(&format!("There are several programs: {results}."));

        // Unless a course site says whose they are, three or more programs may be several students'.
        let is_one_student = submission.student.site.is_some() || programs.len() == 2;
        let has_chief = is_one_student && programs[0].is_chief() && !programs[1].is_chief();
        let mut marks = all[0].clone();
        let is_no_better = |other: &Marks| match other.standing {
            Standing::Scored => {
                other.share() == marks.share() || (has_chief && other.share() < marks.share())
            }
            _ => has_chief && marks.passed(),
        };
        if marks.standing == Standing::Scored && all.iter().all(is_no_better) {
            let concern = format!("{evidence} The first one counts.");
            marks.feedback += &format!("\n\n{concern}");
            return Marks { concern: Some(concern), ..marks };
        }
        match all.iter().find(|marks| matches!(marks.standing, Standing::NotMarked(_))) {
            Some(unmarked) => unmarked.clone(),
            None => Marks {
                standing: Standing::Review,
                feedback: format!("{evidence} A teacher has to say which one counts."),
                evidence,
                ..self.blank(submission, None)
            },
        }
    }

    fn blank(&self, submission: &Submission, code: Option<&Code>) -> Marks {
        let file = code.map_or(&submission.shown, |code| &code.main.file.shown).display();
        Marks::blank(self.assignment, submission.student.clone(), file.to_string())
    }

    /// Marks a program and, if it fails, the other programs that its files could make. Keeps the best.
    fn mark_program(&self, submission: &Submission, code: &Code) -> Marks {
        let merit = |marks: &Marks| {
            (
                marks.passed(),
                marks.passes(),
                marks.needs_review(),
                marks.has_run() && marks.sizes[0].outcome != Outcome::NotBuilt,
            )
        };
        let mut best = self.mark_as(submission, code);
        for way in code.other_ways() {
            if best.passed() || matches!(best.standing, Standing::NotMarked(_)) {
                break;
            }
            best = std::cmp::max_by_key(self.mark_as(submission, &way), best, merit);
        }
        best
    }

    fn mark_as(&self, submission: &Submission, code: &Code) -> Marks {
        let blank = self.blank(submission, Some(code));
        let marks = self.build_and_run(submission, code, blank.clone());
        let marks = marks.and_then(|marks| self.prove(code, &marks).map(|()| marks));
        marks.unwrap_or_else(|error| blank.not_marked(&format!("{error:#}")))
    }

    /// Marks one program, and runs it once more to be shown. Fails only through no fault of the submission.
    pub fn study(&self, submission: &Submission, code: &Code, wish: Wish) -> Result<Study> {
        let code = &code.with_headers(&submission.files);
        let blank = self.blank(submission, Some(code));
        let study = self.inquire(submission, code, &self.plan(code), |inquiry| {
            let build = &|code: &Code, needs_harness| {
                study::impatience::build(inquiry, code, needs_harness)
            };
            study::conduct(&Inquiry { build, ..*inquiry }, blank, wish)
        })?;
        self.prove(code, &study.marks).map(|()| study)
    }

    /// Fails if the toolchain is to blame. One size that passes is proof enough that it is not.
    fn prove(&self, code: &Code, marks: &Marks) -> Result<()> {
        match marks.passes() == 0 && self.launch.is_none() {
            true => self.proofs.prove(self.builder, &code.main, self.assignment.sizes[0].limits),
            false => Ok(()),
        }
    }

    fn plan(&self, code: &Code) -> Plan {
        let signature = match &self.assignment.demand {
            Demand::Function(signature) => Some(signature),
            _ => None,
        };
        Plan::new(code, signature, self.pegs.as_ref(), parser::parse)
    }

    fn inquire<'a, T>(
        &'a self,
        submission: &Submission,
        code: &Code,
        plan: &'a Plan,
        work: impl FnOnce(&Inquiry<'a, '_>) -> T,
    ) -> T {
        let Builder { tools, given, .. } = self.builder;
        let is_a_main = |file| {
            Some(Source::read(file))
                .is_some_and(|source| source.kind.is_compiled() && source.stands_alone)
        };
        work(&Inquiry {
            examiner: Examiner { assignment: self.assignment, plan },
            code,
            can_start: code.main.stands_alone || given.iter().any(is_a_main),
            build: &|code, needs_harness| {
                let built = match &self.launch {
                    Some(launch) => {
                        Ok(launch.prepare(tools.scratch, code, &submission.files, given)?)
                    }
                    None => self.builder.build(code, &submission.files, needs_harness)?,
                };
                Ok(built.map(|program| program.with(tools.runner)))
            },
        })
    }

    /// An error is never the submission's fault.
    fn build_and_run(
        &self,
        submission: &Submission,
        code: &Code,
        mut marks: Marks,
    ) -> Result<Marks> {
        let is_executable = code.main.kind == Kind::Executable && self.launch.is_none();
        let foreign = |marks| {
            let text = String::from(feedback::FOREIGN_EXECUTABLE);
            Ok(Marks {
                standing: Standing::NoProgram,
                feedback: text.clone(),
                evidence: text,
                ..marks
            })
        };
        if is_executable && is_foreign(&code.main.file.path) {
            return foreign(marks);
        }
        let code = &code.with_headers(&submission.files);
        let plan = self.plan(code);
        let finding = match self.inquire(submission, code, &plan, |inquiry| inquiry.find()) {
            Err(error)
                if is_executable
                    && error.downcast_ref().map(io::Error::kind)
                        == Some(io::ErrorKind::NotFound) =>
            {
                return foreign(marks);
            }
            finding => finding?,
        };
        if let Finding::Ran(Attempt { trials, .. }, _) = &finding {
            if is_executable
                && MISSING_LIBRARY.iter().any(|words| trials[0].exit.stderr.contains(words))
            {
                return foreign(marks);
            }
            let stem = code.main.file.stem();
            marks.may_be_the_command = self.launch.is_some()
                && trials.iter().all(|Trial { exit, ending, .. }| {
                    let is_missing =
                        |line: &str| line.ends_with("not found") && !names(line, &stem);
                    let is_silent_on_it = !exit.stderr.is_empty() && !names(&exit.stderr, &stem);
                    *ending == Ending::Crashed
                        && exit.stdout.is_empty()
                        && (is_silent_on_it || exit.stderr.lines().any(is_missing))
                });
        }
        let mut marks = judge(self.assignment, code, finding, marks);
        if plan.survey.loses_its_size()
            && marks.how == How::Function
            && !matches!(self.assignment.demand, Demand::Function(_))
        {
            marks.feedback += &format!("\n\n{}", feedback::NEGLECTED_SIZE);
            marks.concern = Some(feedback::NEGLECTED_SIZE.into());
        }
        Ok(marks)
    }
}

/// Whether a message has a file's stem as a word of its own.
fn names(message: &str, stem: &str) -> bool {
    let words =
        |text: &str| format!(" {} ", text.replace(|c: char| !c.is_ascii_alphanumeric(), " "));
    words(message).contains(&words(stem))
}
