//! Rows from JSON Lines, a JSON array or CSV, read as they come.

use std::cell::Cell;
use std::fmt;
use std::io::{self, BufRead, BufReader, Cursor, Read};

use anyhow::{Context, Result, bail};
use hanoi::eval::Row;
use serde::Deserializer;
use serde::de::{Error, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::input::Input;

const ROW_BYTES: u64 = 64 << 20;
/// As much as is looked at to tell the format, and the most lines above a CSV header.
const SNIFF_BYTES: u64 = 64 << 10;
const TITLE_LINES: usize = 10;

/// A row as it was read. JSON is parsed later, on any core.
pub enum Record {
    Json(String),
    Cells(Row),
    Broken(String),
}

/// Takes each record, with the bytes that have been read.
type Visit<'a> = &'a mut dyn FnMut(Record, u64) -> Result<()>;

/// `response` names the column that a CSV header must have.
pub fn read(mut input: Input, response: &str, visit: Visit) -> Result<()> {
    let mut head = Vec::new();
    input
        .text
        .by_ref()
        .take(SNIFF_BYTES)
        .read_to_end(&mut head)
        .with_context(|| format!("cannot read {}", input.name))?;
    let sample = String::from_utf8_lossy(&head).into_owned();
    let (total, limit) = (Cell::new(0), Cell::new(ROW_BYTES));
    let text = BufReader::with_capacity(
        64 << 10,
        Metered { inner: Cursor::new(head).chain(input.text), total: &total, limit: &limit },
    );
    let mut visit = |record| {
        limit.set(total.get() + ROW_BYTES);
        visit(record, total.get())
    };
    let lines = || sample.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    let after_bracket = sample.trim_start().strip_prefix('[').map(str::trim_start);
    let is_lines = lines().next().is_some_and(|first| first.ends_with(']') || first.ends_with('}'))
        && lines().nth(1).is_some_and(|second| second.starts_with('{'));
    let result = match (after_bracket, lines().next(), csv_header(&sample, response)) {
        (_, None, _) => Ok(()),
        (Some(_), ..) if !is_lines => array(text, &mut visit),
        (_, Some("{"), _) => serde_json::Deserializer::from_reader(text)
            .into_iter::<Box<RawValue>>()
            .try_for_each(|row| visit(Record::Json(row?.get().into()))),
        (_, Some(first), Some((skipped, delimiter))) if !first.starts_with('{') => {
            csv(text, skipped, delimiter, &mut visit)
        }
        _ if lines().any(|line| line.starts_with('{')) => json_lines(text, &mut visit),
        _ => bail!(
            "{} is neither JSON Lines, a JSON array, nor CSV with a column '{response}'; name another column with --response-field",
            input.name
        ),
    };
    result.with_context(|| format!("cannot go on with {}", input.name))
}

fn json_lines(mut text: impl BufRead, visit: &mut dyn FnMut(Record) -> Result<()>) -> Result<()> {
    let mut bytes = Vec::new();
    while text.read_until(b'\n', &mut bytes)? > 0 {
        let line = String::from_utf8_lossy(&bytes);
        let ends = |c: char| c.is_whitespace() || "\u{feff}\x1a".contains(c);
        let mut rows =
            line.split('\r').map(|row| row.trim_matches(ends)).filter(|row| !row.is_empty());
        rows.try_for_each(|row| visit(Record::Json(row.into())))?;
        bytes.clear();
    }
    Ok(())
}

fn array(text: impl Read, visit: &mut dyn FnMut(Record) -> Result<()>) -> Result<()> {
    struct Rows<'a>(&'a mut dyn FnMut(Record) -> Result<()>, &'a mut Result<()>);

    impl<'de> Visitor<'de> for Rows<'_> {
        type Value = ();

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("an array of rows")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut rows: A) -> Result<(), A::Error> {
            while let Some(row) = rows.next_element::<Box<RawValue>>()? {
                *self.1 = self.0(Record::Json(row.get().into()));
                self.1.as_ref().map_err(A::Error::custom)?;
            }
            Ok(())
        }
    }

    let (mut json, mut visited) = (serde_json::Deserializer::from_reader(text), Ok(()));
    let parsed = json.deserialize_seq(Rows(visit, &mut visited)).and_then(|()| json.end());
    visited.and(parsed.context("the JSON array is broken; mend it, or write one object a line"))
}

/// The bytes above the header, and its delimiter.
fn csv_header(sample: &str, response: &str) -> Option<(usize, u8)> {
    let mut start = 0;
    for line in sample.split_inclusive(['\n', '\r']).take(2 * TITLE_LINES) {
        let is_response =
            |cell: &str| cell.trim().trim_matches('"').trim().eq_ignore_ascii_case(response);
        if let Some(delimiter) =
            b",;\t|".iter().find(|&&delimiter| line.split(char::from(delimiter)).any(is_response))
        {
            return Some((start, *delimiter));
        }
        start += line.len();
    }
    None
}

fn csv(
    mut text: impl Read,
    skipped: usize,
    delimiter: u8,
    visit: &mut dyn FnMut(Record) -> Result<()>,
) -> Result<()> {
    io::copy(&mut text.by_ref().take(skipped as u64), &mut io::sink())?;
    let mut reader =
        csv::ReaderBuilder::new().delimiter(delimiter).flexible(true).from_reader(text);
    let header = csv::StringRecord::from_byte_record_lossy(reader.byte_headers()?.clone());
    let columns = width(&header);
    for record in reader.byte_records() {
        let cells = csv::StringRecord::from_byte_record_lossy(record?);
        let filled = width(&cells);
        if filled > columns {
            visit(Record::Broken(format!(
                "the row has {filled} cells under {columns} headings; put quotes around a cell that holds the delimiter"
            )))?;
        } else if filled > 0 && cells != header {
            visit(Record::Cells(Row::from_cells(header.iter().zip(&cells))))?;
        }
    }
    Ok(())
}

/// The cells up to the last that is not empty.
fn width(cells: &csv::StringRecord) -> usize {
    cells.len() - cells.iter().rev().take_while(|cell| cell.trim().is_empty()).count()
}

/// Counts bytes, and fails once they pass a limit.
struct Metered<'a, R> {
    inner: R,
    total: &'a Cell<u64>,
    limit: &'a Cell<u64>,
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.total.get() > self.limit.get() {
            return Err(io::Error::other(format!(
                "a row is over {} MiB; check a text so long with 'hanoi check'",
                ROW_BYTES >> 20
            )));
        }
        let count = self.inner.read(buffer)?;
        self.total.set(self.total.get() + count as u64);
        Ok(count)
    }
}
