//! Verdicts by group.

use std::collections::HashMap;

use hanoi::check::{Report, Verdict};
use unicode_width::UnicodeWidthStr;

const VERDICTS: [Verdict; 5] =
    [Verdict::Optimal, Verdict::Solved, Verdict::Unfinished, Verdict::Illegal, Verdict::Unreadable];
/// More groups than this would scroll the total away, and take unbounded memory.
const MOST_GROUPS: usize = 200;

#[derive(Default)]
struct Tally {
    verdicts: [u64; VERDICTS.len()],
    errors: u64,
    illegal_moves: Vec<u64>,
}

pub struct Summary {
    by: String,
    groups: HashMap<String, Tally>,
    all: Tally,
}

impl Summary {
    pub fn new(by: &str) -> Self {
        Self { by: by.into(), groups: HashMap::new(), all: Tally::default() }
    }

    pub fn rows(&self) -> u64 {
        self.all.rows()
    }

    pub fn errors(&self) -> u64 {
        self.all.errors
    }

    /// A row without a report had an error.
    pub fn add(&mut self, group: Option<&str>, report: Option<&Report>) {
        let mut group: String =
            crate::output::printable(group.unwrap_or("(none)")).chars().take(60).collect();
        if self.groups.len() >= MOST_GROUPS && !self.groups.contains_key(&group) {
            group = "(others)".into();
        }
        for tally in [self.groups.entry(group).or_default(), &mut self.all] {
            match report
                .and_then(|report| VERDICTS.iter().position(|&verdict| verdict == report.verdict))
            {
                Some(index) => tally.verdicts[index] += 1,
                None => tally.errors += 1,
            }
            tally.illegal_moves.extend(
                report.and_then(|report| report.illegal.as_ref()).map(|illegal| illegal.number),
            );
        }
    }

    pub fn table(mut self) -> String {
        let mut groups: Vec<_> = self.groups.drain().collect();
        let number = |name: &str| name.parse::<f64>().unwrap_or(f64::INFINITY);
        groups.sort_by(|(one, _), (other, _)| {
            number(one).total_cmp(&number(other)).then_with(|| one.cmp(other))
        });
        let has_errors = self.all.errors > 0;
        groups.push(("all".into(), self.all));
        let titles = [&*self.by, "rows"].into_iter().chain(VERDICTS.map(Verdict::as_str));
        let titles = titles
            .chain(has_errors.then_some("error"))
            .chain(["solve rate", "median illegal move"]);
        let mut lines: Vec<Vec<String>> = vec![titles.map(crate::output::printable).collect()];
        lines.extend(
            groups
                .into_iter()
                .map(|(name, tally)| [name].into_iter().chain(tally.cells(has_errors)).collect()),
        );
        let widths: Vec<_> = (0..lines[0].len())
            .map(|column| lines.iter().map(|line| line[column].width()).max().unwrap_or(0))
            .collect();
        let pad = |(column, cell): (usize, &String)| {
            let space = " ".repeat(widths[column] - cell.width());
            if column == 0 { format!("{cell}{space}") } else { format!("  {space}{cell}") }
        };
        lines
            .iter()
            .map(|line| line.iter().enumerate().map(pad).collect::<String>() + "\n")
            .collect()
    }
}

impl Tally {
    fn rows(&self) -> u64 {
        self.verdicts.iter().sum::<u64>() + self.errors
    }

    fn cells(mut self, shows_errors: bool) -> Vec<String> {
        let (graded, solved) = (self.rows() - self.errors, self.verdicts[0] + self.verdicts[1]);
        let rate = (graded > 0).then(|| format!("{:.1}%", 100.0 * solved as f64 / graded as f64));
        self.illegal_moves.sort_unstable();
        let (moves, count) = (&self.illegal_moves, self.illegal_moves.len());
        let median = (count > 0)
            .then(|| ((moves[(count - 1) / 2] + moves[count / 2]) as f64 / 2.0).to_string());
        let counts = [self.rows()]
            .into_iter()
            .chain(self.verdicts)
            .chain(shows_errors.then_some(self.errors));
        counts
            .map(|count| count.to_string())
            .chain([rate, median].map(|cell| cell.unwrap_or("-".into())))
            .collect()
    }
}
