//! The divisibility tests of `Chain`, for eight rhymes at once.

use std::arch::x86_64::*;

use super::Avx2;
use crate::choice::divisor::{BLOCK, Test};

/// A bit for each rhyme of a full block: whether the circle of `test`, which has `twos` factors 2, divides B − 1.
#[inline(always)]
pub(crate) fn multiples(_: Avx2, test: &Test, twos: u32, words: &[u32]) -> u64 {
    // SAFETY: `Avx2` proves the features, and each load covers exactly a chunk.
    unsafe {
        let (one, inverse) = (_mm256_set1_epi32(1), _mm256_set1_epi32(test.inverse as i32));
        // A multiple gives its quotient times 2^s: at most `bound`, with the low s bits clear.
        let (bound, high_bits) =
            (_mm256_set1_epi32((test.max_quotient << twos) as i32), _mm256_set1_epi32(-1 << twos));
        let (mut products, mut least) = ([one; 8], _mm256_set1_epi32(-1));
        for (product, chunk) in products.iter_mut().zip(words[..BLOCK].chunks_exact(8)) {
            *product =
                _mm256_mullo_epi32(_mm256_sub_epi32(_mm256_loadu_si256(chunk.as_ptr().cast()), one), inverse);
            least = _mm256_min_epu32(least, *product);
        }
        let mut bits = 0;
        if _mm256_movemask_epi8(_mm256_cmpeq_epi32(_mm256_min_epu32(least, bound), least)) != 0 {
            for &product in products.iter().rev() {
                let clamped = _mm256_and_si256(_mm256_min_epu32(product, bound), high_bits);
                bits = bits << 8
                    | _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(clamped, product))) as u64;
            }
        }
        bits
    }
}

/// The depths for a full block.
#[inline(always)]
pub(crate) fn depths(
    _: Avx2,
    by_twos: &[u8; 32],
    odd_tests: &[Test],
    words: &[u32],
    depths: &mut [u32; BLOCK],
) {
    // SAFETY: `Avx2` proves the features.
    unsafe { depths_avx2(by_twos, odd_tests, &words[..BLOCK], depths) }
}

#[inline]
#[target_feature(enable = "avx2")]
unsafe fn depths_avx2(by_twos: &[u8; 32], odd_tests: &[Test], words: &[u32], depths: &mut [u32; BLOCK]) {
    // SAFETY: each load covers one chunk of eight, or one half of the 32-byte table; any bits are numbers.
    unsafe {
        let zero = _mm256_setzero_si256();
        let (mut moves, mut found, mut deepest) = ([zero; BLOCK / 8], [zero; BLOCK / 8], zero);
        let table = by_twos.as_ptr().cast::<__m128i>();
        let few_twos = _mm256_broadcastsi128_si256(_mm_loadu_si128(table));
        let many_twos = _mm256_broadcastsi128_si256(_mm_loadu_si128(table.add(1)));
        for ((moves, depth), words) in moves.iter_mut().zip(&mut found).zip(words.chunks_exact(8)) {
            *moves = _mm256_sub_epi32(_mm256_loadu_si256(words.as_ptr().cast()), _mm256_set1_epi32(1));
            // The lowest set bit, as a float, has the number of trailing zeros for its exponent.
            let capped = _mm256_or_si256(*moves, _mm256_set1_epi32(i32::MIN));
            let lowest = _mm256_and_si256(capped, _mm256_sub_epi32(zero, capped));
            let exponent = _mm256_srli_epi32::<23>(_mm256_castps_si256(_mm256_cvtepi32_ps(lowest)));
            // A shuffle gives zero for an index with its top bit set: the three upper bytes, and the other half.
            let twos = _mm256_sub_epi8(exponent, _mm256_set1_epi32(0x4040_407f));
            let few = _mm256_shuffle_epi8(few_twos, _mm256_adds_epu8(twos, _mm256_set1_epi32(0x70)));
            let many = _mm256_shuffle_epi8(many_twos, _mm256_sub_epi8(twos, _mm256_set1_epi32(16)));
            *depth = _mm256_or_si256(few, many);
            deepest = _mm256_max_epu32(deepest, *depth);
        }
        for test in odd_tests {
            let own_depth = _mm256_set1_epi32(test.depth as i32);
            if _mm256_movemask_epi8(_mm256_cmpgt_epi32(deepest, own_depth)) == 0 {
                break;
            }
            deepest = zero;
            for (&moves, depth) in moves.iter().zip(&mut found) {
                let quotient = _mm256_mullo_epi32(moves, _mm256_set1_epi32(test.inverse as i32));
                let bounded = _mm256_min_epu32(quotient, _mm256_set1_epi32(test.max_quotient as i32));
                let divides = _mm256_cmpeq_epi32(bounded, quotient);
                *depth = _mm256_min_epu32(*depth, _mm256_or_si256(divides, own_depth));
                deepest = _mm256_max_epu32(deepest, *depth);
            }
        }
        *depths = std::mem::transmute::<[__m256i; BLOCK / 8], [u32; BLOCK]>(found);
    }
}
