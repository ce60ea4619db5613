//! A learner's own calls, as a picture.

use super::{CallNode, Cursor, Progress};
use crate::picture::PictureError;
use crate::picture::tree::{Branch, MOST_LEAVES, State, shown};
use crate::words::{clipped, counted};

/// Longer names of functions and parameters are cut short.
const NAME_LETTERS: usize = 20;
/// The most parameters that a call shows.
const MOST_ROWS: usize = 8;
/// The most levels drawn. An endless recursion is one call wide, so the limit on width would not stop it.
const MOST_DEPTH: usize = 15;

impl Cursor {
    /// The tree of a learner's program, as SVG, folded at `depth`; `None` if there are no calls. With
    /// `marks_place`, the calls open at the cursor stand out. A worksheet has only the first call's values.
    pub fn draw_tree(
        &self,
        depth: usize,
        marks_place: bool,
        is_worksheet: bool,
    ) -> Option<Result<String, PictureError>> {
        let tree = |depth| {
            let mut calls: Vec<_> = self
                .calls(depth)
                .iter()
                .map(|call| branch(call, marks_place, is_worksheet.then_some(0)))
                .collect();
            if calls.len() <= 1 {
                return calls.pop();
            }
            let rows = vec![("name", "the program".into())];
            Some(Branch {
                rows,
                disk: None,
                order: String::new(),
                state: State::Closed,
                is_folded: false,
                inner: calls,
            })
        };
        let fits = |tree: &Branch| tree.leaves() <= MOST_LEAVES;
        let whole = tree(depth.min(MOST_DEPTH))?;
        if !fits(&whole) {
            let most = (1..).take_while(|&depth| tree(depth).as_ref().is_some_and(fits)).count();
            return Some(Err(PictureError::TooDeep { most }));
        }
        let captions = match self.breach().and_then(|breach| breach.words.split_once(": ")) {
            _ if is_worksheet => vec!["Fill in each call"],
            Some((promise, how)) => vec![promise, how],
            None if *self.moves().length() == crate::BigUint::ZERO => vec![self.ending()],
            None => vec![
                "Under each call is the number of the move that it makes itself",
                self.ending(),
            ],
        };
        Some(Ok(whole.draw(self.position().disks(), &captions)))
    }
}

impl CallNode {
    /// The numbers of the moves that it makes itself: before each inner call, and after the last.
    pub fn own_moves(&self) -> impl Iterator<Item = std::ops::RangeInclusive<usize>> {
        let starts = [self.moves[0]].into_iter().chain(self.inner.iter().map(|call| call.moves[1]));
        let ends = self.inner.iter().map(|call| call.moves[0]).chain([self.moves[1]]);
        starts.zip(ends).map(|(start, end)| start + 1..=end)
    }
}

/// Converts a call for drawing. `blank_level` is its depth in a worksheet, or `None` in a normal tree.
fn branch(call: &CallNode, marks_place: bool, blank_level: Option<usize>) -> Branch {
    let is_blank = blank_level.is_some_and(|level| level > 0);
    let arguments = call.called.arguments.iter().take(MOST_ROWS).map(|argument| {
        let (name, value) =
            (clipped(&argument.name, NAME_LETTERS), shown(&argument.value, is_blank));
        (argument.role.unwrap_or("argument"), format!("{name} = {value}"))
    });
    let order = match call.own_moves().flatten().collect::<Vec<_>>()[..] {
        _ if blank_level.is_some() => String::new(),
        [] => String::new(),
        [only] => only.to_string(),
        ref several => counted(several.len(), "move"),
    };
    let state = match call.progress {
        _ if call.is_broken && blank_level.is_none() => State::Broken,
        Progress::Running | Progress::Waiting if marks_place => State::Open,
        Progress::Ahead if marks_place => State::Ahead,
        _ => State::Closed,
    };
    let inner = call
        .inner
        .iter()
        .map(|inner| branch(inner, marks_place, blank_level.map(|level| level + 1)));
    Branch {
        rows: [("name", clipped(&call.called.name, NAME_LETTERS))]
            .into_iter()
            .chain(arguments)
            .collect(),
        disk: call
            .called
            .size()
            .and_then(|size| size.try_into().ok())
            .filter(|&size| size > 0 && !is_blank),
        order,
        state,
        is_folded: call.is_folded,
        inner: inner.collect(),
    }
}
