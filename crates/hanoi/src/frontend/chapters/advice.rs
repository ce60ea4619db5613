//! What to mend first in the exercise. A *block* is the smaller disks that one recursive call moves.

use super::Exercise;
use crate::lesson::Bug;
use crate::lesson::recursion::{Base, Role, Statement};
use crate::lesson::slip::Slip;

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
        let point = |statement, caption: &str, why: &str| {
            let line = recursion.body.iter().position(|own| *own == Some(statement))?;
            let blank = self.blanks_of(line).into_iter().find(|blank| blank.caption == caption)?;
            let (_, chosen) = blank.choices.iter().find(|choice| choice.0 == self.key(blank.at))?;
            let hint = format!("In line {}, “{caption}” says `{chosen}`. {why}", line + 1);
            Some((hint, Some(blank.at)))
        };
        let call = |index: usize| [Statement::FirstCall, Statement::SecondCall][index];
        let (hint, blank) = match slip {
            Slip::NoBase | Slip::Base(_) => (BASE_CASE.into(), Some(0)),
            Slip::Change(index, _) => point(call(index), "disks", BLOCK_SIZE)?,
            Slip::CallPegs(index, [from, _, to]) => match &BLOCK_ROUTES[index] {
                [(start, why), _] if from != *start => point(call(index), "from", why)?,
                [_, (end, why)] if to != *end => point(call(index), "to", why)?,
                _ => point(call(index), "using", THIRD_PEG)?,
            },
            Slip::MovePegs(_, [Role::Source, _]) => point(Statement::Move, "to", OWN_MOVE)?,
            Slip::MovePegs(..) => point(Statement::Move, "from", OWN_MOVE)?,
            _ => (ORDER.into(), None),
        };
        let finding = match slip {
            Slip::NoBase => "Your function has no base case, so its calls never end.".into(),
            Slip::Base(Base { print: None, .. }) => {
                "Your call for one disk returns without moving it.".into()
            }
            Slip::Base(_) => "Your call for no disks prints a move.".into(),
            Slip::Change(..) => {
                "A call hands on all n disks, so the tower never gets smaller.".into()
            }
            _ => slip.diagnosis().finding,
        };
        let more = if slips.len() > 1 { " There is more to mend after that." } else { "" };
        Some(Advice { bug: slip.bug(), finding, hint: hint + more, blank })
    }
}

const BASE_CASE: &str = "Change the base case. With 0 disks, just return. With 1, move it first.";
const ORDER: &str = "The block gets out of the way, then the largest disk moves, then the block follows. The arrows move a line.";
const OWN_MOVE: &str =
    "This line moves the largest disk, from where the tower stands to where it has to go.";
const BLOCK_SIZE: &str = "The block is all n disks but the largest. How many is that?";
const THIRD_PEG: &str = "That blank needs the peg that is in neither “from” nor “to”.";
/// For each call, where its block starts and where it ends, each with the reason.
const BLOCK_ROUTES: [[(Role, &str); 2]; 2] = [
    [
        (Role::Source, "But the block has not moved yet. Where does the whole tower stand?"),
        (
            Role::Spare,
            "That sends the block there. But which peg keeps it out of the largest disk's way?",
        ),
    ],
    [
        (Role::Spare, "But the block is not there. Where did line 1 leave it?"),
        (Role::Target, "But the block belongs on the largest disk. Where has that disk just gone?"),
    ],
];
