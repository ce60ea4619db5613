//! One list, replayed as it is read.
//!
//! A list's *opening* is its first moves. They are held back until it is clear which name means
//! which peg, and then kept, so that other readings can be tried before the list is called wrong.

use std::array::from_fn;

use super::distances::Distances;
use super::replay::Replay;
use super::report::SetAside;
use super::transcript::{self, Transcript};
use super::waste::Order;
use crate::lesson::Printed;
use crate::notation::Names;
use crate::notation::parse::{Disk, Form, Name, Numbering, Written, add_names};
use crate::read::{Brief, Fault, Picture, Quote, Source};
use crate::{Peg, Position, Rules};

/// The opening grows by this many moves at a time, until it names every peg or has `MOST_OPENING` entries.
pub(super) const OPENING_MOVES: u64 = 64;
const MOST_OPENING: usize = 4096;
/// Reading stops this many moves after a list has failed, so that checking an endless text ends.
pub(super) const MOVES_PAST_FAILURE: u64 = 1 << 20;

/// What makes a text unreadable, and where.
pub(super) type Flaw = (Fault, Quote);

pub(super) enum Entry {
    Move(Written),
    Board(Picture),
    /// Prose interrupted the list. Its quote is that of the next move.
    Prose,
}

#[derive(Default)]
pub(super) struct List {
    pub opening: Vec<(Entry, Quote)>,
    pub play: Option<Play>,
    pub transcript: Transcript,
    /// The lines of its first move, and of its last move or board.
    pub lines: [u64; 2],
    /// How many moves it has, played or not.
    pub moves: u64,
    /// The largest disk number that is written.
    pub largest: u32,
    pub flaw: Option<Flaw>,
    /// The latest set-aside lines that could be moves, each with the number of moves before it.
    pub unplayed: Vec<(u64, Quote)>,
    /// How many moves are in earlier lists that only prose separates from this one.
    pub earlier_moves: u64,
    /// The line where the list resumes after its last prose, and its first moves from there.
    pub last_part: Option<(Quote, Vec<Written>)>,
    pub gap: Option<Gap>,
    /// The number of moves that the text claims, and on which line.
    pub total: Option<(u64, u64)>,
    pub set_aside: Vec<SetAside>,
    /// The number of moves when the list failed.
    pub failed_at: Option<u64>,
}

/// The first place where moves are left out.
pub(super) struct Gap {
    pub quote: Quote,
    /// How many moves come before the gap.
    pub moves: u64,
    /// The gap is in the list or on the next line, so it cannot be an unrelated remark.
    pub touches: bool,
}

/// A list once its numbering is settled.
pub(super) struct Play {
    pub numbering: Numbering,
    pub replay: Replay,
    pub refused: Option<Quote>,
    pub wrong_board: Option<u64>,
    /// In a list of boards alone: the last of them.
    pub shown: Option<Position>,
    /// Whether all boards so far could be written from the top down, and from the bottom up.
    directions: [bool; 2],
    /// After how many legal moves prose last came.
    pub prose_at: Option<u64>,
    /// If the puzzle stood solved when prose came: for how many disks, and the line where the list resumed.
    pub solved_before: Option<(usize, Quote)>,
    /// A lookup table for each of the fast path's model moves.
    meanings: Vec<Meanings>,
}

impl List {
    pub fn opening_moves(&self) -> impl Iterator<Item = (&Written, &Quote)> {
        self.opening.iter().filter_map(|(entry, quote)| {
            if let Entry::Move(written) = entry { Some((written, quote)) } else { None }
        })
    }

    /// All its moves, if each was understood.
    pub fn transcribed(&self) -> Option<&[Printed]> {
        self.transcript.moves().filter(|_| self.flaw.is_none() && self.gap.is_none())
    }

    /// Whether it has boards, and no move in writing.
    pub fn is_boards(&self) -> bool {
        !self.opening.is_empty() && self.opening_moves().next().is_none()
    }

    pub fn push(&mut self, entry: Entry, source: Source, distances: &mut Distances) {
        let is_move = matches!(entry, Entry::Move(_));
        if is_move && self.moves == 0 {
            // Boards before the first move state the puzzle.
            self.opening.retain(|(entry, _)| matches!(entry, Entry::Board(own) if own.is_one_row));
            self.lines[0] = if self.flaw.is_none() { source.line } else { self.lines[0] };
        }
        // A number between two moves is a running counter, not the list's total.
        self.total.take_if(|(_, line)| is_move && self.moves > 0 && *line > self.lines[0]);
        (self.moves, self.lines[1]) = (self.moves + u64::from(is_move), source.line);
        match (&entry, &mut self.last_part) {
            (Entry::Prose, part) => *part = Some((source.quote(), Vec::new())),
            (Entry::Move(written), Some((_, moves))) if moves.len() < OPENING_MOVES as usize => {
                moves.push(*written)
            }
            _ => {}
        }
        if self.flaw.is_some() || self.gap.is_some() {
            return;
        }
        if self.play.is_some() {
            return self.play(&entry, &|| source.quote(), distances);
        }
        let setup = distances.setup;
        self.opening
            .reserve(OPENING_MOVES as usize - self.opening.len().min(OPENING_MOVES as usize));
        self.opening
            .push((entry, if setup.wants_reward_only() { source.place() } else { source.quote() }));
        let is_round = is_move && self.moves.is_multiple_of(OPENING_MOVES);
        if (is_round && self.names().len() >= setup.task.puzzle.pegs())
            || self.opening.len() == MOST_OPENING
        {
            self.settle(distances);
        }
    }

    /// What its opening calls the pegs, in order of appearance.
    pub fn names(&self) -> Vec<Name> {
        let mut names = Vec::new();
        add_names(&mut names, self.opening_moves().map(|(written, _)| written));
        names
    }

    /// The pegs' names as it spells them, unless names are given.
    pub fn spelt_names(&self) -> Option<Names> {
        let numbering =
            &self.play.as_ref().filter(|play| play.numbering.given.is_empty())?.numbering;
        let mut samples: Vec<_> =
            numbering.seen.iter().filter_map(|&name| self.first_with(name)).collect();
        samples.dedup_by(|one, other| one.has_text_of(other));
        numbering.spelt(&samples.into_iter().map(Quote::text).collect::<Vec<_>>().join(" "))
    }

    fn first_with(&self, name: Name) -> Option<&Quote> {
        Some(self.opening_moves().find(|(written, _)| written.names().any(|own| own == name))?.1)
    }

    pub fn leave_out(&mut self, source: Source, touches: bool) {
        self.failed_at.get_or_insert(self.moves);
        self.gap.get_or_insert_with(|| Gap { quote: source.quote(), moves: self.moves, touches });
    }

    pub fn fail(&mut self, flaw: Flaw) {
        self.failed_at.get_or_insert(self.moves);
        if self.flaw.as_ref().is_none_or(|(_, known)| flaw.1.offset < known.offset) {
            self.flaw = Some(flaw);
        }
    }

    /// Settles the numbering, and plays the opening.
    pub fn settle(&mut self, distances: &mut Distances) {
        if self.play.is_some() {
            return;
        }
        let mut moves = Vec::with_capacity(self.opening.len());
        moves.extend(self.opening_moves().map(|(written, _)| *written));
        let (numbering, unknown) = distances.setup.numbering().of(&moves);
        let flaw = unknown
            .and_then(|(error, name)| Some((Fault::Name(error), self.first_with(name)?.clone())));
        flaw.into_iter().for_each(|flaw| self.fail(flaw));
        let replay = Replay::new(&distances.setup.task.puzzle);
        let shown = self.is_boards().then(|| distances.setup.task.puzzle.start().clone());
        self.play = Some(Play {
            numbering,
            replay,
            refused: None,
            wrong_board: None,
            shown,
            directions: [true; 2],
            prose_at: None,
            solved_before: None,
            meanings: Vec::new(),
        });
        let opening = std::mem::take(&mut self.opening);
        for (entry, quote) in &opening {
            if self.flaw.as_ref().is_none_or(|(_, flaw)| quote.offset < flaw.offset) {
                self.play(entry, &|| quote.clone(), distances);
            }
        }
        self.opening = opening;
    }

    fn play(&mut self, entry: &Entry, quote: &dyn Fn() -> Quote, distances: &mut Distances) {
        let Some(play) = &mut self.play else { return };
        let written = match entry {
            Entry::Move(_) if play.shown.is_some() => Err(Fault::Jump),
            // The opening's names were settled with the numbering.
            Entry::Move(written) if self.opening.is_empty() => Ok(Some(*written)),
            Entry::Move(written) => {
                let error = written.names().find_map(|name| play.numbering.peg(name).err());
                error.map_or(Ok(Some(*written)), |error| Err(Fault::Name(error)))
            }
            Entry::Prose if play.replay.refusal.is_some() => return,
            Entry::Prose => {
                let disks = distances.setup.task.disks().unwrap_or(play.replay.trail.largest_moved);
                let is_solved =
                    distances.setup.task.is_goal(&play.replay.board.position().smallest(disks));
                is_solved.then(|| play.solved_before = Some((disks, quote())));
                return play.prose_at = Some(play.replay.trail.len());
            }
            Entry::Board(picture) => play.look_at(picture, quote, distances.setup.task.disks()),
        };
        match written {
            Err(fault) => self.fail((fault, quote())),
            Ok(None) => {}
            Ok(Some(written)) => {
                let printed = || transcript::printed(&written, &play.numbering);
                self.transcript.extend(std::iter::once_with(printed), distances.setup);
                let rules = distances.setup.task.puzzle.rules();
                play.replay.play(
                    |board: &_, real| play.numbering.judge(&written, board, rules, real),
                    distances,
                );
                self.moves += u64::from(written.form == Form::Boards);
                self.largest = self.largest.max(written.disk_number().unwrap_or(0));
                if play.replay.refusal.is_some() && play.refused.is_none() {
                    play.refused = Some(quote());
                    self.failed_at.get_or_insert(play.replay.trail.len() + 1);
                }
            }
        }
    }

    /// See [`crate::read::Visitor::repeat`].
    pub fn repeat(
        &mut self,
        models: &[Written],
        moves: &[Brief],
        distances: &mut Distances,
    ) -> usize {
        let wants_each =
            self.last_part.as_ref().is_some_and(|(_, moves)| moves.len() < OPENING_MOVES as usize);
        let room = self.failed_at.map_or(u64::MAX, |failed| {
            (failed + MOVES_PAST_FAILURE).saturating_sub(self.moves + 1)
        });
        let moves = &moves[..moves.len().min(room.try_into().unwrap_or(usize::MAX))];
        let count = match &mut self.play {
            _ if self.gap.is_some() || wants_each => 0,
            _ if self.flaw.is_some() => moves.len(),
            None => 0,
            Some(play) => {
                let count = play.repeat(models, moves, distances);
                let disks = moves[..count].iter().filter(|_| play.refused.is_some());
                self.largest = disks.map(|brief| brief.disk.into()).fold(self.largest, u32::max);
                let printed = moves[..count]
                    .iter()
                    .map(|brief| transcript::printed(&brief.written(models), &play.numbering));
                self.transcript.extend(printed, distances.setup);
                count
            }
        };
        self.moves += count as u64;
        count
    }

    /// Whether the list has gone on for long after it failed.
    pub fn is_hopeless(&self) -> bool {
        self.failed_at.is_some_and(|failed| self.moves >= failed + MOVES_PAST_FAILURE)
    }
}

/// Lookup tables from the values of a [`Brief`] to a disk and pegs, for one model move. Values that
/// need full judging map to an illegal move, which stops the fast loop.
struct Meanings {
    model: Written,
    disks: [u16; 128],
    pegs: Box<[[[Peg; 2]; 32]; 32]>,
}

impl Meanings {
    fn of(model: Written, numbering: &Numbering, rules: &Rules) -> Self {
        let disk = |value: usize| match (model.disk_number(), numbering.disk(value as u32)) {
            (Some(_), disk @ 1..) => disk as u16,
            _ => model.disk.map_or(0, |_| u16::MAX),
        };
        let peg = |name: Option<Name>, value: usize| {
            numbering.peg(Brief::name(name?, value as u8)).ok()?
        };
        let ends = [model.from.filter(|_| model.form != Form::Pddl), Some(model.to)];
        let [sources, targets] = ends.map(|name| from_fn(|value| peg(name, value)));
        let pair = |from: Option<Peg>, to: Option<Peg>| {
            Some([from?, to?]).filter(|&[from, to]| rules.allows(from, to))
        };
        let pegs = sources.map(|from| targets.map(|to| pair(from, to).unwrap_or([Peg::A; 2])));
        Self { model, disks: from_fn(disk), pegs: Box::new(pegs) }
    }

    #[inline(always)]
    fn order(&self, Brief { disk, from, to, .. }: Brief) -> Order {
        let [disk, from, to] = [disk % 128, from % 32, to % 32].map(usize::from);
        (self.disks[disk], self.pegs[from][to])
    }
}

impl Play {
    /// Plays moves, stopping before the list's first illegal one; returns how many it took.
    fn repeat(&mut self, models: &[Written], moves: &[Brief], distances: &mut Distances) -> usize {
        let Self { replay, numbering, meanings, .. } = self;
        let rules = distances.setup.task.puzzle.rules();
        let known =
            meanings.iter().zip(models).take_while(|(own, model)| own.model == **model).count();
        meanings.splice(
            known..,
            models[known..].iter().map(|&own| Meanings::of(own, numbering, rules)),
        );
        let orders = moves.iter().map(|&brief| meanings[usize::from(brief.model)].order(brief));
        let mut count = match (&replay.refusal, &replay.taller) {
            (None, _) => replay.trail.play_all(orders, &mut replay.board),
            (_, None) => moves.len(),
            _ => 0,
        };
        // What is not a plain move between two pegs is judged in full.
        for written in moves[count..].iter().map(|brief| brief.written(models)) {
            let judged = |board: &_, real| numbering.judge(&written, board, rules, real);
            match replay.refusal.is_none().then(|| judged(&replay.board, replay.real(distances))) {
                Some(Err(_)) => break,
                Some(Ok(step)) => replay.play(|_: &_, _| Ok(step), distances),
                None => replay.play(judged, distances),
            }
            count += 1;
        }
        count
    }

    /// Compares a board with the replay. In a list of boards alone, gives the move that led to it.
    fn look_at(
        &mut self,
        picture: &Picture,
        quote: &dyn Fn() -> Quote,
        disks: Option<usize>,
    ) -> Result<Option<Written>, Fault> {
        let position = picture.position(&self.numbering);
        let position = position.filter(|own| disks.is_none_or(|disks| disks == own.disks()));
        let directions = picture.directions();
        self.directions = [0, 1].map(|way| self.directions[way] && directions[way]);
        let is_ordered = self.directions.contains(&true);
        let Some(shown) = &mut self.shown else {
            let is_true = |position: Position| {
                (1..=position.disks())
                    .all(|disk| position.peg_of(disk) == self.replay.board.peg_of(disk))
            };
            if self.replay.refusal.is_none() && !(is_ordered && position.is_some_and(is_true)) {
                self.wrong_board.get_or_insert_with(|| quote().line);
                return if picture.is_one_row { Err(Fault::MoveOrBoard) } else { Ok(None) };
            }
            return Ok(None);
        };
        let position = position
            .filter(|position| position.disks() <= shown.disks())
            .ok_or(Fault::NoPosition)?;
        let before = std::mem::replace(shown, position.clone());
        let pairs = before.as_slice().iter().zip(position.as_slice());
        let mut changes = (1..).zip(pairs).filter(|(_, (from, to))| from != to);
        match (changes.next(), changes.next()) {
            (Some(_), Some(_)) => Err(Fault::Jump),
            // Pass on a move onto a smaller disk, so that the replay reports it as illegal.
            (Some((disk, (&from, &to))), _)
                if is_ordered || before.top(to).is_some_and(|top| top < disk as usize) =>
            {
                let (disk, from) = (Some(Disk::Number(disk)), Some(Name::Given(from)));
                Ok(Some(Written::new(Form::Boards, disk, from, Name::Given(to))))
            }
            _ if is_ordered || self.replay.refusal.is_some() => Ok(None),
            _ => Err(Fault::NoPosition),
        }
    }
}
