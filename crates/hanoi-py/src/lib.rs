//! The private module under `tower_of_hanoi`. Its Python types are in `_native.pyi`.

mod arguments;
mod checking;
mod game;
mod generating;
mod grading;
mod limits;
mod rows;
mod shared;
mod solving;

use hanoi::notation::Names;
use pyo3::prelude::*;

/// `None` for a position that is too large to draw.
#[pyfunction]
fn picture(word: &str, pegs: usize) -> Option<String> {
    hanoi::picture::position(&word.parse().ok()?, pegs, &Names::default()).ok()
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::checking::{check, reward};
    #[pymodule_export]
    use super::game::Game;
    #[pymodule_export]
    use super::generating::generate;
    #[pymodule_export]
    use super::grading::Grader;
    #[pymodule_export]
    use super::picture;
    #[pymodule_export]
    use super::rows::puzzle_of;
    #[pymodule_export]
    use super::shared::forget_other_threads;
    #[pymodule_export]
    use super::solving::Solution;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
