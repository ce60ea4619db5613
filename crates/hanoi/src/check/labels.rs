//! Settles whether the number before each move is its step or its disk: steps count up.

use crate::notation::read::{Family, Held, Item, Label, Run, Sink, Source, Written};

/// How many moves, and how many items in all, are held back to decide.
const MOVES: usize = 32;
const ITEMS: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Meaning {
    Step,
    Disk,
    Nothing,
}

pub(super) struct Labels<S> {
    next: S,
    pegs: usize,
    held: Vec<Held<Item>>,
    held_moves: usize,
    /// By shape, until the next divider.
    meanings: Vec<(u32, Meaning)>,
}

fn unsure_number(written: &Written) -> Option<u64> {
    written.label.number().filter(|_| !matches!(written.label, Label::Step(_)))
}

impl<S: Sink> Labels<S> {
    pub fn new(next: S, pegs: usize) -> Self {
        Self { next, pegs, held: Vec::new(), held_moves: 0, meanings: Vec::new() }
    }

    pub fn finish(mut self) -> S {
        self.release();
        self.next
    }

    fn meaning(&self, shape: u32) -> Option<Meaning> {
        self.meanings.iter().find(|(known, _)| *known == shape).map(|(_, meaning)| *meaning)
    }

    fn release(&mut self) {
        let held = std::mem::take(&mut self.held);
        self.held_moves = 0;
        if self.meanings.len() > MOVES {
            self.meanings.clear();
        }
        let unsure = || {
            held.iter().filter_map(|held| match &held.value {
                Item::Move(written) => Some((written, unsure_number(written)?)),
                _ => None,
            })
        };
        for (first, _) in unsure() {
            if self.meaning(first.shape).is_none() {
                let numbers: Vec<_> = unsure()
                    .filter(|(written, _)| written.shape == first.shape)
                    .map(|(_, number)| number)
                    .collect();
                self.meanings.push((first.shape, decide(first, &numbers, self.pegs)));
            }
        }
        held.iter().for_each(|held| self.pass(&held.value, held.source()));
    }

    #[inline]
    fn pass(&mut self, item: &Item, source: Source) {
        let Item::Move(written) = item else { return self.next.take(item, source) };
        let Some(number) = unsure_number(written) else { return self.next.take(item, source) };
        let (label, disk) = match self.meaning(written.shape) {
            Some(Meaning::Step) => (Label::Step(number), None),
            Some(Meaning::Nothing) if number == 1 => (written.label, None),
            _ => (Label::None, Some(number.try_into().unwrap_or(u32::MAX))),
        };
        self.next.take(&Item::Move(Written { label, disk, ..written.clone() }), source);
    }

    fn hold(&mut self, item: &Item, source: Source) {
        if item.divides() {
            self.release();
            self.meanings.clear();
            return self.next.take(item, source);
        }
        self.held_moves += usize::from(matches!(item, Item::Move(_)));
        self.held.push(Held::new(item.clone(), item.span(), source));
        if self.held_moves == MOVES || self.held.len() == ITEMS {
            self.release();
        }
    }
}

impl<S: Sink> Sink for Labels<S> {
    fn take_run(&mut self, run: &Run) -> usize {
        let is_disk = unsure_number(run.model).is_some()
            && self.meaning(run.model.shape).is_none_or(|meaning| meaning == Meaning::Disk);
        if self.held.is_empty() && !is_disk { self.next.take_run(run) } else { 0 }
    }

    #[inline]
    fn take(&mut self, item: &Item, source: Source) {
        let is_clear = match item {
            Item::Move(written) => {
                unsure_number(written).is_none() || self.meaning(written.shape).is_some()
            }
            _ => !item.divides(),
        };
        if is_clear && self.held.is_empty() {
            self.pass(item, source)
        } else {
            self.hold(item, source)
        }
    }
}

fn decide(first: &Written, numbers: &[u64], pegs: usize) -> Meaning {
    let runs = || numbers.chunk_by(|one, next| next.checked_sub(*one) == Some(1));
    let (rises, longest) =
        (numbers.len() - runs().count(), runs().map(<[_]>::len).max().unwrap_or(0));
    let is_one_run = longest == numbers.len();
    let is_bullet = matches!(first.label, Label::Loose { is_count: false, .. });
    match (first.family, first.label) {
        (_, Label::Loose { .. }) if numbers.iter().all(|&number| number == 1) => Meaning::Nothing,
        // A triple has its disk first, unless the evidence is strong.
        (Family::Tuple(_), Label::Unsure(_)) if !is_one_run || longest <= pegs.max(5) => {
            Meaning::Disk
        }
        // Disks go up by one in at most half of a solution's moves, and in runs shorter than the pegs.
        _ if 3 * rises > 2 * (numbers.len() - 1) && (is_one_run || longest >= pegs) => {
            Meaning::Step
        }
        _ if is_bullet
            && (numbers.is_sorted_by(|one, next| one < next) || 2 * rises >= numbers.len()) =>
        {
            Meaning::Step
        }
        _ => Meaning::Disk,
    }
}
