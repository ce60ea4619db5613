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
fn the_call_to_step_over_is_the_largest_that_the_trace_begins_there() {
    let lesson = Lesson::new(&Puzzle::tower(6).unwrap()).unwrap();
    let (mut begun, mut made) = (None, 0u8);
    for (_, event) in lesson.trace(usize::MAX).skip(1) {
        match event {
            Event::Call(call) => begun = begun.or(Some(call)),
            _ => {
                assert_eq!(lesson.call_after(&made.into()), begun.take(), "{made}");
                made += 1;
            }
        }
    }
    assert_eq!([63u8, 64].map(|made| lesson.call_after(&made.into())), [None; 2]);
}
