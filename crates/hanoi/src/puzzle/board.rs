use super::{MAX_PEGS, Move, Peg, Position, Rules};

/// The rule that a move breaks. Where it breaks several, the first in this order is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Illegal {
    /// It names a peg that the puzzle lacks.
    NoSuchPeg,
    /// It names a disk that the puzzle lacks.
    NoSuchDisk,
    /// It ends where it began.
    SamePeg,
    /// There is no disk to take.
    EmptyPeg,
    /// It names a disk that is not the top one of its peg.
    NotOnTop,
    /// It puts a disk on a smaller one.
    LargerOnSmaller,
    /// The rules do not join these two pegs.
    ForbiddenMove,
}

impl Illegal {
    /// Its name in JSON, such as `larger_on_smaller`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::NoSuchPeg => "no_such_peg",
            Self::NoSuchDisk => "no_such_disk",
            Self::SamePeg => "same_peg",
            Self::EmptyPeg => "empty_peg",
            Self::NotOnTop => "not_on_top",
            Self::LargerOnSmaller => "larger_on_smaller",
            Self::ForbiddenMove => "forbidden_move",
        }
    }
}

impl Position {
    /// Every move that the rules allow from here, by source and then by target.
    pub fn legal_moves<'a>(&self, rules: &'a Rules) -> impl Iterator<Item = Move> + use<'a> {
        let board = Board::new(self);
        rules.pairs().filter_map(move |(from, to)| board.judge(rules, None, from, to).ok())
    }

    /// Plays a move.
    ///
    /// Fails, and changes nothing, if the move breaks a rule.
    ///
    /// ```
    /// use hanoi::{Illegal, Move, Peg, Puzzle};
    ///
    /// let puzzle = Puzzle::tower(2)?;
    /// let (mut position, rules) = (puzzle.start().clone(), puzzle.rules());
    /// assert_eq!(position.play(Move::new(1, Peg::A, Peg::B), rules), Ok(()));
    /// assert_eq!(position.play(Move::new(2, Peg::A, Peg::B), rules), Err(Illegal::LargerOnSmaller));
    /// assert_eq!((position.to_string(), position.legal_moves(rules).count()), ("AB".into(), 3));
    /// # Ok::<(), hanoi::PuzzleError>(())
    /// ```
    pub fn play(&mut self, step: Move, rules: &Rules) -> Result<(), Illegal> {
        Board::new(self)
            .judge(rules, Some(step.disk), step.from, step.to)
            .map(|step| self.apply(step))
    }
}

/// Larger than every disk, so that any disk may land on an empty peg.
const FLOOR: u16 = u16::MAX;

/// A position as linked stacks, where a move takes constant time however many disks there are.
#[derive(Clone, Debug)]
pub(crate) struct Board {
    tops: [u16; MAX_PEGS],
    /// What each disk lies on, by the disk's number.
    below: Vec<u16>,
}

impl Board {
    pub fn new(position: &Position) -> Self {
        let mut board = Self { tops: [FLOOR; MAX_PEGS], below: vec![FLOOR; position.disks() + 1] };
        for (index, peg) in position.as_slice().iter().enumerate().rev() {
            board.below[index + 1] = board.tops[peg.index()];
            board.tops[peg.index()] = index as u16 + 1;
        }
        board
    }

    pub fn disks(&self) -> usize {
        self.below.len() - 1
    }

    pub fn top(&self, peg: Peg) -> Option<usize> {
        disk_or_floor(self.tops[peg.index()])
    }

    pub fn below(&self, disk: usize) -> Option<usize> {
        disk_or_floor(self.below[disk])
    }

    /// The disks on `peg`, from the top down.
    pub fn stack(&self, peg: Peg) -> impl Iterator<Item = usize> {
        std::iter::successors(self.top(peg), |&disk| self.below(disk))
    }

    /// The peg of `disk`, which is quickly found for one near the top.
    #[inline]
    pub fn peg_of(&self, disk: usize) -> Option<Peg> {
        let holds = |peg: &Peg| self.stack(*peg).find(|&other| other >= disk) == Some(disk);
        Peg::first(MAX_PEGS).find(holds)
    }

    /// A copy of the board with `more` larger disks added at the bottom of `peg`.
    pub fn over(&self, more: usize, peg: Peg) -> Self {
        let pegs = [self.position().as_slice(), &vec![peg; more]].concat();
        Self::new(&Position::from_smallest_first(pegs))
    }

    /// The legal move between two pegs, of `disk` if one is named.
    #[inline]
    pub fn judge(
        &self,
        rules: &Rules,
        disk: Option<usize>,
        from: Peg,
        to: Peg,
    ) -> Result<Move, Illegal> {
        if from.max(to).index() >= rules.pegs() {
            return Err(Illegal::NoSuchPeg);
        }
        if disk.is_some_and(|disk| disk == 0 || disk > self.disks()) {
            return Err(Illegal::NoSuchDisk);
        }
        if from == to {
            return Err(Illegal::SamePeg);
        }
        let top = self.top(from).ok_or(Illegal::EmptyPeg)?;
        if disk.is_some_and(|disk| disk != top) {
            return Err(Illegal::NotOnTop);
        }
        if top > self.tops[to.index()].into() {
            return Err(Illegal::LargerOnSmaller);
        }
        if !rules.allows(from, to) {
            return Err(Illegal::ForbiddenMove);
        }
        Ok(Move::new(top, from, to))
    }

    /// Plays a move that is known to be legal.
    #[inline]
    pub fn apply(&mut self, step: Move) {
        self.tops[step.from.index()] = self.below[step.disk];
        self.below[step.disk] = self.tops[step.to.index()];
        self.tops[step.to.index()] = step.disk as u16;
    }

    /// Like `apply`, for a move given by its pegs alone. Returns the move with its disk.
    pub fn shift(&mut self, [from, to]: [Peg; 2]) -> Move {
        let step = Move::new(self.tops[from.index()].into(), from, to);
        self.apply(step);
        step
    }

    /// Plays moves until one is illegal; returns how many, and the largest disk moved. Each move names its
    /// disk, or 0 for whichever is on top. The caller must have checked that the rules join its pegs.
    #[inline]
    pub fn shift_all(&mut self, moves: impl Iterator<Item = (u16, [Peg; 2])>) -> (usize, usize) {
        let (tops, below, mut count, mut largest) = (&mut self.tops, &mut self.below[..], 0, 0);
        for (disk, [from, to]) in moves {
            let (top, landing) = (tops[from.index()], tops[to.index()]);
            if top >= landing || (disk != 0 && disk != top) {
                break;
            }
            tops[from.index()] = std::mem::replace(&mut below[usize::from(top)], landing);
            tops[to.index()] = top;
            (count, largest) = (count + 1, largest.max(top));
        }
        (count, largest.into())
    }

    /// Carries `base` and all that lies on it to another peg.
    pub fn carry(&mut self, base: usize, from: Peg, to: Peg) {
        let top = self.tops[from.index()];
        self.apply(Move::new(base, from, to));
        self.tops[to.index()] = top;
    }

    pub fn position(&self) -> Position {
        let mut pegs = vec![Peg::A; self.disks()];
        for peg in Peg::first(MAX_PEGS) {
            self.stack(peg).for_each(|disk| pegs[disk - 1] = peg);
        }
        Position::from_smallest_first(pegs)
    }
}

fn disk_or_floor(disk: u16) -> Option<usize> {
    (disk != FLOOR).then_some(disk.into())
}
