//! An Even More Secure Prison: the segment whose press leaves the smallest sequence.
//!
//! Press i reads the disk from `start` = a_i mod n, and leaves out the number at place i, its *gap*.
//!
//! # Method
//! Two presses are compared exactly by three common-prefix queries: before both gaps, between them, and after
//! both. A query between places d apart costs O(d + 1), beyond O(n log n) that all queries share (see
//! `prison/prefix.rs`). So presses only ever meet close neighbours:
//!
//! 1. A sieve drops the presses that clearly lose to the best of a sample (see `prison/sieve.rs`).
//! 2. Presses with one start duel for it. Their queries have d ≤ 1.
//! 3. The holders of the starts play a knockout in start order. The duels of a round span disjoint stretches of
//!    the disk, so their distances add up to O(n).
//!
//! Presses are totally ordered by (sequence, index), so any order of duels finds the least.
//!
//! # Complexity
//! O(n log n) time on every input, and O(n) memory. No hashing, no randomness.

mod prefix;
mod press;
mod repetition;
mod sieve;
#[cfg(test)]
mod tests;

use std::io::{Read, Write};

use crate::error::Error;
use crate::field::Field;
use crate::scan::Scanner;
use crate::simd::Cpu;
use crate::simd::lanes::set_bits;
use crate::simd::pages::Zeroed;
use prefix::Prefixes;
use press::Press;
use sieve::Sieve;

const SEGMENTS: Field = Field::count("n");
const NUMBERS: Field = Field::list("a", 0);

/// The index of the first best press on a disk with these numbers. A number turns the disk modulo its size.
///
/// # Errors
/// The list is empty or too long, or has a value above 2,147,483,647.
pub fn best_press(numbers: &[u32]) -> Result<usize, Error> {
    NUMBERS.check(SEGMENTS, numbers)?;
    let mut room = Zeroed::new(2 * numbers.len())?;
    room[..numbers.len()].copy_from_slice(numbers);
    search(Cpu::detect(), &mut room)
}

/// Reads `n` and `a_1 … a_n`, and writes a line with the first best press, from 1.
///
/// # Errors
/// The input is malformed, or reading or writing fails.
pub fn solve(input: impl Read, mut output: impl Write) -> Result<(), Error> {
    let mut scanner = Scanner::new(input);
    let segments = scanner.count(SEGMENTS)?;
    let mut room = scanner.whole_list(NUMBERS, segments, 2)?;
    scanner.finish()?;
    let press = search(Cpu::detect(), &mut room)?;
    writeln!(output, "{}", press + 1).and_then(|()| output.flush()).map_err(Error::Write)
}

/// The first half of `room` is the disk, and the second is spare.
fn search(cpu: Cpu, room: &mut [u32]) -> Result<usize, Error> {
    let (disk, holders) = room.split_at_mut(room.len() / 2);
    if disk.len() == 1 {
        return Ok(0);
    }
    let (mut prefixes, mut claimed) = (Prefixes::new(disk)?, Vec::new());
    claimed.try_reserve_exact(disk.len().div_ceil(64)).map_err(|_| Error::OutOfMemory)?;
    claimed.resize(disk.len().div_ceil(64), 0);
    cpu.specialise(
        #[inline(always)]
        |cpu| {
            let sieve = Sieve::new(cpu, &mut prefixes)?;
            let mut referee = Referee { cpu, disk, prefixes };
            referee.claim_starts(&sieve, holders, &mut claimed);
            Ok(referee.knock_out(holders, &claimed).index)
        },
    )
}

struct Referee<'a> {
    cpu: Cpu,
    disk: &'a [u32],
    prefixes: Prefixes<'a>,
}

impl Referee<'_> {
    /// Sets `holders[start]` to the best press with that start, at least where that press can win, and marks
    /// those starts in `claimed`.
    #[inline(always)]
    fn claim_starts(&mut self, sieve: &Sieve, holders: &mut [u32], claimed: &mut [u64]) {
        let mut starts = [0; 64];
        for block in (0..self.disk.len()).step_by(64) {
            for bit in set_bits(sieve.entrants(self.cpu, block, &mut starts)) {
                let (index, start) = (block + bit, starts[bit] as usize);
                let (word, mark, holder) = (&mut claimed[start / 64], 1 << (start % 64), &mut holders[start]);
                if *word & mark == 0
                    || self.beats(Press { index, start }, Press { index: *holder as usize, start })
                {
                    *word |= mark;
                    *holder = index as u32;
                }
            }
        }
    }

    /// Rounds are played as soon as both sides are known, like the carries of a binary counter.
    #[inline(always)]
    fn knock_out(&mut self, holders: &[u32], claimed: &[u64]) -> Press {
        let (mut waiting, mut entered) = ([Press::default(); 32], 0u32);
        for (block, &word) in claimed.iter().enumerate() {
            for start in set_bits(word).map(|bit| 64 * block + bit) {
                let mut best = Press { index: holders[start] as usize, start };
                let round = entered.trailing_ones() as usize;
                for &rival in &waiting[..round] {
                    best = self.winner(rival, best);
                }
                waiting[round] = best;
                entered += 1;
            }
        }
        // A loop, because a closure would be compiled without this processor's instructions.
        let mut best = waiting[entered.trailing_zeros() as usize % 32];
        for round in set_bits(u64::from(entered)).skip(1) {
            best = self.winner(waiting[round], best);
        }
        best
    }

    #[inline(always)]
    fn winner(&mut self, first: Press, second: Press) -> Press {
        if self.beats(second, first) { second } else { first }
    }

    #[inline(always)]
    fn beats(&mut self, ours: Press, theirs: Press) -> bool {
        let n = self.disk.len();
        let (our_gap, their_gap) = (ours.gap(n), theirs.gap(n));
        let (early, late) = (our_gap.min(their_gap), our_gap.max(their_gap));
        let (x, y, cpu) = (ours.start, theirs.start, self.cpu);
        if let Some(is_less) = self.prefixes.compare(cpu, x, y, early) {
            return is_less;
        }
        let (our_skip, their_skip) = (usize::from(our_gap == early), usize::from(their_gap == early));
        if let Some(is_less) =
            self.prefixes.compare(cpu, x + early + our_skip, y + early + their_skip, late - early)
        {
            return is_less;
        }
        self.prefixes
            .compare(cpu, x + late + 1, y + late + 1, n - 1 - late)
            .unwrap_or(ours.index < theirs.index)
    }
}
