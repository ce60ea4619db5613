//! Saved games. All but the moves in effect is comment, so the checker reads a save as a list.
//! The format is in `docs/playing.md`; every version of it must go on loading.

use std::fmt::Write;

use super::{Game, Turn};
use crate::notation::Names;
use crate::words::quoted;
use crate::{Move, Peg, Puzzle, PuzzleError};

const MARK: &str = "# hanoi save ";
const VERSION: &str = "1";
const EARLIER: &str = "# earlier: ";
const UNDONE: &str = "# undone: ";
const END: &str = "# end";

/// Why a text is not a saved game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum LoadError {
    #[error("it is not a saved game, which begins with '{MARK}{VERSION}'")]
    NotASave,
    #[error("it has the save format {0}; open it with a newer hanoi")]
    UnknownVersion(String),
    #[error("it is cut short, without its last line '{END}'; use an earlier copy")]
    CutShort,
    #[error("line {line} is damaged: {quote}; mend it, or use an earlier copy")]
    Damaged { line: usize, quote: String },
    #[error("its puzzle is damaged: {0}")]
    Puzzle(#[from] PuzzleError),
}

impl Game {
    /// The game as versioned text, with all that can be undone and redone.
    pub fn save(&self) -> String {
        let puzzle = &self.puzzle;
        let mut text = format!(
            "{MARK}{VERSION}\n# disks: {}\n# pegs: {}\n# rules: {}\n# from: {}\n# to: {}\n# seconds: {}\n# help: {}\n",
            puzzle.disks(),
            puzzle.pegs(),
            puzzle.rules(),
            puzzle.start(),
            puzzle.goal(),
            self.seconds,
            if self.had_help { "yes" } else { "no" },
        );
        let first = self.first_in_effect();
        for (index, turn) in self.turns.iter().enumerate() {
            let prefix = if index < first {
                EARLIER
            } else if index < self.done {
                ""
            } else {
                UNDONE
            };
            if *turn == Turn::Restart {
                let _ = writeln!(text, "{prefix}restart");
            }
            for (place, step) in turn.moves().iter().enumerate() {
                let remark = match turn {
                    Turn::Hint(_) => "  # hint",
                    Turn::Finish(_) if place == 0 => "  # finish",
                    Turn::Finish(_) => "  # finishing",
                    _ => "",
                };
                let _ = writeln!(text, "{prefix}{step}{remark}");
            }
        }
        text + END + "\n"
    }

    /// Reads a save of this or any earlier release.
    ///
    /// Fails unless it is whole, and every move in it is legal.
    pub fn load(text: &str) -> Result<Self, LoadError> {
        let numbered = (1..).zip(text.trim_start_matches('\u{feff}').lines().map(str::trim));
        let lines: Vec<_> = numbered.filter(|(_, line)| !line.is_empty()).collect();
        let version = lines
            .first()
            .and_then(|(_, line)| line.strip_prefix(MARK))
            .ok_or(LoadError::NotASave)?;
        if version != VERSION {
            return Err(LoadError::UnknownVersion(quoted(version)));
        }
        let end = lines.iter().position(|(_, line)| *line == END).ok_or(LoadError::CutShort)?;
        let damaged = |index: usize| LoadError::Damaged {
            line: lines[index].0,
            quote: quoted(lines[index].1),
        };
        let field = |index: usize, name: &str| {
            let value = lines[index]
                .1
                .strip_prefix("# ")
                .and_then(|line| line.strip_prefix(name)?.strip_prefix(':'));
            value.map(str::trim).ok_or_else(|| damaged(index))
        };
        let number = |index, name| field(index, name)?.parse::<u32>().map_err(|_| damaged(index));
        let builder =
            Puzzle::builder().disks(number(1, "disks")? as usize).pegs(number(2, "pegs")? as usize);
        let mut game = Self::new(
            builder
                .rules(field(3, "rules")?)
                .start(field(4, "from")?)
                .goal(field(5, "to")?)
                .build()?,
        );
        game.seconds = number(6, "seconds")?.into();
        game.had_help = field(7, "help")? == "yes";
        let mut done = 0;
        for (index, (_, line)) in lines.iter().enumerate().take(end).skip(8) {
            let turn = line.strip_prefix(EARLIER).or(line.strip_prefix(UNDONE)).unwrap_or(line);
            game.replay(turn).ok_or_else(|| damaged(index))?;
            done = if line.starts_with(UNDONE) { done } else { game.done };
        }
        // Undoing a restart replays the turns before it, so going forward is quicker.
        (game.position, game.moves, game.done) = (game.puzzle.start().clone(), Vec::new(), 0);
        while game.done < done && game.redo() {}
        // A line out of place shows as a difference.
        let saved = game.save();
        let expected = saved.lines().map(str::trim).chain([""]);
        match lines.iter().zip(expected).position(|((_, line), expected)| *line != expected) {
            Some(index) => Err(damaged(index)),
            None => Ok(game),
        }
    }

    fn replay(&mut self, line: &str) -> Option<()> {
        let words: Vec<_> = line.split_whitespace().collect();
        let ["Move", "disk", disk, "from", from, "to", to, ref remark @ ..] = words[..] else {
            return (line == "restart" && self.restart()).then_some(());
        };
        let peg = |letter: &str| Peg::from_letter(letter.parse().ok()?);
        let step: Move =
            self.judge(Some(disk.parse().ok()?), peg(from)?, peg(to)?, &Names::default()).ok()?;
        match (remark, self.turns.last_mut()) {
            ([], _) => self.push(Turn::Move(step)),
            (["#", "hint"], _) => self.push(Turn::Hint(step)),
            (["#", "finish"], _) => self.push(Turn::Finish(vec![step])),
            (["#", "finishing"], Some(Turn::Finish(moves))) => {
                moves.push(step);
                self.moves.push(step);
                self.position.apply(step);
            }
            _ => return None,
        }
        Some(())
    }
}
