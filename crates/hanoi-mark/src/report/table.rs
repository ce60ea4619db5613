//! A class's marks for a person.

use std::collections::BTreeSet;

use anstyle::AnsiColor;
use hanoi::check::Verdict;
use hanoi::frontend::words::{BOLD, DIM, aligned};

use super::summary;
use crate::marks::{How, Marks, Outcome, Standing};

/// The feedback on one program, or a table of several with their summary.
pub fn write(class: &[Marks], points: f64) -> String {
    if let [only] = class {
        return format!("{}\n", only.feedback);
    }
    // Collect the sizes from everyone, since a program may have been marked at only one.
    let disks: BTreeSet<_> =
        class.iter().flat_map(|marks| &marks.sizes).map(|size| size.disks).collect();
    let sizes: Vec<_> = disks.iter().map(usize::to_string).collect();
    let mut rows = vec![vec!["Disks:".into(), sizes.join(" "), "Score".into(), "Result".into()]];
    for (marks, name) in class.iter().zip(summary::names(class)) {
        let signs = disks.iter().zip(&sizes).map(|(&disks, heading)| {
            let size = marks.sizes.iter().find(|size| size.disks == disks);
            let (sign, style) = match size.map_or(Outcome::NotRun, |size| size.outcome) {
                _ if size.is_some_and(|size| size.passed) => ('✓', AnsiColor::Green.on_default()),
                Outcome::NotRun | Outcome::NotBuilt | Outcome::NoFunction => ('-', DIM),
                Outcome::Verdict(Verdict::Unreadable) | Outcome::Crashed
                    if marks.needs_review() =>
                {
                    ('?', AnsiColor::Yellow.on_default())
                }
                _ => ('✗', AnsiColor::Red.on_default()),
            };
            format!("{style}{sign:>0$}{style:#}", heading.len())
        });
        let result = match (&marks.standing, marks.first_failure()) {
            (Standing::NotMarked(_), _) => "not marked",
            (Standing::Review | Standing::NoProgram, _) => "needs a look",
            (_, Some(size)) => marks.bug.map_or(size.in_words(), |bug| bug.as_str()),
            (_, None) => "passed",
        };
        let score = marks.score(points).map(|score| score.to_string()).unwrap_or_default();
        let line = marks.line.map(|line| format!(", line {line}")).unwrap_or_default();
        let is_called = marks.how == How::Function
            && !matches!(
                marks.sizes[0].outcome,
                Outcome::NotRun | Outcome::NotBuilt | Outcome::NoFunction
            );
        let how = if is_called { ", as a function" } else { "" };
        let late = if marks.student.is_late { ", late" } else { "" };
        let signs = signs.collect::<Vec<_>>().join(" ");
        rows.push(vec![name, signs, score, format!("{result}{line}{how}{late}")]);
    }
    let lines = aligned(&rows, |column| column == 2);
    format!("{BOLD}{}{BOLD:#}\n{}\n\n{}", lines[0], lines[1..].join("\n"), summary::write(class))
}
