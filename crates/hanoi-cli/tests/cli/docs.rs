//! Runs the examples in the docs and in the help.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::service::run_batches;
use crate::support::{HANOI, feed, stdout};
use crate::terminal::Terminal;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The manual and the README.
fn pages() -> impl Iterator<Item = PathBuf> {
    let files = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = files.filter(|page| page.extension().is_some_and(|ending| ending == "md"));
    pages.chain([root().join("README.md")])
}

/// A line in a shell, where a pipe fails if any of its commands does.
fn command(line: &str, folder: &Path) -> Command {
    let path =
        format!("{}:{}", Path::new(HANOI).parent().unwrap().display(), env::var("PATH").unwrap());
    let mark = if cfg!(target_os = "linux") { "hanoi mark" } else { "hanoi mark --no-sandbox" };
    let line = line.replace("cargo run --release --", "hanoi").replace("hanoi mark", mark);
    let mut shell = Command::new("bash");
    shell.args(["-o", "pipefail", "-c", &line]).env("PATH", path).current_dir(folder);
    shell
}

/// The status of a line, and what it prints, with stderr among stdout as on a screen.
pub fn shell(line: &str, folder: &Path) -> (i32, String) {
    let run = feed(&mut command(&format!("exec 2>&1\n{line}"), folder), "");
    (run.status, run.stdout)
}

/// As [`shell`], but `play` and `watch` get a terminal, on which they are quit once they show how.
fn as_typed(line: &str, folder: &Path) -> (i32, String) {
    if !line.starts_with("hanoi play") && !line.starts_with("hanoi watch") {
        return shell(line, folder);
    }
    let mut command = command(line, folder);
    command.env("TERM", "xterm-256color");
    let mut terminal = Terminal::start(command);
    terminal.wait_for_screen("quit");
    terminal.press("q\n");
    (terminal.finish_restored().unwrap(), String::new())
}

/// A line of `...` in `expected` stands for any lines.
fn matches(expected: &[&str], printed: &[&str]) -> bool {
    match expected {
        [] => printed.is_empty(),
        ["...", rest @ ..] => (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..])),
        [line, rest @ ..] => printed.first() == Some(line) && matches(rest, &printed[1..]),
    }
}

#[test]
fn console_blocks_show_what_is_printed() {
    assert!(run_console_blocks(false) > 10);
}

#[test]
#[ignore = "needs Python"]
fn so_do_those_with_python() {
    assert!(run_console_blocks(true) > 3);
}

/// Runs the blocks that run Python, or the others; returns the number of commands. Each
/// must succeed, unless an `echo $?` after it shows another status.
fn run_console_blocks(with_python: bool) -> usize {
    let mut examples = 0;
    for page in pages() {
        let (text, folder) = (fs::read_to_string(&page).unwrap(), tempfile::tempdir().unwrap());
        for block in
            text.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap()).filter(
                |block| (block.contains(".py") || block.contains("hanoi mark")) == with_python,
            )
        {
            let mut commands = block.split("\n$ ").skip(1).peekable();
            while let Some(example) = commands.next() {
                let shown = commands.next_if(|next| next.starts_with("echo $?\n"));
                let expected = shown.map_or(0, |shown| shown[8..].parse().unwrap());
                let lines: Vec<_> = example.lines().collect();
                lines[0].starts_with("# Run both batches").then(|| run_batches(folder.path()));
                let (status, printed) = as_typed(lines[0], folder.path());
                assert!(
                    status == expected
                        && matches(&lines[1..], &printed.lines().collect::<Vec<_>>()),
                    "{}: '{}' gave status {status}, and printed\n{printed}",
                    page.display(),
                    lines[0]
                );
                examples += 1;
            }
        }
        if let Ok(plot) = fs::read(folder.path().join("collapse.svg")) {
            assert!(
                plot == fs::read(root().join("docs/collapse.svg")).unwrap(),
                "the plot differs"
            );
        }
    }
    examples
}

#[test]
fn examples_in_the_help_succeed() {
    let folder = tempfile::tempdir().unwrap();
    let overview = stdout("--help");
    let listed = overview
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    for name in listed
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !["", "help"].contains(name))
    {
        let help = stdout(&format!("{name} --help"));
        for example in help.split_once("Examples:\n").unwrap().1.lines() {
            let (status, printed) = as_typed(example.trim(), folder.path());
            // A line-by-line game tells by its status that it was not won.
            assert_eq!(status, i32::from(example.contains("--plain")), "{example}: {printed}");
        }
    }
}

#[test]
fn links_lead_to_files_and_headings() {
    let mut links = 0;
    for page in pages().chain([root().join("CHANGELOG.md")]) {
        for link in fs::read_to_string(&page).unwrap().split("](").skip(1) {
            let link = link.split(')').next().unwrap();
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let file = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let is_it = |heading: &str| {
                let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
                words.replace(['.', ',', '`', '\''], "") == anchor
            };
            let has_heading =
                |text: String| text.lines().filter(|line| line.starts_with('#')).any(is_it);
            let is_found = match anchor {
                "" => file.exists(),
                _ => fs::read_to_string(&file).is_ok_and(has_heading),
            };
            assert!(is_found || link.starts_with("https:"), "{}: {link}", page.display());
            links += 1;
        }
    }
    assert!(links > 50);
}
