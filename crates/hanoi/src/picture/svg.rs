//! The elements and colours that pictures share. Classes let a page restyle them.

pub(crate) const INK: &str = "#1f2937";
pub(crate) const FAINT: &str = "#c3c8d1";
pub(crate) const MUTED: &str = "#5b6472";
pub(super) const ACCENT: &str = "#1d4ed8";
/// For what is wrong.
pub(super) const ALARM: &str = "#c81e1e";

pub(crate) type Point = (f64, f64);

/// From light to dark, so that size shows in greyscale too.
const RAMP: [[f64; 3]; 5] = [
    [253.0, 224.0, 113.0],
    [250.0, 160.0, 92.0],
    [226.0, 98.0, 108.0],
    [140.0, 68.0, 150.0],
    [48.0, 62.0, 140.0],
];

/// The red, green and blue of a disk among `disks`, and of a number on it.
pub fn disk_colours(disk: usize, disks: usize) -> [[u8; 3]; 2] {
    let place = (disk.saturating_sub(1) as f64 / (disks.max(2) - 1) as f64).min(1.0) * 4.0;
    let (low, part) = ((place as usize).min(3), place - (place as usize).min(3) as f64);
    let fill = std::array::from_fn(|channel| {
        (RAMP[low][channel] * (1.0 - part) + RAMP[low + 1][channel] * part) as u8
    });
    [fill, if place < 2.42 { [0; 3] } else { [255; 3] }]
}

pub(super) fn hex([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

pub(super) fn escaped(text: &str) -> String {
    // XML has no way to write these two.
    html_escape::encode_double_quoted_attribute(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

pub(crate) fn document((width, height): Point, title: &str, body: &str) -> String {
    let (width, height) = (width.ceil(), height.ceil());
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         role=\"img\" font-family=\"'DejaVu Sans', Verdana, sans-serif\" text-anchor=\"middle\">\n\
         <title>{}</title>\n<rect class=\"paper\" width=\"{width}\" height=\"{height}\" fill=\"#ffffff\"/>\n{body}</svg>\n",
        escaped(title)
    )
}

/// Text centred on a point, made smaller if it would be wider than `room`.
pub(crate) fn text(
    class: &str,
    (x, y): Point,
    size: f64,
    room: f64,
    fill: &str,
    text: &str,
) -> String {
    let size = size.min(room / (0.62 * text.chars().count().max(1) as f64));
    format!(
        "<text class=\"{class}\" x=\"{x:.1}\" y=\"{:.1}\" font-size=\"{size:.1}\" fill=\"{fill}\">{}</text>\n",
        y + 0.36 * size,
        escaped(text)
    )
}

/// A rounded rectangle centred on a point.
pub(super) fn rounded(
    class: &str,
    (x, y): Point,
    (width, height): Point,
    radius: f64,
    paint: &str,
) -> String {
    let (x, y) = (x - width / 2.0, y - height / 2.0);
    format!(
        "<rect class=\"{class}\" x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" rx=\"{radius:.1}\" {paint}/>\n"
    )
}

/// Lines, each through its points.
pub(crate) fn lines(
    class: &str,
    lines: impl IntoIterator<Item = Vec<Point>>,
    stroke: &str,
    width: f64,
    extra: &str,
) -> String {
    let line = |points: Vec<Point>| {
        format!(
            "M{}",
            points.iter().map(|(x, y)| format!("{x:.1} {y:.1}")).collect::<Vec<_>>().join("L")
        )
    };
    format!(
        "<path class=\"{class}\" d=\"{}\" fill=\"none\" stroke=\"{stroke}\" stroke-width=\"{width:.1}\" stroke-linecap=\"round\" stroke-linejoin=\"round\" {extra}/>\n",
        lines.into_iter().map(line).collect::<String>()
    )
}
