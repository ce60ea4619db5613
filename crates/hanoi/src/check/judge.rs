//! From a replayed list to its report.

use num_traits::ToPrimitive;

use super::distances::Distances;
use super::doubt::Failure;
use super::list::{Flaw, List, Play};
use super::note::{self, Note};
use super::notes;
use super::remedy::Remedy;
use super::replay::Replay;
use super::report::{IllegalMove, Report, Verdict};
use super::sentences;
use super::setup::Style;
use super::waste::{KEPT_MOVES, Waste};
use crate::notation::Names;
use crate::read::{Fault, Quote};
use crate::{MAX_DISKS, Position};

/// The report on a list, with further `notes`, and the offset of what makes it unreadable.
pub(super) fn report(
    list: &mut List,
    notes: Vec<Note>,
    distances: &mut Distances,
) -> (Report, Option<usize>) {
    list.settle(distances);
    let (setup, list) = (distances.setup, &*list);
    let play = list.play.as_ref().expect("a list has a replay once it is settled");
    let disks = setup
        .task
        .disks()
        .unwrap_or_else(|| inferred_disks(list, play, setup.task.puzzle.is_textbook()));
    let position = play.replay.board.position().smallest(disks);
    let is_at_goal = play.refused.is_none() && setup.task.is_goal(&position);
    let gap = list.gap.as_ref().filter(|gap| gap.touches || gap.moves < list.moves || !is_at_goal);
    // In a list of boards alone, an unread line between two boards might be a move.
    let mut unplayed = list.unplayed.iter().map(|(_, quote)| quote).filter(|_| list.is_boards());
    let between = unplayed.find(|quote| (list.lines[0]..list.lines[1]).contains(&quote.line));
    let last_gap = gap.filter(|gap| is_at_goal && gap.moves == list.moves);
    let flaw = list.flaw.clone().or(between.map(|quote| (Fault::NoMove, quote.clone())));
    let flaw = flaw.or(last_gap.map(|gap| (Fault::GapAtGoal, gap.quote.clone())));
    let is_solved = is_at_goal && flaw.is_none() && gap.is_none();
    if setup.wants_reward_only() {
        return (of_replay(&play.replay, None, position, is_solved, None, distances).0, None);
    }
    // An illegal move stays illegal if the text is cut off later.
    let flaw = flaw.as_ref().filter(|(fault, _)| *fault != Fault::CutOff || play.refused.is_none());
    // A format that is demanded leaves nothing to doubt.
    let may_doubt = flaw.is_none()
        && !is_solved
        && !setup.writing.is_strict
        && !matches!(setup.writing.style, Style::Exact(_));
    let doubt =
        may_doubt.then(|| Failure { list, play, position: &position, setup }.doubt()).flatten();

    let refused = play.refused.as_ref().filter(|_| doubt.is_none());

    let (end, spelt) = (position.clone(), list.spelt_names());
    let (mut report, unknown) = of_replay(&play.replay, refused, end, is_solved, spelt, distances);
    let verdict = match (flaw, doubt) {
        (Some((fault, quote)), _) => sentences::flaw(*fault, quote, setup),
        (_, Some((doubt, quote))) => sentences::doubt(doubt, quote, &report),
        _ => sentences::verdict(&report, gap.map(|gap| gap.quote.line), setup),
    };
    (flaw.is_some() || doubt.is_some()).then(|| report.verdict = Verdict::Unreadable);
    (report.first_line, report.set_aside) = (Some(list.lines[0]), list.set_aside.clone());
    (report.abbreviated, report.wrong_board) = (gap.is_some(), play.wrong_board);
    let slips = notes::slips(list, play, &mut report, setup);
    let size = slips.first().and_then(|slip| slip.remedies.first()).copied();
    let reading = notes::reading(list, play, disks, setup).into_iter().chain(unknown).chain(notes);
    note::write(&mut report, verdict, [slips, reading.collect()], setup);
    if let Some(earlier) = report.illegal.as_ref().filter(|_| flaw.is_some()) {
        report.message += &format!(" {}.", sentences::illegal(earlier));
    }
    // A list for another number of disks may fail only for that reason, so say that first.
    if let Some(Remedy::Disks(size @ 2..)) = size.filter(|_| !setup.is_from_program()) {
        let fact = format!("The list is for {size} disks, but the puzzle has {disks}. ");
        report.message.insert_str(0, &fact);
    }
    let quote = flaw.map(|(_, quote)| quote).or(doubt.map(|(_, quote)| quote));
    report.unreadable_line = quote.map(|quote| quote.line);
    (report, quote.map(|quote| quote.offset))
}

/// The report on a text with no list. Its message is about `flaw` if there is one, and else is `lack`.
pub(super) fn report_no_list(
    flaw: Option<Flaw>,
    lack: Note,
    mut notes: Vec<Note>,
    distances: &mut Distances,
) -> Report {
    let setup = distances.setup;
    let puzzle = setup.task.puzzle.smallest(if setup.task.infers_disks { 0 } else { MAX_DISKS });
    let is_solved =
        flaw.is_none() && !setup.task.infers_disks && setup.task.is_goal(puzzle.start());
    let (mut report, unknown) =
        of_replay(&Replay::new(&puzzle), None, puzzle.start().clone(), is_solved, None, distances);
    if setup.task.infers_disks {
        (report.shortest, report.remaining) = (None, None);
        notes.push(Note::new("No number of disks was given, and there are no moves to tell it"));
    }
    report.unreadable_line = flaw.as_ref().map(|(_, quote)| quote.line);
    report.verdict = if is_solved { Verdict::Optimal } else { Verdict::Unreadable };
    let verdict = match flaw {
        _ if is_solved => sentences::verdict(&report, None, setup),
        Some((fault, quote)) => sentences::flaw(fault, &quote, setup),
        None => lack,
    };
    note::write(&mut report, verdict, [vec![], unknown.into_iter().chain(notes).collect()], setup);
    report
}

/// The report on a replay that ends at `position`, and a note on any searches that were cut short.
pub(super) fn of_replay(
    replay: &Replay,
    refused: Option<&Quote>,
    position: Position,
    is_solved: bool,
    spelt: Option<Names>,
    distances: &mut Distances,
) -> (Report, Option<Note>) {
    let (setup, moves) = (distances.setup, replay.trail.len());
    let names = setup
        .habits()
        .spoken_names
        .clone()
        .or(spelt)
        .unwrap_or_else(|| setup.writing.names.clone());
    let mut puzzles = setup.task.puzzles(position.disks());
    // Of several goals, the report shows the one where the largest disk is.
    let reached = puzzles
        .iter()
        .position(|puzzle| puzzle.goal().as_slice().last() == position.as_slice().last());
    let puzzle = puzzles.swap_remove(reached.unwrap_or(puzzles.len() - 1));
    let best = distances.shortest(position.disks(), is_solved);
    let best_known = is_solved.then(|| {
        best.as_ref().and_then(|best| best.distance.to_u64()).map_or(moves, |best| best.min(moves))
    });
    let shortest = best.filter(|best| best.proven).map(|best| best.distance);
    let remaining = distances.advise(&position).map(|advice| advice.distance);
    let search = || replay.trail.waste(puzzle.start(), &position, distances);
    let waste = (moves > 0).then(search).unwrap_or(Waste::None);
    let illegal = replay.refusal.zip(refused).map(|((reason, attempt), quote)| IllegalMove {
        number: moves + 1,
        line: quote.line,
        reason,
        quote: quote.text(),
        explanation: attempt.explain(reason, &position, puzzle.rules(), &names),
        attempt,
    });
    let unknown = [
        (shortest.is_none(), "the shortest solution"),
        (remaining.is_none(), "the moves remaining"),
        (waste == Waste::Unknown, "a wasted move"),
    ];
    let unknown: Vec<_> = unknown.iter().filter(|own| own.0).map(|own| own.1).collect();
    let note = (!unknown.is_empty() && !setup.wants_reward_only()).then(|| {
        let lacks_disks = setup.task.infers_disks && moves >= KEPT_MOVES as u64;
        let remedy = if lacks_disks { Remedy::Disks(puzzle.disks()) } else { Remedy::Search };
        let fact = format!("The search for {} was skipped or cut short", unknown.join(" and for "));
        Note::new(fact).offering("To know more", &[remedy])
    });
    let report = Report {
        verdict: match &illegal {
            Some(_) => Verdict::Illegal,
            None if !is_solved => Verdict::Unfinished,
            None if shortest == Some(moves.into()) => Verdict::Optimal,
            None => Verdict::Solved,
        },
        first_wasted: if let Waste::First(wasted) = waste { Some(wasted) } else { None },
        origin: puzzle.start().clone(),
        played: replay.trail.pegs(),
        moves,
        shortest,
        illegal,
        remaining,
        position,
        puzzle,
        best_known,
        abbreviated: false,
        reading: Vec::new(),
        slips: Vec::new(),
        message: String::new(),
        first_line: None,
        lists: None,
        set_aside: Vec::new(),
        wrong_board: None,
        cut_off: false,
        empty: false,
        remedies: Vec::new(),
        spans: None,
        names,
        list: None,
        unreadable_line: None,
        diagnosis: None,
    };
    (report, note)
}

/// The number of disks, when none was given: the most that the list moves, names or implies.
fn inferred_disks(list: &List, play: &Play, is_textbook: bool) -> usize {
    let Play { replay, numbering, shown, .. } = play;
    let named = Some(numbering.disk(list.largest)).filter(|&disk| disk <= MAX_DISKS);
    let lifted = replay.refusal.and_then(|(_, attempt)| replay.board.top(attempt.from?));
    // A list that goes wrong early shows its size by its length.
    let is_tower_length =
        is_textbook && (list.moves + 1).is_power_of_two() && replay.refusal.is_some();
    let names_no_disk = list.opening_moves().next().is_some_and(|(first, _)| first.disk.is_none());
    let by_length = (is_tower_length && names_no_disk).then(|| (list.moves + 1).ilog2() as usize);
    let drawn = shown.as_ref().map(Position::disks).filter(|&disks| disks < MAX_DISKS);
    [named, lifted, by_length, drawn]
        .into_iter()
        .flatten()
        .fold(replay.trail.largest_moved.max(1), usize::max)
}
