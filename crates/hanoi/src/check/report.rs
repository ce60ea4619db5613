use num_bigint::BigUint;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::remedy::Remedy;
use super::spans::Span;
use crate::lesson::Diagnosis;
use crate::notation::{Attempt, Integer, Names};
use crate::puzzle::Board;
use crate::read::Why;
use crate::{Illegal, Move, Peg, Position, Puzzle, Solution};

/// The most lists that are reported one by one.
pub(super) const MOST_REPORTED: usize = 1000;

/// What a text amounts to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Verdict {
    /// Solved, in a number of moves that is proven shortest.
    Optimal,
    /// Solved, in more moves, or where the shortest is not proven.
    Solved,
    /// Legal, but it ends away from the goal, or leaves moves out with a gap such as `...`.
    Unfinished,
    /// A move breaks a rule.
    Illegal,
    /// There are no moves, a line that looks like one cannot be read, or the reading is in doubt.
    Unreadable,
}

impl Verdict {
    /// Its name in JSON.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Optimal => "optimal",
            Self::Solved => "solved",
            Self::Unfinished => "unfinished",
            Self::Illegal => "illegal",
            Self::Unreadable => "unreadable",
        }
    }

    /// Whether the goal was reached.
    pub fn is_solved(self) -> bool {
        matches!(self, Self::Optimal | Self::Solved)
    }
}

/// The result of a check. It serializes to the JSON of `hanoi check --json`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// What the text amounts to.
    pub verdict: Verdict,
    /// How many legal moves were played.
    pub moves: u64,
    /// The length of a shortest solution, where that is proven.
    pub shortest: Option<BigUint>,
    /// The first illegal move. An unreadable list has one if it came before the unreadable line.
    pub illegal: Option<IllegalMove>,
    /// The first legal move that did not bring the goal one closer. Where that could not be
    /// searched for, `reading` says so.
    pub first_wasted: Option<WastedMove>,
    /// The distance from `position` to the goal, where that is proven.
    pub remaining: Option<BigUint>,
    /// The last legal position.
    pub position: Position,
    /// Whether the list leaves moves out, as with `...`. The replay stops there.
    pub abbreviated: bool,
    /// Notes on how the text was read.
    pub reading: Vec<String>,
    /// The common mistakes that the list shows.
    pub slips: Vec<String>,
    /// The verdict in a sentence.
    pub message: String,
    /// The line of the list's first move, from 1.
    pub first_line: Option<u64>,
    /// A report on each of the first 1,000 lists, if they were [asked for](super::Checker::all_lists).
    pub lists: Option<Vec<Report>>,
    /// The first 100 lines, in or next to the answer, that look like a move and were not played.
    pub set_aside: Vec<SetAside>,
    /// The first line with a board that differs from the replay's.
    pub wrong_board: Option<u64>,
    /// Whether the text breaks off.
    pub cut_off: bool,
    /// Whether the text is nothing but white space.
    pub empty: bool,
    /// What the message, the slips and the notes advise, in the order of their sentences.
    pub remedies: Vec<Remedy>,
    /// What each part of the text was taken for, from [`Checker::annotate`](super::Checker::annotate).
    pub spans: Option<Vec<Span>>,
    /// The puzzle, with the number of disks that was given or inferred.
    pub puzzle: Puzzle,
    /// What its sentences call the pegs: the given names, or else the list's own.
    pub names: Names,
    /// The place of its list among all that are reported, from 1.
    pub list: Option<usize>,
    /// The line that makes it unreadable.
    pub unreadable_line: Option<u64>,
    /// The bug of a recursion that makes these moves. If there is one, `slips[0]` describes it.
    pub diagnosis: Option<Diagnosis>,
    /// The start of `played`. Both are private, so that changing a public field cannot put them at odds.
    pub(super) origin: Position,
    pub(super) played: Option<Vec<[Peg; 2]>>,
    /// The length of the shortest known solution; `None` unless the list solves the puzzle.
    pub(super) best_known: Option<u64>,
}

/// A line that looks like a move, and was not played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SetAside {
    /// Its line, from 1.
    pub line: u64,
    /// The reason.
    pub why: Why,
}

/// A move that breaks a rule.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct IllegalMove {
    /// Its place in the list, from 1.
    pub number: u64,
    /// Its line, from 1.
    pub line: u64,
    /// The rule that it breaks.
    pub reason: Illegal,
    /// Its text, shortened and safe to print.
    pub quote: String,
    /// The rule in words: `disk 2 cannot go on the smaller disk 1`.
    pub explanation: String,
    pub(crate) attempt: Attempt,
}

/// A legal move that did not bring the goal one closer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WastedMove {
    /// Its place in the list, from 1.
    pub number: u64,
    /// The move.
    pub made: Move,
    /// A move that would have brought the goal closer; `None` if the goal had been reached.
    pub better: Option<Move>,
}

impl WastedMove {
    /// The move and the better one, in a sentence.
    pub fn sentence(&self, names: &Names) -> String {
        let better = self.better.map_or("the puzzle was already solved".into(), |step| {
            format!("better is {}", names.phrase(step))
        });
        format!(
            "The first wasted move is move {}, {}; {better}.",
            self.number,
            names.phrase(self.made)
        )
    }
}

impl Report {
    /// 0 unless solved and not cut off; then `(1 + shortest / moves) / 2`, which is from 0.5 to 1. Where the
    /// shortest is not proven, the best known length stands in.
    pub fn reward(&self) -> f64 {
        match self.best_known {
            _ if self.cut_off => 0.0,
            None => 0.0,
            Some(best) if best == self.moves => 1.0,
            Some(best) => (1.0 + best as f64 / self.moves as f64) / 2.0,
        }
    }

    /// The legal moves, as a solution from the start to `position`, for seeking and drawing.
    /// `None` from 2²⁰ moves on, and for the reports in `lists`.
    pub fn played(&self) -> Option<Solution> {
        let (rules, start) = (self.puzzle.rules().clone(), self.origin.clone());
        let mut board = Board::new(&start);
        let moves = self.played.as_ref()?.iter().map(|&pegs| board.shift(pegs));
        Some(Solution::of_moves(&Puzzle::new(rules, start, self.position.clone()).ok()?, moves))
    }
}

// A new field also goes into Python's `_report.py`, and into `docs/reference.md`.
impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("verdict", self.verdict.as_str())?;
        map.serialize_entry("solved", &self.verdict.is_solved())?;
        map.serialize_entry("moves", &self.moves)?;
        map.serialize_entry("shortest", &self.shortest.as_ref().map(Integer))?;
        map.serialize_entry("illegal", &self.illegal)?;
        map.serialize_entry("first_wasted", &self.first_wasted.map(|wasted| wasted.number))?;
        map.serialize_entry("remaining", &self.remaining.as_ref().map(Integer))?;
        map.serialize_entry("position", &self.position.to_string())?;
        map.serialize_entry("abbreviated", &self.abbreviated)?;
        map.serialize_entry("set_aside", &self.set_aside)?;
        map.serialize_entry("wrong_board", &self.wrong_board)?;
        map.serialize_entry("cut_off", &self.cut_off)?;
        map.serialize_entry("empty", &self.empty)?;
        map.serialize_entry("reward", &self.reward())?;
        map.serialize_entry("disks", &self.puzzle.disks())?;
        map.serialize_entry("first_line", &self.first_line)?;
        map.serialize_entry("reading", &self.reading)?;
        map.serialize_entry("slips", &self.slips)?;
        map.serialize_entry("message", &self.message)?;
        if let Some(spans) = &self.spans {
            map.serialize_entry("spans", spans)?;
        }
        if let Some(lists) = &self.lists {
            map.serialize_entry("lists", lists)?;
        }
        map.end()
    }
}

impl Serialize for IllegalMove {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(3))?;
        map.serialize_entry("move", &self.number)?;
        map.serialize_entry("line", &self.line)?;
        map.serialize_entry("reason", self.reason.as_str())?;
        map.end()
    }
}
