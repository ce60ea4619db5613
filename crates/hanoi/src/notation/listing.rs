use num_bigint::BigUint;

use super::layout::Layout;
use super::{Format, Names, NotationError};
use crate::{Moves, Position, Solution};

/// The algorithm that produces a listing's moves. All give the same bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Writes the text of each small tower once, and repeats it.
    #[default]
    Blocks,
    /// [`textbook::recursive`](crate::textbook::recursive)
    Recursive,
    /// [`textbook::binary`](crate::textbook::binary)
    Binary,
}

/// A solution, or a slice of it, ready to be written in some format.
#[derive(Clone, Debug)]
pub struct Listing {
    pub(super) layout: Layout,
    pub(super) method: Method,
    pub(super) skipped: BigUint,
    pub(super) length: BigUint,
    pub(super) position: Position,
    pub(super) moves: Moves,
    pub(super) pegs: usize,
}

/// The choices for a [`Listing`].
#[derive(Clone, Debug)]
#[must_use]
pub struct ListingBuilder<'a> {
    solution: &'a Solution,
    format: Format,
    names: Names,
    method: Method,
    skip: BigUint,
    limit: Option<BigUint>,
}

impl ListingBuilder<'_> {
    /// How each move is written.
    pub fn format(self, format: Format) -> Self {
        Self { format, ..self }
    }

    /// What the pegs are called.
    pub fn names(self, names: Names) -> Self {
        Self { names, ..self }
    }

    /// The algorithm that produces the moves.
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Leaves out the first moves, without walking them.
    pub fn skip(self, moves: impl Into<BigUint>) -> Self {
        Self { skip: moves.into(), ..self }
    }

    /// Writes at most this many moves.
    pub fn limit(self, moves: impl Into<BigUint>) -> Self {
        Self { limit: Some(moves.into()), ..self }
    }

    /// The listing.
    ///
    /// Fails if it skips past the end, or if the format, names or method do not suit the puzzle.
    pub fn build(self) -> Result<Listing, NotationError> {
        let puzzle = self.solution.puzzle();
        let layout = Layout::new(&self.format, &self.names, puzzle.rules())?;
        if self.method != Method::Blocks && !puzzle.is_textbook() {
            return Err(NotationError::NotTextbook);
        }
        let (position, moves) = self.solution.seek(self.skip.clone())?;
        let rest = self.solution.length() - &self.skip;
        let length = self.limit.filter(|limit| *limit < rest).unwrap_or(rest);
        Ok(Listing {
            layout,
            method: self.method,
            skipped: self.skip,
            length,
            position,
            moves,
            pegs: puzzle.pegs(),
        })
    }
}

impl Listing {
    /// Starts from the whole solution as plain text.
    pub fn builder(solution: &Solution) -> ListingBuilder<'_> {
        ListingBuilder {
            solution,
            format: Format::default(),
            names: Names::default(),
            method: Method::default(),
            skip: BigUint::ZERO,
            limit: None,
        }
    }

    /// The number of moves that it holds.
    pub fn length(&self) -> &BigUint {
        &self.length
    }

    /// About how many bytes it will write.
    pub fn estimated_bytes(&self) -> BigUint {
        let middle_step = &self.skipped + (&self.length >> 1u8);
        &self.length * self.layout.bytes_per_move(middle_step.to_string().len())
    }
}
