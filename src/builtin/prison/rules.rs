//! A press is right if no other leaves a smaller sequence.

use std::cmp::Ordering;

use crate::builtin::check::{Rules, refute_index};
use crate::builtin::format::Instance;

/// Sequences up to this length are quoted whole.
const SHOWN_NUMBERS: usize = 8;

/// What is left after this press, which counts from 0.
pub fn left_by(disk: &[u32], press: usize) -> impl Iterator<Item = u32> {
    let start = disk[press] as usize % disk.len();
    (start..disk.len()).chain(0..start).filter(move |&place| place != press).map(|place| disk[place])
}

pub struct Prison;

impl Rules for Prison {
    fn expected(&self, _: usize) -> String {
        "a segment's number".into()
    }

    fn refute(&self, instance: &Instance, _: usize, segment: i64) -> Option<String> {
        refute_index("segment", segment, instance.lists[0].len())
    }

    fn weigh(&self, instance: &Instance, _: usize, given: i64, jury: i64) -> (Ordering, String) {
        let disk = &instance.lists[0];
        let left = |segment: i64| left_by(disk, segment as usize - 1);
        let difference = left(given).zip(left(jury)).zip(1..).find(|((ours, theirs), _)| ours != theirs);
        let Some(((ours, theirs), place)) = difference else { return (Ordering::Equal, String::new()) };
        let reason = if disk.len() - 1 <= SHOWN_NUMBERS {
            let whole =
                |segment| left(segment).map(|number| number.to_string()).collect::<Vec<_>>().join(" ");
            format!("pressing segment {given} leaves {}; segment {jury} leaves {}", whole(given), whole(jury))
        } else {
            format!(
                "pressing segment {given} leaves {ours} at place {place}, the first that differs; \
                 segment {jury} leaves {theirs}"
            )
        };
        (ours.cmp(&theirs), reason)
    }

    #[cfg(test)]
    fn brute_force(&self, instance: &Instance, _: usize) -> Vec<i64> {
        let disk = &instance.lists[0];
        let press = |segment: usize| {
            let mut turned: Vec<(usize, u32)> = disk.iter().copied().enumerate().collect();
            turned.rotate_left(disk[segment] as usize % disk.len());
            turned.into_iter().filter(|&(index, _)| index != segment).map(|(_, number)| number).collect()
        };
        let results: Vec<Vec<u32>> = (0..disk.len()).map(press).collect();
        let best = results.iter().min();
        (1..).zip(&results).filter(|&(_, result)| Some(result) == best).map(|(segment, _)| segment).collect()
    }
}
