//! Sorts one student's source files into programs.

use std::cmp::Reverse;

use super::entry::Entry;
use super::source::{Kind, Source};

/// The source files of one program.
#[derive(Clone)]
pub struct Code {
    /// The file that starts it.
    pub main: Source,
    pub parts: Vec<Source>,
}

impl Code {
    /// `main`, with each of `sources` that it `uses`, directly or not. Of several versions of a file, as
    /// in a backup folder, it takes the nearest.
    pub fn gather(
        main: &Source,
        sources: &[Source],
        uses: impl Fn(&Source, &Source) -> bool,
    ) -> Self {
        let mut sources: Vec<_> = sources.iter().collect();
        sources.sort_by_key(|source| {
            let pairs = source.file.name.iter().zip(&main.file.name);
            (
                Reverse(pairs.take_while(|(one, other)| one == other).count()),
                source.file.name.as_os_str().len(),
            )
        });
        let mut code = Self { main: main.clone(), parts: Vec::new() };
        while let Some(&part) = sources.iter().find(|part| {
            code.sources().all(|known| !known.is_version_of(part))
                && code.sources().any(|user| uses(user, part))
        }) {
            code.parts.push(part.clone());
        }
        code
    }

    /// The same, with those of the student's `files` that are its headers. The function may be in one.
    pub fn with_headers(&self, files: &[Entry]) -> Self {
        let is_included = |file: &&Entry| {
            self.main.kind.is_like_c()
                && file.is_header()
                && self.sources().all(|known| known.file.path != file.path)
                && self.sources().any(|user| user.mentions(file))
        };
        let headers = files.iter().filter(is_included).map(Source::read);
        Self { main: self.main.clone(), parts: self.parts.iter().cloned().chain(headers).collect() }
    }

    /// Its main file, and then its parts.
    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        [&self.main].into_iter().chain(&self.parts)
    }

    /// Whether the main file's name, such as `hanoi.py`, marks it as the one to mark among several.
    pub fn is_chief(&self) -> bool {
        ["main", "hanoi", "hanoi.ipynb"].contains(&&self.main.file.stem().to_lowercase()[..])
    }

    /// Whether a part may be unrelated: `a.py` has `import b`, but uses nothing from the program `b.py`.
    pub fn has_a_stranger(&self) -> bool {
        self.parts
            .iter()
            .any(|part| (part.stands_alone || part.kind.is_like_c()) && !self.draws_on(part))
    }

    fn draws_on(&self, part: &Source) -> bool {
        self.sources().any(|user| {
            user.draws_on(part) || (part.kind.is_like_c() && user.takes_a_name_from(part))
        })
    }

    /// Other programs that the same files could make, to try if this one fails. The main file may only
    /// demonstrate a part that is the real program, and C may have been meant to link fewer files.
    pub fn other_ways(&self) -> Vec<Self> {
        let starts = self.parts.iter().filter(|part| part.stands_alone);
        let mut ways: Vec<_> = starts.map(|part| Self::gather(part, &self.parts, uses)).collect();
        if self.main.kind.is_like_c() && !self.parts.is_empty() {
            let needed = self.parts.iter().filter(|part| self.draws_on(part)).cloned().collect();
            ways.extend([needed, Vec::new()].map(|parts| Self { main: self.main.clone(), parts }));
        }
        ways
    }
}

/// The programs among one student's sources, each with its parts.
pub fn programs(sources: &[Source]) -> Vec<Code> {
    let mut mains: Vec<_> = sources.iter().collect();
    // A test file such as `TowersTest.java` counts as the program if no other file has a `main`.
    let needs_a_test = !sources.iter().any(|source| source.stands_alone && !is_scaffolding(source));
    prefer(&mut mains, |source| !is_scaffolding(source) || (needs_a_test && source.stands_alone));
    prefer(&mut mains, |source| source.stands_alone || !source.kind.is_compiled());
    let all: Vec<_> = mains.into_iter().map(|main| Code::gather(main, sources, uses)).collect();
    let mut programs = Vec::<Code>::new();
    for code in &all {
        let is_part_of =
            |whole: &Code, part: &Code| whole.parts.iter().any(|own| own.is(&part.main));
        // Files that use each other are all kept.
        let is_a_part = all.iter().any(|other| is_part_of(other, code) && !is_part_of(code, other));
        let is_a_copy = |known: &Code| {
            let texts =
                |code: &Code| code.sources().map(|source| source.text.clone()).collect::<Vec<_>>();
            known.main.is_version_of(&code.main)
                && !code.main.text.is_empty()
                && texts(known) == texts(code)
        };
        programs.extend((!is_a_part && !programs.iter().any(is_a_copy)).then(|| code.clone()));
    }
    prefer(&mut programs, |code| {
        code.sources().any(|source| source.stands_alone || source.may_print())
    });
    programs
}

/// Whether `part` belongs with `user`, where both are one student's.
fn uses(user: &Source, part: &Source) -> bool {
    match (user.kind, part.kind) {
        _ if user.kind.is_like_c() && part.kind.is_like_c() => {
            !part.stands_alone && (user.imports(part) || !is_scaffolding(part))
        }
        // A class that is not public may be in a file of any name, so look at what `part` defines too.
        (Kind::Java, Kind::Java) => user.imports(part) || user.takes_a_name_from(part),
        (Kind::Rust, Kind::Rust) => {
            user.imports(part) || part.file.name == user.file.name.with_file_name("lib.rs")
        }
        _ => user.imports(part),
    }
}

/// Keeps only the items that pass the test, if there are any.
pub fn prefer<T>(items: &mut Vec<T>, test: impl Fn(&T) -> bool) {
    if items.iter().any(&test) {
        items.retain(test);
    }
}

/// Whether a file is a test, or is there for a build or documentation tool, as `setup.py` is.
pub fn is_scaffolding(source: &Source) -> bool {
    let (stem, is_test) =
        (source.file.stem(), |word: &str| ["test", "tests", "spec"].contains(&word));
    let mut folders = source.file.name.iter().rev().skip(1).filter_map(|part| part.to_str());
    stem.split(['_', '.', '-']).any(is_test)
        || ["Test", "Tests", ".config"].iter().any(|end| stem.ends_with(end))
        || ["setup", "conftest", "__init__", "build", "module-info"].contains(&&stem[..])
        || folders.any(|folder| is_test(folder) || folder == "docs")
}
