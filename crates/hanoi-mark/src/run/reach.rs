//! What a confined command may read outside its own folder.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// The parts of an installation, such as `/usr` or a conda environment. The rest of it stays closed,
/// since `/usr/src` or a Python environment's folder may also hold someone's work.
const LIBRARIES: [&str; 5] = ["lib", "lib32", "lib64", "libexec", "include"];
const OTHER_PARTS: [&str; 7] =
    ["bin", "sbin", "share", "conf", "jre", "pyvenv.cfg", "ssl/openssl.cnf"];
const SYSTEM_INSTALLATIONS: [&str; 3] = ["/", "/usr", "/usr/local"];
const SYSTEM_PATHS: [&str; 16] = [
    "/nix/store",
    "/gnu/store",
    "/home/linuxbrew/.linuxbrew",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/proc/stat",
    "/sys/devices/system/cpu",
    "/etc/localtime",
    "/etc/crypto-policies",
    "/etc/ssl/openssl.cnf",
    "/etc/pki/tls/openssl.cnf",
    "/etc/pki/tls/openssl.d",
    "/etc/R",
];
/// Prefixes of the names in `/etc` that hold the settings of the loader and of languages.
const SETTINGS: [&str; 9] =
    ["ld.so", "ld-musl", "java", "python", "perl", "php", "mono", "clang", "rubygems"];

/// What a command needs beyond the system's own programs and libraries.
#[derive(Clone, Default)]
pub struct Reach {
    pub readable: Vec<PathBuf>,
    /// The programs that it may start by name.
    pub tools: Vec<PathBuf>,
    pub variables: Vec<(&'static str, OsString)>,
}

impl Reach {
    pub fn add(&mut self, other: &Self) {
        self.readable.extend_from_slice(&other.readable);
        self.tools.extend_from_slice(&other.tools);
        self.variables.extend_from_slice(&other.variables);
    }

    pub fn add_path(&mut self, path: &Path) {
        self.readable
            .extend(fs::canonicalize(path).ok().filter(|real| !self.readable.contains(real)));
    }

    /// Allows a program and the installation around its `bin`, both at this path and where it links to.
    pub fn add_program(&mut self, program: &Path) {
        self.add_path(program);
        let places = [program.to_owned()].into_iter().chain(fs::canonicalize(program));
        places.for_each(|place| {
            prefix_of(&place).into_iter().for_each(|at| self.add_installation(at))
        });
    }

    pub fn add_installation(&mut self, prefix: &Path) {
        LIBRARIES.iter().for_each(|part| self.add_path(&prefix.join(part)));
        // In a home folder, `bin` and `share` hold the user's own scripts and data.
        if env::home_dir().is_some_and(|home| prefix == home || prefix == home.join(".local")) {
            return;
        }
        OTHER_PARTS.iter().for_each(|part| self.add_path(&prefix.join(part)));
        // A compiler's own headers and libraries, as in `x86_64-conda-linux-gnu`.
        entries(prefix, |name| name.contains("-linux-")).for_each(|path| self.add_path(&path));
    }

    /// What every command needs.
    pub fn system() -> Self {
        let mut reach = Self::default();
        SYSTEM_INSTALLATIONS.iter().for_each(|prefix| reach.add_installation(Path::new(prefix)));
        SYSTEM_PATHS.iter().for_each(|path| reach.add_path(Path::new(path)));
        entries(Path::new("/etc"), |name| SETTINGS.iter().any(|start| name.starts_with(start)))
            .for_each(|path| reach.add_path(&path));
        reach
    }
}

/// `/opt/ruby` for `/opt/ruby/bin/ruby`.
pub fn prefix_of(program: &Path) -> Option<&Path> {
    program.parent().filter(|folder| folder.ends_with("bin"))?.parent()
}

fn entries(folder: &Path, is_wanted: fn(&str) -> bool) -> impl Iterator<Item = PathBuf> + use<> {
    let all = fs::read_dir(folder).into_iter().flatten().flatten();
    all.filter(move |entry| is_wanted(&entry.file_name().to_string_lossy()))
        .map(|entry| entry.path())
}

/// Paths that stay closed even inside a folder that may be read, such as the class's own folder.
pub struct Private {
    paths: HashSet<PathBuf>,
    /// All the ancestors of those paths.
    holders: HashSet<PathBuf>,
}

impl Private {
    pub fn new<'a>(paths: impl IntoIterator<Item = &'a Path>) -> Self {
        let paths: HashSet<_> = paths.into_iter().flat_map(fs::canonicalize).collect();
        let holders =
            paths.iter().flat_map(|path| path.ancestors().skip(1)).map(Into::into).collect();
        Self { paths, holders }
    }

    /// Covers the canonical `path` with the largest files and folders that hold nothing private.
    pub fn around(&self, path: &Path) -> Vec<PathBuf> {
        if self.paths.contains(path) {
            return Vec::new();
        }
        if !self.holders.contains(path) {
            return vec![path.into()];
        }
        let inside = entries(path, |_| true).filter(|entry| !entry.is_symlink());
        inside.flat_map(|entry| self.around(&entry)).collect()
    }
}
