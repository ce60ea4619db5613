//! Moves as text.
//!
//! ```
//! use hanoi::notation::{Format, Listing};
//!
//! let solution = hanoi::Puzzle::tower(2)?.solve()?;
//! let mut text = Vec::new();
//! Listing::builder(&solution).format(Format::Csv).build()?.write_to(&mut text)?;
//! assert_eq!(text, b"disk,from,to\n1,A,B\n2,A,C\n1,B,C\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod attempt;
mod blocks;
mod error;
mod format;
mod integer;
mod layout;
mod listing;
mod names;
pub(crate) mod parse;
mod spreadsheet;
mod step_number;
mod template;

pub(crate) use attempt::Attempt;
pub use blocks::Chunk;
pub use error::NotationError;
pub use format::Format;
pub use integer::Integer;
pub(crate) use layout::Layout;
pub use listing::{Listing, ListingBuilder, Method};
pub use names::Names;
pub use spreadsheet::{csv_cell, csv_row};
pub use template::Template;
