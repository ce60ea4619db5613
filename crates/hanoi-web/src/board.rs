//! A position, as the page draws it.

use hanoi::frontend::stepping;
use hanoi::notation::Names;
use hanoi::picture::disk_colours;
use hanoi::{Peg, Position, Puzzle};
use serde::Serialize;
use tsify::Tsify;

#[derive(Serialize, Tsify)]
pub struct BoardState {
    names: Vec<String>,
    /// Each peg's disks, from the bottom up.
    stacks: Vec<Vec<usize>>,
    /// The red, green and blue of each disk and of its number, smallest disk first.
    colours: Vec<[[u8; 3]; 2]>,
}

impl BoardState {
    pub fn new(puzzle: &Puzzle, position: &Position, names: &Names) -> Self {
        let (pegs, disks) = ((0..puzzle.pegs()).filter_map(Peg::new), puzzle.disks());
        Self {
            names: pegs.clone().map(|peg| names.of(peg).into()).collect(),
            stacks: pegs.map(|peg| position.stack(peg)).collect(),
            colours: (1..=disks).map(|disk| disk_colours(disk, disks)).collect(),
        }
    }
}

#[derive(Serialize, Tsify)]
pub struct Roles {
    /// The roles of each peg.
    pegs: Vec<Vec<&'static str>>,
    /// How many of the smallest disks stand out.
    disks: usize,
}

impl From<stepping::Roles> for Roles {
    fn from(roles: stepping::Roles) -> Self {
        Self { pegs: [Peg::A, Peg::B, Peg::C].map(|peg| roles.of(peg)).into(), disks: roles.disks }
    }
}
