//! A solution as a short plan: single moves, and towers that unfold into more of both.

use std::collections::hash_map::{Entry, HashMap};
use std::fmt;
use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::frame_stewart::FrameStewart;
use super::piece::{Piece, Tower};
use crate::puzzle::PegSet;
use crate::{Move, Peg, Position};

/// One way to move a tower, with its length. It counts disks from the top of that tower.
#[derive(Clone, Debug, Default)]
pub(super) struct Recipe {
    pub pieces: Arc<[Piece]>,
    /// `pieces` is shared with, and numbered for, a tower this many disks lower. See [`Piece::lifted`].
    pub lift: usize,
    pub length: BigUint,
}

impl Recipe {
    pub fn new(pieces: impl IntoIterator<Item = Piece>, length: BigUint) -> Self {
        Self { pieces: pieces.into_iter().collect(), lift: 0, length }
    }
}

/// A recipe by height, and then by `from * pegs + to`. It names a tower's pegs by their rank.
pub(super) type Recipes = Arc<[Vec<Recipe>]>;

/// How a plan's towers unfold.
#[derive(Debug)]
pub(super) enum Towers {
    Recipes(Recipes),
    FrameStewart(FrameStewart),
    /// A recipe for each tower that occurs, with 0 for its `first`.
    Listed(HashMap<Tower, Recipe>),
}

pub(crate) struct Plan {
    pub(super) pieces: Vec<Piece>,
    pub(super) towers: Towers,
    /// Disk numbers, of which each [`Tower`] is a slice, smallest first. It begins 1, 2, 3…
    pub(super) order: Vec<usize>,
}

impl fmt::Debug for Plan {
    /// The tables of a large plan would fill a screen.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Plan({} pieces)", self.pieces.len())
    }
}

impl Plan {
    /// A whole tower under classic rules.
    pub(super) fn frame_stewart(disks: usize, pegs: usize, from: Peg, to: Peg) -> Self {
        let tower = Piece::Tower(Tower::smallest(disks, from, to, pegs));
        Self::new(vec![tower], Towers::FrameStewart(FrameStewart::new(disks, pegs)), disks)
    }

    pub(super) fn new(pieces: Vec<Piece>, towers: Towers, disks: usize) -> Self {
        Self { pieces, towers, order: (1..=disks).collect() }
    }

    pub(super) fn of_moves(moves: impl IntoIterator<Item = Move>) -> Self {
        Self::new(moves.into_iter().map(Piece::Move).collect(), Towers::Recipes(Arc::default()), 0)
    }

    /// The plan whose towers unfold as `recipe` says: into lower towers, or ones on fewer pegs.
    /// `None` if it has no answer for one of them.
    pub(super) fn listed(
        pieces: Vec<Piece>,
        order: Vec<usize>,
        mut recipe: impl FnMut(Tower) -> Option<Vec<Piece>>,
    ) -> Option<Self> {
        let (mut found, mut waiting) = (HashMap::new(), pieces.clone());
        while let Some(piece) = waiting.pop() {
            if let Piece::Tower(tower) = piece
                && let Entry::Vacant(entry) = found.entry(Tower { first: 0, ..tower })
            {
                let pieces = recipe(*entry.key())?;
                waiting.extend(entry.insert(pieces).iter());
            }
        }
        let mut found: Vec<_> = found.into_iter().collect();
        found.sort_unstable_by_key(|(tower, _)| (tower.height, tower.pegs.len()));
        let mut plan = Self { pieces, towers: Towers::Listed(HashMap::new()), order };
        for (tower, pieces) in found {
            let length = plan.length_of(&pieces);
            if let Towers::Listed(recipes) = &mut plan.towers {
                recipes.insert(tower, Recipe::new(pieces, length));
            }
        }
        Some(plan)
    }

    /// Turns a plan for the subset `pegs`, which it calls A, B, C…, into one with the pegs' real names.
    pub(super) fn spread_over(self, pegs: PegSet) -> Self {
        let spread =
            |pieces: &[Piece]| pieces.iter().map(|piece| piece.spread_over(pegs)).collect();
        let Towers::Listed(recipes) = &self.towers else {
            return Self { pieces: spread(&self.pieces), ..self };
        };
        let recipe = |tower: Tower| {
            let (from, to) = (pegs.rank(tower.from), pegs.rank(tower.to));
            let pegs = tower.pegs.iter().map(|peg| pegs.rank(peg)).collect();
            Some(spread(&recipes.get(&Tower { from, to, pegs, ..tower })?.pieces))
        };
        Self::listed(spread(&self.pieces), self.order.clone(), recipe).expect("it has recipes")
    }

    pub(super) fn length(&self) -> BigUint {
        self.length_of(&self.pieces)
    }

    fn length_of(&self, pieces: &[Piece]) -> BigUint {
        pieces.iter().fold(BigUint::ZERO, |sum, piece| match piece {
            Piece::Move(_) => sum + 1u8,
            Piece::Tower(tower) => sum + self.tower_length(tower),
        })
    }

    /// About how much memory it holds.
    pub(super) fn bytes(&self) -> usize {
        let bytes = |Recipe { pieces, .. }: &Recipe| {
            size_of::<Recipe>() + size_of_val(&pieces[..]) / Arc::strong_count(pieces)
        };
        let tables = match &self.towers {
            Towers::Recipes(recipes) => recipes.iter().flatten().map(bytes).sum(),
            Towers::Listed(recipes) => recipes.values().map(bytes).sum(),
            Towers::FrameStewart(table) => table.bytes(),
        };
        size_of::<Self>() + size_of_val(&self.pieces[..]) + size_of_val(&self.order[..]) + tables
    }

    /// The pieces as a stack, so that they pop in playing order.
    pub(super) fn stack(&self) -> Vec<Piece> {
        self.pieces.iter().rev().copied().collect()
    }

    pub(super) fn moves(&self) -> impl Iterator<Item = Move> {
        let mut stack = self.stack();
        std::iter::from_fn(move || self.pop_move(&mut stack))
    }

    pub(super) fn tower_length(&self, tower: &Tower) -> &BigUint {
        match &self.towers {
            Towers::Recipes(recipes) => &by_height(recipes, tower).length,
            Towers::Listed(recipes) => &recipes[&Tower { first: 0, ..*tower }].length,
            Towers::FrameStewart(table) => table.length(tower.height, tower.pegs.len()),
        }
    }

    /// The tower's number of moves, if that is at most `most`.
    pub fn length_within(&self, tower: &Tower, most: usize) -> Option<usize> {
        self.tower_length(tower).to_usize().filter(|&length| length <= most)
    }

    pub fn disks_of(&self, tower: &Tower) -> &[usize] {
        &self.order[tower.first..][..tower.height]
    }

    /// Pushes the tower's pieces so that they pop in playing order.
    pub fn unfold(&self, tower: Tower, stack: &mut Vec<Piece>) {
        match &self.towers {
            Towers::Recipes(recipes) => {
                let Recipe { pieces, lift, .. } = by_height(recipes, &tower);
                let pieces = pieces.iter().rev();
                match *lift == 0 && tower.pegs == PegSet::first(tower.pegs.len()) {
                    true => stack.extend(pieces),
                    false => stack
                        .extend(pieces.map(|piece| piece.lifted(*lift).spread_over(tower.pegs))),
                }
            }
            Towers::Listed(recipes) => {
                let pieces = recipes[&Tower { first: 0, ..tower }].pieces.iter().rev();
                stack.extend(pieces.map(|&piece| match piece {
                    Piece::Move(Move { disk, from, to }) => {
                        Piece::Move(Move::new(self.disks_of(&tower)[disk - 1], from, to))
                    }
                    Piece::Tower(part) => {
                        Piece::Tower(Tower { first: tower.first + part.first, ..part })
                    }
                }));
            }
            Towers::FrameStewart(_) if tower.height == 1 => {
                stack.push(Piece::Move(Move::new(self.order[tower.first], tower.from, tower.to)));
            }
            Towers::FrameStewart(table) => {
                stack.extend(table.split(tower).into_iter().rev().map(Piece::Tower));
            }
        }
    }

    /// Unfolds the stack as far as its next move, and takes that.
    pub fn pop_move(&self, stack: &mut Vec<Piece>) -> Option<Move> {
        loop {
            match stack.pop()? {
                Piece::Move(step) => return Some(step),
                Piece::Tower(tower) => self.unfold(tower, stack),
            }
        }
    }

    /// Drops `moves` moves from the stack, whole towers at a time, and plays them on `position`.
    pub(super) fn skip(&self, mut moves: BigUint, stack: &mut Vec<Piece>, position: &mut Position) {
        while moves != BigUint::ZERO {
            match stack.pop() {
                None => return,
                Some(Piece::Move(step)) => {
                    moves -= 1u8;
                    position.apply(step);
                }
                Some(Piece::Tower(tower)) if *self.tower_length(&tower) <= moves => {
                    moves -= self.tower_length(&tower);
                    match *self.disks_of(&tower) {
                        [first, .., last] if last - first + 1 == tower.height => {
                            position.place_all(first..=last, tower.to)
                        }
                        ref disks => disks.iter().for_each(|&disk| position.place(disk, tower.to)),
                    }
                }
                Some(Piece::Tower(tower)) => self.unfold(tower, stack),
            }
        }
    }
}

fn by_height<'a>(recipes: &'a [Vec<Recipe>], tower: &Tower) -> &'a Recipe {
    let [from, to] = [tower.from, tower.to].map(|peg| tower.pegs.rank(peg).index());
    &recipes[tower.height][from * tower.pegs.len() + to]
}
