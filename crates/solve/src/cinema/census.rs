//! How many scientists speak each language. The hash is a bijection, so it stands for the language.

use std::collections::hash_map::RandomState;
use std::hash::BuildHasher;

use super::table::{AHEAD, Table};
use crate::error::Error;
use crate::scan::piece::BATCH;
use crate::simd::Cpu;

/// A table starts at 32 KiB, and then takes a huge page. Tests shrink these three.
const FIRST_BITS: u32 = if cfg!(test) { 3 } else { 10 };
const HUGE_BITS: u32 = if cfg!(test) { 5 } else { 16 };
/// Comparing with this many languages is still faster than a look-up.
const LEADERS: usize = if cfg!(test) { 3 } else { 24 };
/// A batch in whole blocks of 64, and what is read ahead.
const ROOM: usize = BATCH + 64 + AHEAD;

pub(super) fn random_key() -> [u32; 3] {
    let random = RandomState::new();
    [0, 1, 2].map(|word: u8| random.hash_one(word) as u32)
}

pub(super) struct Census {
    pub cpu: Cpu,
    key: [u32; 3],
    table: Table,
    /// The table's `bits` if all scientists differ, at four a bucket.
    most_bits: u32,
    /// Once closed: the largest counts with their hashes, in falling order.
    leaders: Vec<(u32, u32)>,
    /// For the batch in hand. While the scientists are counted, `speakers` is spare room for hashes.
    hashes: Vec<u32>,
    speakers: Vec<u32>,
}

impl Census {
    pub fn new(cpu: Cpu, scientists: usize, key: [u32; 3]) -> Result<Census, Error> {
        let most_bits = (scientists / 4 + 8).next_power_of_two().ilog2();
        let (table, hashes, speakers) =
            (Table::new(most_bits.min(FIRST_BITS))?, vec![0; ROOM], vec![0; ROOM]);
        Ok(Census { cpu, key, table, most_bits, leaders: Vec::new(), hashes, speakers })
    }

    /// Counts a batch of the scientists.
    pub fn add(&mut self, spoken: &[u32]) -> Result<(), Error> {
        self.cpu.specialise(
            #[inline(always)]
            |cpu| {
                if self.table.is_crowded() {
                    self.grow(HUGE_BITS.max(self.table.bits + 2))?;
                }
                self.hash(spoken);
                let rest = self.add_frequent(cpu, spoken.len());
                self.table.add_each(cpu, &self.hashes[..rest + AHEAD]);
                Ok(())
            },
        )
    }

    fn grow(&mut self, bits: u32) -> Result<(), Error> {
        let bits = bits.min(self.most_bits);
        self.cpu.specialise(
            #[inline(always)]
            |cpu| if bits > self.table.bits { self.table.grow(cpu, bits) } else { Ok(()) },
        )
    }

    /// Adds in one step each language that fills much of the batch, since every single addition would wait for
    /// the one before. Returns how many hashes are left.
    #[inline(always)]
    fn add_frequent(&mut self, cpu: Cpu, mut length: usize) -> usize {
        for guess in 0..8 {
            let (hash, mut kept) = (self.hashes[guess], 0);
            if length < 64 || cpu.equal_bits(&self.hashes[..64], hash).count_ones() < 16 {
                continue;
            }
            for (block, first) in self.hashes.chunks(64).zip((0..length).step_by(64)) {
                let others = !cpu.equal_bits(block, hash) & u64::MAX >> (64 - (length - first).min(64));
                kept += cpu.pick(others, block, &mut self.speakers[kept..]);
            }
            std::mem::swap(&mut self.hashes, &mut self.speakers);
            self.table.add(hash, (length - kept) as u32);
            length = kept;
        }
        length
    }

    /// Follows the last `add`.
    pub fn close(&mut self) {
        let leaders = &mut self.leaders;
        let rank = |hash, count| {
            leaders.insert(leaders.partition_point(|leader| leader.0 >= count), (count, hash));
            leaders.truncate(LEADERS + 1);
            leaders.get(LEADERS).map_or(0, |last| last.0)
        };
        self.cpu.specialise(
            #[inline(always)]
            |cpu| self.table.visit(cpu, rank),
        );
    }

    pub fn most_speakers(&self) -> u32 {
        self.leaders.first().map_or(0, |leader| leader.0)
    }

    /// The speakers of each language of a batch, and the most of them. Fewer than `relevant` may count as 0.
    pub fn count(&mut self, languages: &[u32], relevant: u32) -> (&[u32], u32) {
        if self.table.detours > 1 << (HUGE_BITS - 3) {
            // A larger table has wider counts. Without memory for it, this one stays right.
            let _ = self.grow(HUGE_BITS);
        }
        let most = self.cpu.specialise(
            #[inline(always)]
            |cpu| {
                self.hash(languages);
                let speakers = &mut self.speakers[..languages.len().next_multiple_of(64)];
                let leaders = &self.leaders[..self.leaders.partition_point(|leader| leader.0 >= relevant)];
                if leaders.len() > LEADERS {
                    self.table.count_each(cpu, &self.hashes, speakers);
                } else {
                    for (out, hashes) in speakers.chunks_exact_mut(64).zip(self.hashes.chunks_exact(64)) {
                        let mut counts = [0; 64];
                        for &(count, hash) in leaders {
                            for at in 0..64 {
                                counts[at] |= if hashes[at] == hash { count } else { 0 };
                            }
                        }
                        out.copy_from_slice(&counts);
                    }
                }
                speakers[..languages.len()].iter().fold(0, |most, &count| count.max(most))
            },
        );
        (&self.speakers[..languages.len()], most)
    }

    #[inline(always)]
    fn hash(&mut self, languages: &[u32]) {
        let [salt, first, second] = self.key;
        for (hash, &language) in self.hashes.iter_mut().zip(languages) {
            // One multiplication alone now and then clusters an arithmetic progression.
            let mixed = (language ^ salt).wrapping_mul(first | 1);
            *hash = (mixed ^ mixed >> 15).wrapping_mul(second | 1);
        }
    }
}
