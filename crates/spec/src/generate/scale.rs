//! Periods, distances and numbers of different values, stated so that they mean the same at every length.

use super::dictionary::Dictionary;
use crate::random::Random;
use crate::ranges::Interval;

#[derive(Clone, Copy, PartialEq)]
pub enum Scale {
    Fixed(usize),
    Root,
    /// This is the length divided by this number.
    Part(usize),
    AllBut(usize),
}

impl Scale {
    pub fn any(random: &mut Random, dictionary: &Dictionary) -> Scale {
        if random.one_in(4)
            && let Some(number) = dictionary.number(random, Interval::new(5, 1 << 22))
        {
            return Scale::Fixed((number + random.pick(&[-1, 0, 0, 1, 1, 2])) as usize);
        }
        match random.below(12) {
            0..=2 => Scale::Fixed(2),
            3 | 4 => Scale::Fixed(3),
            5 => Scale::Fixed(4 + random.any_scale(60) as usize),
            6 | 7 => Scale::Root,
            8 | 9 => Scale::Part(2),
            10 => Scale::Part(3 + random.below(6)),
            _ => Scale::AllBut(1),
        }
    }

    /// Returns a number from 1 to `length`, or 1 if that is 0.
    pub fn of(self, length: usize) -> usize {
        let wanted = match self {
            Scale::Fixed(number) => number,
            Scale::Root => length.isqrt(),
            Scale::Part(parts) => length.div_ceil(parts),
            Scale::AllBut(number) => length.saturating_sub(number),
        };
        wanted.min(length).max(1)
    }
}
