//! The call tree. A call stands above its own move, so the moves read from left to right.

use num_bigint::BigUint;

use super::svg::{self, ACCENT, FAINT, INK, MUTED, Point, disk_colours, hex};
use super::{PictureError, Scene};
use crate::lesson::{Call, Lesson};
use crate::units::counted;

const MOST_DEPTH: usize = 5;
/// Longer names are cut short.
const NAME_LETTERS: usize = 10;
const TEXT_SIZE: f64 = 17.0;
/// A node is this wide for pegs of one letter, and wider by so much for each further letter.
const NODE_WIDTH: f64 = 108.0;
const LETTER_WIDTH: f64 = 21.0;
/// A node is as high as its rows, and a margin.
const ROW_HEIGHT: f64 = 23.0;
const MARGIN: f64 = 7.0;
const GAP: Point = (14.0, 50.0);

struct Tree<'a> {
    scene: &'a Scene<'a>,
    disks: usize,
    depth: usize,
    is_blank: bool,
    node_width: f64,
    node_height: f64,
    edges: String,
    nodes: String,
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
        let root = Lesson::new(self.solution.puzzle())?.root();
        self.solution.position_after(self.made())?;
        let depth = root.disks.saturating_sub(1).min(self.depth.unwrap_or(usize::MAX));
        if depth > MOST_DEPTH {
            return Err(PictureError::TooDeep { most: MOST_DEPTH });
        }
        let letters =
            [root.source, root.spare, root.target].map(|peg| self.names.of(peg).chars().count());
        let letters = letters.into_iter().fold(1, usize::max).min(NAME_LETTERS);
        // A row such as `source = A` is longer than the others by about as much.
        let letters = letters + if self.signature.is_some() { 2 } else { 0 };
        let node_width = NODE_WIDTH + LETTER_WIDTH * (letters - 1) as f64;
        let width = ((node_width + GAP.0) * f64::from(1 << depth) + 60.0).max(720.0);
        let (edges, nodes) = Default::default();
        let rows = self.signature.as_ref().map_or(3, |signature| signature.parameters().len());
        let node_height = ROW_HEIGHT * rows as f64 + MARGIN;
        let mut tree = Tree {
            scene: self,
            disks: root.disks,
            depth,
            is_blank,
            node_width,
            node_height,
            edges,
            nodes,
        };
        tree.add(root, 0, width / 2.0, BigUint::ZERO, None);
        let height = (node_height + GAP.1) * (depth + 1) as f64 + 64.0;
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
        let caption =
            svg::text("caption", (width / 2.0, height - 26.0), 18.0, width - 30.0, MUTED, caption);
        Ok(svg::document((width, height), "The call tree", &(tree.edges + &tree.nodes + &caption)))
    }
}

impl Tree<'_> {
    /// Adds a call that comes after `before` moves.
    fn add(&mut self, call: Call, level: usize, x: f64, before: BigUint, parent: Option<Point>) {
        let centre = (x, 24.0 + self.node_height / 2.0 + (self.node_height + GAP.1) * level as f64);
        let (own, made) = (&before + (call.moves() + 1u8) / 2u8, self.scene.after.as_ref());
        let is_open = made.is_some_and(|made| before < *made && *made <= &before + call.moves());
        let is_ahead = made.is_some_and(|made| *made <= before && level > 0);
        let is_blank = self.is_blank && level > 0;
        let (class, stroke, width) =
            if is_open { ("open", ACCENT, 4.5) } else { ("closed", FAINT, 2.0) };
        self.edges.extend(parent.map(|parent| {
            svg::lines(&format!("edge {class}"), [vec![parent, centre]], stroke, width, "")
        }));

        let inner = call.inner().filter(|_| level < self.depth);
        let is_folded = inner.is_none() && call.disks > 1;
        let [fill, ink] = disk_colours(call.disks, self.disks).map(hex);
        let (fill, ink) =
            if is_ahead || is_blank { ("#ffffff".into(), MUTED.into()) } else { (fill, ink) };
        let (stroke, width) = if is_open { (ACCENT, 4.5) } else { (INK, 1.2) };
        let paint = format!(
            "fill=\"{fill}\" stroke=\"{stroke}\" stroke-width=\"{width}\"{}",
            if is_folded { " stroke-dasharray=\"6 4\"" } else { "" }
        );
        let order = match (is_folded, call.disks) {
            _ if self.is_blank => String::new(),
            (true, ..=10) => counted(call.moves(), "move"),
            (true, disks) => format!("2{} − 1 moves", superscript(disks)),
            _ if own.bits() <= 20 && call.disks > 0 => own.to_string(),
            _ => String::new(),
        };
        let top = (ROW_HEIGHT + MARGIN - self.node_height) / 2.0;
        let downs = (0..).map(|row| top + ROW_HEIGHT * f64::from(row));
        let rows = self.label(call, is_blank).into_iter().zip(downs);
        let row = |((class, text), down): ((&str, String), f64)| {
            svg::text(class, (x, centre.1 + down), TEXT_SIZE, self.node_width - 8.0, &ink, &text)
        };
        self.nodes += &format!(
            "<g class=\"call {class}{}\">\n{}{}{}</g>\n",
            if is_ahead { " ahead" } else { "" },
            svg::rounded("box", centre, (self.node_width, self.node_height), 12.0, &paint),
            rows.map(row).collect::<String>(),
            svg::text(
                "order",
                (x, centre.1 + self.node_height / 2.0 + 16.0),
                16.0,
                self.node_width + 6.0,
                INK,
                &order
            ),
        );
        if let Some([first, second]) = inner {
            let reach = (self.node_width + GAP.0) / 2.0 * f64::from(1 << (self.depth - level - 1));
            self.add(first, level + 1, x - reach, before, Some(centre));
            self.add(second, level + 1, x + reach, own, Some(centre));
        }
    }

    /// Each row's class and text.
    fn label(&self, call: Call, is_blank: bool) -> Vec<(&'static str, String)> {
        let shown =
            |value: &str| if is_blank { "___".into() } else { svg::clipped(value, NAME_LETTERS) };
        if let Some(signature) = &self.scene.signature {
            let values = signature.values(call, &self.scene.names).into_iter();
            return values
                .map(|(word, value)| (word, format!("{word} = {}", shown(&value))))
                .collect();
        }
        let [source, spare, target] =
            [call.source, call.spare, call.target].map(|peg| shown(&self.scene.names.of(peg)));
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
