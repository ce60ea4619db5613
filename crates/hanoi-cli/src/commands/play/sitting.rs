//! A game with its clock, coach and files. It asks for searches, and never waits for one.

use std::collections::{HashMap, VecDeque};
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;
use hanoi::game::{self, Game, Refused};
use hanoi::notation::{Names, csv_cell};
use hanoi::{Advice, Guide, Move, Peg, Position, Puzzle, Solution, SolveError};

use super::files::{self, Log};
use crate::budget::{BudgetFlags, Clock};
use crate::output;

const SAVE_EVERY: Duration = Duration::from_millis(500);
const MOST_ADVICE: usize = 4096;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Command {
    Undo,
    Redo,
    Restart,
    Hint,
    Finish,
    Coach,
    Save,
    OneMore,
}

/// The puzzle from some position, and whether its whole solution is wanted.
pub struct Question(Puzzle, bool);
pub struct Answer(Puzzle, Result<(Advice, Option<Solution>), SolveError>);

/// Answers questions, on whichever thread has it.
pub struct Oracle {
    flags: BudgetFlags,
    clock: Clock,
    guide: Option<(Position, Guide)>,
}

impl Oracle {
    pub fn new(flags: BudgetFlags) -> Self {
        Self {
            flags: flags.or_timeout(Duration::from_secs(10)),
            clock: Clock::default(),
            guide: None,
        }
    }

    pub fn answer(&mut self, Question(puzzle, wants_all): Question) -> Answer {
        self.clock.reset();
        let budget = self.flags.quiet_on(&self.clock);
        self.guide.take_if(|(goal, _)| goal != puzzle.goal());
        let (_, guide) = self
            .guide
            .get_or_insert_with(|| (puzzle.goal().clone(), Guide::new(&puzzle, budget.clone())));
        let found = guide.advise(puzzle.start()).and_then(|advice| {
            Ok((advice, wants_all.then(|| puzzle.solve_within(&budget)).transpose()?))
        });
        Answer(puzzle, found)
    }
}

pub struct Session {
    pub game: Game,
    pub names: Names,
    pub has_coach: bool,
    /// What just happened.
    pub message: String,
    /// `None` for a position that could not be solved.
    advice: HashMap<Position, Option<Advice>>,
    /// The position before the player's last move, if that is the last thing that happened.
    before: Option<Position>,
    awaited: Option<Command>,
    /// The clock runs from here, on top of the game's seconds.
    running_since: Option<Instant>,
    save: Option<PathBuf>,
    saved_at: Instant,
    is_unsaved: bool,
    log: Option<Log>,
    /// Rows that wait for their position's distance.
    rows: VecDeque<(String, Position)>,
}

impl Session {
    pub fn new(
        game: Game,
        names: Names,
        has_coach: bool,
        save: Option<PathBuf>,
        log: Option<Log>,
    ) -> Self {
        let (message, advice, rows) = Default::default();
        let saved_at = Instant::now();
        Self {
            game,
            names,
            has_coach,
            message,
            advice,
            before: None,
            awaited: None,
            running_since: None,
            save,
            saved_at,
            is_unsaved: false,
            log,
            rows,
        }
    }

    pub fn elapsed(&self) -> Duration {
        Duration::from_secs(self.game.seconds())
            + self.running_since.map_or(Duration::ZERO, |since| since.elapsed())
    }

    /// How long until the clock shows another second, if it runs.
    pub fn next_tick(&self) -> Option<Duration> {
        self.running_since
            .map(|since| Duration::from_millis(1000 - u64::from(since.elapsed().subsec_millis())))
    }

    /// The advice at the start: the outer `None` while it is being searched for.
    pub fn best(&self) -> Option<Option<&Advice>> {
        self.advice.get(self.game.puzzle().start()).map(Option::as_ref)
    }

    pub fn summary(&self) -> String {
        game::summary(&self.game, self.best().flatten())
    }

    pub fn coach_line(&self) -> Option<String> {
        let before = self.before.as_ref().filter(|_| self.has_coach && !self.game.is_won())?;
        match (self.advice.get(before), self.advice.get(self.game.position())) {
            (Some(before), Some(after)) => Some(game::coach(before.as_ref()?, after.as_ref()?)),
            _ => Some("The coach is thinking...".into()),
        }
    }

    pub fn play(&mut self, from: Peg, to: Peg) {
        let before = self.game.position().clone();
        let outcome = self.game.play(from, to, &self.names);
        self.attempted(before, outcome);
    }

    /// Says whether the text was a move.
    pub fn play_text(&mut self, text: &str) -> bool {
        let before = self.game.position().clone();
        self.game
            .play_text(text, &self.names)
            .map(|outcome| self.attempted(before, outcome))
            .is_some()
    }

    fn attempted(&mut self, before: Position, outcome: Result<Move, Refused>) {
        self.message = match &outcome {
            Ok(step) => format!("Moved {}.", self.names.phrase(*step)),
            Err(refused) => format!("Illegal: {refused}."),
        };
        self.changed("move", Some(outcome.as_ref().copied()));
        self.before = outcome.is_ok().then_some(before);
    }

    pub fn command(&mut self, command: Command) {
        let mut turn = |action: &str, done: bool, message: &str| {
            self.message =
                if done { message.into() } else { format!("There is nothing to {action}.") };
            done.then(|| action.to_owned())
        };
        let action = match command {
            Command::Undo => turn("undo", self.game.undo(), "Undone."),
            Command::Redo => turn("redo", self.game.redo(), "Redone."),
            Command::Restart => turn(
                "restart",
                self.game.restart(),
                "Back at the start; undo returns to your game.",
            ),
            Command::Hint | Command::Finish if self.game.is_won() => None,
            Command::Hint | Command::Finish => {
                (self.awaited, self.message) = (Some(command), "Searching...".into());
                return self.give_hint();
            }
            Command::Coach => {
                self.has_coach ^= true;
                self.message =
                    format!("The coach is {}.", if self.has_coach { "on" } else { "off" });
                None
            }
            Command::Save => {
                let path = self.save.get_or_insert_with(files::unused_name).clone();
                self.message = match self.write_save() {
                    Ok(()) => output::printable(&format!(
                        "Saved; go on later with: hanoi play --resume {}",
                        path.display()
                    )),
                    Err(error) => output::printable(&format!("Not saved: {error:#}")),
                };
                None
            }
            Command::OneMore => {
                self.game.puzzle().with_one_more_disk().ok().filter(|_| self.game.is_won()).map(
                    |puzzle| {
                        self.write_rows(true);
                        let kept = if self.save.take().is_some() {
                            " The won game keeps its file; s saves this one."
                        } else {
                            ""
                        };
                        (self.game, self.message) =
                            (Game::new(puzzle), format!("One more disk.{kept}"));
                        "new".to_owned()
                    },
                )
            }
        };
        action.into_iter().for_each(|action| self.changed(&action, None));
    }

    /// The search that is needed most, if any is.
    pub fn question(&self) -> Option<Question> {
        let (here, wants_all) = (self.game.position(), self.awaited == Some(Command::Finish));
        let coached =
            self.before.iter().filter(|_| self.has_coach).flat_map(|before| [before, here]);
        let needed = self
            .awaited
            .map(|_| here)
            .into_iter()
            .chain([self.game.puzzle().start()])
            .chain(coached);
        let mut needed = needed.chain(self.rows.iter().map(|(_, position)| position));
        let position = needed.find(|&position| wants_all || !self.advice.contains_key(position))?;
        Some(Question(self.game.puzzle().starting_at(position.clone()).ok()?, wants_all))
    }

    pub fn take(&mut self, Answer(puzzle, found): Answer) {
        if self.advice.len() > MOST_ADVICE {
            self.advice.retain(|position, _| position == self.game.puzzle().start());
        }
        self.advice
            .insert(puzzle.start().clone(), found.as_ref().ok().map(|(advice, _)| advice.clone()));
        match found {
            _ if puzzle.start() != self.game.position() || self.awaited.is_none() => {}
            Ok((_, Some(solution))) if self.awaited == Some(Command::Finish) => {
                match self.game.finish(&solution) {
                    Ok(()) => {
                        self.message = "Finished for you.".into();
                        self.changed("finish", None);
                    }
                    Err(error) => {
                        (self.awaited, self.message) = (None, format!("Not finished: {error}."))
                    }
                }
            }
            Ok(_) => self.give_hint(),
            Err(error) => (self.awaited, self.message) = (None, format!("No help: {error}.")),
        }
        self.write_rows(false);
    }

    fn give_hint(&mut self) {
        let Some(known) =
            self.advice.get(self.game.position()).filter(|_| self.awaited == Some(Command::Hint))
        else {
            return;
        };
        match known.as_ref().and_then(|advice| Some((advice.next?, advice.proven))) {
            Some((step, is_proven)) if self.game.hint(step).is_ok() => {
                let doubt = if is_proven { "" } else { " It is not proven best." };
                self.message = format!("Hint: moved {}.{doubt}", self.names.phrase(step));
                self.changed("hint", Some(Ok(step)));
            }
            _ => (self.awaited, self.message) = (None, "No help: this puzzle is too large.".into()),
        }
    }

    fn changed(&mut self, action: &str, attempt: Option<Result<Move, &Refused>>) {
        (self.before, self.awaited, self.is_unsaved) = (None, None, true);
        let elapsed = if action == "new" { Duration::ZERO } else { self.elapsed() };
        if self.game.is_won() || action == "new" {
            self.game.set_seconds(elapsed.as_secs());
            self.running_since = None;
        } else {
            self.running_since.get_or_insert_with(Instant::now);
        }
        if self.log.is_some() {
            let name = |peg: Option<Peg>| {
                peg.map(|peg| csv_cell(&self.names.of(peg)).into_owned()).unwrap_or_default()
            };
            let cells = match attempt {
                Some(Ok(step)) => {
                    format!("{},{},{},true,", step.disk, name(Some(step.from)), name(Some(step.to)))
                }
                Some(Err(refused)) => {
                    let disk = refused
                        .from
                        .and_then(|peg| self.game.position().top(peg))
                        .map(|disk| disk.to_string());
                    format!(
                        "{},{},{},false,{}",
                        disk.unwrap_or_default(),
                        name(refused.from),
                        name(refused.to),
                        refused.reason.as_str()
                    )
                }
                None => ",,,,".into(),
            };
            let (time, position) =
                (humantime::format_rfc3339_millis(SystemTime::now()), self.game.position());
            self.rows.push_back((
                format!("{time},{:.3},{action},{cells},{position}", elapsed.as_secs_f64()),
                position.clone(),
            ));
            self.write_rows(false);
        }
    }

    /// Saves what has changed: at once for a person, and now and then for a stream of moves.
    pub fn autosave(&mut self) {
        if self.is_unsaved
            && (io::stdin().is_terminal() || self.saved_at.elapsed() > SAVE_EVERY)
            && let Err(error) = self.write_save()
        {
            self.message = output::printable(&format!("Not saved: {error:#}"));
        }
    }

    fn write_save(&mut self) -> Result<()> {
        let Some(path) = &self.save else { return Ok(()) };
        let mut game = self.game.clone();
        game.set_seconds(self.elapsed().as_secs());
        let written = output::file::replace(path, game.save().as_bytes());
        (self.saved_at, self.is_unsaved) = (Instant::now(), written.is_err());
        written
    }

    /// Writes the rows whose distance is known, or `all` of them.
    fn write_rows(&mut self, all: bool) {
        while let Some((row, position)) =
            self.rows.pop_front_if(|(_, position)| all || self.advice.contains_key(position))
        {
            let advice =
                self.advice.get(&position).and_then(Option::as_ref).filter(|advice| advice.proven);
            if let Some(Err(error)) = self
                .log
                .as_mut()
                .map(|log| log.write(&row, advice.map(|advice| advice.distance.to_string())))
            {
                self.message = format!("Not logged: {error:#}");
            }
        }
    }

    pub fn has_rows_waiting(&self) -> bool {
        !self.rows.is_empty()
    }

    pub fn close(&mut self) -> Result<()> {
        self.write_rows(true);
        if self.is_unsaved || self.running_since.is_some() { self.write_save() } else { Ok(()) }
    }
}
