//! The buttons under a verdict. Here the puzzle and the names may be left over from an earlier list,
//! so the page also looks for settings that suit the list better.

use hanoi::check::{self, Report};
use hanoi::frontend::words::counted;
use hanoi::notation::Names;
use serde::Serialize;
use tsify::Tsify;

use crate::link::MOST_DISKS;

/// A button's label, with the field that it is about and the value that it gives, if it knows one.
#[derive(Serialize, Tsify)]
pub struct Remedy {
    label: String,
    field: &'static str,
    value: Option<String>,
}

impl Remedy {
    /// The label names a peg as the list does, and the value as the puzzle's settings do.
    pub fn of(advice: check::Remedy, listed: &Names, names: &Names) -> Option<Self> {
        use check::Remedy::*;
        let (label, field, value) = match advice {
            Disks(disks @ ..=MOST_DISKS) => {
                (format!("Use {}", counted(disks, "disk")), "disks", Some(disks.to_string()))
            }
            Goal(peg) => {
                (format!("{} is the goal", listed.of(peg)), "to", Some(names.of(peg).into()))
            }
            AnyGoal => ("Any other peg is the goal".into(), "any", Some("on".into())),
            Template => ("Give a template".into(), "template", None),
            SkipNumber => ("Give a template, with {step} for the number".into(), "template", None),
            AnswerAfter => ("Say where the answer begins".into(), "after", None),
            check::Remedy::Names => ("Name the pegs".into(), "names", None),
            Pegs => ("Change the number of pegs".into(), "pegs", None),
            _ => return None,
        };
        Some(Self { label, field, value })
    }
}

/// A remark and its button, if the text defines a function in Python.
pub fn python(text: &str) -> Option<(String, Remedy)> {
    let defines = |line: &str| line.trim_start().starts_with("def ") && line.contains('(');
    let remark =
        "This text has a Python program. Check reads only moves, and the editor can run it.";
    let remedy =
        Remedy { label: "Open it in the Python editor".into(), field: "python", value: None };
    text.lines().any(defines).then(|| (remark.into(), remedy))
}

/// A remark and its button, if the pegs' names make a difference to a list that can be read without them.
pub fn without_names(named: &Report, unnamed: &Report, names: &str) -> Option<(String, Remedy)> {
    let outcome = |report: &Report| (report.verdict, report.moves);
    if outcome(named) == outcome(unnamed) || unnamed.verdict == check::Verdict::Unreadable {
        return None;
    }
    let otherwise = match unnamed.verdict.is_solved() {
        true => "solves the puzzle".into(),
        false => format!("fails after {}", counted(unnamed.moves, "legal move")),
    };
    let names = names.split(',').map(str::trim).collect::<Vec<_>>().join(", ");
    let remark =
        format!("The pegs are named {names} here. Without those names, the list {otherwise}.");
    let label = "Check without the names".into();
    Some((remark, Remedy { label, field: "names", value: Some(String::new()) }))
}

/// A remark and its button, if a failed list seems to be for a tower of another size: it gets further
/// with the size that is `inferred` from it, or it is as long as that size's solution, within a tenth.
pub fn other_size(
    report: &Report,
    inferred: impl Fn() -> Option<Report>,
) -> Option<(String, Remedy)> {
    let (puzzle, spans) = (&report.puzzle, report.spans.iter().flatten());
    let is_offered = report.remedies.iter().any(|advice| matches!(advice, check::Remedy::Disks(_)));
    puzzle.start().tower_peg().and(puzzle.goal().tower_peg()).filter(|_| !is_offered)?;
    let places = spans.filter_map(|span| span.place).filter(|place| Some(place.0) == report.list);
    let length = places.map(|place| place.1).max()?;
    let is_textbook = puzzle.pegs() == 3 && puzzle.rules().is_classic();
    // Below three disks, any short list would have the right length.
    let by_length =
        (3..32).find(|disks| is_textbook && length.abs_diff((1 << disks) - 1) * 10 < 1 << disks);
    let disks = by_length
        .or_else(|| inferred().filter(|own| own.moves > report.moves).map(|own| own.puzzle.disks()))
        .filter(|&disks| disks != puzzle.disks())?;
    let remark = format!(
        "The list has {}, and seems to be for {}. The puzzle has {}.",
        counted(length, "move"),
        counted(disks, "disk"),
        puzzle.disks()
    );
    Some((remark, Remedy::of(check::Remedy::Disks(disks), &report.names, &report.names)?))
}
