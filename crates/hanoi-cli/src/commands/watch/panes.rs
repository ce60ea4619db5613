//! The code, the call stack and the counter, as lines of text.

use hanoi::course::{CodeLine, Cursor, OpenCall};
use hanoi::lesson::{Language, Lesson};
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};

use crate::screen::Look;

/// As much of each name as leaves the call stack room.
const NAME_LETTERS: usize = 4;
/// The most that a call's row needs beside its signature: the mark, and what it is doing.
const DOING_WIDTH: usize = "> waits at step 1 ".len();

fn marked(is_marked: bool, text: String, look: Look) -> Line<'static> {
    match is_marked {
        true => Line::from(format!("{} {text}", look.pick("▸", ">"))).bold(),
        false => Line::from(format!("  {text}")),
    }
}

pub fn code(cursor: &Cursor, language: Language, look: Look) -> Text<'static> {
    let line = |CodeLine { text, step, is_running, note }| {
        let number = step.map_or(" ".into(), |step| step.to_string());
        let mut line = marked(is_running, format!("{number} {text}"), look);
        line.extend(note.map(|note| format!("   <- {note}").dim().not_bold()));
        line
    };
    cursor.code(language).into_iter().map(line).collect()
}

/// For a screen with no room for the rest.
pub fn running_line(cursor: &Cursor, language: Language, look: Look) -> Line<'static> {
    let running = cursor.code(language).into_iter().find(|line| line.is_running);
    running.map(|line| marked(true, line.text.trim().into(), look)).unwrap_or_default()
}

fn signature(cursor: &Cursor, call: &OpenCall) -> String {
    let [source, spare, target] =
        call.pegs.map(|peg| cursor.names().of(peg).chars().take(NAME_LETTERS).collect::<String>());
    format!("hanoi({}, {source}, {spare}, {target})", call.disks)
}

/// The columns that the stack needs at any time.
pub fn stack_width(cursor: &Cursor, lesson: Lesson) -> u16 {
    let root = lesson.root();
    let call = OpenCall {
        disks: root.disks as i32,
        pegs: [root.source, root.spare, root.target],
        doing: String::new(),
    };
    (Line::from(signature(cursor, &call)).width() + DOING_WIDTH) as u16
}

/// The innermost calls that fit so many rows, under a heading.
pub fn stack(cursor: &Cursor, rows: u16, look: Look) -> Text<'static> {
    let (calls, room) = (cursor.stack(), usize::from(rows.saturating_sub(1)));
    let hidden = if calls.len() > room { calls.len() + 1 - room } else { 0 };
    let row = |(depth, call): (usize, &OpenCall)| {
        marked(
            depth + 1 == calls.len(),
            format!("{} {}", signature(cursor, call), call.doing),
            look,
        )
    };
    let more = (hidden > 0).then(|| Line::from(format!("  {hidden} outer calls")).dim());
    let heading = Line::from("Call stack".underlined());
    [heading]
        .into_iter()
        .chain(more)
        .chain(calls.iter().enumerate().skip(hidden).map(row))
        .collect()
}

/// The counter's last digits, with that of the disk that moved marked.
pub fn counter(cursor: &Cursor, lesson: Lesson, width: u16) -> Line<'static> {
    let (digits, room) = (lesson.counter(cursor.made()), usize::from(width).saturating_sub(11));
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
