//! Attacks hash tables that put a number in the bucket `number % buckets`. All multiples of `buckets` then share one.

use std::collections::HashSet;
use std::sync::Arc;

use super::targets::{Room, Series, Targets, Variants};
use crate::generate::Recipe;

/// These are the bucket counts through which an `unordered_map` of GCC 12 grows.
const GCC_BUCKETS: [usize; 17] = [
    13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10_273, 20_753, 42_043, 85_229, 172_933, 351_061, 712_697,
    1_447_153,
];

/// These are the sizes through which a hash table grows.
pub type Table = Vec<TableSize>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TableSize {
    pub buckets: usize,
    /// The table has this size from that many keys on.
    pub least_keys: usize,
}

pub fn against_gcc(targets: &Targets, known: &[Table]) -> Variants {
    let tables = if known.is_empty() { vec![gcc_table()] } else { known.to_vec() };
    let mut variants = Variants::default();
    for table in tables {
        variants.usual.extend(colliding(targets, "values that collide in GCC's hash tables", table.clone()));
        let give = move |room: &Room| colliding_sums(&table, room);
        let suits = |series: &Series| !series.is_distinct;
        variants.rare.extend(targets.with_numbers(
            "prefix sums that collide in GCC's hash tables",
            suits,
            Arc::new(give),
        ));
    }
    variants
}

pub fn against_masks(targets: &Targets) -> Variants {
    // A `gp_hash_table` doubles when it is half full.
    let table =
        (3..24).map(|bits| TableSize { buckets: 1 << bits, least_keys: (1 << bits) / 4 + 1 }).collect();
    Variants {
        usual: Vec::from_iter(colliding(targets, "multiples of a power of two", table)),
        rare: Vec::new(),
    }
}

fn gcc_table() -> Table {
    let before = [0].into_iter().chain(GCC_BUCKETS);
    GCC_BUCKETS
        .into_iter()
        .zip(before)
        .map(|(buckets, keys)| TableSize { buckets, least_keys: keys + 1 })
        .collect()
}

fn colliding(targets: &Targets, name: &str, table: Table) -> Option<Recipe> {
    let give = move |room: &Room| {
        if room.is_distinct { Some(distinct_keys(&table, room)) } else { repeated_keys(&table, room) }
    };
    targets.with_numbers(name, |series| !series.is_permutation, Arc::new(give))
}

/// Returns each size with the most keys that the table holds at it, out of `length`.
fn with_most_keys(table: &Table, length: usize) -> impl Iterator<Item = (TableSize, usize)> {
    let most = table.iter().skip(1).map(|next| next.least_keys - 1).chain([usize::MAX]);
    let sizes = table.iter().copied().zip(most.map(move |most| most.min(length)));
    sizes.filter(move |(size, _)| size.least_keys <= length)
}

/// Returns the positive values of the range that fall in one bucket. Negative ones would fall in another.
fn bucket(room: &Room, buckets: usize, number: usize) -> impl Iterator<Item = i64> + Clone {
    let low = room.low.max(1);
    (low..=room.high).skip((number as i64 - low).rem_euclid(buckets as i64) as usize).step_by(buckets)
}

/// Brings the table to the size at which the range allows the most work, and then walks one bucket again and again.
fn repeated_keys(table: &Table, room: &Room) -> Option<Vec<i64>> {
    let width = usize::try_from(room.high.checked_sub(room.low.max(1))?).ok()?;
    let plans = with_most_keys(table, room.length).filter(|(size, _)| size.buckets <= width);
    let plans = plans.map(|(size, most)| (size, most.min(width / size.buckets).min(room.length / 2)));
    let (size, chain) =
        plans.max_by_key(|&(size, chain)| chain * (room.length - chain.max(size.least_keys)))?;
    let others = (room.low.max(1)..=room.high).filter(|key| key % size.buckets as i64 != 0);
    let others = others.take(size.least_keys.saturating_sub(chain));
    // A new key goes to the front of its bucket. So the first keys are the deepest, unless growing has mixed them.
    let deep = if size.least_keys == 1 { chain.div_ceil(8) } else { chain };
    let multiples = bucket(room, size.buckets, 0);
    let keys = others.chain(multiples.clone().take(chain)).chain(multiples.take(deep).cycle());
    Some(keys.take(room.length).collect())
}

/// At each size of the table, the new keys fill as few buckets as the range allows.
fn distinct_keys(table: &Table, room: &Room) -> Vec<i64> {
    let (mut keys, mut used) = (Vec::new(), HashSet::new());
    for (size, most) in with_most_keys(table, room.length) {
        let candidates = (0..size.buckets).flat_map(|number| bucket(room, size.buckets, number));
        keys.extend(candidates.filter(|&key| used.insert(key)).take(most.saturating_sub(keys.len())));
    }
    keys
}

/// Returns equal values, whose prefix sums are different keys of one bucket.
fn colliding_sums(table: &Table, room: &Room) -> Option<Vec<i64>> {
    let work = |size: TableSize, most: usize| most.pow(2).saturating_sub(size.least_keys.pow(2));
    let plans = with_most_keys(table, room.length)
        .filter_map(|(size, most)| Some((work(size, most), bucket(room, size.buckets, 0).next()?)));
    plans.max().map(|(_, value)| vec![value; room.length])
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Says how many keys share the bucket of each value as it is put in, in all.
    fn work(values: impl IntoIterator<Item = i64>) -> usize {
        let (mut keys, mut sizes, mut work) = (HashSet::new(), GCC_BUCKETS.into_iter(), 0);
        let mut chains: Vec<usize> = Vec::new();
        for value in values {
            if keys.insert(value as usize) {
                if keys.len() > chains.len() {
                    chains = vec![0; sizes.next().unwrap()];
                    let buckets = chains.len();
                    keys.iter().for_each(|key| chains[key % buckets] += 1);
                } else {
                    let buckets = chains.len();
                    chains[value as usize % buckets] += 1;
                }
            }
            work += chains[value as usize % chains.len()];
        }
        work
    }

    #[test]
    fn the_keys_fit_their_range_and_make_long_chains() {
        let (table, length) = (gcc_table(), 20_000);
        for (low, high, chain) in
            [(1, 1_000_000, 800), (-1_000_000_000, 1_000_000_000, 5000), (0, i64::MAX, 5000)]
        {
            let room = Room { length, low, high, is_distinct: false };
            let (repeated, distinct) = (repeated_keys(&table, &room).unwrap(), distinct_keys(&table, &room));
            assert!(repeated.iter().chain(&distinct).all(|key| (low..=high).contains(key)));
            assert_eq!(HashSet::<&i64>::from_iter(&distinct).len(), length);
            assert!(work(repeated) > chain * length, "{high}");
            assert!(work(distinct) > chain * length / 30, "{high}");
            let step = colliding_sums(&table, &room).unwrap()[0];
            assert!(work((1..=length as i64).map(|count| count * step)) > 5000 * length);
        }
        assert!(work(1..=length as i64) < 2 * length);
    }
}
