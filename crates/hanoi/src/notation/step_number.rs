//! Step numbers of any size, counted in decimal so that none is ever converted.

use num_bigint::BigUint;

/// How many of a step number's last digits are rewritten in a copied block: one `u64` of ASCII.
const TAIL_DIGITS: usize = 8;
/// The most bytes copied in one call. glibc makes a longer copy with `rep movsb`, which on AMD's
/// Zen 3 is several times slower unless source and destination are aligned alike.
const COPY_BYTES: usize = 2048;

/// The digits of a step's number; none in a format that shows no steps.
#[derive(Default)]
pub(super) struct StepNumber(Vec<u8>);

impl StepNumber {
    pub fn new(number: &BigUint) -> Self {
        Self(number.to_string().into_bytes())
    }

    pub fn digits(&self) -> &[u8] {
        &self.0
    }

    pub fn is_shown(&self) -> bool {
        !self.0.is_empty()
    }

    /// The leading digits, which seldom change, and the last few.
    pub fn split(&self) -> (&[u8], &[u8]) {
        self.0.split_at(self.0.len().saturating_sub(TAIL_DIGITS))
    }

    pub fn increment(&mut self) {
        for digit in self.0.iter_mut().rev() {
            if *digit < b'9' {
                *digit += 1;
                return;
            }
            *digit = b'0';
        }
        if self.is_shown() {
            self.0.insert(0, b'1');
        }
    }

    /// Whether adding `amount` changes more than the last few digits.
    pub fn carries_within(&self, amount: usize) -> bool {
        let carry = |carry: usize, digit: &u8| (carry + usize::from(digit - b'0')) / 10;
        self.is_shown() && self.split().1.iter().rev().fold(amount, carry) > 0
    }

    /// Appends `text`, writing the step number's last digits at each offset in `holes`, and adding
    /// one after every `per_step` holes. The count must not carry into the leading digits.
    pub fn renumber(&mut self, text: &[u8], holes: &[usize], per_step: usize, out: &mut Vec<u8>) {
        let (start, head) = (out.len(), self.split().0.len());
        let width = self.0.len() - head;
        text.chunks(COPY_BYTES).for_each(|piece| out.extend_from_slice(piece));
        let copy = &mut out[start..];
        let mut tail = self.0[head..].iter().fold(0, |tail, &digit| tail << 8 | u64::from(digit));
        let spare_bits = 8 * (TAIL_DIGITS - width);
        let mut left = per_step;
        for &hole in holes {
            // One store of eight bytes: the digits, and the text that follows them.
            match text.get(hole..hole + 8).zip(copy.get_mut(hole..hole + 8)) {
                Some((old, new)) => {
                    let old = u64::from_be_bytes(old.try_into().expect("it has eight bytes"));
                    let rest = old & ((1 << spare_bits) - 1);
                    new.copy_from_slice(&(tail << spare_bits | rest).to_be_bytes());
                }
                None => write_digits(tail, &mut copy[hole..][..width]),
            }
            left -= 1;
            if left == 0 {
                (tail, left) = (successor(tail), per_step);
            }
        }
        write_digits(tail, &mut self.0[head..]);
    }
}

#[cold]
fn write_digits(digits: u64, place: &mut [u8]) {
    place.copy_from_slice(&digits.to_be_bytes()[TAIL_DIGITS - place.len()..]);
}

/// Adds one to a number held as ASCII digits, one in each byte. They must not all be nines.
fn successor(digits: u64) -> u64 {
    if digits as u8 != b'9' {
        return digits + 1;
    }
    let nines = (digits ^ u64::from_be_bytes([b'9'; 8])).trailing_zeros() & !7;
    let carry = 1u64 << nines;
    digits + carry - (u64::from_be_bytes([9; 8]) & (carry - 1))
}
