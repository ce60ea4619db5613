//! A recursion as a whole program, in the way that a tutorial would write it.

use super::Call;
use super::execution::Place;
use super::recursion::{Argument, Inner, Number, Print, Recursion, Role, Statement, Test};
use super::signature::{Parameter, Signature};
use crate::Peg;

/// A language that a [`Recursion`] can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// Python 3.
    Python,
    /// C, which compiles as C++ too.
    C,
    /// Java, for a file of any name.
    Java,
    /// JavaScript, for Node.js.
    JavaScript,
    /// Rust, in one file.
    Rust,
}

// In each program, `$functions` stands for the functions, and `$call` for the statement that starts them.

const PYTHON: &str = r#"$functions


disks = int(input())
$call
"#;

const C: &str = r#"#include <stdio.h>

$functions

int main(void) {
    int disks;
    if (scanf("%d", &disks) != 1) {
        return 1;
    }
    $call
    return 0;
}
"#;

const JAVA: &str = r#"import java.util.Scanner;

class Hanoi {
    $functions

    public static void main(String[] args) {
        int disks = new Scanner(System.in).nextInt();
        $call
    }
}
"#;

const JAVASCRIPT: &str = r#"$functions

process.stdin.once("data", (text) => {
    const disks = parseInt(text);
    $call
    process.stdin.destroy();
});
"#;

const RUST: &str = r#"$functions

fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).expect("cannot read the input");
    let disks = line.trim().parse().expect("type the number of disks");
    $call
}
"#;

/// A line of the function, with its place in a run. A line that a run never stops at has none.
type Written = (Option<Place>, String);

/// How one program is written.
#[derive(Clone)]
pub(crate) struct Style {
    language: Language,
    signature: Signature,
}

impl Recursion {
    /// A program that reads the number of disks from standard input, and prints the moves from peg A
    /// to peg C like `Move disk 1 from A to C`.
    pub fn code(&self, language: Language) -> String {
        self.code_for(language, &Signature::default())
    }

    /// The same, around a function with this signature. With a source and a target but no spare, its
    /// pegs are 1, 2 and 3.
    pub fn code_for(&self, language: Language, signature: &Signature) -> String {
        let style = Style { language, signature: signature.clone() };
        let recursive = |style: &Style| {
            style.definition(self.body(style).into_iter().map(|(_, text)| text).collect())
        };
        let helper = Style { language, signature: signature.recursive() };
        if helper.signature == style.signature {
            return style.program(recursive(&style), self.outer);
        }
        let start = helper.call("n", &Role::ALL.map(|role| style.own_peg(role)));
        let gap = vec![String::new(); if language == Language::Python { 2 } else { 1 }];
        style.program([recursive(&helper), gap, style.definition(vec![start])].concat(), self.outer)
    }

    /// The function without its comments, and then the call for the tower of `root`.
    pub(crate) fn function(&self, language: Language, root: Call) -> Vec<(Place, String)> {
        let style = Style::from(language);
        let mut lines = vec![(Place::Header, style.header())];
        let body = self.body(&style).into_iter();
        lines.extend(body.filter_map(|(place, text)| Some((place?, format!("    {text}")))));
        lines.extend((language != Language::Python).then(|| (Place::End, "}".into())));
        let pegs = [root.source, root.spare, root.target];
        let pegs = self.outer.map(|role| style.constant(pegs[role as usize]));
        lines.push((Place::Main, style.call(&root.disks.to_string(), &pegs)));
        lines
    }

    fn body(&self, style: &Style) -> Vec<Written> {
        let language = style.language;
        let mut lines = Vec::new();
        for (index, base) in self.bases.iter().enumerate() {
            let Some(base) = base else { continue };
            let comment = match base.print {
                None => "The base case: there is nothing to move.",
                Some(_) => "The base case: a single disk moves at once.",
            };
            lines.push((None, language.comment(comment)));
            let test = match base.test {
                Test::Equals(disks) if language == Language::JavaScript => format!("n === {disks}"),
                Test::Equals(disks) => format!("n == {disks}"),
                Test::AtMost(disks) => format!("n <= {disks}"),
            };
            let test = match language {
                Language::Python => format!("if {test}:"),
                Language::Rust => format!("if {test} {{"),
                _ => format!("if ({test}) {{"),
            };
            lines.push((Some(Place::Test(index)), test));
            let print = base.print.map(|print| (Place::BasePrint(index), style.print(print)));
            let back =
                base.returns.then(|| (Place::BaseReturn(index), language.statement("return")));
            let inside = print.into_iter().chain(back);
            lines.extend(inside.map(|(place, text)| (Some(place), format!("    {text}"))));
            // The brace shares the test's place. Only a place's first line is ever shown as running.
            lines.extend(
                (language != Language::Python).then(|| (Some(Place::Test(index)), "}".into())),
            );
        }
        if style.has_numbers() {
            let declared = match language {
                Language::Python => "",
                Language::C | Language::Java => "int ",
                Language::JavaScript => "const ",
                Language::Rust => "let ",
            };
            let spare = language.statement(&format!("{declared}spare = 6 - source - target"));
            let comment = language.comment("The pegs are 1, 2 and 3, which add up to 6.");
            lines.extend([(None, comment), (None, spare)]);
        }
        for (index, statement) in self.body.iter().enumerate() {
            let call = |index: usize| {
                let Inner { change, pegs } = self.calls[index];
                style.call(&n_plus(change), &pegs.map(|peg| style.peg(peg)))
            };
            let (comment, text) = match statement {
                Some(Statement::FirstCall) => {
                    ("Move the smaller disks out of the way, to the spare peg.", call(0))
                }
                Some(Statement::Move) => {
                    ("The largest disk is free now, so move it.", style.print(self.print))
                }
                Some(Statement::SecondCall) => {
                    ("Move the smaller disks from the spare peg back onto it.", call(1))
                }
                None => continue,
            };
            lines
                .extend([(None, language.comment(comment)), (Some(Place::Statement(index)), text)]);
        }
        lines
    }
}

impl Signature {
    /// The program of [`Recursion::code_for`], with the function left for a student to write.
    pub fn skeleton(&self, language: Language) -> String {
        let style = Style { language, signature: self.clone() };
        let example = if style.has_numbers() { "1 to 3" } else { "A to C" };
        let task =
            format!("Write your code here. Print each move like: Move disk 1 from {example}");
        let mut body = vec![language.comment(&task)];
        body.extend((language == Language::Python).then(|| "pass".into()));
        style.program(style.definition(body), Role::ALL)
    }
}

impl Language {
    fn frame(self) -> &'static str {
        match self {
            Self::Python => PYTHON,
            Self::C => C,
            Self::Java => JAVA,
            Self::JavaScript => JAVASCRIPT,
            Self::Rust => RUST,
        }
    }

    fn comment(self, text: &str) -> String {
        format!("{} {text}", if self == Self::Python { "#" } else { "//" })
    }

    fn statement(self, text: &str) -> String {
        format!("{text}{}", if self == Self::Python { "" } else { ";" })
    }
}

impl From<Language> for Style {
    fn from(language: Language) -> Self {
        Self { language, signature: Signature::default() }
    }
}

impl Style {
    /// Whether the pegs are numbers, so that the spare can be worked out from the others.
    fn has_numbers(&self) -> bool {
        let has = |parameter| self.signature.has(parameter);
        has(Parameter::Source) && has(Parameter::Target) && !has(Parameter::Spare)
    }

    fn program(&self, functions: Vec<String>, outer: [Role; 3]) -> String {
        let call = self.call("disks", &outer.map(|role| self.peg(Argument::Fixed(role))));
        let lines = self.language.frame().lines().flat_map(|line| {
            let indent = &line[..line.len() - line.trim_start().len()];
            let lines = match line.trim_start() {
                "$functions" => functions.clone(),
                text => vec![text.replace("$call", &call)],
            };
            lines
                .into_iter()
                .map(move |line| format!("{indent}{line}").trim_end().to_owned() + "\n")
        });
        lines.collect()
    }

    /// The function's comment, its header and its `body`.
    fn definition(&self, body: Vec<String>) -> Vec<String> {
        let [source, spare, target] = Role::ALL.map(|role| match self.own_peg(role) {
            _ if self.has_numbers() && role == Role::Spare => "the third peg".into(),
            peg => peg,
        });
        let about = format!(
            "Moves a tower of n disks from {source} to {target}, and may use {spare} on the way."
        );
        let about = [&about, "Disk 1 is the smallest."].map(|text| self.language.comment(text));
        let body = body.iter().map(|line| format!("    {line}"));
        let end = (self.language != Language::Python).then(|| "}".into());
        about.into_iter().chain([self.header()]).chain(body).chain(end).collect()
    }

    fn header(&self) -> String {
        use Language::*;
        let (number, letter) = match self.language {
            Python => ("int", "str"),
            Rust => ("u32", "char"),
            _ => ("int", "char"),
        };
        let declared = |name: &str, kind| match self.language {
            Python | Rust => format!("{name}: {kind}"),
            C | Java => format!("{kind} {name}"),
            JavaScript => name.into(),
        };
        let peg = if self.has_numbers() { number } else { letter };
        let pegs = Role::ALL.map(|role| declared(role.name(), peg));
        let header = self.signature.call(&declared("n", number), pegs);
        match self.language {
            Python => format!("def {header} -> None:"),
            C => format!("void {header} {{"),
            Java => format!("static void {header} {{"),
            JavaScript => format!("function {header} {{"),
            Rust => format!("fn {header} {{"),
        }
    }

    fn constant(&self, peg: Peg) -> String {
        match self.language {
            _ if self.has_numbers() => (peg.index() + 1).to_string(),
            Language::Python | Language::JavaScript => format!("\"{peg}\""),
            _ => format!("'{peg}'"),
        }
    }

    /// The parameter with this role, or else the whole puzzle's peg.
    fn own_peg(&self, role: Role) -> String {
        let parameter = [Parameter::Source, Parameter::Spare, Parameter::Target][role as usize];
        let is_given = self.signature.has(parameter);
        self.peg(if is_given { Argument::Parameter(role) } else { Argument::Fixed(role) })
    }

    fn peg(&self, argument: Argument) -> String {
        match argument {
            Argument::Parameter(role) => role.name().into(),
            Argument::Fixed(role) => self.constant(Peg::at(role as usize)),
        }
    }

    /// The statement that calls the function with these expressions.
    pub(crate) fn call(&self, disks: &str, pegs: &[String; 3]) -> String {
        self.language.statement(&self.signature.call(disks, pegs.each_ref()))
    }

    fn print(&self, print: Print) -> String {
        let disk = match print.disk {
            Number::Own(more) => n_plus(more),
            Number::One => "1".into(),
            // Only Python can see the main program's variable; no public recursion has this slip.
            Number::Tower => "disks".into(),
        };
        self.print_of(&disk, &print.pegs.map(|peg| self.peg(peg)))
    }

    /// The statement that prints a move with these expressions.
    pub(crate) fn print_of(&self, disk: &str, [from, to]: &[String; 2]) -> String {
        let peg = if self.has_numbers() { "%d" } else { "%c" };
        self.language.statement(&match self.language {
            Language::Python => {
                format!(r#"print("Move disk", {disk}, "from", {from}, "to", {to})"#)
            }
            Language::C => {
                format!(r#"printf("Move disk %d from {peg} to {peg}\n", {disk}, {from}, {to})"#)
            }
            Language::Java => format!(
                r#"System.out.printf("Move disk %d from {peg} to {peg}%n", {disk}, {from}, {to})"#
            ),
            Language::JavaScript => {
                format!("console.log(`Move disk ${{{disk}}} from ${{{from}}} to ${{{to}}}`)")
            }
            Language::Rust => {
                format!(r#"println!("Move disk {{}} from {{}} to {{}}", {disk}, {from}, {to})"#)
            }
        })
    }
}

fn n_plus(more: i32) -> String {
    match more {
        0 => "n".into(),
        1.. => format!("n + {more}"),
        _ => format!("n - {}", -more),
    }
}
