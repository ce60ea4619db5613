//! Steps through a run as a debugger does: the textbook's, a learner's, or only a list of moves.
//! A [`Cursor`] gives the board, the code, the stack and a sentence for each step.

mod called;
mod cursor;
mod drawing;
pub(super) mod finale;
pub(super) mod listing;
mod narration;
mod playback;
mod promise;
pub(super) mod recording;
mod roles;
mod tree;

pub use called::{Argument, Called};
pub use cursor::{Cursor, Step, Stride};
pub use finale::Finale;
pub use listing::{CodeLine, DIALECTS, Dialect, OpenCall};
pub use promise::Breach;
pub use recording::Recording;
pub use roles::Roles;
pub use tree::{CallNode, Progress};
