//! The solution in motion.

use super::board::Layout;
use super::svg::{self, MUTED, Point};
use super::{PictureError, Scene};
use crate::words::abridged;
use crate::{Move, Position};

const MOST_MOVES: usize = 511;
/// Seconds of rest at each end.
const PAUSE: f64 = 1.2;
/// Seconds more at an illegal move, to read why.
const READING: f64 = 3.0;

/// One picture of an animation.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Still {
    /// The picture.
    pub svg: String,
    /// How long it shows.
    pub milliseconds: u32,
}

/// A move with its caption, the position after it, and the corners of the disk's way.
struct Flight {
    step: Move,
    caption: String,
    after: Position,
    way: [Point; 4],
}

/// Longer solutions go faster.
fn seconds_per_move(moves: usize) -> f64 {
    (24.0 / moves as f64).clamp(0.12, 0.8)
}

impl Scene<'_> {
    fn flights(&self, layout: &Layout) -> Result<(Position, Vec<Flight>), PictureError> {
        let (start, moves) = self.slice(MOST_MOVES)?;
        let mut position = start.clone();
        let flight = |(step, number): (Move, usize)| {
            let from = layout.place(&position, step.disk);
            position.apply(step);
            let to = layout.place(&position, step.disk);
            let (number, length) =
                (abridged(self.made() + number), abridged(self.solution.length()));
            let caption = format!("Move {number} of {length}: {}", self.names.phrase(step));
            Flight {
                step,
                caption,
                after: position.clone(),
                way: [from, (from.0, layout.sky()), (to.0, layout.sky()), to],
            }
        };
        Ok((start, moves.into_iter().zip(1..).map(flight).collect()))
    }

    /// An SVG that plays the moves in a loop. Fails past 100 disks or 511 moves.
    pub fn animation(&self) -> Result<String, PictureError> {
        let layout = self.layout()?;
        let (start, flights) = self.flights(&layout)?;
        let pace = seconds_per_move(flights.len());
        let refusal = self.reached_refusal();
        let total = 2.0 * PAUSE + pace * flights.len() as f64 + refusal.map_or(0.0, |_| READING);
        let time = |moves: f64| format!("{:.5}", (PAUSE + pace * moves) / total);
        let looping = format!("dur=\"{total:.2}s\" repeatCount=\"indefinite\"");
        let mut body = layout.stand(26.0);
        for disk in (1..=start.disks()).rev() {
            let mut keys = vec![("0".into(), layout.place(&start, disk))];
            for (index, flight) in
                flights.iter().enumerate().filter(|(_, flight)| flight.step.disk == disk)
            {
                keys.extend(
                    [0.0, 0.25, 0.6, 0.85]
                        .map(|part| time(index as f64 + part))
                        .into_iter()
                        .zip(flight.way),
                );
            }
            keys.push(("1".into(), keys[keys.len() - 1].1));
            let (times, places): (Vec<String>, Vec<_>) =
                keys.into_iter().map(|(time, (x, y))| (time, format!("{x:.1} {y:.1}"))).unzip();
            let (times, places) = (times.join(";"), places.join(";"));
            let motion = format!(
                "<animateTransform attributeName=\"transform\" type=\"translate\" keyTimes=\"{times}\" values=\"{places}\" {looping}/>\n"
            );
            body += &layout.disk(disk, layout.place(&start, disk), false, &motion);
        }
        let opening = self.caption(&self.made());
        let captions = [&opening].into_iter().chain(flights.iter().map(|flight| &flight.caption));
        let captions: Vec<_> = captions
            .map(|caption| layout.caption(caption, MUTED))
            .chain(refusal.map(|refusal| layout.captioned_refusal(refusal)))
            .collect();
        for (index, caption) in captions.iter().enumerate() {
            let begin = if index == 0 { "0".into() } else { time(index as f64 - 1.0) };
            let end = if index + 1 == captions.len() { "1".into() } else { time(index as f64) };
            body += &format!(
                "<g opacity=\"{}\">{caption}<animate attributeName=\"opacity\" calcMode=\"discrete\" keyTimes=\"0;{begin};{end}\" values=\"0;1;0\" {looping}/></g>\n",
                u8::from(index == 0),
            );
        }
        Ok(svg::document(layout.size(), "The solution, move by move", &body))
    }

    /// The same as still pictures, for a GIF or a film. Fails past 100 disks or 511 moves.
    pub fn frames(&self) -> Result<impl Iterator<Item = Still>, PictureError> {
        let layout = self.layout()?;
        let (start, flights) = self.flights(&layout)?;
        let (count, pace) = (flights.len(), seconds_per_move(flights.len()));
        let frames = (pace / 0.05).min(500.0 / count as f64).max(1.0) as usize;
        let milliseconds = |seconds: f64| (seconds * 100.0).round() as u32 * 10;
        let opening = Still {
            svg: layout.picture(&start, None, &self.caption(&self.made())),
            milliseconds: milliseconds(PAUSE),
        };
        let last = flights.last().map_or(&start, |flight| &flight.after);
        let refused = self.reached_refusal().map(|refusal| Still {
            svg: layout.refused(last, refusal),
            milliseconds: milliseconds(PAUSE + READING),
        });
        let rest = if refused.is_some() { pace } else { 2.0 * PAUSE };
        let frame = move |index: usize| {
            let (flight, part) =
                (&flights[index / frames], (index % frames + 1) as f64 / frames as f64);
            let flying = (flight.step.disk, along(flight.way, part * part * (3.0 - 2.0 * part)));
            let seconds = if index + 1 == count * frames { rest } else { pace / frames as f64 };
            Still {
                svg: layout.picture(&flight.after, Some(flying), &flight.caption),
                milliseconds: milliseconds(seconds),
            }
        };
        Ok([opening].into_iter().chain((0..count * frames).map(frame)).chain(refused))
    }
}

/// The point at the fraction `part` of the length of `way`.
fn along(way: [Point; 4], part: f64) -> Point {
    let length = |leg: &[Point]| (leg[1].0 - leg[0].0).hypot(leg[1].1 - leg[0].1);
    let mut left = part * way.windows(2).map(length).sum::<f64>();
    for leg in way.windows(2) {
        if left < length(leg) {
            let part = left / length(leg);
            return (
                leg[0].0 + part * (leg[1].0 - leg[0].0),
                leg[0].1 + part * (leg[1].1 - leg[0].1),
            );
        }
        left -= length(leg);
    }
    way[3]
}
