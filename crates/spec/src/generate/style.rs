//! Styles of values: where in its range each one lies, and how the values of a series repeat.

use super::random::{Random, mixed};
use crate::ranges::Interval;

#[derive(Clone, Copy, Default)]
pub enum Spread {
    #[default]
    Uniform,
    /// At most this far from zero, or from the end that is nearest to it.
    Small(i128),
    /// At most this far from the upper end.
    High(i128),
    /// At most this far from the lower end.
    Low(i128),
    /// At or next to either end, or zero.
    Ends,
    UpperHalf,
    AnyScale,
    /// At or next to a power of 2 or of 10.
    Round,
    /// Each value in a spread of its own.
    Mixed,
}

impl Spread {
    /// A spread for a series of about `length` values.
    pub fn any(random: &mut Random, length: i64) -> Spread {
        match random.below(20) {
            0..=2 => Spread::Small(1 + random.up_to(2)),
            3 | 4 => Spread::Small(4 + random.up_to(16)),
            5 => Spread::Small(i128::from(length).max(2)),
            6 => Spread::Small(random.pick(&[30, 100, 1000])),
            7 | 8 => Spread::High(0),
            9 => Spread::High(1 + random.any_scale(15)),
            10 => Spread::Low(random.up_to(2)),
            11 => Spread::Ends,
            12 => Spread::UpperHalf,
            13 => Spread::AnyScale,
            14 => Spread::Round,
            15 => Spread::Mixed,
            _ => Spread::Uniform,
        }
    }

    /// `allowed` must not be empty.
    pub fn draw(self, random: &mut Random, allowed: Interval) -> i128 {
        let Interval { low, high } = allowed;
        let origin = 0.clamp(low, high);
        // A distance from the origin, on a side that has room.
        let mut away = |distance: fn(&mut Random, i128) -> i128| {
            if origin == high || (origin > low && random.one_in(2)) {
                origin - distance(random, origin - low)
            } else {
                origin + distance(random, high - origin)
            }
        };
        let value = match self {
            Spread::Uniform => random.within(allowed),
            Spread::Small(reach) => {
                random.within(allowed.meet(Interval::new(origin - reach, origin + reach)))
            }
            Spread::High(reach) => high - random.up_to(reach.min(high - low)),
            Spread::Low(reach) => low + random.up_to(reach.min(high - low)),
            Spread::Ends => random.pick(&[low, low, low + 1, origin, high - 1, high, high, high]),
            Spread::UpperHalf => high - random.up_to((high - low) / 2),
            Spread::AnyScale => away(Random::any_scale),
            Spread::Round => away(round) - origin + random.pick(&[-1, 0, 0, 1]),
            Spread::Mixed => Spread::any(random, 10).draw(random, allowed),
        };
        value.clamp(low, high)
    }
}

fn round(random: &mut Random, most: i128) -> i128 {
    let base: i128 = random.pick(&[2, 2, 10]);
    base.pow(random.below((most + 1).ilog(base) as usize + 1) as u32)
}

#[derive(Clone, Copy, Default)]
enum Pattern {
    #[default]
    Free,
    /// Only this many different values.
    Few(usize),
    Periodic(u64),
    Runs(u64),
    /// One value, and another at this position.
    OddOne(u64),
}

#[derive(Clone, Copy, Default)]
pub struct Style {
    pub spread: Spread,
    pattern: Pattern,
    salt: u64,
}

impl Style {
    pub fn any(random: &mut Random, spread: Spread, length: i64) -> Style {
        let mut part = |most: i64| 1 + random.any_scale(most.into()) as u64;
        let (period, run) = (1 + part(length / 2 - 1), 1 + part(length / 2 - 1));
        let pattern = match random.below(16) {
            0 => Pattern::Few(1),
            1 | 2 => Pattern::Few(2 + random.any_scale((length / 2).into()) as usize),
            3 => Pattern::Periodic(period),
            4 => Pattern::Runs(run),
            5 => {
                let anywhere = 1 + random.up_to((length - 1).into()) as u64;
                Pattern::OddOne(random.pick(&[1, length as u64, anywhere]))
            }
            _ => Pattern::Free,
        };
        Style { spread, pattern, salt: random.next() }
    }

    /// The source of the value at a position. Positions that should be equal get equal sources.
    pub fn source(&self, random: &mut Random, position: i64) -> Random {
        let position = position as u64;
        let key = match self.pattern {
            Pattern::Free => return Random(random.next()),
            Pattern::Few(count) => random.below(count) as u64,
            Pattern::Periodic(period) => position % period,
            Pattern::Runs(length) => position / length,
            Pattern::OddOne(place) => (position == place).into(),
        };
        Random(self.salt ^ mixed(key))
    }

    pub fn draw(&self, random: &mut Random, position: i64, allowed: Interval) -> i128 {
        self.spread.draw(&mut self.source(random, position), allowed)
    }
}
