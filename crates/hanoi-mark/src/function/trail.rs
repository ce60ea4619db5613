//! Follows the number of disks back from the function, through variables, fields and other functions'
//! parameters, to where the program sets it. Changing it there also changes the stacks that are built
//! from it.

use super::outline::{Binding, Function, Outline, is_function, variable};
use super::recursion::{Solver, is_size_name};
use super::syntax::Node;

/// The most expressions that are followed. This also ends a cycle of assignments.
const MOST_STEPS: usize = 64;

/// Where a program sets the number of disks that reaches its function.
pub struct Trail<'a> {
    outline: &'a Outline<'a>,
    steps: usize,
    /// The expressions where the size is first set, such as `3` or `int(input())`.
    pub origins: Vec<Node<'a>>,
    /// The values of those origins that are numbers or named constants.
    pub numbers: Vec<i32>,
    /// The size argument of each outermost call. Each time that one is evaluated, a new tower is solved.
    pub gates: Vec<Node<'a>>,
}

impl<'a> Trail<'a> {
    /// `None` if nothing sets the size. Without a recursion, a variable that is named like a size will do.
    pub fn of_size(outline: &'a Outline<'a>, solver: Option<&Solver<'a>>) -> Option<Self> {
        let mut trail =
            Self { outline, steps: 0, origins: Vec::new(), numbers: Vec::new(), gates: Vec::new() };
        if let Some(solver) = solver {
            trail.follow_calls(solver.function, solver.size);
        }
        if trail.origins.is_empty() && solver.is_none_or(|solver| solver.calls.is_empty()) {
            let mut sizes = outline
                .bindings
                .iter()
                .filter(|binding| is_size_name(binding.name) && !binding.is_counter());
            let number = sizes
                .clone()
                .find(|binding| binding.value.number().is_some_and(|number| number > 1));
            trail
                .follow_binding(number.or(sizes.find(|binding| binding.value.number().is_none()))?);
        }
        (!trail.origins.is_empty()).then_some(trail)
    }

    /// Follows argument `index` of each call from outside the function. Returns whether there are any calls.
    fn follow_calls(&mut self, function: &'a Function<'a>, index: usize) -> bool {
        let calls = self.outline.calls_of(function, false);
        for call in calls.iter().take(MOST_STEPS) {
            let given = function.argument(call, index);
            let is_outermost = given
                .or(function.parameters[index].default)
                .is_some_and(|value| !self.follow(value));
            self.gates.extend(given.filter(|given| is_outermost && !self.gates.contains(given)));
        }
        // C++ calls a constructor without brackets: `Towers towers;`.
        let default = function.parameters[index]
            .default
            .filter(|_| calls.is_empty() && function.is_constructor());
        default.is_some_and(|default| self.follow(default)) || !calls.is_empty()
    }

    /// Follows an expression back to its origins. Returns whether its value comes from a call further out.
    fn follow(&mut self, expression: Node<'a>) -> bool {
        let (value, _) = size_and_offset(expression);
        self.steps += 1;
        if self.steps > MOST_STEPS {
            return false;
        }
        if let Some((function, index)) = self.outline.parameter_of(value)
            && self.follow_calls(function, index)
        {
            return true;
        }
        if let Some((function, index)) = neglected_size(self.outline, value) {
            return self.follow_calls(function, index);
        }
        // `n = 0` or `n = None` is only a placeholder for the real value.
        let is_real = |binding: &&Binding| {
            !binding.is_counter()
                && binding.value.number().is_none_or(|number| number > 0)
                && !binding.value.is(&["none", "null"])
        };
        let bindings: Vec<_> =
            self.outline.bindings_of(value).into_iter().filter(is_real).collect();
        if bindings.is_empty() {
            self.numbers.extend(value.number());
            self.add(value);
        }
        bindings.into_iter().filter(|binding| self.follow_binding(binding)).count() > 0
    }

    fn follow_binding(&mut self, binding: &Binding<'a>) -> bool {
        let Some(number) = binding.value.number().filter(|_| binding.is_constant()) else {
            return !binding.is_counter() && self.follow(binding.value);
        };
        // A constant cannot change at run time, so its uses are replaced, except as in an array's length.
        self.numbers.push(number);
        for used in self.outline.names() {
            let is_fixed = |outer: Node| {
                outer.is(&[
                    "array_declarator",
                    "array_type",
                    "template_argument_list",
                    "parameter_declaration",
                    "case_statement",
                ])
            };
            let is_read = !["length", "declarator", "left", "argument", "name"]
                .contains(&used.role())
                || used.parent().is_some_and(|outer| outer.binary().is_some());
            if variable(used) == Some(binding.name)
                && used.kind() == "identifier"
                && is_read
                && used.ancestors().any(is_function)
                && !used.ancestors().any(is_fixed)
                && self.outline.parameter_of(used).is_none()
            {
                self.add(used);
            }
        }
        false
    }

    fn add(&mut self, origin: Node<'a>) {
        if !self.origins.iter().any(|known| known.contains(origin) || origin.contains(*known)) {
            self.origins.push(origin);
        }
    }

    /// The lists such as `[3, 2, 1]` that seem to be the tower, each with whether its largest disk comes
    /// first. `[1, 2, 3]` may be the pegs, so it counts only where the size is no number in the code.
    pub fn towers(&self) -> Vec<(Node<'a>, bool)> {
        let tower = |list: Node<'a>| {
            let disks: Vec<_> = list.children().map(Node::number).collect::<Option<_>>()?;
            let count = i32::try_from(disks.len()).ok().filter(|&count| count > 1)?;
            let is_falling = disks.iter().copied().eq((1..=count).rev());
            let is_measured = self.origins.iter().any(|origin| origin.text().contains("len"));
            let fits = (is_falling && self.numbers.contains(&count))
                || (is_measured && (is_falling || disks.into_iter().eq(1..=count)));
            fits.then_some((list, is_falling))
        };
        let lists = self.outline.roots.iter().flat_map(|root| root.all());
        lists.filter(|node| node.is(&["list", "array"])).filter_map(tower).collect()
    }
}

/// Splits `n - 1` into `n` and -1. A loop's `i + 1` is left whole, since that sum is itself the size.
pub fn size_and_offset(size: Node) -> (Node, i32) {
    let (base, offset) = size.offset();
    let counts = |outer: Node| {
        let header = outer.field(&["left", "pattern", "init", "initializer", "name"]);
        outer.kind().contains("for_")
            && header.is_some_and(|header| header.names().any(|name| name.text() == base.text()))
    };
    if base.ancestors().any(counts) { (size.bare(), 0) } else { (base, offset) }
}

/// Detects `def solve(n): hanoi(3, …)`, where `number` is passed in place of an unused size. Returns that
/// function and the parameter's index. Changing the number instead would hide the student's bug.
pub fn neglected_size<'a, 'b>(
    outline: &'b Outline<'a>,
    number: Node<'a>,
) -> Option<(&'b Function<'a>, usize)> {
    let function = outline
        .around(number)
        .next()
        .filter(|outer| number.number().is_some() && !outer.is_main())?;
    let is_unused =
        |name: &str| is_size_name(name) && function.body.names().all(|used| used.text() != name);
    Some((function, function.parameters.iter().position(|parameter| is_unused(parameter.name))?))
}
