//! The command of `--run`. A student's file name is put into it so that no shell can run the name as code.

use std::path::{self, Component, Path, PathBuf};
use std::str::FromStr;
use std::{env, fs};

use anyhow::{Context, Result};

use super::stage::{self, Stage, word, word_for};
use super::tools::{self, Tools};
use crate::class::code::Code;
use crate::class::entry::Entry;
use crate::class::source::{Kind, Source};
use crate::run::folder;
use crate::run::program::{Piece, Program};
use crate::run::reach::{Reach, prefix_of};

const BUILT_INS: [&str; 9] =
    ["cd", "exec", "ulimit", "read", "export", "set", "if", "for", "while"];

#[derive(Clone)]
pub struct Launcher {
    /// As the user typed them.
    words: Vec<String>,
    /// The whole command, if it needs a shell, as `cc {file} && ./a.out` does.
    script: Option<String>,
}

impl FromStr for Launcher {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let words = shlex::split(text).ok_or("a quotation mark is not closed")?;
        let first = words.first().ok_or("give a command, such as 'ruby {file}'")?;
        let needs_shell = text.contains(['|', '&', ';', '<', '>', '$', '`']) || first.contains('=');
        Ok(Self { words, script: needs_shell.then(|| text.into()) })
    }
}

impl Launcher {
    pub fn has_file(&self) -> bool {
        self.words.iter().any(|word| word.contains("{file}"))
    }

    /// The existing files and folders among the command's words and `more`, with their paths as written.
    pub(crate) fn named(&self, more: &[PathBuf]) -> Vec<PathBuf> {
        // A word such as `.`, or the `/` of a division, must not expose the working or the home folder.
        let own: Vec<_> = env::current_dir()
            .into_iter()
            .chain(env::home_dir())
            .flat_map(fs::canonicalize)
            .collect();
        let is_named = |path: &PathBuf| {
            (path.is_file() || path.is_dir())
                && fs::canonicalize(path)
                    .is_ok_and(|real| !own.iter().any(|folder| folder.starts_with(&real)))
        };
        let mut named: Vec<_> = self
            .words
            .iter()
            .flat_map(|word| names_in(word))
            .map(PathBuf::from)
            .chain(more.to_vec())
            .filter(is_named)
            .collect();
        named.sort();
        named.dedup();
        named
    }

    /// Finds the tools and files that the command names. `allowed` paths are brought along too, since a
    /// script may need what lies beside it. Fails if the command's program is missing.
    pub(crate) fn resolve(&self, tools: &Tools, allowed: &[PathBuf]) -> Result<Launch> {
        let (first, mut reach) = (&self.words[0], Reach::default());
        // A word with a placeholder or a variable is not known before it runs.
        if is_plain(first) && !(self.script.is_some() && BUILT_INS.contains(&&first[..])) {
            tools::on_path(first).with_context(|| {
                format!(
                    "--run starts '{first}', which is not on the PATH; install it, or give its path"
                )
            })?;
        }
        let named = self.named(allowed);
        let mut add_tool =
            |name: &str| tools.find(&[name]).iter().for_each(|tool| reach.add(&tool.reach));
        self.words.iter().flat_map(|word| names_in(word)).for_each(&mut add_tool);
        // A script of the teacher's may start a toolchain that the command does not name.
        for script in named.iter().map(|path| Source::read(&Entry::at(path))) {
            let text = if script.kind == Kind::Unknown && script.file.ending() == "sh" {
                fs::read_to_string(&script.file.path).unwrap_or_default()
            } else {
                script.text
            };
            names_in(&text).filter(|name| tools::question(name).is_some()).for_each(&mut add_tool);
        }
        named.iter().for_each(|path| reach.add_path(path));
        let words = match &self.script {
            Some(script) => vec![
                tools::on_path("sh").unwrap_or("/bin/sh".into()).to_string_lossy().into(),
                "-c".into(),
                script.clone(),
            ],
            None => self.words.clone(),
        };
        Ok(Launch {
            words,
            nearby: named.into_iter().filter(|path| path.is_relative()).collect(),
            reach,
        })
    }
}

/// The parts of a word that may name a file, as in `--config=a.toml`, `-Iinclude` or `lib/a.jar:.`.
fn names_in(word: &str) -> impl Iterator<Item = &str> {
    let parts = word.split(|c: char| c.is_whitespace() || "=:;|&<>(),'\"`".contains(c));
    let parts = parts.map(|part| {
        part.strip_prefix("-I").or(part.strip_prefix("-L")).unwrap_or(part).trim_end_matches("/*")
    });
    [word].into_iter().chain(parts).filter(|name| !name.is_empty())
}

/// A `--run` command, with the tools and files that it needs already found.
pub struct Launch {
    words: Vec<String>,
    /// The files and folders that the command names by relative paths.
    nearby: Vec<PathBuf>,
    reach: Reach,
}

impl Launch {
    pub fn prepare(
        &self,
        scratch: &Path,
        code: &Code,
        files: &[Entry],
        given: &[Entry],
    ) -> Result<Program> {
        // There must be room above the working folder for a path such as `../harness.py`.
        let ups =
            |path: &PathBuf| path.components().filter(|part| *part == Component::ParentDir).count();
        let stage = Stage::new(
            scratch,
            code,
            files,
            given,
            self.nearby.iter().map(ups).max().unwrap_or(0),
        )?;
        let mut name = code.main.file.name.file_name().unwrap_or_default().to_owned();
        // If `{file}` is part of a longer word, a shell may read the name, so it must be plain.
        let is_embedded = self.words.iter().any(|word| word.contains("{file}") && word != "{file}");
        let is_taken = |name: &str| self.nearby.iter().any(|path| path.ends_with(name));
        if (is_embedded && !is_plain(&name.to_string_lossy())) || is_taken(&name.to_string_lossy())
        {
            let plain = name.to_string_lossy().replace(|c| !is_plain_char(c), "_");
            name = if is_taken(&plain) { format!("_{plain}") } else { plain }.into();
            stage::copy(
                &code.main.file,
                &stage.here().join(&name),
                code.main.kind != Kind::Unknown,
            )?;
        }
        self.nearby.iter().try_for_each(|path| bring(path, &stage.here()))?;
        let file = match is_embedded && !is_plain(&stage.here().to_string_lossy()) {
            true => word(Path::new(".").join(name)),
            false => word_for(name),
        };
        let with_disks =
            |text: &str| text.split("{n}").map(word).collect::<Vec<_>>().join(&Piece::Disks);
        let pieces = |text: &String| {
            text.split("{file}").map(with_disks).collect::<Vec<_>>().join(&file[..])
        };
        Ok(stage.into_program(self.words.iter().map(pieces).collect(), self.reach.clone()))
    }
}

/// Makes the relative `path` work from the folder `here` too. A file is copied, since the command may write
/// over it. A folder is linked, and so is a whole installation such as `venv` for `venv/bin/python`.
fn bring(path: &Path, here: &Path) -> Result<()> {
    let installation = prefix_of(path)
        .filter(|prefix| prefix.file_name().is_some() && prefix.join("lib").is_dir());
    let path = installation.unwrap_or(path);
    let to: PathBuf = here.join(path).components().collect();
    // It may lie in a folder that is linked already.
    if to.ancestors().any(Path::is_symlink) {
        return Ok(());
    }
    if path.is_file() {
        return stage::copy(&Entry::at(path), &to, false);
    }
    let _ = fs::remove_dir_all(&to).or_else(|_| fs::remove_file(&to));
    fs::create_dir_all(to.parent().unwrap_or(here))?;
    Ok(folder::link(&path::absolute(path)?, &to)?)
}

/// Whether the text has no character that is special to a shell.
fn is_plain(text: &str) -> bool {
    text.chars().all(is_plain_char)
}

fn is_plain_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || "/._-+".contains(c)
}
