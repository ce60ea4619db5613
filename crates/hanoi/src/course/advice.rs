//! What to mend first in the exercise, in terms of its lines and blanks.

use super::Exercise;
use crate::lesson::recursion::{Role, Statement};
use crate::lesson::slip::Slip;
use crate::lesson::{Bug, Diagnosis};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice {
    pub bug: Bug,
    pub finding: String,
    pub hint: String,
    /// The [`at`](super::Blank::at) of the blank to change, unless the lines' order is at fault.
    pub blank: Option<usize>,
}

impl Exercise {
    /// `None` if it is right, or still has blanks. The program is known here, so nothing has to be
    /// inferred from its moves, as `hanoi mark` does.
    pub fn advice(&self) -> Option<Advice> {
        let recursion = self.recursion().ok()?;
        let slips = Slip::of(&recursion);
        let slip = *slips.first()?;
        let Diagnosis { mut finding, hint, .. } = slip.diagnosis();
        let point = |statement, caption: &str, why: &str| {
            let line = recursion.body.iter().position(|own| *own == Some(statement))?;
            let blank = self.blanks_of(line).into_iter().find(|blank| blank.caption == caption)?;
            let (_, chosen) = blank.choices.iter().find(|choice| choice.0 == self.key(blank.at))?;
            let hint = format!("In line {}, “{caption}” says `{chosen}`. {why}", line + 1);
            Some((hint, Some(blank.at)))
        };
        let call = |index: usize| [Statement::FirstCall, Statement::SecondCall][index];
        let (hint, blank) = match slip {
            Slip::NoBase => {
                finding = "Your function has no base case, so its calls never end.".into();
                ("Choose the n at which a call returns without making another.".into(), Some(0))
            }
            Slip::Base(_) => (hint, Some(0)),
            Slip::Change(index, _) => point(call(index), "disks", BLOCK_SIZE)?,
            Slip::CallPegs(index, [from, _, to]) => match &BLOCK_ROUTES[index] {
                [(start, why), _] if from != *start => point(call(index), "from", why)?,
                [_, (end, why)] if to != *end => point(call(index), "to", why)?,
                _ => point(call(index), "using", THIRD_PEG)?,
            },
            Slip::MovePegs(_, [Role::Source, _]) => point(Statement::Move, "to", &hint)?,
            Slip::MovePegs(..) => point(Statement::Move, "from", &hint)?,
            _ => (format!("{hint} The arrows move a line."), None),
        };
        let more = if slips.len() > 1 { " There is more to mend after that." } else { "" };
        Some(Advice { bug: slip.bug(), finding, hint: hint + more, blank })
    }
}

const BLOCK_SIZE: &str = "The block is all n disks but the largest. How many is that?";
const THIRD_PEG: &str = "That blank needs the peg that is in neither “from” nor “to”.";
/// For each call, where its block starts and where it ends, each with the reason.
const BLOCK_ROUTES: [[(Role, &str); 2]; 2] = [
    [
        (Role::Source, "But the block has not moved yet. Where does the whole tower stand?"),
        (
            Role::Spare,
            "The block ends up on that peg, so it must be one that the largest disk does not need.",
        ),
    ],
    [
        (Role::Spare, "But the block is not there. Where did the first call leave it?"),
        (
            Role::Target,
            "The block ends up on that peg, so it must be where the largest disk has just gone.",
        ),
    ],
];
