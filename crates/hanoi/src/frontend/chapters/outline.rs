//! The recursion as three big steps. Steps 1 and 3 move a *block* of smaller disks, and open into three more.

use num_bigint::BigUint;

use crate::lesson::{Call, Lesson};
use crate::notation::Names;
use crate::{Position, Puzzle};

/// A place among the big steps. As text it is the step of each open block, from the outermost, and
/// then how many steps of the innermost have been taken: `130` is in step 3 of step 1, at its start.
#[derive(Clone, Debug)]
pub struct Outline {
    /// The innermost open block, or the whole tower.
    pub call: Call,
    pub position: Position,
    pub sentence: String,
    /// The whole tower's three steps.
    pub steps: Vec<BigStep>,
    /// The places one step earlier and later.
    pub back: Option<String>,
    pub next: Option<String>,
}

#[derive(Clone, Debug, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct BigStep {
    pub text: String,
    pub is_done: bool,
    /// Whether it is the one that was taken last.
    pub is_current: bool,
    /// The place just after this step, and the place just inside it if it is a block.
    pub after: String,
    pub inside: Option<String>,
    /// Its own three steps, if it is open.
    pub steps: Vec<BigStep>,
}

impl Outline {
    /// `None` for fewer than two disks, and for a text that is no place.
    pub fn new(disks: usize, place: &str) -> Option<Self> {
        let puzzle = Puzzle::tower(disks).ok()?;
        let root = Lesson::new(&puzzle).ok()?.root();
        let (blocks, taken) = place.split_at_checked(place.len().checked_sub(1)?)?;
        let taken = taken.parse().ok().filter(|&taken| taken <= 3)?;
        let (mut call, mut made) = (root, BigUint::ZERO);
        for block in blocks.chars() {
            let [first, second] = call.inner()?;
            (call, made) = match block {
                '1' => (first, made),
                '3' => (second, made + first.moves() + 1u8),
                _ => return None,
            };
        }
        let [first, second] = call.inner()?;
        made += [first.moves(), 1u8.into(), second.moves()][..taken].iter().sum::<BigUint>();
        // At either end of an open block, one more step closes it.
        let closed = |less| {
            let (outer, step) = blocks.split_at(blocks.len().checked_sub(1)?);
            Some(format!("{outer}{}", step.parse::<usize>().ok()? - less))
        };
        Some(Self {
            call,
            position: puzzle.solve().ok()?.position_after(made).ok()?,
            sentence: sentence(call, taken, !blocks.is_empty()),
            steps: steps(root, "", place),
            back: if taken > 0 { Some(format!("{blocks}{}", taken - 1)) } else { closed(1) },
            next: if taken < 3 { Some(format!("{blocks}{}", taken + 1)) } else { closed(0) },
        })
    }
}

/// The three steps of the block at `path`. `place` is the rest of the current place's text after `path`.
fn steps(call: Call, path: &str, place: &str) -> Vec<BigStep> {
    let (names, [first, second]) = (Names::default(), call.halves());
    let (here, deeper) = place.split_at(1);
    let step = |(block, number): (Option<Call>, &str)| {
        let after = format!("{path}{number}");
        let moved =
            block.map_or_else(|| names.phrase(call.own_move()), |block| block.phrase(&names));
        let block = block.filter(|block| block.disks > 1);
        let open = block.filter(|_| number == here && !deeper.is_empty());
        BigStep {
            text: format!("Move {moved}"),
            is_done: number <= here && open.is_none(),
            is_current: number == here && open.is_none(),
            inside: block.map(|_| format!("{after}0")),
            steps: open.map(|block| steps(block, &after, deeper)).unwrap_or_default(),
            after,
        }
    };
    [(Some(first), "1"), (None, "2"), (Some(second), "3")].map(step).into()
}

fn sentence(call: Call, taken: usize, is_inside: bool) -> String {
    let Call { disks, spare, target, .. } = call;
    let smaller = if disks == 2 { "disk 1" } else { "the block" };
    match taken {
        0 if is_inside => format!(
            "This block is the same puzzle, only smaller: move {}. Its spare is {spare}.",
            call.phrase(&Names::default())
        ),
        0 => format!("Disk {disks} has to get to {target}, but {smaller} lies on it."),
        1 => format!("Step 1: {smaller} goes to the spare peg, {spare}. Now nothing is in the way of disk {disks}."),
        2 => format!("Step 2: disk {disks} goes to its target, {target}."),
        _ if disks == 2 => "Step 3: disk 1 goes on top. All three were real moves, so there is nothing smaller to open.".into(),
        _ if is_inside => "Step 3: the block goes on top. It was the same three steps. The next step leads back out of this block.".into(),
        _ => "Step 3: the block goes on top, and the tower is solved.".into(),
    }
}
