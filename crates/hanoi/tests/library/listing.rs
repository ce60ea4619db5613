//! The block printer against a plain one that formats each move by itself.

use hanoi::notation::{Format, Listing, ListingBuilder, Method, Names, NotationError};
use hanoi::{BigUint, Move, Peg, Puzzle, Solution};
use proptest::prelude::*;

use crate::support::{puzzle, seeded};

fn text(listing: ListingBuilder) -> String {
    let mut bytes = Vec::new();
    listing.build().unwrap().write_to(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn tower(disks: usize, pegs: usize) -> Solution {
    Puzzle::builder().disks(disks).pegs(pegs).build().unwrap().solve().unwrap()
}

fn template(line: &str) -> Format {
    Format::Template(line.parse().unwrap())
}

fn plainly(solution: &Solution, format: &str, skip: usize, limit: usize) -> String {
    let start = solution.position_after(skip).unwrap();
    let object = |peg| {
        let disks = start.stack(Peg::new(peg).unwrap()).into_iter().map(|disk| format!("d{disk}"));
        [format!("peg{}", peg + 1)].into_iter().chain(disks).collect()
    };
    let mut stacks: Vec<Vec<String>> = (0..solution.puzzle().pegs()).map(object).collect();
    let line = |(Move { disk, from, to }, step): (Move, usize)| {
        let (source, target) = (from.index(), to.index());
        let moved = stacks[source].pop().unwrap();
        let is_classic = solution.puzzle().rules().is_classic();
        let route =
            if is_classic { "".into() } else { format!(" peg{} peg{}", source + 1, target + 1) };
        let pddl = format!(
            "(move {moved} {} {}{route})\n",
            stacks[source].last().unwrap(),
            stacks[target].last().unwrap()
        );
        stacks[target].push(moved);
        match format {
            "text" => format!("Move disk {disk} from {from} to {to}\n"),
            "rods" => format!("Moved disk {disk} from rod {from} to rod {to}\n"),
            "pairs" => format!("{} {}\n", source + 1, target + 1),
            "triples" => format!("[{disk}, {source}, {target}]"),
            "json" | "jsonl" => format!("{{\"disk\":{disk},\"from\":\"{from}\",\"to\":\"{to}\"}}"),
            "csv" => format!("{disk},{from},{to}\n"),
            "pddl" => pddl,
            _ => {
                let line = format
                    .replace("{step}", &step.to_string())
                    .replace("{disk}", &disk.to_string());
                line.replace("{to}", &to.to_string()) + "\n"
            }
        }
    };
    let lines: Vec<_> = solution.moves().zip(1..).skip(skip).take(limit).map(line).collect();
    match format {
        "pairs" => format!("{}\n{}", lines.len(), lines.concat()),
        "triples" => format!("moves = [{}]\n", lines.join(", ")),
        "json" if lines.is_empty() => "[]\n".into(),
        "json" => format!("[\n{}\n]\n", lines.join(",\n")),
        "jsonl" => lines.iter().map(|line| format!("{line}\n")).collect(),
        "csv" => format!("disk,from,to\n{}", lines.concat()),
        _ => lines.concat(),
    }
}

const FORMATS: [&str; 11] = [
    "text",
    "rods",
    "pairs",
    "triples",
    "json",
    "jsonl",
    "csv",
    "pddl",
    "{step}",
    "{step}{step} {to}",
    "Disk {disk} goes to {to} in step {step}.",
];

fn format(name: &str) -> Format {
    name.parse().unwrap_or_else(|_| template(name))
}

fn solutions() -> Vec<Solution> {
    let scrambled = [
        puzzle(3, "cyclic", "ABCABCABCAB", "CCBABACBBAC"),
        puzzle(3, "adjacent", "BAAAAAAAAC", "C"),
    ];
    let towers = [tower(0, 3), tower(16, 3), tower(80, 4), tower(300, 6)];
    towers.into_iter().chain(scrambled.map(|puzzle| puzzle.solve().unwrap())).collect()
}

#[test]
fn whole_solutions_print_as_they_would_move_by_move() {
    for solution in solutions() {
        for name in FORMATS {
            let fast = text(Listing::builder(&solution).format(format(name)));
            assert!(
                fast == plainly(&solution, name, 0, usize::MAX),
                "{name} for {:?}",
                solution.puzzle()
            );
        }
    }
}

#[test]
fn the_textbook_methods_print_the_same_bytes() {
    let reversed = puzzle(3, "classic", "CCCCCC", "B").solve().unwrap();
    for solution in (0..=13).map(|disks| tower(disks, 3)).chain([reversed]) {
        for method in [Method::Recursive, Method::Binary] {
            assert!(
                text(Listing::builder(&solution).method(method))
                    == text(Listing::builder(&solution))
            );
        }
    }
    for (disks, method) in
        [64, 128, 129, 1000].into_iter().flat_map(|n| [(n, Method::Recursive), (n, Method::Binary)])
    {
        let solution = tower(disks, 3);
        let slice =
            || Listing::builder(&solution).skip(solution.length() / 2u8 - 500u32).limit(1000u32);
        assert_eq!(text(slice().method(method)), text(slice()));
    }
}

#[test]
fn step_numbers_count_through_every_carry() {
    let solution = tower(200, 3);
    let power = |exponent| BigUint::from(10u8).pow(exponent);
    for round in
        [power(7), power(8), power(8) * 3u8, power(9), power(16), power(17) * 2u8, power(50)]
    {
        let skip = round - 60_000u32;
        let printed = text(
            Listing::builder(&solution)
                .format(template("{step}"))
                .skip(skip.clone())
                .limit(120_000u32),
        );
        let expected: String = (1..=120_000u32).map(|step| format!("{}\n", &skip + step)).collect();
        assert!(printed == expected, "from {skip}");
    }
}

#[test]
fn names_stay_text_in_every_format() {
    let solution = tower(1, 3);
    let names = Names::parse("=a\"b,x,c\\d", 3).unwrap();
    let listing = |format| Listing::builder(&solution).names(names.clone()).format(format);
    assert_eq!(
        text(listing(Format::Jsonl)),
        "{\"disk\":1,\"from\":\"=a\\\"b\",\"to\":\"c\\\\d\"}\n"
    );
    assert_eq!(text(listing(Format::Csv)), "disk,from,to\n1,\"'=a\"\"b\",c\\d\n");
    assert_eq!(text(listing(Format::Using)), "Move 1 disk from =a\"b to c\\d using x.\n");
    assert!(matches!(listing(Format::Pddl).build(), Err(NotationError::NotAPddlName(_))));
}

#[test]
fn templates_keep_their_other_braces() {
    let solution = tower(1, 3);
    let filled = |line| text(Listing::builder(&solution).format(template(line)));
    assert_eq!(filled(r#"{"d": {disk}}"#), "{\"d\": 1}\n");
    assert_eq!(filled("{{{via}}} {{disk}}"), "{B} {disk}\n");
    assert_eq!(filled(""), "\n");
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_slice_prints_as_it_would_move_by_move(
        solution in prop::sample::select(solutions()),
        name in prop::sample::select(&FORMATS[..]),
        skip in any::<prop::sample::Index>(),
        limit in 0usize..40_000,
    ) {
        let skip = skip.index(solution.moves().count() + 1);
        let fast = text(Listing::builder(&solution).format(format(name)).skip(skip).limit(limit));
        prop_assert!(fast == plainly(&solution, name, skip, limit));
    }
}
