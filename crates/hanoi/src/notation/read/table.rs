//! CSV and Markdown tables, read by their headers.

use std::ops::Range;

use super::item::{Family, Fault, Item, Label, Written};
use super::pegs::PegWords;
use super::token::{Kind, Token, narrow, tokenize};
use super::vocabulary::{Name, Word};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Table {
    delimiter: char,
    columns: usize,
    step: Option<usize>,
    disk: Option<usize>,
    /// Without these, each row is read as a line of its own.
    ends: Option<(usize, usize)>,
}

impl Table {
    /// The table that this line heads, if it is a header.
    pub fn headed_by(line: &str, tokens: &[Token], pegs: &PegWords) -> Option<Self> {
        let is_key = |token: &Token| {
            matches!(
                token.kind,
                Kind::Word(Word::From | Word::Step | Word::Verb | Word::Name(Name::Source))
            )
        };
        if !tokens.iter().any(is_key)
            || tokens.iter().any(|token| token.kind == Kind::Open('[') || token.is_mark("="))
        {
            return None;
        }
        // Pegs may be named "from" and "to".
        if tokens.iter().all(|token| token.named.is_some() || !token.is_word()) {
            return None;
        }
        let delimiter =
            ['|', '\t', ';', ','].into_iter().find(|&mark| line.contains(mark)).unwrap_or(' ');
        let cells: Vec<_> =
            cells(line, delimiter).into_iter().map(|cell| tokenize(line, cell, pegs)).collect();
        let is_title = |cell: &Vec<Token>| {
            cell.len() <= 5
                && (cell.iter().all(|token| token.number().is_none()) || cell[0].is(Word::Peg))
        };
        let column = |words: &[Word]| {
            let is_about = |cell: &Vec<Token>| {
                let mut keys = cell.iter().filter(|token| {
                    token.is_word() && !token.is(Word::Filler) && !token.is(Word::Peg)
                });
                let key = keys.clone().find(|token| !token.is(Word::Verb)).or(keys.next());
                key.is_some_and(|key| words.iter().any(|&word| key.is(word)))
                    && cell.iter().filter(|token| !token.is_mark("#.")).count() <= 2
            };
            cells.iter().position(is_about)
        };
        let ends = column(&[Word::From, Word::Name(Name::Source)])
            .zip(column(&[Word::To, Word::Name(Name::Target)]));
        let (step, disk) = (column(&[Word::Step, Word::Verb]), column(&[Word::Disk]));
        let has_peg = || {
            cells.iter().any(|cell| {
                cell.iter().any(|token| {
                    token.is(Word::Unknown)
                        || token.is(Word::Talk)
                        || matches!(token.kind, Kind::Letter(_) | Kind::Word(Word::Disks))
                })
            })
        };
        let is_header = match (delimiter, ends) {
            (' ', Some((from, to))) => {
                from + 1 == to
                    && cells.len() <= 5
                    && !has_peg()
                    && tokens
                        .iter()
                        .filter(|token| {
                            matches!(token.kind, Kind::Word(Word::From | Word::To | Word::Name(_)))
                        })
                        .count()
                        == 2
            }
            (_, Some(_)) => !cells.iter().any(|cell| {
                cell.len() > 1
                    && cell[cell.len() - 1].text.len() == 1
                    && matches!(cell[0].kind, Kind::Word(Word::From | Word::To | Word::Name(_)))
            }),
            ('|', None) => step.is_some() && cells.len() > 1,
            _ => false,
        };
        (is_header && cells.iter().all(is_title)).then_some(Self {
            delimiter,
            columns: cells.len(),
            step,
            disk,
            ends,
        })
    }

    /// The move in a row; `None` for a line that is no row of this table.
    pub fn row(&self, line: &str, pegs: &PegWords) -> Option<Item> {
        let (from, to) = self.ends?;
        let mut cells = cells(line, self.delimiter);
        // R and pandas print a row index that has no heading.
        if self.delimiter == ' '
            && cells.len() == self.columns + 1
            && line[cells[0].clone()].parse::<u64>().is_ok()
        {
            cells.remove(0);
        }
        let cell = |index: usize| {
            cells.get(index).map(|cell| tokenize(line, cell.clone(), pegs)).unwrap_or_default()
        };
        let peg = |index| {
            let tokens = cell(index);
            let (place, length) = pegs.phrase(&tokens)?;
            tokens
                .get(length)
                .is_none_or(|next| matches!(next.kind, Kind::Open('(') | Kind::Mark(_)))
                .then_some(place)
        };
        let number = |index: Option<usize>| {
            let tokens = cell(index?);
            tokens
                .iter()
                .find_map(Token::number)
                .filter(|_| !tokens.iter().any(|token| token.is_mark("-/!")))
        };
        let (step, disk) = (number(self.step), number(self.disk));
        let is_blank = |index| cell(index).iter().all(|token| token.is_mark("-:"));
        match (peg(from), peg(to)) {
            (Some(Ok(from)), Some(Ok(to)))
                if disk.is_some()
                    || self.disk.is_none_or(|index| {
                        cell(index).iter().all(|token| {
                            token.is(Word::Filler)
                                || token.is(Word::Size)
                                || token.is(Word::Name(Name::Middle))
                        }) && !is_blank(index)
                    }) =>
            {
                let written = Written::new(Family::Table, Some(from), to, 0..line.len());
                Some(Item::Move(Written {
                    disk: disk.map(narrow),
                    label: step.map_or(Label::None, Label::Step),
                    ..written
                }))
            }
            _ if line.contains("...")
                || line.contains(['…', '⋮'])
                || self.delimiter == ' '
                || cells.len() < 2 =>
            {
                None
            }
            (Some(Err(fault)), _) | (_, Some(Err(fault))) => Some(Item::Broken(fault)),
            // The rule under a Markdown header, a row for the start, or a total.
            _ if is_blank(from) && is_blank(to) && disk.is_none() => Some(Item::Prose),
            _ if cell(0).first().is_some_and(|first| first.is(Word::Total)) => Some(Item::Prose),
            (None, None) if disk.is_none() && (step.is_none() || cells.len() != self.columns) => {
                None
            }
            (None, None) => Some(Item::Broken(Fault::UnknownName)),
            _ => Some(Item::Broken(Fault::Garbled)),
        }
    }
}

fn cells(line: &str, delimiter: char) -> Vec<Range<usize>> {
    let (mut cells, mut start, mut is_quoted) = (Vec::new(), 0, false);
    for (at, c) in line.char_indices().chain([(line.len(), delimiter)]) {
        is_quoted ^= c == '"';
        if c == delimiter && (!is_quoted || at == line.len()) {
            let is_edge = delimiter == '|' && (start == 0 || at == line.len());
            if !((is_edge || delimiter == ' ') && line[start..at].trim().is_empty()) {
                cells.push(start..at);
            }
            start = at + 1;
        }
    }
    cells
}
