//! Python's errors, in words for a beginner.

use hanoi::frontend::words::shortened;

use crate::class::source::{Kind, Source};
use crate::run::ending::SYNTAX_ERRORS;

const QUOTED_CHARACTERS: usize = 160;

/// What articles and word processors put in the place of plain characters, and what to do about each.
const LOOKALIKES: [(&str, &str); 3] = [
    (
        "“”„‘’‚",
        "This line has curly quotes, as articles often do. Python knows only straight ones: type ' or \" in their place.",
    ),
    (
        "–—−",
        "This line has a long dash, as articles often do. Type a plain minus sign, -, in its place.",
    ),
    (
        "\u{a0}\u{200b}\u{2002}\u{2003}\u{202f}\u{3000}\u{feff}",
        "This line has a special space, which came with the copying. Delete its spaces, and type them again.",
    ),
];

const TEXT_AND_NUMBER: &str = "A + cannot join a text and a number. Give them to print with commas between, or write str(…) around the number.";

/// A part of Python's error or of a [`plain_cause`], and its explanation. The first that fits counts.
#[rustfmt::skip]
const MEANINGS: [(&str, &str); 29] = [
    ("expected an indented block", "This line has to be indented: the line with a colon above it needs something inside. Put four more spaces in front of each line that belongs there, or write pass if nothing does yet."),
    ("unexpected indent", "This line is indented further than the one above. Only a line that ends in a colon is followed by deeper ones."),
    ("unindent does not match", "This line's indentation fits no line above it. Line it up with those that it belongs to."),
    ("TabError", "This line is indented with tabs and others with spaces, or the other way round. Use four spaces for each level."),
    ("outside function", "This line belongs inside a function. Indent it as far as the function's other lines."),
    ("parentheses in call to 'print'", "This is the old Python 2. Today, what is printed goes in brackets: print(…)."),
    ("else if", "In Python, else if is written elif."),
    ("line numbers", "This line begins with a number, which may have come with the copying. Delete the numbers in front of the lines."),
    ("expected ':'", "A colon is missing at the end of this line."),
    ("was never closed", "A bracket that opens on this line is never closed."),
    ("unmatched '", "This line closes a bracket that was never opened."),
    ("unterminated ", "A text on this line has no closing quote."),
    ("Maybe you meant '=='", "A single = gives a variable a value. To compare two values, write ==."),
    ("forgot a comma", "A comma seems to be missing on this line."),
    ("SyntaxError", "Python cannot read this line. Look for a missing colon, comma, bracket or quote, here or just above."),
    ("'raw_input' is not defined", "This is the old Python 2. Today, raw_input is called input."),
    ("NameError", "This line uses a name that Python does not know. Check its spelling and its capitals. A text needs quotes, and a function has to be defined before it is called."),
    ("UnboundLocalError", "This line uses a variable before the function has given it a value. To change one from outside the function, name it in a line that begins with global."),
    ("required positional argument", "This call gives the function too few values. It needs one for each name in its def line."),
    ("positional argument", "This call gives the function too many values. It needs one for each name in its def line."),
    ("concatenate str", TEXT_AND_NUMBER),
    ("+: 'str' and 'int'", TEXT_AND_NUMBER),
    ("'str' and 'int'", "This line treats a text as a number. input() always gives a text, so write int(input()). Or are a call's values in the wrong order?"),
    ("'int' and 'str'", "This line mixes a number and a text. Write str(…) around the number, or int(…) around the text."),
    ("NoneType", "This line uses what a function gives back, but that was None. Does each of its ways end with a return and a value?"),
    ("invalid literal for int", "This line needs a whole number, and got something else."),
    ("from empty list", "This line takes a disk from a list that is empty."),
    ("IndexError", "This line asks for a place that the list does not have. Is the list empty?"),
    ("AttributeError", "What follows the dot on this line does not exist for that value. Check its spelling."),
];

/// A Python error, an endless loop or a long pause, with its line and an explanation.
#[derive(Clone, Default)]
pub struct Mishap {
    /// From 1.
    pub line: Option<usize>,
    /// That line of the source.
    pub text: String,
    pub words: String,
    /// Python's own last line, which a learner can search for.
    pub error: Option<String>,
    /// None of the program has run.
    pub is_syntax: bool,
}

impl Mishap {
    /// `None` unless `errors` end in an error of Python's.
    pub(super) fn of_error(source: &Source, errors: &str) -> Option<Self> {
        let own = format!("{}\", line ", source.file.name.file_name()?.display());
        let (_, rest) = errors.rsplit_once(&own).filter(|_| source.kind == Kind::Python)?;
        let error = rest.lines().skip(1).find(|line| !line.starts_with(' '))?;
        let number = rest.split(|c: char| !c.is_ascii_digit()).next()?.parse::<usize>().ok();
        let is_syntax = SYNTAX_ERRORS.iter().any(|kind| error.starts_with(kind));
        // An error at the end of the file is reported past it, and so is one in a call that was added.
        let last = source.text.trim_end().lines().count().max(1);
        let line = number.filter(|&line| is_syntax || line <= last).map(|line| line.clamp(1, last));
        let text = line.and_then(|line| source.text.lines().nth(line - 1)).unwrap_or_default();
        let cause = line.filter(|_| is_syntax).and_then(|line| plain_cause(&source.text, line));
        let meaning = MEANINGS.iter().find(|(part, _)| cause.unwrap_or(error).contains(part));
        let meaning = meaning.map(|(_, words)| *words);
        let words = copying_fault(source, text, error).filter(|_| is_syntax).or(meaning);
        let words = words.unwrap_or("The program stops with an error on this line.");
        let has_read = !is_syntax && (text.contains("input(") || text.contains("stdin"));
        let input = if has_read {
            " When it is marked, its only input is the number of disks."
        } else {
            ""
        };
        Some(Self {
            line,
            text: text.into(),
            words: format!("{words}{input}"),
            error: Some(shortened(error, QUOTED_CHARACTERS)),
            is_syntax,
        })
    }

    pub(super) fn of_loop(source: &Source, line: usize) -> Self {
        let words = "This loop seems never to end, so the program was stopped. Does anything in it bring its end closer?";
        Self::at(source, line, words)
    }

    pub(super) fn of_pause(source: &Source) -> Option<Self> {
        let words = "This line pauses, and a run that is marked may take only a few seconds. Shorten the pause, or take it out.";
        let line = source.text.lines().position(|line| line.contains("sleep("))?;
        Some(Self::at(source, line + 1, words))
    }

    fn at(source: &Source, line: usize, words: &str) -> Self {
        let text = source.text.lines().nth(line - 1).unwrap_or_default().into();
        Self { line: Some(line), text, words: words.into(), error: None, is_syntax: false }
    }
}

/// What the source itself shows to be wrong with a `line` that Python cannot read. Brython, and at times CPython, says
/// something vaguer or misleading for these.
fn plain_cause(source: &str, line: usize) -> Option<&'static str> {
    let lines = source.lines().take(line).filter(|text| !text.trim().is_empty());
    let mut earlier: Vec<_> =
        lines.map(|text| text.split_at(text.len() - text.trim_start().len())).collect();
    let (indent, text) = earlier.pop()?;
    let has_odd = |quote| text.matches(quote).count() % 2 == 1;
    let is_new = earlier.iter().all(|(other, _)| *other != indent);
    let indents = || earlier.iter().map(|(other, _)| *other).chain([indent]);
    Some(match text.split_once(' ').unwrap_or_default() {
        ("else", rest) if rest.starts_with("if") => "else if",
        ("print", rest) if !rest.starts_with('(') => "parentheses in call to 'print'",
        (first, _) if line == 1 && first.trim_end_matches('.') == "1" => "line numbers",
        _ if is_new && ['\t', ' '].iter().all(|&c| indents().any(|own| own.contains(c))) => {
            "TabError"
        }
        _ if is_new && earlier.last().is_some_and(|(above, _)| above.len() > indent.len()) => {
            "unindent does not match"
        }
        _ if text.contains('#') => return None,
        _ if has_odd('"') != has_odd('\'') && text.contains('"') != text.contains('\'') => {
            "unterminated "
        }
        _ => return None,
    })
}

/// What has most likely gone wrong with a program that was copied, whose line `text` Python cannot read.
fn copying_fault(source: &Source, text: &str, error: &str) -> Option<&'static str> {
    let is_quoted =
        |c: char| error.contains(c) || error.contains(&format!("U+{:04X}", u32::from(c)));
    let lookalike =
        LOOKALIKES.iter().find(|(all, _)| all.chars().any(|c| text.contains(c) && is_quoted(c)));
    let is_flat = || {
        !source.text.lines().any(|line| line.starts_with([' ', '\t']) && !line.trim().is_empty())
    };
    let is_foreign = || {
        source.text.lines().filter(|line| line.trim_end().ends_with([';', '{'])).count() > 2
            && !source.text.contains("def ")
    };
    Some(match text.trim_start() {
        _ if let Some((_, words)) = lookalike => words,
        _ if is_foreign() => {
            "This looks like another language. Only Python can be followed line by line."
        }
        text if text.starts_with(">>>") || text.starts_with("```") => {
            "The signs at the start of this line are from the page that it was copied from. Delete them."
        }
        _ if error.starts_with("IndentationError") && is_flat() => {
            "No line is indented, which often happens in copying. Python needs four spaces in front of each line inside a def, and four more inside an if or an else."
        }
        _ => return None,
    })
}
