//! What the page asks of the library. Values cross as JSON, in the shapes of `page/types.d.ts`.

mod lesson;
mod link;
mod moment;
mod play;
mod study;

use std::ops::ControlFlow;

use hanoi::course::Roles;
use hanoi::picture::disk_colours;
use hanoi::{Budget, Move, Peg, Position, Puzzle, notation::Names};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

const SEARCH_BYTES: usize = 256 << 20;
const SEARCH_MILLISECONDS: f64 = 8000.0;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = Date)]
    fn now() -> f64;
}

/// A budget that a phone can afford, whose time starts now.
fn budget() -> Budget {
    let deadline = now() + SEARCH_MILLISECONDS;
    let is_late = move |_: &_| {
        if now() < deadline { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    Budget::default().memory(SEARCH_BYTES).threads(1).on_progress(is_late)
}

fn board(puzzle: &Puzzle, position: &Position, names: &Names) -> Value {
    let pegs = || (0..puzzle.pegs()).filter_map(Peg::new);
    json!({
        "names": pegs().map(|peg| names.of(peg)).collect::<Vec<_>>(),
        "stacks": pegs().map(|peg| position.stack(peg)).collect::<Vec<_>>(),
        "colours": (1..=puzzle.disks()).map(|disk| disk_colours(disk, puzzle.disks())).collect::<Vec<_>>(),
    })
}

/// The pegs' roles and the disks that stand out, for a board of three pegs.
fn roles(roles: Roles) -> Value {
    json!({ "pegs": ([Peg::A, Peg::B, Peg::C].map(|peg| roles.of(peg))), "disks": roles.disks })
}

fn moved(step: Move, names: &Names) -> String {
    format!("Moved {}.", names.phrase(step))
}
