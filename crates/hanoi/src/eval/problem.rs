use std::borrow::Cow;
use std::sync::{Arc, LazyLock};

use memchr::memmem::Finder;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::notation::{Integer, Names};
use crate::words::counted;
use crate::{BigUint, Peg, Position, Puzzle, Solution};

/// The most moves in an answer key.
const KEY_MOVES: u32 = 1 << 20;
/// A key of up to this many moves is kept as text. For a longer one, the `Solution` is smaller.
const SHORT_KEY_MOVES: u32 = 200;
const TASK: &str = "Solve this Tower of Hanoi puzzle in as few moves as you can.";

/// A generated puzzle, which serializes to a row of `hanoi generate`.
#[derive(Clone, Debug)]
pub struct Problem {
    id: String,
    puzzle: Puzzle,
    shortest: BigUint,
    names: Names,
    answer: Option<Arc<Key>>,
}

/// An answer key, in the form that takes less memory.
#[derive(Debug)]
enum Key {
    Short(String),
    Long(Box<Solution>),
}

impl Problem {
    /// The problem that is `number`th from a seed, counted from 1.
    pub fn new(solution: &Solution, seed: u64, number: usize, names: Names) -> Self {
        let puzzle = solution.puzzle().clone();
        // The same seed gives other puzzles under other options, so the id ends in a checksum.
        let (start, goal, rules) = (puzzle.start(), puzzle.goal(), puzzle.rules());
        let words = format!("{start} {goal} {rules} {}", peg_names(&puzzle, &names).join(","));
        let checksum = crc32fast::hash(words.as_bytes());
        let id = format!("n{}-p{}-s{seed}-{number}-{checksum:08x}", puzzle.disks(), puzzle.pegs());
        Self { id, puzzle, shortest: solution.length().clone(), names, answer: None }
    }

    /// The same with an answer key; `None` if the solution has over 2²⁰ moves.
    pub fn with_answer(self, solution: &Solution) -> Option<Self> {
        let key = match solution.length() {
            moves if *moves > KEY_MOVES.into() => return None,
            moves if *moves > SHORT_KEY_MOVES.into() => Key::Long(solution.clone().into()),
            _ => Key::Short(self.key_text(solution)),
        };
        Some(Self { answer: Some(key.into()), ..self })
    }

    fn key_text(&self, solution: &Solution) -> String {
        solution.moves().map(|step| format!("Move {}\n", self.names.phrase(step))).collect()
    }

    /// Drops the checksum, for a puzzle that the rest of its id decides.
    pub(super) fn shorten_id(&mut self) {
        self.id.truncate(self.id.rfind('-').unwrap_or(self.id.len()));
    }

    /// `count` copies of the problem. If there are several, their ids end in `-r1`, `-r2` and so on.
    pub(super) fn samples(self, count: usize) -> impl Iterator<Item = Self> {
        std::iter::repeat_n(self, count).zip(1..).map(move |(problem, number): (_, usize)| {
            match count {
                1 => problem,
                _ => Self { id: format!("{}-r{number}", problem.id), ..problem },
            }
        })
    }

    /// A name that tells its size, its seed and its number.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// A complete statement of the puzzle, with the form of answer that the checker reads best.
    pub fn prompt(&self) -> String {
        // The closing tag is named first, so that an echo of the prompt has no <answer>…</answer> pair.
        statement(&self.puzzle, &self.names)
            + "\n\nWrite every move, one on each line and none left out, in the form \
               \"Move disk <number> from <peg> to <peg>\". \
               End your reply with the tag </answer>, straight after the whole list. \
               Put the tag <answer> before the list, and nothing but moves between the tags."
    }
}

/// Whether a text begins as a problem's id does: `n3-p3-s1-`.
pub(super) fn is_generated_id(text: &str) -> bool {
    let mut parts = text.split('-');
    let is_number = |letter| parts.next()?.strip_prefix(letter)?.parse::<u64>().ok();
    ['n', 'p', 's'].into_iter().map(is_number).all(|number| number.is_some())
}

pub(super) fn has_generated_prompt(text: &str) -> bool {
    static FINDER: LazyLock<Finder> = LazyLock::new(|| Finder::new(TASK));
    FINDER.find(text.as_bytes()).is_some()
}

impl Serialize for Problem {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let puzzle = &self.puzzle;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("id", &self.id)?;
        map.serialize_entry("disks", &puzzle.disks())?;
        map.serialize_entry("pegs", &puzzle.pegs())?;
        map.serialize_entry("from", &puzzle.start().to_string())?;
        map.serialize_entry("to", &puzzle.goal().to_string())?;
        map.serialize_entry("rules", &puzzle.rules().to_string())?;
        if self.names != Names::default() {
            map.serialize_entry("peg_names", &peg_names(puzzle, &self.names).join(","))?;
        }
        map.serialize_entry("shortest", &Integer(&self.shortest))?;
        map.serialize_entry("prompt", &self.prompt())?;
        if let Some(key) = self.answer.as_deref() {
            let text = match key {
                Key::Short(text) => Cow::from(text),
                Key::Long(solution) => self.key_text(solution).into(),
            };
            map.serialize_entry("answer", &text)?;
        }
        map.end()
    }
}

fn peg_names(puzzle: &Puzzle, names: &Names) -> Vec<String> {
    Peg::first(puzzle.pegs()).map(|peg| names.of(peg).into_owned()).collect()
}

/// A position as the prompt shows it: a line such as `Peg A: 3, 2` for each peg.
pub fn stacks(position: &Position, pegs: usize, names: &Names) -> String {
    let line = |peg| {
        let disks: Vec<_> = position.stack(peg).iter().map(usize::to_string).collect();
        let disks = if disks.is_empty() { "empty".into() } else { disks.join(", ") };
        format!("Peg {}: {disks}\n", names.of(peg))
    };
    Peg::first(pegs).map(line).collect()
}

/// The start, the goal and the rules, for a model.
pub fn statement(puzzle: &Puzzle, names: &Names) -> String {
    let routes = if puzzle.rules().is_classic() {
        "A disk may move between any two pegs.".into()
    } else {
        let pairs: Vec<_> = puzzle
            .rules()
            .pairs()
            .map(|(from, to)| format!("from {} to {}", names.of(from), names.of(to)))
            .collect();
        // No colon before the pairs: in a reply that repeats the rules, they would read as moves.
        format!("A disk may move {}, and in no other direction.", pairs.join(", "))
    };
    format!(
        "{TASK}\n\n\
         There are {} pegs, named {}, and {}, numbered by size: disk 1 is the smallest. \
         Each peg's disks are listed from the bottom to the top.\n\n\
         Start:\n{}\nGoal:\n{}\n\
         Rules:\n\
         - Move one disk at a time, from the top of one peg to the top of another.\n\
         - Never put a disk on a smaller one.\n\
         - {routes}",
        puzzle.pegs(),
        peg_names(puzzle, names).join(", "),
        counted(puzzle.disks(), "disk"),
        stacks(puzzle.start(), puzzle.pegs(), names),
        stacks(puzzle.goal(), puzzle.pegs(), names),
    )
}
