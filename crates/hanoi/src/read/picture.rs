//! A board as a text shows it.

use crate::notation::parse::{Name, Numbering};
use crate::{Peg, Position};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Picture {
    /// Each peg's label, if it has one, and its disks in the order of writing.
    pub stacks: Vec<(Option<Name>, Vec<u32>)>,
    /// The board is one row of numbers such as `2 1 3`, which could also be a move.
    pub is_one_row: bool,
}

impl Picture {
    /// The position that it shows, unless it lacks a disk or has one twice.
    pub(crate) fn position(&self, numbering: &Numbering) -> Option<Position> {
        let labels: Vec<_> = self.stacks.iter().filter_map(|(label, _)| *label).collect();
        let numbering = numbering.of_labels(&labels);
        let named: Vec<_> = labels.iter().filter_map(|&label| numbering.peg(label).ok()?).collect();
        let is_labelled = Peg::first(numbering.pegs).all(|peg| named.contains(&peg));
        // One 0 is the smallest disk, and several are empty places.
        let numbers = || self.stacks.iter().flat_map(|(_, stack)| stack);
        let from_zero = numbers().filter(|&&number| number == 0).count() == 1;
        let mut places = vec![None; numbers().filter(|&&number| number > 0 || from_zero).count()];
        for (index, (_, stack)) in self.stacks.iter().enumerate() {
            let peg = if is_labelled { named[index] } else { Peg::new(index)? };
            for disk in stack.iter().filter_map(|number| number.checked_sub(u32::from(!from_zero)))
            {
                places.get_mut(disk as usize)?.replace(peg).is_none().then_some(())?;
            }
        }
        places.into_iter().collect::<Option<_>>().map(Position::from_smallest_first)
    }

    /// Whether all its stacks could be written from the top down, and whether from the bottom up.
    pub(crate) fn directions(&self) -> [bool; 2] {
        let disks =
            |stack: &[u32]| stack.iter().copied().filter(|&disk| disk > 0).collect::<Vec<_>>();
        let all = |test: fn(&u32, &u32) -> bool| {
            self.stacks.iter().all(|(_, stack)| disks(stack).is_sorted_by(test))
        };
        [all(|one, next| one < next), all(|one, next| one > next)]
    }
}
