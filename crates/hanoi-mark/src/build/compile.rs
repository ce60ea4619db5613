//! Runs a compiler, and builds C, C++ and Rust.

use std::collections::BTreeSet;
use std::env::consts::EXE_EXTENSION;
use std::ffi::OsString;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use regex_lite::Regex;

use super::stage::{OURS, Stage, word_for};
use super::tools::{self, Tool, Tools};
use crate::class::code::Code;
use crate::class::entry::Entry;
use crate::class::source::{Kind, Source, words};
use crate::run::exit::Stop;
use crate::run::limits::Limits;
use crate::run::program::{Program, without_folders};
use crate::run::reach::Reach;
use crate::run::runner::Job;

/// Headers from Windows compilers, which are replaced by `harness/stand_in.h`.
const STAND_INS: [&str; 5] = ["conio.h", "windows.h", "Windows.h", "stdafx.h", "pch.h"];

/// A program, or else what its compiler says.
pub type Built = Result<Program, String>;

/// Runs a compiler. Returns its errors, or `None` if it succeeds.
pub fn errors<Word: Into<OsString>>(
    tools: &Tools,
    compiler: &Tool,
    stage: &Stage,
    arguments: impl IntoIterator<Item = Word>,
) -> Result<Option<String>> {
    let words: Vec<_> = [compiler.path.clone().into()]
        .into_iter()
        .chain(arguments.into_iter().map(Into::into))
        .collect();
    let job = Job { at: &stage.at, ..Job::new(&words, &stage.folder, &compiler.reach) };
    let exit = tools
        .runner
        .run(job)
        .with_context(|| format!("cannot start '{}'", compiler.path.display()))?;
    Ok(match exit.stop {
        _ if exit.is_success() => None,
        Stop::TimedOut => Some(format!(
            "The compiler was stopped after {} seconds.",
            Limits::COMPILER.time.as_secs()
        )),
        Stop::TooMuchDisk => Some("The compiler was stopped, as it wrote too much.".into()),
        _ => Some(without_folders(&(exit.stderr + &exit.stdout), &stage.folder, &stage.at)),
    })
}

/// Tries each dialect (a compiler's names, and flags) until one compiles. Else gives the first one's errors.
fn native(
    tools: &Tools,
    stage: Stage,
    dialects: &[(&[&str], &[&str])],
    arguments: &[OsString],
) -> Result<Built> {
    let program = Path::new(OURS).join("program").with_extension(EXE_EXTENSION);
    fs::create_dir_all(stage.here().join(OURS))?;
    let mut complaint: Option<String> = None;
    for (names, flags) in dialects {
        let mut compiler = tools.find(names)?;
        // Rust links with the C compiler. If that is missing, `proof` blames the toolchain.
        tools.find(tools::C).iter().for_each(|linker| compiler.reach.add(&linker.reach));
        let flags = flags.iter().chain(&["-o"]).map(OsString::from).chain([program.clone().into()]);
        match errors(tools, &compiler, &stage, flags.chain(arguments.iter().cloned()))? {
            // A compiler outside the system brings its own libraries.
            None => {
                return Ok(Ok(stage.into_program(
                    vec![word_for(program)],
                    Reach { tools: Vec::new(), ..compiler.reach },
                )));
            }
            // Errors that advise the 2024 edition would mislead, since that edition is tried too.
            Some(errors) if complaint.as_ref().is_none_or(|first| first.contains("Rust 2024")) => {
                complaint = Some(errors)
            }
            Some(_) => {}
        }
    }
    Ok(Err(complaint.unwrap_or_default()))
}

pub fn rust(tools: &Tools, stage: Stage, code: &Code) -> Result<Built> {
    // With overflow checks, a missing base case would panic at `n - 1` and not overflow the stack.
    let flags = ["-Awarnings", "-Coverflow-checks=off", "-Cstrip=debuginfo"];
    let mut arguments: Vec<_> = flags.map(OsString::from).into();
    // In a Cargo package, `main.rs` knows `lib.rs` by the package's name.
    let manifest = fs::read_to_string(stage.here().join("../Cargo.toml")).unwrap_or_default();
    let package = Regex::new(r#"(?m)^name\s*=\s*"([\w-]+)""#)?
        .captures(&manifest)
        .map(|found| found[1].replace('-', "_"));
    if let Some(name) = package
        .filter(|_| !stage.at.as_os_str().is_empty() && stage.here().join("lib.rs").is_file())
    {
        let edition =
            if manifest.contains("\"2024\"") { "--edition=2024" } else { "--edition=2021" };
        let library =
            [edition, "--crate-type=lib", "--out-dir", OURS, "--crate-name", &name, "lib.rs"];
        if let Some(errors) =
            errors(tools, &tools.find(&["rustc"])?, &stage, flags.into_iter().chain(library))?
        {
            return Ok(Err(errors));
        }
        arguments.extend(["-L", OURS, "--extern", &name].map(OsString::from));
    }
    arguments.extend(["--crate-name=program".into(), stage.own(&code.main.file).into()]);
    native(
        tools,
        stage,
        &[(&["rustc"], &["--edition=2021"]), (&["rustc"], &["--edition=2024"])],
        &arguments,
    )
}

/// Builds C or C++ without optimising, which could turn an endless recursion into an endless loop.
pub fn c(
    tools: &Tools,
    stage: Stage,
    code: &Code,
    files: &[Entry],
    given: &[Source],
) -> Result<Built> {
    let main = &code.main;
    let is_linked = |source: &&Source| {
        matches!(source.kind, Kind::C | Kind::Cpp) && !(source.stands_alone && main.stands_alone)
    };
    let own = code
        .sources()
        .filter(|source| source.kind != Kind::Header)
        .map(|source| (source, stage.own(&source.file)));
    let all = own.chain(
        given.iter().filter(is_linked).map(|source| (source, stage.here().join(&source.file.name))),
    );
    let mut arguments: Vec<OsString> = vec!["-w".into()];
    for (source, path) in all {
        let name = format!("{}\"", path.file_name().unwrap_or_default().display());
        let includes_it = |line: &str| {
            line.contains("#include")
                && ['"', '/'].iter().any(|before| line.contains(&format!("{before}{name}")))
        };
        if source.is(main) || !code.sources().any(|user| user.text.lines().any(includes_it)) {
            arguments.push(path.into());
        }
    }
    let is_header = |file: &&Entry| file.is_header();
    let given_headers = given
        .iter()
        .map(|source| &source.file)
        .filter(is_header)
        .map(|file| stage.here().join(&file.name));
    let headers = given_headers.chain(files.iter().filter(is_header).map(|file| stage.own(file)));
    let folders: BTreeSet<_> =
        headers.filter_map(|header| Some(header.parent()?.to_owned())).collect();
    // Searched after the system's folders, so that a student's `time.h` does not hide the real one.
    arguments.extend(folders.into_iter().flat_map(|folder| ["-idirafter".into(), folder.into()]));
    for name in
        STAND_INS.iter().filter(|name| code.sources().any(|source| source.text.contains(*name)))
    {
        stage.add(name, include_str!("../../harness/stand_in.h"))?;
    }
    arguments
        .extend(["-idirafter", OURS, "-Dscanf_s=scanf", "-Dprintf_s=printf"].map(OsString::from));
    let harness = stage.add("hanoi__harness.h", include_str!("../../harness/harness.h"))?;
    arguments.extend(["-include".into(), harness.into(), "-lm".into()]);

    let has_void_main = words(&main.text).windows(2).any(|pair| pair == ["void", "main"]);
    let mut dialects: Vec<(_, &[_])> =
        vec![(tools::CPP, &["-xc++"]), (tools::CPP, &["-xc++", "-std=gnu++2b"])];
    if has_void_main && main.kind == Kind::Cpp {
        // Some compilers that students use allow `void main` in C++ too.
        let text = Regex::new(r"\bvoid(\s+main\b)")?.replace_all(&main.text, "int $1");
        fs::write(stage.own(&main.file), &*text)?;
        arguments.push("-fpermissive".into());
    }
    match main.kind {
        Kind::C => dialects = vec![(tools::C, &["-xc"])],
        // `.C` means C++, but `HANOI.C` may be C from someone who names files in capitals.
        _ if main.file.ending() == "c" => dialects.push((tools::C, &["-xc"])),
        _ => {}
    }
    Ok(native(tools, stage, &dialects, &arguments)?
        .map(|program| Program { has_no_status: has_void_main, ..program }))
}
