//! An Even More Secure Prison: the segment whose press leaves the smallest sequence.
//!
//! Press i reads the disk from `start` = a_i mod n, and leaves out the number at place i, its *gap*.
//!
//! # Method
//! Two presses are compared exactly by three common-prefix queries: before both gaps, between them, and after
//! both. A query between places d apart costs O(d + 1), beyond O(n log n) that all queries share (see
//! `prison/prefix.rs`). So presses only ever meet close neighbours:
//!
//! 1. Only presses that leave the smallest first number take part. Of adjacent equal numbers only the first is
//!    pressed, unless the start lies between them, as the others leave the same sequence.
//! 2. Presses with one start duel for it. Their queries have d ≤ 1.
//! 3. The holders of the starts, less those that lose within eight numbers, play a knockout in start order. The
//!    duels of a round span disjoint stretches of the disk, so their distances add up to O(n).
//!
//! Presses are totally ordered by (sequence, index), so any order of duels finds the least.
//!
//! # Complexity
//! O(n log n) time on every input, and O(n) memory. No hashing, no randomness.

mod prefix;
#[cfg(test)]
mod tests;

use std::io::{Read, Write};

use crate::error::Error;
use crate::field::Field;
use crate::scan::Scanner;
use crate::simd::Cpu;
use crate::simd::lanes::{LANES, set_bits};
use crate::simd::pages::Zeroed;
use prefix::Prefixes;

const SEGMENTS: Field = Field::count("n");
const NUMBERS: Field = Field::list("a", 0);
/// The most segments that a declared count alone can make room for. Tests shrink it.
const FIRST_ROOM: usize = if cfg!(test) { 16 } else { 1 << 18 };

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
    let (mut room, mut filled) = (Zeroed::default(), 0);
    scanner.list(NUMBERS, segments, |batch| {
        let needed = filled + batch.len();
        if needed > room.len() / 2 {
            let mut larger = Zeroed::new(2 * segments.min(FIRST_ROOM.max(8 * needed)))?;
            larger[..filled].copy_from_slice(&room[..filled]);
            room = larger;
        }
        room[filled..needed].copy_from_slice(batch);
        filled = needed;
        Ok(())
    })?;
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
    let (prefixes, mut claimed) = (Prefixes::new(disk)?, Vec::new());
    claimed.try_reserve_exact(disk.len().div_ceil(64)).map_err(|_| Error::OutOfMemory)?;
    claimed.resize(disk.len().div_ceil(64), 0);
    Ok(cpu.specialise(
        #[inline(always)]
        |cpu| {
            let mut referee = Referee { cpu, disk, prefixes };
            referee.claim_starts(holders, &mut claimed);
            referee.knock_out(holders, &claimed).index
        },
    ))
}

#[derive(Clone, Copy, Default)]
struct Press {
    index: usize,
    start: usize,
}

struct Referee<'a> {
    cpu: Cpu,
    disk: &'a [u32],
    prefixes: Prefixes<'a>,
}

impl<'a> Referee<'a> {
    /// Sets `holders[start]` to the best press with that start, at least where that press can win, and marks
    /// those starts in `claimed`.
    #[inline(always)]
    fn claim_starts(&mut self, holders: &mut [u32], claimed: &mut [u64]) {
        let (mut smallest, mut firsts) = (u32::MAX, [0; 64]);
        for block in (0..self.disk.len()).step_by(64) {
            let firsts = &mut firsts[..(self.disk.len() - block).min(64)];
            self.first_numbers(block, firsts);
            smallest = firsts.iter().fold(smallest, |smallest, &first| first.min(smallest));
            for index in set_bits(self.cpu.equal_bits(firsts, smallest)).map(|bit| block + bit) {
                let entrant = Press { index, start: self.start_of(index) };
                let (word, bit) = (&mut claimed[entrant.start / 64], 1 << (entrant.start % 64));
                let holder = &mut holders[entrant.start];
                if *word & bit == 0 || self.ousts(entrant, *holder as usize) {
                    *word |= bit;
                    *holder = index as u32;
                }
            }
        }
    }

    #[inline(always)]
    fn start_of(&self, index: usize) -> usize {
        let number = self.disk[index] as usize;
        if number < self.disk.len() { number } else { number % self.disk.len() }
    }

    /// The first number left by each press from `block` on; `u32::MAX` where the press before leaves the same.
    #[inline(always)]
    fn first_numbers(&self, block: usize, firsts: &mut [u32]) {
        let (disk, n) = (self.disk, self.disk.len());
        let numbers = &disk[block..][..firsts.len()];
        let is_odd = |(index, &number): (u32, &u32)| (number >= n as u32) | (number == index);
        if block > 0 && !(block as u32..).zip(numbers).fold(false, |any, entry| any | is_odd(entry)) {
            // The usual case, in loops without a branch that the data decides.
            firsts.iter_mut().zip(numbers).for_each(|(first, &number)| *first = disk[number as usize]);
            for ((first, number), previous) in firsts.iter_mut().zip(numbers).zip(&disk[block - 1..]) {
                *first |= u32::from(number == previous).wrapping_neg();
            }
            return;
        }
        for (index, first) in (block..).zip(firsts) {
            *first = match self.start_of(index) {
                start if start == index => disk[if index + 1 < n { index + 1 } else { 0 }],
                _ if index > 0 && disk[index] == disk[index - 1] => u32::MAX,
                start => disk[start],
            };
        }
    }

    /// Whether a press beats an earlier one with the same start.
    #[inline(always)]
    fn ousts(&mut self, entrant: Press, holder: usize) -> bool {
        // If the holder's gap comes first, the two differ where its run of equal numbers ends.
        let run = &self.disk[holder..];
        if (holder < entrant.start) == (entrant.index < entrant.start) && run.len() > LANES {
            let last = self.cpu.common_prefix(run, &run[1..]);
            if last < LANES.min(entrant.index - holder) {
                return run[last] < run[last + 1];
            }
        }
        self.beats(entrant, Press { index: holder, ..entrant })
    }

    /// Rounds are played as soon as both sides are known, like the carries of a binary counter.
    #[inline(always)]
    fn knock_out(&mut self, holders: &[u32], claimed: &[u64]) -> Press {
        let (mut waiting, mut entered) = ([Press::default(); 32], 0u32);
        let mut best_head = &[u32::MAX; LANES][..];
        for (block, &word) in claimed.iter().enumerate() {
            for start in set_bits(word).map(|bit| 64 * block + bit) {
                let mut best = Press { index: holders[start] as usize, start };
                if self.is_outclassed(best, &mut best_head) {
                    continue;
                }
                let round = entered.trailing_ones() as usize;
                for &rival in &waiting[..round] {
                    best = self.winner(rival, best);
                }
                waiting[round] = best;
                entered += 1;
            }
        }
        let unpaired = (0..32).filter(|round| entered >> round & 1 == 1).map(|round| waiting[round]);
        unpaired.reduce(|best, rival| self.winner(rival, best)).unwrap_or_default()
    }

    /// Whether a press loses within eight numbers, none of them wrapped or left out, to the best such so far.
    #[inline(always)]
    fn is_outclassed(&self, press: Press, best_head: &mut &'a [u32]) -> bool {
        let head = &self.disk[press.start..];
        if head.len() <= LANES || press.index.wrapping_sub(press.start) < LANES {
            return false;
        }
        let same = self.cpu.common_prefix(head, best_head);
        if same < LANES && head[same] < best_head[same] {
            *best_head = head;
        }
        same < LANES && head[same] > best_head[same]
    }

    #[inline(always)]
    fn winner(&mut self, first: Press, second: Press) -> Press {
        if self.beats(second, first) { second } else { first }
    }

    #[inline(always)]
    fn beats(&mut self, ours: Press, theirs: Press) -> bool {
        let n = self.disk.len();
        let gap = |press: Press| press.index + if press.index < press.start { n } else { 0 } - press.start;
        let (our_gap, their_gap) = (gap(ours), gap(theirs));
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
