//! A solution, a learner's program or a pasted list, to be stepped through. It lives in a worker.

use hanoi::Puzzle;
use hanoi::check::{Checker, Remedy};
use hanoi::course::{Cursor, Step, Stride, Trial};
use hanoi::units::parse_moves;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::link::{self, Link};
use crate::{budget, moment};

/// The page's words for what a report advises. It has no setting for some remedies.
fn wording(remedy: Remedy) -> Option<String> {
    Some(match remedy {
        Remedy::Template => "write each move like 'Move disk 1 from A to C'".into(),
        Remedy::Names => "list the pegs' names in order under More, in Peg names".into(),
        Remedy::Pegs => "change Pegs".into(),
        Remedy::Disks(disks) => format!("set Disks to {disks}"),
        Remedy::Goal(peg) => format!("set Goal to {peg}, under More"),
        Remedy::AnswerAfter => "paste one list alone".into(),
        _ => return None,
    })
}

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

    /// The disks are inferred if `infers_disks`, and the link's puzzle is one of towers.
    pub fn check(
        &mut self,
        fragment: &str,
        text: &str,
        infers_disks: bool,
    ) -> Result<String, String> {
        let Link { puzzle, names, .. } = Link::parse(fragment)?;
        let builder = match puzzle
            .start()
            .tower_peg()
            .zip(puzzle.goal().tower_peg())
            .filter(|_| infers_disks)
        {
            Some((from, to)) => Puzzle::builder()
                .pegs(puzzle.pegs())
                .rules(puzzle.rules().to_string())
                .start(from.to_string())
                .goal(to.to_string()),
            None => (&puzzle).into(),
        };
        let report = Checker::new(&builder)
            .map_err(|error| error.to_string())?
            .names(names.clone())
            .budget(budget())
            .wording(wording)
            .check(text);
        let waste = report.first_wasted.map(|wasted| wasted.sentence(&names));
        let moves =
            report.played().filter(|_| report.first_line.is_some() && report.puzzle.disks() <= 100);
        let about = json!({
            "verdict": report.verdict.as_str(),
            "message": report.message,
            "line": report.illegal.as_ref().map(|illegal| json!({ "number": illegal.line, "quote": illegal.quote })),
            "remarks": waste.into_iter().chain(report.slips).collect::<Vec<_>>(),
            "reading": report.reading,
            "hasMoves": moves.is_some(),
        });
        let ending = if report.verdict.is_solved() { "Solved." } else { "The replay stops here." };
        self.cursor = moves.map(|moves| Cursor::replay(moves, names, ending.into()));
        Ok(about.to_string())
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
