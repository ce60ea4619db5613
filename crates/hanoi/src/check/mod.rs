//! Reads anyone's move list, replays it, and reports.
//!
//! ```
//! use hanoi::Puzzle;
//! use hanoi::check::{Checker, Verdict};
//!
//! let checker = Checker::new(&Puzzle::builder().disks(2))?;
//! assert_eq!(checker.check("A->B, A->C, B->C").verdict, Verdict::Optimal);
//! let report = checker.check("1. Move disk 1 from A to B\n2. Move disk 2 from A to B");
//! assert_eq!(report.message, "Move 2, on line 2, is illegal: disk 2 cannot go on the smaller disk 1.");
//! # Ok::<(), hanoi::PuzzleError>(())
//! ```

mod checker;
mod distances;
mod doubt;
mod habits;
mod judge;
mod list;
mod listed;
mod listener;
mod note;
mod notes;
pub(crate) mod program;
mod reading;
mod remedy;
mod replay;
mod report;
mod sentences;
mod setup;
mod spans;
mod task;
mod transcript;
mod waste;

pub use checker::{Checker, PegBase};
pub use listed::Listed;
pub use program::{Ending, Examination, Run, examine};
pub use reading::Reading;
pub use remedy::Remedy;
pub use report::{IllegalMove, Report, SetAside, Verdict, WastedMove};
pub use spans::{Role, Span};

pub use crate::read::Why;
