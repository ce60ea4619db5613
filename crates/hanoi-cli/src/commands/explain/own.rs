//! The calls and the moves of a learner's own program, as text.

use std::ops::RangeInclusive;

use hanoi::frontend::board;
use hanoi::frontend::stepping::{CallNode, Cursor, Step};
use hanoi::frontend::words::counted;
use hanoi::{Move, Position};
use hanoi_mark::study::Study;

use crate::output::{BOLD, DIM};
use crate::program;

struct Story {
    /// A cursor at the end of the run.
    cursor: Cursor,
    moves: Vec<Move>,
    has_boards: bool,
    lines: Vec<String>,
}

/// Calls that are `depth` levels below the first are folded.
pub fn lines(study: &Study, depth: usize, has_boards: bool) -> Vec<String> {
    let Some(mut cursor) = study.cursor.clone() else { return vec![program::feedback(study)] };
    cursor.step(Step::End);
    let (calls, moves) = (cursor.calls(depth), cursor.moves().moves().collect::<Vec<_>>());
    let heading = format!("With {}:", counted(cursor.position().disks(), "disk"));
    let all = moves.len() + usize::from(cursor.refused().is_some());
    let mut story = Story { cursor, moves, has_boards, lines: vec![heading] };
    story.board(story.cursor.moves().puzzle().start().clone(), "");
    story.calls(&calls, [0, all], "");

    let Story { cursor, mut lines, .. } = story;
    lines.push(String::new());
    lines.push(cursor.ending().replacen("This line prints", "It prints", 1));
    lines.extend(study.breach().map(|breach| {
        match study.diagnosis.as_ref().is_none_or(|bug| bug.lines.is_empty()) {
            true => format!("{} That shows on line {}.", breach.words, breach.line),
            false => breach.words.clone(),
        }
    }));
    lines.extend([String::new(), program::feedback(study)]);
    lines
}

impl Story {
    /// Writes `calls` and the moves between them, from the move after `made` up to move `last`.
    fn calls(&mut self, calls: &[CallNode], [mut made, last]: [usize; 2], indent: &str) {
        for call in calls {
            self.moves(made + 1..=call.moves[0], indent);
            made = call.moves[1];
            let hidden = counted(made - call.moves[0], "move");
            let folded =
                if call.is_folded { format!(" {DIM}... {hidden}{DIM:#}") } else { String::new() };
            let broken = if call.is_broken {
                format!("  {BOLD}<- breaks its promise{BOLD:#}")
            } else {
                String::new()
            };
            self.lines.push(format!("{indent}{:#}{folded}{broken}", call.called));
            match call.is_folded {
                true => self.board_after(made, indent),
                false => self.calls(&call.inner, call.moves, &format!("{indent}  ")),
            }
        }
        self.moves(made + 1..=last, indent);
    }

    fn moves(&mut self, numbers: RangeInclusive<usize>, indent: &str) {
        for number in numbers {
            let names = self.cursor.names();
            let words = match (self.moves.get(number - 1), self.cursor.refused()) {
                (Some(&step), _) => format!("Move {}", names.phrase(step)),
                (_, Some((_, [from, to]))) => {
                    format!("Move from {} to {}  <- illegal", names.of(from), names.of(to))
                }
                _ => return,
            };
            self.lines.push(format!("{indent}{BOLD}{number}. {words}{BOLD:#}"));
            self.board_after(number, indent);
        }
    }

    fn board_after(&mut self, made: usize, indent: &str) {
        if self.has_boards
            && let Ok(position) = self.cursor.moves().position_after(made)
        {
            self.board(position, indent);
        }
    }

    fn board(&mut self, position: Position, indent: &str) {
        if self.has_boards {
            let rows =
                board::draw(&position, self.cursor.moves().puzzle().pegs(), self.cursor.names());
            self.lines
                .extend(rows.iter().map(|row| format!("{indent}    {row}")).chain([String::new()]));
        }
    }
}
