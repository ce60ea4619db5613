//! Finds the problems that a *run* left unanswered. A run, such as one model, should answer them all.

use std::collections::{BTreeMap, HashMap};

use num_bigint::BigUint;

use super::counts::Column;
use super::group::{Group, MOST_GROUPS};
use super::{Entry, Grader};

pub(super) struct Coverage {
    /// For each grouping field, whether it describes the problem. The other fields identify the run.
    is_of_problem: Vec<bool>,
    /// For each run, a bit for each problem that it has a row for.
    runs: HashMap<Group, BigUint>,
    /// The run of each file, or `None` if it has several.
    files: HashMap<u64, Option<Group>>,
    /// Counts the failed requests that name no run, by problem and file. A batch service names the
    /// model only in a successful reply.
    unplaced: BTreeMap<(usize, u64), u64>,
}

/// What the rows leave out.
#[derive(Default)]
pub(super) struct Gaps<'a> {
    /// The ids of the problems that some run lacks.
    pub ids: Vec<&'a str>,
    /// Failed requests of an unknown run, whose problems are also counted as missing.
    pub counted_twice: u64,
}

impl Coverage {
    pub fn new(grader: &Grader) -> Self {
        let problems = || grader.problems.iter().flat_map(|problems| &problems.all);
        let is_of_problem = |field: &String| {
            ["disks", "pegs", "rules"].contains(&&field[..])
                || problems().any(|(_, row)| row.value(field).is_some())
        };
        let is_of_problem = grader.groups().iter().map(is_of_problem).collect();
        Self {
            is_of_problem,
            runs: HashMap::new(),
            files: HashMap::new(),
            unplaced: BTreeMap::new(),
        }
    }

    /// Records a row. False for a failed request that names no run: [`finish`](Self::finish) counts those.
    pub fn add(&mut self, row: &Entry, group: &Group) -> bool {
        let Some(problem) = row.problem else { return true };
        let run = group.only(|place| !self.is_of_problem[place]);
        if row.outcomes.iter().all(Option::is_none) && run.0.iter().all(Option::is_none) {
            *self.unplaced.entry((problem, row.file)).or_default() += row.outcomes.len() as u64;
            return false;
        }
        self.files
            .entry(row.file)
            .or_insert_with(|| Some(run.clone()))
            .take_if(|known| *known != run);
        if self.runs.len() < MOST_GROUPS || self.runs.contains_key(&run) {
            self.runs.entry(run).or_default().set_bit(problem as u64, true);
        }
        true
    }

    /// Tells `count` of each missing problem and each failed request that is not counted yet.
    pub fn finish<'a>(
        self,
        grader: &'a Grader,
        mut count: impl FnMut(Group, Column, u64),
    ) -> Gaps<'a> {
        let nobody = Group(self.is_of_problem.iter().filter(|is| !**is).map(|_| None).collect());
        let mut runs = BTreeMap::from_iter(self.runs);
        let all = runs.values().fold(BigUint::ZERO, |all, answered| all | answered);
        // Groups that share no problem are parts of one run, as when grouping by file or finish reason.
        let are_parts = !grader.groups().contains(&"model".into())
            && runs.values().map(BigUint::count_ones).sum::<u64>() == all.count_ones();
        if runs.is_empty() || (runs.len() > 1 && are_parts) {
            runs = BTreeMap::from([(nobody.clone(), all)]);
        }
        let mut gaps = Gaps::default();
        for (place, (id, problem)) in grader.problems.iter().flat_map(|all| &all.all).enumerate() {
            let lacking = runs.iter().filter(|(_, answered)| !answered.bit(place as u64));
            let mut lacking: Vec<_> = lacking.map(|(run, _)| run).collect();
            let (mut additions, mut unknown) = (Vec::new(), 0);
            for ((_, file), &failed) in self.unplaced.range((place, 0)..=(place, u64::MAX)) {
                match self.files.get(file).and_then(Option::as_ref) {
                    Some(run) => {
                        // If there is only one run, the file is that run or a part of it.
                        lacking.retain(|other| runs.len() > 1 && *other != run);
                        additions.push((run, Column::Error, failed));
                    }
                    None => unknown += failed,
                }
            }
            // With a failed request for every run that lacks the problem, count errors, not missing rows.
            let column = if unknown >= lacking.len() as u64 {
                unknown -= lacking.len() as u64;
                Column::Error
            } else {
                gaps.ids.push(id);
                gaps.counted_twice += unknown;
                Column::Missing
            };
            additions.extend(lacking.into_iter().map(|run| (run, column, 1)));
            additions.extend((unknown > 0).then_some((&nobody, Column::Error, unknown)));
            let own = if additions.is_empty() { Vec::new() } else { grader.group_of(problem) };
            for (run, column, number) in additions {
                let mut run = run.0.iter();
                let value = |(own, &is_own): (&Option<_>, &bool)| {
                    if is_own { own.clone() } else { run.next()?.clone() }
                };
                count(
                    Group(own.iter().zip(&self.is_of_problem).map(value).collect()),
                    column,
                    number,
                );
            }
        }
        gaps
    }
}
