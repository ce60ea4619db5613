//! The markers with which published models open and close their thinking, and end their turn.

use std::ops::Range;
use std::sync::LazyLock;

/// Each row of `thinking.txt`: its openers and its closers.
static ROWS: LazyLock<Vec<[Vec<&str>; 2]>> = LazyLock::new(|| {
    let rows = include_str!("thinking.txt").lines().filter_map(|row| row.split_once(" ... "));
    rows.map(|row| <[_; 2]>::from(row).map(|side| side.split(" or ").collect())).collect()
});

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::read) enum Token {
    Opener(Thought),
    Closer,
    Special,
}

/// Thinking that is open.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::read) struct Thought {
    closers: Vec<String>,
    /// The tag is one that prompts ask for, like `<reasoning>`. It may follow the answer without
    /// replacing it.
    pub is_aside: bool,
}

impl Thought {
    fn of(closers: &[&str]) -> Self {
        Self { closers: closers.iter().map(|&closer| closer.into()).collect(), is_aside: false }
    }

    /// What gpt-oss and Gemma 4 begin with once their special tokens are stripped. Nothing is left
    /// of Gemma's closer, so only a strict block at the very end can be told from its thinking.
    pub fn at_start(text: &[u8], is_strict: bool) -> Option<Self> {
        let text = text.trim_ascii_start();
        let is_harmony = text.strip_prefix(b"analysis").is_some_and(|rest| !rest.starts_with(b" "));
        let is_gemma =
            (text.starts_with(b"thought\n") || text.starts_with(b"thought\r")) && !is_strict;
        (is_harmony || is_gemma).then(|| Self::of(&ROWS[usize::from(is_gemma)][1]))
    }

    /// Where its closer stands in `text`, unless that is only quoted.
    pub fn end(&self, text: &[u8]) -> Option<Range<usize>> {
        let first = |index: usize| self.closers[index].as_bytes()[0];
        memchr::memchr2_iter(first(0), first(self.closers.len() - 1), text).find_map(|at| {
            let end = at + self.closers.iter().find(|closer| begins(&text[at..], closer))?.len();
            (!text[..at].ends_with(b"`") || !text[end..].starts_with(b"`")).then_some(at..end)
        })
    }
}

pub(super) fn begins(text: &[u8], words: &str) -> bool {
    text.get(..words.len()).is_some_and(|start| start.eq_ignore_ascii_case(words.as_bytes()))
}

/// The token that `text` begins with, and its length in bytes.
pub(in crate::read) fn token(text: &[u8]) -> Option<(Token, usize)> {
    let any = |markers: &[&str]| Some(markers.iter().find(|marker| begins(text, marker))?.len());
    let known = |[openers, closers]: &[Vec<&str>; 2]| match any(openers) {
        Some(length) => Some((Token::Opener(Thought::of(closers)), length)),
        None if openers[0] == "SPECIAL" => Some((Token::Special, any(closers)?)),
        None => Some((Token::Closer, any(closers)?)),
    };
    ROWS.iter().find_map(known).or_else(|| tag(text))
}

/// Any tag with a word for thinking in its name, such as `<seed:think>`, or any token like `<|eot_id|>`.
fn tag(text: &[u8]) -> Option<(Token, usize)> {
    const WORDS: [&str; 6] = ["think", "thought", "reason", "scratchpad", "analysis", "reflection"];
    let length = text.iter().take(64).position(|&byte| byte == b'>').filter(|_| text[0] == b'<')?;
    let inner = str::from_utf8(&text[1..length]).ok().filter(|inner| !inner.contains('<'))?;
    let name = inner.split(' ').next()?.to_lowercase();
    let is_special = name.len() > 3 && name.starts_with(['|', '｜']) && name.ends_with(['|', '｜']);
    let ends = [
        name.replace("begin", "end").replace("start", "end"),
        format!("/{name}"),
        name.replacen('|', "|/", 1),
    ];
    let closers = ends.iter().filter(|end| **end != name).map(|end| format!("<{end}>")).collect();
    let token = match WORDS.iter().any(|word| name.contains(word)) {
        false => (is_special && name.contains(char::is_alphabetic)).then_some(Token::Special)?,
        true if name.contains('/') || name.contains("end") => Token::Closer,
        true => Token::Opener(Thought {
            closers,
            is_aside: !name.ends_with("think") && !name.contains("think:") && name != "thought",
        }),
    };
    Some((token, length + 1))
}
