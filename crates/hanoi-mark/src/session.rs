//! One use of `hanoi mark`, from the paths that the teacher gives to a row for each student.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result, bail};
use rayon::prelude::*;

use crate::assignment::{Assignment, Demand};
use crate::build::builder::Builder;
use crate::build::launcher::Launcher;
use crate::build::proof::Proofs;
use crate::build::tools::Tools;
use crate::class::archive::Workshop;
use crate::class::code::Code;
use crate::class::entry::Entry;
use crate::class::layout::Finder;
use crate::class::student::Student;
use crate::class::submission::{Sorter, Submission};
use crate::marker::Marker;
use crate::marks::Marks;
use crate::report::letters;
use crate::run::folder::Folder;
use crate::run::process::Interrupt;
use crate::run::reach::Private;
use crate::run::runner::Runner;
use crate::study::{Study, Wish};

#[derive(Clone, Copy)]
pub struct Setup<'a> {
    /// Programs, classes' folders, and archives.
    pub paths: &'a [PathBuf],
    /// The teacher's files, which are copied beside every program.
    pub with: &'a [PathBuf],
    /// Further paths that every program may read.
    pub allowed: &'a [PathBuf],
    /// If not, programs run with the user's own rights.
    pub is_confined: bool,
    pub launcher: Option<&'a Launcher>,
    pub feedback: Option<&'a PathBuf>,
    pub gradebook: Option<&'a PathBuf>,
    /// All that is given is one student's, as in an autograder, and each program gets a row.
    pub is_one_student: bool,
    /// The most programs at once; 0 for every core.
    pub threads: usize,
    pub interrupt: Interrupt,
}

pub struct Session<'a> {
    setup: Setup<'a>,
    /// It holds all that is unpacked, built and run.
    scratch: Folder,
    given: Vec<Entry>,
    submissions: Vec<Submission>,
    /// For the teacher: what was left out, and why.
    pub notes: Vec<String>,
}

impl<'a> Session<'a> {
    /// Finds the submissions, and runs nothing yet.
    pub fn new(setup: Setup<'a>) -> Result<Self> {
        let real = |path: &PathBuf, option: &str| {
            fs::canonicalize(path)
                .with_context(|| format!("cannot open '{}', which {option} names", path.display()))
        };
        setup.allowed.iter().try_for_each(|path| real(path, "--allow").map(drop))?;
        let mut given = Vec::new();
        for path in setup.with {
            let real = real(path, "--with")?;
            if setup.paths.iter().flat_map(fs::canonicalize).any(|class| class.starts_with(&real)) {
                bail!(
                    "--with '{}' would give every program the submissions; name only your own files",
                    path.display()
                );
            }
            let name = path.file_name().or(real.file_name()).unwrap_or_default();
            given.extend(
                Entry { name: name.into(), shown: path.clone(), path: real.clone() }
                    .with_contents()?,
            );
        }
        let named = setup.launcher.map(|launcher| launcher.named(&[])).unwrap_or_default();
        let letters = setup.feedback.map(|folder| letters::existing(folder)).unwrap_or_default();
        let teachers: HashSet<_> = setup
            .with
            .iter()
            .chain(setup.gradebook)
            .chain(&letters)
            .flat_map(fs::canonicalize)
            .collect();
        let named: HashSet<_> = named.iter().flat_map(fs::canonicalize).collect();

        let scratch = Folder::new().context("cannot make a temporary folder")?;
        let workshop = Workshop { scratch: scratch.path(), interrupt: setup.interrupt };
        let sorter = Sorter { takes_any_file: setup.launcher.is_some(), given: &given, workshop };
        let mut finder = Finder {
            sorter,
            teachers: &teachers,
            named_by_command: &named,
            is_one_student: setup.is_one_student,
            notes: Vec::new(),
        };
        let mut submissions = finder.find(setup.paths)?;
        if setup.is_one_student {
            submissions = submissions.into_iter().flat_map(each_program).collect();
        }
        let notes = finder.notes;
        Ok(Self { setup, scratch, given, submissions, notes })
    }

    pub fn students(&self) -> Vec<&Student> {
        self.submissions.iter().map(|submission| &submission.student).collect()
    }

    /// Fails without running anything if programs are to be confined and cannot be.
    fn with_marker<T>(
        &self,
        assignment: &Assignment,
        work: impl FnOnce(&Marker) -> Result<T>,
    ) -> Result<T> {
        let (setup, scratch) = (self.setup, self.scratch.path());
        let runner = match setup.is_confined {
            false => Runner::unconfined(setup.interrupt),
            true => {
                let private = setup
                    .paths
                    .iter()
                    .chain(setup.feedback)
                    .chain(setup.gradebook)
                    .map(PathBuf::as_path);
                Runner::confined(
                    setup.allowed,
                    Private::new(private.chain([scratch])),
                    scratch,
                    setup.interrupt,
                )?
            }
        };
        let tools = &Tools::new(&runner, scratch);
        work(&Marker {
            assignment,
            pegs: assignment.pegs().filter(|_| !matches!(assignment.demand, Demand::Program)),
            builder: Builder {
                tools,
                given: &self.given,
                memory: assignment.sizes[0].limits.memory,
            },
            launch: setup
                .launcher
                .map(|launcher| launcher.resolve(tools, setup.allowed))
                .transpose()?,
            proofs: Proofs::new(),
        })
    }

    /// Marks the only program that was given, and runs it once more to be shown.
    pub fn study(&self, assignment: &Assignment, wish: Wish) -> Result<Study> {
        let [submission] = &self.submissions[..] else {
            bail!("that holds several programs; give the file of one, or use 'hanoi mark'");
        };
        match (&submission.fault, &submission.programs[..]) {
            (Some(fault), _) => bail!("{fault}"),
            (_, [code]) => {
                self.with_marker(assignment, |marker| marker.study(submission, code, wish))
            }
            (_, []) => bail!(
                "that is no program in Python, Java, C, C++, JavaScript or Rust; for a list of moves, use --moves"
            ),
            _ => bail!("that holds several programs; give the file of one"),
        }
    }

    /// Tells `progress` how many are done, and of how many.
    pub fn mark(
        &self,
        assignment: &Assignment,
        progress: impl Fn(usize, usize) + Sync,
    ) -> Result<Vec<Marks>> {
        let (setup, done, all) = (self.setup, AtomicUsize::new(0), self.submissions.len());
        let mark = |marker: &Marker, submission| {
            let marks = marker.mark(submission);
            progress(done.fetch_add(1, Ordering::Relaxed) + 1, all);
            (setup.interrupt)().map(|()| marks)
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(setup.threads).build()?;
        // Each submission is a task of its own, so that a slow program holds up no other.
        let class = self.with_marker(assignment, |marker| {
            progress(0, all);
            let submissions = self.submissions.par_iter().with_max_len(1);
            Ok(pool
                .install(|| submissions.map(|one| mark(marker, one)).collect::<Result<_, _>>())?)
        })?;
        Ok(unless_the_command_is_broken(class))
    }
}

/// A submission for each program, or for those whose name says that they are the ones to mark.
fn each_program(submission: Submission) -> Vec<Submission> {
    if submission.programs.len() < 2 {
        return vec![submission];
    }
    let has_chief = submission.programs.iter().any(Code::is_chief);
    let programs = submission.programs.iter().filter(|code| code.is_chief() || !has_chief);
    programs.map(|code| Submission { programs: vec![code.clone()], ..submission.clone() }).collect()
}

/// A `--run` command cannot be tested on a model answer. So it is blamed, and nobody is marked, if every
/// program fails with errors that may be the command's own.
fn unless_the_command_is_broken(class: Vec<Marks>) -> Vec<Marks> {
    let Some(first) = class.iter().find(|marks| marks.may_be_the_command) else { return class };
    if class.iter().any(|marks| marks.has_run() && !marks.may_be_the_command) {
        return class;
    }
    let cause = format!(
        "--run fails for every program, without a word of the program. If it needs files that it does not name, add --with or --allow.\n{}",
        first.evidence
    );
    class
        .into_iter()
        .map(|marks| if marks.may_be_the_command { marks.not_marked(&cause) } else { marks })
        .collect()
}
