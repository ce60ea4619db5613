//! Shows that a toolchain works, by marking the model answer with it. A version flag would not show a
//! missing linker, missing headers, or a `java` that is older than its `javac`.

use std::fs;

use anyhow::{Context, Result, bail};
use hanoi::Puzzle;
use hanoi::check::Checker;
use hanoi::lesson::{Language, Recursion};

use super::builder::Builder;
use crate::class::code::Code;
use crate::class::entry::Entry;
use crate::class::source::{Kind, Source};
use crate::memo::Memo;
use crate::run::exit::{Input, Stop};
use crate::run::folder::Folder;
use crate::run::limits::Limits;

const DISKS: usize = 3;
/// Makes a C program need C++'s own headers and library.
const USES_CPP: &str = "#include <iostream>\nstatic std::ostream &out = std::cout << \"\";\n";
/// How many lines of a tool's errors are quoted.
const LINES: usize = 4;

pub struct Proofs(Memo<()>);

impl Proofs {
    pub fn new() -> Self {
        Self(Memo::new())
    }

    /// Fails if a right program in the language of `main` would fail too, within these limits.
    pub fn prove(&self, builder: Builder, main: &Source, limits: Limits) -> Result<()> {
        let model = |language| Recursion::TEXTBOOK.code(language);
        let (language, name, text) = match main.kind {
            Kind::Python => ("Python", "model.py", model(Language::Python)),
            Kind::Java => ("Java", "Model.java", model(Language::Java)),
            Kind::C => ("C", "model.c", model(Language::C)),
            Kind::Cpp => ("C++", "model.cpp", USES_CPP.to_owned() + &model(Language::C)),
            Kind::JavaScript => ("JavaScript", "model.js", model(Language::JavaScript)),
            Kind::Rust => ("Rust", "model.rs", model(Language::Rust)),
            // There is no model answer in a script's language, so an empty script is tried.
            Kind::Script => {
                let first = main.text.lines().next().unwrap_or_default();
                (first, "model", format!("{first}\n"))
            }
            _ => return Ok(()),
        };
        self.0.get(language, || {
            let folder = Folder::within(builder.tools.scratch)?;
            fs::write(folder.path().join(name), text)?;
            let code = Code { main: Source::read(&Entry::at(&folder.path().join(name))), parts: Vec::new() };
            try_out(Builder { given: &[], ..builder }, &code, limits).with_context(|| {
                format!("the toolchain for {language} does not work; mend it, or show it what it needs with --allow. The cause")
            })
        })
    }
}

fn try_out(builder: Builder, code: &Code, limits: Limits) -> Result<()> {
    let start = |text: &str| {
        text.trim().lines().take(LINES).collect::<Vec<_>>().join("\n").replace('\t', "    ")
    };
    let program = match builder.build(code, &[], false)? {
        Ok(program) => program,
        Err(errors) => bail!("the model answer does not compile.\n{}", start(&errors)),
    };
    let (exit, _) = program.run(
        builder.tools.runner,
        DISKS,
        Input::SIZE,
        Limits { output: Limits::COMPILER.output, ..limits },
    )?;
    let is_solved =
        Checker::new(&Puzzle::builder().disks(DISKS))?.check(&exit.stdout).verdict.is_solved();
    match exit.stop {
        _ if exit.is_success() && (is_solved || code.main.kind == Kind::Script) => Ok(()),
        Stop::TimedOut => bail!("the model answer runs out of time; give a longer --timeout"),
        _ => bail!("the model answer fails.\n{}", start(&(exit.stderr + &exit.stdout))),
    }
}
