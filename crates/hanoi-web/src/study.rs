//! A solution, a learner's program or a pasted list, to be stepped through. It lives in a worker.

use hanoi::course::{Cursor, Step, Stride, Trial};
use hanoi::units::parse_moves;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::link::{self, Link};
use crate::{Fields, budget, moment, report};

#[wasm_bindgen]
#[derive(Default)]
pub struct Study {
    cursor: Option<Cursor>,
    /// The last that was found, since new names for the pegs need no new search.
    solution: Option<hanoi::Solution>,
}

#[wasm_bindgen]
impl Study {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Goes to the link's place in its puzzle's solution.
    pub fn solve(&mut self, fragment: &str) -> Result<String, String> {
        let Link { puzzle, names, step, line, .. } = Link::parse(fragment)?;
        let solution = match self.solution.take().filter(|known| *known.puzzle() == puzzle) {
            Some(known) => known,
            None => puzzle.solve_within(&budget()).map_err(|error| error.to_string())?,
        };
        let mut cursor = Cursor::new(self.solution.insert(solution).clone(), names);
        let line = line.filter(|_| cursor.has_program());
        cursor.set_stride(if line.is_some() { Stride::Line } else { Stride::Move });
        let place = line.unwrap_or(step);
        let about = json!({ "isProven": cursor.moves().is_proven(), "isPastTheEnd": place > *cursor.length() });
        cursor.go_to(place);
        self.cursor = Some(cursor);
        Ok(about.to_string())
    }

    /// Marks the link's program, and goes to the link's line in its run.
    pub fn attempt(&mut self, fragment: &str) -> Result<String, String> {
        let Link { puzzle, exercise, line, .. } = Link::parse(fragment)?;
        let Trial { has_passed, headline, diagnosis, mut cursor } =
            Trial::new(exercise.recursion()?, puzzle.disks()).map_err(|error| error.to_string())?;
        cursor.go_to(line.unwrap_or_default());
        let disks = self.cursor.insert(cursor).position().disks().to_string();
        let diagnosis = diagnosis.map(|diagnosis| {
            json!({ "isNamed": diagnosis.bug.is_some(), "finding": diagnosis.finding, "hint": diagnosis.hint })
        });
        Ok(json!({ "hasPassed": has_passed, "disks": disks, "headline": headline, "diagnosis": diagnosis })
            .to_string())
    }

    /// Checks a text with the options of the Check view, and goes to the start of its list.
    pub fn check(&mut self, fragment: &str, text: &str, options: &str) -> Result<String, String> {
        self.cursor = None;
        let (checked, cursor) =
            report::check(Link::parse(fragment)?, text, &Fields::parse(options))?;
        self.cursor = cursor;
        Ok(checked)
    }

    /// Moves the cursor, and gives all that is shown there: the code in this language, the tree on so
    /// many levels, and the graph if it is wanted.
    pub fn go(
        &mut self,
        action: &str,
        value: &str,
        code: &str,
        levels: usize,
        wants_graph: bool,
    ) -> Result<String, String> {
        let cursor = self.cursor.as_mut().ok_or("there is nothing to show")?;
        match action {
            "start" => cursor.step(Step::Start),
            "back" => cursor.step(Step::Back),
            "forward" => cursor.step(Step::Forward),
            "over" => cursor.step(Step::Over),
            "end" => cursor.step(Step::End),
            "place" => cursor.go_to(parse_moves(value)?),
            "move" => cursor.go_to_move(parse_moves(value)?).map_err(|error| error.to_string())?,
            "stride" => {
                cursor.set_stride(if value == "line" { Stride::Line } else { Stride::Move })
            }
            _ => {}
        }
        Ok(moment::of(cursor, link::dialect(code)?.language, levels, wants_graph).to_string())
    }
}
