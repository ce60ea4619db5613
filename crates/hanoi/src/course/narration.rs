//! A sentence for each line that runs. Each fits two rows of a terminal, unless names are long.

use super::cursor::Program;
use crate::lesson::execution::{Execution, Open, Place};
use crate::lesson::{Call, Recursion};
use crate::notation::Names;
use crate::units::counted;

/// `hanoi(3, A, B, C)`.
pub(super) fn signature(call: &Open, names: &Names) -> String {
    let [source, spare, target] = call.pegs.map(|peg| names.of(peg));
    format!("hanoi({}, {source}, {spare}, {target})", call.disks)
}

/// What the line that `run` is at has done; without a run, what the main program will.
pub(super) fn of(program: &Program, run: Option<&Execution>, names: &Names) -> String {
    let Some((run, (call, outer))) = run.and_then(|run| Some((run, run.stack.split_last()?)))
    else {
        return format!(
            "The program starts with one call, to move {}.",
            program.root.phrase(names)
        );
    };
    let (n, own) = (call.disks, signature(call, names));
    let caller = outer.last().map_or("the main program".into(), |call| signature(call, names));
    let [source, spare, target] = call.pegs.map(|peg| names.of(peg));
    let is_textbook = program.recursion == Recursion::TEXTBOOK;
    if let Some(printed) = run.printed() {
        let [from, to] = [printed.from.unwrap_or(printed.to), printed.to].map(|peg| names.of(peg));
        let moved = format!("Moved disk {} from {from} to {to}.", printed.disk.unwrap_or(n));
        return match is_textbook {
            true => format!(
                "Step 2, back in {own}, where n is {n} again. Its largest disk is free. {moved}"
            ),
            false => moved,
        };
    }
    match (call.place, run.callee()) {
        (Place::Header, _) if n < 0 => format!("{own} begins, with fewer than no disks."),
        (Place::Header, _) if n == 0 => format!("{own} begins. It has no disks to move."),
        (Place::Header, _) => format!(
            "{own} begins, with its own n and pegs. Its job is to move {}. Its spare is {spare}.",
            tower(call).phrase(names)
        ),
        (Place::Test(_), _) if run.is_base_case() => format!("n is {n}, so this is the base case."),
        (Place::Test(_), _) => {
            format!("n is {n}, so this is not the base case. There is work to do.")
        }
        (_, Some(callee)) if !is_textbook => {
            format!("This line calls {}, and waits for it to return.", signature(&callee, names))
        }
        (Place::Statement(0), _) if n == 1 => {
            "Step 1: nothing lies on disk 1. The code still makes the call, for 0 disks.".into()
        }
        (Place::Statement(0), Some(callee)) => format!(
            "Step 1: a new call will clear the way, by moving {}. So {spare}, the spare here, is its target.",
            tower(&callee).phrase(names)
        ),
        (Place::Statement(_), _) if n == 1 => {
            "Step 3: nothing has to go onto disk 1, so this call is for 0 disks too.".into()
        }
        (Place::Statement(_), Some(callee)) => format!(
            "Step 3: a new call will move {}, onto disk {n}. Its spare is {source}, which disk {n} has left.",
            tower(&callee).phrase(names)
        ),
        (Place::BaseReturn(_), _) => {
            format!("The call returns at once, to {caller}, which has been waiting.")
        }
        _ if is_textbook => format!(
            "{own} has done its job, and put {} on {target}. It returns to {caller}.",
            counted(n, "disk")
        ),
        _ => format!("{own} has run its last line. It returns to {caller}."),
    }
}

fn tower(call: &Open) -> Call {
    let [source, spare, target] = call.pegs;
    Call { disks: call.disks.max(0) as usize, source, spare, target }
}
