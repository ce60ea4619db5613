//! Recognises other names that datasets give to a puzzle's fields, such as `num_pegs` for `pegs`. A
//! row that uses such an *alias* must not be graded against the default puzzle.

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::value::RawValue;

use super::field::{BATCH_IDS, unlisted};
use super::json::{self, Object, plain};
use super::problem::{has_generated_prompt, is_generated_id};
use super::{Field, Row};
use crate::{Peg, Puzzle, Rules};

/// How sure it is that a row's field gives a part of the puzzle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Trust {
    /// The name is unambiguous, like `num_pegs`, so the value is used.
    Sure,
    /// Its name is sure, but its value cannot be read for certain: `"goal_peg": 2` may count from 0.
    Odd,
    /// Its name may mean something else, as `source` and `final_state` may.
    Loose,
}

pub(super) struct Alias {
    pub field: Field,
    pub path: String,
    pub text: String,
    pub trust: Trust,
}

impl Alias {
    /// Whether an `Odd` value is a readable start or goal after all. Only the number of pegs tells
    /// a position in small letters, such as `abb`, from a word such as `left`.
    pub fn is_position(&self, pegs: usize) -> bool {
        let is_any = self.field == Field::To && self.text.eq_ignore_ascii_case("any");
        let is_end = self.trust == Trust::Odd && matches!(self.field, Field::From | Field::To);
        is_end && (is_any || are_pegs(&self.text, pegs))
    }
}

fn are_pegs(word: &str, pegs: usize) -> bool {
    word.chars().all(|letter| Peg::from_letter(letter).is_some_and(|peg| peg.index() < pegs))
}

const COUNT: &str = "|n|num|number|numberof|no|noof|nb|total";
const PLACE: &str = "peg|rod|pole|tower|stack|state|position|pos|config|configuration|board|layout|\
    pegs|rods|towers|stacks|pegindex|pegidx|pegid";
/// Each name joins one word from each list (`num` + `disks`), in [`plain`] form. Later entries win.
const NAMES: [(Field, Trust, &[&str]); 14] = [
    (Field::Disks, Trust::Sure, &[COUNT, "disks|discs|rings"]),
    (Field::Disks, Trust::Sure, &["|n|num", "disk|disc|disks|discs", "count|num|number"]),
    (Field::Pegs, Trust::Loose, &[COUNT, "towers|stacks|sticks|posts|columns|peg"]),
    (Field::Pegs, Trust::Sure, &[COUNT, "pegs|rods|poles"]),
    (Field::Pegs, Trust::Sure, &["peg|rod|pole|pegs|rods", "count"]),
    (Field::From, Trust::Loose, &["|peg|rod", "source|src|origin|from|start"]),
    (Field::From, Trust::Sure, &["start|starting|initial|init|source|src|from", PLACE]),
    (Field::To, Trust::Loose, &["|peg|rod", "target|tgt|destination|dest|dst|to|goal"]),
    (Field::To, Trust::Loose, &["end|ending|final", PLACE]),
    (Field::To, Trust::Sure, &["goal|target|destination|dest|dst|to", PLACE]),
    (Field::Rules, Trust::Loose, &["|puzzle|move", "variation|mode|type|kind|task"]),
    (Field::Rules, Trust::Odd, &["allowed|forbidden|banned", "moves|edges|transitions|directions"]),
    (Field::Rules, Trust::Odd, &["|is|only", "cyclic|adjacent|clockwise", "|only"]),
    (Field::Question, Trust::Sure, &["prompt|input|problem"]),
];
/// Any other name counts as `Loose` if it contains one of these words, as `to_x` and `pegs_initial` do.
const WORDS: [(Field, &str); 5] = [
    (Field::To, "to goal target tgt destination dest dst end final expected desired"),
    (Field::From, "from start starting initial init source src origin begin"),
    (Field::From, "state board position puzzle setup stacks towers arrangement configuration"),
    (Field::Pegs, "pegs rods"),
    (Field::Rules, "rule rules ruleset variant constraint constraints restriction restrictions"),
];
/// The documented names. Nested in another object, as in `doc.from`, they count as aliases.
const USUAL: [(&str, Field); 8] = [
    ("from", Field::From),
    ("start", Field::From),
    ("to", Field::To),
    ("goal", Field::To),
    ("rules", Field::Rules),
    ("pegbase", Field::PegBase),
    ("pegnames", Field::PegNames),
    ("question", Field::Question),
];
/// Objects that describe the task. In another, such as `last_move`, `to` may mean anything.
const CONTAINERS: [&str; 6] = ["metadata", "meta", "doc", "puzzle", "problem", "extrainfo"];
const MOST_DEPTH: usize = 3;
/// Under an unknown name, a value of this many bytes or more is ignored, unless it is a list.
const LONGEST_WORD: usize = 70;

static KNOWN: LazyLock<FxHashMap<String, (Field, Trust)>> = LazyLock::new(|| {
    let spellings = |lists: &[&str]| {
        lists.iter().fold(vec![String::new()], |starts, list| {
            let longer = |word| starts.iter().map(move |start| format!("{start}{word}"));
            list.split('|').flat_map(longer).collect()
        })
    };
    let names = NAMES.into_iter().flat_map(|(field, trust, lists)| {
        spellings(lists).into_iter().map(move |name| (name, (field, trust)))
    });
    names.chain(USUAL.map(|(name, field)| (name.into(), (field, Trust::Sure)))).collect()
});

/// Maps each word in [`WORDS`] to the index of its entry there.
static KNOWN_WORDS: LazyLock<FxHashMap<&str, usize>> = LazyLock::new(|| {
    let lines = WORDS.into_iter().enumerate();
    lines.flat_map(|(line, (_, words))| words.split(' ').map(move |word| (word, line))).collect()
});

/// Whether a row has the id or the prompt of a generated puzzle, which is seldom a tower.
pub(super) fn is_generated(row: &Row) -> bool {
    row.fields().any(|(name, value)| {
        let is_id = name == "id" || BATCH_IDS.contains(&name);
        has_generated_prompt(value.get())
            || (is_id && is_generated_id(value.get().trim_matches('"')))
    })
}

/// The fields of a row that may give its puzzle under another name. Skips paths that `is_taken` accepts.
pub(super) fn of(row: &Row, is_taken: &dyn Fn(&str) -> bool) -> Vec<Alias> {
    let mut search = Search { is_taken, found: Vec::new() };
    row.fields().for_each(|(name, value)| search.see(name, value, 0));
    search.found
}

struct Search<'a> {
    is_taken: &'a dyn Fn(&str) -> bool,
    found: Vec<Alias>,
}

impl Search<'_> {
    fn see(&mut self, path: &str, value: &RawValue, depth: usize) {
        if (self.is_taken)(path) || ["null", "false", "\"\"", "[]"].contains(&value.get()) {
            return;
        }
        let name = memchr::memrchr(b'.', path.as_bytes()).map_or(path, |dot| &path[dot + 1..]);
        let is_container = || CONTAINERS.contains(&&*plain(name));
        let is_object = matches!(value.get().as_bytes(), [b'{', ..] | [b'"', b'{', ..]);
        if !is_object || !is_container() {
            self.found.extend(alias(path, name, value));
        }
        if !is_object || depth == MOST_DEPTH || (depth > 0 && !is_container()) {
            return;
        }
        // A CSV cell holds an object as text.
        let text = json::text(value);
        match Object::parse(&text) {
            Some(Object(fields)) => {
                let mut inner_path = format!("{path}.");
                for (name, inner) in fields {
                    inner_path.replace_range(path.len() + 1.., &name);
                    self.see(&inner_path, inner, depth + 1);
                }
            }
            // Of a dictionary as Python prints it, only the names are read.
            None => {
                let names = text
                    .split("':")
                    .filter_map(|part| KNOWN.get(&*plain(part.rsplit_once('\'')?.1)));
                let odd = |field| Alias {
                    field,
                    path: path.into(),
                    text: text.clone(),
                    trust: Trust::Odd,
                };
                let is_puzzle =
                    |(field, trust): &&_| *trust == Trust::Sure && *field != Field::Question;
                let fields: FxHashSet<_> =
                    names.filter(is_puzzle).map(|&(field, _)| field).collect();
                self.found
                    .extend(Field::ALL.into_iter().filter(|own| fields.contains(own)).map(odd));
            }
        }
    }
}

fn alias(path: &str, name: &str, value: &RawValue) -> Option<Alias> {
    let is_number = value.get().starts_with(|c: char| c.is_ascii_digit());
    let by_word = || {
        let words = name.split(['_', ' ', '-']);
        let (field, _) = WORDS[*words.filter_map(|word| KNOWN_WORDS.get(&*plain(word))).min()?];
        // A number fits only the peg count: `steps_to_goal` is not a goal. Nor is `final_answer`.
        (is_number == (field == Field::Pegs) && !name.contains("answer"))
            .then_some((field, Trust::Loose))
    };
    let name = plain(name);
    let is_short = value.get().len() < LONGEST_WORD
        || value.get().starts_with('[')
        || value.get().starts_with("\"[");
    let (field, trust) = KNOWN.get(&*name).copied().or_else(|| is_short.then(by_word)?)?;
    let is_no_question = field == Field::Question && !value.get().contains("from Peg");
    if is_no_question || path.trim().eq_ignore_ascii_case(field.as_str()) {
        return None;
    }
    let text = json::text(value).trim().to_owned();
    let is_readable = match (field, text.parse::<f64>()) {
        (Field::Disks | Field::Pegs, number) => number.is_ok(),
        // These are how a table says no in a column such as `is_cyclic`.
        (Field::Rules, _) if ["0", "False", "false", "[]"].contains(&&text[..]) => return None,
        // `start` may be a time or a date.
        (Field::From | Field::To, Ok(number))
            if is_number && (number.fract() != 0.0 || number > 1e9) =>
        {
            return None;
        }
        (Field::From | Field::To, _) if text.starts_with("20") && text.get(4..5) == Some("-") => {
            return None;
        }
        (Field::From | Field::To, Ok(number)) => number <= 26.0 && USUAL.contains(&(&name, field)),
        (Field::From | Field::To, _) => {
            text.starts_with('[') || text.len() == 1 || text.chars().all(|c| c.is_ascii_uppercase())
        }
        _ => true,
    };
    let is_contained = path.rsplit('.').skip(1).all(|step| CONTAINERS.contains(&&*plain(step)));
    let trust = match trust {
        Trust::Sure if !is_contained => Trust::Loose,
        Trust::Sure if !is_readable => Trust::Odd,
        trust => trust,
    };
    (!text.is_empty()).then(|| Alias { field, path: path.into(), text, trust })
}

/// Whether `text` is a plausible value of `field` for a puzzle of this size.
pub(super) fn could_be(field: Field, text: &str, puzzle: &Puzzle) -> bool {
    let (text, pegs) = (text.to_ascii_lowercase(), puzzle.pegs());
    let has = |words: &str| {
        text.split(|c: char| !c.is_alphabetic()).any(|word| words.split(' ').any(|own| own == word))
    };
    let number = text.parse::<f64>().ok().filter(|number| number.fract() == 0.0);
    match field {
        Field::Pegs => number.is_some_and(|number| (3.0..=26.0).contains(&number)),
        Field::From | Field::To => {
            // `target` may be a list of moves, but only a board has one number for each disk.
            let numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|own| !own.is_empty());
            let is_board = text.starts_with("[[") && numbers.count() == puzzle.disks();
            number.is_some_and(|number| (0.0..=pegs as f64).contains(&number))
                || (are_pegs(&text, pegs) && [1, puzzle.disks()].contains(&text.len()))
                || (text.len() < 16 && has("peg rod tower left middle center centre right"))
                || is_board
                || (text.starts_with('{') && text.matches('[').count() == pegs)
        }
        Field::Rules => {
            has("cyclic adjacent star clockwise") || Rules::parse(&unlisted(&text), pegs).is_ok()
        }
        _ => false,
    }
}
