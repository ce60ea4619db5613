//! How a provider says that a reply ended: in full, out of tokens, or not at all.

use std::rc::Rc;

use serde_json::value::RawValue;

use super::json::{self, Json, Object, plain};
use crate::words::excerpt;

/// The fields that say why a model stopped. Like every name and word here, they are [`plain`].
const STOP_FIELDS: [&str; 7] = [
    "finishreason",
    "finishreasons",
    "nativefinishreason",
    "stopreason",
    "stoptype",
    "donereason",
    "completionreason",
];
/// Objects in which LangChain, LiteLLM, SGLang, TGI, OpenAI and Gemini nest the reason for stopping.
const HOLDERS: [&str; 7] = [
    "responsemetadata",
    "generationinfo",
    "providerspecificfields",
    "metainfo",
    "details",
    "incompletedetails",
    "promptfeedback",
];
/// Stop reasons for running out of tokens. `limit` is llama.cpp's, `errorlimit` Cohere's for a full
/// context, and `continuation` Gemini's.
const OUT_OF_TOKENS: &str = "length maxtokens maxoutputtokens modellength limit errorlimit \
    modelcontextwindowexceeded continuation";
/// Stop reasons for a reply that the service ended, by a fault or a filter, so that its text is not
/// the model's answer. `load` and `unload` are Ollama's, and `other` and `language` Gemini's.
const FAILURES: &str = "error abort aborted timeout servertimeout serverinterrupted usercancel \
    networkerror insufficientsystemresource load unload pauseturn other malformedresponse \
    contentfilter contentfiltered guardrailintervened errortoxic safety recitation blocklist \
    prohibitedcontent spii language modelarmor";

/// How a reply ended, gathered from the JSON objects that enclose its text.
#[derive(Clone, Default)]
pub(super) struct Ending {
    pub is_cut_off: bool,
    /// Why the request failed. If set, the text is not graded.
    failure: Option<String>,
    /// An error field beside the text. It may be only a harness's verdict on the answer, so it
    /// fails the request only if the text is blank or is the error itself.
    complaint: Option<String>,
    /// The stop reason of each sample, where the log gives them as a list.
    reasons: Rc<[String]>,
}

/// Who wrote an object. A harness's `"status": "failed"` or `"done": false` may be its verdict.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Author {
    Provider,
    Harness,
}

impl Ending {
    pub fn see(&mut self, object: &Object, author: Author) {
        let is_reply = |sign| author == Author::Provider || object.get(sign).is_some();
        for (name, &value) in object.0.iter().filter(|(_, value)| value.get() != "null") {
            let said = value.get().trim_matches('"');
            // A long value, such as the answer, is none of the words below, and is not worth a copy.
            let word = plain(if said.len() <= "rate_limited".len() { said } else { "" });
            match (&plain(name)[..], &word[..]) {
                (name, _) if STOP_FIELDS.contains(&name) => self.see_reason(value),
                (name, _) if HOLDERS.contains(&name) => self.see_holder(name, value),
                ("status", "queued" | "inprogress" | "cancelled" | "canceled")
                | ("type", "errored" | "expired" | "canceled") => self.fail(said),
                ("status", "failed") if is_reply("object") => self.fail(said),
                ("status", "incomplete") if is_reply("object") => self.is_cut_off = true,
                ("status", "failed" | "error" | "timeout" | "ratelimited") => self.complain(value),
                // Gemini's batches give a failure as the status.
                ("status", _) if said.starts_with('{') || object.has("processed_time") => {
                    self.complain(value)
                }
                ("statuscode" | "httpstatus" | "status", _)
                    if said.parse().is_ok_and(|code: f32| (400.0..600.0).contains(&code)) =>
                {
                    self.fail(&format!("status {said}"))
                }
                ("done" | "finished", "false") if is_reply("created_at") => self.fail("not done"),
                ("stoppedlimit" | "truncated", "true") => self.is_cut_off = true,
                ("err" | "exception" | "timedout", _) => self.complain(value),
                (name, _) if name.contains("error") => self.complain(value),
                _ => {}
            }
        }
    }

    /// Whether the stop reasons came as a list of exactly `count`.
    pub fn has_reasons(&self, count: usize) -> bool {
        self.reasons.len() == count
    }

    /// Takes the reason for the sample at `index` of `count`, if the reasons came as a list.
    pub fn of_sample(mut self, index: usize, count: usize) -> Self {
        match self.reasons.clone() {
            reasons if reasons.len() == count => self.stop(&reasons[index]),
            reasons if reasons.is_empty() => {}
            reasons => self.fail(&format!("{} finish reasons for {count} samples", reasons.len())),
        }
        self
    }

    /// Why a sample with this text is not graded, if it is not.
    pub fn failure(&self, text: Option<&str>) -> Option<String> {
        let words: Vec<_> = self.failure.iter().chain(&self.complaint).cloned().collect();
        // A model that spent its tokens on thinking was asked, and has failed to answer.
        let is_blank = text.is_none_or(|text| text.trim().is_empty() && !self.is_cut_off);
        let is_lost =
            self.complaint.as_deref().is_some_and(|error| is_blank || text == Some(error));
        (self.failure.is_some() || is_lost).then(|| excerpt(&words.join(": "), 200))
    }

    fn see_holder(&mut self, name: &str, holder: &RawValue) {
        let Json::Object(holder) = Json::of(holder) else { return };
        for (field, value) in holder.0 {
            match (name, &plain(&field)[..], Json::of(value)) {
                // A list here is LangChain's stop sequences, not a reason.
                (_, _, Json::List(_)) => {}
                (_, field, _) if STOP_FIELDS.contains(&field) => self.see_reason(value),
                ("incompletedetails", "reason", Json::Text(reason))
                | ("promptfeedback", "blockreason", Json::Text(reason)) => {
                    self.is_cut_off = true;
                    (!is_among(&reason, OUT_OF_TOKENS)).then(|| self.fail(&reason));
                }
                ("responsemetadata", "incompletedetails", _) => {
                    self.see_holder("incompletedetails", value)
                }
                _ => {}
            }
        }
    }

    fn see_reason(&mut self, reason: &RawValue) {
        match Json::of(reason) {
            Json::Text(reason) => self.stop(&reason),
            Json::List(reasons) => self.reasons = reasons.into_iter().map(json::text).collect(),
            // SGLang's is an object.
            other => other.text_at("type").iter().for_each(|reason| self.stop(reason)),
        }
    }

    fn stop(&mut self, reason: &str) {
        self.is_cut_off |= is_among(reason, OUT_OF_TOKENS);
        is_among(reason, FAILURES).then(|| self.fail(reason));
    }

    fn fail(&mut self, why: &str) {
        self.failure.get_or_insert_with(|| why.into());
    }

    fn complain(&mut self, error: &RawValue) {
        // These are how a table fills an error column when there was no error.
        if !["", "0", "00", "false", "none", "null", "nan", "na"].contains(&&*plain(error.get())) {
            self.complaint.get_or_insert_with(|| describe(error));
        }
    }
}

/// An error's code and message. Anthropic and vLLM wrap one error in another.
fn describe(error: &RawValue) -> String {
    let json = Json::of(error);
    let inner = |outer: &str| {
        let message =
            ["message", "errorMessage"].map(|name| json.text_at(&(outer.to_owned() + name)));
        let code = json.text_at(&format!("{outer}code")).map(|code| code + ": ");
        Some(code.unwrap_or_default() + &message.into_iter().flatten().next()?)
    };
    match &json {
        Json::Text(message) => message.clone(),
        _ => inner("error.").or_else(|| inner("")).unwrap_or_else(|| error.get().into()),
    }
}

/// Python prints Gemini's reasons as `FinishReason.MAX_TOKENS`.
fn is_among(reason: &str, words: &str) -> bool {
    let reason = plain(reason.rsplit('.').next().unwrap_or(reason));
    words.split(' ').any(|word| word == reason)
}

/// Whether the object says why the model stopped, which marks it as a whole reply.
pub(super) fn has_stopped(object: &Object) -> bool {
    let names = object.0.iter().filter(|(_, value)| value.get() != "null");
    names.map(|(name, _)| plain(name)).any(|name| STOP_FIELDS.contains(&&name[..]))
        || (object.has("done") && object.has("response"))
}
