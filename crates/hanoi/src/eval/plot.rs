//! Two charts against the disks: the solve rate, and how far answers get before their first illegal
//! move. Lines differ in marker and dash as well as in colour, so that they survive print in grey.

use std::collections::{BTreeMap, BTreeSet};

use super::counts::Counts;
use crate::picture::svg::{self, FAINT, INK, MUTED, Point};
use crate::words::{clipped, counted};

/// Okabe and Ito's colours for colour-blind readers, without their yellow.
const COLOURS: [&str; 7] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];
/// The corners of a square, a triangle, a diamond and a triangle on its tip. A circle comes first.
const MARKERS: [&[Point]; 4] = [
    &[(-3.6, -3.6), (3.6, -3.6), (3.6, 3.6), (-3.6, 3.6)],
    &[(0.0, -5.2), (4.8, 3.6), (-4.8, 3.6)],
    &[(0.0, -5.2), (5.2, 0.0), (0.0, 5.2), (-5.2, 0.0)],
    &[(0.0, 5.2), (4.8, -3.6), (-4.8, -3.6)],
];
const DASHES: [&str; 3] = ["none", "7 4", "2 4"];
/// The most lines on a chart: one for each pair of colour and marker.
pub(super) const MOST_LINES: usize = COLOURS.len() * (MARKERS.len() + 1);

const LEFT: f64 = 76.0;
const TOP: f64 = 20.0;
const WIDTH: f64 = 480.0;
const HEIGHT: f64 = 240.0;
/// From the top of one panel to the top of the next.
const PITCH: f64 = HEIGHT + 100.0;
const LETTERS: f64 = 14.0;
const LEGEND_ROW: f64 = 22.0;
const LEGEND_NAME: usize = 120;

/// A name, and its counts for each number of disks.
type Line = (String, BTreeMap<usize, Counts>);

/// One of the two charts.
struct Panel<'a> {
    top: f64,
    title: &'a str,
    /// Each tick's label, from the bottom up. They are evenly spaced.
    ticks: Vec<String>,
    /// How far up a point and the ends of its bar are, from 0 to 1.
    heights: &'a dyn Fn(&Counts) -> Option<[f64; 3]>,
    method: [String; 2],
}

/// Where each number of disks stands.
struct Axis {
    disks: BTreeSet<usize>,
    /// The number of disks at the left edge, and the pixels per disk.
    first: f64,
    unit: f64,
}

impl Axis {
    fn new(disks: BTreeSet<usize>) -> Self {
        let [fewest, most] = [disks.first(), disks.last()].map(|end| *end.unwrap_or(&0) as f64);
        let margin = ((most - fewest) / 25.0).max(0.4);
        Self { disks, first: fewest - margin, unit: WIDTH / (most - fewest + 2.0 * margin) }
    }

    fn x(&self, disks: usize) -> f64 {
        LEFT + (disks as f64 - self.first) * self.unit
    }
}

/// The charts as SVG, with a legend unless `title` is empty. `left_out` counts failed or missing answers.
pub(super) fn draw(title: &str, lines: &[Line], left_out: u64) -> String {
    let points = || lines.iter().flat_map(|(_, points)| points);
    let axis = Axis::new(points().map(|(&disks, _)| disks).collect());
    let graded = || points().map(|(_, counts)| counts.rate.all.graded);
    let answers = match (graded().min().unwrap_or(0), graded().max().unwrap_or(0)) {
        (least, most) if least == most => counted(most, "answer"),
        (least, most) => format!("{least} to {most} answers"),
    };
    let lack = if left_out > 0 {
        format!("; {left_out} failed or missing, and left out")
    } else {
        String::new()
    };
    let unit = match points().filter(|(_, counts)| counts.rate.is_of_one_puzzle()).count() {
        0 => "over the puzzles",
        all if all == points().count() => "over the answers to each point's one puzzle",
        _ => "over the puzzles, or the answers where there is one",
    };
    let rates = Panel {
        top: TOP,
        title: "Solve rate (%)",
        ticks: [0, 25, 50, 75, 100].map(|tick| tick.to_string()).into(),
        heights: &|counts| counts.rate.with_interval(),
        method: [
            format!("Bars: 95% Wilson intervals {unit}"),
            format!("{answers} for each point{lack}"),
        ],
    };

    let mut shortest = BTreeMap::<usize, Counts>::new();
    points().for_each(|(&disks, counts)| shortest.entry(disks).or_default().merge(counts));
    let shortest: Vec<_> = shortest
        .iter()
        .filter_map(|(&disks, counts)| Some((disks, counts.mean_shortest()?.max(1.0))))
        .collect();
    let furthest = points()
        .filter_map(|(_, counts)| Some(counts.illegal_quartiles()?[2]))
        .fold(10.0, f64::max);
    // The scale makes room for the shortest solutions, unless they would flatten the answers.
    let longest = shortest.iter().map(|&(_, moves)| moves).fold(furthest, f64::max);
    let powers = longest.min(100.0 * furthest).log10().ceil();
    let reach = Panel {
        top: TOP + PITCH,
        title: "First illegal move",
        ticks: (0..=powers as u32).map(|power| 10u64.pow(power).to_string()).collect(),
        heights: &|counts| Some(counts.illegal_quartiles()?.map(|place| place.log10() / powers)),
        method: [
            match points().any(|(_, counts)| counts.illegal_quartiles().is_some()) {
                true => "Medians and quartiles of the answers that have an illegal move".into(),
                false => "No answer has an illegal move".into(),
            },
            "Grey: the length of a shortest solution, on average".into(),
        ],
    };
    let heights = shortest
        .iter()
        .map(|&(disks, moves)| (disks, moves.log10() / powers))
        .filter(|&(_, height)| height <= 1.0);
    let reference = heights
        .map(|(disks, height)| (axis.x(disks), reach.y(height)))
        .flat_map(|point| [point; 2])
        .collect();

    let (legend, (right, bottom)) = legend(title, lines);
    let body = [&rates, &reach].map(|panel| panel.axes(&axis)).concat()
        + &svg::lines("shortest", [reference], FAINT, 4.0, "")
        + &[&rates, &reach].map(|panel| panel.curves(&axis, lines)).concat()
        + &legend;
    let size = (right, bottom.max(TOP + 2.0 * PITCH));
    svg::document(size, "Solve rate and first illegal move by the number of disks", &body)
}

impl Panel<'_> {
    fn y(&self, height: f64) -> f64 {
        // The ends stay clear of the frame, where many points lie.
        self.top + 8.0 + (1.0 - height) * (HEIGHT - 20.0)
    }

    fn curves(&self, axis: &Axis, lines: &[Line]) -> String {
        // Lines stand a little apart, so that no bar hides another.
        let apart = (0.4 * axis.unit / lines.len() as f64).min(6.0);
        let curve = |(index, (_, points)): (usize, &Line)| {
            let shift = apart * (index as f64 - (lines.len() - 1) as f64 / 2.0);
            let points = points.iter().filter_map(|(&disks, counts)| {
                Some((self.heights)(counts)?.map(|height| (axis.x(disks) + shift, self.y(height))))
            });
            let bars = points.clone().flat_map(|[low, _, high]| {
                let cap = |(x, y): Point| vec![(x - 2.5, y), (x + 2.5, y)];
                [vec![low, high], cap(low), cap(high)]
            });
            let points: Vec<_> = points.map(|[_, point, _]| point).collect();
            let colour = COLOURS[index % COLOURS.len()];
            (!points.is_empty()).then(|| {
                svg::lines("interval", bars, colour, 1.0, "opacity=\"0.7\"")
                    + &line(index, &points, &points)
            })
        };
        lines.iter().enumerate().filter_map(curve).collect()
    }

    fn axes(&self, axis: &Axis) -> String {
        let (bottom, centre) = (self.top + HEIGHT, LEFT + WIDTH / 2.0);
        let label = |at, text: &str| svg::text("label", at, LETTERS, WIDTH, INK, text);
        let ys =
            (0..self.ticks.len()).map(|tick| self.y(tick as f64 / (self.ticks.len() - 1) as f64));
        let grid = ys.clone().map(|y| vec![(LEFT, y), (LEFT + WIDTH, y)]);
        let mut body = svg::lines("grid", grid, "#e5e7eb", 1.0, "") + "<g text-anchor=\"end\">\n";
        let mut strokes = vec![vec![(LEFT, self.top), (LEFT, bottom), (LEFT + WIDTH, bottom)]];
        for (y, tick) in ys.zip(&self.ticks) {
            body += &svg::text("label", (LEFT - 9.0, y), LETTERS, 44.0, INK, tick);
            strokes.push(vec![(LEFT - 5.0, y), (LEFT, y)]);
        }
        body += "</g>\n";
        let mut free_from = 0.0;
        for &disks in &axis.disks {
            let (x, reach) = (axis.x(disks), 3.0 + 4.5 * disks.to_string().len() as f64);
            strokes.push(vec![(x, bottom), (x, bottom + 5.0)]);
            if x - reach >= free_from {
                body += &label((x, bottom + 17.0), &disks.to_string());
                free_from = x + reach;
            }
        }
        for (text, below) in self.method.iter().zip([60.0, 75.0]) {
            body += &svg::text("method", (centre, bottom + below), 11.0, WIDTH, MUTED, text);
        }
        let upright = label((-(self.top + HEIGHT / 2.0), 13.0), self.title);
        body + &svg::lines("axes", strokes, INK, 1.0, "")
            + &label((centre, bottom + 39.0), "Disks")
            + &format!("<g transform=\"rotate(-90)\">{upright}</g>\n")
    }
}

/// A line through `points` in the style of series `index`, with a marker at each of `marked`.
fn line(index: usize, points: &[Point], marked: &[Point]) -> String {
    let colour = COLOURS[index % COLOURS.len()];
    let marker = |&(x, y): &Point| match (index % (MARKERS.len() + 1)).checked_sub(1) {
        None => format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"4\" fill=\"{colour}\"/>\n"),
        Some(shape) => {
            let corners =
                MARKERS[shape].iter().map(|(dx, dy)| format!("{:.1},{:.1} ", x + dx, y + dy));
            format!("<polygon points=\"{}\" fill=\"{colour}\"/>\n", corners.collect::<String>())
        }
    };
    let dash = format!("stroke-dasharray=\"{}\"", DASHES[index % DASHES.len()]);
    svg::lines("rate", [points.to_vec()], colour, 1.8, &dash)
        + &marked.iter().map(marker).collect::<String>()
}

/// The legend's SVG, and its bottom right corner.
fn legend(title: &str, lines: &[Line]) -> (String, Point) {
    let left = LEFT + WIDTH + 20.0;
    if title.is_empty() {
        return (String::new(), (left, 0.0));
    }
    let (mut body, mut right) = (String::from("<g text-anchor=\"start\">\n"), left);
    let mut write = |(x, y), fill, name: &str| {
        let name = clipped(name, LEGEND_NAME);
        // Scripts such as Chinese are about twice as wide.
        let width = name.chars().map(|c| if c > '\u{2e7f}' { 13.5 } else { 8.4 }).sum::<f64>();
        right = right.max(x + width + 12.0);
        svg::text("legend", (x, y), 13.0, f64::MAX, fill, &name)
    };
    body += &write((left, TOP + 8.0), MUTED, title);
    let row = |index: usize| TOP + 8.0 + LEGEND_ROW * (index + 1) as f64;
    for (index, (name, _)) in lines.iter().enumerate() {
        let y = row(index);
        body += &line(index, &[(left, y), (left + 36.0, y)], &[(left + 18.0, y)]);
        body += &write((left + 44.0, y), INK, name);
    }
    (body + "</g>\n", (right, row(lines.len())))
}
