//! Counts graded rows as they come, in bounded memory.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::counts::{Column, Counts};
use super::coverage::Coverage;
use super::group::{Group, MOST_GROUPS};
use super::{Entry, Grader, Summary};
use crate::words::{counted, excerpt, printable};

/// The most per-puzzle scores kept in all groups together. Beyond that, a sample is kept.
const MOST_PUZZLES: usize = 100_000;
const MOST_IDS_NAMED: usize = 20;

/// The results so far, on their way to a [`Summary`].
pub struct Tally<'a> {
    grader: &'a Grader,
    groups: Groups,
    /// The number of per-puzzle scores in `groups`.
    puzzles: usize,
    /// Whether any row has had each wanted field.
    is_seen: Vec<bool>,
    coverage: Coverage,
}

/// Each group's counts by number of disks. Groups past `MOST_GROUPS` are merged under `None`.
type Groups = HashMap<Option<Group>, BTreeMap<Option<usize>, Counts>>;

fn counts_in(groups: &mut Groups, group: Group, disks: Option<usize>) -> &mut Counts {
    let group = Some(group);
    let has_room = groups.len() < MOST_GROUPS || groups.contains_key(&group);
    groups.entry(group.filter(|_| has_room)).or_default().entry(disks).or_default()
}

impl<'a> Tally<'a> {
    /// An empty tally, for the rows of this grader.
    pub fn new(grader: &'a Grader) -> Self {
        let (is_seen, coverage) = (vec![false; grader.wanted.len()], Coverage::new(grader));
        Self { grader, groups: HashMap::new(), puzzles: 0, is_seen, coverage }
    }

    /// Counts each sample of a row.
    pub fn add(&mut self, mut row: Entry) {
        (self.is_seen.iter_mut().zip(&row.values))
            .for_each(|(is_seen, value)| *is_seen |= value.is_some());
        row.values.truncate(self.grader.groups().len());
        let group = Group(std::mem::take(&mut row.values));
        if !self.coverage.add(&row, &group) {
            return;
        }
        let disks = row.outcomes.iter().flatten().next().map(|outcome| outcome.disks);
        let counts = counts_in(&mut self.groups, group, disks);
        let known = counts.rate.scores().len();
        for outcome in row.outcomes {
            match outcome {
                Some(outcome) => counts.add(outcome, row.puzzle),
                None => counts.add_to(Column::Error, 1),
            }
        }
        let added = counts.rate.scores().len() - known;
        self.puzzles += added;
        if self.puzzles > MOST_PUZZLES {
            self.thin();
        }
    }

    /// Halves the puzzles of the groups that have the most.
    fn thin(&mut self) {
        let mut rates: Vec<_> = self
            .groups
            .values_mut()
            .flat_map(BTreeMap::values_mut)
            .map(|counts| &mut counts.rate)
            .collect();
        let most = rates.iter().map(|rate| rate.scores().len()).max().unwrap_or(0);
        rates.iter_mut().filter(|rate| rate.scores().len() > most / 2).for_each(|rate| rate.thin());
        self.puzzles = rates.iter().map(|rate| rate.scores().len()).sum();
    }

    /// The summary, with pass@k for each of `pass_at`. With none, it has pass@k for the number of
    /// answers that each puzzle has, if that is above 1.
    pub fn finish(mut self, pass_at: &[u64]) -> Summary {
        let (grader, mut notes) = (self.grader, self.unseen_fields());
        let gaps = self.coverage.finish(grader, |group, column, count| {
            counts_in(&mut self.groups, group, None).add_to(column, count)
        });
        notes.extend(missing_note(&gaps.ids));
        // The usual groups begin with the model, which is dropped unless there are several.
        let first = usize::from(grader.by.is_empty() && models(&self.groups, grader) < 2);
        let parts = self.groups.into_iter().flat_map(|(group, counts)| {
            let group = group.map(|group| group.only(|place| place >= first));
            counts.into_iter().map(move |(disks, counts)| (group.clone(), disks, counts))
        });
        let by = grader.groups()[first..].to_vec();
        Summary::new(by, parts.collect(), gaps.counted_twice, pass_at, notes)
    }

    /// A note on each field that the user named, and that no row has.
    fn unseen_fields(&self) -> Vec<String> {
        let grader = self.grader;
        let is_named = |field: &&String| {
            !grader.groups().contains(field)
                || grader.by.contains(field)
                || grader.keep.contains(field)
        };
        let unseen = grader.wanted.iter().zip(&self.is_seen).filter(|(_, is_seen)| !**is_seen);
        let unseen: BTreeSet<_> = unseen.map(|(field, _)| field).filter(is_named).collect();
        let note =
            |field: &String| format!("no row has a field '{}'; check its name", printable(field));
        unseen.into_iter().map(note).collect()
    }
}

fn missing_note(ids: &[&str]) -> Option<String> {
    let named: Vec<_> = ids.iter().take(MOST_IDS_NAMED).map(|id| excerpt(id, 64)).collect();
    let more = if ids.len() > named.len() { ", ..." } else { "" };
    let problems = counted(ids.len(), "problem");
    (!ids.is_empty())
        .then(|| format!("an answer is missing for {problems}: {}{more}", named.join(", ")))
}

/// How many models there are, in groups by model and disks. Rows that name no model count as one more
/// if they have answers, or if they are failed requests that the problems could not place.
fn models(groups: &Groups, grader: &Grader) -> usize {
    let models = groups.iter().filter_map(|(group, counts)| {
        let [model, disks] = &group.as_ref()?.0[..] else { return None };
        let is_answered = counts.keys().any(Option::is_some);
        let is_unplaced = grader.problems.is_some() && disks.is_some();
        (model.is_some() || is_answered || is_unplaced)
            .then(|| model.as_ref().map(|model| &model.text))
    });
    models.collect::<HashSet<_>>().len()
}
