//! A place in a solution, and how time and keys change it.

use std::ops::RangeInclusive;
use std::time::Duration;

use hanoi::lesson::Lesson;
use hanoi::notation::Names;
use hanoi::{BigUint, Move, PastTheEnd, Peg, Position, Solution};
use ratatui::crossterm::event::KeyCode;

use crate::numbers;

const FRAME: Duration = Duration::from_millis(40);
const SPEEDS: RangeInclusive<f64> = 0.125..=1e9;
/// The part of a move's time that its disk is in the air, and the longest flight.
const FLYING_SHARE: f64 = 0.6;
const FLIGHT_SECONDS: f64 = 0.35;

/// The disks that have just moved, which are drawn on their way for a moment.
pub struct Flight {
    pub disks: RangeInclusive<usize>,
    pub from: Peg,
    pub to: Peg,
    pub progress: f64,
}

pub struct Player {
    pub solution: Solution,
    pub lesson: Option<Lesson>,
    pub names: Names,
    pub made: BigUint,
    pub position: Position,
    pub last: Option<Move>,
    pub flight: Option<Flight>,
    pub is_playing: bool,
    pub speed: f64,
    /// What is said at the end.
    pub ending: String,
    /// A move's number as it is being typed.
    pub typed: Option<String>,
    pub notice: Option<String>,
    /// Moves that are due.
    owed: f64,
}

impl Player {
    pub fn new(solution: Solution, lesson: Option<Lesson>, names: Names, ending: String) -> Self {
        let position = solution.puzzle().start().clone();
        Self {
            solution,
            lesson,
            names,
            made: BigUint::ZERO,
            position,
            last: None,
            flight: None,
            is_playing: false,
            speed: 1.0,
            ending,
            typed: None,
            notice: None,
            owed: 0.0,
        }
    }

    pub fn is_at_end(&self) -> bool {
        self.made == *self.solution.length()
    }

    pub fn set_speed(&mut self, speed: f64) {
        self.speed = speed.clamp(*SPEEDS.start(), *SPEEDS.end());
    }

    pub fn jump(&mut self, made: BigUint) -> Result<(), PastTheEnd> {
        self.position = self.solution.position_after(made.clone())?;
        self.last = if made == BigUint::ZERO {
            None
        } else {
            self.solution.moves_after(&made - 1u8)?.next()
        };
        (self.made, self.flight) = (made, None);
        Ok(())
    }

    /// How long until the picture changes by itself.
    pub fn next_frame(&self) -> Option<Duration> {
        let next_move =
            || Duration::from_secs_f64((1.0 - self.owed).max(0.0) / self.speed).max(FRAME);
        self.flight
            .as_ref()
            .map(|_| FRAME)
            .or((self.is_playing && !self.is_at_end()).then(next_move))
    }

    pub fn pass(&mut self, time: Duration) {
        let flight_time = if self.is_playing { FLYING_SHARE / self.speed } else { FLIGHT_SECONDS };
        self.flight.take_if(|flight| {
            flight.progress += time.as_secs_f64() / flight_time;
            flight.progress >= 1.0
        });
        self.owed += if self.is_playing { time.as_secs_f64() * self.speed } else { 0.0 };
        if self.owed >= 1.0 {
            self.forward(BigUint::from(self.owed as u64), self.speed <= 8.0);
            self.owed = self.owed.fract();
        }
        self.is_playing &= !self.is_at_end();
    }

    fn forward(&mut self, moves: BigUint, flies: bool) {
        let (was_at_end, made) =
            (self.is_at_end(), (&self.made + moves).min(self.solution.length().clone()));
        let _ = self.jump(made);
        self.flight = self.last.filter(|_| flies && !was_at_end).map(fly);
    }

    pub fn press(&mut self, key: KeyCode) {
        self.notice = None;
        if let Some(typed) = &mut self.typed {
            match key {
                KeyCode::Char(c) if c.is_ascii_graphic() => typed.push(c),
                KeyCode::Backspace => typed.truncate(typed.len().saturating_sub(1)),
                KeyCode::Enter => {
                    let made = numbers::moves(typed);
                    self.typed = None;
                    self.notice = made
                        .and_then(|made| self.jump(made).map_err(|error| error.to_string()))
                        .err();
                }
                KeyCode::Esc => self.typed = None,
                _ => {}
            }
            return;
        }
        let was_playing = std::mem::take(&mut self.is_playing);
        match key {
            KeyCode::Char(' ' | 'p') => {
                if self.is_at_end() {
                    let _ = self.jump(BigUint::ZERO);
                }
                (self.is_playing, self.owed) = (!was_playing, 0.8);
            }
            KeyCode::Right | KeyCode::Char('l' | 'n') => self.forward(1u8.into(), true),
            KeyCode::Left | KeyCode::Char('h' | 'b') => {
                if let Some(last) = self.last {
                    let _ = self.jump(&self.made - 1u8);
                    self.flight = Some(fly(last.reversed()));
                }
            }
            KeyCode::Char('o') => {
                match self.lesson.and_then(|lesson| lesson.call_after(&self.made)) {
                    Some(call) => {
                        self.forward(call.moves(), false);
                        self.flight = Some(Flight {
                            disks: 1..=call.disks,
                            from: call.source,
                            to: call.target,
                            progress: 0.0,
                        });
                        let [source, target] =
                            [call.source, call.target].map(|peg| self.names.of(peg));
                        self.notice = Some(format!(
                            "Stepped over the call that moves {} from {source} to {target}.",
                            crate::units::counted(call.disks, "disk")
                        ));
                    }
                    None => self.forward(1u8.into(), true),
                }
            }
            KeyCode::Char('g' | 'j') => self.typed = Some(String::new()),
            KeyCode::Char(digit @ '0'..='9') => self.typed = Some(digit.into()),
            KeyCode::Home => drop(self.jump(BigUint::ZERO)),
            KeyCode::End => drop(self.jump(self.solution.length().clone())),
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

fn fly(step: Move) -> Flight {
    Flight { disks: step.disk..=step.disk, from: step.from, to: step.to, progress: 0.0 }
}
