use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::{Peg, Position};

/// Random positions. A seed must deal the same ones on every platform and in every release, so
/// this uses nothing but the cipher's stream.
#[derive(Clone, Debug)]
pub(crate) struct Dealer(ChaCha8Rng);

impl Dealer {
    pub fn new(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self(ChaCha8Rng::from_seed(key))
    }

    pub fn peg(&mut self, pegs: usize) -> Peg {
        Peg::at((self.0.next_u64() % pegs as u64) as usize)
    }

    /// The position with its `disks` smallest disks dealt anew.
    pub fn scramble(&mut self, position: &Position, disks: usize, pegs: usize) -> Position {
        let mut dealt = position.clone();
        (1..=disks).for_each(|disk| dealt.place(disk, self.peg(pegs)));
        dealt
    }
}
