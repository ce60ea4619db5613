//! A graded row, as lines of JSON or CSV.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::grader::{Graded, Grader, Value};
use crate::check::Report;
use crate::notation::csv_row;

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
/// These follow the groups' columns, whose place scripts rely on. The kept fields and `sample` come last.
const LATER_COLUMNS: [&str; 4] = ["slips", "reward", "cut_off", "empty"];
const OTHER_FIELDS: [&str; 6] =
    ["sample", "illegal", "set_aside", "wrong_board", "first_line", "reading"];

#[derive(serde::Serialize)]
struct Line<'a> {
    id: &'a RawValue,
    sample: usize,
    #[serde(flatten)]
    report: Option<&'a Report>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    #[serde(flatten)]
    kept: &'a BTreeMap<String, Option<&'a RawValue>>,
}

impl Grader {
    /// A JSON object for each sample of a row.
    pub fn json_lines(&self, row: &Graded) -> Vec<String> {
        let json = |field| self.value_in(row, field).map(|value| &*value.json);
        let kept = &self.kept().map(|field| (result_name(field), json(field))).collect();
        let line = |(result, sample): (&Result<_, super::RowError>, _)| {
            let (report, error) =
                (result.as_ref().ok(), result.as_ref().err().map(ToString::to_string));
            // Most lines fit, so that this seldom has to grow.
            let mut line = Vec::with_capacity(1000);
            serde_json::to_writer(
                &mut line,
                &Line { id: &row.id.json, sample, report, error, kept },
            )
            .expect("every name is a string");
            String::from_utf8(line).expect("JSON is text")
        };
        row.samples.iter().zip(1..).map(line).collect()
    }

    /// The first line of a table of results.
    pub fn csv_header(&self) -> String {
        self.csv(
            FIRST_COLUMNS.map(Into::into),
            LATER_COLUMNS.map(Into::into),
            "sample".into(),
            result_name,
        )
    }

    /// A line of that table for each sample of a row. No cell runs as a formula.
    pub fn csv_lines(&self, row: &Graded) -> String {
        fn cell(value: Option<impl ToString>) -> String {
            value.map(|value| value.to_string()).unwrap_or_default()
        }
        let line = |(result, sample): (&Result<Report, _>, u32)| {
            let report = result.as_ref().ok();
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
                cell(result.as_ref().err()),
            ];
            let later = [
                cell(report.map(|report| report.slips.join(" "))),
                cell(report.map(Report::reward)),
                cell(report.map(|report| report.cut_off)),
                cell(report.map(|report| report.empty)),
            ];
            let copy = |field: &str| cell(self.value_in(row, field).map(|value| &value.text));
            self.csv(first, later, sample.to_string(), copy)
        };
        row.samples.iter().zip(1..).map(line).collect()
    }

    fn csv(
        &self,
        first: [String; FIRST_COLUMNS.len()],
        later: [String; LATER_COLUMNS.len()],
        sample: String,
        copy: impl Fn(&str) -> String,
    ) -> String {
        let by =
            || self.by.iter().map(String::as_str).filter(|field| !FIRST_COLUMNS.contains(field));
        let kept = self.kept().filter(|field| by().all(|known| known != *field));
        csv_row(
            first
                .into_iter()
                .chain(by().map(&copy))
                .chain(later)
                .chain(kept.map(&copy))
                .chain([sample]),
        )
    }

    /// The fields to copy into each result, except `id` and `disks`, which results have anyway.
    fn kept(&self) -> impl Iterator<Item = &str> {
        self.keep.iter().map(String::as_str).filter(|field| !["id", "disks"].contains(field))
    }

    fn value_in<'a>(&self, row: &'a Graded, field: &str) -> Option<&'a Value> {
        row.entry.values[self.wanted.iter().position(|wanted| wanted == field)?].as_ref()
    }
}

/// The output name of a copied field: a row's own `verdict` becomes `row_verdict`, to avoid a clash.
fn result_name(field: &str) -> String {
    let is_ours =
        FIRST_COLUMNS.iter().chain(&LATER_COLUMNS).chain(&OTHER_FIELDS).any(|&own| own == field);
    if is_ours { format!("row_{field}") } else { field.into() }
}
