//! *Twins* are pegs that the rules treat alike, and that are empty at the start and at the goal.
//!
//! Exchanging two twins changes no distance from either end. So of the blocks that differ only in
//! that way, the search keeps one: the one whose twins are in the order of their largest disks.

use super::Problem;
use super::doors::{DoorSet, Doors};
use super::large::{BlockId, Large, digits, ones};
use crate::Peg;
use crate::puzzle::PegSet;

pub(super) struct Twins {
    pegs: PegSet,
    large: Large,
    /// The swap of each twin with the next one.
    exchanges: Vec<Exchange>,
}

struct Exchange {
    pegs: [usize; 2],
    /// The door that each door becomes under the swap, and for each word a mask of the doors that change.
    images: Vec<usize>,
    moved: Vec<u64>,
}

impl Twins {
    /// The largest family of twins, which may be a single peg or none.
    pub fn new(problem: &Problem, large: Large, doors: &Doors) -> Self {
        let (rules, used) = (problem.rules, problem.used_pegs());
        let unused = Peg::first(rules.pegs()).filter(|&peg| !used.has(peg));
        let are_alike = |one: Peg, other: Peg| {
            let image = |peg: Peg| Peg::at(exchanged([one.index(), other.index()], peg.index()));
            rules.pairs().all(|(from, to)| rules.allows(image(from), image(to)))
        };
        let (mut pegs, mut placed) = (PegSet::default(), PegSet::default());
        for peg in unused.clone() {
            if !placed.has(peg) {
                let family: PegSet =
                    unused.clone().filter(|&other| are_alike(peg, other)).collect();
                placed = placed.iter().chain(family.iter()).collect();
                pegs = if family.len() > pegs.len() { family } else { pegs };
            }
        }
        let neighbours = pegs.iter().zip(pegs.iter().skip(1));
        let exchanges = neighbours
            .map(|(one, next)| Exchange::new([one, next].map(Peg::index), large.pegs, doors));
        Self { pegs, large, exchanges: exchanges.collect() }
    }

    /// Adds to `doors` their images under all swaps of the twins that hold no large disk. Returns those twins
    /// except the first: moves to them can be skipped, since a move to the first is equivalent.
    #[inline(always)]
    pub fn complete(&self, block: BlockId, doors: &mut DoorSet) -> PegSet {
        // In a block that is kept, the twins without large disks come last.
        let is_empty = |exchange: &Exchange| self.large.disks_on(block, exchange.pegs[0]) == 0;
        let Some(first) = self.exchanges.iter().position(is_empty) else {
            return PegSet::default();
        };
        for last in first..self.exchanges.len() {
            for exchange in self.exchanges[first..=last].iter().rev() {
                exchange.add_images(&doors.clone(), doors);
            }
        }
        self.pegs.iter().skip(first + 1).collect()
    }

    #[inline(always)]
    pub fn is_kept(&self, block: BlockId) -> bool {
        self.exchanges.iter().all(|exchange| exchange.apply(&self.large, block).is_none())
    }

    /// The equivalent block that is kept, and the images in it of the doors `some` of word `word`.
    pub fn kept(&self, mut block: BlockId, word: u8, some: u64) -> (BlockId, DoorSet) {
        let (mut doors, mut place) = (DoorSet::default(), 0);
        doors[usize::from(word)] = some;
        while let Some(exchange) = self.exchanges.get(place) {
            place += 1;
            if let Some(exchanged) = exchange.apply(&self.large, block) {
                let before = doors;
                doors.iter_mut().zip(&exchange.moved).for_each(|(word, moved)| *word &= !moved);
                exchange.add_images(&before, &mut doors);
                (block, place) = (exchanged, place.saturating_sub(2));
            }
        }
        (block, doors)
    }

    /// The placement with its twins renamed so that its block is one that is kept.
    pub fn in_order(&self, placement: &[Peg]) -> Vec<Peg> {
        let (mut names, mut unused) = ([None; crate::MAX_PEGS], self.pegs.iter());
        let mut renamed = placement.to_vec();
        for peg in renamed.iter_mut().rev().filter(|peg| self.pegs.has(**peg)) {
            *peg = *names[peg.index()].get_or_insert_with(|| unused.next().unwrap_or(*peg));
        }
        renamed
    }
}

impl Exchange {
    fn new(pegs: [usize; 2], base: usize, doors: &Doors) -> Self {
        let (mut images, mut moved) = (Vec::new(), vec![0; doors.words]);
        for (door, &placement) in doors.placements.iter().enumerate() {
            let digits = digits(placement, base).zip(0..doors.disks as u32);
            let image =
                digits.map(|(peg, disk)| exchanged(pegs, peg) * base.pow(disk)).sum::<usize>();
            let place = doors.placements.iter().position(|&other| other == image);
            images.push(place.expect("the rules treat twins alike"));
            moved[door / 64] |= u64::from(images[door] != door) << (door % 64);
        }
        Self { pegs, images, moved }
    }

    /// The block with the two exchanged, if they are out of order.
    #[inline(always)]
    fn apply(&self, large: &Large, block: BlockId) -> Option<BlockId> {
        let [one, next] = self.pegs.map(|peg| large.disks_on(block, peg));
        (one < next).then(|| block ^ ((one | next) * (self.pegs[0] ^ self.pegs[1]) as u64))
    }

    fn add_images(&self, doors: &DoorSet, images: &mut DoorSet) {
        for (word, moved) in self.moved.iter().enumerate() {
            for image in ones(doors[word] & moved).map(|bit| self.images[64 * word + bit]) {
                images[image / 64] |= 1 << (image % 64);
            }
        }
    }
}

fn exchanged([one, other]: [usize; 2], peg: usize) -> usize {
    if peg == one || peg == other { peg ^ one ^ other } else { peg }
}
