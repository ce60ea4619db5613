//! The part of the call tree that holds the running call.

use super::Cursor;
use crate::lesson::Call;
use crate::lesson::execution::{Open, Place};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Progress {
    Ahead,
    Running,
    Waiting,
    Done,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node {
    pub call: Call,
    pub progress: Progress,
    /// Its first and second call, or nothing where it makes none or they are left out.
    pub inner: Vec<Node>,
}

impl Cursor {
    /// The textbook's calls on at most so many levels, and below the lowest level those for no disks.
    /// The top is the outermost call that leaves the running one in view.
    pub fn tree(&self, levels: usize) -> Option<Node> {
        let root = self.lesson()?.root();
        let stack = self.run.as_ref().map_or(&[][..], |run| &run.stack);
        let running = stack.last().map_or(root.disks, |call| call.disks as usize);
        let disks = running.max(levels).min(root.disks);
        let stack = &stack[root.disks - disks..];
        let [source, spare, target] =
            stack.first().map_or([root.source, root.spare, root.target], |call| call.pegs);
        Some(node(Call { disks, source, spare, target }, stack, Progress::Ahead, levels))
    }
}

/// `stack` begins with this call if it is open. If not, it is empty, and the call is `otherwise`.
fn node(call: Call, stack: &[Open], otherwise: Progress, levels: usize) -> Node {
    let progress = match stack {
        [] => otherwise,
        [_] => Progress::Running,
        _ => Progress::Waiting,
    };
    let child = |(inner, own): (Call, usize)| {
        let levels = levels.saturating_sub(1);
        match stack.first().map(|open| open.place) {
            None => node(inner, &[], otherwise, levels),
            Some(Place::Statement(at)) if at == own => {
                node(inner, &stack[1..], Progress::Ahead, levels)
            }
            Some(Place::Statement(at)) if at > own => node(inner, &[], Progress::Done, levels),
            Some(Place::End) => node(inner, &[], Progress::Done, levels),
            Some(_) => node(inner, &[], Progress::Ahead, levels),
        }
    };
    let is_open = call.disks == 1 || (call.disks > 1 && levels > 1);
    let inner = is_open.then(|| call.halves().into_iter().zip([0, 2]).map(child));
    Node { call, progress, inner: inner.into_iter().flatten().collect() }
}
