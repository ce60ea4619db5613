//! The luckiest case, which the other constructions would miss: each disk goes straight home.

use crate::puzzle::Board;
use crate::solve::plan::Plan;
use crate::solve::problem::Problem;
use crate::{Peg, Position};

pub(super) fn plan(problem: &Problem) -> Option<Plan> {
    let [mut board, goal] = [problem.start, problem.goal]
        .map(|end| Board::new(&Position::from_smallest_first(end.to_vec())));
    let mut moves = Vec::new();
    let homeward = |board: &Board, from: Peg| {
        let to = problem.goal[board.top(from)? - 1];
        let step = board.judge(problem.rules, None, from, to).ok()?;
        board.stack(to).eq(goal.stack(to).skip_while(|&disk| disk <= step.disk)).then_some(step)
    };
    while let Some(step) = Peg::first(problem.pegs()).find_map(|from| homeward(&board, from)) {
        board.apply(step);
        moves.push(step);
    }
    (board.position().as_slice() == problem.goal).then(|| Plan::of_moves(moves))
}
