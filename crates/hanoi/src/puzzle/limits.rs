/// The most disks that a puzzle can have.
pub const MAX_DISKS: usize = 10_000;
/// The most pegs that a puzzle can have: one for each letter.
pub const MAX_PEGS: usize = 26;
