//! Whether a text breaks off: in a move, or in the words after its answer.

use std::mem::discriminant;

use crate::notation::parse::{Form, Kind, Written, tokenize};
use crate::read::line::{Line, What};
use crate::read::prose::total;

/// This many words or more after an answer, with no full stop, count as an unfinished sentence.
const SEVERAL_WORDS: usize = 3;
const KEPT_BYTES: usize = 256;

/// The last `KEPT_BYTES` bytes of the text that follows the answer.
#[derive(Default)]
pub(in crate::read) struct Ending(Vec<u8>);

impl Ending {
    pub fn add(&mut self, text: &[u8]) {
        let text = &text[..text.len().min(text.trim_ascii_end().len() + 1)];
        if !text.trim_ascii().is_empty() {
            self.0.extend(&text[text.len().saturating_sub(KEPT_BYTES)..]);
            self.0.drain(..self.0.len().saturating_sub(KEPT_BYTES));
        }
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Whether the text stops mid-sentence, like "Wait, let me". If the prompt opened the thinking,
    /// that is the only sign of a cut. A program's finished last line of figures, such as
    /// `Time: 3 ms`, does not count.
    pub fn breaks_off(&self, is_reply: bool) -> bool {
        let text = self.0.trim_ascii_end();
        if !is_open(text) {
            return false;
        }
        let tokens = tokenize(text, 0..text.len(), &[]);
        let start = memchr::memrchr2(b'\n', b'\r', text).unwrap_or(0);
        let last_line = &tokens[tokens.partition_point(|token| token.range.start < start)..];
        let words =
            tokens.iter().filter(|token| matches!(token.kind, Kind::Word(_) | Kind::Letter(_)));
        let has_figures =
            !is_reply && text.len() < self.0.len() && text[start..].iter().any(u8::is_ascii_digit);
        text.ends_with(b":")
            || (words.count() >= SEVERAL_WORDS && total(last_line).is_none() && !has_figures)
    }
}

/// Whether a text ends without closing punctuation.
fn is_open(text: &[u8]) -> bool {
    let last = String::from_utf8_lossy(&text[text.len().saturating_sub(4)..]).chars().next_back();
    last.is_some_and(|last| last.is_alphanumeric() || ",;:-–—=+([{，、：\u{fffd}".contains(last))
}

/// Whether a text's last `lines` end in the middle of a move: of one like the move before it, or of
/// any where the list `is_enclosed`.
pub(in crate::read) fn breaks_in_a_move(lines: &[Line], text: &[u8], is_enclosed: bool) -> bool {
    let is_aside = |what: &What| matches!(what, What::Board(_) | What::Drawing | What::Routine);
    let mut spans =
        lines.iter().flat_map(|line| &line.spans).filter(|own| !is_aside(&own.what)).rev();
    let (Some(last), before) = (spans.next(), spans.next()) else { return false };
    let own = text[last.start..].trim_ascii_end();
    // Mask digits and capitals, which differ from move to move, to compare only the wording.
    let outline = |text: &[u8]| {
        let mask = |&byte: &u8| match byte {
            b'0'..=b'9' => b'0',
            b'A'..=b'Z' => b'A',
            _ => byte,
        };
        let mut outline: Vec<_> = text.iter().map(mask).collect();
        outline.dedup_by(|next, one| [*one, *next] == *b"00");
        outline
    };
    let model =
        before.and_then(|before| Some((before.found()?.written, &text[before.start..last.start])));
    // Where the pegs are words, only the first word can be compared.
    let is_unended = is_open(own) && memchr::memchr2(b'\n', b'\r', &text[last.start..]).is_none();
    let start = if is_unended { &own[..own.len().min("Move ".len())] } else { own };
    let is_start = || model.is_some_and(|(_, model)| outline(model).starts_with(&outline(start)));
    let kind = |step: Written| (step.form, step.from.is_some(), discriminant(&step.to));
    match (&last.what, model.map(|(model, _)| kind(model))) {
        (What::Move(found), model) => model != Some(kind(found.written)) && is_start(),
        // A number on a finished line is a total.
        (What::Unread, model) if own.iter().all(u8::is_ascii_digit) && !is_enclosed => {
            is_start() && is_unended && !matches!(model, Some((Form::Digits, ..)))
        }
        (What::Spoilt, _) if own.starts_with(b"[") && is_open(own) => true,
        (What::Spoilt | What::Unread, _) => is_start() || (is_open(own) && is_enclosed),
        _ => false,
    }
}
