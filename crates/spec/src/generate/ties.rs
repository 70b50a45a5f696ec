//! Values that follow from earlier ones: a number that is nearly another, or a list that is nearly another.

use super::dictionary::Dictionary;
use super::twist::interesting_total;
use crate::random::Random;
use crate::ranges::Interval;
use crate::tree::VariableId;

/// [`keep_sums`] chooses among this many of the lowest runs of numbers.
const MOST_STARTS: usize = 100;

/// A number is worked out from a value of `partner`, which may be the previous one of its own series.
#[derive(Clone, Copy, PartialEq)]
pub struct Tie {
    pub partner: VariableId,
    pub link: Link,
    pub offset: i128,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Link {
    Same,
    /// The number is at most 2 away from the partner.
    Near,
    Times(i128),
    Half,
    Square,
    Root,
    AnyMultiple,
    /// The number is as far from the upper end as the partner is from the lower one.
    Opposite,
    Plus(i128),
    AddsUpTo(i128),
    MultipliesTo(i128),
    /// This and the next two combine the partner and the number before it.
    Sum,
    Difference,
    Product,
}

impl Tie {
    pub fn any(random: &mut Random, dictionary: &Dictionary, partner: VariableId) -> Tie {
        let total = interesting_total(random, dictionary);
        let link = match random.below(20) {
            0..=3 => Link::Same,
            4..=6 => Link::Near,
            7 | 8 => Link::Times(random.pick(&[2, 2, 2, 3, 10, -1])),
            9 => Link::Half,
            10 => random.pick(&[Link::Square, Link::Root]),
            11 => Link::AnyMultiple,
            12 => Link::Opposite,
            13 => Link::Plus(total),
            14 | 15 => Link::AddsUpTo(total),
            16 => Link::MultipliesTo(total),
            17 => Link::Sum,
            18 => Link::Difference,
            _ => Link::Product,
        };
        Tie { partner, link, offset: random.pick(&[-1, 0, 0, 0, 1]) }
    }

    /// Returns the number that goes with the partner's `value` and the one `before` that, if it is allowed.
    pub fn number(&self, random: &mut Random, value: i128, before: i128, allowed: Interval) -> Option<i128> {
        let number = match self.link {
            Link::Same => value,
            Link::Near => value - 2 + random.up_to(4),
            Link::Times(factor) => value * factor,
            Link::Half => value / 2,
            Link::Square => value * value,
            Link::Root => value.checked_isqrt()?,
            Link::AnyMultiple => value * (1 + random.any_scale(allowed.high.checked_div(value)? - 1)),
            Link::Opposite => allowed.high + allowed.low.min(1) - value,
            Link::Plus(distance) => value + distance,
            Link::AddsUpTo(total) => total - value,
            Link::MultipliesTo(total) => total.checked_div(value)?,
            Link::Sum => before + value,
            Link::Difference => (before - value).abs(),
            Link::Product => before * value,
        };
        Some(number + self.offset).filter(|&number| allowed.contains(number))
    }
}

/// This says how a list or a word repeats the one before it.
#[derive(Clone, Copy, PartialEq)]
pub enum Echo {
    Equal,
    Reversed,
    Shuffled,
    Rotated,
    /// Only the last value differs. With `OneChanged` it may be any one.
    LastChanged,
    OneChanged,
    TwoSwapped,
    ShuffledAndChanged,
    /// The numbers differ where they can, but have the same sums of their first few powers.
    SameSums,
    /// This is a stretch of it.
    Part,
}

impl Echo {
    pub fn any(random: &mut Random) -> Echo {
        use Echo::*;
        let all = [
            Equal,
            Reversed,
            Shuffled,
            Rotated,
            LastChanged,
            OneChanged,
            TwoSwapped,
            ShuffledAndChanged,
            SameSums,
            Part,
        ];
        random.pick(&all)
    }

    /// Writes as much of `earlier` as fits over `own`. `other` gives a value that differs from its argument.
    pub fn apply<T: Copy>(self, random: &mut Random, earlier: &[T], own: &mut [T], other: impl Fn(T) -> T) {
        let length = own.len().min(earlier.len());
        if length == 0 {
            return;
        }
        let start = if self == Echo::Part { random.below(earlier.len() - length + 1) } else { 0 };
        let own = &mut own[..length];
        own.copy_from_slice(&earlier[start..start + length]);
        let place = random.below(length);
        match self {
            Echo::Equal | Echo::Part => {}
            Echo::Reversed => own.reverse(),
            Echo::Shuffled | Echo::SameSums => random.shuffle(own),
            Echo::Rotated => own.rotate_left(place),
            Echo::LastChanged => own[length - 1] = other(own[length - 1]),
            Echo::OneChanged => own[place] = other(own[place]),
            Echo::TwoSwapped => own.swap(place, random.below(length)),
            Echo::ShuffledAndChanged => {
                own[place] = other(own[place]);
                random.shuffle(own);
            }
        }
    }
}

/// Changes some values so that the sums of their powers up to `degree` stay, if it finds suitable ones. By
/// Prouhet's rule, among 2^(degree + 1) numbers in a row, those at places with an even number of ones have the
/// same such sums as the others.
pub fn keep_sums(random: &mut Random, values: &mut [i64], degree: u32, range: Interval) {
    let mut sorted = values.to_vec();
    sorted.sort_unstable();
    sorted.dedup();
    let has = |value: i128| i64::try_from(value).is_ok_and(|value| sorted.binary_search(&value).is_ok());
    let offsets: Vec<i128> = (0..2i128 << degree).filter(|offset| offset.count_ones() % 2 == 0).collect();
    let mut starts = Vec::new();
    for start in sorted.iter().map(|&value| i128::from(value)) {
        let fits = start + (2 << degree) <= range.high + 1;
        if fits && starts.len() < MOST_STARTS && offsets.iter().all(|offset| has(start + offset)) {
            starts.push(start);
        }
    }
    if starts.is_empty() {
        return;
    }
    let start = random.pick(&starts);
    // A new value is at a place with an odd number of ones, so it is never changed again.
    for offset in offsets {
        if let Some(value) = values.iter_mut().rfind(|value| i128::from(**value) == start + offset) {
            *value = (start + (offset ^ 1)) as i64;
        }
    }
}
