use super::distances::Distances;
use super::judge;
use super::note;
use super::reading::Reading;
use super::remedy::Remedy;
use super::replay::Replay;
use super::report::Report;
use super::sentences;
use super::setup::{Effort, Lists, Origin, Setup, Style, Writing};
use super::task::Task;
use crate::notation::{Attempt, Format, Layout, Names, NotationError, Template};
use crate::puzzle::Board;
use crate::read::Quote;
use crate::{Move, Puzzle, PuzzleBuilder, PuzzleError};

/// A puzzle, and how to read answers to it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Checker(Setup);

/// The number of the first peg.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PegBase {
    /// The pegs are 0, 1, 2…
    Zero,
    /// The pegs are 1, 2, 3…
    One,
}

impl Checker {
    /// A checker for a puzzle. If the puzzle gives no number of disks, it is inferred from each list.
    /// The goal `any` is a tower on any peg but the one where the tower starts.
    ///
    /// Fails where [`PuzzleBuilder::build`] does for any other reason.
    pub fn new(puzzle: &PuzzleBuilder) -> Result<Self, PuzzleError> {
        Ok(Self(Setup {
            task: Task::new(puzzle)?,
            writing: Writing::default(),
            lists: Lists::default(),
            origin: Origin::Unknown,
            effort: Effort::Bounded,
            budget: crate::Budget::default(),
            wording: Remedy::in_plain_words,
        }))
    }

    /// The puzzle's number of pegs.
    pub fn pegs(&self) -> usize {
        self.0.task.puzzle.pegs()
    }

    /// The puzzle's number of disks; `None` if it is inferred from each list.
    pub fn disks(&self) -> Option<usize> {
        self.0.task.disks()
    }

    /// What the text, and the report, call the pegs. Give them before [`Checker::exact`].
    pub fn names(self, names: Names) -> Self {
        self.writing(|writing| writing.names = names)
    }

    /// Where peg numbers start. By default at 1, unless a 0 appears as a peg.
    pub fn peg_base(self, base: PegBase) -> Self {
        self.writing(|writing| writing.peg_base = Some(u32::from(base == PegBase::One)))
    }

    /// Reads the moves that match a template, and no others.
    ///
    /// Fails unless it is one line, with `{to}`, and `{from}` or `{disk}`.
    pub fn template(self, template: Template) -> Result<Self, NotationError> {
        match template.names_a_move() {
            true if template.has_several_lines() => Err(NotationError::TemplateOfLines),
            true => Ok(self.writing(|writing| writing.style = Style::Template(template))),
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
        let layout = Layout::new(format, &self.0.writing.names, self.0.task.puzzle.rules())?;
        Ok(self.writing(|writing| writing.style = Style::Exact(layout)))
    }

    /// Whether to demand that the text end with an `<answer>` block, in which each line is
    /// exactly one move: of the template or format, or else like `Move disk 1 from A to C`.
    pub fn strict(self, is_strict: bool) -> Self {
        self.writing(|writing| writing.is_strict = is_strict)
    }

    /// Reads only what follows the last `marker`. A text without one is unreadable.
    ///
    /// Fails if it is empty, or has an answer tag that a [strict](Self::strict) checker needs.
    pub fn answer_after(self, marker: &str) -> Result<Self, NotationError> {
        let has_tag = ["<answer>", "</answer>"].iter().any(|tag| marker.contains(tag));
        match marker.is_empty() {
            true => Err(NotationError::EmptyMarker),
            false if self.0.writing.is_strict && has_tag => Err(NotationError::TagAsMarker),
            false => Ok(self.writing(|writing| writing.answer_after = Some(marker.into()))),
        }
    }

    /// Whether to fill [`Report::lists`].
    pub fn all_lists(self, all_lists: bool) -> Self {
        Self(Setup { lists: Lists { reports_all: all_lists, ..self.0.lists }, ..self.0 })
    }

    /// Judges the text's list with this number, from 1, instead of its answer.
    pub fn pick(self, list: Option<usize>) -> Self {
        Self(Setup { lists: Lists { picked: list, ..self.0.lists }, ..self.0 })
    }

    /// What each search for a distance may spend.
    pub fn budget(self, budget: crate::Budget) -> Self {
        Self(Setup { budget, ..self.0 })
    }

    /// Whether the questions that cannot change a verdict may spend the whole budget, as they do if
    /// that is to [prove](crate::Budget::prove). By default `first_wasted`, `remaining`, and
    /// `shortest` for a list that is not solved, share about two seconds' worth of work.
    pub fn patient(self, is_patient: bool) -> Self {
        Self(Setup { effort: if is_patient { Effort::Patient } else { Effort::Bounded }, ..self.0 })
    }

    /// How reports put a remedy to the user: as a clause such as `add --to B`, or `None` where the
    /// front end has no such setting. By default they name no flag or keyword.
    pub fn wording(self, wording: fn(Remedy) -> Option<String>) -> Self {
        Self(Setup { wording, ..self.0 })
    }

    /// Whether the service that produced the text says it was cut off, as by a token limit.
    pub(crate) fn cut_off(self, is_cut_off: bool) -> Self {
        Self(Setup {
            origin: if is_cut_off { Origin::CutOffReply } else { Origin::Unknown },
            ..self.0
        })
    }

    /// The puzzle that an answer must solve, or one for each goal if any will do. There are none
    /// if the number of disks is inferred from each list.
    pub fn puzzles(&self) -> Vec<Puzzle> {
        self.disks().map_or(Vec::new(), |disks| self.0.task.puzzles(disks))
    }

    fn writing(mut self, change: impl FnOnce(&mut Writing)) -> Self {
        change(&mut self.0.writing);
        self
    }

    /// A faster checker whose reports are right only in their reward, so callers must not return them.
    pub(super) fn for_reward(&self) -> Self {
        Self(Setup { effort: Effort::RewardOnly, ..self.0.clone() })
    }

    pub(super) fn setup(&self) -> &Setup {
        &self.0
    }

    /// The report on a text. Any text has one.
    pub fn check(&self, text: &str) -> Report {
        let mut reading = self.start();
        reading.feed(text.as_bytes());
        reading.finish()
    }

    /// As [`Checker::check`], but also fills [`Report::spans`].
    pub fn annotate(&self, text: &str) -> Report {
        Reading::whole(&self.0, text, true).0.report
    }

    /// The [reward](Report::reward) of a text, given in any number of pieces. It is quicker than a
    /// report, and a wrong answer costs no search.
    ///
    /// ```
    /// let checker = hanoi::check::Checker::new(&hanoi::Puzzle::builder().disks(1))?;
    /// assert_eq!(checker.reward(["A -> B\n", "B -> C\n"]), 0.75);
    /// # Ok::<(), hanoi::PuzzleError>(())
    /// ```
    pub fn reward(&self, pieces: impl IntoIterator<Item = impl AsRef<[u8]>>) -> f64 {
        let checker = self.for_reward();
        let mut reading = checker.start();
        pieces.into_iter().for_each(|piece| reading.feed(piece.as_ref()));
        reading.finish().reward()
    }

    /// Begins to check a text that comes in pieces. Memory does not grow with its length.
    pub fn start(&self) -> Reading<'_> {
        Reading::new(&self.0, self.0.options())
    }

    /// The report on moves that need no reading. Each counts as a line, and none is taken after the
    /// first illegal one.
    ///
    /// ```
    /// use hanoi::check::{Checker, Verdict};
    ///
    /// let puzzle = hanoi::Puzzle::tower(3)?;
    /// let checker = Checker::new(&(&puzzle).into())?;
    /// assert_eq!(checker.check_moves(&puzzle.solve()?).verdict, Verdict::Optimal);
    /// assert_eq!(checker.check_moves(puzzle.solve()?.moves().skip(1)).verdict, Verdict::Illegal);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check_moves(&self, moves: impl IntoIterator<Item = Move>) -> Report {
        let (setup, mut refused, mut largest) = (&self.0, None, 0);
        let (mut replay, mut distances) = (Replay::new(&setup.task.puzzle), Distances::new(setup));
        for (step @ Move { disk, from, to }, line) in moves.into_iter().zip(1..) {
            let attempt = Attempt { disk: Some(disk), from: Some(from), to: Some(to) };
            let judged = |board: &Board, _| {
                board
                    .judge(setup.task.puzzle.rules(), Some(disk), from, to)
                    .map_err(|reason| (reason, attempt))
            };
            replay.play(judged, &mut distances);
            largest = largest.max(disk);
            if replay.refusal.is_some() {
                refused = Some(Quote::new(&step.to_string(), line));
                break;
            }
        }
        let position = replay.board.position().smallest(self.disks().unwrap_or(largest.max(1)));
        let is_solved = refused.is_none() && setup.task.is_goal(&position);
        let (mut report, unknown) =
            judge::of_replay(&replay, refused.as_ref(), position, is_solved, None, &mut distances);
        let verdict = sentences::verdict(&report, None, setup);
        note::write(&mut report, verdict, [vec![], Vec::from_iter(unknown)], setup);
        report
    }
}
