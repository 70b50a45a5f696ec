//! Stable sorting that is compiled only once.
//!
//! The standard sorts are compiled anew for each type and each closure, which takes several kilobytes every time. So
//! this crate calls them directly only on plain numbers, and sorts everything else here.

use std::cmp::Ordering;

/// Returns the places from 0 to `count - 1` in the order that `compare` gives them. Equal places keep their order.
#[inline(never)]
pub fn sorted_places(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut places: Vec<usize> = (0..count).collect();
    places.sort_by(|&one, &other| compare(one, other));
    places
}

/// Does the same as the standard `sort_by_key`.
pub fn sort_by_key<T: Clone, K: Ord>(values: &mut [T], key: impl Fn(&T) -> K) {
    let places = sorted_places(values.len(), &|one, other| key(&values[one]).cmp(&key(&values[other])));
    let unsorted = values.to_vec();
    for (value, place) in values.iter_mut().zip(places) {
        *value = unsorted[place].clone();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_standard_sort() {
        for length in 0..60 {
            let mut values: Vec<u32> = (0..length).map(|place| place * 37 % 101).collect();
            let mut expected = values.clone();
            expected.sort_by_key(|value| value % 5);
            sort_by_key(&mut values, |value| value % 5);
            assert_eq!(values, expected);
        }
    }
}
