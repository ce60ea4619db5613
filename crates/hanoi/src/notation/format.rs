use std::str::FromStr;

use super::error::FORMAT_NAMES;
use super::{NotationError, Template};
use crate::words::quoted;

/// A way to write moves. Each is shown with the first move of three disks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// `Move disk 1 from A to C`
    #[default]
    Text,
    /// `Moved disk 1 from rod A to rod C`
    Rods,
    /// `Move 1 disk from A to C using B.`, where 1 is a count. For three pegs only.
    Using,
    /// `1 3`, after a line with the number of moves.
    Pairs,
    /// `moves = [[1, 0, 2], …]`, with pegs from 0.
    Triples,
    /// `{"disk":1,"from":"A","to":"C"}`, in one array.
    Json,
    /// The same objects, one a line.
    Jsonl,
    /// `1,A,C`, under `disk,from,to`.
    Csv,
    /// `(move d1 d2 peg3)`: the disk, what it lay on, and what it lands on.
    Pddl,
    /// A line of one's own.
    Template(Template),
}

impl Format {
    /// The names that [`str::parse`] reads.
    pub const NAMES: &[&str] = FORMAT_NAMES;
}

impl FromStr for Format {
    type Err = NotationError;

    fn from_str(name: &str) -> Result<Self, NotationError> {
        use Format::*;
        let formats = [Text, Rods, Using, Pairs, Triples, Json, Jsonl, Csv, Pddl];
        let found =
            Self::NAMES.iter().zip(formats).find(|(known, _)| name.eq_ignore_ascii_case(known));
        found.map(|(_, format)| format).ok_or_else(|| NotationError::UnknownFormat(quoted(name)))
    }
}
