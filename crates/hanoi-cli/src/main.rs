//! The `hanoi` command: a thin shell over the library.

mod budget;
mod cli;
mod commands;
mod exit;
mod input;
mod interrupt;
mod json;
mod numbers;
mod options;
mod output;
mod program;
mod reading;
mod screen;
mod waiting;

use std::process::ExitCode;

use exit::Status;

fn main() -> ExitCode {
    interrupt::survive_file_limit();
    let status = match cli::run() {
        Ok(status) => status,
        Err(error) if output::is_closed_pipe(&error) => Status::Success,
        Err(error) => {
            output::report(&error);
            Status::Refused
        }
    };
    ExitCode::from(status as u8)
}
