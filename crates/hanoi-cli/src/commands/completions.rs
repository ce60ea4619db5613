use anyhow::Result;
use clap::Command;
use clap_complete::Shell;

use crate::output;

const EXAMPLES: &str = "\
Examples:
  hanoi completions bash > hanoi.bash
  hanoi completions zsh > _hanoi";

/// Print a script that completes hanoi's commands in your shell
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell that will load the script
    shell: Shell,
}

impl Args {
    pub fn run(self, mut hanoi: Command) -> Result<()> {
        // The generator panics on a failed write, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut hanoi, "hanoi", &mut script);
        output::print_plain(script)
    }
}
