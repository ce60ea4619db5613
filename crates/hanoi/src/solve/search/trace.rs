//! Rebuilds a path, though the search kept no parents and no depths.
//!
//! A second breadth-first search goes back from the meeting. It stays narrow, because it enters a
//! block only while there are moves enough left to reach the root from there.

use rustc_hash::FxHashMap;

use super::bits::Bits;
use super::blocks::{BlockId, Blocks, State};
use super::side::Side;

type Layer<B> = Vec<(BlockId, B)>;

/// A shortest path from the side's root to `end`, which has this `key`.
pub(super) fn path_from_root<B: Bits>(
    side: &Side<B>,
    reverse: &Blocks<B>,
    end: State,
    key: u32,
) -> Vec<State> {
    let block = |id| side.store.find(id).map(|index| &side.store[index]);
    let depth = |key: u32, offset: i32| (i64::from(key) - i64::from(offset)) / 2;
    let length = depth(key, block(end.block).expect("the side has reached the end").offset);

    let mut visited = FxHashMap::default();
    let mut layers = vec![vec![(end.block, B::only(end.member))]];
    for left in (0..length).rev() {
        let mut layer = neighbours(reverse, &layers[layers.len() - 1]);
        layer.retain_mut(|(id, set)| {
            let Some(block) =
                block(*id).filter(|block| depth(block.first_key, block.offset) <= left)
            else {
                return false;
            };
            let visited = visited.entry(*id).or_insert(B::EMPTY);
            *set = set.and(block.seen).without(*visited);
            *visited = visited.or(*set);
            !set.is_empty()
        });
        layer.shrink_to_fit();
        layers.push(layer);
    }

    let mut path = vec![side.root];
    for layer in layers.iter().rev().skip(1) {
        let here = path[path.len() - 1];
        let options = neighbours(side.blocks, &[(here.block, B::only(here.member))]);
        let next = options.into_iter().find_map(|(block, set)| {
            let place = layer.binary_search_by_key(&block, |(id, _)| *id).ok()?;
            Some(State { block, member: set.and(layer[place].1).members().next()? })
        });
        path.push(next.expect("each layer borders the one before it"));
    }
    path
}

/// The positions one move away, in order of their blocks.
fn neighbours<B: Bits>(blocks: &Blocks<B>, layer: &[(BlockId, B)]) -> Layer<B> {
    let mut reached = Vec::new();
    for &(id, set) in layer {
        reached.push((id, blocks.small_moves(set)));
        blocks.large_moves(id, set, |id, set| reached.push((id, set)));
    }
    reached.sort_unstable_by_key(|(id, _)| *id);
    let merged = |same: &[(BlockId, B)]| {
        (same[0].0, same.iter().fold(B::EMPTY, |all, (_, set)| all.or(*set)))
    };
    reached.chunk_by(|one, other| one.0 == other.0).map(merged).collect()
}
