//! Decides which files are whose. The teacher is told of what is left out.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::archive::Allowance;
use super::code::{Code, is_scaffolding};
use super::entry::Entry;
use super::source::Source;
use super::student::{Site, Student};
use super::submission::{Sorter, Submission, TOOL_FOLDERS, is_data};
use super::{neighbours, notebook, sites};

const ENDINGS: &str = ".py, .java, .c, .cpp, .js and .rs";
/// Endings that show a loose file to be someone's work, though it cannot be run.
const WORK: [&str; 26] = [
    "ipynb", "rar", "7z", "tar", "gz", "tgz", "jar", "pyw", "rb", "go", "cs", "kt", "scala",
    "swift", "ts", "php", "pl", "lua", "hs", "ml", "rkt", "scm", "r", "m", "pas", "sh",
];

pub struct Finder<'a> {
    pub sorter: Sorter<'a>,
    /// The canonical paths of the teacher's own files, such as those of `--with`, which are not marked.
    pub teachers: &'a HashSet<PathBuf>,
    /// Those of the files that `--run` names. They are not marked either, but a note says so.
    pub named_by_command: &'a HashSet<PathBuf>,
    /// All that is given is one student's, as in an autograder.
    pub is_one_student: bool,
    /// For the teacher: what was left out, and why.
    pub notes: Vec<String>,
}

impl Finder<'_> {
    /// The submissions, in the order of `paths`, and sorted by name within a folder.
    pub fn find(&mut self, paths: &[PathBuf]) -> Result<Vec<Submission>> {
        let mut entries = paths.iter().map(|path| named(path)).collect::<Result<Vec<_>>>()?;
        let named: HashSet<_> = entries.iter().map(|entry| entry.path.clone()).collect();
        // A lone archive is the whole class's, even if it is named like one student's upload.
        let mut all = if let [only] = &entries[..]
            && only.is_zip()
        {
            Vec::new()
        } else {
            self.downloaded(&mut entries)?
        };
        for entry in entries {
            match entry {
                _ if entry.is_folder() => all.extend(self.class(&entry)?),
                _ if entry.is_zip() => {
                    let folder = self.sorter.workshop.unpack(&entry, &mut { Allowance::CLASS })?;
                    all.extend(self.class(&unwrapped(folder)?)?);
                }
                _ => all.push(self.program(&entry, &named)?),
            }
        }
        Ok(all)
    }

    /// The submission for a file that was given directly, and not found in a folder.
    fn program(&mut self, file: &Entry, named: &HashSet<PathBuf>) -> Result<Submission> {
        let is_notebook = file.ending() == "ipynb";
        let main = Source::read(&if is_notebook {
            notebook::as_program(file, self.sorter.workshop)?
        } else {
            file.clone()
        });
        let shown = file.shown.display();
        if !main.kind.is_program() && !self.sorter.takes_any_file {
            bail!(
                "'{shown}' is no executable, and has none of the endings {ENDINGS}; say how to start it, as in hanoi mark --run 'ruby {{file}}'"
            );
        }
        let is_taken = |entry: &Entry| named.contains(&entry.path) || self.is_teachers(entry);
        let (code, files, others) = neighbours::gather(&main, is_taken);
        self.notes.extend(others.iter().map(|other| {
            let other = other.shown.display();
            format!("'{shown}' is marked without '{other}', which may be a classmate's; if it is a part, add --with '{other}'")
        }));
        Ok(Submission {
            programs: vec![code],
            ..Submission::new(Student::named(shown.to_string()), file.shown.clone(), files)
        })
    }

    /// Removes the entries that are named as a course site names uploads, and returns them as submissions.
    fn downloaded(&self, entries: &mut Vec<Entry>) -> Result<Vec<Submission>> {
        let all: Vec<_> =
            sites::take(entries)?.into_iter().map(|one| self.sorter.open(one)).collect();
        // Names such as `lab_3_1_ada.py` and `lab_3_2_bob.py` fit Canvas's form by chance, as one student's.
        let canvas: Vec<_> =
            all.iter().filter(|one| one.student.site == Some(Site::Canvas)).collect();
        if let Some(mixed) =
            canvas.iter().find(|one| one.programs.len() > 1 && one.student.name != "anon")
            && canvas.iter().all(|one| one.student.name == mixed.student.name)
        {
            bail!(
                "{} are named as one student's files from Canvas, but may be several students'; rename them, or put each student's in a folder",
                listed(mixed)
            );
        }
        Ok(all)
    }

    /// Each file in a class's folder is a student's, and so is each folder and archive.
    fn class(&mut self, folder: &Entry) -> Result<Vec<Submission>> {
        let (mut left, mut entries): (Vec<_>, Vec<_>) =
            folder.children()?.into_iter().partition(|entry| {
                self.is_teachers(entry) || TOOL_FOLDERS.contains(&&entry.title()[..])
            });
        let mut all = self.downloaded(&mut entries)?;
        if all.is_empty()
            && let Some(project) = self.project(folder)
        {
            return Ok(vec![project]);
        }
        let (folders, loose): (Vec<_>, Vec<_>) =
            entries.into_iter().partition(|entry| entry.is_folder() || entry.is_zip());
        for own in folders {
            all.extend(self.subfolder(&own)?);
        }
        if !self.is_one_student {
            refuse_if_ambiguous(&all)?;
        }
        let files: Vec<_> = loose.iter().filter(|entry| entry.is_file()).cloned().collect();
        let mut programs = self.sorter.sources(&files);
        // Beside other students' work, a lone `notes.txt` is no program even with `--run`.
        programs
            .retain(|source| all.is_empty() || source.kind.is_program() || !is_data(&source.file));
        for file in loose {
            let is_work = programs.iter().any(|source| source.file.path == file.path)
                || WORK.contains(&&file.ending()[..]);
            let mut submission = Submission::new(
                Student::named(file.title()),
                file.shown.clone(),
                vec![file.clone()],
            );
            match file.path.is_symlink() {
                true => submission.remarks.push("It is a link, and links are not followed.".into()),
                false if is_work => {}
                false => {
                    left.push(file);
                    continue;
                }
            }
            all.push(self.sorter.open(submission));
        }
        if all.is_empty() {
            bail!(
                "'{}' has no program with one of the endings {ENDINGS}; for others, say how to start them, as in hanoi mark --run 'ruby {{file}}'",
                folder.shown.display()
            );
        }
        self.notes.extend(left.iter().filter(|entry| !self.teachers.contains(&entry.path)).map(
            |entry| {
                let why = if self.named_by_command.contains(&entry.path) {
                    "--run names it"
                } else {
                    "it is no program"
                };
                format!("not marked: {} ({why})", entry.shown.display())
            },
        ));
        all.sort_by(|one, other| one.student.name.cmp(&other.student.name));
        Ok(all)
    }

    /// A folder or an archive in a class's folder: one student's, unless it is a site's download itself.
    fn subfolder(&mut self, own: &Entry) -> Result<Vec<Submission>> {
        let mut submission = Submission::new(
            Student { is_a_folder: own.is_folder(), ..Student::named(own.title()) },
            own.shown.clone(),
            Vec::new(),
        );
        let folder = if own.is_zip() {
            self.sorter.workshop.unpack(own, &mut { Allowance::STUDENT })
        } else {
            Ok(own.clone())
        };
        match folder.and_then(|folder| Ok((unwrapped(folder.clone())?, folder))) {
            Ok((inner, _)) if is_download(&inner)? => return self.class(&inner),
            Ok((_, folder)) => submission.files.push(folder.renamed("")),
            Err(error) => submission.fault = Some(format!("{error:#}")),
        }
        Ok(vec![self.sorter.open(submission)])
    }

    /// The folder as one submission, if all its code is one program and the libraries that it draws on.
    fn project(&mut self, folder: &Entry) -> Option<Submission> {
        let is_other_work = |file: &Entry| {
            file.is_zip() || (WORK.contains(&&file.ending()[..]) && file.ending() != "jar")
        };
        let mut files = folder.files().ok().filter(|files| !files.iter().any(is_other_work))?;
        files.retain(|file| !self.is_teachers(file));
        let mut sources = self.sorter.sources(&files);
        sources.retain(|source| !is_scaffolding(source));
        let [main] = sources.iter().filter(|source| source.stands_alone).collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let code = Code::gather(main, &sources, neighbours::is_library_of);
        if code.parts.is_empty()
            || code.sources().count() < sources.len()
            || main.file.name.iter().count() > 1
        {
            return None;
        }
        let shown = folder.shown.display();
        self.notes.push(format!(
            "'{shown}' is marked as one program, since '{}' uses all the other code in it",
            main.file.title()
        ));
        Some(Submission {
            programs: vec![code],
            ..Submission::new(Student::named(main.file.title()), folder.shown.clone(), files)
        })
    }

    fn is_teachers(&self, entry: &Entry) -> bool {
        self.teachers.contains(&entry.path) || self.named_by_command.contains(&entry.path)
    }
}

/// The entry for a path that the teacher gave. Unlike a student's links, these are followed.
fn named(path: &Path) -> Result<Entry> {
    let cannot_open =
        || format!("cannot open '{}'; give a program, or a folder of them", path.display());
    let entry =
        Entry { path: fs::canonicalize(path).with_context(cannot_open)?, ..Entry::at(path) };
    if entry.is_file() {
        fs::File::open(path).with_context(cannot_open)?;
    } else if !entry.is_folder() {
        bail!("'{}' is no plain file; give a program, or a folder of them", path.display());
    }
    Ok(entry)
}

/// Steps into an archive's only folder, unless a course site has named that folder after a student.
fn unwrapped(folder: Entry) -> Result<Entry> {
    Ok(match &folder.children()?[..] {
        [only] if only.is_folder() && sites::take(&mut vec![only.clone()])?.is_empty() => {
            only.clone()
        }
        _ => folder,
    })
}

/// Whether a site has named most of what a folder holds. A student's one file may look like Canvas's by chance.
fn is_download(folder: &Entry) -> Result<bool> {
    let mut others = folder.children()?;
    let students = sites::take(&mut others)?;
    Ok(students.len() > others.len()
        && (students.len() > 1 || students[0].student.site != Some(Site::Canvas)))
}

/// A folder with several programs may be a student's or a whole section's. It is taken for a student's
/// only where most of the class's folders are clearly so.
fn refuse_if_ambiguous(folders: &[Submission]) -> Result<()> {
    let is_mixed = |one: &&Submission| {
        let has_several = one.programs.len() > 1 || one.programs.iter().any(Code::has_a_stranger);
        one.student.site.is_none()
            && (has_several || (folders.len() == 1 && !one.unused.is_empty()))
    };
    let mixed: Vec<_> = folders.iter().filter(is_mixed).collect();
    match mixed.first() {
        Some(first) if 2 * mixed.len() >= folders.len() => bail!(
            "the layout is ambiguous: '{0}' has several programs ({1}), and may be one student's or several students'.\n\
             If they are several students', mark '{0}' itself. If not, name each student's program, or take the others out.",
            first.shown.display(),
            listed(first)
        ),
        _ => Ok(()),
    }
}

/// The names of a submission's first few files, for a message.
fn listed(submission: &Submission) -> String {
    let mut names: Vec<_> = submission
        .programs
        .iter()
        .flat_map(Code::sources)
        .map(|source| source.file.title())
        .chain(submission.unused.clone())
        .collect();
    if names.len() > 4 {
        names.splice(3.., ["...".into()]);
    }
    names.join(", ")
}
