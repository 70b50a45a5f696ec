//! Attacks a quicksort whose pivot is at a fixed place. If each pivot is the least value that is left, a partition
//! makes only a swap or two. Following those swaps tells where each value must start.

use std::sync::Arc;

use super::targets::{Room, Targets, Variants};

#[derive(Clone, Copy, PartialEq)]
enum Pivot {
    First,
    /// The pivot is at `(low + high) / 2`.
    Middle,
    /// The pivot is at `(low + high + 1) / 2`, as with an end that is not included.
    UpperMiddle,
    /// This is the median of the first value, the last one and that in the `Middle`.
    Median,
    UpperMedian,
}

/// This says where the pivot waits during a partition.
#[derive(Clone, Copy)]
enum Scheme {
    /// It stays in its place. Moving it to the front leaves the other values in the same order.
    Hoare,
    /// It waits at the end.
    Lomuto,
    /// It waits just before the end.
    Sedgewick,
}

/// The first few are tried on any program. Sorted values also break a pivot that is the last value.
const SORTS: [(&str, Pivot, Scheme); 9] = [
    ("its middle value", Pivot::Middle, Scheme::Hoare),
    ("a median of three", Pivot::Median, Scheme::Hoare),
    ("its first or last value", Pivot::First, Scheme::Hoare),
    ("its middle value, moved to the end", Pivot::Middle, Scheme::Lomuto),
    ("its upper middle value", Pivot::UpperMiddle, Scheme::Hoare),
    ("a median of three, moved to the end", Pivot::Median, Scheme::Lomuto),
    ("a median of three, moved next to the end", Pivot::Median, Scheme::Sedgewick),
    ("a median of three with the upper middle", Pivot::UpperMedian, Scheme::Hoare),
    ("its upper middle value, moved to the end", Pivot::UpperMiddle, Scheme::Lomuto),
];
const USUAL_SORTS: usize = 2;

pub fn variants(targets: &Targets) -> Variants {
    let mut recipes = SORTS.into_iter().filter_map(|(name, pivot, scheme)| {
        // In a narrow range, the values that come last are equal.
        let give = move |room: &Room| {
            let value = |rank: usize| room.low.saturating_add(rank as i64).min(room.high);
            Some(ranks(room.length, pivot, scheme).into_iter().map(value).collect())
        };
        let name = format!("values against a quicksort that splits at {name}");
        targets.with_numbers(&name, |series| series.order.is_none(), Arc::new(give))
    });
    Variants { usual: recipes.by_ref().take(USUAL_SORTS).collect(), rare: recipes.collect() }
}

/// Returns a permutation of `0..length`.
fn ranks(length: usize, pivot: Pivot, scheme: Scheme) -> Vec<usize> {
    // For each place, this says where the value that is now there started.
    let mut starts: Vec<usize> = (0..length).collect();
    let mut low = 0;
    while low + 3 < length {
        let high = length - 1;
        let chosen = match pivot {
            Pivot::First => low,
            Pivot::Middle | Pivot::Median => (low + high) / 2,
            Pivot::UpperMiddle | Pivot::UpperMedian => (low + high).div_ceil(2),
        };
        // A median is the second least value, and the least one is at the front already.
        if matches!(pivot, Pivot::Median | Pivot::UpperMedian) {
            low += 1;
        }
        let waiting = match scheme {
            Scheme::Hoare => chosen,
            Scheme::Lomuto => high,
            Scheme::Sedgewick => high - 1,
        };
        starts.swap(chosen, waiting);
        starts.swap(low, waiting);
        low += 1;
    }
    let mut ranks = vec![0; length];
    for (rank, start) in starts.into_iter().enumerate() {
        ranks[start] = rank;
    }
    ranks
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Sorts, and returns the total length of the parts that it splits.
    fn quicksort(values: &mut [usize], pivot: Pivot, scheme: Scheme) -> usize {
        if values.len() < 4 {
            values.sort_unstable();
            return 0;
        }
        let high = values.len() - 1;
        let chosen = match pivot {
            Pivot::First => 0,
            Pivot::Middle | Pivot::Median => high / 2,
            Pivot::UpperMiddle | Pivot::UpperMedian => values.len() / 2,
        };
        if matches!(pivot, Pivot::Median | Pivot::UpperMedian) {
            let mut three = [values[0], values[chosen], values[high]];
            three.sort_unstable();
            [values[0], values[chosen], values[high]] = three;
        }
        let value = values[chosen];
        let (left_end, right_start) = match scheme {
            Scheme::Hoare => hoare(values, value),
            Scheme::Lomuto => lomuto(values, chosen),
            Scheme::Sedgewick => lomuto(&mut values[..high], chosen),
        };
        let left = quicksort(&mut values[..left_end], pivot, scheme);
        values.len() + left + quicksort(&mut values[right_start..], pivot, scheme)
    }

    fn hoare(values: &mut [usize], pivot: usize) -> (usize, usize) {
        let (mut left, mut end) = (0, values.len());
        while left < end {
            left += values[left..].iter().position(|&value| value >= pivot).unwrap();
            end = 1 + values[..end].iter().rposition(|&value| value <= pivot).unwrap();
            if left < end {
                values.swap(left, end - 1);
                (left, end) = (left + 1, end - 1);
            }
        }
        (end, left)
    }

    fn lomuto(values: &mut [usize], chosen: usize) -> (usize, usize) {
        let (high, mut smaller) = (values.len() - 1, 0);
        values.swap(chosen, high);
        for place in 0..high {
            if values[place] < values[high] {
                values.swap(smaller, place);
                smaller += 1;
            }
        }
        values.swap(smaller, high);
        (smaller, smaller + 1)
    }

    #[test]
    fn each_quicksort_takes_quadratic_time_on_its_values() {
        for (name, pivot, scheme) in SORTS {
            for length in [400, 401] {
                let mut values = ranks(length, pivot, scheme);
                assert!(quicksort(&mut values, pivot, scheme) >= length * length / 4 - 10, "{name}");
                assert_eq!(values, Vec::from_iter(0..length), "{name}");
            }
        }
    }
}
