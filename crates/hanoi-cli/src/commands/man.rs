use anyhow::Result;
use clap::Command;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use crate::output;

const EXAMPLES: &str = "\
Examples:
  hanoi man > hanoi.1";

/// Print the manual page, for 'man -l hanoi.1'
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {}

impl Args {
    /// One page holds every command, so that one file is all there is to install.
    pub fn run(self, hanoi: Command) -> Result<()> {
        let mut hanoi = hanoi.disable_help_subcommand(true);
        hanoi.build();
        let mut page = Vec::new();
        let man = Man::new(hanoi.clone());
        man.render_title(&mut page)?;
        man.render_name_section(&mut page)?;
        man.render_synopsis_section(&mut page)?;
        let mut body = Roff::new();
        describe("DESCRIPTION", &hanoi, &mut body);
        for command in hanoi.get_subcommands() {
            describe(&format!("HANOI {}", command.get_name().to_uppercase()), command, &mut body);
        }
        body.control("SH", ["EXIT STATUS"]);
        body.text([roman("0 on success; 1 for a text that does not solve the puzzle; 2 for bad usage, or a request that cannot be met.")]);
        body.to_writer(&mut page)?;
        output::print_plain(page)
    }
}

fn describe(title: &str, command: &Command, page: &mut Roff) {
    page.control("SH", [title]).control("nf", []);
    for line in command.clone().term_width(72).render_long_help().to_string().lines() {
        page.text([roman(line)]);
    }
    page.control("fi", []);
}
