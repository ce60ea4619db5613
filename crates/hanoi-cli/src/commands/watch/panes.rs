//! The code, the call stack, the output and the counter, as lines of text.

use hanoi::frontend::stepping::{Called, CodeLine, Cursor, OpenCall};
use hanoi::frontend::words::shortened;
use hanoi::lesson::{Language, Lesson};
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};

use super::player::Player;
use crate::screen::Look;

/// The most letters of a peg's name that are shown in the call stack.
const NAME_LETTERS: usize = 4;
/// The most that a call's row needs beside its signature: the mark, and what it is doing.
const DOING_WIDTH: usize = "> waits at step 1 ".len();
/// Lines of output are cut to this many columns, which is wider than a pane.
const OUTPUT_COLUMNS: usize = 200;

fn marked(is_marked: bool, text: String, look: Look) -> Line<'static> {
    match is_marked {
        true => Line::from(format!("{} {text}", look.pick("▸", ">"))).bold(),
        false => Line::from(format!("  {text}")),
    }
}

/// At most `rows` lines around the running one. A learner's have line numbers, the textbook's step numbers.
pub fn code(player: &Player, rows: usize, look: Look) -> Text<'static> {
    let (lines, is_own) = (player.cursor.code(player.language), player.cursor.output().is_some());
    let digits = lines.len().to_string().len();
    let running = lines.iter().position(|line| line.is_running).unwrap_or(0);
    let first = running.saturating_sub(rows / 2).min(lines.len().saturating_sub(rows));
    let line = |(CodeLine { text, step, is_running, note }, number): (CodeLine, usize)| {
        let label = match is_own {
            true => format!("{number:digits$}"),
            false => step.map_or(" ".into(), |step| step.to_string()),
        };
        let (code, is_fault) = (text.trim_start().to_owned(), player.faults.contains(&number));
        let mut line =
            marked(is_running, format!("{label} {}", &text[..text.len() - code.len()]), look);
        line.push_span(if is_fault { code.underlined() } else { code.into() });
        line.extend(is_fault.then(|| "   <- at fault".bold()));
        line.extend(
            note.filter(|_| !is_fault).map(|note| format!("   <- {note}").dim().not_bold()),
        );
        line
    };
    lines.into_iter().zip(1..).skip(first).take(rows).map(line).collect()
}

/// For a screen with no room for the rest.
pub fn running_line(cursor: &Cursor, language: Language, look: Look) -> Line<'static> {
    let running = cursor.code(language).into_iter().find(|line| line.is_running);
    running.map(|line| marked(true, line.text.trim().into(), look)).unwrap_or_default()
}

/// A call as text: a learner's with its parameters' names, the textbook's with the pegs' names cut short.
fn signature(cursor: &Cursor, called: &Called) -> String {
    if cursor.output().is_some() {
        return format!("{called:#}");
    }
    let mut called = called.clone();
    for peg in &mut called.arguments[1..] {
        peg.value = peg.value.chars().take(NAME_LETTERS).collect();
    }
    called.to_string()
}

/// The columns that the stack needs for the program's first call.
pub fn stack_width(cursor: &Cursor) -> u16 {
    let first = cursor.tree(1).map(|(call, _)| signature(cursor, &call.called));
    (Line::from(first.unwrap_or_default()).width() + DOING_WIDTH) as u16
}

/// The last lines that a learner's program has printed, under a heading.
pub fn output(output: &str, rows: u16) -> Text<'static> {
    let mut lines: Vec<_> = output
        .lines()
        .rev()
        .take(rows.saturating_sub(1).into())
        .map(|line| Line::from(shortened(line, OUTPUT_COLUMNS)))
        .collect();
    lines.push("Output".underlined().into());
    lines.into_iter().rev().collect()
}

/// The innermost calls that fit in `rows`, under a heading.
pub fn stack(cursor: &Cursor, rows: u16, look: Look) -> Text<'static> {
    let (calls, room) = (cursor.stack(), usize::from(rows.saturating_sub(1)));
    let hidden = if calls.len() > room { calls.len() + 1 - room } else { 0 };
    let row = |(depth, call): (usize, &OpenCall)| {
        let has_broken = call.is_broken
            && cursor.breach().is_some_and(|breach| *cursor.line() >= breach.place.into());
        let doing = if has_broken { "broke its promise" } else { &call.doing };
        marked(
            depth + 1 == calls.len(),
            format!("{} {doing}", signature(cursor, &call.called)),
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
