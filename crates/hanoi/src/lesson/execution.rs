//! Runs a [`Recursion`] line by line, as a debugger would.

use num_bigint::BigUint;

use super::Call;
use super::recursion::{Argument, Inner, Number, Print, Printed, Recursion, Statement};
use crate::Peg;

/// After this many calls without a move, a run counts as endless. One that ends makes far fewer.
const SILENT_CALLS: usize = 256;

/// Where in the program a run is. An index is one of the recursion's `bases`, or of its `body`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    /// The main program's call, before any other.
    Main,
    /// The function's first line, as a call begins.
    Header,
    Test(usize),
    BasePrint(usize),
    BaseReturn(usize),
    Statement(usize),
    /// Past the last statement, as a call returns.
    End,
}

/// A call that has not returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Open {
    /// Its `n`, which a missing base case takes below zero.
    pub disks: i32,
    /// Its source, spare and target.
    pub pegs: [Peg; 3],
    /// The line that it has just run, or waits at.
    pub place: Place,
}

/// A run, stopped at a line. As an iterator it gives the moves that are printed from there on, and
/// takes the run to be endless once it has made [`SILENT_CALLS`] calls without one.
#[derive(Clone, Debug)]
pub(crate) struct Execution {
    recursion: Recursion,
    root: Call,
    /// Outermost first.
    pub stack: Vec<Open>,
}

impl Recursion {
    /// A run for the tower of `root`, at its first line: the outermost call has just begun.
    pub(crate) fn run(&self, root: Call) -> Execution {
        let mut run = Execution { recursion: *self, root, stack: Vec::new() };
        let pegs = self.outer.map(|role| run.pegs_of_root()[role as usize]);
        run.stack.push(Open { disks: root.disks as i32, pegs, place: Place::Header });
        run
    }
}

impl Execution {
    /// Whether the outermost call has returned, so that no line is left.
    pub fn has_returned(&self) -> bool {
        self.stack.is_empty()
    }

    /// Runs the next line. False if there was none.
    pub fn advance(&mut self) -> bool {
        if let Some(callee) = self.callee() {
            self.stack.push(callee);
            return true;
        }
        self.stack.pop_if(|call| matches!(call.place, Place::BaseReturn(_) | Place::End));
        let Some(call) = self.stack.last_mut() else { return false };
        call.place = place_after(&self.recursion, *call);
        true
    }

    /// The call that this line makes, if it makes one.
    pub fn callee(&self) -> Option<Open> {
        let call = *self.stack.last()?;
        let Inner { change, pegs } = match self.statement(call)? {
            Statement::FirstCall => self.recursion.calls[0],
            Statement::SecondCall => self.recursion.calls[1],
            Statement::Move => return None,
        };
        let pegs = pegs.map(|argument| self.peg(call, argument));
        Some(Open { disks: call.disks + change, pegs, place: Place::Header })
    }

    /// The move that this line prints, if it prints one.
    pub fn printed(&self) -> Option<Printed> {
        let call = *self.stack.last()?;
        let Print { disk, pegs } = match call.place {
            Place::BasePrint(index) => self.recursion.bases[index]?.print?,
            _ => (self.statement(call)? == Statement::Move).then_some(self.recursion.print)?,
        };
        let disk = match disk {
            Number::Own(more) => call.disks + more,
            Number::One => 1,
            Number::Tower => self.root.disks as i32,
        };
        let [from, to] = pegs.map(|argument| self.peg(call, argument));
        Some(Printed { disk: Some(disk), from: Some(from), to })
    }

    fn statement(&self, call: Open) -> Option<Statement> {
        let Place::Statement(index) = call.place else { return None };
        self.recursion.body[index]
    }

    fn pegs_of_root(&self) -> [Peg; 3] {
        [self.root.source, self.root.spare, self.root.target]
    }

    fn peg(&self, call: Open, argument: Argument) -> Peg {
        match argument {
            Argument::Parameter(role) => call.pegs[role as usize],
            Argument::Fixed(role) => self.pegs_of_root()[role as usize],
        }
    }
}

/// The line that a call runs after the one that it is at.
fn place_after(Recursion { bases, body, .. }: &Recursion, call: Open) -> Place {
    let statement_from = |first| {
        (first..body.len()).find(|&at| body[at].is_some()).map_or(Place::End, Place::Statement)
    };
    let test_from = |first| {
        let test = (first..bases.len()).find(|&at| bases[at].is_some());
        test.map_or_else(|| statement_from(0), Place::Test)
    };
    match call.place {
        Place::Main | Place::Header => test_from(0),
        Place::Test(at) | Place::BasePrint(at) => {
            match bases[at].filter(|base| base.test.holds(call.disks)) {
                Some(base) if base.print.is_some() && call.place == Place::Test(at) => {
                    Place::BasePrint(at)
                }
                Some(base) if base.returns => Place::BaseReturn(at),
                _ => test_from(at + 1),
            }
        }
        Place::Statement(at) => statement_from(at + 1),
        Place::BaseReturn(_) | Place::End => call.place,
    }
}

impl Iterator for Execution {
    type Item = Printed;

    fn next(&mut self) -> Option<Printed> {
        let mut begun = 0;
        while begun < SILENT_CALLS && self.advance() {
            begun += usize::from(self.stack.last()?.place == Place::Header);
            if let Some(printed) = self.printed() {
                return Some(printed);
            }
        }
        None
    }
}

// The textbook's run has a known shape, so any of its lines is found without running the earlier ones.
// A call for no disks has three lines: header, test and return. Any other has six of its own: header,
// test, first call, move, second call and end.
impl Execution {
    /// The lines that the textbook runs for a tower, those of inner calls included.
    pub fn textbook_lines(disks: usize) -> BigUint {
        (BigUint::from(9u8) << disks) - 6u8
    }

    /// The textbook's run at a line, counted from 1, and the moves that it has made by then.
    pub fn textbook_at(root: Call, line: &BigUint) -> (Self, BigUint) {
        let mut run = Recursion::TEXTBOOK.run(root);
        let (mut left, mut made) = (line - 1u8, BigUint::ZERO);
        while left != BigUint::ZERO {
            let callee = run.callee().map(|callee| callee.disks as usize);
            // An inner call that lies wholly before the line is skipped to its end.
            if let Some(disks) = callee.filter(|&disks| Self::textbook_lines(disks) < left) {
                left -= Self::textbook_lines(disks);
                made += Call { disks, ..root }.moves();
                run.stack.push(Open { place: Place::End, ..run.stack[0] });
            }
            run.advance();
            left -= 1u8;
            made += u8::from(run.printed().is_some());
        }
        (run, made)
    }

    /// The line at which the textbook makes a move, both counted from 1.
    pub fn textbook_line_of(root: Call, number: &BigUint) -> BigUint {
        // The move's number in binary is the way to it: its lowest 1 is the call that makes it, and
        // each digit above tells a first call from a second.
        let disk = number.trailing_zeros().unwrap_or_default() as usize + 1;
        let way = (disk + 1..=root.disks).map(|disks| match number.bit(disks as u64 - 1) {
            true => Self::textbook_lines(disks - 1) + 5u8,
            false => 3u8.into(),
        });
        way.sum::<BigUint>() + Self::textbook_lines(disk - 1) + 4u8
    }
}
