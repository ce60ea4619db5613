//! Separates moves that were printed with no space or line break between them, such as
//! `Move fromAtoCMove fromAtoB`. The strings in the program's print statements show where to split.

/// The words of one program's moves.
#[derive(Default)]
pub struct Wording {
    /// Longest first.
    words: Vec<String>,
    /// The first word of each statement, which begins a new move.
    openings: Vec<String>,
}

impl Wording {
    /// Takes the string literals of each statement, as they stand in the source.
    pub fn new<'a>(statements: impl Iterator<Item = Vec<&'a str>>) -> Self {
        let mut wording = Self::default();
        for texts in statements {
            let words: Vec<_> = texts.into_iter().flat_map(words).collect();
            wording.openings.extend(words.first().cloned());
            wording.words.extend(words);
        }
        wording.words.sort_by_key(|word| std::cmp::Reverse(word.len()));
        wording.words.truncate(MOST_WORDS);
        wording
    }

    pub fn has_words(&self) -> bool {
        !self.words.is_empty()
    }

    /// The output with a space around each word, and each opening word on a new line.
    pub fn respace(&self, mut output: &str) -> String {
        let mut spaced = String::new();
        while let Some(next) = output.chars().next() {
            let word = self.words.iter().find(|word| output.starts_with(*word));
            match word {
                Some(word) if self.openings.contains(word) => spaced += &format!("\n{word} "),
                Some(word) => spaced += &format!(" {word} "),
                None => spaced.push(next),
            }
            output = &output[word.map_or(next.len_utf8(), String::len)..];
        }
        spaced
    }
}

/// The most words that are kept: more than any wording of a move has.
const MOST_WORDS: usize = 32;

/// The words of two letters or more in a string literal, without codes such as `%d` and `\n`.
fn words(text: &str) -> Vec<String> {
    let is_code = |(at, _): &(usize, char)| text[..*at].ends_with(['%', '\\']);
    let plain: String =
        text.char_indices().map(|one| if is_code(&one) { ' ' } else { one.1 }).collect();
    // A name in braces is a variable.
    let outside = plain.split('{').map(|part| part.split_once('}').map_or(part, |(_, rest)| rest));
    let words = outside.flat_map(|part| part.split(|c: char| !c.is_alphabetic()));
    words.filter(|word| word.chars().count() > 1).map(String::from).collect()
}
