//! A learner's Python, marked as `hanoi mark` would. The page makes the runs that this asks for.

use hanoi::lesson::Bug;
use hanoi_mark::study::page::{self, Job};
use hanoi_mark::study::{Mishap, Study};
use serde::{Deserialize, Serialize};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

/// The longest program that is run, or that a link carries.
pub const MOST_CHARACTERS: usize = 50_000;

#[wasm_bindgen(js_name = mostCharacters)]
pub fn most_characters() -> usize {
    MOST_CHARACTERS
}

/// What tree-sitter makes of the program, with offsets in UTF-16.
#[derive(Deserialize, Tsify)]
pub struct Syntax(
    #[tsify(
        type = "{ hasErrors: boolean, items: { kind: string, field: string, bytes: { start: number, end: number }, row: number, parent?: number }[] }"
    )]
    pub page::Syntax,
);

/// One run of Python that the page has to make.
#[derive(Serialize, Tsify)]
pub struct Errand(
    #[tsify(
        type = "{ source: string, input: string, disks: number, asks: boolean, recordedLines: number, mostLines: number, mostOutput: number, mostSleep?: number }"
    )]
    pub Job,
);

/// The result of an [`Errand`].
#[derive(Deserialize, Tsify)]
pub struct Ran(
    #[tsify(
        type = r#"{ stdout: string, stderr: string, halt?: "finished" | "asks" | "asleep" | "endless" | "flood" }"#
    )]
    pub page::Ran,
);

#[derive(Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    Needs(Errand),
    Done(Outcome),
}

#[derive(Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Outcome {
    /// None if it has no score.
    has_passed: Option<bool>,
    headline: String,
    /// Its name in `hanoi mark`'s results.
    bug: Option<&'static str>,
    /// The lines at fault, from 1.
    lines: Vec<usize>,
    finding: Option<String>,
    hint: Option<String>,
    /// Python's own words.
    error: Option<String>,
    /// For a call that did not do its job: what it did, and the place in the run where that shows.
    breach: Option<(String, String)>,
    /// How it was given each size.
    how: Option<String>,
    /// Whether there is a run to step through, and whether that waits for input.
    has_run: bool,
    is_asking: bool,
    /// Whether the run's end is where to look first.
    ends_badly: bool,
}

impl From<Mishap> for Outcome {
    fn from(Mishap { line, words, error, .. }: Mishap) -> Self {
        Self {
            headline: "It could not be marked, and may still be right.".into(),
            lines: Vec::from_iter(line),
            finding: Some(words),
            hint: Some("Save it in a file, and run `hanoi explain` on that.".into()),
            error,
            ..Self::default()
        }
    }
}

impl From<&Study> for Outcome {
    fn from(study: &Study) -> Self {
        let (diagnosis, mishap) = (study.diagnosis.as_ref(), study.mishap.as_ref());
        Self {
            has_passed: (study.marks.standing == hanoi_mark::Standing::Scored)
                .then(|| study.marks.passed()),
            headline: study.headline.clone(),
            bug: study.marks.bug.map(Bug::as_str),
            lines: study.lines(),
            finding: study.finding().map(String::from),
            hint: diagnosis.map(|own| own.hint.clone()),
            error: mishap.and_then(|mishap| mishap.error.clone()),
            breach: study.breach().map(|breach| (breach.words.clone(), breach.place.to_string())),
            how: study.how.clone(),
            has_run: study.cursor.is_some(),
            is_asking: study.is_asking,
            ends_badly: !study.marks.passed() || mishap.is_some(),
        }
    }
}
