//! Finds two equal entries, for `distinct` and for the edges of a simple graph.

use std::cmp::Ordering;

use crate::sorting::sorted_places;

/// Adds one part of an entry to its fingerprint. Equal entries get equal fingerprints, and others seldom do.
pub fn fingerprint(so_far: i64, part: i64) -> i64 {
    so_far.wrapping_mul(0x9e37_79b9_7f4a_7c15_u64 as i64).wrapping_add(part)
}

/// Sorting plain numbers is several times faster than [`first_repetition`], which is needed only if this fails.
pub fn all_differ(mut fingerprints: Vec<i64>) -> bool {
    fingerprints.sort_unstable();
    fingerprints.windows(2).all(|pair| pair[0] != pair[1])
}

/// Returns the places, from 1, of two equal entries, the second of which is as early as can be.
pub fn first_repetition(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Option<[usize; 2]> {
    let places = sorted_places(count, compare);
    let equal = places.windows(2).filter(|pair| compare(pair[0], pair[1]).is_eq());
    equal.map(|pair| [pair[0] + 1, pair[1] + 1]).min_by_key(|&[_, second]| second)
}
