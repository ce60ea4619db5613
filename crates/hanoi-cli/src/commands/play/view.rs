//! The game's screen, as a function of its state.

use hanoi::Peg;
use hanoi::frontend::session::Session;
use hanoi::frontend::words;
use ratatui::Frame;
use ratatui::layout::{Constraint, Flex, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};
use ratatui::widgets::{Paragraph, Wrap};

use super::sitting::Sitting;
use crate::screen::board::Board;
use crate::screen::{Look, brief, key_line, text_rows};

const KEYS: [(&str, &str); 8] = [
    ("u", "undo"),
    ("?", "hint"),
    ("r", "redo"),
    ("x", "restart"),
    ("!", "finish"),
    ("t", "coach"),
    ("s", "save"),
    ("q", "quit"),
];
const WON_KEYS: [(&str, &str); 4] =
    [("n", "one more disk"), ("p", "play afresh"), ("u", "undo"), ("q", "quit")];

pub fn board(session: &Session, cursor: Peg, look: Look) -> Board<'_> {
    let position = session.game().position();
    let lifted = session.lifted_from().and_then(|peg| position.top(peg));
    Board {
        position,
        pegs: session.game().puzzle().pegs(),
        names: &session.names,
        look,
        cursor: Some(cursor).filter(|_| !session.game().is_won()),
        flying: lifted.map(|disk| (disk..=disk, cursor.index() as f64)),
        roles: None,
    }
}

/// Draws the screen, and returns the board's area.
pub fn draw(frame: &mut Frame, sitting: &Sitting, cursor: Peg, look: Look) -> Rect {
    let (session, area) = (&sitting.session, frame.area());
    let game = session.game();
    let (puzzle, wanted) = (game.puzzle(), Board::height(game.puzzle().disks()));
    let shows_goal = puzzle.disks() > 0 && puzzle.goal().tower_peg().is_none();
    let draws_goal = shows_goal && area.height >= 2 * wanted + 6;
    let spare = |rows| text_rows(area, rows);
    let aim_rows = if shows_goal && !draws_goal { 3 } else { 1 };
    let [top, aim, middle, words, keys] = Layout::vertical([
        Constraint::Length(1),
        spare(aim_rows),
        Constraint::Fill(1),
        spare(3),
        spare(1),
    ])
    .areas(area);

    let best = match session.best() {
        None => "searching...".into(),
        Some(None) => "shortest unknown".into(),
        Some(Some(best)) => format!(
            "{} {}",
            if best.proven { "shortest" } else { "best known" },
            brief(&best.distance)
        ),
    };
    let seconds = sitting.elapsed().as_secs();
    let score =
        format!("Moves {}   {best}   {}:{:02}", game.moves().len(), seconds / 60, seconds % 60);
    let title = format!("Tower of Hanoi, {}", words::counted(puzzle.disks(), "disk"));
    if title.len() + score.len() + 2 <= area.width.into() {
        frame.render_widget(Line::from(title).bold(), top);
        frame.render_widget(Line::from(score).right_aligned(), top);
    } else {
        frame.render_widget(Line::from(score), top);
    }
    let rules = if puzzle.rules().is_classic() {
        String::new()
    } else {
        format!("Rules: {}. ", session.names.of_rules(puzzle.rules()))
    };
    let goal = match puzzle.goal().tower_peg() {
        Some(peg) => format!("Goal: every disk on {}.", session.names.of(peg)),
        None if draws_goal => "Goal: the lower board.".into(),
        None => format!(
            "Goal: {}",
            hanoi::frontend::board::sentence(puzzle.goal(), puzzle.pegs(), &session.names)
        ),
    };
    frame.render_widget(Paragraph::new(rules + &goal).wrap(Wrap { trim: true }), aim);

    let goal_rows = if draws_goal { wanted } else { 0 };
    let [now, target] = Layout::vertical([Constraint::Max(wanted), Constraint::Length(goal_rows)])
        .flex(Flex::Center)
        .areas(middle);
    let board = board(session, cursor, look);
    frame.render_widget(&board, now);
    if draws_goal {
        frame.render_widget(
            &Board { position: puzzle.goal(), cursor: None, flying: None, ..board },
            target,
        );
        frame.render_widget(Line::from("Goal").bold(), target);
    }

    let pegs = session.keys().examples(peg_key).map(|keys| keys + ", ").unwrap_or_default();
    let how = format!("Lift and drop with {pegs}the arrow keys and space, or the mouse.");
    let said = &session.message.text;
    let mut lines = match game.is_won() {
        true if said.starts_with("Moved") => vec![session.summary().bold().into()],
        true => vec![session.summary().bold().into(), Line::from(&said[..])],
        false if session.message.is_refusal => vec![said.clone().bold().reversed().into()],
        false if said.is_empty() => vec![how.into()],
        false => [said.clone()].into_iter().chain(session.remark()).map(Line::from).collect(),
    };
    let troubles = sitting.troubles().into_iter().filter(|trouble| trouble != said);
    lines.splice(1..1, troubles.map(|trouble| trouble.bold().into()));
    frame.render_widget(
        Paragraph::new(Text::from(lines)).centered().wrap(Wrap { trim: true }),
        words,
    );
    frame.render_widget(key_line(if game.is_won() { &WON_KEYS } else { &KEYS }, area.width), keys);
    now
}

/// Small letters from n on are kept for commands, so their pegs need capitals.
pub fn peg_key(key: char) -> char {
    if key >= 'n' { key.to_ascii_uppercase() } else { key }
}

#[cfg(test)]
mod tests {
    use hanoi::game::Game;
    use hanoi::{Puzzle, PuzzleBuilder};

    use super::*;
    use crate::screen::lines_of;

    fn screen(puzzle: PuzzleBuilder, width: u16, height: u16) -> Vec<String> {
        let mut session =
            Session::new(Game::new(puzzle.build().unwrap()), Default::default(), true);
        session.touch(Peg::A);
        session.say("");
        let (sitting, look) =
            (Sitting::new(session, None, None), Look { has_colour: false, is_ascii: true });
        lines_of(width, height, |frame| {
            draw(frame, &sitting, Peg::B, look);
        })
    }

    #[test]
    fn a_lifted_disk_hangs_over_the_cursor() {
        #[rustfmt::skip]
        let expected = [
            "Moves 0   searching...   0:00",
            "Goal: every disk on C.",
            "                 ==1==",
            "      |            |            |",
            "      |            |            |",
            "  ====2====        |            |",
            "---------------------------------------",
            "      A           [B]           C",
            " Lift and drop with 1 2 3 or a b c, the",
            "   arrow keys and space, or the mouse.",
            "",
            "u undo  ? hint  r redo  q quit",
        ];
        assert_eq!(screen(Puzzle::builder().disks(2), 40, 12), expected);
    }

    #[test]
    fn a_tiny_screen_keeps_the_top_disks() {
        #[rustfmt::skip]
        let expected = [
            "Moves 0   searching.",
            "       =1=",
            " =2=    |     |",
            " =3=    |     |",
            "  +6    |     |",
            "------------------",
            "  A    [B]    C",
            "Lift and drop with 1",
        ];
        assert_eq!(screen(Puzzle::builder().disks(9), 20, 8), expected);
    }

    #[test]
    fn every_size_is_drawn() {
        for puzzle in [
            Puzzle::builder().disks(0),
            Puzzle::builder().disks(1000).pegs(26),
            Puzzle::builder().start("AB").goal("CA"),
        ] {
            for (width, height) in [0, 1, 2, 5, 13, 30]
                .into_iter()
                .flat_map(|width| [0, 1, 3, 7, 40].map(|height| (width, height)))
            {
                let lines = screen(puzzle.clone(), width, height);
                assert!(width < 13 || height == 0 || lines[0].starts_with("Moves 0"), "{lines:?}");
            }
        }
    }
}
