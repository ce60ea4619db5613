//! Quantities of any size, in words that a person can take in.

use std::fmt::Display;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

/// A year of 365.25 days, and the smaller units, in seconds.
const TIME_UNITS: [(f64, &str); 8] = [
    (31_557_600.0, "year"),
    (86_400.0, "day"),
    (3_600.0, "hour"),
    (60.0, "minute"),
    (1.0, "second"),
    (1e-3, "millisecond"),
    (1e-6, "microsecond"),
    (1e-9, "nanosecond"),
];

/// `1 move`, `65,535 moves`, with the number [`abridged`].
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = abridged(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// A whole number with commas between its thousands, unless it is too short to need them or too
/// long for them to help.
pub fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    if !(5..=30).contains(&digits.len()) {
        return digits;
    }
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// A [`grouped`] number, or its ends and its size where it would fill the screen.
pub fn abridged(number: impl Display) -> String {
    let digits = number.to_string();
    match digits.len() {
        ..=40 => grouped(digits),
        size => format!("{}...{} ({size} digits)", &digits[..8], &digits[size - 8..]),
    }
}

/// `585 billion years`: how long the moves take at `rate` a second.
pub fn duration(moves: &BigUint, rate: f64) -> String {
    let seconds = log10(moves) - rate.log10();
    let fits = |(size, _): &&(f64, &str)| seconds > size.log10() - 1e-9;
    match TIME_UNITS.iter().find(fits) {
        Some((size, unit)) => {
            let amount = roughly(seconds - size.log10());
            format!("{amount} {unit}{}", if amount == "1" { "" } else { "s" })
        }
        None => "no time at all".into(),
    }
}

/// `1.07 billion`.
pub fn amount(count: &BigUint) -> String {
    if count.bits() < 20 { grouped(count) } else { roughly(log10(count)) }
}

/// `25.8 GB`.
pub fn size(bytes: &BigUint) -> String {
    let units = ["bytes", "kB", "MB", "GB", "TB", "PB", "EB", "ZB"];
    scaled(log10(bytes), &units).unwrap_or_else(|| format!("{} bytes", amount(bytes)))
}

/// The number 10^`log` to three significant digits, in words: `1.07 billion`.
fn roughly(log: f64) -> String {
    let names = ["", "thousand", "million", "billion", "trillion", "quadrillion", "quintillion"];
    scaled(log, &names).unwrap_or_else(|| {
        let (digits, exponent) = three_digits(log);
        format!("{} x 10^{exponent}", digits / 100.0)
    })
}

/// 10^`log` with the name of its power of 1,000, as in `25.8 GB`. `None` if `names` has none.
fn scaled(log: f64, names: &[&str]) -> Option<String> {
    let (digits, exponent) = log.is_finite().then(|| three_digits(log))?;
    let name = names.get(exponent / 3)?;
    let number = digits / [100.0, 10.0, 1.0][exponent % 3];
    Some(format!("{number} {name}").trim_end().to_owned())
}

/// The first three digits of 10^`log`, rounded, and its power of ten.
fn three_digits(log: f64) -> (f64, usize) {
    let log = log.max(0.0);
    match (10f64.powf(log.fract()) * 100.0).round() {
        1000.0 => (100.0, log as usize + 1),
        digits => (digits, log as usize),
    }
}

fn log10(number: &BigUint) -> f64 {
    let dropped = number.bits().saturating_sub(64);
    (number >> dropped).to_f64().unwrap_or_default().log10() + dropped as f64 * 2f64.log10()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn durations_take_the_largest_unit_that_fits() {
        let cases: [(u64, f64, &str); 8] = [
            (0, 1.0, "no time at all"),
            (1, 1.0, "1 second"),
            (7, 1.0, "7 seconds"),
            (60, 1.0, "1 minute"),
            (1023, 1.0, "17.1 minutes"),
            (7, 1000.0, "7 milliseconds"),
            (u64::MAX, 1.0, "585 billion years"),
            (u64::MAX, 1e9, "585 years"),
        ];
        for (moves, rate, expected) in cases {
            assert_eq!(duration(&moves.into(), rate), expected);
        }
        assert_eq!(duration(&(BigUint::from(1u8) << 10_000), 1.0), "6.32 x 10^3002 years");
    }

    #[test]
    fn sizes_round_up_into_the_next_unit() {
        assert_eq!(size(&0u8.into()), "0 bytes");
        assert_eq!(size(&999u32.into()), "999 bytes");
        assert_eq!(size(&999_999u32.into()), "1 MB");
        assert_eq!(size(&25_769_803_752u64.into()), "25.8 GB");
    }
}
