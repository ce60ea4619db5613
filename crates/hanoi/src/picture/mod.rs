//! Pictures as SVG.
//!
//! ```
//! use hanoi::picture::Scene;
//!
//! let solution = hanoi::Puzzle::tower(4)?.solve()?;
//! let svg = Scene::new(&solution).after(7u8).board()?;
//! assert!(svg.contains("After move 7 of 15"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod error;
mod exercise;
mod graph;
mod motion;
mod scene;
mod steps;
pub(crate) mod svg;
pub(crate) mod tree;

pub(crate) use board::Refusal;
pub use board::position;
pub use error::PictureError;
pub use exercise::exercise;
pub use motion::Still;
pub use scene::Scene;
pub use svg::disk_colours;
