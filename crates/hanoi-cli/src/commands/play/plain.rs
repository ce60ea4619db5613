//! The game line by line, in sentences.

use std::io::{self, BufRead, IsTerminal, Read};

use anyhow::{Result, bail};
use hanoi::Position;
use hanoi::units;

use super::session::{Command, Oracle, Session};
use crate::{board, output};

const HELP: &str = "Type a move as two pegs, such as A B, or one of: board, undo, redo, restart, hint, finish, coach, save, quit.";
const LINE_BYTES: u64 = 4096;
/// A game goes on when its pipe closes, for its status and its files, but not for ever.
const UNREAD_LINES: u32 = 100_000;

pub fn run(session: &mut Session, mut oracle: Oracle) -> Result<()> {
    let mut think = |session: &mut Session| {
        while let Some(question) = session.question() {
            session.take(oracle.answer(question));
        }
    };
    let mut unread = 0;
    let mut say = |line: &str| {
        let printed = output::print_plain(format!("{line}\n"));
        unread += u32::from(printed.is_err());
        if unread > UNREAD_LINES { printed } else { output::unless_closed(printed) }
    };
    think(session);
    let puzzle = session.game.puzzle().clone();
    let best = session.best().flatten().map(|best| {
        format!(
            " The {} takes {}.",
            if best.proven { "shortest solution" } else { "best known solution" },
            units::counted(&best.distance, "move")
        )
    });
    let size = format!("{} on {} pegs", units::counted(puzzle.disks(), "disk"), puzzle.pegs());
    say(&format!(
        "Tower of Hanoi: {size}, with the rules {}.{}",
        puzzle.rules(),
        best.unwrap_or_default()
    ))?;
    say(&format!("Goal: {}\n{HELP}", stacks(session, puzzle.goal())))?;
    say(&format!("Board: {}", stacks(session, session.game.position())))?;
    while !session.game.is_won() {
        let Some(line) = read_line()? else { break };
        let before = session.game.position().clone();
        session.message.clear();
        match &line.trim().to_lowercase()[..] {
            "" => continue,
            "quit" | "q" | "exit" => break,
            "board" => session.message = format!("Board: {}", stacks(session, &before)),
            "help" | "?" => session.message = HELP.into(),
            "undo" | "u" => session.command(Command::Undo),
            "redo" | "r" => session.command(Command::Redo),
            "restart" => session.command(Command::Restart),
            "hint" | "h" => session.command(Command::Hint),
            "finish" => session.command(Command::Finish),
            "coach" => session.command(Command::Coach),
            "save" => session.command(Command::Save),
            _ if session.play_text(&line) => {}
            _ => session.message = format!("That is not a move. {HELP}"),
        }
        think(session);
        say(&session.message)?;
        if *session.game.position() != before {
            session.coach_line().iter().try_for_each(|line| say(line))?;
            say(&format!("Board: {}", stacks(session, session.game.position())))?;
        }
        session.autosave();
    }
    if !session.game.is_won() {
        return say(&format!(
            "Not solved, after {}.",
            units::counted(session.game.moves().len(), "move")
        ));
    }
    say(&session.summary())?;
    let Ok(next) = puzzle.with_one_more_disk() else { return Ok(()) };
    let flags = match hanoi::Puzzle::tower(next.disks()) {
        Ok(tower) if tower == next => next.disks().to_string(),
        _ => format!(
            "--pegs {} --rules {} --from {} --to {} -n {}",
            next.pegs(),
            next.rules(),
            next.start(),
            next.goal(),
            next.disks()
        ),
    };
    say(&format!("For one more disk: hanoi play --plain {flags}"))
}

fn stacks(session: &Session, position: &Position) -> String {
    board::sentence(position, session.game.puzzle().pegs(), &session.names)
}

fn read_line() -> Result<Option<String>> {
    if io::stdin().is_terminal() {
        output::tell("> ");
    }
    let mut line = Vec::new();
    if io::stdin().lock().take(LINE_BYTES).read_until(b'\n', &mut line)? == LINE_BYTES as usize {
        bail!(
            "a line of over {LINE_BYTES} bytes is no move; type one move a line, or use 'hanoi check'"
        );
    }
    Ok((!line.is_empty()).then(|| String::from_utf8_lossy(&line).into_owned()))
}
