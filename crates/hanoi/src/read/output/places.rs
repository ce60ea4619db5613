//! Compares lines of one shape, to find which *places* (token indices) hold the pegs, the disk and the step.

use crate::notation::parse::{Kind, Token, Word, has, pegs};

/// The tokens of several lines, compared place by place.
pub(super) struct Places<'a> {
    pub lines: &'a [&'a [Token]],
    pub pegs: usize,
    /// Allow for a wrong program, whose source or target never varies, or whose two pegs are the same.
    pub may_be_odd: bool,
}

impl Places<'_> {
    /// How many different tokens stand at these places.
    pub fn values(&self, places: &[usize]) -> usize {
        let mut keys: Vec<_> =
            self.lines.iter().flat_map(|line| places.iter().map(|&at| line[at].key)).collect();
        keys.sort_unstable();
        keys.dedup();
        keys.len()
    }

    pub fn go_together(&self, one: usize, other: usize) -> bool {
        let agree =
            |a: &[Token], b: &[Token]| (a[one].key == b[one].key) == (a[other].key == b[other].key);
        self.lines.iter().all(|line| self.lines.iter().take(8).all(|earlier| agree(line, earlier)))
    }

    /// In how many lines two places have the same token.
    fn agreements(&self, one: usize, other: usize) -> usize {
        self.lines.iter().filter(|line| line[one].key == line[other].key).count()
    }

    pub fn are_pegs(&self, one: usize, other: usize) -> bool {
        let is_peg = |token: &Token| {
            token.number().is_none_or(|number| number as usize <= self.pegs + 1)
                && pegs::any_name(token).is_some()
        };
        let is_directed = self.is_source(one) || self.is_target(other);
        let (line, has_verb) = (self.lines[0], one > 0 && self.lines[0][one - 1].is(Word::Verb));
        let may_be_disk =
            self.follows(one, &[Word::Disk]) || (has_verb && line[other - 1].is(Word::Peg));
        // In how many lines the two may agree, since a wrong program is read too.
        let mistakes = match () {
            // "Move disk 1 to 3" names two pegs only if it cannot name a disk.
            _ if may_be_disk && !self.is_source(one) && line[one].number().is_some() => {
                (self.lines.len() >= 7 || has(line, &[Word::Via])).then_some(0)
            }
            _ if self.may_be_odd => Some(self.lines.len()),
            _ if is_directed => Some(self.lines.len() / 2),
            _ => Some(self.lines.len() / 7),
        };
        let (all, apart) =
            (self.values(&[one, other]), self.values(&[one]) + self.values(&[other]));
        self.lines[0][one].number().is_some() == self.lines[0][other].number().is_some()
            && self.lines.iter().all(|line| is_peg(&line[one]) && is_peg(&line[other]))
            && mistakes.is_some_and(|most| self.agreements(one, other) <= most)
            && all <= self.pegs + 1
            && (all < apart
                || match [one, other].map(|at| &self.lines[0][at]) {
                    both if self.may_be_odd => both.iter().all(|token| pegs::name(token).is_some()),
                    both => is_directed && !both.iter().any(|token| token.is_word()),
                })
    }

    /// A sort key for a pair of places: the greater it is, the likelier that they are the two pegs.
    pub fn likeness(&self, one: usize, other: usize) -> impl Ord {
        let (line, both) = (self.lines[0], [one, other]);
        let count = |test: &dyn Fn(usize) -> bool| both.iter().filter(|&&at| test(at)).count();
        let nouns = |by: isize| {
            both.map(|at| {
                line.get(at.wrapping_add_signed(by))
                    .filter(|noun| noun.is_word())
                    .map(|noun| noun.key)
            })
        };
        let has_same_noun =
            [-1, 1].map(nouns).iter().any(|[one, other]| one.is_some() && one == other);
        let marks = count(&|at| self.is_source(at) || self.is_target(at));
        let roles = (count(&|at| self.values(&[at]) > 1), marks, count(&|at| !self.is_disk(at)));
        let apart = self.lines.len() - self.agreements(one, other);
        (roles, apart, has_same_noun, line[one].number().is_none(), one)
    }

    /// Whether one of `words` comes before a place, with at most nouns and articles between.
    pub fn follows(&self, at: usize, words: &[Word]) -> bool {
        self.before(at).is_some_and(|token| token.is_any(words))
    }

    fn before(&self, at: usize) -> Option<&Token> {
        let is_idle = |&at: &usize| {
            let token = &self.lines[0][at];
            self.values(&[at]) == 1
                && (token.is_any(&[Word::Peg, Word::Filler, Word::No])
                    || (matches!(token.first, 'a' | 'o') && pegs::lead(&self.lines[0][at..]) > 1)
                    || token.is_mark("#:=.")
                    || matches!(token.kind, Kind::Open(_) | Kind::Word(Word::Place(_))))
        };
        let word = (0..at).rfind(|at| !is_idle(at))?;
        (self.values(&[word]) == 1).then_some(&self.lines[0][word])
    }

    fn after(&self, at: usize) -> Option<&Token> {
        let is_idle = |token: &&Token| {
            token.is_any(&[Word::Peg, Word::Filler]) || matches!(token.kind, Kind::Close(_))
        };
        self.lines[0][at + 1..].iter().find(|token| !is_idle(token))
    }

    pub fn is_source(&self, at: usize) -> bool {
        self.before(at).is_some_and(|token| token.is(Word::From) || token.kind == Kind::BackArrow)
            || self.after(at).is_some_and(|token| token.is(Word::FromAfter))
    }

    pub fn is_target(&self, at: usize) -> bool {
        self.before(at).is_some_and(|token| token.is(Word::To) || token.kind == Kind::Arrow)
            || self.after(at).is_some_and(|token| token.is(Word::ToAfter))
    }

    pub fn is_marked(&self, at: usize) -> bool {
        let token = &self.lines[0][at];
        let names_peg = pegs::name(token).is_some()
            && !token.is_word()
            && !pegs::is_article(&self.lines[0][at..])
            && pegs::lead(&self.lines[0][at..]) == 0;
        let stands_out = token.first.is_uppercase() || self.is_source(at) || self.is_target(at);
        (names_peg && stands_out) || (self.may_be_odd && pegs::name(token).is_some())
    }

    pub fn is_disk(&self, at: usize) -> bool {
        !self.is_source(at)
            && !self.is_target(at)
            && (self.follows(at, &[Word::Disk])
                || self.after(at).is_some_and(|token| token.is(Word::Disk)))
    }

    /// Whether a number rises from each line to the next, in more than `least` lines.
    pub fn counts_up(&self, at: usize, least: usize) -> bool {
        self.lines.len() > least
            && self.lines.is_sorted_by(|one, next| one[at].number() < next[at].number())
    }
}
