//! What the parts of providers' and harnesses' logs look like.

use serde_json::value::RawValue;

use super::json::{Json, Object};

/// Deeper than any provider's reply, and a bound on the time that a hostile row takes.
pub(super) const MOST_DEPTH: usize = 12;
/// Where a reply keeps its message, in the order of looking.
pub(super) const WRAPPERS: [&str; 11] = [
    "choices",
    "candidates",
    "outputs",
    "body",
    "message",
    "output",
    "messages",
    "generated_text",
    "content",
    "parts",
    "text",
];
const ASSISTANTS: [&str; 5] = ["assistant", "model", "ai", "gpt", "chatbot"];
const OTHER_SPEAKERS: [&str; 6] = ["user", "human", "system", "developer", "tool", "function"];
const THOUGHTS: [&str; 3] = ["thinking", "redacted_thinking", "reasoning"];
const STOP_FIELDS: [&str; 5] =
    ["finish_reason", "stop_reason", "finishReason", "stopReason", "done_reason"];
/// A longer string in a list is a whole answer, and not one move of it.
const MOVE_BYTES: usize = 80;

/// ShareGPT's logs give the speaker as `from`, and LangChain's as `type`.
fn speaks_as(object: &Object, speakers: &[&str]) -> bool {
    object.is("role", speakers)
        || (object.get("value").is_some() && object.is("from", speakers))
        || (object.get("content").is_some() && object.is("type", speakers))
}

pub(super) fn is_by_assistant(object: &Object) -> bool {
    speaks_as(object, &ASSISTANTS)
}

pub(super) fn has_known_speaker(object: &Object) -> bool {
    is_by_assistant(object) || speaks_as(object, &OTHER_SPEAKERS)
}

pub(super) fn is_message(object: &Object) -> bool {
    object.has("role") || has_known_speaker(object)
}

pub(super) fn is_thought(object: &Object) -> bool {
    object.is("type", &THOUGHTS) || object.is("thought", &["true"])
}

fn names_a_move(object: &Object) -> bool {
    ["disk", "to", "target", "move"].iter().any(|name| object.has(name))
        || object.is("type", &["move"])
}

/// Whether an item of a list is a piece of one message, and neither a move nor a sample of its own.
pub(super) fn is_block(object: &Object) -> bool {
    let is_telling = |name: &String| {
        ["type", "text"].contains(&name.as_str())
            || ["think", "thought", "reasoning"].iter().any(|start| name.starts_with(start))
    };
    let is_sample = !object.has("type") && (object.has("index") || has_stopped(object));
    let is_other = names_a_move(object) || is_sample || object.is("type", &ASSISTANTS);
    !is_other && object.0.keys().any(is_telling)
}

/// Whether an item of a list can be a move or a board, such as `"A C"`, `[1, 0, 2]` or `{"to": 3}`.
pub(super) fn may_be_a_move(item: &RawValue) -> bool {
    let is_word = |value: &&RawValue| match Json::of(value) {
        Json::Text(text) => text.len() <= MOVE_BYTES && !text.trim().contains('\n'),
        Json::Null | Json::Other => true,
        _ => false,
    };
    match Json::of(item) {
        Json::List(parts) if parts.len() == 1 && parts[0].get().starts_with('"') => false,
        Json::List(_) => is_bare(item, 0),
        Json::Object(object) => {
            let is_wrapper = has_stopped(&object) || WRAPPERS.iter().any(|name| object.has(name));
            let is_flat = object.0.values().all(is_word);
            names_a_move(&object) || (!is_wrapper && (is_flat || is_bare(item, 0)))
        }
        _ => is_word(&item),
    }
}

/// Whether it holds only numbers and names such as `Peg A`, as a move or a board does.
fn is_bare(value: &RawValue, depth: usize) -> bool {
    match Json::of(value) {
        _ if depth > MOST_DEPTH => false,
        Json::Text(text) => text.split_whitespace().nth(2).is_none(),
        Json::List(items) => items.iter().all(|item| is_bare(item, depth + 1)),
        Json::Object(object) => {
            !is_message(&object) && object.0.values().all(|inner| is_bare(inner, depth + 1))
        }
        Json::Null | Json::Other => true,
    }
}

/// Whether JSON in a text is surely a provider's, and not the model's own way to write its moves.
pub(super) fn is_logged(value: &RawValue, depth: usize) -> bool {
    match Json::of(value) {
        _ if depth > MOST_DEPTH => false,
        Json::List(items) => items.iter().any(|item| is_logged(item, depth + 1)),
        Json::Object(object) => {
            let mut inner = WRAPPERS.iter().filter_map(|name| object.get(name));
            has_known_speaker(&object)
                || has_stopped(&object)
                || is_thought(&object)
                || object.has("choices")
                || object.has("reasoningContent")
                || (object.is("type", &["text", "output_text"]) && object.has("text"))
                || inner.any(|inner| is_logged(inner, depth + 1))
        }
        _ => false,
    }
}

/// Dictionaries or a client's objects, as Python prints them. Such a text has its thinking in it,
/// and its line ends escaped.
pub(super) fn is_python_messages(text: &str) -> bool {
    let start = text.trim_start_matches('[');
    let is_object = start.starts_with(|c: char| c.is_ascii_uppercase())
        && start.trim_start_matches(|c: char| c.is_ascii_alphanumeric()).starts_with('(');
    let fields = [
        ("role", "'"),
        ("thought", "True"),
        ("type", "'text'"),
        ("type", "'thinking'"),
        ("type", "'reasoning'"),
    ];
    fields.iter().any(|(name, value)| {
        (start.starts_with("{'") && text.contains(&format!("'{name}': {value}")))
            || (is_object && text.contains(&format!("{name}={value}")))
    })
}

/// Whether it says why the model stopped, as only a reply does.
pub(super) fn has_stopped(object: &Object) -> bool {
    STOP_FIELDS.iter().any(|name| object.has(name))
}

/// The fields beside a response that say how it ended, for a shell that passes on only what is read.
pub fn ending_fields() -> impl Iterator<Item = &'static str> {
    STOP_FIELDS.into_iter().chain(["incomplete_details", "response_metadata"])
}

/// Each provider has its own words for the end of the tokens.
pub(super) fn says_cut_off(object: &Object) -> bool {
    let reasons = ["length", "max_tokens", "model_length", "model_context_window_exceeded"];
    let inner = |name, path| Json::of(object.get(name)?).text_at(path);
    STOP_FIELDS.iter().any(|name| object.is(name, &reasons))
        || inner("incomplete_details", "reason").is_some_and(|why| why == "max_output_tokens")
        || (STOP_FIELDS.iter().filter_map(|name| inner("response_metadata", name)))
            .any(|why| reasons.contains(&&why.to_lowercase()[..]))
}

/// What a reply says of its own failure.
pub(super) fn failure(object: &Object) -> Option<String> {
    let has_failed = object.is("status", &["failed", "cancelled"])
        || STOP_FIELDS.iter().any(|name| object.is(name, &["error"]));
    match object.filled("error").map(Json::of) {
        Some(Json::Text(message)) if !message.is_empty() => Some(message),
        Some(error @ Json::Object(_)) => Some(error.text_at("message").unwrap_or("failed".into())),
        _ => has_failed.then(|| "failed".into()),
    }
}
