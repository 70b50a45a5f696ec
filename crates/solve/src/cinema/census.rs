//! How many scientists speak each language: a hash table with four bytes a language.
//!
//! The hash is a bijection, so it can stand for the language. In a table of 2^b buckets, its top b bits pick a
//! bucket of eight slots; a slot holds the other bits above a count of b bits. What does not fit, in a full
//! bucket or a full count, goes to a search tree, so even the worst hash key costs only a logarithm.

use std::collections::BTreeMap;
use std::collections::hash_map::RandomState;
use std::hash::BuildHasher;

use super::tally::Tally;
use crate::error::Error;
use crate::scan::piece::BATCH;
use crate::simd::Cpu;
use crate::simd::lanes::{LANES, prefetch};
use crate::simd::pages::Zeroed;

/// The most languages per bucket; at this load about 1 in 120 overflows.
const LOAD: usize = 4;
/// The largest b that a declared count alone can ask for: 2 MiB. Tests shrink it.
const FIRST_BITS: u32 = if cfg!(test) { 4 } else { 16 };
/// How many look-ups ahead a bucket is requested from memory.
const AHEAD: usize = 16;
const FILTER_WORDS: usize = 1024;

pub(super) type HashKey = [u32; 3];

pub(super) fn random_key() -> HashKey {
    let random = RandomState::new();
    [0, 1, 2].map(|word: u8| random.hash_one(word) as u32)
}

pub(super) struct Census {
    pub cpu: Cpu,
    key: HashKey,
    /// Holds all counts until a language finds no cell in it.
    tally: Option<Tally>,
    bits: u32,
    slots: Zeroed,
    overflow: BTreeMap<u32, u32>,
    languages: usize,
    scientists_left: usize,
    most_speakers: u32,
    /// A bit, by hash, for the languages with several speakers, and how many times one was set.
    shared: Box<[u64; FILTER_WORDS]>,
    repeats: usize,
    /// For the batch in hand.
    hashes: Box<[u32; BATCH + AHEAD]>,
    speakers: Box<[u32; BATCH]>,
}

impl Census {
    pub fn new(cpu: Cpu, scientists: usize, key: HashKey) -> Census {
        Census {
            cpu,
            key,
            tally: Some(Tally::new()),
            bits: 0,
            slots: Zeroed::default(),
            overflow: BTreeMap::new(),
            languages: 0,
            scientists_left: scientists,
            most_speakers: 0,
            shared: Box::new([0; FILTER_WORDS]),
            repeats: 0,
            hashes: Box::new([0; BATCH + AHEAD]),
            speakers: Box::new([0; BATCH]),
        }
    }

    pub fn most_speakers(&self) -> u32 {
        self.most_speakers
    }

    /// Counts a batch of the scientists.
    pub fn add(&mut self, spoken: &[u32]) -> Result<(), Error> {
        self.cpu.specialise(
            #[inline(always)]
            |cpu| {
                let mut rest = spoken;
                if let Some(mut tally) = self.tally.take() {
                    let (distinct, amount) = collapse(spoken);
                    self.hash(distinct);
                    let (added, most) = tally.add(&self.hashes[..distinct.len()], amount as u32);
                    let done = added * amount;
                    (rest, self.most_speakers) = (&spoken[done..], self.most_speakers.max(most));
                    self.scientists_left -= done;
                    if rest.is_empty() {
                        self.tally = Some(tally);
                        return Ok(());
                    }
                    self.take_over(&tally)?;
                }
                self.make_room()?;
                self.scientists_left -= rest.len();
                self.hash(rest);
                self.insert(cpu, rest.len(), |_| 1);
                let new = self.speakers[..rest.len()].iter().map(|&count| u32::from(count == 1)).sum::<u32>();
                self.languages += new as usize;
                self.note_repeats(rest.len(), rest.len() - new as usize);
                Ok(())
            },
        )
    }

    #[cold]
    fn take_over(&mut self, tally: &Tally) -> Result<(), Error> {
        self.languages = tally.entries().count();
        self.make_room()?;
        for (hash, count) in tally.entries() {
            self.hashes[0] = hash;
            self.insert(Cpu::Portable, 1, |_| count);
            self.note_repeats(1, usize::from(count > 1));
        }
        Ok(())
    }

    fn make_room(&mut self) -> Result<(), Error> {
        if self.languages < self.slots.len() / LANES * LOAD {
            return Ok(());
        }
        let enough = ((self.languages + self.scientists_left) / LOAD + 2).next_power_of_two().ilog2();
        self.grow(enough.min(FIRST_BITS.max(self.bits + 2)))
    }

    /// Follows an `insert` of `length` hashes, of which `repeats` now have several speakers.
    #[inline(always)]
    fn note_repeats(&mut self, length: usize, repeats: usize) {
        let speakers = &self.speakers[..length];
        self.most_speakers = speakers.iter().fold(self.most_speakers, |most, &count| count.max(most));
        self.repeats += repeats;
        if repeats > 0 && self.is_filter_sparse() {
            for (&hash, &count) in self.hashes.iter().zip(speakers) {
                self.shared[(hash >> 22) as usize] |= u64::from(count > 1) << (hash % 64);
            }
        }
    }

    /// The speakers of each language of a batch, and the most of them. Fewer than `relevant` may count as 0.
    pub fn count(&mut self, languages: &[u32], relevant: u32) -> (&[u32], u32) {
        let (length, (languages, _)) = (languages.len(), collapse(languages));
        let most = self.cpu.specialise(
            #[inline(always)]
            |cpu| {
                self.hash(languages);
                if let Some(tally) = &self.tally {
                    let batch = self.speakers[..languages.len()].iter_mut().zip(self.hashes.iter());
                    return batch.fold(0, |most, (speakers, &hash)| {
                        *speakers = tally.count(hash);
                        most.max(*speakers)
                    });
                }
                let is_filtered = relevant > 1 && self.is_filter_sparse();
                let (slots, bits, mask) = (&*self.slots, self.bits, (1 << self.bits) - 1);
                let speakers = &mut self.speakers[..languages.len()];
                for (speakers, hashes) in speakers.iter_mut().zip(self.hashes.windows(AHEAD + 1)) {
                    let hash = hashes[0];
                    if !is_filtered {
                        prefetch(slots, home(hashes[AHEAD], bits));
                    } else if self.shared[(hash >> 22) as usize] >> (hash % 64) & 1 == 0 {
                        *speakers = 0;
                        continue;
                    }
                    let bucket = &slots[home(hash, bits)..][..LANES];
                    let held = bucket.get(cpu.first_tagged_or_zero(bucket, hash << bits, !mask));
                    *speakers = match held.map(|slot| slot & mask) {
                        Some(count) if count != mask => count,
                        full => full.unwrap_or(0) + self.overflow.get(&hash).unwrap_or(&0),
                    };
                }
                speakers.iter().fold(0, |most, &count| count.max(most))
            },
        );
        self.speakers[languages.len()..length].fill(most);
        (&self.speakers[..length], most)
    }

    fn is_filter_sparse(&self) -> bool {
        self.repeats < FILTER_WORDS
    }

    #[inline(always)]
    fn hash(&mut self, languages: &[u32]) {
        let [salt, first, second] = self.key;
        for (hash, &language) in self.hashes.iter_mut().zip(languages) {
            // One multiplication alone now and then clusters an arithmetic progression.
            let mixed = (language ^ salt).wrapping_mul(first | 1);
            *hash = (mixed ^ mixed >> 15).wrapping_mul(second | 1);
        }
        if self.bits > 0 {
            for &hash in &self.hashes[..languages.len().min(AHEAD)] {
                prefetch(&self.slots, home(hash, self.bits));
            }
        }
    }

    /// Adds to the counts of the first `length` hashes, and leaves the sums in `speakers`.
    #[inline(always)]
    fn insert(&mut self, cpu: Cpu, length: usize, amount: impl Fn(usize) -> u32) {
        let (slots, bits, mask) = (&mut *self.slots, self.bits, (1 << self.bits) - 1);
        let batch = self.speakers[..length].iter_mut().zip(self.hashes.windows(AHEAD + 1));
        for (index, (speakers, hashes)) in batch.enumerate() {
            prefetch(slots, home(hashes[AHEAD], bits));
            let (hash, mut amount, mut held) = (hashes[0], amount(index), 0);
            let bucket = &mut slots[home(hash, bits)..][..LANES];
            let lane = cpu.first_tagged_or_zero(bucket, hash << bits, !mask);
            if lane < LANES {
                let sum = (bucket[lane] & mask) + amount;
                if sum <= mask {
                    cpu.set_lane(bucket, lane, hash << bits | sum);
                    *speakers = sum;
                    continue;
                }
                (bucket[lane], held, amount) = (hash << bits | mask, mask, sum - mask);
            }
            let rest = self.overflow.entry(hash).or_insert(0);
            *rest += amount;
            *speakers = held + *rest;
        }
    }

    #[cold]
    fn grow(&mut self, bits: u32) -> Result<(), Error> {
        let old = std::mem::replace(&mut self.slots, Zeroed::new(LANES << bits)?);
        let old_bits = std::mem::replace(&mut self.bits, bits);
        let overflow = std::mem::take(&mut self.overflow);
        let mut amounts = [0; BATCH];
        self.cpu.specialise(
            #[inline(always)]
            |cpu| {
                for (stretch, first) in old.chunks(BATCH).zip((0..).step_by(BATCH)) {
                    let mut held = 0;
                    for (&slot, index) in stretch.iter().zip(first..) {
                        self.hashes[held] = (index / LANES as u32) << (32 - old_bits) | slot >> old_bits;
                        amounts[held] = slot & ((1 << old_bits) - 1);
                        held += usize::from(slot != 0);
                    }
                    self.insert(cpu, held, |index| amounts[index]);
                }
                for (hash, amount) in overflow {
                    self.hashes[0] = hash;
                    self.insert(cpu, 1, |_| amount);
                }
            },
        );
        Ok(())
    }
}

/// A batch of one language as that language and the batch's length; any other as it is, and 1.
fn collapse(batch: &[u32]) -> (&[u32], usize) {
    match batch {
        [first, .., last] if first == last && batch[1..] == batch[..batch.len() - 1] => {
            (&batch[..1], batch.len())
        }
        _ => (batch, 1),
    }
}

/// The first slot of a hash's bucket.
#[inline(always)]
fn home(hash: u32, bits: u32) -> usize {
    (hash >> (32 - bits)) as usize * LANES
}
