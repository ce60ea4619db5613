//! The base of Python's `Game`. What a player calls on every turn is here, since a call through
//! Python would take longer than the move.

use std::sync::{Arc, Mutex};

use hanoi::game::{self, Refused};
use hanoi::notation::Names;
use hanoi::{Advice, Guide, Illegal, MAX_PEGS, Move, Peg, Position, Puzzle};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyString, PyType};

use crate::arguments::{Words, invalid};
use crate::limits::{Limits, Watch};
use crate::shared::lock;

/// By default a classic tower on five or more pegs gets only a quick search. A puzzle with at most this many
/// positions gets a full one, which takes a few seconds.
const PROVEN_POSITIONS: f64 = (1_u64 << 32) as f64;
/// The Python objects for moves of disks 1 to this number are made once, and reused.
const CACHED_DISKS: usize = 16;

#[pyclass(subclass)]
#[derive(Clone)]
pub struct Game {
    game: game::Game,
    names: Names,
    #[pyo3(get, name = "_limits")]
    limits: Limits,
    /// Copies of a game share their search results, since a tree search makes many copies.
    adviser: Arc<Mutex<Adviser>>,
}

/// What a game begins as: a puzzle, a save, or another game.
#[derive(FromPyObject)]
enum Origin<'py> {
    Puzzle(Words, Limits),
    Save(String, Limits),
    Game(PyRef<'py, Game>),
}

struct Adviser {
    guide: Guide,
    watch: Watch,
}

impl Adviser {
    fn new(puzzle: &Puzzle, Limits(memory, timeout, prove): Limits) -> Self {
        let is_small = puzzle.rules().is_classic()
            && (puzzle.pegs() as f64).powf(puzzle.disks() as f64) <= PROVEN_POSITIONS;
        let watch = Watch::new(Limits(memory, timeout, prove || is_small));
        Self { guide: Guide::new(puzzle, watch.budget()), watch }
    }
}

#[pymethods]
impl Game {
    #[new]
    fn new(origin: Origin) -> PyResult<Self> {
        let (game, limits) = match origin {
            Origin::Puzzle(words, limits) => (game::Game::new(words.puzzle()?), limits),
            Origin::Save(save, limits) => (game::Game::load(&save).map_err(invalid)?, limits),
            Origin::Game(other) => return Ok(other.clone()),
        };
        let adviser = Arc::new(Mutex::new(Adviser::new(game.puzzle(), limits)));
        Ok(Self { game, names: Names::default(), limits, adviser })
    }

    /// Moves the top disk between two pegs, which are letters or numbers from 1, and returns the
    /// ``Move``. One argument is a whole move: a ``Move``, a pair or a text such as ``"A C"``.
    ///
    /// Raises ``IllegalMoveError``, and changes nothing, if that breaks a rule.
    #[pyo3(name = "move", signature = (source, target = None))]
    fn play(
        &mut self,
        py: Python,
        source: &Bound<PyAny>,
        target: Option<&Bound<PyAny>>,
    ) -> PyResult<Py<PyAny>> {
        let played = match target {
            Some(target) => self.game.play(peg(source)?, peg(target)?, &self.names),
            None => self.play_whole(source)?,
        };
        to_python(py, played.map_err(|refused| refusal(py, refused.reason, refused.to_string()))?)
    }

    /// Every ``Move`` that the rules allow now, by source and then by target.
    fn legal_moves(&self, py: Python) -> PyResult<Vec<Py<PyAny>>> {
        let moves = self.game.position().legal_moves(self.game.puzzle().rules());
        moves.map(|step| to_python(py, step)).collect()
    }

    /// Takes back the last move and returns it; ``None`` at the start.
    fn undo(&mut self, py: Python) -> PyResult<Option<Py<PyAny>>> {
        let last = self.game.moves().last().copied();
        self.game.undo();
        last.map(|step| to_python(py, step)).transpose()
    }

    /// Goes back to the start, and forgets the moves.
    fn reset(&mut self) {
        self.game = game::Game::new(self.game.puzzle().clone());
    }

    /// The next ``Move`` of the best way known, without playing it; ``None`` at the goal.
    fn hint(&self, py: Python) -> PyResult<Option<Py<PyAny>>> {
        self.advise(py)?.next.map(|step| to_python(py, step)).transpose()
    }

    /// The fewest moves from here to the goal; ``None`` where the budget does not prove it.
    #[getter]
    fn distance(&self, py: Python) -> PyResult<Py<PyAny>> {
        // Waiting for the lock with the GIL in hand would block a search that listens for Ctrl-C.
        let quick = (self.adviser.try_lock().ok())
            .and_then(|adviser| adviser.guide.quick_distance(self.game.position()));
        match quick {
            Some(distance) => distance.into_py_any(py),
            None => {
                let advice = self.advise(py)?;
                advice.proven.then_some(advice.distance).into_py_any(py)
            }
        }
    }

    /// Whether the position is the goal.
    #[getter]
    fn solved(&self) -> bool {
        self.game.is_won()
    }

    /// Each peg's disks, from the bottom up.
    #[getter]
    fn stacks(&self) -> Vec<Vec<usize>> {
        let pegs = (0..self.game.puzzle().pegs()).filter_map(Peg::new);
        pegs.map(|peg| self.game.position().stack(peg)).collect()
    }

    /// The moves from the start to here.
    #[getter]
    fn moves(&self, py: Python) -> PyResult<Vec<Py<PyAny>>> {
        self.game.moves().iter().map(|&step| to_python(py, step)).collect()
    }

    fn _position(&self) -> (String, usize) {
        self.drawable(self.game.position())
    }

    fn _goal(&self) -> (String, usize) {
        self.drawable(self.game.puzzle().goal())
    }

    fn _statement(&self) -> String {
        hanoi::eval::statement(self.game.puzzle(), &self.names)
    }

    fn _board(&self) -> String {
        hanoi::eval::stacks(self.game.position(), self.game.puzzle().pegs(), &self.names)
    }

    fn _save(&self) -> String {
        self.game.save()
    }
}

impl Game {
    fn drawable(&self, position: &Position) -> (String, usize) {
        (position.to_string(), self.game.puzzle().pegs())
    }

    fn play_whole(&mut self, step: &Bound<PyAny>) -> PyResult<Result<Move, Refused>> {
        let text = if let Ok(text) = step.cast::<PyString>() {
            text.to_string_lossy().into_owned()
        } else if let Ok((disk, source, target)) = step.extract::<(usize, Bound<_>, Bound<_>)>() {
            let step = Move::new(disk, peg(&source)?, peg(&target)?);
            if self.game.position().top(step.from) == Some(disk) {
                return Ok(self.game.play(step.from, step.to, &self.names));
            }
            // The disk is not on top. Play the move as text, so that the refusal names the disk.
            step.to_string()
        } else if let Ok([source, target]) = step.extract::<[Bound<_>; 2]>() {
            return Ok(self.game.play(peg(&source)?, peg(&target)?, &self.names));
        } else {
            String::new()
        };
        (self.game.play_text(&text, &self.names))
            .ok_or_else(|| invalid("that is not one move; give two pegs, as in move('A', 'C')"))
    }

    fn advise(&self, py: Python) -> PyResult<Advice> {
        py.detach(|| {
            let mut adviser = lock(&self.adviser);
            let Adviser { guide, watch } = &mut *adviser;
            let advice = watch.over(|| guide.advise(self.game.position()));
            // The guide would remember an interrupted search as one that gave up.
            let forget = |_: &PyErr| *adviser = Adviser::new(self.game.puzzle(), self.limits);
            advice.inspect_err(forget)?.map_err(invalid)
        })
    }
}

fn peg(value: &Bound<PyAny>) -> PyResult<Peg> {
    let numbered = |number: usize| Peg::new(number.checked_sub(1)?);
    let peg = match value.cast::<PyString>() {
        Ok(text) => text.to_str().ok().and_then(|text| match text.trim().as_bytes() {
            &[letter] if letter.is_ascii_alphabetic() => Peg::from_letter(letter.into()),
            _ => numbered(text.trim().parse().ok()?),
        }),
        Err(_) if value.is_instance_of::<PyBool>() => None,
        Err(_) => value.extract().ok().and_then(numbered),
    };
    peg.ok_or_else(|| {
        let shown: String = format!("{value:?}").chars().take(40).collect();
        let message = format!("there is no peg {shown}; give a letter, or a number from 1");
        refusal(value.py(), Illegal::NoSuchPeg, message)
    })
}

fn refusal(py: Python, reason: Illegal, message: String) -> PyErr {
    static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let error = CLASS.import(py, "tower_of_hanoi", "IllegalMoveError").and_then(|class| {
        let error = class.call1((message,))?;
        error.setattr("reason", reason.as_str()).map(|()| error)
    });
    error.map_or_else(|failure| failure, PyErr::from_value)
}

fn to_python(py: Python, step: Move) -> PyResult<Py<PyAny>> {
    static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    static MADE: PyOnceLock<Vec<PyOnceLock<Py<PyAny>>>> = PyOnceLock::new();
    let make = || {
        let class = CLASS.import(py, "tower_of_hanoi", "Move")?;
        class.call1((step.disk, step.from.letter(), step.to.letter())).map(Bound::unbind)
    };
    let slots = || (0..CACHED_DISKS * MAX_PEGS * MAX_PEGS).map(|_| PyOnceLock::new()).collect();
    let place = ((step.disk - 1) * MAX_PEGS + step.from.index()) * MAX_PEGS + step.to.index();
    match MADE.get_or_init(py, slots).get(place) {
        Some(slot) => slot.get_or_try_init(py, make).map(|made| made.clone_ref(py)),
        None => make(),
    }
}
