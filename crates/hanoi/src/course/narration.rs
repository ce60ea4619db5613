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
            "The program starts at its last line, with a call to move {}.",
            program.root.phrase(names)
        );
    };
    let (n, own) = (call.disks, signature(call, names));
    let caller = outer.last().map_or("the program".into(), |call| signature(call, names));
    let [_, spare, target] = call.pegs.map(|peg| names.of(peg));
    let is_textbook = program.recursion == Recursion::TEXTBOOK;
    if let Some(printed) = run.printed() {
        let [from, to] = [printed.from.unwrap_or(printed.to), printed.to].map(|peg| names.of(peg));
        let moved = format!("Moved disk {} from {from} to {to}.", printed.disk.unwrap_or(n));
        return match is_textbook {
            true => format!(
                "Back in {own}, step 1 is done, so disk {n} is free. Step 2 prints its move. {moved}"
            ),
            false => moved,
        };
    }
    match (call.place, run.callee()) {
        (Place::Header, _) if n < 0 => format!("{own} begins, with fewer than no disks."),
        (Place::Header, _) if n == 0 => format!("{own} begins. It has no disks to move."),
        (Place::Header, _) => format!(
            "{own} begins. Its job is to move {}, using {spare}.",
            tower(call).phrase(names)
        ),
        (Place::Test(_), _) if run.is_base_case() => format!("n is {n}, so this is the base case."),
        (Place::Test(_), _) if !is_textbook => format!("n is {n}, so this is not the base case."),
        (Place::Test(_), _) => {
            format!("n is {n}, so there are disks to move. The call goes on to its three steps.")
        }
        (_, Some(callee)) if !is_textbook => {
            format!("This line calls {}, and waits for it to return.", signature(&callee, names))
        }
        (Place::Statement(0), Some(callee)) if n == 1 => format!(
            "Nothing lies on disk 1, but step 1 still makes its call: {}, for no disks.",
            signature(&callee, names)
        ),
        (Place::Statement(0), Some(callee)) => format!(
            "Step 1 has to move {}, out of the way. It calls {} to do that, and waits.",
            tower(&callee).phrase(names),
            signature(&callee, names)
        ),
        (Place::Statement(_), _) if n == 1 => {
            "Disk 1 has no block to bring back, so the call in step 3 is for no disks too.".into()
        }
        (Place::Statement(_), Some(callee)) => format!(
            "Step 3 has to move {}, onto disk {n}. It calls {} to do that, and waits.",
            tower(&callee).phrase(names),
            signature(&callee, names)
        ),
        (Place::BaseReturn(_), _) => {
            format!("{own} returns: it is finished. Now {caller} can go on.")
        }
        _ if is_textbook => format!(
            "{own} has done its job, and put {} on {target}. It returns, and {caller} can go on.",
            counted(n, "disk")
        ),
        _ => format!("{own} has run its last line. It returns, and {caller} can go on."),
    }
}

fn tower(call: &Open) -> Call {
    let [source, spare, target] = call.pegs;
    Call { disks: call.disks.max(0) as usize, source, spare, target }
}
