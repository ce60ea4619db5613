//! Saved games. Every line but the moves in effect is a `#` comment, so the checker can read a save as a list
//! of moves. The format is in `docs/reference.md`; every version of it must go on loading.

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
    Puzzle(PuzzleError),
}

/// The puzzle that a save's first lines give, whatever has become of the rest. Fails if the text is
/// no save, or if those lines are damaged.
pub fn puzzle_of_save(text: &str) -> Result<Puzzle, LoadError> {
    // Skip comments above the header, such as a student's name.
    let is_remark =
        |line: &&str| !line.contains(MARK) && line.trim().chars().next().is_none_or(|c| c == '#');
    let above: usize = text.split_inclusive('\n').take_while(is_remark).map(str::len).sum();
    Lines::of(&text[above..])?.puzzle()
}

/// The lines of a save that are not blank, each with its number.
struct Lines<'a>(Vec<(usize, &'a str)>);

impl<'a> Lines<'a> {
    fn of(text: &'a str) -> Result<Self, LoadError> {
        let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
        let numbered = (1..).zip(lines.map(str::trim));
        let lines: Vec<_> = numbered.filter(|(_, line)| !line.is_empty()).collect();
        match lines.first().and_then(|(_, line)| line.strip_prefix(MARK)) {
            Some(VERSION) => Ok(Self(lines)),
            Some(version) => Err(LoadError::UnknownVersion(quoted(version))),
            None => Err(LoadError::NotASave),
        }
    }

    fn damaged(&self, index: usize) -> LoadError {
        let damaged = |&(line, text)| LoadError::Damaged { line, quote: quoted(text) };
        self.0.get(index).map_or(LoadError::CutShort, damaged)
    }

    fn field(&self, index: usize, name: &str) -> Result<&'a str, LoadError> {
        let value =
            || self.0.get(index)?.1.strip_prefix("# ")?.strip_prefix(name)?.strip_prefix(':');
        value().map(str::trim).ok_or_else(|| self.damaged(index))
    }

    fn number(&self, index: usize, name: &str) -> Result<u32, LoadError> {
        self.field(index, name)?.parse().map_err(|_| self.damaged(index))
    }

    fn puzzle(&self) -> Result<Puzzle, LoadError> {
        let builder = Puzzle::builder()
            .disks(self.number(1, "disks")? as usize)
            .pegs(self.number(2, "pegs")? as usize)
            .rules(self.field(3, "rules")?);
        builder
            .start(self.field(4, "from")?)
            .goal(self.field(5, "to")?)
            .build()
            .map_err(LoadError::Puzzle)
    }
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
        let save = Lines::of(text)?;
        let lines = &save.0;
        let end = lines.iter().position(|(_, line)| *line == END).ok_or(LoadError::CutShort)?;
        let mut game = Self::new(save.puzzle()?);
        game.seconds = save.number(6, "seconds")?.into();
        game.had_help = save.field(7, "help")? == "yes";
        let mut done = 0;
        for (index, (_, line)) in lines.iter().enumerate().take(end).skip(8) {
            let turn = line.strip_prefix(EARLIER).or(line.strip_prefix(UNDONE)).unwrap_or(line);
            game.replay(turn).ok_or_else(|| save.damaged(index))?;
            done = if line.starts_with(UNDONE) { done } else { game.done };
        }
        // Undoing a restart replays the turns before it, so going forward is quicker.
        (game.position, game.moves, game.done) = (game.puzzle.start().clone(), Vec::new(), 0);
        while game.done < done && game.redo() {}
        // Saving again must give the same text, which catches any line that is out of place.
        let saved = game.save();
        let expected = saved.lines().map(str::trim).chain([""]);
        match lines.iter().zip(expected).position(|((_, line), expected)| *line != expected) {
            Some(index) => Err(save.damaged(index)),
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
