//! Seeded choices.

use crate::tokens::hash_of_bytes;

pub struct Dice {
    state: u64,
}

impl Dice {
    pub fn new(seed: u64) -> Dice {
        Dice { state: seed }
    }

    pub fn roll(&mut self) -> u64 {
        self.state = hash_of_bytes(&self.state.to_le_bytes());
        self.state
    }

    /// The bound must not be 0.
    pub fn below(&mut self, bound: usize) -> usize {
        (self.roll() % bound as u64) as usize
    }
}
