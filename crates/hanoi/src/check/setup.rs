//! What is asked of a text: the puzzle, and how the answer is written.

use std::sync::LazyLock;

use super::habits::Habits;
use super::remedy::Remedy;
use super::task::Task;
use crate::Budget;
use crate::notation::parse::{Numbering, Pattern};
use crate::notation::{Format, Layout, Names, Template};
use crate::read::{Depth, Options};

#[derive(Clone, Debug)]
pub(super) struct Setup {
    pub task: Task,
    pub writing: Writing,
    pub lists: Lists,
    pub origin: Origin,
    pub effort: Effort,
    pub budget: Budget,
    pub wording: fn(Remedy) -> Option<String>,
}

/// How the answer must be written.
#[derive(Clone, Debug, Default)]
pub(super) struct Writing {
    pub names: Names,
    pub peg_base: Option<u32>,
    pub style: Style,
    pub is_strict: bool,
    pub answer_after: Option<String>,
}

/// What to do with the lists in a text other than its answer.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Lists {
    pub reports_all: bool,
    /// The number, from 1, of a list to judge instead of the answer.
    pub picked: Option<usize>,
}

/// Where the text comes from.
#[derive(Clone, Debug)]
pub(super) enum Origin {
    Unknown,
    /// A model's reply that its service says was cut off, as by a token limit.
    CutOffReply,
    /// One of a program's outputs, with what its longest output has shown. The program's bug is
    /// found from all of them together.
    Program(Box<Habits>),
}

/// How much is worked out beside the verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effort {
    /// Only the reward, so a failed list needs no search and no explanation.
    RewardOnly,
    /// The whole report, with a fixed amount of search for what cannot change the verdict.
    Bounded,
    /// The whole report, with all of the budget for each question.
    Patient,
}

#[derive(Clone, Debug, Default)]
pub(super) enum Style {
    #[default]
    Any,
    Template(Template),
    Exact(Layout),
}

impl Setup {
    pub fn is_from_program(&self) -> bool {
        matches!(self.origin, Origin::Program(_))
    }

    pub fn wants_reward_only(&self) -> bool {
        self.effort == Effort::RewardOnly
    }

    /// The habits of the program that printed the text; empty if it is not a program's output.
    pub fn habits(&self) -> &Habits {
        static UNKNOWN: LazyLock<Habits> = LazyLock::new(Habits::default);
        match &self.origin {
            Origin::Program(habits) => habits,
            _ => &UNKNOWN,
        }
    }

    /// What is known of the pegs and disks before a list is seen.
    pub fn numbering(&self) -> Numbering {
        let mut numbering = Numbering::new(&self.task.puzzle, &self.writing.names);
        (numbering.first_peg, numbering.first_disk) =
            (self.writing.peg_base, self.writing.is_strict.then_some(1));
        numbering.takes_any_names =
            self.task.takes_any_goal && self.task.puzzle.rules().is_classic();
        numbering.seen = self.habits().names.clone();
        numbering
    }

    pub fn options(&self) -> Options {
        let numbering = self.numbering();
        let plain =
            || Layout::new(&Format::Text, &self.writing.names, self.task.puzzle.rules()).ok();
        let template = match &self.writing.style {
            Style::Template(template) => {
                Some(Pattern::of_template(template, &numbering.given, !self.writing.is_strict))
            }
            _ if !self.writing.is_strict => None,
            Style::Exact(layout) => Some(Pattern::of_format(layout)),
            Style::Any => plain().as_ref().map(Pattern::of_format),
        };
        Options {
            template: template
                .map(|pattern| if self.writing.is_strict { pattern.trimmed() } else { pattern }),
            is_strict: self.writing.is_strict,
            seen_form: self.habits().form,
            expects_odd_pegs: self.habits().has_odd_pegs,
            depth: match () {
                _ if self.lists.reports_all || self.lists.picked.is_some() => Depth::Thinking,
                _ if self.wants_reward_only() => Depth::Answer,
                _ => Depth::Reply,
            },
            ..Options::new(numbering, self.task.disks())
        }
    }
}
