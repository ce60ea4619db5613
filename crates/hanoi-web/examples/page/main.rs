//! Builds `dist/hanoi.html`: the library as WebAssembly, with the page's style and scripts inline.

mod toolchain;

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, write::GzEncoder};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use wasm_bindgen_cli_support::Bindgen;

/// What a URL would drop or interpret, and what could end the script around it.
const RESERVED: &AsciiSet = &CONTROLS.add(b'%').add(b'#').add(b'?').add(b'<');

fn main() -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).context("no workspace")?;
    let page = root.join("crates/hanoi-web/page");
    let read = |name: &str| {
        fs::read_to_string(page.join(name)).with_context(|| format!("cannot read {name}"))
    };

    let mut bindings = Bindgen::new()
        .input_path(toolchain::build_wasm(root)?)
        .no_modules(true)?
        .remove_name_section(true)
        .generate_output()?;
    let mut wasm = GzEncoder::new(Vec::new(), Compression::best());
    wasm.write_all(&bindings.wasm_mut().emit_wasm())?;

    // Modules in data URLs have no folder to be relative to, so an import map names them.
    let mut imports = serde_json::Map::new();
    for entry in fs::read_dir(&page)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if name.ends_with(".js") && name != "worker.js" {
            let source = without_comments(&read(&name)?).replace("from \"./", "from \"page/");
            let url = format!(
                "data:text/javascript;charset=utf-8,{}",
                utf8_percent_encode(&source, RESERVED)
            );
            imports.insert(format!("page/{name}"), url.into());
        }
    }
    let scripts = format!(
        "<script id=\"wasm\" type=\"text/plain\">{}</script>\n<script id=\"glue\">{}</script>\n\
         <script id=\"worker\" type=\"text/plain\">{}</script>\n<script type=\"importmap\">{}</script>\n\
         <script type=\"module\">import \"page/main.js\";</script>",
        BASE64_STANDARD.encode(wasm.finish()?),
        bindings.js(),
        read("worker.js")?,
        serde_json::json!({ "imports": imports }),
    );
    let sheets: Result<String> =
        ["style.css", "play.css", "learn.css", "check.css"].into_iter().map(read).collect();
    let style = format!("<style>\n{}</style>", sheets?);
    let html =
        read("index.html")?.replace("<!-- style -->", &style).replace("<!-- scripts -->", &scripts);
    fs::create_dir_all(root.join("dist"))?;
    fs::write(root.join("dist/hanoi.html"), &html)?;
    println!("dist/hanoi.html: {} kB", html.len() / 1000);
    Ok(())
}

/// A module without its indentation and its one-line comments, which keeps the page under 1 MB. No string
/// in the page's modules spans lines.
fn without_comments(source: &str) -> String {
    let is_comment = |line: &&str| {
        let after = line.strip_prefix("/**").and_then(|rest| rest.split_once("*/"));
        line.starts_with("//") || after.is_some_and(|(_, code)| code.is_empty())
    };
    source.lines().map(str::trim).filter(|line| !is_comment(line)).collect::<Vec<_>>().join("\n")
}
