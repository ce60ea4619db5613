//! A line as words, numbers and symbols. Emphasis and quotation marks are left out, and any other
//! symbol stays a token, so that no grammar can overlook it.

use std::ops::Range;

use unicode_normalization::char::is_combining_mark;

use super::plain::Plain;
use super::words::{self, Word};
use crate::Peg;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Number(u32),
    /// A number with a point, or a time of day.
    Decimal,
    /// A letter by itself, in lower case.
    Letter(char),
    Word(Word),
    Arrow,
    BackArrow,
    Dots,
    /// Brackets; both hold the opening one.
    Open(char),
    Close(char),
    Mark(char),
}

#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub kind: Kind,
    /// A hash of its text, equal for tokens that differ only in case and accents.
    pub key: u64,
    /// Its byte range in the text.
    pub range: Range<usize>,
    /// Its first character, in its own case.
    pub first: char,
    /// No space comes before it.
    pub is_glued: bool,
    /// The peg that the user gave this name.
    pub given: Option<Peg>,
}

impl Token {
    pub fn is(&self, word: Word) -> bool {
        self.kind == Kind::Word(word)
    }

    pub fn is_any(&self, words: &[Word]) -> bool {
        matches!(self.kind, Kind::Word(word) if words.contains(&word))
    }

    pub fn is_mark(&self, marks: &str) -> bool {
        matches!(self.kind, Kind::Mark(mark) if marks.chars().any(|known| known == mark))
    }

    pub fn is_word(&self) -> bool {
        matches!(self.kind, Kind::Word(_))
    }

    pub fn is_bracket(&self) -> bool {
        matches!(self.kind, Kind::Open(_) | Kind::Close(_))
    }

    pub fn reads(&self, word: &str) -> bool {
        self.key == words::key(word)
    }

    pub fn number(&self) -> Option<u32> {
        if let Kind::Number(number) = self.kind { Some(number) } else { None }
    }
}

pub(crate) fn has(tokens: &[Token], words: &[Word]) -> bool {
    tokens.iter().any(|token| token.is_any(words))
}

/// How many of the first tokens pass a test.
pub(crate) fn leading(tokens: &[Token], test: impl Fn(&Token) -> bool) -> usize {
    tokens.iter().take_while(|token| test(token)).count()
}

/// The tokens of `text[range]`. `names` are the pegs' given names, in [`Plain`] characters.
pub(crate) fn tokenize(text: &[u8], range: Range<usize>, names: &[String]) -> Vec<Token> {
    let plain = Plain::of(&text[range.clone()]);
    let (mut tokens, mut rest) = (Vec::with_capacity(range.len() / 3 + 2), &plain.text[..]);
    let offset = |rest: &str| range.start + plain.offset(plain.text.len() - rest.len());
    let mut is_glued = false;
    while let Some(first) = rest.chars().next() {
        if first.is_whitespace() {
            (rest, is_glued) = (&rest[first.len_utf8()..], false);
            continue;
        }
        let mut key = None;
        let (mut kind, mut length) = if is_letter(first) {
            word(rest, first, &mut key)
        } else {
            next(rest, first, is_glued || (tokens.is_empty() && first == '*'))
        };
        let given = given_name(rest, names).filter(|&(_, name)| name >= length);
        if let Some((_, name)) = given.filter(|&(_, name)| name > length || kind.is_none()) {
            (kind, length, key) = (Some(Kind::Word(Word::Unknown)), name, None);
        }
        if let Some(kind) = kind {
            let (key, range) = (
                key.unwrap_or_else(|| words::key(&rest[..length])),
                offset(rest)..offset(&rest[length..]),
            );
            tokens.push(Token {
                kind,
                key,
                range,
                first,
                is_glued,
                given: given.map(|(peg, _)| peg),
            });
        }
        (rest, is_glued) = (&rest[length..], is_glued || kind.is_some());
    }
    tokens
}

/// The longest given name that `text` begins with.
fn given_name(text: &str, names: &[String]) -> Option<(Peg, usize)> {
    let fits = |name: &str| {
        let (own, after) = text.split_at_checked(name.len())?;
        let runs_on = |test: fn(char) -> bool| own.ends_with(test) && after.starts_with(test);
        let is_same = own.to_lowercase() == name.to_lowercase() && !name.is_empty();
        (is_same && !runs_on(is_letter) && !runs_on(|c| c.is_ascii_digit())).then_some(own.len())
    };
    let found =
        Peg::first(names.len()).zip(names).filter_map(|(peg, name)| Some((peg, fits(name)?)));
    found.max_by_key(|&(_, length)| length)
}

/// Chinese, Japanese and Korean, whose words need no space between them.
fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{2e80}'..='\u{d7ff}') && c.is_alphabetic()
}

fn is_letter(c: char) -> bool {
    c.is_ascii_alphabetic()
        || !c.is_ascii() && !is_unspaced(c) && (c.is_alphabetic() || is_combining_mark(c))
}

/// The length in bytes of the leading characters that pass `test`.
fn run(text: &str, test: impl Fn(char) -> bool) -> usize {
    text.len() - text.trim_start_matches(test).len()
}

/// The kind of token that `text` begins with (`None` for decoration such as `*`), and its length in bytes.
fn next(text: &str, first: char, is_glued: bool) -> (Option<Kind>, usize) {
    const HEADS: &str = ">→⇒⟶⟹➔➜➝➞➡⇨⇾↦⟼⭢⮕»▶►▸▷";
    const TAILS: &str = "<←⟵⇐⟸⬅⇦◀◄◂◁";
    let is_shaft = |c| "-=–—−─━═~".contains(c);
    let kind = match first {
        '0'..='9' => return number(text),
        '(' | '[' | '{' => Kind::Open(first),
        '【' => Kind::Open('['),
        ')' => Kind::Close('('),
        ']' | '】' => Kind::Close('['),
        '}' => Kind::Close('{'),
        ',' | '、' => Kind::Mark(','),
        c if is_unspaced(c) => {
            let ends = text.char_indices().take(4).take_while(|&(_, c)| is_unspaced(c));
            let words = ends.map(|(at, c)| &text[..at + c.len_utf8()]);
            let known =
                words.filter(|word| words::meaning(words::key(word)) != Word::Unknown).last();
            let word = known.unwrap_or(&text[..c.len_utf8()]);
            return (Some(Kind::Word(words::meaning(words::key(word)))), word.len());
        }
        // "A * C" is no emphasis.
        '*' | '_' if !is_glued && matches!(text.as_bytes().get(1), None | Some(b' ')) => {
            Kind::Mark(first)
        }
        c if c.is_control() || "*_`\"'“”‘’„$•「」".contains(c) => {
            return (None, c.len_utf8());
        }
        '<' if let Some(length) = markup(text) => return (None, length),
        '&' if text.starts_with("&nbsp;") => return (None, 6),
        '-' if text.starts_with("-&gt;") => return (Some(Kind::Arrow), 5),
        c if is_shaft(c) || HEADS.contains(c) || TAILS.contains(c) => {
            let tails = run(text, |c| TAILS.contains(c));
            let shaft = run(&text[tails..], is_shaft);
            let heads = run(&text[tails + shaft..], |c| HEADS.contains(c));
            let kind = match (tails, heads) {
                (0, 0) => Kind::Mark(if c == '=' || c == '~' { c } else { '-' }),
                (0, _) if shaft > 0 || !text.starts_with(">=") => Kind::Arrow,
                (_, 0) if c != '<' || shaft > 0 && !text.starts_with("<= ") => Kind::BackArrow,
                _ => Kind::Mark('<'),
            };
            return (Some(kind), tails + shaft + heads);
        }
        '.' if text.starts_with("..") || text.starts_with(". . .") => {
            let dots = text[..run(text, |c| c == '.' || c == ' ')].trim_end();
            let is_rule = dots.matches('.').count() > 6;
            return (Some(if is_rule { Kind::Mark('-') } else { Kind::Dots }), dots.len());
        }
        '\\' => return latex(text),
        '/' if text.starts_with("//") => return (Some(Kind::Mark('#')), 2),
        '⋮' | '⋯' => Kind::Dots,
        '│' | '┃' | '║' => Kind::Mark('|'),
        '。' => Kind::Mark('.'),
        c => Kind::Mark(c),
    };
    (Some(kind), first.len_utf8())
}

/// Reads a number or a time of day. Overflow saturates, so a huge number cannot wrap to a valid disk or peg.
fn number(text: &str) -> (Option<Kind>, usize) {
    let digits = |text: &str| run(text, |c| c.is_ascii_digit());
    let mut end = digits(text);
    let after = |end: usize, mark: char| text[end..].strip_prefix(mark).map_or(0, digits);
    if end <= 2 && after(end, ':') == 2 {
        return (Some(Kind::Decimal), run(text, |c| c.is_ascii_digit() || ":.,".contains(c)));
    }
    while digits(text) <= 3 && after(end, ',') == 3 {
        end += 4;
    }
    let value = (text[..end].chars().filter_map(|c| c.to_digit(10)))
        .fold(0u32, |value, digit| value.saturating_mul(10).saturating_add(digit));
    match after(end, '.') {
        0 => (Some(Kind::Number(value)), end),
        // Spreadsheets and data frames write 3 as 3.0.
        1 if text[end..].starts_with(".0") => (Some(Kind::Number(value)), end + 2),
        decimals => (Some(Kind::Decimal), end + 1 + decimals),
    }
}

/// A word or a letter, whose `key` is filled in if it has been worked out.
fn word(text: &str, first: char, key: &mut Option<u64>) -> (Option<Kind>, usize) {
    const NUMBERS: [&str; 10] =
        ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    // A word ends where a capital follows a small letter, as in `fromPeg` and `PegA`.
    let is_small = |c: char| c.is_ascii_lowercase() || is_letter(c) && !c.is_uppercase();
    let capitals = run(text, |c| c.is_uppercase() && is_letter(c));
    let (word, after) = text.split_at(capitals + run(&text[capitals..], is_small));
    // Without this, "let's" and "can't" would name the pegs S and T.
    if let Some(rest) = after.strip_prefix(['\'', '’']) {
        let ending = &rest[..run(rest, is_letter)];
        if ["t", "s", "m", "ll", "ve"].contains(&ending) {
            let kind = Kind::Word(if ending == "t" { Word::Not } else { Word::Filler });
            return (Some(kind), text.len() - rest.len() + ending.len());
        }
    }
    let letter = Kind::Letter(first.to_lowercase().next().unwrap_or(first));
    let own = words::key(word);
    let kind = match (words::meaning(own), word.len() == first.len_utf8()) {
        (_, true) if first.is_uppercase() => letter,
        (Word::Unknown, true) if first.is_lowercase() => letter,
        // "pega" and "AtoB"
        (Word::Unknown, _)
            if let Some(noun) = word.strip_suffix(['a', 'b', 'c', 'd', 'A', 'B', 'C', 'D'])
                && words::meaning(words::key(noun)) == Word::Peg =>
        {
            return (Some(Kind::Word(Word::Peg)), noun.len());
        }
        (Word::Unknown, _) if matches!(word.as_bytes(), [b'A'..=b'Z', b't', b'o']) => {
            return (Some(letter), 1);
        }
        (Word::Unknown, _)
            if let Some(index) =
                NUMBERS.iter().position(|name| name.eq_ignore_ascii_case(word)) =>
        {
            Kind::Number(index as u32 + 1)
        }
        (known, _) => Kind::Word(known),
    };
    *key = Some(own);
    (Some(kind), word.len())
}

fn latex(text: &str) -> (Option<Kind>, usize) {
    let length = 1 + run(&text[1..], |c| c.is_ascii_alphabetic());
    match (&text[1..length].to_lowercase()[..], &text.as_bytes()[length..]) {
        ("to" | "rightarrow" | "longrightarrow" | "mapsto", _) => (Some(Kind::Arrow), length),
        ("dots" | "ldots" | "cdots" | "vdots", _) => (Some(Kind::Dots), length),
        ("text" | "mathrm", &[b'{', letter @ b'A'..=b'Z', b'}', ..]) => {
            (Some(Kind::Letter(letter.to_ascii_lowercase().into())), length + 3)
        }
        ("hline" | "boxed" | "item", _) => (None, length),
        ("", [b'(' | b')' | b'[' | b']', ..]) => (None, 2),
        _ => (None, 1),
    }
}

/// The length in bytes of a leading tag that can be ignored, such as `<li>` or `</move>`.
fn markup(text: &str) -> Option<usize> {
    let name = text[1..].trim_start_matches('/');
    let known = "li p b i em strong ol ul tr td div span pre code move moves step";
    let rest = known.split(' ').find_map(|known| name.strip_prefix(known)?.strip_prefix('>'))?;
    Some(text.len() - rest.len())
}
