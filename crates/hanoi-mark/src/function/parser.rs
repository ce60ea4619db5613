//! Parses a file with tree-sitter. The web page does the same in `python/parser.js`.

use std::ops::ControlFlow;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use regex_lite::Regex;
use tree_sitter::{ParseOptions, ParseState, Parser};

use super::syntax::{Item, Syntax};
use crate::class::source::{Kind, Source};

/// The time limit for parsing one file. Homework takes about a thousandth of it.
const PARSING_TIME: Duration = Duration::from_secs(2);

/// `None` for another language, and for text that takes too long.
pub fn parse(source: &Source) -> Option<Syntax> {
    let grammar = match source.kind {
        Kind::Python => tree_sitter_python::LANGUAGE,
        Kind::Java => tree_sitter_java::LANGUAGE,
        Kind::C => tree_sitter_c::LANGUAGE,
        Kind::Cpp | Kind::Header => tree_sitter_cpp::LANGUAGE,
        Kind::JavaScript => tree_sitter_javascript::LANGUAGE,
        Kind::Rust => tree_sitter_rust::LANGUAGE,
        _ => return None,
    };
    let (mut parser, text, start) = (Parser::new(), without_macros(source), Instant::now());
    parser.set_language(&grammar.into()).ok()?;
    let mut progress = |_: &ParseState| match start.elapsed() > PARSING_TIME {
        true => ControlFlow::Break(()),
        false => ControlFlow::Continue(()),
    };
    let options = ParseOptions::new().progress_callback(&mut progress);
    let mut rest = |at: usize, _| text.as_bytes().get(at..).unwrap_or_default();
    let parsed = parser.parse_with_options(&mut rest, None, Some(options))?;

    let (mut cursor, mut items, mut open) = (parsed.walk(), Vec::new(), Vec::<usize>::new());
    loop {
        let node = cursor.node();
        if node.is_named() && !node.kind().ends_with("comment") {
            items.push(Item {
                kind: node.kind().into(),
                field: cursor.field_name().unwrap_or_default().into(),
                bytes: node.byte_range(),
                row: node.start_position().row,
                parent: open.last().copied(),
            });
            if cursor.goto_first_child() {
                open.push(items.len() - 1);
                continue;
            }
        }
        while !cursor.goto_next_sibling() {
            if open.pop().is_none() {
                return Some(Syntax { items, has_errors: parsed.root_node().has_error() });
            }
            cursor.goto_parent();
        }
    }
}

/// The grammar does not parse inside Rust's macros. So `println!(…)` becomes `println (…)`, and `vec![…]`
/// becomes `    […]`, which keeps every byte's offset.
fn without_macros(source: &Source) -> String {
    static MACRO: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"vec!|(\w)!(\s*\()").expect("the form is valid"));
    match source.kind {
        Kind::Rust => MACRO
            .replace_all(&source.text, |found: &regex_lite::Captures| match found.get(1) {
                Some(last) => format!("{} {}", last.as_str(), &found[2]),
                None => "    ".into(),
            })
            .into(),
        _ => source.text.clone(),
    }
}
