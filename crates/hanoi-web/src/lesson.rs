//! The parts of the lesson that are always quick, and so run on the page's own thread.

use hanoi::Puzzle;
use hanoi::frontend::chapters::{self, BigStep, Blank, Exercise, ExerciseLine, cost};
use hanoi::frontend::stepping::{self, DIALECTS};
use hanoi::lesson::{Language, Recursion, Signature};
use hanoi::notation::Names;
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::board::{BoardState, Roles};
use crate::chapter::{CHAPTERS, Chapter};
use crate::link::ParsedLink;
use crate::{Sent, reason, send};

#[derive(Serialize, Tsify)]
pub struct Dialect {
    name: &'static str,
    title: &'static str,
    file: &'static str,
    command: &'static str,
}

#[derive(Serialize, Tsify)]
pub struct Course {
    chapters: &'static [Chapter],
    dialects: Vec<Dialect>,
}

#[wasm_bindgen]
pub fn course() -> Sent<Course> {
    let dialect = |&stepping::Dialect { name, title, file, command, .. }| Dialect {
        name,
        title,
        file,
        command,
    };
    send(Course { chapters: &CHAPTERS, dialects: DIALECTS.iter().map(dialect).collect() })
}

/// What is known of a link's puzzle without a search.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Preview {
    start: BoardState,
    goal: BoardState,
    why_no_recursion: Option<String>,
}

#[wasm_bindgen]
pub fn preview(fragment: &str) -> Sent<Preview> {
    let ParsedLink { puzzle, names, .. } = ParsedLink::parse(fragment)?;
    let [start, goal] =
        [puzzle.start(), puzzle.goal()].map(|end| BoardState::new(&puzzle, end, &names));
    send(Preview { start, goal, why_no_recursion: chapters::why_no_recursion(&puzzle) })
}

/// The second chapter's view of a solution as three big steps: smaller disks aside, largest, and back.
#[derive(Serialize, Tsify)]
pub struct Outline {
    /// The place that is shown, and those one step earlier and later.
    place: String,
    back: Option<String>,
    next: Option<String>,
    board: BoardState,
    roles: Roles,
    said: String,
    steps: Vec<BigStep>,
}

/// Gives the start, if there is no such place.
#[wasm_bindgen]
pub fn outline(disks: usize, place: &str) -> Sent<Outline> {
    let puzzle = Puzzle::tower(disks).map_err(reason)?;
    let at = |place: &str| Some((place.to_owned(), chapters::Outline::new(disks, place)?));
    let (place, chapters::Outline { call, position, sentence, steps, back, next }) =
        at(place).or_else(|| at("0")).ok_or("the tower has no block")?;
    let board = BoardState::new(&puzzle, &position, &Names::default());
    let roles = stepping::Roles::from(call).into();
    send(Outline { place, back, next, board, roles, said: sentence, steps })
}

/// A link's program, with its blanks.
#[derive(Serialize, Tsify)]
pub struct Worksheet {
    program: String,
    base: Blank,
    lines: Vec<ExerciseLine>,
}

#[wasm_bindgen]
pub fn worksheet(fragment: &str) -> Sent<Worksheet> {
    let ParsedLink { puzzle, exercise, dialect, .. } = ParsedLink::parse(fragment)?;
    let lines = exercise.lines(dialect.language, puzzle.disks());
    send(Worksheet { program: exercise.as_str().into(), base: exercise.base_case(), lines })
}

/// The whole program as a file: the link's own if it has one, and else the textbook's.
#[wasm_bindgen]
pub fn source(fragment: &str) -> Result<String, String> {
    let ParsedLink { exercise, dialect, .. } = ParsedLink::parse(fragment)?;
    let recursion =
        if exercise == Exercise::default() { Recursion::TEXTBOOK } else { exercise.recursion()? };
    Ok(recursion.code(dialect.language))
}

/// A Python program whose function is still to be written.
#[wasm_bindgen]
pub fn skeleton() -> String {
    Signature::default().skeleton(Language::Python)
}

#[derive(Serialize, Tsify)]
pub struct Cost {
    moves: String,
    /// Labels, each with its amount.
    facts: Vec<(&'static str, String)>,
}

#[wasm_bindgen]
pub fn cost(disks: usize) -> Sent<Cost> {
    send(Cost { moves: cost::moves(disks).to_string(), facts: cost::facts(disks).into() })
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Judgement {
    is_right: bool,
    words: String,
}

/// Judges a learner's guess at the number of moves for `disks`.
#[wasm_bindgen(js_name = judgeCount)]
pub fn judge_count(disks: usize, guess: &str) -> Sent<Judgement> {
    let (is_right, words) = cost::judge(disks, guess);
    send(Judgement { is_right, words })
}
