//! A source file's syntax tree.

use std::ops::Range;

use hanoi::lesson::Line;
use serde::Deserialize;

use crate::class::source::{Kind, Source};

/// The most levels of a tree. Each `else if` and each `+` in a row takes one or two.
const MOST_DEPTH: usize = 400;

pub struct Tree<'a> {
    pub source: &'a Source,
    /// The index of its file among the program's sources.
    pub file: usize,
    pub has_errors: bool,
    items: Vec<Item>,
    /// For each item, the index just past its last descendant.
    ends: Vec<usize>,
}

/// What tree-sitter makes of a file, here or on the web page.
#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Syntax {
    /// Each node before those within it. Punctuation and comments are left out.
    pub items: Vec<Item>,
    pub has_errors: bool,
}

#[derive(Clone, Deserialize)]
pub struct Item {
    pub kind: String,
    /// What it is to its parent, such as `condition`.
    pub field: String,
    pub bytes: Range<usize>,
    pub row: usize,
    pub parent: Option<usize>,
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub tree: &'a Tree<'a>,
    index: usize,
}

impl<'a> Tree<'a> {
    /// `None` if it nests too deeply.
    pub fn new(source: &'a Source, file: usize, syntax: Syntax) -> Option<Self> {
        let Syntax { items, has_errors } = syntax;
        let (mut ends, mut heights) = (Vec::from_iter(1..=items.len()), vec![0; items.len()]);
        for (index, parent) in
            items.iter().enumerate().rev().filter_map(|(at, item)| Some((at, item.parent?)))
        {
            ends[parent] = ends[parent].max(ends[index]);
            heights[parent] = heights[parent].max(heights[index] + 1);
        }
        (*heights.first()? <= MOST_DEPTH).then_some(Self { source, file, has_errors, items, ends })
    }

    pub fn root(&'a self) -> Node<'a> {
        Node { tree: self, index: 0 }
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

    fn end(self) -> usize {
        self.tree.ends[self.index]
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
        (self.index..self.end()).map(move |index| self.at(index))
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        let within = move |index: usize| (index < self.end()).then(|| self.at(index));
        std::iter::successors(within(self.index + 1), move |child| within(child.end()))
    }

    /// Its child in the first of these roles that it has.
    pub fn field(self, roles: &[&str]) -> Option<Self> {
        roles.iter().find_map(|role| self.children().find(|child| child.role() == *role))
    }

    pub fn contains(self, other: Self) -> bool {
        self.tree.file == other.tree.file && (self.index..self.end()).contains(&other.index)
    }

    /// Whether it ends before `other` begins, in the same file.
    pub fn precedes(self, other: Self) -> bool {
        self.tree.file == other.tree.file && self.end() <= other.index
    }

    pub fn is_name(self) -> bool {
        self.kind().ends_with("identifier") && self.end() == self.index + 1
    }

    /// The names within it, in order.
    pub fn names(self) -> impl DoubleEndedIterator<Item = Self> {
        self.all().filter(|node| node.is_name())
    }

    /// The expression without brackets, casts or Rust's `&`.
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
