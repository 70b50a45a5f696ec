//! Finds two equal entries, for `distinct` and for the edges of a simple graph.

/// The places, from 1, of two equal entries, the second of which is as early as can be.
pub fn first_repetition<T: Ord>(entries: impl Iterator<Item = T>) -> Option<[usize; 2]> {
    let mut entries: Vec<(T, usize)> = entries.zip(1..).collect();
    entries.sort_unstable();
    let equal = entries.windows(2).filter(|pair| pair[0].0 == pair[1].0);
    equal.map(|pair| [pair[0].1, pair[1].1]).min_by_key(|&[_, second]| second)
}
