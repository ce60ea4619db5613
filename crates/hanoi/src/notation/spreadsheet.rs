//! CSV that is safe to open in a spreadsheet.

use std::borrow::Cow;

/// Text as a CSV cell that a spreadsheet will show and never run as a formula.
///
/// ```
/// use hanoi::notation::csv_cell;
///
/// assert_eq!(csv_cell("=1+1"), "'=1+1");
/// assert_eq!(csv_cell("a, b"), "\"a, b\"");
/// ```
pub fn csv_cell(text: &str) -> Cow<'_, str> {
    let mut row = csv_row([text, ""]);
    row.truncate(row.len() - ",\n".len());
    row.into()
}

/// A line of such cells, in which a terminal finds nothing to obey either.
#[doc(hidden)]
pub fn csv_row<Cell: AsRef<str>>(cells: impl IntoIterator<Item = Cell>) -> String {
    let harmless = |cell: Cell| {
        let text =
            cell.as_ref().replace(|c: char| c.is_control() && !c.is_whitespace(), "\u{fffd}");
        let is_formula =
            text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
        if is_formula { format!("'{text}") } else { text }
    };
    // Some spreadsheets split at semicolons. The writer quotes a cell that has its comment sign.
    let mut writer = csv::WriterBuilder::new().comment(Some(b';')).from_writer(Vec::new());
    writer.write_record(cells.into_iter().map(harmless)).expect("a vector takes any bytes");
    String::from_utf8_lossy(&writer.into_inner().expect("a vector takes any bytes")).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_stay_text() {
        let row = csv_row(["", "a;b", "say \"x\"", " @x", "two\nlines", "\u{1b}[2J"]);
        assert_eq!(row, ",\"a;b\",\"say \"\"x\"\"\",' @x,\"two\nlines\",\u{fffd}[2J\n");
        assert_eq!(csv_cell(""), "");
    }
}
