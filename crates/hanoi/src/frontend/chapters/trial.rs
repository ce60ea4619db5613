//! Runs the exercise's recursion, which may be wrong in any way, and always comes to an end.

use std::ops::RangeInclusive;

use crate::Puzzle;
use crate::check::{Checker, Verdict};
use crate::frontend::stepping::finale::TELLING_DEPTH;
use crate::frontend::stepping::listing::Listing;
use crate::frontend::stepping::recording::{Event, Recording};
use crate::frontend::stepping::{Called, Cursor, Finale};
use crate::lesson::execution::Place;
use crate::lesson::{Call, Language, Printed, Recursion};
use crate::notation::{Format, Names};
use crate::words::counted;

/// The numbers of disks that a program is tested with, here and by `hanoi mark`.
pub const SIZES: RangeInclusive<usize> = 1..=8;

/// What came of a recursion.
#[derive(Clone, Debug)]
pub struct Trial {
    pub has_passed: bool,
    /// How it fared at all sizes.
    pub headline: String,
    /// Its run for one tower, up to the first thing that goes wrong.
    pub cursor: Cursor,
}

impl Trial {
    /// Tests the recursion at all [`SIZES`]. The cursor shows the smallest tower that it gets wrong, or else
    /// one of `disks`. `None` if that tower is invalid or has too many moves to replay.
    pub fn new(recursion: Recursion, language: Language, disks: usize) -> Option<Self> {
        let run = |disks| {
            let (recording, finale) = record(recursion, language, disks);
            let checker = Checker::new(&Puzzle::builder().disks(disks)).ok()?;
            let report = checker.exact(&Format::Text).ok()?.annotate(&recording.printed);
            let has_passed =
                report.verdict == Verdict::Optimal && matches!(finale, Finale::Finished);
            Some((has_passed, recording.follow(&report, 0, finale)?))
        };
        let failed =
            SIZES.into_iter().find(|&disks| run(disks).is_none_or(|(has_passed, _)| !has_passed));
        let (_, cursor) = run(failed.unwrap_or(disks))?;
        let praise = if failed.is_none() { " You have written the recursion." } else { "" };
        Some(Self { has_passed: failed.is_none(), headline: headline(failed) + praise, cursor })
    }
}

/// A sentence on how a program fares at all [`SIZES`]. `failed` is the first that it gets wrong.
pub fn headline(failed: Option<usize>) -> String {
    match failed {
        None => format!("It solves every tower of 1 to {} disks in the fewest moves.", SIZES.end()),
        Some(..=1) => "It goes wrong, even with 1 disk.".into(),
        Some(first) => {
            format!("It works with {}, but goes wrong with {first}.", counted(first - 1, "disk"))
        }
    }
}

/// Records a run. It always ends: if both calls get fewer disks and reach a base case, it is no
/// longer than the textbook's, and otherwise the stack soon grows too deep and it is cut off.
fn record(recursion: Recursion, language: Language, disks: usize) -> (Recording, Finale) {
    let (root, names) = (Call::tower(disks), Names::default());
    let (mut run, listing) = (recursion.run(root), Listing::new(&recursion, language, root));
    let mut recording = Recording::new(listing.lines(), listing.number(Place::Main));
    while let Some(call) = run.stack.last() {
        let (running, line) = (recording.running().0, listing.number(call.place));
        match call.place {
            Place::Header => {
                recording.begin(Called::of_lesson(call.disks, call.pegs, &names), line)
            }
            Place::BaseReturn(_) | Place::End => {
                recording.stop(running, line, Event::Return(String::new()))
            }
            _ => recording.stop(running, line, Event::Line),
        }
        if let Some(Printed { disk: Some(disk), from: Some(from), to }) = run.printed() {
            recording.print(&format!("Move disk {disk} from {from} to {to}\n"));
        }
        if run.stack.len() > disks + TELLING_DEPTH {
            return (
                recording,
                Finale::Overflowed { has_base_case: Some(recursion.bases[0].is_some()) },
            );
        }
        run.advance();
    }
    (recording, Finale::Finished)
}
