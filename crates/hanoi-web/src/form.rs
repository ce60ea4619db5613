//! The puzzle's settings as people read and type them: in the page's words, and by the pegs' names.

use hanoi::frontend::words::counted;
use hanoi::notation::Names;
use hanoi::{MAX_PEGS, Peg, Position, Puzzle, PuzzleError};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::link::{self, Link, MOST_DISKS, ParsedLink, RULES};
use crate::{Fields, Sent, send};

const ENDS: [&str; 2] = ["from", "to"];

/// A field's name, and what is wrong with it.
type Refusal = (&'static str, String);

/// What the form shows for a link, and the puzzle in a few words.
#[derive(Serialize, Tsify)]
pub struct Description {
    from: String,
    to: String,
    /// The value and the title of each choice of rules.
    rules: Vec<[String; 2]>,
    title: String,
}

#[derive(Serialize, Tsify)]
#[serde(untagged)]
pub enum Edited {
    Accepted { link: Box<Link> },
    Refused { field: &'static str, reason: String },
}

#[wasm_bindgen]
pub fn describe(fragment: &str) -> Sent<Description> {
    let ParsedLink { puzzle, names, .. } = ParsedLink::parse(fragment)?;
    let [from, to] = [puzzle.start(), puzzle.goal()].map(|end| spell(end, &names));
    let (rules, rules_title) = (puzzle.rules().to_string(), names.of_rules(puzzle.rules()));
    let mut choices = RULES.to_vec();
    choices.extend(rules.contains(',').then_some((&rules[..], &rules_title[..])));
    let rules = choices.into_iter().map(|(value, title)| [value.into(), title.into()]).collect();
    send(Description { from, to, rules, title: title(&puzzle, &names) })
}

/// The number of disks, and all else that is not as usual.
pub fn title(puzzle: &Puzzle, names: &Names) -> String {
    let ends = [puzzle.start(), puzzle.goal()];
    let has_usual_ends =
        ends.map(Position::tower_peg) == [Some(Peg::A), Peg::new(puzzle.pegs() - 1)];
    let [from, to] = ends.map(|end| spell(end, names));
    let parts = [
        Some(counted(puzzle.disks(), "disk")),
        (puzzle.pegs() > 3).then(|| counted(puzzle.pegs(), "peg")),
        (!puzzle.rules().is_classic()).then(|| names.of_rules(puzzle.rules())),
        (!has_usual_ends && puzzle.disks() > 0).then(|| format!("from {from} to {to}")),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

/// The link after the form's `edits`, or the field that is refused.
#[wasm_bindgen]
pub fn edit(fragment: &str, edits: &str) -> Sent<Edited> {
    send(match edited(ParsedLink::parse(fragment)?, &Fields::parse(edits)) {
        Ok(link) => Edited::Accepted { link: link.fields().into() },
        Err((field, reason)) => Edited::Refused { field, reason },
    })
}

/// What was not edited stays if it still fits, and a goal on the last peg stays on the last.
fn edited(mut link: ParsedLink, edits: &Fields) -> Result<ParsedLink, Refusal> {
    let old = &link.puzzle;
    let number = |field: &'static str, old: usize, least: usize, most: usize| {
        let number = edits.given(field).map_or(Some(old), |text| text.parse().ok());
        let reason = format!("give a whole number from {least} to {most}");
        number.filter(|number| (least..=most).contains(number)).ok_or((field, reason))
    };
    let pegs = number("pegs", old.pegs(), 3, MAX_PEGS)?;
    let keeps_pegs = pegs == old.pegs();
    let name_list = edits.given("names").or(keeps_pegs.then_some(&link.name_list)).unwrap_or("");
    let names = link::names(name_list, pegs).map_err(|reason| ("names", reason))?;
    let rules = edits.given("rules").map_or_else(|| old.rules().to_string(), String::from);
    let rules = if keeps_pegs || !rules.contains(',') { &rules } else { "classic" };

    let [from, to] = ENDS.map(|field| {
        let typed = edits.filled(field).map(|text| read_end(text, &names, pegs));
        typed.transpose().map_err(|reason| (field, reason))
    });
    let typed = [from?, to?];
    let disks = match typed.iter().flatten().find_map(|(_, disks)| *disks) {
        Some(disks) => disks,
        None => number("disks", old.disks(), 0, MOST_DISKS)?,
    };
    let [from, to] = [(0, old.start()), (1, old.goal())].map(|(at, end)| {
        let letters = link::end(end);
        let has_its_pegs =
            letters.chars().filter_map(Peg::from_letter).all(|peg| peg.index() < pegs);
        let has_its_disks = end.tower_peg().is_some() || (end.disks() == disks && disks > 0);
        let is_usual_goal = at == 1 && end.tower_peg() == Peg::new(old.pegs() - 1);
        let stays =
            has_its_pegs && has_its_disks && !is_usual_goal && edits.given(ENDS[at]).is_none();
        let kept = stays.then_some(letters);
        typed[at].clone().map(|(letters, _)| letters).or(kept)
    });
    let builder = Puzzle::builder().disks(disks).pegs(pegs).rules(rules);
    let builder = from.into_iter().fold(builder, |builder, start| builder.start(start));
    let builder = to.into_iter().fold(builder, |builder, goal| builder.goal(goal));
    let puzzle = builder.build().map_err(|error| match error {
        PuzzleError::DisksDisagree { asked, found, .. } => {
            ("to", PuzzleError::EndsDisagree { start: asked, goal: found }.to_string())
        }
        error => ("rules", error.to_string()),
    })?;
    link.name_list = name_list.into();
    // Under other names it is still the same puzzle, at the same step.
    Ok(if puzzle == link.puzzle { link } else { link.with_puzzle(puzzle) })
}

/// A typed start or goal as the library reads it, with its number of disks unless it is a tower.
fn read_end(text: &str, names: &Names, pegs: usize) -> Result<(String, Option<usize>), String> {
    let letters = in_letters(text, names, pegs);
    match Puzzle::builder().pegs(pegs).start(&letters).build().map(|puzzle| puzzle.disks()) {
        Err(PuzzleError::DisksMissing) => Ok((letters, None)),
        Ok(disks @ ..=MOST_DISKS) => Ok((letters, Some(disks))),
        Ok(_) | Err(PuzzleError::TooManyDisks(_)) => {
            Err(format!("this page draws at most {MOST_DISKS} disks"))
        }
        Err(PuzzleError::NotAPosition(_) | PuzzleError::UnknownPeg { .. }) => {
            let all: Vec<_> = (0..pegs).filter_map(Peg::new).map(|peg| names.of(peg)).collect();
            let example = "ABB".parse().map(|example| spell(&example, names)).unwrap_or_default();
            Err(format!(
                "name one of the pegs ({}) for a tower, or each disk's peg from the largest down ({example})",
                all.join(", ")
            ))
        }
        Err(error) => Err(error.to_string()),
    }
}

/// Pegs that are given by name, or else by letter or number, as a word of letters. Any other text
/// stays as it is.
fn in_letters(text: &str, names: &Names, pegs: usize) -> String {
    let named = |word: &str| {
        let word = word.trim().to_lowercase();
        (0..pegs).filter_map(Peg::new).find(|&peg| names.of(peg).to_lowercase() == word)
    };
    let numbered = |word: &str| Peg::new(word.trim().parse::<usize>().ok()?.checked_sub(1)?);
    let lettered = |word: &str| Peg::from_letter(word.trim().parse().ok()?);
    let splits: [Vec<_>; 3] = [
        text.split(',').collect(),
        text.split_whitespace().collect(),
        text.split_inclusive(|_| true).collect(),
    ];
    let readers = [&named as &dyn Fn(&str) -> Option<Peg>, &lettered, &numbered];
    let mut readings =
        readers.iter().flat_map(|read| splits.iter().map(move |words| (read, words)));
    let letter = |peg: Option<Peg>| peg.filter(|peg| peg.index() < pegs).map(|peg| peg.to_string());
    let word =
        readings.find_map(|(read, words)| words.iter().map(|word| letter(read(word))).collect());
    word.unwrap_or_else(|| text.into())
}

/// A position in the pegs' names, as [`in_letters`] reads it back.
fn spell(position: &Position, names: &Names) -> String {
    let pegs: Vec<_> = match position.tower_peg() {
        Some(peg) => vec![peg],
        None => (1..=position.disks()).rev().filter_map(|disk| position.peg_of(disk)).collect(),
    };
    let words: Vec<_> = pegs.into_iter().map(|peg| names.of(peg)).collect();
    let has_letters =
        (0..MAX_PEGS).filter_map(Peg::new).all(|peg| names.of(peg) == peg.to_string());
    words.join(if has_letters { "" } else { ", " })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(fields: &str, edits: &str) -> Result<String, Refusal> {
        let link =
            edited(ParsedLink::parse(&format!("v=1&{fields}")).unwrap(), &Fields::parse(edits))?;
        Ok(format!("{} {} {}", link.puzzle.start(), link.puzzle.goal(), link.puzzle.rules()))
    }

    #[test]
    fn a_typed_position_sets_the_disks_and_may_use_names() {
        const NAMED: &str = "disks=2&names=left,the+middle,right";
        let cases = [
            ("disks=4", "from=ABB", "ABB CCC classic"),
            ("disks=4", "from=a b b&to=1, 1, 3", "ABB AAC classic"),
            ("disks=4", "to=[[3],[2,1],[]]", "AAA ABB classic"),
            ("disks=2&from=AB&to=B", "to=CCA", "AAA CCA classic"),
            ("disks=2&from=AB&to=B", "disks=3", "AAA BBB classic"),
            ("disks=2&from=AB&to=B", "rules=star&to=", "AB CC star"),
            ("disks=2&from=AB&rules=AB,BA,BC,CA", "pegs=4", "AB DD classic"),
            ("disks=2&pegs=5&from=AE&to=B", "pegs=4", "AA BB classic"),
            (NAMED, "to=The Middle", "AA BB classic"),
            (NAMED, "from=right, the middle,left", "CBA CCC classic"),
            (NAMED, "from=right left&to=B", "CA BB classic"),
            ("disks=2&names=C,B,A", "from=CA", "AC CC classic"),
            ("disks=2&names=0,1,2", "to=1", "AA BB classic"),
            ("disks=2&to=B", "names=B,x,y", "AA BB classic"),
        ];
        for (fields, edits, puzzle) in cases {
            assert_eq!(after(fields, edits).as_deref(), Ok(puzzle), "{edits}");
        }
    }

    #[test]
    fn a_refusal_names_its_field_and_the_pegs() {
        let long = format!("from={}", "AB".repeat(51));
        let cases = [
            ("to=rihgt", "to", "(left, middle, right) for a tower"),
            ("from=ABD", "from", "(left, middle, middle)"),
            ("from=AB&to=CCA", "to", "the start has 2 disks and the goal has 3"),
            (&long, "from", "at most 100"),
            ("disks=", "disks", "0 to 100"),
            ("pegs=2", "pegs", "3 to 26"),
            ("names=a,b", "names", "3"),
        ];
        for (edits, field, cause) in cases {
            let refusal = after("disks=2&names=left,middle,right", edits).unwrap_err();
            assert!(refusal.0 == field && refusal.1.contains(cause), "{refusal:?}");
        }
    }

    #[test]
    fn what_the_form_shows_reads_back() {
        for list in ["", "C,B,A", "1,2,3", "2,1,0", "a b,a,b", "AB,A,B", "A,B,AB"] {
            let names = link::names(list, 3).unwrap();
            for word in ["A", "C", "AB", "CBBA"] {
                let shown = spell(&word.parse().unwrap(), &names);
                assert_eq!(in_letters(&shown, &names, 3), word, "{shown} with {list}");
            }
        }
    }
}
