//! A CSV file in which some cells can be changed, and every other byte stays.

use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};
use encoding_rs::{Encoding, UTF_8, UTF_16LE};

/// How many rows at the top are used to guess the separator.
const TELLING_ROWS: usize = 5;

pub struct Cell {
    /// Without white space around it.
    pub text: String,
    /// Its bytes, with any quotation marks.
    span: Range<usize>,
}

pub struct Sheet {
    pub rows: Vec<Vec<Cell>>,
    /// The file's bytes, converted to UTF-8 if it is in UTF-16, as Blackboard's is.
    bytes: Vec<u8>,
    encoding: &'static Encoding,
    separator: u8,
}

impl Sheet {
    pub fn new(bytes: Vec<u8>) -> Self {
        let encoding = Encoding::for_bom(&bytes).map_or(UTF_8, |(encoding, _)| encoding);
        let bytes = if encoding == UTF_8 {
            bytes
        } else {
            encoding.decode_without_bom_handling(&bytes).0.into_owned().into()
        };
        let width =
            |rows: &[Vec<Cell>]| rows.iter().take(TELLING_ROWS).map(Vec::len).sum::<usize>();
        let ways = [b'\t', b';', b','].map(|separator| (separator, rows(&bytes, separator)));
        let (separator, rows) =
            ways.into_iter().max_by_key(|(_, rows)| width(rows)).expect("there are three");
        Self { rows, bytes, encoding, separator }
    }

    /// The file with a new number in one column of some rows, which come in order.
    pub fn with(
        &self,
        column: usize,
        numbers: impl IntoIterator<Item = (usize, String)>,
    ) -> Vec<u8> {
        let (mut bytes, mut copied) = (Vec::new(), 0);
        let is_quoted = |cell: &Cell| self.bytes[cell.span.clone()].ends_with(b"\"");
        for (row, number) in numbers {
            let cells = &self.rows[row];
            let end = cells.last().map_or(0, |last| last.span.end);
            let span = cells.get(column).map_or(end..end, |cell| cell.span.clone());
            let needs_quotes = number.contains(self.separator as char)
                || cells.get(column).is_some_and(is_quoted)
                || cells.iter().filter(|cell| !cell.span.is_empty()).all(is_quoted);
            bytes.extend(&self.bytes[copied..span.start]);
            // A spreadsheet may leave out the empty cells at the end of a row.
            bytes.extend(vec![self.separator; (column + 1).saturating_sub(cells.len())]);
            bytes.extend(if needs_quotes { format!("\"{number}\"") } else { number }.bytes());
            copied = span.end;
        }
        bytes.extend(&self.bytes[copied..]);
        if self.encoding == UTF_8 {
            return bytes;
        }
        let in_order = if self.encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        String::from_utf8_lossy(&bytes).encode_utf16().flat_map(in_order).collect()
    }
}

fn rows(bytes: &[u8], separator: u8) -> Vec<Vec<Cell>> {
    let mut reader = ReaderBuilder::new().delimiter(separator).build();
    let (mut rows, mut cells, mut text) = (Vec::new(), Vec::new(), vec![0; bytes.len() + 1]);
    let (mut start, mut read, mut written) = (0, 0, 0);
    loop {
        let (result, taken, given) = reader.read_field(&bytes[read..], &mut text[written..]);
        (read, written) = (read + taken, written + given);
        match result {
            ReadFieldResult::Field { record_end } => {
                // The reader also consumed the separator after the cell, and any line breaks before it.
                let end = read - taken.min(1);
                start += bytes[start..end].iter().take_while(|byte| b"\r\n".contains(byte)).count();
                cells.push(Cell {
                    text: String::from_utf8_lossy(&text[..written]).trim().into(),
                    span: start..end,
                });
                rows.extend(record_end.then(|| std::mem::take(&mut cells)));
                (start, written) = (read, 0);
            }
            ReadFieldResult::End => return rows,
            ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
        }
    }
}
