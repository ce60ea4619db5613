//! Evaluating models and planners: fresh problems, and rows of answers to grade.
//!
//! ```
//! use hanoi::Puzzle;
//! use hanoi::eval::{Columns, Generator, Grader, Row, Tally, records};
//!
//! let problems = Generator::new(&Puzzle::builder().disks(5).pegs(4), 7)?.generate(100)?;
//! assert!(problems.iter().all(|solution| solution.is_proven()));
//!
//! // One answer.
//! let row = Row::from_json(r#"{"disks": 1, "response": "<answer>A -> C</answer>"}"#)?;
//! let (checker, response) = Columns::default().read(&row)?;
//! assert!(checker.check(&response).verdict.is_solved());
//!
//! // A file of them, and its summary.
//! let grader = Grader::new(Columns::default(), &[], &[]);
//! let mut tally = Tally::new(&grader);
//! let file = "disks,response\n1,A C\n2,A C\n";
//! for (record, number) in records(file.as_bytes(), &["response"])?.zip(1..) {
//!     let graded = grader.grade(record?, number, None, |checker, text| Ok(checker.check(text)));
//!     tally.add(graded.entry);
//! }
//! assert!(tally.finish(&[]).to_string().contains("50.0%"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Making problems.
mod generator;
mod pddl;
mod problem;
mod request;
mod set;

// Reading a row: its puzzle, and its answers. A new provider needs the place of its text in `shapes`,
// and its words for how a reply ended in `ending`. A new name for a field goes into `aliases`.
mod aliases;
mod answer;
mod columns;
mod ending;
mod field;
mod json;
mod records;
mod row;
mod shapes;

// Grading rows, and their summary.
mod counts;
mod coverage;
mod grader;
mod group;
mod plot;
mod problems;
mod rate;
mod results;
mod summary;
mod tally;

pub use columns::Columns;
pub use field::Field;
pub use generator::{GenerateError, Generator};
pub use grader::{Entry, Graded, Grader};
pub use pddl::{pddl_domain, pddl_problem};
pub use problem::{Problem, stacks, statement};
pub use records::{FileError, Record, records};
pub use request::Service;
pub use row::{Row, RowError};
pub use set::ProblemSet;
pub use summary::Summary;
pub use tally::Tally;
