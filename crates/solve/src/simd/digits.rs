//! The AVX2 parser, in three passes over a piece.
//!
//! 1. Classify 64 bytes at a time, into a bit mask of the digits.
//! 2. Copy the 8 bytes before each token's end to a staging array (12 are used of 16 where tokens are long).
//! 3. Turn the staged words into numbers, eight a step, with no branch on a token's length.

use std::arch::x86_64::*;
use std::ops::Range;

use super::Avx2;
use crate::scan::piece::{BATCH, MARGIN, PIECE, Parsed};

/// Tokens staged between two tests of the loop.
const STRIDE: usize = 3;

/// The staging array, and what the last piece suggests about the next one.
#[derive(Default)]
pub(crate) struct Staging {
    bytes: Vec<u8>,
    has_long_tokens: bool,
    /// Staging this many from every block, needed or not, keeps the loop predictable.
    usual_tokens: usize,
}

impl Staging {
    /// Parses a piece that no token straddles. Declines anything but blanks and values of up to 11 digits.
    pub fn parse(
        &mut self,
        _: Avx2,
        text: &[u8],
        piece: Range<usize>,
        values: &mut [u32; BATCH],
    ) -> Option<Parsed> {
        let padded = &text[piece.start - MARGIN..piece.end + MARGIN];
        let mut masks = [0; PIECE / 64 + 1];
        let masks = &mut masks[..piece.len() / 64 + 1];
        self.bytes.reserve(16 * BATCH);
        let (staged, usual) = (self.bytes.as_mut_ptr(), self.usual_tokens);
        // SAFETY: `Avx2` proves the features. `padded` has its margins around the piece that `masks` describe,
        // there is room for `BATCH` words of 16 bytes, and each conversion reads what was staged just before it.
        let parsed = unsafe {
            let mut parsed = classify(&text[piece.clone()], masks)?;
            if !self.has_long_tokens {
                parsed.values = stage::<8>(padded, masks, usual, staged);
                self.has_long_tokens =
                    !convert_short(staged, parsed.values, values) && has_nine_digits(masks);
            }
            if self.has_long_tokens {
                parsed.values = stage::<16>(padded, masks, usual, staged);
                self.has_long_tokens = convert_long(staged, parsed.values, values)?;
            }
            parsed
        };
        self.usual_tokens = ((64 * parsed.values + piece.len() / 2) / piece.len().max(1) + 1).min(32);
        Some(parsed)
    }
}

/// Sets a bit in `masks` for each digit, and leaves the tokens uncounted. `None` if the piece has more
/// than digits and blanks.
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
unsafe fn classify(piece: &[u8], masks: &mut [u64]) -> Option<Parsed> {
    let blocks = piece.chunks_exact(64);
    let mut last_block = [b' '; 64];
    last_block[..blocks.remainder().len()].copy_from_slice(blocks.remainder());
    // SAFETY: each load covers half a block, and any bits are four `u64`.
    unsafe {
        // Indexed by a byte's low half, this gives the byte itself for the four blanks alone.
        let blanks =
            _mm256_broadcastsi128_si256(_mm_setr_epi8(32, 0, 0, 0, 0, 0, 0, 0, 0, 9, 10, 0, 0, 13, 0, 0));
        let zero = _mm256_setzero_si256();
        let (mut plain, mut returns, mut line_feeds) = (_mm256_set1_epi8(-1), zero, zero);
        let mut digits_in = |block: &[u8]| {
            let mut digits = 0;
            for half in [0, 32] {
                let bytes = _mm256_loadu_si256(block.as_ptr().add(half).cast());
                let shifted = _mm256_add_epi8(bytes, _mm256_set1_epi8(127 - b'9' as i8));
                let is_digit = _mm256_cmpgt_epi8(shifted, _mm256_set1_epi8(127 - 10));
                let blank = _mm256_shuffle_epi8(blanks, bytes);
                plain = _mm256_and_si256(plain, _mm256_or_si256(is_digit, _mm256_cmpeq_epi8(blank, bytes)));
                returns = _mm256_or_si256(returns, blank);
                line_feeds = _mm256_sub_epi8(line_feeds, _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(10)));
                digits |= u64::from(_mm256_movemask_epi8(is_digit) as u32) << half;
            }
            digits
        };
        for (block, mask) in blocks.zip(&mut *masks) {
            *mask = digits_in(block);
        }
        masks[piece.len() / 64] = digits_in(&last_block);
        // Of the blanks, only a carriage return has bit 2.
        let has_carriage_return = _mm256_testz_si256(returns, _mm256_set1_epi8(4)) == 0;
        const _: () = assert!(PIECE / 32 < 256, "line feeds are counted in 32 bytes");
        let sums: [u64; 4] = std::mem::transmute(_mm256_sad_epu8(line_feeds, zero));
        let parsed = Parsed { values: 0, line_feeds: sums.iter().sum::<u64>() as usize, has_carriage_return };
        (_mm256_movemask_epi8(plain) == -1).then_some(parsed)
    }
}

fn has_nine_digits(masks: &[u64]) -> bool {
    let run_of_nine = |digits: u64| {
        let threes = digits & digits >> 1 & digits >> 2;
        threes & threes >> 3 & threes >> 6
    };
    let within_or_across = |pair: &[u64]| run_of_nine(pair[1]) | run_of_nine(pair[0] >> 32 | pair[1] << 32);
    masks.windows(2).fold(run_of_nine(masks[0]), |runs, pair| runs | within_or_across(pair)) != 0
}

/// Stages the last `WIDTH` bytes of each token, and eight words of blanks after them. Returns the tokens.
///
/// # Safety
/// `padded` is at most `PIECE` bytes between two `MARGIN`s and `masks` are from `classify` of those, `usual` is at
/// most 32, and `start` has room for `BATCH` words.
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
unsafe fn stage<const WIDTH: usize>(padded: &[u8], masks: &[u64], usual: usize, start: *mut u8) -> usize {
    // SAFETY: a block starts at most at the piece's end and is read from 16 bytes before it to 64 after, within
    // the margins. A piece has at most `PIECE / 2` tokens, and at most 32 + `STRIDE` words are written past them.
    unsafe {
        let (mut staged, mut digits) = (start, masks[0]);
        let mut next_ends = digits << 1 & !digits;
        for index in 0..masks.len() {
            // Loaded before the stores, the next mask need not wait for them.
            let (mut ends, next) = (next_ends, *masks.get(index + 1).unwrap_or(&0));
            (next_ends, digits) = ((next << 1 | digits >> 63) & !next, next);
            let before_block = padded.as_ptr().add(MARGIN + 64 * index - WIDTH);
            let (tokens, mut word) = (ends.count_ones() as usize, staged);
            let mut copy = |word: &mut *mut u8, count| {
                for _ in 0..count {
                    word.copy_from_nonoverlapping(before_block.add(ends.trailing_zeros() as usize), WIDTH);
                    *word = word.add(WIDTH);
                    ends &= ends.wrapping_sub(1);
                }
            };
            copy(&mut word, if WIDTH == 8 { 9 } else { 7 });
            let enough = staged.add(tokens.max(usual) * WIDTH);
            while word < enough {
                copy(&mut word, STRIDE);
            }
            staged = staged.add(tokens * WIDTH);
        }
        staged.write_bytes(b' ', 8 * WIDTH);
        staged.offset_from(start) as usize / WIDTH
    }
}

/// For each word of 4 or 8 bytes: the digits after its last separator as numbers below 10^4, the low one first;
/// and all ones if it has no separator.
#[inline(always)]
unsafe fn trailing_digits<const WIDTH: usize>(words: __m256i) -> (__m256i, __m256i) {
    // SAFETY: only register operations, inlined into callers that have AVX2.
    unsafe {
        let reverse = match WIDTH {
            4 => _mm_setr_epi8(3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12),
            _ => _mm_setr_epi8(7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8),
        };
        let backwards = _mm256_shuffle_epi8(words, _mm256_broadcastsi128_si256(reverse));
        let separators = _mm256_cmpgt_epi8(_mm256_set1_epi8(b'0' as i8), backwards);
        // Subtracting 1 sets the bytes below the first separator, and leaves later digits clear.
        let (ones, zero) = (_mm256_set1_epi8(-1), _mm256_setzero_si256());
        let (keep, is_full) = match WIDTH {
            4 => (_mm256_add_epi32(separators, ones), _mm256_cmpeq_epi32(separators, zero)),
            _ => (_mm256_add_epi64(separators, ones), _mm256_cmpeq_epi64(separators, zero)),
        };
        let digits = _mm256_and_si256(_mm256_subs_epu8(backwards, _mm256_set1_epi8(b'0' as i8)), keep);
        let pairs = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(10 << 8 | 1));
        (_mm256_madd_epi16(pairs, _mm256_set1_epi32(100 << 16 | 1)), is_full)
    }
}

/// Eight numbers below 10^8; each half of the result has two from `first`, then two from `second`.
#[inline(always)]
unsafe fn merge_fours(first: __m256i, second: __m256i) -> __m256i {
    // SAFETY: only register operations, inlined into callers that have AVX2.
    unsafe { _mm256_madd_epi16(_mm256_packus_epi32(first, second), _mm256_set1_epi32(10_000 << 16 | 1)) }
}

/// Converts words of 8 bytes; false if a token fills its word, and so may be longer.
///
/// # Safety
/// `stage::<8>` has just staged `count` words.
#[target_feature(enable = "avx2")]
unsafe fn convert_short(staged: *const u8, count: usize, values: &mut [u32; BATCH]) -> bool {
    // SAFETY: a step reads at most 7 words past `count`, which are the blanks, and writes one chunk.
    unsafe {
        let mut overlong = _mm256_setzero_si256();
        for (step, out) in values.chunks_exact_mut(8).take(count.div_ceil(8)).enumerate() {
            let words = staged.add(64 * step).cast::<__m256i>();
            let (first, first_full) = trailing_digits::<8>(_mm256_loadu_si256(words));
            let (second, second_full) = trailing_digits::<8>(_mm256_loadu_si256(words.add(1)));
            overlong = _mm256_or_si256(overlong, _mm256_or_si256(first_full, second_full));
            let numbers = _mm256_permute4x64_epi64::<0b11_01_10_00>(merge_fours(first, second));
            _mm256_storeu_si256(out.as_mut_ptr().cast(), numbers);
        }
        _mm256_movemask_epi8(overlong) == 0
    }
}

/// Converts words of 16 bytes, and tells whether any value needed them; `None` if one is too long or too large.
///
/// # Safety
/// `stage::<16>` has just staged `count` words.
#[target_feature(enable = "avx2")]
unsafe fn convert_long(staged: *const u8, count: usize, values: &mut [u32; BATCH]) -> Option<bool> {
    // SAFETY: a step reads at most 7 words past `count`, which are the blanks, and writes one chunk.
    unsafe {
        let zero = _mm256_setzero_si256();
        let (mut needed, mut overlong, mut too_large) = (zero, zero, zero);
        for (step, out) in values.chunks_exact_mut(8).take(count.div_ceil(8)).enumerate() {
            let words = staged.add(128 * step).cast::<__m256i>();
            let (a, b) = (_mm256_loadu_si256(words), _mm256_loadu_si256(words.add(1)));
            let (c, d) = (_mm256_loadu_si256(words.add(2)), _mm256_loadu_si256(words.add(3)));
            let (first, first_full) = trailing_digits::<8>(_mm256_unpackhi_epi64(a, b));
            let (second, second_full) = trailing_digits::<8>(_mm256_unpackhi_epi64(c, d));
            let goes_on = _mm256_packs_epi32(first_full, second_full);
            let before = _mm256_unpackhi_epi64(_mm256_unpacklo_epi32(a, b), _mm256_unpacklo_epi32(c, d));
            let (high, goes_further) = trailing_digits::<4>(_mm256_and_si256(before, goes_on));
            needed = _mm256_or_si256(needed, high);
            overlong = _mm256_or_si256(overlong, goes_further);
            // Capped at 22, the sum cannot wrap, and is too large exactly when its top bit is set.
            let high = _mm256_min_epu32(high, _mm256_set1_epi32(22));
            let high = _mm256_mullo_epi32(high, _mm256_set1_epi32(100_000_000));
            let numbers = _mm256_add_epi32(high, merge_fours(first, second));
            too_large = _mm256_or_si256(too_large, numbers);
            let in_order = _mm256_permutevar8x32_epi32(numbers, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
            _mm256_storeu_si256(out.as_mut_ptr().cast(), in_order);
        }
        let faults = _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_or_si256(overlong, too_large)));
        (faults == 0).then_some(_mm256_testz_si256(needed, needed) == 0)
    }
}
