//! One file for each command.

pub mod completions;
pub mod count;
pub mod explain;
pub mod man;
pub mod show;
pub mod solve;

use hanoi::Solution;

use crate::{output, units};

/// Says so where a solution may not be the shortest.
fn note_if_unproven(solution: &Solution) {
    if !solution.is_proven() {
        output::note(format_args!(
            "{} is the best known, but not proven shortest; at least {} are needed",
            units::counted(solution.length(), "move"),
            units::grouped(solution.lower_bound()),
        ));
    }
}
