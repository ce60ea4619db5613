//! What a program's source tells about it, apart from how to call it.

use hanoi::frontend::anatomy::Anatomy;

use super::outline::{Outline, is_input};
use super::recursion::{Solver, is_size_name};
use super::syntax::Node;
use super::trail::Trail;
use crate::class::source::Kind;
use crate::respace::Wording;

/// Signs that a program takes its size from somewhere other than standard input.
const OTHER_INPUT: [&str; 7] =
    ["argv[1", ".argv", "argparse", "args[0]", "args.length", "env::args", "JOptionPane"];
const JAVASCRIPT_DIALOGS: [&str; 4] = ["prompt", "readline-sync", "document.", "alert("];

/// What was learnt from the source. The default value stands for source that was not parsed.
#[derive(Default)]
pub struct Survey {
    /// The recursion's structure; `None` if a recursion may have been overlooked.
    pub anatomy: Option<Anatomy>,
    pub wording: Wording,
    pub size: SizeSource,
    /// The number of disks in its code.
    pub own_size: Option<i32>,
    /// It may take its size from an argument, a dialog or a web page.
    pub has_other_input: bool,
    pub has_syntax_errors: bool,
    /// Some function calls itself twice or more, which a hard-coded list of moves never does.
    pub is_recursive: bool,
    /// Its function adds to a list, so it may have moves that it does not print.
    pub collects_moves: bool,
    /// It takes disks from stacks of its own.
    pub has_stacks: bool,
    /// The names of all its variables.
    variables: Vec<String>,
}

/// Where a function's size comes from.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum SizeSource {
    /// From the input, as far as is known.
    #[default]
    Open,
    /// From a number in the code, although there is input.
    Number,
    /// From the code, since there is no input at all.
    Code,
    /// From a number in the call, although a size is read.
    Neglected,
    /// From nowhere: a size is read, but nothing calls the function.
    Unused,
}

impl Survey {
    pub fn new<'a>(
        outline: &'a Outline<'a>,
        solver: Option<&Solver<'a>>,
        trail: Option<&Trail<'a>>,
    ) -> Self {
        let has_syntax_errors = outline.roots.iter().any(|root| root.tree.has_errors);
        let calls_itself_twice = |function| outline.calls_of(function, true).len() > 1;
        let is_recursive = outline.functions.iter().any(calls_itself_twice);
        let has_other_input = |root: &Node| {
            let dialogs = JAVASCRIPT_DIALOGS.iter().filter(|_| root.language() == Kind::JavaScript);
            OTHER_INPUT.iter().chain(dialogs).any(|word| root.text().contains(word))
        };
        let mut anatomy = Some(solver.map(|solver| anatomy(outline, solver)).unwrap_or_default());
        anatomy.take_if(|anatomy| anatomy.calls.is_empty() && (has_syntax_errors || is_recursive));
        Self {
            anatomy,
            wording: Wording::new(solver.iter().flat_map(|solver| solver.texts(outline))),
            size: size_source(outline, trail),
            own_size: trail.and_then(|trail| trail.numbers.first().copied()),
            has_other_input: outline.roots.iter().any(has_other_input),
            has_syntax_errors,
            is_recursive,
            collects_moves: solver.is_some_and(|solver| solver.lists(outline).next().is_some()),
            has_stacks: outline
                .names()
                .any(|name| ["pop", "pop_back", "remove", "poll"].contains(&name.text())),
            variables: outline.bindings.iter().map(|binding| binding.name.into()).collect(),
        }
    }

    pub fn has_fixed_size(&self) -> bool {
        ![SizeSource::Open, SizeSource::Unused].contains(&self.size)
    }

    /// Whether it reads a size that never reaches its function.
    pub fn loses_its_size(&self) -> bool {
        [SizeSource::Neglected, SizeSource::Unused].contains(&self.size)
    }

    /// After an error "… is not defined": whether the script sets that name anywhere. If so, our rewrite
    /// dropped the statement, and the error is not the student's. `None` for any other error.
    pub fn knows_missing_name(&self, errors: &str) -> Option<bool> {
        let name = errors.rsplit_once(" is not defined")?.0.rsplit(' ').next()?.trim_matches('\'');
        Some(self.variables.iter().any(|known| known == name))
    }
}

fn size_source(outline: &Outline, trail: Option<&Trail>) -> SizeSource {
    let reads_size = |input: Node| {
        let statement = input.ancestors().find(|outer| {
            ["statement", "declaration"].iter().any(|kind| outer.kind().ends_with(kind))
        });
        statement.is_some_and(|statement| statement.names().any(|name| is_size_name(name.text())))
    };
    let mut inputs = outline.names().filter(|name| is_input(*name)).peekable();
    let is_written = |trail: &Trail| {
        trail.origins.iter().all(|origin| origin.number().is_some() && trail.gates.contains(origin))
    };
    match trail {
        None if inputs.any(reads_size) => SizeSource::Unused,
        None => SizeSource::Open,
        Some(_) if inputs.peek().is_none() => SizeSource::Code,
        Some(trail) if is_written(trail) && inputs.any(reads_size) => SizeSource::Neglected,
        Some(trail) if trail.numbers.is_empty() => SizeSource::Open,
        Some(_) => SizeSource::Number,
    }
}

fn anatomy<'a>(outline: &'a Outline<'a>, solver: &Solver<'a>) -> Anatomy {
    let (function, roles) = (solver.function, solver.roles(outline));
    let is_named =
        |peg: Option<Node<'a>>| peg.is_some_and(|peg| outline.parameter_of(peg).is_none());
    let calls = outline.calls_of(function, false);
    let outer = calls.first().filter(|call| {
        roles.iter().flatten().all(|&index| is_named(function.argument(call, index)))
    });
    Anatomy { outer: outer.map(|call| call.node.line()), ..solver.anatomy(outline) }
}
