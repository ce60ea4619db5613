//! Matches text against the parts of a template or format.

use super::item::{Family, Label, Place, Written};
use super::token::narrow;
use crate::notation::template::Part;

/// How the text begins with a peg: which, and in how many bytes.
pub(super) trait PegAt: Fn(&[u8]) -> Option<(Place, usize)> {}
impl<F: Fn(&[u8]) -> Option<(Place, usize)>> PegAt for F {}

pub(super) struct Match {
    pub written: Written,
    pub via: Option<Place>,
}

/// The move at `start`. Unless it `is_strict`, case and the amount of space do not matter.
pub(super) fn match_at(
    parts: &[Part],
    text: &[u8],
    start: usize,
    is_strict: bool,
    peg_at: &impl PegAt,
) -> Option<Match> {
    let mut rest = &text[start..];
    let (mut step, mut disk, mut from, mut to, mut via) = (None, None, None, None, None);
    let number = |rest: &mut &[u8]| {
        let (digits, after) =
            rest.split_at(rest.iter().take_while(|byte| byte.is_ascii_digit()).count());
        *rest = after;
        let is_padded = is_strict && digits.len() > 1 && digits[0] == b'0';
        (!digits.is_empty() && !is_padded).then(|| {
            std::str::from_utf8(digits)
                .ok()
                .and_then(|digits| digits.parse().ok())
                .unwrap_or(u64::MAX)
        })
    };
    let peg =
        |rest: &mut &[u8]| peg_at(rest).map(|(place, length)| (place, *rest = &rest[length..]).0);
    for part in parts {
        if !is_strict {
            rest = rest.trim_ascii_start();
        }
        match part {
            Part::Text(literal) if is_strict => rest = rest.strip_prefix(literal.as_bytes())?,
            Part::Text(literal) => {
                for word in literal.split_ascii_whitespace() {
                    let (found, after) = rest.trim_ascii_start().split_at_checked(word.len())?;
                    rest = found.eq_ignore_ascii_case(word.as_bytes()).then_some(after)?;
                }
            }
            Part::Step => step = Some(number(&mut rest)?),
            Part::Disk => disk = Some(narrow(number(&mut rest)?)),
            Part::From => from = Some(peg(&mut rest)?),
            Part::To => to = Some(peg(&mut rest)?),
            Part::Via => via = Some(peg(&mut rest)?),
            Part::Under | Part::Onto => {
                let object = match rest {
                    [b'd', b'0'..=b'9', ..] => {
                        Place::OnDisk(narrow((rest = &rest[1..], number(&mut rest)?).1))
                    }
                    _ => peg(&mut rest)?,
                };
                *if *part == Part::Under { &mut from } else { &mut to } = Some(object);
            }
        }
    }
    let written = Written::new(Family::Pattern, from, to?, start..text.len() - rest.len());
    Some(Match {
        written: Written {
            disk,
            names_supports: parts.contains(&Part::Onto),
            label: step.map_or(Label::None, Label::Step),
            ..written
        },
        via,
    })
}
