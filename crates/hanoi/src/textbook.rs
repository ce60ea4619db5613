//! The two textbook algorithms for a tower on three pegs, written to be read.
//!
//! Both give the moves of [`Puzzle::solve`](crate::Puzzle::solve), which is faster and can seek.

use std::ops::ControlFlow;

use crate::{Move, Peg};

/// Moves a tower by recursion, and calls `visit` with each move until it says to stop.
///
/// ```
/// use hanoi::{Peg, textbook};
/// use std::ops::ControlFlow;
///
/// let mut disks = Vec::new();
/// let _ = textbook::recursive(3, Peg::A, Peg::B, Peg::C, &mut |step| {
///     disks.push(step.disk);
///     ControlFlow::Continue(())
/// });
/// assert_eq!(disks, [1, 2, 1, 3, 1, 2, 1]);
/// ```
pub fn recursive(
    disks: usize,
    source: Peg,
    spare: Peg,
    target: Peg,
    visit: &mut impl FnMut(Move) -> ControlFlow<()>,
) -> ControlFlow<()> {
    match disks {
        0 => ControlFlow::Continue(()),
        1 => visit(Move::new(1, source, target)),
        _ => {
            recursive(disks - 1, source, target, spare, visit)?;
            visit(Move::new(disks, source, target))?;
            recursive(disks - 1, spare, source, target, visit)
        }
    }
}

/// Moves a tower by counting in binary: each move follows from its number alone.
///
/// The counter has 128 bits, so a taller tower ends after its first 2¹²⁸ − 1 moves.
///
/// ```
/// use hanoi::{Move, Peg, textbook};
///
/// let fourth = textbook::binary(3, Peg::A, Peg::B, Peg::C).nth(3);
/// assert_eq!(fourth, Some(Move::new(3, Peg::A, Peg::C)));
/// ```
pub fn binary(disks: usize, source: Peg, spare: Peg, target: Peg) -> impl Iterator<Item = Move> {
    // The formula ends on its third peg when the disks are odd, and on its second when even.
    let pegs = match disks % 2 {
        1 => [source, spare, target],
        _ => [source, target, spare],
    };
    let last = if disks < 128 { (1 << disks) - 1 } else { u128::MAX };
    (1..=last).map(move |k| {
        let disk = k.trailing_zeros() as usize + 1;
        let from = (k & (k - 1)) % 3;
        let to = ((k | (k - 1)) % 3 + 1) % 3;
        Move::new(disk, pegs[from as usize], pegs[to as usize])
    })
}
