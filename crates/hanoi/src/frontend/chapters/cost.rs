//! What a tower costs, in moves, time and memory.

use num_bigint::BigUint;

use crate::lesson::Call;
use crate::words::{counted, duration, grouped, parse_whole};

pub fn moves(disks: usize) -> BigUint {
    Call::tower(disks).moves()
}

/// Labels and amounts for a tower.
pub fn facts(disks: usize) -> [(&'static str, String); 3] {
    let moves = moves(disks);
    let about = if moves < 60u8.into() { "" } else { "about " };
    [
        ("Moves", grouped(&moves)),
        ("Time, at one move a second", format!("{about}{}", duration(&moves, 1.0))),
        // The innermost is the call for no disks.
        ("Deepest stack", counted(disks + 1, "call")),
    ]
}

/// Whether a learner's count of the moves for at least one disk is right, and what to say to it.
pub fn judge(disks: usize, guess: &str) -> (bool, String) {
    let (right, block) = (moves(disks), moves(disks.saturating_sub(1)));
    let words = match parse_whole(guess) {
        Ok(guess) if guess == right => {
            return (true, format!("Yes: {block} + 1 + {block} = {right}."));
        }
        Ok(guess) if guess == &block * 2u8 => "Nearly: the largest disk needs a move too.".into(),
        Ok(_) => {
            format!("Not that. The smaller tower takes {block} moves. How often does it move?")
        }
        Err(_) => "Type a whole number.".into(),
    };
    (false, words)
}
