//! Drops, 64 at a time, presses that cannot be the first best.
//!
//! The *bar* is the least head among a sample of the presses. A head above it loses, whatever the sample. Unless
//! its gap is near, a press has the head of its start, and those are compared for all starts by bit masks.

use super::prefix::Prefixes;
use super::press::Press;
use super::repetition;
use crate::error::Error;
use crate::simd::Cpu;
use crate::simd::lanes::set_bits;
use crate::simd::pages::Zeroed;

/// The length of a head, at most 64. Tests shrink these three.
const HEAD: usize = if cfg!(test) { 6 } else { 64 };
const SAMPLE: u32 = if cfg!(test) { 3 } else { 256 };
/// Words of 64 starts that are compared together.
const WORDS: usize = if cfg!(test) { 2 } else { 32 };
/// Each distinct number of the bar costs a pass, so comparing stops after this many.
const PASSES: usize = 6;

pub(super) struct Sieve<'a> {
    disk: &'a [u32],
    bar: Vec<u32>,
    /// A bit for each start: whether its presses with a far gap lose.
    beaten: Zeroed,
}

impl<'a> Sieve<'a> {
    #[inline(always)]
    pub fn new(cpu: Cpu, prefixes: &mut Prefixes<'a>) -> Result<Self, Error> {
        let (disk, mut bar, mut ties) = (prefixes.disk, vec![u32::MAX], Vec::new());
        for turn in 0..SAMPLE {
            // Steps of the golden ratio fall in with no period.
            let index = (u64::from(turn.wrapping_mul(0x9e37_79b9)) * disk.len() as u64) >> 32;
            let press = Press::at(disk, index as usize);
            let is_tie = |bar: &[u32]| press.gap(disk.len()) >= HEAD && disk[press.start..].starts_with(bar);
            if !is_tie(&bar) && press.head(disk, HEAD).lt(bar.iter().copied()) {
                (bar, ties) = (press.head(disk, HEAD).collect(), Vec::new());
            }
            ties.extend(is_tie(&bar).then_some(press));
        }
        let mut beaten = Zeroed::new(2 * disk.len().div_ceil(64))?;
        // The last 64 starts or more, whose heads may wrap, all stay.
        let words = (disk.len() / 64).saturating_sub(1);
        for (out, first) in beaten[..2 * words].chunks_mut(2 * WORDS).zip((0..).step_by(64 * WORDS)) {
            for (halves, word) in out.chunks_exact_mut(2).zip(above_bar(cpu, &disk[first..], &bar)) {
                halves.copy_from_slice(&[word as u32, (word >> 32) as u32]);
            }
        }
        repetition::mark(cpu, prefixes, &bar, &ties, &mut beaten);
        Ok(Sieve { disk, bar, beaten })
    }

    /// A bit for each of the 64 presses from `block` on that stays. Their starts are left in `starts`.
    #[inline(always)]
    pub fn entrants(&self, cpu: Cpu, block: usize, starts: &mut [u32; 64]) -> u64 {
        let (disk, n) = (self.disk, self.disk.len() as u32);
        if block == 0 || block + 64 >= disk.len() {
            let numbers = &disk[block..disk.len().min(block + 64)];
            starts.iter_mut().zip(numbers).for_each(|(start, number)| *start = number % n);
            return u64::MAX >> (64 - numbers.len());
        }
        let numbers = &disk[block..][..64];
        starts.copy_from_slice(numbers);
        if numbers.iter().fold(0, |most, &number| number.max(most)) >= n {
            let inverse = u64::from(u32::MAX / n);
            for start in starts.iter_mut() {
                // The quotient is at most 1 short.
                let rest = *start - ((u64::from(*start) * inverse) >> 32) as u32 * n;
                *start = rest.min(rest.wrapping_sub(n));
            }
        }
        let gap = |bit: usize| (block as u32 + bit as u32).wrapping_sub(starts[bit]);
        let near = cpu.bits_where(|bit| gap(bit) < HEAD as u32);
        // In a run, only the first press and one on its own start leave something new.
        let before = &disk[block - 1..][..64];
        let firsts = cpu.bits_where(|bit| numbers[bit] != before[bit]);
        let mut stay = firsts & !near;
        if stay != 0 {
            let (beaten, mut words) = (&self.beaten[..], [0; 64]);
            for (word, &start) in words.iter_mut().zip(&*starts) {
                *word = beaten[start as usize / 32];
            }
            stay &= cpu.bits_where(|bit| words[bit] >> (starts[bit] % 32) & 1 == 0);
            stay = self.thin_out(cpu, block, stay, starts);
        }
        // A press with a near gap begins with one of these.
        let around = &disk[block - 64..=block + 64];
        if near == 0 || around.iter().fold(u32::MAX, |least, &number| least.min(number)) > self.bar[0] {
            return stay;
        }
        for bit in set_bits(near) {
            let head = Press { index: block + bit, start: starts[bit] as usize }.head(disk, HEAD);
            stay |= u64::from(head.le(self.bar.iter().copied())) << bit;
        }
        stay
    }

    /// Of runs of one number, with their start outside the block, keeps one. Shortening a run brings the number
    /// after it forward, so the best is the first run that a smaller number follows, or else the last.
    #[inline(always)]
    fn thin_out(&self, cpu: Cpu, block: usize, mut firsts: u64, starts: &[u32; 64]) -> u64 {
        let (numbers, mut kept) = (&self.disk[block..][..65], 0);
        while firsts.count_ones() > 4 {
            let first = firsts.trailing_zeros() as usize;
            let same = cpu.equal_bits(&numbers[..64], numbers[first]) >> first << first;
            let rivals = same & firsts;
            if rivals.count_ones() == 1 || starts[first] as usize / 64 == block / 64 {
                break;
            }
            // Adding carries each rival's bit through its run.
            let runs = same & !same.wrapping_add(rivals);
            let falls = runs & cpu.bits_where(|bit| numbers[bit + 1] < numbers[bit]);
            kept |= 1 << (rivals & (falls ^ falls.wrapping_sub(1))).ilog2();
            firsts &= !rivals;
        }
        kept | firsts
    }
}

/// For the first places of `numbers` that have 64 more after their word: a bit if they begin above the bar.
#[inline(always)]
fn above_bar(cpu: Cpu, numbers: &[u32], bar: &[u32]) -> [u64; WORDS] {
    let (mut above, mut tied) = ([0; WORDS], [u64::MAX; WORDS]);
    // For each distinct number: the places that equal it, and those that exceed it.
    let (mut known, mut masks) = ([None; PASSES], [[[0; WORDS + 1]; 2]; PASSES]);
    for (offset, &wanted) in bar.iter().enumerate() {
        let Some(pass) = known.iter().position(|&number| number.unwrap_or(wanted) == wanted) else { break };
        let [equal, greater] = &mut masks[pass];
        if known[pass].replace(wanted).is_none() {
            for (word, block) in numbers.chunks_exact(64).take(WORDS + 1).enumerate() {
                equal[word] = cpu.equal_bits(block, wanted);
                greater[word] = cpu.bits_where(|bit| block[bit] as i32 > wanted as i32);
            }
        }
        let ahead = |mask: &[u64; WORDS + 1], word: usize| {
            mask[word] >> offset | mask[word + 1] << 1 << (63 - offset)
        };
        for word in 0..WORDS {
            above[word] |= tied[word] & ahead(greater, word);
            tied[word] &= ahead(equal, word);
        }
        if tied.iter().fold(0, |any, word| any | word) == 0 {
            break;
        }
    }
    above
}
