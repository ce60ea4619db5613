//! Finds a model's own answers in what a provider or a harness has logged: for each sample, the text
//! of the last assistant message, and never its thinking.

use serde_json::value::RawValue;

use super::ending::{Author, Ending, has_stopped};
use super::json::{Json, Object};
use super::row::MOST_SAMPLES;
use super::shapes::{self, MOST_DEPTH, SAMPLE_LISTS, WRAPPERS};
use super::{Row, RowError};
use crate::words::{excerpt, quoted};

pub(super) struct Answer {
    pub text: String,
    /// The provider says that it ran out of tokens.
    pub is_cut_off: bool,
}

/// The answer of each sample in the field at `path`, or why it has none. There is at least one.
pub(super) fn answers(row: &Row, path: &str) -> Vec<Result<Answer, RowError>> {
    let mut ending = Ending::default();
    let Some(value) = row.find(path, &mut |object| ending.see(object, Author::Harness)) else {
        let failed = ending.failure(None).map(RowError::RequestFailed);
        return vec![Err(failed.unwrap_or_else(|| RowError::NoResponse(quoted(path))))];
    };
    let refusal = |expected| RowError::BadValue {
        field: quoted(path),
        value: excerpt(value.get(), 40),
        expected,
    };
    let name = path.rsplit('.').next().unwrap_or(path);
    let samples = match Json::of(value) {
        Json::Text(text) if shapes::is_python_messages(&text) => {
            return vec![Err(refusal(
                "messages or samples as JSON, and not as Python prints them",
            ))];
        }
        // A CSV cell can hold messages and samples only as text.
        Json::Text(text) => match serde_json::from_str(&text) {
            Ok(inner) if shapes::is_logged(inner, 0) || shapes::is_samples(name, inner) => {
                samples_under(name, inner, ending, 0)
            }
            _ => one(Some(text), ending),
        },
        _ => samples_under(name, value, ending, 0),
    };
    let count = samples.len();
    if count > MOST_SAMPLES {
        return vec![Err(RowError::TooManySamples)];
    }
    let answer = |(index, Sample { text, ending }): (usize, Sample)| {
        let ending = ending.of_sample(index, count);
        match (ending.failure(text.as_deref()), text) {
            (Some(why), _) => Err(RowError::RequestFailed(why)),
            (None, Some(text)) => Ok(Answer { text, is_cut_off: ending.is_cut_off }),
            (None, None) => Err(refusal("text, content blocks, a message or a chat")),
        }
    };
    samples.into_iter().enumerate().map(answer).collect()
}

struct Sample {
    /// `None` for a value of no known shape.
    text: Option<String>,
    ending: Ending,
}

fn one(text: Option<String>, ending: Ending) -> Vec<Sample> {
    vec![Sample { text, ending }]
}

/// The samples in the value of the field `name`.
fn samples_under(name: &str, value: &RawValue, ending: Ending, depth: usize) -> Vec<Sample> {
    match Json::of(value) {
        _ if depth > MOST_DEPTH => one(None, ending),
        Json::Null => one(Some(String::new()), ending),
        Json::Text(text) => one(Some(text), ending),
        // Gemini's content is empty where the tokens all went into thinking.
        Json::Object(object) if object.0.is_empty() && name == "content" => {
            one(Some(String::new()), ending)
        }
        Json::Object(object) => samples_of_object(&shapes::unwrapped(object), ending, depth),
        Json::List(items) => samples_of_list(name, value, &items, ending, depth),
        Json::Other => one(None, ending),
    }
}

/// A list is the parts of one reply, a chat, moves, or else several samples.
fn samples_of_list(
    name: &str,
    list: &RawValue,
    items: &[&RawValue],
    ending: Ending,
    depth: usize,
) -> Vec<Sample> {
    let objects = shapes::objects(items);
    let messages: Vec<_> = objects.iter().filter(|object| shapes::is_message(object)).collect();
    let are_replies = |sign: fn(&Object) -> bool| {
        messages.iter().all(|message| shapes::is_by_assistant(message) && sign(message))
    };
    let is_named = SAMPLE_LISTS.contains(&name);
    // Messages that each say how they ended are whole replies.
    let is_whole = |message: &Object| has_stopped(message) || message.has("response_metadata");
    let is_chat = !(are_replies(is_whole) || is_named && are_replies(|_| true));
    match items {
        [] => one((!is_named).then(String::new), ending),
        // These are the items of OpenAI's `output`, whose client joins all the messages.
        _ if is_chat && are_replies(|message| message.is("type", &["message"])) => {
            joined(items, "", ending, depth)
        }
        _ if is_chat => match messages.iter().rfind(|object| shapes::is_by_assistant(object)) {
            Some(last) => samples_of_object(last, ending, depth),
            None => {
                one(messages.into_iter().all(shapes::has_known_speaker).then(String::new), ending)
            }
        },
        _ if messages.is_empty() && shapes::are_blocks(&objects, is_named) => {
            joined(items, "", ending, depth)
        }
        _ if !is_named
            && !ending.has_reasons(items.len())
            && let Some(lines) = shapes::as_lines(items) =>
        {
            one(Some(lines), ending)
        }
        // Reuses the parsed objects, which may be large, instead of parsing the items again.
        _ if is_named && objects.len() == items.len() && objects.iter().all(has_stopped) => {
            let each = |object| samples_of_object(object, ending.clone(), depth + 1);
            objects.iter().flat_map(each).take(MOST_SAMPLES + 1).collect()
        }
        // The checker reads moves in JSON as they stand.
        [first, ..] if shapes::may_be_a_move(first) => one(Some(list.get().to_owned()), ending),
        // lm-eval has a list of samples for each request, and makes one request.
        [only] if only.get().starts_with("[\"") => samples_under("resps", only, ending, depth + 1),
        _ => {
            let each = |item: &&RawValue| samples_under("", item, ending.clone(), depth + 1);
            items.iter().flat_map(each).take(MOST_SAMPLES + 1).collect()
        }
    }
}

/// Joins the content blocks of one reply into one sample. A block of an unknown type, such as a
/// tool call, is skipped; if it has a `text`, the sample counts as being of no known shape.
fn joined(blocks: &[&RawValue], between: &str, mut ending: Ending, depth: usize) -> Vec<Sample> {
    let mut texts = Vec::new();
    for block in blocks {
        let mut samples = samples_under("", block, ending, depth + 1);
        let Sample { text, ending: after } = samples.swap_remove(0);
        ending = after;
        if !samples.is_empty() || (text.is_none() && Json::of(block).text_at("text").is_some()) {
            return one(None, ending);
        }
        texts.extend(text.filter(|text| !text.is_empty()));
    }
    one(Some(texts.join(between)), ending)
}

fn samples_of_object(object: &Object, mut ending: Ending, depth: usize) -> Vec<Sample> {
    if shapes::is_thought(object) {
        return one(Some(String::new()), ending);
    }
    let is_message = shapes::is_message(object);
    let is_known = match is_message {
        true => shapes::has_known_speaker(object),
        false => !object.has("type") || object.is("type", &shapes::TYPES),
    };
    // Ignore the status of unknown inner objects: a tool call may fail in a reply that did not.
    (is_known || depth == 0).then(|| ending.see(object, Author::Provider));
    let inner = WRAPPERS.iter().find_map(|&name| Some((name, object.filled(name)?)));
    match inner {
        _ if !is_known => one(None, ending),
        _ if is_message && !shapes::is_by_assistant(object) => one(Some(String::new()), ending),
        // The Inspect harness, unlike the others, puts line breaks between a message's blocks.
        Some(("content", blocks))
            if object.is("source", &["generate"])
                && let Json::List(blocks) = Json::of(blocks) =>
        {
            joined(&blocks, "\n", ending, depth)
        }
        Some((name, inner)) => samples_under(name, inner, ending, depth + 1),
        None => one(shapes::is_silent(object).then(String::new), ending),
    }
}
