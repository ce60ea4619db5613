//! Hints, the coach and the hand, as every front end has them.

use std::ops::ControlFlow;

use hanoi::frontend::session::{Adviser, Command, Event, Session};
use hanoi::game::Game;
use hanoi::notation::Names;
use hanoi::{BigUint, Budget, Guide, Illegal, Peg, Puzzle, PuzzleBuilder};
use proptest::prelude::*;

use crate::support::seeded;

/// A session whose questions are answered at once.
struct Player(Session, Adviser);

/// No search gets anywhere in it, so most ways are not proven.
fn no_time() -> Budget {
    Budget::default().memory(1 << 20).on_progress(|_| ControlFlow::Break(()))
}

impl Player {
    fn of(game: Game) -> Self {
        let mut player = Self(Session::new(game, Names::default(), true), Adviser::new(no_time()));
        player.think();
        player
    }

    fn new(puzzle: PuzzleBuilder) -> Self {
        Self::of(Game::new(puzzle.build().unwrap()))
    }

    fn think(&mut self) {
        while let Some(question) = self.0.question() {
            self.0.take(self.1.answer(question));
        }
    }

    fn command(&mut self, command: Command) {
        self.0.command(command);
        self.think();
    }

    fn play(&mut self, text: &str) {
        assert!(matches!(self.0.play_text(text), Some(Event::Moved(_))), "{text}");
        self.think();
    }

    fn hints_lead_home_within(&mut self, promised: &BigUint) -> bool {
        (0..promised.try_into().unwrap()).for_each(|_: usize| self.command(Command::Hint));
        self.0.game().is_won()
    }
}

#[test]
fn hints_keep_the_promise_of_a_way_that_is_not_proven() {
    let mut player = Player::new(Puzzle::builder().disks(20).pegs(10));
    let best = player.0.best().flatten().unwrap().clone();
    assert_eq!((&best.distance, best.proven), (&61u8.into(), false));
    (0..30).for_each(|_| player.command(Command::Hint));

    let resumed = || Player::of(Game::load(&player.0.game().save()).unwrap());
    assert!(resumed().hints_lead_home_within(&31u8.into()));
    let mut finished = resumed();
    finished.command(Command::Finish);
    assert!(finished.0.game().is_won() && finished.0.game().moves().len() == 61);
    assert!(player.hints_lead_home_within(&31u8.into()));
}

#[test]
fn a_move_off_the_way_costs_no_more_than_taking_it_back() {
    let mut player = Player::new(Puzzle::builder().disks(20).pegs(10));
    player.play("A J");
    assert!(player.hints_lead_home_within(&62u8.into()));
}

#[test]
fn advice_leads_home_on_a_route_too_long_to_remember() {
    let puzzle = Puzzle::builder().disks(300).pegs(12).build().unwrap();
    let (mut guide, mut position) = (Guide::new(&puzzle, no_time()), puzzle.start().clone());
    let promised: usize = guide.advise(&position).unwrap().distance.try_into().unwrap();
    assert!(promised > 2000);
    for left in (1..=promised).rev() {
        let advice = guide.advise(&position).unwrap();
        assert_eq!(advice.distance, left.into());
        position.play(advice.next.unwrap(), puzzle.rules()).unwrap();
    }
    assert_eq!(position, *puzzle.goal());
}

#[test]
fn a_long_route_is_found_again_after_a_save_or_an_undo() {
    let mut player = Player::new(Puzzle::builder().disks(1000).pegs(12));
    let promised: usize = (&player.0.best().flatten().unwrap().distance).try_into().unwrap();
    (0..600).for_each(|_| player.command(Command::Hint));
    let mut resumed = Player::of(player.0.game().clone());
    for _ in 0..2 {
        resumed.command(Command::Finish);
        assert_eq!(resumed.0.game().moves().len(), promised);
        resumed.command(Command::Undo);
    }
}

#[test]
fn the_coach_judges_only_the_move_that_was_just_made() {
    let mut player = Player::new(Puzzle::builder().disks(3));
    player.play("A C");
    assert_eq!(player.0.remark().unwrap(), "Good move: 6 moves to go.");
    player.play("C B");
    assert!(player.0.remark().unwrap().starts_with("That move was wasted"));
    assert_eq!(Player::of(player.0.game().clone()).0.remark(), None);
    for command in [Command::Undo, Command::Redo, Command::Hint, Command::Restart] {
        player.command(command);
        assert_eq!(player.0.remark(), None, "{command:?}");
    }
}

#[test]
fn help_outlasts_a_restart_and_not_a_new_game() {
    let mut player = Player::new(Puzzle::builder().disks(1));
    player.command(Command::Hint);
    for (command, ending) in [(Command::Restart, "had help."), (Command::NewGame, "had no help.")] {
        player.command(command);
        player.play("A C");
        assert!(player.0.summary().ends_with(ending), "{command:?}");
    }
}

#[test]
fn a_late_answer_gives_no_help_that_is_no_longer_wanted() {
    let Player(mut session, mut adviser) = Player::new(Puzzle::builder().disks(3));
    session.play_text("A B");
    session.command(Command::Hint);
    let late = adviser.answer(session.question().unwrap());
    session.command(Command::Undo);
    assert_eq!(session.take(late), None);
    assert!(!session.game().had_help());
}

#[test]
fn a_refusal_uses_the_front_ends_words() {
    let said = |rules: &str, names: Names| {
        let puzzle = Puzzle::builder().disks(2).rules(rules).build().unwrap();
        let mut session = Session::new(Game::new(puzzle), names, true);
        let lift = session.touch(Peg::B);
        assert!(matches!(lift, Some(Event::Refused(lift)) if lift.reason == Illegal::EmptyPeg));
        session.touch(Peg::A);
        session.touch(Peg::C);
        session.message.text
    };
    assert_eq!(
        said("adjacent", Names::default().calling_the_rules(Some("Neighbours only"))),
        "Illegal: the rules (Neighbours only) allow no move from A to C."
    );
    assert_eq!(
        said("AB,BA,BC,CA", Names::parse("x,y,z", 3).unwrap()),
        "Illegal: the rules (x -> y, y -> x, y -> z, z -> x) allow no move from x to z."
    );
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn hints_keep_what_the_coach_said_last(pegs in 4usize..7, seed: u64, actions in prop::collection::vec((0..4, 0usize..60), 0..8)) {
        let mut player = Player::of(Game::new(Puzzle::builder().disks(12).pegs(pegs).build().unwrap().scrambled(seed)));
        for (action, choice) in actions.into_iter().chain([(3, 0)]) {
            let game = player.0.game();
            let moves: Vec<_> = game.position().legal_moves(game.puzzle().rules()).collect();
            match action {
                0 => player.command(Command::Undo),
                1 => player.command(Command::Hint),
                _ => player.play(&moves[choice % moves.len()].to_string()),
            }
        }
        let promised = player.0.way_home().flatten().unwrap().distance.clone();
        prop_assert!(player.hints_lead_home_within(&promised));
    }
}
