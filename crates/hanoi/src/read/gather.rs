//! Gathers spans into lists. A line in a list, or directly beside it, that could be a move but is not read as
//! a move, a board or a heading makes the list unreadable, so that no move is silently skipped.

use super::event::{Event, Fault, Quote, Signal, Source, Standing, Visitor};
use super::grammar::Region;
use super::line::What;
use super::options::Options;
use super::why::Why;
use super::{prose, text};
use crate::notation::parse::{Form, Found, Name, Token};

pub(super) struct Gather<'a> {
    pub options: &'a Options,
    pub out: &'a mut dyn Visitor,
    pub region: Region,
    /// Whether a list that begins here may be the answer.
    pub standing: Standing,
    pub list: &'a mut List,
}

/// The list that is open, and what has come since its last move.
#[derive(Default)]
pub(super) struct List {
    /// What the moves so far call the pegs, in this list and in those before it.
    pub names: Vec<Name>,
    follows_a_list: bool,
    /// `None` until it has begun.
    standing: Option<Standing>,
    pub moves: u64,
    last: Option<Found>,
    /// The list's last line so far. A span *touches* the list if it is on this line or the next.
    edge: Option<u64>,
    /// The list has a line that makes it unreadable.
    is_spoilt: bool,
    /// The closing bracket of its `moves = [...]` has been read.
    pub is_sealed: bool,
    /// How many of its moves came before the latest code fence or table header.
    before_fence: u64,
    since: Since,
}

/// What has come since the list's last move.
#[derive(Default)]
struct Since {
    has_prose: bool,
    /// A code fence or table header has come, with more than one move since the previous one.
    has_fence: bool,
    /// The first unread line that could be a move. If more moves follow, it makes the list unreadable.
    first: Option<Quote>,
    /// The latest such line. It makes a list that begins on the next line unreadable.
    latest: Option<Quote>,
    /// `latest` names one disk, so it cannot be a banner such as "Moving 3 disks from A to C".
    names_a_disk: bool,
}

impl Gather<'_> {
    pub fn take(&mut self, what: &What, tokens: &[Token], source: Source) {
        let touches = self.list.edge.is_some_and(|edge| source.line <= edge + 1);
        if self.list.is_sealed && !touches {
            self.end();
        }
        let event = match what {
            What::Unread => return self.take_unread(false, tokens, source, touches),
            What::Spoilt => return self.take_unread(true, tokens, source, touches),
            What::Move(_) if self.list.is_sealed => return self.spoil(Fault::NoMove, source),
            What::Move(found) => self.take_move(found, source),
            What::Board(picture) => Event::Board(picture),
            What::Gap if self.region.is_enclosed() => Event::Gap { touches: true },
            What::Gap if self.list.moves > 0 => Event::Gap { touches },
            What::Gap => {
                self.list.since.latest = Some(source.quote());
                Event::Prose
            }
            What::Routine => Event::Prose,
            What::Drawing => Event::Drawing,
            What::Frame | What::Header => Event::Marker,
            What::SetAside(why) => Event::SetAside(*why),
        };
        if matches!(event, Event::Move(_) | Event::Board(_) | Event::Gap { .. }) {
            self.list.standing.get_or_insert(self.standing);
        }
        if touches && !self.list.is_sealed || matches!(event, Event::Move(_)) {
            self.list.edge = Some(source.line + text::line_ends(source.bytes().trim_ascii_end()));
        }
        (*what == What::Header).then(|| self.list.fence());
        self.out.take(event, source);
    }

    fn take_move<'a>(&mut self, found: &'a Found, source: Source) -> Event<'a> {
        let touching = self.list.since.latest.take().filter(|near| source.line <= near.line + 1);
        if self.list.begins_again(found) && self.region != Region::FinalAnswer {
            (self.standing == Standing::Candidate)
                .then(|| self.list.standing = Some(Standing::Part));
            self.end();
        }
        let Since { has_prose, has_fence, first, names_a_disk, .. } =
            std::mem::take(&mut self.list.since);
        let (has_begun, touching) =
            (self.list.moves > 0, touching.filter(|_| names_a_disk || !self.is_opening()));
        if let Some(stray) = if has_begun { first } else { touching } {
            self.flaw(Fault::NoMove, stray);
        }
        if (has_prose || has_fence) && has_begun && !self.region.is_enclosed() {
            self.out.take(Event::Resumed, source);
        }
        (self.list.moves, self.list.last) = (self.list.moves + 1, Some(*found));
        Event::Move(&found.written)
    }

    fn take_unread(&mut self, is_spoilt: bool, tokens: &[Token], source: Source, touches: bool) {
        let List { moves, names, last, is_sealed, .. } = &*self.list;
        let named = prose::named(tokens, source.text, names, self.options.pegs);
        let total = prose::total(tokens);
        let step = last.and_then(|last| last.label).map(|label| label.number.0);
        let is_stray =
            *moves > 0 && total != Some(*moves) && prose::is_stray(tokens, named, step, *is_sealed);
        let is_comment = source.bytes().starts_with(b"#");
        let event = match self.region {
            Region::Assignment if is_comment && !named.could_be_a_move() => Event::Prose,
            Region::Assignment if is_comment => Event::SetAside(Why::Comment),
            Region::Block if self.options.is_strict => {
                return self.spoil(Fault::NotOneMove, source);
            }
            Region::Block | Region::Assignment => return self.spoil(Fault::NotOnlyTheList, source),
            _ if !(is_spoilt || is_stray || named.could_be_a_move()) => {
                total.map_or(Event::Prose, Event::Total)
            }
            Region::Output if !is_spoilt && source.bytes().starts_with(b"# ") => {
                Event::SetAside(Why::Comment)
            }
            _ if prose::is_heading(source.bytes(), tokens) => Event::SetAside(Why::Heading),
            // A line that starts as a move, like `A -> B or C`, counts as in the list wherever it stands.
            _ if is_spoilt || is_stray || touches => {
                (self.list.since.has_prose, self.list.since.latest) =
                    (!is_spoilt, Some(source.quote()));
                return self.spoil(Fault::NoMove, source);
            }
            _ => {
                self.list.since.names_a_disk = named.has_disk;
                self.list.since.first.get_or_insert_with(|| source.quote());
                self.list.since.latest = Some(source.quote());
                (self.standing == Standing::Candidate)
                    .then(|| self.out.note(Signal::Hint(Fault::NoMove, source.quote())));
                Event::SetAside(if self.is_opening() { Why::Banner } else { Why::Talk })
            }
        };
        self.list.since.has_prose = true;
        self.out.take(event, source);
    }

    /// Whether a program's first move is still to come, before which it may print anything.
    fn is_opening(&self) -> bool {
        self.region == Region::Output && !self.list.follows_a_list && self.list.moves == 0
    }

    /// Makes the list unreadable for the span at `source`.
    pub fn spoil(&mut self, fault: Fault, source: Source) {
        self.flaw(fault, source.quote());
        self.out.take(Event::Unreadable, source);
    }

    pub fn flaw(&mut self, fault: Fault, quote: Quote) {
        self.list.standing.get_or_insert(self.standing);
        self.list.is_spoilt = true;
        self.out.note(Signal::Flaw(fault, quote));
    }

    pub fn end(&mut self) {
        let List { names, follows_a_list, standing, moves, .. } = std::mem::take(self.list);
        (self.list.names, self.list.follows_a_list) = (names, follows_a_list || moves > 0);
        standing.into_iter().for_each(|standing| self.out.note(Signal::ListEnd(standing)));
    }
}

impl List {
    pub fn fence(&mut self) {
        self.since.has_fence |= self.moves > self.before_fence + 1;
        (self.before_fence, self.edge, self.since.latest) = (self.moves, None, None);
    }

    /// Notes that the closing bracket of `moves = [...]` is on `line`.
    pub fn seal(&mut self, line: u64) {
        (self.is_sealed, self.edge) = (true, Some(line));
    }

    /// Whether a move begins another list. Only one that follows prose can, and then only if the
    /// steps start again, the notation changes, or a fence has closed the list.
    fn begins_again(&self, next: &Found) -> bool {
        let Some(last) = self.last.filter(|_| self.since.has_prose) else {
            return self.since.has_prose && self.is_spoilt;
        };
        let [before, step] = [last, *next].map(|found| found.label.map(|label| label.number.0));
        let (last, next) = (last.written, next.written);
        // An outline says "Move the largest disk to C", where its list gives numbers.
        let is_outline =
            last.disk_number().is_none() && last.shape != next.shape && last.form != Form::Learnt;
        match (before, step) {
            (_, Some(step)) => step <= before.map_or(1, |before| before.min(1)),
            _ => {
                before.is_some()
                    || self.since.has_fence
                    || last.is_bare() != next.is_bare()
                    || is_outline
            }
        }
    }
}
