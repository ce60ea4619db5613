use super::{Peg, Position, Puzzle, PuzzleError, Rules};
use crate::words::excerpt;

/// A puzzle described in the words that every front end shares.
///
/// ```
/// let puzzle = hanoi::Puzzle::builder().pegs(4).start("ABB").goal("D").rules("star").build()?;
/// assert_eq!(puzzle.goal().to_string(), "DDD");
/// # Ok::<(), hanoi::PuzzleError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct PuzzleBuilder {
    disks: Option<usize>,
    pegs: Option<usize>,
    start: Option<String>,
    goal: Option<String>,
    rules: Option<String>,
}

/// One end of a puzzle, before the number of disks is settled.
enum End {
    Tower(Peg),
    Exactly(Position),
}

impl Puzzle {
    /// The classic puzzle: a tower that goes from A to C, on three pegs.
    ///
    /// Fails past [`MAX_DISKS`](crate::MAX_DISKS).
    ///
    /// ```
    /// assert_eq!(hanoi::Puzzle::tower(3)?.goal().to_string(), "CCC");
    /// # Ok::<(), hanoi::PuzzleError>(())
    /// ```
    pub fn tower(disks: usize) -> Result<Self, PuzzleError> {
        Self::builder().disks(disks).build()
    }

    /// Describes any puzzle in the words of the command line.
    pub fn builder() -> PuzzleBuilder {
        PuzzleBuilder::default()
    }
}

impl PuzzleBuilder {
    /// The number of disks. By default it comes from the start or the goal.
    pub fn disks(self, disks: usize) -> Self {
        Self { disks: Some(disks), ..self }
    }

    /// The number of pegs; 3 by default.
    pub fn pegs(self, pegs: usize) -> Self {
        Self { pegs: Some(pegs), ..self }
    }

    /// The start: a peg for a whole tower (`B` or `2`), a word (`ABB`), or JSON stacks
    /// (`[[3],[2,1],[]]`). By default, a tower on the first peg.
    pub fn start(self, position: impl Into<String>) -> Self {
        Self { start: Some(position.into()), ..self }
    }

    /// The goal, written like the start. By default, a tower on the last peg.
    pub fn goal(self, position: impl Into<String>) -> Self {
        Self { goal: Some(position.into()), ..self }
    }

    /// The rules, as [`Rules::parse`] reads them; `classic` by default.
    pub fn rules(self, rules: impl Into<String>) -> Self {
        Self { rules: Some(rules.into()), ..self }
    }

    /// Whether the start, and the goal, were given.
    pub(crate) fn has_ends(&self) -> [bool; 2] {
        [self.start.is_some(), self.goal.is_some()]
    }

    /// If the goal is the word `any`, the same builder with the default goal. `None` otherwise, and
    /// with 25 or more pegs, where `ANY` is a position.
    pub(crate) fn without_any_goal(&self) -> Option<Self> {
        let is_any = self.goal.as_ref()?.trim().eq_ignore_ascii_case("any")
            && self.pegs.is_none_or(|pegs| pegs < 25);
        is_any.then(|| Self { goal: None, ..self.clone() })
    }

    /// The puzzle.
    ///
    /// Fails if a part cannot be read, if parts disagree, or if none gives the number of disks.
    pub fn build(&self) -> Result<Puzzle, PuzzleError> {
        let pegs = self.pegs.unwrap_or(3);
        let rules = Rules::parse(self.rules.as_deref().unwrap_or("classic"), pegs)?;
        let start = End::parse(self.start.as_deref(), Peg::A, pegs)?;
        let goal = End::parse(self.goal.as_deref(), Peg::at(pegs - 1), pegs)?;
        let disks = self.disks.or(start.disks()).or(goal.disks());
        let disks = disks.ok_or(PuzzleError::DisksMissing)?;
        let settle = |position: End, end| match (position, self.disks) {
            (End::Tower(peg), _) => Position::tower(disks, peg),
            (End::Exactly(position), Some(asked)) if position.disks() != asked => {
                Err(PuzzleError::DisksDisagree { asked, end, found: position.disks() })
            }
            (End::Exactly(position), _) => Ok(position),
        };
        Puzzle::new(rules, settle(start, "start")?, settle(goal, "goal")?)
    }
}

impl End {
    fn parse(text: Option<&str>, default: Peg, pegs: usize) -> Result<Self, PuzzleError> {
        let Some(text) = text.map(str::trim) else { return Ok(Self::Tower(default)) };
        let index = match text.as_bytes() {
            [b'[', ..] => return Position::from_json(text, pegs).map(Self::Exactly),
            [letter] if letter.is_ascii_alphabetic() => {
                Peg::from_letter((*letter).into()).map(Peg::index)
            }
            digits @ [_, ..] if digits.iter().all(u8::is_ascii_digit) => {
                text.parse().ok().and_then(|number: usize| number.checked_sub(1))
            }
            _ => {
                let position: Position = text.parse()?;
                // Check the pegs here, or a name such as "left" would be reported as a position of 4 disks.
                return match position.as_slice().iter().all(|peg| peg.index() < pegs) {
                    true => Ok(Self::Exactly(position)),
                    false => Err(PuzzleError::UnknownPeg {
                        peg: position
                            .as_slice()
                            .iter()
                            .max()
                            .map(Peg::to_string)
                            .unwrap_or_default(),
                        pegs,
                    }),
                };
            }
        };
        let tower = index.filter(|&index| index < pegs).map(|index| Self::Tower(Peg::at(index)));
        tower.ok_or_else(|| PuzzleError::UnknownPeg { peg: excerpt(text, 20), pegs })
    }

    fn disks(&self) -> Option<usize> {
        match self {
            Self::Tower(_) => None,
            Self::Exactly(position) => Some(position.disks()),
        }
    }
}

impl From<&Puzzle> for PuzzleBuilder {
    /// The words for a puzzle, to change a part of it.
    fn from(puzzle: &Puzzle) -> Self {
        Puzzle::builder()
            .disks(puzzle.disks())
            .pegs(puzzle.pegs())
            .start(puzzle.start().to_string())
            .goal(puzzle.goal().to_string())
            .rules(puzzle.rules().to_string())
    }
}
