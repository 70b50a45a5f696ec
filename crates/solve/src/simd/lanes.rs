//! Tests of 64 numbers at once, as bit masks.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use super::Cpu;

impl Cpu {
    /// A bit for each of 64 places: whether `test` holds there.
    #[inline(always)]
    pub fn bits_where(self, test: impl Fn(usize) -> bool) -> u64 {
        match self {
            Cpu::Portable => (0..64).fold(0, |bits, place| bits | u64::from(test(place)) << place),
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx2(avx2) => signs(avx2, flags(test)),
            #[cfg(all(feature = "avx512", target_arch = "x86_64"))]
            Cpu::Avx512(avx512) => avx512.signs(flags(test)),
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

    /// Copies the numbers whose bits are set to `room`, and counts them. It may write to 64 places of `room`.
    #[inline(always)]
    pub fn pick(self, bits: u64, numbers: &[u32], room: &mut [u32]) -> usize {
        match self {
            _ if bits == u64::MAX => room[..64].copy_from_slice(numbers),
            #[cfg(all(feature = "avx512", target_arch = "x86_64"))]
            Cpu::Avx512(avx512) if bits.count_ones() > 4 && numbers.len() == 64 => {
                avx512.pick(bits, numbers, room)
            }
            _ => set_bits(bits).zip(room).for_each(|(bit, place)| *place = numbers[bit]),
        }
        bits.count_ones() as usize
    }
}

/// All ones for each of 64 places where `test` holds.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn flags(test: impl Fn(usize) -> bool) -> [i32; 64] {
    let mut flags = [0; 64];
    for (place, flag) in flags.iter_mut().enumerate() {
        *flag = -i32::from(test(place));
    }
    flags
}

/// The sign bits of 64 numbers.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn signs(_: super::Avx2, numbers: [i32; 64]) -> u64 {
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
