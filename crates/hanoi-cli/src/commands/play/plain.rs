//! The game line by line, in sentences.

use std::io::{self, BufRead, IsTerminal, Read};

use anyhow::{Result, bail};
use hanoi::frontend::board;
use hanoi::frontend::session::{Answer, Command, Question, Session};
use hanoi::frontend::words;
use hanoi::{Position, Puzzle};

use super::keeper::Keeper;
use super::sitting::Sitting;
use crate::output;

const HELP: &str = "Type a move as two pegs, such as A B, or one of: board, undo, redo, restart, hint, finish, coach, save, quit.";
const LINE_BYTES: u64 = 4096;
/// How many replies may fail to print before the game ends. It plays on after stdout closes, for the sake of
/// its exit status and its files.
const UNREAD_ANSWERS: u32 = 100_000;

pub fn run(keeper: &Keeper, mut advise: impl FnMut(Question) -> Answer) -> Result<()> {
    let mut think = || loop {
        let Some(question) = keeper.sitting().question() else { break };
        let answer = advise(question);
        keeper.sitting().take(answer);
    };
    let mut unread = 0;
    let mut say = |words: &dyn Fn(&Session) -> String| {
        let lines = words(&keeper.sitting().session);
        let printed = output::print_plain(lines + "\n");
        unread += u32::from(printed.is_err());
        if unread > UNREAD_ANSWERS { printed } else { output::unless_closed(printed) }
    };
    think();
    keeper.sitting().begin();
    think();
    say(&opening)?;
    while !keeper.sitting().session.game().is_won() {
        let Some(line) = read_line()? else { break };
        let before = keeper.sitting().session.game().position().clone();
        match &line.trim().to_lowercase()[..] {
            "" => continue,
            "quit" | "q" | "exit" => break,
            word => obey(&mut keeper.sitting(), word, &line),
        }
        think();
        say(&|session| outcome(session, &before))?;
        keeper.tend();
    }
    say(&closing)
}

/// Does what a `line` says, which is `word` in lower case.
fn obey(sitting: &mut Sitting, word: &str, line: &str) {
    let command = match word {
        "undo" | "u" => Command::Undo,
        "redo" | "r" => Command::Redo,
        "restart" => Command::Restart,
        "hint" | "h" => Command::Hint,
        "finish" => Command::Finish,
        "coach" => return sitting.switch_coach(),
        "save" => return sitting.save(),
        "board" => return sitting.session.say(board_line(&sitting.session)),
        "help" | "?" => return sitting.session.say(HELP),
        _ if sitting.act(|session| session.play_text(line)) => return,
        _ => return sitting.session.say(format!("That is not a move. {HELP}")),
    };
    sitting.act(|session| session.command(command));
}

fn opening(session: &Session) -> String {
    let puzzle = session.game().puzzle();
    let best = session.best().flatten().map(|best| {
        format!(
            " The {} takes {}.",
            if best.proven { "shortest solution" } else { "best known solution" },
            words::counted(&best.distance, "move")
        )
    });
    format!(
        "Tower of Hanoi: {} on {} pegs, with the rules {}.{}\nGoal: {}\n{HELP}\n{}",
        words::counted(puzzle.disks(), "disk"),
        puzzle.pegs(),
        session.names.of_rules(puzzle.rules()),
        best.unwrap_or_default(),
        stacks(session, puzzle.goal()),
        board_line(session),
    )
}

/// What has just happened, and the board if it is no longer as it was `before`.
fn outcome(session: &Session, before: &Position) -> String {
    let mut lines = vec![session.message.text.clone()];
    if session.game().position() != before {
        lines.extend(session.remark().into_iter().chain([board_line(session)]));
    }
    lines.join("\n")
}

fn closing(session: &Session) -> String {
    let game = session.game();
    if !game.is_won() {
        return format!("Not solved, after {}.", words::counted(game.moves().len(), "move"));
    }
    let Ok(next) = game.puzzle().with_one_more_disk() else { return session.summary() };
    let flags = match Puzzle::tower(next.disks()) {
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
    format!("{}\nFor one more disk: hanoi play --plain {flags}", session.summary())
}

fn board_line(session: &Session) -> String {
    format!("Board: {}", stacks(session, session.game().position()))
}

fn stacks(session: &Session, position: &Position) -> String {
    board::sentence(position, session.game().puzzle().pegs(), &session.names)
}

fn read_line() -> Result<Option<String>> {
    if io::stdin().is_terminal() {
        output::tell("> ");
    }
    let mut line = Vec::new();
    if crate::waiting::stdin().take(LINE_BYTES).read_until(b'\n', &mut line)? == LINE_BYTES as usize
    {
        bail!(
            "a line of over {LINE_BYTES} bytes is no move; type one move a line, or use 'hanoi check'"
        );
    }
    Ok((!line.is_empty()).then(|| String::from_utf8_lossy(&line).into_owned()))
}
