//! Follows the number of disks back from the function, through variables, fields and other functions'
//! parameters, to where the program sets it. Changing it there also changes the stacks that are built
//! from it.

use super::outline::{Binding, Function, Outline, is_function, variable};
use super::syntax::Node;

/// The most expressions that are followed. That also ends a trail that goes in a circle.
const MOST_STEPS: usize = 64;

pub struct Trail<'a> {
    outline: &'a Outline<'a>,
    steps: usize,
    /// The expressions that give the number.
    pub origins: Vec<Node<'a>>,
    /// The numbers in the code that those are, or stand for.
    pub numbers: Vec<i32>,
    /// Its argument in each outermost call. Each time that one is reached, a demonstration begins.
    pub gates: Vec<Node<'a>>,
}

impl<'a> Trail<'a> {
    fn new(outline: &'a Outline<'a>) -> Self {
        Self { outline, steps: 0, origins: Vec::new(), numbers: Vec::new(), gates: Vec::new() }
    }

    pub fn of_parameter(
        outline: &'a Outline<'a>,
        function: &'a Function<'a>,
        index: usize,
    ) -> Self {
        let mut trail = Self::new(outline);
        trail.follow_calls(function, index);
        trail
    }

    /// For a program whose size is in no parameter.
    pub fn of_variable(outline: &'a Outline<'a>, binding: &Binding<'a>) -> Self {
        let mut trail = Self::new(outline);
        trail.follow_binding(binding);
        trail
    }

    /// Returns whether there are any.
    fn follow_calls(&mut self, function: &'a Function<'a>, index: usize) -> bool {
        let calls = self.outline.calls_of(function, false);
        for call in calls.iter().take(MOST_STEPS) {
            let given = function.argument(call, index);
            let is_outermost = given
                .or(function.parameters[index].default)
                .is_some_and(|value| !self.follow(value));
            self.gates.extend(given.filter(|given| is_outermost && !self.gates.contains(given)));
        }
        !calls.is_empty()
    }

    /// Returns whether the value comes from a call further out.
    fn follow(&mut self, expression: Node<'a>) -> bool {
        let (value, _) = expression.offset();
        self.steps += 1;
        if self.steps > MOST_STEPS {
            return false;
        }
        if let Some((function, index)) = self.outline.parameter_of(value)
            && self.follow_calls(function, index)
        {
            return true;
        }
        // `n = 0` or `n = None` only waits for the real value.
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
        // A constant cannot be changed as the program runs. Its uses can, but for the size of an array.
        self.numbers.push(number);
        for used in self.outline.roots.iter().flat_map(|root| root.names()) {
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
