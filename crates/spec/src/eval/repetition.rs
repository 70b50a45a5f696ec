//! Finds two equal entries, for `distinct` and for the edges of a simple graph.

/// Adds one part of an entry to its fingerprint. Equal entries get equal fingerprints, and others seldom do.
pub fn fingerprint(so_far: u64, part: u64) -> u64 {
    so_far.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(part)
}

/// Sorting plain numbers is several times faster than [`first_repetition`], which is needed only if this fails.
pub fn all_differ(mut fingerprints: Vec<u64>) -> bool {
    fingerprints.sort_unstable();
    fingerprints.windows(2).all(|pair| pair[0] != pair[1])
}

/// The places, from 1, of two equal entries, the second of which is as early as can be.
pub fn first_repetition<T: Ord>(entries: impl Iterator<Item = T>) -> Option<[usize; 2]> {
    let mut entries: Vec<(T, usize)> = entries.zip(1..).collect();
    entries.sort_unstable();
    let equal = entries.windows(2).filter(|pair| pair[0].0 == pair[1].0);
    equal.map(|pair| [pair[0].1, pair[1].1]).min_by_key(|&[_, second]| second)
}
