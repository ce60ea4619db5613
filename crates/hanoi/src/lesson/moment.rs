use num_bigint::BigUint;

use super::{Call, Lesson};

/// The recursion, as short as it can be shown. A [`Frame`] points at one of these lines.
pub const CODE: &[&str] = &[
    "hanoi(n, source, spare, target):",
    "  if n = 1:",
    "    move disk 1, source to target",
    "  else:",
    "    hanoi(n-1, source, target, spare)",
    "    move disk n, source to target",
    "    hanoi(n-1, spare, source, target)",
];
const BASE_CASE: usize = 2;
const FIRST_CALL: usize = 4;
const OWN_MOVE: usize = 5;
const SECOND_CALL: usize = 6;

/// A call that is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Frame {
    /// Its arguments.
    pub call: Call,
    /// The index of the line of [`CODE`] that it is on.
    pub line: usize,
}

impl Frame {
    /// What it is doing, in two words; nothing before its first line has run.
    pub fn doing(&self) -> &'static str {
        match self.line {
            BASE_CASE => "base case",
            FIRST_CALL => "first call",
            OWN_MOVE => "its move",
            SECOND_CALL => "second call",
            _ => "",
        }
    }
}

impl Lesson {
    /// The open calls, outermost first, as move `number` is made. Before move 1 there is only the
    /// first call, and past the last move there is none.
    ///
    /// ```
    /// let lesson = hanoi::lesson::Lesson::new(&hanoi::Puzzle::tower(3)?)?;
    /// let disks: Vec<_> = lesson.stack(&6u8.into()).iter().map(|frame| frame.call.disks).collect();
    /// assert_eq!(disks, [3, 2]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn stack(&self, number: &BigUint) -> Vec<Frame> {
        let Some(zeros) = number.trailing_zeros() else {
            return vec![Frame { call: self.root, line: 0 }];
        };
        let mut stack = Vec::new();
        let mut next = Some(self.root).filter(|root| number.bits() <= root.disks as u64);
        while let Some(call) = next {
            // Each of the counter's digits says which inner call is running.
            let (line, inner) = match call.inner() {
                None => (BASE_CASE, None),
                Some(_) if call.disks as u64 == zeros + 1 => (OWN_MOVE, None),
                Some([_, second]) if number.bit(call.disks as u64 - 1) => {
                    (SECOND_CALL, Some(second))
                }
                Some([first, _]) => (FIRST_CALL, Some(first)),
            };
            stack.push(Frame { call, line });
            next = inner;
        }
        stack
    }

    /// The binary counter after so many moves, with a digit for each disk, largest first.
    pub fn counter(&self, moves: &BigUint) -> String {
        format!("{moves:0digits$b}", digits = self.root.disks)
    }

    /// The largest inner call that begins after so many moves, which "step over" makes at once.
    /// `None` if a call's own move comes next, or nothing does.
    pub fn call_after(&self, moves: &BigUint) -> Option<Call> {
        let disks =
            moves.trailing_zeros().map_or(self.root.disks.checked_sub(1)?, |zeros| zeros as usize);
        self.stack(&(moves + 1u8))
            .into_iter()
            .map(|frame| frame.call)
            .find(|call| call.disks == disks)
    }
}
