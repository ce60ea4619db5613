//! Runs a learner's recursion, which may be wrong in any way, and always comes to an end.

use std::ops::RangeInclusive;

use super::Cursor;
use super::cursor::Program;
use crate::check::{Checker, Ending, Run, examine};
use crate::lesson::{Call, Printed, Recursion};
use crate::notation::{Attempt, Names};
use crate::puzzle::Board;
use crate::units::counted;
use crate::{Puzzle, PuzzleError, Solution};

/// The towers that `hanoi mark` tries.
const SIZES: RangeInclusive<usize> = 1..=8;
/// The open calls at which Python gives up.
const STACK_LIMIT: usize = 1000;
/// The open calls, beyond one for each disk, that show a learner that there will be no end.
const TELLING_DEPTH: usize = 4;

/// What came of a recursion.
#[derive(Clone, Debug)]
pub struct Trial {
    pub has_passed: bool,
    /// How it fared at all sizes.
    pub headline: String,
    /// Its run for one tower, up to the first thing that goes wrong.
    pub cursor: Cursor,
}

impl Trial {
    /// Marks what the recursion prints, as `hanoi mark` does. The cursor's tower is the smallest
    /// that it gets wrong, or else has so many disks.
    pub fn new(recursion: Recursion, disks: usize) -> Result<Self, PuzzleError> {
        let checkers = SIZES.map(|disks| Checker::new(&Puzzle::builder().disks(disks)));
        let checkers = checkers.collect::<Result<Vec<_>, _>>()?;
        let outputs: Vec<_> = SIZES.map(|disks| output(recursion, disks)).collect();
        let runs = checkers
            .iter()
            .zip(&outputs)
            .map(|(checker, (text, ending))| Run::new(checker, text, *ending));
        let examination = examine(&runs.collect::<Vec<_>>(), false);

        let failed: Vec<_> =
            SIZES.zip(&examination.passed).filter(|size| !size.1).map(|size| size.0).collect();
        let count = SIZES.count();
        let headline = match failed.first() {
            None => format!(
                "It solves every tower of 1 to {count} disks in the fewest moves. You have written the recursion."
            ),
            Some(1) => "It goes wrong, even with 1 disk.".into(),
            Some(first) => format!(
                "It works with {}, but goes wrong with {first}.",
                counted(first - 1, "disk")
            ),
        };
        let shown = failed.first().copied().unwrap_or(disks);
        Ok(Self {
            has_passed: failed.is_empty(),
            headline,
            cursor: follow(recursion, &Puzzle::tower(shown)?),
        })
    }
}

fn line(Printed { disk, from, to }: Printed) -> String {
    format!("Move disk {} from {} to {to}", disk.unwrap_or_default(), from.unwrap_or(to))
}

/// What it prints, and how it ends. If both calls get fewer disks, and a base case is met, the run is
/// no longer than the textbook's. In any other, the stack soon reaches its limit.
fn output(recursion: Recursion, disks: usize) -> (String, Ending) {
    let (mut run, mut text) = (recursion.run(Call::tower(disks)), String::new());
    while run.stack.len() < STACK_LIMIT && run.advance() {
        text.extend(run.printed().map(|printed| line(printed) + "\n"));
    }
    (text, if run.has_returned() { Ending::Finished } else { Ending::OutOfStack })
}

fn follow(recursion: Recursion, puzzle: &Puzzle) -> Cursor {
    let (root, names) = (Call::tower(puzzle.disks()), Names::default());
    let (mut run, mut board) = (recursion.run(root), Board::new(puzzle.start()));
    let (mut moves, mut lines, mut ends_illegally) = (Vec::new(), 1usize, false);
    let ending = loop {
        if let Some(printed @ Printed { disk, from: Some(from), to }) = run.printed() {
            let disk = disk.map(|disk| disk.max(0) as usize);
            match board.judge(puzzle.rules(), disk, from, to) {
                Ok(step) => {
                    board.apply(step);
                    moves.push(step);
                }
                Err(reason) => {
                    let attempt = Attempt { disk, from: Some(from), to: Some(to) };
                    let rule = attempt.explain(reason, &board.position(), puzzle.rules(), &names);
                    ends_illegally = true;
                    break format!("This line prints “{}”, but {rule}.", line(printed));
                }
            }
        }
        if run.stack.len() > root.disks + TELLING_DEPTH {
            let cause = match recursion.bases {
                [None, None] => "no base case stops them",
                _ => "n never gets down to the base case",
            };
            break format!(
                "The calls pile up, because {cause}. A real program would crash with a stack overflow."
            );
        }
        if !run.advance() {
            break match board.position() == *puzzle.goal() {
                true => {
                    format!("The program has ended. Solved in {}.", counted(moves.len(), "move"))
                }
                false => format!(
                    "The program has ended after {}, and the tower is not on C.",
                    counted(moves.len(), "move")
                ),
            };
        }
        lines += 1;
    };
    let program = Program { recursion, root, lines: lines.into(), ends_illegally };
    Cursor::replay(Solution::of_moves(puzzle, moves), names, ending).following(program)
}
