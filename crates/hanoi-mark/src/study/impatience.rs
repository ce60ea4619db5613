//! Stops an endless loop in Python sooner than the limit on time would, since a learner is waiting.

use anyhow::Result;
use hanoi::check::Ending;
use hanoi::frontend::stepping::Recording;

use crate::class::code::Code;
use crate::class::source::Kind;
use crate::inquiry::{Built, Inquiry};
use crate::run::exit::{Exit, Input, Stop};
use crate::run::limits::Limits;

/// A run with one disk is taken to be endless after this many lines, if most are in a `while` loop.
const TELLING_LINES: usize = 20_000;

/// Builds as the `inquiry` does. The run for one disk is first tried under the recorder.
pub fn build<'a>(inquiry: &Inquiry<'_, 'a>, code: &Code, needs_harness: bool) -> Result<Built<'a>> {
    let built = (inquiry.build)(code, needs_harness)?;
    if code.main.kind != Kind::Python {
        return Ok(built);
    }
    let (recorded, text) = ((inquiry.build)(code, true)?, code.main.text.clone());
    Ok(built.and_then(|program| {
        let recorded = recorded?;
        Ok(Box::new(move |disks, input: Input, limits: Limits| {
            if disks == 1 && input.recorded_lines == 0 {
                let (exit, _) =
                    recorded(disks, Input { recorded_lines: TELLING_LINES, ..input }, limits)?;
                let run = Recording::parse(&text, &exit.stdout, None);
                if run.is_full
                    && run.printed.len() < TELLING_LINES / 20
                    && run.busiest_loop("while").is_some()
                {
                    return Ok((
                        Exit { stop: Stop::TimedOut, stdout: run.printed, ..exit },
                        Ending::TimedOut,
                    ));
                }
            }
            program(disks, input, limits)
        }) as _)
    }))
}
