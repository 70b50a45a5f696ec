//! Orders in which the values of a list can stand.

use super::dictionary::Dictionary;
use super::scale::Scale;
use crate::random::Random;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Arrangement {
    #[default]
    Shuffled,
    Rising,
    Falling,
    /// The values rise and then fall. In a `Valley` they fall and then rise.
    OrganPipe,
    Valley,
    /// The least comes first, then the greatest, the second least and so on. `Widening` is that in reverse.
    Narrowing,
    Widening,
    /// The values rise from this place to the end, and then from the start.
    Rotated(Scale),
    NearlyRising,
}

impl Arrangement {
    pub fn any(random: &mut Random, dictionary: &Dictionary) -> Arrangement {
        match random.below(12) {
            0..=2 => Arrangement::Rising,
            3..=5 => Arrangement::Falling,
            6 => Arrangement::OrganPipe,
            7 => Arrangement::Valley,
            8 => Arrangement::Narrowing,
            9 => Arrangement::Widening,
            10 => Arrangement::Rotated(Scale::any(random, dictionary)),
            _ => Arrangement::NearlyRising,
        }
    }

    /// Puts rising values in this order.
    pub fn apply(self, random: &mut Random, values: &mut [i64]) {
        let length = values.len();
        match self {
            _ if length == 0 => {}
            Arrangement::Shuffled => random.shuffle(values),
            Arrangement::Rising => {}
            Arrangement::Falling => values.reverse(),
            Arrangement::OrganPipe => {
                reorder(values, |place| (2 * place).min(2 * (length - place) - 1));
            }
            Arrangement::Valley => {
                values.reverse();
                Arrangement::OrganPipe.apply(random, values);
            }
            Arrangement::Narrowing => {
                reorder(values, |place| if place % 2 == 0 { place / 2 } else { length - 1 - place / 2 });
            }
            Arrangement::Widening => {
                Arrangement::Narrowing.apply(random, values);
                values.reverse();
            }
            Arrangement::Rotated(start) => values.rotate_left(start.of(length)),
            Arrangement::NearlyRising => {
                for _ in 0..=random.below(3) {
                    values.swap(random.below(length), random.below(length));
                }
            }
        }
    }
}

/// Puts at each place the value that was at `origin` of it.
fn reorder(values: &mut [i64], origin: impl Fn(usize) -> usize) {
    let before = values.to_vec();
    for (place, value) in values.iter_mut().enumerate() {
        *value = before[origin(place)];
    }
}
