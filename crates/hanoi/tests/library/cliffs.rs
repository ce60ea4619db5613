//! One more disk must not ruin a constructed solution, wherever one method gives way to another.

use num_traits::ToPrimitive;

use crate::support::{no_search, puzzle};

/// Sizes are tried so far apart. A cliff between two shows as a step that dwarfs those beside it.
const STRIDE: usize = 4;

/// Sweeps a tower to the last peg, and a pair of positions that gains ever smaller disks.
fn sweep(pegs: usize, rules: &str, sizes: std::ops::RangeInclusive<usize>) {
    let letter = |peg: usize| char::from(b'A' + (peg % pegs) as u8);
    let kinds: [&dyn Fn(usize) -> [usize; 2]; 2] =
        [&|_| [0, pegs - 1], &|disk| [disk * disk / 3, 1 + disk * (disk + 4) / 5]];
    for kind in kinds {
        let length = |disks: usize| {
            let word =
                |end: usize| (0..disks).map(|disk| letter(kind(disk)[end])).collect::<String>();
            let solution = puzzle(pegs, rules, &word(0), &word(1)).solve_within(&no_search());
            solution.unwrap().length().to_f64().unwrap()
        };
        let lengths: Vec<_> = sizes.clone().step_by(STRIDE).map(length).collect();
        let steps: Vec<_> = lengths.windows(2).map(|pair| pair[1] / pair[0]).collect();
        let is_even = |steps: &[f64]| steps[1] < 2.5 * steps[0].max(steps[2]);
        assert!(steps.windows(3).all(is_even), "{rules} on {pegs} pegs: {lengths:?}");
        assert!(steps.iter().all(|&step| step < 2f64.powi(STRIDE as i32)), "{rules}: {lengths:?}");
    }
}

#[test]
fn round_a_cycle() {
    sweep(4, "cyclic", 14..=46);
    sweep(7, "cyclic", 26..=66);
    sweep(26, "cyclic", 112..=160);
}

#[test]
fn under_other_one_way_rules() {
    sweep(4, "AB,BC,CD,DA,AC", 16..=44);
    sweep(5, "AB,BC,CA,AD,DE,EA", 64..=92);
}

/// Polishing shortens these many times over, until they grow too long for it.
#[test]
fn under_irregular_one_way_rules() {
    sweep(9, "AC,BC,BI,CG,CH,DA,ED,FA,GB,GC,GE,GI,HG,IF,IH", 28..=60);
    sweep(14, "AK,BA,BN,CG,DH,DM,EA,EL,FH,GF,HB,IB,IJ,JM,KG,KI,LH,ME,MF,NC,ND", 40..=80);
}

#[test]
fn under_rules_that_go_both_ways() {
    sweep(4, "classic", 70..=90);
    sweep(5, "adjacent", 14..=38);
    sweep(8, "star", 22..=42);
}
