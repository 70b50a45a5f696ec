//! AVX-512 versions of the hottest loops. They need Rust 1.89, so they are behind the feature `avx512`, and the
//! single-file submission leaves them out.

pub(crate) mod digits;
pub(crate) mod rhymes;

use std::arch::x86_64::*;

use super::{Avx2, Cpu};

/// Holding one proves that the processor has all that `Avx2` does, and AVX-512 F, BW, CD, DQ, VL, VBMI and VBMI2.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Avx512(Avx2);

impl Avx512 {
    pub fn detect(avx2: Avx2) -> Option<Avx512> {
        let has_all = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512cd")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512vbmi2");
        has_all.then_some(Avx512(avx2))
    }

    pub fn avx2(self) -> Avx2 {
        self.0
    }

    /// Calls `work`, compiled for this processor as far as it is inlined.
    #[inline(always)]
    pub fn specialise<T>(self, work: impl FnOnce(Cpu) -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        #[target_feature(enable = "avx512f,avx512bw,avx512cd,avx512dq,avx512vl,avx512vbmi,avx512vbmi2")]
        unsafe fn with_avx512<T>(avx512: Avx512, work: impl FnOnce(Cpu) -> T) -> T {
            work(Cpu::Avx512(avx512))
        }
        // SAFETY: `Avx512` proves the features.
        unsafe { with_avx512(self, work) }
    }

    /// The sign bits of 64 numbers.
    #[inline(always)]
    pub fn signs(self, numbers: [i32; 64]) -> u64 {
        // SAFETY: `Avx512` proves the features, and any bits are a vector.
        unsafe {
            let [a, b, c, d] = std::mem::transmute::<[i32; 64], [__m512i; 4]>(numbers);
            let low = _mm512_kunpackw(_mm512_movepi32_mask(b).into(), _mm512_movepi32_mask(a).into());
            let high = _mm512_kunpackw(_mm512_movepi32_mask(d).into(), _mm512_movepi32_mask(c).into());
            _mm512_kunpackd(high.into(), low.into())
        }
    }

    /// `Cpu::pick` for exactly 64 numbers.
    #[inline(always)]
    pub fn pick(self, bits: u64, numbers: &[u32], room: &mut [u32]) {
        let (room, mut used) = (&mut room[..64], 0);
        for (quarter, numbers) in numbers[..64].chunks_exact(16).enumerate() {
            let bits = (bits >> (16 * quarter)) as u16;
            // SAFETY: `Avx512` proves the features. The load covers exactly a chunk. At most 48 places of `room` are
            // used before the last store.
            unsafe {
                let picked = _mm512_maskz_compress_epi32(bits, _mm512_loadu_si512(numbers.as_ptr().cast()));
                _mm512_storeu_si512(room.as_mut_ptr().add(used).cast(), picked);
            }
            used += bits.count_ones() as usize;
        }
    }
}

/// These bytes as a vector.
#[inline(always)]
const fn vector(bytes: [u8; 64]) -> __m512i {
    // SAFETY: any bits are a vector.
    unsafe { std::mem::transmute(bytes) }
}
