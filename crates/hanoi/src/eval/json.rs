//! JSON that is taken apart one level at a time.
//!
//! A whole `serde_json::Value` would refuse a string that was cut off in the middle of a character,
//! which logs do have, and would round long numbers.

use std::borrow::{Borrow, Cow};
use std::collections::BTreeMap;
use std::fmt;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

pub(super) enum Json<'a> {
    Null,
    Text(String),
    List(Vec<&'a RawValue>),
    Object(Object<'a>),
    /// A number or a boolean.
    Other,
}

pub(super) struct Object<'a>(pub BTreeMap<Cow<'a, str>, &'a RawValue>);

/// A name, which is copied only if it has an escape.
#[derive(Deserialize, PartialEq, Eq, PartialOrd, Ord)]
struct Name<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'a> Json<'a> {
    pub fn of(value: &'a RawValue) -> Self {
        let text = value.get();
        let json = match text.as_bytes().first() {
            Some(b'n') => Ok(Self::Null),
            Some(b'"') => {
                serde_json::Deserializer::from_str(text).deserialize_bytes(Lossy).map(Self::Text)
            }
            Some(b'[') => serde_json::from_str(text).map(Self::List),
            Some(b'{') => return Object::parse(text).map_or(Self::Other, Self::Object),
            _ => Ok(Self::Other),
        };
        json.unwrap_or(Self::Other)
    }

    /// The value at `path`, such as `choices.0.text` or `messages.-1`. A null on the way is the
    /// value. `visit` sees each object that is passed through.
    pub fn find(&self, path: &str, visit: &mut dyn FnMut(&Object)) -> Option<&'a RawValue> {
        let parted = path.match_indices('.').map(|(at, _)| (&path[..at], Some(&path[at + 1..])));
        let mut steps = parted.chain([(path, None)]);
        let (inner, rest) = match self {
            Self::Object(object) => {
                visit(object);
                // A name may have dots of its own, as in a flattened table.
                steps.rev().find_map(|(name, rest)| Some((object.get(name)?, rest)))?
            }
            Self::List(items) => {
                let (index, rest) = steps.next()?;
                let index: isize = index.parse().ok()?;
                let first = if index < 0 { items.len() } else { 0 };
                (*items.get(first.checked_add_signed(index)?)?, rest)
            }
            _ => return None,
        };
        match rest {
            Some(rest) if inner.get() != "null" => Self::of(inner).find(rest, visit),
            _ => Some(inner),
        }
    }

    /// A string at `path`.
    pub fn text_at(&self, path: &str) -> Option<String> {
        match Self::of(self.find(path, &mut |_| ())?) {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }
}

impl<'a> Object<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let fields: BTreeMap<Name, _> = serde_json::from_str(text).ok()?;
        Some(Self(fields.into_iter().map(|(Name(name), value)| (name, value)).collect()))
    }

    pub fn get(&self, name: &str) -> Option<&'a RawValue> {
        field(&self.0, name).copied()
    }

    /// A field that is not null. Tables and typed clients fill in a null for each that is missing.
    pub fn filled(&self, name: &str) -> Option<&'a RawValue> {
        self.get(name).filter(|value| value.get() != "null")
    }

    pub fn has(&self, name: &str) -> bool {
        self.filled(name).is_some()
    }

    /// Whether a field is one of these strings, in any case.
    pub fn is(&self, name: &str, words: &[&str]) -> bool {
        let word = self.get(name).map(|value| value.get().trim_matches('"'));
        word.is_some_and(|word| words.iter().any(|known| known.eq_ignore_ascii_case(word)))
    }
}

/// Looks up a field, ignoring case and space around its name. An exact match wins.
pub(super) fn field<'a, K: Borrow<str> + Ord, V>(
    fields: &'a BTreeMap<K, V>,
    name: &str,
) -> Option<&'a V> {
    let mut alike = fields
        .iter()
        .filter(|(known, _)| (*known).borrow().trim_ascii().eq_ignore_ascii_case(name));
    let (_, first) = alike.next()?;
    fields.get(name).or(Some(first))
}

/// A string's text, or the JSON of another kind of value.
pub(super) fn text(value: &RawValue) -> String {
    let string = value.get().starts_with('"').then(|| Json::of(value));
    if let Some(Json::Text(text)) = string { text } else { value.get().to_owned() }
}

/// As `String::from_utf8_lossy`, which takes several times as long over a valid text.
pub(super) fn utf8(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::from)
}

/// A name in small letters and digits alone, so that `finishReason` and `finish_reason` are one.
pub(super) fn plain(name: &str) -> Cow<'_, str> {
    match name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit()) {
        true => name.into(),
        false => {
            let mut plain = name.to_ascii_lowercase();
            plain.retain(char::is_alphanumeric);
            plain.into()
        }
    }
}

/// The text with null for each `NaN` and `Infinity`, which Python writes although JSON has neither.
pub(super) fn with_nulls(mut rest: &[u8]) -> Vec<u8> {
    let (mut mended, mut is_in_string) = (Vec::with_capacity(rest.len()), false);
    loop {
        let (length, other) = match rest {
            [] => return mended,
            [b'\\', _, ..] => (2, None),
            [b'N' | b'I' | b'-', ..] if !is_in_string => {
                let mut words = ["NaN", "Infinity", "-Infinity"].into_iter();
                let word = words.find(|word| rest.starts_with(word.as_bytes()));
                word.map_or((1, None), |word| (word.len(), Some(&b"null"[..])))
            }
            _ => (1, None),
        };
        is_in_string ^= rest[0] == b'"';
        mended.extend_from_slice(other.unwrap_or(&rest[..length]));
        rest = &rest[length..];
    }
}

/// The fields of an object that come before its first fault.
pub(super) fn first_fields(text: &str) -> BTreeMap<String, Box<RawValue>> {
    let mut fields = BTreeMap::new();
    _ = serde_json::Deserializer::from_str(text).deserialize_map(Gather(&mut fields));
    fields
}

struct Gather<'a>(&'a mut BTreeMap<String, Box<RawValue>>);

impl<'de> Visitor<'de> for Gather<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        while let Some((name, value)) = fields.next_entry()? {
            self.0.insert(name, value);
        }
        Ok(())
    }
}

struct Lossy;

impl Visitor<'_> for Lossy {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<String, E> {
        Ok(utf8(bytes).into_owned())
    }
}
