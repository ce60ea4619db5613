//! The line-by-line game, and its files.

use std::fs;

use crate::support::{Run, command, feed};

#[test]
fn only_a_win_exits_with_0() {
    assert_eq!(
        feed(&mut command("play 2"), "A B\nnonsense\n13\nmove disk 1 from b to c\n").status,
        0
    );
    assert_eq!(feed(&mut command("play 2 --plain"), "A B\n").status, 1);
    assert_eq!(feed(&mut command("play 5 --pegs 4 --random"), "hint\nfinish\n").status, 0);
}

#[test]
fn a_game_is_saved_resumed_checked_and_logged() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str, input: &str| -> Run {
        feed(command(arguments).current_dir(&folder), input)
    };
    run(
        "play --from BB --pegs 4 --save game --log log.csv --names =a,b,c,d",
        "b d\nb d\nhint\nundo\n",
    );
    assert!(run("check game", "").stdout.starts_with("Not solved: after 1 legal move"));
    assert_eq!(run("play --save game", "").status, 2);
    assert_eq!(run("play --resume game", "redo\nfinish\n").status, 0);
    assert!(run("check game", "").stdout.starts_with("Solved in 4 moves"));

    let log = fs::read_to_string(folder.path().join("log.csv")).unwrap();
    let rows: Vec<_> = log.lines().map(|row| row.splitn(3, ',').last().unwrap()).collect();
    assert_eq!(
        rows[..4],
        [
            "action,disk,from,to,legal,reason,position,distance",
            "start,,,,,,BB,3",
            "move,1,b,d,true,,BD,3",
            "move,2,b,d,false,larger_on_smaller,BD,3"
        ]
    );
    assert!(rows[4].starts_with("hint,1,d,") && !log.contains(",="));
    assert_eq!(rows[5..], ["undo,,,,,,BD,3", "end,,,,,,BD,3"]);

    let damaged =
        fs::read_to_string(folder.path().join("game")).unwrap().replacen("from B", "from C", 1);
    fs::write(folder.path().join("game"), &damaged).unwrap();
    let refused = run("play --resume game", "undo\n");
    assert!(refused.status == 2 && refused.stderr.contains("line 9 is damaged"));
    assert_eq!(fs::read_to_string(folder.path().join("game")).unwrap(), damaged);
}

#[test]
fn a_save_never_takes_the_place_of_another_game() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str, input: &str| feed(command(arguments).current_dir(&folder), input);
    run("play 1", "save\nA C\n");
    assert!(run("play 2", "A B\nsave\n").stdout.contains("--resume hanoi-game-2.txt"));
    assert_eq!(run("play --save hanoi-game.txt", "").status, 2);
    assert_eq!(run("check hanoi-game.txt", "").status, 0);
}
