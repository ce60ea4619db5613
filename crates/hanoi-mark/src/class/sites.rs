//! The names that course sites give to the files in a class's download.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result};
use regex_lite::{Captures, Regex};
use yaml_rust2::{Yaml, YamlLoader};

use super::entry::Entry;
use super::source::Source;
use super::student::{Site, Student};
use super::submission::Submission;

const GRADESCOPE_LIST: &str = "submission_metadata.yml";

/// The patterns of each site's file names. Of one site's patterns, the first that fits counts.
const FORMS: [(Site, &str); 5] = [
    // `Ada King_17_assignsubmission_file`, a folder; until Moodle 4.1 it ends in `_`. Without folders,
    // the file's own name follows.
    (Site::Moodle, r"^(?<name>.+?)(_(?<id>\d+))?_assignsubmission_[a-z]+(_(?<file>.*))?$"),
    // `HW 1_aking_attempt_2026-02-20-00-35-07_hanoi.py`, with `attempt` in the site's language. The
    // receipt has `.txt` after the time.
    (Site::Blackboard, r"^(?<name>.+?)_[^_\d]+_(?<version>\d{4}(-\d\d){5})(_(?<file>.+)|\.txt)$"),
    // `LATE_anon_Xy3zQ_9001_hanoi.py`, where marking is anonymous.
    (
        Site::Canvas,
        r"^(?<late>LATE_)?(?<name>anon)_(?<id>\w{5})_((?<version>\d+)_(?<file>.+)|(text|link)\.html)$",
    ),
    // `king_ada17_question_45_9001_hanoi.py`, from a quiz.
    (Site::Canvas, r"^(?<name>\D*)(?<id>\d+)_question_\d+_(?<version>\d+)_(?<file>.+)$"),
    // `kingada_LATE_17_9001_hanoi.py`: the student's id, and then the upload's.
    (
        Site::Canvas,
        r"^(?<name>\S*?)(?<late>_LATE|_late)?_(?<id>[1-9]\d*)_((?<version>[1-9]\d*)_(?<file>.+)|(text|link)\.html)$",
    ),
];

/// One file or folder of a download.
struct Upload {
    /// Renamed to what the student called it. The name is empty for a folder or Blackboard's receipt.
    entry: Entry,
    /// Greater for what was handed in later.
    version: u64,
    is_late: bool,
}

/// Removes the entries that a course site has named, and returns a submission for each student.
pub fn take(entries: &mut Vec<Entry>) -> Result<Vec<Submission>> {
    static PATTERNS: LazyLock<[(Site, Regex); 5]> = LazyLock::new(|| {
        FORMS.map(|(site, form)| (site, Regex::new(form).expect("the forms are valid")))
    });
    let (mut submissions, mut students) = (gradescope(entries)?, BTreeMap::<_, Vec<_>>::new());
    // A student can name a file after another site's form. The site that fits most names is the real one.
    let mut patterns: Vec<_> = PATTERNS.iter().collect();
    patterns.sort_by_cached_key(|(site, _)| {
        let fits =
            |title: &String| PATTERNS.iter().any(|(own, form)| own == site && form.is_match(title));
        Reverse(entries.iter().map(Entry::title).filter(fits).count())
    });
    entries.retain(|entry| {
        let title = entry.title();
        // Blackboard's download itself, as in `gradebook_2026_101_HW1.zip`, looks like a file from Canvas.
        let fits = |site: Site| {
            site == Site::Moodle || (!entry.is_folder() && !title.starts_with("gradebook_"))
        };
        let mut patterns = patterns.iter().filter(|(site, _)| fits(*site));
        let Some((site, parts)) =
            patterns.find_map(|(site, form)| Some((*site, form.captures(&title)?)))
        else {
            return true;
        };
        let part = |name| part(&parts, name);
        students.entry((site, part("name").to_owned(), part("id").to_owned())).or_default().push(
            Upload {
                entry: entry.renamed(plain_name(part("file"))),
                version: part("version").replace('-', "").parse().unwrap_or(0),
                is_late: !part("late").is_empty(),
            },
        );
        false
    });
    // `cs_101_20231_hanoi.py` and `cs_101_20232_hanoi.py` are not from Canvas, which repeats no file name.
    let is_one_name = students.keys().map(|(_, name, _)| name).collect::<HashSet<_>>().len() == 1;
    for ((site, name, id), mut uploads) in students {
        let names: HashSet<_> = uploads.iter().map(|upload| &upload.entry.name).collect();
        if site == Site::Canvas && is_one_name && names.len() < uploads.len() {
            entries.extend(uploads.iter().map(|Upload { entry, .. }| {
                entry.renamed(entry.shown.file_name().unwrap_or_default())
            }));
            continue;
        }
        uploads.sort_by_key(|upload| Reverse(upload.version));
        let student = Student {
            site: Some(site),
            id: Some(id.clone()).filter(|id| !id.is_empty()),
            is_late: uploads[0].is_late,
            ..Student::named(if name.is_empty() { id } else { name })
        };
        let mut submission = Submission::new(student, uploads[0].entry.shown.clone(), Vec::new());
        match site {
            Site::Blackboard => last_attempt(&mut submission, uploads),
            Site::Canvas => last_versions(&mut submission, uploads),
            _ => submission.files.extend(uploads.into_iter().map(|upload| upload.entry)),
        }
        submission.files.retain(|entry| entry.is_folder() || entry.name != Path::new(""));
        submissions.push(submission);
    }
    Ok(submissions)
}

fn part<'a>(parts: &Captures<'a>, name: &str) -> &'a str {
    parts.name(name).map_or("", |part| part.as_str())
}

/// Only the last part of a name that a student chose, so that it cannot lead to another folder.
fn plain_name(name: &str) -> PathBuf {
    Path::new(name).file_name().unwrap_or_default().into()
}

/// Keeps Blackboard's last attempt. Its receipt gives the student's name and the files' original names.
fn last_attempt(submission: &mut Submission, mut uploads: Vec<Upload>) {
    let (last, count) = (uploads[0].version, uploads.len());
    uploads.retain(|upload| upload.version == last);
    if uploads.len() < count {
        submission.remarks.push("Only the last attempt was marked.".into());
    }
    let receipt =
        uploads.iter().find(|upload| upload.entry.name == Path::new("") && upload.entry.is_file());
    let receipt = receipt.and_then(|upload| read(&upload.entry.path).ok()).unwrap_or_default();
    let values: Vec<_> =
        receipt.lines().map(|line| line.split_once(": ").unwrap_or_default().1.trim()).collect();

    // The title and the username may both have underscores, so the receipt's `Name (user)` is preferred.
    let title_and_user = submission.student.name.clone();
    let signed = values.first().and_then(|line| line.strip_suffix(')')?.rsplit_once(" ("));
    let user = title_and_user.rsplit('_').next().unwrap_or_default();
    let (name, user) =
        signed.filter(|(_, user)| title_and_user.ends_with(user)).unwrap_or((user, user));
    (submission.student.name, submission.student.id) = (name.into(), Some(user.into()));
    for Upload { entry, .. } in uploads {
        let listed = values
            .windows(2)
            .rfind(|pair| entry.path.file_name().is_some_and(|name| name == pair[1]));
        submission
            .files
            .push(listed.map_or(entry.clone(), |pair| entry.renamed(plain_name(pair[0]))));
    }
}

/// Keeps the latest upload of each file, under the original name that imports need. Canvas calls a second
/// `hanoi.py` `hanoi-1.py`, and the ninth by a UUID.
fn last_versions(submission: &mut Submission, uploads: Vec<Upload>) {
    static SUFFIX: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(-(\d\d?|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}))+(?<ending>\.\w+)?$")
            .expect("it is valid")
    });
    let first_name = |entry: &Entry| PathBuf::from(&*SUFFIX.replace(&entry.title(), "$ending"));
    let sources: Vec<_> = uploads
        .iter()
        .filter(|upload| upload.entry.is_file())
        .map(|upload| Source::read(&upload.entry))
        .collect();
    for Upload { entry, .. } in &uploads {
        // The student's own code may ask for `hanoi-1.h`.
        let is_asked_for = sources.iter().any(|source| source.mentions(entry));
        let name = if is_asked_for { entry.name.clone() } else { first_name(entry) };
        // `part-1.py` and `part-2.py` may be the student's own names.
        let is_a_version = ["hanoi", "tower", "main"]
            .iter()
            .any(|word| entry.stem().to_lowercase().contains(word))
            || uploads.iter().any(|other| other.entry.name == name);
        let is_shared = uploads.iter().filter(|other| first_name(&other.entry) == name).count() > 1;
        if is_shared && !is_a_version {
            submission.files.push(entry.clone());
        } else if name != Path::new("") && submission.files.iter().any(|later| later.name == name) {
            submission.remarks.push(format!("An earlier '{}' was not marked.", entry.title()));
        } else {
            submission.files.push(entry.renamed(name));
        }
    }
}

/// Gradescope numbers its folders, and lists beside them who handed each in. A group has a row for each member.
fn gradescope(entries: &mut Vec<Entry>) -> Result<Vec<Submission>> {
    let Some(list) = entries.extract_if(.., |entry| entry.title() == GRADESCOPE_LIST).next() else {
        return Ok(Vec::new());
    };
    let documents = read(&list.path).and_then(|text| Ok(YamlLoader::load_from_str(&text)?));
    let documents = documents.with_context(|| {
        format!("cannot read '{}'; export the submissions again", list.shown.display())
    })?;
    let text = |value: &Yaml| match value {
        Yaml::String(text) | Yaml::Real(text) => Some(text.clone()).filter(|text| !text.is_empty()),
        _ => value.as_i64().map(|number| number.to_string()),
    };
    let mut submissions = Vec::new();
    for (key, about) in documents.iter().filter_map(Yaml::as_hash).flatten() {
        let Some(members) = about[":submitters"].as_vec().filter(|members| !members.is_empty())
        else {
            continue;
        };
        let title = text(key).unwrap_or_default();
        let own = entries.extract_if(.., |entry| entry.title() == title);
        let files: Vec<_> =
            own.map(|entry| if entry.is_folder() { entry.renamed("") } else { entry }).collect();
        submissions.extend(members.iter().map(|member| {
            let student = Student {
                site: Some(Site::Gradescope),
                id: text(&member[":sid"]).or(text(&member[":email"])),
                ..Student::named(text(&member[":name"]).unwrap_or(title.clone()))
            };
            Submission::new(student, list.shown.with_file_name(&title), files.clone())
        }));
    }
    Ok(submissions)
}

fn read(file: &Path) -> Result<String> {
    Ok(encoding_rs::UTF_8.decode(&fs::read(file)?).0.into_owned())
}
