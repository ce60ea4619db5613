//! A sheet of positions.

use super::svg::{self, FAINT, INK};
use super::{PictureError, Scene};
use crate::words::abridged;

const MOST_MOVES: usize = 127;
/// Large boards fill a sheet sooner.
const MOST_AREA: f64 = 16e6;
const SCALE: f64 = 0.4;
const GAP: f64 = 14.0;

impl Scene<'_> {
    /// Every position, numbered, with the disk that just moved outlined. Fails past 100 disks or
    /// 127 moves, or fewer where boards are large.
    pub fn steps(&self) -> Result<String, PictureError> {
        let layout = self.layout()?;
        let (width, height) = layout.size();
        let room = (MOST_AREA / (width * height * SCALE * SCALE)) as usize;
        let (mut position, moves) = self.slice(MOST_MOVES.min(room - 1))?;
        let (count, cell) = (moves.len() + 1, (SCALE * width + GAP, SCALE * height + GAP));
        let columns = ((count as f64 * cell.1 / cell.0).sqrt().ceil() as usize)
            .next_power_of_two()
            .min(8)
            .min(count);
        let mut body = String::new();
        for (index, step) in [None].into_iter().chain(moves.into_iter().map(Some)).enumerate() {
            step.into_iter().for_each(|step| position.apply(step));
            let number = self.made() + index;
            let caption = match step {
                Some(step) => format!("{}. Move {}", abridged(number), self.names.phrase(step)),
                None if number.bits() == 0 => "Start".into(),
                None => format!("After move {}", abridged(number)),
            };
            let disk = |disk| {
                layout.disk(
                    disk,
                    layout.place(&position, disk),
                    step.is_some_and(|step| step.disk == disk),
                    "",
                )
            };
            body += &format!(
                "<g class=\"step\" transform=\"translate({:.1} {:.1}) scale({SCALE})\">\n{}{}{}{}</g>\n",
                GAP + cell.0 * (index % columns) as f64,
                GAP + cell.1 * (index / columns) as f64,
                svg::rounded(
                    "frame",
                    (width / 2.0, height / 2.0),
                    (width, height),
                    20.0,
                    &format!("fill=\"none\" stroke=\"{FAINT}\" stroke-width=\"2.5\"")
                ),
                layout.stand(36.0),
                (1..=position.disks()).rev().map(disk).collect::<String>(),
                svg::text("caption", (width / 2.0, 45.0), 40.0, width - 40.0, INK, &caption),
            );
        }
        let size = (GAP + cell.0 * columns as f64, GAP + cell.1 * count.div_ceil(columns) as f64);
        Ok(svg::document(size, "The solution, step by step", &body))
    }
}
