//! Which searches are not worth starting. The figures are a rough fit to random pairs on 4 to 26
//! pegs under the named rules; a single pair may take ten times more or less.

use super::Problem;
use crate::Budget;
use crate::puzzle::PegSet;
use crate::solve::Allowance;

/// The most disks past [`reach`] to try. Each takes nearly four times as long, so three take five minutes.
const PATIENCE_DISKS: f64 = 3.0;
/// The work at which a search gives up, in case the forecast was wrong: about ten minutes on two cores.
const MOST_WORK: i64 = 1_200_000_000_000;

/// Whether a typical search of this size needs over eight times the memory, or over five minutes.
pub(in crate::solve) fn is_hopeless(problem: &Problem, budget: &Budget) -> bool {
    let disks = problem.disks() as f64;
    let bytes_log2 = 0.8 * disks * (problem.pegs().min(6) as f64).log2() - 1.0;
    bytes_log2 > (budget.memory as f64).log2() + 3.0 || disks > reach(problem) + PATIENCE_DISKS
}

/// The budget limited to [`MOST_WORK`], unless it has a limit already or is all to be spent on a proof.
pub(super) fn limited(budget: &Budget) -> Budget {
    match budget.prove || budget.wants_proof_only() {
        true => budget.clone(),
        false => budget.within(&Allowance::new(MOST_WORK)),
    }
}

/// How many disks a search solves in about eight seconds. It is fewer where the pegs are far apart.
fn reach(problem: &Problem) -> f64 {
    let rules = problem.rules;
    let mean_hops = |pegs: PegSet| {
        let hops = pegs.iter().map(|from| rules.hops_from(from));
        let total = hops.flat_map(|hops| pegs.iter().filter_map(move |to| hops[to.index()]));
        total.sum::<usize>() as f64 / (pegs.len().pow(2) - pegs.len()) as f64
    };
    // The far end of a long row matters little, though disks do spread a few pegs beyond their own.
    let hops = mean_hops(problem.all_pegs()).min(mean_hops(problem.used_pegs()).max(3.0));
    let classic = 20.0 - 1.5 * (rules.pegs().max(4) as f64 - 3.0).log2();
    classic - 2.4 * hops.log2() - f64::from(!rules.is_reversible())
}

/// The most disks that a quick search can be expected to solve under these rules.
pub(in crate::solve) fn easy_disks(rules: &crate::Rules) -> usize {
    let positions: usize = if rules.is_classic() { 1 << 24 } else { 1 << 20 };
    positions.ilog(rules.pegs()) as usize
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Puzzle;

    #[test]
    fn slow_rules_are_hopeless_sooner_whatever_the_memory() {
        let budget = Budget::default().memory(usize::MAX);
        let most_disks = |rules: &str| {
            let tower =
                |disks| Puzzle::builder().disks(disks).pegs(4).rules(rules).build().unwrap();
            (1..).take_while(|&disks| !tower(disks).is_hopeless(&budget)).count()
        };
        assert_eq!(["classic", "star", "adjacent", "cyclic"].map(most_disks), [23, 21, 21, 19]);
    }
}
