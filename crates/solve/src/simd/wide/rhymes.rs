//! The depths of `Chain` and the lines of `Printer`, for sixteen or eight rhymes at once.

use std::arch::x86_64::*;

use super::Avx512;
use crate::choice::divisor::{BLOCK, Test};

impl Avx512 {
    /// The depths for a full block.
    #[inline(always)]
    pub fn depths(self, by_twos: &[u8; 32], odd_tests: &[Test], words: &[u32], depths: &mut [u32; BLOCK]) {
        // SAFETY: `Avx512` proves the features. Each load covers one chunk or the table, and any bits are numbers.
        unsafe {
            let zero = _mm512_setzero_si512();
            let (mut moves, mut found, mut deepest) = ([zero; BLOCK / 16], [zero; BLOCK / 16], zero);
            let table = _mm512_zextsi256_si512(_mm256_loadu_si256(by_twos.as_ptr().cast()));
            for (at, words) in words[..BLOCK].chunks_exact(16).enumerate() {
                moves[at] = _mm512_sub_epi32(_mm512_loadu_si512(words.as_ptr().cast()), _mm512_set1_epi32(1));
                let capped = _mm512_or_si512(moves[at], _mm512_set1_epi32(i32::MIN));
                let lowest = _mm512_and_si512(capped, _mm512_sub_epi32(zero, capped));
                let twos = _mm512_sub_epi32(_mm512_set1_epi32(31), _mm512_lzcnt_epi32(lowest));
                // The mask keeps the low byte of each number.
                found[at] = _mm512_maskz_permutexvar_epi8(0x1111_1111_1111_1111, twos, table);
                deepest = _mm512_max_epu32(deepest, found[at]);
            }
            for test in odd_tests {
                let own_depth = _mm512_set1_epi32(test.depth as i32);
                if _mm512_cmpgt_epu32_mask(deepest, own_depth) == 0 {
                    break;
                }
                deepest = zero;
                for (&moves, depth) in moves.iter().zip(&mut found) {
                    let quotient = _mm512_mullo_epi32(moves, _mm512_set1_epi32(test.inverse as i32));
                    let fails =
                        _mm512_cmpgt_epu32_mask(quotient, _mm512_set1_epi32(test.max_quotient as i32));
                    *depth = _mm512_mask_min_epu32(*depth, fails, *depth, own_depth);
                    deepest = _mm512_max_epu32(deepest, *depth);
                }
            }
            *depths = std::mem::transmute::<[__m512i; BLOCK / 16], [u32; BLOCK]>(found);
        }
    }

    /// Writes the line of each depth to `room`, and returns their length. A line is padded with zeros to eight bytes.
    #[inline(always)]
    pub fn print(self, lines: &[[u8; 8]; 64], depths: &[u32; BLOCK], room: &mut [u8]) -> usize {
        let room = &mut room[..8 * BLOCK];
        // SAFETY: `Avx512` proves the features, any bits are vectors, and each load covers exactly a chunk. Each of
        // the eight steps stores 64 bytes and moves on by at most as many, so all stay inside `room`.
        unsafe {
            let (table, mut used) = (std::mem::transmute::<[[u8; 8]; 64], [__m512i; 8]>(*lines), 0);
            for depths in depths.chunks_exact(8) {
                let depths = _mm512_cvtepu32_epi64(_mm256_loadu_si256(depths.as_ptr().cast()));
                let among = |first: usize| _mm512_permutex2var_epi64(table[first], depths, table[first + 1]);
                let has = |bit: i64| _mm512_test_epi64_mask(depths, _mm512_set1_epi64(bit));
                let low = _mm512_mask_mov_epi64(among(0), has(16), among(2));
                let high = _mm512_mask_mov_epi64(among(4), has(16), among(6));
                let padded = _mm512_mask_mov_epi64(low, has(32), high);
                let is_text = _mm512_test_epi8_mask(padded, padded);
                let text = _mm512_maskz_compress_epi8(is_text, padded);
                _mm512_storeu_si512(room.as_mut_ptr().add(used).cast(), text);
                used += is_text.count_ones() as usize;
            }
            used
        }
    }
}
