//! The ways in which one student's function can be given a size.

use hanoi::lesson::{Diagnosis, Line, Signature};

use super::call::Invocation;
use super::fit;
use super::outline::{Function, Outline};
use super::recursion::{Solver, is_text};
use super::rewrite::{self, Edit};
pub use super::statements::Pegs;
use super::statements::{PegStyle, Writer};
use super::survey::Survey;
use super::syntax::{Node, Syntax, Tree};
use super::trail::Trail;
use crate::class::code::Code;
use crate::class::source::{Kind, Source};

/// The most bytes of source, in all of a program's files together, that are searched for its function.
pub const SOURCE_BYTES: usize = 128 << 10;
/// The most syntax nodes in all files together: about 1,000 lines. The search may take quadratic time.
const MOST_NODES: usize = 10_000;
const SHOW_CPP: &str = include_str!("../../harness/show.hpp");
const HARNESS_RUST: &str = include_str!("../../harness/harness.rs");

#[derive(Default)]
pub struct Plan {
    pub survey: Survey,
    /// In the order in which they are best tried.
    pub ways: Vec<Way>,
    /// Where the function with the teacher's signature begins, or why there is none.
    pub fit: Option<Result<Line, Diagnosis>>,
    /// The source is too large, or nests too deeply.
    pub is_refused: bool,
    /// In a compiled language, the edits that make `main` begin by running the chosen way's `branch`.
    hook: Vec<Edit>,
}

/// One rewrite of a program that gives its function the run's number of disks.
pub struct Way {
    /// Selects this way at run time: 1 for `Resized`, and 2 or more for a call. 0 is the program as written.
    pub number: usize,
    pub kind: WayKind,
    /// The index of the file that is started.
    main: usize,
    edits: Vec<Edit>,
    /// In a compiled language, the code that makes its call and exits.
    branch: String,
}

pub enum WayKind {
    /// The whole program runs, with the size changed on this line.
    Resized(Line),
    /// Only this call is made.
    Called {
        shown: String,
        has_our_pegs: bool,
        /// An earlier way calls a wrapper of this function.
        is_inner: bool,
    },
}

impl Way {
    /// Whether the function is given pegs of our choice.
    pub fn has_our_pegs(&self) -> bool {
        matches!(self.kind, WayKind::Called { has_our_pegs: true, .. })
    }
}

impl Plan {
    /// With a `signature`, the only ways are calls of that function. Without `pegs`, there are none.
    pub fn new(
        code: &Code,
        signature: Option<&Signature>,
        pegs: Option<&Pegs>,
        parse: impl Fn(&Source) -> Option<Syntax>,
    ) -> Self {
        let is_small =
            code.sources().map(|source| source.text.len()).sum::<usize>() <= SOURCE_BYTES;
        let trees = code
            .sources()
            .enumerate()
            .map(|(file, source)| is_small.then(|| Tree::new(source, file, parse(source)?))?);
        let is_simple = |trees: &Vec<Tree>| {
            trees.iter().map(|tree| tree.root().all().count()).sum::<usize>() <= MOST_NODES
        };
        let Some(trees) = trees.collect::<Option<Vec<_>>>().filter(is_simple) else {
            let is_known = code.main.kind.is_compiled()
                || matches!(code.main.kind, Kind::Python | Kind::JavaScript);
            return Self { is_refused: is_known, ..Self::default() };
        };
        let outline = &Outline::new(&trees);
        let likeliest = Solver::find(outline);
        let named = signature.map(|signature| fit::find(outline, signature, likeliest.as_ref()));
        let function = named.as_ref().and_then(|named| named.as_ref().ok().copied());
        let own = function.and_then(|function| Solver::of(outline, function));
        let solver = own.filter(|own| !own.calls.is_empty()).or(likeliest);
        let (solver, trail) = (solver.as_ref(), Trail::of_size(outline, solver.as_ref()));
        let mut plan = Self {
            survey: Survey::new(outline, solver, trail.as_ref()),
            fit: named.map(|named| named.map(|function| function.node.line())),
            ..Self::default()
        };
        let Some(pegs) = pegs else { return plan };

        let calls = match signature {
            Some(signature) => Vec::from_iter(
                function
                    .map(|function| Invocation::by_signature(outline, function, signature, solver)),
            ),
            None => solver.map(|solver| Invocation::all(outline, solver)).unwrap_or_default(),
        };
        for call in &calls {
            let recursion = solver.map_or(call.function, |solver| solver.function);
            plan.add_calls(outline, call, pegs, || {
                rewrite::without_main(outline, recursion, trail.as_ref())
            });
        }
        if let Some(trail) = trail.filter(|_| signature.is_none()) {
            let (kind, edits) =
                (WayKind::Resized(trail.origins[0].line()), rewrite::resize(&trail, true));
            // Calls go first if the program reads its size, since it may also ask for input that we lack.
            let place = if plan.survey.has_fixed_size() { 0 } else { plan.ways.len() };
            plan.ways.insert(place, Way { number: 1, kind, main: 0, edits, branch: String::new() });
        }
        plan
    }

    /// Adds a way for each style of peg (names or numbers). `without_main` strips a script's main program.
    fn add_calls<'a>(
        &mut self,
        outline: &'a Outline<'a>,
        call: &Invocation<'a>,
        pegs: &Pegs,
        without_main: impl Fn() -> Vec<Edit>,
    ) {
        let (function, language, is_inner) =
            (call.function, outline.roots[0].language(), !self.ways.is_empty());
        if language.is_compiled() && !is_inner {
            self.hook = rewrite::hook(outline, function);
        }
        let mut styles = [PegStyle::Names, PegStyle::NumbersFrom(1), PegStyle::NumbersFrom(0)];
        // A function with no spare most likely works it out from numbers.
        styles.rotate_left(usize::from(function.parameters.len() == 3));
        let names = own_names(function, pegs).unwrap_or(pegs.names.clone());
        let mut orders =
            vec![Pegs { names, places: pegs.places }; 1 + usize::from(call.may_be_swapped)];
        for Pegs { names, places } in &mut orders[1..] {
            names.swap(1, 2);
            places.swap(1, 2);
        }
        let write =
            |pegs| styles.map(|style| Writer { outline, language, pegs, style }.write(call));
        let all: Vec<_> = orders.iter().flat_map(write).collect();
        let is_home =
            !language.is_compiled() || (language == Kind::Java && outline.main().is_none());
        for (_, statements) in all.iter().enumerate().filter(|(at, one)| !all[..*at].contains(one))
        {
            let shown = statements.shown.clone();
            let mut way = Way {
                number: 2 + self.ways.len(),
                kind: WayKind::Called { shown, has_our_pegs: call.has_our_pegs(), is_inner },
                main: if is_home { function.node.tree.file } else { 0 },
                edits: Vec::new(),
                branch: String::new(),
            };
            if language.is_compiled() {
                way.branch =
                    rewrite::branch(language, way.number, &(statements.code.join("; ") + ";"));
            } else {
                way.edits = without_main();
                way.edits.push(Edit::at_end(function.node, &(statements.code.join(";\n") + ";")));
            }
            self.ways.push(way);
        }
    }

    /// The program, rewritten to run in any of `ways`. A script can take only one way at a time.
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

/// The function's own peg names, if it has a list such as `["a", "b", "c"]` to pick its spare from.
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
