//! The full-screen game's keys and mouse.

use std::sync::mpsc;
use std::time::{Duration, Instant};

use anyhow::Result;
use hanoi::Peg;
use hanoi::frontend::session::{Answer, Command, Question};
use ratatui::crossterm::event::KeyCode;

use super::sitting::Sitting;
use super::view;
use crate::screen::{Event, Look, Screen};

/// How long to wait for a search before reading keys, so that a key typed ahead acts after its hint.
const QUICK_SEARCH: Duration = Duration::from_millis(60);
/// How long quitting waits for the distances that the log still lacks.
const LAST_SEARCHES: Duration = Duration::from_secs(2);

pub fn run(
    sitting: &mut Sitting,
    mut advise: impl FnMut(Question) -> Answer + Send + 'static,
    look: Look,
) -> Result<()> {
    let mut screen = Screen::open()?;
    let ((ask, questions), (reply, answers), wake) =
        (mpsc::channel(), mpsc::channel(), screen.sender());
    std::thread::spawn(move || {
        questions.iter().all(|question| {
            reply.send(advise(question)).is_ok() && wake.send(Event::Other(())).is_ok()
        })
    });
    let (mut cursor, mut is_asking, mut area) = (Peg::A, false, Default::default());
    sitting.begin();
    loop {
        let mut wait = Duration::ZERO;
        while !is_asking || answers.recv_timeout(wait).map(|answer| sitting.take(answer)).is_ok() {
            is_asking = sitting.question().is_some_and(|question| ask.send(question).is_ok());
            wait = QUICK_SEARCH;
            if !is_asking {
                break;
            }
        }
        sitting.autosave();
        screen.draw(|frame| area = view::draw(frame, sitting, cursor, look))?;
        let event = screen.next(sitting.next_tick());
        let under = |column| view::board(&sitting.session, cursor, look).peg_at(area, column);
        let touched = match event {
            Event::Quit => break,
            Event::Key(key) => press(key, &mut cursor, sitting),
            Event::Press(column) => under(column),
            // A release counts only at the end of a drag to another peg, and not after a click.
            Event::Release(column) => under(column)
                .filter(|&peg| sitting.session.lifted_from().is_some_and(|from| from != peg)),
            Event::Redraw | Event::Other(()) => None,
        };
        if let Some(peg) = touched {
            cursor = peg;
            sitting.act(|session| session.touch(peg));
        }
    }
    let deadline = Instant::now() + LAST_SEARCHES;
    while sitting.has_rows_waiting()
        && (is_asking || sitting.question().is_some_and(|question| ask.send(question).is_ok()))
        && let Ok(answer) = answers.recv_timeout(deadline.saturating_duration_since(Instant::now()))
    {
        sitting.take(answer);
        is_asking = false;
    }
    Ok(())
}

/// Obeys a key, or gives the peg that it lifts from or drops on.
fn press(key: KeyCode, cursor: &mut Peg, sitting: &mut Sitting) -> Option<Peg> {
    let (game, lifted_from) = (sitting.session.game(), sitting.session.lifted_from());
    let (pegs, is_won) = (game.puzzle().pegs(), game.is_won());
    let peg = match key {
        KeyCode::Char(' ') | KeyCode::Enter => Some(*cursor),
        KeyCode::Char(key) if key == view::peg_key(key) => sitting.session.keys().peg(key),
        KeyCode::Up if lifted_from.is_none() => Some(*cursor),
        KeyCode::Down if lifted_from.is_some() => Some(*cursor),
        KeyCode::Esc => lifted_from,
        _ => None,
    };
    if peg.is_some() {
        return peg;
    }
    let mut command = |command| _ = sitting.act(|session| session.command(command));
    match key {
        KeyCode::Left => *cursor = Peg::new((cursor.index() + pegs - 1) % pegs)?,
        KeyCode::Right => *cursor = Peg::new((cursor.index() + 1) % pegs)?,
        KeyCode::Char('u') | KeyCode::Backspace => command(Command::Undo),
        KeyCode::Char('r') => command(Command::Redo),
        KeyCode::Char('x') => command(Command::Restart),
        KeyCode::Char('?' | 'h') => command(Command::Hint),
        KeyCode::Char('!' | 'f') => command(Command::Finish),
        KeyCode::Char('n') => command(Command::OneMore),
        // A new game cannot be undone, so the key works only once this one is won.
        KeyCode::Char('p') if is_won => command(Command::NewGame),
        KeyCode::Char('t') => sitting.switch_coach(),
        KeyCode::Char('s') => sitting.save(),
        _ => {}
    }
    None
}
