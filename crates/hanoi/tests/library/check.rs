//! Reading and judging move lists.

use hanoi::check::{Checker, PegBase, Remedy, Report, Verdict};
use hanoi::notation::{Format, Listing, Names};
use hanoi::{Illegal, Peg, Puzzle, PuzzleBuilder, Solution};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::texts::{checker, shortest, tower, worded, wordings};
use crate::support::{Space, puzzle, seeded};

fn printed(solution: &Solution, format: &Format, names: &Names) -> String {
    let mut text = Vec::new();
    Listing::builder(solution)
        .format(format.clone())
        .names(names.clone())
        .build()
        .unwrap()
        .write_to(&mut text)
        .unwrap();
    String::from_utf8(text).unwrap()
}

fn illegal_at(report: &Report) -> Option<(u64, u64)> {
    report.illegal.as_ref().map(|illegal| (illegal.number, illegal.line))
}

#[test]
fn every_wording_is_read() {
    let mut failures = Vec::new();
    for wording in wordings() {
        for disks in [2, 4, 9] {
            let mut moves: Vec<_> = shortest(disks);
            let right = tower(disks).check(&worded(wording, &moves));
            let at = moves.len() / 4 * 2 + 1;
            moves[at] = moves[at - 1];
            let wrong = tower(disks).check(&worded(wording, &moves));
            if right.verdict != Verdict::Optimal
                || illegal_at(&wrong) != Some((at as u64 + 1, at as u64 + 1))
            {
                failures
                    .push(format!("{wording} ({disks}): {} / {}", right.message, wrong.message));
                break;
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn whole_texts_get_their_verdicts() {
    let mut failures = Vec::new();
    for case in include_str!("../data/texts.txt").split("\n== ").skip(1) {
        let (title, text) = case.split_once('\n').unwrap();
        let fields: Vec<_> = title.split(" | ").collect();
        let checker = tower(fields[1].parse().unwrap());
        let report = checker.check(text);
        let words = [&report.reading[..], &report.slips, std::slice::from_ref(&report.message)]
            .concat()
            .join(" ");
        let is_worded = fields.get(4).map_or(report.slips.is_empty(), |part| words.contains(part));
        if [report.verdict.as_str(), &report.moves.to_string()] != fields[2..4] || !is_worded {
            failures.push(format!("{title}: {:?} {} {words}", report.verdict, report.moves));
        }
        for line_end in ["\r\n", "\r"] {
            let mut reading = checker.start();
            text.replace('\n', line_end).as_bytes().chunks(3).for_each(|piece| reading.feed(piece));
            assert_eq!(reading.finish(), report, "{title}");
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn each_broken_rule_has_its_reason() {
    let cases = [
        ("A D", Illegal::NoSuchPeg, "it names a peg that is not among the 3, A to C"),
        (
            "4 A B",
            Illegal::NoSuchDisk,
            "it names a disk that does not exist; the puzzle has 3 disks",
        ),
        ("A A", Illegal::SamePeg, "it goes from A to the same peg"),
        ("B C", Illegal::EmptyPeg, "there is no disk on B"),
        ("disk 2 A->B", Illegal::NotOnTop, "disk 2 is not on top of A; disk 1 is"),
        ("disk 1 A->B\ndisk 1 A->B", Illegal::NotOnTop, "disk 1 is on B, not on A"),
        ("A B\nA B", Illegal::LargerOnSmaller, "disk 2 cannot go on the smaller disk 1"),
        ("A C", Illegal::ForbiddenMove, "the rules (cyclic) allow no move from A to C"),
    ];
    for (text, reason, explanation) in cases {
        let illegal = checker(&puzzle(3, "cyclic", "AAA", "C")).check(text).illegal.unwrap();
        assert_eq!((illegal.reason, &*illegal.explanation), (reason, explanation));
        assert_eq!(Some(&*illegal.quote), text.lines().last());
    }
}

#[test]
fn the_numbering_is_never_chosen_for_its_score() {
    let from_b =
        checker(&puzzle(3, "classic", "BB", "C").starting_at("CB".parse().unwrap()).unwrap());
    let report = from_b.check("1 2");
    assert_eq!((report.verdict, report.remedies), (Verdict::Unreadable, vec![Remedy::FromZero]));
    assert_eq!(from_b.clone().peg_base(PegBase::One).check("1 2").verdict, Verdict::Illegal);
    assert_eq!(from_b.peg_base(PegBase::Zero).check("1 2").verdict, Verdict::Optimal);
    assert_eq!(
        tower(1).peg_base(PegBase::One).check("0 2").illegal.unwrap().reason,
        Illegal::NoSuchPeg
    );
}

#[test]
fn roles_follow_the_puzzle_or_are_refused() {
    assert_eq!(
        checker(&puzzle(3, "classic", "CC", "A"))
            .check("start -> spare, start -> target, spare -> target")
            .verdict,
        Verdict::Optimal
    );
    let report = checker(&puzzle(4, "classic", "AA", "D"))
        .check("source -> spare\nsource -> target\nspare -> target");
    assert_eq!(report.verdict, Verdict::Unreadable);
    assert!(report.message.contains("peg B or peg C"));
    assert_eq!(report.remedies, [Remedy::Names]);
}

#[test]
fn the_disks_are_inferred_without_a_number() {
    let checker = Checker::new(&PuzzleBuilder::default()).unwrap();
    for format in ["text", "pairs", "pddl"] {
        let report = checker.check(&printed(
            &Puzzle::tower(5).unwrap().solve().unwrap(),
            &format.parse().unwrap(),
            &Names::default(),
        ));
        assert_eq!(
            (report.verdict, report.position.to_string()),
            (Verdict::Optimal, "CCCCC".into())
        );
        assert!(report.reading.iter().any(|note| note.contains("5 disks were inferred")));
    }
    let report = checker.check("no moves");
    assert_eq!((report.verdict, report.shortest), (Verdict::Unreadable, None));
}

#[test]
fn a_template_reads_what_the_grammar_does_not() {
    let foreign =
        tower(2).template("Scheibe {disk} von {from} nach {to}".parse().unwrap()).unwrap();
    let text =
        "Anzahl? Scheibe 1 von A nach B\nscheibe 2  von A nach C\nScheibe 1 von B nach C\nFertig\n";
    assert_eq!(foreign.check(text).verdict, Verdict::Optimal);
    let (three_pegs, template) =
        ("A ubi C ubo B\nA ubi B ubo C\nB ubi A ubo C", "{from} ubi {via} ubo {to}");
    assert_eq!(tower(2).check(three_pegs).remedies, [Remedy::Template]);
    assert_eq!(
        tower(2).template(template.parse().unwrap()).unwrap().check(three_pegs).verdict,
        Verdict::Optimal
    );
    assert_eq!(
        foreign.check(&text.replace("Fertig", "Scheibe 1 von C")).verdict,
        Verdict::Unreadable
    );
    assert_eq!(
        tower(2).template("{to}{from}".parse().unwrap()).unwrap().check("21 31 32").verdict,
        Verdict::Optimal
    );
    assert!(tower(2).template("{from}".parse().unwrap()).is_err());
}

#[test]
fn an_exact_format_forgives_only_line_ends() {
    let solution = Puzzle::tower(2).unwrap().solve().unwrap();
    for name in Format::NAMES {
        let format = name.parse().unwrap();
        let (exact, text) =
            (tower(2).exact(&format).unwrap(), printed(&solution, &format, &Names::default()));
        assert_eq!(
            exact.check(text.replace('\n', "\r\n").trim_end()).verdict,
            Verdict::Optimal,
            "{name}"
        );
        for other in [
            format!(" {text}"),
            format!("{text}Done\n"),
            format!("{text}\n"),
            text.replacen('1', "01", 1),
            String::new(),
        ] {
            assert_eq!(exact.check(&other).verdict, Verdict::Unreadable, "{name}: {other}");
        }
    }
    assert!(
        tower(2)
            .exact(&Format::Pairs)
            .unwrap()
            .check("4\n1 2\n1 3\n2 3\n")
            .message
            .starts_with("Line 1")
    );
    assert!(
        tower(1)
            .exact(&Format::Using)
            .unwrap()
            .check("Move 1 disk from A to C using A.")
            .message
            .starts_with("Line 1")
    );
}

#[test]
fn all_lists_can_be_reported() {
    let report =
        tower(1).all_lists(true).check("<think>\nA B\n</think>\n```\nA C\n```\nOr:\n- B -> C");
    let lists: Vec<_> =
        report.lists.unwrap().iter().map(|list| (list.first_line, list.verdict)).collect();
    assert_eq!(
        lists,
        [
            (Some(2), Verdict::Unfinished),
            (Some(5), Verdict::Optimal),
            (Some(8), Verdict::Unreadable)
        ]
    );
}

#[test]
fn a_list_may_be_one_long_line() {
    let moves: Vec<_> = shortest(12);
    let wordings = [
        "{A}->{B}, ",
        "{A} {B} ",
        "{1} {2}; ",
        "({d}, {0}, {9}), ",
        "{n}. Move disk {d} from {A} to {B} ",
        r#"{"from":"{A}","to":"{B}"},"#,
    ];
    for wording in wordings {
        let report = tower(12).check(&worded(wording, &moves).replace('\n', ""));
        assert_eq!(report.verdict, Verdict::Optimal, "{wording}: {}", report.message);
    }
    let after_prose = format!("{} <answer>A C</answer>", "Some words. ".repeat(5000));
    assert_eq!(tower(1).check(&after_prose).verdict, Verdict::Optimal);
}

#[test]
fn an_endless_line_is_given_up() {
    let checker = tower(1);
    let mut reading = checker.start();
    reading.feed(b"A C\n");
    let fed =
        (0..1000).take_while(|_| (reading.feed(&[b' '; 1 << 16]), !reading.is_decided()).1).count();
    assert!(fed < 300);
    assert!(reading.finish().message.starts_with("Line 2 runs for over 16 MiB"));
}

#[test]
fn a_wasted_move_is_found_deep_in_a_long_list() {
    let mut moves: Vec<_> = shortest(21);
    let at = 1_500_000;
    moves.splice(at..at, [moves[at - 1].reversed(), moves[at - 1]]);
    let text: String =
        moves.iter().flat_map(|step| [step.from.letter(), ' ', step.to.letter(), '\n']).collect();
    let report = tower(21).check(&text);
    let wasted = report.first_wasted.unwrap();
    assert_eq!(
        (report.verdict, wasted.number, wasted.better),
        (Verdict::Solved, at as u64 + 1, Some(moves[at + 2]))
    );
}

#[test]
fn a_skipped_search_is_admitted() {
    let report = checker(&Puzzle::builder().disks(40).pegs(5).build().unwrap()).check("A B\nB A");
    assert_eq!((report.shortest, report.first_wasted, report.remaining), (None, None, None));
    assert!(report.reading.iter().any(|note| note.contains("a wasted move was skipped")));
}

fn solutions() -> impl Strategy<Value = Solution> {
    let ends = (
        3usize..=5,
        select(&["classic", "cyclic", "star", "adjacent"][..]),
        prop::collection::vec(any::<[Index; 2]>(), 1..7),
    );
    ends.prop_map(|(pegs, rules, disks)| {
        let [start, goal] = [0, 1].map(|end| {
            disks
                .iter()
                .map(|picks| Peg::new(picks[end].index(pegs)).unwrap().letter())
                .collect::<String>()
        });
        Puzzle::builder()
            .disks(disks.len())
            .pegs(pegs)
            .rules(rules)
            .start(start)
            .goal(goal)
            .build()
            .unwrap()
            .solve()
            .unwrap()
    })
}

const PIECES: &[&str] = &[
    "move",
    "disk",
    "d",
    "from",
    "to",
    "peg",
    "A",
    "C",
    "0",
    "1",
    "2",
    "31",
    " ",
    " ",
    "\n",
    "\r",
    "->",
    "<-",
    "-",
    "[",
    "]",
    "(",
    ")",
    "{",
    "}",
    ",",
    ":",
    ";",
    ".",
    "...",
    "|",
    "#",
    "=",
    "moves",
    "step",
    "source",
    "using",
    "```",
    "<answer>",
    "</answer>",
    "<think>",
    "</think>",
    "é",
    "'",
    "\"",
    "\\",
    "\x1b[",
];

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn whatever_solve_prints_is_optimal(
        solution in solutions(),
        format in select(Format::NAMES),
        names in select(&["", "left,middle,right,far,farther", "Z,S,D,A,B", "from,via,to,disk,peg", "Old-Oak,p_2,Elm,Ash3,Yew"][..]),
    ) {
        let (pegs, format) = (solution.puzzle().pegs(), format.parse().unwrap());
        prop_assume!(pegs == 3 || format != Format::Using);
        let names = Names::parse(&names.split(',').take(pegs).collect::<Vec<_>>().join(","), pegs).unwrap_or_default();
        let (text, checker) = (printed(&solution, &format, &names), checker(solution.puzzle()).names(names));
        let tolerant = if format == Format::Triples { checker.clone().peg_base(PegBase::Zero) } else { checker.clone() };
        for checker in [tolerant, checker.exact(&format).unwrap()] {
            let report = checker.check(&text);
            prop_assert_eq!(report.verdict, Verdict::Optimal, "{}{}", text, report.message);
            prop_assert!(report.played().unwrap().moves().eq(solution.moves()));
        }
    }

    #[test]
    fn one_corrupted_move_is_found_at_its_place(solution in solutions(), place: Index) {
        let mut moves: Vec<_> = solution.moves().collect();
        prop_assume!(!moves.is_empty());
        let place = place.index(moves.len());
        moves[place].disk += 1;
        let text: String = moves.iter().map(|step| format!("{step}\n")).collect();
        let report = checker(solution.puzzle()).check(&text);
        prop_assert_eq!(illegal_at(&report), Some((place as u64 + 1, place as u64 + 1)));
        prop_assert_eq!(report.position, solution.position_after(place).unwrap());
    }

    #[test]
    fn waste_and_distance_agree_with_plain_search(pegs in 3usize..=4, goal: Index, picks in prop::collection::vec(any::<(Index, u8)>(), 1..12)) {
        let space = Space { rules: hanoi::Rules::parse("classic", pegs).unwrap(), disks: 4 };
        let goal = goal.index(space.size());
        let (to_goal, mut here, mut text, mut wasted) = (space.distances_from(goal), 0, String::new(), None);
        for (number, (pick, care)) in (1..).zip(picks) {
            let near = space.distances_from(here);
            let mut options: Vec<_> = (0..space.size()).filter(|&next| near[next] == 1).collect();
            options.sort_by_key(|&next| to_goal[next]);
            let next = options[if care > 40 { 0 } else { pick.index(options.len()) }];
            let [before, after] = [here, next].map(|state| space.position(state));
            let disk = (1..).find(|&disk| before.peg_of(disk) != after.peg_of(disk)).unwrap();
            text += &format!("{} {}\n", before.peg_of(disk).unwrap(), after.peg_of(disk).unwrap());
            wasted = wasted.or((to_goal[next] >= to_goal[here]).then_some(number));
            here = next;
        }
        let report = checker(&space.puzzle(0, goal)).check(&text);
        prop_assert_eq!((report.first_wasted.map(|wasted| wasted.number), report.remaining), (wasted, Some(to_goal[here].into())));
    }

    #[test]
    fn any_bytes_get_a_consistent_report(bytes: Vec<u8>, pieces in prop::collection::vec(select(PIECES), 0..60)) {
        for text in [bytes, pieces.concat().into_bytes(), pieces.join(" ").into_bytes()] {
            let checker = tower(2);
            let mut reading = checker.start();
            reading.feed(&text);
            let report = reading.finish();
            prop_assert!(report.verdict == Verdict::Unreadable || report.illegal.is_some() == (report.verdict == Verdict::Illegal));
            prop_assert!(!report.verdict.is_solved() || (report.moves >= 3 && report.position.to_string() == "CC"));
            prop_assert!(!report.message.contains(char::is_control));
        }
    }
}

#[test]
fn a_pddl_step_under_restricted_rules_names_its_true_pegs() {
    let checker = checker(&puzzle(3, "cyclic", "AA", "AB"));
    let exact = checker.clone().exact(&Format::Pddl).unwrap();
    for (checker, without_pegs) in [(checker, Verdict::Optimal), (exact, Verdict::Unreadable)] {
        let verdicts = [" peg1 peg2", "", " peg2 peg3"]
            .map(|route| checker.check(&format!("(move d1 d2 peg2{route})\n")).verdict);
        assert_eq!(verdicts, [Verdict::Optimal, without_pegs, Verdict::Illegal]);
    }
}
