//! The board on a screen of any size.

use std::ops::{Range, RangeInclusive};

use hanoi::frontend::stepping::Roles;
use hanoi::notation::Names;
use hanoi::{Peg, Position};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::Look;

/// From the 256 colours that nearly every terminal has; black reads on each.
const COLOURS: [u8; 8] = [221, 215, 210, 176, 141, 75, 80, 114];
/// The colour of a disk that the running call does not move.
const GREY: u8 = 245;
/// The most rows for one disk.
const THICKEST: usize = 3;

pub struct Board<'a> {
    pub position: &'a Position,
    pub pegs: usize,
    pub names: &'a Names,
    pub look: Look,
    /// The peg that is marked, and kept in view.
    pub cursor: Option<Peg>,
    /// The disks in the air, and where they are as a peg's index, which is fractional between pegs.
    pub flying: Option<(RangeInclusive<usize>, f64)>,
    /// Written under the pegs' names.
    pub roles: Option<Roles>,
}

impl Board<'_> {
    /// The pegs that fit, and the width of each.
    fn columns(&self, area: Rect) -> (Range<usize>, usize) {
        let least = self.position.disks().to_string().len() + 1;
        let shown = self.pegs.min(usize::from(area.width) / least).max(1);
        let first =
            self.cursor.map_or(0, Peg::index).saturating_sub(shown / 2).min(self.pegs - shown);
        (first..first + shown, usize::from(area.width) / shown)
    }

    pub fn peg_at(&self, area: Rect, column: u16) -> Option<Peg> {
        let (shown, width) = self.columns(area);
        Peg::new(shown.clone().nth(usize::from(column.checked_sub(area.x)?).checked_div(width)?)?)
    }

    /// The rows that it would like: one to fly in, the pegs, the base and the names.
    pub fn height(disks: usize) -> u16 {
        disks.min(1000) as u16 + 4
    }

    /// How many of the available `rows` it uses, with thicker disks if there is room.
    pub fn grown_height(&self, rows: u16) -> u16 {
        let disks = self.position.disks().min(1000);
        (self.thickness(rows) * (disks + 2) + self.label_rows()) as u16
    }

    /// The base, the names and any roles.
    fn label_rows(&self) -> usize {
        2 + usize::from(self.roles.is_some())
    }

    fn thickness(&self, rows: u16) -> usize {
        let room = usize::from(rows).saturating_sub(self.label_rows());
        (room / (self.position.disks() + 2)).clamp(1, THICKEST)
    }

    /// A disk's width in cells. Each is wider than the last, as long as the column allows that.
    fn width(&self, disk: usize, column: usize, thickness: usize) -> usize {
        let (count, room) = (self.position.disks(), column.saturating_sub(2));
        match room / count {
            0 => 1 + 2 * (disk * (room / 2)).div_ceil(count),
            1 => (room + 1 - count).min(2) + disk,
            growth => 1 + 2 * disk * (growth / 2).min(thickness + 1),
        }
    }

    /// A disk's rows, from the bottom up.
    fn disk(
        &self,
        disks: &RangeInclusive<usize>,
        column: usize,
        thickness: usize,
    ) -> Vec<Line<'static>> {
        let disk = *disks.end();
        let label = if disks.start() == disks.end() {
            disk.to_string()
        } else {
            format!("{}-{disk}", disks.start())
        };
        let width = self.width(disk, column, thickness);
        let stands_out = self.roles.is_none_or(|roles| disk <= roles.disks);
        let cell = if stands_out { self.look.pick("█", "=") } else { self.look.pick("░", ".") };
        let colour =
            Color::Indexed(if stands_out { COLOURS[(disk - 1) % COLOURS.len()] } else { GREY });
        let is_solid = stands_out && !self.look.is_ascii;
        let (sides, number) = match (self.look.has_colour, is_solid) {
            (true, true) => {
                (Style::new().fg(colour), Style::new().fg(Color::Indexed(16)).bg(colour))
            }
            (true, false) => (Style::new().fg(colour), Style::new().bold()),
            (false, true) => (Style::new(), Style::new().reversed()),
            (false, false) => (Style::new(), Style::new()),
        };
        let row = |label: &str| {
            let fill = width.saturating_sub(label.len());
            Line::from(vec![
                Span::styled(cell.repeat(fill / 2), sides),
                Span::styled(label.to_owned(), number),
                Span::styled(cell.repeat(fill - fill / 2), sides),
            ])
        };
        (0..thickness).map(|at| row(if at == thickness / 2 { &label } else { "" })).collect()
    }
}

impl Widget for &Board<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let (shown, width) = self.columns(area);
        let (rows, thickness) = (
            usize::from(area.height.min(self.grown_height(area.height))),
            self.thickness(area.height),
        );
        let mut put = |place: f64, row: usize, line: Line| {
            let centre =
                (place - shown.start as f64) * width as f64 + (width.max(1) - 1) as f64 / 2.0;
            let x =
                (centre.floor() as usize).saturating_sub((line.width().min(width).max(1) - 1) / 2);
            if row < rows && centre >= 0.0 && x < usize::from(area.width) {
                let room = width.min(usize::from(area.width) - x);
                buffer.set_line(
                    area.x + x as u16,
                    area.bottom() - 1 - row as u16,
                    &line,
                    room as u16,
                );
            }
        };
        // Rows count up from the bottom. The top level is for flying disks.
        let floor = self.label_rows();
        let levels = (rows.saturating_sub(floor) / thickness).saturating_sub(1);
        for peg in shown.clone().filter_map(Peg::new) {
            let (place, name) = (peg.index() as f64, self.names.of(peg));
            let marked =
                if width >= name.len() + 2 { format!("[{name}]") } else { name.to_string() };
            put(
                place,
                floor - 2,
                if self.cursor == Some(peg) {
                    marked.bold().reversed().into()
                } else {
                    name.bold().into()
                },
            );
            put(place, floor - 1, self.look.pick("▀", "-").repeat(width).dim().into());
            if let Some(roles) = self.roles {
                put(place, 0, roles.of(peg).join(",").into());
            }
            let mut stack = self.position.stack(peg);
            stack.retain(|disk| {
                self.flying.as_ref().is_none_or(|(flying, _)| !flying.contains(disk))
            });
            let hidden = if stack.len() > levels {
                stack.len() - levels + usize::from(levels > 1)
            } else {
                0
            };
            let more = (hidden > 0 && levels > 1).then(|| format!("+{hidden}").dim().into());
            let lines = more.into_iter().chain(
                stack[hidden..]
                    .iter()
                    .flat_map(|&disk| self.disk(&(disk..=disk), width, thickness)),
            );
            let pole = std::iter::repeat_with(|| self.look.pick("│", "|").dim().into());
            lines
                .chain(pole)
                .take(levels * thickness)
                .enumerate()
                .for_each(|(level, line)| put(place, level + floor, line));
        }
        if let Some((disks, place)) = self.flying.as_ref().filter(|_| rows > floor) {
            let lines = self.disk(disks, width, thickness).into_iter();
            lines.zip(rows - thickness..).for_each(|(line, row)| put(*place, row, line));
        }
    }
}
