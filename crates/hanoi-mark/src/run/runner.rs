//! Sets a command up for its run: its folder, its environment, and what it may read.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use anyhow::{Context, Result, bail};

use super::exit::Exit;
use super::folder::Folder;
use super::limits::Limits;
use super::process::{self, Interrupt};
use super::reach::{Private, Reach};
use super::sandbox;

const VARIABLES: [(&str, &str); 5] = [
    ("NO_COLOR", "1"),
    ("PYTHONUNBUFFERED", "1"),
    ("PYTHONDONTWRITEBYTECODE", "1"),
    ("PYTHONUTF8", "1"),
    // NumPy would start a thread for each core, with memory of its own.
    ("OMP_NUM_THREADS", "1"),
];

/// Prints `confined` if it can work in its own folder, and then each thing that it manages outside it.
/// `$1` is a file out there.
const PROBE: &str = r#"
(echo > own) && command -p chmod +x own && echo confined
(read -r line < "$1") && echo read a file
(echo >> "$1") && echo write a file
kill -0 $PPID && echo signal a process
"#;

/// One run of a command.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub words: &'a [OsString],
    /// The only folder that it may write in.
    pub folder: &'a Folder,
    /// Its working folder, relative to `folder`.
    pub at: &'a Path,
    pub reach: &'a Reach,
    pub input: &'a str,
    pub variables: &'a [(&'a str, String)],
    pub limits: Limits,
}

impl<'a> Job<'a> {
    /// A tool's run, with no input.
    pub fn new(words: &'a [OsString], folder: &'a Folder, reach: &'a Reach) -> Self {
        Self {
            words,
            folder,
            at: Path::new(""),
            reach,
            input: "",
            variables: &[],
            limits: Limits::COMPILER,
        }
    }
}

pub struct Runner {
    sandbox: Option<Sandbox>,
    pub interrupt: Interrupt,
}

struct Sandbox {
    /// What every command may read.
    readable: Vec<PathBuf>,
    private: Private,
    /// The folders of the user's `PATH` that are readable.
    path: Vec<PathBuf>,
}

impl Runner {
    /// One that runs commands with the user's own rights and environment.
    pub fn unconfined(interrupt: Interrupt) -> Self {
        Self { sandbox: None, interrupt }
    }

    /// Fails unless a probe shows that commands really are confined.
    pub fn confined(
        allowed: &[PathBuf],
        private: Private,
        scratch: &Path,
        interrupt: Interrupt,
    ) -> Result<Self> {
        let mut reach = Reach::system();
        allowed.iter().for_each(|path| reach.add_path(path));
        let is_readable = |folder: &PathBuf| {
            let real = fs::canonicalize(folder).ok().filter(|_| folder.is_absolute());
            real.is_some_and(|real| reach.readable.iter().any(|root| real.starts_with(root)))
        };
        let path = env::split_paths(&env::var_os("PATH").unwrap_or_default())
            .filter(is_readable)
            .collect();
        let runner =
            Self { sandbox: Some(Sandbox { readable: reach.readable, private, path }), interrupt };
        runner.probe(scratch).context(
            "programs cannot be confined here, so none was run. That takes Linux 6.2 or later, with Landlock and seccomp.\n\
             To run them with your own rights, on a machine that you can throw away, add --no-sandbox.\nThe cause",
        )?;
        Ok(runner)
    }

    fn probe(&self, scratch: &Path) -> Result<()> {
        let (folder, outside) = (Folder::within(scratch)?, scratch.join("outside"));
        fs::write(&outside, "line\n")?;
        let words = ["/bin/sh".into(), "-c".into(), PROBE.into(), "sh".into(), outside.into()];
        let exit = self.run(Job::new(&words, &folder, &Reach::default()))?;
        match exit.stdout.lines().collect::<Vec<_>>()[..] {
            ["confined"] => Ok(()),
            [] => bail!("a probe did not run: {}", exit.stderr.trim()),
            [.., deed] => bail!("a probe could {deed} outside its folder"),
        }
    }

    /// Fails if the command cannot be started, or the user interrupts.
    pub fn run(&self, job: Job) -> io::Result<Exit> {
        let (folder, mut command) = (job.folder.path(), Command::new(&job.words[0]));
        command.args(&job.words[1..]).current_dir(folder.join(job.at));
        if let Some(sandbox) = &self.sandbox {
            let tools = job.reach.tools.iter().filter_map(|tool| tool.parent());
            let tools = tools.filter(|folder| !sandbox.path.iter().any(|known| known == folder));
            let path = tools.chain(sandbox.path.iter().map(PathBuf::as_path));
            command.env_clear().env("PATH", env::join_paths(path).map_err(io::Error::other)?);
            command
                .env("HOME", folder)
                .env("TMPDIR", folder)
                .env("LANG", "C.UTF-8")
                .env("USER", "student");
            command.envs(job.reach.variables.iter().cloned());
        }
        command.env_remove("FORCE_COLOR").envs(VARIABLES).envs(job.variables.iter().cloned());
        let confine = |command: &mut Command| {
            let confine = |sandbox: &Sandbox| sandbox.confine(command, folder, job.reach);
            self.sandbox.as_ref().map(confine).transpose()
        };
        process::run(command, confine, job.input, job.limits, self.interrupt)
    }
}

impl Sandbox {
    fn confine(
        &self,
        command: &mut Command,
        folder: &Path,
        reach: &Reach,
    ) -> io::Result<sandbox::Confined> {
        let (mut readable, mut listable) = (Vec::new(), Vec::new());
        let more = reach.readable.iter().filter(|path| !self.readable.contains(path));
        for path in self.readable.iter().chain(more) {
            let parts = self.private.around(path);
            // Python imports a file only from a folder that it can list.
            listable.extend(parts.first().is_some_and(|part| part != path).then_some(&**path));
            readable.extend(parts);
        }
        sandbox::confine(command, folder, &readable, &listable)
    }
}
