mod own;

use std::io::{self, Write};

use anyhow::{Result, anyhow, bail};
use hanoi::frontend::board;
use hanoi::frontend::words::grouped;
use hanoi::lesson::{Call, Event, Lesson, Recursion, Signature};
use hanoi::notation::{Method, Names};
use hanoi::{BigUint, Solution, textbook};

use crate::exit::Status;
use crate::options::Code;
use crate::output::guard::Extent;
use crate::output::{BOLD, DIM};
use crate::program::SubjectArgs;
use crate::{numbers, output};

const EXAMPLES: &str = "\
Examples:
  hanoi explain 3
  hanoi explain 2 --boards
  hanoi explain 64 --depth 2
  hanoi explain 4 --method binary
  hanoi explain --code python
  hanoi explain --code java --function 'solve(n, source, target, spare)' --skeleton";

/// Trace the recursion, call by call, or print it as a program
///
/// Given a program's file, such as my.py, it traces that program's own calls, and names its bug and the line. The exit
/// status is then 1 if the program is wrong. Of other languages than Python it shows the moves.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Fold each call that is D levels below the first into one line
    #[arg(long, value_name = "D", value_parser = numbers::depth, allow_negative_numbers = true)]
    depth: Option<usize>,

    /// Draw the board after each move
    #[arg(long)]
    boards: bool,

    /// The algorithm to explain
    #[arg(long, default_value = "recursive")]
    method: Algorithm,

    /// Print a whole program that reads the disks from stdin, and prints what 'hanoi solve' does
    #[arg(long, value_name = "LANGUAGE", ignore_case = true, conflicts_with_all = ["depth", "boards", "method", "pegs", "from", "to", "rules", "names"])]
    code: Option<Code>,

    /// Give the function this name and order of parameters, such as 'hanoi(n, source, target, spare)'
    #[arg(long, value_name = "SIGNATURE", conflicts_with = "method")]
    function: Option<Signature>,

    /// Leave the function of --code for a student to write
    #[arg(long, requires = "code")]
    skeleton: bool,

    /// Print even what would flood the terminal or not fit the disk
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    subject: SubjectArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Algorithm {
    /// Move the smaller disks aside, move the largest, and put them back on it
    Recursive,
    /// Count in binary, and read each move off the counter
    Binary,
}

impl From<Algorithm> for Method {
    fn from(algorithm: Algorithm) -> Self {
        match algorithm {
            Algorithm::Recursive => Self::Recursive,
            Algorithm::Binary => Self::Binary,
        }
    }
}

impl Args {
    pub fn run(self) -> Result<Status> {
        if self.subject.program().is_some()
            && (self.code.is_some() || self.method == Algorithm::Binary)
        {
            bail!(
                "--code and --method are for the textbook's program, and not for yours; leave them out, or the file"
            );
        }
        let Some(study) = self.subject.study(&Default::default(), self.function.as_ref())? else {
            return self.explain_the_textbook().map(|()| Status::Success);
        };
        let text =
            own::lines(&study, self.depth.unwrap_or(usize::MAX), self.boards).join("\n") + "\n";
        if !self.force {
            Extent { bytes: text.len().into(), lines: text.lines().count().into() }
                .check("Fold the calls with --depth 3")?;
        }
        output::unless_closed(output::print(text))?;
        Ok(if study.marks.passed() { Status::Success } else { Status::NotSolved })
    }

    fn explain_the_textbook(self) -> Result<()> {
        if let Some(code) = self.code {
            let signature = self.function.unwrap_or_default();
            if matches!(code, Code::Rust) && signature.name() == "move" {
                bail!("'move' is a keyword in Rust; give the function another name");
            }
            return output::print_plain(match self.skeleton {
                true => signature.skeleton(code.into()),
                false => Recursion::TEXTBOOK.code_for(code.into(), &signature),
            });
        }
        let (puzzle, names) = (self.subject.puzzle().puzzle()?, self.subject.puzzle().names()?);
        if puzzle.disks() > 0 && puzzle.start() == puzzle.goal() {
            return output::print("The start is the goal, so there are no moves to explain.\n");
        }
        let lesson = Lesson::new(&puzzle)
            .map_err(|error| anyhow!("{error}\nFor this puzzle, 'hanoi solve' lists the moves and 'hanoi show' draws them."))?;
        if self.method == Algorithm::Binary && self.depth.is_some() {
            bail!("--depth folds calls, and --method binary makes none; leave one of them out");
        }
        let function = self.function.as_ref().map(Signature::recursive);
        let page = Page { lesson, function, solution: puzzle.solve()?, names, boards: self.boards };
        let depth = self.depth.unwrap_or(usize::MAX);
        if !self.force {
            page.extent(self.method, depth).check(match self.method {
                Algorithm::Recursive => "Fold the calls with --depth 3",
                Algorithm::Binary => "Use fewer disks",
            })?;
        }
        output::stream(|out| match self.method {
            Algorithm::Recursive => page.write_calls(depth, out),
            Algorithm::Binary => page.write_counter(out),
        })
    }
}

struct Page {
    lesson: Lesson,
    function: Option<Signature>,
    solution: Solution,
    names: Names,
    boards: bool,
}

impl Page {
    fn write_calls(&self, depth: usize, out: &mut dyn Write) -> io::Result<()> {
        self.write_board(&BigUint::ZERO, "", out)?;
        let mut trace = self.lesson.trace(depth);
        while let Some((level, event)) = trace.next() {
            let (indent, made) = ("  ".repeat(level), &trace.cost().moves);
            match event {
                Event::Call(call) => {
                    let remark =
                        ["  nothing to move", "  base case"].get(call.disks).unwrap_or(&"");
                    writeln!(out, "{indent}{}{DIM}{remark}{DIM:#}", self.signature(call))?;
                    continue;
                }
                Event::Folded(call) if call.disks == 1 => {
                    writeln!(
                        out,
                        "{indent}{} {DIM}... move {}{DIM:#}",
                        self.signature(call),
                        grouped(made)
                    )?;
                }
                Event::Folded(call) => {
                    writeln!(
                        out,
                        "{indent}{} {DIM}... {} moves{DIM:#}",
                        self.signature(call),
                        grouped(call.moves())
                    )?;
                }
                Event::Move(step) => {
                    writeln!(
                        out,
                        "{indent}{BOLD}{}. Move {}{BOLD:#}",
                        grouped(made),
                        self.names.phrase(step)
                    )?;
                }
            }
            self.write_board(made, &indent, out)?;
        }
        let cost = trace.cost();
        write_totals(
            [
                ("Moves", grouped(&cost.moves), "T(n) = 2T(n-1) + 1 = 2^n - 1"),
                (
                    "Calls",
                    grouped(&cost.calls),
                    if cost.moves == BigUint::ZERO {
                        "with nothing to do"
                    } else {
                        "each moves its largest disk once"
                    },
                ),
                (
                    "Greatest stack depth",
                    grouped(cost.stack_depth),
                    "one open call a disk: O(n) memory",
                ),
            ],
            out,
        )
    }

    fn write_counter(&self, out: &mut dyn Write) -> io::Result<()> {
        let Call { disks, source, spare, target, .. } = self.lesson.root();
        writeln!(out, "Count in binary. The lowest 1 names the disk: the last digit is disk 1.\n")?;
        self.write_board(&BigUint::ZERO, "", out)?;
        let width = self.solution.length().to_string().len().min(20);
        let mut made = 0u128;
        for step in textbook::binary(disks, source, spare, target) {
            made += 1;
            let counter = format!("{made:0disks$b}");
            let (high, zeros) = (&counter[..disks - step.disk], &counter[disks - step.disk + 1..]);
            let phrase = self.names.phrase(step);
            writeln!(
                out,
                "{made:>width$}  {high}{BOLD}1{BOLD:#}{DIM}{zeros}{DIM:#}  Move {phrase}"
            )?;
            self.write_board(&made.into(), "", out)?;
        }
        write_totals(
            [
                ("Moves", grouped(made), "every counter but zero: 2^n - 1"),
                ("Counter bits", grouped(disks), "one a disk: O(n) memory, and no calls"),
            ],
            out,
        )
    }

    fn signature(&self, call: Call) -> String {
        let [source, spare, target] =
            [call.source, call.spare, call.target].map(|peg| self.names.of(peg));
        let pegs =
            [format!("source={source}"), format!("spare={spare}"), format!("target={target}")];
        match &self.function {
            Some(function) => function.call(&format!("n={}", call.disks), pegs),
            None => Signature::default().call(&format!("disks={}", call.disks), pegs),
        }
    }

    fn board(&self, after: &BigUint) -> Vec<String> {
        let position =
            self.boards.then(|| self.solution.position_after(after.clone()).ok()).flatten();
        position.map(|position| board::draw(&position, 3, &self.names)).unwrap_or_default()
    }

    fn write_board(&self, after: &BigUint, indent: &str, out: &mut dyn Write) -> io::Result<()> {
        let lines = self.board(after);
        lines.iter().try_for_each(|line| writeln!(out, "{indent}    {line}"))?;
        if lines.is_empty() { Ok(()) } else { writeln!(out) }
    }

    fn extent(&self, method: Algorithm, depth: usize) -> Extent {
        let root = self.lesson.root();
        let levels = root.disks.min(depth.saturating_add(1));
        let steps = BigUint::from(1u8) << levels;
        let (lines_per_step, width) = match method {
            Algorithm::Recursive => (2, 2 * levels + self.signature(root).len()),
            Algorithm::Binary => (1, root.disks + 30),
        };
        let lines = steps * (lines_per_step + self.board(&BigUint::ZERO).len());
        Extent { bytes: &lines * width, lines }
    }
}

fn write_totals<const N: usize>(
    rows: [(&str, String, &str); N],
    out: &mut dyn Write,
) -> io::Result<()> {
    let label_width = rows.iter().map(|row| row.0.len() + 1).max().unwrap_or(0);
    let width = rows.iter().map(|row| row.1.len()).max().unwrap_or(0).min(40);
    writeln!(out)?;
    rows.iter().try_for_each(|(label, count, theory)| {
        writeln!(
            out,
            "{:label_width$} {BOLD}{count:>width$}{BOLD:#}   {theory}",
            format!("{label}:")
        )
    })
}
