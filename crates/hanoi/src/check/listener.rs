//! Listens to the reader: replays each list as it passes, and keeps the last that may be the answer.

use std::collections::VecDeque;

use super::distances::Distances;
use super::judge;
use super::list::{Entry, Flaw, List, MOVES_PAST_FAILURE};
use super::note::Note;
use super::report::{MOST_REPORTED, Report, SetAside};
use super::sentences;
use super::setup::{Origin, Setup};
use super::spans::Spans;
use crate::notation::parse::{Form, Written};
use crate::read::{Brief, Depth, End, Event, Fault, Mark, Signal, Source, Standing, Visitor, Why};

/// The most lines that a report lists as set aside.
const MOST_SET_ASIDE: usize = 100;
/// A set-aside line is reported with a list if it is within this many lines of it.
const NEAR_LINES: u64 = 10;
/// About how many set-aside lines a list keeps, to try each as a missing move if the list fails.
const MOST_UNPLAYED: usize = 8;

pub(super) struct Listener<'a> {
    distances: Distances<'a>,
    list: List,
    /// The answer so far, with its place among all lists from 1.
    answer: Option<(List, usize)>,
    mark: Option<(Mark, u64)>,
    count: usize,
    reports: Vec<Report>,
    /// The latest lines that were set aside, or belong to a list that has ended.
    recent: VecDeque<SetAside>,
    /// Why the text is unreadable: `hint` applies only if no list is found, `refusal` even if one is.
    hint: Option<Flaw>,
    refusal: Option<Flaw>,
    /// Whether the thinking is open, once there has been any.
    is_thinking: Option<bool>,
    ends: Vec<End>,
    is_stopped: bool,
    spans: Option<Spans>,
}

/// A report, with the byte offset of what made the text unreadable, if anything did.
pub(super) struct Outcome {
    pub report: Report,
    pub flaw: Option<usize>,
    pub spans: Option<Spans>,
    /// The list that was judged, and its number among all lists, from 1.
    pub list: Option<(List, usize)>,
    /// The text has no list, and nothing that could have been one.
    pub is_blank: bool,
}

impl<'a> Listener<'a> {
    pub fn new(setup: &'a Setup, depth: Depth) -> Self {
        Self {
            spans: (depth == Depth::EachMove).then(Spans::default),
            distances: Distances::new(setup),
            list: List::default(),
            answer: None,
            mark: None,
            count: 0,
            reports: Vec::new(),
            recent: VecDeque::new(),
            hint: None,
            refusal: None,
            is_thinking: None,
            ends: Vec::new(),
            is_stopped: false,
        }
    }

    /// The current list. If it has not begun yet, it begins on `line`.
    fn list(&mut self, line: u64) -> &mut List {
        if self.list.lines[0] == 0 {
            let near = self.recent.iter().filter(|aside| aside.line + NEAR_LINES >= line);
            (self.list.lines, self.list.set_aside) = ([line; 2], near.copied().collect());
        }
        &mut self.list
    }

    fn push(&mut self, entry: Entry, source: Source) {
        self.list(source.line);
        self.list.push(entry, source, &mut self.distances);
        self.is_stopped = self.list.is_hopeless();
    }

    fn set_aside(&mut self, line: u64, why: Why) {
        if self.is_thinking == Some(true) || self.distances.setup.wants_reward_only() {
            return;
        }
        self.recent.drain(..self.recent.len().saturating_sub(MOST_SET_ASIDE - 1));
        let is_new = self.recent.back().is_none_or(|last| last.line != line);
        self.recent.extend(is_new.then_some(SetAside { line, why }));
        let ended = self.answer.iter_mut().map(|(list, _)| list);
        let ended = ended.filter(|list| line <= list.lines[1] + NEAR_LINES);
        for lines in ended.chain([&mut self.list]).map(|list| &mut list.set_aside) {
            let is_new =
                lines.len() < MOST_SET_ASIDE && lines.last().is_none_or(|last| last.line < line);
            lines.extend(is_new.then_some(SetAside { line, why }));
        }
    }

    fn end_list(&mut self, standing: Standing) {
        let (mut list, setup) = (std::mem::take(&mut self.list), self.distances.setup);
        // A single board only shows a position; it is not a list of moves.
        let is_picture =
            list.is_boards() && list.opening.len() < 2 && setup.habits().form != Some(Form::Boards);
        if list.lines[0] == 0 || (is_picture && list.flaw.is_none()) {
            return;
        }
        self.count += 1;
        if standing == Standing::Part {
            self.list.earlier_moves = list.earlier_moves + list.moves;
        }
        if setup.lists.reports_all && self.reports.len() < MOST_REPORTED {
            let (report, _) = judge::report(&mut list, Vec::new(), &mut self.distances);
            self.reports.push(Report { played: None, ..report });
        }
        let is_answer =
            setup.lists.picked.map_or(standing != Standing::Aside, |picked| picked == self.count);
        is_answer.then(|| self.answer = None);
        let moves =
            list.opening_moves().take(if setup.wants_reward_only() { 0 } else { MOST_SET_ASIDE });
        moves.for_each(|(_, quote)| self.set_aside(quote.line, Why::OtherList));
        is_answer.then(|| self.answer = Some((list, self.count)));
    }

    /// Drops the answer so far, unless the user picked that list by number.
    fn forget(&mut self, mark: Option<(Mark, u64)>) {
        self.answer.take_if(|_| self.distances.setup.lists.picked.is_none());
        (self.mark, self.hint) = (mark, None);
    }

    pub fn finish(mut self) -> Outcome {
        let setup = self.distances.setup;
        let (is_hopeless, is_thought) = (self.list.is_hopeless(), self.is_thinking == Some(true));
        self.end_list(if is_thought { Standing::Aside } else { Standing::Candidate });
        let is_picked = setup.lists.picked.is_some() && self.answer.is_some();
        let mut list = self.answer.take().filter(|_| is_picked || self.refusal.is_none());
        let is_blank = self.refusal.is_none() && self.hint.is_none() && list.is_none();
        let trails =
            list.is_some() && !setup.is_from_program() && self.ends.contains(&End::OpenSentence);
        let mut notes = Vec::new();
        if !setup.wants_reward_only() {
            let is_last = list.as_ref().is_some_and(|(list, _)| list.earlier_moves > 0);
            let marked =
                self.mark.map(|(mark, line)| sentences::marked(mark, line) + " marks the answer");
            let chosen =
                marked.or(is_last.then(|| "The answer is the last of several lists".into()));
            let facts = [
                is_hopeless.then(|| format!("Reading stopped {MOVES_PAST_FAILURE} moves after the list had failed")),
                chosen.filter(|_| self.refusal.is_none() && !is_picked),
                self.is_thinking.filter(|is_open| !is_open && !is_picked).map(|_| "The thinking is not the answer".into()),
                (setup.lists.reports_all && self.count > MOST_REPORTED).then(|| format!("Only the first {MOST_REPORTED} of {} lists are reported", self.count)),
                trails.then(|| "The text stops in the middle of a sentence, so it counts as cut off and its reward is 0".into()),
            ];
            notes.extend(facts.into_iter().flatten().map(Note::new));
        }
        let (mut report, flaw) = match &mut list {
            Some((list, _)) => judge::report(list, notes, &mut self.distances),
            None => {
                let lack = sentences::no_moves(self.mark, self.is_thinking.is_some(), setup);
                let flaw = self.refusal.or(self.hint);
                let report = judge::report_no_list(flaw, lack, notes, &mut self.distances);
                (Report { set_aside: self.recent.into(), ..report }, None)
            }
        };
        let is_open = self.ends.contains(&End::OpenBlock) && !report.verdict.is_solved();
        report.cut_off = matches!(setup.origin, Origin::CutOffReply)
            || trails
            || is_open
            || self.ends.contains(&End::Broken);
        report.list =
            list.as_ref().map(|(_, place)| *place).filter(|_| setup.lists.reports_all || is_picked);
        report.reading.extend(sentences::set_aside(&report.set_aside));
        report.lists = setup.lists.reports_all.then_some(self.reports);
        Outcome { report, flaw, spans: self.spans, list, is_blank }
    }
}

impl Visitor for Listener<'_> {
    fn take(&mut self, mut event: Event, source: Source) {
        match event {
            Event::Move(written) => {
                if self.list.gap.is_some() {
                    event = Event::SetAside(Why::AfterGap);
                    self.set_aside(source.line, Why::AfterGap);
                }
                self.push(Entry::Move(*written), source);
            }
            Event::Board(picture) => self.push(Entry::Board(picture.clone()), source),
            Event::Resumed => self.push(Entry::Prose, source),
            Event::Total(moves) => self.list.total = Some((moves, source.line)),
            Event::Gap { touches } => self.list(source.line).leave_out(source, touches),
            // A total such as "7 moves" before a list belongs to it only if no prose comes between.
            Event::Prose if self.list.moves == 0 => self.list.total = None,
            Event::SetAside(why) => {
                self.set_aside(source.line, why);
                let List { unplayed, moves, .. } = &mut self.list;
                unplayed.drain(..unplayed.len().saturating_sub(MOST_UNPLAYED));
                let may_be_a_move = matches!(why, Why::Banner | Why::Talk | Why::Heading);
                unplayed.extend(may_be_a_move.then(|| (*moves, source.quote())));
            }
            _ => {}
        }
        if let Some(spans) = &mut self.spans {
            if let Event::Board(picture) = event
                && let Some(position) = picture.position(&self.distances.setup.numbering())
            {
                spans.see_board(position, self.distances.setup.task.puzzle.start(), self.count + 1);
            }
            spans.add(event, source.range(), self.count + 1, self.is_thinking == Some(true));
        }
    }

    fn note(&mut self, signal: Signal) {
        match signal {
            Signal::Flaw(fault, quote) => {
                self.list(quote.line).fail((fault, quote));
                self.is_stopped |= fault == Fault::NotExact;
            }
            Signal::ListEnd(standing) => self.end_list(standing),
            Signal::Marked(mark, line) => self.forget(Some((mark, line))),
            Signal::ThinkingStart => self.is_thinking = Some(true),
            Signal::ThinkingEnd { claim } => {
                self.is_thinking = Some(false);
                self.spans.iter_mut().for_each(|spans| spans.end_thinking(claim));
                claim.then(|| (self.forget(None), self.recent.clear()));
            }
            Signal::Hint(fault, _) if self.hint.is_some() && fault != Fault::SourceCode => {}
            Signal::Hint(fault, quote) => self.hint = Some((fault, quote)),
            Signal::Refused(fault, quote) => {
                (self.refusal, self.is_stopped) = (Some((fault, quote)), true)
            }
            Signal::End(end) => self.ends.push(end),
        }
    }

    fn repeat(&mut self, models: &[Written], moves: &[Brief]) -> usize {
        self.list.repeat(models, moves, &mut self.distances)
    }

    fn is_decided(&self) -> bool {
        self.is_stopped
    }
}
