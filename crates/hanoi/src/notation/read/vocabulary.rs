//! What words mean in a move list.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Word {
    Verb,
    /// `moves` or `steps`.
    Moves,
    Step,
    Disk,
    /// More than one disk.
    Disks,
    /// Picks a disk without its number.
    Size,
    Peg,
    From,
    To,
    On,
    Via,
    Name(Name),
    /// Adds nothing to a move.
    Filler,
    /// Shows that a move is talked about, and not made.
    Talk,
    /// Introduces something that is no move, even across a colon.
    Aside,
    Negation,
    /// Labels a board.
    State,
    /// Asks for input, or introduces the moves.
    Prompt,
    Total,
    /// Says that moves are left out.
    Omission,
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Name {
    Source,
    Spare,
    Target,
    Left,
    Middle,
    Right,
    /// `first`, `second`…, from 0.
    Ordinal(u8),
}

pub(super) fn number(word: &str) -> Option<u64> {
    const NUMBERS: [&str; 11] =
        ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    NUMBERS.iter().position(|known| *known == word).map(|number| number as u64)
}

/// The meaning of a word in lower case.
#[rustfmt::skip]
pub(super) fn meaning(word: &str) -> Word {
    match word {
        "move" | "moved" | "moving" | "mv" | "shift" | "shifts" | "shifted" | "shifting"
        | "transfer" | "transfers" | "transferred" | "transferring" | "take" | "takes" | "took"
        | "taken" | "taking" | "put" | "puts" | "putting" | "place" | "places" | "placed"
        | "placing" | "carry" | "carries" | "carried" | "carrying" | "relocate" | "relocated"
        | "slide" | "lift" | "lifted" | "pick" | "picked" | "drop" | "dropped" | "send" | "sent"
        | "go" | "goes" | "went" | "bring" | "remove" | "removed" | "pop" | "push" => Word::Verb,
        "moves" | "steps" | "movements" => Word::Moves,
        "step" | "turn" | "iteration" | "action" | "movement" => Word::Step,
        "disk" | "disc" | "ring" | "plate" | "piece" | "block" => Word::Disk,
        "disks" | "discs" | "rings" | "plates" | "pieces" | "blocks" | "all" | "everything"
        | "subtower" | "them" | "both" => Word::Disks,
        "largest" | "biggest" | "bottom" | "nth" | "larger" | "large" | "big" => Word::Size,
        "peg" | "rod" | "pole" | "tower" | "post" | "stack" | "pin" | "needle" | "spindle"
        | "pillar" | "column" | "stick" | "pile" | "position" => Word::Peg,
        "from" | "off" => Word::From,
        "to" | "onto" | "into" | "towards" | "toward" => Word::To,
        "on" | "at" => Word::On,
        "using" | "via" | "through" | "with" => Word::Via,
        "source" | "src" | "start" | "starting" | "origin" | "beg" | "begin" => Word::Name(Name::Source),
        "auxiliary" | "auxillary" | "auxilary" | "aux" | "spare" | "helper" | "temp" | "tmp"
        | "temporary" | "intermediate" | "buffer" | "extra" => Word::Name(Name::Spare),
        "destination" | "dest" | "dst" | "target" | "goal" | "end" => Word::Name(Name::Target),
        "left" | "leftmost" => Word::Name(Name::Left),
        "middle" | "mid" | "center" | "centre" => Word::Name(Name::Middle),
        "right" | "rightmost" => Word::Name(Name::Right),
        "first" => Word::Name(Name::Ordinal(0)),
        "second" => Word::Name(Name::Ordinal(1)),
        "third" => Word::Name(Name::Ordinal(2)),
        "fourth" => Word::Name(Name::Ordinal(3)),
        "fifth" => Word::Name(Name::Ordinal(4)),
        "the" | "an" | "top" | "topmost" | "upper" | "small" | "smallest" | "smaller" | "medium"
        | "then" | "and" | "now" | "next" | "finally" | "lastly" | "last" | "after" | "afterwards"
        | "again" | "back" | "it" | "is" | "was" | "has" | "been" | "gets" | "of" | "up" | "over"
        | "down" | "out" | "we" | "you" | "ll" | "will" | "let" | "us" | "please" | "so" | "ok"
        | "okay" | "no" | "nr" | "num" | "id" | "size" | "numbered" | "st" | "nd" | "rd" | "th"
        | "directly" | "empty" | "free" | "text" | "boxed" | "info" | "debug" => Word::Filler,
        "need" | "needs" | "must" | "want" | "should" | "would" | "could" | "if" | "means"
        | "because" | "before" | "until" | "which" | "whether" | "requires" | "aim" | "task"
        | "recursively" | "recursive" | "always" | "every" | "each" | "print" | "printf"
        | "println" | "return" | "def" => Word::Talk,
        "example" | "format" | "note" | "hint" | "objective" | "notation" | "directions" | "allowed" | "usage" | "problem" => Word::Aside,
        "not" | "cannot" | "never" | "illegal" | "invalid" | "incorrect" | "wrong" => Word::Negation,
        "state" | "initial" | "final" | "pegs" | "rods" | "poles" | "towers" | "stacks" | "board"
        | "configuration" | "current" => Word::State,
        "enter" | "press" | "input" | "many" | "solution" | "answer" | "output" | "sequence" | "plan"
        | "result" => Word::Prompt,
        "total" | "count" | "cost" | "length" => Word::Total,
        "number" => Word::Filler,
        "omitted" | "truncated" | "skipped" | "skipping" | "similar" | "snip" | "etc" | "continue" | "continues" | "continuing"
        | "continued" | "repeat" | "brevity" | "remaining" | "more" | "rest" => Word::Omission,
        _ => Word::Unknown,
    }
}
