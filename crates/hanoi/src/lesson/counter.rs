//! The binary counter, whose digits tell where the recursion is.

use num_bigint::BigUint;

use super::{Call, Lesson};

impl Lesson {
    /// The number `moves` in binary, with a digit for each disk, largest first.
    pub fn counter(&self, moves: &BigUint) -> String {
        format!("{moves:0digits$b}", digits = self.root.disks)
    }

    /// The largest inner call that begins once `moves` moves are made, which "step over" runs at
    /// once. `None` if a call's own move comes next, or nothing does.
    pub fn call_after(&self, moves: &BigUint) -> Option<Call> {
        let disks =
            moves.trailing_zeros().map_or(self.root.disks.checked_sub(1)?, |zeros| zeros as usize);
        let outermost = Some(self.root).filter(|root| moves.bits() <= root.disks as u64);
        // A disk's digit says whether its call is in the first inner call or in the second.
        let inner =
            |call: &Call| Some(call.inner()?[usize::from(moves.bit(call.disks as u64 - 1))]);
        std::iter::successors(outermost, inner).find(|call| call.disks == disks)
    }
}
