//! Settles whether the number beside each move is its step, its disk or neither: steps count up.

use super::line::{Line, What};
use super::options::Options;
use crate::notation::parse::{Disk, Form, Found, Style};

/// A style of number keeps its meaning for later windows once this many have been seen together.
const CONVINCING: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Meaning {
    Step,
    Disk,
    Nothing,
}

/// What each style of number has meant since the last marker.
#[derive(Clone, Debug, Default)]
pub(super) struct Steps {
    known: Vec<(Style, Meaning)>,
    has_digits: bool,
}

impl Steps {
    /// Leaves each move a label only if that is its step.
    pub fn settle(&mut self, lines: &mut [Line], options: &Options) {
        let were_seen = self.has_digits || options.seen_form == Some(Form::Digits);
        self.has_digits |= settle_digits(lines, were_seen);
        let spans = lines.iter_mut().flat_map(|line| &mut line.spans);
        let mut moves: Vec<_> = spans
            .filter_map(|span| match &mut span.what {
                What::Move(found) => Some((found.label?, found)),
                _ => None,
            })
            .collect();
        moves.sort_by_key(|(label, _)| label.style as u8);
        for moves in moves.chunk_by_mut(|(one, _), (next, _)| one.style == next.style) {
            let style = moves[0].0.style;
            let numbers: Vec<_> = moves.iter().map(|(label, _)| label.number.0).collect();
            let has_disks = moves.iter().all(|(_, found)| found.written.disk.is_some());
            let known =
                self.known.iter().find(|(known, _)| *known == style).map(|&(_, meaning)| meaning);
            let meaning = known.unwrap_or_else(|| decide(style, &numbers, has_disks, options.pegs));
            self.known.extend(
                (known.is_none() && numbers.len() >= CONVINCING).then_some((style, meaning)),
            );
            moves.iter_mut().for_each(|(_, found)| apply(found, meaning));
        }
    }
}

fn apply(found: &mut Found, meaning: Meaning) {
    let Some(label) = found.label.take_if(|_| meaning != Meaning::Step) else { return };
    let (number, at) = label.number;
    if found.written.disk.is_none()
        && (meaning == Meaning::Disk || (label.style == Style::Count && number != 1))
    {
        let is_sure = matches!(label.style, Style::Value | Style::Tuple);
        let disk = if is_sure { Disk::Number } else { Disk::Presumed };
        (found.written.disk, found.offsets[0]) = (Some(disk(number)), Some(at));
    }
}

fn decide(style: Style, numbers: &[u32], has_disks: bool, pegs: usize) -> Meaning {
    let runs = || numbers.chunk_by(|one, next| next.checked_sub(*one) == Some(1));
    let longest = runs().map(<[_]>::len).max().unwrap_or(0);
    // Disks go up by one in at most half of a solution's moves, and in runs shorter than the pegs.
    let mostly_rises = 2 * (numbers.len() - runs().count()) >= numbers.len();
    let counts_up = mostly_rises && (longest == numbers.len() || longest >= pegs);
    let is_constant = numbers.iter().all(|&number| number == numbers[0]);
    match style {
        Style::Tuple if longest == numbers.len() && longest > pegs.max(5) => Meaning::Step,
        Style::Tuple => Meaning::Disk,
        Style::Count if is_constant => Meaning::Nothing,
        Style::Count => Meaning::Disk,
        Style::Step | Style::Bullet if is_constant && numbers.len() > 1 && numbers[0] <= 1 => {
            Meaning::Nothing
        }
        Style::Step => Meaning::Step,
        Style::Bullet if has_disks || mostly_rises || numbers.is_sorted() => Meaning::Step,
        _ if counts_up => Meaning::Step,
        _ if has_disks => Meaning::Nothing,
        _ => Meaning::Disk,
    }
}

/// `13` is a move only where most moves are like it, and few other numbers stand alone. One alone is
/// a move only if such moves `were_seen` before. Returns whether they are moves.
fn settle_digits(lines: &mut [Line], were_seen: bool) -> bool {
    let all = lines.iter().flat_map(Line::moves).count();
    let digits =
        lines.iter().flat_map(Line::moves).filter(|written| written.form == Form::Digits).count();
    let is_number = |line: &Line| matches!(&line.tokens[..], [only] if only.number().is_some());
    let others = lines.iter().filter(|line| line.is_unread() && is_number(line)).count();
    let are_moves = (digits > 1 || were_seen) && 2 * digits > all && others <= 2;
    lines
        .iter_mut()
        .filter(|line| !are_moves && is_number(line) && line.has_move())
        .for_each(|line| line.settle(What::Unread));
    are_moves
}
