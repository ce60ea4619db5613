//! What this project's own front ends share. It may change in any release.

pub mod board;
pub mod chapters;
pub mod session;
pub mod stepping;
#[cfg(feature = "system")]
pub mod system;

/// What a student's source says of their recursion, for [`examine_code`](anatomy::examine_code).
pub mod anatomy {
    pub use crate::check::program::examine_code;
    pub use crate::lesson::anatomy::{Anatomy, MoveStatement, SelfCall, Term, role_by_name};
}

pub mod words {
    pub use crate::words::*;
}
