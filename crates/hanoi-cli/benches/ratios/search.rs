//! Searching on four and more pegs.

use std::collections::{BTreeMap, VecDeque};
use std::time::Instant;

use hanoi::{Budget, Guide, Puzzle};

use crate::measure::{Cost, captured, count, hanoi, median, myself, range, table, typical};

/// Pegs, rules, start, goal and distance.
type Row = [&'static str; 5];

fn rows() -> impl Iterator<Item = Row> {
    let lines = include_str!("distances.tsv").lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| line.split('\t').collect::<Vec<_>>().try_into().unwrap())
}

/// Times a row, and checks its answer.
fn solve([pegs, rules, start, goal, distance]: Row, flags: &str) -> Cost {
    let arguments =
        format!("count --json --pegs {pegs} --rules {rules} --from {start} --to {goal} {flags}");
    let (cost, printed) = captured(&mut hanoi(&arguments));
    assert_eq!(printed, format!("{{\"moves\":{distance},\"proven\":true}}\n"), "{arguments}");
    cost
}

/// The length without any search, over the shortest.
fn constructed([pegs, rules, start, goal, distance]: Row) -> f64 {
    let options = format!("--pegs {pegs} --rules {rules} --from {start} --to {goal} --timeout 0");
    count(&options).1 as f64 / distance.parse::<f64>().unwrap()
}

pub fn run() {
    let baseline = typical(&mut myself("flood")).seconds;
    table(
        &format!("Searching; the baseline takes {baseline:.2} s"),
        &["Pegs, rules, disks", "Pairs", "Median s", "× baseline", "Slowest × baseline", "Peak MB"],
    );
    let groups = [
        ("4", "classic", 14, ""),
        ("4", "classic", 16, ""),
        ("4", "classic", 18, ""),
        ("4", "classic", 18, "--threads 1"),
        ("4", "classic", 20, ""),
        ("4", "adjacent", 16, ""),
        ("4", "star", 16, ""),
        ("4", "cyclic", 14, ""),
        ("5", "classic", 16, ""),
        ("6", "classic", 14, ""),
    ];
    for (pegs, rules, disks, flags) in groups {
        let chosen = rows().filter(|row| (row[0], row[1], row[2].len()) == (pegs, rules, disks));
        // A search of a moment is at the mercy of whatever else the machine does in that moment.
        let runs = if disks <= 16 { 5 } else { 1 };
        let costs: Vec<_> =
            chosen.map(|row| median((0..runs).map(|_| solve(row, flags)).collect())).collect();
        let (count, slowest) =
            (costs.len(), costs.iter().map(|cost| cost.seconds).fold(0.0, f64::max));
        let Cost { seconds, megabytes } = median(costs);
        let name = format!("{pegs}, {rules}, {disks} `{flags}`").replace(" ``", "");
        println!(
            "| {name} | {count} | {seconds:.2} | {:.3} | {:.2} | {megabytes:.0} |",
            seconds / baseline,
            slowest / baseline
        );
    }

    table("Constructed, for the rows of 14 or more disks", &["Pegs, rules", "Pairs", "÷ shortest"]);
    let mut ratios = BTreeMap::<_, Vec<_>>::new();
    for row in rows().filter(|row| row[2].len() >= 14) {
        ratios.entry((row[0], row[1])).or_default().push(constructed(row));
    }
    for ((pegs, rules), ratios) in ratios {
        println!("| {pegs}, {rules} | {} | {} |", ratios.len(), range(&ratios));
    }

    table(
        "Small questions in the library: 4 pegs, 10 disks",
        &["Question", "Microseconds", "Answers in one baseline"],
    );
    let puzzle = |row: Row| Puzzle::builder().pegs(4).start(row[2]).goal(row[3]).build().unwrap();
    let puzzles: Vec<_> = rows().filter(|row| row[2].len() == 10).map(puzzle).collect();
    let report = |name: &str, start: Instant, answers: usize| {
        let seconds = start.elapsed().as_secs_f64() / answers as f64;
        println!("| {name} | {:.1} | {:.0} |", seconds * 1e6, baseline / seconds);
    };
    let start = Instant::now();
    let solved =
        puzzles.iter().cycle().take(1000).filter(|puzzle| puzzle.solve().unwrap().is_proven());
    report("`Puzzle::solve`", start, solved.count());
    let word = |number: usize| {
        (0..10).map(|disk| char::from(b"ABCD"[number >> (2 * disk) & 3])).collect::<String>()
    };
    let positions: Vec<_> =
        (0..1 << 20).step_by(11).map(|number| word(number).parse().unwrap()).collect();
    let (start, mut guide) = (Instant::now(), Guide::new(&puzzles[0], Budget::default()));
    let advised = positions.iter().filter(|position| guide.advise(position).unwrap().proven);
    report("`Guide::advise`, 95,000 times", start, advised.count());
}

/// Checks every row, which takes about a minute.
pub fn all_rows() {
    for row in rows() {
        let Cost { seconds, megabytes } = solve(row, "");
        println!("{}\t{seconds:.2} s\t{megabytes:.0} MB", row.join("\t"));
    }
}

/// The baseline: all 4¹² positions of 12 disks, with a queue and a byte for each.
pub fn plain_breadth_first() {
    const DISKS: u32 = 12;
    let mut depths = vec![u8::MAX; 1 << (2 * DISKS)];
    depths[0] = 0;
    let mut queue = VecDeque::from([0u32]);
    while let Some(here) = queue.pop_front() {
        let mut tops = [DISKS; 4];
        (0..DISKS).rev().for_each(|disk| tops[(here >> (2 * disk) & 3) as usize] = disk);
        for from in 0..4 {
            for to in (0..4).filter(|&to| tops[from] < tops[to]) {
                let there = here ^ ((from ^ to) as u32) << (2 * tops[from]);
                if depths[there as usize] == u8::MAX {
                    depths[there as usize] = depths[here as usize] + 1;
                    queue.push_back(there);
                }
            }
        }
    }
    assert_eq!(depths.last(), Some(&81));
}
