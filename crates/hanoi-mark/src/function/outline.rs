//! A program's functions, calls and variables, in the same terms for every language.

use std::collections::HashSet;

use super::syntax::{Node, Tree};
use crate::class::source::Kind;

const FUNCTIONS: [&str; 12] = [
    "function_definition",
    "function_declaration",
    "function_expression",
    "function_item",
    "generator_function",
    "generator_function_declaration",
    "method_declaration",
    "method_definition",
    "constructor_declaration",
    "arrow_function",
    "lambda",
    "lambda_expression",
];
const CLASSES: [&str; 7] = [
    "class_definition",
    "class_declaration",
    "class_specifier",
    "struct_specifier",
    "enum_declaration",
    "record_declaration",
    "impl_item",
];
/// The kinds of node for a member access, such as `self.n`.
const MEMBERS: [&str; 6] = [
    "attribute",
    "field_access",
    "field_expression",
    "member_expression",
    "qualified_identifier",
    "scoped_identifier",
];
/// The names by which programs read their input.
const INPUT_NAMES: [&str; 26] = [
    "input",
    "raw_input",
    "stdin",
    "Scanner",
    "nextInt",
    "nextLine",
    "readLine",
    "readln",
    "readline",
    "read_line",
    "question",
    "readFileSync",
    "scanf",
    "scanf_s",
    "cin",
    "getchar",
    "getch",
    "fgets",
    "prompt",
    "argv",
    "gets",
    "get_int",
    "readInt",
    "BufferedReader",
    "fileinput",
    "showInputDialog",
];

pub struct Outline<'a> {
    pub roots: Vec<Node<'a>>,
    pub functions: Vec<Function<'a>>,
    pub calls: Vec<Call<'a>>,
    pub bindings: Vec<Binding<'a>>,
}

/// A function or a method. A constructor has its class's name.
pub struct Function<'a> {
    pub node: Node<'a>,
    pub name: &'a str,
    /// Without `self`.
    pub parameters: Vec<Parameter<'a>>,
    pub body: Node<'a>,
    pub class: Option<&'a str>,
    /// It is called on an object of its class.
    pub needs_object: bool,
}

pub struct Parameter<'a> {
    pub node: Node<'a>,
    pub name: &'a str,
    pub default: Option<Node<'a>>,
}

/// A call of a function or a constructor.
pub struct Call<'a> {
    pub node: Node<'a>,
    name: &'a str,
    pub arguments: Vec<Node<'a>>,
}

/// A place where a variable, a field or a constant is given a value.
pub struct Binding<'a> {
    pub node: Node<'a>,
    pub name: &'a str,
    pub value: Node<'a>,
    /// It is written like `self.n`.
    pub is_member: bool,
}

impl<'a> Outline<'a> {
    pub fn new(trees: &'a [Tree<'a>]) -> Self {
        let roots: Vec<_> = trees.iter().map(Tree::root).collect();
        let all = || roots.iter().flat_map(|root| root.all());
        // In a script, a function replaces an earlier one of its name.
        let mut later = HashSet::new();
        let is_replaced = |function: &Function<'a>| {
            let scope = function.node.parent().map(|parent| (parent.tree.file, parent.bytes()));
            !function.node.language().is_compiled() && !later.insert((scope, function.name))
        };
        let replaced: Vec<_> = all().rev().filter_map(Function::at).filter(is_replaced).collect();
        let nodes =
            || all().filter(|node| !replaced.iter().any(|function| function.node.contains(*node)));
        Self {
            functions: nodes().filter_map(Function::at).collect(),
            calls: nodes().filter_map(Call::at).collect(),
            bindings: nodes().flat_map(Binding::at).collect(),
            roots,
        }
    }

    pub fn names(&self) -> impl Iterator<Item = Node<'a>> {
        self.roots.iter().flat_map(|root| root.names())
    }

    /// The functions around a node, innermost first.
    pub fn around(&self, node: Node<'a>) -> impl Iterator<Item = &Function<'a>> {
        self.functions.iter().rev().filter(move |function| function.body.contains(node))
    }

    /// The calls of a function: its recursive ones if `is_within`, and otherwise all the others.
    pub fn calls_of(&self, function: &Function<'a>, is_within: bool) -> Vec<&Call<'a>> {
        let is_it =
            |call: &&Call| function.takes(call) && function.body.contains(call.node) == is_within;
        self.calls.iter().filter(is_it).collect()
    }

    /// The bindings that may have given a variable the value that it has where it is `used`: the last one
    /// before that in the same scope, or else all of a field or a global.
    pub fn bindings_of(&self, used: Node<'a>) -> Vec<&Binding<'a>> {
        let Some(name) = variable(used) else { return Vec::new() };
        let named: Vec<_> = self.bindings.iter().filter(|binding| binding.name == name).collect();
        let scope_of = |node| self.around(node).next().map(|function| function.node);
        let scopes = self.around(used).map(|function| Some(function.node)).chain([None]);
        for scope in scopes.filter(|_| used.is_name()) {
            let is_seen = |binding: &&&Binding<'a>| {
                !binding.is_member && binding.node.precedes(used) && scope_of(binding.node) == scope
            };
            if let Some(last) = named.iter().rfind(is_seen) {
                return vec![last];
            }
        }
        let is_shared = |binding: &&Binding<'a>| {
            let is_declared = binding.node.kind().ends_with("declarator")
                || binding.node.is(&["let_declaration"]);
            !binding.node.contains(used) && (!is_declared || scope_of(binding.node).is_none())
        };
        named.into_iter().filter(is_shared).collect()
    }

    /// The function around `used` that has it as a parameter, and that parameter's index.
    pub fn parameter_of(&self, used: Node<'a>) -> Option<(&Function<'a>, usize)> {
        let mut around =
            self.functions.iter().rev().filter(|function| function.node.contains(used));
        around.find_map(|function| Some((function, function.index_of(used)?)))
    }

    pub fn main(&self) -> Option<&Function<'a>> {
        self.functions.iter().find(|function| function.is_main() && function.node.tree.file == 0)
    }
}

/// The name of a variable, or the last name of a field: `n` for `self.n`.
pub fn variable(node: Node<'_>) -> Option<&str> {
    let last = node.names().next_back().filter(|_| node.is_name() || node.is(&MEMBERS))?;
    Some(last.text())
}

pub fn is_input(name: Node) -> bool {
    INPUT_NAMES.contains(&name.text())
}

pub fn is_function(node: Node) -> bool {
    node.is(&FUNCTIONS)
}

impl<'a> Function<'a> {
    fn at(node: Node<'a>) -> Option<Self> {
        let body = node.field(&["body"]).filter(|_| is_function(node))?;
        // In C, the name and the parameters lie within a declarator.
        let header = std::iter::successors(Some(node), |part| {
            part.field(&["declarator"])
                .or(part.children().last().filter(|_| part.is(&["reference_declarator"])))
        })
        .find(|part| part.field(&["parameters", "parameter"]).is_some())?;
        let title = match node.parent()?.field(&["name", "left", "key", "declarator", "property"]) {
            Some(title)
                if ["value", "right"].contains(&node.role()) && node.field(&["name"]).is_none() =>
            {
                title
            }
            _ => header.field(&["name", "declarator"])?,
        };
        let class = match title.field(&["scope"]) {
            Some(scope) => Some(scope.text()),
            None => {
                let outer =
                    node.ancestors().find(|outer| outer.is(&CLASSES) || is_function(*outer));
                let class = outer.filter(|outer| outer.is(&CLASSES));
                class.and_then(|class| Some(class.field(&["name", "type"])?.names().next()?.text()))
            }
        };
        let listed = header.field(&["parameters", "parameter"])?;
        let listed: Vec<_> =
            if listed.is_name() { vec![listed] } else { listed.children().collect() };
        let mut parameters: Vec<_> = listed.iter().copied().filter_map(Parameter::at).collect();
        let decorated = node.parent().filter(|parent| parent.is(&["decorated_definition"]));
        let prefix = decorated.unwrap_or(node).text_before(title);
        let needs_object = class.is_some()
            && match node.language() {
                Kind::Rust => listed.iter().any(|one| one.is(&["self_parameter"])),
                Kind::Python => parameters
                    .first()
                    .is_some_and(|first| ["self", "cls", "this"].contains(&first.name)),
                _ => !prefix.contains("static"),
            };
        if needs_object && node.language() == Kind::Python {
            parameters.remove(0);
        }
        let name = variable(title)?;
        let name = class.filter(|_| ["__init__", "constructor"].contains(&name)).unwrap_or(name);
        Some(Self { node, name, parameters, body, class, needs_object })
    }

    pub fn is_main(&self) -> bool {
        self.name == "main"
    }

    pub fn is_constructor(&self) -> bool {
        let is_new = self.name == "new" && self.node.language() == Kind::Rust;
        // A Java method may have its class's name too.
        is_new || (self.class == Some(self.name) && !self.node.is(&["method_declaration"]))
    }

    pub fn reads_input(&self) -> bool {
        self.body.names().any(is_input)
    }

    /// Whether it can be called with `count` arguments.
    pub fn has_room_for(&self, count: usize) -> bool {
        let needed = self.parameters.iter().filter(|parameter| parameter.default.is_none()).count();
        (needed..=self.parameters.len()).contains(&count)
    }

    pub fn takes(&self, call: &Call) -> bool {
        // JavaScript lets a call leave arguments out.
        let is_short = self.node.language() == Kind::JavaScript
            && (1..self.parameters.len()).contains(&call.arguments.len());
        call.name == self.name && (is_short || self.has_room_for(call.arguments.len()))
    }

    /// The index of the parameter that `node` names, if it is just such a name.
    pub fn index_of(&self, node: Node) -> Option<usize> {
        let name = Some(node.bare()).filter(|node| node.is_name())?.text();
        self.parameters.iter().position(|parameter| parameter.name == name)
    }

    /// What a call gives for a parameter, unless it leaves that out.
    pub fn argument(&self, call: &Call<'a>, index: usize) -> Option<Node<'a>> {
        let mut keywords =
            call.arguments.iter().filter(|argument| argument.is(&["keyword_argument"]));
        let name = self.parameters[index].name;
        match keywords.find(|keyword| keyword.field(&["name"]).map(Node::text) == Some(name)) {
            Some(keyword) => keyword.field(&["value"]),
            None => call.arguments.get(index).copied().filter(|one| !one.is(&["keyword_argument"])),
        }
    }

    /// Its name and parameters, such as `hanoi(n, a, b, c)`.
    pub fn title(&self) -> String {
        let names: Vec<_> = self.parameters.iter().map(|parameter| parameter.name).collect();
        format!("{}({})", self.name, names.join(", "))
    }
}

impl<'a> Parameter<'a> {
    fn at(node: Node<'a>) -> Option<Self> {
        let title = match node.kind() {
            "identifier" | "typed_parameter" => node,
            "object_pattern" | "array_pattern" => {
                return Some(Self { node, name: "_", default: None });
            }
            _ => node.field(&["name", "declarator", "pattern", "left"])?,
        };
        let default = node.field(&["value", "default_value", "right"]);
        Some(Self { node, name: title.names().next()?.text(), default })
    }
}

impl<'a> Call<'a> {
    fn at(node: Node<'a>) -> Option<Self> {
        let (title, arguments) = match node.kind() {
            // C++ makes an object with `Towers towers(3)`.
            "init_declarator" => {
                let arguments =
                    node.field(&["value"]).filter(|value| value.is(&["argument_list"]))?;
                (node.parent()?.field(&["type"])?, arguments)
            }
            _ => (
                node.field(&["function", "name", "constructor", "type"])?,
                node.field(&["arguments"])?,
            ),
        };
        Some(Self { node, name: variable(title)?, arguments: arguments.children().collect() })
    }

    /// The list that it adds to, as in `moves.append(…)`.
    pub fn list(&self) -> Option<Node<'a>> {
        let adds = ["append", "extend", "push", "push_back", "emplace_back", "add", "push_str"];
        let member = self.node.field(&["function"]).unwrap_or(self.node);
        member.field(&["object", "value", "argument"]).filter(|_| adds.contains(&self.name))
    }
}

impl<'a> Binding<'a> {
    /// The bindings that a node makes. There are two in `a, b = 1, 2`.
    fn at(node: Node<'a>) -> Vec<Self> {
        let pair = match node.kind() {
            "assignment" | "assignment_expression" => {
                node.field(&["left"]).zip(node.field(&["right"]))
            }
            "variable_declarator"
            | "init_declarator"
            | "let_declaration"
            | "const_item"
            | "static_item"
            | "preproc_def"
            | "field_definition"
            | "field_declaration"
            | "field_initializer" => {
                let title = node.field(&["name", "declarator", "pattern", "property", "field"]);
                let value = node.field(&["value", "default_value"]);
                // C++ sets a field with `: n(disks)`.
                title.zip(value).or_else(|| {
                    let [title, values] = node.children().collect::<Vec<_>>()[..] else {
                        return None;
                    };
                    Some((
                        title,
                        values.children().next().filter(|_| values.is(&["argument_list"]))?,
                    ))
                })
            }
            "shorthand_field_initializer" => node.children().next().map(|name| (name, name)),
            _ => None,
        };
        let pairs = match pair {
            Some((titles, values))
                if titles.is(&["pattern_list", "tuple_pattern", "array_pattern"]) =>
            {
                titles
                    .children()
                    .zip(values.children())
                    .filter(|_| {
                        values.is(&["expression_list", "tuple", "tuple_expression", "array"])
                    })
                    .collect()
            }
            pair => Vec::from_iter(pair),
        };
        let binding = |(title, value): (Node<'a>, Node<'a>)| {
            let name = variable(title).or(Some(title)
                .filter(|title| title.kind().ends_with("declarator"))
                .and_then(|title| Some(title.names().next()?.text())))?;
            let is_member = title.is(&MEMBERS) || node.kind().ends_with("field_initializer");
            Some(Self { node, name, value, is_member })
        };
        pairs.into_iter().filter_map(binding).collect()
    }

    /// Whether its value must be known when the program is compiled.
    pub fn is_constant(&self) -> bool {
        let declaration = self.node.parent().filter(|_| self.node.is(&["init_declarator"]));
        let is_fixed = |declaration: Node| {
            let is_global = !declaration.ancestors().any(is_function);
            let prefix = declaration.text_before(self.node);
            prefix.contains("const")
                || (self.node.language() == Kind::C && (is_global || prefix.contains("static")))
        };
        self.node.is(&["preproc_def", "const_item", "static_item"])
            || declaration.is_some_and(is_fixed)
    }

    /// Whether it sets up a loop's counter, as in `for (int i = 0; …)`.
    pub fn is_counter(&self) -> bool {
        [self.node]
            .into_iter()
            .chain(self.node.parent())
            .any(|node| ["init", "initializer"].contains(&node.role()))
    }
}
