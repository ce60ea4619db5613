//! How the results of one group came out.

use std::collections::BTreeMap;

use num_traits::ToPrimitive;

use super::rate::Rate;
use crate::check::{Report, Verdict};

/// Each result is counted under one of these.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Column {
    Verdict(Verdict),
    CutOff,
    Empty,
    Error,
    /// A problem without a row.
    Missing,
}

impl Column {
    pub const ALL: [Self; 9] = [
        Self::Verdict(Verdict::Optimal),
        Self::Verdict(Verdict::Solved),
        Self::Verdict(Verdict::Unfinished),
        Self::Verdict(Verdict::Illegal),
        Self::Verdict(Verdict::Unreadable),
        Self::CutOff,
        Self::Empty,
        Self::Error,
        Self::Missing,
    ];

    fn of(report: &Report) -> Self {
        match report.verdict {
            // An answer with an illegal move was wrong before its tokens ran out.
            Verdict::Unfinished | Verdict::Unreadable if report.cut_off => Self::CutOff,
            Verdict::Unreadable if report.empty => Self::Empty,
            verdict => Self::Verdict(verdict),
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Verdict(verdict) => verdict.as_str(),
            Self::CutOff => "cut off",
            Self::Empty => "empty",
            Self::Error => "error",
            Self::Missing => "missing",
        }
    }
}

/// The parts of a report that the summary counts.
#[derive(Clone, Copy)]
pub(super) struct Outcome {
    pub disks: usize,
    column: Column,
    illegal_move: Option<u64>,
    shortest: Option<f64>,
}

impl Outcome {
    pub fn of(report: &Report) -> Self {
        Self {
            disks: report.puzzle.disks(),
            column: Column::of(report),
            illegal_move: report.illegal.as_ref().map(|illegal| illegal.number),
            shortest: report.shortest.as_ref().and_then(ToPrimitive::to_f64),
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Counts {
    columns: BTreeMap<Column, u64>,
    pub rate: Rate,
    /// For each move number, how many answers have their first illegal move there.
    illegal_moves: BTreeMap<u64, u64>,
    /// The sum of the known shortest lengths, and how many were summed.
    shortest: [f64; 2],
}

impl Counts {
    pub fn add(&mut self, outcome: Outcome, puzzle: u64) {
        self.add_to(outcome.column, 1);
        self.rate
            .add(puzzle, matches!(outcome.column, Column::Verdict(verdict) if verdict.is_solved()));
        if let Some(place) = outcome.illegal_move {
            *self.illegal_moves.entry(place).or_default() += 1;
        }
        if let Some(moves) = outcome.shortest {
            self.shortest = [self.shortest[0] + moves, self.shortest[1] + 1.0];
        }
    }

    pub fn add_to(&mut self, column: Column, count: u64) {
        *self.columns.entry(column).or_default() += count;
    }

    pub fn take_from(&mut self, column: Column, count: u64) {
        self.columns.entry(column).and_modify(|known| *known -= count);
    }

    pub fn merge(&mut self, other: &Self) {
        other.columns.iter().for_each(|(&column, &count)| self.add_to(column, count));
        other
            .illegal_moves
            .iter()
            .for_each(|(&place, count)| *self.illegal_moves.entry(place).or_default() += count);
        self.rate.merge(&other.rate);
        self.shortest = [0, 1].map(|part| self.shortest[part] + other.shortest[part]);
    }

    pub fn count(&self, column: Column) -> u64 {
        self.columns.get(&column).copied().unwrap_or(0)
    }

    /// The number of results, graded or not.
    pub fn rows(&self) -> u64 {
        self.rate.all.graded + self.count(Column::Error)
    }

    /// How many answers the solve rate leaves out: errors and missing ones.
    pub fn left_out(&self) -> u64 {
        self.count(Column::Error) + self.count(Column::Missing)
    }

    /// The lower quartile, median and upper quartile of the first illegal move's number.
    pub fn illegal_quartiles(&self) -> Option<[f64; 3]> {
        let last = self.illegal_moves.values().sum::<u64>().checked_sub(1)?;
        let at = |rank: f64| {
            let mut seen = 0;
            let passed = |(_, count): &(_, &u64)| {
                seen += *count;
                seen > rank as u64
            };
            self.illegal_moves.iter().find(passed).map_or(0.0, |(&place, _)| place as f64)
        };
        Some([0.25, 0.5, 0.75].map(|share| {
            let rank = share * last as f64;
            at(rank) + rank.fract() * (at(rank.ceil()) - at(rank))
        }))
    }

    pub fn mean_shortest(&self) -> Option<f64> {
        Some(self.shortest[0] / self.shortest[1]).filter(|mean| mean.is_finite())
    }
}
