//! Plays written moves under one numbering, up to the first illegal one.

use super::judge::Judge;
use super::waste::Trail;
use crate::notation::read::{Grammar, Item, Label, PegWords, Place, Plain, Run, Source, Written};
use crate::notation::{Attempt, Names};
use crate::puzzle::Board;
use crate::{Illegal, MAX_PEGS, Move, Peg, Position, Puzzle, Rules};

#[derive(Clone, Copy)]
pub(super) struct Numbering {
    pub first_peg: u32,
    pub first_disk: u32,
    pub is_xyz: bool,
}

#[derive(Clone)]
pub(super) struct Refusal {
    pub reason: Illegal,
    pub attempt: Attempt,
    pub line: u64,
    pub quote: String,
}

#[derive(Clone)]
pub(super) struct Replay {
    pub numbering: Numbering,
    pub board: Board,
    pub trail: Trail,
    pub refusal: Option<Box<Refusal>>,
    /// The board of a taller tower, for as long as the moves suit one after the puzzle's ran out.
    pub taller: Option<Board>,
}

impl Replay {
    pub fn new(board: Board, numbering: Numbering) -> Self {
        Self { numbering, board, trail: Trail::default(), refusal: None, taller: None }
    }

    #[inline]
    pub fn play(&mut self, written: &Written, source: Source, judge: &mut Judge) {
        let puzzle = &judge.checker.puzzle;
        if self.refusal.is_some() {
            return self.play_taller(written, puzzle.rules());
        }
        // While the disks are being inferred, those that never moved may not be there.
        let real = if judge.checker.infers_disks { self.trail.largest_moved } else { usize::MAX };
        match self.numbering.resolve(written, &self.board, puzzle.rules(), real) {
            Ok(step) => {
                self.board.apply(step);
                self.trail.push(step, &self.board, judge);
            }
            Err((reason, attempt)) => self.refuse(
                Refusal {
                    reason,
                    attempt,
                    line: source.line,
                    quote: source.quote(Some(&written.span)),
                },
                written,
                puzzle,
            ),
        }
    }

    pub fn is_over(&self) -> bool {
        self.refusal.is_some() && self.taller.is_none()
    }

    /// Plays a run as far as its first move that needs a closer look, and says how many it played.
    pub fn play_run(&mut self, run: &Run, judge: &Judge) -> usize {
        let Numbering { first_peg, first_disk, is_xyz } = self.numbering;
        let first = |place| match place {
            Some(Place::Number(_)) => first_peg as usize,
            Some(Place::Letter(_)) if is_xyz => MAX_PEGS - 3,
            _ => 0,
        };
        let (first_from, first_to) = (first(run.model.from), first(Some(run.model.to)));
        let (rules, has_disks) = (judge.checker.puzzle.rules(), run.model.disk.is_some());
        let room = if self.refusal.is_some() { 0 } else { self.trail.room() };
        let played = run.moves.iter().take(room).map_while(|&Plain { disk, from, to }| {
            let from = Peg::new(usize::from(from).wrapping_sub(first_from))?;
            let to = Peg::new(usize::from(to).wrapping_sub(first_to))?;
            let disk = has_disks.then_some(usize::from(disk) + 1 - first_disk as usize);
            self.board.judge(rules, disk, from, to).ok().inspect(|&step| self.board.apply(step))
        });
        self.trail.extend(played)
    }

    #[cold]
    fn refuse(&mut self, refusal: Refusal, written: &Written, puzzle: &Puzzle) {
        let source = puzzle.start().tower_peg().filter(|&peg| Some(peg) == refusal.attempt.from);
        if let Some(source) = source
            && matches!(refusal.reason, Illegal::NoSuchDisk | Illegal::EmptyPeg)
        {
            self.taller = Some(self.board.over(TALLER_BY, source));
            self.play_taller(written, puzzle.rules());
        }
        self.refusal = Some(Box::new(refusal));
    }

    #[inline]
    fn play_taller(&mut self, written: &Written, rules: &Rules) {
        let Some(board) = &mut self.taller else { return };
        match self.numbering.resolve(written, board, rules, board.disks() - TALLER_BY) {
            Ok(step) => board.apply(step),
            Err(_) => self.taller = None,
        }
    }
}

/// Judges a text that is one move, with pegs from 1.
pub(crate) fn read_move(
    text: &str,
    puzzle: &Puzzle,
    position: &Position,
    names: &Names,
) -> Option<Result<Move, (Illegal, Attempt)>> {
    let text = match text.trim().as_bytes() {
        &[from, to] if from.is_ascii_alphanumeric() && to.is_ascii_alphanumeric() => {
            format!("{} {}", char::from(from), char::from(to))
        }
        _ => text.to_owned(),
    };
    let [Item::Move(written)] =
        &Grammar::new(PegWords::new(puzzle, names), None).parse(&text, false)[..]
    else {
        return None;
    };
    let numbering = Numbering { first_peg: 1, first_disk: 1, is_xyz: false };
    let disk = written.disk.or(if let Label::Unsure(disk) = written.label {
        disk.try_into().ok()
    } else {
        None
    });
    Some(numbering.resolve(
        &Written { disk, ..written.clone() },
        &Board::new(position),
        puzzle.rules(),
        usize::MAX,
    ))
}

/// More than a list can go wrong by.
const TALLER_BY: usize = 64;

impl Numbering {
    #[inline]
    fn resolve(
        self,
        written: &Written,
        board: &Board,
        rules: &Rules,
        real: usize,
    ) -> Result<Move, (Illegal, Attempt)> {
        let disk = written.disk.map(|disk| self.disk(disk));
        let from = match (written.from, disk) {
            (Some(place), _) => self.peg(place, board),
            (None, disk) => disk.and_then(|disk| board.peg_of(disk)).ok_or(Illegal::NoSuchDisk),
        };
        let to = self.peg(written.to, board);
        let attempt = Attempt { disk, from: from.ok(), to: to.ok() };
        let judged = from.and_then(|from| board.judge(rules, disk, from, to?)).and_then(|step| {
            // PDDL names what lies under the disk, before and after.
            let is_true = |place, support: Option<usize>| match place {
                Some(Place::OnDisk(disk)) => support == Some(self.disk(disk)),
                _ => support.is_none_or(|support| support > real.max(step.disk)),
            };
            let is_described = !written.names_supports
                || (is_true(written.from, board.below(step.disk))
                    && is_true(Some(written.to), board.top(step.to)));
            if is_described { Ok(step) } else { Err(Illegal::NotOnTop) }
        });
        judged.map_err(|reason| (reason, attempt))
    }

    #[inline]
    pub fn disk(self, number: u32) -> usize {
        number.saturating_add(1 - self.first_disk) as usize
    }

    #[inline]
    fn peg(self, place: Place, board: &Board) -> Result<Peg, Illegal> {
        let peg = match place {
            Place::Number(number) => Peg::new(number.wrapping_sub(self.first_peg) as usize),
            Place::Letter(peg) if self.is_xyz => {
                peg.index().checked_sub(MAX_PEGS - 3).and_then(Peg::new)
            }
            Place::Letter(peg) | Place::Named(peg) => Some(peg),
            Place::Unnamed => None,
            Place::OnDisk(disk) => return board.peg_of(self.disk(disk)).ok_or(Illegal::NoSuchDisk),
        };
        peg.ok_or(Illegal::NoSuchPeg)
    }
}
