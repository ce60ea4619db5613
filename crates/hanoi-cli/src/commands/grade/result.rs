//! A graded row, as a line of JSON or CSV.

use std::collections::BTreeMap;

use anyhow::Result;
use hanoi::Puzzle;
use hanoi::check::{Checker, Report};
use hanoi::notation::csv_row;
use serde_json::value::RawValue;

use super::grader::Graded;

const FIRST_COLUMNS: [&str; 15] = [
    "id",
    "verdict",
    "solved",
    "moves",
    "shortest",
    "illegal_move",
    "illegal_line",
    "illegal_reason",
    "first_wasted",
    "remaining",
    "position",
    "abbreviated",
    "disks",
    "message",
    "error",
];
/// These follow the columns of `--by`, whose place scripts rely on.
const LATER_COLUMNS: [&str; 4] = ["slips", "reward", "cut_off", "empty"];

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum OutputFormat {
    /// One JSON object a row
    Jsonl,
    /// A table that is safe to open in a spreadsheet
    Csv,
}

pub struct Writer<'a> {
    format: OutputFormat,
    /// The fields that the summary is grouped by, which a table has too.
    by: Vec<Copied<'a>>,
    kept: Vec<Copied<'a>>,
}

/// A field of the rows, and its name in the results.
type Copied<'a> = (&'a str, String);

#[derive(serde::Serialize)]
struct Line<'a> {
    id: &'a RawValue,
    #[serde(flatten)]
    report: Option<&'a Report>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a String>,
    #[serde(flatten)]
    kept: BTreeMap<&'a str, Option<&'a RawValue>>,
}

impl<'a> Writer<'a> {
    pub fn new(format: OutputFormat, by: &[&'a str], keep: &[&'a str]) -> Result<Self> {
        let report = serde_json::to_value(Checker::new(&Puzzle::builder().disks(1))?.check(""))?;
        // A row's own `verdict` or `reward` must never pass for ours.
        let copied = |&field: &&'a str| match FIRST_COLUMNS.contains(&field) {
            false if report.get(field).is_none() => (field, field.to_owned()),
            _ => (field, format!("row_{field}")),
        };
        let by: Vec<_> = match format {
            OutputFormat::Csv => {
                by.iter().filter(|field| !FIRST_COLUMNS.contains(field)).map(copied).collect()
            }
            OutputFormat::Jsonl => Vec::new(),
        };
        let is_new = |field: &&&str| {
            !["id", "disks"].contains(field) && by.iter().all(|(known, _)| known != *field)
        };
        let kept = keep.iter().filter(is_new).map(copied).collect();
        Ok(Self { format, by, kept })
    }

    pub fn write(&self, rows: &[Graded], is_first: bool) -> Result<String> {
        match self.format {
            OutputFormat::Jsonl => rows.iter().map(|row| self.json(row)).collect(),
            OutputFormat::Csv => {
                let (first, later) = (FIRST_COLUMNS.map(Into::into), LATER_COLUMNS.map(Into::into));
                let header = is_first.then(|| self.csv(first, later, |(_, name)| name.clone()));
                Ok(header.into_iter().chain(rows.iter().map(|row| self.cells(row))).collect())
            }
        }
    }

    fn json(&self, row: &Graded) -> Result<String> {
        let value = |field| row.fields.get(field).map(|value| &*value.json);
        let line = Line {
            id: &row.id.json,
            report: row.outcome.as_ref().ok(),
            error: row.outcome.as_ref().err(),
            kept: self.kept.iter().map(|(field, name)| (&name[..], value(field))).collect(),
        };
        Ok(serde_json::to_string(&line)? + "\n")
    }

    fn cells(&self, row: &Graded) -> String {
        fn cell(value: Option<impl ToString>) -> String {
            value.map(|value| value.to_string()).unwrap_or_default()
        }
        let report = row.outcome.as_ref().ok();
        let illegal = report.and_then(|report| report.illegal.as_ref());
        let first = [
            row.id.text.clone(),
            cell(report.map(|report| report.verdict.as_str())),
            cell(report.map(|report| report.verdict.is_solved())),
            cell(report.map(|report| report.moves)),
            cell(report.and_then(|report| report.shortest.as_ref())),
            cell(illegal.map(|illegal| illegal.number)),
            cell(illegal.map(|illegal| illegal.line)),
            cell(illegal.map(|illegal| illegal.reason.as_str())),
            cell(report.and_then(|report| report.first_wasted).map(|wasted| wasted.number)),
            cell(report.and_then(|report| report.remaining.as_ref())),
            cell(report.map(|report| &report.position)),
            cell(report.map(|report| report.abbreviated)),
            cell(report.map(|report| report.puzzle.disks())),
            cell(report.map(|report| &report.message)),
            cell(row.outcome.as_ref().err()),
        ];
        let later = [
            cell(report.map(|report| report.slips.join(" "))),
            cell(report.map(Report::reward)),
            cell(report.map(|report| report.cut_off)),
            cell(report.map(|report| report.empty)),
        ];
        self.csv(first, later, |(field, _)| cell(row.fields.get(field).map(|value| &value.text)))
    }

    fn csv(
        &self,
        first: [String; FIRST_COLUMNS.len()],
        later: [String; LATER_COLUMNS.len()],
        copy: impl Fn(&Copied) -> String,
    ) -> String {
        let (by, kept) = (self.by.iter().map(&copy), self.kept.iter().map(&copy));
        csv_row(first.into_iter().chain(by).chain(later).chain(kept))
    }
}
