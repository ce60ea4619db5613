//! Puzzles for planners, in plain STRIPS.

use crate::{Peg, Position, Puzzle, Rules};

const CLASSIC: &str = "\
(define (domain hanoi)
  (:requirements :strips)
  (:predicates (clear ?x) (on ?disk ?support) (fits ?disk ?support))
  (:action move
    :parameters (?disk ?from ?to)
    :precondition (and (fits ?disk ?from) (fits ?disk ?to)
                       (on ?disk ?from) (clear ?disk) (clear ?to))
    :effect (and (on ?disk ?to) (clear ?from)
                 (not (on ?disk ?from)) (not (clear ?to)))))
";

const RESTRICTED: &str = "\
(define (domain hanoi-restricted)
  (:requirements :strips)
  (:predicates (clear ?x) (on ?disk ?support) (fits ?disk ?support)
               (at ?x ?peg) (route ?source ?target))
  (:action move
    :parameters (?disk ?from ?to ?source ?target)
    :precondition (and (fits ?disk ?from) (fits ?disk ?to) (route ?source ?target)
                       (on ?disk ?from) (clear ?disk) (clear ?to)
                       (at ?disk ?source) (at ?to ?target))
    :effect (and (on ?disk ?to) (clear ?from) (at ?disk ?target)
                 (not (on ?disk ?from)) (not (clear ?to)) (not (at ?disk ?source)))))
";

/// The domain for puzzles under these rules. The checker reads its plans.
pub fn pddl_domain(rules: &Rules) -> &'static str {
    if rules.is_classic() { CLASSIC } else { RESTRICTED }
}

/// A problem in that domain. Its size grows with the square of the disks.
pub fn pddl_problem(puzzle: &Puzzle, name: &str) -> String {
    let pegs = || Peg::first(puzzle.pegs());
    let peg_name = |peg: Peg| format!("peg{}", peg.index() + 1);
    // A peg, and then its disks from the bottom up.
    let pile = |position: &Position, peg| {
        [peg_name(peg)]
            .into_iter()
            .chain(position.stack(peg).iter().map(|disk| format!("d{disk}")))
            .collect::<Vec<_>>()
    };
    let stacked = |position: &Position| {
        let facts = pegs().flat_map(|peg| {
            pile(position, peg)
                .windows(2)
                .map(|pair| format!("(on {} {})", pair[1], pair[0]))
                .collect::<Vec<_>>()
        });
        facts.collect::<Vec<_>>().join(" ")
    };
    let line = |facts: &mut dyn Iterator<Item = String>| facts.collect::<Vec<_>>().join(" ");
    let objects: Vec<_> =
        (1..=puzzle.disks()).map(|disk| format!("d{disk}")).chain(pegs().map(peg_name)).collect();
    let fits = |index: usize| {
        line(
            &mut objects[index + 1..]
                .iter()
                .map(|support| format!("(fits {} {support})", objects[index])),
        )
    };
    let mut init: Vec<_> = (0..puzzle.disks()).map(fits).collect();
    init.push(stacked(puzzle.start()));
    init.push(line(
        &mut pegs()
            .filter_map(|peg| pile(puzzle.start(), peg).pop())
            .map(|top| format!("(clear {top})")),
    ));
    let domain = if puzzle.rules().is_classic() { "hanoi" } else { "hanoi-restricted" };
    if !puzzle.rules().is_classic() {
        init.push(line(&mut pegs().flat_map(|peg| {
            pile(puzzle.start(), peg)
                .into_iter()
                .map(move |object| format!("(at {object} {})", peg_name(peg)))
        })));
        init.push(line(
            &mut puzzle
                .rules()
                .pairs()
                .map(|(from, to)| format!("(route {} {})", peg_name(from), peg_name(to))),
        ));
    }
    format!(
        "; hanoi check --pegs {} --rules {} -n {} --from {} --to {}\n\
         (define (problem {name})\n  (:domain {domain})\n  (:objects {})\n  (:init\n    {})\n  (:goal (and {})))\n",
        puzzle.pegs(),
        puzzle.rules(),
        puzzle.disks(),
        puzzle.start(),
        puzzle.goal(),
        objects.join(" "),
        init.join("\n    "),
        stacked(puzzle.goal()),
    )
}
