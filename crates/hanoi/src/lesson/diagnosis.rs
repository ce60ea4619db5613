//! Names a bug by finding the least change to the recursion that gives a program's very moves.
//! Where changes of different kinds do so, it names none.

use std::sync::LazyLock;

use super::Call;
use super::anatomy::Anatomy;
use super::bug::{Bug, Diagnosis, Line};
use super::recursion::{Printed, Recursion};
use super::slip::Slip;
use crate::words::lower;

/// Any real stack holds this many calls, so a program that prints as it overflows prints this many moves.
const SHALLOWEST_STACK: usize = 100;

/// What a program printed for one tower.
#[derive(Clone, Copy)]
pub(crate) struct Sample<'a> {
    pub disks: usize,
    pub moves: &'a [Printed],
    pub end: End,
}

/// How the moves of a [`Sample`] came to an end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Returned,
    /// The program crashed or was stopped, so more might have followed.
    Cut,
    /// The program ran out of stack.
    Overflowed,
}

/// A program's samples, and the outermost calls that it may have meant. Only the pegs of those matter.
pub(crate) struct Evidence<'a> {
    pub samples: &'a [Sample<'a>],
    pub roots: &'a [Call],
    /// Its source, if that was read. Then only the slips that it has are suspected.
    pub code: Option<&'a Anatomy>,
}

/// Each correct form of the recursion, with every slip that can be made in it.
static SLIPS: LazyLock<[(Recursion, Vec<Slip>); 2]> =
    LazyLock::new(|| Recursion::STYLES.map(|right| (right, Slip::all(&right))));

impl Evidence<'_> {
    /// Whether the right recursion would print the same.
    pub fn fits_textbook(&self) -> bool {
        self.fits(&Recursion::TEXTBOOK)
    }

    /// The slips that would each, alone, make the recursion print these samples.
    pub fn suspects(&self) -> Suspects {
        let fitting = SLIPS.iter().flat_map(|(right, slips)| {
            slips.iter().flat_map(|&slip| self.explained_by(&[slip], *right))
        });
        Suspects(fitting.collect())
    }

    /// A diagnosis by two slips that together explain the samples, if all such pairs have the same kinds.
    pub fn two_slips(&self) -> Option<Diagnosis> {
        let mut found: [Vec<Diagnosis>; 2] = Default::default();
        for (right, slips) in SLIPS.iter() {
            for (at, &one) in slips.iter().enumerate() {
                for &other in &slips[..at] {
                    let mut pair = self.explained_by(&[one, other], *right);
                    pair.sort_by_key(|slip| slip.bug);
                    found.iter_mut().zip(pair).for_each(|(known, slip)| known.push(slip));
                }
            }
        }
        let [one, other] = found.map(|slips| Suspects(slips).diagnosis());
        let (one, other) = (one?, other?);
        let hint = format!("{}\nThere is a second slip too: {}", one.hint, lower(&other.finding));
        Some(Diagnosis { hint, ..one })
    }

    /// A diagnosis for each of the slips, if together they explain everything; else none.
    fn explained_by(&self, slips: &[Slip], right: Recursion) -> Vec<Diagnosis> {
        let recursion = slips.iter().fold(right, |recursion, slip| slip.applied_to(recursion));
        match self.code {
            _ if !self.fits(&recursion) => Vec::new(),
            Some(code) => code.confirm(slips, &recursion).unwrap_or_default(),
            None => slips.iter().map(|slip| slip.diagnosis()).collect(),
        }
    }

    fn fits(&self, recursion: &Recursion) -> bool {
        // A program may count its disks from 0.
        let fits =
            |root, less| self.samples.iter().all(|sample| sample.fits(recursion, root, less));
        self.roots.iter().any(|&root| fits(root, 0) || (fits(root, 1) && self.has_disk_zero()))
    }

    fn has_disk_zero(&self) -> bool {
        self.samples.iter().flat_map(|sample| sample.moves).any(|step| step.disk == Some(0))
    }
}

impl Sample<'_> {
    /// Whether `recursion` prints this sample, once `less` is subtracted from its disk numbers.
    fn fits(&self, recursion: &Recursion, root: Call, less: i32) -> bool {
        let mut execution = recursion.run(Call { disks: self.disks, ..root });
        let agree = |seen: &Printed, made: Printed| {
            seen.to == made.to
                && (seen.from.is_none() || seen.from == made.from)
                && (seen.disk.is_none() || seen.disk == made.disk.map(|disk| disk - less))
        };
        self.moves.iter().all(|seen| execution.next().is_some_and(|made| agree(seen, made)))
            && match self.end {
                End::Returned => execution.next().is_none() && execution.has_returned(),
                End::Cut => true,
                End::Overflowed if execution.next().is_some() => {
                    self.moves.len() >= SHALLOWEST_STACK
                }
                End::Overflowed => !execution.has_returned(),
            }
    }
}

/// The diagnoses of slips that each explain all the evidence.
pub(crate) struct Suspects(Vec<Diagnosis>);

impl Suspects {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Only those of one kind.
    pub fn of_kind(mut self, bug: Bug) -> Self {
        self.0.retain(|slip| slip.bug == Some(bug));
        self
    }

    /// What is true of them all, if they are of one kind.
    pub fn diagnosis(&self) -> Option<Diagnosis> {
        let (first, rest) = self.0.split_first()?;
        let is_shared = |line: &&Line| rest.iter().all(|other| other.lines.contains(line));
        let lines = first.lines.iter().filter(is_shared).cloned().collect();
        match () {
            _ if rest.iter().any(|other| other.bug != first.bug) => None,
            _ if rest.iter().any(|other| other.finding != first.finding) => {
                Some(Diagnosis { lines, ..first.bug?.in_general() })
            }
            _ => Some(Diagnosis { lines, ..first.clone() }),
        }
    }
}
