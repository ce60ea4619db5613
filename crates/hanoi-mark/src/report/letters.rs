//! A file of feedback for each student. Only an earlier such letter is ever written over.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use hanoi::frontend::words::printable;
use regex_lite::Regex;
use sanitise_file_name::{Options, sanitise_with_options};

use crate::marks::Marks;

/// The most bytes that are read of a file to see whether its first line is a letter's.
const HEADING_BYTES: u64 = 4 << 10;

/// The path and the text of each student's letter.
pub fn write(class: &[Marks], points: f64, folder: &Path) -> Vec<(PathBuf, String)> {
    let mut taken = HashSet::new();
    let letter = |marks: &Marks| {
        let name = [Some(&marks.student.name), marks.student.id.as_ref()].into_iter().flatten();
        // Room is left for a count and the ending.
        let options = Options { reserve_extra: 20, ..Options::DEFAULT };
        let name = sanitise_with_options(&name.cloned().collect::<Vec<_>>().join("_"), &options);
        let names = (1..).map(|count| {
            if count == 1 { format!("{name}.txt") } else { format!("{name}-{count}.txt") }
        });
        let is_free = |path: &PathBuf| path.symlink_metadata().is_err() || is_letter(path);
        // Some file systems ignore case.
        let path = names
            .filter(|name| taken.insert(name.to_lowercase()))
            .map(|name| folder.join(name))
            .find(is_free);
        let score = marks
            .score(points)
            .map_or("no score".into(), |score| format!("{score} of {points} points"));
        (
            path.unwrap_or_default(),
            format!("{}: {score}\n\n{}\n", printable(&marks.file), marks.plain_feedback()),
        )
    };
    class.iter().map(letter).collect()
}

/// The letters in a folder, and the folder itself if it has nothing else. They are no student's work.
pub(crate) fn existing(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let entries = entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    let (mut letters, others): (Vec<_>, Vec<_>) =
        entries.map(|entry| entry.path()).partition(|path| is_letter(path));
    letters.extend(others.is_empty().then(|| folder.into()));
    letters
}

fn is_letter(path: &Path) -> bool {
    static HEADING: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r": ([\d.]+ of [\d.]+ points|no score)$").expect("it is valid")
    });
    let heading =
        || BufReader::new(File::open(path).ok()?.take(HEADING_BYTES)).lines().next()?.ok();
    path.extension().is_some_and(|ending| ending == "txt")
        && path.symlink_metadata().is_ok_and(|about| about.is_file())
        && heading().is_some_and(|line| HEADING.is_match(&line))
}
