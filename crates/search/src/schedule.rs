//! The order in which each kind of source offers its inputs. It depends only on the seed.

use std::iter;

use crate::source::{Attempt, LARGEST};

/// The largest size comes early, so that even a language that starts slowly gets there.
const FIRST_SWEEP: &[u32] = &[2, 4, 12, LARGEST, 1, 3, 5, 7, 40, 1000, 30_000];
const TINY_SWEEP: &[u32] = &[2, 3, 4, 5, 6, 7, 8, 10, 14, 20];
const LARGE_SWEEP: &[u32] = &[50, 200, 2000, 20_000, LARGEST];
/// These are the sizes of a spec's random inputs. Its largest inputs have a schedule of their own.
const SMALL_SIZES: &[u32] = &[1, 2, 3, 4, 5, 6, 8];
/// An input of a hundred values takes hardly longer to try than a tiny one, and has more room for a rare pattern.
const MIXED_SIZES: &[u32] = &[2, 3, 4, 6, 8, 12, 18, 30, 50, 80, 100, 150];
const RISING_SIZES: &[u32] = &[12, 20, 40, 100, 300, 1500, 8000, 40_000];

pub type Schedule = Box<dyn Iterator<Item = Attempt> + Sync>;

/// This says which sizes a search wants.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sizes {
    /// The limit must be at least 2.
    UpTo(u32),
    Any,
    Largest,
}

impl Sizes {
    fn allow(self, size: u32) -> bool {
        match self {
            Sizes::UpTo(limit) => size <= limit,
            Sizes::Any => true,
            Sizes::Largest => size == LARGEST,
        }
    }
}

/// Offers each of these indices once.
pub fn once_each(indices: Vec<usize>) -> Schedule {
    Box::new(indices.into_iter().map(|index| Attempt { index, ..Attempt::default() }))
}

pub fn of_generator(seed: u64) -> Schedule {
    Box::new((0..).map(move |step| Attempt { seed: seed.wrapping_add(step), ..Attempt::default() }))
}

pub fn of_commands(count: usize, seed: u64) -> Schedule {
    Box::new((0..count).cycle().zip(seeds(seed)).map(|(index, seed)| Attempt { index, seed, size: 0 }))
}

/// Offers a spec's random inputs. `most` must be at least 2, or there would soon be no more to offer.
pub(crate) fn of_spec(most: u32, seed: u64) -> Schedule {
    let round = |sizes, sweeps| iter::repeat_n(sizes, sweeps).chain([RISING_SIZES]);
    let sizes = round(SMALL_SIZES, 10).chain(round(MIXED_SIZES, 40).cycle()).flatten();
    let attempts = sizes.zip(seeds(seed)).map(|(&size, seed)| Attempt { index: 0, seed, size });
    Box::new(attempts.filter(move |attempt| attempt.size <= most))
}

pub(crate) fn of_largest(seed: u64) -> Schedule {
    Box::new(seeds(seed).enumerate().map(|(index, seed)| Attempt { index, seed, size: LARGEST }))
}

/// `is_adversarial` has an entry for each family, and `largest` is the size of the problem's largest input.
pub fn of_families(is_adversarial: Vec<bool>, largest: u32, wanted: Sizes, seed: u64) -> Schedule {
    let later = iter::repeat_n(TINY_SWEEP, 8).chain([LARGE_SWEEP]).cycle();
    let sweeps = [FIRST_SWEEP].into_iter().chain(later).zip(seeds(seed));
    let steps = sweeps.flat_map(|(sizes, seed)| sizes.iter().map(move |&size| (seed, size)));
    Box::new(steps.filter(move |&(_, size)| wanted.allow(size)).flat_map(move |(seed, size)| {
        let mut order: Vec<usize> = (0..is_adversarial.len()).collect();
        // At the largest size each run is slow, and these are the likeliest to matter there.
        order.sort_by_key(|&family| size == LARGEST && !is_adversarial[family]);
        order.into_iter().map(move |index| Attempt { index, seed, size: size.min(largest) })
    }))
}

/// The seeds are far apart, so that two searches with neighbouring seeds share no input.
fn seeds(first: u64) -> impl Iterator<Item = u64> {
    (0..).map(move |step: u64| first.wrapping_add(step.wrapping_mul(1_000_003)))
}
