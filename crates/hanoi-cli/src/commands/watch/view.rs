//! The screen of `watch`, as a function of its state.

use hanoi::frontend::stepping::Stride;
use ratatui::Frame;
use ratatui::layout::{Constraint, Flex, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Wrap};

use super::panes;
use super::player::Player;
use crate::screen::board::Board;
use crate::screen::{Look, brief, key_line, text_rows};

/// The least columns and rows for showing panes beside the board.
const PANES_FROM: (u16, u16) = (72, 22);
/// The columns of the longest line of code in any language, with its mark.
const CODE_WIDTH: u16 = 78;
/// The rows that a board needs beside its disks: one to fly in, the base, and the pegs' names and roles.
const BOARD_ROWS: u16 = 4;

pub fn draw(frame: &mut Frame, player: &Player, look: Look) {
    let (area, cursor) = (frame.area(), &player.cursor);
    let (lesson, is_by_line) = (cursor.lesson(), cursor.stride() == Stride::Line);
    let has_panes = area.width >= PANES_FROM.0 && area.height >= PANES_FROM.1;
    let spare = |rows| text_rows(area, rows);
    let [top, middle, counter, words, verdict, keys] = Layout::vertical([
        Constraint::Length(1),
        Constraint::Fill(1),
        spare(u16::from(if is_by_line { !has_panes } else { lesson.is_some() })),
        spare(if is_by_line && !has_panes { 3 } else { 2 }),
        spare(if player.verdict.is_some() { 2 } else { 0 }),
        spare(1),
    ])
    .areas(area);
    draw_heading(frame, top, player);

    let mut stage = middle;
    if let Some(output) = cursor.output().filter(|_| has_panes) {
        stage = draw_own_panes(frame, middle, player, output, look);
    } else if let Some(lesson) = lesson.filter(|_| has_panes) {
        let code = panes::code(player, usize::MAX, look);
        let stack_width = panes::stack_width(cursor);
        let beside = |area| {
            Layout::horizontal([Constraint::Fill(1), Constraint::Length(stack_width)])
                .spacing(1)
                .areas(area)
        };
        let is_wide = area.width > CODE_WIDTH + stack_width;
        // When the stack is beside the code, it may need more rows than the code has.
        let stack_rows =
            if is_wide { (lesson.root().disks + 2).min(usize::from(middle.height / 3)) } else { 0 };
        let rows = code.height().max(stack_rows) as u16;
        let [upper, lower] = Layout::vertical([Constraint::Fill(1), Constraint::Length(rows)])
            .spacing(1)
            .areas(middle);
        let [left, stack] = beside(if is_wide { lower } else { upper });
        frame.render_widget(code, if is_wide { left } else { lower });
        frame.render_widget(panes::stack(cursor, stack.height, look), stack);
        stage = if is_wide { upper } else { left };
    }
    draw_board(frame, stage, player, look, has_panes);
    match lesson {
        _ if is_by_line => {
            frame.render_widget(panes::running_line(cursor, player.language, look), counter)
        }
        Some(lesson) => frame.render_widget(panes::counter(cursor, lesson, area.width), counter),
        None => {}
    }

    let line: Line = match (&player.typed, &player.notice) {
        (Some(typed), _) => {
            format!("Jump to move (such as 100, 1e18 or 2^63), then Enter: {typed}_").into()
        }
        (_, Some(notice)) => notice.clone().into(),
        _ if cursor.is_at_end() => cursor.sentence().bold().into(),
        _ => cursor.sentence().into(),
    };
    frame.render_widget(Paragraph::new(line).wrap(Wrap { trim: true }), words);
    let judged = Paragraph::new(player.verdict.as_deref().unwrap_or_default());
    frame.render_widget(judged.wrap(Wrap { trim: true }), verdict);
    let play = ("space", if player.is_playing { "pause" } else { "play" });
    let stride = ("tab", if is_by_line { "by move" } else { "by line" });
    let all: Vec<_> = [play, (look.pick("← →", "<- ->"), "step")]
        .into_iter()
        .chain([stride, ("o", "step over")].into_iter().filter(|_| cursor.has_program()))
        .chain([("+ -", "speed"), ("g", "jump"), ("q", "quit")])
        .collect();
    frame.render_widget(key_line(&all, area.width), keys);
}

/// Lays out a learner's program, whose lines and calls are longer: the code goes above the stack unless the
/// screen is wide. Returns the area that is left for the board.
fn draw_own_panes(
    frame: &mut Frame,
    area: Rect,
    player: &Player,
    output: &str,
    look: Look,
) -> Rect {
    let (cursor, stack_width) = (&player.cursor, panes::stack_width(&player.cursor));
    let disks = cursor.position().disks() as u16;
    let upper = (disks + BOARD_ROWS).max(area.height / 3).min(area.height / 2);
    let [upper, lower] =
        Layout::vertical([Constraint::Length(upper), Constraint::Fill(1)]).areas(area);
    let [board, printed] = Layout::horizontal([Constraint::Fill(1); 2]).spacing(2).areas(upper);
    let layout = match area.width > CODE_WIDTH * 2 / 3 + stack_width {
        true => {
            Layout::horizontal([Constraint::Fill(1), Constraint::Length(stack_width)]).spacing(1)
        }
        false => Layout::vertical([
            Constraint::Fill(1),
            Constraint::Length((disks + 2).min(lower.height * 2 / 5)),
        ]),
    };
    let [code, stack] = layout.areas(lower);
    frame.render_widget(panes::output(output, printed.height), printed);
    frame.render_widget(panes::code(player, code.height.into(), look), code);
    frame.render_widget(panes::stack(cursor, stack.height, look), stack);
    board
}

fn draw_heading(frame: &mut Frame, area: Rect, player: &Player) {
    let cursor = &player.cursor;
    let place =
        format!("Move {} of {}", brief(cursor.move_number()), brief(cursor.last_move_number()));
    let stride = if cursor.stride() == Stride::Line { "by line, " } else { "" };
    let pace =
        format!("{stride}{}{}/s", if player.is_playing { "" } else { "paused, " }, player.speed);
    if place.len() + pace.len() + 2 <= area.width.into() {
        frame.render_widget(Line::from(pace).right_aligned(), area);
    }
    frame.render_widget(Line::from(place).bold(), area);
}

fn draw_board(frame: &mut Frame, area: Rect, player: &Player, look: Look, has_roles: bool) {
    let cursor = &player.cursor;
    let flying = player.flight.as_ref().map(|flight| {
        let (from, to) = (flight.from.index() as f64, flight.to.index() as f64);
        (flight.disks.clone(), from + (to - from) * (1.4 * flight.progress - 0.2).clamp(0.0, 1.0))
    });
    let board = Board {
        position: cursor.position(),
        pegs: cursor.moves().puzzle().pegs(),
        names: cursor.names(),
        look,
        cursor: None,
        flying,
        roles: cursor.roles().filter(|_| has_roles),
    };
    let [area] = Layout::vertical([Constraint::Max(board.grown_height(area.height))])
        .flex(Flex::Center)
        .areas(area);
    frame.render_widget(&board, area);
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use hanoi::Puzzle;
    use hanoi::frontend::stepping::Cursor;
    use hanoi::lesson::Language;
    use ratatui::crossterm::event::KeyCode;

    use super::*;
    use crate::screen::lines_of;

    fn screen(disks: usize, keys: &str, width: u16, height: u16) -> Vec<String> {
        let cursor =
            Cursor::new(Puzzle::tower(disks).unwrap().solve().unwrap(), Default::default());
        let mut player = Player::new(cursor, Language::Python);
        keys.chars().for_each(|key| {
            player.press(if key == '\t' { KeyCode::Tab } else { KeyCode::Char(key) })
        });
        player.pass(Duration::from_secs(1));
        assert_eq!(player.next_frame(), None);
        lines_of(width, height, |frame| {
            draw(frame, &player, Look { has_colour: false, is_ascii: true })
        })
    }

    #[test]
    fn the_panes_follow_a_step_over_and_back() {
        #[rustfmt::skip]
        let expected = [
            "Move 3 of 7                                                  paused, 1/s",
            "                                     Call stack",
            "                                       hanoi(3, A, B, C) waits at step 1",
            "     |           |           |         hanoi(2, A, C, B) waits at step 3",
            "     |           |           |       > hanoi(1, C, A, B) at step 2",
            "     |          =1=          |",
            "  ===3===      ==2==         |",
            "------------------------------------",
            "     A           B           C",
            "   spare       target      source",
            "",
            "    def hanoi(n: int, source: str, spare: str, target: str) -> None:",
            "        if n == 0:",
            "            return",
            "  1     hanoi(n - 1, source, target, spare)",
            r#"> 2     print("Move disk", n, "from", source, "to", target)"#,
            "  3     hanoi(n - 1, spare, source, target)   <- a call waits here",
            r#"    hanoi(3, "A", "B", "C")"#,
            "Counter 011",
            "Moved disk 1 from C to B.",
            "",
            "space play  <- -> step  tab by line  o step over  + - speed  q quit",
        ];
        assert_eq!(screen(3, "oob", 72, 22), expected);
    }

    #[test]
    fn the_board_grows_with_the_screen_and_its_disks_differ() {
        let widths = |disks, width, height| -> Vec<usize> {
            let rows = screen(disks, "", width, height).into_iter();
            let disk = |row: String| {
                row.split_whitespace().next().filter(|disk| disk.contains('=')).map(str::len)
            };
            rows.filter_map(disk).collect()
        };
        assert_eq!(widths(6, 80, 24), [3, 5, 7, 9, 11, 13]);
        assert!(widths(9, 80, 30).is_sorted_by(|above, below| above < below));
        assert_eq!(widths(2, 130, 40), [9, 9, 9, 17, 17, 17]);
    }

    #[test]
    fn the_panes_give_way_on_a_small_screen() {
        #[rustfmt::skip]
        let expected = [
            "Move 1 of 3  paused, 1/s",
            "",
            "   |       |       |",
            "   |       |       |",
            " ==2==    =1=      |",
            "------------------------",
            "   A       B       C",
            "Moved disk 1 from A to",
        ];
        assert_eq!(screen(2, "n", 24, 8), expected);
        assert!(screen(2, "\tnn", 60, 20).contains(&"> if n == 0:".into()));
        for (disks, width, height) in [(0, 80, 24), (200, 80, 24), (3, 1, 1), (3, 5, 30), (3, 0, 0)]
        {
            assert!(
                screen(disks, "on", width, height).first().is_none_or(|top| top.starts_with('M'))
            );
        }
    }
}
