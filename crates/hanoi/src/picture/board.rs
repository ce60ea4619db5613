//! Pegs and disks.

use super::PictureError;
use super::svg::{self, ALARM, FAINT, INK, MUTED, Point, disk_colours, hex};
use crate::notation::Names;
use crate::{BigUint, Peg, Position};

const MOST_DISKS: usize = 100;
const MARGIN: f64 = 30.0;
const ARROW_HEIGHT: f64 = 46.0;

/// The illegal move that follows the last of someone's moves.
#[derive(Clone, Debug)]
pub(crate) struct Refusal {
    /// Its source and target, if both pegs exist.
    pub pegs: Option<[Peg; 2]>,
    pub number: BigUint,
    /// The rule that it breaks, as a clause.
    pub rule: String,
}

impl Refusal {
    pub(super) fn caption(&self) -> String {
        format!("Move {} is illegal: {}", self.number, self.rule)
    }
}

pub(super) struct Layout<'a> {
    disks: usize,
    pegs: usize,
    names: &'a Names,
    /// The width for each peg, and the height of a disk.
    column: f64,
    thickness: f64,
    /// The top of the base.
    floor: f64,
}

impl<'a> Layout<'a> {
    pub fn new(disks: usize, pegs: usize, names: &'a Names) -> Result<Self, PictureError> {
        if disks > MOST_DISKS {
            return Err(PictureError::TooManyDisks { disks, most: MOST_DISKS });
        }
        let thickness = (320.0 / disks.max(1) as f64).clamp(13.0, 40.0).round();
        let floor = MARGIN + thickness * (disks.max(2) as f64 + 2.0);
        Ok(Self { disks, pegs, names, column: (900.0 / pegs as f64).max(120.0), thickness, floor })
    }

    pub fn size(&self) -> Point {
        (2.0 * MARGIN + self.column * self.pegs as f64, self.floor + 110.0)
    }

    /// The height at which disks travel.
    pub fn sky(&self) -> f64 {
        MARGIN + self.thickness / 2.0
    }

    fn x(&self, peg: Peg) -> f64 {
        MARGIN + self.column * (peg.index() as f64 + 0.5)
    }

    /// The centre of a disk at rest.
    pub fn place(&self, position: &Position, disk: usize) -> Point {
        let pegs = &position.as_slice()[disk - 1..];
        let level = pegs.iter().filter(|&&peg| peg == pegs[0]).count();
        (self.x(pegs[0]), self.floor - self.thickness * (level as f64 - 0.5))
    }

    /// The base, the pegs and their names.
    pub fn stand(&self, name_size: f64) -> String {
        let (paint, top) = (format!("fill=\"{FAINT}\""), MARGIN + 1.4 * self.thickness);
        let peg = |peg| {
            svg::rounded(
                "peg",
                (self.x(peg), (top + self.floor + 8.0) / 2.0),
                (10.0, self.floor + 8.0 - top),
                5.0,
                &paint,
            ) + &svg::text(
                "name",
                (self.x(peg), self.floor + 22.0 + name_size / 2.0),
                name_size,
                self.column - 10.0,
                INK,
                &self.names.of(peg),
            )
        };
        let width = self.size().0;
        Peg::first(self.pegs).map(peg).collect::<String>()
            + &svg::rounded(
                "base",
                (width / 2.0, self.floor + 5.0),
                (width - 2.0 * MARGIN, 10.0),
                5.0,
                &format!("fill=\"{MUTED}\""),
            )
    }

    /// Every disk at rest, with those that `is_marked` outlined.
    pub fn disks(&self, position: &Position, is_marked: impl Fn(usize) -> bool) -> String {
        let disk = |disk| self.disk(disk, self.place(position, disk), is_marked(disk), "");
        (1..=self.disks).rev().map(disk).collect()
    }

    /// An arrow that arches over the pegs, from one to another.
    pub fn arrow(&self, from: Peg, to: Peg, colour: &str) -> String {
        let (from, to, foot) = (self.x(from), self.x(to), MARGIN + 1.4 * self.thickness - 12.0);
        // The arch is a parabola, and the head lies along its last stretch.
        let arch = |part: f64| {
            (from + (to - from) * part, foot - 4.0 * ARROW_HEIGHT * part * (1.0 - part))
        };
        let (tip, before) = (arch(1.0), arch(0.95));
        let slope = (tip.1 - before.1).atan2(tip.0 - before.0);
        let barb =
            |turn: f64| (tip.0 - 30.0 * (slope + turn).cos(), tip.1 - 30.0 * (slope + turn).sin());
        let shaft = (0..=24).map(|part| arch(f64::from(part) / 24.0)).collect();
        svg::lines("arrow", [shaft, vec![barb(-0.5), tip, barb(0.5)]], colour, 7.0, "")
    }

    /// An arrow that is crossed out, for a move that cannot be made.
    pub fn refusal(&self, refusal: &Refusal) -> String {
        let arrow = refusal
            .pegs
            .filter(|[from, to]| from != to)
            .map(|[from, to]| self.arrow(from, to, ALARM));
        let x = refusal
            .pegs
            .map_or(self.size().0 / 2.0, |[from, to]| (self.x(from) + self.x(to)) / 2.0);
        let y = (MARGIN + 1.4 * self.thickness - 12.0 - ARROW_HEIGHT).max(20.0);
        let stroke = |lean: f64| vec![(x - 15.0, y - lean), (x + 15.0, y + lean)];
        let cross = svg::lines("cross", [stroke(15.0), stroke(-15.0)], ALARM, 7.0, "");
        format!("<g class=\"illegal\">\n{}{cross}</g>\n", arrow.unwrap_or_default())
    }

    /// The crossed-out arrow, with the broken rule as the board's caption.
    pub fn captioned_refusal(&self, refusal: &Refusal) -> String {
        self.refusal(refusal) + &self.caption(&refusal.caption(), ALARM)
    }

    /// A whole picture of the position in which a move cannot be made.
    pub fn refused(&self, position: &Position, refusal: &Refusal) -> String {
        let body =
            self.stand(26.0) + &self.disks(position, |_| false) + &self.captioned_refusal(refusal);
        svg::document(self.size(), &refusal.caption(), &body)
    }

    /// A disk at a point, with `inside` in its group.
    pub fn disk(&self, disk: usize, (x, y): Point, is_marked: bool, inside: &str) -> String {
        let share = 0.22 + 0.7 * disk as f64 / self.disks.max(3) as f64;
        let [fill, ink] = disk_colours(disk, self.disks).map(hex);
        let paint = format!(
            "fill=\"{fill}\" stroke=\"{INK}\" stroke-width=\"{}\"",
            if is_marked { 5.0 } else { 1.2 }
        );
        format!(
            "<g class=\"disk\" transform=\"translate({x:.1} {y:.1})\">\n{}{}{inside}</g>\n",
            svg::rounded(
                "body",
                (0.0, 0.0),
                (share * self.column, self.thickness - 1.5),
                self.thickness / 2.6,
                &paint
            ),
            svg::text(
                "number",
                (0.0, 0.0),
                (0.62 * self.thickness).max(10.5),
                self.column,
                &ink,
                &disk.to_string()
            ),
        )
    }

    pub fn caption(&self, text: &str, colour: &str) -> String {
        let (width, height) = self.size();
        svg::text("caption", (width / 2.0, height - 28.0), 22.0, width - 2.0 * MARGIN, colour, text)
    }

    /// A whole picture, perhaps with one disk in the air.
    pub fn picture(
        &self,
        position: &Position,
        flying: Option<(usize, Point)>,
        caption: &str,
    ) -> String {
        let place = |disk| {
            flying
                .filter(|(flying, _)| *flying == disk)
                .map_or_else(|| self.place(position, disk), |(_, point)| point)
        };
        let disks: String =
            (1..=self.disks).rev().map(|disk| self.disk(disk, place(disk), false, "")).collect();
        svg::document(
            self.size(),
            caption,
            &(self.stand(26.0) + &disks + &self.caption(caption, MUTED)),
        )
    }
}

/// A board by itself. Fails past 100 disks.
pub fn position(position: &Position, pegs: usize, names: &Names) -> Result<String, PictureError> {
    let used = position.as_slice().iter().map(|peg| peg.index() + 1).max().unwrap_or(0);
    let layout = Layout::new(position.disks(), pegs.clamp(used.max(3), crate::MAX_PEGS), names)?;
    Ok(layout.picture(position, None, &format!("Position {position}")))
}
