//! Rows from JSON Lines, a JSON array or CSV, read as they come.

use std::io::{self, BufRead, Cursor, Read};
use std::iter;

use serde::de::IgnoredAny;

use super::json::{utf8, with_nulls};
use super::row::ROW_BYTES;
use super::{Row, RowError};
use crate::words::quoted;

/// The bytes read to detect the format, and the lines searched for a CSV header.
const SNIFF_BYTES: u64 = 64 << 10;
const TITLE_LINES: usize = 10;

/// A row as it was read. Its JSON is parsed later, so that any thread can do that.
pub struct Record {
    kind: Kind,
    /// Its length in the file.
    pub bytes: usize,
}

enum Kind {
    Json(String),
    /// The fields that could be read, and what is wrong with the rest.
    Fields(Row, Result<(), RowError>),
}

/// Why the rest of a file cannot be read. Each message names the cause and the way out.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum FileError {
    #[error(
        "it is neither JSON Lines, a JSON array, nor CSV with a column {0}; give one of those, or name another column"
    )]
    UnknownFormat(String),
    #[error("the quote on line {0} is never closed; close it, and double each quote within a cell")]
    BrokenQuote(u64),
    #[error("the JSON is broken on line {0} ({1}); mend it, or write one object a line")]
    BrokenJson(u64, String),
    #[error("the row on line {0} is over {mebibytes} MiB, or has a quote that is never closed; mend it, or write one object a line", mebibytes = ROW_BYTES >> 20)]
    Endless(u64),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Record {
    /// A JSON object, which need not be valid.
    pub fn from_json(text: impl Into<String>) -> Self {
        let text = text.into();
        Self { bytes: text.len(), kind: Kind::Json(text) }
    }

    /// Its fields. Fails if it is not one whole row.
    pub fn row(self) -> Result<Row, RowError> {
        let (row, soundness) = self.parse();
        soundness.map(|()| row)
    }

    /// Its fields, as far as they can be read, and what is wrong with it.
    pub(super) fn parse(self) -> (Row, Result<(), RowError>) {
        match self.kind {
            Kind::Json(text) => match Row::from_json(&text) {
                Ok(row) => (row, Ok(())),
                Err(error) => (Row::from_start_of_json(&text), Err(error)),
            },
            Kind::Fields(row, soundness) => (row, soundness),
        }
    }
}

type Next<'a> = Box<dyn FnMut() -> Result<Option<Record>, FileError> + 'a>;

/// The rows of a text in UTF-8. CSV is known by a heading that is one of `columns`.
///
/// Fails if the text is in none of the three formats. In JSON Lines a fault spoils only its own
/// row; elsewhere the rows end with the first fault that hides where the next one begins.
pub fn records<'a, R: BufRead + 'a>(
    mut text: R,
    columns: &[&str],
) -> Result<impl Iterator<Item = Result<Record, FileError>> + use<'a, R>, FileError> {
    let mut head = Vec::new();
    text.by_ref().take(SNIFF_BYTES).read_to_end(&mut head)?;
    let sample = utf8(&head).into_owned();
    let text = Cursor::new(head).chain(text);
    let lines = || sample.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    let is_lines = lines().next().is_some_and(|first| first.ends_with([']', '}']))
        && lines().nth(1).is_some_and(|second| second.starts_with('{'));
    let next = match (lines().next().unwrap_or("{"), csv_header(&sample, columns)) {
        (first, _) if first == "{" || (first.starts_with('[') && !is_lines) => json_values(text),
        (first, Some((titles, delimiter))) if !first.starts_with('{') => {
            csv(text, titles, delimiter, if sample.contains('\n') { b'\n' } else { b'\r' })?
        }
        _ if lines().any(|line| line.starts_with('{')) => json_lines(text),
        _ => return Err(FileError::UnknownFormat(quoted(columns.first().unwrap_or(&"")))),
    };
    let mut next = Some(next);
    Ok(iter::from_fn(move || next.as_mut()?().inspect_err(|_| next = None).transpose()))
}

/// Whether a character may stand between rows. Joining files leaves byte order marks there.
fn is_between(c: char) -> bool {
    c.is_whitespace() || ",\u{feff}\x1a".contains(c)
}

fn json_lines<'a>(mut text: impl BufRead + 'a) -> Next<'a> {
    let mut waiting = Vec::new();
    Box::new(move || {
        while waiting.is_empty() {
            let mut line = Vec::new();
            let bytes = text.by_ref().take(ROW_BYTES as u64).read_until(b'\n', &mut line)?;
            let line = utf8(&line);
            if bytes == 0 {
                break;
            } else if bytes == ROW_BYTES && !line.ends_with('\n') {
                let kind = Kind::Fields(Row::from_start_of_json(&line), Err(RowError::Oversized));
                return Ok(Some(Record { kind, bytes: bytes + text.skip_until(b'\n')? }));
            }
            let rows = line.rsplit('\r').map(|row| row.trim_matches(is_between));
            waiting.extend(rows.filter(|row| !row.is_empty()).map(Record::from_json));
        }
        Ok(waiting.pop())
    })
}

/// The items of an array, or objects that take several lines each.
fn json_values<'a>(mut text: impl Read + 'a) -> Next<'a> {
    let (mut held, mut at, mut line, mut is_in_array) = (Vec::new(), 0, 1, false);
    Box::new(move || {
        loop {
            let rest = &held[at..];
            let mut values = serde_json::Deserializer::from_slice(rest).into_iter::<IgnoredAny>();
            let (length, is_row) = match (rest.first().map(|&byte| char::from(byte)), is_in_array) {
                (Some('['), false) | (Some(']'), true) => {
                    is_in_array = !is_in_array;
                    (1, false)
                }
                (Some(first), _) if is_between(first) => (1, false),
                _ => match values.next().transpose() {
                    Ok(Some(_)) => (values.byte_offset(), true),
                    // The row may only be incomplete, or have Python's NaN.
                    parsed => {
                        let is_broken = parsed.as_ref().is_err_and(|error| !error.is_eof());
                        let mut more = if is_broken { with_nulls(rest) } else { rest.to_vec() };
                        let room =
                            (rest.len() + (1 << 20)).min(ROW_BYTES.saturating_sub(rest.len()));
                        let room = if more == rest { room } else { 0 };
                        text.by_ref().take(room as u64).read_to_end(&mut more)?;
                        if more == rest {
                            return end_of_values(parsed.err(), room, line, is_in_array)
                                .map(|()| None);
                        }
                        (held, at) = (more, 0);
                        continue;
                    }
                },
            };
            (at, line) =
                (at + length, line + memchr::memchr_iter(b'\n', &rest[..length]).count() as u64);
            if is_row {
                return Ok(Some(Record::from_json(utf8(&rest[..length]))));
            }
        }
    })
}

/// Why no row begins on `line`, unless the text has simply ended.
fn end_of_values(
    fault: Option<serde_json::Error>,
    room: usize,
    line: u64,
    is_in_array: bool,
) -> Result<(), FileError> {
    match fault {
        Some(fault) if fault.is_eof() && room == 0 => Err(FileError::Endless(line)),
        Some(fault) => {
            let cause = fault.to_string().split(" at line").take(1).collect();
            Err(FileError::BrokenJson(line + fault.line() as u64 - 1, cause))
        }
        None if is_in_array => Err(FileError::BrokenJson(line, "the array is never closed".into())),
        None => Ok(()),
    }
}

/// Finds the header: returns the number of non-empty lines above it, and the delimiter.
fn csv_header(sample: &str, columns: &[&str]) -> Option<(usize, u8)> {
    let is_column = |cell: &str| {
        columns
            .iter()
            .any(|column| cell.trim().trim_matches('"').trim().eq_ignore_ascii_case(column))
    };
    let lines = sample.split(['\n', '\r']).filter(|line| !line.is_empty());
    lines.take(TITLE_LINES).enumerate().find_map(|(titles, line)| {
        let parts = |&delimiter: &u8| line.split(char::from(delimiter)).any(is_column);
        Some((titles, b",;\t|".iter().copied().find(parts)?))
    })
}

/// Keeps a copy of what the CSV parser has read, and ends the text once that is too much for a row.
struct Taped<R> {
    text: R,
    tape: Vec<u8>,
}

impl<R: Read> Read for Taped<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = if self.tape.len() > ROW_BYTES { 0 } else { self.text.read(buffer)? };
        self.tape.extend_from_slice(&buffer[..count]);
        Ok(count)
    }
}

fn csv<'a>(
    text: impl Read + 'a,
    titles: usize,
    delimiter: u8,
    line_end: u8,
) -> Result<Next<'a>, FileError> {
    // The added line end lets `broken_quote` see a quote that is still open at the end of the text.
    let text = Taped { text: text.chain(&b"\n"[..]), tape: Vec::new() };
    let mut parser = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .flexible(true)
        .has_headers(false)
        .from_reader(text);
    let mut first_line = 1;
    let mut next = move || {
        let (start, mut cells) = (parser.position().byte(), csv::ByteRecord::new());
        let has_row = parser.read_byte_record(&mut cells).map_err(io::Error::from)?;
        let bytes = (parser.position().byte() - start) as usize;
        let written: Vec<_> = parser.get_mut().tape.drain(..bytes).collect();
        let (row, cells) =
            (written.trim_ascii_start(), csv::StringRecord::from_byte_record_lossy(cells));
        let lines = |text| memchr::memchr_iter(line_end, text).count() as u64;
        let (line, text) = (first_line + lines(&written[..bytes - row.len()]), utf8(row));
        first_line += lines(&written);
        match broken_quote(&cells, &text) {
            _ if bytes > ROW_BYTES => Err(FileError::Endless(line)),
            Some(before) => Err(FileError::BrokenQuote(line + lines(before.as_bytes()))),
            None => Ok(has_row.then_some((cells, bytes))),
        }
    };
    (0..titles).try_for_each(|_| next().map(drop))?;
    let (header, _) = next()?.unwrap_or_default();
    let headings = width(&header);
    Ok(Box::new(move || {
        while let Some((cells, bytes)) = next()? {
            let kind = match width(&cells) {
                // In a table of one column, `""` is an empty answer.
                0 if headings > 1 || cells.as_slice() != "" || cells.len() > 1 => continue,
                _ if cells == header => continue,
                cells if cells > headings => {
                    Kind::Fields(Row::default(), Err(RowError::ExtraCells { cells, headings }))
                }
                _ => Kind::Fields(Row::from_cells(header.iter().zip(&cells)), Ok(())),
            };
            return Ok(Some(Record { kind, bytes }));
        }
        Ok(None)
    }))
}

/// Detects an unclosed quote, which the CSV parser accepts and which swallows later rows. Each cell
/// of several lines must appear properly quoted in the raw text, `written`. If one does not,
/// returns the text up to the end of the last such cell that does.
fn broken_quote<'a>(cells: &csv::StringRecord, written: &'a str) -> Option<&'a str> {
    let line_end = |text: &str| memchr::memchr2(b'\n', b'\r', text.as_bytes());
    let mut rest = written;
    for cell in cells.iter().filter(|cell| line_end(cell).is_some()) {
        // Spaces may stand on either side of the closing quote.
        let opened = format!("\"{}", cell.trim_end_matches([' ', '\t']).replace('"', "\"\""));
        let after = || {
            let start = line_end(rest)?.checked_sub(line_end(&opened)?)?;
            rest.get(start..)?
                .strip_prefix(&opened)?
                .trim_start_matches([' ', '\t'])
                .strip_prefix('"')
        };
        match after() {
            Some(after) => rest = after,
            None => return Some(&written[..written.len() - rest.len()]),
        }
    }
    None
}

/// The number of cells, without empty ones at the end.
fn width(cells: &csv::StringRecord) -> usize {
    cells.len() - cells.iter().rev().take_while(|cell| cell.trim().is_empty()).count()
}
