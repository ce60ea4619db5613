//! Joins a recording to the moves that it printed, and finds where and in what words it ends.

use super::playback::Playback;
use super::recording::{Event, Recording};
use super::{Cursor, promise};
use crate::check::{Report, Verdict};
use crate::words::counted;

/// A recursion is shown as endless once a function has this many more open calls than there are disks.
pub(crate) const TELLING_DEPTH: usize = 4;

/// How a recorded run came to its end.
#[derive(Clone, Debug)]
pub enum Finale {
    Finished,
    /// It ran out of stack. `has_base_case` is `None` if the source does not show that.
    Overflowed {
        has_base_case: Option<bool>,
    },
    /// With an error, at its last line.
    Crashed,
    /// At its last line, for the reason that these words give.
    Stopped(String),
}

impl Recording {
    /// A cursor at the start of the run, which goes as far as the first illegal move. `report` must have
    /// spans, and cover the printed text from byte `start` on. `None` if there are too many moves.
    pub fn follow(mut self, report: &Report, start: usize, finale: Finale) -> Option<Cursor> {
        self.place_moves(report, start);
        let illegal = report.illegal.as_ref().and_then(|illegal| {
            let at = self.stops.iter().position(|stop| stop.made as u64 == illegal.number)?;
            Some((
                at,
                format!("This line prints “{}”, but {}.", illegal.quote, illegal.explanation),
            ))
        });
        let last = self.end(report, &finale);
        let illegal = illegal.filter(|(at, _)| *at <= last);
        let is_wrong = match finale {
            _ if illegal.is_some() => true,
            Finale::Finished => !report.verdict.is_solved(),
            Finale::Crashed => report.moves > 0 && !report.verdict.is_solved(),
            _ => false,
        };
        let (last, ending) = illegal.unwrap_or_else(|| (last, finale.words(report)));
        self.cut(last + 1);

        let cursor = Cursor::of_report(report)?;
        let (moves, names) = (cursor.moves(), cursor.names());
        let promises = promise::promises(&self, moves, names);
        self.name_pegs(&promises, names);
        let rule = report.illegal.as_ref().map(|illegal| &illegal.explanation[..]);
        let is_read = report.verdict != Verdict::Unreadable || self.printed.trim().is_empty();
        let breach =
            promise::breach(&self, &promises, (moves, names), rule).filter(|_| is_wrong && is_read);
        Some(cursor.following(Playback { recording: self, promises, breach }, ending))
    }

    /// The last stop that is worth showing.
    fn end(&self, report: &Report, finale: &Finale) -> usize {
        let last = self.stops.len().saturating_sub(1);
        match finale {
            Finale::Finished => last,
            // An error unwinds every open call, so skip those returns.
            Finale::Crashed | Finale::Stopped(_) => {
                let ran =
                    self.stops.iter().rposition(|stop| !matches!(stop.event, Event::Return(_)));
                ran.unwrap_or(last)
            }
            Finale::Overflowed { .. } => {
                let name = |call: usize| &self.calls[call].called.name;
                let too_deep = self.stops.iter().position(|stop| {
                    let mut own =
                        self.chain(stop.call).filter(|&call| name(call) == name(stop.call));
                    own.nth(report.puzzle.disks() + TELLING_DEPTH).is_some()
                });
                too_deep.unwrap_or(last)
            }
        }
    }
}

impl Finale {
    fn words(&self, report: &Report) -> String {
        let cause = match self {
            Self::Finished => return format!("The program has ended{}", result(report)),
            Self::Crashed => return "The program stops here, with an error.".into(),
            Self::Stopped(words) => return words.clone(),
            Self::Overflowed { has_base_case: Some(true) } => {
                ", because they never get down to the base case"
            }
            Self::Overflowed { has_base_case: Some(false) } => ", because no base case stops them",
            Self::Overflowed { has_base_case: None } => "",
        };
        format!(
            "The calls pile up{cause}. They go on until the program crashes with a stack overflow."
        )
    }
}

impl Cursor {
    /// At the start of the moves of a run that was not recorded. `None` if there are too many.
    pub fn of_run(report: &Report, finale: &Finale) -> Option<Self> {
        let cursor = Self::of_report(report)?;
        Some(if report.illegal.is_some() {
            cursor
        } else {
            cursor.ending_with(finale.words(report))
        })
    }
}

/// The rest of the sentence that begins "The program has ended".
fn result(report: &Report) -> String {
    let moves = counted(report.moves, "move");
    match report.puzzle.goal().tower_peg() {
        _ if report.verdict.is_solved() => format!(". Solved in {moves}."),
        _ if report.unreadable_line.is_some() => {
            ", but not all of its output was understood.".into()
        }
        _ if report.moves == 0 => ", and no moves were found in its output.".into(),
        Some(goal) => format!(" after {moves}, and the tower is not on {}.", report.names.of(goal)),
        None => format!(" after {moves}, and has not reached the goal."),
    }
}
