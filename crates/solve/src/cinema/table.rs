//! Counts by hash, in four bytes each.
//!
//! In a table of 2^b buckets, the top b bits of a hash pick a bucket of eight slots; a slot holds the other bits
//! above a count of b bits. What does not fit goes to a search tree, so even the worst hashes cost only a
//! logarithm. A count is always the sum of both parts, modulo 2^32. The tree has a part only where the top bit of
//! a slot's count says so: in the hash's own slot, or in the last of a bucket that has none for it.

use std::collections::BTreeMap;

use crate::error::Error;
use crate::simd::Cpu;
use crate::simd::buckets::{Bucket, SLOTS, buckets, prefetch};
use crate::simd::lanes::set_bits;
use crate::simd::pages::Zeroed;

/// How many hashes ahead a bucket is requested from memory.
pub(super) const AHEAD: usize = 40;

pub(super) struct Table {
    pub bits: u32,
    slots: Zeroed,
    rest: BTreeMap<u32, u32>,
    has_full_bucket: bool,
    /// How often a look-up needed the tree.
    pub detours: usize,
}

impl Table {
    /// `bits` is at least 3.
    pub fn new(bits: u32) -> Result<Table, Error> {
        Ok(Table {
            bits,
            slots: Zeroed::new(SLOTS << bits)?,
            rest: BTreeMap::new(),
            has_full_bucket: false,
            detours: 0,
        })
    }

    /// True from about four hashes a bucket on.
    pub fn is_crowded(&self) -> bool {
        self.has_full_bucket && self.rest.len() > (1 << self.bits) / 16
    }

    fn mask(&self) -> u32 {
        (1 << self.bits) - 1
    }

    /// Adds 1 for each of the hashes but the last `AHEAD`.
    #[inline(always)]
    pub fn add_each(&mut self, cpu: Cpu, hashes: &[u32]) {
        let (bits, mask) = (self.bits, self.mask());
        let mut view = buckets(&mut self.slots);
        hashes[..AHEAD].iter().for_each(|&hash| prefetch(view, home(hash, bits)));
        for next in hashes.windows(AHEAD + 1) {
            prefetch(view, home(next[AHEAD], bits));
            if !cpu.increment(&mut view[home(next[0], bits)], next[0] << bits, mask) {
                self.add(next[0], 1);
                view = buckets(&mut self.slots);
            }
        }
    }

    #[inline(never)]
    pub fn add(&mut self, hash: u32, amount: u32) {
        let (mask, half, tag) = (self.mask(), 1 << (self.bits - 1), hash << self.bits);
        let bucket = &mut buckets(&mut self.slots)[home(hash, self.bits)];
        let mut spill = |hash: u32, amount: u32| {
            let rest = self.rest.entry(hash).or_insert(0);
            *rest = rest.wrapping_add(amount);
        };
        if let Some(slot) = own_or_free(bucket, tag, mask) {
            let sum = (*slot & mask) + amount;
            *slot = tag | if sum <= mask { sum } else { half };
            if sum > mask {
                spill(hash, sum - half);
            }
            return;
        }
        self.has_full_bucket = true;
        spill(hash, amount);
        let last = &mut bucket[SLOTS - 1];
        if *last & half == 0 {
            *last |= half;
            spill(hash & !(u32::MAX >> self.bits) | *last >> self.bits, half.wrapping_neg());
        }
    }

    /// The part of a count that is in a slot.
    fn held(&mut self, hash: u32) -> u32 {
        let mask = self.mask();
        let bucket = &mut buckets(&mut self.slots)[home(hash, self.bits)];
        own_or_free(bucket, hash << self.bits, mask).map_or(0, |slot| *slot & mask)
    }

    #[inline(never)]
    fn count(&mut self, hash: u32) -> u32 {
        let held = self.held(hash);
        if (1..=self.mask() / 2).contains(&held) {
            return held;
        }
        self.detours += 1;
        held.wrapping_add(*self.rest.get(&hash).unwrap_or(&0))
    }

    /// Fills `counts`, a multiple of 64, for as many of the hashes; `AHEAD` more follow those.
    #[inline(always)]
    pub fn count_each(&mut self, cpu: Cpu, hashes: &[u32], counts: &mut [u32]) {
        let (bits, mask) = (self.bits, self.mask());
        let buckets = &*buckets(&mut self.slots);
        hashes[..AHEAD].iter().for_each(|&hash| prefetch(buckets, home(hash, bits)));
        for (counts, next) in counts.chunks_exact_mut(8).zip(hashes.windows(AHEAD + 8).step_by(8)) {
            let pair = |at: usize| {
                prefetch(buckets, home(next[AHEAD + at], bits));
                (&buckets[home(next[at], bits)], next[at] << bits)
            };
            counts.copy_from_slice(&cpu.look_up(pair, mask));
        }
        for (counts, hashes) in counts.chunks_exact_mut(64).zip(hashes.chunks(64)) {
            for at in set_bits(cpu.bits_where(|at| counts[at] as i32 > mask as i32 / 2)) {
                counts[at] = self.count(hashes[at]);
            }
        }
    }

    /// Shows `visit` each hash with its count, if that is above what `visit` returned last.
    #[inline(always)]
    pub fn visit(&mut self, cpu: Cpu, mut visit: impl FnMut(u32, u32) -> u32) {
        let (bits, mask, mut floor) = (self.bits, self.mask(), 0);
        for first in (0..self.slots.len()).step_by(64) {
            let (slots, bound) = (&self.slots[first..][..64], floor.min(mask / 2) as i32);
            for at in set_bits(cpu.bits_where(|at| (slots[at] & mask) as i32 > bound)) {
                let slot = self.slots[first + at];
                let hash = (((first + at) / SLOTS) as u32) << (32 - bits) | slot >> bits;
                let count = if slot & mask > mask / 2 { self.count(hash) } else { slot & mask };
                if count > floor {
                    floor = visit(hash, count);
                }
            }
        }
        for (hash, count) in self.rest.clone() {
            if count > floor && self.held(hash) == 0 {
                floor = visit(hash, count);
            }
        }
    }

    #[inline(always)]
    pub fn grow(&mut self, cpu: Cpu, bits: u32) -> Result<(), Error> {
        let mut singles = Vec::new();
        singles.try_reserve(self.slots.len() + self.rest.len() + AHEAD).map_err(|_| Error::OutOfMemory)?;
        std::mem::replace(self, Table::new(bits)?).visit(cpu, |hash, count| {
            match count {
                1 => singles.push(hash),
                _ => self.add(hash, count),
            }
            0
        });
        singles.extend([0; AHEAD]);
        self.add_each(cpu, &singles);
        Ok(())
    }
}

#[inline(always)]
fn home(hash: u32, bits: u32) -> usize {
    (hash >> (32 - bits)) as usize
}

fn own_or_free(bucket: &mut Bucket, tag: u32, mask: u32) -> Option<&mut u32> {
    bucket.iter_mut().find(|slot| (**slot & !mask == tag) | (**slot == 0))
}
