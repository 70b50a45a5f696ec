//! The smallest few sequences that presses leave. The solver finds only the first, and not where it wins.

use std::cmp::Ordering;
use std::hash::{BuildHasher, RandomState};

use olymp_solve::Error;

const MODULUS: u64 = (1 << 61) - 1;
const NAMED_PRESSES: usize = 3;

/// The presses that leave one sequence.
pub struct Tie {
    /// The first few, from 0.
    pub presses: Vec<usize>,
    pub count: usize,
}

/// Compares presses in O(log n), by hashes whose base no input can foresee.
pub struct Ranker<'a> {
    disk: &'a [u32],
    prefixes: Vec<u64>,
    /// The base to the power of 1, 2, 4 and so on.
    powers: Vec<u64>,
}

impl<'a> Ranker<'a> {
    pub fn new(disk: &'a [u32]) -> Result<Self, Error> {
        let base = RandomState::new().hash_one(()) % MODULUS;
        let mut prefixes = vec![0];
        prefixes.try_reserve_exact(disk.len()).map_err(|_| Error::OutOfMemory)?;
        for (place, &number) in disk.iter().enumerate() {
            prefixes.push((times(prefixes[place], base) + u64::from(number)) % MODULUS);
        }
        let powers = std::iter::successors(Some(base), |&power| Some(times(power, power))).take(32).collect();
        Ok(Ranker { disk, prefixes, powers })
    }

    /// At most `most` sequences, the smallest first.
    pub fn leaders(&self, most: usize) -> Vec<Tie> {
        let mut leaders: Vec<Tie> = Vec::new();
        for press in 0..self.disk.len() {
            match leaders.binary_search_by(|tie| self.compare(tie.presses[0], press)) {
                Ok(rank) => {
                    let tie = &mut leaders[rank];
                    tie.count += 1;
                    tie.presses.extend((tie.count <= NAMED_PRESSES).then_some(press));
                }
                Err(rank) if rank < most => {
                    leaders.insert(rank, Tie { presses: vec![press], count: 1 });
                    leaders.truncate(most);
                }
                Err(_) => {}
            }
        }
        leaders
    }

    /// The first place, from 0, where two presses leave different numbers.
    pub fn first_difference(&self, ours: usize, theirs: usize) -> Option<usize> {
        let mut place = 0;
        while place + 1 < self.disk.len() {
            let ((our_start, our_length), (their_start, their_length)) =
                (self.stretch(ours, place), self.stretch(theirs, place));
            let length = our_length.min(their_length);
            let same = self.common_prefix(our_start, their_start, length);
            if same < length {
                return Some(place + same);
            }
            place += length;
        }
        None
    }

    /// The number that a press leaves at a place.
    pub fn number(&self, press: usize, place: usize) -> u32 {
        self.disk[self.stretch(press, place).0]
    }

    fn compare(&self, ours: usize, theirs: usize) -> Ordering {
        let order = |place| self.number(ours, place).cmp(&self.number(theirs, place));
        self.first_difference(ours, theirs).map_or(Ordering::Equal, order)
    }

    /// Where on the disk a place of the sequence is, and how far the sequence goes on from there unbroken.
    fn stretch(&self, press: usize, place: usize) -> (usize, usize) {
        let size = self.disk.len();
        let start = self.disk[press] as usize % size;
        let gap = (press + size - start) % size;
        let (skipped, end) = if place < gap { (0, gap) } else { (1, size - 1) };
        let from = (start + place + skipped) % size;
        (from, (end - place).min(size - from))
    }

    fn common_prefix(&self, left: usize, right: usize, most: usize) -> usize {
        if left == right {
            return most;
        }
        if self.disk[left] != self.disk[right] {
            return 0;
        }
        (0..=most.ilog2() as usize).rev().fold(0, |same, scale| {
            let longer = same + (1 << scale);
            let agrees = longer <= most && self.hash(left + same, scale) == self.hash(right + same, scale);
            if agrees { longer } else { same }
        })
    }

    /// Of 2^`scale` numbers.
    fn hash(&self, from: usize, scale: usize) -> u64 {
        (self.prefixes[from + (1 << scale)] + MODULUS - times(self.prefixes[from], self.powers[scale]))
            % MODULUS
    }
}

fn times(left: u64, right: u64) -> u64 {
    let product = u128::from(left) * u128::from(right);
    ((product >> 61) as u64 + (product as u64 & MODULUS)) % MODULUS
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::builtin::format::Bounds;
    use crate::builtin::prison::families::ALL;
    use crate::builtin::prison::rules::left_by;

    #[test]
    fn ranks_as_sorting_the_whole_sequences_does() {
        for (family, size) in ALL.iter().flat_map(|family| (1..60).map(move |size| (family, size))) {
            let disk = &family
                .generate(size.into(), size, Bounds { first: size, last: size, max_value: None })
                .lists[0];
            let mut sorted: Vec<(Vec<u32>, usize)> =
                (0..disk.len()).map(|press| (left_by(disk, press).collect(), press)).collect();
            sorted.sort();
            let ties = sorted.chunk_by(|left, right| left.0 == right.0).take(4);
            let expected: Vec<_> = ties.map(|tie| (tie[0].1, tie.len())).collect();
            let leaders = Ranker::new(disk).unwrap().leaders(4);
            let found: Vec<_> = leaders.iter().map(|tie| (tie.presses[0], tie.count)).collect();
            assert_eq!(found, expected, "{disk:?}");
        }
    }
}
