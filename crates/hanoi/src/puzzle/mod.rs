//! What a puzzle is: pegs, moves, positions and rules.

mod board;
mod builder;
mod dealer;
mod error;
mod limits;
mod moves;
mod peg;
mod position;
mod rules;

pub(crate) use board::Board;
pub use board::Illegal;
pub use builder::PuzzleBuilder;
pub(crate) use dealer::Dealer;
pub use error::PuzzleError;
pub use limits::{MAX_DISKS, MAX_PEGS};
pub use moves::Move;
pub use peg::Peg;
pub(crate) use peg::PegSet;
pub use position::Position;
pub use rules::Rules;

/// A start, a goal, and the rules for getting from one to the other.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    rules: Rules,
    start: Position,
    goal: Position,
}

impl Puzzle {
    /// A puzzle from its parts.
    ///
    /// Fails if the positions differ in size, or use a peg that the rules lack.
    pub fn new(rules: Rules, start: Position, goal: Position) -> Result<Self, PuzzleError> {
        if start.disks() != goal.disks() {
            let (start, goal) = (start.disks(), goal.disks());
            return Err(PuzzleError::EndsDisagree { start, goal });
        }
        let pegs = rules.pegs();
        let mut used = start.as_slice().iter().chain(goal.as_slice());
        match used.find(|peg| peg.index() >= pegs) {
            Some(peg) => Err(PuzzleError::UnknownPeg { peg: peg.to_string(), pegs }),
            None => Ok(Self { rules, start, goal }),
        }
    }

    /// The same goal and rules from another start. Fails as [`Puzzle::new`] does.
    pub fn starting_at(&self, start: Position) -> Result<Self, PuzzleError> {
        Self::new(self.rules.clone(), start, self.goal.clone())
    }

    /// The same goal and rules from a random start, which is not the goal if there is a disk.
    pub fn scrambled(&self, seed: u64) -> Self {
        let mut dealer = Dealer::new(seed);
        let mut starts =
            std::iter::repeat_with(|| dealer.scramble(&self.goal, self.disks(), self.pegs()));
        let start = starts.find(|start| *start != self.goal || self.disks() == 0);
        Self { start: start.unwrap_or_else(|| self.start.clone()), ..self.clone() }
    }

    /// The next challenge: one more disk, which goes where the largest one does.
    ///
    /// Fails past [`MAX_DISKS`].
    pub fn with_one_more_disk(&self) -> Result<Self, PuzzleError> {
        let grown = |end: &Position, default: usize| {
            let peg = end.as_slice().last().copied().unwrap_or(Peg::at(default));
            format!("{peg}{end}").parse()
        };
        Self::new(self.rules.clone(), grown(&self.start, 0)?, grown(&self.goal, self.pegs() - 1)?)
    }

    /// The number of disks.
    pub fn disks(&self) -> usize {
        self.start.disks()
    }

    /// The number of pegs.
    pub fn pegs(&self) -> usize {
        self.rules.pegs()
    }

    /// Which moves are allowed.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Where the disks begin.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// Where the disks must end.
    pub fn goal(&self) -> &Position {
        &self.goal
    }

    /// The puzzle reduced to its `disks` smallest disks, or all of them if it has fewer.
    pub(crate) fn smallest(&self, disks: usize) -> Self {
        Self {
            rules: self.rules.clone(),
            start: self.start.smallest(disks),
            goal: self.goal.smallest(disks),
        }
    }

    /// The source and target pegs, if a whole tower moves from one to another.
    pub(crate) fn tower_ends(&self) -> Option<(Peg, Peg)> {
        let ends = self.start.tower_peg().zip(self.goal.tower_peg());
        ends.filter(|(source, target)| source != target)
    }

    /// Whether the textbook algorithms apply: towers on three pegs, under classic rules.
    pub(crate) fn is_textbook(&self) -> bool {
        let towers = self.start.tower_peg().is_some() && self.goal.tower_peg().is_some();
        self.pegs() == 3 && self.rules.is_classic() && (towers || self.disks() == 0)
    }
}
