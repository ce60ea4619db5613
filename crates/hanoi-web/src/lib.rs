//! What the page asks of the library. Each type that derives `Tsify` crosses as a plain object,
//! and the page's build writes its TypeScript declaration.

mod board;
mod chapter;
mod form;
mod lesson;
mod link;
mod moment;
mod play;
mod python;
mod remedy;
mod report;
mod study;

use std::cell::Cell;
use std::collections::HashMap;
use std::ops::ControlFlow;

use hanoi::Budget;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

const SEARCH_BYTES: usize = 256 << 20;
const SEARCH_MILLISECONDS: f64 = 8000.0;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = Date)]
    fn now() -> f64;
}

thread_local! {
    /// When the searches have to end, in the milliseconds of `Date.now()`.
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

/// A value for the page, or the reason that there is none, which is thrown there as a string.
type Sent<T> = Result<Ts<T>, String>;

fn send<T: Tsify + Serialize>(value: T) -> Sent<T> {
    value.into_ts().map_err(reason)
}

fn reason(error: impl ToString) -> String {
    error.to_string()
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
