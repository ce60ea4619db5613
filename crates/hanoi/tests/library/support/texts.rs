//! Lists of moves in many wordings.

use hanoi::check::Checker;
use hanoi::{Move, Puzzle};

pub fn checker(puzzle: &Puzzle) -> Checker {
    Checker::new(&puzzle.into()).unwrap()
}

pub fn tower(disks: usize) -> Checker {
    checker(&Puzzle::tower(disks).unwrap())
}

pub fn worded(wording: &str, moves: &[Move]) -> String {
    let line = |(step, number): (&Move, usize)| {
        let mut line = wording.replace('␛', "\x1b").replace("{n}", &number.to_string());
        line = line
            .replace("{d}", &step.disk.to_string())
            .replace("{D}", &(step.disk as i64 - 1).to_string());
        let names = [
            ("AB", ["A", "B", "C"]),
            ("ab", ["a", "b", "c"]),
            ("12", ["1", "2", "3"]),
            ("09", ["0", "1", "2"]),
            ("xy", ["X", "Y", "Z"]),
            ("lr", ["left", "center", "right"]),
            ("st", ["Source", "Helper", "Target"]),
        ];
        for (keys, names) in names {
            for (key, peg) in keys.chars().zip([step.from, step.to]) {
                line = line.replace(&format!("{{{key}}}"), names[peg.index()]);
            }
        }
        line.replace("{V}", ["A", "B", "C"][(6 - step.from.index() - step.to.index()) % 3]) + "\n"
    };
    moves.iter().zip(1..).map(line).collect()
}

pub fn wordings() -> Vec<&'static str> {
    include_str!("../../data/wordings.txt").lines().filter(|line| !line.starts_with("# ")).collect()
}

pub fn shortest(disks: usize) -> Vec<Move> {
    Puzzle::tower(disks).unwrap().solve().unwrap().moves().collect()
}
