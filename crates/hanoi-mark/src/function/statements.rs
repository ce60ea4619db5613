//! An [`Invocation`] as code, in each language.

use serde_json::json;

use super::call::{Arguments, Invocation, Value};
use super::outline::{Outline, Parameter, variable};
use super::rewrite::harness;
use super::syntax::Node;
use crate::class::source::Kind;

const OBJECT: &str = "hanoi__harness_object";
/// Parts of the names of the types that may hold moves.
const LIST_TYPES: [&str; 11] =
    ["vector", "list", "List", "deque", "Deque", "Queue", "tring", "Vec", "Iter", "Stream", "[]"];

/// The source, the spare and the target.
#[derive(Clone)]
pub struct Pegs {
    pub names: [String; 3],
    /// The index of each among the puzzle's pegs, from 0.
    pub places: [usize; 3],
}

/// What a function is given for a peg, as far as its type leaves a choice.
#[derive(Clone, Copy)]
pub enum PegStyle {
    Names,
    NumbersFrom(usize),
}

pub struct Writer<'a> {
    pub outline: &'a Outline<'a>,
    pub language: Kind,
    pub pegs: &'a Pegs,
    pub style: PegStyle,
}

/// The code that makes one call, and prints the moves that it returns.
#[derive(Default, PartialEq)]
pub struct Statements {
    pub code: Vec<String>,
    /// The call as the student would have written it, with `n` for the size.
    pub shown: String,
    /// The variables for the lists that it is given.
    lists: Vec<String>,
}

impl<'a> Writer<'a> {
    pub fn write(&self, call: &Invocation<'a>) -> Statements {
        let (mut out, function, language) = (Statements::default(), call.function, self.language);
        let separator = if language == Kind::Rust || language.is_like_c() { "::" } else { "." };
        let home = self.home(call);
        let owner = if function.needs_object {
            format!("{OBJECT}.")
        } else {
            home.iter().map(|part| format!("{part}{separator}")).collect()
        };
        let mut object = String::new();
        if function.needs_object {
            let class = home.join(separator);
            let given =
                call.constructor.as_ref().map(|arguments| self.arguments(arguments, &mut out));
            object = format!("{class}({}).", out.shown);
            let given_or_none = given.as_deref().unwrap_or_default();
            out.code.push(match language {
                Kind::Python => format!("{OBJECT} = {class}({given_or_none})"),
                Kind::JavaScript => format!("const {OBJECT} = new {class}({given_or_none})"),
                Kind::Java => format!("{class} {OBJECT} = new {class}({given_or_none})"),
                Kind::Rust if given.is_some() => {
                    format!("let mut {OBJECT} = {class}::new({given_or_none})")
                }
                Kind::Rust => format!("let mut {OBJECT} = {class}"),
                _ if given_or_none.is_empty() => format!("{class} {OBJECT}{{}}"),
                _ => format!("{class} {OBJECT}({given_or_none})"),
            });
        }
        // JavaScript may assign the function to a property: `exports.hanoi = …`.
        let title = function
            .node
            .parent()
            .and_then(|parent| parent.field(&["left"]))
            .map_or(function.name, Node::text);
        let made = format!("{owner}{title}({})", self.arguments(&call.arguments, &mut out));
        out.shown = format!("{object}{}({})", function.name, out.shown);

        let returns = function.node.field(&["type", "return_type"]).map_or("", Node::text);
        let gives_list = !language.is_compiled()
            || (language != Kind::C && LIST_TYPES.iter().any(|word| returns.contains(word)));
        out.code.push(if gives_list { self.show(&made, returns) } else { made });
        let shared = call.list.filter(|list| {
            !language.is_compiled() || (language != Kind::C && self.holds_text(*list))
        });
        let shared = shared.and_then(|list| match variable(list)? {
            name if !list.is_name() || (language.is_compiled() && self.is_field(name)) => {
                Some(format!("{owner}{name}"))
            }
            name => Some(name.to_owned()),
        });
        let shows: Vec<_> = out
            .lists
            .iter()
            .chain(&shared)
            .filter(|_| !(gives_list && language.is_compiled()))
            .map(|list| self.show(list, ""))
            .collect();
        out.code.extend(shows);
        out
    }

    /// The packages, modules and classes around the function, outermost first.
    fn home(&self, call: &Invocation<'a>) -> Vec<String> {
        let node = call.function.node;
        let named = node
            .ancestors()
            .filter(|outer| outer.field(&["body"]).is_some() && !outer.is(&["function_item"]));
        let mut home: Vec<_> = named
            .filter_map(|outer| outer.field(&["name"]))
            .map(|name| name.text().to_owned())
            .collect();
        if let Some(class) =
            call.function.class.filter(|class| !home.iter().any(|known| known == class))
        {
            home.insert(0, class.into());
        }
        // A method of a JavaScript object: `const towers = { solve(n) {…} }`.
        let object = node.ancestors().find(|outer| outer.is(&["object"])).and_then(Node::parent);
        home.extend(
            object
                .and_then(|holder| holder.field(&["name", "left"]))
                .map(|name| name.text().into()),
        );
        if node.tree.file > 0 && self.language == Kind::Rust {
            home.push(node.tree.source.file.module());
        }
        let package = node.tree.root().children().find(|first| first.is(&["package_declaration"]));
        home.extend(
            package
                .filter(|_| node.tree.file > 0)
                .and_then(|package| package.children().last())
                .map(|name| name.text().into()),
        );
        home.reverse();
        home
    }

    fn declaration_of(&self, name: &str) -> Option<Node<'a>> {
        let names = self.outline.names();
        let mut declared = names
            .filter(|other| other.text() == name && ["declarator", "name"].contains(&other.role()));
        declared.next()?.ancestors().find(|outer| outer.field(&["type"]).is_some())
    }

    fn is_field(&self, name: &str) -> bool {
        self.declaration_of(name).is_some_and(|declaration| declaration.is(&["field_declaration"]))
    }

    /// Whether a global or a field may hold moves, and can be read from outside its class.
    fn holds_text(&self, list: Node) -> bool {
        variable(list).and_then(|name| self.declaration_of(name)).is_some_and(|declaration| {
            let is_hidden = self.language.is_like_c() && declaration.is(&["field_declaration"]);
            !is_hidden && LIST_TYPES.iter().any(|word| declaration.text().contains(word))
        })
    }

    fn show(&self, moves: &str, kind: &str) -> String {
        match self.language {
            Kind::Rust if kind == "String" => format!(r#"print!("\x1e\n{{}}", {moves})"#),
            Kind::Rust => format!(
                r#"{{ use crate::hanoi__harness::*; let moves = {moves}; println!("\x1e"); for step in moves {{ println!("{{}}", Move(&step).line()); }} }}"#
            ),
            language => format!("{}({moves})", harness(language, "show")),
        }
    }

    /// Returns the list of arguments. Values go into variables first, in case they are taken by reference.
    fn arguments(&self, arguments: &Arguments, out: &mut Statements) -> String {
        let (mut given, mut shown) = (Vec::new(), Vec::new());
        for (parameter, value) in arguments {
            let (kind, lend) = self.kind_of(parameter);
            let text = match value {
                Value::Size(0) => harness(self.language, "size()"),
                Value::Size(more) if self.language == Kind::Rust => {
                    format!("{}::<{kind}>() {more:+}", harness(self.language, "size"))
                        .replace(" +", " + ")
                }
                Value::Size(more) => format!("{} {more:+}", harness(self.language, "size()")),
                Value::Own(text) => text.clone(),
                Value::Peg(role) => self.peg(*role, &kind),
                Value::List | Value::Zero => {
                    self.blank(parameter, &kind, matches!(value, Value::List))
                }
            };
            shown.push(match value {
                Value::Size(0) => "n".into(),
                Value::Size(more) => {
                    format!("n {} {}", if *more < 0 { '-' } else { '+' }, more.unsigned_abs())
                }
                Value::List | Value::Zero => parameter.name.into(),
                _ => text.clone(),
            });
            let name = format!("hanoi__harness_{}", out.code.len());
            let argument = match value {
                Value::Own(_) => text,
                _ => {
                    out.code.push(match self.language {
                        Kind::Python => format!("{name} = {text}"),
                        Kind::JavaScript => format!("const {name} = {text}"),
                        Kind::Rust => format!("let mut {name}: {kind} = {text}"),
                        Kind::Java
                            if matches!(value, Value::Size(_))
                                && kind.starts_with(char::is_lowercase) =>
                        {
                            format!("{kind} {name} = ({kind}) ({text})")
                        }
                        _ => format!("{kind} {name} = {text}"),
                    });
                    out.lists.extend(
                        (matches!(value, Value::List) && self.language != Kind::C)
                            .then(|| name.clone()),
                    );
                    format!("{lend}{name}")
                }
            };
            // Python gets keyword arguments, since an earlier parameter may have been left to its default.
            given.push(if self.language == Kind::Python {
                format!("{}={argument}", parameter.name)
            } else {
                argument
            });
        }
        out.shown = shown.join(", ");
        given.join(", ")
    }

    /// The type of a variable for a parameter, and the prefix to pass it with, such as `&` or `&mut `.
    fn kind_of(&self, parameter: &Parameter) -> (String, &'static str) {
        let kind = parameter.node.field(&["type"]).filter(|_| self.language.is_compiled());
        let text = kind.map_or("", Node::text).replace('\n', " ");
        let is_pointer = parameter
            .node
            .field(&["declarator"])
            .is_some_and(|declarator| declarator.is(&["pointer_declarator", "array_declarator"]));
        match kind
            .filter(|kind| kind.is(&["reference_type"]))
            .and_then(|kind| kind.field(&["type"]))
        {
            Some(inner) if inner.text() == "str" => ("&str".into(), ""),
            Some(inner) => (inner.text().into(), if text.contains("mut ") { "&mut " } else { "&" }),
            None if is_pointer && text == "char" => ("char *".into(), ""),
            None => (text, if is_pointer { "&" } else { "" }),
        }
    }

    fn peg(&self, role: usize, kind: &str) -> String {
        let (name, place) = (&self.pegs.names[role], self.pegs.places[role]);
        let is_letter = name.len() == 1 && name.starts_with(|c: char| c.is_ascii_alphanumeric());
        match (kind, self.style) {
            ("char" | "Character", _) if is_letter => format!("'{name}'"),
            ("char" | "Character", _) => format!("'{}'", char::from(b'A' + place as u8)),
            ("String", _) if self.language == Kind::Rust => {
                format!("String::from({})", json!(name))
            }
            ("", PegStyle::Names) | ("&str" | "char *", _) => json!(name).to_string(),
            _ if kind.contains("tring") => json!(name).to_string(),
            _ if let Some(value) = self.enum_value(kind, place) => value,
            (_, PegStyle::NumbersFrom(first)) => (first + place).to_string(),
            _ => (1 + place).to_string(),
        }
    }

    /// The value at index `place` of the enum named `kind`, if there is one.
    fn enum_value(&self, kind: &str, place: usize) -> Option<String> {
        let kind = kind.trim_start_matches("enum ");
        let mut nodes = self.outline.roots.iter().flat_map(|root| root.all());
        let declared = nodes.find(|node| {
            // C may name it with a `typedef`.
            let name = node.field(&["name"]).or_else(|| node.parent()?.field(&["declarator"]));
            node.kind().starts_with("enum_")
                && node.field(&["body"]).is_some()
                && name.is_some_and(|name| name.text() == kind)
        })?;
        let value = declared.field(&["body"])?.children().nth(place)?.names().next()?.text();
        let class = declared
            .ancestors()
            .find(|outer| outer.is(&["class_declaration"]))
            .and_then(|class| class.field(&["name"]));
        Some(match self.language {
            Kind::C => value.into(),
            Kind::Java => format!(
                "{}{kind}.{value}",
                class.map_or(String::new(), |class| format!("{}.", class.text()))
            ),
            _ => format!("{kind}::{value}"),
        })
    }

    fn blank(&self, parameter: &Parameter, kind: &str, is_list: bool) -> String {
        let text = match self.language {
            Kind::Python | Kind::JavaScript if is_list => "[]",
            // A parameter that is used as `count[0]` is a counter that the calls share.
            Kind::Python | Kind::JavaScript
                if parameter.node.tree.source.text.contains(&format!("{}[0]", parameter.name)) =>
            {
                "[0]"
            }
            Kind::Python | Kind::JavaScript => "0",
            Kind::Rust => "Default::default()",
            Kind::C => "{0}",
            Kind::Java if kind.ends_with("[]") => {
                return format!("new {}", kind.replacen("[]", "[1]", 1));
            }
            Kind::Java if kind == "boolean" => "false",
            Kind::Java if kind.starts_with(char::is_lowercase) && !kind.contains('.') => "0",
            Kind::Java
                if ["List", "Queue", "Deque", "Collection"]
                    .contains(&kind.split('<').next().unwrap_or(kind)) =>
            {
                "new java.util.LinkedList<>()"
            }
            Kind::Java => return format!("new {kind}()"),
            _ => "{}",
        };
        text.into()
    }
}
