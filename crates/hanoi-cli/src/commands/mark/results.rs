//! A class's marks as a table, a gradebook, JSON, or a file for each student.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use anstyle::AnsiColor;
use anyhow::Result;
use hanoi::notation::csv_row;
use hanoi::units::counted;
use serde::Serialize;
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::marking::{Marks, Outcome, SizeMark};
use crate::output::{self, BOLD, DIM, printable};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// For a person: the feedback on one program, or a table of several
    #[value(alias = "table")]
    Text,
    /// A gradebook that is safe to open in a spreadsheet
    Csv,
    /// One JSON object for each program
    Jsonl,
    /// Gradescope's results.json
    Gradescope,
}

pub struct Results<'a> {
    pub class: &'a [Marks],
    /// The score of a program that passes.
    pub points: f64,
}

/// A line of JSON.
#[derive(Serialize)]
struct Row<'a> {
    file: &'a str,
    student: &'a str,
    passed: bool,
    score: f64,
    sizes: Vec<Value>,
    bug: Option<&'static str>,
    feedback: String,
}

impl Results<'_> {
    pub fn print(&self, format: Format) -> Result<()> {
        match (format, self.class) {
            (Format::Text, [only]) => output::print(format_args!("{}\n", only.feedback)),
            (Format::Text, _) => output::print(self.table()),
            (Format::Csv, _) => output::print_plain(self.gradebook()),
            (Format::Jsonl, class) => {
                class.iter().try_for_each(|marks| crate::json::print(&self.row(marks)))
            }
            (Format::Gradescope, _) => crate::json::print(&self.gradescope()),
        }
    }

    /// Writes each program's feedback to a file that is named after its student.
    pub fn write_feedback(&self, folder: &Path) -> Result<()> {
        let mut taken = HashSet::new();
        for marks in self.class {
            let name =
                marks.student.replace(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c), "_");
            let name = name.trim_start_matches(['.', '_', '-']);
            // Some file systems ignore case, and most take 255 bytes.
            let name = &name[name.ceil_char_boundary(name.len().saturating_sub(200))..];
            let mut names = (1..).map(|count| {
                if count == 1 { format!("{name}.txt") } else { format!("{name}-{count}.txt") }
            });
            let name = names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default();
            let text = format!(
                "{}: {} of {} points\n\n{}\n",
                printable(&marks.file),
                self.score(marks),
                self.points,
                plain(marks)
            );
            output::file::replace(&folder.join(name), text.as_bytes())?;
        }
        Ok(())
    }

    /// An equal share of the points for each size that passes.
    fn score(&self, marks: &Marks) -> f64 {
        rounded(
            self.points * marks.sizes.iter().filter(|size| size.passed).count() as f64
                / marks.sizes.len() as f64,
        )
    }

    fn row<'a>(&self, marks: &'a Marks) -> Row<'a> {
        Row {
            file: &marks.file,
            student: &marks.student,
            passed: marks.passed(),
            score: self.score(marks),
            sizes: marks
                .sizes
                .iter()
                .map(|size| json!({ "disks": size.disks, "outcome": size.outcome.as_str() }))
                .collect(),
            bug: marks.bug.map(|bug| bug.as_str()),
            feedback: plain(marks),
        }
    }

    fn gradebook(&self) -> String {
        let header = ["student", "file", "score", "passed", "bug", "feedback"].map(String::from);
        let rows = self.class.iter().map(|marks| {
            let Row { student, file, score, passed, bug, feedback, .. } = self.row(marks);
            [
                student.into(),
                file.into(),
                score.to_string(),
                passed.to_string(),
                bug.unwrap_or_default().into(),
                feedback,
            ]
        });
        [header].into_iter().chain(rows).map(csv_row).collect()
    }

    /// A test for each size. Several programs share the points, so that handing in more earns no more.
    fn gradescope(&self) -> Value {
        let share =
            self.points / self.class.iter().map(|marks| marks.sizes.len()).sum::<usize>() as f64;
        let tests = self.class.iter().flat_map(|marks| {
            let told =
                marks.sizes.iter().position(|size| !size.passed).unwrap_or(marks.sizes.len() - 1);
            marks.sizes.iter().enumerate().map(move |(at, size)| {
                let program = if self.class.len() > 1 {
                    format!("{}, ", printable(&marks.student))
                } else {
                    String::new()
                };
                // A test's output is shown as it is, unlike the output of the whole.
                json!({
                    "name": format!("{program}{}", counted(size.disks, "disk")),
                    "score": if size.passed { share } else { 0.0 },
                    "max_score": share,
                    "status": if size.passed { "passed" } else { "failed" },
                    "output": if at == told { plain(marks) } else { in_words(size).into() },
                })
            })
        });
        let score =
            self.class.iter().map(|marks| self.score(marks)).sum::<f64>() / self.class.len() as f64;
        json!({ "score": rounded(score), "test_output_format": "text", "test_name_format": "text", "tests": tests.collect::<Vec<_>>() })
    }

    fn table(&self) -> String {
        let is_repeated = |marks: &Marks| {
            self.class.iter().filter(|other| other.student == marks.student).count() > 1
        };
        let names: Vec<_> = self
            .class
            .iter()
            .map(|marks| printable(if is_repeated(marks) { &marks.file } else { &marks.student }))
            .collect();
        let width = names.iter().map(|name| name.width()).max().unwrap_or(0).max("Disks:".len());
        let sizes: Vec<_> = self.class[0].sizes.iter().map(|size| size.disks.to_string()).collect();
        let mut table =
            format!("{BOLD}{:>width$}  {}  Score  Result{BOLD:#}\n", "Disks:", sizes.join(" "));
        let mut tally = BTreeMap::<_, usize>::new();
        for (marks, name) in self.class.iter().zip(names) {
            let signs = marks.sizes.iter().zip(&sizes).map(|(size, heading)| {
                let (sign, style) = match size.outcome {
                    _ if size.passed => ('✓', AnsiColor::Green.on_default()),
                    Outcome::NotRun | Outcome::NotBuilt => ('-', DIM),
                    _ => ('✗', AnsiColor::Red.on_default()),
                };
                format!("{style}{sign:>0$}{style:#}", heading.len())
            });
            let failed = marks.sizes.iter().find(|size| !size.passed);
            let result = failed
                .map_or("passed", |size| marks.bug.map_or(in_words(size), |bug| bug.as_str()));
            *tally.entry(result).or_default() += 1;
            let (padding, signs) =
                (" ".repeat(width - name.width()), signs.collect::<Vec<_>>().join(" "));
            table += &format!("{name}{padding}  {signs}  {:>5}  {result}\n", self.score(marks));
        }
        table += &format!(
            "\n{BOLD}{} of {} passed.{BOLD:#}",
            tally.remove("passed").unwrap_or(0),
            self.class.len()
        );
        let mut shared: Vec<_> = tally.into_iter().filter(|(_, count)| *count > 1).collect();
        shared.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let shared: Vec<_> =
            shared.iter().take(3).map(|(result, count)| format!("{result} ({count})")).collect();
        table
            + &if shared.is_empty() {
                "\n".into()
            } else {
                format!(" Most often: {}.\n", shared.join(", "))
            }
    }
}

fn in_words(size: &SizeMark) -> &'static str {
    use hanoi::check::Verdict::*;
    match size.outcome {
        Outcome::Verdict(Optimal) => "solved in the fewest moves",
        Outcome::Verdict(Solved) if size.passed => "solved",
        Outcome::Verdict(Solved) => "too many moves",
        Outcome::Verdict(Unfinished) => "does not reach the goal",
        Outcome::Verdict(Illegal) => "an illegal move",
        Outcome::Verdict(Unreadable) => "output not understood",
        Outcome::Crashed => "crashed",
        Outcome::TimedOut => "timed out",
        Outcome::TooMuchOutput => "too much output",
        Outcome::NotBuilt => "does not compile",
        Outcome::NotRun => "not run",
    }
}

fn plain(marks: &Marks) -> String {
    anstream::adapter::strip_str(&marks.feedback).to_string()
}

fn rounded(score: f64) -> f64 {
    (score * 100.0).round() / 100.0
}
