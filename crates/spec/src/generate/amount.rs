//! How large a count is among those that the size and the spec allow.

use super::dictionary::Dictionary;
use super::plan::{Role, Rules};
use crate::random::Random;
use crate::ranges::Interval;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Amount {
    #[default]
    Top,
    /// The count is as small as it can be, but not 0.
    Least,
    /// This much below the top.
    Below(i128),
    /// The count is so many 256ths of the way to the top.
    Share(u8),
    /// The number of its binary digits is so many 256ths of the way to the top.
    Digits(u8),
    /// This is the least count at which later counts can use up the bound that they share with it.
    Filling,
    /// The count is about as large as those later counts.
    Balanced,
    /// There are so few vertices that the edges can join nearly all of them.
    Dense(i128),
    /// There are as many edges as a tree on the vertices has.
    Sparse,
    /// The count is next to the largest power of two that fits.
    PowerOfTwo { offset: i128 },
    /// The count is next to one of the largest numbers of the dictionary that fit.
    Known { skipped: usize, offset: i128 },
}

impl Amount {
    pub fn plain(random: &mut Random, role: Role) -> Amount {
        let share = random.next_u64() as u8;
        match (role, random.below(12)) {
            (Role::Rival, 0) => Amount::Least,
            (Role::Rival, 1..=3) => Amount::Filling,
            (Role::Rival, 4 | 5) => Amount::Digits(share),
            (Role::Rival, 6) => Amount::Balanced,
            (Role::Vertices, 0..=2) => Amount::Dense(random.up_to(2)),
            (Role::Vertices, 3..=5) => Amount::Share(share | 128),
            (_, 7) => Amount::Below(random.up_to(2)),
            (_, 8 | 9) => Amount::Share(share),
            (_, 10) => Amount::Digits(share),
            _ => Amount::Top,
        }
    }

    pub fn rare(random: &mut Random, dictionary: &Dictionary) -> Amount {
        let offset = random.pick(&[-1, 0, 0, 1, 1, 2]);
        if dictionary.numbers.is_empty() || random.one_in(4) {
            return Amount::PowerOfTwo { offset };
        }
        Amount::Known { skipped: random.pick(&[0, 0, 0, 1, 1, 2, 3]), offset }
    }

    /// Says whether the largest size leaves it as it is. Other amounts only keep small inputs varied.
    pub fn suits_largest(self, role: Role) -> bool {
        match self {
            Amount::Known { .. } => true,
            Amount::Least | Amount::Filling | Amount::Balanced | Amount::Digits(_) => role == Role::Rival,
            _ => false,
        }
    }

    /// `wanted` must not be empty.
    pub fn of(self, wanted: Interval, rules: Option<&Rules>, dictionary: &Dictionary) -> i128 {
        let Interval { low, high } = wanted;
        let rivalry = rules.map(|rules| rules.rivalry).unwrap_or_default();
        let count = match self {
            Amount::Top | Amount::Sparse => high,
            Amount::Least => 1,
            Amount::Below(distance) => high - distance,
            Amount::Share(share) => low + (high - low + 1) * i128::from(share) / 256,
            Amount::Digits(share) => {
                let digits = (i128::from((high - low + 1).ilog2()) + 1) * i128::from(share);
                low + ((256 + digits % 256) << (digits / 256)) / 256 - 1
            }
            Amount::Filling => rivalry.filling.max(1),
            Amount::Balanced if (1..=high).contains(&rivalry.balanced) => rivalry.balanced,
            Amount::Balanced if rivalry.is_sum => high / 2,
            Amount::Balanced => high.max(0).isqrt(),
            Amount::Dense(more)
                if rules.is_some_and(|rules| high == rules.range.high) && rivalry.balanced > 0 =>
            {
                rivalry.balanced + more
            }
            Amount::Dense(more) => (2 * high.max(0)).isqrt() + 1 + more,
            Amount::PowerOfTwo { offset } => (1 << (high - offset).max(1).ilog2()) + offset,
            Amount::Known { skipped, offset } => {
                let known = dictionary.largest_up_to(high - offset, skipped);
                known.map(|known| known + offset).filter(|&count| count >= low).unwrap_or(high)
            }
        };
        count.clamp(low, high)
    }
}
