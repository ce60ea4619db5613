//! Tells how a run ended, from its exit status and its errors. Also recognises a missing `main`.

use hanoi::check::Ending;

use super::exit::{Exit, Input, Status, Stop};

/// What runtimes say when the stack runs out. A bare "stack overflow" may be a student's own stack.
const OUT_OF_STACK: [&str; 7] = [
    "RecursionError: maximum recursion depth",
    "java.lang.StackOverflowError",
    "RangeError: Maximum call stack size exceeded",
    "has overflowed its stack",
    "stack level too deep",
    "goroutine stack exceeds",
    "Maximum function recursion depth",
];
/// What Python says when it cannot read a program.
pub const SYNTAX_ERRORS: [&str; 3] = ["SyntaxError", "IndentationError", "TabError"];
/// Windows' `STATUS_STACK_OVERFLOW`.
const STACK_OVERFLOW_STATUS: u32 = 0xC000_00FD;
/// A shell reports a signal as a status of 128 more than its number.
const SEGMENTATION_FAULTS: [Status; 2] = [Status::Signal("SIGSEGV"), Status::Code(128 + 11)];

pub fn of(exit: &Exit) -> Ending {
    let says = |words: &str| exit.stderr.contains(words);
    match exit.stop {
        Stop::TimedOut => Ending::TimedOut,
        Stop::TooMuchOutput => Ending::TooMuchOutput,
        Stop::TooMuchDisk => Ending::Crashed,
        Stop::SUCCESS => Ending::Finished,
        Stop::Exited(Status::Code(code)) if code as u32 == STACK_OVERFLOW_STATUS => {
            Ending::OutOfStack
        }
        _ if OUT_OF_STACK.into_iter().any(says) => Ending::OutOfStack,
        _ if says("EOFError") || (says("NoSuchElementException") && says("java.util.Scanner")) => {
            Ending::OutOfInput
        }
        _ => Ending::Crashed,
    }
}

/// Like [`of`], but running out of input counts as success if the run was given further input.
pub fn after(input: Input, exit: &mut Exit) -> Ending {
    if input.more.is_some() && of(exit) == Ending::OutOfInput {
        (exit.stop, exit.stderr) = (Stop::SUCCESS, String::new());
    }
    of(exit)
}

/// The bytes of memory that a program had touched, if it died of a segmentation fault.
pub fn touched_at_fault(exit: &Exit) -> Option<u64> {
    exit.touched.filter(|_| SEGMENTATION_FAULTS.map(Stop::Exited).contains(&exit.stop))
}

/// `exit status 1`, or `signal SIGABRT`.
pub fn cause(status: Status) -> String {
    match status {
        Status::Code(code) => format!("exit status {code}"),
        Status::Signal("SIGSEGV") => "a segmentation fault".into(),
        Status::Signal(name) => format!("signal {name}"),
    }
}

/// Java compiles without a `main`, so this message stands in for a compiler's error.
pub const NO_MAIN: &str = "No class has a method 'main'.";

/// Whether a compiler's errors say no more than that there is no `main`.
pub fn lacks_only_main(errors: &str) -> bool {
    let is_rust_s = errors.contains("E0601") && errors.contains("due to 1 previous error");
    let linkers =
        ["undefined reference to `main'", "undefined symbol: main", "\"_main\", referenced"];
    is_rust_s || errors == NO_MAIN || linkers.iter().any(|words| errors.contains(words))
}
