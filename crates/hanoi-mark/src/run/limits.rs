//! What one run may take.

use std::time::Duration;

/// The stack limit, which is Linux's usual one.
pub const STACK_BYTES: u64 = 8 << 20;
/// How much a confined run may add to its folder.
pub const DISK_BYTES: u64 = 128 << 20;

#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    /// The bytes of stdout and stderr together.
    pub output: usize,
    /// The bytes of memory for each process.
    pub memory: u64,
    pub stack: u64,
}

impl Limits {
    pub const COMPILER: Self = Self {
        time: Duration::from_secs(60),
        output: 16 << 20,
        memory: 4 << 30,
        stack: STACK_BYTES,
    };
}
