//! Numbers as people type them.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

/// About the most bits in a typed power. No solution needs more: 3¹⁰⁰⁰⁰ has 15,850.
const MAX_BITS: u64 = 40_000;

/// A number in plain digits, such as `1000` or `1,000`. The error says what else the text is.
pub fn parse_whole(text: &str) -> Result<BigUint, &'static str> {
    digits(text.trim()).ok_or_else(|| fault(text))
}

/// A count of any size: `1000000`, `1,000,000`, `1_000_000`, `1e6` or `10^6`.
pub fn parse_moves(text: &str) -> Result<BigUint, String> {
    let text = text.trim();
    let one = || Some(BigUint::from(1u8));
    let parts = match (text.split_once(['e', 'E']), text.split_once('^')) {
        (Some((factor, exponent)), _) => (digits(factor), Some(10u8.into()), digits(exponent)),
        (_, Some((base, exponent))) => (one(), digits(base), digits(exponent)),
        _ => (digits(text), one(), one()),
    };
    let (Some(factor), Some(base), Some(exponent)) = parts else {
        return Err(format!("{}; give a count such as 100, 1e18 or 2^63", fault(text)));
    };
    match exponent
        .to_u32()
        .filter(|&power| base.bits().saturating_sub(1) * u64::from(power) <= MAX_BITS)
    {
        Some(power) => Ok(factor * base.pow(power)),
        None => Err("no solution is that long; give a smaller power".into()),
    }
}

/// Decimal digits, perhaps in groups of three.
fn digits(text: &str) -> Option<BigUint> {
    let mut groups = text.strip_prefix('+').unwrap_or(text).split([',', '_']);
    let is_digits =
        |group: &str| !group.is_empty() && group.bytes().all(|byte| byte.is_ascii_digit());
    let is_number = groups.next().is_some_and(is_digits)
        && groups.all(|group| group.len() == 3 && is_digits(group));
    is_number.then(|| text.replace([',', '_'], "").parse().ok())?
}

fn fault(text: &str) -> &'static str {
    match text.trim().parse::<f64>() {
        Ok(number) if number < 0.0 => "it cannot be negative",
        Ok(number) if number.is_finite() && number.fract() != 0.0 => "it cannot be a fraction",
        _ => "that is not a plain whole number",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_come_in_several_spellings() {
        for text in ["1000000", "1,000,000", "1_000_000", "1e6", "100E4", "10^6", " +1000000 "] {
            assert_eq!(parse_moves(text), Ok(1_000_000u32.into()), "{text}");
        }
    }

    #[test]
    fn other_text_is_no_count() {
        for text in
            ["", "-1", "1.5", "1,5", "e", "2^", "1e-3", "0x10", "9^999999999", "1e99999999999"]
        {
            assert!(parse_moves(text).is_err(), "{text}");
        }
    }
}
