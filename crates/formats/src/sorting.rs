//! The orders that readers and writers need.
//!
//! The compiler makes a copy of the whole sort, about 5 KB, for each call of `sort_by_key`. These functions share one.

/// Moves the items that pass the test to the front. Both parts keep their order.
pub fn put_first<T>(items: &mut [T], is_first: impl Fn(&T) -> bool) {
    sort_by_number(items, |item| u64::from(!is_first(item)));
}

/// Items with equal numbers keep their order.
pub fn sort_by_number<T>(items: &mut [T], number: impl Fn(&T) -> u64) {
    // This sorts pairs of a number and an index, whatever the items are.
    items.sort_by_cached_key(number);
}
