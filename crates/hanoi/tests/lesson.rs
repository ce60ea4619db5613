//! The lesson against the solution that it explains.

use hanoi::Puzzle;
use hanoi::lesson::{Event, Lesson};

#[test]
fn the_trace_makes_the_moves_of_the_solution() {
    for disks in 0..=8 {
        let puzzle = Puzzle::builder().disks(disks).start("B").goal("A").build().unwrap();
        let moves =
            Lesson::new(&puzzle).unwrap().trace(usize::MAX).filter_map(|(_, event)| match event {
                Event::Move(step) => Some(step),
                _ => None,
            });
        assert!(moves.eq(puzzle.solve().unwrap().moves()));
    }
}

#[test]
fn folding_does_not_change_the_cost() {
    let lesson = Lesson::new(&Puzzle::tower(7).unwrap()).unwrap();
    for depth in 0..=8 {
        let mut trace = lesson.trace(depth);
        assert_eq!(trace.by_ref().map(|(level, _)| level).max(), Some(depth.min(7)));
        let cost = trace.cost();
        assert_eq!((&cost.moves, &cost.calls, cost.stack_depth), (&127u8.into(), &127u8.into(), 7));
    }
}

#[test]
fn other_puzzles_have_no_lesson() {
    let three = || Puzzle::builder().disks(3);
    for other in [three().pegs(4), three().rules("cyclic"), three().start("ABB"), three().goal("A")]
    {
        assert!(Lesson::new(&other.build().unwrap()).is_err());
    }
}

#[test]
fn the_stack_at_each_move_is_that_of_the_trace() {
    let lesson = Lesson::new(&Puzzle::tower(6).unwrap()).unwrap();
    let (mut open, mut made) = (Vec::new(), 0u8);
    for (level, event) in lesson.trace(usize::MAX) {
        open.truncate(level);
        match event {
            Event::Call(call) => open.push(call),
            _ => {
                made += 1;
                assert_eq!(
                    lesson.stack(&made.into()).iter().map(|frame| frame.call).collect::<Vec<_>>(),
                    open
                );
            }
        }
    }
    let heights =
        [0u8, 1, 2, 4, 32, 63].map(|made| lesson.call_after(&made.into()).map(|call| call.disks));
    assert_eq!(heights, [Some(5), None, Some(1), Some(2), Some(5), None]);
}
