//! Rebuilds a path, though the search kept no parents and no depths.
//!
//! A second breadth-first search goes back from the meeting. It stays narrow, because it enters a
//! block only while there are moves enough left to reach the root from there.

use rustc_hash::FxHashMap;

use super::bits::Bits;
use super::blocks::{BlockId, Blocks, State};
use super::side::Side;
use super::twins::Twins;

type Layer<B> = Vec<(BlockId, B)>;

/// A shortest path from the side's root to `end`, which has this `key`.
pub(super) fn path_from_root<B: Bits>(
    side: &Side<B>,
    reverse: &Blocks<B>,
    end: State,
    key: u32,
) -> Vec<State> {
    let depth = |key: u32, offset: i32| (i64::from(key) - i64::from(offset)) / 2;
    let last = side.store.find(end.block).expect("the side has reached the end");
    let length = depth(key, side.store[last].offset);

    let mut visited = FxHashMap::default();
    let mut layers = vec![vec![(end.block, B::only(end.member))]];
    for left in (0..length).rev() {
        let mut layer = neighbours(reverse, side.twins, &layers[layers.len() - 1]);
        layer.retain_mut(|(id, set)| {
            let is_near =
                |&index: &u32| depth(side.store[index].first_key, side.store[index].offset) <= left;
            let Some(index) = side.store.find(*id).filter(is_near) else { return false };
            let visited = visited.entry(*id).or_insert(B::EMPTY);
            *set = set.and(*side.store.seen(index)).without(*visited);
            *visited = visited.or(*set);
            !set.is_empty()
        });
        layer.shrink_to_fit();
        layers.push(layer);
    }

    let mut path = vec![side.root];
    for layer in layers.iter().rev().skip(1) {
        let here = path[path.len() - 1];
        let options = neighbours(side.blocks, side.twins, &[(here.block, B::only(here.member))]);
        let next = options.into_iter().find_map(|(block, set)| {
            let place = layer.binary_search_by_key(&block, |(id, _)| *id).ok()?;
            Some(State { block, member: set.and(layer[place].1).members().next()? })
        });
        path.push(next.expect("each layer borders the one before it"));
    }
    path
}

/// The positions one move away, in order of their blocks.
fn neighbours<B: Bits>(blocks: &Blocks<B>, twins: &Twins<B>, layer: &[(BlockId, B)]) -> Layer<B> {
    let mut reached = Vec::new();
    for &(id, set) in layer {
        let set = twins.completed(blocks, id, set);
        reached.push((id, blocks.small_moves(set)));
        twins.large_moves(blocks, id, set, |[_, id], _, set| {
            reached.push((id, twins.completed(blocks, id, set)));
        });
    }
    reached.sort_unstable_by_key(|(id, _)| *id);
    let merged = |same: &[(BlockId, B)]| {
        (same[0].0, same.iter().fold(B::EMPTY, |all, (_, set)| all.or(*set)))
    };
    reached.chunk_by(|one, other| one.0 == other.0).map(merged).collect()
}
