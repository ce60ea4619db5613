//! Builds Java, whatever a course site has done to the files' names.

use std::ffi::OsString;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::{env, fs};

use anyhow::Result;
use regex_lite::Regex;
use walkdir::WalkDir;

use super::compile::{self, Built};
use super::stage::{OURS, Stage, word};
use super::tools::Tools;
use crate::class::code::Code;
use crate::class::entry::Entry;
use crate::class::source::{Kind, Source, words};
use crate::run::ending::NO_MAIN;

const JAVAC_FLAGS: [&str; 8] = [
    "-J-Xmx512m",
    "-J-XX:+UseSerialGC",
    "-J-XX:-UsePerfData",
    "-J-XX:TieredStopAtLevel=1",
    "-encoding",
    "UTF-8",
    "-nowarn",
    "-proc:none",
];
const JAVA_FLAGS: [&str; 7] = [
    "-Xms16m",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Djava.io.tmpdir=.",
    "-Duser.home=.",
];

/// Wraps a Java 25 "compact" file, which has methods but no class, so that older compilers accept it.
const COMPACT_START: &str = "import java.io.*; import java.math.*; import java.nio.file.*; import java.util.*; \
    import java.util.function.*; import java.util.stream.*; class Compact { ";
const COMPACT_END: &str = r#"
}
class IO {
    static final BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    static void print(Object text) { System.out.print(text); }
    static void println(Object text) { System.out.println(text); }
    static void println() { System.out.println(); }
    static String readln(String prompt) { print(prompt); return readln(); }
    static String readln() { try { return in.readLine(); } catch (IOException e) { throw new IOError(e); } }
}
class CompactStart {
    public static void main(String[] args) throws Throwable { new Compact().main($arguments); }
}
"#;

/// `memory` is the limit for a run in bytes, of which the heap gets half.
pub fn build(
    tools: &Tools,
    stage: Stage,
    code: &Code,
    files: &[Entry],
    given: &[Source],
    memory: u64,
    needs_harness: bool,
) -> Result<Built> {
    let (javac, java, main) = (tools.find(&["javac"])?, tools.find(&["java"])?, &code.main);
    let is_needed = |user: &Source, part: &Source| {
        let is_own = code.parts.iter().any(|own| own.is(part));
        is_own
            || user.imports(part)
            || (part.kind == Kind::Java && part.stands_alone && !main.stands_alone)
    };
    let code = Code::gather(main, &[&code.parts[..], given].concat(), is_needed);
    let classes = Path::new(OURS).join("classes");
    let given_jars = given
        .iter()
        .map(|source| &source.file)
        .filter(|file| file.ending() == "jar")
        .map(|file| file.name.clone());
    let jars = given_jars
        .chain(files.iter().filter(|file| file.ending() == "jar").map(|file| stage.relative(file)));
    // With `.`, a library that is given as class files is found.
    let class_path = env::join_paths([classes.clone(), ".".into()].into_iter().chain(jars))?;

    let mut arguments: Vec<OsString> = JAVAC_FLAGS.map(Into::into).into();
    arguments.extend([
        "-sourcepath".into(),
        classes.clone().into(),
        "-cp".into(),
        class_path.clone(),
        "-d".into(),
        classes.clone().into(),
    ]);
    // Each file is copied to the name that Java demands. Two packages may each have a class of one name.
    let copy = |(index, source): (usize, &Source)| {
        let folder = Path::new(OURS).join(index.to_string());
        fs::create_dir_all(stage.here().join(&folder))?;
        let file = folder.join(file_stem(source) + ".java");
        fs::write(stage.here().join(&file), &source.text).map(|()| file)
    };
    let copies = code.sources().enumerate().map(copy).collect::<Result<Vec<_>, _>>()?;
    arguments.extend(copies.iter().map(Into::into));
    if needs_harness {
        arguments
            .push(stage.add("Harness.java", include_str!("../../harness/Harness.java"))?.into());
    }
    fs::create_dir(stage.here().join(&classes))?;

    let mut errors = compile::errors(tools, &javac, &stage, &arguments)?;
    let mut start = None;
    let knows_compact_files = |errors: &String| {
        !errors.contains("class, interface, ") && !errors.contains("preview feature")
    };
    if errors.as_ref().is_some_and(|errors| !knows_compact_files(errors)) && is_compact(main) {
        fs::write(stage.here().join(&copies[0]), in_a_class(&main.text)?)?;
        (errors, start) =
            (compile::errors(tools, &javac, &stage, &arguments)?, Some("CompactStart".into()));
    }
    if let Some(errors) = errors {
        let folders = copies
            .iter()
            .filter_map(|copy| Some(format!("{}{MAIN_SEPARATOR}", copy.parent()?.display())));
        return Ok(Err(folders.fold(errors, |errors, folder| errors.replace(&folder, ""))));
    }
    let Some(class) = start.or_else(|| main_class(main, &stage.here().join(classes))) else {
        return Ok(Err(NO_MAIN.into()));
    };
    // The rest of the memory is for the virtual machine itself.
    let heap = format!("-Xmx{}m", (memory >> 21).clamp(16, 1 << 20));
    let mut words = vec![word(java.path), word(heap), word("-cp"), word(class_path)];
    words.extend(JAVA_FLAGS.map(word).into_iter().chain([word(class)]));
    Ok(Ok(stage.into_program(words, java.reach)))
}

/// The names and keywords that no braces enclose.
fn outer_words(source: &Source) -> Vec<&str> {
    let mut depth = 0;
    let is_outer = |word: &&str| {
        depth += i32::from(*word == "{") - i32::from(*word == "}");
        depth == 0 || (depth == 1 && *word == "{")
    };
    words(&source.text).into_iter().filter(is_outer).collect()
}

fn is_compact(source: &Source) -> bool {
    outer_words(source).windows(2).any(|pair| pair == ["void", "main"])
}

/// The name to give a source file: that of its public type, if it has one. Otherwise it must be a valid class
/// name, since a compact file's class is named after the file.
fn file_stem(source: &Source) -> String {
    let words = outer_words(source);
    let declaration =
        words.iter().skip_while(|word| **word != "public").take_while(|word| **word != "{");
    let name = declaration
        .skip_while(|word| !["class", "interface", "enum", "record"].contains(word))
        .nth(1);
    let own = source.file.stem().replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    match name.filter(|name| name.len() < 200 && !is_compact(source)) {
        Some(name) => name.to_string(),
        None if is_compact(source) => format!("_{own}"),
        None => own,
    }
}

/// Wraps a compact file in a class, for a compiler from before Java 25. Its lines keep their numbers.
fn in_a_class(text: &str) -> Result<String> {
    let text = Regex::new(r"(?m)^\s*import module [\w.]+;")?
        .replace_all(text, |found: &regex_lite::Captures| found[0].replace(|c| c != '\n', ""));
    let imports =
        Regex::new(r"(?m)^\s*import [^;]*;")?.find_iter(&text).last().map_or(0, |last| last.end());
    let takes_nothing = Regex::new(r"void\s+main\s*\(\s*\)")?.is_match(&text);
    let end = COMPACT_END.replace("$arguments", if takes_nothing { "" } else { "args" });
    Ok([&text[..imports], COMPACT_START, &text[imports..], &end].concat())
}

/// The full name of the class to start: one with a method `main`, preferably from the file `main`.
fn main_class(main: &Source, classes: &Path) -> Option<String> {
    // In a class file, the name `main` is stored as a tag (1), its length (4) and its letters.
    let has_main = |file: &PathBuf| {
        fs::read(file).is_ok_and(|bytes| bytes.windows(7).any(|part| part == b"\x01\x00\x04main"))
    };
    let files = WalkDir::new(classes)
        .sort_by_file_name()
        .into_iter()
        .flatten()
        .map(|entry| entry.into_path());
    let best = files.filter(has_main).min_by_key(|file| {
        let name = Entry::at(file).stem();
        (file_stem(main) != name, !main.text.contains(&format!("class {name}")))
    })?;
    let name = best.strip_prefix(classes).ok()?.with_extension("");
    Some(name.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("."))
}
