//! Families of tests, and the random numbers that they draw.

use super::format::{Bounds, Instance};

/// A kind of test that can be made at any size.
pub struct Family {
    pub about: olymp_problem::Family,
    make: Make,
}

type Make = fn(&mut Rng, Shape) -> Vec<Vec<u32>>;

/// The room that a test may take.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    /// The length of the first section's lists, and of the last section's.
    pub first: u32,
    pub last: u32,
    pub max_value: u32,
}

impl Family {
    pub(super) const fn new(name: &'static str, make: Make, catches: &'static str) -> Family {
        Family { about: olymp_problem::Family { name, catches, is_adversarial: false }, make }
    }

    pub(super) const fn adversarial(name: &'static str, make: Make, catches: &'static str) -> Family {
        Family { about: olymp_problem::Family { name, catches, is_adversarial: true }, make }
    }

    /// A test that is legal within `bounds`, the problem's or a subtask's, with no list longer than `size`.
    pub fn generate(&self, seed: u64, size: u32, bounds: Bounds) -> Instance {
        let size = size.clamp(1, bounds.largest_size());
        let (first, last) = (size.min(bounds.first), size.min(bounds.last));
        let shape = Shape { first, last, max_value: bounds.max_value.unwrap_or(first - 1) };
        // With the size mixed in, a sweep over sizes does not repeat one test's beginning.
        let mut rng = Rng::new(Rng::new(seed).next() ^ u64::from(size));
        Instance { lists: (self.make)(&mut rng, shape) }
    }
}

impl Shape {
    /// Often shortens one section, so that a solution cannot take one count for the other.
    pub fn uneven(self, rng: &mut Rng) -> Shape {
        match rng.between(0, 3) {
            0 if self.first <= self.last => Shape { first: rng.between(1, self.first), ..self },
            1 if self.last <= self.first => Shape { last: rng.between(1, self.last), ..self },
            _ => self,
        }
    }
}

/// SplitMix64. It uses only fixed-width integers, so it gives the same numbers on every machine.
#[derive(Clone)]
pub struct Rng(u64);

impl Rng {
    pub fn new(seed: u64) -> Rng {
        Rng(seed)
    }

    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// From `low` to `high`, both included; `low` if there is no such number.
    pub fn between(&mut self, low: u32, high: u32) -> u32 {
        let choices = u128::from(high.saturating_sub(low)) + 1;
        low + ((u128::from(self.next()) * choices) >> 64) as u32
    }

    pub(super) fn one_in(&mut self, chances: u32) -> bool {
        self.between(1, chances) == 1
    }

    pub(super) fn list(&mut self, count: u32, low: u32, high: u32) -> Vec<u32> {
        (0..count).map(|_| self.between(low, high)).collect()
    }

    /// An index into `values`, which is not empty.
    pub(super) fn place(&mut self, values: &[u32]) -> usize {
        self.between(0, values.len() as u32 - 1) as usize
    }

    pub(super) fn pick(&mut self, values: &[u32]) -> u32 {
        values[self.place(values)]
    }

    pub(super) fn picks(&mut self, count: u32, values: &[u32]) -> Vec<u32> {
        (0..count).map(|_| self.pick(values)).collect()
    }

    pub(super) fn shuffled(&mut self, mut values: Vec<u32>) -> Vec<u32> {
        (1..values.len()).for_each(|last| values.swap(last, self.between(0, last as u32) as usize));
        values
    }
}
