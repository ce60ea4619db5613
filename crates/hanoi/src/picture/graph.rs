//! The positions on three pegs, which form the Sierpiński triangle.

use super::svg::{self, ACCENT, INK, MUTED, Point};
use super::{PictureError, Scene};
use crate::puzzle::Board;
use crate::words::{clipped, counted};
use crate::{Move, Peg, Position};

const MOST_DISKS: usize = 7;
const SIDE: f64 = 780.0;
const MARGIN: f64 = 80.0;
const HEIGHT: f64 = SIDE * 0.866;
const EDGES: &str = "#9aa3b2";
const HERE: &str = "#fde071";
const OWN_PATH: &str = "#c2410c";

/// Where a position is drawn. The towers on A, B and C are at the left, the top and the right.
fn point(position: &Position) -> Point {
    let mut corners = [(0.0, 0.0), (0.5, 1.0), (1.0, 0.0)];
    let (mut x, mut y) = (0.0, 0.0);
    for (index, peg) in position.as_slice().iter().enumerate().rev() {
        let (corner, size) = (corners[peg.index()], f64::from(1 << index));
        (x, y) = (x + size * corner.0, y + size * corner.1);
        // Each third is a mirror image, so that the largest disk's moves join neighbours.
        corners.swap((peg.index() + 1) % 3, (peg.index() + 2) % 3);
    }
    let steps = f64::from((1 << position.disks()) - 1).max(1.0);
    (MARGIN + SIDE * x / steps, MARGIN + HEIGHT * (1.0 - y / steps))
}

fn walk(start: &Position, moves: impl Iterator<Item = Move>) -> Vec<Point> {
    let mut position = start.clone();
    let after = moves.map(|step| {
        position.apply(step);
        point(&position)
    });
    [point(start)].into_iter().chain(after).collect()
}

/// An arrowhead of this size in the middle of a move's line.
fn arrowhead(from: Point, to: Point, size: f64) -> Vec<Point> {
    let scale = size / 2.0 / (to.0 - from.0).hypot(to.1 - from.1);
    let (x, y) = ((from.0 + to.0) / 2.0, (from.1 + to.1) / 2.0);
    let (dx, dy) = ((to.0 - from.0) * scale, (to.1 - from.1) * scale);
    vec![(x - dx - dy, y - dy + dx), (x + dx, y + dy), (x - dx + dy, y - dy - dx)]
}

impl Scene<'_> {
    /// Every position and move, with the solution and any [path](Scene::path) on them.
    ///
    /// Fails unless there are three pegs and at most seven disks, and if the path is illegal.
    pub fn graph(&self) -> Result<String, PictureError> {
        let puzzle = self.solution.puzzle();
        let disks = puzzle.disks();
        match (puzzle.pegs(), disks) {
            (3, ..=MOST_DISKS) => {}
            (3, _) => return Err(PictureError::TooManyDisks { disks, most: MOST_DISKS }),
            _ => return Err(PictureError::NotThreePegs),
        }
        let mut board = Board::new(puzzle.start());
        for step in self.path.unwrap_or_default() {
            board.apply(
                board
                    .judge(puzzle.rules(), Some(step.disk), step.from, step.to)
                    .map_err(|_| PictureError::IllegalPath)?,
            );
        }
        let position = |number: usize| {
            Position::from_smallest_first(
                (0..disks as u32).map(|disk| Peg::at(number / 3usize.pow(disk) % 3)).collect(),
            )
        };
        let positions: Vec<_> = (0..3usize.pow(disks as u32)).map(position).collect();
        let unit = SIDE / f64::from(1 << disks);
        let edges = positions.iter().flat_map(|from| {
            from.legal_moves(puzzle.rules()).map(|step| walk(from, [step].into_iter()))
        });
        let mut body = svg::lines("edges", edges, EDGES, (unit / 12.0).clamp(1.4, 3.0), "");
        let bold = (unit / 4.0).clamp(4.0, 12.0);
        body += &svg::lines(
            "solution",
            [walk(puzzle.start(), self.solution.moves())],
            ACCENT,
            bold,
            "",
        );
        if !puzzle.rules().is_reversible() {
            let size = (unit / 4.0).clamp(2.5, 14.0);
            let heads = positions.iter().flat_map(|from| {
                let moves = from.legal_moves(puzzle.rules());
                let one_way = moves.filter(|step| !puzzle.rules().allows(step.to, step.from));
                let ends = one_way.map(|step| walk(from, [step].into_iter()));
                ends.map(move |ends| arrowhead(ends[0], ends[1], size))
            });
            body += &svg::lines("arrowheads", heads, INK, size / 4.0, "");
        }
        let dashes = format!("stroke-dasharray=\"{0:.1} {0:.1}\"", bold * 0.9);
        if let Some(path) = self.path {
            // It runs beside the edges, so that the solution stays visible.
            let beside = walk(puzzle.start(), path.iter().copied())
                .into_iter()
                .map(|(x, y)| (x, y - 1.1 * bold));
            body += &svg::lines("path", [beside.collect()], OWN_PATH, bold / 2.0, &dashes);
        }
        for position in &positions {
            body += &self.node(position, unit);
        }
        let here = match (&self.after, self.path) {
            (Some(made), _) => Some(self.solution.position_after(made.clone())?),
            (None, path) => path.map(|_| board.position()),
        };
        if let Some(here) = here {
            let (size, fill) =
                if disks <= 3 { ((74.0, 48.0), "none") } else { ((32.0, 32.0), HERE) };
            body += &svg::rounded(
                "here",
                point(&here),
                size,
                size.1 / 2.0,
                &format!("fill=\"{fill}\" stroke=\"{INK}\" stroke-width=\"4\""),
            );
        }
        let key = |row: f64, class, stroke, width, extra, words: String| {
            svg::lines(class, [vec![(30.0, row), (80.0, row)]], stroke, width, extra)
                + &format!(
                    "<g text-anchor=\"start\">{}</g>\n",
                    svg::text("caption", (96.0, row), 20.0, 300.0, INK, &words)
                )
        };
        body += &key(
            50.0,
            "solution",
            ACCENT,
            bold,
            "",
            format!("shortest: {}", counted(self.solution.length(), "move")),
        );
        body += &self
            .path
            .map(|path| {
                key(
                    84.0,
                    "path",
                    OWN_PATH,
                    bold / 2.0,
                    &dashes,
                    format!("played: {}", counted(path.len(), "move")),
                )
            })
            .unwrap_or_default();
        body += &self.key_to_labels();
        let title =
            format!("The {} of {}", counted(positions.len(), "position"), counted(disks, "disk"));
        Ok(svg::document((SIDE + 2.0 * MARGIN, HEIGHT + 2.0 * MARGIN), &title, &body))
    }

    /// Says what the marks and the words stand for, in the room beside the triangle's top.
    fn key_to_labels(&self) -> String {
        let disks = self.solution.puzzle().disks();
        let mark = match disks {
            ..=3 => "word",
            4..=5 => "dot",
            _ => "corner",
        };
        let mut rows = vec![format!("Each {mark} is a position,"), "and each line a move.".into()];
        if !self.solution.puzzle().rules().is_reversible() {
            rows.push("An arrow is one-way.".into());
        }
        if (2..=3).contains(&disks) {
            let example = &"ABC"[..disks];
            rows.extend([String::new(), format!("{example} means")]);
            let meaning =
                |(disk, peg)| format!("disk {disk} on {}", clipped(&self.names.of(peg), 12));
            rows.extend((1..=disks).rev().zip(Peg::first(3)).map(meaning));
        }
        let row = |(index, words): (usize, &String)| {
            svg::text(
                "key",
                (SIDE + 2.0 * MARGIN - 24.0, 50.0 + 32.0 * index as f64),
                22.0,
                340.0,
                MUTED,
                words,
            )
        };
        format!(
            "<g text-anchor=\"end\">{}</g>\n",
            rows.iter().enumerate().map(row).collect::<String>()
        )
    }

    fn node(&self, position: &Position, unit: f64) -> String {
        let centre = point(position);
        let corner = position.tower_peg().map(|peg| {
            let above = if peg == Peg::B { -44.0 } else { 46.0 };
            svg::text(
                "name",
                (centre.0, centre.1 + above),
                22.0,
                2.0 * MARGIN - 8.0,
                INK,
                &format!("all on {}", self.names.of(peg)),
            )
        });
        let mark = match position.disks() {
            ..=3 => {
                svg::rounded(
                    "node",
                    centre,
                    (58.0, 32.0),
                    16.0,
                    &format!("fill=\"#ffffff\" stroke=\"{MUTED}\" stroke-width=\"1.5\""),
                ) + &svg::text("word", centre, 19.0, 54.0, INK, &position.to_string())
            }
            4..=5 => svg::rounded(
                "dot",
                centre,
                (unit / 5.0, unit / 5.0),
                unit / 10.0,
                &format!("fill=\"{MUTED}\""),
            ),
            _ => String::new(),
        };
        mark + &corner.unwrap_or_default()
    }
}
