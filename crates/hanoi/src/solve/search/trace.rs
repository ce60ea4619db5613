//! Rebuilds a path from the depths of doors, since the search kept no parents.

use super::large::{Direction, moves};
use super::side::Side;
use crate::{Move, Peg, Rules};

/// The moves of a shortest path from `root` to `end`, which has this `key`. They are made in the
/// side's direction. The `other` side tells the distances from doors to other placements.
pub(super) fn path_from_root(
    rules: &Rules,
    [side, other]: [&Side; 2],
    [root, end]: [&[Peg]; 2],
    key: u32,
    direction: Direction,
) -> Vec<Move> {
    let (large, count) = (&side.ground.large, side.doors.placements.len());
    let find = |position: &[Peg]| {
        let (id, small) = large.split(&side.ground.twins.in_order(position));
        Some((side.store.find(id)?, small))
    };
    // The distance from the root by way of the block's doors, as all but the first few are reached.
    let depth_of = |position: &[Peg]| {
        let (block, small) = find(position)?;
        let ways =
            side.store.row(block).as_flattened().iter().zip(other.doors.from(small).as_flattened());
        let within = ways.take(count).map(|(&to, &from)| u16::from(to) + u16::from(from)).min()?;
        Some(side.store[block].moves_at(side.store[block].first_key) + i64::from(within))
    };
    let reverse =
        if direction == Direction::Forward { Direction::Backward } else { Direction::Forward };
    let step = |here: &mut Vec<Peg>, direction, leads_on: &dyn Fn(&[Peg]) -> bool| {
        let mut there = here.clone();
        let [disk, from, to] = moves(rules, direction, here.iter().map(|peg| peg.index())).find(
            |&[disk, _, to]| {
                there.copy_from_slice(here);
                there[disk] = Peg::at(to);
                leads_on(&there)
            },
        )?;
        *here = there;
        Some(Move::new(disk + 1, Peg::at(from), Peg::at(to)))
    };

    let (block, _) = find(end).expect("the side has reached the end");
    let (mut here, mut depth, mut back) =
        (end.to_vec(), side.store[block].moves_at(key), Vec::new());
    while let Some(last) = step(&mut here, reverse, &|there| depth_of(there) == Some(depth - 1)) {
        back.push(Move::new(last.disk, last.to, last.from));
        depth -= 1;
    }
    // The walk back ends at a door of the root's block. The way there from the root is found forwards.
    let (block, small) = large.split(&here);
    let door = side.doors.placements.iter().position(|&door| door == small).expect("it is a door");
    let mut here = root.to_vec();
    let opening = (0..depth).rev().map(|left| {
        let is_nearer = |there: &[Peg]| {
            let (id, small) = large.split(there);
            id == block && i64::from(side.doors.from(small).as_flattened()[door]) == left
        };
        step(&mut here, direction, &is_nearer).expect("a neighbour is nearer to the door")
    });
    opening.chain(back.into_iter().rev()).collect()
}
