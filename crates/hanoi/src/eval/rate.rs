//! How often puzzles were solved, and how sure that figure is.

use std::collections::HashMap;

/// How many answers solve their puzzles, in all and for each puzzle.
#[derive(Clone, Default)]
pub(super) struct Rate {
    pub all: Score,
    /// By each puzzle's hash.
    puzzles: HashMap<u64, Score>,
    /// To bound memory, `puzzles` keeps only hashes that end in this many zero bits: a fair sample.
    thinned: u32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Score {
    pub solved: u64,
    pub graded: u64,
}

impl Score {
    fn add(&mut self, other: Self) {
        self.solved += other.solved;
        self.graded += other.graded;
    }

    /// The chance that `k` of the answers, drawn at random, include a right one: the unbiased
    /// estimate of Chen and others (2021). `None` with fewer answers.
    pub fn pass_at(self, k: u64) -> Option<f64> {
        let misses = (self.graded - self.solved + 1..=self.graded)
            .map(|count| 1.0 - k as f64 / count as f64);
        (k <= self.graded).then(|| 1.0 - misses.map(|miss| miss.max(0.0)).product::<f64>())
    }
}

impl Rate {
    pub fn add(&mut self, puzzle: u64, is_solved: bool) {
        let score = Score { solved: is_solved.into(), graded: 1 };
        self.all.add(score);
        if puzzle.trailing_zeros() >= self.thinned {
            self.puzzles.entry(puzzle).or_default().add(score);
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.all.add(other.all);
        other
            .puzzles
            .iter()
            .for_each(|(&puzzle, &score)| self.puzzles.entry(puzzle).or_default().add(score));
        self.thin_to(self.thinned.max(other.thinned));
    }

    /// Forgets about half of the puzzles.
    pub fn thin(&mut self) {
        self.thin_to(self.thinned + 1);
        self.puzzles.shrink_to_fit();
    }

    fn thin_to(&mut self, thinned: u32) {
        self.thinned = thinned;
        (thinned > 0).then(|| self.puzzles.retain(|puzzle, _| puzzle.trailing_zeros() >= thinned));
    }

    /// How many puzzles each one in the sample stands for.
    pub fn weight(&self) -> u64 {
        1 << self.thinned
    }

    pub fn scores(&self) -> impl ExactSizeIterator<Item = Score> {
        self.puzzles.values().copied()
    }

    /// Whether there are several answers, and all to one puzzle.
    pub fn is_of_one_puzzle(&self) -> bool {
        self.all.graded > 1
            && self.scores().all(|score| score.graded == self.all.graded)
            && self.puzzles.len() == 1
    }

    /// The share that is solved, between the ends of its 95% interval. `None` without answers.
    ///
    /// The interval is Wilson's, which holds for few answers, and at 0 and at 1. Answers to one
    /// puzzle tend to agree, so the sample size is the number of puzzles (Kish's effective number,
    /// if some have more answers than others). With only one puzzle, the interval is for that
    /// puzzle, and the sample size is the number of answers.
    pub fn with_interval(&self) -> Option<[f64; 3]> {
        const Z: f64 = 1.959_963_984_540_054;
        let sum =
            |power| self.scores().map(|score| u128::from(score.graded).pow(power)).sum::<u128>();
        let answers_each = if self.puzzles.len() > 1 { sum(2) as f64 / sum(1) as f64 } else { 1.0 };
        let [solved, size] =
            [self.all.solved, self.all.graded].map(|count| count as f64 / answers_each);
        let centre = (solved + Z * Z / 2.0) / (size + Z * Z);
        let reach = Z * (solved * (size - solved) / size + Z * Z / 4.0).sqrt() / (size + Z * Z);
        let share = self.all.solved as f64 / self.all.graded as f64;
        (self.all.graded > 0).then(|| {
            [(centre - reach).clamp(0.0, share), share, (centre + reach).clamp(share, 1.0)]
        })
    }
}
