//! Towers under classic rules on any number of pegs: park some small disks using every peg, move
//! the others without the parking peg, and put the small ones back on top.

use num_bigint::BigUint;

use super::piece::Tower;

/// `rows[pegs - 3][disks]` is the best number of disks to park, and the resulting number of moves.
#[derive(Debug)]
pub(super) struct FrameStewart {
    rows: Vec<Vec<(usize, BigUint)>>,
}

impl FrameStewart {
    pub fn new(disks: usize, pegs: usize) -> Self {
        let one = BigUint::from(1u8);
        let three_pegs = (0..=disks).map(|n| (n.saturating_sub(1), (&one << n) - 1u8));
        let mut rows: Vec<Vec<_>> = vec![three_pegs.collect()];
        for _ in 4..=pegs {
            let fewer = &rows[rows.len() - 1];
            let mut row = vec![(0, BigUint::ZERO), (0, one.clone())];
            for n in 2..=disks {
                // Both costs are convex, so one more disk joins either the parked or the others.
                let before = row[n - 1].0;
                let with = |parked: usize| (parked, &row[parked].1 * 2u8 + &fewer[n - parked].1);
                let (same, more) = (with(before.max(1)), with(before + 1));
                row.push(if more.1 < same.1 { more } else { same });
            }
            rows.push(row);
        }
        Self { rows }
    }

    pub fn length(&self, disks: usize, pegs: usize) -> &BigUint {
        // A single disk may be left with only two pegs, and takes one move as it does on three.
        &self.rows[pegs.max(3) - 3][disks].1
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        let cells = self.rows.iter().flatten();
        cells.map(|cell| size_of_val(cell) + cell.1.bits() as usize / 8).sum()
    }

    /// How many of two or more disks to park.
    pub fn parked(&self, disks: usize, pegs: usize) -> usize {
        self.rows[pegs - 3][disks].0
    }

    /// The three stages for a tower of two disks or more.
    pub fn split(&self, tower: Tower) -> [Tower; 3] {
        let parked = self.parked(tower.height, tower.pegs.len());
        let mut spares = tower.pegs.without(tower.from).without(tower.to).iter();
        let parking = spares.next().expect("a tower of several disks has a spare peg");
        let small = Tower { height: parked, ..tower };
        let large = Tower {
            first: tower.first + parked,
            height: tower.height - parked,
            pegs: tower.pegs.without(parking),
            ..tower
        };
        [Tower { to: parking, ..small }, large, Tower { from: parking, ..small }]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stepping_the_split_finds_the_best_of_all_splits() {
        let table = FrameStewart::new(200, 9);
        for pegs in 4..=9 {
            for disks in 2..=200 {
                let costs = (1..disks)
                    .map(|k| table.length(k, pegs) * 2u8 + table.length(disks - k, pegs - 1));
                assert_eq!(Some(table.length(disks, pegs)), costs.min().as_ref());
            }
        }
    }
}
