//! The parts of the lesson that are always quick, and so run on the page's own thread.

use hanoi::Puzzle;
use hanoi::course::{self, CHAPTERS, Chapter, DIALECTS, Dialect, Exercise, Outline, cost};
use hanoi::lesson::Recursion;
use hanoi::notation::Names;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::link::Link;
use crate::{board, roles};

/// The lesson's words, and its languages.
#[wasm_bindgen]
pub fn course() -> String {
    let chapter = |Chapter { name, title, tab, paragraphs, task, sizes, .. }: &Chapter| json!({ "name": name, "title": title, "tab": tab, "paragraphs": paragraphs, "task": task, "sizes": [sizes.start(), sizes.end()] });
    let dialect = |Dialect { name, title, file, command, .. }: &Dialect| json!({ "name": name, "title": title, "file": file, "command": command });
    let (chapters, dialects) = (CHAPTERS.each_ref().map(chapter), DIALECTS.each_ref().map(dialect));
    json!({ "chapters": chapters, "dialects": dialects, "legend": cost::LEGEND, "aboutTheStack": course::ABOUT_THE_STACK }).to_string()
}

/// What is known of a link's puzzle without a search.
#[wasm_bindgen]
pub fn preview(fragment: &str) -> Result<String, String> {
    let Link { puzzle, names, .. } = Link::parse(fragment)?;
    let [start, goal] = [puzzle.start(), puzzle.goal()].map(|end| board(&puzzle, end, &names));
    Ok(json!({ "start": start, "goal": goal, "whyNoRecursion": course::why_no_recursion(&puzzle) })
        .to_string())
}

#[wasm_bindgen]
pub fn praise(disks: usize) -> String {
    course::praise(disks).into()
}

#[wasm_bindgen]
pub fn outline(disks: usize, place: &str) -> Result<String, String> {
    let puzzle = Puzzle::tower(disks).map_err(|error| error.to_string())?;
    let Outline { call, position, sentence, steps, back, next } =
        Outline::new(disks, place).ok_or("there is no such step")?;
    let board = board(&puzzle, &position, &Names::default());
    Ok(json!({ "board": board, "roles": roles(call.into()), "said": sentence, "steps": steps, "back": back, "next": next }).to_string())
}

/// The link's program, with its blanks.
#[wasm_bindgen]
pub fn exercise(fragment: &str) -> Result<String, String> {
    let Link { puzzle, exercise, dialect, .. } = Link::parse(fragment)?;
    let (program, lines) = (exercise.as_str(), exercise.lines(dialect.language, puzzle.disks()));
    Ok(json!({ "program": program, "base": exercise.base_case(), "lines": lines }).to_string())
}

/// The whole program as a file: the link's own if it has one, and else the textbook's.
#[wasm_bindgen]
pub fn source(fragment: &str) -> Result<String, String> {
    let Link { exercise, dialect, .. } = Link::parse(fragment)?;
    let recursion =
        if exercise == Exercise::default() { Recursion::TEXTBOOK } else { exercise.recursion()? };
    Ok(recursion.code(dialect.language))
}

#[wasm_bindgen]
pub fn cost(disks: usize) -> String {
    json!({ "moves": cost::moves(disks).to_string(), "facts": cost::facts(disks) }).to_string()
}

#[wasm_bindgen(js_name = judgeCount)]
pub fn judge_count(disks: usize, guess: &str) -> String {
    json!(cost::judge(disks, guess)).to_string()
}
