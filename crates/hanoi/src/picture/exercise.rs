//! A puzzle as it is set.

use super::PictureError;
use super::board::Layout;
use super::svg::{self, INK, MUTED};
use crate::Puzzle;
use crate::notation::Names;

const SCALE: f64 = 0.65;
/// The height in pixels of the headings above the boards, and of each row of rules below.
const HEADROOM: f64 = 40.0;
const ROW: f64 = 40.0;

/// The start beside the goal, with the rules and no word of the solution. Fails past 100 disks.
///
/// ```
/// let svg = hanoi::picture::exercise(&hanoi::Puzzle::tower(3)?, &Default::default())?;
/// assert!(svg.contains("Goal") && !svg.contains("7 moves"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn exercise(puzzle: &Puzzle, names: &Names) -> Result<String, PictureError> {
    let layout = Layout::new(puzzle.disks(), puzzle.pegs(), names)?;
    let (width, height) = layout.size();
    let mut body = String::new();
    for (index, (heading, position)) in
        [("Start", puzzle.start()), ("Goal", puzzle.goal())].into_iter().enumerate()
    {
        body += &format!(
            "<g class=\"end\" transform=\"translate({:.1} {HEADROOM}) scale({SCALE})\">\n{}{}{}</g>\n",
            SCALE * width * index as f64,
            svg::text("heading", (width / 2.0, 0.0), 48.0, width, INK, heading),
            layout.stand(36.0),
            layout.disks(position, |_| false),
        );
    }
    let general = "Move one disk at a time, from the top of a peg, and never onto a smaller disk.";
    let rows: Vec<_> =
        [general.into()].into_iter().chain(names.restriction(puzzle.rules())).collect();
    let (width, top) = (2.0 * SCALE * width, HEADROOM + SCALE * height);
    for (index, row) in rows.iter().enumerate() {
        body += &svg::text(
            "caption",
            (width / 2.0, top + ROW * index as f64),
            22.0,
            width - 40.0,
            MUTED,
            row,
        );
    }
    Ok(svg::document((width, top + ROW * rows.len() as f64), "The start and the goal", &body))
}
