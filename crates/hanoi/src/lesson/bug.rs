//! What can be wrong with a program, and how that is put to its author.

/// A kind of mistake in a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Bug {
    /// The first recursive call is given the wrong pegs.
    FirstCall,
    /// The second recursive call is given the wrong pegs.
    SecondCall,
    /// The call from the main program is given the wrong pegs.
    OuterCall,
    /// A move is printed with the wrong pegs.
    MovePegs,
    /// The two calls and the move come in the wrong order.
    MoveOrder,
    /// A recursive call is left out.
    MissingCall,
    /// The base case is off by one.
    BaseCase,
    /// The recursion never ends.
    EndlessRecursion,
    /// A move is printed with the wrong disk.
    DiskNumber,
    /// Pegs are named outright, where the parameters belong.
    FixedPegs,
    /// The moves are the same for any number of disks.
    IgnoresN,
    /// The tower ends on the wrong peg for every other number of disks.
    Parity,
    /// The puzzle is solved in more moves than it needs.
    NotShortest,
    /// No move is printed.
    NoMoves,
}

impl Bug {
    /// Its name in JSON, such as `first_call`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::FirstCall => "first_call",
            Self::SecondCall => "second_call",
            Self::OuterCall => "outer_call",
            Self::MovePegs => "move_pegs",
            Self::MoveOrder => "move_order",
            Self::MissingCall => "missing_call",
            Self::BaseCase => "base_case",
            Self::EndlessRecursion => "endless_recursion",
            Self::DiskNumber => "disk_number",
            Self::FixedPegs => "fixed_pegs",
            Self::IgnoresN => "ignores_n",
            Self::Parity => "parity",
            Self::NotShortest => "not_shortest",
            Self::NoMoves => "no_moves",
        }
    }

    /// What is true of every program with this bug.
    pub(crate) fn in_general(self) -> Diagnosis {
        let (finding, hint) = match self {
            Self::FirstCall => (
                "Your first recursive call is given the wrong pegs.",
                "It must take the smaller disks from the source to the spare peg, out of the way.",
            ),
            Self::SecondCall => (
                "Your second recursive call is given the wrong pegs.",
                "It must take the smaller disks from the spare peg to the target, onto the largest.",
            ),
            Self::OuterCall => (
                "The call that starts your recursion is given the wrong pegs.",
                "Compare its arguments, one by one, with the order of the function's parameters.",
            ),
            Self::MovePegs => (
                "A move is printed with the wrong pegs.",
                "A call's own disk goes from that call's source to that call's target.",
            ),
            Self::MoveOrder => (
                "Your two recursive calls and your move come in the wrong order.",
                "What must happen before the largest disk is free to move, and what only afterwards?",
            ),
            Self::MissingCall => (
                "A recursive call is missing, or what it returns is thrown away.",
                "The smaller disks travel twice: once off the largest, and once back onto it.",
            ),
            Self::BaseCase => (
                "Your base case is off by one.",
                "Follow the smallest call by hand: one disk takes one move, and no disks take none.",
            ),
            Self::EndlessRecursion => (
                "Your recursion never ends.",
                "Is there a base case, does it return, and does each call get fewer disks than its caller?",
            ),
            Self::DiskNumber => (
                "Your pegs are right, but the disks have the wrong numbers.",
                "Each call moves the largest of its own disks, and disk 1 is the smallest.",
            ),
            Self::FixedPegs => (
                "Your pegs do not change roles from call to call, as they must.",
                "Is a peg named outright, where a parameter belongs? Or do both recursive calls hand the pegs on in the order that they came in?",
            ),
            Self::IgnoresN => (
                "Your program prints the same moves for any number of disks.",
                "It must work the moves out from the number that it is given.",
            ),
            Self::Parity => (
                "Your tower ends on the wrong peg for every other number of disks.",
                "Where the smallest disk goes first depends on whether the number of disks is odd or even.",
            ),
            Self::NotShortest => (
                "Your moves are legal and reach the goal, but there are more than needed.",
                "Look at the first wrong move: does that disk make a detour, or move too early?",
            ),
            Self::NoMoves => (
                "Your program prints no moves.",
                "Is the function called, and is each move printed to standard output, and not just returned or yielded?",
            ),
        };
        Diagnosis::new(Some(self), finding, hint)
    }
}

/// What is wrong with a program, in words for its author.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnosis {
    /// Its kind; `None` for something that was seen, and whose cause is not known.
    pub bug: Option<Bug>,
    /// What the program does: `Your first recursive call sends the smaller disks to the target.`
    pub finding: String,
    /// A step toward the mend, without code.
    pub hint: String,
    /// The lines at fault, where the source was read and they are certain.
    pub lines: Vec<Line>,
}

/// A line of a program's source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// The name of its file.
    pub file: String,
    /// Its number, from 1.
    pub number: usize,
    /// The line itself.
    pub text: String,
}

impl Diagnosis {
    /// A diagnosis that points at no line.
    pub fn new(bug: Option<Bug>, finding: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { bug, finding: finding.into(), hint: hint.into(), lines: Vec::new() }
    }

    /// The same, with these lines at fault.
    pub fn at(self, lines: impl IntoIterator<Item = Line>) -> Self {
        Self { lines: lines.into_iter().collect(), ..self }
    }
}
