//! The game, which runs on the page's own thread, and its coach, which runs in a worker.

use hanoi::frontend::session::{Adviser, Answer, Command, Event, Question, Session, Way};
use hanoi::game::Game;
use hanoi::picture::Scene;
use hanoi::{Move, Peg};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::board::BoardState;
use crate::link::{Link, ParsedLink};
use crate::{Sent, budget, reason, restart_clock, send};

/// A saved game's puzzle, and how far it has come.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SavedGame {
    link: Link,
    moves: usize,
    is_won: bool,
    is_begun: bool,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct GameState {
    board: BoardState,
    goal: BoardState,
    goal_peg: Option<usize>,
    lifted_from: Option<usize>,
    /// Which moves the rules allow, if not all.
    restriction: Option<String>,
    /// Some of the pegs' keys, such as `1 2 3 or a b c`.
    keys: Option<String>,
    moves: usize,
    /// The board looks like the goal. It is a win only if the start did not.
    is_at_goal: bool,
    is_won: bool,
    can_undo: bool,
    can_redo: bool,
    is_searching: bool,
    /// The length of the best solution that is known, and whether it is proven shortest.
    best: Option<(String, bool)>,
    said: String,
    is_refusal: bool,
    /// The coach's remark.
    remark: Option<String>,
}

/// What the coach's thread says of a position: its distance, whether that is proven, and each move's
/// disk and pegs; or else the reason that it cannot say.
#[derive(Serialize, Deserialize, Tsify)]
pub struct CoachAnswer {
    position: String,
    #[tsify(type = "unknown")]
    way: Result<(String, bool, Vec<[usize; 3]>), String>,
}

#[wasm_bindgen]
pub struct Play(Session);

/// Whether there is anything to store.
fn has_changed(event: Option<Event>) -> bool {
    event.is_some_and(|event| !matches!(event, Event::Refused(_)))
}

/// `touch`, `command` and `take` say whether the game has changed.
#[wasm_bindgen]
impl Play {
    /// A game of the link's puzzle: the saved one, if it is of that puzzle.
    #[wasm_bindgen(constructor)]
    pub fn new(fragment: &str, save: &str, has_coach: bool) -> Result<Self, String> {
        let ParsedLink { puzzle, names, .. } = ParsedLink::parse(fragment)?;
        let saved = Game::load(save).ok().filter(|game| *game.puzzle() == puzzle);
        Ok(Self(Session::new(saved.unwrap_or_else(|| Game::new(puzzle)), names, has_coach)))
    }

    pub fn about(save: &str) -> Sent<SavedGame> {
        let game = Game::load(save).map_err(reason)?;
        send(SavedGame {
            link: ParsedLink::of(game.puzzle().clone())?.fields(),
            moves: game.moves().len(),
            is_won: game.is_won(),
            is_begun: game.can_undo() || game.can_redo(),
        })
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

    #[wasm_bindgen(js_name = pegOfKey)]
    pub fn peg_of_key(&self, key: &str) -> Option<usize> {
        self.0.keys().peg(key.parse().ok()?).map(Peg::index)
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

    pub fn take(&mut self, answer: Ts<CoachAnswer>) -> bool {
        has_changed(self.received(answer).and_then(|answer| self.0.take(answer)))
    }

    fn received(&self, answer: Ts<CoachAnswer>) -> Option<Answer> {
        let CoachAnswer { position, way } = answer.to_rust().ok()?;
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

    pub fn state(&self) -> Sent<GameState> {
        let Session { names, message, .. } = &self.0;
        let (game, puzzle) = (self.0.game(), self.0.game().puzzle());
        send(GameState {
            board: BoardState::new(puzzle, game.position(), names),
            goal: BoardState::new(puzzle, puzzle.goal(), names),
            goal_peg: puzzle.goal().tower_peg().map(Peg::index),
            lifted_from: self.0.lifted_from().map(Peg::index),
            restriction: names.restriction(puzzle.rules()),
            keys: self.0.keys().examples(|key| key),
            moves: game.moves().len(),
            is_at_goal: game.is_won(),
            is_won: game.is_won() && puzzle.start() != puzzle.goal(),
            can_undo: game.can_undo(),
            can_redo: game.can_redo(),
            is_searching: self.0.best().is_none(),
            best: self.0.best().flatten().map(|way| (way.distance.to_string(), way.proven)),
            said: if game.is_won() { self.0.summary() } else { message.text.clone() },
            is_refusal: message.is_refusal,
            remark: self.0.remark(),
        })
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
    pub fn answer(&mut self, fragment: &str, position: String) -> Sent<CoachAnswer> {
        let ParsedLink { puzzle, .. } = ParsedLink::parse(fragment)?;
        let puzzle = position.parse().and_then(|position| puzzle.starting_at(position));
        let puzzle = puzzle.map_err(reason)?;
        restart_clock();
        let Answer { way, .. } = self.0.answer(Question { puzzle, wants_all: false });
        let step = |Move { disk, from, to }| [disk, from.index(), to.index()];
        let way = way.map(|way| {
            (way.distance.to_string(), way.proven, way.moves.into_iter().map(step).collect())
        });
        send(CoachAnswer { position, way })
    }
}
