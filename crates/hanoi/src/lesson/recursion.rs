//! The recursion as a value: each choice that its author makes is a field.

use crate::Peg;

/// A recursive program for the tower: the textbook's, or one with a learner's mistake in it.
///
/// ```
/// use hanoi::lesson::{Language, Recursion};
///
/// let program = Recursion::TEXTBOOK.code(Language::Python);
/// assert!(program.contains("hanoi(n - 1, source, target, spare)"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recursion {
    /// The tests that begin the function, in order.
    pub(crate) bases: [Option<Base>; 2],
    /// What follows them. `None` is a statement that was left out.
    pub(crate) body: [Option<Statement>; 3],
    /// The first and the second recursive call.
    pub(crate) calls: [Inner; 2],
    /// The move between them.
    pub(crate) print: Print,
    /// The pegs that the main program gives as source, spare and target.
    pub(crate) outer: [Role; 3],
}

/// What a peg is for, in one call or in the whole puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Source,
    Spare,
    Target,
}

/// How the code names a peg.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Argument {
    /// By the parameter with this role.
    Parameter(Role),
    /// By the name of the peg that has this role in the whole puzzle, such as `"A"`.
    Fixed(Role),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Statement {
    FirstCall,
    Move,
    SecondCall,
}

/// A test for a base case, and what happens if it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Base {
    pub test: Test,
    pub print: Option<Print>,
    pub returns: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Test {
    Equals(i32),
    AtMost(i32),
}

/// A recursive call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Inner {
    /// What it adds to `n`.
    pub change: i32,
    /// What it gives as source, spare and target.
    pub pegs: [Argument; 3],
}

/// A statement that prints a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Print {
    pub disk: Number,
    pub pegs: [Argument; 2],
}

/// The number that a move gives its disk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Number {
    /// This call's `n` plus this offset.
    Own(i32),
    One,
    /// The `n` of the main program.
    Tower,
}

/// A move as a program prints it, which may be none that the puzzle allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Printed {
    pub disk: Option<i32>,
    pub from: Option<Peg>,
    pub to: Peg,
}

impl Role {
    pub const ALL: [Self; 3] = [Self::Source, Self::Spare, Self::Target];

    /// The name of its parameter.
    pub fn name(self) -> &'static str {
        match self {
            Self::Source => "source",
            Self::Spare => "spare",
            Self::Target => "target",
        }
    }

    /// What a sentence calls it.
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Source => "the source",
            Self::Spare => "the spare peg",
            Self::Target => "the target",
        }
    }
}

const SOURCE: Argument = Argument::Parameter(Role::Source);
const SPARE: Argument = Argument::Parameter(Role::Spare);
const TARGET: Argument = Argument::Parameter(Role::Target);

impl Test {
    pub fn holds(self, n: i32) -> bool {
        match self {
            Self::Equals(disks) => n == disks,
            Self::AtMost(disks) => n <= disks,
        }
    }
}

impl Base {
    pub const NO_DISKS: Self = Self { test: Test::Equals(0), print: None, returns: true };
    pub const ONE_DISK: Self = Self {
        test: Test::Equals(1),
        print: Some(Print { disk: Number::One, pegs: [SOURCE, TARGET] }),
        returns: true,
    };
}

impl Recursion {
    /// The one that tutorials give. Its base case is a tower of no disks.
    pub const TEXTBOOK: Self = Self {
        bases: [Some(Base::NO_DISKS), None],
        body: [Some(Statement::FirstCall), Some(Statement::Move), Some(Statement::SecondCall)],
        calls: [
            Inner { change: -1, pegs: [SOURCE, TARGET, SPARE] },
            Inner { change: -1, pegs: [SPARE, SOURCE, TARGET] },
        ],
        print: Print { disk: Number::Own(0), pegs: [SOURCE, TARGET] },
        outer: Role::ALL,
    };

    /// The two ways in which the right recursion is written: down to no disks, and down to one.
    pub(super) const STYLES: [Self; 2] =
        [Self::TEXTBOOK, Self { bases: [Some(Base::ONE_DISK), None], ..Self::TEXTBOOK }];
}
