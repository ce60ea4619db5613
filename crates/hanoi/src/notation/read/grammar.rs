//! One line to its items: tags first, then whichever kind of move the line has, or else what it is.

use std::ops::Range;

use super::item::{Fault, Item, Place, Tag};
use super::pegs::PegWords;
use super::table::Table;
use super::token::{Kind, Token, tokenize, without_colour};
use super::vocabulary::Word;
use super::{bare, pattern, pddl, sentence, tuples};
use crate::notation::Template;

const TAGS: [(&str, Tag); 4] = [
    ("answer", Tag::Answer),
    ("think", Tag::Think),
    ("thinking", Tag::Think),
    ("reasoning", Tag::Think),
];

#[derive(Clone, Debug)]
pub(crate) struct Grammar {
    pegs: PegWords,
    template: Option<Template>,
    /// The table whose header was the last divider.
    pub(super) table: Option<Table>,
}

impl Grammar {
    pub fn new(pegs: PegWords, template: Option<Template>) -> Self {
        Self { pegs, template, table: None }
    }

    /// The items of a line, or of the first part of one if it `is_cut`.
    pub fn parse(&mut self, line: &str, is_cut: bool) -> Vec<Item> {
        let (mut items, mut start) = (Vec::new(), 0);
        for (span, divider) in dividers(line) {
            items.extend(self.part(line, start..span.start, false));
            items.push(divider);
            (start, self.table) = (span.end, None);
        }
        items.extend(self.part(line, start..line.len(), is_cut));
        items
    }

    fn part(&mut self, line: &str, part: Range<usize>, is_cut: bool) -> Vec<Item> {
        let (text, offset) = (&line[part.clone()], part.start);
        let tokens = tokenize(line, part, &self.pegs);
        if tokens.is_empty() {
            return Vec::new();
        }
        if let Some(template) = &self.template {
            let moves = self.by_template(template, text, offset);
            if !moves.is_empty() {
                return moves;
            }
            let is_move = |item: &Item| {
                matches!(item, Item::Broken(_))
                    || matches!(item, Item::Move(written) if !written.is_doubtful && !written.is_numeric())
            };
            let items = self.statement(&tokens, is_cut);
            let is_broken = items.iter().any(is_move) || template.opens(text);
            return if is_broken {
                vec![Item::Broken(Fault::Garbled)]
            } else {
                items.into_iter().filter(|item| !matches!(item, Item::Move(_))).collect()
            };
        }
        if let Some(table) = Table::headed_by(text, &tokens, &self.pegs) {
            self.table = Some(table);
            return vec![Item::Divider];
        }
        if let Some(item) = self.table.as_ref().and_then(|table| table.row(text, &self.pegs)) {
            return if item == Item::Prose { Vec::new() } else { vec![item] };
        }
        let (tokens, comment) = tokens.split_at(comment_start(&tokens, line));
        let mut items = self.assignments(tokens, is_cut);
        if is_gap(comment, true) {
            items.push(Item::Gap);
        } else if items.is_empty() && !comment.is_empty() {
            items.extend(total(comment));
        }
        if tokens.len() > 2 && tokens[..2].iter().all(|token| token.is_mark("#")) {
            for item in &mut items {
                if let Item::Move(written) = item {
                    written.is_doubtful = true;
                }
            }
        }
        items
    }

    /// Splits at each `moves = [` and at the bracket that closes a list.
    fn assignments(&self, tokens: &[Token], is_cut: bool) -> Vec<Item> {
        let (mut items, mut start, mut depth) = (Vec::new(), 0, 0usize);
        for (at, token) in tokens.iter().enumerate() {
            let opens_list = at >= start + 2
                && tokens[at - 1].is_mark("=")
                && tokens[at - 2].text.eq_ignore_ascii_case("moves");
            let (end, item) = match token.kind {
                Kind::Open('[') if opens_list => (at - 2, Item::Assignment),
                Kind::Close('[') if depth == 0 => (at, Item::ListEnd),
                Kind::Open('[') => {
                    depth += 1;
                    continue;
                }
                Kind::Close('[') => {
                    depth -= 1;
                    continue;
                }
                _ => continue,
            };
            items.extend(self.statement(&tokens[start..end], false));
            items.push(item);
            (start, depth) = (at + 1, 0);
        }
        items.extend(self.statement(&tokens[start..], is_cut));
        items
    }

    fn statement(&self, tokens: &[Token], is_cut: bool) -> Vec<Item> {
        let first_move = |items: &[Item]| {
            items.iter().find_map(|item| match item {
                Item::Move(written) => Some(written.span.end),
                _ => None,
            })
        };
        let actions = pddl::parse(tokens, &self.pegs);
        if !actions.is_empty() {
            return actions;
        }
        let mut worded = sentence::parse(tokens, &self.pegs);
        let has_brackets = tokens.iter().any(|token| matches!(token.kind, Kind::Open(_)));
        let bracketed = if has_brackets { tuples::parse(tokens, &self.pegs) } else { Vec::new() };
        // Where a line says a move both ways, the first is the move and the other a remark.
        match (first_move(&worded), first_move(&bracketed)) {
            (Some(word), tuple) if tuple.is_none_or(|tuple| word < tuple) => {
                let trails_off = matches!(tokens, [.., before, last] if last.kind == Kind::Dots && last.is_glued && !before.is_mark(",;"));
                let is_remark = |at: usize| {
                    tokens[at].kind == Kind::Dots
                        && at > 0
                        && tokens[at].is_glued
                        && tokens[at - 1].is(Word::Unknown)
                };
                if trails_off || (0..tokens.len()).any(is_remark) {
                    worded.retain(|item| *item != Item::Gap);
                }
                return worded;
            }
            (_, Some(_)) => return bracketed,
            _ => worded.retain(|item| *item != Item::Gap),
        }
        let bare = bare::parse(tokens, &self.pegs, is_cut);
        if first_move(&bare).is_some() {
            return bare;
        }
        if is_gap(tokens, false) {
            return vec![Item::Gap];
        }
        let found = [worded, bracketed, total(tokens).into_iter().collect(), bare]
            .into_iter()
            .find(|items| !items.is_empty());
        found.unwrap_or_else(|| {
            tokens.iter().any(Token::is_word).then_some(Item::Prose).into_iter().collect()
        })
    }

    fn by_template(&self, template: &Template, text: &str, offset: usize) -> Vec<Item> {
        let plain = without_colour(text);
        let peg_at = |rest: &[u8]| -> Option<(Place, usize)> {
            let rest = rest[..rest.len().min(200)].utf8_chunks().next()?.valid();
            let whole = tokenize(
                rest,
                0..self.pegs.long_name_at(rest).unwrap_or_else(|| {
                    rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len())
                }),
                &self.pegs,
            );
            let first = whole.first().filter(|first| {
                first.span.start == 0 && !(template.has_glued_pegs() && first.named.is_none())
            });
            if let Some(first) = first
                && let Some(place) = self.pegs.atom(first)
            {
                return Some((place.ok()?, first.span.end));
            }
            // In "AC" and "13" each character is a peg.
            let single = tokenize(rest, 0..rest.chars().next()?.len_utf8(), &self.pegs);
            Some((
                self.pegs.atom(single.first().filter(|_| template.has_glued_pegs())?)?.ok()?,
                single[0].span.end,
            ))
        };
        let (bytes, mut items, mut at) = (plain.as_bytes(), Vec::new(), 0);
        let is_inside_word = |at: usize| {
            at > 0
                && at < bytes.len()
                && bytes[at - 1].is_ascii_alphanumeric()
                && bytes[at].is_ascii_alphanumeric()
        };
        while at < bytes.len() {
            let can_start = !is_inside_word(at) && !bytes[at].is_ascii_whitespace();
            match can_start
                .then(|| pattern::match_at(&template.parts, bytes, at, false, &peg_at))
                .flatten()
            {
                Some(mut found) if !is_inside_word(found.written.span.end) => {
                    at = found.written.span.end;
                    found.written.span = offset + found.written.span.start..offset + at;
                    items.push(Item::Move(found.written));
                }
                _ => at += 1,
            }
        }
        items
    }
}

/// The tags and code fences in a line.
fn dividers(line: &str) -> Vec<(Range<usize>, Item)> {
    let (mut found, mut end) = (Vec::new(), 0);
    for at in memchr::memchr3_iter(b'<', b'`', b'~', line.as_bytes()) {
        let rest = &line[at..];
        let is_fence = rest.starts_with("```")
            || (at == 0 && rest.starts_with("~~~") && !rest.starts_with("~~~~"));
        let tag = || {
            let (name, is_closing) = rest
                .strip_prefix('<')
                .map(|name| name.strip_prefix('/').map_or((name, false), |name| (name, true)))?;
            let is_named = |known: &str| {
                name.get(..known.len()).is_some_and(|name| name.eq_ignore_ascii_case(known))
                    && name[known.len()..].starts_with('>')
            };
            let (known, tag) = TAGS.into_iter().find(|(known, _)| is_named(known))?;
            Some((
                rest.len() - name.len() + known.len() + 1,
                if is_closing { Item::Close(tag) } else { Item::Open(tag) },
            ))
        };
        let divider = if is_fence {
            Some((rest.len() - rest.trim_start_matches(['`', '~']).len(), Item::Divider))
        } else {
            tag()
        };
        if let Some((length, item)) = divider.filter(|_| at >= end) {
            end = at + length;
            found.push((at..end, item));
        }
    }
    found
}

/// Where a comment begins: `# …`, `// …` or a line with `; …`, but not `## Heading` or `move #3`.
fn comment_start(tokens: &[Token], line: &str) -> usize {
    let is_start = |at: usize| {
        let (token, next) = (&tokens[at], tokens.get(at + 1));
        let is_hash = token.is_mark("#")
            && !line[..token.span.start].ends_with('#')
            && !next.is_some_and(|next| next.is_mark("#"));
        let is_number_sign = next.is_some_and(|next| {
            next.number().is_some() && (next.is_glued || (at > 0 && tokens[at - 1].is_word()))
        });
        let is_first = at == 0
            && line[..token.span.start].trim().is_empty()
            && (token.is_mark(";") || token.text == "--")
            && tokens.iter().any(Token::is_word);
        token.named.is_none()
            && ((is_hash && !is_number_sign) || (token.is_mark("%") && !token.is_glued) || is_first)
    };
    (0..tokens.len()).find(|&at| is_start(at)).unwrap_or(tokens.len())
}

/// `...`, `(12 more moves)`, `and so on`, but not `Solving...`.
fn is_gap(tokens: &[Token], is_comment: bool) -> bool {
    let lead = tokens
        .iter()
        .position(|token| token.is_word() || token.kind == Kind::Dots)
        .unwrap_or(tokens.len());
    let (marks, rest) = tokens.split_at(lead);
    let has_dots = tokens.iter().any(|token| token.kind == Kind::Dots);
    let is_drawing = rest.iter().all(|token| !token.is_word())
        && tokens.iter().any(|token| token.is_glued && token.is_mark("|-="));
    let is_set_off =
        is_comment || has_dots || marks.iter().any(|token| matches!(token.kind, Kind::Open(_)));
    let says_so = rest.iter().any(|token| token.is(Word::Omission))
        && !rest.first().is_some_and(|first| first.is(Word::Prompt));
    let is_phrase =
        rest.windows(2).any(|pair| pair[0].text == "so" && ["on", "forth"].contains(&pair[1].text))
            || rest.first().is_some_and(|first| first.text == "etc");
    let is_heading = is_comment
        && !has_dots
        && !rest.iter().any(|token| {
            ["omitted", "truncated", "brevity", "continues", "here"].contains(&token.text)
        });
    (rest.first().is_some_and(|first| first.kind == Kind::Dots) && !is_drawing)
        || (says_so && is_set_off && !is_heading)
        || is_phrase
}

/// `7`, `Total moves: 7`, `Solved in 7 steps`.
fn total(tokens: &[Token]) -> Option<Item> {
    let is_noun = |token: &Token| token.is(Word::Moves) || token.is(Word::Total);
    if let [only] = tokens {
        return Some(Item::Total { moves: only.number()?, is_bare: true });
    }
    let mut numbers = (0..tokens.len()).filter(|&at| {
        tokens[at].number().is_some()
            && !tokens.get(at + 1).is_some_and(|next| next.is(Word::Disks) || next.is(Word::Disk))
    });
    let at = numbers.next().filter(|_| numbers.next().is_none() && tokens.len() <= 14)?;
    let is_counted = tokens.get(at + 1).is_some_and(is_noun)
        || (tokens[..at].iter().any(is_noun) && !tokens.get(at + 1).is_some_and(Token::is_word));
    is_counted.then_some(Item::Total { moves: tokens[at].number()?, is_bare: false })
}
