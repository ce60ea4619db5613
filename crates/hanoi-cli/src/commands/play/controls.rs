//! The full-screen game's keys and mouse.

use std::sync::mpsc;
use std::time::Duration;

use anyhow::Result;
use hanoi::Peg;
use ratatui::crossterm::event::KeyCode;

use super::session::{Command, Oracle, Session};
use super::view;
use crate::screen::{Event, Look, Screen};

/// A search that ends this soon is waited for, so that a key typed ahead follows its hint.
const QUICK_SEARCH: Duration = Duration::from_millis(60);

/// What the player is pointing at and holding.
#[derive(Clone, Copy)]
pub struct Hand {
    pub cursor: Peg,
    pub lifted_from: Option<Peg>,
}

pub fn run(session: &mut Session, mut oracle: Oracle, look: Look) -> Result<()> {
    let mut screen = Screen::open()?;
    let ((ask, questions), (reply, answers), wake) =
        (mpsc::channel(), mpsc::channel(), screen.sender());
    std::thread::spawn(move || {
        questions.iter().all(|question| {
            reply.send(oracle.answer(question)).is_ok() && wake.send(Event::Other(())).is_ok()
        })
    });
    let (mut hand, mut is_asking, mut area) =
        (Hand { cursor: Peg::A, lifted_from: None }, false, Default::default());
    loop {
        let mut wait = Duration::ZERO;
        while !is_asking || answers.recv_timeout(wait).map(|answer| session.take(answer)).is_ok() {
            is_asking = session.question().is_some_and(|question| ask.send(question).is_ok());
            wait = QUICK_SEARCH;
            if !is_asking {
                break;
            }
        }
        session.autosave();
        hand.lifted_from =
            hand.lifted_from.filter(|&peg| session.game.position().top(peg).is_some());
        screen.draw(|frame| area = view::draw(frame, session, hand, look))?;
        let under =
            |session: &Session, column| view::board(session, hand, look).peg_at(area, column);
        match screen.next(session.next_tick()) {
            Event::Quit => break,
            Event::Key(key) => hand.press(key, session),
            Event::Press(column) => {
                under(session, column).into_iter().for_each(|peg| hand.touch(peg, session))
            }
            // The end of a drag, and not of a click.
            Event::Release(column) => {
                let target = under(session, column)
                    .filter(|&peg| hand.lifted_from.is_some_and(|from| from != peg));
                target.into_iter().for_each(|peg| hand.touch(peg, session));
            }
            Event::Redraw | Event::Other(()) => {}
        }
    }
    if is_asking && session.has_rows_waiting() {
        answers.recv_timeout(QUICK_SEARCH).into_iter().for_each(|answer| session.take(answer));
    }
    Ok(())
}

impl Hand {
    fn press(&mut self, key: KeyCode, session: &mut Session) {
        let pegs = session.game.puzzle().pegs();
        let peg = match key {
            // Later small letters are commands, so their pegs need capitals.
            KeyCode::Char(letter @ ('a'..='m' | 'A'..='Z')) => Peg::from_letter(letter),
            KeyCode::Char(digit @ '1'..='9') => Peg::new(digit as usize - '1' as usize),
            KeyCode::Char(' ') | KeyCode::Enter => Some(self.cursor),
            KeyCode::Up if self.lifted_from.is_none() => Some(self.cursor),
            KeyCode::Down if self.lifted_from.is_some() => Some(self.cursor),
            _ => None,
        };
        if let Some(peg) = peg.filter(|peg| peg.index() < pegs) {
            return self.touch(peg, session);
        }
        let command = match key {
            KeyCode::Left | KeyCode::Right => {
                let step = if key == KeyCode::Left { pegs - 1 } else { 1 };
                self.cursor = Peg::new((self.cursor.index() + step) % pegs).unwrap_or(Peg::A);
                return;
            }
            KeyCode::Esc => None,
            KeyCode::Char('u') | KeyCode::Backspace => Some(Command::Undo),
            KeyCode::Char('r') => Some(Command::Redo),
            KeyCode::Char('x') => Some(Command::Restart),
            KeyCode::Char('?' | 'h') => Some(Command::Hint),
            KeyCode::Char('!' | 'f') => Some(Command::Finish),
            KeyCode::Char('t') => Some(Command::Coach),
            KeyCode::Char('s') => Some(Command::Save),
            KeyCode::Char('n') => Some(Command::OneMore),
            _ => return,
        };
        self.lifted_from = None;
        command.into_iter().for_each(|command| session.command(command));
    }

    /// Lifts from a peg, or drops on it.
    fn touch(&mut self, peg: Peg, session: &mut Session) {
        self.cursor = peg;
        match (self.lifted_from.take(), session.game.position().top(peg)) {
            _ if session.game.is_won() => {}
            (Some(from), _) if from == peg => session.message = "Put back.".into(),
            (Some(from), _) => session.play(from, peg),
            (None, Some(disk)) => {
                (self.lifted_from, session.message) =
                    (Some(peg), format!("Disk {disk} is lifted; pick a peg."))
            }
            (None, None) => {
                session.message = format!("There is no disk on {}.", session.names.of(peg))
            }
        }
    }
}
