//! A call as it is shown, in the names of whoever wrote the function.

use std::fmt;

use crate::Peg;
use crate::lesson::recursion::Role;
use crate::notation::Names;

/// A function's name and arguments. `{:#}` adds the parameters' names: `hanoi(n=2, source=A, …)`.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Called {
    pub name: String,
    pub arguments: Vec<Argument>,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Argument {
    pub name: String,
    pub value: String,
    /// `disks`, `source`, `spare` or `target`, where that is known.
    pub role: Option<&'static str>,
    /// Identifies a list or an object even as its contents change. Empty for a number or a string.
    #[serde(skip)]
    pub identity: String,
}

pub(super) const DISKS: &str = "disks";

impl Called {
    /// A call of the lesson's own function. A wrong program may take `disks` below zero.
    pub(crate) fn of_lesson(disks: i32, pegs: [Peg; 3], names: &Names) -> Self {
        let argument = |name: &str, value, role| Argument {
            name: name.into(),
            value,
            role: Some(role),
            identity: String::new(),
        };
        let pegs = Role::ALL
            .map(|role| argument(role.name(), names.of(pegs[role as usize]).into(), role.name()));
        let size = argument("n", disks.to_string(), DISKS);
        Self { name: "hanoi".into(), arguments: [size].into_iter().chain(pegs).collect() }
    }

    pub(super) fn argument(&self, role: &str) -> Option<&Argument> {
        self.arguments.iter().find(|argument| argument.role == Some(role))
    }

    /// The value of its parameter for the number of disks.
    pub fn size(&self) -> Option<i32> {
        self.argument(DISKS)?.value.parse().ok()
    }
}

impl fmt::Display for Called {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let written = |Argument { name, value, .. }: &Argument| match out.alternate() {
            true => format!("{name}={value}"),
            false => value.clone(),
        };
        let arguments: Vec<_> = self.arguments.iter().map(written).collect();
        write!(out, "{}({})", self.name, arguments.join(", "))
    }
}
