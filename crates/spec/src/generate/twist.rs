//! One change to a finished list: an odd value, or values that add up or multiply to an interesting number.

use super::dictionary::Dictionary;
use super::scale::Scale;
use super::special::LANDMARKS;
use crate::random::Random;
use crate::ranges::Interval;

#[derive(Clone, Copy, PartialEq)]
pub enum Twist {
    Odd(Spot, OddValue),
    /// So many of the first values add up to this number, or else to a multiple of it.
    Sum(Scale, i128),
    /// The first two values multiply to this number.
    Product(i128),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Spot {
    First,
    Last,
    /// This far after the first.
    After(Scale),
}

#[derive(Clone, Copy, PartialEq)]
pub enum OddValue {
    /// The value is below all the others. `Greatest` is above them.
    Least,
    Greatest,
    /// The value repeats the first one, or in the first place it repeats the last.
    Repeated,
    /// The value is one more or less than it would have been.
    Nudged,
}

/// Returns a number for values to add up or multiply to.
pub fn interesting_total(random: &mut Random, dictionary: &Dictionary) -> i128 {
    let known = dictionary.number(random, Interval::new(3, i64::MAX.into()));
    known.filter(|_| !random.one_in(8)).unwrap_or_else(|| random.pick(&LANDMARKS))
}

impl Twist {
    pub fn any(random: &mut Random, dictionary: &Dictionary) -> Twist {
        let (scale, total) = (Scale::any(random, dictionary), interesting_total(random, dictionary));
        let spot = random.pick(&[Spot::First, Spot::Last, Spot::After(scale)]);
        match random.below(12) {
            0 | 1 => Twist::Sum(Scale::Part(1), total + random.pick(&[-1, 0, 0, 0, 0, 1])),
            2 => Twist::Sum(scale, total),
            3 => Twist::Product(total),
            4 | 5 => Twist::Odd(spot, OddValue::Least),
            6 | 7 => Twist::Odd(spot, OddValue::Greatest),
            8..=10 => Twist::Odd(spot, OddValue::Repeated),
            _ => Twist::Odd(spot, OddValue::Nudged),
        }
    }

    /// Returns the part of `range` that is left for the other values.
    pub fn room(self, range: Interval) -> Interval {
        match self {
            _ if range.low == range.high => range,
            Twist::Odd(_, OddValue::Least) => Interval { low: range.low + 1, ..range },
            Twist::Odd(_, OddValue::Greatest) => Interval { high: range.high - 1, ..range },
            _ => range,
        }
    }

    pub fn apply(self, random: &mut Random, values: &mut [i64], range: Interval) {
        let length = values.len();
        match self {
            _ if length < 2 => {}
            Twist::Odd(spot, odd_value) => {
                let place = spot.of(length);
                let own = i128::from(values[place]);
                values[place] = match odd_value {
                    OddValue::Least => range.low as i64,
                    OddValue::Greatest => range.high as i64,
                    OddValue::Repeated => values[if place == 0 { length - 1 } else { 0 }],
                    OddValue::Nudged if own < range.high => own as i64 + 1,
                    OddValue::Nudged => (own - 1).max(range.low) as i64,
                };
            }
            Twist::Sum(count, total) => add_up_to(&mut values[..count.of(length).max(2)], total, range),
            Twist::Product(total) => {
                let start = 2 + random.any_scale(total.isqrt());
                let factor = (start..start + 1000).find(|factor| total % factor == 0).unwrap_or(1);
                for (value, factor) in values.iter_mut().zip([factor, total / factor]) {
                    *value = factor.clamp(range.low, range.high) as i64;
                }
            }
        }
    }

    /// Twists values that must stay what they are: the least or the greatest moves to its spot.
    pub fn reorder(self, values: &mut Vec<i64>) {
        let places = 0..values.len();
        let (spot, found) = match self {
            Twist::Odd(spot, OddValue::Least) => (spot, places.min_by_key(|&place| values[place])),
            Twist::Odd(spot, OddValue::Greatest) => (spot, places.max_by_key(|&place| values[place])),
            _ => return,
        };
        if let Some(found) = found {
            let place = spot.of(values.len());
            let value = values.remove(found);
            values.insert(place, value);
        }
    }
}

impl Spot {
    fn of(self, length: usize) -> usize {
        match self {
            Spot::First => 0,
            Spot::Last => length - 1,
            Spot::After(distance) => distance.of(length).min(length - 1),
        }
    }
}

/// Changes the values, from the last one on, until they add up to the nearest multiple of `total` but 0.
fn add_up_to(values: &mut [i64], total: i128, range: Interval) {
    let total = total.max(1);
    let sum: i128 = values.iter().map(|&value| i128::from(value)).sum();
    let mut missing = (sum / total).max(1) * total - sum;
    for value in values.iter_mut().rev() {
        let changed = (i128::from(*value) + missing).clamp(range.low, range.high);
        missing -= changed - i128::from(*value);
        *value = changed as i64;
    }
}
