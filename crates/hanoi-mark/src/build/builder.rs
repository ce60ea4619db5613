//! Chooses how a program is built and started.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::Result;

use super::compile::{self, Built};
use super::java;
use super::stage::{Stage, word, word_for};
use super::tools::{self, Tools};
use crate::class::code::Code;
use crate::class::entry::Entry;
use crate::class::source::{Kind, Source};
use crate::run::reach::Reach;

#[derive(Clone, Copy)]
pub struct Builder<'a> {
    pub tools: &'a Tools<'a>,
    /// The teacher's files, which every program finds beside it.
    pub given: &'a [Entry],
    /// The memory limit of a run, in bytes.
    pub memory: u64,
}

impl Builder<'_> {
    /// `files` are all the student's files. Rewritten code `needs_harness`, the support code in `harness/`.
    /// The outer error is never the student's fault; the inner one is the compiler's.
    pub fn build(self, code: &Code, files: &[Entry], needs_harness: bool) -> Result<Built> {
        let (tools, main) = (self.tools, &code.main);
        let stage = Stage::new(tools.scratch, code, files, self.given, 0)?;
        let file = word_for(main.file.name.file_name().unwrap_or_default());
        let given = || self.given.iter().map(Source::read).collect::<Vec<_>>();
        let (interpreter, flags) = match main.kind {
            Kind::C | Kind::Cpp => return compile::c(tools, stage, code, files, &given()),
            Kind::Java => {
                return java::build(
                    tools,
                    stage,
                    code,
                    files,
                    &given(),
                    self.memory,
                    needs_harness,
                );
            }
            Kind::Rust => return compile::rust(tools, stage, code),
            Kind::Python if needs_harness => {
                stage.add("hanoi__harness.py", include_str!("../../harness/harness.py"))?;
                stage
                    .add("hanoi__harness_recorder.py", include_str!("../../harness/recorder.py"))?;
                (tools.find(tools::PYTHON)?, vec![".hanoi/hanoi__harness.py"])
            }
            Kind::JavaScript if needs_harness => {
                stage.add("hanoi__harness.cjs", include_str!("../../harness/harness.cjs"))?;
                (tools.find(tools::NODE)?, vec!["--require=./.hanoi/hanoi__harness.cjs"])
            }
            Kind::Python => (tools.find(tools::PYTHON)?, Vec::new()),
            Kind::JavaScript => (tools.find(tools::NODE)?, Vec::new()),
            Kind::Script => tools.interpreter(main)?,
            Kind::Executable | Kind::Header | Kind::Unknown => {
                return Ok(Ok(stage.into_program(vec![file], Reach::default())));
            }
        };
        let words =
            [word(interpreter.path)].into_iter().chain(flags.into_iter().map(word)).chain([file]);
        Ok(Ok(stage.into_program(words.collect(), interpreter.reach)))
    }
}

/// Whether an executable is for another system or processor than this very program.
pub fn is_foreign(executable: &Path) -> bool {
    let target = |file: &Path| {
        let mut header = [0; 20];
        File::open(file).and_then(|mut file| file.read_exact(&mut header)).ok()?;
        // Only in ELF does the processor stand at a fixed place.
        Some([header[0], header[1], if header.starts_with(b"\x7fELF") { header[18] } else { 0 }])
    };
    std::env::current_exe()
        .ok()
        .and_then(|own| target(&own))
        .is_some_and(|own| Some(own) != target(executable))
}
