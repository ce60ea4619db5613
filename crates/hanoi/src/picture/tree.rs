//! The call tree. A call stands above its own move, so the moves read from left to right.

use num_bigint::BigUint;

use super::svg::{self, ACCENT, FAINT, INK, MUTED, Point, disk_colours, hex};
use super::{PictureError, Scene};
use crate::lesson::{Call, Lesson};
use crate::words::counted;

const MOST_DEPTH: usize = 5;
const NODE: Point = (92.0, 54.0);
const SPACING: Point = (52.0, 104.0);

struct Tree<'a> {
    scene: &'a Scene<'a>,
    disks: usize,
    depth: usize,
    width: f64,
    edges: String,
    nodes: String,
}

impl Scene<'_> {
    /// The recursion's calls. Fails unless it applies, and past five levels below the first call.
    pub fn tree(&self) -> Result<String, PictureError> {
        let root = Lesson::new(self.solution.puzzle())?.root();
        self.solution.position_after(self.made())?;
        let depth = root.disks.saturating_sub(1).min(self.depth.unwrap_or(usize::MAX));
        if depth > MOST_DEPTH {
            return Err(PictureError::TooDeep { most: MOST_DEPTH });
        }
        let width = (SPACING.0 * f64::from(2 << depth) + 60.0).max(520.0);
        let mut tree = Tree {
            scene: self,
            disks: root.disks,
            depth,
            width,
            edges: String::new(),
            nodes: String::new(),
        };
        tree.add(root, 0, tree.width / 2.0, BigUint::ZERO, None);
        let height = SPACING.1 * depth as f64 + 160.0;
        let caption = match depth + 1 < root.disks {
            true => "Each call moves its tower; a dashed one hides the calls inside it",
            false => "Each call moves its tower, and makes the numbered move itself",
        };
        let caption =
            svg::text("caption", (width / 2.0, height - 26.0), 18.0, width - 30.0, MUTED, caption);
        Ok(svg::document((width, height), "The call tree", &(tree.edges + &tree.nodes + &caption)))
    }
}

impl Tree<'_> {
    /// Adds a call that comes after `before` moves.
    fn add(&mut self, call: Call, level: usize, x: f64, before: BigUint, parent: Option<Point>) {
        let (centre, names) = ((x, 52.0 + SPACING.1 * level as f64), &self.scene.names);
        let (own, made) = (&before + (call.moves() + 1u8) / 2u8, self.scene.after.as_ref());
        let is_open = made.is_some_and(|made| before < *made && *made <= &before + call.moves());
        let is_ahead = made.is_some_and(|made| *made <= before && level > 0);
        let (class, stroke, width) =
            if is_open { ("open", ACCENT, 4.5) } else { ("closed", FAINT, 2.0) };
        self.edges += &parent
            .map(|parent| {
                svg::lines(&format!("edge {class}"), [vec![parent, centre]], stroke, width, "")
            })
            .unwrap_or_default();

        let inner = call.inner().filter(|_| level < self.depth);
        let is_folded = inner.is_none() && call.disks > 1;
        let [fill, ink] = disk_colours(call.disks, self.disks).map(hex);
        let (fill, ink) = if is_ahead { ("#ffffff".into(), MUTED.into()) } else { (fill, ink) };
        let (stroke, width) = if is_open { (ACCENT, 4.5) } else { (INK, 1.2) };
        let paint = format!(
            "fill=\"{fill}\" stroke=\"{stroke}\" stroke-width=\"{width}\"{}",
            if is_folded { " stroke-dasharray=\"6 4\"" } else { "" }
        );
        let label = match (is_folded, call.disks) {
            (true, ..=13) => counted(call.moves(), "move"),
            (true, disks) => format!("2^{disks}−1 moves"),
            _ if own.bits() <= 20 && call.disks > 0 => own.to_string(),
            _ => String::new(),
        };
        self.nodes += &format!(
            "<g class=\"call {class}{}\">\n{}{}{}{}</g>\n",
            if is_ahead { " ahead" } else { "" },
            svg::rounded("box", centre, NODE, 12.0, &paint),
            svg::text(
                "size",
                (x, centre.1 - 11.0),
                17.0,
                NODE.0 - 10.0,
                &ink,
                &counted(call.disks, "disk")
            ),
            svg::text(
                "pegs",
                (x, centre.1 + 11.0),
                17.0,
                NODE.0 - 8.0,
                &ink,
                &format!("{} → {}", names.of(call.source), names.of(call.target))
            ),
            svg::text("order", (x, centre.1 + 43.0), 16.0, NODE.0 + 6.0, INK, &label),
        );
        if let Some([first, second]) = inner {
            let reach = SPACING.0 * f64::from(1 << (self.depth - level - 1));
            self.add(first, level + 1, x - reach, before, Some(centre));
            self.add(second, level + 1, x + reach, own, Some(centre));
        }
    }
}
