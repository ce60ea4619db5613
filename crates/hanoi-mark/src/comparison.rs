//! What a program printed, beside what was expected.

use anstyle::Style;
use hanoi::check::{Examination, Report, Role, Verdict};
use hanoi::frontend::words::{BOLD, aligned, shortened};
use hanoi::notation::{Format, Listing};

use crate::assignment::Assignment;
use crate::attempt::Attempt;

/// How many moves are shown before the first wrong one, and how many in all.
const ROWS_BEFORE: usize = 3;
const ROWS: usize = 7;
const PRINTED_CHARACTERS: usize = 48;

/// The moves around the first wrong one, beside the right ones. Where no move was read, the output's
/// first lines stand in for them.
pub fn side_by_side(attempt: &Attempt, trial: usize, assignment: &Assignment) -> String {
    let Examination { reports, expected, names, .. } = &attempt.examination;
    let (output, report) = (&attempt.trials[trial].exit.stdout, &reports[trial]);
    let heading = if attempt.is_returned { "You returned" } else { "You printed" };
    let spans = report
        .spans
        .iter()
        .flatten()
        .filter(|span| matches!(span.role, Role::Move | Role::Unreadable));
    let mut printed: Vec<_> = spans.map(|span| &span.text[..]).collect();
    let is_read = report.verdict != Verdict::Unreadable && !printed.is_empty();
    let wasted = report.first_wasted.filter(|_| !assignment.any_length);
    let wrong = is_read.then(|| wasted.map_or(report.moves, |wasted| wasted.number - 1) as usize);
    if !is_read {
        printed = output.lines().filter(|line| !line.trim().is_empty()).take(ROWS + 1).collect();
    }
    let in_format = assignment
        .format
        .as_ref()
        .filter(|_| !is_read)
        .and_then(|format| lines_in(format, report, assignment));
    let expected =
        in_format.unwrap_or_else(|| expected.iter().map(|&step| names.phrase(step)).collect());
    let (first, length) =
        (wrong.unwrap_or(0).saturating_sub(ROWS_BEFORE), printed.len().max(expected.len()));
    let illegal = report.illegal.as_ref().map(|illegal| illegal.number as usize - 1);
    let row = |at: usize| {
        let own = printed.get(at).map(|line| shortened(line.trim(), PRINTED_CHARACTERS));
        let right = expected.get(at).map(|line| shortened(line, PRINTED_CHARACTERS));
        let remark = match wrong {
            Some(_) if Some(at) == illegal => "<- illegal",
            Some(wrong) if at == wrong && own.is_none() => "<- missing",
            Some(wrong) if at == wrong => "<- first wrong move",
            _ => "",
        };
        let number = if is_read { (at + 1).to_string() } else { String::new() };
        [number, own.unwrap_or_default(), right.unwrap_or_default(), remark.into()]
    };
    let dots = |has_more: [bool; 2]| {
        let [own, right] = has_more.map(|has_more| if has_more { "..." } else { "" });
        has_more.contains(&true).then(|| ["", own, right, ""].map(String::from))
    };
    let end = length.min(first + ROWS);
    let rows: Vec<_> = [["", heading, "Expected", ""].map(String::from)]
        .into_iter()
        .chain(dots([first > 0; 2]))
        .chain((first..end).map(row))
        .chain(dots([printed.len() > end, expected.len() > end]))
        .map(Vec::from)
        .collect();
    let styled = |(line, row): (String, &Vec<String>)| {
        let style = if row[3].is_empty() { Style::new() } else { BOLD };
        format!("{style}  {line}{style:#}")
    };
    let lines = aligned(&rows, |column| column == 0).into_iter().zip(&rows).map(styled);
    lines.collect::<Vec<_>>().join("\n")
}

/// The first lines of a solution, in the format that is demanded.
fn lines_in(format: &Format, report: &Report, assignment: &Assignment) -> Option<Vec<String>> {
    let (solution, mut text) = (report.puzzle.solve().ok()?, Vec::new());
    let listing =
        Listing::builder(&solution).format(format.clone()).names(assignment.names.clone());
    listing.build().ok()?.write_to(&mut text).ok()?;
    Some(String::from_utf8_lossy(&text).lines().take(ROWS + 1).map(String::from).collect())
}
