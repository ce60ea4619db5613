//! The screen of `watch`, as a function of its state.

use hanoi::lesson::{CODE, Lesson};
use ratatui::Frame;
use ratatui::layout::{Constraint, Flex, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};
use ratatui::widgets::{Paragraph, Wrap};

use super::player::Player;
use crate::screen::board::Board;
use crate::screen::{Look, brief, key_line, text_rows};

const PANE_WIDTH: u16 = 40;
/// As much of each name as leaves the call stack room.
const NAME_LETTERS: usize = 4;
/// On a smaller screen the board has it all.
const PANES_FROM: (u16, u16) = (72, 19);

pub fn draw(frame: &mut Frame, player: &Player, look: Look) {
    let (area, puzzle) = (frame.area(), player.solution.puzzle());
    let spare = |rows| text_rows(area, rows);
    let counter_rows = if player.lesson.is_some() { 1 } else { 0 };
    let [top, middle, counter, words, keys] = Layout::vertical([
        Constraint::Length(1),
        Constraint::Fill(1),
        spare(counter_rows),
        spare(2),
        spare(1),
    ])
    .areas(area);

    let place = format!("Move {} of {}", brief(&player.made), brief(player.solution.length()));
    let pace = if player.is_playing {
        format!("{}/s", player.speed)
    } else {
        format!("paused, {}/s", player.speed)
    };
    if place.len() + pace.len() + 2 <= area.width.into() {
        frame.render_widget(Line::from(pace).right_aligned(), top);
    }
    frame.render_widget(Line::from(place).bold(), top);

    let lesson =
        player.lesson.filter(|_| area.width >= PANES_FROM.0 && area.height >= PANES_FROM.1);
    let [left, right] = Layout::horizontal([
        Constraint::Fill(1),
        Constraint::Length(lesson.map_or(0, |_| PANE_WIDTH)),
    ])
    .spacing(u16::from(lesson.is_some()))
    .areas(middle);
    let [left] = Layout::vertical([Constraint::Max(Board::height(puzzle.disks()))])
        .flex(Flex::Center)
        .areas(left);
    let flying = player.flight.as_ref().map(|flight| {
        let (from, to) = (flight.from.index() as f64, flight.to.index() as f64);
        (flight.disks.clone(), from + (to - from) * (1.4 * flight.progress - 0.2).clamp(0.0, 1.0))
    });
    frame.render_widget(
        &Board {
            position: &player.position,
            pegs: puzzle.pegs(),
            names: &player.names,
            look,
            cursor: None,
            flying,
        },
        left,
    );
    lesson.into_iter().for_each(|lesson| draw_panes(frame, right, player, lesson, look));
    player
        .lesson
        .into_iter()
        .for_each(|lesson| frame.render_widget(counter_line(player, lesson, area.width), counter));

    let line = match (&player.typed, &player.notice, player.last) {
        (Some(typed), ..) => {
            format!("Jump to move (such as 100, 1e18 or 2^63), then Enter: {typed}_").into()
        }
        (_, Some(notice), _) => notice.clone().into(),
        _ if player.is_at_end() => player.ending.clone().bold(),
        (.., Some(step)) => format!("Moved {}.", player.names.phrase(step)).into(),
        _ => "The start.".into(),
    };
    frame.render_widget(Paragraph::new(line).wrap(Wrap { trim: true }), words);
    let play = ("space", if player.is_playing { "pause" } else { "play" });
    let over = player.lesson.map(|_| ("o", "step over"));
    let all: Vec<_> = [play, (look.pick("← →", "left/right"), "step")]
        .into_iter()
        .chain(over)
        .chain([("+ -", "speed"), ("g", "jump"), ("q", "quit")])
        .collect();
    frame.render_widget(key_line(&all, area.width), keys);
}

fn draw_panes(frame: &mut Frame, area: Rect, player: &Player, lesson: Lesson, look: Look) {
    let [_, code, stack] = Layout::vertical([
        Constraint::Length(1),
        Constraint::Length(CODE.len() as u16 + 1),
        Constraint::Fill(1),
    ])
    .areas(area);
    let frames = lesson.stack(&player.made);
    let marked = |is_marked: bool, text: String| match is_marked {
        true => Line::from(format!("{} {text}", look.pick("▸", ">"))).bold(),
        false => Line::from(format!("  {text}")),
    };
    let current = frames.last().map(|frame| frame.line);
    frame.render_widget(
        CODE.iter()
            .enumerate()
            .map(|(index, line)| marked(Some(index) == current, line.to_string()))
            .collect::<Text>(),
        code,
    );

    let room = usize::from(stack.height.saturating_sub(1));
    let hidden = if frames.len() > room { frames.len() + 1 - room } else { 0 };
    let calls = frames.iter().enumerate().skip(hidden).map(|(depth, open)| {
        let call = open.call;
        let [source, spare, target] = [call.source, call.spare, call.target]
            .map(|peg| player.names.of(peg).chars().take(NAME_LETTERS).collect::<String>());
        let doing = open.doing();
        marked(
            depth + 1 == frames.len(),
            format!("hanoi({}, {source}, {spare}, {target}) {doing}", call.disks),
        )
    });
    let more = (hidden > 0).then(|| Line::from(format!("  {hidden} outer calls")).dim());
    frame.render_widget(
        [Line::from("Call stack").underlined()]
            .into_iter()
            .chain(more)
            .chain(calls)
            .collect::<Text>(),
        stack,
    );
}

/// The counter's last digits, with that of the disk that moved marked.
fn counter_line(player: &Player, lesson: Lesson, width: u16) -> Line<'static> {
    let (digits, room) = (lesson.counter(&player.made), usize::from(width).saturating_sub(11));
    let (cut, digits) = if digits.len() > room {
        ("...", &digits[digits.len() - room..])
    } else {
        ("", &digits[..])
    };
    let (high, low) = digits.split_at(digits.rfind('1').unwrap_or(digits.len()));
    let (one, zeros) = low.split_at(low.len().min(1));
    Line::from(vec![
        format!("Counter {cut}{high}").into(),
        one.to_owned().bold().reversed(),
        zeros.to_owned().into(),
    ])
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use hanoi::Puzzle;
    use ratatui::crossterm::event::KeyCode;

    use super::*;
    use crate::screen::lines_of;

    fn screen(disks: usize, keys: &str, width: u16, height: u16) -> Vec<String> {
        let puzzle = Puzzle::tower(disks).unwrap();
        let mut player = Player::new(
            puzzle.solve().unwrap(),
            Lesson::new(&puzzle).ok(),
            Default::default(),
            "Done.".into(),
        );
        keys.chars().for_each(|key| player.press(KeyCode::Char(key)));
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
            "",
            "                                  hanoi(n, source, spare, target):",
            "                                    if n = 1:",
            "                                >     move disk 1, source to target",
            "                                    else:",
            "    |         |         |             hanoi(n-1, source, target, spare)",
            "    |         |         |             move disk n, source to target",
            "    |        =1=        |             hanoi(n-1, spare, source, target)",
            " ===3===    ==2==       |",
            "------------------------------  Call stack",
            "    A         B         C         hanoi(3, A, B, C) first call",
            "                                  hanoi(2, A, C, B) second call",
            "                                > hanoi(1, C, A, B) base case",
            "",
            "Counter 011",
            "Moved disk 1 from C to B.",
            "",
            "space play  left/right step  o step over  + - speed  g jump  q quit",
        ];
        assert_eq!(screen(3, "oob", 72, 19), expected);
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
        for (disks, width, height) in [(0, 80, 24), (200, 80, 24), (3, 1, 1), (3, 5, 30), (3, 0, 0)]
        {
            assert!(
                screen(disks, "on", width, height).first().is_none_or(|top| top.starts_with('M'))
            );
        }
    }
}
