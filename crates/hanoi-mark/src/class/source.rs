//! What kind of program a file is, and which other files are parts of it.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::sync::LazyLock;

use encoding_rs::UTF_8;
use regex_lite::Regex;

use super::entry::Entry;

/// The most bytes that are read of a source file: more than any homework has.
const SOURCE_BYTES: u64 = 1 << 20;
/// Signs that a Python or JavaScript file reads input.
const INPUT_WORDS: [&str; 7] =
    ["input(", "stdin", "argv", "open(0", "readline", "readFileSync(0", "prompt("];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    Python,
    Java,
    C,
    Cpp,
    /// Of C or C++.
    Header,
    JavaScript,
    Rust,
    /// Its first line names its interpreter.
    Script,
    Executable,
    Unknown,
}

impl Kind {
    pub fn is_program(self) -> bool {
        !matches!(self, Self::Header | Self::Unknown)
    }

    pub fn is_compiled(self) -> bool {
        matches!(self, Self::C | Self::Cpp | Self::Java | Self::Rust)
    }

    pub fn is_like_c(self) -> bool {
        matches!(self, Self::C | Self::Cpp | Self::Header)
    }
}

/// A file that may be code, with what a quick scan of its text shows.
#[derive(Clone)]
pub struct Source {
    pub file: Entry,
    pub kind: Kind,
    pub text: String,
    /// The text must be written out in place of the file: it was edited, or the file is in UTF-16.
    pub is_rewritten: bool,
    /// It is a program by itself: it has a `main`, or in a language without one it reads input.
    pub stands_alone: bool,
    /// The words that may name files that it imports, without their extensions.
    references: HashSet<String>,
    definitions: HashSet<String>,
}

impl Source {
    /// A file that cannot be read has no text; whatever is to copy it will say why.
    pub fn read(file: &Entry) -> Self {
        let mut bytes = Vec::new();
        let _ =
            File::open(&file.path).and_then(|file| file.take(SOURCE_BYTES).read_to_end(&mut bytes));
        let is_binary = [&b"\x7fELF"[..], b"\xcf\xfa\xed\xfe", b"MZ"]
            .iter()
            .any(|mark| bytes.starts_with(mark));
        let kind = match &file.ending()[..] {
            "py" => Kind::Python,
            "java" => Kind::Java,
            "c" if file.name.extension().is_some_and(|ending| ending == "c") => Kind::C,
            "c" | "cpp" | "cc" | "cxx" | "c++" => Kind::Cpp,
            _ if file.is_header() => Kind::Header,
            "js" | "mjs" | "cjs" => Kind::JavaScript,
            "rs" => Kind::Rust,
            _ if bytes.starts_with(b"#!") || bytes.starts_with("\u{feff}#!".as_bytes()) => {
                Kind::Script
            }
            "o" | "so" | "dll" => Kind::Unknown,
            _ if is_binary => Kind::Executable,
            _ => Kind::Unknown,
        };
        let has_text = !matches!(kind, Kind::Executable | Kind::Unknown);
        let (text, encoding, _) = UTF_8.decode(if has_text { &bytes } else { &[] });
        let (text, is_rewritten) =
            (text.replace("\r\n", "\n").replace('\r', "\n"), encoding != UTF_8);
        let stands_alone = match kind {
            Kind::Python | Kind::JavaScript => INPUT_WORDS.iter().any(|word| text.contains(word)),
            Kind::Header => false,
            _ => !kind.is_compiled() || words(&text).contains(&"main"),
        };
        let references = references(kind, &text).into_iter().map(String::from).collect();
        Self {
            file: file.clone(),
            kind,
            definitions: definitions(kind, &text),
            text,
            is_rewritten,
            stands_alone,
            references,
        }
    }

    /// A source for Python text that is in no file, as on the web page.
    pub fn python(name: &str, text: &str) -> Self {
        Self {
            file: Entry::at(name.as_ref()),
            kind: Kind::Python,
            text: text.into(),
            is_rewritten: false,
            stands_alone: INPUT_WORDS.iter().any(|word| text.contains(word)),
            references: HashSet::new(),
            definitions: HashSet::new(),
        }
    }

    pub fn is(&self, other: &Self) -> bool {
        self.file.path == other.file.path
    }

    /// Whether both are one file, or two copies with the same name, or in Java the same classes and package.
    pub fn is_version_of(&self, other: &Self) -> bool {
        let [own, others] = [self, other]
            .map(|source| source.text.lines().find(|line| line.starts_with("package ")));
        let has_same_classes = self.kind == Kind::Java
            && !self.definitions.is_empty()
            && self.definitions == other.definitions;
        let is_alike = has_same_classes || self.file.module() == other.file.module();
        self.is(other) || (is_alike && self.kind == other.kind && own == others)
    }

    pub fn mentions(&self, file: &Entry) -> bool {
        self.references.contains(&file.stem()) || self.references.contains(&file.module())
    }

    /// Whether it imports or includes `part`.
    pub fn imports(&self, part: &Self) -> bool {
        let is_akin = self.kind == part.kind || (self.kind.is_like_c() && part.kind.is_like_c());
        is_akin && self.mentions(&part.file) && !self.is(part)
    }

    /// Whether it imports `part` and, in Python, uses a name from it. So `import copy` for the standard
    /// module does not pull in a classmate's `copy.py`.
    pub fn draws_on(&self, part: &Self) -> bool {
        self.imports(part) && (self.kind != Kind::Python || self.takes_a_name_from(part))
    }

    pub fn takes_a_name_from(&self, part: &Self) -> bool {
        let is_taken =
            |word: &str| part.definitions.contains(word) && !self.definitions.contains(word);
        self.text.split(|c| !is_name(c)).any(is_taken)
    }

    /// Whether it seems to print, which a tool's settings file does not. True for a file that was not read.
    pub fn may_print(&self) -> bool {
        self.text.is_empty()
            || ["print", "puts", "cout", "console.log", "write", "echo"]
                .iter()
                .any(|word| self.text.contains(word))
    }
}

/// The names that a program imports, includes or uses without declaring them.
fn references(kind: Kind, text: &str) -> Vec<&str> {
    let after = |keyword| -> Vec<_> {
        words(text).windows(2).filter(|pair| pair[0] == keyword).map(|pair| pair[1]).collect()
    };
    let parts = |lines: Vec<_>| {
        lines
            .into_iter()
            .flat_map(|line| str::split(line, [' ', ',', '.', '/', '"', '\'']))
            .collect()
    };
    match kind {
        Kind::Python => {
            let is_import = |line: &&str| {
                line.starts_with("import ")
                    || (line.starts_with("from ") && line.contains(" import "))
            };
            parts(text.lines().map(str::trim).filter(is_import).collect())
        }
        Kind::JavaScript | Kind::Script => {
            parts(text.lines().filter_map(|line| Some(line.split_once("./")?.1)).collect())
        }
        Kind::C | Kind::Cpp | Kind::Header => parts(
            text.lines()
                .filter(|line| line.contains("#include"))
                .filter_map(|line| line.split('"').nth(1))
                .collect(),
        ),
        Kind::Rust => after("mod"),
        Kind::Java => {
            let declared = after("class");
            words(text).into_iter().filter(|word| !declared.contains(word)).collect()
        }
        _ => Vec::new(),
    }
}

/// The functions, classes and constants that other files may take from it.
fn definitions(kind: Kind, text: &str) -> HashSet<String> {
    static FORMS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
        [
            r"(?m)^(?:def |class )([^\s(:]+)|^(\w+)[^(\n]*=",
            r"\b(?:class|interface|enum|record)\s+([A-Z]\w*)[^;{}\n]*\s*\{",
            r"\b(?:if|for|while|switch)\b|(\w+)\s*\([^;{}()]*\)\s*(?:const\s*)?\{",
        ]
        .map(|form| Regex::new(form).expect("the forms are valid"))
    });
    let form = match kind {
        Kind::Python => &FORMS[0],
        Kind::Java => &FORMS[1],
        Kind::C | Kind::Cpp => &FORMS[2],
        _ => return HashSet::new(),
    };
    form.captures_iter(text)
        .filter_map(|found| Some(found.get(1).or(found.get(2))?.as_str().into()))
        .collect()
}

fn is_name(c: char) -> bool {
    c.is_alphanumeric() || "_$".contains(c)
}

/// The names, keywords and braces of code in the style of C, without its comments and strings.
pub fn words(mut code: &str) -> Vec<&str> {
    let mut words = Vec::new();
    while let Some(first) = code.chars().next() {
        let past = |end: &str| code[1..].find(end).map_or(code.len(), |at| 1 + at + end.len());
        let length = match first {
            '/' if code.starts_with("//") => past("\n"),
            '/' if code.starts_with("/*") => past("*/"),
            // A string ends with its line, so a stray quote hides little.
            '"' | '\'' => past(&code[..1]).min(past("\n")),
            _ if is_name(first) => code.find(|c| !is_name(c)).unwrap_or(code.len()),
            _ => first.len_utf8(),
        };
        words.extend((is_name(first) || "{}".contains(first)).then(|| &code[..length]));
        code = &code[length..];
    }
    words
}
