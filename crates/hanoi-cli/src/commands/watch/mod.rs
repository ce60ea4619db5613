mod panes;
mod player;
mod view;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, bail};
use hanoi::BigUint;
use hanoi::course::{Cursor, Stride, why_no_recursion};
use player::Player;

use crate::budget::BudgetFlags;
use crate::numbers;
use crate::options::{Code, PuzzleArgs};
use crate::reading::ReadingFlags;
use crate::screen::{self, Event, Look, Screen};

const EXAMPLES: &str = "\
Examples:
  hanoi watch 4
  hanoi watch 3 --lines --paused --code java
  hanoi watch 64 --after 1e18 --paused
  hanoi watch 8 --pegs 4 --speed 10
  hanoi watch -n 2 --moves moves.txt";

/// Watch the solution, with the recursion beside it
///
/// Space pauses, the arrow keys step back and forward, Tab switches between moves and lines of code,
/// o steps over a whole call, + and - change the speed, and g jumps to any move.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Replay the moves in this file, as far as they are legal
    #[arg(long, value_name = "FILE")]
    moves: Option<PathBuf>,

    /// Begin after K moves; K may be 100, 1e18 or 2^63
    #[arg(long, value_name = "K", default_value = "0", value_parser = numbers::moves, allow_negative_numbers = true)]
    after: BigUint,

    /// Step through the code line by line, and not from move to move
    #[arg(long, conflicts_with = "moves")]
    lines: bool,

    /// The language of the code
    #[arg(long, value_name = "LANGUAGE", default_value = "python", ignore_case = true)]
    code: Code,

    /// Moves, or lines, a second
    #[arg(long, value_name = "R", default_value = "1", value_parser = numbers::rate, allow_negative_numbers = true)]
    speed: f64,

    /// Begin paused
    #[arg(long)]
    paused: bool,

    /// Draw with ASCII characters only
    #[arg(long)]
    ascii: bool,

    #[command(flatten)]
    puzzle: PuzzleArgs,

    #[command(flatten)]
    reading: ReadingFlags,

    #[command(flatten)]
    budget: BudgetFlags,
}

impl Args {
    pub fn run(self) -> Result<()> {
        if !screen::is_available() {
            bail!(
                "watch needs a terminal; 'hanoi explain --boards' prints the same, and 'hanoi draw -o FILE.gif' films it"
            );
        }
        let names = self.puzzle.names()?;
        let mut cursor = match &self.moves {
            Some(path) => {
                let (played, report) = self.reading.replay(path, &self.puzzle, &self.budget)?;
                Cursor::replay(played, names, report.message)
            }
            None => Cursor::new(self.budget.solve(&self.puzzle.puzzle_or(|| Ok(3))?)?, names),
        };
        if self.lines {
            if let Some(why) = why_no_recursion(cursor.moves().puzzle()) {
                bail!("there are no lines to step through; leave --lines out\n{why}");
            }
            cursor.set_stride(Stride::Line);
        }
        cursor.go_to_move(self.after).context("--after")?;
        let mut player = Player::new(cursor, self.code.into());
        player.set_speed(self.speed);
        player.is_playing = !self.paused;

        let (mut screen, look, mut then) =
            (Screen::<()>::open()?, Look::detect(self.ascii), Instant::now());
        loop {
            screen.draw(|frame| view::draw(frame, &player, look))?;
            let event = screen.next(player.next_frame());
            player.pass(std::mem::replace(&mut then, Instant::now()).elapsed());
            match event {
                Event::Quit => return Ok(()),
                Event::Key(key) => player.press(key),
                _ => {}
            }
        }
    }
}
