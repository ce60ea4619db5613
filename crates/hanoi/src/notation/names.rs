use std::borrow::Cow;

use super::NotationError;
use crate::words::quoted;
use crate::{Move, Peg, Rules};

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
    /// A front end's own name for the rules.
    rules: Option<&'static str>,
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
        Ok(Self { given, rules: None })
    }

    /// The name of `peg`.
    pub fn of(&self, peg: Peg) -> Cow<'_, str> {
        self.given(peg).map_or_else(|| peg.to_string().into(), Cow::from)
    }

    /// A move in the middle of a sentence: `disk 1 from left to right`.
    pub fn phrase(&self, step: Move) -> String {
        format!("disk {} from {} to {}", step.disk, self.of(step.from), self.of(step.to))
    }

    /// Gives the rules a name of one's own, for messages; `None` keeps the one that [`Rules::parse`] reads.
    pub fn calling_the_rules(self, name: Option<&'static str>) -> Self {
        Self { rules: name, ..self }
    }

    /// The rules' name, or else their moves: `left -> middle, middle -> right, right -> left`.
    pub fn of_rules(&self, rules: &Rules) -> String {
        self.rules.or(rules.name()).map_or_else(|| self.pairs(rules, "->"), String::from)
    }

    /// Which moves the rules allow, in a sentence; `None` if they allow all.
    pub fn restriction(&self, rules: &Rules) -> Option<String> {
        let first = self.of(Peg::A);
        Some(match rules.name() {
            Some("classic") => return None,
            Some("adjacent") => "A disk may go only to a neighbouring peg.".into(),
            Some("cyclic") => {
                format!("A disk may go only one peg to the right, or from the last peg to {first}.")
            }
            Some("star") => format!("A disk may go only to or from {first}."),
            _ => format!("Only these moves are allowed: {}.", self.pairs(rules, "→")),
        })
    }

    fn pairs(&self, rules: &Rules, arrow: &str) -> String {
        let pair = |(from, to)| format!("{} {arrow} {}", self.of(from), self.of(to));
        rules.pairs().map(pair).collect::<Vec<_>>().join(", ")
    }

    pub(crate) fn given(&self, peg: Peg) -> Option<&str> {
        self.given.get(peg.index()).map(String::as_str)
    }
}
