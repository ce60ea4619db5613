//! Which of a text's lists is its answer.

use std::rc::Rc;

use super::Report;
use super::judge::Judge;
use super::list::{Flaw, List};
use crate::notation::read::{Item, Tag};

/// The most lists that are reported one by one.
const MOST_REPORTED: usize = 1000;

/// The best list so far in some part of the text.
#[derive(Clone, Default)]
struct Best {
    /// With its place among all lists, from 1.
    list: Option<(Rc<List>, usize)>,
    /// The first line that looks like a move, in case there is no list.
    flaw: Option<Flaw>,
}

/// Of two lists that rank the same, the later is the answer.
fn rank(list: &List) -> u8 {
    match list.gap {
        _ if list.is_talk() && !list.is_assignment => 0,
        Some(_) => 1,
        None if !list.is_assignment => 2,
        None => 3,
    }
}

#[derive(Clone, Default)]
pub(super) struct Choice {
    anywhere: Best,
    /// In the answer tag that is open, and in the last one that was closed, with their lines.
    open_answer: Option<(Best, u64)>,
    answer: Option<(Best, u64)>,
    is_thinking: bool,
    thoughts: usize,
    count: usize,
    stopped_at: Option<Flaw>,
    reports: Option<Vec<Report>>,
}

impl Choice {
    pub fn new(reports_all: bool) -> Self {
        Self { reports: reports_all.then(Vec::new), ..Self::default() }
    }

    fn open_parts(&mut self) -> impl Iterator<Item = &mut Best> {
        let is_thinking = self.is_thinking;
        let parts = std::iter::once(&mut self.anywhere)
            .chain(self.open_answer.as_mut().map(|(best, _)| best));
        parts.filter(move |_| !is_thinking)
    }

    pub fn offer(&mut self, list: List, judge: &mut Judge) {
        self.count += 1;
        self.thoughts += usize::from(self.is_thinking);
        if let Some(reports) = self.reports.as_mut().filter(|reports| reports.len() < MOST_REPORTED)
        {
            reports.push(Report { played: None, ..judge.report(&list) });
        }
        let (list, place) = (Rc::new(list), self.count);
        for best in self.open_parts() {
            if best.list.as_ref().is_none_or(|(known, _)| rank(known) <= rank(&list)) {
                best.list = Some((list.clone(), place));
            }
        }
    }

    pub fn offer_flaw(&mut self, flaw: Flaw) {
        for best in self.open_parts() {
            best.flaw.get_or_insert_with(|| flaw.clone());
        }
    }

    /// The rest of the text will not be read.
    pub fn stop(&mut self, flaw: Flaw) {
        self.stopped_at = Some(flaw);
    }

    pub fn take_tag(&mut self, item: &Item, line: u64) {
        match item {
            Item::Open(Tag::Think) => self.is_thinking = true,
            Item::Close(Tag::Think) if self.is_thinking => self.is_thinking = false,
            // Some models get the opening tag from their prompt, so all before this was thought.
            Item::Close(Tag::Think) if self.thoughts == 0 && self.answer.is_none() => {
                (self.anywhere, self.open_answer, self.thoughts) =
                    (Best::default(), None, self.count);
            }
            _ if self.is_thinking => {}
            Item::Open(Tag::Answer) => self.open_answer = Some((Best::default(), line)),
            Item::Close(Tag::Answer) => {
                self.answer = self.open_answer.take().or(self.answer.take())
            }
            _ => {}
        }
    }

    pub fn report(self, judge: &mut Judge) -> Report {
        let (best, tag_line) =
            self.answer.map_or((self.anywhere, None), |(best, line)| (best, Some(line)));
        let mut notes = Vec::new();
        let mut report = match (self.stopped_at, best.list) {
            (None, Some((list, place))) => {
                let reason = match (tag_line, rank(&list)) {
                    (Some(_), _) => "it is in the last <answer> tag",
                    (_, 3) => "it is the last complete moves = [...]",
                    (_, 2) => "it is the last without a gap",
                    _ => "it is the last",
                };
                if self.count > 1 {
                    notes.push(format!("The answer is list {place} of {}: {reason}.", self.count));
                }
                judge.report(&list)
            }
            (stopped_at, _) => {
                notes.extend(
                    tag_line.map(|line| {
                        format!("The last <answer> tag, on line {line}, holds no moves.")
                    }),
                );
                judge.report_no_list(stopped_at.or(best.flaw).as_ref())
            }
        };
        if self.thoughts > 0 {
            notes.push("Moves inside <think> are not the answer.".into());
        }
        if self.reports.is_some() && self.count > MOST_REPORTED {
            notes.push(format!(
                "Only the first {MOST_REPORTED} of {} lists are reported.",
                self.count
            ));
        }
        report.reading.extend(notes);
        report.lists = self.reports;
        report
    }
}
