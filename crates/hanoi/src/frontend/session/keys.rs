//! The keys that lift from a peg and drop on it.

use crate::Peg;
use crate::notation::Names;

/// A peg whose name is one character has that key. 1, 2, 3… and a, b, c… also count the pegs from the left,
/// unless a peg's name is a digit or a letter respectively: with pegs 0, 1 and 2, the key 3 does nothing.
#[derive(Clone, Debug)]
pub struct Keys {
    /// Each way to name the pegs, with a key or a gap for each peg.
    rows: Vec<Vec<Option<char>>>,
}

impl Keys {
    pub fn new(names: &Names, pegs: usize) -> Self {
        let own = (0..pegs).map(|peg| names.given(Peg::new(peg)?)?.parse::<char>().ok());
        let own: Vec<_> = own.map(|key| key.filter(|key| key.is_alphanumeric())).collect();
        let row = |keys: std::ops::RangeInclusive<char>, is_kind: fn(&char) -> bool| {
            let keys = keys.map(Some).chain(std::iter::repeat(None)).take(pegs);
            (!own.iter().flatten().any(is_kind)).then(|| keys.collect())
        };
        let counting =
            [row('1'..='9', char::is_ascii_digit), row('a'..='z', char::is_ascii_alphabetic)];
        Self { rows: [own.clone()].into_iter().chain(counting.into_iter().flatten()).collect() }
    }

    /// The peg of a key, in either case.
    pub fn peg(&self, key: char) -> Option<Peg> {
        let is_key =
            |own: &Option<char>| own.is_some_and(|own| own.to_lowercase().eq(key.to_lowercase()));
        Peg::new(self.rows.iter().find_map(|row| row.iter().position(is_key))?)
    }

    /// Two ways to press the first three pegs, such as `1 2 3 or a b c`. `shown` spells a key.
    pub fn examples(&self, shown: impl Fn(char) -> char) -> Option<String> {
        let spelt = |row: &Vec<Option<char>>| -> Option<Vec<_>> {
            row.iter().take(3).map(|key| key.map(|key| shown(key).to_string())).collect()
        };
        let more = if self.rows[0].len() > 3 { "..." } else { "" };
        let rows: Vec<_> =
            self.rows.iter().filter_map(spelt).map(|row| row.join(" ") + more).take(2).collect();
        (!rows.is_empty()).then(|| rows.join(" or "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_plays_another_peg_than_its_label() {
        let cases = [
            ("left,middle,right", "0123abcx", "-ABCABC-", Some("1 2 3 or a b c")),
            ("0,1,2", "0123abc", "ABC-ABC", Some("0 1 2 or a b c")),
            ("A,C,B", "123abcC", "ABCACBB", Some("A C B or 1 2 3")),
            ("B,C,D", "abcd", "-ABC", Some("B C D or 1 2 3")),
            ("Ä,Ö,?", "äö?a", "AB-A", Some("1 2 3 or a b c")),
            ("2,a,last", "123abc", "-A-B--", None),
        ];
        for (names, pressed, pegs, examples) in cases {
            let keys = Keys::new(&Names::parse(names, 3).unwrap(), 3);
            let played = pressed.chars().map(|key| keys.peg(key).map_or('-', Peg::letter));
            assert_eq!(String::from_iter(played), pegs, "{names}");
            assert_eq!(keys.examples(|key| key).as_deref(), examples);
        }
    }
}
