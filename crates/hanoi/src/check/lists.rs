//! Gathers items into lists: what splits them, and which doubtful moves belong.

use super::choice::Choice;
use super::judge::Judge;
use super::list::{Flaw, List};
use super::{Checker, Report};
use crate::notation::read::{Family, Fault, Held, Item, Label, Run, Sink, Source, Written};

/// The most moves that wait to learn whether they belong to the list.
const WAITING: usize = 64;
/// Fewer doubtful moves than this, by themselves, are talk.
pub(super) const CONVINCING: u64 = 3;

#[derive(Clone)]
pub(super) struct Lists<'a> {
    judge: Judge<'a>,
    choice: Choice,
    list: Option<List>,
    /// Doubtful moves, and numbers that may be a board, since the list's last move.
    waiting: Vec<Held<Written>>,
    /// A broken line or a gap that counts only if the list goes on, or before a list, only if one
    /// begins at once.
    flaw: Option<Flaw>,
    gap: Option<u64>,
    total: Option<(u64, u64)>,
    /// Nothing but moves and blank lines since the last move.
    is_adjacent: bool,
    /// The last line with words moved several disks at once.
    after_bulk: bool,
    in_assignment: bool,
}

impl<'a> Lists<'a> {
    pub fn new(checker: &'a Checker) -> Self {
        Self {
            judge: Judge::new(checker),
            choice: Choice::new(checker.all_lists),
            list: None,
            waiting: Vec::new(),
            flaw: None,
            gap: None,
            total: None,
            is_adjacent: false,
            after_bulk: false,
            in_assignment: false,
        }
    }

    pub fn is_in_a_list(&self) -> bool {
        self.list.is_some()
    }

    pub fn finish(mut self) -> Report {
        self.end_section();
        self.choice.report(&mut self.judge)
    }

    fn take_move(&mut self, written: &Written, source: Source) {
        let after_bulk = std::mem::take(&mut self.after_bulk);
        let Some(list) = &mut self.list else { return self.begin(written, source, after_bulk) };
        let continues = list.is_next_step(written.label);
        let is_alike = written.shape == list.last.shape;
        let is_doubtful = match (after_bulk, written.label) {
            _ if continues => false,
            (true, Label::Step(_)) => true,
            (true, _) => written.is_doubtful || !is_alike,
            (false, _) => {
                written.is_doubtful
                    && !(is_alike
                        && self.waiting.is_empty()
                        && (self.is_adjacent || list.sure_moves == 0))
            }
        };
        if list.is_restated_by(written) && self.waiting.is_empty() {
            list.note_restated(written);
        } else if (list.starts_again(written, self.is_adjacent) && !is_doubtful)
            || (list.is_talk() && !is_alike && !continues)
        {
            self.end_list();
            self.begin(written, source, after_bulk);
        } else if is_doubtful || (written.is_numeric() && !list.last.is_numeric()) {
            self.waiting.push(Held::new(written.clone(), Some(&written.span), source));
            if self.waiting.len() == WAITING {
                self.end_waiting(true);
            }
        } else if list.last.is_numeric()
            && !written.is_numeric()
            && !matches!(written.family, Family::Tuple(_) | Family::Bare(_))
        {
            self.end_list();
            self.begin(written, source, after_bulk);
        } else {
            self.admit_waiting(Some(written));
            self.push(written, source);
        }
    }

    fn begin(&mut self, written: &Written, source: Source, after_bulk: bool) {
        let mut list = List::new(written, source.line, &self.judge);
        list.total = self.total.take();
        list.is_outline = after_bulk;
        self.list = Some(list);
        self.push(written, source);
    }

    fn push(&mut self, written: &Written, source: Source) {
        let Some(list) = &mut self.list else { return };
        let is_odd = written.is_numeric()
            && list.last.is_numeric()
            && written.values() != list.last.values();
        list.flaw = list.flaw.take().or(self.flaw.take());
        list.gap = list.gap.or(self.gap.take());
        if is_odd {
            list.flaw.get_or_insert_with(|| Flaw::new(Fault::Garbled, Some(&written.span), source));
        } else {
            list.push(written, source, &mut self.judge);
        }
        (self.total, self.is_adjacent) = (None, true);
    }

    /// A move follows, so the doubtful moves before it were moves and the numbers were boards.
    fn admit_waiting(&mut self, next: Option<&Written>) {
        let waiting = std::mem::take(&mut self.waiting);
        for (index, held) in waiting.iter().enumerate() {
            let Some(list) = &mut self.list else { return };
            let next = waiting.get(index + 1).map(|next| &next.value).or(next);
            if held.value.is_numeric() && !list.last.is_numeric() {
                list.has_boards = true;
            } else if next.is_some_and(|next| held.value.restates(next))
                || list.is_restated_by(&held.value)
            {
                list.restated += 1;
            } else {
                self.push(&held.value, held.source());
            }
        }
    }

    /// No sure move follows. Enough of those that wait are a list of their own, or more of this one.
    fn end_waiting(&mut self, is_full: bool) {
        let Some(list) = &mut self.list else { return };
        let numeric = self.waiting.iter().filter(|held| held.value.is_numeric()).count();
        let is_new_list =
            numeric as u64 >= CONVINCING && !list.last.is_numeric() && !list.has_boards;
        // "Move disk 1 to C", straight after the list, is too much like a move to drop.
        let is_tail = self.is_adjacent
            && self
                .waiting
                .iter()
                .all(|held| held.value.from.is_none() || held.value.shape == list.last.shape);
        if is_new_list {
            let mut numbers = std::mem::take(&mut self.waiting)
                .into_iter()
                .filter(|held| held.value.is_numeric());
            self.end_list();
            numbers
                .next()
                .into_iter()
                .for_each(|held| self.begin(&held.value, held.source(), false));
            numbers.for_each(|held| self.push(&held.value, held.source()));
        } else if is_full || is_tail {
            self.admit_waiting(None);
        } else {
            list.talk = self
                .waiting
                .iter()
                .find(|held| !held.value.is_numeric())
                .map(|held| held.source().line);
            self.waiting.clear();
        }
    }

    fn end_list(&mut self) {
        if !self.waiting.is_empty() {
            self.end_waiting(false);
        }
        if let Some(mut list) = self.list.take() {
            list.total = self.total.or(list.total);
            self.choice.offer(list, &mut self.judge);
        }
        self.forget_flaw();
        self.gap = None;
    }

    fn end_section(&mut self) {
        self.end_list();
        (self.total, self.is_adjacent, self.after_bulk, self.in_assignment) =
            (None, false, false, false);
    }

    fn forget_flaw(&mut self) {
        self.flaw.take().into_iter().for_each(|flaw| self.choice.offer_flaw(flaw));
    }

    fn take_flaw(&mut self, fault: Fault, source: Source) {
        let flaw = Flaw::new(fault, None, source);
        if fault == Fault::EndlessLine {
            return self.choice.stop(flaw);
        }
        match &mut self.list {
            Some(list) if self.is_adjacent || fault == Fault::NotExact => {
                list.flaw.get_or_insert(flaw)
            }
            _ => self.flaw.get_or_insert(flaw),
        };
    }

    fn take_prose(&mut self) {
        self.is_adjacent = false;
        if self.list.is_none() {
            self.forget_flaw();
            self.gap = self.gap.filter(|_| self.in_assignment);
        }
    }

    fn take_other(&mut self, item: &Item, source: Source) {
        let is_bare =
            self.list.as_ref().is_some_and(|list| matches!(list.last.family, Family::Bare(_)));
        match *item {
            Item::Move(ref written) => self.take_move(written, source),
            Item::Broken(fault) => self.take_flaw(fault, source),
            Item::Scrap if is_bare => self.take_flaw(Fault::Garbled, source),
            Item::Scrap => {}
            Item::Gap => match &mut self.list {
                Some(list) if self.is_adjacent || self.in_assignment => {
                    list.gap = list.gap.or(Some(source.line))
                }
                None if !self.in_assignment => {}
                _ => self.gap = self.gap.or(Some(source.line)),
            },
            Item::Bulk { is_counted: true }
                if self.is_adjacent
                    && self.list.as_ref().is_some_and(|list| {
                        matches!(list.last.label, Label::Loose { is_count: true, .. })
                    }) =>
            {
                self.take_flaw(Fault::Garbled, source);
            }
            Item::Bulk { .. } => {
                // One move between two such lines is the middle of the recursion's outline.
                match &mut self.list {
                    Some(list) if list.is_outline && list.moves == 1 => {
                        list.sure_moves = 0;
                        self.end_list();
                    }
                    Some(list) => {
                        list.bulk = list.bulk.or(Some(source.line));
                        self.waiting.pop_if(|last| {
                            last.source().line + 2 >= source.line
                                && last.value.shape != list.last.shape
                        });
                    }
                    None => {}
                }
                self.take_prose();
                self.after_bulk = true;
            }
            Item::Total { moves, is_bare: is_alone } => {
                if is_alone && is_bare {
                    self.flaw.get_or_insert_with(|| Flaw::new(Fault::Garbled, None, source));
                }
                if !is_alone || self.is_adjacent || self.list.is_none() {
                    self.total = Some((moves, source.line));
                }
                if !is_alone {
                    self.take_prose();
                }
            }
            Item::Prose => {
                // Only a count that comes straight before a list is its own.
                self.total = self.total.filter(|_| self.list.is_some());
                self.after_bulk = false;
                self.take_prose();
            }
            Item::ListEnd if self.in_assignment => {
                self.list.iter_mut().for_each(|list| list.is_assignment = true);
                self.end_section();
            }
            Item::ListEnd => {}
            Item::Open(_) | Item::Close(_) | Item::Assignment | Item::Divider => {
                self.end_section();
                self.in_assignment = *item == Item::Assignment;
                self.choice.take_tag(item, source.line);
            }
        }
    }
}

impl Sink for Lists<'_> {
    fn take_run(&mut self, run: &Run) -> usize {
        match &mut self.list {
            Some(list) if self.is_adjacent && self.waiting.is_empty() && self.flaw.is_none() => {
                list.push_run(run, &self.judge)
            }
            _ => 0,
        }
    }

    #[inline]
    fn take(&mut self, item: &Item, source: Source) {
        // Nearly every line of a long list is a move just like the one before it.
        if let (Item::Move(written), Some(list)) = (item, &mut self.list)
            && self.is_adjacent
            && written.shape == list.last.shape
            && written.family == list.last.family
            && self.waiting.is_empty()
            && self.flaw.is_none()
            && (!matches!(written.label, Label::Step(_)) || list.is_next_step(written.label))
        {
            return list.push(written, source, &mut self.judge);
        }
        self.take_other(item, source);
    }
}
