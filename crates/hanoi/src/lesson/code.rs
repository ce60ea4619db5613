//! A recursion as a whole program, in the way that a tutorial would write it.

use super::Call;
use super::execution::Place;
use super::recursion::{Argument, Inner, Number, Print, Recursion, Statement, Test};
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

// In each program, `$about` stands for the function's comment, `$body` for its statements, and
// `$pegs` for the pegs that the main program gives it.

const PYTHON: &str = r#"$about
def hanoi(n: int, source: str, spare: str, target: str) -> None:
    $body


disks = int(input())
hanoi(disks, $pegs)
"#;

const C: &str = r#"#include <stdio.h>

$about
void hanoi(int n, char source, char spare, char target) {
    $body
}

int main(void) {
    int disks;
    if (scanf("%d", &disks) != 1) {
        return 1;
    }
    hanoi(disks, $pegs);
    return 0;
}
"#;

const JAVA: &str = r#"import java.util.Scanner;

class Hanoi {
    $about
    static void hanoi(int n, char source, char spare, char target) {
        $body
    }

    public static void main(String[] args) {
        int disks = new Scanner(System.in).nextInt();
        hanoi(disks, $pegs);
    }
}
"#;

const JAVASCRIPT: &str = r#"$about
function hanoi(n, source, spare, target) {
    $body
}

process.stdin.once("data", (text) => {
    const disks = parseInt(text);
    hanoi(disks, $pegs);
    process.stdin.destroy();
});
"#;

const RUST: &str = r#"$about
fn hanoi(n: u32, source: char, spare: char, target: char) {
    $body
}

fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).expect("cannot read the input");
    let disks = line.trim().parse().expect("type the number of disks");
    hanoi(disks, $pegs);
}
"#;

/// A line of the function, and the place that it is in a run. A comment is none.
type Written = (Option<Place>, String);

impl Recursion {
    /// A program that reads the number of disks from standard input, and prints the moves from peg A
    /// to peg C like `Move disk 1 from A to C`.
    pub fn code(&self, language: Language) -> String {
        let about = [
            "Moves a tower of n disks from source to target, and may use spare on the way.",
            "Disk 1 is the smallest.",
        ];
        let pegs = self.outer.map(|role| language.peg(Argument::Fixed(role))).join(", ");
        let lines = language.frame().lines().flat_map(|line| {
            let indent = &line[..line.len() - line.trim_start().len()];
            let lines = match line.trim_start() {
                "$about" => about.map(|text| language.comment(text)).to_vec(),
                "$body" => self.body(language).into_iter().map(|(_, text)| text).collect(),
                text => vec![text.replace("$pegs", &pegs)],
            };
            lines
                .into_iter()
                .map(move |line| format!("{indent}{line}").trim_end().to_owned() + "\n")
        });
        lines.collect()
    }

    /// The function without its comments, and then the call for the tower of `root`.
    pub(crate) fn function(&self, language: Language, root: Call) -> Vec<(Place, String)> {
        let mut frame = language.frame().lines().skip_while(|line| !line.ends_with("$about"));
        let header = frame.nth(1).unwrap_or_default().trim_start();
        let mut lines = vec![(Place::Header, header.to_owned())];
        let body = self.body(language).into_iter();
        lines.extend(body.filter_map(|(place, text)| Some((place?, format!("    {text}")))));
        lines.extend((language != Language::Python).then(|| (Place::End, "}".into())));
        let pegs = [root.source, root.spare, root.target];
        let pegs = self.outer.map(|role| language.letter(pegs[role as usize]));
        lines.push((Place::Main, language.call(&root.disks.to_string(), &pegs)));
        lines
    }

    fn body(&self, language: Language) -> Vec<Written> {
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
            let print = base.print.map(|print| (Place::BasePrint(index), language.print(print)));
            let back =
                base.returns.then(|| (Place::BaseReturn(index), language.statement("return")));
            let inside = print.into_iter().chain(back);
            lines.extend(inside.map(|(place, text)| (Some(place), format!("    {text}"))));
            // A run stops at the first line of a place, and so never at this brace.
            lines.extend(
                (language != Language::Python).then(|| (Some(Place::Test(index)), "}".into())),
            );
        }
        for (index, statement) in self.body.iter().enumerate() {
            let call = |index: usize| {
                let Inner { change, pegs } = self.calls[index];
                language.call(&n_plus(change), &pegs.map(|peg| language.peg(peg)))
            };
            let (comment, text) = match statement {
                Some(Statement::FirstCall) => {
                    ("Move the smaller disks out of the way, to the spare peg.", call(0))
                }
                Some(Statement::Move) => {
                    ("The largest disk is free now, so move it.", language.print(self.print))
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

    fn letter(self, peg: Peg) -> String {
        match self {
            Self::Python | Self::JavaScript => format!("\"{peg}\""),
            _ => format!("'{peg}'"),
        }
    }

    fn peg(self, argument: Argument) -> String {
        match argument {
            Argument::Parameter(role) => role.name().into(),
            Argument::Fixed(role) => self.letter(Peg::at(role as usize)),
        }
    }

    /// The statement that calls the function with these expressions.
    pub(crate) fn call(self, disks: &str, pegs: &[String; 3]) -> String {
        self.statement(&format!("hanoi({disks}, {})", pegs.join(", ")))
    }

    fn print(self, print: Print) -> String {
        let disk = match print.disk {
            Number::Own(more) => n_plus(more),
            Number::One => "1".into(),
            // Only Python can see the main program's variable; no public recursion has this slip.
            Number::Tower => "disks".into(),
        };
        self.print_of(&disk, &print.pegs.map(|peg| self.peg(peg)))
    }

    /// The statement that prints a move with these expressions.
    pub(crate) fn print_of(self, disk: &str, [from, to]: &[String; 2]) -> String {
        self.statement(&match self {
            Self::Python => format!(r#"print("Move disk", {disk}, "from", {from}, "to", {to})"#),
            Self::C => format!(r#"printf("Move disk %d from %c to %c\n", {disk}, {from}, {to})"#),
            Self::Java => format!(
                r#"System.out.printf("Move disk %d from %c to %c%n", {disk}, {from}, {to})"#
            ),
            Self::JavaScript => {
                format!("console.log(`Move disk ${{{disk}}} from ${{{from}}} to ${{{to}}}`)")
            }
            Self::Rust => {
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
