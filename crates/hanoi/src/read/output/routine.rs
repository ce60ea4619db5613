//! What a program prints again and again beside its moves: a trace of its calls, each move a second
//! time, or a line such as a counter or a drawing. One stray line is never taken for any of them.

use std::collections::BTreeMap;

use crate::notation::parse::{Disk, Name, Token, Word, Written, has, pegs};
use crate::read::line::{Line, What, first_moves};
use crate::read::prose;
use crate::read::why::Why;

/// The most line shapes kept in `Routine::others`; a real program has fewer.
const MOST_SHAPES: usize = 32;

/// The shapes (hashes of the wording) of a program's trace lines, echoed moves and other repeated lines.
#[derive(Clone, Debug, Default)]
pub(in crate::read) struct Routine {
    /// The shape of a trace line such as `hanoi(2, A, C, B)`, and the hash of the function's name.
    calls: Option<(u64, Option<u64>)>,
    echo: Option<u64>,
    others: Vec<u64>,
}

impl Routine {
    /// Sets aside the lines that trace calls. A trace is first recognised only at the list's start
    /// (`is_first`).
    pub fn set_calls_aside(&mut self, lines: &mut [Line], is_first: bool) {
        if is_first && self.calls.is_none() {
            let has_pegs =
                |line: &&Line| line.has_move() || (line.is_unread() && values(line).len() > 1);
            let lines: Vec<_> = lines.iter().filter(has_pegs).take(128).collect();
            let mut opening = (0..lines.len()).take_while(|&at| !names_a_disk(lines[at]));
            self.calls = opening
                .find(|&at| descends(&lines, at))
                .map(|at| (call_shape(lines[at]), callee(lines[at])));
        }
        let is_call = |line: &&mut Line| {
            self.calls.is_some_and(|(shape, name)| {
                shape == call_shape(line) || name.is_some() && name == callee(line)
            }) && !names_a_disk(line)
        };
        lines.iter_mut().filter(is_call).for_each(|call| call.settle(What::SetAside(Why::Code)));
    }

    /// Sets aside the echo where every move is printed twice, as in `Move disk 1 from A to C` and
    /// then `A -> C`.
    pub fn set_echoes_aside(&mut self, lines: &mut [Line]) {
        let moves = first_moves(lines);
        let is_echo = |pair: &[(_, Written)]| {
            pair[0].1.agrees_with(&pair[1].1) && pair[0].1.shape != pair[1].1.shape
        };
        if moves.len() >= 4 && moves.chunks_exact(2).all(is_echo) {
            self.echo.get_or_insert(moves[1].1.shape);
        }
        let echoes =
            moves.windows(2).filter(|pair| Some(pair[1].1.shape) == self.echo && is_echo(pair));
        echoes.for_each(|pair| lines[pair[1].0].settle(What::SetAside(Why::Restated)));
    }

    /// Marks as routine the lines that come with nearly every move, such as `Press Enter`, unless
    /// they could be moves.
    pub fn pass_over_others(
        &mut self,
        lines: &mut [Line],
        text: &[u8],
        names: &[Name],
        pegs: usize,
    ) {
        // A drawing's rows differ in length, but not in their words. In a trace the pegs differ too.
        let is_traced = self.calls.is_some();
        let shape = |line: &Line| {
            let words = line.tokens.iter().filter(|token| token.first.is_alphabetic());
            let words = words.filter(|word| !is_traced || pegs::name(word).is_none());
            words.fold(0, |shape: u64, word| shape.rotate_left(9) ^ word.key)
        };
        let is_worded = lines.iter().flat_map(Line::moves).any(|written| !written.is_bare());
        let is_row = |line: &Line| {
            is_worded
                && !line.tokens.iter().any(Token::is_bracket)
                && line.moves().any(|step| step.is_bare() && matches!(step.to, Name::Number(_)))
        };
        let is_open = |line: &Line| {
            line.is_unread()
                || is_row(line)
                || (*line.what() == What::Gap && line.tokens.len() == 1)
        };
        // For each shape, its first line, whether any other differs, and after which moves it comes.
        let (mut shapes, mut moves) = (BTreeMap::<u64, (&Line, bool, Vec<usize>)>::new(), 0);
        for line in &*lines {
            if is_open(line) {
                let (first, varies, places) =
                    shapes.entry(shape(line)).or_insert((line, false, Vec::new()));
                *varies |= text[first.range.clone()] != text[line.range.clone()];
                places.extend((places.last() != Some(&moves)).then_some(moves));
            } else {
                moves += line.moves().count();
            }
        }
        for (own, (first, varies, places)) in shapes {
            let is_regular = places.len() >= 2 && 4 * (places.len() + 1) >= 3 * moves;
            let named = prose::named(&first.tokens, text, names, pegs);
            // A board's rows change, and its legend names every peg.
            let is_board = (varies || named.pegs == pegs)
                && places.len() >= 3
                && !has(&first.tokens, &[Word::Verb, Word::From, Word::To]);
            let is_harmless = *first.what() == What::Unread && !named.could_be_a_move();
            let is_trace =
                is_traced && varies && places.len() >= 2 && *first.what() == What::Unread;
            let is_new = self.others.len() < MOST_SHAPES && !self.others.contains(&own);
            self.others.extend(
                (is_new && (is_trace || is_regular && (is_board || is_harmless))).then_some(own),
            );
        }
        let others =
            lines.iter_mut().filter(|line| is_open(line) && self.others.contains(&shape(line)));
        others.for_each(|line| line.settle(What::Routine));
    }
}

fn names_a_disk(line: &Line) -> bool {
    line.moves().any(|written| matches!(written.disk, Some(Disk::Number(_))))
}

/// The name before a line's first bracket, as in `hanoi(2, A, C, B)`.
fn callee(line: &Line) -> Option<u64> {
    let open = line.tokens.iter().position(|token| token.first == '(' && token.is_glued)?;
    Some(line.tokens[..open].last().filter(|name| name.is(Word::Unknown))?.key)
}

fn values(line: &Line) -> Vec<&Token> {
    line.tokens.iter().filter(|token| pegs::name(token).is_some() && !token.reads("n")).collect()
}

/// A line's shape without the marks that show its depth, and without a noun that may be plural.
fn call_shape(line: &Line) -> u64 {
    let own = line.tokens.iter().skip_while(|token| !token.first.is_alphanumeric());
    pegs::shape(own.filter(|token| !token.is_any(&[Word::Disk, Word::Disks])), false)
}

/// Whether the line at `at` is the outermost call. A call looks much like a move, in any language.
/// But calls begin with a descent: one line again and again, with a number that counts down and a
/// peg that stays. Then another kind of line makes the first move.
fn descends(lines: &[&Line], at: usize) -> bool {
    let shape = call_shape(lines[at]);
    let calls: Vec<_> =
        (0..lines.len()).filter(|&index| call_shape(lines[index]) == shape).collect();
    let all: Vec<_> = calls.iter().map(|&index| values(lines[index])).collect();
    let (outer, shortest) = (&all[0], all.iter().map(Vec::len).min().unwrap_or(0));
    // How many calls begin with the same value at a place.
    let same =
        |place: usize| all.iter().take_while(|call| call[place].key == outer[place].key).count();
    // What never changes is a word, as `T` and `a` are in `de T1 a T3`.
    let places: Vec<_> = (0..shortest).filter(|&place| same(place) < all.len()).collect();
    // The call for one disk may print only its move.
    let lowest = if places.len() > 3 || has(&lines[at].tokens, &[Word::Disks]) { 2 } else { 1 };
    let falls = |&place: &usize| {
        let top = outer[place].number().unwrap_or(0);
        let depth = all
            .iter()
            .zip((1..=top).rev())
            .take_while(|(call, next)| call[place].number() == Some(*next))
            .count();
        let is_move = |line: &&Line| call_shape(line) != shape || names_a_disk(line);
        depth > 1
            && top < depth as u32 + lowest
            && places.iter().any(|&peg| same(peg) >= depth)
            && lines[calls[depth - 1]..].iter().take(3).any(is_move)
    };
    calls[0] == at && places.iter().any(falls)
}
