//! What the reader knows before it sees a text.

use crate::notation::parse::{Form, Numbering, Pattern};

#[derive(Clone, Debug)]
pub(crate) struct Options {
    pub pegs: usize,
    /// `None` if the number of disks is inferred from the text.
    pub disks: Option<usize>,
    pub numbering: Numbering,
    /// The form of the moves in another output of the same program. Without it, a lone `13` would
    /// be read as a total, and a lone board would not count as a move.
    pub seen_form: Option<Form>,
    /// A form may be learnt even if one of its pegs never varies, or both are often the same.
    pub expects_odd_pegs: bool,
    /// Moves have this form, and no other.
    pub template: Option<Pattern>,
    /// The reply must end with a block, in which each line is one move of the template.
    pub is_strict: bool,
    pub depth: Depth,
}

/// How much of a text is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Depth {
    /// Only what can change the reward.
    Answer,
    /// All but the thinking.
    Reply,
    Thinking,
    /// The visitor needs the span of every move too, so the fast path is off.
    EachMove,
}

impl Options {
    pub fn new(numbering: Numbering, disks: Option<usize>) -> Self {
        let (pegs, seen_form, template, depth) = (numbering.pegs, None, None, Depth::Reply);
        Self {
            pegs,
            disks,
            numbering,
            seen_form,
            expects_odd_pegs: false,
            template,
            is_strict: false,
            depth,
        }
    }
}
