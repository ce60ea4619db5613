//! The options for what a run may take.

use std::time::Duration;

use hanoi_mark::Ration;

use crate::numbers;

#[derive(clap::Args)]
#[command(next_help_heading = "Limits on each run")]
pub struct LimitFlags {
    /// The most time, such as 2 (seconds), 500ms or 1m [default: 5 seconds, and more for a long
    /// solution]
    #[arg(long, value_name = "TIME", value_parser = numbers::time, allow_hyphen_values = true)]
    timeout: Option<Duration>,

    /// The most memory, on Linux
    #[arg(long, value_name = "SIZE", default_value = "1GiB", value_parser = numbers::bytes, allow_hyphen_values = true)]
    memory: u64,

    /// The most output, such as 10M [default: 1MiB, and 8KiB for each move of the solution]
    #[arg(long, value_name = "SIZE", value_parser = numbers::bytes, allow_hyphen_values = true)]
    max_output: Option<u64>,

    /// The most programs at once [default: every core]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

impl LimitFlags {
    pub fn ration(&self) -> Ration {
        Ration { time: self.timeout, output: self.max_output, memory: self.memory }
    }
}
