//! A sentence of a report. It names no flag or keyword: each front end words a [`Remedy`] in its own terms.

use super::remedy::Remedy;
use super::report::Report;
use super::setup::{Setup, Style};

#[derive(Default)]
pub(super) struct Note {
    /// The sentence's main clause, without a full stop.
    pub fact: String,
    /// A lead-in for remedies that are optional, such as "To check that".
    condition: Option<String>,
    pub remedies: Vec<Remedy>,
}

impl Note {
    pub fn new(fact: impl Into<String>) -> Self {
        Self { fact: fact.into(), ..Self::default() }
    }

    pub fn advising(self, remedies: &[Remedy]) -> Self {
        Self { remedies: remedies.into(), ..self }
    }

    pub fn offering(self, condition: &str, remedies: &[Remedy]) -> Self {
        Self { condition: Some(condition.into()), ..self.advising(remedies) }
    }

    /// Its sentence. The remedies that it names are added to the `report`.
    pub fn told(mut self, report: &mut Report, setup: &Setup) -> String {
        let (puzzle, fact) = (&setup.task.puzzle, self.fact);
        let has_goals = puzzle.rules().is_classic() && puzzle.tower_ends().is_some();
        // Do not advise an option that is already set or cannot apply.
        self.remedies.retain(|remedy| match remedy {
            Remedy::Template => matches!(setup.writing.style, Style::Any),
            Remedy::AnyGoal => has_goals && !setup.task.takes_any_goal && puzzle.pegs() < 25,
            _ => true,
        });
        let worded: Vec<_> = self.remedies.iter().copied().filter_map(setup.wording).collect();
        let link = if let [Remedy::Disks(_), ..] = self.remedies[..] { " and " } else { ", or " };
        report.remedies.extend(self.remedies);
        let stop = if fact.ends_with(['?', '.']) { "" } else { "." };
        match (self.condition, worded.join(link)) {
            (_, advice) if advice.is_empty() => format!("{fact}{stop}"),
            (Some(condition), advice) => format!("{fact}{stop} {condition}, {advice}."),
            (None, advice) => format!("{fact}; {advice}."),
        }
    }
}

/// Puts notes into the report's message, slips and reading.
pub(super) fn write(report: &mut Report, verdict: Note, notes: [Vec<Note>; 2], setup: &Setup) {
    report.message = verdict.told(report, setup);
    [report.slips, report.reading] =
        notes.map(|notes| notes.into_iter().map(|note| note.told(report, setup)).collect());
}
