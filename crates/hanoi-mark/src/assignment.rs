//! What every program is asked to do, and the limits on a run at each size (number of disks).

use std::time::Duration;

use anyhow::{Result, bail};
use hanoi::Peg;
use hanoi::check::Checker;
use hanoi::frontend::words;
use hanoi::lesson::Signature;
use hanoi::notation::{Format, Names};
use num_traits::ToPrimitive;

use crate::function::plan::Pegs;
use crate::run::limits::{Limits, STACK_BYTES};

/// The longest solution that a program is asked for: that for 20 disks on three pegs.
const MOST_MOVES: u64 = (1 << 20) - 1;
/// The default limit on output: room for a banner, and for a board in colour after each move.
const OUTPUT_BYTES: u64 = 1 << 20;
const OUTPUT_BYTES_A_MOVE: u64 = 8 << 10;
const MOST_OUTPUT_BYTES: u64 = 256 << 20;
const TIME: Duration = Duration::from_secs(5);
/// Added to the default time limit for each move. Even a slow language prints a line in less.
const TIME_A_MOVE: Duration = Duration::from_micros(25);
const LEAST_TIME: Duration = Duration::from_millis(100);
const LEAST_MEMORY: u64 = 32 << 20;

pub struct Assignment {
    pub sizes: Vec<Size>,
    pub names: Names,
    /// The wording that is demanded, if one is.
    pub format: Option<Format>,
    pub any_length: bool,
    pub demand: Demand,
}

/// How submissions are to be run.
pub enum Demand {
    /// As a whole program or, if that does not follow the size it is given, by calling its function.
    Either,
    Program,
    Function(Signature),
}

impl Assignment {
    /// Whether the start and the goal are both towers, which is all that a function's pegs can describe.
    pub fn is_for_a_tower(&self) -> bool {
        self.pegs().is_some()
    }

    pub(crate) fn pegs(&self) -> Option<Pegs> {
        let puzzle = self.sizes.last()?.checker.check_moves([]).puzzle;
        let ends = puzzle.start().tower_peg().zip(puzzle.goal().tower_peg());
        let (source, target) = ends.or((puzzle.disks() == 0).then_some((Peg::A, Peg::C)))?;
        let spare =
            (0..puzzle.pegs()).filter_map(Peg::new).find(|peg| ![source, target].contains(peg))?;
        let pegs = [source, spare, target];
        Some(Pegs {
            names: pegs.map(|peg| self.names.of(peg).into()),
            places: pegs.map(Peg::index),
        })
    }
}

/// The teacher's limits on a run, with sizes in bytes. Those that are `None` grow with the solution.
#[derive(Clone, Copy)]
pub struct Ration {
    pub time: Option<Duration>,
    pub output: Option<u64>,
    pub memory: u64,
}

impl Default for Ration {
    fn default() -> Self {
        Self { time: None, output: None, memory: 1 << 30 }
    }
}

/// A number of disks that programs are tried with, with its checker and the limits on a run.
pub struct Size {
    pub(crate) disks: usize,
    pub(crate) checker: Checker,
    pub(crate) limits: Limits,
}

impl Size {
    /// Fails if the solution is too long to ask for, or a limit too tight for any program.
    pub fn new(disks: usize, checker: Checker, ration: Ration) -> Result<Self> {
        if ration.time.is_some_and(|time| time < LEAST_TIME) || ration.memory < LEAST_MEMORY {
            bail!(
                "a right program would fail with so little; give a --timeout of at least 100ms, and --memory of at least 32MiB"
            );
        }
        let empty = checker.check_moves([]);
        let moves = empty
            .shortest
            .map_or_else(|| empty.puzzle.solve().map(|best| best.length().clone()), Ok)?;
        let Some(moves) = moves.to_u64().filter(|&moves| moves <= MOST_MOVES) else {
            bail!(
                "{disks} disks take {}, and a program is asked for at most {}; give smaller --sizes, or pipe its output to 'hanoi check'",
                words::counted(moves, "move"),
                words::grouped(MOST_MOVES)
            );
        };
        let output = (OUTPUT_BYTES + moves * OUTPUT_BYTES_A_MOVE).min(MOST_OUTPUT_BYTES);
        let limits = Limits {
            time: ration.time.unwrap_or(TIME + TIME_A_MOVE * moves as u32),
            output: ration.output.unwrap_or(output).try_into().unwrap_or(usize::MAX),
            memory: ration.memory,
            stack: STACK_BYTES,
        };
        Ok(Self { disks, checker, limits })
    }
}
