use std::fmt;

use super::{MAX_PEGS, Peg, PegSet, PuzzleError};
use crate::words::quoted;

/// Whether a disk may go between two different pegs, given their indices and the number of pegs.
type Permits = fn(from: usize, to: usize, pegs: usize) -> bool;

const NAMED: [(&str, Permits); 4] = [
    ("classic", |_, _, _| true),
    ("adjacent", |from, to, _| from.abs_diff(to) == 1),
    ("cyclic", |from, to, pegs| to == (from + 1) % pegs),
    ("star", |from, to, _| from == 0 || to == 0),
];

/// The pegs, and between which of them a disk may move. Every peg can reach every other.
///
/// ```
/// use hanoi::{Peg, Rules};
///
/// let rules = Rules::parse("AB,BC,CA", 3)?;
/// assert!(rules.allows(Peg::A, Peg::B) && !rules.allows(Peg::B, Peg::A));
/// assert_eq!(rules.to_string(), "cyclic");
/// # Ok::<(), hanoi::PuzzleError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Rules {
    /// Where a disk may go from each peg.
    targets: Vec<PegSet>,
}

impl Rules {
    /// Reads `classic`, `adjacent`, `cyclic`, `star`, or allowed moves such as `AB,BC,CA`.
    ///
    /// Fails on other text, unless there are 3 to 26 pegs, and if a peg is cut off.
    pub fn parse(text: &str, pegs: usize) -> Result<Self, PuzzleError> {
        if !(3..=MAX_PEGS).contains(&pegs) {
            return Err(PuzzleError::PegCount(pegs));
        }
        let text = text.trim();
        if let Some((_, permits)) = NAMED.iter().find(|(name, _)| text.eq_ignore_ascii_case(name)) {
            return Ok(Self::permitting(pegs, *permits));
        }
        let mut targets = vec![PegSet::default(); pegs];
        for pair in text.split([',', ' ']).filter(|pair| !pair.is_empty()) {
            let ends: Vec<_> = pair.chars().take(3).map(Peg::from_letter).collect();
            let [Some(from), Some(to)] = ends[..] else {
                return Err(PuzzleError::NotRules(quoted(text)));
            };
            if from.max(to).index() >= pegs {
                return Err(PuzzleError::UnknownPeg { peg: from.max(to).to_string(), pegs });
            }
            if from == to {
                return Err(PuzzleError::RuleGoesNowhere(from));
            }
            targets[from.index()] = targets[from.index()].with(to);
        }
        let rules = Self { targets };
        for from in Peg::first(pegs) {
            if let Some(to) = rules.hops_from(from).iter().position(Option::is_none) {
                return Err(PuzzleError::CutOff { from, to: Peg::at(to) });
            }
        }
        Ok(rules)
    }

    /// The number of pegs.
    pub fn pegs(&self) -> usize {
        self.targets.len()
    }

    /// Whether a disk may go straight from one peg to the other.
    pub fn allows(&self, from: Peg, to: Peg) -> bool {
        self.targets.get(from.index()).is_some_and(|targets| targets.has(to))
    }

    /// Whether a disk may go between any two pegs.
    pub fn is_classic(&self) -> bool {
        self.targets.iter().all(|targets| targets.len() == self.pegs() - 1)
    }

    /// The name that [`Rules::parse`] knows them by, if they have one.
    pub(crate) fn name(&self) -> Option<&'static str> {
        let fits = |(_, permits): &(_, Permits)| *self == Self::permitting(self.pegs(), permits);
        NAMED.into_iter().find(fits).map(|(name, _)| name)
    }

    /// Whether every move can be taken back.
    pub(crate) fn is_reversible(&self) -> bool {
        self.pairs().all(|(from, to)| self.allows(to, from))
    }

    /// Whether there is just one way on from each peg.
    pub(crate) fn is_cycle(&self) -> bool {
        self.targets.iter().all(|targets| targets.len() == 1)
    }

    fn permitting(pegs: usize, permits: impl Fn(usize, usize, usize) -> bool) -> Self {
        let targets = |from| {
            let others = Peg::first(pegs).filter(|to| to.index() != from);
            others.filter(|to| permits(from, to.index(), pegs)).collect()
        };
        Self { targets: (0..pegs).map(targets).collect() }
    }

    /// Every allowed pair of source and target.
    pub(crate) fn pairs(&self) -> impl Iterator<Item = (Peg, Peg)> {
        let sources = Peg::first(self.pegs()).zip(&self.targets);
        sources.flat_map(|(from, targets)| targets.iter().map(move |to| (from, to)))
    }

    /// The rules for some of the pegs alone, which are renamed by their rank.
    pub(crate) fn among(&self, pegs: PegSet) -> Self {
        let targets =
            |from: Peg| (self.targets[from.index()] & pegs).iter().map(|to| pegs.rank(to));
        Self { targets: pegs.iter().map(|from| targets(from).collect()).collect() }
    }

    /// The pegs in `pegs` that can be left out, one at a time, with the rest still all reaching each other.
    pub(crate) fn dispensable(&self, pegs: PegSet) -> PegSet {
        let connects = |pegs: PegSet, allows: &dyn Fn(Peg, Peg) -> bool| {
            let mut waiting: Vec<_> = pegs.iter().take(1).collect();
            let mut apart: PegSet = pegs.iter().skip(1).collect();
            while let Some(from) = waiting.pop().filter(|_| apart.len() > 0) {
                for to in apart.iter().filter(|&to| allows(from, to)) {
                    apart = apart.without(to);
                    waiting.push(to);
                }
            }
            apart.len() == 0
        };
        let can_go = |&peg: &Peg| {
            connects(pegs.without(peg), &|from, to| self.allows(from, to))
                && connects(pegs.without(peg), &|from, to| self.allows(to, from))
        };
        if self.is_classic() { pegs } else { pegs.iter().filter(can_go).collect() }
    }

    /// A lone disk's first move on a shortest way to each peg, by `from * pegs + to`.
    pub(crate) fn first_hops(&self) -> Vec<Peg> {
        let pegs = Peg::first(self.pegs());
        let hops: Vec<_> = pegs.clone().map(|peg| self.hops_from(peg)).collect();
        let nearest = |from: Peg, to: Peg| {
            let targets = self.targets[from.index()].iter();
            targets.min_by_key(|via| hops[via.index()][to.index()]).unwrap_or(from)
        };
        pegs.clone().flat_map(|from| pegs.clone().map(move |to| nearest(from, to))).collect()
    }

    /// How many moves a lone disk needs from `source` to each peg.
    pub(crate) fn hops_from(&self, source: Peg) -> Vec<Option<usize>> {
        let mut hops = vec![None; self.pegs()];
        hops[source.index()] = Some(0);
        let mut queue = std::collections::VecDeque::from([(source, 0)]);
        while let Some((from, so_far)) = queue.pop_front() {
            for to in self.targets[from.index()].iter() {
                if hops[to.index()].is_none() {
                    hops[to.index()] = Some(so_far + 1);
                    queue.push_back((to, so_far + 1));
                }
            }
        }
        hops
    }
}

impl fmt::Display for Rules {
    /// Writes text that [`Rules::parse`] reads back: a name where the rules have one.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name() {
            Some(name) => f.write_str(name),
            None => {
                let pairs: Vec<_> = self.pairs().map(|(from, to)| format!("{from}{to}")).collect();
                f.write_str(&pairs.join(","))
            }
        }
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rules({} pegs, {self})", self.pegs())
    }
}
