//! From a replayed list to its report.

use num_traits::ToPrimitive;

use super::distances::Distances;
use super::doubt::Failure;
use super::list::{Flaw, List, Play, Quote};
use super::notes::{self, Note};
use super::replay::Replay;
use super::report::{IllegalMove, Report, Verdict};
use super::sentences;
use super::setup::Style;
use super::waste::Waste;
use crate::read::Options;
use crate::{MAX_DISKS, Position};

/// The report on a list, with further `notes`, and the offset of what makes it unreadable.
pub(super) fn report(
    list: &mut List,
    notes: Vec<Note>,
    options: &Options,
    distances: &mut Distances,
) -> (Report, Option<usize>) {
    list.settle(options, distances);
    let (setup, list) = (distances.setup, &*list);
    let play = list.play.as_ref().expect("a list has a replay once it is settled");
    let disks =
        options.disks.unwrap_or_else(|| inferred_disks(list, play, setup.puzzle.is_textbook()));
    let position = play.replay.board.position().smallest(disks);
    // Boards alone say nothing of the lines between them.
    let flaw = list.flaw.as_ref().or(list.doubt.as_ref().filter(|_| list.is_boards()));
    let is_whole = flaw.is_none() && list.gap.is_none_or(|(_, moves)| moves == list.moves);
    let is_solved = is_whole && play.refused.is_none() && setup.is_goal(&position);
    if setup.wants_reward_only {
        return (of_replay(&play.replay, None, position, is_solved, distances).0, None);
    }
    // A format that is demanded leaves nothing to doubt.
    let may_doubt =
        flaw.is_none() && !is_solved && !setup.is_strict && !matches!(setup.style, Style::Exact(_));
    let doubt = may_doubt
        .then(|| Failure { list, play, position: &position, setup, options }.doubt())
        .flatten();

    let refused = play.refused.as_ref().filter(|_| doubt.is_none());
    let (mut report, unknown) =
        of_replay(&play.replay, refused, position.clone(), is_solved, distances);
    let verdict = match (flaw, doubt) {
        (Some(flaw), _) => Note::Flaw(flaw.clone()),
        (_, Some((doubt, quote))) => Note::Doubt(doubt, quote.clone()),
        _ => Note::Verdict { gap: list.gap.map(|(line, _)| line) },
    };
    if flaw.is_some() || doubt.is_some() {
        report.verdict = Verdict::Unreadable;
    }
    report.first_line = Some(list.lines[0]);
    (report.abbreviated, report.wrong_board) = (list.gap.is_some(), play.wrong_board);
    report.set_aside = list.set_aside.iter().copied().collect();
    let slips = notes::slips(list, play, &report, setup);
    if let Some(Note::Recursion(diagnosis)) = slips.first() {
        report.diagnosis = Some(diagnosis.clone());
    }
    let reading = notes::reading(list, play, setup).into_iter().chain(unknown).chain(notes);
    sentences::write(&mut report, verdict, slips, reading.collect(), setup);
    let quote = flaw.map(|(_, quote)| quote).or(doubt.map(|(_, quote)| quote));
    report.unreadable_line = quote.map(|quote| quote.line);
    (report, quote.map(|quote| quote.offset))
}

pub(super) fn report_no_list(
    flaw: Option<Flaw>,
    mut notes: Vec<Note>,
    distances: &mut Distances,
) -> Report {
    let setup = distances.setup;
    let puzzle = setup.puzzle.smallest(if setup.infers_disks { 0 } else { MAX_DISKS });
    let is_solved = flaw.is_none() && !setup.infers_disks && setup.is_goal(puzzle.start());
    let (mut report, unknown) =
        of_replay(&Replay::new(&puzzle), None, puzzle.start().clone(), is_solved, distances);
    if setup.infers_disks {
        (report.shortest, report.remaining) = (None, None);
        notes.push(Note::NoDisks);
    }
    report.unreadable_line = flaw.as_ref().map(|(_, quote)| quote.line);
    let has_only_thinking = notes.iter().any(|note| matches!(note, Note::Thinking))
        && !notes.iter().any(|note| matches!(note, Note::EmptyTag(_)));
    let verdict = match flaw {
        _ if is_solved => Note::Verdict { gap: None },
        Some(flaw) => Note::Flaw(flaw),
        None if has_only_thinking => Note::OnlyThinking,
        None => Note::NoMoves,
    };
    report.verdict = if is_solved { Verdict::Optimal } else { Verdict::Unreadable };
    sentences::write(
        &mut report,
        verdict,
        Vec::new(),
        unknown.into_iter().chain(notes).collect(),
        setup,
    );
    report
}

/// What a replay that ends at `position` comes to, and notes on the searches that were cut short.
pub(super) fn of_replay(
    replay: &Replay,
    refused: Option<&Quote>,
    position: Position,
    is_solved: bool,
    distances: &mut Distances,
) -> (Report, Vec<Note>) {
    let (setup, moves) = (distances.setup, replay.trail.len());
    let mut puzzles = setup.puzzles(position.disks());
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
    let waste = if moves == 0 {
        Waste::None
    } else {
        replay.trail.waste(puzzle.start(), &position, distances)
    };
    let illegal = replay.refusal.zip(refused).map(|((reason, attempt), quote)| IllegalMove {
        number: moves + 1,
        line: quote.line,
        reason,
        quote: quote.text(),
        explanation: attempt.explain(reason, &position, puzzle.rules(), setup.spoken()),
        attempt,
    });
    let unknown = [
        (shortest.is_none(), "the shortest solution"),
        (remaining.is_none(), "the moves remaining"),
        (waste == Waste::Unknown, "a wasted move"),
    ];
    let unknown: Vec<_> =
        unknown.into_iter().filter(|(is_so, _)| *is_so).map(|(_, what)| what).collect();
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
        list: None,
        unreadable_line: None,
        diagnosis: None,
    };
    (report, (!unknown.is_empty()).then_some(Note::Unsearched(unknown)).into_iter().collect())
}

/// As many disks as the list speaks of.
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
