//! A game as a player meets it: the disk in the hand, hints, the coach, and the words for each.

use super::Keys;
use super::adviser::{Answer, Heard, Question, Way};
use crate::game::{Game, Refused, coach, summary};
use crate::notation::Names;
use crate::{Move, Peg, Position, Puzzle, Solution};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Undo,
    Redo,
    /// Back to the start, in a turn that can be undone. Any help taken so far still counts.
    Restart,
    Hint,
    Finish,
    /// The same puzzle, with no history and no help.
    NewGame,
    /// A new game with one more disk, after a win.
    OneMore,
}

/// Something that a save or a log has to take note of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Moved(Move),
    /// An illegal move, or a lift from an empty peg.
    Refused(Refused),
    Hinted(Move),
    Finished,
    Undone,
    Redone,
    Restarted,
    Begun,
}

/// What has just happened, in words. It is empty at first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message {
    pub text: String,
    pub is_refusal: bool,
}

/// A game with the state of its interface. It never searches: a front end passes each [`Session::question`]
/// to an [`Adviser`](super::Adviser), and gives the answer to [`Session::take`].
#[derive(Clone, Debug)]
pub struct Session {
    pub names: Names,
    pub has_coach: bool,
    pub message: Message,
    game: Game,
    lifted_from: Option<Peg>,
    start: Heard,
    here: Heard,
    /// The position before the player's own move, if that is the last thing that happened.
    before: Option<Heard>,
    /// A hint or a finish that waits for an answer.
    awaited: Option<Command>,
}

impl Session {
    pub fn new(game: Game, names: Names, has_coach: bool) -> Self {
        Self {
            names,
            has_coach,
            message: Message::default(),
            lifted_from: None,
            start: Heard::nothing(game.puzzle().start()),
            here: Heard::nothing(game.position()),
            before: None,
            awaited: None,
            game,
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn keys(&self) -> Keys {
        Keys::new(&self.names, self.game.puzzle().pegs())
    }

    /// The peg whose top disk is in the hand.
    pub fn lifted_from(&self) -> Option<Peg> {
        self.lifted_from
    }

    /// The best way from the start. The outer `None` means that it is still being searched for.
    pub fn best(&self) -> Option<Option<&Way>> {
        self.start.way.as_ref().map(|way| way.as_ref().ok())
    }

    /// Like [`best`](Self::best), but from the current position.
    pub fn way_home(&self) -> Option<Option<&Way>> {
        self.here.way.as_ref().map(|way| way.as_ref().ok())
    }

    /// How a won game compares with the best.
    pub fn summary(&self) -> String {
        if self.game.puzzle().start() == self.game.puzzle().goal() {
            return "The start is the goal, so there is nothing to move.".into();
        }
        summary(&self.game, self.start.known().map(Way::advice).as_ref())
    }

    /// What the coach says of the move that the player has just made.
    pub fn remark(&self) -> Option<String> {
        match (&self.coached()?.way, &self.here.way) {
            (Some(Ok(before)), Some(Ok(after))) => Some(coach(&before.advice(), &after.advice())),
            (Some(_), Some(_)) => None,
            _ => Some("The coach is thinking...".into()),
        }
    }

    fn coached(&self) -> Option<&Heard> {
        self.before.as_ref().filter(|_| self.has_coach && !self.game.is_won())
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.message = Message { text: text.into(), is_refusal: false };
    }

    fn refuse(&mut self, text: String) {
        self.message = Message { text, is_refusal: true };
    }

    /// Lifts the top disk of a peg, or drops the lifted one on it.
    pub fn touch(&mut self, peg: Peg) -> Option<Event> {
        if self.game.is_won() {
            return None;
        }
        (self.before, self.awaited) = (None, None);
        match self.lifted_from.take() {
            Some(from) if from == peg => self.say("Put back."),
            Some(from) => {
                let outcome = self.game.play(from, peg, &self.names);
                return Some(self.attempted(outcome));
            }
            None => match self.game.lift(peg, &self.names) {
                Ok(disk) => {
                    self.lifted_from = Some(peg);
                    self.say(format!("Disk {disk} is lifted; pick a peg."));
                }
                Err(refused) => return Some(self.attempted(Err(refused))),
            },
        }
        None
    }

    /// Plays a move as someone typed it. `None` unless the text is one move.
    pub fn play_text(&mut self, text: &str) -> Option<Event> {
        let outcome = self.game.play_text(text, &self.names)?;
        Some(self.attempted(outcome))
    }

    fn attempted(&mut self, outcome: Result<Move, Refused>) -> Event {
        match outcome {
            Ok(step) => {
                self.before = Some(self.arrive(Some(step)));
                self.say(format!("Moved {}.", self.names.phrase(step)));
                Event::Moved(step)
            }
            Err(refused) => {
                self.before = None;
                self.refuse(format!("Illegal: {refused}."));
                Event::Refused(refused)
            }
        }
    }

    pub fn command(&mut self, command: Command) -> Option<Event> {
        self.lifted_from = None;
        let (is_done, action, text, event) = match command {
            Command::Undo => (self.game.undo(), "undo", "Undone.", Event::Undone),
            Command::Redo => (self.game.redo(), "redo", "Redone.", Event::Redone),
            Command::Restart => {
                let text = "Back at the start; Undo returns to your game.";
                (self.game.restart(), "restart", text, Event::Restarted)
            }
            Command::Hint | Command::Finish if self.game.is_won() => return None,
            Command::Hint | Command::Finish => {
                (self.before, self.awaited) = (None, Some(command));
                self.say("Searching...");
                return self.hint();
            }
            Command::NewGame => return Some(self.begin(self.game.puzzle().clone(), "A new game.")),
            Command::OneMore => {
                let next = self.game.puzzle().with_one_more_disk().ok();
                return next
                    .filter(|_| self.game.is_won())
                    .map(|puzzle| self.begin(puzzle, "One more disk."));
            }
        };
        if is_done {
            self.arrive(None);
            self.say(text);
        } else {
            (self.before, self.awaited) = (None, None);
            self.say(format!("There is nothing to {action}."));
        }
        is_done.then_some(event)
    }

    fn begin(&mut self, puzzle: Puzzle, text: &str) -> Event {
        if puzzle != *self.game.puzzle() {
            self.start = Heard::nothing(puzzle.start());
        }
        self.game = Game::new(puzzle);
        self.arrive(None);
        self.say(text);
        Event::Begun
    }

    /// Updates `here` after the game has changed, by `step` if that was one move. Returns the old `here`.
    fn arrive(&mut self, step: Option<Move>) -> Heard {
        (self.lifted_from, self.before, self.awaited) = (None, None, None);
        let way = step.and_then(|step| self.here.known()?.after(step)).map(Ok);
        std::mem::replace(&mut self.here, Heard { position: self.game.position().clone(), way })
    }

    /// The search that is needed most, if any is.
    pub fn question(&self) -> Option<Question> {
        if self.awaited.is_some() && self.start.way.is_some() {
            let wants_all = self.awaited == Some(Command::Finish);
            return Some(Question { wants_all, ..self.about(&self.here.position)? });
        }
        // Ask about the start first: a resumed game may lie on that way, which the adviser remembers.
        let coached = self.coached().into_iter().flat_map(|before| [before, &self.here]);
        let unheard = [&self.start].into_iter().chain(coached).find(|heard| heard.way.is_none())?;
        self.about(&unheard.position)
    }

    /// The question about any position of the puzzle.
    pub fn about(&self, position: &Position) -> Option<Question> {
        let puzzle = self.game.puzzle().starting_at(position.clone()).ok()?;
        Some(Question { puzzle, wants_all: false })
    }

    /// Takes an answer, however late, and gives any help that was waiting for it.
    pub fn take(&mut self, Answer { question, way }: Answer) -> Option<Event> {
        let Question { puzzle, wants_all } = question;
        self.about(puzzle.start()).filter(|own| own.puzzle == puzzle)?;
        for heard in [&mut self.start, &mut self.here].into_iter().chain(&mut self.before) {
            if heard.position == *puzzle.start() {
                heard.way = Some(way.clone());
            }
        }
        if wants_all
            && self.awaited == Some(Command::Finish)
            && *puzzle.start() == self.here.position
        {
            return self.finish(&puzzle, way);
        }
        self.hint()
    }

    /// Plays the hint that is awaited, if its answer has come.
    fn hint(&mut self) -> Option<Event> {
        let way = self.here.way.clone().filter(|_| self.awaited == Some(Command::Hint))?;
        self.awaited = None;
        let way = way.map_err(|reason| self.refuse(format!("No help: {reason}."))).ok()?;
        let step = *way.moves.front()?;
        self.game.hint(step).ok()?;
        self.arrive(Some(step));
        let doubt = if way.proven { "" } else { " It is not proven best." };
        self.say(format!("Hint: moved {}.{doubt}", self.names.phrase(step)));
        Some(Event::Hinted(step))
    }

    fn finish(&mut self, rest: &Puzzle, way: Result<Way, String>) -> Option<Event> {
        self.awaited = None;
        let finished = way.and_then(|way| {
            let fits = way.fits_a_turn();
            fits.and_then(|()| self.game.finish(&Solution::of_moves(rest, way.moves)))
                .map_err(|error| error.to_string())
        });
        finished.map_err(|reason| self.refuse(format!("Not finished: {reason}."))).ok()?;
        self.arrive(None);
        self.say("Finished for you.");
        Some(Event::Finished)
    }
}
