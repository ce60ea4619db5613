//! The call tree: the part that holds the running call, or all of a learner's.

use super::cursor::Program;
use super::playback::Playback;
use super::{Called, Cursor};
use crate::lesson::Call;
use crate::lesson::execution::{Open, Place};
use crate::notation::Names;

/// The most calls that are shown side by side under one, around the running call.
const MOST_INNER: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Progress {
    Ahead,
    Running,
    Waiting,
    Done,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct CallNode {
    pub called: Called,
    pub progress: Progress,
    /// It is the call that broke its promise.
    pub is_broken: bool,
    /// It is a base case with nothing to do.
    pub is_empty: bool,
    /// It makes calls that are left out.
    pub is_folded: bool,
    /// In a learner's program, the moves that have been made when it begins and when it ends.
    #[serde(skip)]
    pub moves: [usize; 2],
    pub inner: Vec<CallNode>,
}

impl Cursor {
    /// The part of the call tree that holds the running call, and the number of open calls above
    /// that part. It has at most `levels` levels, plus any calls for no disks just below them.
    pub fn tree(&self, levels: usize) -> Option<(CallNode, usize)> {
        let root = match self.program.as_ref()? {
            Program::Recorded(playback) => {
                return Family::new(playback, self.stop()).around(levels);
            }
            Program::Textbook(root) => *root,
        };
        let stack = self.run.as_ref().map_or(&[][..], |run| &run.stack);
        let running = stack.last().map_or(root.disks, |call| call.disks as usize);
        let disks = running.max(levels).min(root.disks);
        let stack = &stack[root.disks - disks..];
        let [source, spare, target] =
            stack.first().map_or([root.source, root.spare, root.target], |call| call.pegs);
        let top = Call { disks, source, spare, target };
        Some((node(top, stack, Progress::Ahead, levels, self.names()), root.disks - disks))
    }

    /// The outermost calls of a learner's program, with those up to `depth` levels below them.
    pub fn calls(&self, depth: usize) -> Vec<CallNode> {
        let Some(playback) = self.playback() else { return Vec::new() };
        let family = Family::new(playback, self.stop());
        family.inner[0].iter().map(|&call| family.node(call, depth, false)).collect()
    }
}

/// The node for a textbook call. `stack` begins with the call if it is open, and is otherwise
/// empty, in which case its progress is `otherwise`.
fn node(call: Call, stack: &[Open], otherwise: Progress, levels: usize, names: &Names) -> CallNode {
    let progress = match stack {
        [] => otherwise,
        [_] => Progress::Running,
        _ => Progress::Waiting,
    };
    let child = |(inner, own): (Call, usize)| {
        let (stack, otherwise) = match stack.first().map(|open| open.place) {
            None => (&[][..], otherwise),
            Some(Place::Statement(at)) if at == own => (&stack[1..], Progress::Ahead),
            Some(Place::Statement(at)) if at > own => (&[][..], Progress::Done),
            Some(Place::End) => (&[][..], Progress::Done),
            Some(_) => (&[][..], Progress::Ahead),
        };
        node(inner, stack, otherwise, levels.saturating_sub(1), names)
    };
    let is_open = call.disks == 1 || (call.disks > 1 && levels > 1);
    let inner = is_open.then(|| call.halves().into_iter().zip([0, 2]).map(child));
    CallNode {
        called: Called::of_lesson(call.disks as i32, [call.source, call.spare, call.target], names),
        progress,
        is_broken: false,
        is_empty: call.disks == 0,
        is_folded: !is_open && call.disks > 0,
        moves: [0; 2],
        inner: inner.into_iter().flatten().collect(),
    }
}

/// A recording's calls as a tree. If there is a recursion, helper functions are left out to show its shape.
struct Family<'a> {
    playback: &'a Playback,
    /// For each call, its children in the tree.
    inner: Vec<Vec<usize>>,
    /// The calls that are open at `stop`, innermost first.
    open: Vec<usize>,
    stop: Option<usize>,
}

impl<'a> Family<'a> {
    fn new(playback: &'a Playback, stop: Option<usize>) -> Self {
        let (recording, calls) = (&playback.recording, &playback.recording.calls);
        let has_size = |call: usize| calls[call].called.size().is_some();
        let is_recursive =
            (0..calls.len()).any(|call| has_size(call) && has_size(calls[call].caller));
        let is_member = |&call: &usize| !is_recursive || has_size(call);
        let mut inner = vec![Vec::new(); calls.len()];
        for call in (1..calls.len()).filter(is_member) {
            inner[recording.chain(call).skip(1).find(is_member).unwrap_or(0)].push(call);
        }
        let open = stop.into_iter().flat_map(|at| recording.chain(recording.stops[at].call));
        Self { playback, inner, open: open.filter(is_member).collect(), stop }
    }

    fn around(&self, levels: usize) -> Option<(CallNode, usize)> {
        let empty = self.open.first().filter(|&&call| self.is_empty(call));
        let shown = self.open.len().min(levels + empty.iter().count());
        let latest = || self.inner[0].get(self.begun(0).saturating_sub(1));
        let top = *self.open[..shown].last().or_else(latest)?;
        Some((self.node(top, levels.saturating_sub(1), true), self.open.len() - shown))
    }

    /// How many of the calls within one have begun.
    fn begun(&self, call: usize) -> usize {
        self.inner[call].partition_point(|&inner| self.progress(inner) != Progress::Ahead)
    }

    /// Whether it is a base case with nothing to do, which takes little room.
    fn is_empty(&self, call: usize) -> bool {
        let [first, last] = self.playback.recording.moves_of(call);
        self.inner[call].is_empty()
            && first == last
            && self.playback.recording.calls[call].called.size() == Some(0)
    }

    fn progress(&self, call: usize) -> Progress {
        let stops = &self.playback.recording.calls[call].stops;
        match self.stop {
            _ if self.open.first() == Some(&call) => Progress::Running,
            Some(at) if stops.contains(&at) => Progress::Waiting,
            Some(at) if at > *stops.end() => Progress::Done,
            _ => Progress::Ahead,
        }
    }

    fn node(&self, call: usize, depth: usize, is_for_screen: bool) -> CallNode {
        let all = &self.inner[call];
        let is_open = depth > 0 || (is_for_screen && all.iter().all(|&inner| self.is_empty(inner)));
        let (first, count) = match is_for_screen {
            true => (self.begun(call).saturating_sub(MOST_INNER), MOST_INNER),
            false => (0, all.len()),
        };
        let shown = all.iter().skip(first).take(if is_open { count } else { 0 });
        let inner: Vec<_> =
            shown.map(|&inner| self.node(inner, depth.saturating_sub(1), is_for_screen)).collect();
        CallNode {
            called: self.playback.recording.calls[call].called.clone(),
            progress: self.progress(call),
            is_broken: self.playback.has_broken(call),
            is_empty: self.is_empty(call),
            is_folded: inner.len() < all.len(),
            moves: self.playback.recording.moves_of(call),
            inner,
        }
    }
}
