//! Changes to a student's source, in each language. None adds a line before one of theirs, so errors keep
//! their line numbers. What the changes refer to is in the crate's folder `harness`.

use std::collections::HashSet;
use std::ops::Range;

use super::outline::{Function, Outline, is_function, is_input};
use super::syntax::Node;
use super::trail::Trail;
use crate::class::source::Kind;

/// How many levels of calls and assignments are followed to find the names that lead to input or the solver.
const ROUNDS: usize = 4;

/// Text in the place of some bytes of a file.
#[derive(Clone)]
pub struct Edit {
    pub file: usize,
    pub bytes: Range<usize>,
    pub text: String,
}

impl Edit {
    fn at(node: Node, place: usize, text: impl Into<String>) -> Self {
        Self { file: node.tree.file, bytes: place..place, text: text.into() }
    }

    /// Appends a line to the file that has `node`.
    pub fn at_end(node: Node, text: &str) -> Self {
        Self::at(node, node.tree.source.text.len(), format!("\n\n{text}\n"))
    }
}

/// Applies the edits, and skips any that begins inside an earlier one. Edits at one place keep their order.
pub fn apply<'a>(text: &str, edits: impl Iterator<Item = &'a Edit>) -> String {
    let mut edits: Vec<_> = edits.collect();
    edits.sort_by_key(|edit| edit.bytes.start);
    let (mut result, mut done) = (String::new(), 0);
    for edit in edits {
        if let Some(kept) = text.get(done..edit.bytes.start) {
            result += kept;
            result += &edit.text;
            done = edit.bytes.end;
        }
    }
    result + text.get(done..).unwrap_or_default()
}

/// The name of one of the harness's functions.
pub fn harness(language: Kind, name: &str) -> String {
    match language {
        Kind::Python | Kind::JavaScript => format!("hanoi__harness.{name}"),
        Kind::Java => format!("hanoi__harness.Harness.{name}"),
        Kind::Rust => format!("crate::hanoi__harness::{name}"),
        _ => format!("hanoi__harness_{name}"),
    }
}

/// In a compiled language: an expression for this run's `Way::number`, or 0 to run as written.
fn way(language: Kind) -> String {
    harness(language, if language == Kind::Java { "WAY" } else { "way()" })
}

/// Edits that replace each of the trail's origins by the run's size. With `has_gates`, a program that solves
/// several towers in a row also ends before the second.
pub fn resize(trail: &Trail, has_gates: bool) -> Vec<Edit> {
    let instead = |node: Node, value: &str| match node.language() {
        Kind::Python => [format!("({value} if 1 else ("), "))".into()],
        Kind::JavaScript => [format!("(1 ? {value} : ("), "))".into()],
        Kind::Rust => [format!("(if {} > 0 {{ {value} }} else {{ ", way(Kind::Rust)), " })".into()],
        language => [format!("({} > 0 ? {value} : (", way(language)), "))".into()],
    };
    let gates = trail.gates.iter().filter(|_| has_gates).map(|&gate| {
        let once = harness(gate.language(), "once");
        let open =
            if gate.language().is_like_c() { format!("({once}(), ") } else { format!("{once}(") };
        (gate, [open, ")".into()])
    });
    let origins = trail
        .origins
        .iter()
        .map(|&origin| (origin, instead(origin, &harness(origin.language(), "size()"))));
    let towers = trail
        .towers()
        .into_iter()
        .filter(|(list, _)| !trail.origins.iter().any(|origin| origin.contains(*list)));
    let towers = towers.map(|(list, is_falling)| {
        let value = match (list.language(), is_falling) {
            (Kind::Python, true) => "[*range(hanoi__harness.size(), 0, -1)]",
            (Kind::Python, false) => "[*range(1, hanoi__harness.size() + 1)]",
            (_, true) => {
                "Array.from({ length: hanoi__harness.size() }, (_, at) => at + 1).reverse()"
            }
            (_, false) => "Array.from({ length: hanoi__harness.size() }, (_, at) => at + 1)",
        };
        (list, instead(list, value))
    });
    let wrapped: Vec<_> = gates.chain(origins).chain(towers).collect();
    let opens = wrapped.iter().map(|(node, [open, _])| Edit::at(*node, node.bytes().start, open));
    let closes =
        wrapped.iter().rev().map(|(node, [_, close])| Edit::at(*node, node.bytes().end, close));
    opens.chain(closes).collect()
}

/// Takes the main program out of a script. It keeps the imports, the definitions, and those globals that need
/// neither input nor the `solver`. Globals that depend on the size get the run's size.
pub fn without_main<'a>(
    outline: &Outline<'a>,
    solver: &Function<'a>,
    trail: Option<&Trail<'a>>,
) -> Vec<Edit> {
    let origins = trail.map_or(&[][..], |trail| &trail.origins);
    let mut loud = HashSet::from([solver.name]);
    let is_loud = |node: Node<'a>, loud: &HashSet<&str>| {
        let is_run = |name: &Node| !origins.iter().any(|origin| origin.contains(*name));
        let is_used = |name: &Node| {
            !["left", "name"].contains(&name.role()) || name.language() == Kind::JavaScript
        };
        node.names()
            .filter(is_used)
            .any(|name| (is_input(name) || loud.contains(name.text())) && is_run(&name))
    };
    for _ in 0..ROUNDS {
        let functions = outline.functions.iter().map(|function| (function.name, function.body));
        let globals =
            outline.bindings.iter().filter(|binding| !binding.node.ancestors().any(is_function));
        let all = functions.chain(globals.map(|binding| (binding.name, binding.value)));
        loud.extend(
            all.filter(|(_, body)| is_loud(*body, &loud)).map(|(name, _)| name).collect::<Vec<_>>(),
        );
    }
    let is_kept = |statement: &Node<'a>| {
        let is_definition = ["import", "function", "class", "decorated"]
            .iter()
            .any(|word| statement.kind().contains(word));
        let is_own = |node: Node<'a>| {
            let mut within = node.ancestors().take_while(|outer| statement.contains(*outer));
            statement.contains(node)
                && !within.any(|outer| outer.field(&["body", "consequence"]).is_some())
        };
        let mut values = outline
            .bindings
            .iter()
            .filter(|binding| is_own(binding.node))
            .map(|binding| binding.value)
            .peekable();
        let is_quiet = |value: Node<'a>| {
            is_function(value) || value.contains(solver.node) || !is_loud(value, &loud)
        };
        let is_export = statement.is(&["export_statement"]) && values.peek().is_none();
        let is_bare_declaration =
            statement.kind().ends_with("declaration") && values.peek().is_none();
        is_definition
            || is_export
            || is_bare_declaration
            || statement.is(&["hash_bang_line"])
            || (values.peek().is_some() && values.all(is_quiet))
    };
    // A file with a syntax error is left whole, so that the interpreter reports the error.
    let root = Some(solver.node.tree.root()).filter(|root| !root.tree.has_errors);
    let opened = |statement: Node<'a>| {
        let is_main =
            statement.field(&["condition"]).is_some_and(|test| test.text().contains("__name__"));
        match statement.field(&["consequence"]).filter(|_| is_main) {
            Some(block) => block.children().collect(),
            None => vec![statement],
        }
    };
    let statements = root.into_iter().flat_map(Node::children).flat_map(opened);
    let dropped = statements.filter(|statement| !is_kept(statement));
    let blank = |statement: Node| {
        let nothing = if statement.language() == Kind::Python { "pass" } else { ";" };
        let text = nothing.to_owned() + &"\n".repeat(statement.text().matches('\n').count());
        Edit { file: statement.tree.file, bytes: statement.bytes(), text }
    };
    dropped.map(blank).chain(trail.into_iter().flat_map(|trail| resize(trail, false))).collect()
}

/// In a compiled language: code that runs `statements` and exits, if the run's way is `number`.
pub fn branch(language: Kind, number: usize, statements: &str) -> String {
    let way = way(language);
    match language {
        Kind::Java => format!(
            "if ({way} == {number}) {{ try {{ {statements} }} catch (Exception hanoi__harness_error) {{ \
             hanoi__harness.Harness.<RuntimeException>rethrow(hanoi__harness_error); }} System.exit(0); }} "
        ),
        Kind::Rust => format!("if {way} == {number} {{ {statements} std::process::exit(0); }} "),
        _ => format!("if ({way} == {number}) {{ {statements} hanoi__harness_exit(0); }} "),
    }
}

/// In a compiled language: edits that put the placeholder `$branches` at the start of `main`, and add a
/// `main` if there is none.
pub fn hook(outline: &Outline, function: &Function) -> Vec<Edit> {
    let (node, main) = (function.node, outline.main());
    let at_start = |text| main.map(|main| Edit::at(main.body, main.body.bytes().start + 1, text));
    match node.language() {
        Kind::Java => {
            let end = node.ancestors().filter(|outer| outer.is(&["class_body"])).last();
            let new = "public static void main(String[] hanoi__harness_arguments) { $branches }";
            let in_class = end.map(|class| Edit::at(class, class.bytes().end - 1, new));
            let compact = || Edit::at_end(node, "void main() { $branches }");
            vec![at_start("$branches").or(in_class).unwrap_or_else(compact)]
        }
        Kind::Rust => vec![
            at_start("$branches")
                .unwrap_or_else(|| Edit::at_end(outline.roots[0], "fn main() { $branches }")),
        ],
        // In C and C++ the branches go at the end, since the function may be defined after `main`.
        language => {
            let home = if language == Kind::Header { outline.roots[0] } else { node };
            let new = || Edit::at_end(home, "int main(void) { hanoi__harness_call(); }");
            vec![
                Edit::at_end(home, "$library\nvoid hanoi__harness_call(void) { $branches }"),
                at_start("hanoi__harness_call();").unwrap_or_else(new),
            ]
        }
    }
}
