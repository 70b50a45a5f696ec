//! The AVX-512 parser, in two passes over a piece.
//!
//! 1. Translate 64 bytes at a time into codes, and list the places where tokens end.
//! 2. Take eight tokens a step. One permutation brings the last eight digits of each into a word, and
//!    multiplications merge them. Neither pass has a branch that depends on the text.
//!
//! A place is listed modulo 256, as one byte. The second pass adds up the distances between listed places. That
//! sum can only fall short of the truth, so it is right at every step if it arrives at the last token's end.

use std::arch::x86_64::*;

use super::{Avx512, vector};
use crate::scan::piece::{BATCH, PIECE, Parsed};

/// A digit's code is its value. Any other byte has this bit, and its low half is zero.
const SEPARATOR: u8 = 0x80;
const ILLEGAL: u8 = 0x40;
const CARRIAGE_RETURN: u8 = 0x20;

/// The codes of the bytes below 64. All other bytes are illegal.
const CODES: __m512i = {
    let (mut codes, mut digit) = ([SEPARATOR | ILLEGAL; 64], 0);
    while digit < 10 {
        codes[(b'0' + digit) as usize] = digit;
        digit += 1;
    }
    codes[b' ' as usize] = SEPARATOR;
    codes[b'\t' as usize] = SEPARATOR;
    codes[b'\n' as usize] = SEPARATOR;
    codes[b'\r' as usize] = SEPARATOR | CARRIAGE_RETURN;
    vector(codes)
};

/// Each byte is its own place, divided by `divisor`.
const fn places(divisor: u8) -> __m512i {
    let (mut places, mut place) = ([0; 64], 0);
    while place < 64 {
        places[place as usize] = place / divisor;
        place += 1;
    }
    vector(places)
}

/// Eight tokens are taken from a window of 128 codes, which starts this far before the end of the first.
const BEHIND: usize = 16;
const WINDOW: usize = 128;
/// Separators stand before a piece's codes, and there is room for a window after them.
const CODES_START: usize = 64;
const CODES_ROOM: usize = CODES_START + PIECE + 64 + WINDOW;

/// The memory that both passes share.
#[repr(C, align(64))]
pub(crate) struct Parser {
    codes: [u8; CODES_ROOM],
    /// The place after each token's last digit, modulo 256. After the last token, its place is repeated.
    ends: [u8; BATCH],
    has_long_tokens: bool,
}

impl Parser {
    pub fn new() -> Box<Parser> {
        Box::new(Parser { codes: [SEPARATOR; CODES_ROOM], ends: [0; BATCH], has_long_tokens: false })
    }

    /// Parses a piece that no token straddles. Declines anything but blanks and values of up to 11 digits, and
    /// also tokens that stand very far apart.
    pub fn parse(&mut self, _: Avx512, piece: &[u8], values: &mut [u32; BATCH]) -> Option<Parsed> {
        assert!(piece.len() <= PIECE);
        // SAFETY: `Avx512` proves the features. The piece is short enough, and each conversion follows `translate`.
        unsafe {
            let parsed = self.translate(piece)?;
            let last_end = piece.iter().rposition(u8::is_ascii_digit).map_or(0, |digit| digit + 1);
            self.ends[parsed.values..][..32].fill(last_end as u8);
            if !self.has_long_tokens {
                self.has_long_tokens = self.convert::<false>(parsed.values, last_end, values)?;
            }
            if self.has_long_tokens {
                self.has_long_tokens = self.convert::<true>(parsed.values, last_end, values)?;
            }
            Some(parsed)
        }
    }

    /// Fills `codes` and `ends`. `None` if the piece has more than digits and blanks.
    ///
    /// # Safety
    /// The piece has at most `PIECE` bytes.
    #[target_feature(enable = "avx512f,avx512bw,avx512vbmi,avx512vbmi2,bmi1,bmi2,popcnt")]
    unsafe fn translate(&mut self, piece: &[u8]) -> Option<Parsed> {
        // SAFETY: a load covers a whole block, or is masked to the remainder. `codes` has room for the piece and one
        // more block. A piece has at most `PIECE / 2` tokens, and `ends` has room for 32 bytes after those.
        unsafe {
            let zero = _mm512_setzero_si512();
            let (mut all_bytes, mut all_codes, mut line_feeds) = (zero, zero, zero);
            let (mut places, mut digits_before, mut tokens) = (const { places(1) }, 0, 0);
            let (mut out, ends) = (self.codes.as_mut_ptr().add(CODES_START), self.ends.as_mut_ptr());
            let mut take = |bytes: __m512i| {
                let codes = _mm512_permutexvar_epi8(bytes, CODES);
                _mm512_storeu_si512(out.cast(), codes);
                all_bytes = _mm512_or_si512(all_bytes, bytes);
                all_codes = _mm512_or_si512(all_codes, codes);
                let is_line_feed = _mm512_cmpeq_epi8_mask(bytes, _mm512_set1_epi8(b'\n' as i8));
                line_feeds = _mm512_mask_add_epi8(line_feeds, is_line_feed, line_feeds, _mm512_set1_epi8(1));
                let digits = !_mm512_movepi8_mask(codes);
                let is_end = (digits << 1 | digits_before >> 63) & !digits;
                // At most 32 tokens end in a block.
                let found = _mm512_castsi512_si256(_mm512_maskz_compress_epi8(is_end, places));
                _mm256_storeu_si256(ends.add(tokens).cast(), found);
                tokens += is_end.count_ones() as usize;
                (out, digits_before) = (out.add(64), digits);
                places = _mm512_add_epi8(places, _mm512_set1_epi8(64));
            };
            let blocks = piece.chunks_exact(64);
            let rest = blocks.remainder();
            for block in blocks {
                take(_mm512_loadu_si512(block.as_ptr().cast()));
            }
            let blanks = _mm512_set1_epi8(b' ' as i8);
            take(_mm512_mask_loadu_epi8(blanks, (1 << rest.len()) - 1, rest.as_ptr().cast()));

            let has = |vector, bits: u8| _mm512_test_epi8_mask(vector, _mm512_set1_epi8(bits as i8)) != 0;
            if has(all_bytes, !63) || has(all_codes, ILLEGAL) {
                return None;
            }
            const _: () = assert!(PIECE / 64 < 255, "line feeds are counted in 64 bytes");
            Some(Parsed {
                values: tokens,
                line_feeds: _mm512_reduce_add_epi64(_mm512_sad_epu8(line_feeds, zero)) as usize,
                has_carriage_return: has(all_codes, CARRIAGE_RETURN),
            })
        }
    }

    /// Converts the tokens, and tells whether one has eight digits or more. Such a token is right only with `LONG`.
    /// `None` if a token is too long or too large, or if eight of them do not fit a window.
    ///
    /// # Safety
    /// `translate` has just found `count` tokens. The last ends at `last_end`, and 32 copies of that follow in `ends`.
    #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vbmi")]
    unsafe fn convert<const LONG: bool>(
        &self,
        count: usize,
        last_end: usize,
        values: &mut [u32; BATCH],
    ) -> Option<bool> {
        // SAFETY: a step reads 17 ends, from a token's on. `place` never passes `last_end`, as the module's comment
        // explains, and `codes` has room for a window there. A store covers exactly a chunk.
        unsafe {
            let (mut place, mut widest) = (usize::from(self.ends[0]), 0);
            // For eight tokens: the codes before each one's end, the nearest first, in two words.
            let mut gather = |ends: *const u8| {
                let window = self.codes.as_ptr().add(CODES_START - BEHIND + place).cast::<__m512i>();
                let (first, second) = (_mm512_loadu_si512(window), _mm512_loadu_si512(window.add(1)));
                let eight_ends = _mm512_set1_epi64(ends.cast::<i64>().read_unaligned());
                let spread = _mm512_shuffle_epi8(eight_ends, const { places(8) });
                let distances = _mm512_sub_epi8(spread, _mm512_set1_epi8(*ends as i8));
                let width = (*ends.add(8)).wrapping_sub(*ends);
                (place, widest) = (place + usize::from(width), widest.max(width));
                let codes_at = |offsets: i64| {
                    let places = _mm512_add_epi8(distances, _mm512_set1_epi64(offsets));
                    _mm512_permutex2var_epi8(first, places, second)
                };
                (codes_at(0x0809_0a0b_0c0d_0e0f), codes_at(0x0001_0203_0405_0607))
            };
            let (separator, low_half) = (_mm512_set1_epi8(SEPARATOR as i8), _mm512_set1_epi8(15));
            // Subtracting 1 from the separators' bits sets the bytes before the first of them, and its low half.
            let merge_fours = |codes: __m512i, before_separator: __m512i| {
                let digits = _mm512_and_si512(_mm512_and_si512(codes, before_separator), low_half);
                let pairs = _mm512_maddubs_epi16(digits, _mm512_set1_epi16(10 << 8 | 1));
                _mm512_madd_epi16(pairs, _mm512_set1_epi32(100 << 16 | 1))
            };
            let (ones, zero) = (_mm512_set1_epi8(-1), _mm512_setzero_si512());
            let (mut least_separators, mut faults) = (ones, zero);
            for (step, out) in values.chunks_exact_mut(16).take(count.div_ceil(16)).enumerate() {
                let (a, before_a) = gather(self.ends.as_ptr().add(16 * step));
                let (b, before_b) = gather(self.ends.as_ptr().add(16 * step + 8));
                let (stops_a, stops_b) = (_mm512_and_si512(a, separator), _mm512_and_si512(b, separator));
                least_separators = _mm512_min_epu64(least_separators, _mm512_min_epu64(stops_a, stops_b));
                let (keep_a, keep_b) = (_mm512_add_epi64(stops_a, ones), _mm512_add_epi64(stops_b, ones));
                // Each quarter of the vector now has two tokens from `a`, and then two from `b`.
                let fours = _mm512_packus_epi32(merge_fours(a, keep_a), merge_fours(b, keep_b));
                let mut numbers = _mm512_madd_epi16(fours, _mm512_set1_epi32(10_000 << 16 | 1));
                if LONG {
                    let low_halves = |a, b| {
                        let (a, b) = (_mm512_castsi512_ps(a), _mm512_castsi512_ps(b));
                        _mm512_castps_si512(_mm512_shuffle_ps::<0b10_00_10_00>(a, b))
                    };
                    // A token that has a separator among its last eight codes gets nothing but separators before them.
                    let before = low_halves(
                        _mm512_mask_mov_epi64(separator, _mm512_testn_epi64_mask(a, separator), before_a),
                        _mm512_mask_mov_epi64(separator, _mm512_testn_epi64_mask(b, separator), before_b),
                    );
                    let stops = _mm512_and_si512(before, separator);
                    let keep = _mm512_add_epi32(stops, ones);
                    // Capped at 22, the sum cannot wrap, and is too large exactly when its top bit is set.
                    let high = _mm512_min_epu32(merge_fours(before, keep), _mm512_set1_epi32(22));
                    numbers =
                        _mm512_add_epi32(numbers, _mm512_mullo_epi32(high, _mm512_set1_epi32(100_000_000)));
                    // Only a word with no separator gains its top bit in the subtraction.
                    faults =
                        _mm512_or_si512(faults, _mm512_or_si512(numbers, _mm512_andnot_si512(stops, keep)));
                }
                let order = _mm512_setr_epi32(0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15);
                _mm512_storeu_si512(out.as_mut_ptr().cast(), _mm512_permutexvar_epi32(order, numbers));
            }
            let all_fit = place == last_end && usize::from(widest) <= WINDOW - BEHIND;
            let has_full_word = _mm512_cmpeq_epi64_mask(least_separators, zero) != 0;
            (all_fit && _mm512_movepi32_mask(faults) == 0).then_some(has_full_word)
        }
    }
}
