//! Text for a terminal. What a user or a program wrote may be of any length and hold any character.

use anstream::adapter::strip_str;
use anstyle::Style;
use unicode_width::UnicodeWidthStr;

/// For what matters most.
pub const BOLD: Style = Style::new().bold();
/// For what can be passed over.
pub const DIM: Style = Style::new().dimmed();

/// The most characters in a line of an error, which may quote anything that was typed.
const ERROR_CHARACTERS: usize = 500;

/// A line without control characters, and without its middle if it is very long.
pub fn printable(line: &str) -> String {
    let line = line.replace(char::is_control, "\u{fffd}");
    without_middle(&line, ERROR_CHARACTERS, [ERROR_CHARACTERS / 4, ERROR_CHARACTERS / 2])
}

/// The text without its colours and styles.
pub fn unstyled(text: &str) -> String {
    strip_str(text).to_string()
}

/// If the text has over `most` characters, keeps the first `start` and the last `end`, with `...` between.
pub(crate) fn without_middle(text: &str, most: usize, [start, end]: [usize; 2]) -> String {
    let mut text: Vec<_> = text.chars().collect();
    if text.len() > most {
        text.splice(start..text.len() - end, "...".chars());
    }
    text.into_iter().collect()
}

/// The first `most` characters of someone's text, made [`printable`].
pub(crate) fn excerpt(text: &str, most: usize) -> String {
    let start: String = text.chars().take(most + 1).collect();
    printable(&without_middle(&start, most, [most, 0]).replace('\t', " "))
}

/// The start of a line that a program printed, without its colours.
pub fn shortened(line: &str, most: usize) -> String {
    excerpt(&unstyled(&line[..line.floor_char_boundary(16 * most)]).replace('\t', "    "), most)
}

/// A name for a picture, where the `…` has to fit within the `most` characters too.
pub(crate) fn clipped(name: &str, most: usize) -> String {
    match name.chars().nth(most) {
        Some(_) => name.chars().take(most - 1).chain(['…']).collect(),
        None => name.into(),
    }
}

/// An [`excerpt`] in quotation marks.
pub(crate) fn quoted(text: &str) -> String {
    format!("'{}'", excerpt(text, 60))
}

/// Lower-cases a sentence's first letter, which must be ASCII, so that it can follow a comma or a colon.
pub(crate) fn lower(sentence: &str) -> String {
    sentence[..1].to_lowercase() + &sentence[1..]
}

/// The rows of a table, with two spaces between columns. `is_figure` picks the columns that stand
/// to the right. Cells may have colours.
pub fn aligned(rows: &[Vec<String>], is_figure: impl Fn(usize) -> bool) -> Vec<String> {
    let width = |cell: &String| unstyled(cell).width();
    let widest = |column| rows.iter().filter_map(|row| row.get(column)).map(width).max();
    let widths: Vec<_> = (0..).map_while(widest).collect();
    let padded = |(column, cell): (usize, &String)| {
        let space = " ".repeat(widths[column] - width(cell));
        if is_figure(column) { space + cell } else { format!("{cell}{space}") }
    };
    let line = |row: &Vec<_>| row.iter().enumerate().map(padded).collect::<Vec<_>>().join("  ");
    rows.iter().map(|row| line(row).trim_end().into()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_go_by_what_a_terminal_shows() {
        let bold = format!("{BOLD}Al{BOLD:#}");
        let rows = [["李雷", "7", "a"], [&bold, "100", ""]].map(|row| row.map(String::from).into());
        assert_eq!(aligned(&rows, |column| column == 1), ["李雷    7  a".into(), bold + "    100"]);
    }

    #[test]
    fn an_excerpt_says_where_it_was_cut() {
        assert_eq!([excerpt("a\tb", 3), excerpt("a\u{1b}bc", 3)], ["a b", "a\u{fffd}b..."]);
    }
}
