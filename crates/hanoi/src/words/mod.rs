//! The English that messages share: numbers as people read and type them, and other people's text
//! made safe to show.

mod amounts;
mod text;
mod typed;

pub use amounts::{abridged, amount, counted, duration, grouped, size};
pub use text::{BOLD, DIM, aligned, printable, shortened, unstyled};
pub(crate) use text::{clipped, excerpt, lower, quoted, without_middle};
pub use typed::{parse_moves, parse_whole};
