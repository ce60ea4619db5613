use num_bigint::BigUint;

use super::Call;
use crate::Move;

/// One thing that the recursion does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A call begins. With one disk it is a base case.
    Call(Call),
    /// A call with all that happens inside it.
    Folded(Call),
    /// A disk moves.
    Move(Move),
}

/// What the recursion has spent, folded calls included.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cost {
    /// The moves made.
    pub moves: BigUint,
    /// The calls begun.
    pub calls: BigUint,
    /// The most calls that were open at once.
    pub stack_depth: usize,
}

/// An iterator over the recursion's events, each with the number of calls open around it.
#[derive(Clone, Debug)]
pub struct Trace {
    /// Next event last.
    pending: Vec<(usize, Event)>,
    fold_at: usize,
    cost: Cost,
}

impl Trace {
    pub(super) fn new(root: Call, fold_at: usize) -> Self {
        Self { pending: vec![(0, Event::Call(root))], fold_at, cost: Cost::default() }
    }

    /// The cost of the events so far.
    pub fn cost(&self) -> &Cost {
        &self.cost
    }
}

impl Iterator for Trace {
    type Item = (usize, Event);

    fn next(&mut self) -> Option<(usize, Event)> {
        let (level, event) = self.pending.pop()?;
        let cost = &mut self.cost;
        let Event::Call(call) = event else {
            cost.moves += 1u8;
            return Some((level, event));
        };
        if level >= self.fold_at && call.disks > 0 {
            // Every call makes one move of its own.
            cost.moves += call.moves();
            cost.calls += call.moves();
            cost.stack_depth = cost.stack_depth.max(level + call.disks);
            return Some((level, Event::Folded(call)));
        }
        cost.calls += 1u8;
        cost.stack_depth = cost.stack_depth.max(level + 1);
        let own_move = Event::Move(call.own_move());
        let mut push = |event| self.pending.push((level + 1, event));
        match call.inner() {
            Some([before, after]) => {
                [Event::Call(after), own_move, Event::Call(before)].into_iter().for_each(push)
            }
            None if call.disks == 1 => push(own_move),
            None => {}
        }
        Some((level, event))
    }
}
