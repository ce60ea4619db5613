//! The sizes that programs are run for, and what a run may take at each.

use std::str::FromStr;
use std::time::Duration;

use anyhow::{Result, bail};
use hanoi::check::Checker;
use hanoi::units;
use num_traits::ToPrimitive;

use super::process::Limits;
use crate::{budget, numbers};

/// The longest solution that a program is asked for: that for 20 disks on three pegs.
const MOST_MOVES: u64 = (1 << 20) - 1;
/// Room for a banner, and for a board in colour after each move.
const OUTPUT_BYTES: u64 = 1 << 20;
const OUTPUT_BYTES_A_MOVE: u64 = 8 << 10;
const MOST_OUTPUT_BYTES: u64 = 256 << 20;
const TIME: Duration = Duration::from_secs(5);
/// A slow language prints a line in less.
const TIME_A_MOVE: Duration = Duration::from_micros(25);
const LEAST_TIME: Duration = Duration::from_millis(100);
const LEAST_MEMORY: u64 = 32 << 20;
/// What Linux usually gives.
const STACK_BYTES: u64 = 8 << 20;

/// Numbers of disks, each once and in order.
#[derive(Clone)]
pub struct Sizes(pub Vec<usize>);

impl FromStr for Sizes {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut sizes = Vec::new();
        for item in text.split(',') {
            let range = ["..=", "..", "-"].iter().find_map(|dots| item.split_once(dots));
            let (first, last) =
                range.filter(|(first, _)| !first.is_empty()).unwrap_or((item, item));
            let disks = |text| {
                numbers::disks(text)
                    .map_err(|fault| format!("'{item}': {fault}, or a list such as 1..5,10"))
            };
            match (disks(first)?, disks(last)?) {
                (first, last) if first > last => {
                    return Err(format!("'{item}' runs backwards; write {last}..{first}"));
                }
                (first, last) => sizes.extend(first..=last),
            }
        }
        sizes.sort_unstable();
        sizes.dedup();
        Ok(Self(sizes))
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Limits on each run")]
pub struct LimitFlags {
    /// The most time, such as 2 (seconds), 500ms or 1m [default: 5 seconds, and more for a long
    /// solution]
    #[arg(long, value_name = "TIME", value_parser = budget::timeout, allow_hyphen_values = true)]
    timeout: Option<Duration>,

    /// The most memory, on Linux
    #[arg(long, value_name = "SIZE", default_value = "1GiB", value_parser = budget::memory, allow_hyphen_values = true)]
    memory: u64,

    /// The most output, such as 10M [default: 1MiB, and 8KiB for each move of the solution]
    #[arg(long, value_name = "SIZE", value_parser = budget::memory, allow_hyphen_values = true)]
    max_output: Option<u64>,

    /// The most programs at once [default: every core]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

pub struct Size {
    pub disks: usize,
    pub checker: Checker,
    pub limits: Limits,
}

impl LimitFlags {
    /// Fails if the solution is too long to ask for, or a limit too tight for any program.
    pub fn size(&self, disks: usize, checker: Checker) -> Result<Size> {
        if self.timeout.is_some_and(|time| time < LEAST_TIME) || self.memory < LEAST_MEMORY {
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
                units::counted(moves, "move"),
                units::grouped(MOST_MOVES)
            );
        };
        let output = (OUTPUT_BYTES + moves * OUTPUT_BYTES_A_MOVE).min(MOST_OUTPUT_BYTES);
        let limits = Limits {
            time: self.timeout.unwrap_or(TIME + TIME_A_MOVE * moves as u32),
            output: self.max_output.unwrap_or(output).try_into().unwrap_or(usize::MAX),
            memory: self.memory,
            stack: STACK_BYTES,
        };
        Ok(Size { disks, checker, limits })
    }
}
