//! What is asked of a text: the puzzle, and how the answer is written.

use super::remedy::Remedy;
use super::transcript::TRANSCRIBED_MOVES;
use crate::notation::{Layout, Names, Template};
use crate::read::{Options, Pattern};
use crate::{Budget, Peg, Position, Puzzle};

#[derive(Clone, Debug)]
pub(super) struct Setup {
    /// With the most disks there can be, if their number is to be inferred.
    pub puzzle: Puzzle,
    pub infers_disks: bool,
    /// A tower on any peg but the one where it starts will do.
    pub takes_any_goal: bool,
    pub names: Names,
    /// What a program calls the pegs, where no `names` were given. Reports call them the same.
    pub spoken_names: Option<Names>,
    pub peg_base: Option<u32>,
    pub style: Style,
    pub is_strict: bool,
    pub answer_after: Option<String>,
    pub all_lists: bool,
    /// The place, from 1, of a list to judge in the place of the answer.
    pub picked_list: Option<usize>,
    /// Whoever produced the text says that it breaks off.
    pub is_cut_off: bool,
    /// A note on how the text was taken from a larger whole.
    pub remark: Option<String>,
    /// The text is one of a program's outputs, whose bug is found from them all.
    pub is_one_of_many: bool,
    pub budget: Budget,
    /// Side questions may spend all of the budget.
    pub is_patient: bool,
    /// Only the reward is asked for, so a failed list needs no search and no explanation.
    pub wants_reward_only: bool,
    pub wording: fn(Remedy) -> Option<String>,
}

#[derive(Clone, Debug)]
pub(super) enum Style {
    Tolerant,
    Template(Template),
    Exact(Layout),
}

impl Setup {
    /// What a report calls the pegs.
    pub fn spoken(&self) -> &Names {
        self.spoken_names.as_ref().unwrap_or(&self.names)
    }

    pub fn options(&self) -> Options {
        let options = Options::new(&self.puzzle, &self.names);
        Options {
            disks: options.disks.filter(|_| !self.infers_disks),
            peg_base: self.peg_base,
            template: match &self.style {
                Style::Template(template) => {
                    Some(Pattern::of_template(template, &options.names, !self.is_strict))
                }
                _ => None,
            },
            takes_any_names: self.takes_any_goal && self.puzzle.rules().is_classic(),
            ..options
        }
    }

    /// The most moves of a list to keep as they were written.
    pub fn transcribed_moves(&self) -> usize {
        match () {
            _ if self.wants_reward_only => 0,
            _ if self.is_one_of_many => usize::MAX,
            _ if self.puzzle.is_textbook() => TRANSCRIBED_MOVES,
            _ => 0,
        }
    }

    /// The puzzles with so many disks that an answer may solve: one for each goal.
    pub fn puzzles(&self, disks: usize) -> Vec<Puzzle> {
        let puzzle = self.puzzle.smallest(disks);
        if !self.takes_any_goal {
            return vec![puzzle];
        }
        let first = puzzle.start().tower_peg().unwrap_or(Peg::A);
        let ending = |peg| {
            Puzzle::new(
                puzzle.rules().clone(),
                puzzle.start().clone(),
                Position::tower(puzzle.disks(), peg).ok()?,
            )
            .ok()
        };
        Peg::first(puzzle.pegs()).filter(|&peg| peg != first).filter_map(ending).collect()
    }

    pub fn is_goal(&self, position: &Position) -> bool {
        self.puzzles(position.disks()).iter().any(|puzzle| puzzle.goal() == position)
    }
}
