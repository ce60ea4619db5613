//! History and saves.

use hanoi::check::Checker;
use hanoi::game::{Game, LoadError};
use hanoi::{Peg, Puzzle};
use proptest::prelude::*;

use crate::support::seeded;

/// A released format: this file never changes.
const SAVE_1: &str = include_str!("../data/save-1.txt");

#[test]
fn a_version_1_save_opens_whole() {
    let mut game = Game::load(&SAVE_1.replace('\n', "\r\n")).unwrap();
    assert_eq!(Game::load(&SAVE_1.replace('\n', "\r")).as_ref(), Ok(&game));
    assert_eq!(
        (game.position().to_string(), game.seconds(), game.had_help()),
        ("AB".into(), 42, true)
    );
    assert!(game.redo() && game.is_won() && !game.can_redo());
    let earlier: Vec<_> =
        std::iter::from_fn(|| game.undo().then(|| game.position().to_string())).collect();
    assert_eq!(earlier, ["AB", "AA", "AC", "AA"]);
}

#[test]
fn damage_is_named() {
    assert_eq!(Game::load("A B"), Err(LoadError::NotASave));
    assert_eq!(
        Game::load(&SAVE_1.replace("save 1", "save 9")),
        Err(LoadError::UnknownVersion("'9'".into()))
    );
    assert!((0..SAVE_1.trim_end().len()).all(|length| Game::load(&SAVE_1[..length]).is_err()));
    for (old, new, at) in [
        ("A to B", "B to A", 11),
        ("# undone: Move disk 2", "Move disk 2", 13),
        ("42", "-1", 7),
        ("# end", "# end\nA B", 15),
    ] {
        assert!(
            matches!(Game::load(&SAVE_1.replace(old, new)), Err(LoadError::Damaged { line, .. }) if line == at || line == at - 1),
            "{new}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn history_and_saves_agree_with_a_list_of_states(disks in 0usize..4, seed: u64, actions in prop::collection::vec((0..12, 0usize..3, 0usize..3), 0..40)) {
        let mut game = Game::new(Puzzle::tower(disks).unwrap().scrambled(seed));
        let state = |game: &Game| (game.position().clone(), game.moves().to_vec());
        let (mut states, mut now) = (vec![state(&game)], 0);
        for (action, from, to) in actions {
            let rest = game.puzzle().starting_at(game.position().clone()).unwrap().solve().unwrap();
            let is_turn = match action {
                0..3 => (now -= usize::from(game.undo()), false).1,
                3..5 => (now += usize::from(game.redo()), false).1,
                5 => game.restart(),
                6 => rest.moves().next().is_some_and(|step| game.hint(step).is_ok()),
                7 => !game.is_won() && game.finish(&rest).is_ok(),
                _ => game.play(Peg::new(from).unwrap(), Peg::new(to).unwrap(), &Default::default()).is_ok(),
            };
            if is_turn {
                now += 1;
                states.splice(now.., [state(&game)]);
            }
            prop_assert_eq!((&states[now], game.can_undo(), game.can_redo()), (&state(&game), now > 0, now + 1 < states.len()));
            prop_assert_eq!(&Game::load(&game.save()).unwrap(), &game);
            let report = Checker::new(&game.puzzle().into()).unwrap().check(&game.save());
            prop_assert_eq!((&report.position, report.moves as usize, report.verdict.is_solved()), (game.position(), game.moves().len(), game.is_won()));
        }
    }
}
