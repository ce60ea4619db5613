//! Imports point one way: between the library's modules, and between the files of every crate.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use regex_lite::Regex;

/// A module may import from the groups before its own.
const ORDER: [&[&str]; 8] = [
    &["words"],
    &["puzzle"],
    &["solve", "textbook"],
    &["notation"],
    &["read", "lesson", "game"],
    &["check", "picture"],
    &["eval"],
    &["frontend"],
];

/// A module or an item, such as `["solve", "plan"]`.
type Name = Vec<String>;

/// The paths in one file: those that it imports or re-exports, and those that its code needs.
struct File {
    imported: Vec<Name>,
    needed: Vec<Name>,
}

/// `a::{b, c::{d, e}}` gives `a::b`, `a::c::d` and `a::c::e`.
fn flattened(tree: &str) -> Vec<Name> {
    let (mut paths, mut path, mut groups) = (Vec::new(), Name::new(), vec![0]);
    for part in tree.split_inclusive(['{', '}', ',']) {
        let words = part.trim_end_matches(['{', '}', ',']).split("::");
        path.extend(words.filter_map(|word| word.split_whitespace().next()).map(String::from));
        if part.ends_with('{') {
            groups.push(path.len());
            continue;
        }
        paths.extend((path.len() > groups[groups.len() - 1]).then(|| path.clone()));
        groups.pop_if(|_| part.ends_with('}'));
        path.truncate(groups[groups.len() - 1]);
    }
    paths
}

fn parse(source: &str) -> File {
    let regex = |pattern| Regex::new(pattern).unwrap();
    let imports = regex(r"(?m)^ *(pub\S* )?use ([^;]+);");
    let source = regex(r"(?m)^ *(//|(pub\S* )?mod \w+;).*|\(in [\w:]+\)|(?s:^mod tests \{.*)")
        .replace_all(source, "");
    let code = imports.replace_all(&source, "");
    let words: BTreeSet<_> = code.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    let inline = regex(r"\b[a-z_]+(::\w+)+");
    let needed = inline.find_iter(&code).flat_map(|path| flattened(path.as_str())).collect();
    let mut file = File { imported: Vec::new(), needed };
    for import in imports.captures_iter(&source) {
        for path in flattened(&import[2]) {
            // A mere re-export is followed from wherever it is used.
            let is_needed = import.get(1).is_none() || words.contains(&path[path.len() - 1][..]);
            file.needed.extend(is_needed.then(|| path.clone()));
            file.imported.push(path);
        }
    }
    file
}

fn read(path: &Path, module: Name, files: &mut BTreeMap<Name, File>) {
    for entry in fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()) {
        let stem = entry.file_stem().unwrap().to_str().unwrap();
        let own = Some(stem.into()).filter(|_| !["mod", "lib", "main"].contains(&stem));
        let name = module.iter().cloned().chain(own).collect();
        if entry.is_dir() {
            read(&entry, name, files);
        } else if entry.extension().unwrap() == "rs" && stem != "tests" {
            files.insert(name, parse(&fs::read_to_string(&entry).unwrap()));
        }
    }
}

/// The file that defines what `path` names in `module`; `None` if it is in another crate.
fn home(files: &BTreeMap<Name, File>, module: &Name, path: &[String]) -> Option<Name> {
    let mut at = module.clone();
    for (index, word) in path.iter().enumerate() {
        let child = [&at[..], std::slice::from_ref(word)].concat();
        match &word[..] {
            "crate" => at.clear(),
            "super" => _ = at.pop(),
            "self" => {}
            _ if files.contains_key(&child) => at = child,
            _ if index == 0 => return None,
            _ => {
                let import = files[&at]
                    .imported
                    .iter()
                    .find(|import| import.last() == Some(word) && import[..] != *path);
                return import.map_or(Some(at.clone()), |import| home(files, &at, import));
            }
        }
    }
    Some(at)
}

/// For each file of a crate, the other files that it imports from.
fn imports(folder: &Path) -> BTreeMap<Name, BTreeSet<Name>> {
    let mut files = BTreeMap::new();
    read(&folder.join("src"), Name::new(), &mut files);
    let homes = |(name, file): (&Name, &File)| {
        let homes = file.needed.iter().filter_map(|path| home(&files, name, path));
        (name.clone(), homes.filter(|home| home != name).collect())
    };
    files.iter().map(homes).collect()
}

#[test]
fn a_module_imports_only_from_earlier_ones() {
    let rank = |name: &Name| {
        let rank = ORDER.iter().position(|group| group.contains(&&name[0][..]));
        rank.unwrap_or_else(|| panic!("give {} its place in the order", name[0]))
    };
    let imports = imports(Path::new(env!("CARGO_MANIFEST_DIR")));
    let pairs = imports.iter().flat_map(|(file, homes)| homes.iter().map(move |home| (file, home)));
    let across: Vec<_> =
        pairs.filter(|(file, home)| !file.is_empty() && file[0] != home[0]).collect();
    assert!(across.len() > 300, "the imports were not found");
    for (file, home) in across {
        assert!(rank(home) < rank(file), "{file:?} imports from {home:?}");
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    for name in ["hanoi", "hanoi-cli", "hanoi-mark", "hanoi-py", "hanoi-web"] {
        let mut left = imports(&Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(name));
        // A file is in no circle if it imports none of the others, or if none of them imports it.
        while let Some(free) = left.keys().find(|&file| {
            !left[file].iter().any(|home| left.contains_key(home))
                || !left.values().any(|homes| homes.contains(file))
        }) {
            left.remove(&free.clone());
        }
        assert!(left.is_empty(), "in {name}, these are in a circle: {:?}", left.keys());
    }
}
