//! Languages that collide in hash tables with a fixed hash.

use super::films::{lists, with_films_in};
use crate::builtin::generate::{Rng, Shape};

/// Against a table that takes a key modulo its number of `buckets`.
pub fn one_bucket(rng: &mut Rng, shape: Shape, buckets: u32) -> Vec<Vec<u32>> {
    let colliding = multiples(shape, buckets);
    // There are too few multiples to grow the table to this size, so random keys do it first.
    let padding = (buckets / 4 * 3).min(shape.first / 2).saturating_sub(colliding.len() as u32);
    let opening = rng.list(padding, 1, shape.max_value);
    let spoken = speakers(rng, shape, opening, &colliding);
    with_films_in(rng, shape, spoken, &colliding)
}

/// Against a table that keeps the low bits of a key.
pub fn same_low_bits(rng: &mut Rng, shape: Shape) -> Vec<Vec<u32>> {
    let colliding = multiples(shape, 1 << 16);
    let spoken = speakers(rng, shape, Vec::new(), &colliding);
    with_films_in(rng, shape, spoken, &colliding)
}

/// Against Python's dict. For a key below 32, CPython tries the slots key, 5 * key + 1 and so on, and PyPy goes
/// on likewise from 6 * key + 1. Keys that follow this rule in their low bits take those slots at any table size.
pub fn filled_probes(rng: &mut Rng, shape: Shape) -> Vec<Vec<u32>> {
    const HIGH_BIT: u32 = 1 << 28;
    let target = rng.between(1, 31);
    let probes = |first: u32| {
        let slots = std::iter::successors(Some(first), |slot| Some((5 * slot + 1) % HIGH_BIT));
        slots.map(|slot| HIGH_BIT + slot).take(shape.first as usize / 5)
    };
    let blockers = probes(target).chain(probes(6 * target + 1)).collect();
    let spoken = speakers(rng, shape, blockers, &[target]);
    let (mut audio, mut subtitles) = (rng.picks(shape.last, &spoken), rng.picks(shape.last, &spoken));
    for (audio, subtitles) in audio.iter_mut().zip(&mut subtitles) {
        *(if rng.one_in(2) { audio } else { subtitles }) = target;
    }
    lists(shape, spoken, audio, subtitles)
}

fn multiples(shape: Shape, step: u32) -> Vec<u32> {
    (1..=(shape.max_value / step).min(shape.first / 4 + 2)).map(|factor| factor * step).collect()
}

/// After the `opening`, each of the `colliding` languages, and then more of them.
fn speakers(rng: &mut Rng, shape: Shape, mut opening: Vec<u32>, colliding: &[u32]) -> Vec<u32> {
    opening.extend(colliding);
    opening.resize_with(shape.first as usize, || rng.pick(colliding));
    opening
}
