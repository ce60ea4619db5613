//! Works out a call of the student's function that we can add, for a program that does not reach it when
//! given only a size. The student's own arguments are kept wherever they are constants.

use hanoi::frontend::anatomy::role_by_name;
use hanoi::lesson::Signature;

use super::outline::{Call, Function, Outline, Parameter, is_input, variable};
use super::recursion::{Solver, is_size_name, is_text};
use super::syntax::Node;
use super::trail::{neglected_size, size_and_offset};
use crate::class::source::Kind;

/// The most steps that are followed: out through wrapper functions, or back through variables to a constant.
const MOST_LEVELS: usize = 3;
/// The most syntax nodes in an argument that is copied.
const MOST_COPIED: usize = 24;

/// A call of the student's function that we add to their program.
pub struct Invocation<'a> {
    pub function: &'a Function<'a>,
    pub arguments: Arguments<'a>,
    /// The arguments for its class's constructor, if there is one.
    pub constructor: Option<Arguments<'a>>,
    /// A global or a field to which the moves are added.
    pub list: Option<Node<'a>>,
    /// The spare and the target cannot be told apart, so both orders are to be tried.
    pub may_be_swapped: bool,
}

/// A parameter that keeps its default is left out.
pub type Arguments<'a> = Vec<(&'a Parameter<'a>, Value)>;

pub enum Value {
    /// The number of disks plus this offset: -1 where the student passes `n - 1`.
    Size(i32),
    /// The student's own expression.
    Own(String),
    /// The source (0), the spare (1) or the target (2).
    Peg(usize),
    /// An empty list, which may collect the moves.
    List,
    /// Zero, or the like, of whatever type it needs.
    Zero,
}

/// A function, and what its parameters are for.
#[derive(Clone, Copy)]
struct Callee<'a> {
    function: &'a Function<'a>,
    /// The index of the parameter for the size; `None` if the size is a field of its object.
    size: Option<usize>,
    roles: [Option<usize>; 3],
}

impl<'a> Invocation<'a> {
    /// The calls to try. The first is of the outermost wrapper that passes the size on to the solver. Calls
    /// of the functions further in follow, if they can keep the student's own pegs.
    pub fn all(outline: &'a Outline<'a>, solver: &Solver<'a>) -> Vec<Self> {
        let first = Callee {
            function: solver.function,
            size: Some(solver.size),
            roles: solver.roles(outline),
        };
        let chain: Vec<_> = std::iter::successors(Some(first), |callee| callee.caller(outline))
            .take(1 + MOST_LEVELS)
            .collect();
        let callable =
            chain.into_iter().rev().filter(|callee| is_in_reach(outline, callee.function));
        let mut all: Vec<Self> = Vec::new();
        for callee in callable {
            let mut call = Self::new(
                outline,
                callee.function,
                callee.arguments(outline, solver),
                Some(solver),
            );
            let is_named =
                |index: usize| role_by_name(callee.function.parameters[index].name).is_some();
            call.may_be_swapped = solver.calls.is_empty()
                && call.has_our_pegs()
                && callee.roles[1].is_some_and(|spare| !is_named(spare));
            let may_be_private =
                call.function.class.is_some() && call.function.node.language().is_compiled();
            if all.is_empty() || !(call.has_our_pegs() || may_be_private) {
                all.push(call);
            }
        }
        all
    }

    /// The call that a teacher's signature asks for.
    pub fn by_signature(
        outline: &'a Outline<'a>,
        function: &'a Function<'a>,
        signature: &Signature,
        solver: Option<&Solver<'a>>,
    ) -> Self {
        let values = signature
            .parameters()
            .iter()
            .map(|one| one.pick(Value::Size(0), [0, 1, 2].map(Value::Peg)));
        Self::new(outline, function, function.parameters.iter().zip(values).collect(), solver)
    }

    fn new(
        outline: &'a Outline<'a>,
        function: &'a Function<'a>,
        arguments: Arguments<'a>,
        solver: Option<&Solver<'a>>,
    ) -> Self {
        let is_maker = |other: &&Function| other.is_constructor() && other.class == function.class;
        let has_size = arguments.iter().any(|(_, value)| matches!(value, Value::Size(_)));
        let makers = outline.functions.iter().filter(|_| function.needs_object).filter(is_maker);
        let maker = makers
            .min_by_key(|maker| (maker.parameters.is_empty() != has_size, maker.parameters.len()));
        let constructor = maker.zip(solver).map(|(maker, solver)| {
            let names = || maker.parameters.iter().map(|parameter| parameter.name);
            let size = names().position(is_size_name).or((names().count() == 1).then_some(0));
            let roles = [0, 1, 2].map(|role| {
                names()
                    .position(|name| role_by_name(name) == Some(role))
                    .filter(|&at| Some(at) != size)
            });
            Callee { function: maker, size, roles }.arguments(outline, solver)
        });
        let is_shared = |list: &Node<'a>| {
            let is_local = list.is_name()
                && (outline.parameter_of(*list).is_some() || is_declared_around(outline, *list));
            variable(*list).is_some() && !is_local
        };
        let list = solver.and_then(|solver| solver.lists(outline).find(is_shared));
        Self { function, arguments, constructor, list, may_be_swapped: false }
    }

    pub fn has_our_pegs(&self) -> bool {
        self.arguments.iter().any(|(_, value)| matches!(value, Value::Peg(_)))
    }
}

/// Whether code outside all functions, or at the start of `main`, can call it.
pub fn is_in_reach<'a>(outline: &Outline<'a>, function: &Function<'a>) -> bool {
    let is_rust = function.node.is(&["function_item"]);
    outline.around(function.node).all(|outer| is_rust && outer.is_main())
}

impl<'a> Callee<'a> {
    fn first_call(self, outline: &'a Outline<'a>) -> Option<&'a Call<'a>> {
        outline.calls_of(self.function, false).first().copied()
    }

    /// The wrapper that calls this function, if it passes on its own size and reads no input.
    fn caller(self, outline: &'a Outline<'a>) -> Option<Self> {
        let call = self.first_call(outline)?;
        let function = outline
            .around(call.node)
            .next()
            .filter(|outer| !outer.is_main() && !outer.is_constructor() && !outer.reads_input())?;
        let (given, _) = self.function.argument(call, self.size?)?.offset();
        let is_field = function.needs_object
            && function.has_room_for(0)
            && variable(given).is_some()
            && !is_declared_around(outline, given);
        let size =
            function.index_of(given).or(neglected_size(outline, given).map(|(_, index)| index));
        let roles = self.roles.map(|role| function.index_of(self.function.argument(call, role?)?));
        (size.is_some() || is_field).then_some(Self { function, size, roles })
    }

    fn arguments(self, outline: &'a Outline<'a>, solver: &Solver<'a>) -> Arguments<'a> {
        let call = self.first_call(outline);
        let given = |index: usize| self.function.argument(call?, index);
        let pegs: Vec<_> = self.roles.into_iter().flatten().filter_map(given).collect();
        let are_distinct = |texts: Option<Vec<String>>| {
            texts.is_some_and(|texts| (0..texts.len()).all(|at| !texts[..at].contains(&texts[at])))
        };
        let has_constants =
            are_distinct(pegs.iter().map(|&peg| constant(outline, peg, MOST_LEVELS)).collect());
        // Pegs that are read from input get their roles from the variables' names, to keep a wrong order.
        let role_of = |peg: Node| role_by_name(variable(peg.bare())?);
        let has_names =
            are_distinct(pegs.iter().map(|&peg| Some(role_of(peg)?.to_string())).collect());

        let value = |(index, parameter): (usize, &'a Parameter<'a>)| {
            let (given, role) =
                (given(index), self.roles.iter().position(|&role| role == Some(index)));
            let own = given.and_then(|given| constant(outline, given, MOST_LEVELS));
            let is_list = solver.lists(outline).any(|list| list.text() == parameter.name);
            let is_scalar = |node: Node| {
                node.number().is_some()
                    || is_text(node)
                    || node.kind().contains("true")
                    || node.kind().contains("false")
            };
            let value = match (given, role, own) {
                _ if self.size == Some(index) => {
                    Value::Size(given.map_or(0, |given| size_and_offset(given).1))
                }
                (None, ..) if parameter.default.is_some() => return None,
                (_, Some(_), Some(own)) if has_constants => Value::Own(own),
                (_, Some(role), _) => {
                    Value::Peg(given.and_then(role_of).filter(|_| has_names).unwrap_or(role))
                }
                _ if is_list => Value::List,
                (Some(given), _, Some(own))
                    if is_scalar(given) || !given.language().is_compiled() =>
                {
                    Value::Own(own)
                }
                _ if parameter.default.is_some() && parameter.node.language() == Kind::Python => {
                    return None;
                }
                _ => Value::Zero,
            };
            Some((parameter, value))
        };
        self.function.parameters.iter().enumerate().filter_map(value).collect()
    }
}

fn is_declared_around<'a>(outline: &Outline<'a>, name: Node<'a>) -> bool {
    let declares = |other: Node| {
        other.text() == name.text()
            && ["declarator", "name", "pattern", "left"].contains(&other.role())
    };
    name.is_name() && outline.around(name).any(|function| function.body.names().any(declares))
}

/// The expression with each variable replaced by its value; `None` unless that means the same anywhere.
fn constant<'a>(outline: &Outline<'a>, node: Node<'a>, levels: usize) -> Option<String> {
    let (mut text, start) = (node.text().to_owned(), node.bytes().start);
    if node.all().count() > MOST_COPIED || text.contains('\n') || node.names().any(is_input) {
        return None;
    }
    let is_variable = |name: &Node| {
        name.is(&["identifier"])
            && !["attribute", "field", "name", "function"].contains(&name.role())
    };
    for name in node.names().rev().filter(is_variable) {
        let is_script = !name.language().is_compiled();
        match outline.bindings_of(name)[..] {
            _ if outline.parameter_of(name).is_some() => return None,
            [only] => {
                let value = constant(outline, only.value, levels.checked_sub(1)?)?;
                // A script's global list keeps its name, since a copy would not be the same list.
                let is_global =
                    only.node.ancestors().count() <= 2 && only.node.tree.file == name.tree.file;
                if !(is_script && is_global && only.value.is(&["list", "array", "tuple"])) {
                    text.replace_range(
                        name.bytes().start - start..name.bytes().end - start,
                        &value,
                    );
                }
            }
            // A name that is never assigned is taken for an enum, or one of its values.
            [] if !is_declared_around(outline, name)
                && (!is_script || name.text().starts_with(char::is_uppercase)) => {}
            _ => return None,
        }
    }
    Some(text)
}
