//! Matches text against a template or a format. `--template`, `--exact` and `--strict` share it.

use super::pegs;
use super::plain::Plain;
use super::token::{Token, tokenize};
use super::written::{Disk, Form, Name};
use super::written::{Found, Label, Style};
use crate::notation::layout::Layout;
use crate::notation::template::{Part, Template};
use crate::{MAX_PEGS, Peg};

/// How many bytes are looked at for a peg's name: enough for 40 characters of UTF-8.
const NAME_BYTES: usize = 200;
/// How many tokens are looked at for one move; no real move has more.
const MOST_TOKENS: usize = 120;

#[derive(Clone, Debug)]
pub(crate) struct Pattern {
    parts: Vec<Part>,
    pegs: Pegs,
    /// Whether case and the amount of space may differ.
    is_loose: bool,
}

#[derive(Clone, Debug)]
enum Pegs {
    /// Each peg has one spelling.
    Spelt(Vec<String>),
    /// Any name will do. Where a peg `is_glued` to what follows, as in `AC`, it is one character.
    Named { given: Vec<String>, is_glued: bool },
}

impl Pattern {
    /// A move of a format, with any line ends that belong to it.
    pub fn of_format(layout: &Layout) -> Self {
        let pegs = Pegs::Spelt(layout.peg_texts().to_vec());
        Self { parts: layout.parts().to_vec(), pegs, is_loose: false }
    }

    pub fn of_template(template: &Template, given: &[String], is_loose: bool) -> Self {
        let plain = |part: &Part| match part {
            Part::Text(text) if is_loose => Part::Text(Plain::of(text.as_bytes()).text.into()),
            _ => part.clone(),
        };
        let pegs = Pegs::Named { given: given.to_vec(), is_glued: template.has_glued_pegs() };
        Self { parts: template.parts.iter().map(plain).collect(), pegs, is_loose }
    }

    /// The same without the space and line ends around it.
    pub fn trimmed(mut self) -> Self {
        self.parts.pop_if(|last| matches!(last, Part::Text(text) if text.trim().is_empty()));
        if let Some(Part::Text(text)) = self.parts.first_mut() {
            *text = text.trim_start().into();
        }
        if let Some(Part::Text(text)) = self.parts.last_mut() {
            *text = text.trim_end().into();
        }
        self
    }

    /// The move that `tokens` begin with, and its length in tokens.
    pub(crate) fn in_tokens(&self, tokens: &[Token], text: &[u8]) -> Option<(Found, usize)> {
        let (first, end) =
            (tokens.first()?.range.start, tokens[tokens.len().min(MOST_TOKENS) - 1].range.end);
        // The template may begin or end with a quotation mark, which is no token.
        let is_quote = |byte: &&u8| b"\"'*`".contains(byte);
        let (quotes, end) = (
            text[..first].iter().rev().take_while(is_quote).count(),
            end + text[end..].iter().take_while(is_quote).count(),
        );
        [first, first - quotes].into_iter().find_map(|start| {
            let plain = Plain::of(&text[start..end]);
            let (found, length) =
                self.at(plain.text.as_bytes(), |index| start + plain.offset(index))?;
            let end = start + plain.offset(length);
            let count = tokens.partition_point(|token| token.range.start < end);
            let last = tokens[..count].last()?;
            (last.range.end <= end || !last.first.is_ascii_alphanumeric()).then_some((found, count))
        })
    }

    /// The move that `text` begins with, and its length. `offset` maps an index in `text` to the input.
    pub(crate) fn at(
        &self,
        text: &[u8],
        offset: impl Fn(usize) -> usize,
    ) -> Option<(Found, usize)> {
        let rest = &mut &*text;
        let (mut label, mut disk, mut from, mut to, mut via, mut route) =
            (None, None, None, None, None, None);
        for part in &self.parts {
            if self.is_loose {
                *rest = rest.trim_ascii_start();
            }
            let at = offset(text.len() - rest.len());
            match part {
                Part::Text(literal) => self.literal(literal, rest)?,
                Part::Step => {
                    label = Some(Label { number: (self.number(rest)?, at), style: Style::Step })
                }
                Part::Disk => disk = Some((Disk::Number(self.number(rest)?), at)),
                Part::From => from = Some((self.peg(rest)?, at)),
                Part::To => to = Some((self.peg(rest)?, at)),
                Part::Via => via = Some(self.peg(rest)?),
                Part::Under => from = Some((self.support(rest)?, at)),
                Part::Onto => to = Some((self.support(rest)?, at)),
                Part::Route => {
                    let mut end = || self.literal(" ", rest).and_then(|()| self.peg(rest));
                    route = pegs::route([end()?, end()?]);
                }
            }
        }
        let form = if self.parts.contains(&Part::Onto) { Form::Pddl } else { Form::Template };
        let mut found = Found::new(form, label, disk, from, to?);
        found.written.route = route;
        let is_third =
            self.is_loose || via.is_none_or(|via| found.written.names().all(|name| name != via));
        // The fast path cannot check that `{via}` differs from the other two pegs, so do not let it
        // vary them.
        if via.is_some() {
            found.offsets[1..].fill(None);
        }
        is_third.then_some((found, text.len() - rest.len()))
    }

    pub(crate) fn literal(&self, literal: &str, rest: &mut &[u8]) -> Option<()> {
        if self.is_loose {
            return literal.split_ascii_whitespace().try_for_each(|word| {
                *rest = rest.trim_ascii_start();
                rest.split_off(..word.len())?.eq_ignore_ascii_case(word.as_bytes()).then_some(())
            });
        }
        literal.bytes().try_for_each(|byte| {
            let length = 1 + usize::from(byte == b'\n' && rest.starts_with(b"\r"));
            (rest.split_off(..length)?.last() == Some(&byte)).then_some(())
        })
    }

    fn number(&self, rest: &mut &[u8]) -> Option<u32> {
        let digits =
            rest.split_off(..rest.iter().take_while(|byte| byte.is_ascii_digit()).count())?;
        let is_padded = !self.is_loose && digits.len() > 1 && digits[0] == b'0';
        let value = || str::from_utf8(digits).ok().and_then(|digits| digits.parse().ok());
        (!digits.is_empty() && !is_padded).then(|| value().unwrap_or(u32::MAX))
    }

    fn peg(&self, rest: &mut &[u8]) -> Option<Name> {
        let (name, length) = match &self.pegs {
            Pegs::Spelt(spellings) => {
                let all = spellings.iter().zip(Peg::first(MAX_PEGS));
                let fitting = all.filter(|(spelling, _)| rest.starts_with(spelling.as_bytes()));
                let longest = fitting.map(|(spelling, peg)| (peg, spelling.len()));
                // Where the pegs are letters, a further letter is a peg that does not exist.
                let letter =
                    rest.first().filter(|byte| spellings[0] == "A" && byte.is_ascii_uppercase());
                let further =
                    letter.and_then(|&letter| Some((Peg::from_letter(letter.into())?, 1)));
                let (peg, length) = longest.max_by_key(|&(_, length)| length).or(further)?;
                (Name::Given(peg), length)
            }
            Pegs::Named { given, is_glued } => {
                let first = |bytes: usize| {
                    let token =
                        tokenize(rest, 0..bytes.min(rest.len()), given).into_iter().next()?;
                    (token.range.start == 0).then_some(token)
                };
                let is_whole =
                    |name: &Name| !is_glued || matches!(name, Name::Given(_) | Name::Place(_));
                let whole = first(NAME_BYTES)?;
                match pegs::any_name(&whole).filter(is_whole) {
                    Some(name) => (name, whole.range.end),
                    None => (pegs::name(&first(whole.first.len_utf8())?)?, whole.first.len_utf8()),
                }
            }
        };
        rest.split_off(..length).map(|_| name)
    }

    /// A disk or a peg, in PDDL.
    fn support(&self, rest: &mut &[u8]) -> Option<Name> {
        let [b'd', b'0'..=b'9', ..] = rest else { return self.peg(rest) };
        *rest = &rest[1..];
        Some(Name::OnDisk(self.number(rest)?))
    }
}
