//! Evaluating models and planners: fresh problems, and rows of answers to grade.
//!
//! ```
//! use hanoi::Puzzle;
//! use hanoi::eval::{Columns, Generator, Row};
//!
//! let problems = Generator::new(&Puzzle::builder().disks(5).pegs(4), 7)?.generate(100)?;
//! assert!(problems.iter().all(|solution| solution.is_proven()));
//!
//! let row = Row::from_json(r#"{"disks": 1, "response": "<answer>A -> C</answer>"}"#)?;
//! let (checker, response) = Columns::default().read(&row)?;
//! assert!(checker.check(&response).verdict.is_solved());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod batch;
mod columns;
mod generator;
mod json;
mod pddl;
mod problem;
mod rate;
mod row;
mod shapes;

pub use columns::{Columns, Field};
pub use generator::{GenerateError, Generator};
pub use pddl::{pddl_domain, pddl_problem};
pub use problem::Problem;
#[doc(hidden)]
pub use problem::{stacks, statement};
#[doc(hidden)]
pub use rate::Rate;
pub use row::{Row, RowError};
#[doc(hidden)]
pub use shapes::ending_fields;
