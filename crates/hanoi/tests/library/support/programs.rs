//! Students' programs, as plain recursions that share no code with the library's.

use std::collections::HashSet;

use hanoi::lesson::Bug;

/// A disk's number, and the indexes of two pegs.
pub type Line = (i32, usize, usize);

/// A program's choices. Pegs 0, 1 and 2 are the parameters source, spare and target, and 3, 4 and 5
/// are the letters A, B and C.
#[derive(Clone, Copy, Debug)]
pub struct Program {
    pub base: i32,
    pub base_move: Option<[usize; 2]>,
    /// `1` and `2` are the calls, and `m` is the move.
    pub body: &'static str,
    pub calls: [[usize; 3]; 2],
    pub own_move: [usize; 2],
    /// From the call's disks and the tower's.
    pub disk: fn(i32, i32) -> i32,
    pub outer: [usize; 3],
}

pub const DOWN_TO_NONE: Program = Program {
    base: 0,
    base_move: None,
    body: "1m2",
    calls: [[0, 2, 1], [1, 0, 2]],
    own_move: [0, 2],
    disk: |own, _| own,
    outer: [0, 1, 2],
};
pub const DOWN_TO_ONE: Program = Program { base: 1, base_move: Some([0, 2]), ..DOWN_TO_NONE };

impl Program {
    pub fn lines(&self, disks: usize) -> Vec<Line> {
        let mut lines = Vec::new();
        self.call(disks as i32, disks as i32, self.outer, &mut lines);
        lines
    }

    fn call(&self, n: i32, tower: i32, pegs: [usize; 3], lines: &mut Vec<Line>) {
        let peg = |index: usize| if index < 3 { pegs[index] } else { index - 3 };
        if n <= self.base {
            return lines.extend(self.base_move.map(|[from, to]| (n, peg(from), peg(to))));
        }
        for statement in self.body.chars() {
            match statement {
                '1' => self.call(n - 1, tower, self.calls[0].map(peg), lines),
                '2' => self.call(n - 1, tower, self.calls[1].map(peg), lines),
                _ => lines.push((
                    (self.disk)(n, tower),
                    peg(self.own_move[0]),
                    peg(self.own_move[1]),
                )),
            }
        }
    }
}

/// Every program that ends and has one slip. Only if it `repeats` may it name one peg twice.
pub fn with_one_slip(repeats: bool) -> Vec<(Bug, Program)> {
    let triples = (0..27).map(|code| [code / 9, code / 3 % 3, code % 3]);
    let triples = triples.filter(|[a, b, c]| repeats || (a != b && b != c && a != c));
    let pairs = (0..9).map(|code| [code / 3, code % 3]).filter(|[a, b]| repeats || a != b);
    let mut all = Vec::new();
    for right in [DOWN_TO_NONE, DOWN_TO_ONE] {
        let [first, second] = right.calls;
        for pegs in triples.clone() {
            all.push((Bug::FirstCall, Program { calls: [pegs, second], ..right }));
            all.push((Bug::SecondCall, Program { calls: [first, pegs], ..right }));
            all.push((Bug::OuterCall, Program { outer: pegs, ..right }));
        }
        for pegs in pairs.clone() {
            let base_move = right.base_move.map(|_| pegs);
            all.push((Bug::MovePegs, Program { own_move: pegs, ..right }));
            all.push((Bug::MovePegs, Program { base_move, ..right }));
            all.push((Bug::MovePegs, Program { own_move: pegs, base_move, ..right }));
        }
        all.extend(
            ["m12", "12m", "2m1", "m21", "21m"]
                .map(|body| (Bug::MoveOrder, Program { body, ..right })),
        );
        all.extend(["1m", "m2"].map(|body| (Bug::MissingCall, Program { body, ..right })));
        all.push((Bug::BaseCase, Program { base: 1 - right.base, ..right }));
        let fixed = right.calls.map(|call| call.map(|peg| peg + 3));
        let calls = [fixed, [fixed[0], second], [first, fixed[1]]];
        all.extend(calls.map(|calls| (Bug::FixedPegs, Program { calls, ..right })));
        all.push((Bug::FixedPegs, Program { own_move: [3, 5], ..right }));
        all.push((
            Bug::FixedPegs,
            Program { own_move: [3, 5], base_move: right.base_move.map(|_| [3, 5]), ..right },
        ));
    }
    // Two of one kind that print the same count once.
    let mut seen = HashSet::new();
    all.retain(|(bug, program)| {
        program.lines(4) != DOWN_TO_NONE.lines(4) && seen.insert((*bug, program.lines(4)))
    });
    all
}
