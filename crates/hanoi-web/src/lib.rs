//! What the page asks of the library. Values cross as JSON, in the shapes of `page/types.d.ts`.

mod form;
mod lesson;
mod link;
mod moment;
mod play;
mod report;
mod study;

use std::cell::Cell;
use std::collections::HashMap;
use std::ops::ControlFlow;

use hanoi::course::Roles;
use hanoi::picture::disk_colours;
use hanoi::{Budget, Peg, Position, Puzzle, notation::Names};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

const SEARCH_BYTES: usize = 256 << 20;
const SEARCH_MILLISECONDS: f64 = 8000.0;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = Date)]
    fn now() -> f64;
}

thread_local! {
    /// When the searches have to end.
    static DEADLINE: Cell<f64> = const { Cell::new(0.0) };
}

fn restart_clock() {
    DEADLINE.set(now() + SEARCH_MILLISECONDS);
}

/// A budget that a phone can afford, whose time starts now, and again with [`restart_clock`].
fn budget() -> Budget {
    restart_clock();
    let is_late = |_: &_| {
        if now() < DEADLINE.get() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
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

/// The names and values in a link's fragment, or in a form as the page encodes it.
struct Fields(HashMap<String, String>);

impl Fields {
    fn parse(encoded: &str) -> Self {
        Self(
            form_urlencoded::parse(encoded.trim_start_matches('#').as_bytes())
                .into_owned()
                .collect(),
        )
    }

    /// A field's value, if it is there at all.
    fn given(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(|value| value.trim())
    }

    /// The same, unless it is blank.
    fn filled(&self, name: &str) -> Option<&str> {
        self.given(name).filter(|value| !value.is_empty())
    }
}
