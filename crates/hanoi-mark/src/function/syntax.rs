//! A source file's syntax tree.

use std::ops::{ControlFlow, Range};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use hanoi::lesson::Line;
use regex_lite::Regex;
use tree_sitter::{ParseOptions, ParseState, Parser};

use crate::class::source::{Kind, Source};

/// Homework is parsed in a thousandth of this.
const PARSING_TIME: Duration = Duration::from_secs(2);
/// The most levels of a tree. Each `else if` and each `+` in a row takes one or two.
const MOST_DEPTH: usize = 400;

pub struct Tree<'a> {
    pub source: &'a Source,
    /// The place of its file among the program's.
    pub file: usize,
    pub has_errors: bool,
    /// Each node before those within it. Punctuation and comments are left out.
    items: Vec<Item>,
}

struct Item {
    kind: String,
    /// What it is to its parent, such as `condition`.
    field: String,
    bytes: Range<usize>,
    row: usize,
    parent: Option<usize>,
    /// The index after the last node within it.
    end: usize,
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub tree: &'a Tree<'a>,
    index: usize,
}

impl<'a> Tree<'a> {
    /// `None` for another language, and for text that nests too deeply or takes too long.
    pub fn parse(source: &'a Source, file: usize) -> Option<Self> {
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
                let (index, parent) = (items.len(), open.last().copied());
                items.push(Item {
                    kind: node.kind().into(),
                    field: cursor.field_name().unwrap_or_default().into(),
                    bytes: node.byte_range(),
                    row: node.start_position().row,
                    parent,
                    end: index + 1,
                });
                if cursor.goto_first_child() {
                    open.push(index);
                    (open.len() <= MOST_DEPTH).then_some(())?;
                    continue;
                }
            }
            while !cursor.goto_next_sibling() {
                let Some(index) = open.pop() else {
                    let has_errors = parsed.root_node().has_error();
                    return Some(Self { source, file, has_errors, items });
                };
                items[index].end = items.len();
                cursor.goto_parent();
            }
        }
    }

    pub fn root(&'a self) -> Node<'a> {
        Node { tree: self, index: 0 }
    }
}

/// The grammar does not look into Rust's macros. With `println (…)` and `    […]` in the place of
/// `println!(…)` and `vec![…]` it does, and every byte keeps its place.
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

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.tree.file, self.index) == (other.tree.file, other.index)
    }
}

impl<'a> Node<'a> {
    fn item(self) -> &'a Item {
        &self.tree.items[self.index]
    }

    fn at(self, index: usize) -> Self {
        Self { index, ..self }
    }

    pub fn language(self) -> Kind {
        self.tree.source.kind
    }

    pub fn kind(self) -> &'a str {
        &self.item().kind
    }

    pub fn is(self, kinds: &[&str]) -> bool {
        kinds.contains(&self.kind())
    }

    /// What it is to its parent, such as `condition`.
    pub fn role(self) -> &'a str {
        &self.item().field
    }

    pub fn bytes(self) -> Range<usize> {
        self.item().bytes.clone()
    }

    pub fn text(self) -> &'a str {
        self.tree.source.text.get(self.bytes()).unwrap_or_default()
    }

    /// The text from its start to that of a node within it.
    pub fn text_before(self, inner: Self) -> &'a str {
        self.tree.source.text.get(self.bytes().start..inner.bytes().start).unwrap_or_default()
    }

    pub fn line(self) -> Line {
        let Source { file, text, .. } = self.tree.source;
        let start = text
            .get(..self.bytes().start)
            .and_then(|before| before.rfind('\n'))
            .map_or(0, |end| end + 1);
        let text = text[start..].lines().next().unwrap_or_default().trim().into();
        Line { file: file.title(), number: self.item().row + 1, text }
    }

    pub fn parent(self) -> Option<Self> {
        Some(self.at(self.item().parent?))
    }

    /// The nodes around it, innermost first.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.parent(), |node| node.parent())
    }

    /// Itself and all within it, in the order of the text.
    pub fn all(self) -> impl DoubleEndedIterator<Item = Self> + Clone {
        (self.index..self.item().end).map(move |index| self.at(index))
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        let within = move |index: usize| (index < self.item().end).then(|| self.at(index));
        std::iter::successors(within(self.index + 1), move |child| within(child.item().end))
    }

    /// Its child in the first of these roles that it has.
    pub fn field(self, roles: &[&str]) -> Option<Self> {
        roles.iter().find_map(|role| self.children().find(|child| child.role() == *role))
    }

    pub fn contains(self, other: Self) -> bool {
        self.tree.file == other.tree.file && (self.index..self.item().end).contains(&other.index)
    }

    /// Whether it ends before `other` begins, in the same file.
    pub fn precedes(self, other: Self) -> bool {
        self.tree.file == other.tree.file && self.item().end <= other.index
    }

    pub fn is_name(self) -> bool {
        self.kind().ends_with("identifier") && self.item().end == self.index + 1
    }

    /// The names within it, in order.
    pub fn names(self) -> impl DoubleEndedIterator<Item = Self> {
        self.all().filter(|node| node.is_name())
    }

    /// The expression without brackets and casts, and without what only lends or copies its value.
    pub fn bare(self) -> Self {
        let inner = match self.kind() {
            "parenthesized_expression" | "condition_clause" => self.children().last(),
            "cast_expression" | "type_cast_expression" | "reference_expression" => {
                self.field(&["value"])
            }
            _ => None,
        };
        inner.map_or(self, Self::bare)
    }

    /// Its value, if it is a whole number such as `3`, `-1` or `3u8`.
    pub fn number(self) -> Option<i32> {
        let text = self.bare().text();
        let digits = text.split(['_', 'u', 'U', 'i', 'l', 'L']).next()?;
        digits.parse().ok().filter(|_| self.bare().all().count() <= 2)
    }

    /// Its operands and its operator, as in `n - 1` or `n <= 1`.
    pub fn binary(self) -> Option<(Self, &'a str, Self)> {
        let node = Some(self.bare()).filter(|node| {
            node.is(&["binary_expression", "binary_operator", "comparison_operator"])
        })?;
        let [left, right] = node.children().collect::<Vec<_>>()[..] else { return None };
        let operator = self.tree.source.text.get(left.bytes().end..right.bytes().start)?;
        Some((left.bare(), operator.trim(), right.bare()))
    }

    /// The expression apart from a number that is added to it, and that number: `n` and -1 for `n - 1`.
    pub fn offset(self) -> (Self, i32) {
        let sum = self.binary().and_then(|(left, operator, right)| match operator {
            "+" => Some((left, right.number()?)),
            "-" => Some((left, right.number()?.checked_neg()?)),
            _ => None,
        });
        sum.unwrap_or((self.bare(), 0))
    }
}
