//! The lesson's cursor, tree, big steps and exercise, against plain recursions written here.

use hanoi::frontend::chapters::{Advice, Exercise, Outline, Trial, cost, why_no_recursion};
use hanoi::frontend::stepping::{CallNode, Called, Cursor, Progress, Step, Stride};
use hanoi::lesson::{Bug, Language, Recursion};
use hanoi::notation::Names;
use hanoi::{BigUint, Peg, Puzzle};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// What a debugger would show: the line's start, the open calls, and the position.
type Stop = (String, Vec<(i32, [Peg; 3])>, String);

#[derive(Default)]
struct Debugger {
    stack: Vec<(i32, [Peg; 3])>,
    /// Each disk's peg, largest first.
    position: Vec<Peg>,
    stops: Vec<Stop>,
}

impl Debugger {
    fn stop(&mut self, line: &str) {
        let position = self.position.iter().map(|peg| peg.letter()).collect();
        self.stops.push((line.into(), self.stack.clone(), position));
    }

    fn hanoi(&mut self, n: i32, [source, spare, target]: [Peg; 3]) {
        self.stack.push((n, [source, spare, target]));
        self.stop("fn hanoi(n: u32, source: char, spare: char, target: char) {");
        self.stop("if n == 0 {");
        if n == 0 {
            self.stop("return;");
        } else {
            self.stop("hanoi(n - 1, source, target, spare);");
            self.hanoi(n - 1, [source, target, spare]);
            let index = self.position.len() - n as usize;
            self.position[index] = target;
            self.stop(r#"println!("Move disk {} from {} to {}", n, source, target);"#);
            self.stop("hanoi(n - 1, spare, source, target);");
            self.hanoi(n - 1, [spare, source, target]);
            self.stop("}");
        }
        self.stack.pop();
    }
}

/// From B to A, so that no peg has the role of its place.
fn traced(disks: usize) -> (Cursor, Vec<Stop>) {
    let mut debugger = Debugger { position: vec![Peg::B; disks], ..Debugger::default() };
    debugger.stop(&format!("hanoi({disks}, 'B', 'C', 'A');"));
    debugger.hanoi(disks as i32, [Peg::B, Peg::C, Peg::A]);
    (by_line(&Puzzle::builder().disks(disks).start("B").goal("A").build().unwrap()), debugger.stops)
}

fn by_line(puzzle: &Puzzle) -> Cursor {
    let mut cursor = Cursor::new(puzzle.solve().unwrap(), Names::default());
    cursor.set_stride(Stride::Line);
    cursor
}

fn values(called: &Called) -> (i32, [Peg; 3]) {
    (
        called.size().unwrap(),
        [1, 2, 3]
            .map(|at| Peg::new((called.arguments[at].value.as_bytes()[0] - b'A').into()).unwrap()),
    )
}

fn seen(cursor: &Cursor) -> Stop {
    let running = cursor.code(Language::Rust).into_iter().filter(|line| line.is_running);
    let stack = cursor.stack().iter().map(|call| values(&call.called)).collect();
    (
        running.map(|line| line.text.trim().to_owned()).collect(),
        stack,
        cursor.position().to_string(),
    )
}

#[test]
fn each_line_is_the_debuggers_forward_and_back() {
    for disks in 1..=6 {
        let (mut cursor, stops) = traced(disks);
        assert_eq!(*cursor.length(), (stops.len() - 1).into());
        for stop in &stops {
            assert_eq!(seen(&cursor), *stop);
            assert!((20..=156).contains(&cursor.sentence().len()), "{}", cursor.sentence());
            cursor.step(Step::Forward);
        }
        assert!(cursor.is_at_end() && cursor.sentence().starts_with("Solved in"));
        for stop in stops.iter().rev() {
            assert_eq!(seen(&cursor), *stop);
            cursor.step(Step::Back);
        }
    }
}

#[test]
fn each_move_is_at_the_line_that_prints_it() {
    let (mut cursor, stops) = traced(6);
    cursor.set_stride(Stride::Move);
    for stop in stops.iter().filter(|stop| stop.0.starts_with("println")) {
        cursor.step(Step::Forward);
        assert_eq!(seen(&cursor), *stop);
    }
    assert!(cursor.sentence().ends_with("to A. Solved in 63 moves, the fewest possible."));
    assert!(cursor.go_to_move(64u8.into()).is_err());
}

#[test]
fn stepping_over_a_call_ends_at_its_return() {
    let (mut cursor, stops) = traced(4);
    for (line, (text, stack, _)) in
        stops.iter().enumerate().filter(|(_, stop)| stop.0.starts_with("hanoi(n - 1"))
    {
        cursor.go_to(line.into());
        cursor.step(Step::Over);
        let inside = stops[line + 1..].iter().take_while(|stop| stop.1.len() > stack.len()).count();
        assert_eq!(*cursor.place(), (line + inside).into(), "{text}");
    }
    cursor.step(Step::Start);
    cursor.set_stride(Stride::Move);
    let positions = [(); 3].map(|()| {
        cursor.step(Step::Over);
        cursor.position().to_string()
    });
    assert_eq!(positions, ["BCCC", "ACCC", "AAAA"]);
}

#[test]
fn a_far_line_is_found_without_the_earlier_ones() {
    let puzzle = Puzzle::tower(200).unwrap();
    let mut cursor = by_line(&puzzle);
    for power in [1, 18, 41, 60] {
        let number = BigUint::from(10u8).pow(power);
        cursor.go_to_move(number.clone()).unwrap();
        // The counter's digits, from the largest disk, choose the first inner call or the second.
        let inner = |&(disks, [source, spare, target]): &(i32, [Peg; 3])| {
            let is_second = number.bit(disks as u64 - 1);
            Some((
                disks - 1,
                if is_second { [spare, source, target] } else { [source, target, spare] },
            ))
        };
        let calls: Vec<_> = std::iter::successors(Some((200, [Peg::A, Peg::B, Peg::C])), inner)
            .take(200 - number.trailing_zeros().unwrap() as usize)
            .collect();
        assert_eq!((cursor.made(), seen(&cursor).1), (&number, calls));
        cursor.step(Step::Back);
        assert_eq!(*cursor.made(), number - 1u8);
    }
}

fn flattened(node: &CallNode) -> Vec<&CallNode> {
    [node].into_iter().chain(node.inner.iter().flat_map(flattened)).collect()
}

#[test]
fn the_tree_always_holds_the_running_call() {
    let (mut cursor, stops) = traced(6);
    for (_, stack, _) in &stops[1..] {
        cursor.step(Step::Forward);
        for levels in 1..=7 {
            let tree = cursor.tree(levels).unwrap().0;
            let nodes = flattened(&tree);
            let open = nodes
                .iter()
                .filter(|node| matches!(node.progress, Progress::Waiting | Progress::Running));
            let open: Vec<_> = open.map(|node| values(&node.called)).collect();
            assert!(!open.is_empty() && stack.ends_with(&open));
            assert!(nodes.iter().filter(|node| node.called.size() > Some(0)).count() < 1 << levels);
        }
        // Of the calls that have made their move, those that are not done are open.
        let tree = cursor.tree(6).unwrap().0;
        let done = flattened(&tree)
            .into_iter()
            .filter(|node| node.progress == Progress::Done && node.called.size() > Some(0));
        let moved = cursor.stack().into_iter().filter(|call| {
            call.called.size() > Some(0)
                && (call.doing.ends_with(['2', '3']) || call.doing == "returns")
        });
        assert_eq!(*cursor.made(), (done.count() + moved.count()).into());
    }
}

#[test]
fn a_block_opens_into_three_steps_and_closes_again() {
    let walk = |first: &str, onward: fn(Outline) -> Option<String>| {
        let places = std::iter::successors(Some(first.to_owned()), |place| {
            onward(Outline::new(4, place).unwrap())
        });
        places
            .map(|place| Outline::new(4, &place).unwrap().position.to_string())
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(walk("0", |outline| outline.next), "AAAA ABBB CBBB CCCC");
    assert_eq!(walk("310", |outline| outline.next), "CBBB CBBC CBAC CBAA CBAA CCAA CCCC CCCC");
    assert_eq!(walk("11", |outline| outline.back), "AACC AAAA AAAA");
    let open = Outline::new(4, "12").unwrap();
    let inner: Vec<_> =
        open.steps[0].steps.iter().map(|step| (&step.text[..], step.is_done)).collect();
    let texts = [
        "Move disks 1 and 2 from A to C",
        "Move disk 3 from A to B",
        "Move disks 1 and 2 from C to B",
    ];
    assert_eq!(inner, [(texts[0], true), (texts[1], true), (texts[2], false)]);
    assert!(["", "4", "20", "1110", "é"].iter().all(|place| Outline::new(4, place).is_none()));
}

fn trial(program: &str) -> Trial {
    let mut trial =
        Trial::new(program.parse::<Exercise>().unwrap().recursion().unwrap(), Language::Python, 3)
            .unwrap();
    trial.cursor.step(Step::End);
    trial
}

fn advice(program: &str) -> Option<Advice> {
    program.parse::<Exercise>().unwrap().advice()
}

#[test]
fn advice_points_at_the_one_blank_that_is_wrong() {
    let right = "a.c1stp.mst.c1pst";
    for (at, key) in right.char_indices() {
        let choices = ["bce", "01", "spt"][usize::from(at > 0) + usize::from("spt".contains(key))];
        for wrong in choices.chars().filter(|&wrong| wrong != key && !".cm".contains(key)) {
            let program = format!("{}{wrong}{}", &right[..at], &right[at + 1..]);
            assert_eq!(advice(&program).unwrap().blank, Some(at), "{program}");
        }
    }
    let Advice { finding, hint, .. } = advice("a.c0stp.mst.c1pst").unwrap();
    assert!(finding.contains("hands on all n disks") && !hint.contains("base case"));
    let swapped = advice("a.c1spt.mst.c1pst").unwrap().hint;
    assert!(swapped.starts_with("In line 1, “to” says `target`."), "{swapped}");
}

#[test]
fn a_wrong_program_goes_wrong_on_the_board_and_is_diagnosed() {
    let cases = [
        ("a.c1spt.mst.c1pst", Bug::FirstCall, "disk 2 cannot go on the smaller disk 1"),
        ("a.c1stp.mst.c1spt", Bug::SecondCall, "there is no disk on A"),
        ("a.mst.c1stp.c1pst", Bug::MoveOrder, "disk 2 is not on top of A"),
        ("a.c1stp.mss.c1pst", Bug::MovePegs, "to the same peg"),
        ("a.c1pst.mst.c1stp", Bug::MoveOrder, "there is no disk on B"),
        ("c.c1stp.mst.c1pst", Bug::BaseCase, "no moves were found"),
        // The moves of these two are also those of slips that the exercise cannot hold.
        ("a.c1spt.mst.c1spt", Bug::FirstCall, "disk 2 cannot go on the smaller disk 1"),
        ("a.c1sss.mss.c1sss", Bug::FirstCall, "to the same peg"),
        ("b.c1stp.mst.c1pst", Bug::BaseCase, "a disk that does not exist"),
        ("e.c1stp.mst.c1pst", Bug::EndlessRecursion, "no base case stops them"),
        ("a.c0stp.mst.c1pst", Bug::EndlessRecursion, "never get down to the base case"),
    ];
    for (program, bug, ending) in cases {
        let Trial { has_passed, cursor, .. } = trial(program);
        assert_eq!((has_passed, advice(program).unwrap().bug), (false, bug), "{program}");
        assert!(cursor.sentence().contains(ending), "{program}: {}", cursor.sentence());
        assert_eq!(cursor.refused().is_some(), cursor.sentence().starts_with("This line prints"));
    }
}

#[test]
fn only_the_two_right_programs_pass() {
    let textbook: Exercise = "a.c1stp.mst.c1pst".parse().unwrap();
    assert_eq!(textbook.recursion(), Ok(Recursion::TEXTBOOK));
    let right = [textbook.as_str(), "d.c1stp.mst.c1pst"];
    assert!(right.iter().all(|program| trial(program).has_passed
        && trial(program).cursor.sentence().contains("Solved in 7 moves")));
    let mut random = ChaCha8Rng::seed_from_u64(12);
    let mut pick = |count: usize| random.next_u32() as usize % count;
    for _ in 0..60 {
        let mut keys = right[pick(2)].as_bytes().to_vec();
        for _ in 0..=pick(6) {
            let at = pick(keys.len());
            keys[at] = match keys[at] {
                _ if at == 0 => b"abcde"[pick(5)],
                b'0' | b'1' => b"01"[pick(2)],
                b's' | b'p' | b't' => b"spt"[pick(3)],
                key => key,
            };
        }
        let mut lines: Vec<_> = str::from_utf8(&keys).unwrap().split('.').collect();
        lines.swap(2, [1, 2, 2, 3][pick(4)]);
        let program = lines.join(".");
        let Trial { has_passed, cursor, .. } = trial(&program);
        assert_eq!(
            [has_passed, advice(&program).is_none(), cursor.sentence().contains("Solved")],
            [right.contains(&&program[..]); 3],
            "{program}"
        );
    }
}

#[test]
fn an_exercise_is_whole_or_refused() {
    assert_eq!(Exercise::default().recursion().unwrap_err(), "Choose the base case first.");
    assert_eq!(
        "a.c1st_.mst.c1pst".parse::<Exercise>().unwrap().recursion().unwrap_err(),
        "1 blank is still to be filled in."
    );
    for text in [
        "",
        "a",
        "z.c1stp.mst.c1pst",
        "a.c1stp.c1stp.c1pst",
        "a.c2stp.mst.c1pst",
        "a.c1stp.mé.c1pst",
        "é.c1stp.mst.c1pst",
        "a.c1stp.mst.c1pst.",
    ] {
        assert!(text.parse::<Exercise>().is_err(), "{text}");
    }
}

#[test]
fn the_cost_is_that_of_the_code_on_show() {
    let deepest = traced(5).1.iter().map(|stop| stop.1.len()).max().unwrap();
    assert_eq!(
        cost::facts(5).map(|fact| fact.1),
        ["31".into(), "31 seconds".into(), format!("{deepest} calls")]
    );
    assert_eq!(cost::facts(64)[1].1, "about 585 billion years");
    assert_eq!(
        ["31", " 31 ", "30", "x"].map(|guess| cost::judge(5, guess).0),
        [true, true, false, false]
    );
}

#[test]
fn a_puzzle_without_the_recursion_says_why() {
    let three = || Puzzle::builder().disks(3);
    let cases = [
        (three().pegs(4), "4 pegs"),
        (three().rules("cyclic"), "rules"),
        (three().start("ABB"), "this start"),
        (three().goal("ABB"), "this goal"),
        (three().goal("A"), "the start is the goal"),
        (three().disks(0), "the start is the goal"),
    ];
    for (puzzle, cause) in cases {
        let puzzle = puzzle.build().unwrap();
        assert!(
            why_no_recursion(&puzzle).unwrap().contains(cause) && !by_line(&puzzle).has_program(),
            "{cause}"
        );
    }
    assert_eq!(why_no_recursion(&three().build().unwrap()), None);
}
