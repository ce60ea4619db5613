//! A place in a list of moves, and in the program that makes them.

use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::playback::Playback;
use super::promise::Breach;
use crate::check::Report;
use crate::lesson::execution::Execution;
use crate::lesson::{Call, Lesson};
use crate::notation::{Attempt, Names};
use crate::picture::{self, Scene};
use crate::words::{amount, counted};
use crate::{Move, PastTheEnd, Peg, Position, Puzzle, Solution};

/// How far one step goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stride {
    Move,
    Line,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Start,
    Back,
    Forward,
    /// Through the whole of an inner call, if one comes next; or else forward.
    Over,
    End,
}

/// The program that makes a cursor's moves.
#[derive(Clone, Debug)]
pub(super) enum Program {
    /// The textbook recursion, given by its outermost call. Its lines are worked out as needed.
    Textbook(Call),
    /// A recording of a learner's program.
    Recorded(Arc<Playback>),
}

/// The illegal move that a list ends in. It is one more place to stop at.
#[derive(Clone, Debug)]
struct Refusal {
    number: BigUint,
    attempt: Attempt,
    rule: String,
    is_reached: bool,
}

/// Goes back and forth through moves, and line by line through the program if there is one. It gets
/// to any place in the textbook's run without passing the earlier ones.
#[derive(Clone, Debug)]
pub struct Cursor {
    /// What the moves are meant to solve.
    puzzle: Puzzle,
    moves: Solution,
    pub(super) program: Option<Program>,
    refusal: Option<Refusal>,
    names: Names,
    /// What is said at the end.
    ending: String,
    stride: Stride,
    made: BigUint,
    position: Position,
    last: Option<Move>,
    /// The call whose moves were all made in the last step.
    pub(super) skipped: Option<Call>,
    /// How many lines have run so far, and how many the whole run has.
    line: BigUint,
    lines: BigUint,
    /// The textbook's run, once a line of it has run.
    pub(super) run: Option<Execution>,
}

impl Cursor {
    /// At the start of a solver's solution, with the textbook's program where that applies.
    pub fn new(solution: Solution, names: Names) -> Self {
        let root = Lesson::new(solution.puzzle()).ok().map(|lesson| lesson.root());
        let root = root.filter(|root| root.disks > 0);
        let lines = root.map(|root| Execution::textbook_lines(root.disks)).unwrap_or_default();
        let length = solution.length();
        // A longer number would push the sentence off a screen.
        let moves = if length.bits() <= 64 {
            counted(length, "move")
        } else {
            format!("about {} moves", amount(length))
        };
        let claim =
            if solution.is_proven() { "the fewest possible" } else { "but not proven shortest" };
        let ending = format!("Solved in {moves}, {claim}.");
        Self {
            program: root.map(Program::Textbook),
            lines,
            ..Self::replay(solution, names, ending)
        }
    }

    /// At the start of anyone's legal moves, with what to say after the last.
    fn replay(moves: Solution, names: Names, ending: String) -> Self {
        let position = moves.puzzle().start().clone();
        let (made, line, lines) = Default::default();
        Self {
            puzzle: moves.puzzle().clone(),
            moves,
            program: None,
            refusal: None,
            names,
            ending,
            stride: Stride::Move,
            made,
            position,
            last: None,
            skipped: None,
            line,
            lines,
            run: None,
        }
    }

    /// At the start of a list that was checked, if it is not too long to replay.
    pub fn of_report(report: &Report) -> Option<Self> {
        let ending = match &report.illegal {
            Some(illegal) => {
                format!("Move {} is illegal: {}.", illegal.number, illegal.explanation)
            }
            None if report.verdict.is_solved() => "Solved.".into(),
            None => "The replay stops here.".into(),
        };
        let refusal = report.illegal.as_ref().map(|illegal| Refusal {
            number: illegal.number.into(),
            attempt: illegal.attempt,
            rule: illegal.explanation.clone(),
            is_reached: false,
        });
        Some(Self {
            refusal,
            puzzle: report.puzzle.clone(),
            ..Self::replay(report.played()?, report.names.clone(), ending)
        })
    }

    /// Attaches a recorded run, to be stepped through by line. Drops moves that the recording does not reach.
    pub(super) fn following(mut self, playback: Playback, ending: String) -> Self {
        let stops = &playback.recording.stops;
        let (lines, made) = (stops.len().into(), stops.last().map_or(0, |last| last.made));
        self.refusal.take_if(|refusal| refusal.number > made.into());
        let moves = Solution::of_moves(self.moves.puzzle(), self.moves.moves().take(made));
        let program = Some(Program::Recorded(playback.into()));
        Self { moves, program, lines, ending, stride: Stride::Line, ..self }
    }

    /// The same, with other words for the end.
    pub fn ending_with(self, ending: String) -> Self {
        Self { ending, ..self }
    }

    pub(super) fn playback(&self) -> Option<&Playback> {
        match self.program.as_ref()? {
            Program::Recorded(playback) => Some(playback),
            Program::Textbook(_) => None,
        }
    }

    /// The index of the recording's stop that is shown.
    pub(super) fn stop(&self) -> Option<usize> {
        self.line.to_usize()?.checked_sub(1)
    }

    /// Where a learner's program first goes wrong, if that can be told.
    pub fn breach(&self) -> Option<&Breach> {
        self.playback()?.breach.as_ref()
    }

    /// All its moves, to be drawn, with the illegal one that they end in.
    pub fn scene(&self) -> Scene<'_> {
        let refusal = self.refusal.clone().map(|Refusal { number, attempt, rule, .. }| {
            picture::Refusal { pegs: attempt.from.zip(attempt.to).map(Into::into), number, rule }
        });
        Scene::new(&self.moves).names(self.names.clone()).ending_in(refusal)
    }

    /// What is said at the end.
    pub fn ending(&self) -> &str {
        &self.ending
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub fn moves(&self) -> &Solution {
        &self.moves
    }

    pub fn names(&self) -> &Names {
        &self.names
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// How many moves have been made.
    pub fn made(&self) -> &BigUint {
        &self.made
    }

    pub fn last_move(&self) -> Option<Move> {
        self.last
    }

    pub fn has_program(&self) -> bool {
        self.program.is_some()
    }

    /// The textbook's lesson, if that is the program.
    pub fn lesson(&self) -> Option<Lesson> {
        let is_textbook = matches!(self.program, Some(Program::Textbook(_)));
        Lesson::new(self.moves.puzzle()).ok().filter(|_| is_textbook)
    }

    pub fn stride(&self) -> Stride {
        self.stride
    }

    /// Without a program the stride stays a move. Changing to moves goes back to the last move made.
    pub fn set_stride(&mut self, stride: Stride) {
        self.stride = if self.has_program() { stride } else { Stride::Move };
        self.go_to(self.place().clone());
    }

    /// How many steps from the start the cursor is, in moves or lines according to the stride.
    pub fn place(&self) -> &BigUint {
        match self.stride {
            Stride::Move => self.move_number(),
            Stride::Line => &self.line,
        }
    }

    /// How many lines have run.
    pub fn line(&self) -> &BigUint {
        &self.line
    }

    /// The number of the move that is shown, legal or not.
    pub fn move_number(&self) -> &BigUint {
        self.reached_refusal().map_or(&self.made, |refusal| &refusal.number)
    }

    /// The number of the last move that can be shown.
    pub fn last_move_number(&self) -> &BigUint {
        self.refusal.as_ref().map_or(self.moves.length(), |refusal| &refusal.number)
    }

    pub(super) fn is_refused(&self) -> bool {
        self.reached_refusal().is_some()
    }

    fn reached_refusal(&self) -> Option<&Refusal> {
        self.refusal.as_ref().filter(|refusal| refusal.is_reached)
    }

    /// The number of steps from start to end, in moves or lines according to the stride.
    pub fn length(&self) -> &BigUint {
        match self.stride {
            Stride::Line => &self.lines,
            Stride::Move => self.last_move_number(),
        }
    }

    pub fn is_at_end(&self) -> bool {
        self.place() == self.length()
    }

    /// Goes to `place` steps from the start, or to the end if there are fewer.
    pub fn go_to(&mut self, place: BigUint) {
        let place = place.min(self.length().clone());
        match self.stride {
            Stride::Move => self.stop_at_move(place),
            Stride::Line => self.stop_at_line(place),
        }
    }

    /// Goes to the line that makes a move, whatever the stride. Fails past the last move.
    pub fn go_to_move(&mut self, made: BigUint) -> Result<(), PastTheEnd> {
        if made != *self.last_move_number() {
            self.moves.seek(made.clone())?;
        }
        self.stop_at_move(made);
        Ok(())
    }

    pub fn step(&mut self, step: Step) {
        match step {
            Step::Start => self.go_to(BigUint::ZERO),
            Step::Back if *self.place() == BigUint::ZERO => {}
            Step::Back => self.go_to(self.place() - 1u8),
            Step::Forward => self.go_to(self.place() + 1u8),
            Step::Over if self.stride == Stride::Line => self.go_to(&self.line + self.lines_over()),
            Step::Over => {
                let call = self.lesson().and_then(|lesson| lesson.call_after(&self.made));
                self.go_to(&self.made + call.map_or(1u8.into(), |call| call.moves()));
                self.skipped = call.filter(|call| call.disks > 1);
            }
            Step::End => self.go_to(self.length().clone()),
        }
    }

    /// The disk and the two pegs of the move that is shown, if it cannot be made. The disk is 0 if
    /// there is none to lift.
    pub fn refused(&self) -> Option<(i32, [Peg; 2])> {
        let Attempt { disk, from, to } = self.reached_refusal()?.attempt;
        let disk = disk.or(self.position.top(from?)).and_then(|disk| disk.try_into().ok());
        Some((disk.unwrap_or(0), [from?, to.or(from)?]))
    }

    /// How many lines "step over" runs: all those of the call that this line makes, or else one.
    fn lines_over(&self) -> BigUint {
        if let Some(Playback { recording, .. }) = self.playback() {
            let next = self.stop().map_or(0, |at| at + 1);
            let callee = recording.calls[1..].iter().find(|call| *call.stops.start() == next);
            return callee.map_or(1, |call| (call.stops.end() - next).saturating_add(1)).into();
        }
        let callee = self.run.as_ref().and_then(Execution::callee);
        callee.map_or(1u8.into(), |callee| Execution::textbook_lines(callee.disks as usize))
    }

    fn stop_at_move(&mut self, made: BigUint) {
        let line = match &self.program {
            None => return self.set_made(made),
            Some(_) if made == BigUint::ZERO => BigUint::ZERO,
            Some(Program::Textbook(root)) => Execution::textbook_line_of(*root, &made),
            Some(Program::Recorded(playback)) => {
                let stops = &playback.recording.stops;
                (stops.partition_point(|stop| made > stop.made.into()) + 1).into()
            }
        };
        self.stop_at_line(line);
    }

    fn stop_at_line(&mut self, line: BigUint) {
        (self.line, self.run) = (line, None);
        let made = match &self.program {
            Some(Program::Textbook(root)) if self.line != BigUint::ZERO => {
                let (run, made) = Execution::textbook_at(*root, &self.line);
                self.run = Some(run);
                made
            }
            Some(Program::Recorded(playback)) => {
                self.stop().map_or(0, |at| playback.recording.stops[at].made).into()
            }
            _ => BigUint::ZERO,
        };
        self.set_made(made);
    }

    /// Sets the board to after `made` moves. That count may include the final illegal move.
    fn set_made(&mut self, made: BigUint) {
        self.refusal.iter_mut().for_each(|refusal| refusal.is_reached = refusal.number == made);
        let made = made.min(self.moves.length().clone());
        let before = if made == BigUint::ZERO { made.clone() } else { &made - 1u8 };
        let Ok((mut position, mut moves)) = self.moves.seek(before) else { return };
        self.last = moves.next().filter(|_| made != BigUint::ZERO);
        self.last.into_iter().for_each(|step| position.apply(step));
        (self.made, self.position, self.skipped) = (made, position, None);
    }
}
