//! Reads a *window*, a bounded stretch of lines, at once, so that each is read with its neighbours in view.

use std::ops::Range;

use super::answer::markers::{self, Marker};
use super::answer::sections::Sections;
use super::event::Cursor;
use super::gather::List;
use super::grammar::{self, Context, Region};
use super::line::{Line, Span, What};
use super::options::Options;
use super::output::{learnt::Forms, prompt, routine::Routine};
use super::steps::Steps;
use super::table::Table;
use super::{drawn, neighbours, text};
use crate::notation::parse::{Form, Token, add_names, tokenize};

const MOST_LINES: usize = 512;
/// A window ends after this many moves in a row. At a list's start, that is enough to tell step
/// numbers from disks; later, only enough to get past a move that the fast path does not know.
const FIRST_MOVES: usize = 66;
const LATER_MOVES: usize = 6;

/// The text that is at hand, from the cursor on.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub text: &'a [u8],
    /// Only lines that begin before this offset are read, since a later one may run past the end of `text`.
    pub limit: usize,
    pub cursor: Cursor,
    pub options: &'a Options,
}

/// Why a window ends.
#[derive(PartialEq)]
pub(super) enum Stop {
    Marker(Range<usize>, Marker),
    /// There is no more text.
    End,
    Full,
}

/// What has been learnt of a text's forms and numbers. It serves the same program's other outputs too.
#[derive(Clone, Debug, Default)]
pub(crate) struct Memory {
    forms: Forms,
    routine: Routine,
    has_boards_by_rows: bool,
    pub(super) steps: Steps,
    pub(super) table: Option<Table>,
}

impl View<'_> {
    /// Gives `take` each line up to a marker, and whether it is only part of a long line. `take` returns
    /// `None` to stop, or else an offset at which a long line resumes. Returns where and why the walk ended.
    pub fn walk(
        &self,
        sections: &Sections,
        mut take: impl FnMut(Line, bool) -> Option<usize>,
    ) -> (usize, Stop) {
        let (text, mut at, mut number, mut depth) =
            (self.text, 0, self.cursor.line, sections.depth);
        while at < self.limit {
            let (length, next) = text::first_line(&text[at..]);
            let marker = sections.find(text, at..at + length, depth, self.options);
            let end = marker.as_ref().map_or(at + length, |(range, _)| range.start);
            let is_cut = marker.is_none() && length == next && end < text.len();
            let start = end - text[at..end].trim_ascii_start().len();
            let range = start..start + text[start..end].trim_ascii_end().len();
            let line = Line { range, number, tokens: Vec::new(), spans: Vec::new() };
            let resume = if start < end { take(line, is_cut) } else { Some(end) };
            let next = match (marker, resume) {
                (None | Some((_, Marker::Break)), None) => return (end, Stop::Full),
                (Some((range, Marker::Break)), _) => range.end,
                (Some((range, marker)), _) => return (end, Stop::Marker(range, marker)),
                (None, Some(resume)) if is_cut => resume.min(end),
                (None, _) => at + next,
            };
            depth += if sections.depth > 0 { markers::brackets(&text[at..next]) } else { 0 };
            (number, at) = (number + u64::from(next > at + length), next);
        }
        (at, if at == text.len() { Stop::End } else { Stop::Full })
    }
}

impl Memory {
    /// The next window's lines, and where and why it ends.
    pub(super) fn read(
        &mut self,
        view: &View,
        sections: &Sections,
        list: &mut List,
    ) -> (Vec<Line>, usize, Stop) {
        let View { text, options, cursor, .. } = *view;
        let mut context =
            Context { text, options, region: sections.region(), is_part: cursor.is_mid_line };
        let enough = if list.moves < FIRST_MOVES as u64 - 2 { FIRST_MOVES } else { LATER_MOVES };
        let (mut lines, mut streak) = (Vec::<Line>::new(), 0);
        let (mut end, stop) = view.walk(sections, |mut line, is_cut| {
            context.is_part = is_cut
                || context.is_part
                    && line.number == lines.last().map_or(cursor.line, |last| last.number);
            self.read_line(&mut line, &context);
            let (mut resume, moves) = (usize::MAX, line.moves().count());
            // A part may end in half a move, so its last moves are read again with the next part.
            if is_cut && moves > 3 {
                resume = line.spans.split_off(moves - 2)[0].start;
                line.range.end = resume;
            }
            // Two like moves that name their disks in words need no others to be understood.
            let is_clear = context.region != Region::Output || streak == lines.len();
            let shape = lines.last().and_then(|last| Some(last.moves().last()?.shape));
            let is_sure =
                is_clear && line.moves().all(|own| own.is_plain() && Some(own.shape) == shape);
            let is_steady = line.spans.iter().all(|span| span.found().is_some());
            streak = if is_steady { streak + if is_sure { enough } else { moves } } else { 0 };
            lines.push(line);
            (streak < enough && lines.len() < MOST_LINES).then_some(resume)
        });
        if let (Some(last), Stop::Full) = (lines.last(), &stop) {
            end = last.range.end;
        }
        if !options.is_strict {
            self.settle(&mut lines, &Context { is_part: false, ..context }, list);
        }
        self.steps.settle(&mut lines, options);
        (context.region == Region::Output).then(|| self.routine.set_echoes_aside(&mut lines));
        (lines, end, stop)
    }

    /// Reads each line again, with its neighbours in view.
    fn settle(&mut self, lines: &mut Vec<Line>, context: &Context, list: &mut List) {
        let (Context { text, options, region, .. }, is_first) = (*context, list.moves == 0);
        // Moves in words, and nothing else, leave no neighbour to explain.
        let is_plain = |span: &Span| span.found().is_some_and(|found| found.written.is_plain());
        let is_mixed = !lines.iter().flat_map(|line| &line.spans).all(is_plain);
        if is_mixed {
            drawn::read(lines, text, options, &mut self.has_boards_by_rows);
            neighbours::join(lines, context);
            let open = lines.iter_mut().filter(|_| !region.is_enclosed());
            open.for_each(|line| neighbours::after_lead(line, context));
            neighbours::goals(lines);
        }
        if is_mixed && region == Region::Output {
            if options.template.is_none() {
                self.routine.set_calls_aside(lines, is_first);
                self.forms.learn(lines, options);
            }
            let read = |tail: &[Token]| self.spans(tail, tail[0].range.start, context);
            is_first.then(|| prompt::read(lines, text, read));
        }
        (!region.is_enclosed()).then(|| neighbours::headings(lines, text, is_first));
        // A PDDL plan's `peg1` is left out, or the bare numbers in a planner's log would be taken for pegs.
        let moves = lines.iter().flat_map(Line::moves);
        add_names(&mut list.names, moves.filter(|step| step.form != Form::Pddl));
        if is_mixed && region == Region::Output {
            self.routine.pass_over_others(lines, text, &list.names, options.pegs);
        }
    }

    fn read_line(&mut self, line: &mut Line, context: &Context) {
        let (Context { text, options, .. }, range) = (*context, line.range.clone());
        if let Some(template) = options.template.as_ref().filter(|_| options.is_strict) {
            let found = template.at(&text[range.clone()], |at| range.start + at);
            let whole = found.filter(|(_, length)| *length == range.len());
            return line.settle(whole.map_or(What::Unread, |(found, _)| What::Move(found)));
        }
        line.tokens = tokenize(text, range.clone(), &options.numbering.given);
        if let Some(table) = Table::headed_by(line, text).filter(|_| options.template.is_none()) {
            self.table = Some(table);
            line.settle(What::Header);
        } else if let Some(row) = self.table.and_then(|table| table.row(line, text)) {
            line.settle(row);
        } else {
            line.spans = self.spans(&line.tokens, range.start, context);
        }
    }

    fn spans(&self, tokens: &[Token], start: usize, context: &Context) -> Vec<Span> {
        let spans = grammar::read(tokens, start, context);
        match (context.region, &spans[0].what) {
            (Region::Output, What::Unread | What::Spoilt) => self.forms.read(tokens),
            _ => None,
        }
        .map_or(spans, |what| vec![Span { start, what }])
    }
}

/// How many spans of a window that is full to pass on. The rest were only looked at, and are read
/// again with what follows.
pub(super) fn passed(lines: &[Line]) -> usize {
    let count = |lines: &[Line]| lines.iter().map(|line| line.spans.len()).sum::<usize>();
    // The rows of a board may look like bare moves, until all of it is in view.
    let last =
        lines.iter().flat_map(|line| &line.spans).rev().map_while(Span::found).take(LATER_MOVES);
    let weight: usize =
        last.map(|found| if found.written.is_bare() { 1 } else { LATER_MOVES / 2 }).sum();
    // Do not split a board, or separate a move from the line that restates it.
    let begins = |&at: &usize| !matches!(lines[at].what(), What::Drawing | What::SetAside(_));
    match weight {
        LATER_MOVES.. => count(lines) - 1,
        _ => count(&lines[..(1..=lines.len() * 3 / 4).rfind(begins).unwrap_or(lines.len())]),
    }
}
