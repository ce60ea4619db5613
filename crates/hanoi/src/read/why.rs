use std::fmt;

use serde::Serialize;

/// Why something that looks like a move was not played. It displays as a clause, and
/// serializes as its name, such as `other_list`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Why {
    /// It is prose that names pegs, such as "Swap A and C", on a line away from the list.
    Talk,
    /// It has a heading's typography: `#` before it, bold type, or a colon at its end.
    Heading,
    /// It comes before a program's first move.
    Banner,
    /// It is a comment, in `moves = [...]` or in what a program wrote.
    Comment,
    /// It is in the trace of a program's calls.
    Code,
    /// It says the move beside it again, in another way.
    Restated,
    /// It belongs to a list that is not the answer.
    OtherList,
    /// It follows a gap such as `...`, where the replay stopped.
    AfterGap,
}

impl fmt::Display for Why {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Talk => "names pegs, but is no move and stands apart from the list",
            Self::Heading => "is a heading",
            Self::Banner => "is a banner or a prompt before the first move",
            Self::Comment => "is a comment",
            Self::Code => "is in a trace of the calls",
            Self::Restated => "says a move again, which is counted once",
            Self::OtherList => "is not a part of the answer's list",
            Self::AfterGap => "follows a gap",
        })
    }
}
