//! The game, which runs on the page's own thread, and its coach, which runs in a worker.

use hanoi::game::{self, Game};
use hanoi::notation::Names;
use hanoi::picture::Scene;
use hanoi::{Guide, Move, Peg};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::link::Link;
use crate::{board, budget, moved};

#[wasm_bindgen]
pub struct Play {
    game: Game,
    names: Names,
}

fn pegs(from: usize, to: usize) -> Result<(Peg, Peg), String> {
    Peg::new(from).zip(Peg::new(to)).ok_or_else(|| "there is no such peg".into())
}

#[wasm_bindgen]
impl Play {
    /// A game of the link's puzzle: the saved one, if it is of that puzzle.
    #[wasm_bindgen(constructor)]
    pub fn new(fragment: &str, save: &str) -> Result<Self, String> {
        let Link { puzzle, names, .. } = Link::parse(fragment)?;
        let saved = Game::load(save).ok().filter(|game| *game.puzzle() == puzzle);
        Ok(Self { game: saved.unwrap_or_else(|| Game::new(puzzle)), names })
    }

    /// The fields of a link to a saved game's puzzle.
    #[wasm_bindgen(js_name = linkOf)]
    pub fn link_of(save: &str) -> Result<String, String> {
        let game = Game::load(save).map_err(|error| error.to_string())?;
        Ok(Link::parse("v=1&disks=0")?.with_puzzle(game.puzzle().clone()).fields())
    }

    pub fn save(&self) -> String {
        self.game.save()
    }

    pub fn play(&mut self, from: usize, to: usize) -> Result<String, String> {
        let (from, to) = pegs(from, to)?;
        let step = self.game.play(from, to, &self.names).map_err(|refused| refused.to_string())?;
        Ok(moved(step, &self.names))
    }

    pub fn hint(&mut self, disk: usize, from: usize, to: usize) -> Result<String, String> {
        let step = pegs(from, to).map(|(from, to)| Move::new(disk, from, to))?;
        self.game.hint(step).map_err(|refused| refused.to_string())?;
        Ok(format!("Hint: moved {}.", self.names.phrase(step)))
    }

    pub fn undo(&mut self) -> bool {
        self.game.undo()
    }

    pub fn redo(&mut self) -> bool {
        self.game.redo()
    }

    pub fn restart(&mut self) -> bool {
        self.game.restart()
    }

    pub fn state(&self) -> String {
        let (game, puzzle) = (&self.game, self.game.puzzle());
        let state = json!({
            "board": board(puzzle, game.position(), &self.names),
            "goal": board(puzzle, puzzle.goal(), &self.names),
            "goalPeg": puzzle.goal().tower_peg().map(Peg::index),
            "moves": game.moves().len(),
            "isWon": game.is_won(),
            "canUndo": game.can_undo(),
            "canRedo": game.can_redo(),
        });
        state.to_string()
    }
}

/// What the searches say of a saved game. The start's advice is kept from call to call.
#[wasm_bindgen]
#[derive(Default)]
pub struct Coach {
    known: Vec<(hanoi::Puzzle, hanoi::Advice)>,
}

#[wasm_bindgen]
impl Coach {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn consult(&mut self, fragment: &str, save: &str) -> Result<String, String> {
        let Play { game, names } = Play::new(fragment, save)?;
        let puzzle = game.puzzle();
        let (mut earlier, known) = (game.clone(), std::mem::take(&mut self.known));
        let has_just_moved = earlier.undo() && earlier.moves().len() + 1 == game.moves().len();
        let mut advise = |position: &hanoi::Position| {
            let asked = puzzle.starting_at(position.clone()).ok()?;
            let advice = known
                .iter()
                .chain(&self.known)
                .find(|(known, _)| *known == asked)
                .map(|(_, advice)| advice.clone());
            let advice = advice.or_else(|| Guide::new(puzzle, budget()).advise(position).ok())?;
            self.known.push((asked, advice.clone()));
            Some(advice)
        };
        let (best, here) = (advise(puzzle.start()), advise(game.position()));
        let before = has_just_moved.then(|| advise(earlier.position())).flatten();
        let solution = (puzzle.pegs() == 3).then(|| puzzle.solve().ok()).flatten();
        let advice = json!({
            "best": best.as_ref().map(|best| best.distance.to_string()),
            "isProven": best.as_ref().is_some_and(|best| best.proven),
            "next": here.as_ref().and_then(|here| here.next).map(|step| [step.disk, step.from.index(), step.to.index()]),
            "remark": before.zip(here).map(|(before, here)| game::coach(&before, &here)),
            "summary": game::summary(&game, best.as_ref()),
            "graph": solution.and_then(|solution| Scene::new(&solution).names(names).path(game.moves()).graph().ok()),
        });
        Ok(advice.to_string())
    }
}
