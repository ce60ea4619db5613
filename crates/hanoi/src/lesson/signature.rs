//! The name and the parameters that an assignment gives the function.

use std::fmt;
use std::str::FromStr;

use super::Call;
use crate::notation::Names;
use crate::words::quoted;

/// Names that the model answers use for something else.
const TAKEN_NAMES: [&str; 9] =
    ["main", "disks", "n", "source", "spare", "target", "print", "printf", "input"];

/// A function's name and the order of its parameters. The default is `hanoi(n, source, spare, target)`.
///
/// ```
/// use hanoi::lesson::Signature;
///
/// let signature: Signature = "towers(source, target, n)".parse()?;
/// assert_eq!(signature.call("3", ["A", "B", "C"]), "towers(A, C, 3)");
/// # Ok::<(), hanoi::lesson::BadSignature>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    name: String,
    parameters: Vec<Parameter>,
}

/// What one parameter stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parameter {
    /// The number of disks, `n`.
    Disks,
    /// The peg where they begin.
    Source,
    /// The peg that may be used on the way.
    Spare,
    /// The peg where they are to end.
    Target,
}

/// Why a text is no [`Signature`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}; write it like 'hanoi(n, source, target, spare)', with the parameters in your order")]
pub struct BadSignature(String);

impl Parameter {
    const ALL: [Self; 4] = [Self::Disks, Self::Source, Self::Spare, Self::Target];

    /// Its word in a signature.
    pub fn as_str(self) -> &'static str {
        self.pick("n", ["source", "spare", "target"])
    }

    /// Picks this parameter's value: `disks`, or one of the pegs, given as source, spare and target.
    pub fn pick<T>(self, disks: T, [source, spare, target]: [T; 3]) -> T {
        match self {
            Self::Disks => disks,
            Self::Source => source,
            Self::Spare => spare,
            Self::Target => target,
        }
    }
}

impl Signature {
    /// The function's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its parameters, in order. [`Parameter::Disks`] is one of them.
    pub fn parameters(&self) -> &[Parameter] {
        &self.parameters
    }

    /// A call with these `disks`, and with `pegs` for the source, the spare and the target.
    pub fn call(&self, disks: &str, pegs: [impl AsRef<str>; 3]) -> String {
        let pegs = pegs.each_ref().map(AsRef::as_ref);
        let arguments: Vec<_> = self.parameters.iter().map(|one| one.pick(disks, pegs)).collect();
        format!("{}({})", self.name, arguments.join(", "))
    }

    pub(super) fn has(&self, parameter: Parameter) -> bool {
        self.parameters.contains(&parameter)
    }

    /// The function that calls itself: this one, or a helper if it has no source or no target to vary.
    pub fn recursive(&self) -> Self {
        match self.has(Parameter::Source) && self.has(Parameter::Target) {
            true => self.clone(),
            false => Self { name: format!("{}_tower", self.name), ..Self::default() },
        }
    }

    /// Each parameter's word, with its value in `call`.
    pub fn values(&self, call: Call, names: &Names) -> Vec<(&'static str, String)> {
        let pegs = [call.source, call.spare, call.target].map(|peg| names.of(peg).into_owned());
        let value =
            |one: &Parameter| (one.as_str(), one.pick(call.disks.to_string(), pegs.clone()));
        self.parameters.iter().map(value).collect()
    }
}

impl Default for Signature {
    fn default() -> Self {
        Self { name: "hanoi".into(), parameters: Parameter::ALL.into() }
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.call("n", ["source", "spare", "target"]))
    }
}

impl FromStr for Signature {
    type Err = BadSignature;

    /// Fails unless it is a name and, in brackets, `n` and any of `source`, `spare` and `target`.
    fn from_str(text: &str) -> Result<Self, BadSignature> {
        let fault = |cause: String| Err(BadSignature(cause));
        let parts = text.trim().strip_suffix(')').and_then(|text| text.split_once('('));
        let Some((name, words)) = parts else {
            return fault("the parameters are missing, or their brackets".into());
        };
        let name = name.trim();
        let is_letter = |c: char| c.is_alphabetic() || c == '_';
        let is_name =
            name.starts_with(is_letter) && name.chars().all(|c| is_letter(c) || c.is_ascii_digit());
        if !is_name || TAKEN_NAMES.contains(&name) {
            return fault(format!("{} cannot be the function's name", quoted(name)));
        }
        let mut parameters = Vec::new();
        for word in words.split(',').map(str::trim).filter(|word| !word.is_empty()) {
            match Parameter::ALL.into_iter().find(|known| known.as_str() == word) {
                Some(known) if parameters.contains(&known) => {
                    return fault(format!("'{word}' comes twice"));
                }
                Some(known) => parameters.push(known),
                None => {
                    return fault(format!("{} is not n, source, target or spare", quoted(word)));
                }
            }
        }
        match parameters.contains(&Parameter::Disks) {
            true => Ok(Self { name: name.into(), parameters }),
            false => fault("the number of disks, n, is missing".into()),
        }
    }
}
