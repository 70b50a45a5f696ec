//! A seeded source of numbers (SplitMix64). It uses only integers, so it is the same on every machine.

use crate::ranges::Interval;

pub struct Random(pub u64);

/// Spreads every bit of `value` over the whole result.
pub fn mixed(value: u64) -> u64 {
    let value = (value ^ value >> 30).wrapping_mul(0xbf58476d1ce4e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d049bb133111eb);
    value ^ value >> 31
}

impl Random {
    pub fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e3779b97f4a7c15);
        mixed(self.0)
    }

    /// Draws a number from 0 to `bound - 1`. It is 0 if the bound is 0.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.next_u64()) * bound as u128) >> 64) as usize
    }

    pub fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    /// Draws from 0 to `most`, which counts as 0 if it is negative and as 2^64 - 1 if it is larger than that.
    pub(crate) fn up_to(&mut self, most: i128) -> i128 {
        ((u128::from(self.next_u64()) * (most.clamp(0, u64::MAX.into()) as u128 + 1)) >> 64) as i128
    }

    /// Draws from 0 to `most`, with every number of binary digits equally likely.
    pub(crate) fn any_scale(&mut self, most: i128) -> i128 {
        let most = most.clamp(0, u64::MAX.into());
        let digits = self.below(129 - most.leading_zeros() as usize);
        let least = (1 << digits) >> 1;
        least + self.up_to(most.min((1 << digits) - 1) - least)
    }

    pub(crate) fn within(&mut self, interval: Interval) -> i128 {
        interval.low + self.up_to(interval.high - interval.low)
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    pub(crate) fn shuffle<T>(&mut self, values: &mut [T]) {
        for last in 1..values.len() {
            values.swap(last, self.below(last + 1));
        }
    }
}
