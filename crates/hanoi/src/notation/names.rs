use std::borrow::Cow;

use super::NotationError;
use crate::words::quoted;
use crate::{Move, Peg};

const MAX_CHARACTERS: usize = 40;

/// What the pegs are called. By default, their letters.
///
/// ```
/// use hanoi::{Peg, notation::Names};
///
/// assert_eq!(Names::parse("left,middle,right", 3)?.of(Peg::C), "right");
/// assert_eq!(Names::default().of(Peg::C), "C");
/// # Ok::<(), hanoi::notation::NotationError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Names {
    given: Vec<String>,
}

impl Names {
    /// Reads one name for each of `pegs`, with commas between.
    ///
    /// Fails on another number of names, on two that differ only in case, and on one that is
    /// empty, has a control character or has more than 40 characters.
    pub fn parse(list: &str, pegs: usize) -> Result<Self, NotationError> {
        let given: Vec<String> = list.split(',').map(|name| name.trim().to_owned()).collect();
        if given.len() != pegs {
            return Err(NotationError::NameCount { names: given.len(), pegs });
        }
        for (index, name) in given.iter().enumerate() {
            if !(1..=MAX_CHARACTERS).contains(&name.chars().count())
                || name.contains(char::is_control)
            {
                return Err(NotationError::BadName(quoted(name)));
            }
            if given[..index].iter().any(|earlier| earlier.to_lowercase() == name.to_lowercase()) {
                return Err(NotationError::RepeatedName(quoted(name)));
            }
        }
        Ok(Self { given })
    }

    /// The name of `peg`.
    pub fn of(&self, peg: Peg) -> Cow<'_, str> {
        self.given(peg).map_or_else(|| peg.to_string().into(), Cow::from)
    }

    /// A move in the middle of a sentence: `disk 1 from left to right`.
    pub fn phrase(&self, step: Move) -> String {
        format!("disk {} from {} to {}", step.disk, self.of(step.from), self.of(step.to))
    }

    pub(crate) fn given(&self, peg: Peg) -> Option<&str> {
        self.given.get(peg.index()).map(String::as_str)
    }
}
