//! The commands, and which code runs each.

use anyhow::{Result, bail};
use clap::{CommandFactory, Parser, Subcommand};

use crate::commands::{
    check, completions, count, draw, explain, generate, grade, man, mark, play, show, solve, watch,
};
use crate::exit::Status;
use crate::output;

const FIRST_STEPS: &str = "\
Try first:
  hanoi solve 3              the seven moves for three disks
  hanoi play 4               move the disks yourself
  hanoi watch 4              see the recursion at work
  hanoi explain 3            the same as text
  hanoi count 64 --rate 1    how long the priests of the legend need
  hanoi show --from ABCA     a hint from any position
  hanoi check FILE -n 3      whether a list of moves solves it
  hanoi explain hanoi.py     the calls of your own program, and its bug
  hanoi mark class.zip       the marks of a whole class";

/// Solve, play, explain and check the Tower of Hanoi, at any size
#[derive(Parser)]
#[command(name = "hanoi", version, after_help = FIRST_STEPS, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Args),
    Count(count::Args),
    Show(show::Args),
    Explain(explain::Args),
    Play(play::Args),
    Watch(watch::Args),
    Draw(draw::Args),
    Check(check::Args),
    Mark(mark::Args),
    Grade(grade::Args),
    Generate(generate::Args),
    Completions(completions::Args),
    Man(man::Args),
}

pub fn run() -> Result<Status> {
    let command = match Cli::try_parse() {
        Ok(cli) => cli.command,
        Err(usage) if usage.use_stderr() => {
            suggest_solve()?;
            // The message quotes the arguments, which may hold anything.
            let message = usage.render().to_string();
            bail!("{}", message.trim_start_matches("error: ").trim_end());
        }
        Err(help) => return output::print(help.render().ansi()).map(|()| Status::Success),
    };
    match command {
        None => output::print(format_args!(
            "hanoi: the Tower of Hanoi, at any size.\n\n{FIRST_STEPS}\n\n\
             'hanoi --help' lists every command.\n"
        )),
        Some(Command::Solve(args)) => args.run(),
        Some(Command::Count(args)) => args.run(),
        Some(Command::Show(args)) => args.run(),
        Some(Command::Explain(args)) => return args.run(),
        Some(Command::Play(args)) => return args.run(),
        Some(Command::Watch(args)) => args.run(),
        Some(Command::Draw(args)) => args.run(),
        Some(Command::Check(args)) => return args.run(),
        Some(Command::Mark(args)) => return args.run(),
        Some(Command::Grade(args)) => return args.run(),
        Some(Command::Generate(args)) => args.run(),
        Some(Command::Completions(args)) => args.run(Cli::command()),
        Some(Command::Man(args)) => args.run(Cli::command()),
    }?;
    Ok(Status::Success)
}

/// Fails with advice if only the word `solve` is missing, as in `hanoi 3`.
fn suggest_solve() -> Result<()> {
    let typed: Vec<_> =
        std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    let words = || ["hanoi", "solve"].into_iter().chain(typed.iter().map(String::as_str));
    if let (Ok(_), Ok(command)) = (Cli::try_parse_from(words()), shlex::try_join(words())) {
        bail!(
            "a command is missing; to print the moves, run: {command}\n\n'hanoi --help' lists every command."
        );
    }
    Ok(())
}
