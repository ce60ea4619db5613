//! One student's files, and the programs among them.

use std::collections::VecDeque;
use std::path::PathBuf;

use anyhow::Result;

use super::archive::{Allowance, Workshop};
use super::code::{self, Code, is_scaffolding, prefer};
use super::entry::Entry;
use super::notebook;
use super::source::{Kind, Source};
use super::student::Student;

/// Folders whose files a program may need, but that hold no program of the student's own.
pub const TOOL_FOLDERS: [&str; 4] = ["node_modules", "target", "env", "gradle"];
/// Extensions of files that are never programs, even with `--run`.
const DOCUMENTS: [&str; 16] = [
    "pdf", "doc", "docx", "odt", "rtf", "html", "png", "jpg", "jpeg", "mp4", "zip", "rar", "7z",
    "gz", "tar", "ipynb",
];
/// Extensions of files that `--run` takes for programs only if the submission has nothing else.
const DATA: [&str; 14] = [
    "txt", "md", "csv", "tsv", "xls", "json", "xml", "yml", "toml", "lock", "class", "o", "h",
    "hpp",
];
/// How many archives deep a student's program may lie.
const MOST_WRAPPINGS: usize = 3;

#[derive(Clone)]
pub struct Submission {
    pub student: Student,
    /// Its file or folder, for the teacher.
    pub shown: PathBuf,
    pub files: Vec<Entry>,
    pub programs: Vec<Code>,
    /// The names of source files that no program uses.
    pub unused: Vec<String>,
    /// Why its files could not be read or unpacked.
    pub fault: Option<String>,
    /// Sentences on what was left out.
    pub remarks: Vec<String>,
}

impl Submission {
    /// One whose programs are still to be found.
    pub fn new(student: Student, shown: PathBuf, files: Vec<Entry>) -> Self {
        Self {
            student,
            shown,
            files,
            programs: Vec::new(),
            unused: Vec::new(),
            fault: None,
            remarks: Vec::new(),
        }
    }
}

/// Decides which of a submission's files are programs.
#[derive(Clone, Copy)]
pub struct Sorter<'a> {
    /// `--run` was given, so a file of any kind may be a program.
    pub takes_any_file: bool,
    /// The teacher's files, of which students may hand in copies.
    pub given: &'a [Entry],
    pub workshop: Workshop<'a>,
}

impl Sorter<'_> {
    /// Opens the submission's folders, archives and notebooks, to find its programs.
    pub fn open(self, mut submission: Submission) -> Submission {
        if let Err(error) = self.find_programs(&mut submission) {
            submission.fault = Some(format!("{error:#}"));
        }
        submission
    }

    fn find_programs(self, submission: &mut Submission) -> Result<()> {
        let mut allowance = Allowance::STUDENT;
        let mut closed: VecDeque<_> = submission.files.drain(..).map(|entry| (entry, 0)).collect();
        while let Some((entry, wrappings)) = closed.pop_front() {
            if entry.is_folder() {
                closed.extend(entry.with_contents()?.into_iter().map(|file| (file, wrappings)));
            } else if entry.is_zip() && wrappings < MOST_WRAPPINGS {
                let folder = self.workshop.unpack(&entry, &mut allowance)?;
                closed.push_back((folder.renamed(entry.name.with_extension("")), wrappings + 1));
            } else if entry.is_file() && entry.ending() == "ipynb" {
                match notebook::as_program(&entry, self.workshop) {
                    Ok(program) => submission.files.push(program),
                    Err(error) => submission.remarks.push(format!("{error:#}.")),
                }
            } else if entry.is_file() {
                submission.files.push(entry);
            }
        }

        let mut sources = self.sources(&submission.files);
        prefer(&mut sources, |source| {
            !self.given.iter().any(|given| source.file.name.ends_with(&given.name))
        });
        // Beside source code, an executable is what it was built into, and a script is what builds it.
        prefer(&mut sources, |source| source.kind != Kind::Executable);
        prefer(&mut sources, |source| source.kind != Kind::Script || self.takes_any_file);
        submission.programs = code::programs(&sources);
        let is_unused = |source: &&Source| {
            !is_scaffolding(source)
                && !submission
                    .programs
                    .iter()
                    .flat_map(Code::sources)
                    .any(|used| used.is_version_of(source))
        };
        submission.unused =
            sources.iter().filter(is_unused).map(|source| source.file.title()).collect();
        Ok(())
    }

    /// Reads those of the files that may be programs, or parts of one.
    pub fn sources(self, files: &[Entry]) -> Vec<Source> {
        let is_own = |file: &&Entry| {
            let is_tool_s = file
                .name
                .iter()
                .rev()
                .skip(1)
                .any(|part| TOOL_FOLDERS.iter().any(|name| part == *name));
            !is_tool_s && !DOCUMENTS.contains(&&file.ending()[..])
        };
        let mut sources: Vec<_> = files.iter().filter(is_own).map(Source::read).collect();
        sources.retain(|source| self.takes_any_file || source.kind.is_program());
        prefer(&mut sources, |source| source.kind.is_program() || !is_data(&source.file));
        sources
    }
}

pub fn is_data(file: &Entry) -> bool {
    DATA.contains(&&file.ending()[..])
        || ["readme", "license", "makefile"].contains(&&file.stem().to_lowercase()[..])
}
