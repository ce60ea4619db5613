//! A move as a text writes it, before anyone knows which pegs it means.

use super::words::Place;
use crate::Peg;

/// A move as it was written, which may name what does not exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Written {
    pub disk: Option<Disk>,
    pub from: Option<Name>,
    pub to: Name,
    pub form: Form,
    /// A hash of the wording, equal for moves that differ only in their numbers and pegs.
    pub shape: u64,
    /// The two pegs that a PDDL action names after its objects.
    pub route: Option<[Peg; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Disk {
    Number(u32),
    /// A number that no word calls the disk, and that does not count up as steps do.
    Presumed(u32),
    Smallest,
    Largest,
}

/// What a text calls a peg.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Name {
    Number(u32),
    Letter(char),
    Place(Place),
    /// A name that the user gave, or that a format fixes.
    Given(Peg),
    /// An unknown word, by its hash from `words::key`.
    Other(u64),
    /// Wherever this disk is, as in PDDL.
    OnDisk(u32),
}

/// Which grammar read a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Words,
    Table,
    Pddl,
    Template,
    /// This many values and no words: `[1, 0, 2]` has three, `A C` two.
    Values(usize),
    /// `13`, for peg 1 to peg 3.
    Digits,
    Learnt,
    Boards,
}

impl Written {
    pub fn new(form: Form, disk: Option<Disk>, from: Option<Name>, to: Name) -> Self {
        Self { disk, from, to, form, shape: 0, route: None }
    }

    pub fn disk_number(&self) -> Option<u32> {
        match self.disk? {
            Disk::Number(number) | Disk::Presumed(number) => Some(number),
            Disk::Smallest | Disk::Largest => None,
        }
    }

    pub fn names(&self) -> impl Iterator<Item = Name> + use<> {
        self.from.into_iter().chain([self.to]).filter(|name| !matches!(name, Name::OnDisk(_)))
    }

    /// Whether the two could be one move, said twice.
    pub(crate) fn agrees_with(&self, other: &Self) -> bool {
        self.to == other.to
            && self.from.zip(other.from).is_none_or(|(own, other)| own == other)
            && self.disk_number().zip(other.disk_number()).is_none_or(|(own, other)| own == other)
    }

    /// Whether it gives its disk's number explicitly, as in "disk 2", in a form that needed no guessing.
    pub fn is_plain(&self) -> bool {
        matches!(self.disk, Some(Disk::Number(_)))
            && matches!(self.form, Form::Words | Form::Table | Form::Template)
    }

    /// Whether it is values alone, with no word and no arrow.
    pub(crate) fn is_bare(&self) -> bool {
        matches!(self.form, Form::Values(_) | Form::Digits)
    }
}

/// Adds the pegs that `moves` name to `names`, each once, in order of appearance.
pub(crate) fn add_names<'a>(names: &mut Vec<Name>, moves: impl IntoIterator<Item = &'a Written>) {
    /// The most names kept: more than there can be pegs, even with synonyms.
    const MOST: usize = 64;
    for name in moves.into_iter().flat_map(Written::names) {
        if names.len() < MOST && !names.contains(&name) {
            names.push(name);
        }
    }
}

/// A move, and where its values stand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Found {
    pub written: Written,
    /// The number beside the move. After `read::steps` has run, it is kept only if it is the step.
    pub label: Option<Label>,
    /// The offsets of its disk, its source and its target.
    pub offsets: [Option<usize>; 3],
}

/// A value, and the offset of its first byte.
pub(crate) type At<T> = (T, usize);

/// A number beside a move, which may be its step, its disk or neither.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Label {
    pub number: At<u32>,
    pub style: Style,
}

/// How a [`Label`] is written, which hints at what it means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// `Step 3`, `3 of 7`: never a disk.
    Step,
    /// `3.`, `(3)`
    Bullet,
    /// `Move 1 disk`
    Count,
    /// The first of three values: `Value` in `1 A C`, and `Tuple` in `(1, A, C)`.
    Value,
    Tuple,
    /// `3: A -> B`, `Move 3 from A to B`
    Bare,
}

impl Found {
    pub fn new(
        form: Form,
        label: Option<Label>,
        disk: Option<At<Disk>>,
        from: Option<At<Name>>,
        to: At<Name>,
    ) -> Self {
        let written = Written::new(form, disk.map(|at| at.0), from.map(|at| at.0), to.0);
        Self { written, label, offsets: [disk.map(|at| at.1), from.map(|at| at.1), Some(to.1)] }
    }
}
