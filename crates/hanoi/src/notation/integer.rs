use num_bigint::BigUint;
use serde::ser::Error;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

/// A count that `serde_json` writes as a number with all its digits, however many there are.
///
/// ```
/// let json = serde_json::to_string(&hanoi::notation::Integer(&hanoi::BigUint::from(10u8).pow(40)))?;
/// assert_eq!(json, format!("1{}", "0".repeat(40)));
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Integer<'a>(pub &'a BigUint);

impl Serialize for Integer<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        RawValue::from_string(self.0.to_string()).map_err(S::Error::custom)?.serialize(serializer)
    }
}
