//! What the parts of providers' and harnesses' logs look like.

use std::collections::HashSet;

use serde_json::value::RawValue;

use super::ending::has_stopped;
use super::json::{Json, Object};
use crate::notation::parse::moves_in;

/// The most levels of nesting followed: more than any provider uses, and a bound on a hostile row's time.
pub(super) const MOST_DEPTH: usize = 12;
/// Where a reply keeps its message, and a message its text, in the order of looking.
pub(super) const WRAPPERS: [&str; 18] = [
    "choices",
    "candidates",
    "outputs",
    "results",
    "generations",
    "body",
    "message",
    "output",
    "messages",
    "generated_text",
    "content",
    "parts",
    "response",
    "outputText",
    "generation",
    "completion",
    "text",
    "value",
];
/// A list under one of these names has a sample in each item.
pub(super) const SAMPLE_LISTS: [&str; 10] = [
    "choices",
    "candidates",
    "outputs",
    "results",
    "generations",
    "resps",
    "filtered_resps",
    "responses",
    "completions",
    "samples",
];
/// The kinds of object that hold an answer, beside messages. The last three are LangChain's.
pub(super) const TYPES: [&str; 7] =
    ["text", "output_text", "message", "succeeded", "Generation", "ChatGeneration", "LLMResult"];
/// Fields that a model would not use in an answer of its own.
const PROVIDERS_OWN: [&str; 5] =
    ["choices", "generations", "generated_text", "meta_info", "reasoningContent"];
const ASSISTANTS: [&str; 5] = ["assistant", "model", "ai", "gpt", "chatbot"];
const OTHER_SPEAKERS: [&str; 6] = ["user", "human", "system", "developer", "tool", "function"];
const THOUGHTS: [&str; 5] =
    ["thinking", "redacted_thinking", "reasoning", "reasoning_text", "summary_text"];
/// Prefixes of the names of a reply's fields that never hold its answer.
const ASIDES: &str = "role from type id name model channel status finish stop done safety citation reason think thought tool function refusal usage";
/// A string in a list that has more bytes than this is a whole answer, not one move.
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
    object.is("type", &THOUGHTS)
        || object.is("thought", &["true"])
        || object.is("channel", &["analysis"])
        || object.is("phase", &["commentary"])
}

fn names_a_move(object: &Object) -> bool {
    ["disk", "to", "target", "move"].iter().any(|name| object.has(name))
        || object.is("type", &["move"])
}

pub(super) fn objects<'a>(items: &[&'a RawValue]) -> Vec<Object<'a>> {
    let braced = items.iter().filter(|item| item.get().starts_with('{'));
    braced.filter_map(|item| Object::parse(item.get())).map(unwrapped).collect()
}

/// LangChain stores a message inside an object that names its class.
pub(super) fn unwrapped(object: Object) -> Object {
    let inner = object.get("type").and_then(|_| object.get("kwargs").or(object.get("data")));
    match inner.map(Json::of) {
        Some(Json::Object(inner)) if inner.has("type") => inner,
        _ => object,
    }
}

/// Whether a reply with no text in the usual fields is truly empty, with none in an unknown field either.
pub(super) fn is_silent(object: &Object) -> bool {
    let is_aside = |name: &str| ASIDES.split(' ').any(|start| name.starts_with(start));
    let has_words = |value: &RawValue| value.get().contains('"') && value.get() != "\"\"";
    let has_place = ["content", "text", "response"].iter().any(|name| object.get(name).is_some());
    let has_no_other = || object.0.iter().all(|(name, value)| is_aside(name) || !has_words(value));
    match is_message(object) {
        // A null `content` means an empty reply, whatever other fields a client has added.
        true => has_place || has_no_other(),
        false => (has_place || has_stopped(object)) && has_no_other(),
    }
}

/// Whether the objects of a list are content blocks of one message, not moves or samples. If the
/// list `is_named` as in [`SAMPLE_LISTS`], a bare `{"text": …}` is a sample.
pub(super) fn are_blocks(objects: &[Object], is_named: bool) -> bool {
    let is_telling = |name: &str| {
        name == "type"
            || (name == "text" && !is_named)
            || ["think", "thought", "reasoning"].iter().any(|start| name.starts_with(start))
    };
    objects.iter().any(|object| {
        let is_sample = match object.has("type") {
            true => object.is("type", &ASSISTANTS) || object.is("type", &TYPES[4..]),
            false => is_named || object.has("index") || has_stopped(object),
        };
        !names_a_move(object) && !is_sample && object.0.keys().map(AsRef::as_ref).any(is_telling)
    })
}

/// Joins a list of single moves, such as `["A -> B", "A -> C"]`, into lines. `None` for any other list.
pub(super) fn as_lines(items: &[&RawValue]) -> Option<String> {
    let line = |item: &&RawValue| match Json::of(item) {
        Json::Text(text) if is_line(&text) => Some(text),
        _ => None,
    };
    let lines: Vec<_> = items.iter().map(line).collect::<Option<_>>()?;
    // Two peg letters or digits also count, to catch moves in languages that the parser lacks.
    let names_pegs =
        |line: &String| line.matches(|c| matches!(c, 'A'..='C' | '0'..='9')).count() > 1;
    lines.iter().any(|line| names_pegs(line) || moves_in(line) > 0).then(|| lines.join("\n"))
}

fn is_line(text: &str) -> bool {
    let is_marked = text.contains("<answer>") && text.contains("</answer>");
    text.len() <= MOVE_BYTES && !text.trim().contains('\n') && !is_marked && moves_in(text) < 2
}

/// Whether JSON in a text is surely a list of samples. A model may well put several of its moves in
/// each string of a list.
pub(super) fn is_samples(name: &str, list: &RawValue) -> bool {
    let is_named = SAMPLE_LISTS.contains(&name);
    match serde_json::from_str::<[Vec<String>; 1]>(list.get()) {
        Ok([texts]) => is_named || !texts.iter().all(|text| is_line(text)),
        Err(_) => serde_json::from_str::<Vec<String>>(list.get()).is_ok_and(|texts| {
            let are_lists = texts.len() > 1
                && texts.iter().all(|text| text.lines().map(moves_in).sum::<usize>() > 1);
            is_named || are_lists || texts.iter().any(|text| text.contains("</answer>"))
        }),
    }
}

/// Whether a list or an object can be a move or a board, such as `[1, 0, 2]` or `{"to": 3}`.
pub(super) fn may_be_a_move(item: &RawValue) -> bool {
    let is_word = |value: &&RawValue| match Json::of(value) {
        Json::Text(text) => is_line(&text),
        Json::Null | Json::Other => true,
        _ => false,
    };
    match Json::of(item) {
        Json::List(parts) if parts.len() == 1 && parts[0].get().starts_with('"') => false,
        Json::List(parts) => {
            let is_numbered = parts.first().is_some_and(|first| first.get().parse::<u32>().is_ok());
            is_numbered || (!holds_moves(item, &parts) && is_bare(item, 0))
        }
        Json::Object(object) => {
            let is_wrapper = has_stopped(&object) || WRAPPERS.iter().any(|name| object.has(name));
            let is_flat = object.0.values().all(is_word);
            names_a_move(&object) || (!is_wrapper && (is_flat || is_bare(item, 0)))
        }
        Json::Other => true,
        Json::Text(_) | Json::Null => false,
    }
}

/// Whether the parts of a list are moves or answers, and not the values of one move or a board's pegs.
fn holds_moves(list: &RawValue, parts: &[&RawValue]) -> bool {
    if let Ok(stacks) = serde_json::from_str::<Vec<Vec<u32>>>(list.get()) {
        // A board has a list for each of three or more pegs, and no disk twice.
        let mut seen = HashSet::new();
        return !stacks.is_empty()
            && (stacks.len() < 3 || !stacks.iter().flatten().all(|disk| seen.insert(disk)));
    }
    match parts.first().map(|first| Json::of(first)) {
        Some(Json::Text(text)) => moves_in(&text) > 0,
        Some(Json::Object(object)) => names_a_move(&object),
        Some(Json::List(values)) => {
            values.len() > 1 && values.last().is_some_and(|last| last.get().starts_with('"'))
        }
        _ => false,
    }
}

/// Whether a value holds only numbers and short names such as `Peg A`, as a move or a board does.
fn is_bare(value: &RawValue, depth: usize) -> bool {
    match Json::of(value) {
        _ if depth > MOST_DEPTH => false,
        Json::Text(text) => (1..=2).contains(&text.split_whitespace().count()),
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
                || PROVIDERS_OWN.iter().any(|name| object.has(name))
                || (object.is("type", &["text", "output_text"]) && object.has("text"))
                || inner.any(|inner| is_logged(inner, depth + 1))
        }
        _ => false,
    }
}

/// Whether a text is messages or samples as Python prints them: `[{'role': 'assistant', …}]`. It
/// cannot be graded, since it includes the thinking and has its line ends escaped.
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
        ("done", "True"),
    ];
    let is_texts = text.starts_with('[') && start.starts_with('\'') && text.ends_with("']");
    (is_texts && (text.contains("\\n") || text.contains("</answer>', '")))
        || (text.starts_with("content=") && text.contains(" additional_kwargs={"))
        || fields.iter().any(|(name, value)| {
            (start.starts_with("{'") && text.contains(&format!("'{name}': {value}")))
                || (is_object && text.contains(&format!("{name}={value}")))
        })
}
