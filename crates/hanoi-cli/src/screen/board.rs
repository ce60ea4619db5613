//! The board on a screen of any size.

use std::ops::{Range, RangeInclusive};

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

pub struct Board<'a> {
    pub position: &'a Position,
    pub pegs: usize,
    pub names: &'a Names,
    pub look: Look,
    /// The peg that is marked, and kept in view.
    pub cursor: Option<Peg>,
    /// Disks in the air, and the place among the pegs that they are over.
    pub flying: Option<(RangeInclusive<usize>, f64)>,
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

    fn disk(&self, disks: &RangeInclusive<usize>, column: usize) -> Line<'static> {
        let (disk, count) = (*disks.end(), self.position.disks());
        let label = if disks.start() == disks.end() {
            disk.to_string()
        } else {
            format!("{}-{disk}", disks.start())
        };
        let most = column.saturating_sub(2) / 2;
        let half = if most >= 2 * count {
            2 * disk
        } else if most >= count {
            disk
        } else {
            (disk * most).div_ceil(count)
        };
        let fill = (2 * half + 1).saturating_sub(label.len());
        let side = |cells| self.look.pick("█", "=").repeat(cells);
        let colour = Color::Indexed(COLOURS[(disk - 1) % COLOURS.len()]);
        let (sides, number) = match (self.look.has_colour, self.look.is_ascii) {
            (true, false) => {
                (Style::new().fg(colour), Style::new().fg(Color::Indexed(16)).bg(colour))
            }
            (true, true) => (Style::new().fg(colour), Style::new().bold()),
            (false, false) => (Style::new(), Style::new().reversed()),
            (false, true) => (Style::new(), Style::new()),
        };
        Line::from(vec![
            Span::styled(side(fill / 2), sides),
            Span::styled(label, number),
            Span::styled(side(fill - fill / 2), sides),
        ])
    }
}

impl Widget for &Board<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let (shown, width) = self.columns(area);
        let rows = usize::from(area.height.min(Board::height(self.position.disks())));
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
        // Rows count up from the names. The top one is for flying disks.
        let levels = rows.saturating_sub(3);
        for peg in shown.clone().filter_map(Peg::new) {
            let (place, name) = (peg.index() as f64, self.names.of(peg));
            let marked =
                if width >= name.len() + 2 { format!("[{name}]") } else { name.to_string() };
            put(
                place,
                0,
                if self.cursor == Some(peg) {
                    marked.bold().reversed().into()
                } else {
                    name.bold().into()
                },
            );
            put(place, 1, self.look.pick("▀", "-").repeat(width).dim().into());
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
            let lines = more
                .into_iter()
                .chain(stack[hidden..].iter().map(|&disk| self.disk(&(disk..=disk), width)));
            let pole = std::iter::repeat_with(|| self.look.pick("│", "|").dim().into());
            lines
                .chain(pole)
                .take(levels)
                .enumerate()
                .for_each(|(level, line)| put(place, level + 2, line));
        }
        if let Some((disks, place)) = self.flying.as_ref().filter(|_| rows > 2) {
            put(*place, rows - 1, self.disk(disks, width));
        }
    }
}
