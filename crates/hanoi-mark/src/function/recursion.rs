//! Finds the function that solves the puzzle, and takes it apart for the diagnosis.

use hanoi::frontend::anatomy::{Anatomy, MoveStatement, SelfCall, Term};

use super::outline::{Call, Function, Outline, is_function};
use super::syntax::Node;
use crate::class::source::Kind;

/// Parts of the names that students give the function, the most telling first, and the number of disks.
const FUNCTION_WORDS: [&str; 8] =
    ["hano", "toh", "tower", "torre", "tour", "turm", "move", "solve"];
const SIZE_WORDS: [&str; 8] = ["dis", "num", "height", "size", "count", "ring", "plate", "level"];

/// The most nodes in the function's syntax tree, which is about 200 lines.
const MOST_NODES: usize = 2000;

/// A function with a parameter for the number of disks.
pub struct Solver<'a> {
    pub function: &'a Function<'a>,
    /// The index of that parameter.
    pub size: usize,
    /// Its calls of itself. A call for exactly one disk is a move, and not among them.
    pub calls: Vec<&'a Call<'a>>,
}

pub fn is_size_name(name: &str) -> bool {
    let name = name.to_lowercase();
    name == "n" || SIZE_WORDS.iter().any(|word| name.contains(word))
}

impl<'a> Solver<'a> {
    /// The likeliest of the functions that call themselves, or else of those that take a size. A file may
    /// have other exercises too, and a function that only counts the moves.
    pub fn find(outline: &'a Outline<'a>) -> Option<Self> {
        let solvers = outline.functions.iter().filter_map(|function| Self::of(outline, function));
        solvers.filter(|solver| !solver.function.is_constructor()).rev().max_by_key(|solver| {
            let Function { name, parameters, .. } = solver.function;
            let word =
                FUNCTION_WORDS.iter().rev().rposition(|word| name.to_lowercase().contains(word));
            let is_recursive = !solver.calls.is_empty();
            (
                is_recursive
                    && parameters.len() >= 3
                    && (solver.calls.len() >= 2 || word.is_some()),
                word.is_some(),
                is_recursive,
                word.map(|rank| rank >= 2),
                !outline.calls_of(solver.function, false).is_empty(),
            )
        })
    }

    /// `None` if no parameter seems to be the size.
    pub fn of(outline: &'a Outline<'a>, function: &'a Function<'a>) -> Option<Self> {
        if function.node.all().nth(MOST_NODES).is_some() {
            return None;
        }
        let calls = outline.calls_of(function, true);
        let evidence = |&size: &usize| {
            let solver = Self { function, size, calls: Vec::new() };
            let is_lowered = calls
                .iter()
                .any(|call| solver.change(outline, call).is_some_and(|change| change < 0));
            [
                is_lowered,
                !calls.is_empty() && !solver.tests().is_empty(),
                is_size_name(function.parameters[size].name),
            ]
        };
        let size = (0..function.parameters.len().min(8)).rev().max_by_key(evidence)?;
        let is_move =
            |call: &&Call<'a>| function.argument(call, size).and_then(Node::number) == Some(1);
        let is_found = evidence(&size).contains(&true) && !function.is_main();
        is_found.then(|| Self {
            function,
            size,
            calls: calls.iter().copied().filter(|call| !is_move(call)).collect(),
        })
    }

    /// The indices of its other parameters.
    pub fn others(&self) -> Vec<usize> {
        (0..self.function.parameters.len()).filter(|&index| index != self.size).collect()
    }

    /// The parameters that are the source, the spare and the target.
    pub fn roles(&self, outline: &Outline<'a>) -> [Option<usize>; 3] {
        let others = self.others();
        self.anatomy(outline).roles().unwrap_or_default().map(|index| Some(others[index?]))
    }

    /// The recursion's structure, for the diagnosis. The field `outer` is left empty.
    pub fn anatomy(&self, outline: &Outline<'a>) -> Anatomy {
        let (function, others) = (self.function, self.others());
        let gives_moves = function.body.all().any(|node| {
            node.kind().starts_with("yield")
                || (node.kind().starts_with("return") && node.children().next().is_some())
        });
        let call = |call: &&Call<'a>| SelfCall {
            line: call.node.line(),
            change: self.change(outline, call),
            terms: others
                .iter()
                .map(|&index| self.term(outline, function.argument(call, index)))
                .collect(),
            is_dropped: gives_moves
                && call.node.parent().is_some_and(|parent| parent.is(&["expression_statement"])),
        };
        Anatomy {
            name: function.name.into(),
            size: function.parameters[self.size].name.into(),
            parameters: others
                .iter()
                .map(|&index| function.parameters[index].name.into())
                .collect(),
            tests: self.tests().into_iter().map(|(test, most)| (test.line(), most)).collect(),
            calls: self.calls.iter().map(call).collect(),
            moves: self
                .statements(outline)
                .into_iter()
                .map(|part| self.move_statement(outline, part))
                .collect(),
            outer: None,
        }
    }

    fn is_size(&self, node: Node) -> bool {
        self.function.index_of(node) == Some(self.size)
    }

    /// The value of a variable that the function sets once, or else the expression itself.
    fn resolved(&self, outline: &Outline<'a>, node: Node<'a>) -> Node<'a> {
        let is_own = |binding: &&super::outline::Binding| {
            binding.name == node.bare().text() && self.function.body.contains(binding.node)
        };
        match outline.bindings.iter().filter(is_own).collect::<Vec<_>>()[..] {
            [only] if self.function.index_of(node).is_none() => only.value,
            _ => node,
        }
    }

    /// What a call adds to the size: -1 for `n - 1`. `None` if unclear, or if the parameter is assigned to.
    fn change(&self, outline: &Outline<'a>, call: &Call<'a>) -> Option<i32> {
        let (base, change) =
            self.resolved(outline, self.function.argument(call, self.size)?).offset();
        let is_changed = |node: Node| {
            (node.kind().contains("assignment") || node.is(&["update_expression"]))
                && node.children().next().is_some_and(|first| self.is_size(first))
        };
        (self.is_size(base) && !self.function.body.all().any(is_changed)).then_some(change)
    }

    fn term(&self, outline: &Outline<'a>, argument: Option<Node<'a>>) -> Term {
        let Some(value) = argument.map(|argument| self.resolved(outline, argument)) else {
            return Term::Computed;
        };
        match self.uses(value)[..] {
            [only] if value.binary().is_none() => Term::Parameter(only),
            [] if value.names().next().is_none()
                && (value.number().is_some() || is_text(value.bare())) =>
            {
                Term::Fixed
            }
            _ => Term::Computed,
        }
    }

    /// The parameters that a node mentions, each once, as indices into `others()`.
    fn uses(&self, node: Node) -> Vec<usize> {
        let words = node.all().flat_map(|part| match part.kind() {
            // Rust has variables within its strings: `{source}`.
            "string_literal" if part.language() == Kind::Rust => part
                .text()
                .split('{')
                .skip(1)
                .filter_map(|rest| rest.split(['}', ':']).next())
                .collect(),
            "identifier" | "shorthand_property_identifier"
                if !["attribute", "field"].contains(&part.role()) =>
            {
                vec![part.text()]
            }
            _ => Vec::new(),
        });
        let (others, mut uses) = (self.others(), Vec::new());
        for word in words {
            let place =
                others.iter().position(|&index| self.function.parameters[index].name == word);
            uses.extend(place.filter(|place| !uses.contains(place)));
        }
        uses
    }

    /// Each test of the size, with the largest size on its base-case side: 1 for both `n == 1` and `n < 2`.
    fn tests(&self) -> Vec<(Node<'a>, i32)> {
        let most = |node: Node| match node.binary().filter(|_| node.bare() == node) {
            Some((left, operator, right))
                if operator.starts_with(['<', '>', '=', '!'])
                    && !["<<", ">>"].contains(&operator) =>
            {
                let (number, is_below) = match self.is_size(left) {
                    true => (right.number()?, ["<", ">="].contains(&operator)),
                    false => (
                        left.number().filter(|_| self.is_size(right))?,
                        [">", "<="].contains(&operator),
                    ),
                };
                number.checked_sub(is_below.into())
            }
            // `if n`, `if not n` or `if (!n)`
            _ if node.role() == "condition"
                && node.all().count() <= 3
                && node.bare().binary().is_none() =>
            {
                node.names().any(|name| self.is_size(name)).then_some(0)
            }
            _ => None,
        };
        self.function.body.all().filter_map(|node| Some((node, most(node)?))).collect()
    }

    /// The lists that the function adds to, as in `moves.append(…)`.
    pub fn lists(&self, outline: &Outline<'a>) -> impl Iterator<Item = Node<'a>> {
        outline
            .calls
            .iter()
            .filter(|call| self.function.body.contains(call.node))
            .filter_map(Call::list)
    }

    /// The strings in each statement that may make a move, or else in the function that it calls.
    pub fn texts(&self, outline: &Outline<'a>) -> Vec<Vec<&'a str>> {
        let texts = |part: Node<'a>| {
            let printer = self.helper(outline, part).map_or(part, |helper| helper.body);
            printer.all().filter(|node| is_text(*node)).map(Node::text).collect()
        };
        self.statements(outline)
            .into_iter()
            .filter(|part| !self.uses(*part).is_empty())
            .map(texts)
            .collect()
    }

    /// The student's function that a statement calls.
    fn helper<'b>(&self, outline: &'b Outline<'a>, part: Node<'a>) -> Option<&'b Function<'a>> {
        let mut calls = outline.calls.iter().filter(|call| part.contains(call.node));
        calls.find_map(|call| outline.functions.iter().find(|function| function.takes(call)))
    }

    fn has_call(&self, node: Node) -> bool {
        self.calls.iter().any(|call| node.contains(call.node))
    }

    fn move_statement(&self, outline: &Outline<'a>, part: Node<'a>) -> MoveStatement {
        let is_branch = |node: &Node| {
            ["consequence", "alternative"].contains(&node.role()) || node.is(&["match_arm"])
        };
        let branch = [part].into_iter().chain(part.ancestors()).find(is_branch);
        let is_base = branch
            .is_some_and(|branch| self.function.body.contains(branch) && !self.has_call(branch));
        let is_data = part.all().any(|node| node.kind().starts_with("yield"))
            || part.is(&["list", "array"])
            || self.lists(outline).any(|list| part.contains(list));
        MoveStatement {
            line: part.line(),
            uses: self.uses(part),
            calls_before: (!is_base)
                .then(|| self.calls.iter().filter(|call| call.node.precedes(part)).count()),
            is_handed_on: self.helper(outline, part).is_some() || is_data,
        }
    }

    /// The pieces of the body that may make a move: the largest that have no recursive call, and use a
    /// parameter other than the size, or a string.
    fn statements(&self, outline: &Outline<'a>) -> Vec<Node<'a>> {
        let is_compound = |node: Node| {
            self.has_call(node)
                || is_function(node)
                || node.is(&["block", "compound_statement", "statement_block", "else_clause"])
                || node.field(&["body", "consequence"]).is_some()
        };
        let is_for_a_call = |part: Node| {
            let mut arguments = self.calls.iter().flat_map(|call| &call.arguments);
            arguments.any(|&argument| part.contains(self.resolved(outline, argument)))
        };
        let (mut open, mut moves) = (vec![self.function.body], Vec::new());
        while let Some(part) = open.pop() {
            if part.role() == "condition" || self.calls.iter().any(|call| call.node == part) {
                continue;
            }
            if is_compound(part) {
                open.extend(part.children().collect::<Vec<_>>().into_iter().rev());
                continue;
            }
            let is_remark = part.names().next().is_none();
            if is_remark
                || is_for_a_call(part)
                || (self.uses(part).is_empty() && !part.all().any(is_text))
            {
                continue;
            }
            moves.push(part);
        }
        moves
    }
}

/// Whether it is a string or a character.
pub fn is_text(node: Node) -> bool {
    node.is(&["string", "string_literal", "char_literal", "character_literal", "template_string"])
}
