//! Comparing and probing long arrays, for [`crate::prison::solve`].

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use super::Cpu;

impl Cpu {
    /// How many numbers two slices of one length share before they differ.
    #[inline(always)]
    pub fn common_prefix(self, ours: &[u32], theirs: &[u32]) -> usize {
        let mut same = 0;
        #[cfg(target_arch = "x86_64")]
        if let Cpu::Avx2(_) = self {
            for (ours, theirs) in ours.chunks_exact(16).zip(theirs.chunks_exact(16)) {
                // SAFETY: `Avx2` proves the features, and each load covers half a chunk.
                let equal = unsafe {
                    let (ours, theirs) = (ours.as_ptr().cast::<__m256i>(), theirs.as_ptr().cast::<__m256i>());
                    let low = _mm256_cmpeq_epi32(_mm256_loadu_si256(ours), _mm256_loadu_si256(theirs));
                    let high = _mm256_cmpeq_epi32(
                        _mm256_loadu_si256(ours.add(1)),
                        _mm256_loadu_si256(theirs.add(1)),
                    );
                    _mm256_movemask_epi8(_mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi32(
                        low, high,
                    )))
                };
                if equal != -1 {
                    return same + equal.trailing_ones() as usize / 2;
                }
                same += 16;
            }
        }
        same + ours[same..].iter().zip(&theirs[same..]).take_while(|(ours, theirs)| ours == theirs).count()
    }

    /// The bits of `words` at 64 places, all within them.
    #[inline(always)]
    pub fn test_bits(self, words: &[u32], places: &[u32; 64]) -> u64 {
        match self {
            Cpu::Portable => {
                self.bits_where(|at| words[places[at] as usize / 32] >> (places[at] % 32) & 1 == 1)
            }
            // SAFETY: `Avx2` proves the features, each load and store covers a chunk, and no index passes `last`.
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx2(avx2) => unsafe {
                let last = _mm256_set1_epi32(words[1..].len().min(1 << 27) as i32);
                let mut flags = [0; 64];
                for (flags, places) in flags.chunks_exact_mut(8).zip(places.chunks_exact(8)) {
                    let places = _mm256_loadu_si256(places.as_ptr().cast());
                    let indices = _mm256_min_epu32(_mm256_srli_epi32::<5>(places), last);
                    let found = _mm256_i32gather_epi32::<4>(words.as_ptr().cast(), indices);
                    let to_sign = _mm256_andnot_si256(places, _mm256_set1_epi32(31));
                    _mm256_storeu_si256(flags.as_mut_ptr().cast(), _mm256_sllv_epi32(found, to_sign));
                }
                super::lanes::signs(avx2, flags)
            },
        }
    }
}
