//! The call tree. A call stands above its own move, so the moves read from left to right.

use num_bigint::BigUint;

use super::svg::{self, ACCENT, ALARM, FAINT, INK, MUTED, Point, disk_colours, hex};
use super::{PictureError, Scene};
use crate::lesson::{Call, Lesson};
use crate::words::{clipped, counted};

const MOST_DEPTH: usize = 5;
/// The most calls side by side.
pub(crate) const MOST_LEAVES: usize = 1 << MOST_DEPTH;
/// Longer names are cut short.
const NAME_LETTERS: usize = 10;
const TEXT_SIZE: f64 = 17.0;
/// A node is wide enough for this many letters, or for the longest row in the tree.
const LEAST_LETTERS: usize = 9;
const LETTER_WIDTH: f64 = 11.0;
/// A node is as high as its rows, and a margin.
const ROW_HEIGHT: f64 = 23.0;
const MARGIN: f64 = 8.0;
const GAP: Point = (14.0, 50.0);

/// A call as it is drawn, with those inside it.
pub(crate) struct Branch {
    /// Each row's class and text.
    pub rows: Vec<(&'static str, String)>,
    /// It has the colour of this disk, or is white.
    pub disk: Option<usize>,
    /// What stands under it: the number of its move, or how many it hides.
    pub order: String,
    pub state: State,
    pub is_folded: bool,
    pub inner: Vec<Branch>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum State {
    Closed,
    Open,
    Ahead,
    /// A learner's call that failed to move its disks to its target.
    Broken,
}

impl Branch {
    pub fn leaves(&self) -> usize {
        self.inner.iter().map(Self::leaves).sum::<usize>().max(1)
    }

    /// The maximum of `measure(call, level)` over this call and all those inside it.
    fn most(&self, level: usize, measure: &impl Fn(&Self, usize) -> usize) -> usize {
        let inner = self.inner.iter().map(|inner| inner.most(level + 1, measure));
        inner.fold(measure(self, level), usize::max)
    }

    /// The tree as SVG, with a line for each of the `captions`. The tower's `disks` set the colour scale.
    pub fn draw(&self, disks: usize, captions: &[&str]) -> String {
        let longest = |call: &Self, _| {
            call.rows.iter().map(|row| row.1.chars().count()).fold(LEAST_LETTERS, usize::max)
        };
        let rows = self.most(0, &|call, _| call.rows.len());
        let node = (
            LETTER_WIDTH * self.most(0, &longest) as f64 + MARGIN,
            ROW_HEIGHT * rows as f64 + MARGIN,
        );
        let letters = captions.iter().map(|text| text.chars().count()).max().unwrap_or(0);
        let least = (LETTER_WIDTH * letters as f64).clamp(720.0, 1200.0);
        let width = ((node.0 + GAP.0) * self.leaves() as f64 + 60.0).max(least);
        let foot = (node.1 + GAP.1) * (self.most(0, &|_, level| level) + 1) as f64 + 38.0;
        let mut tree = Tree { disks, node, edges: String::new(), nodes: String::new() };
        tree.add(self, (width / 2.0, 24.0 + node.1 / 2.0), None);
        let caption = |(text, row): (&&str, u8)| {
            svg::text(
                "caption",
                (width / 2.0, foot + 26.0 * f64::from(row)),
                18.0,
                width - 30.0,
                MUTED,
                text,
            )
        };
        let body =
            tree.edges + &tree.nodes + &captions.iter().zip(0..).map(caption).collect::<String>();
        svg::document((width, foot + 26.0 * captions.len() as f64), "The call tree", &body)
    }
}

struct Tree {
    disks: usize,
    /// The size of each node.
    node: Point,
    edges: String,
    nodes: String,
}

impl Tree {
    fn add(&mut self, call: &Branch, (x, y): Point, parent: Option<Point>) {
        let (class, [edge, border], [edge_width, width]) = match call.state {
            State::Open => ("open", [ACCENT; 2], [4.5; 2]),
            State::Broken => ("closed broken", [FAINT, ALARM], [2.0, 6.0]),
            State::Ahead => ("closed ahead", [FAINT, INK], [2.0, 1.2]),
            State::Closed => ("closed", [FAINT, INK], [2.0, 1.2]),
        };
        self.edges.extend(parent.map(|parent| {
            let class = if call.state == State::Open { "edge open" } else { "edge closed" };
            svg::lines(class, [vec![parent, (x, y)]], edge, edge_width, "")
        }));
        let [fill, ink] = match call.disk.filter(|_| call.state != State::Ahead) {
            Some(disk) => disk_colours(disk, self.disks).map(hex),
            None => ["#ffffff".into(), MUTED.into()],
        };
        let paint = format!(
            "fill=\"{fill}\" stroke=\"{border}\" stroke-width=\"{width}\"{}",
            if call.is_folded { " stroke-dasharray=\"6 4\"" } else { "" }
        );
        let top = y - ROW_HEIGHT * (call.rows.len() as f64 - 1.0) / 2.0;
        let row = |((class, text), row): (&(&str, String), u8)| {
            let centre = (x, top + ROW_HEIGHT * f64::from(row));
            svg::text(class, centre, TEXT_SIZE, self.node.0 - MARGIN, &ink, text)
        };
        let under = (x, y + self.node.1 / 2.0 + 16.0);
        self.nodes += &format!(
            "<g class=\"call {class}\">\n{}{}{}</g>\n",
            svg::rounded("box", (x, y), self.node, 12.0, &paint),
            call.rows.iter().zip(0..).map(row).collect::<String>(),
            svg::text("order", under, 16.0, self.node.0 + 6.0, INK, &call.order),
        );
        let column = self.node.0 + GAP.0;
        let mut left = x - column * call.leaves() as f64 / 2.0;
        for inner in &call.inner {
            let width = column * inner.leaves() as f64;
            self.add(inner, (left + width / 2.0, y + self.node.1 + GAP.1), Some((x, y)));
            left += width;
        }
    }
}

/// A value clipped to fit a node, or `___` in a worksheet.
pub(crate) fn shown(value: &str, is_blank: bool) -> String {
    if is_blank { "___".into() } else { clipped(value, NAME_LETTERS) }
}

impl Scene<'_> {
    /// The recursion's calls. Fails unless it applies, and past five levels below the first call.
    pub fn tree(&self) -> Result<String, PictureError> {
        self.draw_tree(false)
    }

    /// A worksheet: the [tree](Scene::tree), with all but its first call left to be filled in.
    pub fn blank_tree(&self) -> Result<String, PictureError> {
        self.draw_tree(true)
    }

    fn draw_tree(&self, is_blank: bool) -> Result<String, PictureError> {
        let root = Lesson::new(self.solution.puzzle()).map_err(PictureError::NoRecursion)?.root();
        self.solution.position_after(self.made())?;
        let depth = root.disks.saturating_sub(1).min(self.depth.unwrap_or(usize::MAX));
        if depth > MOST_DEPTH {
            return Err(PictureError::TooDeep { most: MOST_DEPTH });
        }
        let blanks =
            self.signature.as_ref().map(|signature| format!("Fill in each call of {signature}"));
        let caption = match &blanks {
            Some(caption) if is_blank => caption,
            _ if is_blank => {
                "Fill in each call: its disks, its source → its target, and its spare peg"
            }
            _ if depth + 1 < root.disks => {
                "Each call moves its tower; a dashed one hides the calls inside it"
            }
            _ => "Each call moves its tower, and makes the numbered move itself",
        };
        Ok(self.branch(root, [0, depth], BigUint::ZERO, is_blank).draw(root.disks, &[caption]))
    }

    /// A call that comes after `before` moves.
    fn branch(
        &self,
        call: Call,
        [level, depth]: [usize; 2],
        before: BigUint,
        is_worksheet: bool,
    ) -> Branch {
        let (own, is_blank) = (&before + (call.moves() + 1u8) / 2u8, is_worksheet && level > 0);
        let state = match &self.after {
            Some(made) if before < *made && *made <= &before + call.moves() => State::Open,
            Some(made) if *made <= before && level > 0 => State::Ahead,
            _ => State::Closed,
        };
        let inner = call.inner().filter(|_| level < depth);
        let is_folded = inner.is_none() && call.disks > 1;
        let order = match (is_folded, call.disks) {
            _ if is_worksheet => String::new(),
            (true, ..=10) => counted(call.moves(), "move"),
            (true, disks) => format!("2{} − 1 moves", superscript(disks)),
            _ if own.bits() <= 20 && call.disks > 0 => own.to_string(),
            _ => String::new(),
        };
        let inner = inner.into_iter().flatten().zip([before, own]);
        let inner =
            inner.map(|(call, before)| self.branch(call, [level + 1, depth], before, is_worksheet));
        let (rows, disk) = (self.label(call, is_blank), (!is_blank).then_some(call.disks));
        Branch { rows, disk, order, state, is_folded, inner: inner.collect() }
    }

    fn label(&self, call: Call, is_blank: bool) -> Vec<(&'static str, String)> {
        if let Some(signature) = &self.signature {
            let values = signature.values(call, &self.names).into_iter();
            return values
                .map(|(word, value)| (word, format!("{word} = {}", shown(&value, is_blank))))
                .collect();
        }
        let [source, spare, target] =
            [call.source, call.spare, call.target].map(|peg| shown(&self.names.of(peg), is_blank));
        let size = if is_blank { "___ disks".into() } else { counted(call.disks, "disk") };
        vec![
            ("size", size),
            ("pegs", format!("{source} → {target}")),
            ("spare", format!("spare {spare}")),
        ]
    }
}

fn superscript(number: usize) -> String {
    let raised = |digit: u8| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(usize::from(digit - b'0'));
    number.to_string().bytes().filter_map(raised).collect()
}
