//! What words mean. The words themselves are data, in `words.txt`.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Word {
    Verb,
    /// The noun "moves" or "steps".
    Moves,
    Step,
    Disk,
    Disks,
    Smallest,
    Largest,
    /// The noun "peg".
    Peg,
    /// A peg's name.
    Place(Place),
    From,
    To,
    /// "From" or "to", as its position tells: "the disk on A goes on B".
    Link,
    /// "From" and "to", in languages that put them after the peg.
    FromAfter,
    ToAfter,
    Via,
    /// Stands between two moves.
    Then,
    /// Adds nothing to a move.
    Filler,
    /// Heads a board.
    State,
    Empty,
    /// Denies or hedges, so that no move is learnt from its line.
    Not,
    /// Short for "number".
    No,
    Total,
    /// Says that moves are left out.
    Omitted,
    /// Says that moves are left out, but only on a line that says nothing else: "12 more moves".
    More,
    Unknown,
}

/// What a peg's name says of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Place {
    Source,
    Spare,
    /// `aux1`, `aux2`…, from 0.
    NthSpare(u8),
    Target,
    Left,
    Middle,
    Right,
    /// "First", "second"…, from 0.
    Nth(u8),
}

/// A word without its case and accents, in an FNV hash.
pub(crate) fn key(word: &str) -> u64 {
    let hash = |key: u64, c: char| (key ^ u64::from(c)).wrapping_mul(0x0100_0000_01b3);
    if word.is_ascii() {
        return word.bytes().map(|byte| byte.to_ascii_lowercase().into()).fold(1, hash);
    }
    // The accent is all that tells the French "à" from peg A.
    let is_plain = |c: &char| !('\u{300}'..='\u{334}').contains(c) || word.chars().nth(1).is_none();
    word.chars().flat_map(char::to_lowercase).nfd().filter(is_plain).fold(1, hash)
}

pub(crate) fn meaning(word: u64) -> Word {
    static MEANINGS: LazyLock<FxHashMap<u64, Word>> = LazyLock::new(|| {
        entries().filter_map(|(title, word)| Some((key(word), titled(title)?))).collect()
    });
    MEANINGS.get(&word).copied().unwrap_or(Word::Unknown)
}

/// The sets of three letters that stand for pegs, each with what they stand for.
pub(crate) fn initials() -> impl Iterator<Item = (&'static str, [Place; 3])> {
    entries().filter_map(|(title, letters)| match title {
        "roles" => Some((letters, [Place::Source, Place::Spare, Place::Target])),
        "places" => Some((letters, [Place::Left, Place::Middle, Place::Right])),
        _ => None,
    })
}

fn entries() -> impl Iterator<Item = (&'static str, &'static str)> {
    let rows = include_str!("words.txt").lines().filter(|line| !line.starts_with('#'));
    rows.filter_map(|row| row.split_once(": "))
        .flat_map(|(title, words)| words.split(' ').map(move |word| (title, word)))
}

#[rustfmt::skip]
fn titled(title: &str) -> Option<Word> {
    use {self::Place::*, Word::*};
    let titles = [
        ("verb", Verb), ("moves", Moves), ("step", Step), ("disk", Disk), ("disks", Disks),
        ("smallest", Smallest), ("largest", Largest), ("peg", Peg), ("from", From), ("to", To),
        ("link", Link), ("from-after", FromAfter), ("to-after", ToAfter), ("via", Via),
        ("then", Then), ("filler", Filler), ("state", State), ("empty", Empty), ("not", Not),
        ("no", No), ("total", Total), ("omitted", Omitted), ("more", More),
        ("source", Place(Source)), ("spare", Place(Spare)), ("target", Place(Target)),
        ("left", Place(Left)), ("middle", Place(Middle)), ("right", Place(Right)),
        ("first", Place(Nth(0))), ("second", Place(Nth(1))), ("third", Place(Nth(2))),
        ("fourth", Place(Nth(3))), ("fifth", Place(Nth(4))),
    ];
    titles.into_iter().find(|(known, _)| *known == title).map(|(_, word)| word)
}

#[test]
fn each_word_has_one_known_meaning() {
    for (title, word) in entries().filter(|(title, _)| !["roles", "places"].contains(title)) {
        assert_eq!(Some(meaning(key(word))), titled(title), "{title}: {word}");
    }
}
