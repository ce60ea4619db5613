//! The game, which runs on the page's own thread, and its coach, which runs in a worker.

use hanoi::game::Game;
use hanoi::picture::Scene;
use hanoi::play::{Adviser, Answer, Command, Event, Question, Session, Way};
use hanoi::{Move, Peg};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::link::Link;
use crate::{board, budget, restart_clock};

/// An answer between the two threads: a position, with its distance, its proof and its moves.
type Sent = (String, Result<(String, bool, Vec<[usize; 3]>), String>);

#[wasm_bindgen]
pub struct Play(Session);

/// Whether there is anything to store.
fn has_changed(event: Option<Event>) -> bool {
    event.is_some_and(|event| !matches!(event, Event::Refused(_)))
}

#[wasm_bindgen]
impl Play {
    /// A game of the link's puzzle: the saved one, if it is of that puzzle.
    #[wasm_bindgen(constructor)]
    pub fn new(fragment: &str, save: &str, has_coach: bool) -> Result<Self, String> {
        let Link { puzzle, names, .. } = Link::parse(fragment)?;
        let saved = Game::load(save).ok().filter(|game| *game.puzzle() == puzzle);
        Ok(Self(Session::new(saved.unwrap_or_else(|| Game::new(puzzle)), names, has_coach)))
    }

    /// A saved game's link, and how far it has come.
    pub fn about(save: &str) -> Result<String, String> {
        let game = Game::load(save).map_err(|error| error.to_string())?;
        let link = Link::parse("v=1&disks=0")?.with_puzzle(game.puzzle().clone()).fields();
        let (moves, is_won) = (game.moves().len(), game.is_won());
        let is_begun = game.can_undo() || game.can_redo();
        Ok(format!(r#"{{"link":{link},"moves":{moves},"isWon":{is_won},"isBegun":{is_begun}}}"#))
    }

    pub fn save(&self) -> String {
        self.0.game().save()
    }

    #[wasm_bindgen(js_name = setCoach)]
    pub fn set_coach(&mut self, has_coach: bool) {
        self.0.has_coach = has_coach;
    }

    pub fn say(&mut self, text: &str) {
        self.0.say(text);
    }

    pub fn touch(&mut self, peg: usize) -> bool {
        has_changed(Peg::new(peg).and_then(|peg| self.0.touch(peg)))
    }

    pub fn command(&mut self, name: &str) -> bool {
        has_changed(self.0.command(match name {
            "undo" => Command::Undo,
            "redo" => Command::Redo,
            "restart" => Command::Restart,
            "hint" => Command::Hint,
            "afresh" => Command::NewGame,
            _ => return false,
        }))
    }

    /// The position that the coach is to be asked about, if there is one.
    pub fn question(&self) -> Option<String> {
        Some(self.0.question()?.puzzle.start().to_string())
    }

    pub fn take(&mut self, answer: &str) -> bool {
        has_changed(self.received(answer).and_then(|answer| self.0.take(answer)))
    }

    fn received(&self, answer: &str) -> Option<Answer> {
        let (position, way): Sent = serde_json::from_str(answer).ok()?;
        let step =
            |[disk, from, to]: [usize; 3]| Some(Move::new(disk, Peg::new(from)?, Peg::new(to)?));
        let way = match way {
            Ok((distance, proven, moves)) => Ok(Way {
                distance: distance.parse().ok()?,
                proven,
                moves: moves.into_iter().map(step).collect::<Option<_>>()?,
            }),
            Err(reason) => Err(reason),
        };
        Some(Answer { question: self.0.about(&position.parse().ok()?)?, way })
    }

    pub fn state(&self) -> String {
        let Session { names, message, .. } = &self.0;
        let (game, puzzle) = (self.0.game(), self.0.game().puzzle());
        let best = |way: &Way| json!({ "moves": way.distance.to_string(), "isProven": way.proven });
        let state = json!({
            "board": board(puzzle, game.position(), names),
            "goal": board(puzzle, puzzle.goal(), names),
            "goalPeg": puzzle.goal().tower_peg().map(Peg::index),
            "liftedFrom": self.0.lifted_from().map(Peg::index),
            "restriction": names.restriction(puzzle.rules()),
            "moves": game.moves().len(),
            "isWon": game.is_won(),
            "canUndo": game.can_undo(),
            "canRedo": game.can_redo(),
            "isSearching": self.0.best().is_none(),
            "best": self.0.best().flatten().map(best),
            "said": if game.is_won() { self.0.summary() } else { message.text.clone() },
            "isRefusal": message.is_refusal,
            "remark": self.0.remark(),
        });
        state.to_string()
    }

    /// All positions with the player's path, unless they are too many to draw.
    pub fn graph(&self) -> Option<String> {
        let (game, names) = (self.0.game(), self.0.names.clone());
        let solution = Some(game.puzzle()).filter(|puzzle| puzzle.pegs() == 3)?.solve().ok()?;
        Scene::new(&solution).names(names).path(game.moves()).graph().ok()
    }
}

#[wasm_bindgen]
pub struct Coach(Adviser);

#[wasm_bindgen]
impl Coach {
    #[wasm_bindgen(constructor)]
    #[allow(clippy::new_without_default, reason = "only JavaScript makes one")]
    pub fn new() -> Self {
        Self(Adviser::new(budget()))
    }

    /// The answer about a position of the link's puzzle, for [`Play::take`].
    pub fn answer(&mut self, fragment: &str, position: String) -> Result<String, String> {
        let Link { puzzle, .. } = Link::parse(fragment)?;
        let puzzle = position.parse().and_then(|position| puzzle.starting_at(position));
        let puzzle = puzzle.map_err(|error| error.to_string())?;
        restart_clock();
        let Answer { way, .. } = self.0.answer(Question { puzzle, wants_all: false });
        let step = |Move { disk, from, to }| [disk, from.index(), to.index()];
        let way = way.map(|way| {
            (way.distance.to_string(), way.proven, way.moves.into_iter().map(step).collect())
        });
        let sent: Sent = (position, way);
        Ok(json!(sent).to_string())
    }
}
