//! Checks each call's *promise*, to move n disks from its source to its target, against the board.

use super::Roles;
use super::called::{Argument, DISKS};
use super::recording::{Activation, Event, MAIN, Recording};
use crate::check::Report;
use crate::lesson::recursion::Role;
use crate::notation::Names;
use crate::{Peg, Solution};

/// The innermost call that is first seen not to keep its promise.
#[derive(Clone, Debug)]
pub struct Breach {
    pub(super) call: usize,
    /// How many lines have run when the broken promise shows.
    pub place: usize,
    /// The source line at fault, from 1.
    pub line: usize,
    pub words: String,
}

/// Each call's promise, where its arguments show one. `moves` supplies only the puzzle.
pub(super) fn promises(
    recording: &Recording,
    moves: &Solution,
    names: &Names,
) -> Vec<Option<Roles>> {
    let (puzzle, first) = (moves.puzzle(), recording.first_call());
    // Some programs count disks from 0, and pass n - 1 for a tower of n.
    let uncounted = first.and_then(|first| (puzzle.disks() as i32).checked_sub(first.size()?));
    let (Some(first), Some(uncounted @ 0..=1), 3) = (first, uncounted, puzzle.pegs()) else {
        return Vec::new();
    };
    let named = |argument: &Argument| {
        Peg::first(3).find(|&peg| {
            names.of(peg).eq_ignore_ascii_case(argument.value.trim_matches([' ', '\'']))
        })
    };
    let own = Role::ALL.map(|role| first.argument(role.name()));
    let has_names = own.iter().flatten().all(|argument| named(argument).is_some());
    // Pegs that are lists, or are printed by other names, are known from the first call.
    let peg = |argument: &Argument| {
        let is_same = |other: &Argument| {
            other.identity == argument.identity
                && (!other.identity.is_empty() || other.value == argument.value)
        };
        let by_role = || Peg::new(own.iter().position(|other| other.is_some_and(is_same))?);
        if has_names { named(argument) } else { by_role() }
    };
    let promise = |called: &super::Called| {
        let [source, spare, target] = Role::ALL.map(|role| peg(called.argument(role.name())?));
        let (source, target) = (source?, target?);
        let spare = spare.or_else(|| other_peg(source, target))?;
        let disks = called.size()?.saturating_add(uncounted).try_into().ok()?;
        Some(Roles { pegs: [source, spare, target], disks })
    };
    // In `hanoi(1, source, spare, target)`, which makes a larger call's own move, the disk is not disk 1.
    let is_a_move = |call: &Activation| {
        let disks = |call: &Activation| Some(promise(&call.called)?.disks);
        let mut parts = recording.text(call.caller_line).split(['(', ',', '=', ')']);
        disks(call) == Some(1)
            && disks(&recording.calls[call.caller]) > Some(1)
            && parts.any(|part| part.trim() == "1")
    };
    recording.calls.iter().map(|call| promise(&call.called).filter(|_| !is_a_move(call))).collect()
}

/// Unlike [`Peg::third`], this takes the same peg twice, as a wrong program may.
fn other_peg(source: Peg, target: Peg) -> Option<Peg> {
    Peg::first(3).find(|&peg| peg != source && peg != target)
}

impl Recording {
    /// Corrects the pegs' roles if the source code did not show them or misled, as when `self` was taken for
    /// a peg. They are then read from the first call's values, but only if the program `solves_one` disk.
    pub fn check_roles(&mut self, report: &Report, solves_one: bool) -> Option<()> {
        let (source, target) =
            (report.puzzle.start().tower_peg()?, report.puzzle.goal().tower_peg()?);
        let pegs = [source, other_peg(source, target)?, target];
        let first = self.first_call()?.clone();
        let is_elsewhere =
            |own: &Argument| pegs[1..].iter().any(|&peg| own.value == report.names.of(peg));
        if !first.argument(Role::Source.name()).is_none_or(is_elsewhere) {
            return None;
        }
        let arguments = self.calls.iter_mut().flat_map(|call| &mut call.called.arguments);
        arguments.for_each(|own| own.role = own.role.filter(|&role| role == DISKS));
        let place = |peg: Peg| {
            let is_peg = |own: &Argument| {
                solves_one && own.role != Some(DISKS) && own.value == report.names.of(peg)
            };
            first.arguments.iter().position(is_peg)
        };
        let places = [place(pegs[0])?, place(pegs[1])?, place(pegs[2])?];
        for call in self.calls.iter_mut().filter(|call| call.called.name == first.name) {
            for (at, role) in places.into_iter().zip(Role::ALL) {
                call.called.arguments.get_mut(at)?.role = Some(role.name());
            }
        }
        Some(())
    }

    /// Shows a peg that is a list or an object by its name, since its contents change during the call.
    pub(super) fn name_pegs(&mut self, promises: &[Option<Roles>], names: &Names) {
        for (call, promise) in self.calls.iter_mut().zip(promises) {
            for own in call.called.arguments.iter_mut().filter(|own| !own.identity.is_empty()) {
                let role = Role::ALL.iter().position(|role| own.role == Some(role.name()));
                if let Some((role, promise)) = role.zip(*promise) {
                    own.value = names.of(promise.pegs[role]).into();
                }
            }
        }
    }
}

/// The first broken promise. `None` if all are kept, or if the moves are printed outside the calls.
/// `rule` explains the illegal move that the recording ends in, if any.
pub(super) fn breach(
    recording: &Recording,
    promises: &[Option<Roles>],
    (moves, names): (&Solution, &Names),
    rule: Option<&str>,
) -> Option<Breach> {
    let promise = |call: usize| promises.get(call).copied().flatten();
    let promiser = |call| recording.chain(call).find(|&call| promise(call).is_some());
    let first_move = recording.stops.iter().find(|stop| stop.made > 0);
    if first_move.is_some_and(|stop| promiser(stop.call).is_none()) {
        return None;
    }
    let (mut position, mut ahead) = (moves.puzzle().start().clone(), moves.moves());
    let mut made = 0;
    recording.stops.iter().enumerate().find_map(|(at, stop)| {
        let is_move = stop.made > std::mem::replace(&mut made, stop.made);
        let is_illegal = is_move && ahead.next().map(|step| position.apply(step)).is_none();
        let own = &recording.calls[stop.call];
        let stray = |role| {
            let (disk, peg) = promise(stop.call)?.stray(&position, role)?;
            Some(format!("disk {disk} is on {}", names.of(peg)))
        };
        let (call, line, how) = match stop.event {
            _ if is_illegal => {
                (promiser(stop.call)?, stop.line, format!("its move cannot be made, as {}", rule?))
            }
            // A call that is given an impossible job is its caller's fault.
            Event::Begin if own.caller != MAIN => {
                let job = promise(stop.call)?.call();
                let why = match stray(Role::Source) {
                    Some(stray) => format!("while {stray}"),
                    None if job.source == job.target && job.disks > 0 => {
                        "which is the same peg".into()
                    }
                    None => return None,
                };
                let how = format!("it asks {} to move {}, {why}", own.called, job.phrase(names));
                (promiser(own.caller)?, own.caller_line, how)
            }
            Event::Return(ref value)
                if at == *own.stops.end() && (made > 0 || value.is_empty()) =>
            {
                (stop.call, stop.line, format!("it returns while {}", stray(Role::Target)?))
            }
            _ => return None,
        };
        let (called, job) = (&recording.calls[call].called, promise(call)?.call().phrase(names));
        let words = format!("The call {called} broke its promise to move {job}: {how}.");
        Some(Breach { call, place: at + 1, line, words })
    })
}
