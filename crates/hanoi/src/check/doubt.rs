//! Before a list is called illegal or unfinished, other ways to read it are tried. If one of them fits, the
//! text may have been misread, so it is called unreadable. Another reading never counts as solved.

use std::collections::HashSet;

use super::list::{Entry, List, OPENING_MOVES, Play};
use super::setup::Setup;
use crate::notation::parse::{Disk, Form, Letters, Name, Numbering, Written};
use crate::puzzle::Board;
use crate::read::Quote;
use crate::{Illegal, Peg, Position};

/// Another way to read a list that failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Doubt {
    /// What follows prose may be another list, a recap, or the rest of an earlier one.
    Prose,
    /// A line that was set aside may be a move.
    Unplayed,
    /// Lines of one wording may be a banner or a trace.
    Played,
    /// The values may come in another order.
    Direction,
    /// A number may not be the disk, or the disks may count from the largest.
    Number,
    /// The names may mean other pegs.
    Names,
    /// The pegs may count from 0.
    PegBase,
    /// Boards without labels may show the pegs in another order, with the tower on this one.
    BoardOrder(Peg),
}

/// A list that failed, and where its replay stopped.
pub(super) struct Failure<'a> {
    pub list: &'a List,
    pub play: &'a Play,
    pub position: &'a Position,
    pub setup: &'a Setup,
}

impl<'a> Failure<'a> {
    /// Another reading under which the list might hold, if there is one, and the line concerned.
    pub fn doubt(&self) -> Option<(Doubt, &'a Quote)> {
        let Self { list, play, position, setup } = *self;
        let Some((_, first)) = list.opening_moves().next() else {
            let (Entry::Board(last), quote) = list.opening.last()? else { return None };
            let elsewhere = position
                .tower_peg()
                .filter(|&peg| Some(peg) != play.numbering.source && last.stacks[0].0.is_none());
            let lifts_largest = play.replay.trail.len() == 0
                && matches!(play.replay.refusal, Some((Illegal::NotOnTop, _)))
                && list.moves > 2;
            let doubt = elsewhere.filter(|_| play.refused.is_none()).map(Doubt::BoardOrder);
            return Some((doubt.or(lifts_largest.then_some(Doubt::Number))?, quote));
        };
        let moves: Vec<_> = list.opening_moves().map(|(written, _)| *written).collect();
        let mut from_zero = play.numbering.clone();
        from_zero.first_peg = Some(0);
        let may_count_from_zero = setup.writing.peg_base.is_none()
            && play.numbering.first_peg == Some(1)
            && matches!(moves[0].to, Name::Number(_));
        let in_the_opening =
            play.refused.as_ref().filter(|_| play.replay.trail.len() < moves.len() as u64);
        let fits_from_zero = may_count_from_zero && self.fits_as(&moves, &from_zero, Fit::Goal);
        self.about_prose(first)
            .or(fits_from_zero.then_some((Doubt::PegBase, first)))
            .or_else(|| self.about_its_lines(&moves))
            .or_else(|| self.about_its_values(&moves, first, in_the_opening?))
    }

    fn about_prose(&self, first: &'a Quote) -> Option<(Doubt, &'a Quote)> {
        let Self { list, play, position, .. } = *self;
        let played = play.refused.as_ref().map(|_| play.replay.trail.len());
        let is_a_part =
            list.earlier_moves > list.moves || (list.earlier_moves > 0 && played == Some(0));
        match (&play.solved_before, &list.last_part) {
            _ if played.is_some() && played == play.prose_at => play.refused.as_ref(),
            (Some((disks, quote)), _) if *disks == position.disks() => Some(quote),
            (_, Some((quote, moves))) if self.fits(moves, Fit::Goal) => Some(quote),
            _ => is_a_part.then_some(first),
        }
        .map(|quote| (Doubt::Prose, quote))
    }

    /// Whether the list would fit with a line that was set aside, or without those of one wording.
    fn about_its_lines(&self, moves: &[Written]) -> Option<(Doubt, &'a Quote)> {
        let Self { list, play, .. } = *self;
        let pegs = || Peg::first(play.numbering.pegs).map(Name::Given);
        let any = || pegs().flat_map(|from| pegs().map(move |to| (Some(from), to)));
        let mends = |&&(at, _): &&(u64, Quote)| {
            let Some((before, after)) = moves.split_at_checked(at as usize) else { return false };
            let mut steps = any().map(|(from, to)| [Written::new(Form::Words, None, from, to)]);
            steps.any(|step| self.fits(&[before, &step, after].concat(), Fit::Tower))
        };
        (play.replay.trail.len() < moves.len() as u64 || list.moves == moves.len() as u64)
            .then_some(())?;
        if let Some((_, quote)) = list.unplayed.iter().rfind(mends) {
            return Some((Doubt::Unplayed, quote));
        }
        let mut shapes = HashSet::new();
        let unsure =
            list.opening_moves().filter(|(own, _)| !own.is_plain() && shapes.insert(own.shape));
        let without =
            |shape| Vec::from_iter(moves.iter().copied().filter(|own| own.shape != shape));
        let (_, quote) =
            unsure.take(8).find(|(own, _)| self.fits(&without(own.shape), Fit::Tower))?;
        Some((Doubt::Played, quote))
    }

    /// Whether the list would fit if its values meant something else.
    fn about_its_values(
        &self,
        moves: &[Written],
        first: &'a Quote,
        refused: &'a Quote,
    ) -> Option<(Doubt, &'a Quote)> {
        let fits = |change: &dyn Fn(Written) -> Option<Written>| {
            let changed: Vec<_> =
                moves.iter().map(|&written| change(written).unwrap_or(written)).collect();
            changed != moves && self.fits(&changed, Fit::Tower)
        };
        let disk =
            |name| if let Name::Number(number) = name { Some(Disk::Number(number)) } else { None };
        let reversed = |written: Written| {
            let is_guessed = matches!(written.form, Form::Learnt | Form::Values(_));
            is_guessed.then_some(Written { from: Some(written.to), to: written.from?, ..written })
        };
        // `1 3 2` may have its disk last, "disk 1 to 3" may have none, and "move 1 to 3" may have one.
        let shifted =
            |written: Written| match (written.disk_number().map(Name::Number), written.from) {
                (None, from) => Some(Written { disk: Some(disk(from?)?), from: None, ..written }),
                (from, None) => Some(Written { disk: None, from, ..written }),
                (from, Some(to)) => {
                    Some(Written { disk: Some(disk(written.to)?), from, to, ..written })
                        .filter(|_| written.form != Form::Words)
                }
            };
        // `1 2 3` may have its disk in the middle.
        let swapped = |written: Written| {
            let from = Some(Name::Number(written.disk_number()?));
            Some(Written { disk: Some(disk(written.from?)?), from, ..written })
        };
        let largest = moves.iter().filter_map(Written::disk_number).max().unwrap_or(0);
        let from_largest = |written: Written| {
            Some(Written { disk: Some(Disk::Number(largest - written.disk_number()?)), ..written })
        };
        let unnumbered = |written: Written| {
            matches!(written.disk?, Disk::Presumed(_)).then_some(Written { disk: None, ..written })
        };
        // In "disco 1 a c", the "a" may be a word.
        let is_spanish = first.text().contains(" a ")
            && moves.iter().all(|step| step.from == Some(Name::Letter('a')) && step.is_bare());
        let sourceless = |written: Written| is_spanish.then_some(Written { from: None, ..written });
        match () {
            _ if fits(&unnumbered) => Some((Doubt::Number, refused)),
            // One or two moves would fit by chance.
            _ if moves.len() < 3 => None,
            _ if fits(&reversed) || fits(&shifted) || fits(&swapped) || fits(&sourceless) => {
                Some((Doubt::Direction, first))
            }
            _ if fits(&from_largest) => Some((Doubt::Number, refused)),
            _ => self.fits_renamed(moves).then_some((Doubt::Names, first)),
        }
    }

    fn fits_renamed(&self, moves: &[Written]) -> bool {
        let Self { play, setup, .. } = *self;
        // The letter after the last peg's is a peg too many, and not another name.
        let too_many = [
            Name::Letter(char::from(b'a' + play.numbering.pegs as u8)),
            Name::Number(play.numbering.first_peg.unwrap_or(1) + play.numbering.pegs as u32),
        ];
        let is_plain = play.numbering.letters == Letters::From('a')
            && !matches!(play.replay.refusal, Some((Illegal::NoSuchPeg, _)));
        // Whoever gives a start in plain letters means those letters.
        let is_settled =
            !play.numbering.given.is_empty() || (is_plain && play.numbering.source != Some(Peg::A));
        let has_too_many = play.numbering.seen.iter().any(|name| too_many.contains(name));
        let renamed = play.numbering.by_appearance(moves).filter(|_| !is_settled && !has_too_many);
        setup.task.puzzle.rules().is_classic()
            && renamed.is_some_and(|own| self.fits_as(moves, &own, Fit::Tower))
    }

    fn fits(&self, moves: &[Written], fit: Fit) -> bool {
        matches!(self.setup.numbering().of(moves), (numbering, None) if self.fits_as(moves, &numbering, fit))
    }

    /// Whether the moves are all legal and, unless they are only the start of a long list, end well.
    fn fits_as(&self, moves: &[Written], numbering: &Numbering, fit: Fit) -> bool {
        let Self { list, play, setup, position } = *self;
        let mut board = Board::new(setup.task.puzzle.start());
        let judge = |board: &Board, written| {
            numbering.judge(written, board, setup.task.puzzle.rules(), position.disks())
        };
        let is_legal = moves
            .iter()
            .all(|written| judge(&board, written).map(|step| board.apply(step)).is_ok());
        let end = board.position().smallest(position.disks());
        let ends = play.numbering.source.zip(end.tower_peg());
        let is_elsewhere = fit == Fit::Tower && ends.is_some_and(|(source, peg)| source != peg);
        let least = OPENING_MOVES as usize / if fit == Fit::Tower { 2 } else { 1 };
        let goes_on = moves.len() >= least && list.moves > list.opening_moves().count() as u64;
        is_legal && !moves.is_empty() && (goes_on || is_elsewhere || setup.task.is_goal(&end))
    }
}

/// Where another reading has to end.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fit {
    Goal,
    /// At the goal, or with the whole tower on any peg but the one where it started.
    Tower,
}
