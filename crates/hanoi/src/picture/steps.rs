//! A sheet of positions: one for each move, or for each of the recursion's big steps.

use std::ops::RangeInclusive;

use super::board::Layout;
use super::svg::{self, ACCENT, ALARM, FAINT, INK, MUTED};
use super::{PictureError, Refusal, Scene};
use crate::lesson::{Event, Lesson};
use crate::words::{abridged, counted};
use crate::{Move, Peg, Position};

const MOST_MOVES: usize = 127;
/// The most square pixels of boards on one sheet, so that large boards get fewer steps.
const MOST_AREA: f64 = 16e6;
const SCALE: f64 = 0.4;
const GAP: f64 = 14.0;
/// Above each board, for its caption and its arrow.
const HEADROOM: f64 = 90.0;

/// Some of the smallest disks, or one disk, going to another peg.
struct Leap {
    disks: RangeInclusive<usize>,
    from: Peg,
    to: Peg,
    caption: String,
    remark: String,
}

impl Scene<'_> {
    /// Every position, numbered, with an arrow for the disk that just moved. Fails past 100 disks or
    /// 127 moves, or fewer where boards are large.
    pub fn steps(&self) -> Result<String, PictureError> {
        let (layout, made) = (self.layout()?, self.made());
        let (position, moves) = self.slice(room(&layout))?;
        let opening = if made.bits() == 0 {
            "Start".into()
        } else {
            format!("After move {}", abridged(&made))
        };
        let leaps = moves
            .into_iter()
            .zip(1usize..)
            .map(|(step, number)| self.leap(step, abridged(&made + number)));
        Ok(sheet(&layout, position, &opening, leaps.collect(), self.reached_refusal(), SCALE))
    }

    /// The recursion's steps, where a call `depth` levels below the first moves its tower as one
    /// block. A depth of 1 gives the three big steps. The sheet is always of the whole solution.
    ///
    /// Fails unless the recursion applies, past 100 disks, and where [`Scene::steps`] has no room.
    ///
    /// ```
    /// let solution = hanoi::Puzzle::tower(4)?.solve()?;
    /// let svg = hanoi::picture::Scene::new(&solution).big_steps(1)?;
    /// assert!(svg.contains("1. Move disks 1 to 3 from A to B"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn big_steps(&self, depth: usize) -> Result<String, PictureError> {
        let (layout, puzzle) = (self.layout()?, self.solution.puzzle());
        let lesson = Lesson::new(puzzle).map_err(PictureError::NoBigSteps)?;
        // A depth of d makes 2^(d + 1) - 1 steps.
        let most = (room(&layout) + 1).ilog2() as usize - 1;
        if depth.min(puzzle.disks().saturating_sub(1)) > most {
            return Err(PictureError::TooManySteps { most });
        }
        let events = lesson
            .trace(depth)
            .map(|(_, event)| event)
            .filter(|event| !matches!(event, Event::Call(_)));
        let signature = self.signature.clone().unwrap_or_default();
        let leap = |(event, number): (Event, usize)| match event {
            Event::Move(step) => self.leap(step, number),
            Event::Call(call) | Event::Folded(call) => {
                let pegs = [call.source, call.spare, call.target].map(|peg| self.names.of(peg));
                let written = signature.call(&call.disks.to_string(), pegs);
                Leap {
                    disks: 1..=call.disks,
                    from: call.source,
                    to: call.target,
                    caption: format!("{number}. Move {}", call.phrase(&self.names)),
                    remark: format!("{written}: {}", counted(call.moves(), "move")),
                }
            }
        };
        let leaps: Vec<_> = events.zip(1..).map(leap).collect();
        // Up to three steps are drawn larger, to fill a slide.
        let scale = if leaps.len() <= 3 { 0.65 } else { SCALE };
        Ok(sheet(&layout, puzzle.start().clone(), "Start", leaps, None, scale))
    }

    fn leap(&self, step: Move, number: impl std::fmt::Display) -> Leap {
        let caption = format!("{number}. Move {}", self.names.phrase(step));
        Leap {
            disks: step.disk..=step.disk,
            from: step.from,
            to: step.to,
            caption,
            remark: String::new(),
        }
    }
}

/// The most steps that a sheet of these boards holds.
fn room(layout: &Layout) -> usize {
    let (width, height) = layout.size();
    MOST_MOVES.min((MOST_AREA / (width * height * SCALE * SCALE)) as usize - 1)
}

fn sheet(
    layout: &Layout,
    mut position: Position,
    opening: &str,
    leaps: Vec<Leap>,
    refusal: Option<&Refusal>,
    scale: f64,
) -> String {
    let has_remarks = refusal.is_some() || leaps.iter().any(|leap| !leap.remark.is_empty());
    let (width, height) = layout.size();
    let height = height + HEADROOM - if has_remarks { -20.0 } else { 30.0 };
    let (count, cell) =
        (leaps.len() + 1 + refusal.iter().count(), (scale * width + GAP, scale * height + GAP));
    let columns = ((count as f64 * cell.1 / cell.0).sqrt().ceil() as usize)
        .next_power_of_two()
        .min(8)
        .min(count);
    let paint = format!("fill=\"none\" stroke=\"{FAINT}\" stroke-width=\"2.5\"");
    let frame = svg::rounded("frame", (width / 2.0, height / 2.0), (width, height), 20.0, &paint);
    let mut body = String::new();
    for index in 0..count {
        let leap = leaps.get(index.wrapping_sub(1));
        let remark = |colour, text| {
            svg::text("remark", (width / 2.0, height - 38.0), 32.0, width - 40.0, colour, text)
        };
        let (caption, ink, arrow, remark) = match (leap, refusal.filter(|_| index > 0)) {
            (Some(leap), _) => {
                leap.disks.clone().for_each(|disk| position.place(disk, leap.to));
                (
                    leap.caption.clone(),
                    INK,
                    layout.arrow(leap.from, leap.to, ACCENT),
                    remark(MUTED, &leap.remark),
                )
            }
            (_, Some(refusal)) => (
                format!("{}. Illegal move", refusal.number),
                ALARM,
                layout.refusal(refusal),
                remark(ALARM, &refusal.rule),
            ),
            _ => (opening.into(), INK, String::new(), String::new()),
        };
        body += &format!(
            "<g class=\"step\" transform=\"translate({:.1} {:.1}) scale({scale})\">\n{frame}{}{remark}\
             <g transform=\"translate(0 {HEADROOM})\">\n{}{}{arrow}</g>\n</g>\n",
            GAP + cell.0 * (index % columns) as f64,
            GAP + cell.1 * (index / columns) as f64,
            svg::text("caption", (width / 2.0, 42.0), 40.0, width - 40.0, ink, &caption),
            layout.stand(36.0),
            layout.disks(&position, |disk| leap.is_some_and(|leap| leap.disks.contains(&disk))),
        );
    }
    let size = (GAP + cell.0 * columns as f64, GAP + cell.1 * count.div_ceil(columns) as f64);
    svg::document(size, "The solution, step by step", &body)
}
