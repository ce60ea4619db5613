//! Reads anyone's move list, replays it, and reports.
//!
//! ```
//! use hanoi::Puzzle;
//! use hanoi::check::{Checker, Verdict};
//!
//! let checker = Checker::new(&Puzzle::builder().disks(2))?;
//! assert_eq!(checker.check("A->B, A->C, B->C").verdict, Verdict::Optimal);
//! let report = checker.check("1. Move disk 1 from A to B\n2. Move disk 2 from A to B");
//! assert_eq!(report.message, "Move 2, on line 2, is illegal: disk 2 cannot go on the smaller disk 1.");
//! # Ok::<(), hanoi::PuzzleError>(())
//! ```

mod choice;
mod judge;
mod labels;
mod list;
mod lists;
mod notes;
mod replay;
mod report;
mod unclosed;
mod waste;

use labels::Labels;
use lists::Lists;
pub(crate) use replay::read_move;
pub use report::{IllegalMove, Report, Verdict, WastedMove};
use unclosed::Unclosed;

use crate::notation::read::{ExactReader, Grammar, LineReader, PegWords};
use crate::notation::{Format, Layout, Names, NotationError, Template};
use crate::{Budget, MAX_DISKS, Puzzle, PuzzleBuilder, PuzzleError};

/// A puzzle, and how to read answers to it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Checker {
    /// With the most disks there can be, if their number is to be inferred.
    puzzle: Puzzle,
    infers_disks: bool,
    names: Names,
    peg_base: Option<PegBase>,
    style: Style,
    all_lists: bool,
    budget: Budget,
}

/// The number of the first peg.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PegBase {
    /// The pegs are 0, 1, 2…
    Zero,
    /// The pegs are 1, 2, 3…
    One,
}

#[derive(Clone, Debug)]
enum Style {
    Tolerant,
    Template(Template),
    Exact(Layout),
}

impl Checker {
    /// A checker for a puzzle. Where that gives no number of disks, each list's moves tell it.
    ///
    /// Fails where [`PuzzleBuilder::build`] does for any other reason.
    pub fn new(puzzle: &PuzzleBuilder) -> Result<Self, PuzzleError> {
        let (puzzle, infers_disks) = match puzzle.build() {
            Err(PuzzleError::DisksMissing) => (puzzle.clone().disks(MAX_DISKS).build()?, true),
            built => (built?, false),
        };
        let (names, budget) = Default::default();
        Ok(Self {
            puzzle,
            infers_disks,
            names,
            peg_base: None,
            style: Style::Tolerant,
            all_lists: false,
            budget,
        })
    }

    /// The puzzle's number of pegs.
    pub fn pegs(&self) -> usize {
        self.puzzle.pegs()
    }

    /// What the text, and the report, call the pegs. Give them before [`Checker::exact`].
    pub fn names(self, names: Names) -> Self {
        Self { names, ..self }
    }

    /// Where peg numbers start. By default at 1, unless a 0 appears as a peg.
    pub fn peg_base(self, base: PegBase) -> Self {
        Self { peg_base: Some(base), ..self }
    }

    /// Reads the moves that match a template, and no others.
    ///
    /// Fails unless it has `{to}`, and `{from}` or `{disk}`.
    pub fn template(self, template: Template) -> Result<Self, NotationError> {
        match template.names_a_move() {
            true => Ok(Self { style: Style::Template(template), ..self }),
            false => Err(NotationError::IncompleteTemplate),
        }
    }

    /// Demands a format to the letter; only line ends may differ.
    ///
    /// Fails if the format does not suit the puzzle or the names.
    pub fn exact(self, format: &Format) -> Result<Self, NotationError> {
        if matches!(format, Format::Template(template) if !template.names_a_move()) {
            return Err(NotationError::IncompleteTemplate);
        }
        Ok(Self {
            style: Style::Exact(Layout::new(format, &self.names, self.puzzle.pegs())?),
            ..self
        })
    }

    /// Whether to fill [`Report::lists`].
    pub fn all_lists(self, all_lists: bool) -> Self {
        Self { all_lists, ..self }
    }

    /// What each search for a distance may spend.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// The report on a text. Any text has one.
    pub fn check(&self, text: &str) -> Report {
        let mut reading = self.start();
        reading.feed(text.as_bytes());
        reading.finish()
    }

    /// Begins to check a text that comes in pieces. Memory does not grow with its length.
    pub fn start(&self) -> Reading<'_> {
        let grammar = |template| Grammar::new(PegWords::new(&self.puzzle, &self.names), template);
        let reader = match &self.style {
            Style::Tolerant => Reader::Lines(Box::new(LineReader::new(grammar(None)))),
            Style::Template(template) => {
                Reader::Lines(Box::new(LineReader::new(grammar(Some(template.clone())))))
            }
            Style::Exact(layout) => Reader::Exact(ExactReader::new(layout.clone())),
        };
        Reading { reader, labels: Labels::new(Unclosed::new(Lists::new(self)), self.puzzle.pegs()) }
    }
}

/// A check in progress.
pub struct Reading<'a> {
    reader: Reader,
    labels: Labels<Unclosed<'a>>,
}

enum Reader {
    Lines(Box<LineReader>),
    Exact(ExactReader),
}

impl Reading<'_> {
    /// Reads the next bytes of UTF-8, which may end anywhere. Invalid bytes count as spaces.
    pub fn feed(&mut self, bytes: &[u8]) {
        match &mut self.reader {
            _ if bytes.is_empty() => {}
            Reader::Lines(reader) if reader.has_stopped() => {}
            Reader::Lines(reader) => reader.feed(bytes, &mut self.labels),
            Reader::Exact(reader) => reader.feed(bytes, &mut self.labels),
        }
    }

    /// Whether no further text can change the report.
    pub fn is_decided(&self) -> bool {
        match &self.reader {
            Reader::Lines(reader) => reader.has_stopped(),
            Reader::Exact(reader) => reader.has_stopped(),
        }
    }

    /// The report on all that was fed.
    pub fn finish(mut self) -> Report {
        match &mut self.reader {
            Reader::Lines(reader) => reader.finish(&mut self.labels),
            Reader::Exact(reader) => reader.finish(&mut self.labels),
        }
        self.labels.finish().finish()
    }
}
