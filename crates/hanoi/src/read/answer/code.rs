//! Tells source code from a list, by syntax that no list and no trace of calls has.

/// The keywords that come before a function's name in its definition.
const DEFINERS: &str = "def function fn func fun void int procedure (defun (define";
const OPENINGS: &str = "echo \"|puts \"|PRINT \"|#include|#!/|using namespace |import java|public class |<?php|\
    print(|printf(|println|print!(|console.log(|System.out.|Console.Write|cout <<|std::cout|fmt.Print";

/// Whether a line defines a function, prints, or begins a program.
pub(in crate::read) fn is_code(line: &[u8]) -> bool {
    let mut line = line.trim_ascii_start();
    if !matches!(line.first(), Some(b'a'..=b'z' | b'#' | b'(' | b'<' | b'S' | b'C' | b'P')) {
        return false;
    }
    if OPENINGS.split('|').any(|opening| line.starts_with(opening.as_bytes())) {
        return true;
    }
    for modifier in ["pub ", "public ", "private ", "static ", "export ", "async "] {
        line = line.strip_prefix(modifier.as_bytes()).unwrap_or(line);
    }
    let named =
        DEFINERS.split(' ').find_map(|word| line.strip_prefix(word.as_bytes())?.strip_prefix(b" "));
    let Some(named) = named else {
        return line.ends_with(b") :-") || line.windows(7).any(|near| near == b":: Int ");
    };
    let name = named
        .iter()
        .take_while(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(byte))
        .count();
    // A trace has a number where a definition has a parameter.
    matches!(named[name..].trim_ascii_start(), [b'(', first, ..] if !first.is_ascii_digit())
}
