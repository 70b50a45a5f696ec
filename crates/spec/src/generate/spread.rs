//! Where in its range a value lies.

use super::dictionary::Dictionary;
use super::special;
use crate::random::Random;
use crate::ranges::Interval;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Spread {
    #[default]
    Uniform,
    /// A value is at most this far from zero, or from the end that is nearest to zero.
    Small(i128),
    /// This is like `Small`, with the length of the series as the distance.
    WithinLength,
    /// A value is at most this far from the upper end.
    High(i128),
    /// A value is at most this far from the lower end.
    Low(i128),
    /// A value is zero, or is at or next to either end.
    Ends,
    /// A value is in the last of this many parts of the range. `FirstPart` takes the first.
    LastPart(i128),
    FirstPart(i128),
    Middle,
    AnyScale,
    /// A value is at or next to a power, a square, a factorial or the like.
    Round,
    /// A value is `Round` or has remarkable factors, which take longer to find.
    Special,
    /// A value is at or next to one of these.
    Among([i64; 3]),
    MultipleOf(i128),
    /// Each value has a spread of its own.
    Mixed,
}

impl Spread {
    pub fn plain(random: &mut Random) -> Spread {
        match random.below(20) {
            0..=2 => Spread::Small(1 + random.up_to(2)),
            3 | 4 => Spread::Small(4 + random.up_to(16)),
            5 => Spread::WithinLength,
            6 => Spread::Small(random.pick(&[30, 100, 1000])),
            7 | 8 => Spread::High(0),
            9 => Spread::High(1 + random.any_scale(15)),
            10 => Spread::Low(random.up_to(2)),
            11 => Spread::Ends,
            12 => Spread::LastPart(2),
            13 => Spread::AnyScale,
            14 => Spread::Round,
            15 => Spread::Mixed,
            _ => Spread::Uniform,
        }
    }

    /// Returns a spread that aims at rare values of `range`.
    pub fn rare(random: &mut Random, dictionary: &Dictionary, range: Interval) -> Spread {
        let known = [(); 3].map(|()| dictionary.number(random, range).map(|number| number as i64));
        match (random.below(12), known) {
            (0..=2, [Some(first), Some(second), Some(third)]) => Spread::Among([first, second, third]),
            (3, [Some(number), ..]) => Spread::Among([number; 3]),
            (4, [Some(number), ..]) if number > 1 => Spread::MultipleOf(number.into()),
            (5, _) => Spread::MultipleOf(2 + random.any_scale(range.magnitude().isqrt())),
            (6, _) => Spread::High(1 + random.up_to(3)),
            (7, _) => random.pick(&[Spread::Middle, Spread::FirstPart(16), Spread::LastPart(16)]),
            _ => Spread::Special,
        }
    }

    /// `allowed` must not be empty.
    pub fn draw(self, random: &mut Random, allowed: Interval) -> i128 {
        let Interval { low, high } = allowed;
        let origin = 0.clamp(low, high);
        let is_downwards = |random: &mut Random| origin == high || (origin > low && random.one_in(2));
        let value = match self {
            Spread::Uniform => random.within(allowed),
            Spread::Small(reach) => {
                random.within(allowed.meet(Interval::new(origin - reach, origin + reach)))
            }
            Spread::WithinLength => Spread::Small(10).draw(random, allowed),
            Spread::High(reach) => high - random.up_to(reach.min(high - low)),
            Spread::Low(reach) => low + random.up_to(reach.min(high - low)),
            Spread::Ends => random.pick(&[low, low, low + 1, origin, high - 1, high, high, high]),
            Spread::LastPart(parts) => high - random.up_to((high - low) / parts),
            Spread::FirstPart(parts) => low + random.up_to((high - low) / parts),
            Spread::Middle => low + (high - low) / 2,
            Spread::AnyScale if is_downwards(random) => origin - random.any_scale(origin - low),
            Spread::AnyScale => origin + random.any_scale(high - origin),
            Spread::Round | Spread::Special => {
                let has_factors = self == Spread::Special && random.one_in(2);
                let find = if has_factors { special::by_factors } else { special::by_formula };
                let is_negative = high <= 0 || (low < 0 && random.one_in(2));
                if is_negative { -find(random, -low) } else { find(random, high) }
            }
            Spread::Among(numbers) => i128::from(random.pick(&numbers)) + random.pick(&[-1, 0, 0, 0, 1]),
            Spread::MultipleOf(step) => {
                let factors = Interval::new(-(-low).div_euclid(step), high.div_euclid(step));
                if factors.low > factors.high {
                    return random.within(allowed);
                }
                step * random.pick(&[Spread::AnyScale, Spread::Uniform]).draw(random, factors)
            }
            Spread::Mixed => Spread::plain(random).draw(random, allowed),
        };
        value.clamp(low, high)
    }
}
