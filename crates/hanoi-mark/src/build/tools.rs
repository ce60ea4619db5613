//! Finds compilers and interpreters, and the files that they need.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::class::source::Source;
use crate::memo::Memo;
use crate::run::exit::Exit;
use crate::run::folder::Folder;
use crate::run::reach::Reach;
use crate::run::runner::{Job, Runner};

// Of each tool's names, the first that is on the path will do.
pub const PYTHON: &[&str] = &["python3", "python"];
pub const NODE: &[&str] = &["node", "nodejs"];
pub const C: &[&str] = &["cc", "gcc", "clang"];
pub const CPP: &[&str] = &["c++", "g++", "clang++"];

/// The folders that a script's first line may name. Any other path could be to the teacher's files.
const SYSTEM_FOLDERS: [&str; 3] = ["/bin", "/usr/bin", "/usr/local/bin"];

#[derive(Clone)]
pub struct Tool {
    pub path: PathBuf,
    pub reach: Reach,
}

pub struct Tools<'a> {
    pub runner: &'a Runner,
    pub scratch: &'a Path,
    found: Memo<Tool>,
}

/// The arguments that make a tool print where it is really installed, and then any other folders it uses.
pub fn question(name: &str) -> Option<&'static [&'static str]> {
    Some(match name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.') {
        "python" | "pypy" => &[
            "-c",
            "import site, sys; print(sys.executable, sys.prefix, sys.base_prefix, site.getuserbase(), sep='\\n')",
        ],
        "node" | "nodejs" => &["-p", "process.execPath"],
        "rustc" => &["--print", "sysroot"],
        "java" => &["-XshowSettings:properties", "-version"],
        "javac" => &["-J-XshowSettings:properties", "-version"],
        "ruby" => &["-e", "puts RbConfig.ruby"],
        "perl" => &["-e", "print $^X"],
        _ => return None,
    })
}

/// A folder such as `.` in the `PATH` is passed over, since it may be the class's.
pub fn on_path(name: &str) -> Option<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths(env::split_paths(&path).filter(|folder| folder.is_absolute()));
    which::which_in(name, path.ok(), env::current_dir().unwrap_or_default()).ok()
}

impl<'a> Tools<'a> {
    pub fn new(runner: &'a Runner, scratch: &'a Path) -> Self {
        Self { runner, scratch, found: Memo::new() }
    }

    pub fn find(&self, names: &[&str]) -> Result<Tool> {
        self.found.get(&names.join(" "), || {
            let path = names.iter().find_map(|name| on_path(name)).with_context(|| {
                format!("'{}' is not on the PATH; install it, or say how to start the programs with hanoi mark --run", names[0])
            })?;
            Ok(self.locate(std::path::absolute(path)?))
        })
    }

    /// The program that a script's first line names, with its arguments. It may be installed elsewhere
    /// than on the author's machine.
    pub fn interpreter<'s>(&self, script: &'s Source) -> Result<(Tool, Vec<&'s str>)> {
        let line = script.text.lines().next().unwrap_or_default().trim_start_matches("#!");
        let mut words =
            line.split_whitespace().skip_while(|word| word.ends_with("/env") || *word == "-S");
        let named = words.next().unwrap_or("sh");
        let (folder, name) = named.rsplit_once(['/', '\\']).unwrap_or(("", named));
        let is_here = SYSTEM_FOLDERS.contains(&folder) && Path::new(named).is_file();
        Ok((self.find(&[if is_here { named } else { name }])?, words.collect()))
    }

    /// The tool on the `PATH` may be a shim, such as pyenv's, which needs the user's home folder. So it is
    /// asked where it really is. That runs unconfined, in an empty folder with no student's file.
    fn locate(&self, path: PathBuf) -> Tool {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let tool_at = |path: &Path, mut reach: Reach| {
            reach.add_program(path);
            reach.tools.insert(0, path.into());
            Tool { path: path.into(), reach }
        };
        let ask = |runner: &Runner, reach: &Reach| {
            let arguments = question(&name)?.iter().map(OsString::from);
            let words: Vec<_> = [path.clone().into()].into_iter().chain(arguments).collect();
            let exit = runner.run(Job::new(&words, &Folder::within(self.scratch).ok()?, reach));
            let exit = exit.ok().filter(Exit::is_success)?;
            let homes =
                exit.stderr.lines().filter_map(|line| line.trim().strip_prefix("java.home = "));
            let places = homes.chain(exit.stdout.lines()).map(PathBuf::from);
            Some(places.filter(|place| place.is_absolute()).collect::<Vec<_>>())
        };
        let mut reach = Reach::default();
        let places = ask(&Runner::unconfined(self.runner.interrupt), &reach).unwrap_or_default();
        let real = places.first().map(|first| {
            if first.is_dir() { first.join("bin").join(&name) } else { first.clone() }
        });
        let Some(real) = real.filter(|real| real.is_file()) else {
            return tool_at(&path, reach);
        };

        places[1..].iter().for_each(|prefix| reach.add_installation(prefix));
        if let [_, _, _, packages] = &places[..] {
            // Where `pip install --user` puts libraries.
            reach.variables.push(("PYTHONUSERBASE", packages.into()));
        }
        let real = tool_at(&real, reach);
        let found = tool_at(&path, real.reach.clone());
        // Keep a wrapper that also works when confined, since it may add the teacher's flags.
        let answers_alike =
            || ask(self.runner, &found.reach).is_some_and(|again| again.first() == places.first());
        if path != real.path && answers_alike() { found } else { real }
    }
}
