//! What the rows of a column add up to so far, and which of them have been seen. A tally is cut back to
//! its column's length before each use, so it follows whatever was taken back.

use crate::number_set::NumberSet;

#[derive(Default)]
pub struct Tally {
    /// This holds the sum up to each row.
    sums: Vec<i128>,
    /// This holds the hash of each row.
    hashes: Vec<u64>,
    seen: NumberSet,
    /// This says how the rows share a sum this time.
    pub sharing: Sharing,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Sharing {
    #[default]
    Even,
    Uneven,
    /// Each row takes what it likes, and the last ones get what is left.
    Greedy,
}

impl Tally {
    pub fn cut(&mut self, rows: usize) {
        self.sums.truncate(rows);
        for hash in self.hashes.drain(rows.min(self.hashes.len())..) {
            self.seen.remove(&hash);
        }
    }

    pub fn sum(&self) -> i128 {
        self.sums.last().copied().unwrap_or(0)
    }

    pub fn add(&mut self, term: i128) {
        self.sums.push(self.sum().saturating_add(term));
    }

    /// Notes a row, unless it has been seen.
    pub fn is_new(&mut self, hash: u64) -> bool {
        let is_new = self.seen.insert(hash);
        if is_new {
            self.hashes.push(hash);
        }
        is_new
    }
}
