//! From a replayed list to its report.

use super::list::{Flaw, List};
use super::replay::Replay;
use super::waste::Waste;
use super::{Checker, IllegalMove, Report, Verdict, notes};
use crate::puzzle::Board;
use crate::words::counted;
use crate::{Advice, Guide, MAX_DISKS, Position, Puzzle};

#[derive(Clone)]
pub(super) struct Judge<'a> {
    pub checker: &'a Checker,
    pub start: Board,
    /// For the puzzle that was last asked about, with its advice at the start.
    guide: Option<(Puzzle, Guide, Option<Advice>)>,
}

impl<'a> Judge<'a> {
    pub fn new(checker: &'a Checker) -> Self {
        Self { checker, start: Board::new(checker.puzzle.start()), guide: None }
    }

    /// Advice that is proven.
    pub fn advise(&mut self, puzzle: &Puzzle, position: &Position) -> Option<Advice> {
        let ask = |guide: &mut Guide, position| {
            guide.advise(position).ok().filter(|advice| advice.proven)
        };
        self.guide.take_if(|(known, ..)| known != puzzle);
        let (_, guide, at_start) = self.guide.get_or_insert_with(|| {
            let mut guide = Guide::new(puzzle, self.checker.budget.clone());
            let at_start = ask(&mut guide, puzzle.start());
            (puzzle.clone(), guide, at_start)
        });
        if position == puzzle.start() { at_start.clone() } else { ask(guide, position) }
    }

    pub fn report(&mut self, list: &List) -> Report {
        let (checker, replay) = (self.checker, list.replay());
        let puzzle = checker.puzzle.smallest(self.disks(list));
        let position = replay.board.position().smallest(puzzle.disks());
        let mut report = self.blank_report(&puzzle, position);
        report.moves = replay.trail.len();
        report.first_line = Some(list.lines[0]);
        report.abbreviated = list.gap.is_some();
        report.played = replay.trail.pegs();
        report.reading = notes::reading(list, checker, puzzle.disks());
        match replay
            .trail
            .waste(puzzle.start(), &report.position, |position| self.advise(&puzzle, position))
        {
            _ if report.moves == 0 => {}
            Waste::None => {}
            Waste::First(wasted) => report.first_wasted = Some(wasted),
            Waste::Unknown => report
                .reading
                .push(notes::unknown_waste(report.shortest.is_some() && checker.infers_disks)),
        }
        report.reading.extend(notes::unknown_distances(&report));

        let illegal = illegal_move(replay, &report, checker);
        let is_home = report.position == *puzzle.goal() && list.moves_after_gap == 0;
        report.verdict = match (&list.flaw, &illegal) {
            (Some(_), _) => Verdict::Unreadable,
            (_, Some(_)) => Verdict::Illegal,
            _ if !is_home => Verdict::Unfinished,
            _ if report.shortest == Some(report.moves.into()) => Verdict::Optimal,
            _ => Verdict::Solved,
        };
        report.illegal = illegal;
        report.slips = notes::slips(list, &report, checker);
        report.message = notes::verdict(&report, list.gap);
        if let Some(flaw) = &list.flaw {
            let earlier =
                report.illegal.as_ref().map(|illegal| format!(" {}", notes::illegal(illegal)));
            report.message = notes::flaw(flaw, checker) + &earlier.unwrap_or_default();
        }
        report
    }

    pub fn report_no_list(&mut self, flaw: Option<&Flaw>) -> Report {
        let checker = self.checker;
        let puzzle = checker.puzzle.smallest(if checker.infers_disks { 0 } else { MAX_DISKS });
        let mut report = self.blank_report(&puzzle, puzzle.start().clone());
        if checker.infers_disks {
            (report.shortest, report.remaining) = (None, None);
            report
                .reading
                .push("Without -n and without moves, the number of disks is unknown.".into());
        } else {
            report.reading.extend(notes::unknown_distances(&report));
        }
        (report.verdict, report.message) = match flaw {
            Some(flaw) => (Verdict::Unreadable, notes::flaw(flaw, checker)),
            None if !checker.infers_disks && puzzle.start() == puzzle.goal() => (
                Verdict::Optimal,
                format!("Solved in {}: the start is the goal.", counted(0, "move")),
            ),
            None => (Verdict::Unreadable, notes::NO_MOVES.into()),
        };
        report
    }

    fn blank_report(&mut self, puzzle: &Puzzle, position: Position) -> Report {
        let shortest = self.advise(puzzle, puzzle.start()).map(|advice| advice.distance);
        // Where even the start was too hard, only a quick look is worth the wait.
        let advice = match shortest {
            Some(_) => self.advise(puzzle, &position),
            None => Guide::new(puzzle, self.checker.budget.capped(0))
                .advise(&position)
                .ok()
                .filter(|advice| advice.proven),
        };
        Report {
            verdict: Verdict::Unreadable,
            moves: 0,
            shortest,
            illegal: None,
            first_wasted: None,
            remaining: advice.map(|advice| advice.distance),
            position,
            abbreviated: false,
            reading: Vec::new(),
            slips: Vec::new(),
            message: String::new(),
            first_line: None,
            lists: None,
            puzzle: puzzle.clone(),
            origin: puzzle.start().clone(),
            played: Some(Vec::new()),
        }
    }

    /// The puzzle's disks, or as many as the list speaks of.
    fn disks(&self, list: &List) -> usize {
        let (puzzle, replay) = (&self.checker.puzzle, list.replay());
        if !self.checker.infers_disks {
            return puzzle.disks();
        }
        let named = Some(replay.numbering.disk(list.largest)).filter(|&disk| disk <= MAX_DISKS);
        let lifted =
            replay.refusal.as_ref().and_then(|refusal| replay.board.top(refusal.attempt.from?));
        // A list that goes wrong early shows its size by its length.
        let is_tower_length =
            puzzle.is_textbook() && (list.moves + 1).is_power_of_two() && replay.refusal.is_some();
        let by_length = (is_tower_length && list.first.disk.is_none())
            .then(|| (list.moves + 1).ilog2() as usize);
        [named, lifted, by_length]
            .into_iter()
            .flatten()
            .fold(replay.trail.largest_moved.max(1), usize::max)
    }
}

fn illegal_move(replay: &Replay, report: &Report, checker: &Checker) -> Option<IllegalMove> {
    let refusal = replay.refusal.as_ref()?;
    Some(IllegalMove {
        number: report.moves + 1,
        line: refusal.line,
        reason: refusal.reason,
        quote: refusal.quote.clone(),
        explanation: refusal.attempt.explain(
            refusal.reason,
            &report.position,
            report.puzzle.rules(),
            &checker.names,
        ),
    })
}
