//! The figures of each group: as a table, as JSON and as a plot.

use std::collections::BTreeMap;
use std::fmt;

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::json;

use super::counts::{Column, Counts};
use super::group::Group;
use super::plot::{self, MOST_LINES};
use crate::words::{aligned, printable};

/// The counts for one group and one number of disks. The group is `None` for those past
/// `MOST_GROUPS`, and the disks are `None` for results that were not graded.
pub(super) type Part = (Option<Group>, Option<usize>, Counts);

/// How the results of each group came out. It displays as a table, and serializes as a list with an
/// object for each line of that.
pub struct Summary {
    by: Vec<String>,
    parts: Vec<Part>,
    /// A line for each group in order, then one for any groups past `MOST_GROUPS`, then the total.
    lines: Vec<Line>,
    /// What a reader of the table should know.
    pub notes: Vec<String>,
}

struct Line {
    group: Option<Group>,
    counts: Counts,
    passes: Vec<Pass>,
}

/// pass@k, summed over the `puzzles` that have at least k answers. `left_out` counts the others.
#[derive(Clone, Copy, Default)]
struct Pass {
    k: u64,
    sum: f64,
    puzzles: u64,
    left_out: u64,
}

impl Pass {
    fn of<'a>(k: u64, groups: impl Iterator<Item = &'a Counts>) -> Self {
        let mut chances: Vec<_> = groups
            .flat_map(|counts| {
                counts.rate.scores().map(|score| (score.pass_at(k), counts.rate.weight()))
            })
            .collect();
        // A sum in another order would differ in its last digits from run to run.
        chances.sort_unstable_by_key(|(chance, weight)| (chance.map(f64::to_bits), *weight));
        chances.into_iter().fold(Self { k, ..Self::default() }, |pass, (chance, weight)| {
            match chance {
                Some(chance) => Self {
                    sum: pass.sum + chance * weight as f64,
                    puzzles: pass.puzzles + weight,
                    ..pass
                },
                None => Self { left_out: pass.left_out + weight, ..pass },
            }
        })
    }

    fn mean(self) -> Option<f64> {
        (self.puzzles > 0).then(|| self.sum / self.puzzles as f64)
    }
}

impl Summary {
    pub(super) fn new(
        by: Vec<String>,
        parts: Vec<Part>,
        counted_twice: u64,
        pass_at: &[u64],
        mut notes: Vec<String>,
    ) -> Self {
        let (mut groups, mut all) = (BTreeMap::<_, Counts>::new(), Counts::default());
        for (group, _, counts) in &parts {
            groups.entry((group.is_none(), group.clone())).or_default().merge(counts);
            all.merge(counts);
        }
        all.take_from(Column::Missing, counted_twice);
        let ks = if pass_at.is_empty() {
            Vec::from_iter(usual_k(groups.values()))
        } else {
            pass_at.into()
        };
        if groups.values().any(|counts| counts.rate.is_of_one_puzzle()) {
            notes.push(
                "where a line has only one puzzle, its interval is for that puzzle alone".into(),
            );
        }
        if all.rate.weight() > 1 {
            notes.push("there are so many puzzles that intervals and pass@k are estimated from a sample of them".into());
        }
        // Two models' answers to one puzzle are not samples of one model.
        let passes = ks.iter().map(|&k| Pass::of(k, groups.values())).collect();
        let lines = groups.into_iter().map(|((_, group), counts)| {
            let passes = ks.iter().map(|&k| Pass::of(k, [&counts].into_iter())).collect();
            Line { group, counts, passes }
        });
        let lines = lines.chain([Line { group: None, counts: all, passes }]).collect();
        Self { by, parts, lines, notes }
    }

    fn all(&self) -> &Line {
        &self.lines[self.lines.len() - 1]
    }

    /// The number of results, graded or not.
    pub fn rows(&self) -> u64 {
        self.all().counts.rows()
    }

    /// The number of results that were not graded.
    pub fn errors(&self) -> u64 {
        self.all().counts.count(Column::Error)
    }

    /// An SVG of the solve rate and the first illegal move against the disks, with a line for each
    /// of up to 35 groups. `None` if nothing was graded.
    pub fn plot(&self) -> Option<String> {
        let is_line = |place: usize| self.by[place] != "disks";
        let mut lines = BTreeMap::<Group, BTreeMap<usize, Counts>>::new();
        for (group, disks, counts) in &self.parts {
            if let (Some(group), Some(disks)) = (group, disks) {
                lines
                    .entry(group.only(is_line))
                    .or_default()
                    .entry(*disks)
                    .or_default()
                    .merge(counts);
            }
        }
        let mut title = self
            .by
            .iter()
            .filter(|field| *field != "disks")
            .map(|field| printable(field))
            .collect::<Vec<_>>()
            .join(", ");
        if lines.len() > MOST_LINES {
            title += &format!(" (the first {MOST_LINES} of {})", lines.len());
        }
        let names = Group::names(lines.keys()).into_iter().map(|names| names.join(", "));
        let lines: Vec<_> = names.zip(lines.into_values()).take(MOST_LINES).collect();
        (!lines.is_empty()).then(|| plot::draw(&title, &lines, self.all().counts.left_out()))
    }
}

/// The default k for pass@k: the fewest answers to any puzzle, so that one failed request leaves no
/// puzzle out. Puzzles with half the median or less are ignored, or a single one could make k 1.
fn usual_k<'a>(groups: impl Iterator<Item = &'a Counts>) -> Option<u64> {
    let mut answers: Vec<_> =
        groups.flat_map(|counts| counts.rate.scores().map(|score| score.graded)).collect();
    answers.sort_unstable();
    let median = *answers.get(answers.len() / 2)?;
    answers.into_iter().find(|&count| 2 * count > median).filter(|&k| k > 1)
}

fn percent(share: f64) -> String {
    // One failure in ten thousand must not read as none.
    let shown = if 0.0 < share && share < 1.0 { share.clamp(0.001, 0.999) } else { share };
    format!("{:.1}", 100.0 * shown)
}

impl Line {
    /// Each column's title and cell. Some columns appear only if they are non-zero in `all`, the total.
    fn cells(&self, all: &Counts) -> Vec<(String, String)> {
        let (counts, or_dash) = (&self.counts, |cell: Option<String>| cell.unwrap_or("-".into()));
        let mut cells = vec![("rows".into(), counts.rows().to_string())];
        let columns = Column::ALL
            .into_iter()
            .filter(|&column| matches!(column, Column::Verdict(_)) || all.count(column) > 0);
        cells.extend(
            columns.map(|column| (column.title().into(), counts.count(column).to_string())),
        );
        let rate = counts.rate.with_interval().map(|shares| shares.map(percent));
        cells.push((
            "solve rate".into(),
            or_dash(rate.as_ref().map(|[_, rate, _]| format!("{rate}%"))),
        ));
        cells.extend(
            (all.left_out() > 0).then(|| ("left out".into(), counts.left_out().to_string())),
        );
        cells.push((
            "95% interval".into(),
            or_dash(rate.map(|[low, _, high]| format!("{low}-{high}%"))),
        ));
        cells.extend(self.passes.iter().map(|pass| {
            let lack = if pass.left_out > 0 {
                format!(" ({} left out)", pass.left_out)
            } else {
                String::new()
            };
            (
                format!("pass@{}", pass.k),
                or_dash(pass.mean().map(|mean| format!("{}%", percent(mean)))) + &lack,
            )
        }));
        let median = counts.illegal_quartiles().map(|[_, median, _]| median.to_string());
        cells.push(("median illegal move".into(), or_dash(median)));
        cells
    }

    fn figures(&self) -> Vec<(String, serde_json::Value)> {
        let (counts, rate) = (&self.counts, self.counts.rate.with_interval());
        let mut figures = vec![("rows".into(), json!(counts.rows()))];
        figures.extend(
            Column::ALL
                .map(|column| (column.title().replace(' ', "_"), json!(counts.count(column)))),
        );
        figures.push(("left_out".into(), json!(counts.left_out())));
        let shares = [("solve_rate", 1), ("interval_low", 0), ("interval_high", 2)];
        figures.extend(
            shares.map(|(name, place)| (name.into(), json!(rate.map(|shares| shares[place])))),
        );
        for pass in &self.passes {
            figures.push((format!("pass@{}", pass.k), json!(pass.mean())));
            figures.push((format!("pass@{}_left_out", pass.k), json!(pass.left_out)));
        }
        let median = counts.illegal_quartiles().map(|[_, median, _]| median);
        figures.push(("median_illegal_move".into(), json!(median)));
        figures
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let all = &self.all().counts;
        let mut names = Group::names(self.lines.iter().filter_map(|line| line.group.as_ref()));
        names.resize(self.lines.len() - 1, vec!["(others)".into()]);
        let titles = self.all().cells(all).into_iter().map(|(title, _)| title);
        let mut table: Vec<Vec<_>> =
            vec![self.by.iter().map(|field| printable(field)).chain(titles).collect()];
        for (mut names, line) in names.into_iter().chain([vec!["all".into()]]).zip(&self.lines) {
            names.resize(self.by.len(), String::new());
            table.push(
                names
                    .into_iter()
                    .chain(line.cells(all).into_iter().map(|(_, cell)| cell))
                    .collect(),
            );
        }
        let lines = aligned(&table, |column| column >= self.by.len());
        lines.iter().try_for_each(|line| writeln!(f, "{line}"))
    }
}

impl Serialize for Summary {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.lines.iter().map(|line| Named(&self.by, line)))
    }
}

/// A line, with the names of its group's fields.
struct Named<'a>(&'a [String], &'a Line);

impl Serialize for Named<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut map, figures) = (serializer.serialize_map(None)?, self.1.figures());
        for (field, value) in self.0.iter().zip(self.1.group.iter().flat_map(|group| &group.0)) {
            let prefix = if figures.iter().any(|(name, _)| name == field) { "row_" } else { "" };
            map.serialize_entry(
                &format!("{prefix}{field}"),
                &value.as_ref().map(|value| &value.json),
            )?;
        }
        figures.iter().try_for_each(|(name, figure)| map.serialize_entry(name, figure))?;
        map.end()
    }
}
