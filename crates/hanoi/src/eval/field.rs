/// Where the batch services of OpenAI and Anthropic, Gemini, and Bedrock give back a request's id.
/// They may have an `id` of their own beside it.
pub(super) const BATCH_IDS: [&str; 3] = ["custom_id", "key", "recordId"];

/// Something that a [`Row`](super::Row) can give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is its usual name")]
pub enum Field {
    Id,
    Disks,
    Pegs,
    From,
    To,
    Rules,
    PegBase,
    PegNames,
    Response,
    /// A reasoning-gym question. The other fields about the puzzle must agree with it.
    Question,
}

impl Field {
    pub(super) const ALL: [Self; 10] = [
        Self::Id,
        Self::Disks,
        Self::Pegs,
        Self::From,
        Self::To,
        Self::Rules,
        Self::PegBase,
        Self::PegNames,
        Self::Response,
        Self::Question,
    ];

    /// Its usual name in a row.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Id => "id",
            Self::Disks => "disks",
            Self::Pegs => "pegs",
            Self::From => "from",
            Self::To => "to",
            Self::Rules => "rules",
            Self::PegBase => "peg_base",
            Self::PegNames => "peg_names",
            Self::Response => "response",
            Self::Question => "question",
        }
    }
}

/// Strips the brackets and quotes from rules given as a JSON list: `["AB","BC"]` becomes `AB,BC`.
pub(super) fn unlisted(rules: &str) -> String {
    rules.replace(['[', ']', '"'], "")
}
