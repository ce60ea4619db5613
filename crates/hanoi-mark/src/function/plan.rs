//! The ways in which one student's function can be given a size.

use hanoi::frontend::anatomy::Anatomy;
use hanoi::lesson::{Diagnosis, Line, Parameter, Signature};
use hanoi::units::counted;

use super::call::{Invocation, is_in_reach};
use super::outline::{Binding, Function, Outline};
use super::recursion::{Solver, is_size_name, is_text};
use super::rewrite::{self, Edit};
pub use super::statements::Pegs;
use super::statements::{PegStyle, Writer};
use super::syntax::{Node, Tree};
use super::trail::Trail;
use crate::class::code::Code;
use crate::class::source::Kind;
use crate::respace::Wording;

/// The most source, of all a program's files together, that is searched for its function.
pub const SOURCE_BYTES: usize = 128 << 10;
/// How programs come by a size that is not on standard input.
const ARGUMENTS: [&str; 6] = ["argv[1", ".argv", "argparse", "args[0]", "args.length", "env::args"];
const DIALOGS: [&str; 4] = ["prompt", "readline-sync", "document.", "alert("];
const SHOW_CPP: &str = include_str!("../../harness/show.hpp");
const HARNESS_RUST: &str = include_str!("../../harness/harness.rs");

#[derive(Default)]
pub struct Plan {
    /// `None` if the source could not be read for it.
    pub anatomy: Option<Anatomy>,
    /// In the order in which they are best tried.
    pub ways: Vec<Way>,
    /// The size is a number in the code.
    pub is_fixed: bool,
    /// It may take its size from an argument or a web page.
    pub has_other_input: bool,
    /// Why the function does not fit the teacher's signature.
    pub misfit: Option<Diagnosis>,
    /// Where that function begins.
    pub header: Option<Line>,
    pub has_syntax_errors: bool,
    /// The source is too large, or nests too deeply.
    pub is_refused: bool,
    /// Its function adds to a list, so it may have moves that it does not print.
    pub collects_moves: bool,
    pub wording: Wording,
    /// The names of all its variables.
    variables: Vec<String>,
    /// What every call of ours needs in a compiled language.
    hook: Vec<Edit>,
}

pub struct Way {
    /// By which a compiled program knows it.
    pub number: usize,
    pub kind: WayKind,
    /// The file that is started.
    main: usize,
    edits: Vec<Edit>,
    /// In a compiled language, its code for the hook.
    branch: String,
}

pub enum WayKind {
    /// The whole program runs, with the size changed on this line.
    Resized(Line),
    /// Only this call is made.
    Called { shown: String, has_our_pegs: bool },
}

impl Plan {
    /// With a `signature`, the only ways are calls of that function. Without `pegs`, there are none.
    pub fn new(code: &Code, signature: Option<&Signature>, pegs: Option<&Pegs>) -> Self {
        let is_small =
            code.sources().map(|source| source.text.len()).sum::<usize>() <= SOURCE_BYTES;
        let trees = code
            .sources()
            .enumerate()
            .map(|(file, source)| is_small.then(|| Tree::parse(source, file))?);
        let Some(trees) = trees.collect::<Option<Vec<_>>>() else {
            let is_known = code.main.kind.is_compiled()
                || matches!(code.main.kind, Kind::Python | Kind::JavaScript);
            return Self { is_refused: is_known, ..Self::default() };
        };
        let outline = &Outline::new(&trees);
        let solver = Solver::find(outline);
        let mut plan = Self {
            has_syntax_errors: trees.iter().any(|tree| tree.has_errors),
            has_other_input: code.sources().any(|source| {
                let dialogs = DIALOGS.iter().filter(|_| source.kind == Kind::JavaScript);
                ARGUMENTS.iter().chain(dialogs).any(|word| source.text.contains(word))
            }),
            variables: outline.bindings.iter().map(|binding| binding.name.into()).collect(),
            ..Self::default()
        };
        let named =
            signature.map(|signature| (signature, find(outline, signature, solver.as_ref())));
        let solver = match &named {
            Some((_, Ok(function))) => {
                Solver::of(outline, function).filter(|own| !own.calls.is_empty()).or(solver)
            }
            _ => solver,
        };
        plan.anatomy =
            Some(solver.as_ref().map(|solver| anatomy(outline, solver)).unwrap_or_default());
        // Where the grammar has failed, a recursion may have been overlooked.
        plan.anatomy.take_if(|anatomy| anatomy.calls.is_empty() && plan.has_syntax_errors);
        plan.collects_moves =
            solver.as_ref().is_some_and(|solver| solver.lists(outline).next().is_some());
        plan.wording = Wording::new(solver.iter().flat_map(|solver| solver.texts(outline)));
        let Some(pegs) = pegs else { return plan };

        let trail = trail(outline, solver.as_ref());
        let (origins, resize) = trail
            .as_ref()
            .map(|trail| (&trail.origins[..], rewrite::resize(trail, false)))
            .unwrap_or_default();
        let calls = match named {
            Some((signature, Ok(function))) => {
                plan.header = Some(function.node.line());
                vec![Invocation::by_signature(outline, function, signature, solver.as_ref())]
            }
            Some((_, Err(misfit))) => return Self { misfit: Some(misfit), ..plan },
            None => {
                solver.as_ref().map(|solver| Invocation::all(outline, solver)).unwrap_or_default()
            }
        };
        for call in &calls {
            let (function, language) = (call.function, code.main.kind);
            let is_script = !language.is_compiled();
            if !is_script && plan.hook.is_empty() {
                plan.hook = rewrite::hook(outline, function);
            }
            let mut styles = [PegStyle::Names, PegStyle::NumbersFrom(1), PegStyle::NumbersFrom(0)];
            // A function with no spare most likely works it out from numbers.
            styles.rotate_left(usize::from(function.parameters.len() == 3));
            let pegs = &Pegs {
                names: own_names(function, pegs).unwrap_or(pegs.names.clone()),
                places: pegs.places,
            };
            let mut all = Vec::new();
            for statements in
                styles.map(|style| Writer { outline, language, pegs, style }.write(call))
            {
                all.extend(Some(statements).filter(|new| !all.contains(new)));
            }
            for statements in all {
                let number = 2 + plan.ways.len();
                let (mut edits, mut branch) = (Vec::new(), String::new());
                if is_script {
                    edits = rewrite::without_main(
                        outline,
                        solver.as_ref().map_or(function, |solver| solver.function),
                        origins,
                    );
                    edits.extend(resize.iter().cloned().chain([Edit::at_end(
                        function.node,
                        &(statements.code.join(";\n") + ";"),
                    )]));
                } else {
                    branch = rewrite::branch(language, number, &(statements.code.join("; ") + ";"));
                }
                let kind =
                    WayKind::Called { shown: statements.shown, has_our_pegs: call.has_our_pegs() };
                let is_home = is_script || (language == Kind::Java && outline.main().is_none());
                plan.ways.push(Way {
                    number,
                    kind,
                    main: if is_home { function.node.tree.file } else { 0 },
                    edits,
                    branch,
                });
            }
        }
        if let Some(trail) = trail.filter(|_| signature.is_none()) {
            plan.is_fixed = !trail.numbers.is_empty();
            let kind = WayKind::Resized(trail.origins[0].line());
            let way = Way {
                number: 1,
                kind,
                main: 0,
                edits: rewrite::resize(&trail, true),
                branch: String::new(),
            };
            // A program that asks for its size may ask for more, and only a call of ours gets past that.
            plan.ways.insert(if plan.is_fixed { 0 } else { plan.ways.len() }, way);
        }
        plan
    }

    /// Whether its function calls itself twice, as no list of moves by rote needs to.
    pub fn is_recursive(&self) -> bool {
        self.anatomy.as_ref().is_some_and(|anatomy| anatomy.calls.len() > 1)
    }

    /// Whether a script's errors are about a name that it never sets, and so not about a statement that
    /// was left out.
    pub fn has_typo(&self, errors: &str) -> bool {
        let name =
            errors.rsplit_once(" is not defined").and_then(|(before, _)| before.rsplit(' ').next());
        name.is_some_and(|name| {
            !self.variables.iter().any(|known| known == name.trim_matches('\''))
        })
    }

    /// The program, able to run in each of these ways. A script can have only one.
    pub fn apply(&self, code: &Code, ways: &[&Way]) -> Code {
        let branches: String = ways.iter().map(|way| &way.branch[..]).collect();
        let library = if branches.contains("hanoi__harness_show") { SHOW_CPP } else { "" };
        let hook = self.hook.iter().filter(|_| !branches.is_empty()).map(|edit| Edit {
            text: edit.text.replace("$library", library).replace("$branches", &branches),
            ..edit.clone()
        });
        let edits: Vec<_> =
            ways.iter().flat_map(|way| way.edits.iter().cloned()).chain(hook).collect();
        let mut sources: Vec<_> = code.sources().cloned().collect();
        for (file, source) in sources.iter_mut().enumerate() {
            source.text =
                rewrite::apply(&source.text, edits.iter().filter(|edit| edit.file == file));
            source.is_rewritten |= edits.iter().any(|edit| edit.file == file);
            if source.kind == Kind::Rust && (file == 0 || source.file.stem() == "lib") {
                source.text += &format!("\nmod hanoi__harness {{\n{HARNESS_RUST}}}\n");
                source.is_rewritten = true;
            }
        }
        let mut main = sources.remove(ways.iter().map(|way| way.main).max().unwrap_or(0));
        main.stands_alone |= !branches.is_empty();
        Code { main, parts: sources }
    }
}

/// The names in a list of three within a function, from which it would pick its spare.
fn own_names(function: &Function, pegs: &Pegs) -> Option<[String; 3]> {
    let is_list = |node: &Node| {
        node.children().count() == 3
            && node.children().all(is_text)
            && !node.kind().starts_with("argument")
    };
    let names: Vec<_> = function
        .body
        .all()
        .find(is_list)?
        .children()
        .map(|name| name.text().trim_matches(['"', '\'']))
        .collect();
    let [source, spare, target] =
        pegs.places.map(|place| names.get(place).map(|name| name.to_string()));
    Some([source?, spare?, target?])
}

/// Where the size is set, unless nothing sets it.
fn trail<'a>(outline: &'a Outline<'a>, solver: Option<&Solver<'a>>) -> Option<Trail<'a>> {
    let by_call = solver.map(|solver| Trail::of_parameter(outline, solver.function, solver.size));
    let by_name = || {
        let sizes = outline
            .bindings
            .iter()
            .filter(|binding| is_size_name(binding.name) && !binding.is_counter());
        let is_number =
            |binding: &&Binding| binding.value.number().is_some_and(|number| number > 1);
        let first = sizes
            .clone()
            .find(is_number)
            .or(sizes.into_iter().find(|binding| binding.value.number().is_none()));
        first
            .filter(|_| solver.is_none_or(|solver| solver.calls.is_empty()))
            .map(|binding| Trail::of_variable(outline, binding))
    };
    let is_found = |trail: &Trail| !trail.origins.is_empty();
    by_call.filter(is_found).or_else(by_name).filter(is_found)
}

fn anatomy<'a>(outline: &'a Outline<'a>, solver: &Solver<'a>) -> Anatomy {
    let (function, roles) = (solver.function, solver.roles(outline));
    let names_its_pegs =
        |node: Option<Node<'a>>| node.is_some_and(|peg| outline.parameter_of(peg).is_none());
    let calls = outline.calls_of(function, false);
    let outer = calls.first().filter(|call| {
        roles.iter().flatten().all(|&index| names_its_pegs(function.argument(call, index)))
    });
    Anatomy { outer: outer.map(|call| call.node.line()), ..solver.anatomy(outline) }
}

/// The function that a signature asks for, or else what to tell its author.
fn find<'a>(
    outline: &'a Outline<'a>,
    signature: &Signature,
    likeliest: Option<&Solver<'a>>,
) -> Result<&'a Function<'a>, Diagnosis> {
    let (name, count) = (signature.name(), signature.parameters().len());
    let misfit = |function: Option<&Function>, finding: String| {
        Diagnosis::new(None, finding, format!("The assignment asks for {signature}."))
            .at(function.map(|function| function.node.line()))
    };
    let named: Vec<_> = outline
        .functions
        .iter()
        .filter(|function| function.name == name && !function.is_constructor())
        .collect();
    let Some(&first) = named.first() else {
        let own = likeliest.map(|solver| solver.function);
        let instead = own.map_or(String::new(), |own| format!(" Yours is {}.", own.title()));
        return Err(misfit(own, format!("There is no function named '{name}'.{instead}")));
    };
    // In a script, the last of one name replaces the others.
    let Some(&function) = named
        .iter()
        .rfind(|function| function.has_room_for(count) && is_in_reach(outline, function))
    else {
        return Err(misfit(
            Some(first),
            match first.has_room_for(count) {
                true => format!(
                    "Your function '{name}' is inside another one, where it cannot be called."
                ),
                false => format!(
                    "Your function {} has {}, and not {count}.",
                    first.title(),
                    counted(first.parameters.len(), "parameter")
                ),
            },
        ));
    };
    match Solver::of(outline, function).filter(|solver| !solver.calls.is_empty()) {
        Some(solver) if signature.parameters().get(solver.size) != Some(&Parameter::Disks) => {
            Err(misfit(
                Some(function),
                format!(
                    "Your function {} has its parameters in another order: its number of disks is '{}'.",
                    function.title(),
                    function.parameters[solver.size].name
                ),
            ))
        }
        _ => Ok(function),
    }
}
