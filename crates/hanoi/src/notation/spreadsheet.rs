//! CSV that is safe to open in a spreadsheet.

use std::borrow::Cow;

use csv::QuoteStyle;

/// Text as a CSV cell that a spreadsheet will show and never run as a formula. Control
/// characters that a terminal would obey are replaced.
///
/// ```
/// use hanoi::notation::csv_cell;
///
/// assert_eq!(csv_cell("=1+1"), "'=1+1");
/// assert_eq!(csv_cell("a, b"), "\"a, b\"");
/// ```
pub fn csv_cell(text: &str) -> Cow<'_, str> {
    // Alone on its line, an empty cell would be quoted.
    if text.is_empty() {
        return text.into();
    }
    let mut cell = csv_row([text]);
    cell.pop();
    cell.into()
}

/// A CSV line whose cells are made safe as by [`csv_cell`].
pub fn csv_row<Cell: AsRef<str>>(cells: impl IntoIterator<Item = Cell>) -> String {
    let is_command = |c: char| c.is_control() && !c.is_whitespace();
    let cells: Vec<_> =
        cells.into_iter().map(|cell| cell.as_ref().replace(is_command, "\u{fffd}")).collect();
    let as_text = |text: &String| {
        let is_formula =
            text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
        if is_formula { format!("'{text}") } else { text.clone() }
    };
    // Some spreadsheets split at semicolons and tabs too. The writer quotes a cell that has its
    // comment sign, but it has only one such sign, so a tab has the whole line quoted.
    let has_tab = cells.iter().any(|cell| cell.contains('\t'));
    let mut writer = csv::WriterBuilder::new()
        .comment(Some(b';'))
        .quote_style(if has_tab { QuoteStyle::Always } else { QuoteStyle::Necessary })
        .from_writer(Vec::new());
    writer.write_record(cells.iter().map(as_text)).expect("a vector takes any bytes");
    String::from_utf8_lossy(&writer.into_inner().expect("a vector takes any bytes")).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_stay_text() {
        let row = csv_row(["", "a;b", "say \"x\"", " @x", "two\nlines", "\u{1b}[2J"]);
        assert_eq!(row, ",\"a;b\",\"say \"\"x\"\"\",' @x,\"two\nlines\",\u{fffd}[2J\n");
        assert_eq!([csv_cell(""), csv_cell("a\u{1b}b")], ["", "a\u{fffd}b"]);
    }

    #[test]
    fn a_tab_cannot_start_a_cell_of_its_own() {
        assert_eq!(csv_cell("a\t=1+1"), "\"a\t=1+1\"");
        assert_eq!(csv_row(["1", "a\t=1+1"]), "\"1\",\"a\t=1+1\"\n");
    }
}
