//! Finds, or fetches, a Rust that can compile to WebAssembly.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail, ensure};

const TARGET: &str = "wasm32-unknown-unknown";
const CONDA_PACKAGES: [&str; 2] = ["rust=1.96.0", "rust-std-wasm32-unknown-unknown=1.96.0"];

/// Compiles the bindings, and gives the module's path.
pub fn build_wasm(root: &Path) -> Result<PathBuf> {
    let mut cargo = Command::new("cargo");
    if !has_target() && !succeeds(Command::new("rustup").args(["target", "add", TARGET])) {
        let prefix = root.join("target/wasm-toolchain");
        let mut install = Command::new("micromamba");
        install
            .args(["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"])
            .arg(&prefix)
            .args(CONDA_PACKAGES);
        if !prefix.join("lib/rustlib").join(TARGET).exists() && !succeeds(&mut install) {
            bail!(
                "this Rust cannot compile to {TARGET}; add that target, or install rustup or micromamba"
            );
        }
        cargo = Command::new(prefix.join("bin/cargo"));
        cargo.env("RUSTC", prefix.join("bin/rustc"));
    }
    let folder = root.join("target/web");
    cargo.current_dir(root).args([
        "build",
        "--locked",
        "--package",
        "hanoi-web",
        "--profile",
        "web",
        "--target",
        TARGET,
    ]);
    ensure!(succeeds(cargo.arg("--target-dir").arg(&folder)), "the bindings did not compile");
    Ok(folder.join(TARGET).join("web/hanoi_web.wasm"))
}

fn has_target() -> bool {
    let libraries =
        Command::new("rustc").args(["--print", "target-libdir", "--target", TARGET]).output();
    libraries.is_ok_and(|output| Path::new(String::from_utf8_lossy(&output.stdout).trim()).exists())
}

pub fn succeeds(command: &mut Command) -> bool {
    command.status().is_ok_and(|status| status.success())
}
