mod controls;
mod keeper;
mod log;
mod plain;
mod save;
mod sitting;
mod view;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};
use hanoi::frontend::session::{Adviser, Answer, Question, Session};
use hanoi::game::Game;
use keeper::Keeper;
use log::Log;
use save::SaveFile;
use sitting::Sitting;

use crate::budget::{BudgetFlags, Clock};
use crate::exit::Status;
use crate::input;
use crate::options::{self, PuzzleArgs};
use crate::screen::{self, Look};

/// The time limit for each search, unless `--timeout` says otherwise.
const SEARCH_TIME: Duration = Duration::from_secs(10);

const EXAMPLES: &str = "\
Examples:
  hanoi play 4
  hanoi play 5 --random --save game.txt --log attempts.csv
  hanoi play --resume game.txt
  hanoi play 3 --rules cyclic --plain";

/// Play the puzzle, with hints and a coach
///
/// Lift and drop with 1 2 3 or a b c, the arrow keys and space, or the mouse. Without a terminal it
/// reads a move a line, such as 'A B', and exits with 0 on a win and 1 otherwise.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Start from a scrambled position
    #[arg(long, conflicts_with = "from")]
    random: bool,

    /// Picks the scrambled position
    #[arg(long, value_name = "S", requires = "random")]
    seed: Option<u64>,

    /// Keep the game in this file as it is played
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Go on with a saved game, and keep saving it there
    #[arg(long, value_name = "FILE", conflicts_with_all = ["size", "disks", "pegs", "from", "to", "rules", "random"])]
    resume: Option<PathBuf>,

    /// Add a row to this CSV file for each attempt, illegal ones too
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,

    /// Start with the coach switched off
    #[arg(long)]
    no_coach: bool,

    /// Play line by line, as suits a screen reader
    #[arg(long)]
    plain: bool,

    /// Draw with ASCII characters only
    #[arg(long)]
    ascii: bool,

    #[command(flatten)]
    puzzle: PuzzleArgs,

    #[command(flatten)]
    budget: BudgetFlags,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let save = self.save.as_ref().or(self.resume.as_ref());
        if self.log.is_some() && self.log.as_ref() == save {
            bail!("the game and the log cannot share a file; name two");
        }
        // The lock comes first, so that no other program adds to the game after it has been read.
        let resumed = save.filter(|&path| Some(path) == self.resume.as_ref());
        let held = resumed.map(|path| SaveFile::hold(path)).transpose()?;
        let game = match &self.resume {
            Some(path) => input::load_game(path)?,
            None if self.random => Game::new(
                self.puzzle
                    .puzzle_or(|| Ok(3))?
                    .scrambled(self.seed.unwrap_or_else(options::fresh_seed)),
            ),
            None => Game::new(self.puzzle.puzzle_or(|| Ok(3))?),
        };
        let names = self.puzzle.names_for(game.puzzle().pegs())?;
        let save = match held {
            None => save.map(|path| SaveFile::claim(path, &game)).transpose()?,
            held => held,
        };
        let log = self.log.as_deref().map(Log::open).transpose()?;
        let mut sitting = Sitting::new(Session::new(game, names, !self.no_coach), save, log);
        let advise = adviser(self.budget);
        if self.plain || !screen::is_available(false) {
            let keeper = Keeper::new(sitting);
            keeper.during(|| crate::output::unless_closed(plain::run(&keeper, advise)))?;
            let is_won = keeper.sitting().session.game().is_won();
            return Ok(if is_won { Status::Success } else { Status::NotSolved });
        }
        let played = controls::run(&mut sitting, advise, Look::detect(self.ascii));
        sitting.close().and(played).map(|()| Status::Success)
    }
}

/// Answers a game's questions, with a fresh time limit for each.
fn adviser(flags: BudgetFlags) -> impl FnMut(Question) -> Answer + Send + 'static {
    let clock = Clock::default();
    let mut adviser = Adviser::new(flags.or_timeout(SEARCH_TIME).quiet_on(&clock));
    move |question| {
        clock.reset();
        adviser.answer(question)
    }
}
