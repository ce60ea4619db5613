//! Forms that are learnt from the text.
//!
//! A program prints one line again and again with other values. So lines are grouped by their
//! shape, and the places that vary are told apart: two that differ within a line and share a few
//! values are the pegs, and the numbers beside them are the step and the disk.

use std::collections::BTreeMap;

use super::places::Places;
use crate::notation::parse::{Disk, Form, Found, Kind, Label, Style, Token, Word, has, pegs};
use crate::read::line::{Line, What};
use crate::read::options::Options;

/// The most forms kept, which is more than a program needs; the oldest are forgotten.
const MOST_FORMS: usize = 8;
/// No form is learnt from a line with more tokens than this, or with more candidate slots than `MOST_SLOTS`.
const MOST_TOKENS: usize = 80;
const MOST_SLOTS: usize = 8;

type AsDisk = fn(u32) -> Disk;

#[derive(Clone, Debug, Default)]
pub(in crate::read) struct Forms(Vec<Learnt>);

/// A learnt wording: fixed tokens, and the indices of the slots for the pegs (`ends`), the disk and
/// the label.
#[derive(Clone, Debug)]
struct Learnt {
    /// The key of each token that does not vary.
    skeleton: Vec<Option<u64>>,
    ends: [usize; 2],
    disk: Option<(usize, AsDisk)>,
    label: Option<(usize, Style)>,
}

impl Forms {
    /// Learns from the lines that nothing has read, and reads them.
    pub fn learn(&mut self, lines: &mut [Line], options: &Options) {
        let sure_moves = lines.iter().filter(|line| line.has_move()).count();
        // Pegs may be unknown words, so any word may vary at first. Where that mixes two forms,
        // only known names may.
        for words_vary in [true, false] {
            let mut groups = BTreeMap::<_, Vec<&[Token]>>::new();
            for line in lines.iter().filter(|line| line.is_unread() && can_teach(&line.tokens)) {
                groups
                    .entry((pegs::shape(&line.tokens, words_vary), line.tokens.len()))
                    .or_default()
                    .push(&line.tokens);
            }
            let groups = groups.values().filter(|group| group.len() > 1);
            self.0.extend(groups.filter_map(|own| learn(own, options, 3 * sure_moves > own.len())));
            self.0.drain(..self.0.len().saturating_sub(MOST_FORMS));
            // `1: 3`, `2: 1` and `3: 2` look like a board, until other lines teach their form.
            let is_board = |line: &Line| matches!(line.what(), What::Board(_) | What::Drawing);
            for line in lines.iter_mut().filter(|line| line.is_unread() || is_board(line)) {
                self.read(&line.tokens).into_iter().for_each(|what| line.settle(what));
            }
        }
    }

    /// The move in a line, if a form fits all of it.
    pub fn read(&self, tokens: &[Token]) -> Option<What> {
        self.0.iter().find_map(|form| form.read(tokens)).map(What::Move)
    }
}

/// Whether a line is free of what no move has: a comment, a denial, `3 disks`, `n-1 disks`, `disk None` and `disk -1`.
fn can_teach(tokens: &[Token]) -> bool {
    let is_odd = |near: &[Token]| match near {
        [dash, count, noun] if noun.is(Word::Disks) => {
            count.reads("n") || count.number().is_some_and(|count| count > 1 || dash.is_mark("-"))
        }
        _ => near.windows(2).any(|pair| {
            pair[0].is(Word::Disk)
                && (pair[1].is(Word::Empty)
                    || pair[1].first == '-' && near[2].is_glued && !pair[1].is_glued)
        }),
    };
    let is_comment =
        matches!(tokens, [hash, word, ..] if hash.is_mark("#") && word.is(Word::Unknown));
    (2..=MOST_TOKENS).contains(&tokens.len())
        && !is_comment
        && !has(tokens, &[Word::Not])
        && !tokens.windows(3).any(is_odd)
}

/// The form of `lines`, which have one shape.
fn learn(lines: &[&[Token]], options: &Options, has_sure_moves: bool) -> Option<Learnt> {
    let first = lines[0];
    let places = Places { lines, pegs: options.pegs, may_be_odd: options.expects_odd_pegs };
    let is_number = |at: usize| first[at].number().is_some();
    let all: Vec<_> = (0..first.len()).filter(|&at| places.values(&[at]) > 1).collect();
    // In "A - Start" the word only repeats the letter.
    let repeats = |at: usize| {
        all.iter().any(|&other| {
            !first[other].is_word() && other.abs_diff(at) <= 2 && places.go_together(at, other)
        })
    };
    let mut varying: Vec<_> =
        all.iter().copied().filter(|&at| !first[at].is_word() || !repeats(at)).collect();

    // A wrong program, or a short list, may never vary one of its pegs.
    let slots: Vec<_> =
        (0..first.len()).filter(|at| varying.contains(at) || places.is_marked(*at)).collect();
    let is_via = |at: usize| places.follows(at, &[Word::Via]);
    let pairs = slots.iter().flat_map(|&one| slots.iter().map(move |&other| (one, other)));
    let pairs = pairs.filter(|&(one, other)| one < other && !is_via(one) && !is_via(other));
    let pairs =
        pairs.filter(|&(one, other)| slots.len() <= MOST_SLOTS && places.are_pegs(one, other));
    let (one, other) = pairs.max_by_key(|&(one, other)| places.likeness(one, other))?;
    let is_forward = places.is_source(one) || places.is_target(other);
    let is_backward =
        places.is_source(other) || (places.is_target(one) && !has(&first[..one], &[Word::From]));
    let ends @ [from, to] = if is_backward && !is_forward { [other, one] } else { [one, other] };

    varying.retain(|at| !ends.contains(at));
    let is_third = |at: usize| {
        ends.iter().all(|&end| places.are_pegs(at.min(end), at.max(end)))
            && !places.is_disk(at)
            && (!is_number(at) || lines.len() > 3)
    };
    if let Some(index) = varying.iter().position(|&at| is_via(at) || is_third(at)) {
        // Of three pegs, only known words tell the source and the target.
        (is_via(varying.remove(index)) || places.is_source(from) && places.is_target(to))
            .then_some(())?;
    }
    // Ignore what varies but is no part of the move: a time, or a word for the disk such as its colour.
    varying.retain(|&at| first[at].kind != Kind::Decimal && (is_number(at) || !places.is_disk(at)));
    // Without a known word or an arrow, only lines that could be little else are moves.
    let link = &first[one + 1..other];
    let is_symbol =
        |token: &Token| matches!(token.kind, Kind::Mark(mark) if !",.:;|-/~#".contains(mark));
    let is_relation = link.iter().any(is_symbol) && !link.iter().any(Token::is_word);
    let is_chance = is_number(from)
        && (lines.len() < 3
            || (varying.len() > 1 && varying.iter().any(|&at| at > other && !places.is_disk(at))));
    let is_prose = has(first, &[Word::State, Word::Disks, Word::Moves, Word::Total]);
    let is_hunch = has_sure_moves || is_relation || is_chance || is_prose;
    let is_explained = varying.len() <= 2 && varying.iter().all(|&at| is_number(at));
    (is_explained && (is_forward || is_backward || !is_hunch)).then_some(())?;

    let mut numbers = (0..first.len()).filter(|&at| is_number(at) && !ends.contains(&at));
    let named = numbers.find(|&at| places.follows(at, &[Word::Disk]) && !places.counts_up(at, 5));
    varying.retain(|&at| Some(at) != named);
    varying.sort_by_key(|&at| !places.counts_up(at, 0));
    // In "move 1 from A to B on top of disk 2", the word may name another disk.
    let is_sure = named < Some(other) || varying.iter().all(|&at| places.counts_up(at, 0));
    let kind = if is_sure { Disk::Number } else { Disk::Presumed };
    let style =
        |at: usize| if places.follows(at, &[Word::Step]) { Style::Step } else { Style::Bare };
    let is_slot = |at: usize| all.contains(&at) || ends.contains(&at) || named == Some(at);
    Some(Learnt {
        skeleton: (0..first.len()).map(|at| (!is_slot(at)).then_some(first[at].key)).collect(),
        ends,
        disk: named.map(|at| (at, kind)).or(varying.get(1).map(|&at| (at, Disk::Presumed as _))),
        label: varying.first().map(|&at| (at, style(at))),
    })
}

impl Learnt {
    fn read(&self, tokens: &[Token]) -> Option<Found> {
        let fits = |(key, token): (&Option<u64>, &Token)| {
            key.map_or(token.first.is_alphanumeric() && !token.is(Word::Not), |key| {
                key == token.key
            })
        };
        (tokens.len() == self.skeleton.len() && self.skeleton.iter().zip(tokens).all(fits))
            .then_some(())?;
        let [from, to] =
            self.ends.map(|at| Some((pegs::any_name(&tokens[at])?, tokens[at].range.start)));
        let number = |at: usize| Some((tokens[at].number()?, tokens[at].range.start));
        let disk = self.disk.and_then(|(at, disk)| number(at).map(|(own, at)| (disk(own), at)));
        let label = self.label.and_then(|(at, style)| Some(Label { number: number(at)?, style }));
        (disk.is_some() == self.disk.is_some() && label.is_some() == self.label.is_some())
            .then_some(())?;
        let mut found = Found::new(Form::Learnt, label, disk, Some(from?), to?);
        found.written.shape = pegs::shape(tokens, false);
        Some(found)
    }
}
