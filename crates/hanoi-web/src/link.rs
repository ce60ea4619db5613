//! Links: a puzzle and a step in a URL's fragment. The format is in `docs/web.md`, and every
//! version of it must go on opening.

use std::collections::HashMap;

use hanoi::notation::Names;
use hanoi::{BigUint, Position, Puzzle};
use serde_json::json;
use wasm_bindgen::prelude::*;

const VERSION: &str = "1";
const MOST_DISKS: usize = 100;
const VIEWS: [&str; 3] = ["play", "learn", "check"];

#[derive(Debug, PartialEq)]
pub struct Link {
    pub puzzle: Puzzle,
    pub names: Names,
    name_list: String,
    view: String,
    step: BigUint,
}

impl Link {
    pub fn parse(fragment: &str) -> Result<Self, String> {
        let fields: HashMap<_, _> =
            form_urlencoded::parse(fragment.trim_start_matches('#').as_bytes()).collect();
        let field = |name: &str| {
            fields.get(name).map(|value| value.trim()).filter(|value| !value.is_empty())
        };
        match field("v") {
            Some(VERSION) => {}
            Some(_) => return Err("it is for a newer version of this page".into()),
            None => return Err("it has no version, such as v=1".into()),
        }
        let number = |name: &str, default: &str| {
            field(name)
                .unwrap_or(default)
                .parse::<usize>()
                .map_err(|_| format!("the {name} must be a whole number"))
        };
        let (disks, pegs) = (number("disks", "")?, number("pegs", "3")?);
        if disks > MOST_DISKS {
            return Err(format!("this page draws at most {MOST_DISKS} disks"));
        }
        let mut builder =
            Puzzle::builder().disks(disks).pegs(pegs).rules(field("rules").unwrap_or("classic"));
        builder = field("from").into_iter().fold(builder, |builder, start| builder.start(start));
        builder = field("to").into_iter().fold(builder, |builder, goal| builder.goal(goal));
        let names = field("names").map(|list| Names::parse(list, pegs)).transpose();
        let step = Some(field("step").unwrap_or("0"))
            .filter(|step| step.len() < 100)
            .and_then(|step| step.parse().ok());
        Ok(Self {
            puzzle: builder.build().map_err(|error| error.to_string())?,
            names: names.map_err(|error| error.to_string())?.unwrap_or_default(),
            name_list: field("names").unwrap_or_default().into(),
            view: Some(field("view").unwrap_or("play"))
                .filter(|view| VIEWS.contains(view))
                .ok_or("the view must be play, learn or check")?
                .into(),
            step: step.ok_or("the step must be a whole number")?,
        })
    }

    pub fn with_puzzle(self, puzzle: Puzzle) -> Self {
        Self { puzzle, step: BigUint::ZERO, ..self }
    }

    /// The fields of the link, as text. A tower is its peg's letter.
    pub fn fields(&self) -> String {
        let end = |position: &Position| {
            position.tower_peg().map_or_else(|| position.to_string(), |peg| peg.to_string())
        };
        let puzzle = &self.puzzle;
        let fields = json!({
            "v": VERSION,
            "view": self.view,
            "disks": puzzle.disks().to_string(),
            "pegs": puzzle.pegs().to_string(),
            "rules": puzzle.rules().to_string(),
            "from": end(puzzle.start()),
            "to": end(puzzle.goal()),
            "names": self.name_list,
            "step": self.step.to_string(),
        });
        fields.to_string()
    }
}

/// A fragment's fields, checked and with their defaults.
#[wasm_bindgen(js_name = readLink)]
pub fn read_link(fragment: &str) -> Result<String, String> {
    Ok(Link::parse(fragment)?.fields())
}

/// The same with a scrambled start.
#[wasm_bindgen]
pub fn scramble(fragment: &str, seed: u32) -> Result<String, String> {
    let link = Link::parse(fragment)?;
    let puzzle = link.puzzle.scrambled(seed.into());
    Ok(link.with_puzzle(puzzle).fields())
}

/// The same with one more disk.
#[wasm_bindgen]
pub fn grow(fragment: &str) -> Result<String, String> {
    let link = Link::parse(fragment)?;
    let puzzle = link.puzzle.with_one_more_disk().map_err(|error| error.to_string())?;
    Ok(link.with_puzzle(puzzle).fields())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A released format: this link never changes.
    #[test]
    fn a_version_1_link_opens_whole() {
        let link = Link::parse("#v=1&view=learn&disks=3&pegs=4&rules=AB%2CBC%2CCD%2CDA&from=ABB&to=C&names=a+b,%3Cc%3E,d,e&step=5").unwrap();
        assert_eq!(
            link.fields(),
            r#"{"disks":"3","from":"ABB","names":"a b,<c>,d,e","pegs":"4","rules":"cyclic","step":"5","to":"C","v":"1","view":"learn"}"#
        );
    }

    #[test]
    fn damage_is_named() {
        let cases = [
            ("disks=3", "no version"),
            ("v=2&disks=3", "newer"),
            ("v=1", "disks"),
            ("v=1&disks=101", "at most"),
            ("v=1&disks=3&from=AB", "the start has 2"),
            ("v=1&disks=3&step=-1", "step"),
        ];
        for (fragment, cause) in cases {
            assert!(Link::parse(fragment).unwrap_err().contains(cause), "{fragment}");
        }
    }
}
