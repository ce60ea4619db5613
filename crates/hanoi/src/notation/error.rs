use crate::PastTheEnd;
use crate::words::counted;

pub(super) const FORMAT_NAMES: &[&str] =
    &["text", "rods", "using", "pairs", "triples", "json", "jsonl", "csv", "pddl"];

/// Why moves cannot be written as asked. Each message names the cause and the way out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum NotationError {
    #[error("{0} is not a format; choose from {names}", names = FORMAT_NAMES.join(", "))]
    UnknownFormat(String),
    #[error(
        "{0} is not a placeholder; use {{step}}, {{disk}}, {{from}}, {{to}} or {{via}}, and double a brace to print it"
    )]
    UnknownPlaceholder(String),
    #[error("the template is too long; keep it within {0} bytes")]
    LongTemplate(usize),
    #[error("{} given for {pegs} pegs; give one name a peg, with commas between", counted(.names, "name"))]
    NameCount { names: usize, pegs: usize },
    #[error("{0} cannot name a peg; use 1 to 40 printable characters")]
    BadName(String),
    #[error("two pegs are named {0}; give each its own name")]
    RepeatedName(String),
    #[error(
        "{0} cannot name a peg in PDDL; use a letter and then letters, digits, - or _, and not a disk's name such as d1"
    )]
    NotAPddlName(String),
    #[error(
        "with {0} pegs a move has no single third peg, so {{via}} and the format 'using' do not apply; choose another"
    )]
    NoThirdPeg(usize),
    #[error(
        "the textbook methods move a whole tower on three pegs under classic rules; leave the method out for this puzzle"
    )]
    NotTextbook,
    #[error("this template does not tell a move; put {{to}} in it, with {{from}} or {{disk}}")]
    IncompleteTemplate,
    #[error("the text that the answer follows is empty; give one, such as '</think>'")]
    EmptyMarker,
    #[error(
        "a strict reading needs both answer tags after that text; give another, such as '</think>'"
    )]
    TagAsMarker,
    #[error("moves are read line by line, so this template matches none; keep it to one line")]
    TemplateOfLines,
    #[error(transparent)]
    PastTheEnd(#[from] PastTheEnd),
}
