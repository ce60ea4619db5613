//! A Jupyter notebook as a Python program.

use std::fs;

use anyhow::{Context, Result, bail};
use serde_json::{Value, json};

use super::archive::Workshop;
use super::entry::Entry;

/// The commands, such as `%%time`, below which a cell is still Python.
const PYTHON_CELLS: [&str; 5] = ["%%time", "%%capture", "%%prun", "%%writefile", "%%python"];

/// A file with the notebook's code cells, in order.
pub fn as_program(notebook: &Entry, workshop: Workshop) -> Result<Entry> {
    let code = code(&encoding_rs::UTF_8.decode(&fs::read(&notebook.path)?).0)
        .with_context(|| format!("'{}' cannot be read as a Python notebook", notebook.title()))?;
    let path = workshop.new_folder()?.join("cells");
    fs::write(&path, code)?;
    // The name becomes `hanoi.ipynb.py`, since the student may hand in `hanoi.py` too.
    Ok(Entry { name: notebook.name.with_added_extension("py"), path, ..notebook.clone() })
}

fn code(json: &str) -> Result<String> {
    let notebook: Value = serde_json::from_str(json)?;
    let about = &notebook["metadata"];
    let language =
        about["kernelspec"]["language"].as_str().or(about["language_info"]["name"].as_str());
    if let Some(language) = language.filter(|name| !name.to_lowercase().starts_with("python")) {
        bail!("its language is {language}");
    }
    let cells = notebook["cells"].as_array().context("it has no cells")?;
    let cells =
        cells.iter().filter(|cell| cell["cell_type"] == "code").map(|cell| match &cell["source"] {
            Value::Array(lines) => lines.iter().filter_map(Value::as_str).collect(),
            text => text.as_str().unwrap_or_default().to_owned(),
        });
    let is_python = |cell: &String| {
        !cell.trim_start().starts_with("%%")
            || PYTHON_CELLS.iter().any(|name| cell.trim_start().starts_with(name))
    };
    let cells: Vec<_> = cells.filter(is_python).collect();
    let python = |cell: &String| match cell
        .trim_start()
        .strip_prefix("%%writefile ")
        .and_then(|rest| rest.split_once(".py\n"))
    {
        // Write the file only if another cell imports it. Otherwise the cell is the program itself.
        Some((name, text))
            if cells.iter().any(|other| {
                other.contains(&format!("import {name}"))
                    || other.contains(&format!("from {name} "))
            }) =>
        {
            format!(
                "with open({}, 'w') as file: file.write({})\n",
                json!(format!("{name}.py")),
                json!(text)
            )
        }
        _ => cell.lines().map(plain_python).collect(),
    };
    let program: String = cells.iter().map(python).collect();
    // Any cell may begin with such an import, but in a file they come before all else.
    let (futures, rest): (Vec<_>, Vec<_>) =
        program.split_inclusive('\n').partition(|line| line.starts_with("from __future__ "));
    // Jupyter has `display` without an import.
    Ok(futures.concat() + "display = print\n" + &rest.concat())
}

/// Turns a command to Jupyter, such as `!pip install x`, into `pass`. Keeps the statement after `%time`.
fn plain_python(line: &str) -> String {
    let (indent, code) = line.split_at(line.len() - line.trim_start().len());
    // A continued line may begin with an operator: `% (disk, peg)`, or `!= 0`.
    let is_command = code.starts_with("pip install ")
        || (code.ends_with('?') && !code.contains([' ', '#', '"', '\'']))
        || (code.starts_with('!') && !code.starts_with("!="))
        || (code.starts_with('%') && code.trim_start_matches('%').starts_with(char::is_alphabetic));
    match code.strip_prefix("%time ") {
        Some(timed) => format!("{indent}{timed}\n"),
        None if is_command => format!("{indent}pass  # {code}\n"),
        None => format!("{line}\n"),
    }
}
