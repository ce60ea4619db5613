//! No text may panic the checker, or read differently when it comes in other pieces.
#![no_main]

use hanoi::Puzzle;
use hanoi::check::Checker;
use hanoi::notation::{Format, Names};

libfuzzer_sys::fuzz_target!(|input: (u8, &[u8])| {
    let (options, text) = input;
    let checker = Checker::new(&Puzzle::builder().disks(3)).unwrap();
    let format = Format::NAMES[usize::from(options / 8) % Format::NAMES.len()];
    let checker = match options % 8 {
        0 => checker.names(Names::parse("from,é 1,3", 3).unwrap()),
        1 => checker.template("{step}) {disk}:{from}{to}".parse().unwrap()).unwrap(),
        2 => checker.exact(&format.parse().unwrap()).unwrap(),
        3 => Checker::new(&Puzzle::builder().pegs(4).start("ABC").rules("star")).unwrap(),
        4 => checker.all_lists(true),
        _ => checker,
    };
    let [whole, pieces] = [usize::MAX, 7].map(|size| {
        let mut reading = checker.start();
        text.chunks(size).for_each(|piece| reading.feed(piece));
        reading.finish()
    });
    assert_eq!(whole, pieces);
    assert!(!whole.verdict.is_solved() || whole.position == *whole.puzzle.goal());
});
