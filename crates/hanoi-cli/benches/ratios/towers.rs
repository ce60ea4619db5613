//! How far the search gets in each published sequence, and how near the constructions come.

use crate::measure::{Cost, count, range, table};

/// Options for `count`, the fewest disks to try, and the lengths from there as the OEIS gives them.
const SEQUENCES: [(&str, &str, usize, &[u64]); 5] = [
    ("A007665", "--pegs 5", 18, &[95, 103, 111, 127, 143, 159]),
    ("A182058", "--pegs 6", 16, &[57, 65, 73, 81, 89]),
    ("A291877", "--pegs 4 --rules star --to B", 18, &[700, 835, 1012, 1201, 1428]),
    ("A160002", "--pegs 4 --rules adjacent", 16, &[1560, 1903, 2328, 2889, 3562, 4377, 5276, 6247]),
    (
        "A292764",
        "--pegs 4 --rules cyclic --to C",
        16,
        &[25192, 42722, 72444, 122846, 208304, 353210],
    ),
];

/// The star's last published tower, and the next two. It takes two minutes and 10 GB.
pub fn record() {
    table(
        "The star from its centre, with `--prove --memory 16GiB`",
        &["Disks", "Moves", "Seconds", "Peak MB"],
    );
    for disks in 22..=24 {
        let (Cost { seconds, megabytes }, moves, is_proven) =
            count(&format!("{disks} --pegs 4 --rules star --to B --prove --memory 16GiB"));
        assert!(is_proven, "{disks} disks need more memory than is free");
        println!("| {disks} | {moves} | {seconds:.0} | {megabytes:.0} |");
    }
}

pub fn run() {
    table(
        "Towers, with `--prove --timeout 100`, and constructed with `--timeout 0`",
        &[
            "Tower",
            "OEIS",
            "Most disks proven",
            "Moves",
            "Seconds",
            "Peak MB",
            "Constructed ÷ published",
        ],
    );
    for (name, options, first, lengths) in SEQUENCES {
        let published = || (first..).zip(lengths.iter().copied());
        let proofs = published().map_while(|(disks, length)| {
            let (cost, moves, is_proven) =
                count(&format!("{disks} {options} --prove --timeout 100"));
            assert!(
                moves == length || (!is_proven && moves > length),
                "{name} at {disks}: {moves}"
            );
            is_proven.then_some((disks, moves, cost))
        });
        let (disks, moves, Cost { seconds, megabytes }) =
            proofs.last().expect("the first is in reach");
        let ratios: Vec<_> = published()
            .map(|(disks, length)| {
                count(&format!("{disks} {options} --timeout 0")).1 as f64 / length as f64
            })
            .collect();
        let (ratios, last) = (range(&ratios), first + lengths.len() - 1);
        println!(
            "| `{options}` | {name} | {disks} | {moves} | {seconds:.0} | {megabytes:.0} | {ratios}, for {first} to {last} disks |"
        );
    }
}
