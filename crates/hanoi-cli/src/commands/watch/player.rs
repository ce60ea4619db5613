//! How time and keys move a cursor.

use std::ops::RangeInclusive;
use std::time::Duration;

use hanoi::frontend::stepping::{Cursor, Step, Stride};
use hanoi::lesson::Language;
use hanoi::{Peg, Position};
use ratatui::crossterm::event::KeyCode;

use crate::numbers;

const FRAME: Duration = Duration::from_millis(40);
const SPEEDS: RangeInclusive<f64> = 0.125..=1e9;
/// The fraction of a move's time that its disk is in the air, and a flight's time while paused.
const FLYING_SHARE: f64 = 0.6;
const FLIGHT_SECONDS: f64 = 0.35;

/// The disks that have just moved, which are drawn on their way for a moment.
pub struct Flight {
    pub disks: RangeInclusive<usize>,
    pub from: Peg,
    pub to: Peg,
    pub progress: f64,
}

impl Flight {
    /// `None` unless one disk or one block has changed its peg.
    fn between(before: &Position, after: &Position) -> Option<Self> {
        let way =
            |disk| before.peg_of(disk).zip(after.peg_of(disk)).filter(|(from, to)| from != to);
        let mut moved = (1..=before.disks()).filter(|&disk| way(disk).is_some());
        let first = moved.next()?;
        let (disks, (from, to)) = (first..=moved.next_back().unwrap_or(first), way(first)?);
        let is_block = disks.clone().all(|disk| way(disk) == Some((from, to)));
        is_block.then_some(Self { disks, from, to, progress: 0.0 })
    }
}

pub struct Player {
    pub cursor: Cursor,
    pub language: Language,
    /// For a learner's program: how it fares at all sizes, and its lines at fault.
    pub verdict: Option<String>,
    pub faults: Vec<usize>,
    pub flight: Option<Flight>,
    pub is_playing: bool,
    pub speed: f64,
    /// A move's number as it is being typed.
    pub typed: Option<String>,
    pub notice: Option<String>,
    /// The steps (moves or lines) that are due by the clock and not yet made, with their fraction.
    owed: f64,
}

impl Player {
    pub fn new(cursor: Cursor, language: Language) -> Self {
        Self {
            cursor,
            language,
            verdict: None,
            faults: Vec::new(),
            flight: None,
            is_playing: false,
            speed: 1.0,
            typed: None,
            notice: None,
            owed: 0.0,
        }
    }

    pub fn set_speed(&mut self, speed: f64) {
        self.speed = speed.clamp(*SPEEDS.start(), *SPEEDS.end());
    }

    /// How long until the picture changes by itself.
    pub fn next_frame(&self) -> Option<Duration> {
        let next_move =
            || Duration::from_secs_f64((1.0 - self.owed).max(0.0) / self.speed).max(FRAME);
        self.flight
            .as_ref()
            .map(|_| FRAME)
            .or((self.is_playing && !self.cursor.is_at_end()).then(next_move))
    }

    pub fn pass(&mut self, time: Duration) {
        let flight_time = if self.is_playing { FLYING_SHARE / self.speed } else { FLIGHT_SECONDS };
        self.flight.take_if(|flight| {
            flight.progress += time.as_secs_f64() / flight_time;
            flight.progress >= 1.0
        });
        self.owed += if self.is_playing { time.as_secs_f64() * self.speed } else { 0.0 };
        if self.owed >= 1.0 {
            let place = self.cursor.place() + self.owed as u64;
            self.go(self.speed <= 8.0, |cursor| cursor.go_to(place));
            self.owed = self.owed.fract();
        }
        self.is_playing &= !self.cursor.is_at_end();
    }

    fn go<T>(&mut self, flies: bool, change: impl FnOnce(&mut Cursor) -> T) -> T {
        let before = self.cursor.position().clone();
        let result = change(&mut self.cursor);
        self.flight = Flight::between(&before, self.cursor.position()).filter(|_| flies);
        result
    }

    fn step(&mut self, step: Step) {
        self.go(!matches!(step, Step::Start | Step::End), |cursor| cursor.step(step));
    }

    pub fn press(&mut self, key: KeyCode) {
        self.notice = None;
        if let Some(typed) = &mut self.typed {
            match key {
                KeyCode::Char(c) if c.is_ascii_graphic() => typed.push(c),
                KeyCode::Backspace => typed.truncate(typed.len().saturating_sub(1)),
                KeyCode::Enter => {
                    let made = numbers::moves(typed);
                    let jump = |made| {
                        self.go(false, |cursor| cursor.go_to_move(made))
                            .map_err(|error| error.to_string())
                    };
                    (self.notice, self.typed) = (made.and_then(jump).err(), None);
                }
                KeyCode::Esc => self.typed = None,
                _ => {}
            }
            return;
        }
        let was_playing = std::mem::take(&mut self.is_playing);
        match key {
            KeyCode::Char(' ' | 'p') => {
                if self.cursor.is_at_end() {
                    self.step(Step::Start);
                }
                (self.is_playing, self.owed) = (!was_playing, 0.8);
            }
            KeyCode::Right | KeyCode::Char('l' | 'n') => self.step(Step::Forward),
            KeyCode::Left | KeyCode::Char('h' | 'b') => self.step(Step::Back),
            KeyCode::Char('o') => self.step(Step::Over),
            KeyCode::Home => self.step(Step::Start),
            KeyCode::End => self.step(Step::End),
            KeyCode::Tab => {
                let is_by_move = self.cursor.stride() == Stride::Move;
                self.cursor.set_stride(if is_by_move { Stride::Line } else { Stride::Move });
            }
            KeyCode::Char('g' | 'j') => self.typed = Some(String::new()),
            KeyCode::Char(digit @ '0'..='9') => self.typed = Some(digit.into()),
            _ => {
                self.is_playing = was_playing;
                match key {
                    KeyCode::Char('+' | '=') | KeyCode::Up => self.set_speed(self.speed * 2.0),
                    KeyCode::Char('-') | KeyCode::Down => self.set_speed(self.speed / 2.0),
                    _ => {}
                }
            }
        }
    }
}
