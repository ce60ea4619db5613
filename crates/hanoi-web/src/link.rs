//! Links: a puzzle and a step, or a place in the lesson, in a URL's fragment. The format is in `docs/reference.md`, and every
//! version of it must go on opening.

use hanoi::frontend::chapters::Exercise;
use hanoi::frontend::stepping::{DIALECTS, Dialect};
use hanoi::notation::Names;
use hanoi::{BigUint, Position, Puzzle};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::chapter::{CHAPTERS, Chapter};
use crate::{Fields, Sent, reason, send};

const VERSION: &str = "1";
pub const MOST_DISKS: usize = 100;
const VIEWS: [&str; 3] = ["play", "learn", "check"];
/// What the page calls the rules that have a name.
pub const RULES: [(&str, &str); 4] = [
    ("classic", "Classic"),
    ("adjacent", "Neighbours only"),
    ("cyclic", "One way round"),
    ("star", "To or from the first"),
];

/// A link's fields as text, checked and with their defaults.
#[derive(Serialize, Tsify)]
pub struct Link {
    v: &'static str,
    view: String,
    disks: String,
    pegs: String,
    rules: String,
    from: String,
    to: String,
    names: String,
    step: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    chapter: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    page: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    code: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    program: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    python: Option<String>,
}

#[derive(Debug, PartialEq)]
pub struct ParsedLink {
    pub puzzle: Puzzle,
    pub names: Names,
    pub name_list: String,
    view: String,
    pub step: BigUint,
    chapter: Option<&'static Chapter>,
    page: Option<String>,
    /// How many lines of code have run. If it is given, it sets the place and `step` is ignored.
    pub line: Option<BigUint>,
    pub dialect: &'static Dialect,
    pub exercise: Exercise,
    python: Option<String>,
}

pub fn dialect(name: &str) -> Result<&'static Dialect, String> {
    let named = DIALECTS.iter().find(|dialect| dialect.name.eq_ignore_ascii_case(name));
    named.ok_or_else(|| {
        format!(
            "the code must be one of {}",
            DIALECTS.each_ref().map(|dialect| dialect.name).join(", ")
        )
    })
}

fn chapter(name: &str) -> Result<&'static Chapter, String> {
    let mut numbered = CHAPTERS.iter().zip(1..);
    let named = numbered.find(|(chapter, number)| {
        chapter.name.eq_ignore_ascii_case(name) || name.parse() == Ok(*number)
    });
    let names = CHAPTERS.each_ref().map(|chapter| chapter.name).join(", ");
    named.map(|(chapter, _)| chapter).ok_or_else(|| format!("the chapter must be one of {names}"))
}

/// The pegs' names in a list, or their letters if that is empty.
pub fn names(list: &str, pegs: usize) -> Result<Names, String> {
    match list {
        "" => Ok(Names::default()),
        _ => Names::parse(list, pegs).map_err(reason),
    }
}

/// A start or a goal as a link has it. A tower is its peg's letter.
pub fn end(position: &Position) -> String {
    position.tower_peg().map_or_else(|| position.to_string(), |peg| peg.to_string())
}

impl ParsedLink {
    pub fn parse(fragment: &str) -> Result<Self, String> {
        let fields = Fields::parse(fragment);
        let field = |name| fields.filled(name);
        match field("v") {
            Some(VERSION) => {}
            Some(_) => return Err("it is for a newer version of this page".into()),
            None => return Err("it has no version, such as v=1".into()),
        }
        let chapter = field("chapter").map(chapter).transpose()?;
        let view = field("view").unwrap_or(if chapter.is_some() { "learn" } else { "play" });
        let chapter = chapter.filter(|_| view == "learn");
        // A chapter has its own puzzle, and takes only the number of disks from a link.
        let puzzle_field = |name| field(name).filter(|_| chapter.is_none() || name == "disks");
        let number = |name, default: Option<usize>| {
            let number = puzzle_field(name).map_or(default, |text| text.parse().ok());
            number.ok_or_else(|| format!("the {name} must be a whole number"))
        };
        let (disks, pegs) =
            (number("disks", chapter.map(|chapter| chapter.disks))?, number("pegs", Some(3))?);
        if disks > MOST_DISKS {
            return Err(format!("this page draws at most {MOST_DISKS} disks"));
        }
        if let Some(&Chapter { least, most, .. }) = chapter
            && !(least..=most).contains(&disks)
        {
            return Err(format!("this chapter takes {least} to {most} disks"));
        }
        let mut builder = Puzzle::builder()
            .disks(disks)
            .pegs(pegs)
            .rules(puzzle_field("rules").unwrap_or("classic"));
        builder =
            puzzle_field("from").into_iter().fold(builder, |builder, start| builder.start(start));
        builder = puzzle_field("to").into_iter().fold(builder, |builder, goal| builder.goal(goal));
        let puzzle = builder.build().map_err(reason)?;
        let name_list = puzzle_field("names").unwrap_or_default();
        let rules = puzzle.rules().to_string();
        let title = RULES.into_iter().find(|(name, _)| *name == rules).map(|(_, title)| title);
        let count = |name| {
            let parsed = |text: &str| text.parse().ok().filter(|_| text.len() < 100);
            field(name)
                .map(|text| parsed(text).ok_or(format!("the {name} must be a whole number")))
                .transpose()
        };
        Ok(Self {
            puzzle,
            names: names(name_list, pegs)?.calling_the_rules(title),
            name_list: name_list.into(),
            view: Some(view)
                .filter(|view| VIEWS.contains(view))
                .ok_or("the view must be play, learn or check")?
                .into(),
            step: count("step")?.unwrap_or_default(),
            chapter,
            page: chapter
                .and(field("page").or(field("python").and(Some("python"))))
                .map(String::from),
            line: count("line")?,
            dialect: field("code").map_or(Ok(&DIALECTS[0]), dialect)?,
            exercise: field("program").map(str::parse).transpose()?.unwrap_or_default(),
            // Read without trimming, since indentation matters in Python.
            python: fields
                .0
                .get("python")
                .filter(|_| chapter.is_some_and(|chapter| chapter.name == "turn"))
                .map(|text| text.replace("\r\n", "\n")),
        })
    }

    pub fn with_puzzle(self, puzzle: Puzzle) -> Self {
        Self { puzzle, step: BigUint::ZERO, line: self.line.map(|_| BigUint::ZERO), ..self }
    }

    /// A link to play a puzzle.
    pub fn of(puzzle: Puzzle) -> Result<Self, String> {
        Ok(Self::parse("v=1&disks=0")?.with_puzzle(puzzle))
    }

    pub fn fields(&self) -> Link {
        let puzzle = &self.puzzle;
        Link {
            v: VERSION,
            view: self.view.clone(),
            disks: puzzle.disks().to_string(),
            pegs: puzzle.pegs().to_string(),
            rules: puzzle.rules().to_string(),
            from: end(puzzle.start()),
            to: end(puzzle.goal()),
            names: self.name_list.clone(),
            step: self.step.to_string(),
            chapter: self.chapter.map(|chapter| chapter.name),
            page: self.page.clone(),
            line: self.line.as_ref().map(BigUint::to_string),
            code: (*self.dialect != DIALECTS[0]).then_some(self.dialect.name),
            program: (self.exercise != Exercise::default()).then(|| self.exercise.as_str().into()),
            python: self.python.clone(),
        }
    }
}

/// Throws the reason if the link is damaged.
#[wasm_bindgen(js_name = readLink)]
pub fn read_link(fragment: &str) -> Sent<Link> {
    send(ParsedLink::parse(fragment)?.fields())
}

/// The same link with a scrambled start.
#[wasm_bindgen]
pub fn scramble(fragment: &str, seed: u32) -> Sent<Link> {
    let link = ParsedLink::parse(fragment)?;
    let puzzle = link.puzzle.scrambled(seed.into());
    send(link.with_puzzle(puzzle).fields())
}

/// The same link with one more disk.
#[wasm_bindgen]
pub fn grow(fragment: &str) -> Sent<Link> {
    let link = ParsedLink::parse(fragment)?;
    let puzzle = link.puzzle.with_one_more_disk().map_err(reason)?;
    send(link.with_puzzle(puzzle).fields())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn json(link: &ParsedLink) -> String {
        serde_json::to_value(link.fields()).unwrap().to_string()
    }

    /// A released format: this link never changes.
    #[test]
    fn a_version_1_link_opens_whole() {
        let link = ParsedLink::parse("#v=1&view=learn&disks=3&pegs=4&rules=AB%2CBC%2CCD%2CDA&from=ABB&to=C&names=a+b,%3Cc%3E,d,e&step=5").unwrap();
        assert_eq!(
            json(&link),
            r#"{"disks":"3","from":"ABB","names":"a b,<c>,d,e","pegs":"4","rules":"cyclic","step":"5","to":"C","v":"1","view":"learn"}"#
        );
    }

    /// This link is in a released format too.
    #[test]
    fn a_link_to_the_lesson_opens_whole() {
        let link = ParsedLink::parse(
            "#v=1&view=learn&chapter=turn&disks=2&line=9&code=java&program=d.c1st_.mst.c0pst",
        )
        .unwrap();
        assert_eq!(
            json(&link),
            r#"{"chapter":"turn","code":"java","disks":"2","from":"A","line":"9","names":"","pegs":"3","program":"d.c1st_.mst.c0pst","rules":"classic","step":"0","to":"C","v":"1","view":"learn"}"#
        );
        let names = ["puzzle", "idea", "code", "turn", "cost", "binary"];
        for (name, number) in names.into_iter().zip(1..) {
            let short = ParsedLink::parse(&format!("v=1&chapter={number}")).unwrap();
            assert_eq!(
                short,
                ParsedLink::parse(&format!("v=1&view=learn&chapter={name}&pegs=4")).unwrap()
            );
        }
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
            ("v=1&chapter=7", "puzzle, idea"),
            ("v=1&chapter=code&disks=64", "1 to 6 disks"),
            ("v=1&chapter=code&line=x", "line"),
            ("v=1&chapter=code&code=cobol", "python, c"),
            ("v=1&chapter=turn&program=a.c1stp.mst", "program"),
        ];
        for (fragment, cause) in cases {
            assert!(ParsedLink::parse(fragment).unwrap_err().contains(cause), "{fragment}");
        }
    }
}
