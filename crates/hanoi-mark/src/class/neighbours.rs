//! Finds the parts of a program whose file was given directly. Classmates' files may lie beside it, so a file
//! is taken only if the program uses something from it, and it is not a program itself.

use std::path::Path;

use super::code::Code;
use super::entry::Entry;
use super::source::{Kind, Source};

pub fn is_library_of(user: &Source, part: &Source) -> bool {
    !part.stands_alone && user.draws_on(part)
}

/// Returns the program with its parts, all its files, and the files that it imports but that are withheld.
pub fn gather(main: &Source, is_taken: impl Fn(&Entry) -> bool) -> (Code, Vec<Entry>, Vec<Entry>) {
    let folder = main.file.path.parent().unwrap_or(Path::new("/"));
    let folder = Entry { shown: main.file.shown.with_file_name(""), ..Entry::at(folder) };
    let mut beside = folder.children().unwrap_or_default();
    beside.retain(|entry| entry.path != main.file.path && !is_taken(entry));
    let (mut code, mut others) = (Code { main: main.clone(), parts: Vec::new() }, Vec::new());
    let (mut files, is_script) = (vec![main.file.clone()], !main.kind.is_compiled());
    let is_wanted = |code: &Code, entry: &Entry| {
        code.sources().any(|user| user.mentions(entry))
            || (main.kind == Kind::JavaScript
                && ["node_modules", "package.json"].contains(&&entry.title()[..]))
    };
    while let Some(at) = beside.iter().position(|entry| is_wanted(&code, entry)) {
        let entry = beside.remove(at);
        if entry.is_folder() && (is_script || main.kind == Kind::Rust) {
            let package = entry.with_contents().unwrap_or_default();
            if entry.title() == "node_modules"
                || !package
                    .iter()
                    .map(Source::read)
                    .any(|file| file.kind.is_program() && file.stands_alone)
            {
                files.extend(package);
            }
        } else if entry.is_file() {
            let part = Source::read(&entry);
            if code.sources().any(|user| is_library_of(user, &part)) {
                files.push(entry);
                code.parts.push(part);
            } else if code.sources().any(|user| user.imports(&part)) {
                others.push(entry);
            } else if entry.title() == "package.json" {
                files.push(entry);
            }
        }
    }
    (code, files, others)
}
