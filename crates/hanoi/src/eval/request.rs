//! Problems as the requests of a provider's batch service.

use serde_json::{Map, Value, json};

use super::Problem;

/// Anthropic requires `max_tokens`. This is room for some 3,000 moves, and its current models allow it.
const ANTHROPIC_TOKENS: u32 = 32_000;

/// A batch service.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Service {
    /// OpenAI's, whose requests vLLM's `run-batch` takes too.
    OpenAi,
    /// Anthropic's.
    Anthropic,
}

impl Service {
    /// The request that asks `model` the problem's prompt, with further `parameters` such as
    /// `temperature`. Its `custom_id` is the problem's id.
    pub fn request(self, problem: &Problem, model: &str, parameters: &Map<String, Value>) -> Value {
        let mut body = parameters.clone();
        body.insert("model".into(), model.into());
        body.insert("messages".into(), json!([{"role": "user", "content": problem.prompt()}]));
        match self {
            Self::OpenAi => {
                json!({"custom_id": problem.id(), "method": "POST", "url": "/v1/chat/completions", "body": body})
            }
            Self::Anthropic => {
                body.entry("max_tokens").or_insert(ANTHROPIC_TOKENS.into());
                json!({"custom_id": problem.id(), "params": body})
            }
        }
    }
}
