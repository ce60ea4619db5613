//! A sitting is one run of `hanoi play`: the library's session, with a clock, a save file and a log.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use hanoi::frontend::session::{Answer, Event, Question, Session};
use hanoi::game::Game;

use super::log::Log;
use super::save::{self, SaveFile};
use crate::output;

/// The pause between saves of a game that comes through a pipe, where moves may come in millions.
const SAVE_EVERY: Duration = Duration::from_millis(500);

pub struct Sitting {
    pub session: Session,
    /// The time played up to `running_since`.
    played: Duration,
    running_since: Option<Instant>,
    save: Option<SaveFile>,
    saved_at: Option<Instant>,
    has_begun: bool,
    is_unsaved: bool,
    /// Why the last write of this game failed.
    save_failure: Option<String>,
    /// Why an earlier game was not saved. Saving this one does not make up for it.
    earlier_failure: Option<String>,
    log: Option<Log>,
}

impl Sitting {
    pub fn new(session: Session, save: Option<SaveFile>, log: Option<Log>) -> Self {
        Self {
            played: Duration::from_secs(session.game().seconds()),
            session,
            running_since: None,
            save,
            saved_at: None,
            has_begun: false,
            is_unsaved: false,
            save_failure: None,
            earlier_failure: None,
            log,
        }
    }

    /// Starts the clock, as the player first sees the board.
    pub fn begin(&mut self) {
        self.log.iter_mut().for_each(|log| log.add("start", &self.session, self.played));
        self.set_clock(self.played);
        self.has_begun = true;
    }

    pub fn elapsed(&self) -> Duration {
        self.played + self.running_since.map_or(Duration::ZERO, |since| since.elapsed())
    }

    /// The clock runs for as long as the game is not won.
    fn set_clock(&mut self, played: Duration) {
        self.played = played;
        self.running_since = (!self.session.game().is_won()).then(Instant::now);
    }

    /// How long until the clock shows another second, if it runs.
    pub fn next_tick(&self) -> Option<Duration> {
        let left = Duration::from_millis(1000 - u64::from(self.elapsed().subsec_millis()));
        self.running_since.map(|_| left)
    }

    /// Runs an action on the session, and logs the event that it causes. Returns whether there was one.
    pub fn act(&mut self, action: impl FnOnce(&mut Session) -> Option<Event>) -> bool {
        let Some(event) = action(&mut self.session) else { return false };
        if event == Event::Begun {
            self.set_clock(Duration::ZERO);
            self.log.iter_mut().for_each(|log| log.write(true));
            self.earlier_failure = self.save_failure.take().or(self.earlier_failure.take());
            if self.save.take().is_some() && !self.is_unsaved {
                self.session.message.text += " The won game keeps its file; s saves this one.";
            }
        } else {
            self.set_clock(self.elapsed());
        }
        self.is_unsaved = true;
        self.log.iter_mut().for_each(|log| log.add_event(&event, &self.session, self.played));
        true
    }

    pub fn switch_coach(&mut self) {
        self.session.has_coach ^= true;
        self.session.say(if self.session.has_coach {
            "The coach is on."
        } else {
            "The coach is off."
        });
    }

    /// The search that is needed most, if any is.
    pub fn question(&self) -> Option<Question> {
        self.session.question().or_else(|| self.session.about(self.log.as_ref()?.waits_for()?))
    }

    pub fn take(&mut self, answer: Answer) {
        self.log.iter_mut().for_each(|log| log.take(&answer));
        self.act(|session| session.take(answer));
    }

    pub fn has_rows_waiting(&self) -> bool {
        self.log.as_ref().is_some_and(|log| log.waits_for().is_some())
    }

    /// Saves at the player's word, to a new file unless the game has one.
    pub fn save(&mut self) {
        let saved = match self.save {
            Some(_) => self.write_save(),
            None => SaveFile::claim(&save::unused_name(), &timed(&self.session, self.elapsed()))
                .map(|save| self.save = Some(save)),
        };
        let message = match (saved, &self.save) {
            (Err(error), _) => format!("Not saved: {error:#}"),
            (_, Some(SaveFile { path, .. })) => {
                format!("Saved; go on later with: hanoi play --resume {}", path.display())
            }
            _ => return,
        };
        self.session.say(output::printable(&message));
    }

    /// Saves what has changed: at once for a person, and now and then for a stream of moves.
    pub fn autosave(&mut self) {
        let is_due = || {
            self.saved_at.is_none_or(|at| at.elapsed() > SAVE_EVERY) || io::stdin().is_terminal()
        };
        if self.is_unsaved && self.save.is_some() && is_due() {
            // A failure is kept, for `troubles` to tell.
            let _ = self.write_save();
        }
    }

    /// A line for each file, save or log, that could not be written.
    pub fn troubles(&self) -> Vec<String> {
        let unsaved = self.save_failure().map(|why| format!("Not saved: {why}"));
        let unlogged = self.log_failure().map(|why| format!("Not logged: {why}"));
        unsaved.into_iter().chain(unlogged).map(|line| output::printable(&line)).collect()
    }

    fn save_failure(&self) -> Option<&String> {
        self.save_failure.as_ref().or(self.earlier_failure.as_ref())
    }

    fn log_failure(&self) -> Option<&String> {
        self.log.as_ref()?.failure.as_ref()
    }

    fn write_save(&mut self) -> Result<()> {
        let elapsed = self.elapsed();
        let Some(save) = &mut self.save else { return Ok(()) };
        let written = save.write(&timed(&self.session, elapsed));
        self.save_failure = written.as_ref().err().map(|error| format!("{error:#}"));
        (self.saved_at, self.is_unsaved) = (Some(Instant::now()), written.is_err());
        written
    }

    /// Writes what is left to write. Fails if the save or the log is incomplete.
    pub fn close(&mut self) -> Result<()> {
        let elapsed = self.elapsed();
        if self.is_unsaved {
            let _ = self.write_save();
        } else if let Some(save) = &mut self.save
            && elapsed.as_secs() != self.session.game().seconds()
        {
            // Only the time has changed, which is not worth an error for a file that is read-only.
            let _ = save.write(&timed(&self.session, elapsed));
        }
        if let Some(log) = self.log.as_mut().filter(|_| self.has_begun) {
            log.add("end", &self.session, elapsed);
            log.write(true);
        }
        self.save_failure().or(self.log_failure()).map_or(Ok(()), |why| Err(anyhow!("{why}")))
    }
}

/// A copy of the game with the time played, for a save.
fn timed(session: &Session, elapsed: Duration) -> Game {
    let mut game = session.game().clone();
    game.set_seconds(elapsed.as_secs());
    game
}
