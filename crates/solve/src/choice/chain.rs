//! The groups that raise the LCM, and the first of them whose circle does not divide a number.
//!
//! A circle 2^s · m, with m odd, fails to divide x if 2^s or m does. The first failure of a power of two depends
//! only on the trailing zeros of x, so it is looked up. For an odd part, multiplying by its inverse modulo 2^32
//! is a bijection that sends the multiples of m to 0 … ⌊(2^32 − 1) / m⌋, so one comparison tests it.

use super::divisor::{BLOCK, Test};
use crate::field::MAX_VALUE;
use crate::simd::Cpu;

/// Depths are below this; the last stands for "no group".
pub(crate) const DEPTHS: usize = 64;
/// A depth below this is its group's index, so that it prints as one digit with no look-up.
pub(crate) const ONE_DIGIT: u32 = 9;
const KNOWN_DIVISORS: usize = 1024;

pub(crate) struct Chain {
    /// The index of the group at each depth; those below `ONE_DIGIT` need not be in use.
    groups: Vec<usize>,
    groups_seen: usize,
    lcm: u64,
    /// With its power of two, s.
    first_circle: (Test, u32),
    /// Circles known to divide `lcm`, by hash: a look-up is cheaper than a division.
    divisors: [u32; KNOWN_DIVISORS],
    /// By the trailing zeros of x: the first depth whose circle has more.
    depth_by_twos: [u8; 32],
    /// The odd parts that raise the LCM, in order.
    odd_tests: Vec<Test>,
}

impl Chain {
    pub fn new() -> Chain {
        Chain {
            groups: Vec::new(),
            groups_seen: 0,
            lcm: 1,
            first_circle: Default::default(),
            divisors: [0; KNOWN_DIVISORS],
            depth_by_twos: [DEPTHS as u8 - 1; 32],
            odd_tests: Vec::new(),
        }
    }

    pub fn add_groups(&mut self, friends: &[u32]) {
        for (offset, &friends) in friends.iter().enumerate() {
            if self.lcm > u64::from(MAX_VALUE) {
                break;
            }
            let circle = friends + 1;
            let known = &mut self.divisors[(circle.wrapping_mul(0x9e37_79b1) >> 22) as usize];
            if *known != circle {
                *known = circle;
                if self.lcm as u32 % circle != 0 {
                    self.push(self.groups_seen + offset, circle);
                }
            }
        }
        self.groups_seen += friends.len();
    }

    fn push(&mut self, group: usize, circle: u32) {
        self.groups.extend(self.groups.len()..group.min(ONE_DIGIT as usize));
        let (depth, twos) = (self.groups.len() as u8, circle.trailing_zeros());
        for first in &mut self.depth_by_twos[..twos as usize] {
            *first = depth.min(*first);
        }
        let odd = circle >> twos;
        // An odd number is its own inverse modulo 8, and each Newton step doubles the right bits.
        let inverse = (0..4).fold(odd, |x, _| x.wrapping_mul(2u32.wrapping_sub(odd.wrapping_mul(x))));
        if depth == 0 {
            self.first_circle = (Test { inverse, max_quotient: u32::MAX / circle, depth: 0 }, twos);
        }
        if self.lcm % u64::from(odd) != 0 {
            self.odd_tests.push(Test { inverse, max_quotient: u32::MAX / odd, depth: depth.into() });
        }
        self.lcm *= u64::from(circle) / gcd(self.lcm, circle.into());
        self.groups.push(group);
    }

    pub fn group(&self, depth: usize) -> Option<usize> {
        self.groups.get(depth).copied()
    }

    /// A bit for each rhyme of a block: whether it gets past the first group.
    #[inline(always)]
    pub fn past_first_group(&self, cpu: Cpu, words: &[u32]) -> u64 {
        let (test, twos) = &self.first_circle;
        // Rotating moves any bit that 2^s should have cleared to the top, above every quotient.
        let divides =
            |words: u32| (words - 1).wrapping_mul(test.inverse).rotate_right(*twos) <= test.max_quotient;
        match cpu {
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx2(avx2) if words.len() == BLOCK => {
                crate::simd::divide::multiples(avx2, test, *twos, words)
            }
            #[cfg(all(feature = "avx512", target_arch = "x86_64"))]
            Cpu::Avx512(_) if words.len() == BLOCK => cpu.bits_where(|rhyme| divides(words[rhyme])),
            _ => words.iter().rev().fold(0, |bits, &words| bits << 1 | u64::from(divides(words))),
        }
    }

    /// The depth at which each rhyme of a block finds its group.
    #[inline(always)]
    pub fn depths(&self, cpu: Cpu, words: &[u32], depths: &mut [u32; BLOCK]) {
        match cpu {
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx2(avx2) if words.len() == BLOCK => {
                crate::simd::divide::depths(avx2, &self.depth_by_twos, &self.odd_tests, words, depths)
            }
            #[cfg(all(feature = "avx512", target_arch = "x86_64"))]
            Cpu::Avx512(avx512) if words.len() == BLOCK => {
                avx512.depths(&self.depth_by_twos, &self.odd_tests, words, depths)
            }
            _ => depths.iter_mut().zip(words).for_each(|(depth, &words)| *depth = self.depth(words)),
        }
    }

    #[inline(always)]
    pub fn depth(&self, words: u32) -> u32 {
        let moves = words - 1;
        let by_twos = u32::from(self.depth_by_twos[(moves | 1 << 31).trailing_zeros() as usize]);
        let failed = self.odd_tests.iter().find(|test| moves.wrapping_mul(test.inverse) > test.max_quotient);
        failed.map_or(by_twos, |test| test.depth.min(by_twos))
    }
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
