//! Numbers as people type them.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;
use std::time::Duration;

use bytesize::ByteSize;
pub use hanoi::frontend::words::parse_moves as moves;
use hanoi::frontend::words::parse_whole;
use hanoi::{MAX_DISKS, MAX_PEGS};
use num_traits::ToPrimitive;

pub fn disks(text: &str) -> Result<usize, String> {
    within(text, 0, MAX_DISKS, "disks")
}

/// Numbers of disks, each once and in order.
#[derive(Clone)]
pub struct Sizes(pub Vec<usize>);

impl FromStr for Sizes {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut sizes = Vec::new();
        for item in text.split(',') {
            // Catch `1..1,000`, where `000` is the end of a number and not another size.
            if !sizes.is_empty()
                && item.starts_with('0')
                && item.bytes().take_while(u8::is_ascii_digit).count() == 3
            {
                return Err(
                    "a comma separates sizes; write a number without one, as in 1..1000".into()
                );
            }
            let range = ["..=", "..", "-"].iter().find_map(|dots| item.split_once(dots));
            let (first, last) =
                range.filter(|(first, _)| !first.is_empty()).unwrap_or((item, item));
            let disks = |text| {
                disks(text).map_err(|fault| format!("'{item}': {fault}, or a list such as 1..5,10"))
            };
            match (disks(first)?, disks(last)?) {
                (first, last) if first > last => {
                    return Err(format!("'{item}' runs backwards; write {last}..{first}"));
                }
                (first, last) => sizes.extend(first..=last),
            }
        }
        sizes.sort_unstable();
        sizes.dedup();
        Ok(Self(sizes))
    }
}

impl fmt::Display for Sizes {
    /// As they are typed, such as `1..5,10`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let runs = self.0.chunk_by(|one, next| one + 1 == *next).map(|run| match run {
            [first, .., last] => format!("{first}..{last}"),
            _ => run[0].to_string(),
        });
        f.write_str(&runs.collect::<Vec<_>>().join(","))
    }
}

pub fn pegs(text: &str) -> Result<usize, String> {
    within(text, 3, MAX_PEGS, "pegs")
}

pub fn depth(text: &str) -> Result<usize, String> {
    within(text, 0, MAX_DISKS, "levels")
}

pub fn puzzles(text: &str) -> Result<usize, String> {
    within(text, 0, 1_000_000, "puzzles")
}

pub fn samples(text: &str) -> Result<usize, String> {
    within(text, 1, 1_000_000, "samples")
}

fn within(text: &str, least: usize, most: usize, things: &str) -> Result<usize, String> {
    let advice = format!("give a whole number of {things} from {least} to {most}");
    match parse_whole(text).map(|number| number.to_usize()) {
        Ok(Some(number)) if number < least => Err(format!("that is too few; {advice}")),
        Ok(Some(number)) if number <= most => Ok(number),
        Ok(_) => Err(format!("that is too many; {advice}")),
        Err(fault) => Err(format!("{fault}; {advice}")),
    }
}

/// Moves a second.
pub fn rate(text: &str) -> Result<f64, String> {
    let rate = text
        .trim()
        .replace('_', "")
        .parse()
        .ok()
        .filter(|rate: &f64| rate.is_normal() && *rate > 0.0);
    rate.ok_or_else(|| "give the moves a second as a number above 0, such as 1, 0.5 or 1e9".into())
}

/// A size with its unit, such as `500M`. A bare number is MiB or bytes, if only one makes sense.
pub fn bytes(text: &str) -> Result<u64, String> {
    /// Bare numbers that are refused: too large to be meant as MiB (over 64 GiB), and too small as bytes.
    const AMBIGUOUS: Range<f64> = 65_537.0..16_777_216.0;
    let size = match text.trim().parse::<f64>() {
        Ok(number) if AMBIGUOUS.contains(&number) => {
            return Err(format!("that could be bytes or MiB; add a unit, as in {number}B or 500M"));
        }
        Ok(number) if number < AMBIGUOUS.start => format!("{number}MiB").parse::<ByteSize>(),
        _ => text.trim().parse(),
    };
    let bytes = size.ok().map(|size| size.as_u64()).filter(|&bytes| bytes > 0);
    bytes.ok_or_else(|| "give a size above 0 with its unit, such as 500M or 8GiB".into())
}

pub fn time(text: &str) -> Result<Duration, String> {
    let time = match text.trim().parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    };
    time.ok_or_else(|| "give a time such as 30 (seconds), 500ms or 5m".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_and_times_take_units_or_none() {
        let sizes = [
            ("64", 64 << 20),
            ("64M", 64_000_000),
            ("1.5GiB", 3 << 29),
            ("8 gib", 8 << 30),
            ("65536", 64 << 30),
            ("500000000", 500_000_000),
            ("2000000B", 2_000_000),
        ];
        sizes.into_iter().for_each(|(text, size)| assert_eq!(bytes(text), Ok(size), "{text}"));
        for text in ["100000", "1000000", "2000000", "1e7"] {
            assert!(bytes(text).unwrap_err().contains("add a unit"), "{text}");
        }
        let times = [("2", 2000), ("0.25", 250), ("0.5s", 500), ("500ms", 500), ("5m", 300_000)];
        times
            .into_iter()
            .for_each(|(text, millis)| assert_eq!(time(text), Ok(Duration::from_millis(millis))));
    }
}
