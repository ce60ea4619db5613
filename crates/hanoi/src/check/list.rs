//! One list of moves, replayed as it is read.
//!
//! Whether pegs and disks count from 0 is known only at the list's end, so each numbering that is
//! still possible has a replay. The text picks among them, and never their outcomes.

use std::ops::Range;

use super::PegBase;
use super::judge::Judge;
use super::lists::CONVINCING;
use super::replay::{Numbering, Replay};
use crate::notation::read::{Fault, Label, Place, Run, Source, Written};

/// A line that cannot be read.
#[derive(Clone, Debug)]
pub(super) struct Flaw {
    pub fault: Fault,
    pub line: u64,
    pub quote: String,
}

impl Flaw {
    pub fn new(fault: Fault, span: Option<&Range<usize>>, source: Source) -> Self {
        Self { fault, line: source.line, quote: source.quote(span) }
    }
}

#[derive(Clone)]
pub(super) struct List {
    pub first: Written,
    pub last: Written,
    pub lines: [u64; 2],
    pub moves: u64,
    pub sure_moves: u64,
    /// The largest disk number that is written.
    pub largest: u32,
    /// The first is the one that the text so far supports.
    replays: Vec<Replay>,
    /// Whether a peg's number, and a disk's, has yet to appear.
    is_unforked: [bool; 2],
    pub flaw: Option<Flaw>,
    /// The lines of the first gap, of the first move of several disks, and of talk at the end.
    pub gap: Option<u64>,
    pub bulk: Option<u64>,
    pub talk: Option<u64>,
    pub moves_after_gap: u64,
    pub restated: u64,
    /// The number of moves that the text claims, and on which line.
    pub total: Option<(u64, u64)>,
    pub is_assignment: bool,
    /// It began straight after a move of several disks.
    pub is_outline: bool,
    pub has_boards: bool,
}

impl List {
    pub fn new(first: &Written, line: u64, judge: &Judge) -> Self {
        let is_xyz = |place| matches!(place, Place::Letter(peg) if peg.letter() >= 'X');
        let checker = judge.checker;
        let numbering = Numbering {
            first_peg: u32::from(checker.peg_base != Some(PegBase::Zero)),
            first_disk: 1,
            is_xyz: checker.puzzle.pegs() < 24 && is_xyz(first.to) && first.from.is_none_or(is_xyz),
        };
        Self {
            first: first.clone(),
            last: first.clone(),
            lines: [line; 2],
            moves: 0,
            sure_moves: 0,
            largest: 0,
            replays: vec![Replay::new(judge.start.clone(), numbering)],
            is_unforked: [checker.peg_base.is_none(), true],
            flaw: None,
            gap: None,
            bulk: None,
            talk: None,
            moves_after_gap: 0,
            restated: 0,
            total: None,
            is_assignment: false,
            is_outline: false,
            has_boards: false,
        }
    }

    pub fn replay(&self) -> &Replay {
        &self.replays[0]
    }

    #[inline]
    pub fn push(&mut self, written: &Written, source: Source, judge: &mut Judge) {
        let number = |place| match place {
            Some(Place::Number(number)) => number,
            _ => u32::MAX,
        };
        let least_peg = number(written.from).min(number(Some(written.to)));
        if least_peg == 0 && judge.checker.peg_base.is_none()
            || least_peg < u32::MAX && self.is_unforked[0]
        {
            self.renumber(0, least_peg == 0, |numbering| &mut numbering.first_peg);
        }
        if let Some(disk) = written.disk {
            if disk == 0 || self.is_unforked[1] {
                self.renumber(1, disk == 0, |numbering| &mut numbering.first_disk);
            }
            self.largest = self.largest.max(disk);
        }
        self.moves += 1;
        self.sure_moves += u64::from(!written.is_doubtful);
        (self.last, self.lines[1]) = (written.clone(), source.line);
        if self.gap.is_some() || self.flaw.is_some() {
            self.moves_after_gap += 1;
        } else {
            self.replays.iter_mut().for_each(|replay| replay.play(written, source, judge));
        }
    }

    /// Plays the legal moves that a run begins with, if they follow straight on, and says how many.
    pub fn push_run(&mut self, run: &Run, judge: &Judge) -> usize {
        let follows = match run.first_step {
            Some(step) => self.is_next_step(Label::Step(step)),
            None => self.last.label == run.model.label,
        };
        let is_steady =
            follows && self.last.is_like(run.model) && self.gap.is_none() && self.flaw.is_none();
        let count = match &mut self.replays[..] {
            [replay, others @ ..] if is_steady && others.iter().all(Replay::is_over) => {
                replay.play_run(run, judge)
            }
            _ => 0,
        };
        if let Some(last) = (count as u64).checked_sub(1) {
            self.moves += count as u64;
            self.sure_moves += if run.model.is_doubtful { 0 } else { count as u64 };
            self.lines[1] = run.first_line + last;
            self.last.label =
                run.first_step.map_or(self.last.label, |step| Label::Step(step + last));
        }
        count
    }

    /// Adds replays that count from 0, and drops the others once a 0 has appeared.
    #[inline]
    fn renumber(&mut self, kind: usize, is_zero: bool, first: fn(&mut Numbering) -> &mut u32) {
        if std::mem::take(&mut self.is_unforked[kind]) {
            for mut replay in self.replays.clone() {
                *first(&mut replay.numbering) = 0;
                self.replays.push(replay);
            }
        }
        if is_zero && *first(&mut self.replays[0].numbering) == 1 {
            self.replays.retain_mut(|replay| *first(&mut replay.numbering) == 0);
        }
    }

    #[inline]
    pub fn is_next_step(&self, label: Label) -> bool {
        matches!((self.last.label, label), (Label::Step(last), Label::Step(step)) if step.checked_sub(last) == Some(1))
    }

    /// Whether this move's step number begins another list.
    pub fn starts_again(&self, written: &Written, is_adjacent: bool) -> bool {
        let is_alike = written.shape == self.last.shape;
        match (self.last.label, written.label) {
            (Label::Step(last), Label::Step(step)) if step == last => {
                step <= 1 && !(is_adjacent && is_alike)
            }
            (Label::Step(last), Label::Step(step)) => {
                step < last && (step <= 1 || self.first.label == written.label)
            }
            (_, Label::Step(step)) => step <= 1 && !(is_adjacent && self.moves == 1),
            _ => false,
        }
    }

    /// Whether it is too little, and too doubtful, to be anyone's answer.
    pub fn is_talk(&self) -> bool {
        let starts_late = matches!(self.first.label, Label::Step(2..));
        self.moves < CONVINCING && (self.sure_moves == 0 || (starts_late && self.is_outline))
    }

    pub fn is_restated_by(&self, written: &Written) -> bool {
        self.last.restates(written)
    }

    pub fn note_restated(&mut self, written: &Written) {
        self.restated += 1;
        self.sure_moves += u64::from(!written.is_doubtful);
    }
}
