//! What the rows of a column add up to so far, and which of them have been seen. A tally is cut back to
//! its column's length before each use, so it follows whatever was taken back.

use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};

use super::random::mixed;

/// A set of numbers, far quicker than one with the standard hash.
pub type NumberSet = HashSet<u64, BuildHasherDefault<Mixer>>;

#[derive(Default)]
pub struct Mixer(u64);

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, number: u64) {
        self.0 = mixed(self.0.wrapping_add(0x9e3779b97f4a7c15) ^ number);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

#[derive(Default)]
pub struct Tally {
    /// The sum up to each row.
    sums: Vec<i128>,
    /// The hash of each row.
    hashes: Vec<u64>,
    seen: NumberSet,
    /// How the rows share a sum this time.
    pub sharing: Sharing,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Sharing {
    #[default]
    Even,
    Uneven,
    /// Each takes what it likes, and the last get what is left.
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
