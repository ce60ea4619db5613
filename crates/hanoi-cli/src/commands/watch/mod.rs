mod panes;
mod player;
mod view;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, bail};
use hanoi::BigUint;
use hanoi::frontend::chapters::why_no_recursion;
use hanoi::frontend::stepping::{Cursor, Stride};
use player::Player;

use crate::budget::BudgetFlags;
use crate::options::Code;
use crate::program::{self, SubjectArgs};
use crate::reading::ReadingFlags;
use crate::screen::{self, Event, Look, Screen};
use crate::{numbers, output};

const EXAMPLES: &str = "\
Examples:
  hanoi watch 4
  hanoi watch 3 --lines --paused --code java
  hanoi watch 64 --after 1e18 --paused
  hanoi watch 8 --pegs 4 --speed 10
  hanoi solve 2 --to B > moves.txt
  hanoi watch -n 2 --moves moves.txt";

/// Watch the solution, with the recursion beside it
///
/// Space pauses, the arrow keys step back and forward, Tab switches between moves and lines of code,
/// o steps over a whole call, + and - change the speed, and g jumps to any move.
///
/// Given a program's file, such as my.py, it shows that program's moves, and for Python its own lines and calls.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Replay the moves in this file, or with - in a pipe, up to the first illegal one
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
    subject: SubjectArgs,

    #[command(flatten)]
    reading: ReadingFlags,

    #[command(flatten)]
    budget: BudgetFlags,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let is_piped = self.moves.as_ref().is_some_and(|path| *path == *"-");
        if !screen::is_available(is_piped) {
            bail!(
                "watch needs a terminal; 'hanoi explain --boards' prints the same, and 'hanoi draw -o FILE.gif' films it"
            );
        }
        if self.subject.program().is_some() && self.moves.is_some() {
            bail!("a program makes its own moves; leave out --moves, or the program");
        }
        let (options, study) = (self.subject.puzzle(), self.subject.study(&self.reading, None)?);
        let mut cursor = match (&study, &self.moves) {
            (Some(study), _) => program::cursor(study)?,
            (_, Some(path)) => {
                if is_piped {
                    // The program's prompt goes into the pipe, so the user would otherwise see nothing.
                    output::status::show(
                        None,
                        "Waiting for moves. If the program asks for input, type it now: ",
                    );
                }
                let replay = self.reading.replay(path, &options, &self.budget);
                output::status::clear();
                let (cursor, report) = replay?;
                cursor.ending_with(report.message)
            }
            _ => Cursor::new(self.budget.solve(&options.puzzle_or(|| Ok(3))?)?, options.names()?),
        };
        if self.lines {
            if !cursor.has_program() {
                let why = why_no_recursion(cursor.puzzle()).filter(|_| study.is_none());
                let why = why.as_deref().unwrap_or("Only Python is followed line by line.");
                bail!("there are no lines to step through; leave --lines out\n{why}");
            }
            cursor.set_stride(Stride::Line);
        }
        cursor.go_to_move(self.after).context("--after")?;
        let mut player = Player::new(cursor, self.code.into());
        if let Some(study) = &study {
            (player.verdict, player.faults) = (Some(program::summary(study)), study.lines());
        }
        player.set_speed(self.speed);
        player.is_playing = !self.paused;

        let (mut screen, look, mut then) =
            (Screen::<()>::open()?, Look::detect(self.ascii), Instant::now());
        loop {
            screen.draw(|frame| view::draw(frame, &player, look))?;
            let event = screen.next(player.next_frame());
            player.pass(std::mem::replace(&mut then, Instant::now()).elapsed());
            match event {
                Event::Quit => break,
                Event::Key(key) => player.press(key),
                _ => {}
            }
        }
        drop(screen);
        // Print the feedback after the screen closes, so that it stays in the terminal.
        study.iter().try_for_each(|study| output::print(program::feedback(study) + "\n"))
    }
}
