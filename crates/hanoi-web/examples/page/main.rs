//! Builds `dist/hanoi.html`. The library becomes WebAssembly, with bindings and their types in
//! `generated/`, and `bundle.js` puts that into one file with the page.

mod toolchain;

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

fn main() -> Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let root = folder.ancestors().nth(2).context("no workspace")?;
    let command = |program, arguments: &[&str]| {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(folder);
        command
    };
    let quietly = |mut command: Command| command.output().is_ok_and(|run| run.status.success());
    let aloud = |mut command| toolchain::succeeds(&mut command);

    ensure!(
        ["node", NPM].into_iter().all(|program| quietly(command(program, &["--version"]))),
        "building the page needs Node.js 20 or later, with npm, and they are not on the path; \
         install them from https://nodejs.org or with your system's package manager"
    );
    ensure!(
        quietly(command(NPM, &["ls", "--omit=dev"])) || aloud(command(NPM, &["ci", "--silent"])),
        "npm could not install the bundler; run `npm ci` in crates/hanoi-web to see why"
    );
    Bindgen::new()
        .input_path(toolchain::build_wasm(root)?)
        .out_name("library")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .generate(folder.join("generated"))?;
    ensure!(aloud(command("node", &["bundle.js"])), "the page could not be bundled");
    Ok(())
}
