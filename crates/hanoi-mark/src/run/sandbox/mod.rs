//! Confines a command, with no need for root or another program.
//!
//! Landlock keeps it to its files (`confine`). A seccomp `filter` refuses sockets, and whatever else
//! reaches past Landlock. Calls that are harmless only within the run go to its `supervisor`.
//!
//! Landlock needs no namespaces, which Docker and Ubuntu deny. The supervisor is there because a linker
//! must be able to `chmod` its own output, root is exempt from `RLIMIT_NPROC`, and Landlock guards
//! signals only since Linux 6.12.

cfg_select! {
    all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")) => {
        mod confine;
        mod filter;
        mod supervisor;
        mod usage;

        pub use confine::{Confined, confine};
    }
    _ => {
        mod unsupported;

        pub use unsupported::{Confined, confine};
    }
}
