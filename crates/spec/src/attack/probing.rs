//! Attacks CPython's `dict` and `set`. A number is its own hash there, and the slots that it tries are fixed. So other
//! keys can take those slots first. The rules are those of `Objects/dictobject.c` and `Objects/setobject.c`.

use std::collections::HashSet;
use std::sync::Arc;

use super::targets::{Room, Targets, Variants};

/// A larger number is not its own hash.
const LARGEST_KEY: i64 = (1 << 61) - 2;
/// After each jump, a set also tries this many of the next slots.
const LINEAR_PROBES: usize = 9;
/// After this many jumps, the next slot of a key below 2^30 no longer depends on the key.
const OWN_JUMPS: usize = 6;
const MOST_CANDIDATES: usize = 5_000_000;

#[derive(Clone, Copy)]
enum Table {
    Dict,
    Set,
}

pub fn variants(targets: &Targets) -> Variants {
    let mut variants = Variants::default();
    for (table, name) in [(Table::Dict, "dict"), (Table::Set, "set")] {
        let name = format!("values that collide in Python's {name}");
        let give = move |room: &Room| keys(table, room);
        variants.usual.extend(targets.with_numbers(&name, |series| !series.is_permutation, Arc::new(give)));
    }
    variants
}

impl Table {
    /// Returns the most keys that fit before the table grows.
    fn most_keys(self, slots: usize) -> usize {
        match self {
            Table::Dict => slots * 2 / 3,
            Table::Set => ((slots - 1) * 3 - 1) / 5,
        }
    }

    fn grown(self, slots: usize) -> usize {
        match self {
            Table::Set if self.most_keys(slots) < 50_000 => slots * 4,
            _ => slots * 2,
        }
    }

    /// Returns the slots that a key tries in its first `jumps` jumps, in order.
    fn probes(self, key: i64, slots: usize, jumps: usize) -> impl Iterator<Item = usize> {
        let (mut slot, mut perturb) = (key as u64 % slots as u64, key as u64);
        (0..jumps).flat_map(move |_| {
            let first = slot as usize;
            perturb >>= 5;
            slot = (slot * 5 + perturb + 1) & (slots as u64 - 1);
            let is_linear = matches!(self, Table::Set) && first + LINEAR_PROBES < slots;
            first..=first + if is_linear { LINEAR_PROBES } else { 0 }
        })
    }
}

/// First come keys that take all the slots that one victim tries. Then comes the victim, again and again.
fn keys(table: Table, room: &Room) -> Option<Vec<i64>> {
    let (low, high) = (room.low.max(0), room.high.min(LARGEST_KEY));
    let (mut slots, half) = (8, room.length / 2);
    while table.most_keys(slots) < half && low.checked_add(table.grown(slots) as i64)? <= high {
        slots = table.grown(slots);
    }
    let victim = Some(low.checked_add(slots as i64)?).filter(|&victim| victim <= high)?;
    let chain = half.min(table.most_keys(slots) - 1);
    let mut is_taken = vec![false; slots];
    let new_slots =
        table.probes(victim, slots, 2 * slots).filter(|&slot| !std::mem::replace(&mut is_taken[slot], true));
    let key_of = |slot: usize| low + (slot as i64 - low).rem_euclid(slots as i64);
    let mut keys: Vec<i64> = new_slots.take(chain).map(key_of).collect();
    if !room.is_distinct {
        keys.resize(room.length, victim);
        return Some(keys);
    }
    // Other victims are keys that jump into the taken slots, and must follow them to their end.
    let falls_in = |key: &i64| table.probes(*key, slots, OWN_JUMPS).all(|slot| is_taken[slot]);
    keys.extend((victim..=high).take(MOST_CANDIDATES).filter(falls_in).take(room.length - keys.len()));
    let used: HashSet<i64> = keys.iter().copied().collect();
    keys.extend((room.low..=room.high).filter(|key| !used.contains(key)).take(room.length - keys.len()));
    Some(keys)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn place(table: Table, slots: &mut [Option<i64>], key: i64) -> usize {
        let mut probes = table.probes(key, slots.len(), usize::MAX).enumerate();
        let (count, slot) = probes.find(|&(_, slot)| slots[slot].is_none_or(|own| own == key)).unwrap();
        slots[slot] = Some(key);
        count
    }

    /// Says how many taken slots are tried while the values are put in.
    fn work(table: Table, values: &[i64]) -> usize {
        let (mut slots, mut seen, mut order, mut work) = (vec![None; 8], HashSet::new(), Vec::new(), 0);
        for &value in values {
            work += place(table, &mut slots, value);
            order.extend(seen.insert(value).then_some(value));
            if order.len() > table.most_keys(slots.len()) {
                slots = vec![None; table.grown(slots.len())];
                work += order.iter().map(|&key| place(table, &mut slots, key)).sum::<usize>();
            }
        }
        work
    }

    #[test]
    fn the_keys_fit_their_range_and_need_many_probes() {
        let length = 2000;
        for table in [Table::Dict, Table::Set] {
            for (low, high, is_distinct) in [(1, 2100, false), (-5, i64::MAX, false), (1, 1 << 30, true)] {
                let keys = keys(table, &Room { length, low, high, is_distinct }).unwrap();
                assert!(keys.len() == length && keys.iter().all(|key| (low..=high).contains(key)));
                assert_eq!(HashSet::<&i64>::from_iter(&keys).len() == length, is_distinct);
                assert!(work(table, &keys) > length * length / 50, "{high}");
            }
            assert!(work(table, &Vec::from_iter(0..length as i64)) < length);
        }
    }
}
