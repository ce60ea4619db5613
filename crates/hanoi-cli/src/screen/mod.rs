//! What the full-screen commands share: the terminal, its events, and the board.

pub mod board;

use std::io::{self, IsTerminal};
use std::mem::ManuallyDrop;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use anyhow::{Context, Result};
use ratatui::crossterm::event::{
    self, DisableMouseCapture, EnableMouseCapture, KeyCode, KeyEventKind, KeyModifiers,
    MouseButton, MouseEventKind,
};
use ratatui::crossterm::{cursor, execute};
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::{DefaultTerminal, Frame};

use crate::output;

/// What the terminal can show.
#[derive(Clone, Copy)]
pub struct Look {
    pub has_colour: bool,
    pub is_ascii: bool,
}

impl Look {
    pub fn detect(is_ascii: bool) -> Self {
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
            .into_iter()
            .find_map(|name| std::env::var(name).ok().filter(|value| !value.is_empty()));
        let has_unicode = cfg!(windows)
            || locale.is_some_and(|locale| locale.to_lowercase().replace('-', "").contains("utf8"));
        Self { has_colour: output::wants_colour(), is_ascii: is_ascii || !has_unicode }
    }

    pub fn pick(self, unicode: &'static str, ascii: &'static str) -> &'static str {
        if self.is_ascii { ascii } else { unicode }
    }
}

pub enum Event<T> {
    Key(KeyCode),
    /// The left button went down, or up, in this column.
    Press(u16),
    Release(u16),
    /// The size changed, or the wait is over.
    Redraw,
    Quit,
    /// From another thread.
    Other(T),
}

/// Whether a full screen can be used. If stdin `is_for_data`, keys come from the terminal device.
pub fn is_available(is_for_data: bool) -> bool {
    let has_keys = || cfg!(windows) || std::fs::File::open("/dev/tty").is_ok();
    (io::stdin().is_terminal() || (is_for_data && has_keys()))
        && io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// The terminal in full-screen mode, which is restored on a drop and on a panic.
pub struct Screen<T> {
    /// Never dropped: its drop panics if the terminal has gone, before a game could be saved.
    terminal: ManuallyDrop<DefaultTerminal>,
    sender: Sender<Event<T>>,
    events: Receiver<Event<T>>,
}

impl<T: Send + 'static> Screen<T> {
    pub fn open() -> Result<Self> {
        let (sender, events) = mpsc::channel();
        #[cfg(unix)]
        {
            let (mut signals, sender) =
                (signal_hook::iterator::Signals::new(crate::interrupt::signals())?, sender.clone());
            crate::interrupt::hold()?;
            std::thread::spawn(move || {
                signals.forever().try_for_each(|_| sender.send(Event::Quit))
            });
        }
        let terminal = ratatui::try_init().context("cannot take over the terminal")?;
        let earlier = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            release_mouse();
            earlier(panic);
        }));
        let screen = Self { terminal: ManuallyDrop::new(terminal), sender: sender.clone(), events };
        execute!(io::stdout(), EnableMouseCapture)?;
        std::thread::spawn(move || {
            while let Ok(event) = event::read() {
                translate(event).into_iter().try_for_each(|event| sender.send(event))?;
            }
            sender.send(Event::Quit)
        });
        Ok(screen)
    }

    pub fn sender(&self) -> Sender<Event<T>> {
        self.sender.clone()
    }

    pub fn draw(&mut self, draw: impl FnOnce(&mut Frame)) -> Result<()> {
        self.terminal.draw(draw).map(drop).context("cannot draw on the terminal")
    }

    /// Sleeps until something happens, or for at most `wait`.
    pub fn next(&self, wait: Option<Duration>) -> Event<T> {
        match wait {
            Some(wait) => self.events.recv_timeout(wait).unwrap_or(Event::Redraw),
            None => self.events.recv().unwrap_or(Event::Quit),
        }
    }
}

impl<T> Drop for Screen<T> {
    fn drop(&mut self) {
        release_mouse();
        let _ = ratatui::try_restore();
    }
}

fn release_mouse() {
    let _ = execute!(io::stdout(), DisableMouseCapture, cursor::Show);
}

fn translate<T>(event: event::Event) -> Option<Event<T>> {
    match event {
        event::Event::Key(key) if key.kind == KeyEventKind::Release => None,
        event::Event::Key(key) if key.modifiers == KeyModifiers::CONTROL => {
            matches!(key.code, KeyCode::Char('c' | 'd')).then_some(Event::Quit)
        }
        event::Event::Key(key) => {
            Some(if key.code == KeyCode::Char('q') { Event::Quit } else { Event::Key(key.code) })
        }
        event::Event::Mouse(mouse) => match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => Some(Event::Press(mouse.column)),
            MouseEventKind::Up(MouseButton::Left) => Some(Event::Release(mouse.column)),
            _ => None,
        },
        event::Event::Resize(..) => Some(Event::Redraw),
        _ => None,
    }
}

/// A line of keys and what they do, with as many as fit; the last is always among them.
pub fn key_line(keys: &[(&str, &str)], width: u16) -> Line<'static> {
    let spans = |(key, action): &(&str, &str)| {
        [Span::from(key.to_string()).bold(), format!(" {action}  ").into()]
    };
    let Some((last, others)) = keys.split_last() else { return Line::default() };
    let mut used = Line::from(spans(last).to_vec()).width();
    let fitting = others.iter().take_while(|key| {
        used += Line::from(spans(key).to_vec()).width();
        used <= usize::from(width) + 2
    });
    fitting.chain([last]).flat_map(spans).collect()
}

/// The height for text of `rows` lines, which shrinks on a low screen to leave room for the board.
pub fn text_rows(screen: Rect, rows: u16) -> Constraint {
    Constraint::Length(if screen.height >= 12 { rows } else { (rows / 2).min(screen.height / 5) })
}

/// A number that is short enough for a status line.
pub fn brief(number: &hanoi::BigUint) -> String {
    if number.bits() <= 64 {
        hanoi::frontend::words::grouped(number)
    } else {
        format!("about {}", hanoi::frontend::words::amount(number))
    }
}

#[cfg(test)]
pub fn lines_of(width: u16, height: u16, draw: impl FnOnce(&mut Frame)) -> Vec<String> {
    let mut terminal =
        ratatui::Terminal::new(ratatui::backend::TestBackend::new(width, height)).unwrap();
    let buffer = terminal.draw(draw).unwrap().buffer;
    let line =
        |y| (0..width).map(|x| buffer[(x, y)].symbol()).collect::<String>().trim_end().to_owned();
    (0..height).map(line).collect()
}
