//! A list's moves as they were written, legal or not, to compare with what a recursion prints.

use super::setup::Setup;
use crate::lesson::diagnosis::{End, Evidence, Sample};
use crate::lesson::{Call, Diagnosis, Lesson, Printed};
use crate::notation::parse::{Disk, Form, Numbering, Written};

/// The most moves that one check keeps: those of 12 disks, and of a recursion one level too deep.
const MOST_MOVES: usize = (1 << 13) - 1;
/// Fewer moves than this would fit a recursion by chance.
pub(super) const TELLING_MOVES: usize = 3;

#[derive(Default)]
pub(super) struct Transcript {
    moves: Vec<Printed>,
    /// `moves` is incomplete: there were too many, one had an unknown peg, or none are wanted.
    is_broken: bool,
}

impl Transcript {
    pub fn moves(&self) -> Option<&[Printed]> {
        (!self.is_broken).then_some(&self.moves)
    }

    pub fn extend(&mut self, mut moves: impl Iterator<Item = Option<Printed>>, setup: &Setup) {
        let most = if setup.is_from_program() { usize::MAX } else { MOST_MOVES };
        self.is_broken |= setup.wants_reward_only()
            || !setup.is_from_program() && !setup.task.puzzle.is_textbook();
        while !self.is_broken
            && let Some(printed) = moves.next()
        {
            self.is_broken = printed.is_none() || self.moves.len() == most;
            self.moves.extend(printed);
        }
    }
}

/// A move with its pegs settled. A disk keeps its number, if the text says that it is the disk's.
pub(super) fn printed(written: &Written, numbering: &Numbering) -> Option<Printed> {
    let peg = |name| numbering.peg(name).ok().flatten();
    let disk = match written.disk {
        Some(Disk::Number(number)) if written.form != Form::Boards => Some(number.try_into().ok()?),
        _ => None,
    };
    Some(Printed {
        disk,
        from: written.from.map_or(Some(None), |from| peg(from).map(Some))?,
        to: peg(written.to)?,
    })
}

/// The outermost calls that would solve the puzzle; none unless it is the textbook's.
pub(super) fn roots(setup: &Setup) -> Vec<Call> {
    let lessons = setup.task.puzzles(1).into_iter().filter(|_| setup.task.puzzle.is_textbook());
    lessons.filter_map(|puzzle| Some(Lesson::new(&puzzle).ok()?.root())).collect()
}

/// The same calls, with the spare and the target exchanged.
pub(super) fn swapped(roots: &[Call]) -> Vec<Call> {
    roots.iter().map(|&root| Call { spare: root.target, target: root.spare, ..root }).collect()
}

/// Whether the moves are a right solution for some number of disks, to the target or the spare. One
/// such list has several likely causes, so it is not enough to name a bug.
pub(super) fn solves_another(sample: Sample, roots: &[Call]) -> bool {
    let disks = (sample.moves.len() + 1).ilog2() as usize;
    // A base case that is one level too deep prints disks 0 to `n`: that is a bug, not another puzzle.
    let is_too_deep = disks == sample.disks + 1 && sample.moves[0].disk == Some(0);
    let (samples, roots) = ([Sample { disks, ..sample }], [roots, &swapped(roots)].concat());
    !is_too_deep && Evidence { samples: &samples, roots: &roots, code: None }.fits_textbook()
}

/// The slip in a recursion that one failed list is enough to show.
pub(super) fn diagnosis(moves: &[Printed], disks: usize, setup: &Setup) -> Option<Diagnosis> {
    let (samples, roots) = ([Sample { disks, moves, end: End::Returned }], roots(setup));
    let is_telling = moves.len() >= TELLING_MOVES && !solves_another(samples[0], &roots);
    is_telling
        .then(|| Evidence { samples: &samples, roots: &roots, code: None }.suspects().diagnosis())?
}
