//! Boards as a row for each peg: `[3, 2] [] [1]`, `A: 3 2 | B: | C: 1`, or a line for each.

use std::mem::discriminant;

use super::line::{Line, Span, What};
use super::options::Options;
use super::picture::Picture;
use crate::notation::parse::{Kind, Name, Token, Word, has, leading, pegs};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Heading {
    None,
    /// A bare number or other words, which could be a step or a prompt as well.
    Unsure(Option<Name>),
    Peg(Name),
}

struct Row {
    heading: Heading,
    disks: Vec<u32>,
    is_bracketed: bool,
    /// Its length in tokens, including the separators after it.
    length: usize,
}

impl Row {
    fn is_labelled(&self) -> bool {
        matches!(self.heading, Heading::Peg(_))
    }
}

/// Reads all of `tokens` as one or more boards, or as part of one; `None` if anything is left over.
pub(super) fn read(mut tokens: &[Token], mut start: usize, options: &Options) -> Option<Vec<Span>> {
    let is_title = |token: &Token| {
        token.is_any(&[Word::State, Word::Then, Word::Filler])
            || token.is_mark(":=|-")
            || token.kind == Kind::Arrow
    };
    // "Initial state:"
    tokens = &tokens[usize::from(tokens.get(1).is_some_and(|noun| noun.reads("state")))..];
    tokens = &tokens[leading(tokens, is_title)..];
    if are_labels(tokens, options.pegs) {
        return Some(vec![Span { start, what: What::Drawing }]);
    }
    let mut spans = Vec::<Span>::new();
    while spans.is_empty() || matches!(spans[0].what, What::Board(_)) && !tokens.is_empty() {
        let brackets = leading(tokens, Token::is_bracket).min(3);
        let (what, rest) = (0..brackets.max(1))
            .find_map(|outer| rows(&tokens[outer..], options))
            .or_else(|| rows(tokens.get(brackets..)?, options))?;
        spans.push(Span { start, what });
        (start, tokens) = (rest.first().map_or(start, |next| next.range.start), rest);
    }
    Some(spans)
}

/// Whether `tokens` name each peg once, as under a drawing: `A  B  C`.
fn are_labels(mut tokens: &[Token], pegs: usize) -> bool {
    let mut names = Vec::new();
    // Bare numbers could be a move, and `n = A B` is one after a prompt.
    while let Some(((name, _), length)) = pegs::phrase(tokens)
        .filter(|((name, _), _)| tokens[0].is_word() || !matches!(name, Name::Number(_)))
        .filter(|_| !tokens[0].is_mark(":="))
    {
        names.push(name);
        tokens = &tokens[length
            + leading(&tokens[length..], |token| {
                token.is_mark("|") || token.is_mark("-=") && token.range.len() > 1
            })..];
    }
    let is_new =
        |at: usize| !names[..at].contains(&names[at]) && (names[at] != Name::Letter('a') || at < 2);
    tokens.is_empty() && names.len() == pegs && (0..pegs).all(is_new)
}

/// The board that `tokens` begin with, and what follows it.
fn rows<'a>(mut tokens: &'a [Token], options: &Options) -> Option<(What, &'a [Token])> {
    let mut rows = Vec::new();
    while !tokens.is_empty() && rows.len() < options.pegs {
        let row = row(tokens).filter(|row| row.is_bracketed || row.is_labelled())?;
        tokens = &tokens[row.length..];
        rows.push(row);
    }
    let is_labelled = rows.iter().all(Row::is_labelled);
    let has_empty = rows.iter().any(|row| row.disks.is_empty());
    // `B 4` and `[A, None]` may be half a move, and `n = 1 2` has a prompt.
    let is_filled = |row: &Row| row.length > 2 && !row.disks.is_empty();
    let is_prompt = rows.first()?.heading == Heading::Peg(Name::Letter('n'));
    let is_part = is_labelled
        && rows.iter().any(is_filled)
        && rows.iter().all(|row| row.is_bracketed || is_filled(row));
    match rows.len() == options.pegs && (is_labelled || has_empty || is_whole(&rows, None)) {
        _ if is_prompt || !are_apart(&rows) || rows.iter().all(|row| row.disks.is_empty()) => None,
        true => Some((picture(rows), tokens)),
        false => (is_part && tokens.is_empty()).then_some((What::Drawing, tokens)),
    }
}

/// The board whose rows are the first lines, one for each peg.
pub(super) fn read_lines(lines: &[Line], options: &Options) -> Option<What> {
    let whole_row = |line: &Line| {
        let tokens = &line.tokens
            [leading(&line.tokens, |token| token.is_mark("-|") || token.kind == Kind::Arrow)..];
        row(tokens).filter(|row| row.length == tokens.len())
    };
    let lines = lines.get(..options.pegs)?;
    let rows: Vec<_> = lines.iter().map(whole_row).collect::<Option<_>>()?;
    let is_labelled = |rows: &[Row]| rows.iter().all(Row::is_labelled);
    // "Next state:" heads a board, and is no empty peg of it.
    let is_titled =
        lines[0].tokens.last()?.is_mark(":") && !rows[0].is_labelled() && is_labelled(&rows[1..]);
    // `[6, 5] [4, 3] [2, 1]` names more pegs than there are, so it is no three moves.
    let numbers = || rows.iter().flat_map(|row| &row.disks);
    let is_tall = is_whole(&rows, options.disks)
        && numbers().count() >= 2 * options.pegs
        && numbers().all(|&disk| disk > 0);
    let are_moves = lines.iter().all(|line| line.moves().any(|step| step.from != Some(step.to)));
    let is_board = match rows.iter().any(|row| row.heading == Heading::None && !row.is_bracketed) {
        true => {
            rows.iter().all(|row| row.disks.len() == rows[0].disks.len().max(2))
                && is_whole(&rows, options.disks)
        }
        false => {
            is_labelled(&rows)
                || is_whole(&rows, None)
                || rows.iter().any(|row| row.is_bracketed && row.disks.is_empty())
        }
    };
    (is_board && !is_titled && are_apart(&rows) && (is_tall || !are_moves)).then(|| picture(rows))
}

/// Whether the rows' labels are of one kind, and differ. So "Start:" is no row above "Peg A: 2".
fn are_apart(rows: &[Row]) -> bool {
    let fits = |one: &Row, other: &Row| match (one.heading, other.heading) {
        (Heading::Peg(one), Heading::Peg(other)) => {
            one != other && discriminant(&one) == discriminant(&other)
        }
        (Heading::None, other) | (other, Heading::None) => other == Heading::None,
        (one, other) => one != other || one == Heading::Unsure(None),
    };
    (0..rows.len()).all(|at| rows[..at].iter().all(|earlier| fits(earlier, &rows[at])))
}

fn is_whole(rows: &[Row], disks: Option<usize>) -> bool {
    are_all_disks(rows.iter().flat_map(|row| row.disks.iter().copied()), disks)
}

/// Whether the numbers are each disk once, with any zeros for empty places.
pub(super) fn are_all_disks(numbers: impl Iterator<Item = u32>, disks: Option<usize>) -> bool {
    let mut numbers: Vec<_> = numbers.filter(|&number| number > 0).collect();
    numbers.sort_unstable();
    let count = numbers.len();
    count > 0
        && numbers.into_iter().eq(1..=count as u32)
        && disks.is_none_or(|disks| disks == count)
}

fn picture(rows: Vec<Row>) -> What {
    let stack = |row: Row| match row.heading {
        Heading::Peg(name) | Heading::Unsure(Some(name)) => (Some(name), row.disks),
        _ => (None, row.disks),
    };
    What::Board(Picture { stacks: rows.into_iter().map(stack).collect(), is_one_row: false })
}

/// `[3, 2]`, `Peg 1: 3 2`, `C -> empty`, `['a', 3, 2]`, `([3, 2], 'source')`, `[Disk(2), Disk(1)]`
fn row(tokens: &[Token]) -> Option<Row> {
    let (mut heading, mut at) = heading(tokens)?;
    let is_bracketed = matches!(tokens.get(at).map(|token| token.kind), Some(Kind::Open(_)));
    let (mut disks, mut depth) = (Vec::new(), 0);
    while let Some(token) = tokens.get(at) {
        match token.kind {
            Kind::Number(disk) if disk > 0 && disks.last() == Some(&disk) && !is_bracketed => {
                return None;
            }
            Kind::Number(disk) => disks.push(disk),
            Kind::Letter(letter) if at == 1 && heading == Heading::None => {
                heading = Heading::Peg(Name::Letter(letter))
            }
            Kind::Word(Word::Place(place)) if depth == 1 && heading == Heading::None => {
                heading = Heading::Peg(Name::Place(place))
            }
            Kind::Open(_)
                if (depth == 0 && is_bracketed) || (at > 0 && tokens[at - 1].is(Word::Disk)) =>
            {
                depth += 1
            }
            Kind::Open('[') if at == 1 && tokens[0].kind == Kind::Open('(') => depth += 1,
            Kind::Close(_) if depth > 0 => depth -= 1,
            Kind::Mark(',' | ';' | '|' | '-' | '.')
            | Kind::Word(Word::Empty | Word::Disk | Word::Disks) => {}
            _ if depth > 0 => return None,
            _ => break,
        }
        at += 1;
        if is_bracketed && depth == 0 {
            break;
        }
    }
    let length = at
        + leading(&tokens[at..], |token| {
            token.is_mark(",;.|/-") || matches!(token.kind, Kind::Close(_))
        });
    (depth == 0 && at > 0).then_some(Row { heading, disks, is_bracketed, length })
}

/// The label before a row's disks, such as `Peg A:`, and its length in tokens.
fn heading(tokens: &[Token]) -> Option<(Heading, usize)> {
    let is_link = |token: &Token| token.is_mark(":=|") || token.kind == Kind::Arrow;
    let words = leading(tokens, |token| !is_link(token) && token.kind != Kind::Open('['));
    let links = leading(&tokens[words..], is_link).min(2);
    // `A (source):`
    let role = matches!(&tokens[..words], [_, .., open, word, close] if open.is_bracket() && word.is_word() && close.is_bracket());
    let own = &tokens[..words - 3 * usize::from(role)];
    match pegs::phrase(own) {
        _ if words == 0 || tokens[0].is_bracket() => (links == 0).then_some((Heading::None, 0)),
        Some(((Name::Number(_), _), 1)) if words == tokens.len() || own.len() > 1 => {
            Some((Heading::None, 0))
        }
        Some(((name @ Name::Number(_), _), 1)) => {
            Some((Heading::Unsure(Some(name)), words + links))
        }
        // `A ->` is half a move.
        Some(((name, _), length)) if length == own.len() => {
            let is_half =
                words + links == tokens.len() && (links == 0 || tokens[words].kind == Kind::Arrow);
            let heading = if is_half { Heading::Unsure(Some(name)) } else { Heading::Peg(name) };
            Some((heading, words + links))
        }
        Some(((name, _), length)) if own[length].number().is_some() => {
            Some((Heading::Peg(name), length))
        }
        // `Pila uno:`, `toStack:`, `f1:`
        _ => {
            let names: Vec<_> = own.iter().filter_map(pegs::name).collect();
            let is_label = own.len() <= 3
                && words < tokens.len()
                && !has(own, &[Word::Verb, Word::Step, Word::Disk, Word::Disks, Word::Moves]);
            let is_single = names.len() < 2 || own.last()?.is_glued;
            (is_label && is_single)
                .then_some((Heading::Unsure(names.last().copied()), words + links))
        }
    }
}
