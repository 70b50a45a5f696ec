//! A set of numbers with a quick hash, which is the same on every machine.

use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};

use crate::random::mixed;

/// This is far quicker than a set with the standard hash.
pub type NumberSet = HashSet<u64, BuildHasherDefault<Mixer>>;

#[derive(Default)]
pub struct Mixer(u64);

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.write_u64(byte.into());
        }
    }

    fn write_u64(&mut self, number: u64) {
        self.0 = mixed(self.0.wrapping_add(0x9e3779b97f4a7c15) ^ number);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// Packs an edge into one number. Its ends must be below 2^32.
pub fn edge_key([from, to]: [usize; 2]) -> u64 {
    (from as u64) << 32 | to as u64
}
