//! *Twins* are pegs that the rules treat alike, and that are empty at the start and at the goal.
//!
//! Exchanging two twins changes no distance from either end. So of the blocks that differ only in
//! that way, the search keeps one: the one whose twins are in the order of their largest disks.

use num_traits::{ConstZero, One};

use super::Problem;
use super::bits::Bits;
use super::blocks::{BlockId, Blocks, digits};
use crate::puzzle::PegSet;
use crate::{Move, Peg, Position};

pub(super) struct Twins<B: Bits> {
    pegs: PegSet,
    /// Of each twin with the next.
    exchanges: Vec<Exchange<B>>,
}

struct Exchange<B: Bits> {
    pegs: [usize; 2],
    /// For each disk within a lane: the bits where it is on the first peg, and how far it moves.
    shifts: Vec<(B::Lane, usize)>,
    /// What becomes of each lane, and of each pair of pegs.
    lanes: Vec<usize>,
    pairs: Vec<usize>,
}

impl<B: Bits> Twins<B> {
    /// The largest family of twins, which may be a single peg or none.
    pub fn new(problem: &Problem, blocks: &Blocks<B>) -> Self {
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
        let exchanges =
            neighbours.map(|(one, next)| Exchange::new([one, next].map(Peg::index), blocks));
        Self { pegs, exchanges: exchanges.collect() }
    }

    /// The set, with all that exchanging twins without large disks makes of it.
    #[cfg_attr(target_arch = "x86_64", inline(always))]
    pub fn completed(&self, blocks: &Blocks<B>, block: BlockId, mut set: B) -> B {
        let empty = self.between_empty(blocks, block);
        for last in 0..empty.len() {
            for exchange in empty[..=last].iter().rev() {
                set = set.or(exchange.apply(set));
            }
        }
        set
    }

    /// Like [`Blocks::large_moves`], for a [completed](Self::completed) set. `visit` gets the block
    /// that the move leads to, and the one that is kept in its place.
    #[inline(always)]
    pub fn large_moves(
        &self,
        blocks: &Blocks<B>,
        block: BlockId,
        set: B,
        mut visit: impl FnMut([BlockId; 2], usize, B),
    ) {
        // A move to the first empty twin stands for those to the others.
        let idle =
            self.between_empty(blocks, block).iter().map(|exchange| Peg::at(exchange.pegs[1]));
        let idle: PegSet = idle.collect();
        blocks.large_moves(
            block,
            set,
            #[inline(always)]
            |reached, mut pair, mut set| {
                if blocks.pairs[pair].pegs.iter().any(|&peg| idle.has(Peg::at(peg))) {
                    return;
                }
                let (mut kept, mut place) = (reached, 0);
                while let Some(exchange) = self.exchanges.get(place) {
                    let [one, next] = exchange.pegs;
                    let (on_one, on_next) =
                        (blocks.disks_on(kept, one), blocks.disks_on(kept, next));
                    if on_one < on_next {
                        kept ^= (on_one | on_next) * (one ^ next) as u64;
                        (pair, set) = (exchange.pairs[pair], exchange.apply(set));
                        place = place.saturating_sub(1);
                    } else {
                        place += 1;
                    }
                }
                visit([reached, kept], pair, set);
            },
        );
    }

    /// The moves along a path whose positions may have had their twins exchanged at any step.
    pub fn moves_along(
        &self,
        problem: &Problem,
        path: impl Iterator<Item = Vec<Peg>>,
    ) -> Vec<Move> {
        let mut here = Position::from_smallest_first(problem.start.to_vec());
        let step = |next: Vec<Peg>| {
            let next = self.in_order(&next);
            let step = here.legal_moves(problem.rules).find(|&step| {
                let mut after = here.clone();
                after.apply(step);
                self.in_order(after.as_slice()) == next
            });
            let step = step.expect("a path's positions are one move apart");
            here.apply(step);
            step
        };
        path.skip(1).map(step).collect()
    }

    /// The placement with its twins renamed in the order in which it first uses them.
    fn in_order(&self, placement: &[Peg]) -> Vec<Peg> {
        let (mut names, mut unused) = ([None; crate::MAX_PEGS], self.pegs.iter());
        let mut renamed = |peg: Peg| {
            let name: &mut Option<Peg> = &mut names[peg.index()];
            *name = name.or_else(|| self.pegs.has(peg).then(|| unused.next())?);
            name.unwrap_or(peg)
        };
        placement.iter().map(|&peg| renamed(peg)).collect()
    }

    /// The exchanges between twins that hold no large disk. In a block that is kept, those are last.
    #[inline(always)]
    fn between_empty(&self, blocks: &Blocks<B>, block: BlockId) -> &[Exchange<B>] {
        let is_empty = |exchange: &Exchange<B>| blocks.disks_on(block, exchange.pegs[0]) == 0;
        &self.exchanges[self.exchanges.iter().position(is_empty).unwrap_or(self.exchanges.len())..]
    }
}

impl<B: Bits> Exchange<B> {
    fn new(pegs: [usize; 2], blocks: &Blocks<B>) -> Self {
        let (base, image) = (blocks.pegs, |peg| exchanged(pegs, peg));
        // With few disks, not all of a set's digits are in use.
        let in_lane = (blocks.lane_size.ilog(base) as usize).min(blocks.small);
        let shift = |disk: usize| {
            let bits =
                (0..blocks.lane_size).filter(|&bit| digits(bit, base).nth(disk) == Some(pegs[0]));
            let mask = bits.fold(B::Lane::ZERO, |mask, bit| mask | B::Lane::one() << bit);
            (mask, (pegs[1] - pegs[0]) * base.pow(disk as u32))
        };
        let lane = |lane: usize| {
            let digits = digits(lane, base).take(B::LANE_DISKS).zip(0..);
            let digit = |peg, disk| if in_lane + disk < blocks.small { image(peg) } else { peg };
            digits.map(|(peg, disk)| digit(peg, disk) * base.pow(disk as u32)).sum()
        };
        let pair = |[a, b]: [usize; 2]| {
            let [a, b] = [image(a), image(b)];
            let number = blocks.pairs.iter().position(|pair| pair.pegs == [a.min(b), a.max(b)]);
            number.expect("the rules treat twins alike")
        };
        Self {
            pegs,
            shifts: (0..in_lane).map(shift).collect(),
            lanes: (0..B::LANES).map(lane).collect(),
            pairs: blocks.pairs.iter().map(|old| pair(old.pegs)).collect(),
        }
    }

    fn apply(&self, set: B) -> B {
        self.shifts.iter().fold(
            B::from_lanes(|lane| set.lane(self.lanes[lane])),
            |set, &(mask, bits)| {
                B::from_lanes(|lane| {
                    let lane = set.lane(lane);
                    let differences = (lane >> bits ^ lane) & mask;
                    lane ^ differences ^ differences << bits
                })
            },
        )
    }
}

fn exchanged([one, other]: [usize; 2], peg: usize) -> usize {
    if peg == one || peg == other { peg ^ one ^ other } else { peg }
}
