//! Searches among eight numbers at once.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use super::Cpu;

pub(crate) const LANES: usize = 8;

impl Cpu {
    /// The first of eight slots that is zero, or equals `tag` in the bits of `mask`; 8 or more if none is.
    #[inline(always)]
    pub fn first_tagged_or_zero(self, slots: &[u32], tag: u32, mask: u32) -> usize {
        let slots = &slots[..LANES];
        match self {
            Cpu::Portable => {
                // Counting has no branch to mispredict.
                let usable =
                    |lane: usize| u32::from((slots[lane] & mask == tag) | (slots[lane] == 0)) << lane;
                (0..LANES).map(usable).sum::<u32>().trailing_zeros() as usize
            }
            // SAFETY: `Avx2` proves the features, and the load covers exactly `slots`.
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx2(_) => unsafe {
                let slots = _mm256_loadu_si256(slots.as_ptr().cast());
                let tags = _mm256_and_si256(slots, _mm256_set1_epi32(mask as i32));
                let tagged = _mm256_cmpeq_epi32(tags, _mm256_set1_epi32(tag as i32));
                let usable = _mm256_or_si256(tagged, _mm256_cmpeq_epi32(slots, _mm256_setzero_si256()));
                _mm256_movemask_ps(_mm256_castsi256_ps(usable)).trailing_zeros() as usize
            },
        }
    }

    /// Sets one of eight slots. Storing all eight lets later loads go ahead before `lane` is known.
    #[inline(always)]
    pub fn set_lane(self, slots: &mut [u32], lane: usize, value: u32) {
        let slots = &mut slots[..LANES];
        match self {
            Cpu::Portable => slots[lane] = value,
            // SAFETY: `Avx2` proves the features, and each load and store covers exactly a slice of eight.
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx2(_) => unsafe {
                const ONE_LANE: &[i32] = &[0, 0, 0, 0, 0, 0, 0, -1, 0, 0, 0, 0, 0, 0, 0];
                let chosen = _mm256_loadu_si256(ONE_LANE[7 - lane..][..LANES].as_ptr().cast());
                let old = _mm256_loadu_si256(slots.as_ptr().cast());
                let new = _mm256_blendv_epi8(old, _mm256_set1_epi32(value as i32), chosen);
                _mm256_storeu_si256(slots.as_mut_ptr().cast(), new);
            },
        }
    }

    /// A bit for each of 64 places: whether `test` holds there. It should be plain enough to be vectorised.
    #[inline(always)]
    pub fn bits_where(self, test: impl Fn(usize) -> bool) -> u64 {
        match self {
            Cpu::Portable => (0..64).fold(0, |bits, place| bits | u64::from(test(place)) << place),
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx2(avx2) => {
                let mut flags = [0; 64];
                for (place, flag) in flags.iter_mut().enumerate() {
                    *flag = -i32::from(test(place));
                }
                signs(avx2, flags)
            }
        }
    }

    /// A bit for each of at most 64 numbers: whether it equals `wanted`.
    #[inline(always)]
    pub fn equal_bits(self, numbers: &[u32], wanted: u32) -> u64 {
        if numbers.len() == 64 {
            return self.bits_where(|place| numbers[place] == wanted);
        }
        numbers.iter().rev().fold(0, |bits, &number| bits << 1 | u64::from(number == wanted))
    }
}

/// The sign bits of 64 numbers.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(super) fn signs(_: super::Avx2, numbers: [i32; 64]) -> u64 {
    // SAFETY: `Avx2` proves the features, and any bits are a vector.
    unsafe {
        let mut bits = 0;
        for [a, b, c, d] in std::mem::transmute::<[i32; 64], [[__m256i; 4]; 2]>(numbers) {
            let bytes = _mm256_packs_epi16(_mm256_packs_epi32(a, b), _mm256_packs_epi32(c, d));
            let in_order = _mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
            bits = bits >> 32 | (_mm256_movemask_epi8(in_order) as u64) << 32;
        }
        bits
    }
}

/// The places of the set bits, lowest first.
#[inline(always)]
pub(crate) fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// Asks for the cache line of `words[at]`, if there is such a word.
#[inline(always)]
pub(crate) fn prefetch(words: &[u32], at: usize) {
    let address = words.as_ptr().wrapping_add(at);
    // SAFETY: a prefetch never faults, and every x86-64 processor has one.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    let _ = address;
}
