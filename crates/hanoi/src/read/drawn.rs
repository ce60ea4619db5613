//! Boards that take several lines: a line for each peg, or columns of numbers that stand on a floor.

use super::board;
use super::line::{Line, What};
use super::options::Options;
use super::picture::Picture;
use crate::notation::parse::{Kind, Token, Word};

/// One horizontal line of a drawing: the disk that it shows on each peg, or 0.
struct Level {
    disks: Vec<u32>,
    /// It has poles or dots, so it cannot be a move.
    is_drawn: bool,
}

/// Finds the boards that span several lines, and marks those lines as boards.
///
/// With three disks, rows padded with zeros can look just like columns. `by_rows` remembers which
/// of the two the text's boards have been.
pub(super) fn read(lines: &mut [Line], text: &[u8], options: &Options, by_rows: &mut bool) {
    let (places, mut at) = (places(lines, text, options), 0);
    let is_worded = lines.iter().flat_map(Line::moves).any(|written| !written.is_bare());
    while at < lines.len() {
        let rest = &lines[at..];
        let rows = || Some((board::read_lines(rest, options)?, options.pegs, true));
        let columns =
            || columns(rest, &places, text, options).map(|(board, length)| (board, length, false));
        let found = match () {
            _ if rest[0].has_move() && !is_numbers(&rest[0]) => None,
            _ if *by_rows => rows().or_else(columns),
            _ => columns().or_else(rows),
        };
        let alone = || Some((lone_level(lines, at, is_worded, options)?, 1, *by_rows));
        let Some((what, length, is_by_rows)) = found.or_else(alone) else {
            at += 1;
            continue;
        };
        lines[at..at + length].iter_mut().for_each(|line| line.settle(What::Drawing));
        lines[at].settle(what);
        (at, *by_rows) = (at + length, is_by_rows);
    }
}

/// Whether a line has no letter and no word of a move.
fn is_numbers(line: &Line) -> bool {
    let is_other = |token: &Token| {
        matches!(token.kind, Kind::Letter(_)) || token.is_any(&[Word::Verb, Word::From])
    };
    !line.tokens.iter().any(is_other) && !line.tokens.is_empty()
}

fn level(Line { tokens, .. }: &Line, pegs: usize) -> Option<Level> {
    let mut cells = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let is_number = |at: usize| tokens.get(at).is_some_and(|token| token.number().is_some());
        let touches =
            [token.is_glued && is_number(at - 1), is_number(at + 1) && tokens[at + 1].is_glued];
        match token.kind {
            Kind::Number(disk) => cells.push((disk, token)),
            // The `=` signs in `==2==` draw the disk and are not cells, and `1-2` is a move.
            Kind::Mark('=' | '-' | '#' | '<') | Kind::Arrow if touches.contains(&true) => {
                touches.contains(&false).then_some(())?
            }
            Kind::Mark('|' | '.' | '-' | '_' | '*' | '!' | '·') => cells.push((0, token)),
            Kind::Dots => {
                cells.extend([(0, token)].repeat(token.range.len().div_ceil(2).min(pegs)))
            }
            _ => return None,
        }
    }
    let numbers = tokens.iter().filter_map(Token::number);
    let is_drawn = numbers.clone().count() < pegs;
    if cells.len() == pegs {
        // A drawing has one sign for an empty place, so `0 - 2` is a move.
        let is_mixed = is_drawn && numbers.clone().any(|number| number == 0);
        return (!is_mixed)
            .then(|| Level { disks: cells.iter().map(|&(disk, _)| disk).collect(), is_drawn });
    }
    // Otherwise the bars stand between the pegs, and perhaps around them.
    let parts: Vec<_> = cells.split(|(_, token)| token.is_mark("|")).collect();
    let parts = if parts.len() == pegs + 2 { &parts[1..=pegs] } else { &parts[..] };
    let disks = parts
        .iter()
        .map(|part| (part.len() <= 1).then(|| part.first().map_or(0, |&(disk, _)| disk)));
    Some(Level { disks: disks.collect::<Option<_>>().filter(|_| parts.len() == pegs)?, is_drawn })
}

/// The numbers of a line that has nothing else, each with the column where it ends.
fn placed(line: &Line, text: &[u8]) -> Option<Vec<(usize, u32)>> {
    let indent =
        || text[..line.range.start].iter().rev().take_while(|byte| b" \t".contains(byte)).count();
    let place = |token: &Token| {
        token.number().map(|disk| (token.range.end + indent() - line.range.start, disk))
    };
    line.tokens.iter().map(place).collect()
}

/// The text column of each peg, for drawings that leave empty places blank; otherwise empty.
fn places(lines: &[Line], text: &[u8], options: &Options) -> Vec<usize> {
    let lines: Vec<_> = lines.iter().filter_map(|line| placed(line, text)).collect();
    let mut places: Vec<_> = lines.iter().flatten().map(|&(place, _)| place).collect();
    places.sort_unstable();
    places.dedup();
    // Each tower has a disk that stands alone on its line, on the first peg and on another.
    let stands_alone =
        |place: &&usize| lines.iter().any(|line| matches!(line[..], [(own, _)] if own == **place));
    let are_pegs = places.len() == options.pegs && places.iter().filter(stands_alone).count() > 1;
    if are_pegs { places } else { Vec::new() }
}

/// The board that the first lines draw, and how many lines it takes.
fn columns(
    lines: &[Line],
    places: &[usize],
    text: &[u8],
    options: &Options,
) -> Option<(What, usize)> {
    let level = |line: &Line| match places {
        [] => level(line, options.pegs),
        _ => {
            let numbers = placed(line, text)?;
            let at = |place: &usize| {
                numbers.iter().find(|(own, _)| own == place).map_or(0, |&(_, disk)| disk)
            };
            Some(Level { disks: places.iter().map(at).collect(), is_drawn: true })
        }
    };
    let (mut stacks, mut height, mut is_drawn) = (vec![Vec::new(); options.pegs], 0, false);
    // Look at no more than 128 lines, to bound the time spent on a long run of numbers.
    for level in lines.iter().take(128).map_while(|line| is_numbers(line).then(|| level(line))?) {
        // The next board has begun if a disk would float, or comes again.
        let floats =
            stacks.iter().zip(&level.disks).any(|(stack, &disk)| !stack.is_empty() && disk == 0);
        if floats || level.disks.iter().any(|disk| stacks.iter().any(|stack| stack.contains(disk)))
        {
            break;
        }
        let filled = stacks.iter_mut().zip(level.disks).filter(|(_, disk)| *disk > 0);
        filled.for_each(|(stack, disk)| stack.push(disk));
        (height, is_drawn) = (height + 1, is_drawn || level.is_drawn);
    }
    let count = stacks.iter().flatten().count();
    let is_whole = board::are_all_disks(stacks.iter().flatten().copied(), options.disks);
    let is_board = match is_drawn {
        true => {
            count > 0 && (height > 1 || (is_whole && (!lines[0].has_move() || !places.is_empty())))
        }
        false => {
            is_whole
                && stacks.iter().all(|stack| stack.is_sorted())
                && height >= count
                && (height > 1 || options.disks == Some(1))
        }
    };
    let stacks = stacks.into_iter().map(|stack| (None, stack)).collect();
    is_board.then_some((What::Board(Picture { stacks, is_one_row: false }), height))
}

/// One level by itself: `2  1  |`, a disk on each peg, or the pegs' numbers under a drawing.
fn lone_level(lines: &[Line], at: usize, is_worded: bool, options: &Options) -> Option<What> {
    let Level { disks, is_drawn } = level(&lines[at], options.pegs)?;
    if is_drawn {
        // `1 | 3` is a move only if all moves are written so.
        let has_pole = |line: &Line| line.tokens.iter().any(|token| token.is_mark("|"));
        let is_move =
            lines[at].has_move() && lines.iter().all(|line| !line.has_move() || has_pole(line));
        return (has_pole(&lines[at]) && !is_move).then_some(What::Drawing);
    }
    let is_drawing = |line: &Line| {
        matches!(line.what(), What::Drawing | What::Frame)
            && !line.tokens.iter().any(Token::is_bracket)
    };
    let [is_under, is_over] =
        [at.wrapping_sub(1), at + 1].map(|near| lines.get(near).is_some_and(is_drawing));
    if board::are_all_disks(disks.iter().copied(), options.disks)
        && (is_worded || is_under || is_over)
    {
        let stacks = disks.into_iter().map(|disk| (None, vec![disk])).collect();
        return Some(What::Board(Picture { stacks, is_one_row: true }));
    }
    let counts_up = disks[0] <= 1 && disks.iter().zip(disks[0]..).all(|(&own, next)| own == next);
    (counts_up && is_under).then_some(What::Drawing)
}
